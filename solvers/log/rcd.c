/* Breadth-first search in which a state is (r, c, d): the log's centre, and whether it is flat or
 * upright. That is 2N² states.
 * Time: O(N²). Memory: a byte per cell, and 4 for each state reached. */
#include "solvers/kernels/rcd_queue.h"

static inline bool fits(const rcd_queue *queue, size_t centre, size_t along) {
    const uint8_t *cells = queue->cells;
    return !((cells[centre - along] | cells[centre] | cells[centre + along]) & PADDED_WALL);
}

/* `along` is the step from one cell of the log to the next, and `across` the other step. */
static inline void expand(rcd_queue *queue, size_t centre, unsigned lie, size_t along,
                          size_t across) {
    if (rcd_is_free(queue, centre - 2 * along))
        rcd_visit(queue, centre - along, lie);
    if (rcd_is_free(queue, centre + 2 * along))
        rcd_visit(queue, centre + along, lie);
    const bool fits_before = fits(queue, centre - across, along);
    const bool fits_after = fits(queue, centre + across, along);
    if (fits_before)
        rcd_visit(queue, centre - across, lie);
    if (fits_after)
        rcd_visit(queue, centre + across, lie);
    /* With the log itself, its two sides make up the 3×3 square. */
    if (fits_before && fits_after)
        rcd_visit(queue, centre, !lie);
}

static int64_t search(const gt_board *board, rcd_queue queue) {
    const size_t width = padded_width(board);
    const size_t goal = 2 * padded_index(board, board->goal) + (board->goal.dir == GT_SOUTH);
    const uint32_t *head = queue.tail;
    rcd_visit(&queue, padded_index(board, board->start), board->start.dir == GT_SOUTH);
    for (int64_t moves = 0; head < queue.tail; moves++) {
        for (const uint32_t *level_end = queue.tail; head < level_end; head++) {
            GT_COUNT("states", 1);
            if (*head == goal)
                return moves;
            const unsigned lie = *head % 2;
            expand(&queue, *head / 2, lie, lie == FLAT ? 1 : width, lie == FLAT ? width : 1);
        }
    }
    return GT_UNREACHABLE;
}

static int64_t solve(const gt_board *board) {
    return rcd_solve(board, search);
}

GT_VARIANT(.puzzle = GT_LOG, .name = "rcd",
           .summary = "breadth first over (row, column, direction)", .solve = solve);
