#include "puzzles/ends.h"

#include "puzzles/poses.h"

int ends_chosen(const puzzle *p) {
    return p->fix_ends ? 0 : 1 + p->has_goal;
}

gt_pose ends_last(const puzzle *p, const board *b) {
    return p->has_goal ? b->goal : b->start;
}

void ends_set(const puzzle *p, board *b, gt_pose start, gt_pose goal) {
    b->start = start;
    b->goal = goal;
    if (p->fix_ends)
        p->fix_ends(b);
}

void ends_settle(const puzzle *p, board *b) {
    ends_set(p, b, b->start, p->has_goal ? b->goal : (gt_pose){0});
}

static void free_pose(const puzzle *p, board *b, gt_pose pose) {
    cell cells[MAX_PIECE_CELLS];
    for (int i = p->cover(pose, cells); i-- > 0;)
        board_fill(b, cells[i].row, cells[i].col, 1, 1, 0);
}

void ends_free(const puzzle *p, board *b) {
    free_pose(p, b, b->start);
    if (ends_chosen(p) == 2)
        free_pose(p, b, b->goal);
}

int32_t ends_distance(const puzzle *p, const board *b) {
    return pose_distance(b->start, p->has_goal ? b->goal : (gt_pose){0});
}

void ends_spread(const puzzle *p, board *b, uint8_t rank) {
    if (ends_chosen(p) < 2)
        return;
    free_pose(p, b, b->start);
    gt_pose latest[UINT8_MAX + 1];
    size_t count = 0;
    auto_search s = pose_search_new(p, b);
    pose_search_add(&s, b->start);
    while (pose_search_next(&s, &latest[count % COUNT_OF(latest)]))
        count++;
    if (count == 0)
        return;
    board spread = *b;
    spread.goal = latest[(count - 1 - rank % count) % COUNT_OF(latest)];
    if (!p->ends_error(p, &spread))
        b->goal = spread.goal;
}

static void fix_corners(board *b) {
    b->start = (gt_pose){0, 0, GT_NORTH};
    b->goal = (gt_pose){b->rows - 1, b->cols - 1, GT_NORTH};
}

puzzle ends_cornered(const puzzle *p) {
    puzzle cornered = *p;
    cornered.fix_ends = fix_corners;
    return cornered;
}
