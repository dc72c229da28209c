/* Boards written as the judges write them. */
#include "puzzles/text.h"

enum { LANES = 32 };

static void mark_in_row(const puzzle *p, gt_pose pose, char mark, int32_t row, char *line) {
    cell cells[MAX_PIECE_CELLS];
    const int count = p->cover(pose, cells), stride = 1 + p->format.spaces_cells;
    for (int i = 0; i < count; i++)
        if (cells[i].row == row && cells[i].col >= 0 && cells[i].col < GT_MAX_SIDE)
            line[cells[i].col * stride] = mark;
}

/* Inlined with a constant count and stride, the loop becomes vector code. */
static inline void spell(const uint8_t *restrict wall, char *restrict text, size_t count,
                         size_t stride) {
    for (size_t i = 0; i < count; i++) {
        text[stride * i] = (char)('0' + wall[i]);
        if (stride == 2)
            text[2 * i + 1] = ' ';
    }
}

/* Returns the line's length, with its line end. */
static size_t format_row(const puzzle *p, const board *b, int32_t row, char *line) {
    const uint8_t *wall = b->wall + board_index(b, row, 0);
    const size_t cols = (size_t)b->cols, length = p->format.spaces_cells ? 2 * cols : cols + 1;
    const size_t stride = 1 + p->format.spaces_cells;
    size_t col = 0;
    for (; col + LANES <= cols; col += LANES) {
        if (stride == 2)
            spell(wall + col, line + 2 * col, LANES, 2);
        else
            spell(wall + col, line + col, LANES, 1);
    }
    spell(wall + col, line + stride * col, cols - col, stride);
    if (p->format.marks_ends) {
        mark_in_row(p, b->start, 'B', row, line);
        mark_in_row(p, b->goal, 'E', row, line);
    }
    line[length - 1] = '\n';
    return length;
}

static void write_symbols(const puzzle *p, const board *b, FILE *out) {
    const alphabet *a = p->symbols;
    for (const header_field *field = a->header; field < a->header + a->field_count; field++) {
        const int32_t side = field->means == FIELD_COLS ? b->cols : b->rows;
        fprintf(out, "%d%c",
                field->means == FIELD_PARAMETER ? board_parameters(b)[field->parameter] : side,
                field->ends_line ? '\n' : ' ');
    }
    const int32_t *symbol = b->symbol;
    for (int32_t row = 0; row < b->rows && !ferror(out); row++) {
        for (int32_t col = 0; col < b->cols; col++, symbol++) {
            if (col > 0 && p->format.spaces_cells)
                putc_unlocked(' ', out);
            if (a->is_numeric && (*symbol < 0 || *symbol > 9))
                fprintf(out, "%d", *symbol);
            else
                putc_unlocked(a->is_numeric ? '0' + *symbol : *symbol, out);
        }
        putc_unlocked('\n', out);
    }
}

void board_write(const puzzle *p, const board *b, FILE *out) {
    if (p->symbols) {
        write_symbols(p, b, out);
        return;
    }
    if (p->is_square)
        fprintf(out, "%d\n", b->rows);
    else
        fprintf(out, "%d %d\n", b->rows, b->cols);
    if (p->format.has_start_line)
        fprintf(out, "%d %d %d\n", b->start.row, b->start.col, (int)b->start.dir);
    char line[2 * GT_MAX_SIDE];
    for (int32_t row = 0; row < b->rows && !ferror(out); row++)
        fwrite(line, 1, format_row(p, b, row, line), out);
}
