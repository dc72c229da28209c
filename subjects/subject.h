/* Finding subjects by what a user calls them. Labels last as long as the process, as the variants
 * do. */
#ifndef SUBJECTS_SUBJECT_H
#define SUBJECTS_SUBJECT_H

#include "subjects/kind.h"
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

/* Fails unless each --cc starts with a command that exists. */
bool compilers_are_known(const char *const *ccs, failure *error);

/* Such as "rcd [gcc -O3]", or the name alone if `cc` is NULL. */
const char *label_with_cc(const char *name, const char *cc);

/* Each word is a NAME or a PATH, with or without @REVISION. `ccs` has none, one for both sides, or
 * one for each. A side that is already a program stays. */
bool pairing_from_words(const puzzle *p, const char *first, const char *second,
                        const char *const *ccs, pairing *pair, failure *error);

/* Adds each of the puzzle's variants, as it was at the revision against as it is now, to an array
 * of pairing. If none has changed, it builds and adds none, unless `always_builds`. */
bool pairings_since(const puzzle *p, const char *revision, bool always_builds, GArray *pairings,
                    failure *error);

#endif
