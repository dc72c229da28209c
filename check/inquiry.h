/* One check in progress: what was asked, and all that has been learnt about the program. */
#ifndef CHECK_INQUIRY_H
#define CHECK_INQUIRY_H

#include "check/check.h"
#include "check/verdict.h"

/* A confirmed failure. One of RUN_SANITIZED is undefined behaviour that gave the right answer. */
typedef struct {
    trial *t;
    verdict v;
    frequency often;
    board smallest;   /* that has failed in the same way, if only once; shrinking starts here */
    char *first_seen; /* a sentence */
} fault;

typedef struct {
    size_t boards;
    int32_t largest_side;
} stage_count;

typedef struct {
    const check_options *options;
    const program *prog;
    GArray *faults;
    GPtrArray *warnings;
    char *folder;
    json_t *draft; /* the summary that a kill would leave; NULL until something is saved */

    double search_seconds;
    bool ended_early;
    stage_count stages[ORIGIN_COUNT], sanitized;
    size_t boards_sifted, suite_size;

    /* Of plain runs. */
    verdict slowest, largest;
    GArray *seconds_by_side; /* the most CPU time; infinite where it ran out */
} inquiry;

inquiry inquiry_new(const check_options *options, const program *prog);
void inquiry_clear(inquiry *q);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(inquiry, inquiry_clear)

/* Keeps the time and memory of a run. */
void inquiry_measure(inquiry *q, const trial *t, const verdict *v);

size_t inquiry_boards(const inquiry *q);
size_t inquiry_findings(const inquiry *q);

/* Tries the suite, then fresh boards until the time is up, and adds to `faults`. */
bool inquiry_search(inquiry *q, const GPtrArray *suite, failure *why);

/* Replaces the fault's board by the smallest found that fails in the same way. */
bool inquiry_shrink(inquiry *q, fault *f, failure *why);

/* Saves a fault as it stands, so that a kill loses nothing. Only the report tells of errors. */
void inquiry_keep(inquiry *q, const fault *f);

/* Saves the findings, the summary and the page, and adds their text to `out`. */
bool inquiry_report(inquiry *q, GString *out, failure *why);

#endif
