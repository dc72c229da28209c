#include "generate/relations.h"

#include "generate/symmetry.h"
#include "puzzles/ends.h"

#include <inttypes.h>

static board turned(const puzzle *p, const board *b) {
    return board_reflected(p, b, FLIP_ROWS | TRANSPOSE);
}

static board mirrored(const puzzle *p, const board *b) {
    return board_reflected(p, b, FLIP_COLS);
}

static board reversed(const puzzle *p, const board *b) {
    board changed = board_copy(b);
    ends_set(p, &changed, b->goal, b->start);
    return changed;
}

static board walled_in(const puzzle *p, const board *b) {
    board changed = board_new(b->rows + 2, b->cols + 2);
    board_fill(&changed, 0, 0, changed.rows, changed.cols, 1);
    board_paste(&changed, b, (cell){1, 1});
    ends_set(p, &changed, (gt_pose){b->start.row + 1, b->start.col + 1, b->start.dir},
             (gt_pose){b->goal.row + 1, b->goal.col + 1, b->goal.dir});
    return changed;
}

/* It has no rows if there is no wall. */
static board without_a_wall(const puzzle *p, const board *b) {
    (void)p;
    const size_t cells = board_cells(b), first = board_hash(b) % cells;
    for (size_t i = 0; i < cells; i++) {
        if (b->wall[(first + i) % cells]) {
            board changed = board_copy(b);
            changed.wall[(first + i) % cells] = 0;
            return changed;
        }
    }
    return (board){0};
}

static bool is_same(int64_t before, int64_t after) {
    return before == after;
}

static bool is_no_longer(int64_t before, int64_t after) {
    return before == GT_UNREACHABLE || (after != GT_UNREACHABLE && after <= before);
}

static const struct {
    unsigned relation;
    const char *name;
    board (*change)(const puzzle *p, const board *b);
    bool (*holds)(int64_t before, int64_t after);
} RELATIONS[] = {
    {KEEPS_ANSWER_TURNED, "the board is turned", turned, is_same},
    {KEEPS_ANSWER_MIRRORED, "the board is mirrored", mirrored, is_same},
    {KEEPS_ANSWER_REVERSED, "start and goal are swapped", reversed, is_same},
    {KEEPS_ANSWER_WALLED_IN, "a wall is built round the board", walled_in, is_same},
    {NO_LONGER_WITHOUT_WALL, "a wall is removed", without_a_wall, is_no_longer},
};

bool relations_hold(const puzzle *p, const board *b, int64_t answer,
                    int64_t (*solve)(const gt_board *board), failure *error) {
    for (size_t i = 0; i < COUNT_OF(RELATIONS); i++) {
        auto_board changed =
            p->relations & RELATIONS[i].relation ? RELATIONS[i].change(p, b) : (board){0};
        if (changed.rows == 0)
            continue;
        const gt_board view = board_view(&changed);
        const int64_t after = solve(&view);
        if (after != GT_NO_MEMORY && !RELATIONS[i].holds(answer, after))
            return fail(error, STATUS_FINDING, "answers %" PRId64 ", but %" PRId64 " once %s",
                        puzzle_printed_answer(p, answer), puzzle_printed_answer(p, after),
                        RELATIONS[i].name);
    }
    return true;
}
