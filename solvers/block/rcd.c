/* Breadth-first search in which a state is (r, c, d): the block's top or left cell, and whether it
 * is flat or upright. That is 2N² states. Compare visited4d.c.
 * Time: O(N²). Memory: a byte per cell, and 4 for each state reached. */
#include "solvers/kernels/rcd_queue.h"

/* `along` is the step from the block's first cell to its second, and `across` the other step. */
static inline void expand(rcd_queue *queue, size_t first, unsigned lie, size_t along,
                          size_t across) {
    const size_t second = first + along;
    if (rcd_is_free(queue, first - along))
        rcd_visit(queue, first - along, lie);
    if (rcd_is_free(queue, second + along))
        rcd_visit(queue, second, lie);
    /* Two free cells at its side allow the slide and both turns. */
    if (rcd_is_free(queue, first - across) && rcd_is_free(queue, second - across)) {
        rcd_visit(queue, first - across, lie);
        rcd_visit(queue, first - across, !lie);
        rcd_visit(queue, second - across, !lie);
    }
    if (rcd_is_free(queue, first + across) && rcd_is_free(queue, second + across)) {
        rcd_visit(queue, first + across, lie);
        rcd_visit(queue, first, !lie);
        rcd_visit(queue, second, !lie);
    }
}

static int64_t search(const gt_board *board, rcd_queue queue) {
    const size_t width = padded_width(board), goal = padded_index(board, board->goal);
    const uint32_t *head = queue.tail;
    rcd_visit(&queue, padded_index(board, board->start), FLAT);
    for (int64_t moves = 0; head < queue.tail; moves++) {
        for (const uint32_t *level_end = queue.tail; head < level_end; head++) {
            GT_COUNT("states", 1);
            const size_t first = *head / 2;
            const unsigned lie = *head % 2;
            const size_t along = lie == FLAT ? 1 : width, across = lie == FLAT ? width : 1;
            if (first + along == goal)
                return moves;
            expand(&queue, first, lie, along, across);
        }
    }
    return GT_UNREACHABLE;
}

static int64_t solve(const gt_board *board) {
    return rcd_solve(board, search);
}

GT_VARIANT(.puzzle = GT_BLOCK, .name = "rcd",
           .summary = "breadth first over (row, column, direction)", .solve = solve);
