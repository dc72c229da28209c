/* Searches for the block and the log that are wrong in one way: a move is missing, made up, or
 * tests the wrong cells, or the search itself has a mutation. */
#include "findings/mutants/mutants.h"
#include "findings/mutants/steps.h"

#include <stdlib.h>
#include <string.h>

typedef enum {
    UNCHANGED,
    SHUNS_EDGE,      /* amount: the side, plus 4 if it does so only upright */
    IGNORES_EDGE,    /* amount: the side */
    NO_TURN_BY_EDGE, /* amount: the side */
    NO_TURN_BY_END,  /* amount: 0 for the start, 1 for the goal */
    NO_TURN_ONCE_ALIGNED,
    FEW_TURNS,    /* amount: how many */
    SHORT_DETOUR, /* amount: how much further from the goal than the start it will go */
    MARKS_CELLS,  /* and not poses */
    MARKS_TWICE,  /* amount: the step, which also marks the pose at right angles */
    DEPTH_FIRST,
    SHORT_RING, /* amount: how many times the least length of its queue is doubled */
    ARRIVES_ANY_WAY,
    ARRIVES_ONE_WAY, /* amount: 0 for flat, 1 for upright */
    MUTATION_COUNT
} mutation;

enum { STEP_SLOTS = 2 * MAX_MOVES, LEAST_RING = 32, TILE = 16, ANYWHERE = -1 };

static const int AMOUNTS[MUTATION_COUNT] = {
    [SHUNS_EDGE] = 8,           [IGNORES_EDGE] = 4, [NO_TURN_BY_EDGE] = 4, [NO_TURN_BY_END] = 2,
    [NO_TURN_ONCE_ALIGNED] = 1, [FEW_TURNS] = 7,    [SHORT_DETOUR] = 4,    [MARKS_CELLS] = 1,
    [MARKS_TWICE] = STEP_SLOTS, [DEPTH_FIRST] = 1,  [SHORT_RING] = 4,      [ARRIVES_ANY_WAY] = 1,
    [ARRIVES_ONE_WAY] = 2};

/* Where a program that packs cells into words or tiles passes from one to the next. */
typedef struct {
    int32_t period;   /* 0 for everywhere */
    int32_t row, col; /* modulo the period, or ANYWHERE */
} seam;

typedef struct {
    step_list steps[2]; /* flat, upright */
    seam only_on;       /* elsewhere the steps are the right ones */
    mutation mutation;
    int amount;
} piece_rules;

typedef struct {
    gt_pose pose;
    int32_t moves, turns;
} visit;

typedef struct {
    const puzzle *p;
    const board *b;
    const piece_rules *right;
    window *walls; /* round each cell */
    bool *seen;
    visit *queue;
} piece_search;

static int is_upright(gt_pose pose) {
    return pose.dir == GT_SOUTH;
}

/* Negative beyond that side of the board. */
static int32_t edge_distance(const board *b, int side, int32_t row, int32_t col) {
    const int32_t to[4] = {row, b->cols - 1 - col, b->rows - 1 - row, col};
    return to[side % 4];
}

static int32_t piece_edge_distance(const piece_search *s, int side, gt_pose pose) {
    cell cells[MAX_PIECE_CELLS];
    const int last = s->p->cover(pose, cells) - 1;
    return MIN(edge_distance(s->b, side, cells[0].row, cells[0].col),
               edge_distance(s->b, side, cells[last].row, cells[last].col));
}

static window walls_seen(const piece_search *s, const piece_rules *r, gt_pose at) {
    window walls = s->walls[board_index(s->b, at.row, at.col)];
    if (r->mutation != IGNORES_EDGE ||
        edge_distance(s->b, r->amount, at.row, at.col) >= WINDOW_REACH)
        return walls;
    for (int bit = 0; bit < WINDOW_CELLS; bit++) {
        const cell by = window_cell(bit);
        if (edge_distance(s->b, r->amount, at.row + by.row, at.col + by.col) < 0)
            walls &= ~(1U << bit);
    }
    return walls;
}

