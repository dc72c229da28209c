/* The mutator that both engines use. It edits recipes, so every change means something. */
#ifndef GENERATE_RECIPE_MUTATE_H
#define GENERATE_RECIPE_MUTATE_H

#include "generate/recipe/recipe.h"

/* A board of side 300 costs as much as thousands of small ones. So the mutator charges the time
 * between its calls to the band of the last board, and keeps each band to its share. */
typedef struct {
    const puzzle *p;
    rng random;
    double spent[BAND_COUNT], last_call;
    int last_band;
} mutator;

/* Changes the input in place, and returns its new length. `now` is a clock, in seconds. */
size_t mutate_input(mutator *m, uint8_t *bytes, size_t length, size_t room, double now);

#endif
