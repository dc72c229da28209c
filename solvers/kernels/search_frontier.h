/* The frontier of a wave, as a list of windows.
 *
 * The states that a wave reached last are cut into square clusters, and a window is centred on
 * each. The margin round a cluster is the number of moves that the next round may make, so there is
 * a choice: 4x4 cells and six moves suit a corridor, and 8x8 cells and four moves a wide front. */
#ifndef SOLVERS_KERNELS_SEARCH_FRONTIER_H
#define SOLVERS_KERNELS_SEARCH_FRONTIER_H

#include "solvers/kernels/search_plan.h"
#include "solvers/kernels/search_window.h"

enum { NARROW_CLUSTER = BITMAP_SIDE - 2 * LONG_ROUND };

/* Short rounds are faster once two clusters in five are too wide to be narrow ones. */
enum { WIDE_VOTE = 3, NARROW_VOTE = -2, MAX_VOTES = 16 };

typedef struct {
    plane_use own, opposite; /* the planes of this wave, and of the one from the other end */
    window *windows;
    size_t count, capacity;
    int margin;
    int votes; /* of the latest clusters; above 0 for short rounds */
} frontier;

/* The anchors in a window that have yet to join the frontier. */
typedef struct {
    uint16_t columns[BITMAP_SIDE];
    window at;
} rim;

/* Whether `reached` overlaps the opposite wave. `near` is what preparing the window returned. */
INLINE bool frontier_meets(const planes *grid, const frontier *front, window at, unsigned near,
                           wave reached) {
    if (__builtin_expect(!(near & front->opposite.flag), 1))
        return false;
    window_prepare(grid, front->opposite, at);
    return bitmap_any(
        wave_overlap(reached, window_wave(window_open(grid, at), front->opposite.first)));
}

/* False means no memory. */
INLINE bool frontier_reserve(frontier *front, size_t more) {
    const size_t wanted = front->count + more;
    if (__builtin_expect(wanted <= front->capacity, 1))
        return true;
    const size_t capacity = wanted + wanted / 4 + 64;
    window *grown = realloc(front->windows, capacity * sizeof *grown);
    if (!grown)
        return false;
    front->windows = grown;
    front->capacity = capacity;
    return true;
}

/* Sets the margin for the clusters that will be cut next. */
INLINE void frontier_choose_margin(frontier *front, const search_plan *plan) {
    front->votes = most(-MAX_VOTES, least(front->votes, MAX_VOTES));
    const int preferred = front->votes > 0 ? SHORT_ROUND : LONG_ROUND;
    front->margin = plan->round_moves ? plan->round_moves : preferred;
}

/* The rows that hold a cell in `count` columns, which is 4 to 8. */
INLINE unsigned rows_in_use(const uint16_t *columns, int count) {
    uint64_t first, last;
    memcpy(&first, columns, sizeof first);
    memcpy(&last, columns + count - 4, sizeof last);
    uint64_t rows = first | last;
    rows |= rows >> 32;
    return (uint16_t)(rows | rows >> 16);
}

typedef struct {
    window at;
    bitmap rest; /* of the rim */
    int vote;
} cluster;

/* The westernmost cluster of a rim that is not empty. */
INLINE cluster rim_first_cluster(const rim *from, int margin) {
    const int side = BITMAP_SIDE - 2 * margin, last_x = BITMAP_SIDE - side;
    const bitmap cells = bitmap_load(from->columns);
    const uint32_t columns = bitmap_columns(cells);
    const int x = __builtin_ctz(columns | 1U << COLUMN_BITS * last_x) / COLUMN_BITS;
    const int y = __builtin_ctz(rows_in_use(from->columns + x, side));
    const bitmap taken = bitmap_first_columns(x + side) & (uint16_t)(((1U << side) - 1) << y);
    return (cluster){{from->at.left + x - margin, from->at.top + y - margin},
                     cells & ~taken,
                     columns >> COLUMN_BITS * x >> COLUMN_BITS * NARROW_CLUSTER ? WIDE_VOTE
                                                                                : NARROW_VOTE};
}

/* Cuts rims, none of them empty, into clusters and adds their windows. False means no memory.
 * It takes one cluster from each rim in turn, as no branch could predict how many a rim has. */
INLINE bool frontier_add(frontier *front, rim *rims, size_t count) {
    const int margin = front->margin;
    while (count > 0) {
        if (!frontier_reserve(front, count))
            return false;
        window *added = front->windows + front->count;
        rim *unfinished = rims;
        int votes = 0;
        for (size_t i = 0; i < count; i++) {
            const cluster cut = rim_first_cluster(&rims[i], margin);
            added[i] = cut.at;
            votes += cut.vote;
            bitmap_store(unfinished->columns, cut.rest);
            unfinished->at = rims[i].at;
            unfinished += bitmap_any(cut.rest);
        }
        front->votes += votes;
        front->count += count;
        count = (size_t)(unfinished - rims);
    }
    return true;
}

#endif
