/* Looks for the smallest board that breaks somebody's solution. */
#ifndef CHECK_CHECK_H
#define CHECK_CHECK_H

#include "check/program.h"

typedef struct {
    program_request request;
    entry enters; /* ENTRY_UNKNOWN to find out */
    rules kept;
    double seconds, shrink_seconds;
    size_t jobs;
    uint64_t seed;
    bool stops_at_first;
    const char *const *inputs; /* board files to try in place of a search, or NULL */
    int runs;                  /* of each of those, until one fails */
    const char *out;           /* NULL for a new folder */
    const char *line;          /* this command */
    /* The command that tries one board, "{}", again: its options, and what follows them. */
    const char *repeat, *repeat_rest;
} check_options;

/* Adds the text for the terminal to `out`, even if it then fails to save the results. */
status check(const check_options *options, GString *out, failure *why);

#endif
