#include "generate/recipe/paint.h"

#include "generate/carve.h"
#include "generate/family.h"
#include "generate/repair.h"
#include "generate/symmetry.h"
#include "puzzles/ends.h"
#include "puzzles/poses.h"

/* Later strokes are dropped once the board has been painted over this often. */
enum { MAX_COATS = 16, WHOLE_BOARD_COATS = 2 };

typedef struct {
    int32_t top, left, rows, cols;
} area;

static int32_t wrap(int32_t coordinate, int32_t length) {
    return (coordinate % length + length) % length;
}

static int32_t extent(int32_t wanted, int32_t room) {
    return wanted == 0 || wanted > room ? room : wanted;
}

static area area_of(const board *b, const stroke *s) {
    const int32_t top = wrap(s->row, b->rows), left = wrap(s->col, b->cols);
    return (area){top, left, extent(s->rows, b->rows - top), extent(s->cols, b->cols - left)};
}

/* Bit 0 stands the lanes upright, and bit 1 puts the first gap at the other end. With bit 2 a lane
 * is one cell wide, but for a bay at each end to turn in. */
static bool lanes_mark(const stroke *s, area in, int32_t row, int32_t col) {
    const bool upright = s->bits & 1, narrowed = s->bits & 4;
    const int32_t across = upright ? col : row, along = upright ? row : col;
    const int32_t length = upright ? in.rows : in.cols, width = s->a % 8 + 1, gap = s->b % 8 + 1;
    const int32_t lane = across / (width + 1), line = across % (width + 1);
    const bool at_near_end = along < gap, at_far_end = along >= length - gap;
    if (line < width)
        return narrowed && line != width / 2 && !at_near_end && !at_far_end;
    return (lane % 2 == 0) == !(s->bits & 2) ? !at_far_end : !at_near_end;
}

/* Noise depends on the cell alone, so that a new size or density keeps most of it. */
static bool pattern_marks(const stroke *s, area in, int32_t row, int32_t col) {
    switch (s->brush) {
    case BRUSH_NOISE:
        return rng_next(&(rng){s->bits + ((uint64_t)row << 40) + ((uint64_t)col << 20)}) >> 56 <
               s->a;
    case BRUSH_TILE:
        return s->bits >>
                   (row % (s->a % TILE_SIDE + 1) * TILE_SIDE + col % (s->b % TILE_SIDE + 1)) &
               1;
    case BRUSH_LANES:
        return lanes_mark(s, in, row, col);
    default:
        return true;
    }
}

static void paint_pattern(board *b, const stroke *s, area in) {
    /* The new cell, by ink, mark and old cell. */
    static const uint8_t INKED[INK_COUNT][2][2] = {[INK_WALL] = {{0, 1}, {1, 1}},
                                                   [INK_CLEAR] = {{0, 1}, {0, 0}},
                                                   [INK_COPY] = {{0, 0}, {1, 1}},
                                                   [INK_FLIP] = {{0, 1}, {1, 0}}};
    if (s->brush == BRUSH_SOLID && s->ink != INK_FLIP) {
        board_fill(b, in.top, in.left, in.rows, in.cols, s->ink != INK_CLEAR);
        return;
    }
    for (int32_t row = 0; row < in.rows; row++) {
        uint8_t *line = b->wall + board_index(b, in.top + row, in.left);
        for (int32_t col = 0; col < in.cols; col++)
            line[col] = INKED[s->ink][pattern_marks(s, in, row, col)][line[col]];
    }
}

static gt_pose shifted(gt_pose pose, area by) {
    return (gt_pose){pose.row + by.top, pose.col + by.left, pose.dir};
}

/* Families are square, so it takes the largest square in the corner of the area. */
static void paint_family(const canvas *c, const stroke *s, area in) {
    const family *f = families_of(c->p);
    for (int skipped = 0; skipped < s->a % 8 && f->name; skipped++)
        f++;
    const int32_t side = lesser(in.rows, in.cols);
    auto_board made = {0};
    if (!f->name || f->is_extra || !family_generate(c->p, f, side, s->bits, &made, NULL))
        return;
    board_paste(c->b, &made, (cell){in.top, in.left});
    ends_set(c->p, c->b, shifted(made.start, in), shifted(made.goal, in));
}

static bool reflect(const canvas *c, unsigned symmetry) {
    board image;
    if (!board_reflect(c->p, c->b, symmetry & (c->b->rows == c->b->cols ? 7 : 3), &image))
        return false;
    board_clear(c->b);
    *c->b = image;
    return true;
}

static bool paint_stroke(const canvas *c, const stroke *s, area in) {
    switch (s->brush) {
    case BRUSH_FAMILY:
        paint_family(c, s, in);
        return true;
    case BRUSH_WALK:
        carve_walk(c, s->a, s->bits);
        return true;
    case BRUSH_TUNNELS:
        return carve_tunnels(c, s->a, s->b, s->bits);
    case BRUSH_FAR_GOAL:
        return ends_spread(c->p, c->b, s->a);
    case BRUSH_REFLECT:
        return reflect(c, s->a);
    default:
        paint_pattern(c->b, s, in);
        return true;
    }
}

static gt_pose pose_at(const canvas *c, place at) {
    const gt_pose pose = {wrap(at.row, c->b->rows), wrap(at.col, c->b->cols),
                          puzzle_heading(c->p, at.dir)};
    return pose_pushed_in(c->p, c->b, pose, 0);
}

/* A goal that the rules refuse lies like the start instead, on the next cell where it may. */
static void place_ends(const canvas *c, const recipe *r) {
    board *b = c->b;
    ends_set(c->p, b, pose_at(c, r->start), pose_at(c, r->goal));
    for (size_t at = board_index(b, b->goal.row, b->goal.col); c->p->ends_error(c->p, b); at++)
        b->goal = (gt_pose){(int32_t)(at / (size_t)b->cols) % b->rows,
                            (int32_t)(at % (size_t)b->cols), b->start.dir};
}

static bool paint_canvas(const canvas *c, const recipe *r) {
    place_ends(c, r);
    const size_t cells = board_cells(c->b);
    size_t painted = 0;
    for (size_t i = 0; i < r->count && painted < MAX_COATS * cells; i++) {
        const stroke *s = &r->strokes[i];
        const area in = area_of(c->b, s);
        if (!paint_stroke(c, s, in))
            return false;
        painted +=
            s->brush < BRUSH_FAMILY ? (size_t)in.rows * (size_t)in.cols : WHOLE_BOARD_COATS * cells;
    }
    board_repair(c->p, r->for_judge ? JUDGE_RULES : OPEN_RULES, c->b);
    if (r->for_judge && c->p->judge.needs_reachable_goal && poses_reach(c->p, c->b) != REACH_GOAL)
        carve_walk(c, 0, 0);
    return true;
}

bool paint(const puzzle *p, const recipe *r, board *b) {
    const cell size = recipe_size(p, r);
    auto_board blank = {0};
    const bool painted = board_init(b, size.row, size.col, NULL) &&
                         board_init(&blank, size.row, size.col, NULL) &&
                         paint_canvas(&(canvas){p, b, &blank}, r);
    if (!painted)
        board_clear(b);
    return painted;
}

bool paint_input(const puzzle *p, const uint8_t *bytes, size_t length, board *b) {
    recipe r;
    recipe_read(&r, bytes, length);
    return paint(p, &r, b);
}
