/* Who races whom. Labels last as long as the process, as the variants do. */
#ifndef BENCH_CONTENDERS_H
#define BENCH_CONTENDERS_H

#include "bench/race.h"

/* Each word is NAME, FILE.c, NAME@REVISION or FILE.c@REVISION. */
bool pairing_from_words(const puzzle *p, const char *first, const char *second, pairing *pair,
                        failure *why);

/* Adds each of the puzzle's variants, as it was at the revision against as it is now, to an array
 * of pairing. If none has changed, it builds and adds none, unless `always_builds`. */
bool pairings_since(const puzzle *p, const char *revision, bool always_builds, GArray *pairings,
                    failure *why);

#endif
