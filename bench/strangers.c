#include "bench/strangers.h"

enum { SMALL_SIDE = 13, FLIPS_EACH = 3, WALL_REACH = 2, TRIES = 16 * MAX_TWINS };

static bool is_listed(const twins *found, size_t index) {
    for (size_t i = 0; i < found->count; i++)
        if (found->flipped[i] == index)
            return true;
    return false;
}

static bool can_flip(const puzzle *p, board *b, size_t index, rules kept) {
    b->wall[index] ^= 1;
    const bool is_legal = !b->wall[index] || puzzle_accepts(p, b, kept, NULL);
    b->wall[index] ^= 1;
    return is_legal;
}

/* Walls go first, since a new one may cut the search short. */
static twins find_flips(const puzzle *p, board *model, size_t wanted) {
    twins found = {.model = model};
    const int32_t edge = p->judge.needs_walled_edge;
    if (MIN(model->rows, model->cols) <= 2 * edge)
        return found;
    const rules kept = puzzle_accepts(p, model, JUDGE_RULES, NULL) ? JUDGE_RULES : OPEN_RULES;
    rng random = {DEFAULT_SEED};
    for (int tries = 0; tries < 2 * TRIES && found.count < wanted; tries++) {
        const int32_t row = edge + (int32_t)rng_below(&random, (uint32_t)(model->rows - 2 * edge));
        const int32_t col = edge + (int32_t)rng_below(&random, (uint32_t)(model->cols - 2 * edge));
        const size_t index = board_index(model, row, col);
        if ((model->wall[index] || tries >= TRIES) && !is_listed(&found, index) &&
            can_flip(p, model, index, kept))
            found.flipped[found.count++] = index;
    }
    return found;
}

twins twins_find(const puzzle *p, board *model) {
    return find_flips(p, model, MAX_TWINS);
}

/* The pointer is good until the array next grows. */
static board *add_copy(GArray *boards, const board *b, failure *why) {
    board copy;
    if (!board_copy(&copy, b, why))
        return NULL;
    g_array_append_val(boards, copy);
    return &g_array_index(boards, board, boards->len - 1);
}

static void move_end(const puzzle *p, board *b, gt_pose *end, rng *random) {
    const gt_pose before = *end;
    for (int tries = 0; tries < TRIES; tries++) {
        end->row = (int32_t)rng_below(random, (uint32_t)b->rows);
        end->col = (int32_t)rng_below(random, (uint32_t)b->cols);
        if (puzzle_accepts(p, b, JUDGE_RULES, NULL))
            return;
    }
    *end = before;
}

static bool add_with_relatives(GArray *boards, const puzzle *p, board *b, failure *why) {
    if (!add_copy(boards, b, why))
        return false;
    rng random = {DEFAULT_SEED};
    const int movable_ends = p->fix_ends ? 0 : 1 + p->has_goal;
    for (int end = 0; end < movable_ends; end++) {
        board *moved = add_copy(boards, b, why);
        if (!moved)
            return false;
        move_end(p, moved, end == 0 ? &moved->start : &moved->goal, &random);
    }
    const twins flips = find_flips(p, b, FLIPS_EACH);
    for (size_t i = 0; i < flips.count; i++) {
        board *twin = add_copy(boards, b, why);
        if (!twin)
            return false;
        twin->wall[flips.flipped[i]] ^= 1;
    }
    return true;
}

static void free_under(const puzzle *p, board *b, gt_pose pose) {
    cell cells[MAX_PIECE_CELLS];
    for (int i = p->cover(pose, cells); i-- > 0;)
        board_fill(b, cells[i].row, cells[i].col, 1, 1, 0);
}

/* It changes the answer with few cells, which a cache that looks at only some will miss. */
static bool add_walled_in(GArray *boards, const puzzle *p, const board *timed, failure *why) {
    board *b = add_copy(boards, timed, why);
    if (!b)
        return false;
    const gt_pose end = p->has_goal ? b->goal : b->start;
    board_fill(b, end.row - WALL_REACH, end.col - WALL_REACH, 2 * WALL_REACH + 1,
               2 * WALL_REACH + 1, 1);
    free_under(p, b, b->start);
    if (p->has_goal)
        free_under(p, b, b->goal);
    return true;
}

bool strangers_add(GArray *boards, const puzzle *p, const board *timed, failure *why) {
    for (const family *f = p->families; f->name; f++) {
        const int32_t side = MAX(SMALL_SIDE + 2 * (int32_t)((f - p->families) % 2), f->min_side);
        board b;
        const bool added = puzzle_generate(p, f, side, DEFAULT_SEED, &b, why) &&
                           add_with_relatives(boards, p, &b, why);
        board_clear(&b);
        if (!added)
            return false;
    }
    return add_walled_in(boards, p, timed, why);
}
