/* What a campaign's steps share. */
#ifndef FUZZ_CAMPAIGN_STATE_H
#define FUZZ_CAMPAIGN_STATE_H

#include "base/json.h"
#include "base/progress.h"
#include "findings/summary.h"
#include "fuzz/engines/worker.h"

typedef struct {
    const char *puzzle;          /* a puzzle's name, "parser", or NULL to choose */
    const char *const *variants; /* names; none for all */
    const char *const *with;
    bool uses[ENGINE_COUNT];
    bool uses_noise, stops_at_first;
    bool wants_slow;
    int32_t size; /* of the boards, if it wants slow ones */
    bool ignores_corpus;
    double seconds, shrink_seconds;
    int jobs;
    uint64_t seed;
    const char *out, *command_line;
} campaign_options;

typedef struct {
    const variant *v;
    bool is_asked_for;
    bool is_out; /* it has a finding, and would only hide those of others */
    int32_t max_side;
    outcome last_seen; /* by the target, when it last died in this variant */
    int doubts;        /* deaths that did not happen again */
    bool is_doubted;   /* one of those was a plain failure, and not a matter of time */
    uint64_t answered;
    int32_t largest_side;
} fuzzed_subject;

/* One target, and how it has fared. */
typedef struct {
    fuzz_target t;
    size_t count;
    bool is_over; /* the parser or `reference` has a finding */
    bool has_run_corpus;
    double seconds;        /* for one call; 0 for the default */
    input_counts tried;    /* by the guided engines */
    uint64_t small_boards; /* by the noise engine */
    bool lacks_noise;      /* that engine has given up, as on a variant that leaks */
    int64_t edges[ENGINE_COUNT];
    fuzzed_subject subjects[]; /* `reference` first; none for the parser */
} target_state;

typedef struct {
    const campaign_options *options;
    const char *folder;
    json_t *summary;
    GPtrArray *targets;
    uint64_t runs[ENGINE_COUNT];
    double seconds_run; /* with earlier runs in the same folder */
} campaign;

/* A draft with the variants that are not out. Free it with g_free. */
journal *target_journal(const target_state *k);

/* By name; NULL if there is none. `k` may be NULL. */
target_state *campaign_target(const campaign *c, const char *name);
fuzzed_subject *target_subject(const target_state *k, const char *name);

/* FOLDER/PART/TARGET. */
const char *campaign_path(const campaign *c, const char *part, const target_state *k);

size_t campaign_findings(const campaign *c);

/* Says it now, and keeps it for the summary. */
#define campaign_warn(c, ...)                                                                      \
    progress_say("warning: %s", summary_add((c)->summary, "warnings", __VA_ARGS__))

#endif
