/* BOJ 1194: the fewest steps from 0 to any 1. A door, A to F, opens to whoever has stepped on its
 * key, a to f. */
#include <gridtrial/puzzle.h>
#include <stdlib.h>

enum { KEY_SETS = 1 << 6 };

typedef struct {
    int32_t cell, keys, steps;
} walk;

/* The index of the first such cell, or -1. */
static int32_t find(const gt_board *board, int32_t symbol) {
    for (int32_t cell = 0; cell < board->rows * board->cols; cell++)
        if (board->cell[cell] == symbol)
            return cell;
    return -1;
}

static int64_t search(const gt_board *board, walk *queue, bool *seen) {
    static const int32_t STEPS[][2] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    size_t tail = 0;
    queue[tail++] = (walk){.cell = find(board, '0')};
    seen[queue->cell * KEY_SETS] = true;
    for (size_t head = 0; head < tail; head++) {
        const walk at = queue[head];
        if (board->cell[at.cell] == '1')
            return at.steps;
        for (int step = 0; step < 4; step++) {
            const int32_t row = at.cell / board->cols + STEPS[step][0];
            const int32_t col = at.cell % board->cols + STEPS[step][1];
            if (row < 0 || row >= board->rows || col < 0 || col >= board->cols)
                continue;
            const int32_t cell = row * board->cols + col, symbol = board->cell[cell];
            const bool is_door = symbol >= 'A' && symbol <= 'F';
            if (symbol == '#' || (is_door && !(at.keys >> (symbol - 'A') & 1)))
                continue;
            const int32_t keys = at.keys | (symbol >= 'a' ? 1 << (symbol - 'a') : 0);
            if (!seen[cell * KEY_SETS + keys]) {
                seen[cell * KEY_SETS + keys] = true;
                queue[tail++] = (walk){cell, keys, at.steps + 1};
            }
        }
    }
    return GT_UNREACHABLE;
}

static int64_t solve(const gt_board *board) {
    const size_t states = KEY_SETS * (size_t)board->rows * (size_t)board->cols;
    walk *queue = malloc(states * sizeof *queue);
    bool *seen = calloc(states, sizeof *seen);
    const int64_t answer = queue && seen ? search(board, queue, seen) : GT_NO_MEMORY;
    free(queue);
    free(seen);
    return answer;
}

static bool has_exit(const gt_board *board) {
    return find(board, '1') >= 0;
}

GT_PUZZLE(.name = "keys", .title = "the maze of keys and doors (BOJ 1194)", .header = "rows cols",
          .min_side = 1, .max_side = 50, .cells = ". # 0 1 a..f A..F", .free = ".", .wall = "#",
          .once = "0", .valid = has_exit, .seconds = 2, .megabytes = 128);
GT_VARIANT(.puzzle_name = "keys", .name = "reference", .solve = solve);
