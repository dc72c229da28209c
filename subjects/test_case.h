/* A board to try, with its right answer. */
#ifndef SUBJECTS_TEST_CASE_H
#define SUBJECTS_TEST_CASE_H

#include "puzzles/puzzle.h"

#include <glib.h>

typedef enum {
    FROM_SAMPLES,
    FROM_CORPUS,
    FROM_EXTREMES,
    FROM_BREEDING,
    FROM_NOISE,
    FROM_USER,
    ORIGIN_COUNT
} origin;

typedef struct {
    board b;
    int64_t answer; /* as the judge wants it printed */
    origin from;
    const char *name; /* NULL for a board that was made on the spot */
    bool is_repeat;   /* of a board that has been tried */
} test_case;

/* Copies the board, and interns the name. The answer is `reference`'s, found in this process: so
 * only for gridtrial's own boards, which are no larger than the judge's. */
test_case *case_new(const puzzle *p, const board *b, origin from, const char *name);
/* The same for any board of any puzzle. With a user's board or key, it runs under the guard. */
test_case *case_asked(const puzzle *p, const board *b, origin from, const char *name,
                      failure *error);
test_case *case_copy(const test_case *t);
void case_free(test_case *t);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(test_case, case_free)

/* An empty list that owns its cases. */
GPtrArray *case_list_new(void);

/* Writes STEM.in and STEM.ans. */
bool case_save(const puzzle *p, const test_case *t, const char *stem, failure *error);

/* Whether it was made on the spot, so that another would do as well. */
static inline bool case_is_fresh(const test_case *t) {
    return t->from == FROM_BREEDING || t->from == FROM_NOISE;
}

/* Where time, memory and depth start to matter. */
static inline bool case_is_large(const test_case *t) {
    return board_side(&t->b) > 20;
}

#endif
