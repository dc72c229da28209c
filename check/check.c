#include "check/check.h"

#include "base/interrupt.h"
#include "base/places.h"
#include "check/suite.h"
#include "findings/summary.h"
#include "puzzles/text.h"
#include "subjects/description.h"
#include "subjects/key.h"
#include "subjects/programs/prepare.h"
#include "subjects/programs/server.h"
#include "subjects/programs/trusted.h"

static GPtrArray *read_inputs(const check_options *options, failure *error) {
    const puzzle *p = options->request.p;
    g_autoptr(GPtrArray) cases = case_list_new();
    for (const char *const *path = options->inputs; *path; path++) {
        auto_board b = {0};
        if (!board_read(p, *path, &b, error))
            return NULL;
        failure broken;
        const bool keeps_rules = puzzle_accepts(p, &b, options->kept, &broken);
        test_case *t = keeps_rules ? case_asked(p, &b, FROM_USER, *path, error) : NULL;
        if (!keeps_rules)
            fail_input(error, "%s: %s; add --open-rules to try it", *path, broken.message);
        if (!t)
            return NULL;
        g_ptr_array_add(cases, t);
    }
    return g_steal_pointer(&cases);
}

const char *check_claim_folder(const char *requested, failure *error) {
    const char *folder = place_output(requested, "check", error);
    json_auto_t *earlier = folder ? summary_open(folder, "check", error) : NULL;
    return earlier ? folder : NULL;
}

/* After Ctrl-C, what has been found is still saved. */
static status search_and_report(check_state *q, const GPtrArray *cases, GString *out,
                                failure *error) {
    q->folder = check_claim_folder(q->options->out, error);
    if (!q->folder)
        return error->code;
    failure stopped = {0};
    bool going = check_search(q, cases, &stopped);
    for (guint i = 0; going && i < q->failures->len && q->options->shrink_seconds > 0; i++)
        going = check_shrink(q, &g_array_index(q->failures, failed_case, i), &stopped);
    const bool was_interrupted = interrupt_acknowledge();
    /* A key that has failed once may have misjudged the earlier boards too. */
    const bool is_key_faulty = key_is_users(q->prog->p) && stopped.code == STATUS_BAD_INPUT;
    if (!going && !was_interrupted && (!check_findings(q) || is_key_faulty)) {
        *error = stopped;
        return error->code;
    }
    q->ended_early = !going || was_interrupted;
    if (q->ended_early)
        g_ptr_array_add(q->warnings, (void *)text_intern("The check ended early: %s",
                                                         going ? "interrupted" : stopped.message));
    const char *doubt = check_findings(q) ? program_input_doubt(q->prog) : NULL;
    if (doubt)
        g_ptr_array_add(q->warnings, (void *)doubt);
    if (!check_report(q, out, error))
        return error->code;
    if (check_findings(q))
        return STATUS_FINDING;
    return was_interrupted ? STATUS_INTERRUPTED : STATUS_OK;
}

status check(const check_options *options, GString *out, failure *error) {
    interrupt_catch();
    const puzzle *p = options->request.p;
    g_autoptr(trusted_program) trusted =
        options->against ? trusted_open(p, options->against, error) : NULL;
    if ((options->against && !trusted) || !description_vet_key(p, error))
        return error->code;
    g_autoptr(program) prog = program_open(&options->request, error);
    g_autoptr(GPtrArray) suite = prog ? suite_load(prog->p, options->kept, error) : NULL;
    g_autoptr(GPtrArray) given = suite && options->inputs ? read_inputs(options, error) : NULL;
    if (!suite || (options->inputs && !given) ||
        !program_prepare(prog, options->enters, suite, error))
        return error->code;
    if (!given || options->shrink_seconds > 0)
        server_attach(prog);
    g_auto(check_state) q = check_state_new(options, prog);
    return search_and_report(&q, given ? given : suite, out, error);
}
