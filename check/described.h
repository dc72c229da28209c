/* Boards for a described puzzle, which has no corpus and no mutants. They are made as they are
 * needed, since one of the largest may cost a program seconds. */
#ifndef CHECK_DESCRIBED_H
#define CHECK_DESCRIBED_H

#include "base/random.h"
#include "subjects/test_case.h"

typedef struct {
    const puzzle *p;
    rng random;
    GPtrArray *small, *noise;
    size_t next_extreme;
    size_t boards_seen;   /* that its own were chosen from */
    GHashTable *extremes; /* the hashes of those that have been given */
    double owed_to_large, small_seconds;
} described_boards;

described_boards *described_new(const puzzle *p, uint64_t seed);
void described_free(described_boards *s);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(described_boards, described_free)

/* A small board, or a large one with no side above `ceiling` if those are owed time. */
test_case *described_next(described_boards *s, int32_t ceiling, failure *error);

/* A small board that nothing was spent on choosing. */
test_case *described_noise(described_boards *s, failure *error);

/* Tells it what the program spent on one of its boards. */
void described_charge(described_boards *s, const test_case *t, double seconds);

/* Adds small boards that the seed alone decides, and the small extremes. */
bool described_small_suite(const puzzle *p, GPtrArray *cases, failure *error);
bool described_large_suite(const puzzle *p, GPtrArray *cases, failure *error);

#endif
