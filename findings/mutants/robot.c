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
    FORGETS_ONE_LOOK,  /* amount: which of the four */
    CLEANS_BY_BACKING, /* and never looks behind */
    TURNS_ON_BACKING,  /* amount: quarter turns, less one */
    TURNS_AFTER_BACKING,
    BACKS_THROUGH_WALLS,
    BACKS_TO_THE_WALL,
    SHORT_BACKING, /* amount: the most cells in a row */
    FEW_BACKINGS,  /* amount: the most times over one cell */
    SHUNS_START,
    SHUNS_EDGE,    /* amount: the side, plus 4 for the second line from it */
    STOPS_AT_EDGE, /* the same */
    SQUARE_BOARD,
    STARTS_MIRRORED,
    STARTS_TRANSPOSED,
    STARTS_FROM_ONE,
    COUNTS_BACKING,
    LOOKS_AHEAD_THEN_RIGHT,
    FEW_MOVES, /* amount: how many for each cell, less one */
    KEY_BY_ROWS,
    GLUED_KEY,
    MUTATION_COUNT
} mutation;

static const char *const QUARTERS[] = {"to the right", "round", "to the left", NULL};
static const char *const LOOKS[] = {"on its left", "behind it", "on its right", "ahead", NULL};
static const char *const IN_A_ROW[] = {"at all",          "twice running",   "3 times running",
                                       "4 times running", "5 times running", "6 times running",
                                       "7 times running", "8 times running", NULL};
static const char *const TIMES[] = {"a first time", "a second time", "a third time",
                                    "a fourth time", NULL};
static const char *const LINES[] = {"first row",        "last column",   "last row",
                                    "first column",     "second row",    "last column but one",
                                    "last row but one", "second column", NULL};
static const char *const PER_CELL[] = {"one move", "two moves", NULL};

/* The words follow "the robot", and the amount's own words end them. */
static const struct {
    const char *words;
    const char *const *amounts; /* NULL if there is only one */
    bool ignores_heading;
} MUTATIONS[MUTATION_COUNT] = {
    [UNCHANGED] = {.words = "kept the rules"},
    [STARTS_TURNED] = {.words = "began turned ", QUARTERS},
    [START_STAYS_DIRTY] = {.words = "did not mark its first cell as clean"},
    [TURNS_RIGHT] = {.words = "turned right, not left"},
    [LOOKS_AHEAD_FIRST] = {.words = "looked ahead before it turned"},
    [TURNS_THREE_TIMES] = {.words = "looked only three ways, and never straight ahead"},
    [TURNS_THREE_TIMES_AFTER_BACKING] = {.words = "looked only three ways after it had backed"},
    [FORGETS_ONE_LOOK] = {.words = "never looked at the cell ", LOOKS},
    [CLEANS_BY_BACKING] =
        {.words = "never looked behind it, and backed onto a dirty cell there instead"},
    [TURNS_ON_BACKING] = {.words = "did not keep its heading as it backed, but turned ", QUARTERS},
    [TURNS_AFTER_BACKING] = {.words = "made one turn too many after it had backed"},
    [BACKS_THROUGH_WALLS] = {.words = "could back through walls"},
    [BACKS_TO_THE_WALL] = {.words = "backed all the way to the wall without looking round"},
    [SHORT_BACKING] = {.words = "stopped rather than back ", IN_A_ROW},
    [FEW_BACKINGS] = {.words = "stopped rather than back onto a cell ", TIMES},
    [SHUNS_START] = {.words = "could not back onto its first cell"},
    [SHUNS_EDGE] = {.words = "could not enter the ", LINES},
    [STOPS_AT_EDGE] = {.words = "stopped on reaching the ", LINES},
    [SQUARE_BOARD] = {.words = "kept to the square in the top left of the board"},
    [STARTS_MIRRORED] = {.words = "began with east and west swapped", .ignores_heading = true},
    [STARTS_TRANSPOSED] = {.words = "began with its row and column swapped",
                           .ignores_heading = true},
    [STARTS_FROM_ONE] = {.words = "began one row up and one column left, with both counted from 1",
                         .ignores_heading = true},
    [COUNTS_BACKING] = {.words = "counted a cell again when it backed onto it"},
    [LOOKS_AHEAD_THEN_RIGHT] = {.words = "looked ahead first, and then turned right",
                                .ignores_heading = true},
    [FEW_MOVES] = {.words = "stopped once it had made, for each cell of the board, ",
                   PER_CELL,
                   .ignores_heading = true},
    [KEY_BY_ROWS] =
        {.words = "marked a clean cell at row * rows + column, so that two cells can share a mark",
         .ignores_heading = true},
    [GLUED_KEY] = {
        .words = "marked a clean cell by the digits of its row and column joined, so that 1,11 "
                 "and 11,1 share a mark",
        .ignores_heading = true}};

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

