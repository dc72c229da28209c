/* One engine at work on one target, on one core. */
#ifndef FUZZ_ENGINES_H
#define FUZZ_ENGINES_H

#include "fuzz/build.h"
#include "fuzz/runtime.h"

/* ENGINE_RANDOM is plain random boards, which the other two are measured against. */
typedef enum { ENGINE_LIBFUZZER, ENGINE_AFL, ENGINE_RANDOM, ENGINE_COUNT } engine;
extern const char *const ENGINE_NAMES[ENGINE_COUNT];

/* Builds all that the engine needs for the target, unless that has been done. */
bool engine_prepare(engine which, const fuzz_target *t, failure *why);

typedef struct {
    engine which;
    const fuzz_target *t;
    const roster *players;
    const char *corpus; /* the folder that it starts from, and adds to */
    const char *folder; /* for its own files; made at the start and removed at the end */
    double seconds;     /* it ends by itself soon after this, if nobody stops it */
    uint32_t seed;
} worker_spec;

typedef struct worker worker;

worker *worker_start(const worker_spec *spec, failure *why);
const journal *worker_journal(const worker *w);
/* Whether the engine has ended, or the target has died under it. */
bool worker_is_done(worker *w);
/* Whether it has got past the inputs that it started from. Ask before it is stopped. */
bool worker_has_run_corpus(worker *w);
/* The edges covered, as the engine last said. */
int64_t worker_edges(const worker *w);
/* Stops it and adds its finds to the corpus. After this the journal's `has_died` is exact.
 * Fails if the engine ended for a reason of its own. */
bool worker_stop(worker *w, failure *why);
void worker_free(worker *w);

/* The last value of a column of AFL++'s plot_data, whose columns vary by version; 0 if none. */
int64_t afl_plot_value(const char *path, const char *column);

/* Adds what the worker in this folder had found, if it was killed. */
bool worker_salvage(const char *folder, const char *corpus, failure *why);

typedef struct {
    engine which;
    const fuzz_target *t;
    const char *variant; /* the only one that is checked against `reference` */
    bool from_corpus;
    uint32_t seed;
    double seconds;
} trial_spec;

typedef struct {
    bool found;
    double seconds; /* of processor time, from the start of the engine */
    uint64_t runs;
} trial_result;

/* Runs until the variant first fails, or the time is up. */
bool engine_trial(const trial_spec *spec, trial_result *result, failure *why);

#endif
