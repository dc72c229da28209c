/* A board to try, with its right answer. */
#ifndef CHECK_TRIAL_H
#define CHECK_TRIAL_H

#include "puzzles/puzzle.h"

#include <glib.h>

typedef enum {
    FROM_SAMPLES,
    FROM_CORPUS,
    FROM_SHAPES,
    FROM_SIFTING,
    FROM_USER,
    ORIGIN_COUNT
} origin;

typedef struct {
    board b;
    int64_t answer; /* as the judge wants it printed */
    origin from;
    char *name;     /* NULL for a board that was made on the spot */
    bool is_repeat; /* of a board that has been tried */
} trial;

/* Copies the board and the name. The answer is `reference`'s, found in this process: so only for
 * gridtrial's own boards, which are no larger than the judge's. */
trial *trial_new(const puzzle *p, const board *b, origin from, const char *name);
/* The same for a user's board, or one cut from it: `reference` runs under the guard. */
trial *trial_from_user(const puzzle *p, const board *b, const char *name, failure *why);
trial *trial_copy(const trial *t);
void trial_free(trial *t);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(trial, trial_free)

/* An empty list that owns its trials. */
GPtrArray *trial_list_new(void);

/* Writes STEM.in and STEM.ans. */
bool trial_save(const puzzle *p, const trial *t, const char *stem, failure *why);

/* Where time, memory and depth start to matter. */
static inline bool trial_is_large(const trial *t) {
    return board_side(&t->b) > 20;
}

#endif
