/* One variant on one board, in a fresh process under the sanitizers. */
#ifndef FUZZ_PROBE_H
#define FUZZ_PROBE_H

#include "findings/finding.h"
#include "fuzz/build.h"
#include "fuzz/probe_protocol.h"

/* The processor time after which a call is a finding. The heap may grow to 1 GiB. */
#define FULL_PATIENCE 5.0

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

static inline bool is_cost(fault seen) {
    return seen == FAULT_SLOW || seen == FAULT_MEMORY;
}

/* One run of one call, with full patience. */
probe probe_new(const fuzz_target *t, const variant *v);
/* Scales both limits. */
void probe_set_patience(probe *pr, double seconds);
bool probe_read_earlier(probe *pr, const char *const *paths, failure *why);
void probe_clear(probe *pr);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(probe, probe_clear)

/* Stops at the first board that fails. */
bool probe_boards(const probe *pr, const board *boards, size_t count, probe_reply *reply,
                  failure *why);

/* State that is left behind fails at the same call in every process. Chance does not. */
typedef struct {
    frequency often; /* in calls; zero if the failure is steady */
    uint32_t runs;   /* that repeat it reliably */
} recurrence;

/* Runs the board again and again, after it has failed as `first` says. */
bool probe_count(const probe *pr, const board *b, const probe_reply *first, recurrence *counted,
                 failure *why);

/* A try of one board, in words: a sentence about the variant, and the sanitizer's report. */
typedef struct {
    probe_reply reply;
    recurrence counted;
    char *what, *details;
} account;

bool probe_account(const probe *pr, const board *b, account *told, failure *why);
/* The same for a failure that has been seen, and is in told->reply. */
bool probe_explain(const probe *pr, const board *b, account *told, failure *why);
void account_clear(account *told);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(account, account_clear)

/* The part of a sanitizer's report that is worth reading. Free it with g_free. */
char *report_excerpt(const char *errors);

#endif
