/* A puzzle's rules, each time with one slip that a person could make. A board tells something
 * about a stranger's program when it tells these apart from the right rules. */
#ifndef FINDINGS_MUTANTS_MUTANTS_H
#define FINDINGS_MUTANTS_MUTANTS_H

#include "puzzles/puzzle.h"

#include <glib.h>

enum { RIGHT_RULES = 0 }; /* the index of the right rules */

typedef struct mutant_set {
    const puzzle *p;
    GArray *list; /* the caller frees it; its elements are private to `answer` */
    /* Solves the board under each of the `count` chosen sets of rules. */
    void (*answer)(const struct mutant_set *all, const board *b, const size_t *chosen, size_t count,
                   int64_t *answers);
    /* The smallest side on which that mutant can show. NULL if none needs a large board. */
    int32_t (*least_side)(const struct mutant_set *all, size_t index);
    /* The slip, in words that follow "as if". Free them with g_free. */
    char *(*describe)(const struct mutant_set *all, size_t index);
    /* Whether its answer can depend on the order in which moves are tried. NULL if none can. */
    bool (*depends_on_order)(const struct mutant_set *all, size_t index);
    /* A bit for each of the right moves that it changes. NULL if there are none to change. */
    unsigned (*moves_changed)(const struct mutant_set *all, size_t index);
    /* Whether it only drops moves, or only eases them. NULL if none does. */
    bool (*is_one_sided)(const struct mutant_set *all, size_t index);
    uint64_t order; /* any seed but 0 shuffles that order */
} mutant_set;

mutant_set piece_mutants(const puzzle *p);
mutant_set robot_mutants(const puzzle *p);

static inline mutant_set mutants_of(const puzzle *p) {
    return p->has_goal ? piece_mutants(p) : robot_mutants(p);
}

#endif
