/* Cleaners that are wrong in one way, always or only while facing one direction. */
#include "findings/mutants/mutants.h"

#include <string.h>

typedef enum {
    UNCHANGED,
    STARTS_TURNED, /* amount: quarter turns, less one */
    START_STAYS_DIRTY,
    TURNS_RIGHT,
    LOOKS_AHEAD_FIRST,
    TURNS_THREE_TIMES,
    TURNS_THREE_TIMES_AFTER_BACKING,
    FORGETS_ONE_LOOK, /* amount: which of the four */
    TURNS_ON_BACKING, /* amount: quarter turns, less one */
    TURNS_AFTER_BACKING,
    BACKS_THROUGH_WALLS,
    BACKS_TO_THE_WALL,
    SHORT_BACKING, /* amount: the most cells in a row */
    FEW_BACKINGS,  /* amount: the most times over one cell */
    SHUNS_START,
    SHUNS_EDGE,    /* amount: the side, plus 4 for the second line from it */
    STOPS_AT_EDGE, /* the same */
    SQUARE_BOARD,
    MUTATION_COUNT
} mutation;

static const int AMOUNTS[MUTATION_COUNT] = {
    [STARTS_TURNED] = 3, [FORGETS_ONE_LOOK] = 4, [TURNS_ON_BACKING] = 3, [SHORT_BACKING] = 8,
    [FEW_BACKINGS] = 4,  [SHUNS_EDGE] = 8,       [STOPS_AT_EDGE] = 8};

enum { ANY_HEADING = 4, MOST_MOVES_PER_CELL = 8 };

typedef struct {
    mutation mutation;
    int amount;
    int heading; /* a gt_dir, or ANY_HEADING */
} robot_rules;

typedef struct {
    const board *b;
    const robot_rules *rules;
    bool *clean;
    uint8_t *backed_over;
    gt_pose at;
    int backed_in_a_row;
} robot;

static bool has(const robot *r, mutation q) {
    return r->rules->mutation == q &&
           (r->rules->heading == ANY_HEADING || r->rules->heading == (int)r->at.dir);
}

static gt_dir turned(gt_dir dir, int quarters_right) {
    return (gt_dir)(((int)dir + quarters_right) & 3);
}

static gt_pose ahead(gt_pose from, gt_dir dir) {
    return (gt_pose){from.row + STEP[dir].row, from.col + STEP[dir].col, dir};
}

static bool is_on_line(const robot *r, gt_pose at) {
    const int32_t to[4] = {at.row, r->b->cols - 1 - at.col, r->b->rows - 1 - at.row, at.col};
    return to[r->rules->amount % 4] == r->rules->amount / 4;
}

static bool seems_free(const robot *r, gt_pose at) {
    if (has(r, SQUARE_BOARD) && MAX(at.row, at.col) >= MIN(r->b->rows, r->b->cols))
        return false;
    return board_is_free(r->b, at.row, at.col) && !(has(r, SHUNS_EDGE) && is_on_line(r, at));
}

static bool go_forward(robot *r) {
    const bool has_backed = r->backed_in_a_row > 0;
    const bool hasty =
        has(r, TURNS_THREE_TIMES) || (has_backed && has(r, TURNS_THREE_TIMES_AFTER_BACKING));
    const int first =
        has(r, LOOKS_AHEAD_FIRST) ? 0 : 1 + (has_backed && has(r, TURNS_AFTER_BACKING));
    for (int look = 0; look < 4 - hasty; look++) {
        const int turns = first + look;
        const gt_pose to = ahead(r->at, turned(r->at.dir, has(r, TURNS_RIGHT) ? turns : -turns));
        if (!seems_free(r, to) || r->clean[board_index(r->b, to.row, to.col)] ||
            (has(r, FORGETS_ONE_LOOK) && look == r->rules->amount))
            continue;
        r->at = to;
        r->backed_in_a_row = 0;
        return true;
    }
    return false;
}

static bool go_back(robot *r) {
    const gt_dir heading = r->at.dir, backwards = turned(heading, 2);
    const int amount = r->rules->amount;
    gt_pose to = ahead(r->at, backwards);
    if (has(r, BACKS_THROUGH_WALLS) ? !board_holds(r->b, to.row, to.col) : !seems_free(r, to))
        return false;
    while (has(r, BACKS_TO_THE_WALL) && seems_free(r, ahead(to, backwards)))
        to = ahead(to, backwards);
    uint8_t *times = &r->backed_over[board_index(r->b, to.row, to.col)];
    if ((has(r, SHORT_BACKING) && r->backed_in_a_row >= amount) ||
        (has(r, FEW_BACKINGS) && *times >= amount) ||
        (has(r, SHUNS_START) && to.row == r->b->start.row && to.col == r->b->start.col))
        return false;
    ++*times;
    r->backed_in_a_row++;
    to.dir = has(r, TURNS_ON_BACKING) ? turned(heading, amount + 1) : heading;
    r->at = to;
    return true;
}

static int64_t count_cleaned(robot *r) {
    const size_t cells = board_cells(r->b);
    memset(r->clean, 0, cells);
    memset(r->backed_over, 0, cells);
    r->clean[board_index(r->b, r->at.row, r->at.col)] = !has(r, START_STAYS_DIRTY);
    if (has(r, STARTS_TURNED))
        r->at.dir = turned(r->at.dir, r->rules->amount + 1);
    int64_t cleaned = 1;
    for (size_t moves = 0; moves < MOST_MOVES_PER_CELL * cells; moves++) {
        if (go_forward(r)) {
            r->clean[board_index(r->b, r->at.row, r->at.col)] = true;
            cleaned++;
        } else if (!go_back(r)) {
            return cleaned;
        }
        if (has(r, STOPS_AT_EDGE) && is_on_line(r, r->at))
            return cleaned;
    }
    return GT_UNREACHABLE; /* it never stops */
}

static void answer(const mutant_set *all, const board *b, const size_t *chosen, size_t count,
                   int64_t *answers) {
    g_autofree bool *clean = g_new(bool, board_cells(b));
    g_autofree uint8_t *backed_over = g_new(uint8_t, board_cells(b));
    for (size_t i = 0; i < count; i++) {
        const robot_rules *chosen_rules = &g_array_index(all->list, robot_rules, chosen[i]);
        robot r = {b, chosen_rules, clean, backed_over, b->start, 0};
        answers[i] = count_cleaned(&r);
    }
}

mutant_set robot_mutants(const puzzle *p) {
    const mutant_set all = {p, g_array_new(FALSE, FALSE, sizeof(robot_rules)), answer, NULL};
    robot_rules slip = {UNCHANGED, 0, ANY_HEADING};
    g_array_append_val(all.list, slip);
    for (slip.mutation = UNCHANGED + 1; slip.mutation < MUTATION_COUNT; slip.mutation++)
        for (slip.amount = 0; slip.amount < MAX(1, AMOUNTS[slip.mutation]); slip.amount++)
            for (slip.heading = 0; slip.heading <= ANY_HEADING; slip.heading++)
                g_array_append_val(all.list, slip);
    return all;
}