static bool refuses(const piece_search *s, const piece_rules *r, const visit *from, gt_pose to) {
    const board *b = s->b;
    const bool turns = to.dir != from->pose.dir;
    switch (r->mutation) {
    case SHUNS_EDGE:
        return is_upright(to) == r->amount / 4 && piece_edge_distance(s, r->amount, to) == 0 &&
               !s->p->has_arrived(b, to);
    case NO_TURN_BY_EDGE:
        return turns && piece_edge_distance(s, r->amount, to) == 0;
    case NO_TURN_BY_END:
        return turns && pose_distance(from->pose, r->amount ? b->goal : b->start) <= 2;
    case NO_TURN_ONCE_ALIGNED:
        return turns && from->pose.dir == b->goal.dir;
    case FEW_TURNS:
        return turns && from->turns >= r->amount;
    case SHORT_DETOUR:
        return pose_distance(to, b->goal) > pose_distance(b->start, b->goal) + r->amount;
    default:
        return false;
    }
}

static bool has_arrived(const piece_search *s, const piece_rules *r, gt_pose pose) {
    if (pose_distance(pose, s->b->goal) > 1)
        return false;
    const gt_pose turned = {pose.row, pose.col, is_upright(pose) ? GT_EAST : GT_SOUTH};
    if (r->mutation == ARRIVES_ANY_WAY && s->p->has_arrived(s->b, turned))
        return true;
    return s->p->has_arrived(s->b, pose) &&
           (r->mutation != ARRIVES_ONE_WAY || is_upright(pose) == r->amount);
}

/* False if the pose was marked already. */
static bool mark(piece_search *s, gt_pose pose, bool both_ways) {
    bool *seen = &s->seen[2 * board_index(s->b, pose.row, pose.col)];
    if (seen[is_upright(pose)])
        return false;
    seen[is_upright(pose)] = true;
    seen[!is_upright(pose)] |= both_ways;
    return true;
}

static const step_list *steps_at(const piece_search *s, const piece_rules *r, gt_pose at) {
    const seam on = r->only_on;
    const bool slips = !on.period || ((on.row == ANYWHERE || at.row % on.period == on.row) &&
                                      (on.col == ANYWHERE || at.col % on.period == on.col));
    return &(slips ? r : s->right)->steps[is_upright(at)];
}

static int64_t search(piece_search *s, const piece_rules *r) {
    memset(s->seen, 0, 2 * board_cells(s->b));
    const size_t wrap =
        r->mutation == SHORT_RING ? ((size_t)LEAST_RING << r->amount) - 1 : SIZE_MAX;
    size_t head = 0, tail = 0;
    s->queue[tail++] = (visit){s->b->start, 0, 0};
    mark(s, s->b->start, false);
    while (head < tail) {
        const visit at = s->queue[r->mutation == DEPTH_FIRST ? --tail : head++ & wrap];
        if (has_arrived(s, r, at.pose))
            return at.moves;
        const window walls = walls_seen(s, r, at.pose);
        const step_list *steps = steps_at(s, r, at.pose);
        for (int i = 0; i < steps->count; i++) {
            const gt_pose to = step_take(at.pose, &steps->items[i]);
            if ((walls & steps->items[i].needs) || !board_holds(s->b, to.row, to.col) ||
                refuses(s, r, &at, to))
                continue;
            const bool both_ways =
                r->mutation == MARKS_CELLS ||
                (r->mutation == MARKS_TWICE && r->amount == 2 * i + is_upright(at.pose));
            if (mark(s, to, both_ways))
                s->queue[tail++ & wrap] =
                    (visit){to, at.moves + 1, at.turns + (to.dir != at.pose.dir)};
        }
    }
    return GT_UNREACHABLE;
}

/* Slides the window along each row: every cell moves one to the left, and a column comes in. */
static void find_walls(const board *b, window *walls) {
    const window last_column = 0x1084210;
    for (int32_t row = 0; row < b->rows; row++) {
        window round = (1U << WINDOW_CELLS) - 1;
        for (int32_t col = -WINDOW_REACH; col < b->cols; col++) {
            round = round >> 1 & ~last_column;
            for (int line = 0; line < WINDOW_SIDE; line++)
                round |= (window)!board_is_free(b, row + line - WINDOW_REACH, col + WINDOW_REACH)
                         << (line * WINDOW_SIDE + WINDOW_SIDE - 1);
            if (col >= 0)
                walls[board_index(b, row, col)] = round;
        }
    }
}

