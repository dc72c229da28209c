/* Pairs variants as they are with what they were at a git revision. Both add to an array of
 * pairing. `cc` may be NULL. */
#ifndef SUBJECTS_SINCE_H
#define SUBJECTS_SINCE_H

#include "subjects/subject.h"

/* The puzzle's built-in variants. If none has changed, it builds and adds none, unless
 * `always_builds`. */
bool pairings_since(const puzzle *p, const char *revision, const char *cc, bool always_builds,
                    GArray *pairings, failure *error);

/* The variants of a user's file or folder. It may be new, or have been renamed. */
bool pairings_of_path(const char *path, const char *revision, const char *cc, GArray *pairings,
                      failure *error);

#endif
