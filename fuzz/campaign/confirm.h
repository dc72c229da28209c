/* Whether what an engine saw was a bug: it must happen again in a fresh process. */
#ifndef FUZZ_CAMPAIGN_CONFIRM_H
#define FUZZ_CAMPAIGN_CONFIRM_H

#include "fuzz/probe.h"

typedef enum {
    SUSPECT_CLEARED,
    SUSPECT_COSTLY, /* right, but its time or memory grows too fast for large boards */
    SUSPECT_CONFIRMED
} suspicion;

typedef struct {
    suspicion stands;
    board b;           /* the board that fails, or the smallest that was costly */
    probe_reply reply; /* how it fails */
    /* Gets the smallest board so far while it shrinks, and how that fails. May be NULL. */
    void (*keep)(const board *smallest, const probe_reply *reply, void *context);
    void *context;
    bool fully_shrunk;
    const char *cause; /* a sentence, or NULL */
} confirmation;

/* `inputs` are what the process had run, ending with the one that it died on, of `suspected`. The
 * probe is left with the earlier boards, calls and runs that the failure needs. The caller clears
 * the board of `found`. */
bool confirm(probe *pr, const GPtrArray *inputs, outcome suspected, confirmation *found,
             failure *error);

/* Makes the confirmed board, and any earlier ones, as small as they can be, and seeks the cause. */
bool confirmation_shrink(probe *pr, confirmation *found, double seconds, probe_report *told,
                         failure *error);

/* Borrows from both. */
finding confirmation_finding(const confirmation *found, const probe_report *told);

#endif
