/* One variant on one board, in a fresh process under the sanitizers. */
#ifndef FUZZ_PROBE_H
#define FUZZ_PROBE_H

#include "findings/finding.h"
#include "fuzz/build.h"
#include "fuzz/targets/probe_protocol.h"

/* The processor time after which a call is a finding. The heap may grow to 1 GiB. */
#define FULL_SECONDS 5.0

typedef struct {
    const fuzz_target *t;
    const variant *v;
    double seconds;
    int64_t heap_bytes;
    GArray *earlier; /* boards that the same process solves first */
    uint32_t calls;
    uint32_t runs;       /* fresh processes, until one fails */
    double runs_seconds; /* after which no more are started; 0 for no limit */
} probe;

/* One run of one call, with the full limits. */
probe probe_new(const fuzz_target *t, const variant *v);
/* Scales both limits. */
void probe_set_limit(probe *pr, double seconds);
bool probe_read_earlier(probe *pr, const char *const *paths, failure *error);
void probe_clear(probe *pr);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(probe, probe_clear)

/* Stops at the first board that fails. */
bool probe_boards(const probe *pr, const board *boards, size_t count, probe_reply *reply,
                  failure *error);

/* State that is left behind fails at the same call in every process. Chance does not. */
typedef struct {
    frequency often; /* in calls; zero if the failure is steady */
    uint32_t runs;   /* that repeat it reliably */
} recurrence;

/* Runs the board again and again, after it has failed as `first` says. */
bool probe_count(const probe *pr, const board *b, const probe_reply *first, recurrence *counted,
                 failure *error);

/* A try of one board, in words: a sentence about the variant, and the sanitizer's report. */
typedef struct {
    probe_reply reply;
    recurrence counted;
    const char *what, *details;
} probe_report;

bool probe_describe(const probe *pr, const board *b, probe_report *told, failure *error);
/* The same for a failure that has been seen, and is in told->reply. */
bool probe_explain(const probe *pr, const board *b, probe_report *told, failure *error);
/* Fails with that report, for a user's `reference`: its faults are no findings. */
bool probe_blame_key(const probe *pr, const board *b, const probe_report *told, failure *error);

#endif
