/* Breadth-first search from both ends, several moves at a time, for ground that forces detours.
 *
 * A round advances the wave that has the shorter frontier. It first makes its moves, in registers,
 * from all that has been seen in each window. Only then does it mark what they reached, and cut the
 * next frontier from what their last stride added.
 *
 * After rounds of n moves in all, a wave's planes hold exactly the states within n moves of its
 * end. They hold no more, as a round reads only what earlier rounds marked. They hold no less, as a
 * round cannot take a cluster out of its window; and a state exactly n moves away can only be added
 * by a last stride, so it joins the frontier. Windows may overlap freely: the first to mark a state
 * claims it. So the first stride that makes the waves overlap completes a shortest route. */
#ifndef SOLVERS_KERNELS_SEARCH_WAVE_H
#define SOLVERS_KERNELS_SEARCH_WAVE_H

#include "solvers/kernels/search_sprint.h"

enum {
    FROM_START = PROGRESS,
    FROM_GOAL = FROM_START + WAVE_LAYERS,
    SNAPSHOT = FROM_GOAL + WAVE_LAYERS,
    WAVE_PLANES = SNAPSHOT + WAVE_LAYERS
};

enum { WAVES_APART = GT_NO_MEMORY - 1 };

/* Windows that advance together: all of a frontier's, unless it is crowded. */
typedef struct {
    const window *windows;
    size_t count;
    int source; /* the planes that hold the wave as it was before the round */
    int moves;
} batch;

typedef struct {
    wave reached;
    bitmap last_changed;
} outcome;

/* Fills in an outcome for each window, and one more if their number is odd: two go side by side,
 * since a stride mostly waits for the one before. Returns whether they touch the opposite wave. */
INLINE bool batch_advance(const planes *grid, batch work, int opposite, outcome *outcomes) {
    bitmap overlap = {0};
    for (size_t i = 0; i < work.count; i += 2) {
        const window_view view_a = window_open(grid, work.windows[i]);
        const window_view view_b = window_open(grid, work.windows[i + (i + 1 < work.count)]);
        const terrain ground_a = window_terrain(view_a), ground_b = window_terrain(view_b);
        wave a = window_wave(view_a, work.source), b = window_wave(view_b, work.source);
        for (int moves = STRIDE_MOVES; moves < work.moves; moves += STRIDE_MOVES) {
            a = piece_stride(a, ground_a);
            b = piece_stride(b, ground_b);
        }
        const wave last_a = piece_stride(a, ground_a), last_b = piece_stride(b, ground_b);
        outcomes[i] = (outcome){last_a, wave_difference(last_a, a)};
        outcomes[i + 1] = (outcome){last_b, wave_difference(last_b, b)};
        overlap |= wave_overlap(last_a, window_wave(view_a, opposite)) |
                   wave_overlap(last_b, window_wave(view_b, opposite));
    }
    return bitmap_any(overlap);
}

/* Marks the outcomes. Writes what each one claims as a rim, if anything, and returns their number.
 */
INLINE size_t batch_mark(const planes *grid, batch work, int seen, const outcome *outcomes,
                         rim *rims) {
    rim *next = rims;
    for (size_t i = 0; i < work.count; i++) {
        const window at = work.windows[i];
        const window_view view = window_open(grid, at);
        const wave reached = outcomes[i].reached;
        const bitmap claim =
            outcomes[i].last_changed & wave_beyond(reached, window_wave(view, seen));
        window_mark(view, seen, reached);
        bitmap_store(next->columns, claim);
        next->at = at;
        next += bitmap_any(claim);
    }
    return (size_t)(next - rims);
}

/* The fewest moves that take a window to the opposite wave, given that one gets there. */
static int batch_moves_to_meet(const planes *grid, batch work, int opposite) {
    int fewest = work.moves;
    for (size_t i = 0; i < work.count; i++) {
        const window_view view = window_open(grid, work.windows[i]);
        const terrain ground = window_terrain(view);
        const wave target = window_wave(view, opposite);
        wave reached = window_wave(view, work.source);
        int moves = 0;
        for (; moves < fewest && !bitmap_any(wave_overlap(reached, target)); moves += STRIDE_MOVES)
            reached = piece_stride(reached, ground);
        fewest = moves;
    }
    return fewest;
}

typedef enum { BATCH_DONE, BATCH_MET, BATCH_NO_MEMORY } batch_result;

