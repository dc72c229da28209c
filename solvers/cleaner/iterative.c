/* The cleaner as a loop: one pass of the loop is one move. Compare recursive.c.
 * Time: one step per move. Memory: a byte per cell. */
#include "solvers/kernels/padded.h"

enum { DIRTY = 0, CLEANED = 2 };

static int64_t clean_from(uint8_t *here, unsigned dir, const ptrdiff_t step[4]) {
    int64_t cleaned = 1;
    *here = CLEANED;
    for (;;) {
        GT_COUNT("moves", 1);
        int turns = 1;
        dir = (dir + 3) % 4;
        for (; turns < 4 && here[step[dir]] != DIRTY; turns++)
            dir = (dir + 3) % 4;
        if (here[step[dir]] == DIRTY) {
            here += step[dir];
            *here = CLEANED;
            cleaned++;
        } else if (here[-step[dir]] == PADDED_WALL) {
            return cleaned;
        } else {
            here -= step[dir];
        }
    }
}

static int64_t solve(const gt_board *board) {
    uint8_t *cells = padded_copy(board);
    if (!cells)
        return GT_NO_MEMORY;
    const ptrdiff_t width = (ptrdiff_t)padded_width(board), step[4] = {-width, 1, width, -1};
    const int64_t cleaned =
        clean_from(cells + padded_index(board, board->start), board->start.dir, step);
    free(cells);
    return cleaned;
}

GT_VARIANT(.puzzle = GT_CLEANER, .name = "iterative", .summary = "a loop, one cell at a time",
           .solve = solve);
