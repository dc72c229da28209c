/* How a run of any subject ended. */
#ifndef SUBJECTS_OUTCOME_H
#define SUBJECTS_OUTCOME_H

#include <signal.h>
#include <stdbool.h>

typedef enum {
    OUTCOME_OK,
    OUTCOME_WRONG,
    OUTCOME_CRASH,
    OUTCOME_SLOW, /* a hang too */
    OUTCOME_MEMORY,
    OUTCOME_LEAK,
    OUTCOME_SKIPPED,
    OUTCOME_INTERRUPTED,
    OUTCOME_COUNT
} outcome;

/* The "kind" of a finding. */
static inline const char *outcome_kind(outcome result) {
    static const char *const NAMES[OUTCOME_COUNT] = {"ok",     "wrong", "crash",   "slow",
                                                     "memory", "leak",  "skipped", "interrupted"};
    return NAMES[result];
}

/* The "status" of a timed row, where "slow" would read as a verdict. */
static inline const char *outcome_status(outcome result) {
    return result == OUTCOME_SLOW ? "hang" : outcome_kind(result);
}

static inline bool outcome_is_finding(outcome result) {
    return result >= OUTCOME_WRONG && result <= OUTCOME_LEAK;
}

/* A search that never ends may run out of either first. */
static inline bool outcome_is_cost(outcome result) {
    return result == OUTCOME_SLOW || result == OUTCOME_MEMORY;
}

/* These come from a person or the machine, so they say nothing about the code that was running. */
static inline bool is_outside_signal(int number) {
    return number == SIGKILL || number == SIGTERM || number == SIGINT || number == SIGHUP ||
           number == SIGXFSZ || number == SIGXCPU;
}

#endif
