#include "fuzz/probe.h"
#include "base/interrupt.h"
#include "base/places.h"
#include "base/progress.h"
#include "cli/command.h"
#include "findings/summary.h"
#include "fuzz/campaign/confirm.h"
#include "fuzz/campaign/triage.h"
#include "puzzles/text.h"
#include "subjects/key.h"
#include "subjects/test_case.h"
#include "subjects/variants/chosen.h"

typedef struct {
    double seconds; /* 0 for not at all */
    const char *out;
    const char *folder; /* NULL until there is a finding */
} shrinking;

/* Shrinking changes the probe's limits and earlier boards, so it gets a probe of its own. */
static status tell_shrunk(const probe *given, const board *b, const probe_reply *reply,
                          shrinking *how, failure *error) {
    interrupt_catch();
    how->folder = how->folder ? how->folder : place_output(how->out, "probe", error);
    json_auto_t *summary = how->folder ? summary_open(how->folder, "fuzz", error) : NULL;
    if (!summary)
        return error->code;
    g_auto(probe) pr = probe_new(given->t, given->v);
    pr.calls = given->calls;
    pr.runs = given->runs;
    probe_set_limit(&pr, given->seconds);
    FOR_EACH_IN (const board, before, given->earlier)
        g_array_append_vals(pr.earlier, (board[]){board_copy(before)}, 1);
    confirmation found = {.stands = SUSPECT_CONFIRMED, .b = board_copy(b), .reply = *reply};
    const char *earlier = path_of(how->folder, "earlier", pr.v->name);
    probe_report told = {0};
    g_autofree char *text = confirmation_shrink(&pr, &found, how->seconds, &told, error)
                                ? triage_save(&pr, confirmation_finding(&found, &told), earlier,
                                              how->folder, summary, error)
                                : NULL;
    board_clear(&found.b);
    if (!text || !summary_publish(summary, how->folder, error))
        return error->code;
    progress_clear();
    printf("%s\nReport: %s/report.html\n", text, how->folder);
    return STATUS_FINDING;
}

static status tell(const probe *pr, const board *b, shrinking *how, failure *error) {
    const char *name = pr->v->name, *declined = variant_declines(pr->v, b);
    probe_report told = {0};
    if (!probe_describe(pr, b, &told, error))
        return error->code;
    const bool is_reference =
        told.reply.in_reference || pr->v == registry_role(pr->v->p, ROLE_REFERENCE);
    if (told.reply.seen != OUTCOME_OK && is_reference && key_is_users(pr->v->p)) {
        probe_blame_key(pr, b, &told, error);
        return error->code;
    }
    if (told.reply.seen != OUTCOME_OK && !told.reply.in_reference && how->seconds > 0)
        return tell_shrunk(pr, b, &told.reply, how, error);
    if (told.reply.seen != OUTCOME_OK) {
        const char *sometimes = frequency_text(told.counted.often);
        printf("%s %s\n", told.reply.in_reference ? "reference" : name, told.what);
        if (sometimes)
            puts(sometimes);
        fputs(told.details, stdout);
        return STATUS_FINDING;
    }
    if (declined || !told.reply.answered) {
        fail_to_run(error, "%s was skipped: %s", name,
                    declined ? declined : "it could not get the memory that it needs");
        return error->code;
    }
    printf("%s passes\n", name);
    return STATUS_OK;
}

/* A name from a --with file stands alone, since a finding's command lists the other files too. */
static bool choose(const fuzz_target *t, const char *name, variant_list *chosen, failure *error) {
    const variant *named = NULL;
    if ((name || !t->extra[0]) &&
        !(named = registry_find(t->p, name ? name : t->p->variant_in[ROLE_TUNED], error)))
        return false;
    if (!(named && named->from_user) &&
        !choose_from_files(t->extra, (const char *[]){NULL}, t->p, chosen, error))
        return false;
    if (named)
        variant_list_add(chosen, named);
    return true;
}

/* A finding outranks a variant that could not be tried. */
static status tell_all(probe *pr, const variant_list *chosen, const board *b, shrinking *how,
                       failure *error) {
    status result = STATUS_OK;
    for (size_t i = 0; i < chosen->count && result != STATUS_INTERRUPTED; i++) {
        pr->v = chosen->items[i];
        const status one = tell(pr, b, how, error);
        if (one != STATUS_OK && result != STATUS_FINDING)
            result = one;
    }
    return result;
}

static status run_probe(const arguments *args, failure *error) {
    fuzz_target t = {puzzle_find(operand(args, 0), error), .extra = option_values(args, "with")};
    g_auto(variant_list) chosen = {0};
    if (!t.p || !key_exists(t.p, error) ||
        !choose(&t, option_text(args, "variant"), &chosen, error))
        return error->code;
    t.is_for_extra = chosen.items[chosen.count - 1]->from_user;
    g_auto(probe) pr = probe_new(&t, chosen.items[0]);
    int64_t calls = 1, runs = 1;
    double limit = FULL_SECONDS;
    shrinking how = {.out = option_text(args, "out")};
    auto_board b = {0};
    if (!option_integer(args, "calls", 1, INT32_MAX, &calls, error) ||
        !option_integer(args, "runs", 1, INT32_MAX, &runs, error) ||
        !option_real(args, "patience", 0.01, 1e6, &limit, error) ||
        !option_real(args, "shrink-time", 0, 1e6, &how.seconds, error) ||
        !probe_read_earlier(&pr, option_values(args, "after"), error) ||
        !board_read(t.p, operand(args, 1), &b, error))
        return error->code;
    pr.calls = (uint32_t)calls;
    pr.runs = (uint32_t)runs;
    probe_set_limit(&pr, limit);
    return tell_all(&pr, &chosen, &b, &how, error);
}

COMMAND(.name = "probe", .place = 85, .operands = "PUZZLE [FILE]", .min_operands = 1,
        .max_operands = 2,
        .summary = "try a variant on one board as fuzz does, under the sanitizers",
        .example = "gridtrial probe block board.in --variant mine --with mine.c", .run = run_probe,
        .options = (const option[]){
            {"variant", "V", "the variant to try (default: those of --with, or tuned)"},
            OPTION_WITH,
            {"after", "FILE", "a board that the same process solves first (may repeat)"},
            {"calls", "N", "how often to solve the board (default 1)"},
            {"runs", "N", "how many fresh processes to try, until one fails (default 1)"},
            {"patience", "SECONDS", "processor time for one call (default 5); scales memory too"},
            {"shrink-time", "SECONDS", "shrink a failing board for this long, and save it"},
            {"out", "DIR", "where that finding and its report go"},
            {0}});
