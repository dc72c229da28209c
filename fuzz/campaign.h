/* A campaign: what `gridtrial fuzz` does, and the state that its parts share. */
#ifndef FUZZ_CAMPAIGN_H
#define FUZZ_CAMPAIGN_H

#include "fuzz/engines.h"

#include <jansson.h>

typedef struct {
    const char *puzzle;          /* a puzzle's name, "parser", or NULL to choose */
    const char *const *variants; /* names; none for all */
    const char *const *with;
    bool uses[ENGINE_COUNT];
    bool wants_slow;
    int32_t size; /* of the boards, if it wants slow ones */
    bool ignores_corpus;
    double seconds;
    int jobs;
    uint64_t seed;
    const char *out, *command_line;
} campaign_options;

/* Prints findings as they come, then the summary. */
status campaign_run(const campaign_options *options, failure *why);

typedef struct {
    const variant *v;
    bool is_asked_for;
    bool is_out; /* it has a finding, and would only hide those of others */
    int32_t max_side;
    fault last_seen; /* by the target, when it last died in this variant */
    int doubts;      /* deaths that did not happen again */
    bool is_doubted; /* one of those was a plain failure, and not a matter of time */
    uint64_t answered;
    int32_t largest_side;
} entrant;

/* One target, and how it has fared. */
typedef struct {
    fuzz_target t;
    entrant entrants[MAX_VARIANTS]; /* `reference` first; none for the parser */
    size_t count;
    bool is_over; /* the parser or `reference` has a finding */
    bool has_run_corpus;
    double seconds; /* for one call; 0 for the default */
    tally tried;
    int64_t edges[ENGINE_COUNT];
} contest;

typedef struct {
    const campaign_options *options;
    char *folder;
    json_t *summary;
    GPtrArray *contests;
    uint64_t runs[ENGINE_COUNT];
    double seconds_run; /* with earlier runs in the same folder */
} campaign;

/* Who still plays. Free it with g_free. */
roster *contest_roster(const contest *k);

/* The entrant that is a journal's player of this index; NULL for the parser. */
entrant *contest_player(contest *k, const journal *j, int32_t index);

/* FOLDER/PART/TARGET. Free it with g_free. */
char *campaign_path(const campaign *c, const char *part, const contest *k);

/* Says it now, and keeps it for the summary. */
__attribute__((format(printf, 2, 3))) void campaign_warn(campaign *c, const char *format, ...);

#endif
