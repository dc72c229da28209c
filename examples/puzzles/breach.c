/* BOJ 2206: the cells on the shortest walk from the top left to the bottom right, which may break
 * through one wall.
 *
 *     gridtrial check examples/puzzles/breach.c examples/puzzles/breach_one_mark.py
 */
#include <gridtrial/puzzle.h>
#include <stdlib.h>

typedef struct {
    int32_t row, col, broken, length;
} walk;

static int64_t search(const gt_board *board, walk *queue, bool *seen) {
    static const int32_t STEPS[][2] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    size_t tail = 0;
    queue[tail++] = (walk){.length = 1};
    seen[0] = true;
    for (size_t head = 0; head < tail; head++) {
        const walk at = queue[head];
        if (at.row == board->rows - 1 && at.col == board->cols - 1)
            return at.length;
        for (int step = 0; step < 4; step++) {
            const int32_t row = at.row + STEPS[step][0], col = at.col + STEPS[step][1];
            if (row < 0 || row >= board->rows || col < 0 || col >= board->cols)
                continue;
            const int32_t cell = row * board->cols + col, broken = at.broken + board->cell[cell];
            if (broken <= 1 && !seen[2 * cell + broken]) {
                seen[2 * cell + broken] = true;
                queue[tail++] = (walk){row, col, broken, at.length + 1};
            }
        }
    }
    return GT_UNREACHABLE;
}

static int64_t solve(const gt_board *board) {
    const size_t states = 2 * (size_t)board->rows * (size_t)board->cols;
    walk *queue = malloc(states * sizeof *queue);
    bool *seen = calloc(states, sizeof *seen);
    const int64_t answer = queue && seen ? search(board, queue, seen) : GT_NO_MEMORY;
    free(queue);
    free(seen);
    return answer;
}

static bool corners_are_free(const gt_board *board) {
    return board->cell[0] == 0 && board->cell[board->rows * board->cols - 1] == 0;
}

GT_PUZZLE(.name = "breach", .title = "one wall to break (BOJ 2206)", .header = "rows cols",
          .min_side = 1, .max_side = 1000, .cells = "0 1", .free = "0", .wall = "1",
          .valid = corners_are_free, .seconds = 2, .megabytes = 192);
GT_VARIANT(.puzzle_name = "breach", .name = "reference", .solve = solve);
