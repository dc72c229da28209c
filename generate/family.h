/* Named boards of any size, for timing. */
#ifndef GENERATE_FAMILY_H
#define GENERATE_FAMILY_H

#include "generate/families/families.h"

/* Ends with a NULL name. */
const family *families_of(const puzzle *p);

/* An unknown name fails with a list of the known ones. */
const family *family_find(const puzzle *p, const char *name, failure *error);

bool family_generate(const puzzle *p, const family *f, int32_t side, uint64_t seed, board *b,
                     failure *error);

#endif
