/* What one run of a program on one board comes to. */
#ifndef SUBJECTS_PROGRAMS_JUDGE_H
#define SUBJECTS_PROGRAMS_JUDGE_H

#include "subjects/outcome.h"
#include "subjects/programs/launch.h"

typedef struct {
    run_mode mode;
    outcome kind;   /* under RUN_SANITIZED, only a sanitizer's report is a failure */
    bool is_silent; /* it ended well without an answer */
    bool segfaulted;
    bool never_began; /* the sanitizers could not start */
    guint answer_hash;
    bool has_number; /* its wrong answer is this number */
    int64_t number;
    char signature[64]; /* a crash's exception */
    char what[256];
    char message[2048]; /* from its standard error */
    double cpu_seconds; /* under RUN_WARM the times are a batch's mean, and the peak is 0 */
    double wall_seconds, asleep_seconds;
    struct {
        double seconds, cpu_seconds, cpu_seconds_before;
    } solve; /* by a timed program's stopwatch; 0 without one */
    size_t peak_bytes;
    bool peak_is_bound; /* the true peak may be lower */
} judged_run;

/* Fails if the run says nothing about the program: Ctrl-C, something that is not installed, or a
 * machine that is short of something. */
bool run_judge(const program *prog, run_mode mode, const test_case *t, const process_result *ran,
               judged_run *v, failure *error);

/* Runs it in a fresh process, and judges that. */
bool program_run(const program *prog, run_mode mode, const test_case *t, judged_run *v,
                 failure *error);

bool run_fails_alike(const judged_run *a, const judged_run *b);

/* What it printed or returned, without the space round that. Free it with g_free. */
char *program_answer(const program *prog, const process_result *ran);

#endif
