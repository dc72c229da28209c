/* BOJ 7576: the days until no cell is unripe, when each ripe one ripens its neighbours daily. */
#include <gridtrial/puzzle.h>
#include <stdlib.h>

enum { EMPTY = -1, UNRIPE, RIPE };

/* `day` is 0 for a cell that is not ripe, and else one more than the day that it ripened. */
static int64_t spread(const gt_board *board, int32_t *queue, int32_t *day) {
    static const int32_t STEPS[][2] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    int32_t tail = 0, unripe = 0;
    for (int32_t cell = 0; cell < board->rows * board->cols; cell++) {
        unripe += board->cell[cell] == UNRIPE;
        day[cell] = board->cell[cell] == RIPE;
        if (day[cell])
            queue[tail++] = cell;
    }
    int32_t last_day = 0;
    for (int32_t head = 0; head < tail; head++) {
        last_day = day[queue[head]] - 1;
        for (int step = 0; step < 4; step++) {
            const int32_t row = queue[head] / board->cols + STEPS[step][0];
            const int32_t col = queue[head] % board->cols + STEPS[step][1];
            const int32_t cell = row * board->cols + col;
            if (row < 0 || row >= board->rows || col < 0 || col >= board->cols ||
                board->cell[cell] != UNRIPE || day[cell])
                continue;
            day[cell] = last_day + 2;
            queue[tail++] = cell;
            unripe--;
        }
    }
    return unripe > 0 ? GT_UNREACHABLE : last_day;
}

static int64_t solve(const gt_board *board) {
    const size_t cells = (size_t)board->rows * (size_t)board->cols;
    int32_t *queue = malloc(cells * sizeof *queue), *day = calloc(cells, sizeof *day);
    const int64_t answer = queue && day ? spread(board, queue, day) : GT_NO_MEMORY;
    free(queue);
    free(day);
    return answer;
}

static bool is_not_all_empty(const gt_board *board) {
    for (int32_t cell = 0; cell < board->rows * board->cols; cell++)
        if (board->cell[cell] != EMPTY)
            return true;
    return false;
}

GT_PUZZLE(.name = "ripen", .title = "the ripening tomatoes (BOJ 7576)", .header = "cols rows",
          .min_side = 2, .max_side = 1000, .cells = "-1..1", .spaced = true, .free = "0",
          .wall = "-1", .valid = is_not_all_empty, .seconds = 1, .megabytes = 256);
GT_VARIANT(.puzzle_name = "ripen", .name = "reference", .solve = solve);
