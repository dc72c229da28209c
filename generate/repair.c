#include "generate/repair.h"

#include "generate/symbols/lay.h"
#include "generate/symbols/mend.h"
#include "puzzles/ends.h"

gt_pose pose_pushed_in(const puzzle *p, const board *b, gt_pose pose, int32_t margin) {
    cell cells[MAX_PIECE_CELLS];
    const cell *last = &cells[p->cover((gt_pose){0, 0, pose.dir}, cells) - 1];
    pose.row = clamp(pose.row, margin - cells[0].row, b->rows - 1 - margin - last->row);
    pose.col = clamp(pose.col, margin - cells[0].col, b->cols - 1 - margin - last->col);
    return pose;
}

void board_repair(const puzzle *p, rules kept, board *b) {
    if (p->symbols) {
        symbols_mend(p, b, USUAL_MENDS);
        return;
    }
    const int32_t margin = puzzle_margin(p, kept);
    board_fill(b, 0, 0, margin, b->cols, 1);
    board_fill(b, b->rows - margin, 0, margin, b->cols, 1);
    board_fill(b, 0, 0, b->rows, margin, 1);
    board_fill(b, 0, b->cols - margin, b->rows, margin, 1);
    for (int end = 0; end < ends_chosen(p); end++)
        *board_end(b, end) = pose_pushed_in(p, b, *board_end(b, end), margin);
    ends_settle(p, b);
    ends_free(p, b);
}

board board_room(const puzzle *p, rules kept, cell size, gt_pose start, gt_pose goal) {
    board room = board_new(size.row, size.col);
    if (p->symbols)
        symbols_blank(p->symbols, &room);
    ends_set(p, &room, start, goal);
    board_repair(p, kept, &room);
    return room;
}

board board_empty_room(const puzzle *p, rules kept, cell size) {
    return board_room(p, kept, size, (gt_pose){0, 0, GT_EAST},
                      (gt_pose){size.row, size.col, GT_EAST});
}
