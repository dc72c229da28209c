/* What one run of a program on one board comes to. */
#ifndef CHECK_VERDICT_H
#define CHECK_VERDICT_H

#include "check/launch.h"
#include "findings/finding.h"

typedef struct {
    run_mode mode;
    bool failed; /* under RUN_SANITIZED, only a sanitizer's report is a failure */
    finding_kind kind;
    bool is_silent; /* it ended well without an answer */
    bool segfaulted;
    bool never_began; /* the sanitizers could not start */
    guint answer_hash;
    char signature[64]; /* a crash's exception */
    char what[256];
    char message[2048]; /* from its standard error */
    double cpu_seconds; /* this and the peak are 0 under RUN_WARM */
    double wall_seconds;
    size_t peak_bytes;
    bool peak_is_bound; /* the true peak may be lower */
} verdict;

/* Fails if the run says nothing about the program: Ctrl-C, something that is not installed, or a
 * machine that is short of something. */
bool verdict_judge(const program *prog, run_mode mode, const trial *t, const process_result *ran,
                   verdict *v, failure *why);

/* Runs it in a fresh process, and judges that. */
bool verdict_get(const program *prog, run_mode mode, const trial *t, verdict *v, failure *why);

bool verdict_same_failure(const verdict *a, const verdict *b);

#endif
