/* A board that is being read, and the steps that fill it in. Each step starts at `in->at`. */
#ifndef PUZZLES_TEXT_DRAFT_H
#define PUZZLES_TEXT_DRAFT_H

#include "puzzles/puzzle.h"
#include "puzzles/text/fields.h"
#include "puzzles/text/lines.h"

typedef struct {
    const puzzle *p;
    lines *in;
    board *b; /* gets its sides first, and memory only as the text proves to hold the rows */
    int32_t filled;
    size_t room;

    long size_line;  /* where the board's size comes from */
    long start_line; /* where the start is given, or else the first row */
    bool has_header; /* if not, the first row gives the size */
} draft;

/* Where the next row goes; the caller counts it once it is whole. */
uint8_t *draft_next_row(draft *d);

/* Refuses a side that the puzzle does not take. */
bool draft_take_side(draft *d, int32_t least, int32_t *side);

/* Names another puzzle whose boards have such a header and such cells, for the end of an error. */
quotation draft_likeness(const draft *d, bool is_square, bool marks_ends);

bool read_header(draft *d);
bool read_cells(draft *d);
/* The whole text, for a described puzzle. */
bool read_symbols(draft *d);

bool starts_map(const char *line);
bool read_map(draft *d);

#endif
