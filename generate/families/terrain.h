#ifndef GENERATE_FAMILIES_TERRAIN_H
#define GENERATE_FAMILIES_TERRAIN_H

#include "puzzles/board.h"

/* Makes a wall of each cell where a smooth random landscape is high, which is about two fifths of a
 * large board. The land falls away toward the first and the last cell. The board must be square. */
void terrain_draw(board *b, rng *random);

#endif
