#ifndef GENERATE_SYMBOLS_MEND_H
#define GENERATE_SYMBOLS_MEND_H

#include "puzzles/puzzle.h"

enum { USUAL_MENDS = 48 };

/* Finishes a described puzzle's board: settles it, and tries up to `tries` small changes that
 * might please .valid. Returns whether it then keeps the rules. Families use this, so what it does
 * must never change. */
bool symbols_mend(const puzzle *p, board *b, int tries);

#endif
