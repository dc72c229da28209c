/* A MovingAI map: "type", "height", "width" and "map" lines, then a character for each cell. */
#include "puzzles/text/draft.h"
#include "puzzles/text/map.h"

#include <string.h>
#include <strings.h>

static bool is_setting(const char *line, const char *name) {
    return field_count(line) == 2 && field_length(line) == strlen(name) &&
           strncasecmp(line, name, strlen(name)) == 0;
}

/* The "type" line has passed as a title. */
bool starts_map(const char *line) {
    return is_setting(line, "height") || is_setting(line, "width");
}

static bool read_settings(draft *d, long *width_line) {
    board *b = d->b;
    while (!b->rows || !b->cols) {
        const bool is_height = !b->rows && is_setting(d->in->at, "height");
        if (!is_height && (b->cols || !is_setting(d->in->at, "width")))
            return FAIL_HERE(d->in, "the map's \"%s\" line is missing",
                             b->rows ? "width" : "height");
        *(is_height ? &d->size_line : width_line) = d->in->line.number;
        d->in->at = field_after(d->in->at);
        if (!draft_take_side(d, 1, is_height ? &b->rows : &b->cols))
            return false;
        lines_advance(d->in);
    }
    return strcasecmp(d->in->at, "map") == 0 ||
           FAIL_HERE(d->in, "the line \"map\" must follow the map's size");
}

static bool is_fence(const text_line *line) {
    return strcmp(line->text, "```") == 0 || strcmp(line->text, "~~~") == 0;
}

static bool take_map_row(draft *d, long width_line) {
    const text_line *line = &d->in->line;
    for (const char *at = line->text; *at; at++)
        if ((uint8_t)*at > '~')
            return lines_fail(d->in, line->number, "row %d has %s, but a map is ASCII",
                              d->filled + 1, quote_character(at).text);
    if (line->length != (size_t)d->b->cols)
        return lines_fail(d->in, line->number, "row %d has %zu cells, but line %ld says %d",
                          d->filled + 1, line->length, width_line, d->b->cols);
    uint8_t *wall = draft_next_row(d);
    for (size_t col = 0; col < line->length; col++)
        wall[col] = !is_one_of(line->text[col], ".GS");
    d->filled++;
    return true;
}

static bool read_map_rows(draft *d, long width_line) {
    const int32_t rows = d->b->rows;
    long last_line = d->in->line.number;
    while (lines_advance_verbatim(d->in) && !is_fence(&d->in->line)) {
        last_line = d->in->line.number;
        if (d->filled == rows)
            return lines_fail(d->in, last_line, "row %d is extra: line %ld says %d", rows + 1,
                              d->size_line, rows);
        if (!take_map_row(d, width_line))
            return false;
    }
    return d->filled == rows ||
           lines_fail(d->in, last_line, "the map ends before row %d, but line %ld says %d",
                      d->filled + 1, d->size_line, rows);
}

bool read_map(draft *d) {
    long width_line = 0;
    if (!read_settings(d, &width_line) || !read_map_rows(d, width_line) || d->in->failed)
        return false;
    return map_to_board(d->p, d->b) ||
           lines_fail(d->in, d->size_line, "the map has no open region with room for the %s",
                      d->p->name);
}
