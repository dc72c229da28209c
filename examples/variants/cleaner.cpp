// The cleaner in C++.
//
//     gridtrial race cleaner iterative cleaner.cpp
#include <gridtrial/solver.h>
#include <vector>

static int64_t solve(const gt_board *board) {
    constexpr int DOWN[] = {-1, 0, 1, 0}, RIGHT[] = {0, 1, 0, -1};
    const auto cell = [=](int row, int col) { return size_t(row) * board->cols + col; };
    const auto is_floor = [=](int row, int col) {
        return row >= 0 && row < board->rows && col >= 0 && col < board->cols &&
               !board->wall[cell(row, col)];
    };
    std::vector<bool> done(size_t(board->rows) * board->cols);
    int row = board->start.row, col = board->start.col, dir = board->start.dir;
    int64_t cleaned = 0;
    while (is_floor(row, col)) {
        cleaned += !done[cell(row, col)];
        done[cell(row, col)] = true;
        int step = -1; // back up, unless a turn finds dirt
        for (int turn = 0; turn < 4 && step < 0; turn++) {
            dir = (dir + 3) % 4;
            const int r = row + DOWN[dir], c = col + RIGHT[dir];
            if (is_floor(r, c) && !done[cell(r, c)])
                step = 1;
        }
        row += step * DOWN[dir];
        col += step * RIGHT[dir];
    }
    return cleaned;
}

GT_VARIANT(.puzzle = GT_CLEANER, .name = "cpp", .summary = "a vector<bool> of cleaned cells",
           .solve = solve);
