/* The rows of a board, and the ends that are marked in them. */
#include "puzzles/text/draft.h"

#include <string.h>

enum { LANES = 32 };

typedef struct {
    char letter;
    const char *role;
    int count;
    cell cells[MAX_PIECE_CELLS];
    long line_numbers[MAX_PIECE_CELLS];
} marked_end;

typedef struct {
    draft *d;
    marked_end start, goal;
    int piece_cells;
    int depth; /* of the first row's brackets */
} cell_reader;

static bool note_mark(cell_reader *c, char letter, int32_t col) {
    draft *d = c->d;
    marked_end *end = is_one_of(letter, "Bb") ? &c->start : &c->goal;
    if (end->count == c->piece_cells)
        return FAIL_HERE(d->in, "the %s has more than %d cells marked %c", end->role,
                         c->piece_cells, end->letter);
    end->line_numbers[end->count] = d->in->line.number;
    end->cells[end->count++] = (cell){d->filled, col};
    return true;
}

static bool take_row(cell_reader *c) {
    draft *d = c->d;
    uint8_t *wall = draft_next_row(d);
    for (int32_t col = 0; col < d->b->cols; col++) {
        const char letter = *d->in->at++;
        d->in->at += *d->in->at == ' ';
        wall[col] = letter == '1';
        if (!is_digit(letter) && !note_mark(c, letter, col))
            return false;
    }
    d->filled++;
    return true;
}

static bool check_characters(draft *d) {
    const bool takes_marks = d->p->format.marks_ends;
    const char *stray = d->in->at + strspn(d->in->at, takes_marks ? ALL_CELLS " " : WALL_CELLS " ");
    if (*stray)
        return FAIL_HERE(d->in, "row %d has %s, but a cell is %s%s", d->filled + 1,
                         quote_character(stray).text, takes_marks ? "0, 1, B or E" : "0 or 1",
                         fields_are_cells(d->in->at) ? draft_likeness(d, true, true).text : "");
    return !d->in->line.has_gap || FAIL_HERE(d->in, "row %d has an empty cell", d->filled + 1);
}

static bool fail_width(draft *d, size_t cells) {
    return FAIL_HERE(d->in, "row %d has %zu cell%s, but %s %ld %s %d", d->filled + 1, cells,
                     cells == 1 ? "" : "s", d->has_header ? "line" : "the row on line",
                     d->size_line, d->has_header ? "says" : "has", d->b->cols);
}

/* A line holds one row, unless its line ends were lost. Then it has rows as words, or the header
 * and every cell; any other count would hide a short or long row. */
static bool check_width(draft *d) {
    const size_t cols = (size_t)d->b->cols, fields = field_count(d->in->at);
    const size_t cells = count_characters(d->in->at).cells;
    const bool follows_header = d->in->at != d->in->line.text;
    if (fields == cells && follows_header && cells != cols)
        return cells == board_cells(d->b) ||
               FAIL_HERE(d->in, "the line has %zu cells, but says %d×%d", cells, d->b->rows,
                         d->b->cols);
    if (fields == cells || fields == 1)
        return cells == cols || fail_width(d, cells);
    for (const char *at = d->in->at; *at; at = field_after(at))
        if (field_length(at) > 1 && field_length(at) != cols)
            return FAIL_HERE(d->in, "row %d has %s, which is neither one cell nor a row of %zu",
                             d->filled + 1, quote_text(at, field_length(at)).text, cols);
    return cells == fields * cols || fail_width(d, cells);
}

static void take_clean_row(draft *d) {
    uint8_t *restrict wall = draft_next_row(d);
    const char *restrict text = d->in->at;
    const size_t cols = d->in->line.length;
    size_t col = 0;
    for (; col + LANES <= cols; col += LANES) /* a constant count becomes vector code */
        for (size_t lane = 0; lane < LANES; lane++)
            wall[col + lane] = (uint8_t)(text[col + lane] ^ '0');
    for (; col < cols; col++)
        wall[col] = (uint8_t)(text[col] ^ '0');
    d->in->at += cols;
    d->filled++;
}

static bool take_line(cell_reader *c) {
    draft *d = c->d;
    if (d->filled == 0)
        c->depth = d->in->line.depth;
    if (d->in->line.is_clean && d->in->line.length == (size_t)d->b->cols && c->depth == 0) {
        take_clean_row(d);
        return true;
    }
    if (!check_characters(d) || !check_width(d))
        return false;
    if (d->in->line.depth != c->depth)
        return FAIL_HERE(d->in, "row %d is not in brackets as row 1 is", d->filled + 1);
    while (*d->in->at && d->filled < d->b->rows)
        if (!take_row(c))
            return false;
    return true;
}

static bool fail_short(draft *d) {
    return FAIL_HERE(d->in, "the board ends after %d row%s, but %s %ld %s %d%s", d->filled,
                     d->filled == 1 ? "" : "s", d->has_header ? "line" : "the row on line",
                     d->size_line, d->has_header ? "says" : "has", d->b->rows,
                     d->has_header ? "" : " cells and the board is square");
}

static bool take_rows(cell_reader *c) {
    draft *d = c->d;
    while (d->filled < d->b->rows) {
        if (!*d->in->at && !lines_advance(d->in))
            return fail_short(d);
        if (!d->start_line)
            d->start_line = d->in->line.number;
        if (!take_line(c))
            return false;
    }
    return true;
}

static bool covers_marks(const puzzle *p, gt_pose pose, const marked_end *end) {
    cell cells[MAX_PIECE_CELLS];
    p->cover(pose, cells);
    return memcmp(cells, end->cells, (size_t)end->count * sizeof *cells) == 0;
}

static bool find_pose(const cell_reader *c, const marked_end *end, gt_pose *pose) {
    draft *d = c->d;
    const bool is_unmarked = c->start.count + c->goal.count == 0;
    if (end->count < c->piece_cells)
        return lines_fail(d->in, end->count ? end->line_numbers[0] : d->size_line,
                          "the %s needs %d cells marked %c, but has %d%s", end->role,
                          c->piece_cells, end->letter, end->count,
                          is_unmarked ? draft_likeness(d, true, false).text : "");
    for (const cell *at = end->cells; at < end->cells + end->count; at++) {
        *pose = (gt_pose){at->row, at->col, at->row == end->cells[0].row ? GT_EAST : GT_SOUTH};
        if (covers_marks(d->p, *pose, end))
            return true;
    }
    return lines_fail(d->in, end->line_numbers[0],
                      "the %s is bent or broken: the cells marked %c are not one straight run",
                      end->role, end->letter);
}

bool read_cells(draft *d) {
    cell_reader c = {.d = d,
                     .start = {.letter = 'B', .role = d->p->name},
                     .goal = {.letter = 'E', .role = "goal"},
                     .piece_cells = puzzle_piece_length(d->p)};
    return take_rows(&c) && (!d->p->format.marks_ends || (find_pose(&c, &c.start, &d->b->start) &&
                                                          find_pose(&c, &c.goal, &d->b->goal)));
}
