/* From a recipe to its board. */
#ifndef GENERATE_RECIPE_PAINT_H
#define GENERATE_RECIPE_PAINT_H

#include "generate/recipe/recipe.h"

/* A described puzzle's .valid may refuse it. */
board paint(const puzzle *p, const recipe *r);

#endif
