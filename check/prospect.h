/* Boards for a described puzzle, which has no corpus and no mutants. They are made as they are
 * needed, since one of the largest may cost a program seconds. */
#ifndef CHECK_PROSPECT_H
#define CHECK_PROSPECT_H

#include "subjects/test_case.h"

typedef struct prospector prospector;

prospector *prospector_new(const puzzle *p, uint64_t seed);
void prospector_free(prospector *s);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(prospector, prospector_free)

/* A small board, or a large one with no side above `ceiling` if those are owed time. */
test_case *prospect_next(prospector *s, int32_t ceiling, failure *error);

/* A small board that nothing was spent on choosing. */
test_case *prospect_noise(prospector *s, failure *error);

/* Tells it what the program spent on one of its boards. */
void prospect_charge(prospector *s, const test_case *t, double seconds);

/* Adds small boards that the seed alone decides, and the small extremes. */
bool prospect_small_suite(const puzzle *p, GPtrArray *cases, failure *error);
bool prospect_large_suite(const puzzle *p, GPtrArray *cases, failure *error);

/* How many boards its own were chosen from. */
size_t prospector_boards_seen(const prospector *s);

#endif
