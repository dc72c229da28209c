/* From a recipe to its board. */
#ifndef GENERATE_RECIPE_PAINT_H
#define GENERATE_RECIPE_PAINT_H

#include "generate/recipe/recipe.h"

/* These fail only for lack of memory. A described puzzle's .valid may refuse the board. */
bool paint(const puzzle *p, const recipe *r, board *b);
bool paint_input(const puzzle *p, const uint8_t *bytes, size_t length, board *b);

#endif
