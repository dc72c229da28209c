#include "solvers/attempt.h"

#include "base/capacity.h"
#include "base/units.h"

#include <signal.h>
#include <string.h>

const char *const OUTCOME_NAMES[OUTCOME_COUNT] = {"ok",   "wrong",   "crash",
                                                  "hang", "skipped", "interrupted"};

size_t default_memory_budget(void) {
    return usable_bytes() / 4;
}

void attempt_conclude(attempt *tried, outcome result, const char *format, ...) {
    tried->result = result;
    va_list values;
    va_start(values, format);
    vsnprintf(tried->note, sizeof tried->note, format, values);
    va_end(values);
}

static void judge_ending(process_result *ran, size_t budget, attempt *tried) {
    if (process_succeeded(ran) && ran->reply->len > 0 && !ran->stack.thread_refused)
        return;
    g_autofree char *ending = process_describe(ran);
    const char *errors = g_strchomp(ran->errors->str), *last_break = strrchr(errors, '\n');
    if (ran->ending == PROCESS_STOPPED)
        attempt_conclude(tried, OUTCOME_INTERRUPTED, "interrupted");
    else if (ran->stack.thread_refused)
        attempt_conclude(tried, OUTCOME_SKIPPED, "could not get a thread (ulimit -u, ulimit -v)");
    else if (ran->stack.overflowed_bytes)
        attempt_conclude(tried, OUTCOME_CRASH, "%s", ending);
    else if (ran->ending == PROCESS_TIMED_OUT)
        attempt_conclude(tried, OUTCOME_HANG, "%s", ending);
    else if (ran->ending == PROCESS_OUT_OF_MEMORY)
        attempt_conclude(tried, OUTCOME_SKIPPED, "needs more than the budget of %s",
                         bytes_text((double)budget).text);
    else if (ran->ending == PROCESS_SIGNALLED && ran->code == SIGKILL)
        attempt_conclude(tried, OUTCOME_SKIPPED,
                         "was killed from outside, most likely for lack of memory");
    else if (ran->ending == PROCESS_SIGNALLED && ran->code == SIGXCPU)
        attempt_conclude(tried, OUTCOME_SKIPPED, "passed the limit on CPU time (ulimit -t)");
    else
        attempt_conclude(tried, OUTCOME_CRASH, "%s%s%s", ending, *errors ? ": " : "",
                         last_break ? last_break + 1 : errors);
}

bool attempt_run(const variant *v, const board *b, attempt_limits limits,
                 void (*work)(void *context, FILE *reply), void *context, attempt *tried,
                 process_result *ran, failure *why) {
    *tried = (attempt){.result = OUTCOME_OK};
    const size_t budget = limits.memory_bytes ? limits.memory_bytes : default_memory_budget();
    const char *declined = variant_declines(v, b);
    const uint64_t needed = declined ? 0 : variant_bytes_needed(v, b);
    if (declined)
        attempt_conclude(tried, OUTCOME_SKIPPED, "%s", declined);
    else if (needed > budget)
        attempt_conclude(tried, OUTCOME_SKIPPED, "needs %s; the budget is %s",
                         bytes_text((double)needed).text, bytes_text((double)budget).text);
    if (declined || needed > budget)
        return true;
    const process_spec spec = {.function = work,
                               .context = context,
                               .discard_output = true,
                               .own_seconds = limits.seconds,
                               .memory_bytes = budget,
                               .output_bytes = MAX(budget, (size_t)64 << 20)};
    if (!process_run(&spec, ran, why))
        return false;
    judge_ending(ran, budget, tried);
    return true;
}

void attempt_note_answer(attempt *tried, int64_t answer) {
    if (answer == GT_NO_MEMORY)
        attempt_conclude(tried, OUTCOME_SKIPPED, "could not get the memory that it needs");
}

typedef struct {
    const variant *v;
    gt_board view;
} solve_job;

static void solve_once(void *context, FILE *reply) {
    const solve_job *job = context;
    const int64_t answer = job->v->is->solve(&job->view);
    fwrite(&answer, sizeof answer, 1, reply);
}

bool attempt_solve(const variant *v, const board *b, attempt_limits limits, attempt *tried,
                   int64_t *answer, failure *why) {
    g_auto(process_result) ran = {0};
    if (!attempt_run(v, b, limits, solve_once, &(solve_job){v, board_view(b)}, tried, &ran, why))
        return false;
    if (tried->result == OUTCOME_OK && ran.reply) {
        memcpy(answer, ran.reply->str, sizeof *answer);
        attempt_note_answer(tried, *answer);
    }
    return true;
}
