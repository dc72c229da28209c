/* The lines before the cells: the size, and the start where a puzzle gives it there. */
#include "puzzles/text/draft.h"

#include <string.h>

enum { START_FIELDS = 3 };

/* The cells in the first row that the fields hold: they are single cells, or whole rows. */
static size_t row_width(const char *at) {
    return field_length(at) > 1 ? field_length(at) : field_count(at);
}

static bool is_size(const char *at) {
    int32_t side;
    return *at != '0' && field_number(at, &side);
}

/* 101 is a size or three cells. It is cells if the next row has three as well. */
static bool starts_with_row(draft *d) {
    const size_t length = field_length(d->in->at);
    const char *next = field_after(d->in->at);
    if (strspn(d->in->at, ALL_CELLS) < length)
        return count_characters(d->in->at).cells > 2 && !is_size(d->in->at);
    if (length == 1)
        return *next != '\0';
    if (d->in->line.is_clean || !is_size(d->in->at))
        return true;
    next = *next ? next : lines_look_ahead(d->in);
    return next && field_length(next) == length &&
           count_characters(next).cells == field_count(next) * length;
}

static bool is_two_sides(const char *at) {
    const bool is_two_cells = strlen(at) == 3 && fields_are_cells(at);
    return field_count(at) == 2 && is_size(at) && is_size(field_after(at)) && !is_two_cells;
}

static bool read_one_side(draft *d) {
    board *b = d->b;
    if (is_two_sides(d->in->at))
        return FAIL_HERE(d->in, "a %s board starts with one number, not two%s", d->p->name,
                         draft_likeness(d, false, false).text);
    d->has_header = !starts_with_row(d);
    if (d->has_header) {
        if (!draft_take_side(d, d->p->min_side, &b->cols))
            return false;
    } else {
        const size_t width = row_width(d->in->at);
        if (width < (size_t)d->p->min_side || width > GT_MAX_SIDE)
            return FAIL_HERE(d->in, "a side must be from %d to %d, not %zu", d->p->min_side,
                             GT_MAX_SIDE, width);
        b->cols = (int32_t)width;
    }
    b->rows = b->cols;
    return true;
}

/* Reads on, to tell which square puzzle the board is of, if any. */
static quotation square_likeness(draft *d) {
    int32_t side = 0;
    if (starts_with_row(d))
        side = (int32_t)row_width(d->in->at);
    else if (!field_number(d->in->at, &side) || !lines_advance(d->in))
        return (quotation){""};
    if (row_width(d->in->at) != (size_t)side || !fields_are_cells(d->in->at))
        return (quotation){""};
    const bool begins_with_wall = *d->in->at == '1';
    bool has_marks = strpbrk(d->in->at, MARK_CELLS);
    for (int32_t row = 1; row < side && !has_marks && lines_advance(d->in); row++)
        has_marks = strpbrk(d->in->at, MARK_CELLS);
    return begins_with_wall && !has_marks ? (quotation){""} : draft_likeness(d, true, has_marks);
}

static bool read_two_sides(draft *d) {
    const size_t fields = field_count(d->in->at);
    d->has_header = true;
    const bool is_spaced_row = fields_are_cells(d->in->at) && field_length(d->in->at) == 1;
    if (fields == 2 || (fields >= 2 + START_FIELDS && !is_spaced_row))
        return draft_take_side(d, d->p->min_side, &d->b->rows) &&
               draft_take_side(d, d->p->min_side, &d->b->cols);
    const quotation found = quote_text(d->in->at, strlen(d->in->at));
    const quotation likeness = square_likeness(d);
    if (d->in->line.depth > 0)
        return lines_fail(
            d->in, d->size_line,
            "a %s board needs the lines \"rows columns\" and \"row column direction\" "
            "above its array%s",
            d->p->name, likeness.text);
    return lines_fail(d->in, d->size_line, "a %s board starts with \"rows columns\", not %s%s",
                      d->p->name, found.text, likeness.text);
}

static bool read_start(draft *d) {
    const bool has_own_line = !*d->in->at;
    if (has_own_line && !lines_advance(d->in))
        return FAIL_HERE(d->in, "the file ends before \"row column direction\"");
    d->start_line = d->in->line.number;
    int32_t values[START_FIELDS];
    bool fits = !d->in->line.has_gap && (!has_own_line || field_count(d->in->at) == START_FIELDS);
    for (int i = 0; i < START_FIELDS && fits; i++, d->in->at = field_after(d->in->at))
        fits = field_number(d->in->at, &values[i]);
    if (!fits)
        return FAIL_HERE(d->in, "expected \"row column direction\", not %s%s",
                         quote_text(d->in->line.text, d->in->line.length).text,
                         d->in->line.has_gap ? " with an empty field" : "");
    d->b->start = (gt_pose){values[0], values[1], (gt_dir)values[2]};
    return true;
}

bool read_header(draft *d) {
    d->size_line = d->in->line.number;
    return (d->p->is_square ? read_one_side(d) : read_two_sides(d)) &&
           (!d->p->format.has_start_line || read_start(d));
}
