/* A described puzzle's board. Any character may be one of its cells, so the text is taken as it
 * stands, and commas, brackets and quotes separate only where they are no cell. */
#include "puzzles/described/fields.h"
#include "puzzles/text/draft.h"

#include <ctype.h>
#include <string.h>

enum { NUMBER_BYTES = 16 };

typedef struct {
    draft *d;
    const alphabet *a;
    int32_t parameters[MAX_PARAMETERS];
    int32_t *cells; /* grows only as the text proves to hold them */
    size_t count, room;
    int depth;
    bool is_list; /* as a judge shows a function's arguments: rows in brackets, then parameters */
} symbol_reader;

static bool is_punctuation(const alphabet *a, char letter, const char *among) {
    return is_one_of(letter, among) && (a->is_numeric || symbol_rank(a, letter) < 0);
}

static bool next_line(symbol_reader *r) {
    lines *in = r->d->in;
    const long last = in->line.number;
    while (lines_advance_verbatim(in)) {
        in->at = in->line.text;
        if (strncmp(in->at, "```", 3) != 0 || !is_punctuation(r->a, '`', "`"))
            return true;
    }
    in->line.number = last ? last : 1;
    in->at = "";
    return false;
}

static bool take_number(lines *in, int32_t *value, quotation *quoted) {
    const size_t length = 1 + strcspn(in->at + 1, " ,;]}");
    char text[NUMBER_BYTES];
    snprintf(text, sizeof text, "%.*s", (int)length, in->at);
    const bool is_number = length < sizeof text && whole_number(text, value);
    if (!is_number)
        *quoted = quote_text(in->at, length);
    in->at += length;
    return is_number;
}

static bool take_field(symbol_reader *r, const header_field *field) {
    draft *d = r->d;
    while (!*(d->in->at += strspn(d->in->at, " ,;")))
        if (!next_line(r))
            return FAIL_HERE(d->in, "the text ends before \"%s\"", field->name);
    const bounds range = field->means == FIELD_PARAMETER ? r->a->ranges[field->parameter]
                                                         : (bounds){d->p->min_side, GT_MAX_SIDE};
    int32_t value;
    quotation quoted;
    if (!take_number(d->in, &value, &quoted))
        return FAIL_HERE(d->in, "\"%s\" must be a number, not %s", field->name, quoted.text);
    if (!bounds_holds(range, value))
        return FAIL_HERE(d->in, "\"%s\" must be from %d to %d, not %d", field->name, range.least,
                         range.most, value);
    if (field->means == FIELD_PARAMETER)
        r->parameters[field->parameter] = value;
    if (field->means == FIELD_ROWS || field->means == FIELD_SIDE)
        d->b->rows = value;
    if (field->means == FIELD_COLS || field->means == FIELD_SIDE)
        d->b->cols = value;
    return true;
}

static bool take_fields(symbol_reader *r) {
    for (const header_field *field = r->a->header; field < r->a->header + r->a->field_count;
         field++)
        if ((!r->is_list || field->means == FIELD_PARAMETER) && !take_field(r, field))
            return false;
    return true;
}

static bool take_cell(symbol_reader *r) {
    lines *in = r->d->in;
    const bool is_wide = r->a->is_numeric && r->a->widest > 1;
    int32_t symbol = r->a->is_numeric ? *in->at - '0' : *in->at;
    const char *const first = in->at;
    quotation quoted;
    const bool is_read = is_wide ? take_number(in, &symbol, &quoted) : in->at++ != NULL;
    if (!is_read || symbol_rank(r->a, symbol) < 0)
        return FAIL_HERE(in, "row %d has %s, but a cell is one of: %s", r->d->filled + 1,
                         is_wide ? quote_text(first, (size_t)(in->at - first)).text
                                 : quote_character(first).text,
                         r->a->from->cells);
    if (!r->cells || r->count == r->room)
        r->cells = allocated(realloc(r->cells, (r->room = 2 * r->room + 256) * sizeof *r->cells));
    r->cells[r->count++] = symbol;
    return true;
}

static bool end_row(symbol_reader *r) {
    draft *d = r->d;
    const size_t width = r->count - (size_t)d->filled * (size_t)d->b->cols;
    if (width == 0)
        return true;
    if (r->is_list && d->filled == 0)
        d->b->cols = (int32_t)(width < GT_MAX_SIDE ? width : GT_MAX_SIDE);
    if (width != (size_t)d->b->cols)
        return FAIL_HERE(d->in, "row %d has %zu cell%s, but %s %d", d->filled + 1, width,
                         width == 1 ? "" : "s", r->is_list ? "row 1 has" : "the header says",
                         d->b->cols);
    d->filled++;
    return true;
}

