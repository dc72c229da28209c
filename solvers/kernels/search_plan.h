/* Where the search changes from one method to another. Every plan gives the same answers. */
#ifndef SOLVERS_KERNELS_SEARCH_PLAN_H
#define SOLVERS_KERNELS_SEARCH_PLAN_H

#include <gridtrial/solver.h>
#include <stdbool.h>

/* What a method returns when the next one should try. */
enum { GAVE_UP = GT_NO_MEMORY - 1 };

/* The moves of one round of a wave: see search_frontier.h. */
enum { SHORT_ROUND = 4, LONG_ROUND = 6 };

enum { MAX_BATCH = 128, NO_LIMIT = 1 << 20 };

typedef struct {
    bool one_bitmap;    /* use it if the board fits */
    int trail_credit;   /* that the trail starts with; below 0 it is not tried */
    int sweep_min_side; /* a smaller board goes straight to the waves */
    int sweep_patience; /* the percentage of its allowance at which the sweep gives up */
    int dive_bands;     /* a dive has strayed once it has visited this many bands' worth of tiles */
    int batch;          /* a frontier of more windows is crowded; at most MAX_BATCH */
    int round_moves;    /* 0 lets each frontier choose */
    bool sprints;
} search_plan;

/* The first is the fastest. The others take small boards down the paths that it keeps for large or
 * rare ones. */
static const search_plan SEARCH_PLANS[] = {
    {.one_bitmap = true,
     .trail_credit = 3,
     .sweep_min_side = 96,
     .sweep_patience = 100,
     .dive_bands = 10,
     .batch = MAX_BATCH,
     .sprints = true},
    /* Each method in turn. */
    {.trail_credit = 3, .sweep_patience = 100, .batch = 2, .sprints = true},
    /* The trail as far as it can go. */
    {.trail_credit = NO_LIMIT, .batch = MAX_BATCH},
    /* The sweep to the end, with dives that stray at once and with dives that never do. */
    {.trail_credit = -1, .sweep_patience = NO_LIMIT, .batch = MAX_BATCH},
    {.trail_credit = -1, .sweep_patience = NO_LIMIT, .dive_bands = NO_LIMIT, .batch = MAX_BATCH},
    /* The waves alone, with each length of round. */
    {.trail_credit = -1, .sweep_min_side = NO_LIMIT, .batch = 1, .round_moves = LONG_ROUND},
    {.trail_credit = -1,
     .sweep_min_side = NO_LIMIT,
     .batch = MAX_BATCH,
     .round_moves = SHORT_ROUND,
     .sprints = true},
};

enum { SEARCH_PLAN_COUNT = sizeof SEARCH_PLANS / sizeof *SEARCH_PLANS };

#endif
