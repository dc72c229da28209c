#include "generate/random.h"

#include "generate/recipe/paint.h"
#include "generate/recipe/themes.h"
#include "generate/repair.h"
#include "generate/symbols/change.h"
#include "puzzles/ends.h"

board random_board(const generator *g, cell size) {
    recipe r;
    r.for_judge = g->kept == JUDGE_RULES;
    recipe_resize(&r, size.row, size.col);
    random_picture(g->p, g->random, &r);
    return paint(g->p, &r);
}

static gt_pose random_pose(const generator *g, const board *b) {
    const place at = random_place((cell){b->rows, b->cols}, g->random);
    return (gt_pose){(at.row + 2 * b->rows) % b->rows, (at.col + 2 * b->cols) % b->cols,
                     puzzle_heading(g->p, at.dir)};
}

static cell random_cell(const generator *g, const board *b) {
    const int32_t margin = puzzle_margin(g->p, g->kept);
    const int32_t row = rng_between(g->random, margin, b->rows - 1 - margin);
    return (cell){row, rng_between(g->random, margin, b->cols - 1 - margin)};
}

static cell neighbour(rng *random, cell centre) {
    const int32_t row = centre.row + rng_between(random, -1, 1);
    return (cell){row, centre.col + rng_between(random, -1, 1)};
}

static void flip_cells(const generator *g, board *b, int32_t most_flips) {
    for (int32_t flips = rng_between(g->random, 1, most_flips); flips > 0; flips--) {
        const gt_pose on_seam = random_pose(g, b);
        const cell at = flips % 2 ? random_cell(g, b) : (cell){on_seam.row, on_seam.col};
        b->wall[board_index(b, at.row, at.col)] ^= 1;
    }
}

/* Swaps the first wall from a random place onwards with a neighbour. */
static void nudge_wall(const generator *g, board *b) {
    cell from = random_cell(g, b);
    while (board_is_free(b, from.row, from.col))
        from.col++;
    const cell to = neighbour(g->random, from);
    if (board_holds(b, from.row, from.col) && board_is_free(b, to.row, to.col)) {
        board_fill(b, from.row, from.col, 1, 1, 0);
        board_fill(b, to.row, to.col, 1, 1, 1);
    }
}

static void add_wall(const generator *g, board *b, int32_t longest) {
    const cell at = random_cell(g, b);
    const int32_t length = rng_between(g->random, 1, longest);
    const bool upright = rng_percent(g->random, 50);
    board_fill(b, at.row, at.col, upright ? length : 1, upright ? 1 : length, 1);
}

static void move_end(const generator *g, board *b, gt_pose *end) {
    const cell beside = neighbour(g->random, (cell){end->row, end->col});
    *end = random_pose(g, b);
    if (rng_percent(g->random, 50))
        *end = (gt_pose){beside.row, beside.col, end->dir};
}

void random_change(const generator *g, board *b, int32_t most_flips) {
    const int32_t choice = rng_between(g->random, 0, 5 + 2 * ends_chosen(g->p));
    if (g->p->symbols)
        symbols_change(g->p->symbols, g->random, b, most_flips);
    else if (choice < 3)
        flip_cells(g, b, most_flips);
    else if (choice < 5)
        nudge_wall(g, b);
    else if (choice < 6)
        add_wall(g, b, 2 * most_flips);
    else
        move_end(g, b, board_end(b, choice / 2 - 3));
    board_repair(g->p, g->kept, b);
}

void random_flip_near(rng *random, board *b, cell centre) {
    const cell at = neighbour(random, centre);
    if (board_holds(b, at.row, at.col))
        b->wall[board_index(b, at.row, at.col)] ^= 1;
}

void random_copy_patch(rng *random, board *b, const board *from, cell centre) {
    const int32_t rows = rng_between(random, 1, rng_between(random, 1, b->rows));
    const int32_t cols = rng_between(random, 1, rng_between(random, 1, b->cols));
    const int32_t top = centre.row - rng_between(random, 0, rows - 1);
    const int32_t left = centre.col - rng_between(random, 0, cols - 1);
    const int32_t shift = rng_between(random, -TILE_SIDE, TILE_SIDE);
    const cell by = rng_percent(random, 50) ? (cell){shift, 0} : (cell){0, shift};
    for (int32_t row = top; row < top + rows; row++)
        for (int32_t col = left; col < left + cols; col++)
            if (board_holds(b, row, col) && board_holds(b, row + by.row, col + by.col))
                b->wall[board_index(b, row, col)] =
                    from->wall[board_index(b, row + by.row, col + by.col)];
}