/* Stops at the end of the line, or of the list. */
static bool take_line(symbol_reader *r) {
    for (lines *in = r->d->in; *in->at;) {
        if (!is_punctuation(r->a, *in->at, " ,;[]{}\"'")) {
            if (!take_cell(r))
                return false;
            continue;
        }
        const char mark = *in->at++;
        r->depth += is_one_of(mark, "[{") - is_one_of(mark, "]}");
        if ((is_one_of(mark, "]}") || (is_one_of(mark, "\"'") && r->depth < 2)) && !end_row(r))
            return false;
        if (r->is_list && r->depth == 0)
            return true;
    }
    return r->depth > 1 || end_row(r);
}

static bool take_rows(symbol_reader *r) {
    draft *d = r->d;
    do {
        if (!*d->in->at && !next_line(r))
            return r->is_list
                       ? FAIL_HERE(d->in, "a bracket is never closed")
                       : FAIL_HERE(d->in, "the board ends after %d row%s, but the header says %d",
                                   d->filled, d->filled == 1 ? "" : "s", d->b->rows);
        if (!take_line(r))
            return false;
    } while (r->is_list ? r->depth > 0 && d->filled <= GT_MAX_SIDE
                        : d->filled < d->b->rows || r->depth > 0);
    if (r->is_list)
        d->b->rows = lesser(d->filled, GT_MAX_SIDE);
    return d->filled == d->b->rows ||
           FAIL_HERE(d->in, "row %d is extra: the board has %d", d->b->rows + 1, d->b->rows);
}

/* Words that can be neither the header nor a row, such as "Sample input 1". */
static bool is_title(const alphabet *a, const char *line) {
    size_t letters = 0;
    for (const char *at = line; *at; at++)
        letters +=
            ((uint8_t)*at > '~' || isalpha(*at)) && (a->is_numeric || symbol_rank(a, *at) < 0);
    return letters > 1 && !is_digit(*line) && !strpbrk(line, "=[{");
}

static bool take_text(symbol_reader *r) {
    draft *d = r->d;
    do {
        if (!next_line(r))
            return FAIL_HERE(d->in, "there is no board");
    } while (is_title(r->a, d->in->at));
    d->size_line = d->in->line.number;
    d->b->rows = d->b->cols = d->p->min_side;
    r->is_list = is_punctuation(r->a, *d->in->at, "[{");
    if (r->is_list ? !take_rows(r) || !take_fields(r) : !take_fields(r))
        return false;
    if (r->a->field_count > 0 && *(d->in->at += strspn(d->in->at, " ,;")))
        return FAIL_HERE(d->in, "%s follows the header's last number, \"%s\"",
                         quote_text(d->in->at, strlen(d->in->at)).text,
                         r->a->header[r->a->field_count - 1].name);
    if (!r->is_list && !take_rows(r))
        return false;
    if (next_line(r))
        return FAIL_HERE(d->in, "%s follows the last of the board's %d rows",
                         quote_text(d->in->at, strlen(d->in->at)).text, d->b->rows);
    const bool fits = lesser(d->b->rows, d->b->cols) >= d->p->min_side &&
                      (!d->p->is_square || d->b->rows == d->b->cols);
    return !d->in->failed && (fits || lines_fail(d->in, d->size_line, "a %s board cannot be %d×%d",
                                                 d->p->name, d->b->rows, d->b->cols));
}

static void fill_board(const symbol_reader *r, board *b) {
    *b = board_new(b->rows, b->cols);
    board_add_symbols(b);
    for (size_t i = 0; i < r->count; i++)
        symbol_put(r->a, b, i, r->cells[i]);
    memcpy(b->symbol + r->count, r->parameters, sizeof r->parameters);
}

bool read_symbols(draft *d) {
    symbol_reader r = {d, .a = d->p->symbols};
    const bool is_read = take_text(&r);
    if (is_read)
        fill_board(&r, d->b);
    free(r.cells);
    const char *broken = is_read ? d->p->ends_error(d->p, d->b) : NULL;
    return broken ? lines_fail(d->in, d->size_line, "%s", broken) : is_read;
}
