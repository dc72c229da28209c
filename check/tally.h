/* Runs one board again and again, to learn how often a failure shows on it. */
#ifndef CHECK_TALLY_H
#define CHECK_TALLY_H

#include "check/verdict.h"

typedef struct {
    frequency often;
    verdict same;       /* the failure that is counted, as it last showed */
    verdict other;      /* the last failure of another sort, if there was one */
    bool is_borderline; /* a run came near the limit that the failure is over */
} tally;

/* Goes on from the counts that it is given: briefly while every run fails, and for a few seconds
 * once one has not. */
bool tally_runs(const program *prog, const trial *t, tally *count, failure *why);

#endif
