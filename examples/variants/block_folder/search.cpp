// The block by breadth-first search, in a folder of C and C++.
//
//     gridtrial fuzz --with block_folder --time 10
#include "moves.h"

#include <vector>

static int64_t solve(const gt_board *board) {
    std::vector<bool> seen(size_t(2) * board->rows * board->cols);
    std::vector<gt_pose> level, next_level;
    const auto visit = [&](gt_pose pose) {
        const size_t state =
            2 * (size_t(pose.row) * board->cols + pose.col) + (pose.dir == GT_EAST);
        if (!seen[state])
            next_level.push_back(pose);
        seen[state] = true;
    };
    visit(board->start);
    for (int64_t steps = 0; !next_level.empty(); steps++) {
        level.swap(next_level);
        next_level.clear();
        for (const gt_pose pose : level) {
            if (pose.row + (pose.dir == GT_SOUTH) == board->goal.row &&
                pose.col + (pose.dir == GT_EAST) == board->goal.col)
                return steps;
            gt_pose next[MOST_MOVES];
            for (int i = moves_from(board, pose, next); i-- > 0;)
                visit(next[i]);
        }
    }
    return GT_UNREACHABLE;
}

GT_VARIANT(.puzzle = GT_BLOCK, .name = "folder", .summary = "rules in C, search in C++",
           .solve = solve);
