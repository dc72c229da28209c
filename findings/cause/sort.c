/* Sorts of board that need no knowledge of the rules. One is the cause if the subject fails on much
 * of it, and never outside it. */
#include "findings/cause/effect.h"
#include "findings/cause/guesses.h"
#include "subjects/oracle.h"

enum {
    INSIDE_BOARDS = 24,
    FEWEST_INSIDE = 12,
    OUTSIDE_BOARDS = 100,
    FEWEST_OUTSIDE = 40,
    MOST_TRIES = 3000
};

typedef bool board_test(const puzzle *p, const board *b, int64_t right);

static bool is_any(const puzzle *p, const board *b, int64_t right) {
    return p && b && right != NO_ANSWER;
}

static bool has_way(const puzzle *p, const board *b, int64_t right) {
    return b && right != p->printed_unreachable;
}

static bool has_no_way(const puzzle *p, const board *b, int64_t right) {
    return !has_way(p, b, right);
}

static bool answers_0(const puzzle *p, const board *b, int64_t right) {
    return has_way(p, b, right) && right == 0;
}

static bool answers_1(const puzzle *p, const board *b, int64_t right) {
    return has_way(p, b, right) && right == 1;
}

typedef bool shape_test(cell size);

static bool is_one_row(cell size) {
    return size.row == 1;
}

static bool is_one_column(cell size) {
    return size.col == 1;
}

static bool is_one_line(cell size) {
    return is_one_row(size) || is_one_column(size);
}

static bool is_wide(cell size) {
    return size.col > size.row;
}

static bool is_tall(cell size) {
    return size.row > size.col;
}

static bool is_oblong(cell size) {
    return size.row != size.col;
}

static bool fills_32_bits(cell size) {
    return size.col % 32 == 0;
}

static bool fills_64_bits(cell size) {
    return size.col % 64 == 0;
}

typedef struct {
    board_test *holds;
    shape_test *fits;  /* may be NULL */
    size_t percent;    /* of such boards that must fail */
    const char *words; /* NULL for "always", which needs an effect to say anything */
} sort;

/* The narrowest come first. */
static const sort SORTS[] = {
    {has_no_way, NULL, 90, "there is no way"},
    {answers_0, NULL, 90, "the right answer is 0"},
    {answers_1, NULL, 90, "the right answer is 1"},
    {is_any, is_one_row, 50, "the board has one row"},
    {is_any, is_one_column, 50, "the board has one column"},
    {is_any, is_one_line, 50, "the board has one row or one column"},
    {is_any, fills_64_bits, 40, "the columns are a multiple of 64, and fill a word of bits"},
    {is_any, fills_32_bits, 40, "the columns are a multiple of 32, and fill a word of bits"},
    {is_any, is_wide, 25, "there are more columns than rows, as if the two were swapped somewhere"},
    {is_any, is_tall, 25, "there are more rows than columns, as if the two were swapped somewhere"},
    {is_any, is_oblong, 25, "the board is not square, as if rows and columns were swapped"},
    {has_way, NULL, 100, NULL},
    {is_any, NULL, 100, NULL}};

static bool is_of(const sort *s, const puzzle *p, const board *b, int64_t right) {
    return s->holds(p, b, right) && (!s->fits || s->fits((cell){b->rows, b->cols}));
}

/* Whether no failure lies outside the sort, and enough of what lies inside it fails. */
static bool is_borne_out(const evidence *e, const sort *s, size_t percent) {
    size_t inside = 0, failing = 0;
    for (size_t i = 0; i < e->seen->len; i++) {
        const observation *o = evidence_at(e, i);
        const bool is_inside = is_of(s, e->g.p, &o->b, o->right);
        if (o->fails && !is_inside)
            return false;
        inside += is_inside;
        failing += o->fails;
    }
    return 100 * failing >= percent * inside;
}

