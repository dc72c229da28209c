#include "check/check.h"

#include "base/interrupt.h"
#include "base/places.h"
#include "check/suite.h"
#include "findings/summary.h"
#include "puzzles/text.h"

enum { FIRST_BOARDS = 5 };
static const double FIRST_SECONDS = 2;

/* What a program does on the first few boards. */
typedef struct {
    int score; /* a right answer counts for more than a run that merely ends well */
    int silent_runs;
    bool answer_varies;
    failure error;
} impression;

static impression first_impression(program *prog, entry enters, const GPtrArray *suite) {
    impression seen = {0};
    if (!program_build(prog, enters, &seen.error))
        return seen;
    program hasty = *prog;
    hasty.allowed.seconds = MIN(hasty.allowed.seconds, FIRST_SECONDS);
    guint first_answer = 0;
    for (guint i = 0; i < MIN(FIRST_BOARDS, suite->len); i++) {
        judged_run v;
        if (!program_run(&hasty, RUN_PLAIN, suite->pdata[i], &v, &seen.error))
            break;
        const bool answered = v.kind == OUTCOME_WRONG && enters == ENTRY_FUNCTION;
        seen.score += v.kind != OUTCOME_OK ? answered : 2;
        seen.silent_runs += v.is_silent;
        first_answer = i ? first_answer : v.answer_hash;
        seen.answer_varies = seen.answer_varies || v.answer_hash != first_answer;
        if (v.kind == OUTCOME_SLOW)
            break;
    }
    return seen;
}

/* A source may have both a solution() and code that reads input, and either may be a leftover.
 * Running it both ways tells which works. */
static bool choose_entry(program *prog, const GPtrArray *suite, entry *enters, failure *error) {
    *enters = *enters == ENTRY_UNKNOWN ? program_guess_entry(prog) : *enters;
    if (*enters != ENTRY_UNKNOWN)
        return true;
    const impression whole = first_impression(prog, ENTRY_MAIN, suite);
    /* A leftover test call is right on the sample, and prints the same on every board. */
    const int as_main =
        whole.error.code || whole.silent_runs ? -1 : whole.answer_varies * whole.score;
    *enters = ENTRY_MAIN;
    if (as_main == 2 * FIRST_BOARDS)
        return true;
    const impression called = first_impression(prog, ENTRY_FUNCTION, suite);
    if (!called.error.code && called.score > as_main)
        *enters = ENTRY_FUNCTION;
    if (called.score == 2 * FIRST_BOARDS)
        return true;
    /* The way that could not be tried may be the one that works. */
    const failure *untried = whole.error.code >= STATUS_CANNOT_RUN ? &whole.error : &called.error;
    return untried->code < STATUS_CANNOT_RUN || fail(error, untried->code, "%s", untried->message);
}

/* The judge's function, run as a command, is not wrong: nothing has called it. */
static bool takes_the_board(program *prog, const GPtrArray *suite, failure *error) {
    if (prog->source || !prog->p->judge.calls_function)
        return true;
    const impression seen = first_impression(prog, ENTRY_MAIN, suite);
    if (seen.error.code)
        return fail(error, seen.error.code, "%s", seen.error.message);
    if (seen.silent_runs == FIRST_BOARDS)
        return program_fail_uncalled(prog, "printed nothing on any board", error);
    if (prog->runs_uncalled_function && !seen.answer_varies)
        return program_fail_uncalled(prog, "reads no input, and printed nothing about the board",
                                     error);
    return true;
}

static GPtrArray *read_inputs(const check_options *options, failure *error) {
    const puzzle *p = options->request.p;
    g_autoptr(GPtrArray) cases = case_list_new();
    for (const char *const *path = options->inputs; *path; path++) {
        auto_board b = {0};
        if (!board_read(p, *path, &b, error))
            return NULL;
        failure broken;
        const bool keeps_rules = puzzle_accepts(p, &b, options->kept, &broken);
        test_case *t = keeps_rules ? case_from_user(p, &b, *path, error) : NULL;
        if (!keeps_rules)
            fail_input(error, "%s: %s; add --open-rules to try it", *path, broken.message);
        if (!t)
            return NULL;
        g_ptr_array_add(cases, t);
    }
    return g_steal_pointer(&cases);
}

/* Refuses a folder that holds the results of a campaign. */
static char *claim_folder(const char *requested, failure *error) {
    g_autofree char *folder = place_output(requested, "check", error);
    json_auto_t *earlier = folder ? summary_open(folder, "check", error) : NULL;
    return earlier ? g_steal_pointer(&folder) : NULL;
}

/* After Ctrl-C, what has been found is still saved. */
static status inquire(check_state *q, const GPtrArray *cases, GString *out, failure *error) {
    q->folder = claim_folder(q->options->out, error);
    if (!q->folder)
        return error->code;
    failure stopped = {0};
    bool going = check_search(q, cases, &stopped);
    for (guint i = 0; going && i < q->failures->len && q->options->shrink_seconds > 0; i++)
        going = check_shrink(q, &g_array_index(q->failures, failed_case, i), &stopped);
    const bool was_interrupted = interrupt_acknowledge();
    if (!going && !was_interrupted && !check_findings(q)) {
        *error = stopped;
        return error->code;
    }
    q->ended_early = !going || was_interrupted;
    if (q->ended_early)
        g_ptr_array_add(q->warnings, g_strconcat("The check ended early: ",
                                                 going ? "interrupted" : stopped.message, NULL));
    char *doubt = check_findings(q) ? program_input_doubt(q->prog) : NULL;
    if (doubt)
        g_ptr_array_add(q->warnings, doubt);
    if (!check_report(q, out, error))
        return error->code;
    if (check_findings(q))
        return STATUS_FINDING;
    return was_interrupted ? STATUS_INTERRUPTED : STATUS_OK;
}

status check(const check_options *options, GString *out, failure *error) {
    interrupt_catch();
    g_autoptr(program) prog = program_open(&options->request, error);
    g_autoptr(GPtrArray) suite = prog ? suite_load(prog->p, options->kept, error) : NULL;
    g_autoptr(GPtrArray) given = suite && options->inputs ? read_inputs(options, error) : NULL;
    entry enters = options->enters;
    if (!suite || (options->inputs && !given) || !choose_entry(prog, suite, &enters, error) ||
        !program_build(prog, enters, error) || !takes_the_board(prog, suite, error))
        return error->code;
    g_auto(check_state) q = check_state_new(options, prog);
    return inquire(&q, given ? given : suite, out, error);
}
