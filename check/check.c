#include "check/check.h"

#include "base/files.h"
#include "base/interrupt.h"
#include "base/places.h"
#include "check/inquiry.h"
#include "check/suite.h"
#include "findings/summary.h"
#include "puzzles/text.h"

enum { PROBE_BOARDS = 5 };
static const double PROBE_SECONDS = 2;

/* What a program does on the first few boards. */
typedef struct {
    int score; /* a right answer counts for more than a run that merely ends well */
    int silent_runs;
    bool answer_varies;
    failure error;
} impression;

static impression probe(program *prog, entry enters, const GPtrArray *suite) {
    impression seen = {0};
    if (!program_build(prog, enters, &seen.error))
        return seen;
    program hasty = *prog;
    hasty.allowed.seconds = MIN(hasty.allowed.seconds, PROBE_SECONDS);
    guint first_answer = 0;
    for (guint i = 0; i < MIN(PROBE_BOARDS, suite->len); i++) {
        verdict v;
        if (!verdict_get(&hasty, RUN_PLAIN, suite->pdata[i], &v, &seen.error))
            break;
        const bool answered = v.kind == FINDING_WRONG && enters == ENTRY_FUNCTION;
        seen.score += v.failed ? answered : 2;
        seen.silent_runs += v.is_silent;
        first_answer = i ? first_answer : v.answer_hash;
        seen.answer_varies = seen.answer_varies || v.answer_hash != first_answer;
        if (v.failed && v.kind == FINDING_SLOW)
            break;
    }
    return seen;
}

/* A source may have both a solution() and code that reads input, and either may be a leftover.
 * Running it both ways tells which works. */
static bool choose_entry(program *prog, const GPtrArray *suite, entry *enters, failure *why) {
    *enters = *enters == ENTRY_UNKNOWN ? program_guess_entry(prog) : *enters;
    if (*enters != ENTRY_UNKNOWN)
        return true;
    const impression whole = probe(prog, ENTRY_MAIN, suite);
    /* A leftover test call is right on the sample, and prints the same on every board. */
    const int as_main =
        whole.error.code || whole.silent_runs ? -1 : whole.answer_varies * whole.score;
    *enters = ENTRY_MAIN;
    if (as_main == 2 * PROBE_BOARDS)
        return true;
    const impression called = probe(prog, ENTRY_FUNCTION, suite);
    if (!called.error.code && called.score > as_main)
        *enters = ENTRY_FUNCTION;
    if (called.score == 2 * PROBE_BOARDS)
        return true;
    /* The way that could not be tried may be the one that works. */
    const failure *error = whole.error.code >= STATUS_CANNOT_RUN ? &whole.error : &called.error;
    return error->code < STATUS_CANNOT_RUN || fail(why, error->code, "%s", error->message);
}

/* The judge's function, run as a command, is not wrong: nothing has called it. */
static bool takes_the_board(program *prog, const GPtrArray *suite, failure *why) {
    if (prog->source || !prog->p->judge.calls_function)
        return true;
    const impression seen = probe(prog, ENTRY_MAIN, suite);
    if (seen.error.code)
        return fail(why, seen.error.code, "%s", seen.error.message);
    if (seen.silent_runs == PROBE_BOARDS)
        return program_fail_uncalled(prog, "printed nothing on any board", why);
    if (prog->runs_uncalled_function && !seen.answer_varies)
        return program_fail_uncalled(prog, "reads no input, and printed nothing about the board",
                                     why);
    return true;
}

static GPtrArray *read_inputs(const check_options *options, failure *why) {
    const puzzle *p = options->request.p;
    g_autoptr(GPtrArray) trials = trial_list_new();
    for (const char *const *path = options->inputs; *path; path++) {
        board b;
        if (!board_read(p, *path, &b, why))
            return NULL;
        failure broken;
        const bool keeps_rules = puzzle_accepts(p, &b, options->kept, &broken);
        trial *t = keeps_rules ? trial_from_user(p, &b, *path, why) : NULL;
        board_clear(&b);
        if (!keeps_rules)
            fail(why, STATUS_BAD_INPUT, "%s: %s; add --open-rules to try it", *path,
                 broken.message);
        if (!t)
            return NULL;
        g_ptr_array_add(trials, t);
    }
    return g_steal_pointer(&trials);
}

/* Refuses a folder that holds the results of a campaign. */
static char *claim_folder(const char *requested, failure *why) {
    g_autofree char *folder = place_output(requested, "check", why);
    json_auto_t *earlier = folder ? summary_open(folder, "check", why) : NULL;
    return earlier ? g_steal_pointer(&folder) : NULL;
}

/* After Ctrl-C, what has been found is still saved. */
static status inquire(inquiry *q, const GPtrArray *trials, GString *out, failure *why) {
    q->folder = claim_folder(q->options->out, why);
    if (!q->folder)
        return why->code;
    failure stopped = {0};
    bool going = inquiry_search(q, trials, &stopped);
    for (guint i = 0; going && i < q->faults->len && q->options->shrink_seconds > 0; i++)
        going = inquiry_shrink(q, &g_array_index(q->faults, fault, i), &stopped);
    const bool was_interrupted = interrupt_acknowledge();
    if (!going && !was_interrupted && !inquiry_findings(q)) {
        *why = stopped;
        return why->code;
    }
    q->ended_early = !going || was_interrupted;
    if (q->ended_early)
        g_ptr_array_add(q->warnings, g_strconcat("The check ended early: ",
                                                 going ? "interrupted" : stopped.message, NULL));
    char *doubt = inquiry_findings(q) ? program_input_doubt(q->prog) : NULL;
    if (doubt)
        g_ptr_array_add(q->warnings, doubt);
    if (!inquiry_report(q, out, why))
        return why->code;
    if (inquiry_findings(q))
        return STATUS_FINDING;
    return was_interrupted ? STATUS_INTERRUPTED : STATUS_OK;
}

status check(const check_options *options, GString *out, failure *why) {
    interrupt_catch();
    g_autoptr(program) prog = program_open(&options->request, why);
    g_autoptr(GPtrArray) suite = prog ? suite_load(prog->p, options->kept, why) : NULL;
    g_autoptr(GPtrArray) given = suite && options->inputs ? read_inputs(options, why) : NULL;
    entry enters = options->enters;
    if (!suite || (options->inputs && !given) || !choose_entry(prog, suite, &enters, why) ||
        !program_build(prog, enters, why) || !takes_the_board(prog, suite, why))
        return why->code;
    g_auto(inquiry) q = inquiry_new(options, prog);
    return inquire(&q, given ? given : suite, out, why);
}
