#include "moves.h"

static bool is_free(const gt_board *board, int row, int col) {
    return row >= 0 && row < board->rows && col >= 0 && col < board->cols &&
           !board->wall[(size_t)row * (size_t)board->cols + (size_t)col];
}

int moves_from(const gt_board *board, gt_pose from, gt_pose next[MOST_MOVES]) {
    const int down = from.dir == GT_SOUTH, right = !down;
    int count = 0;
    for (int dir = 0; dir < 4; dir++) {
        const int dr = (dir == GT_SOUTH) - (dir == GT_NORTH);
        const int dc = (dir == GT_EAST) - (dir == GT_WEST);
        const int row = from.row + dr, col = from.col + dc;
        if (!is_free(board, row, col) || !is_free(board, row + down, col + right))
            continue;
        next[count++] = (gt_pose){row, col, from.dir};
        /* Where it can slide sideways, it can also turn that way about either cell. */
        for (int end = 0; end < 2 && (down ? dc : dr); end++)
            next[count++] = (gt_pose){from.row + end * down - (dr < 0),
                                      from.col + end * right - (dc < 0), down ? GT_EAST : GT_SOUTH};
    }
    return count;
}
