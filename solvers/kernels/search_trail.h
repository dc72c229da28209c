/* A* from knot to knot, for paths a cell wide: there a bitmap would hold a single state.
 *
 * A lead is the start, or the last state of a corridor. From a lead a breadth-first search crosses
 * the ground up to the next corridors, which are followed to their ends. It moves its knot along if
 * need be; what that forgets lies two moves back or more, where the next move cannot reach. So a
 * shortest route from any lead meets the goal or a later lead, with its moves counted. No move
 * nears the goal by more than a row or a column, so each lead first comes up with its fewest moves.
 *
 * The trail needs no set-up, and gives up once the ground is wider than a knot. A lead that waited
 * alone lies on a shortest route, so the next method starts from the last of those. */
#ifndef SOLVERS_KERNELS_SEARCH_TRAIL_H
#define SOLVERS_KERNELS_SEARCH_TRAIL_H

#include "solvers/kernels/search_corridor.h"
#include "solvers/kernels/search_plan.h"

#include <stdlib.h>

/* The waves are faster with many leads, short corridors or wide passages. So a slide along a
 * corridor earns a credit, and moving a knot spends some. A lead with rivals spends more, as giving
 * up would waste its work. A loop earns again on the same ground, so it takes half the credit. */
enum { MAX_LEADS = 64, KNOT_MOVE_COST = 3, RIVAL_COST = 3, RIVAL_MOVE_COST = 12, LOOP_COST = 16 };

enum { NO_ROUTE = INT32_MAX };

typedef struct {
    int32_t bound; /* its moves, and the rows and columns from it to the goal */
    int16_t x, y;
    bool upright;
    int8_t step; /* along the piece, out of its corridor; 0 for the start */
} lead;

typedef struct {
    const gt_board *board;
    place goal;
    int32_t best;   /* the shortest route found so far */
    int64_t credit; /* below 0 once the trail has given up */
    uint8_t *taken; /* a bit for each state that has come up as a lead; null at first */
    lead *leads;    /* the lowest bound is last */
    int count;
} trail;

INLINE int distance_to(place goal, int x, int y) {
    return abs(goal.x - x) + abs(goal.y - y);
}

/* Whether a state has come up before, which shows a loop; `take` notes that it has. */
INLINE bool trail_has_taken(trail *run, int x, int y, bool upright, bool take) {
    if (!run->taken)
        return false;
    const unsigned state = 2U * (unsigned)(y * run->board->cols + x) + upright;
    const bool was_taken = run->taken[state / 8] >> state % 8 & 1;
    if (take)
        run->taken[state / 8] |= (uint8_t)(1U << state % 8);
    if (was_taken)
        run->credit = run->credit / 2 - LOOP_COST;
    return was_taken;
}

INLINE void trail_add(trail *run, int x, int y, bool upright, int step, int moves) {
    if (run->count == MAX_LEADS) {
        run->credit = INT32_MIN;
        return;
    }
    const int32_t bound = moves + distance_to(run->goal, x, y);
    lead *at = run->leads + run->count++;
    for (; at > run->leads && at[-1].bound < bound; at--)
        at[0] = at[-1];
    *at = (lead){bound, (int16_t)x, (int16_t)y, upright, (int8_t)step};
}

INLINE void trail_follow(trail *run, int x, int y, bool upright, int step, int moves) {
    const corridor way = corridor_follow(run->board, x, y, upright, step);
    const place goal = run->goal;
    const bool in_line = upright ? goal.x == x && goal.upright : goal.y == y && goal.flat;
    const int to_goal = step * (upright ? goal.y - y : goal.x - x), shift = step * way.slides;
    if (in_line && to_goal >= 0 && to_goal <= way.slides)
        run->best = least(run->best, moves + to_goal);
    run->credit += way.slides;
    if (way.leads_on)
        trail_add(run, upright ? x : x + shift, upright ? y + shift : y, upright, step,
                  moves + way.slides);
}