/* Adds the batch's successors to the frontier, unless it meets the opposite wave. */
static batch_result batch_run(const planes *shared, frontier *front, batch work) {
    const planes grid = *shared; /* a copy, which no store to the planes can change */
    outcome outcomes[MAX_BATCH];
    rim rims[MAX_BATCH];
    if (batch_advance(&grid, work, front->opposite, outcomes))
        return BATCH_MET;
    const size_t claims = batch_mark(&grid, work, front->seen, outcomes, rims);
    return frontier_add(front, rims, claims) ? BATCH_DONE : BATCH_NO_MEMORY;
}

/* A crowded frontier's outcomes could outgrow the planes, so it is marked batch by batch, and the
 * batches read a snapshot. The next frontier grows behind the `whole` of this one. */
static batch_result run_in_batches(const planes *grid, frontier *front, batch whole, size_t size) {
    for (size_t i = 0; i < whole.count; i++)
        window_copy(window_open(grid, front->windows[i]), front->seen, SNAPSHOT);
    for (size_t done = 0; done < whole.count; done += size) {
        const size_t left = whole.count - done;
        const batch part = {front->windows + done, left < size ? left : size, SNAPSHOT,
                            whole.moves};
        const batch_result result = batch_run(grid, front, part);
        if (result != BATCH_DONE)
            return result;
    }
    front->count -= whole.count;
    memmove(front->windows, front->windows + whole.count, front->count * sizeof(window));
    return BATCH_DONE;
}

/* Makes as many moves as the margin allows. Returns WAVES_APART, or the moves after which the waves
 * meet, or GT_NO_MEMORY. */
INLINE int frontier_round(const planes *grid, const search_plan *plan, frontier *front) {
    const bool crowded = front->count > (size_t)plan->batch;
    batch whole = {front->windows, front->count, crowded ? SNAPSHOT : front->seen, front->margin};
    for (size_t i = 0; i < whole.count; i++)
        window_prepare(grid, whole.windows[i]);
    frontier_choose_margin(front, plan);
    if (!crowded)
        front->count = 0;
    const batch_result result = crowded ? run_in_batches(grid, front, whole, (size_t)plan->batch)
                                        : batch_run(grid, front, whole);
    if (result != BATCH_MET)
        return result == BATCH_DONE ? WAVES_APART : GT_NO_MEMORY;
    whole.windows = front->windows; /* the list may have moved as it grew */
    return batch_moves_to_meet(grid, whole, front->opposite);
}

/* Adds the moves that the first wave takes to *moves. False means no memory. */
static bool frontier_begin(const planes *grid, frontier *front, place end, int64_t *moves) {
    if (!frontier_reserve(front, 1))
        return false;
    const window at = {end.x - LONG_ROUND - 1, end.y - LONG_ROUND - 1};
    window_prepare(grid, at);
    const window_view view = window_open(grid, at);
    const states first = states_of_place(end, at.left, at.top);
    window_mark(view, front->seen, piece_first_wave(end, first, window_terrain(view), moves));
    front->windows[front->count++] = at;
    front->margin = LONG_ROUND;
    return true;
}

static int64_t waves_run(const planes *grid, const search_plan *plan, frontier fronts[2]) {
    int64_t moves = 0;
    if (!frontier_begin(grid, &fronts[0], grid->ends.start, &moves) ||
        !frontier_begin(grid, &fronts[1], grid->ends.goal, &moves))
        return GT_NO_MEMORY;
    for (;;) {
        frontier *front = &fronts[fronts[1].count < fronts[0].count];
        if (front->count == 1 && plan->sprints) {
            const int64_t sprinted = frontier_sprint(grid, plan, front);
            if (sprinted == GT_NO_MEMORY)
                return GT_NO_MEMORY;
            moves += sprinted;
        }
        if (front->count == 0)
            return GT_UNREACHABLE;
        const int round_moves = front->margin, to_meet = frontier_round(grid, plan, front);
        if (to_meet != WAVES_APART)
            return to_meet == GT_NO_MEMORY ? GT_NO_MEMORY : moves + to_meet;
        moves += round_moves;
    }
}

/* The answer, GT_UNREACHABLE or GT_NO_MEMORY. */
static int64_t search_by_waves(planes *grid, const search_plan *plan) {
    frontier fronts[2] = {{.seen = FROM_START, .opposite = FROM_GOAL},
                          {.seen = FROM_GOAL, .opposite = FROM_START}};
    planes_begin_method(grid, SNAPSHOT);
    const int64_t answer = waves_run(grid, plan, fronts);
    free(fronts[0].windows);
    free(fronts[1].windows);
    return answer;
}

#endif