static void answer(const mutant_set *all, const board *b, const size_t *chosen, size_t count,
                   int64_t *answers) {
    g_autofree window *walls = g_new(window, board_cells(b));
    g_autofree bool *seen = g_new(bool, 2 * board_cells(b));
    g_autofree visit *queue = g_new(visit, 2 * board_cells(b));
    piece_search s = {all->p, b,    &g_array_index(all->list, piece_rules, RIGHT_RULES),
                      walls,  seen, queue};
    find_walls(b, walls);
    for (size_t i = 0; i < count; i++)
        answers[i] = search(&s, &g_array_index(all->list, piece_rules, chosen[i]));
}

static int32_t least_side(const mutant_set *all, size_t index) {
    const piece_rules *r = &g_array_index(all->list, piece_rules, index);
    return r->mutation == SHORT_RING ? (LEAST_RING << r->amount) / 4 : r->only_on.period + 2;
}

/* The step is lost on one side of the seam between two words. */
static void add_word_slips(GArray *list, piece_rules without_step) {
    for (int32_t bits = 32; bits <= 64; bits *= 2) {
        const seam seams[] = {{bits, ANYWHERE, 0},
                              {bits, ANYWHERE, bits - 1},
                              {bits, 0, ANYWHERE},
                              {bits, bits - 1, ANYWHERE}};
        for (size_t i = 0; i < G_N_ELEMENTS(seams); i++) {
            without_step.only_on = seams[i];
            g_array_append_val(list, without_step);
        }
    }
}

/* A diagonal cell goes untested where it belongs to the tile across the corner. */
static void add_tile_slip(GArray *list, piece_rules without_cell, cell untested) {
    without_cell.only_on =
        (seam){TILE, untested.row > 0 ? TILE - 1 : 0, untested.col > 0 ? TILE - 1 : 0};
    if (untested.row && untested.col)
        g_array_append_val(list, without_cell);
}

/* The step is left out, or one cell near it is tested that should not be, or the reverse. */
static void add_step_slips(GArray *list, const piece_rules *right, int upright, int index) {
    piece_rules slip = *right;
    step_list *steps = &slip.steps[upright];
    const step kept = steps->items[index];
    for (int bit = 0; bit < WINDOW_CELLS; bit++) {
        const cell at = window_cell(bit);
        const bool is_near = abs(at.row - kept.by.row) <= 1 && abs(at.col - kept.by.col) <= 1;
        steps->items[index].needs = kept.needs ^ (1U << bit);
        if (is_near || (kept.needs >> bit & 1))
            g_array_append_val(list, slip);
        if ((kept.needs >> bit & 1) && kept.dir != (upright ? GT_SOUTH : GT_EAST))
            add_tile_slip(list, slip, at);
    }
    steps->items[index] = steps->items[--steps->count];
    g_array_append_val(list, slip);
    add_word_slips(list, slip);
}

static bool has_step(const step_list *steps, gt_pose to) {
    for (int i = 0; i < steps->count; i++)
        if (pose_equal(step_take((gt_pose){0}, &steps->items[i]), to))
            return true;
    return false;
}

static void add_made_up_steps(const mutant_set *all, const piece_rules *right, int upright) {
    for (int choice = 0; choice < 3 * 3 * 2; choice++) {
        const gt_pose to = {choice % 3 - 1, choice / 3 % 3 - 1, choice / 9 ? GT_SOUTH : GT_EAST};
        piece_rules slip = *right;
        step_list *steps = &slip.steps[upright];
        if (has_step(steps, to))
            continue;
        steps->items[steps->count++] =
            (step){{to.row, to.col}, to.dir, window_of_piece(all->p, to)};
        g_array_append_val(all->list, slip);
    }
}

mutant_set piece_mutants(const puzzle *p) {
    const mutant_set all = {p, g_array_new(FALSE, FALSE, sizeof(piece_rules)), answer, least_side};
    const piece_rules right = {.steps = {steps_learn(p, GT_EAST), steps_learn(p, GT_SOUTH)}};
    g_array_append_val(all.list, right);
    for (int upright = 0; upright <= 1; upright++) {
        for (int index = 0; index < right.steps[upright].count; index++)
            add_step_slips(all.list, &right, upright, index);
        add_made_up_steps(&all, &right, upright);
    }
    piece_rules slip = right;
    for (slip.mutation = UNCHANGED; slip.mutation < MUTATION_COUNT; slip.mutation++)
        for (slip.amount = 0; slip.amount < AMOUNTS[slip.mutation]; slip.amount++)
            g_array_append_val(all.list, slip);
    return all;
}
