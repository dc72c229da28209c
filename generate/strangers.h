/* Boards that are never timed. They show what a variant carries from one solve to the next. */
#ifndef GENERATE_STRANGERS_H
#define GENERATE_STRANGERS_H

#include "puzzles/puzzle.h"

#include <glib.h>

/* Appends a small board of every family, each followed by some that differ from it only in a cell
 * or an end, and then small random boards. The last board is `timed` with its goal, or else its
 * start, walled in. */
void strangers_add(GArray *boards, const puzzle *p, const board *timed);

enum { MAX_TWINS = 32 };

/* A twin is the model with one cell flipped: new to a variant's cache, but much the same to the
 * processor's. */
typedef struct {
    const puzzle *p;
    const board *model;
    size_t count;
    size_t flipped[MAX_TWINS]; /* all different */
} twins;

/* Flips the model's cells to try them, and puts them back. */
twins twins_find(const puzzle *p, board *model);

/* Turns the model, or a copy of it, into that twin; or back again. */
void twins_flip(const twins *all, size_t which, board *b);

#endif
