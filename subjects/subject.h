/* Finding subjects by what a user calls them. Labels last as long as the process, as the variants
 * do. */
#ifndef SUBJECTS_SUBJECT_H
#define SUBJECTS_SUBJECT_H

#include "subjects/variants/registry.h"

#include <glib.h>

typedef struct {
    const variant *v; /* NULL if it does not exist on this side */
    const char *label;
    const struct timed_program *timed; /* a program, in place of `v` */
} subject;

typedef struct {
    const puzzle *p;
    subject first, second;
    bool is_unchanged; /* both are built from the same code */
} pairing;

/* Each word is NAME, FILE.c, NAME@REVISION or FILE.c@REVISION. A side that is already a program
 * stays. */
bool pairing_from_words(const puzzle *p, const char *first, const char *second, pairing *pair,
                        failure *error);

/* Adds each of the puzzle's variants, as it was at the revision against as it is now, to an array
 * of pairing. If none has changed, it builds and adds none, unless `always_builds`. */
bool pairings_since(const puzzle *p, const char *revision, bool always_builds, GArray *pairings,
                    failure *error);

#endif