/* How many of its two sides a size does not share with the finding. */
static int new_sides(const evidence *e, cell size) {
    const board *found = &evidence_at(e, 0)->b;
    return (size.row != found->rows) + (size.col != found->cols);
}

/* A failure that needs the finding's very rows or columns would pass for one of its shape. So a
 * shape is tested on sizes that share as few sides with it as the shape and the rules allow. */
static int most_new_sides(const evidence *e, shape_test *fits) {
    const puzzle *p = e->g.p;
    const int32_t least = puzzle_least_side(p, e->g.kept),
                  most = MIN(puzzle_most_side(p, e->g.kept),
                             2 * board_side(&evidence_at(e, 0)->b) + 8);
    int best = 0;
    for (int32_t rows = least; rows <= most && best < 2; rows++)
        for (int32_t cols = least; cols <= most; cols++)
            if ((rows == cols || !p->is_square) && fits((cell){rows, cols}))
                best = MAX(best, new_sides(e, (cell){rows, cols}));
    return best;
}

/* Sides are often swapped, made equal or made as short as may be, to fall on both sides of a sort.
 */
static cell varied_size(const evidence *e) {
    const board *found = &evidence_at(e, 0)->b;
    const cell size = evidence_size(e);
    const cell choices[] = {size,
                            {size.col, size.row},
                            {size.row, size.row},
                            {size.col, size.col},
                            {found->rows, found->cols},
                            {size.row, found->cols},
                            {size.row, 2 * found->cols},
                            {2 * found->rows, 2 * found->cols},
                            {1, size.col},
                            {size.row, 1}};
    return choices[rng_below(e->g.random, G_N_ELEMENTS(choices))];
}

/* Returns how many replies came. */
static size_t ask_about(evidence *e, const sort *s, bool inside, size_t wanted) {
    const size_t before = e->seen->len;
    const int fewest_new = inside && s->fits ? most_new_sides(e, s->fits) : 0;
    for (int tried = 0; tried < MOST_TRIES && e->waiting->len < wanted && evidence_has_time(e);
         tried++) {
        auto_board b =
            !inside && tried % 4 == 0 ? evidence_neighbour(e) : evidence_fresh(e, varied_size(e));
        if (new_sides(e, (cell){b.rows, b.cols}) >= fewest_new &&
            puzzle_accepts(e->g.p, &b, e->g.kept, NULL) &&
            is_of(s, e->g.p, &b, oracle_solve_own(e->g.p, &b)) == inside)
            evidence_add(e, &b);
    }
    evidence_ask(e, inside);
    return e->seen->len - before;
}

static char *always(const evidence *e, const sort *s) {
    g_autofree char *effect = effect_of(e);
    bool has_exception = false;
    for (size_t i = 0; i < e->seen->len; i++)
        has_exception |= !is_of(s, e->g.p, &evidence_at(e, i)->b, evidence_at(e, i)->right);
    return effect ? g_strconcat("It always ", effect, has_exception ? " when there is a way" : "",
                                NULL)
                  : NULL;
}

static char *try_sort(evidence *e, const sort *s) {
    if (!is_borne_out(e, s, s->words ? s->percent / 2 : s->percent))
        return NULL;
    const size_t first = e->seen->len, inside = ask_about(e, s, true, INSIDE_BOARDS);
    if (inside < FEWEST_INSIDE || 100 * evidence_failures(e, first) < s->percent * inside)
        return NULL;
    const size_t outside = ask_about(e, s, false, s->words ? OUTSIDE_BOARDS : FEWEST_INSIDE);
    if (!is_borne_out(e, s, 0))
        return NULL;
    if (!s->words)
        return always(e, s);
    return outside >= FEWEST_OUTSIDE ? effect_under(e, s->words) : NULL;
}

char *guess_sort(evidence *e) {
    char *words = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(SORTS) && !words; i++)
        words = try_sort(e, &SORTS[i]);
    return words;
}
