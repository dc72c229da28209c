/* What a failing subject has replied on the boards that it was asked about. */
#ifndef FINDINGS_CAUSE_EVIDENCE_H
#define FINDINGS_CAUSE_EVIDENCE_H

#include "base/words.h"
#include "generate/random.h"
#include "subjects/outcome.h"

#include <glib.h>

/* For a reply that is no number. */
#define NO_ANSWER INT64_MIN

typedef struct {
    enum { REPLY_NONE, REPLY_PASSES, REPLY_FAILS } result; /* none if it failed in another way */
    int64_t answer; /* of a failure, as the judge prints it */
} subject_reply;

typedef struct {
    const puzzle *p;
    rules kept;
    outcome kind; /* only a wrong answer or a crash is given a cause */
    double seconds;
    /* Fills in the replies, which begin as REPLY_NONE, or as many as it has time for. */
    void (*ask)(const board *boards, size_t count, bool expects_failures, subject_reply *replies,
                void *context);
    void *context;
} cause_job;

typedef struct {
    board b;
    int64_t right, given; /* as the judge prints them */
    bool fails;
} observation;

typedef struct {
    const cause_job *job;
    generator g;
    double deadline;
    GArray *seen;      /* observations; the first is of the finding's board */
    GArray *waiting;   /* boards */
    GHashTable *known; /* the hashes of both */
} evidence;

evidence evidence_new(const cause_job *job, rng *random);
void evidence_clear(evidence *e);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(evidence, evidence_clear)

bool evidence_has_time(const evidence *e);

/* Takes the board. It waits to be asked about, if it is new and keeps the rules. */
bool evidence_add(evidence *e, board *b);
/* Asks about the boards that wait. */
void evidence_ask(evidence *e, bool expects_failures);

static inline const observation *evidence_at(const evidence *e, size_t index) {
    return &g_array_index(e->seen, observation, index);
}

/* Of the observations from `first` on. */
size_t evidence_failures(const evidence *e, size_t first);

/* The rest make boards, which may break the rules. */
board evidence_copy_failing(const evidence *e);
/* A failing board with a small change. */
board evidence_neighbour(const evidence *e);
/* Of any kind, with sides as near to these as the rules allow. */
board evidence_fresh(const evidence *e, cell size);
/* Mostly small or near the finding's, and up to twice that. */
cell evidence_size(const evidence *e);

#endif
