/* What passes between fuzz/probe.c and the program of fuzz/targets/probe.c. */
#ifndef FUZZ_TARGETS_PROBE_PROTOCOL_H
#define FUZZ_TARGETS_PROBE_PROTOCOL_H

#include "fuzz/targets/journal.h"

/* Standard input has this, then the earlier boards, then the candidates. Each board is its struct
 * followed by its walls and any symbols. */
typedef struct {
    char variant[NAME_BYTES];
    double seconds;
    int64_t heap_bytes;
    uint32_t earlier, candidates;
    uint32_t calls;      /* on each candidate in one process, at most */
    uint32_t runs;       /* processes for each candidate, at most */
    double runs_seconds; /* after which a candidate gets no more of them; 0 for no limit */
    bool keeps_errors;
} probe_request;

/* This comes back on descriptor 3, for the first candidate that fails. */
typedef struct {
    outcome seen;
    uint32_t candidate;
    uint32_t earlier_passed;
    uint32_t call;      /* on the candidate, from 1 */
    uint32_t run;       /* of the candidate, from 1 */
    uint32_t all_calls; /* on the candidate, in all of its runs */
    bool in_reference;  /* `reference` failed, and not the variant */
    bool answered;
    int64_t answer; /* the last that the variant gave */
    char what[1024];
} probe_reply;

#endif
