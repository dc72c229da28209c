/* Small boards of a described puzzle that are worth a program's time, by what `reference` says. */
#ifndef CHECK_CLIMB_H
#define CHECK_CLIMB_H

#include "subjects/test_case.h"

typedef struct {
    const puzzle *p;
    uint64_t seed;
    size_t boards;
    size_t tries;   /* for each, at most; 0 for plain noise */
    double seconds; /* for each; 0 to let the tries alone decide */
} climb_plan;

/* Adds the cases, and the boards that it tried to *seen. Fails if .valid lets it make none. */
bool climb_boards(const climb_plan *plan, GPtrArray *cases, size_t *seen, failure *error);

#endif