/* Where the cell's mark of being clean is kept. Of the cells with the same digits, the one with the
 * shortest row keeps it. */
static bool *clean_mark(const robot *r, gt_pose at) {
    if (has(r, KEY_BY_ROWS))
        return &r->clean[(size_t)at.row * (size_t)MIN(r->b->rows, r->b->cols) + (size_t)at.col];
    const gt_pose twin = {at.row / 10, at.row % 10 * 10 + at.col, at.dir};
    if (has(r, GLUED_KEY) && at.row > 10 && at.row % 10 && at.col < 10 &&
        board_holds(r->b, twin.row, twin.col))
        at = twin;
    return &r->clean[board_index(r->b, at.row, at.col)];
}

static bool go_forward(robot *r) {
    const bool has_backed = r->backed_in_a_row > 0;
    const bool hasty =
        has(r, TURNS_THREE_TIMES) || (has_backed && has(r, TURNS_THREE_TIMES_AFTER_BACKING));
    const int first = has(r, LOOKS_AHEAD_FIRST) || has(r, LOOKS_AHEAD_THEN_RIGHT)
                          ? 0
                          : 1 + (has_backed && has(r, TURNS_AFTER_BACKING));
    const bool goes_right = has(r, TURNS_RIGHT) || has(r, LOOKS_AHEAD_THEN_RIGHT);
    for (int look = 0; look < 4 - hasty; look++) {
        const int turns = first + look;
        const gt_pose to = ahead(r->at, turned(r->at.dir, goes_right ? turns : -turns));
        if (!seems_free(r, to) || *clean_mark(r, to) ||
            (has(r, FORGETS_ONE_LOOK) && look == r->rules->amount) ||
            (has(r, CLEANS_BY_BACKING) && look == 1))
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

static gt_pose first_pose(const robot *r) {
    const gt_pose at = r->at;
    if (has(r, STARTS_TURNED))
        return (gt_pose){at.row, at.col, turned(at.dir, r->rules->amount + 1)};
    if (has(r, STARTS_MIRRORED))
        return (gt_pose){at.row, at.col, turned(GT_NORTH, -(int)at.dir)};
    if (has(r, STARTS_TRANSPOSED))
        return (gt_pose){at.col, at.row, at.dir};
    return has(r, STARTS_FROM_ONE) ? (gt_pose){at.row - 1, at.col - 1, at.dir} : at;
}

static int64_t count_cleaned(robot *r) {
    const size_t cells = board_cells(r->b);
    memset(r->clean, 0, cells);
    memset(r->backed_over, 0, cells);
    r->at = first_pose(r);
    if (!board_holds(r->b, r->at.row, r->at.col))
        return GT_UNREACHABLE;
    *clean_mark(r, r->at) = !has(r, START_STAYS_DIRTY);
    int64_t cleaned = 1;
    for (size_t moves = 0; moves < MOST_MOVES_PER_CELL * cells; moves++) {
        if (go_forward(r)) {
            *clean_mark(r, r->at) = true;
            cleaned++;
        } else if (!go_back(r)) {
            return cleaned;
        } else {
            bool *is_clean = clean_mark(r, r->at);
            const bool cleans = r->rules->mutation == CLEANS_BY_BACKING && !*is_clean;
            cleaned += cleans || has(r, COUNTS_BACKING);
            *is_clean |= cleans;
        }
        if ((has(r, STOPS_AT_EDGE) && is_on_line(r, r->at)) ||
            (has(r, FEW_MOVES) && moves + 1 == (size_t)(r->rules->amount + 1) * cells))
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

static char *describe(const mutant_set *all, size_t index) {
    static const char *const FACING[] = {", when facing north,", ", when facing east,",
                                         ", when facing south,",
                                         ", when facing west,", [ANY_HEADING] = ""};
    const robot_rules *r = &g_array_index(all->list, robot_rules, index);
    const char *const *amounts = MUTATIONS[r->mutation].amounts;
    return g_strconcat("the robot", FACING[r->heading], " ", MUTATIONS[r->mutation].words,
                       amounts ? amounts[r->amount] : "", NULL);
}

static void add_slips(GArray *list, mutation q, int heading) {
    const char *const *amounts = MUTATIONS[q].amounts;
    for (int amount = 0; amounts ? amounts[amount] != NULL : amount == 0; amount++)
        g_array_append_val(list, ((robot_rules){q, amount, heading}));
}

mutant_set robot_mutants(const puzzle *p) {
    const mutant_set all = {p, g_array_new(FALSE, FALSE, sizeof(robot_rules)), answer,
                            .describe = describe};
    for (int heading = ANY_HEADING; heading >= 0; heading--)
        for (mutation q = UNCHANGED; q < MUTATION_COUNT; q++)
            if (heading == ANY_HEADING || (q != UNCHANGED && !MUTATIONS[q].ignores_heading))
                add_slips(all.list, q, heading);
    return all;
}