/* Follows the corridors that the states of one orientation have entered, away from what is seen. */
INLINE void trail_leave(trail *run, const knot *k, knot_states entered, knot_states seen,
                        bool upright, int moves) {
    for (uint64_t rest = entered[upright]; rest; rest &= rest - 1) {
        const int bit = __builtin_ctzll(rest);
        const int x = k->left + bit / KNOT_SIDE, y = k->top + bit % KNOT_SIDE;
        if (!trail_has_taken(run, x, y, upright, false))
            trail_follow(run, x, y, upright, slid_on(seen)[upright] >> bit & 1 ? 1 : -1, moves);
    }
}

INLINE void trail_cross(trail *run, place from, int step, int moves) {
    const place first = {from.x + from.flat * step, from.y + from.upright * step, from.flat,
                         from.upright};
    knot k = knot_at(run->board, first.x - FIRST_INNER - 1, first.y - FIRST_INNER - 1);
    knot_states front = knot_states_of(&k, first), seen = front | knot_states_of(&k, from);
    knot_states goal = knot_states_of(&k, run->goal);
    for (moves += step != 0; !knot_anchors(front & goal);) {
        front = knot_step(&k, front) & ~seen;
        seen |= front;
        moves++;
        if (knot_anchors(front) & ~k.inner) {
            const knot next = knot_ahead(run->board, &k, knot_anchors(front));
            run->credit -= run->count > 0 ? RIVAL_MOVE_COST : KNOT_MOVE_COST;
            if (run->credit < 0 ||
                knot_anchors(front & ~knot_carry((knot_states){0} | next.inner, &next, &k))) {
                run->credit = -1;
                return;
            }
            front = knot_carry(front, &k, &next);
            seen = knot_carry(seen, &k, &next);
            goal = knot_states_of(&next, run->goal);
            k = next;
        }
        const knot_states entered = front & k.in_corridor;
        trail_leave(run, &k, entered, seen, false, moves);
        trail_leave(run, &k, entered, seen, true, moves);
        front ^= entered;
        if (!knot_anchors(front))
            return;
    }
    run->best = least(run->best, moves);
}

/* The answer, GT_UNREACHABLE, GT_NO_MEMORY or GAVE_UP. On giving up it has moved ends->start along
 * a shortest route, by *moves_made. */
static int64_t search_by_trail(const gt_board *board, const search_plan *plan, piece_ends *ends,
                               int64_t *moves_made) {
    /* Leads that come up twice only cost time, so their record waits until it is worth clearing. */
    const int first_recorded = 1 + board->rows / 64;
    lead leads[MAX_LEADS];
    trail run = {board, ends->goal, NO_ROUTE, .credit = plan->trail_credit, .leads = leads};
    trail_add(&run, ends->start.x, ends->start.y, ends->start.upright, 0, 0);
    for (int turn = 0; run.credit >= 0 && run.count > 0; turn++) {
        const lead next = leads[--run.count];
        if (next.bound >= run.best)
            break;
        if (turn == first_recorded) {
            run.taken = calloc((size_t)board->rows * (size_t)board->cols / 4 + 1, 1);
            if (!run.taken)
                return GT_NO_MEMORY;
        }
        if (trail_has_taken(&run, next.x, next.y, next.upright, true))
            continue;
        const place at = {next.x, next.y, !next.upright, next.upright};
        const int moves = next.bound - distance_to(run.goal, at.x, at.y);
        if (run.count == 0 && run.best == NO_ROUTE) {
            ends->start = at;
            *moves_made = moves;
        } else {
            run.credit -= RIVAL_COST;
        }
        trail_cross(&run, at, next.step, moves);
    }
    free(run.taken);
    return run.credit < 0 ? GAVE_UP : run.best == NO_ROUTE ? GT_UNREACHABLE : run.best;
}

#endif
