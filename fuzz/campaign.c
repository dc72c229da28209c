#include "fuzz/campaign.h"

#include "base/files.h"
#include "base/interrupt.h"
#include "base/places.h"
#include "base/progress.h"
#include "findings/summary.h"
#include "fuzz/chosen.h"
#include "fuzz/coverage.h"
#include "fuzz/inputs.h"
#include "fuzz/outcome.h"
#include "fuzz/slow.h"
#include "fuzz/triage.h"
#include "fuzz/turns.h"

roster *contest_roster(const contest *k) {
    roster *players = g_new0(roster, 1);
    players->seconds = k->seconds;
    bool has_focus = false;
    for (size_t i = 1; i < k->count; i++)
        has_focus = has_focus || (k->entrants[i].is_asked_for && !k->entrants[i].is_out);
    for (size_t i = 0; i < k->count; i++) {
        const entrant *e = &k->entrants[i];
        const double share = e->is_asked_for       ? SHARE_LARGE
                             : has_focus || i == 0 ? SHARE_SMALL
                                                   : SHARE_USUAL;
        if (!e->is_out)
            roster_add(players, e->v->is->name, share, e->max_side);
    }
    return players;
}

entrant *contest_player(contest *k, const journal *j, int32_t index) {
    for (size_t i = 0; i < k->count; i++)
        if (g_str_equal(k->entrants[i].v->is->name, j->players[index].name))
            return &k->entrants[i];
    return NULL;
}

char *campaign_path(const campaign *c, const char *part, const contest *k) {
    return g_build_filename(c->folder, part, target_name(&k->t), NULL);
}

void campaign_warn(campaign *c, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    progress_say("warning: %s", text);
    json_array_append_new(json_object_get(c->summary, "warnings"), json_text(text));
}

static contest *contest_new(const campaign_options *options, const variant_list *chosen,
                            const puzzle *p) {
    contest *k = g_new0(contest, 1);
    k->t = (fuzz_target){p, p ? options->with : NULL};
    const variant_list all = p ? registry_list(p) : (variant_list){0};
    for (size_t i = 0; i < all.count; i++) {
        const variant *v = all.items[i];
        const bool is_asked_for =
            g_strv_contains(options->variants, v->is->name) || is_chosen(chosen, v);
        if (i == 0 || is_asked_for || !options->variants[0])
            k->entrants[k->count++] = (entrant){v, .is_asked_for = is_asked_for};
    }
    return k;
}

static bool has_asked_for(const contest *k, const char *name) {
    for (size_t i = 0; i < k->count; i++)
        if (k->entrants[i].is_asked_for && (!name || g_str_equal(k->entrants[i].v->is->name, name)))
            return true;
    return false;
}

static bool check_names(const campaign *c, const puzzle *only, failure *why) {
    for (const char *const *name = c->options->variants; *name; name++) {
        bool is_known = false;
        for (guint i = 0; i < c->contests->len; i++)
            is_known = is_known || has_asked_for(c->contests->pdata[i], *name);
        if (!is_known && only)
            return registry_find(only, *name, why) != NULL;
        if (!is_known)
            return fail(why, STATUS_BAD_INPUT,
                        "unknown variant \"%s\"; `gridtrial list` shows the known ones", *name);
    }
    return true;
}

/* Without --puzzle: the puzzles of the variants that were asked for, or else everything. */
static bool choose_contests(campaign *c, failure *why) {
    const campaign_options *options = c->options;
    const bool is_choosy = options->with[0] || options->variants[0];
    const bool only_parser = g_strcmp0(options->puzzle, "parser") == 0;
    const puzzle *only = options->puzzle && !only_parser ? puzzle_find(options->puzzle, why) : NULL;
    if (options->puzzle && !only_parser && !only)
        return fail_more(why, ", parser");
    if (only_parser && options->wants_slow)
        return fail(why, STATUS_BAD_INPUT, "--goal slow needs a puzzle, not the parser");
    if (only_parser && options->with[0])
        return fail(why, STATUS_BAD_INPUT, "%s has no variant for parser; change or drop --puzzle",
                    options->with[0]);
    variant_list chosen;
    if (!choose_from_files(options->with, options->variants, only, &chosen, why))
        return false;
    for (const puzzle *const *p = puzzles; *p; p++) {
        g_autofree contest *k = contest_new(options, &chosen, *p);
        if (options->puzzle ? *p == only : !is_choosy || has_asked_for(k, NULL))
            g_ptr_array_add(c->contests, g_steal_pointer(&k));
    }
    if (only_parser || !(options->puzzle || is_choosy || options->wants_slow))
        g_ptr_array_add(c->contests, contest_new(options, &chosen, NULL));
    return check_names(c, only, why);
}

static bool check_tools(const campaign_options *options, failure *why) {
    g_autofree char *clang = g_find_program_in_path("clang");
    g_autofree char *afl = g_find_program_in_path("afl-fuzz");
    if (!clang)
        return fail(why, STATUS_CANNOT_RUN, "fuzzing needs clang; `make setup` installs it");
    return afl || !options->uses[ENGINE_AFL] || options->wants_slow ||
           fail(why, STATUS_CANNOT_RUN,
                "afl-fuzz is missing; install afl++ with `make setup`, or pass --engine libfuzzer");
}

static bool is_entered(const campaign *c, const char *target, const char *name) {
    for (guint i = 0; i < c->contests->len; i++) {
        const contest *k = c->contests->pdata[i];
        if (g_strcmp0(target_name(&k->t), target) != 0)
            continue;
        for (size_t e = 0; e < k->count; e++)
            if (g_strcmp0(k->entrants[e].v->is->name, name) == 0)
                return true;
        return !k->t.p;
    }
    return false;
}

static void warn_of_absentees(campaign *c) {
    for (const puzzle *const *p = puzzles; *p && !c->options->variants[0]; p++) {
        const variant_list all = registry_list(*p);
        for (size_t i = 0; i < all.count; i++)
            if (all.items[i]->from_user && !is_entered(c, (*p)->name, all.items[i]->is->name))
                campaign_warn(c, "--puzzle leaves out %s/%s", (*p)->name, all.items[i]->is->name);
    }
    const json_t *findings = json_object_get(c->summary, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const char *name, *target, *who;
        if (json_unpack(json_array_get(findings, i), "{ss ss ss}", "name", &name, "puzzle", &target,
                        "variant", &who) == 0 &&
            !is_entered(c, target, who))
            campaign_warn(
                c, "%s is from an earlier run and still counts; its variant is not in this one",
                name);
    }
}

static bool open_folder(campaign *c, failure *why) {
    g_autofree char *wanted =
        g_canonicalize_filename(c->options->out ? c->options->out : "/", NULL);
    if (g_strcmp0(wanted, place_data(NULL)) == 0)
        return fail(
            why, STATUS_BAD_INPUT,
            "a campaign in %s would write into gridtrial's own corpus/; choose another --out",
            wanted);
    c->folder = place_output(c->options->out, "fuzz", why);
    c->summary = c->folder ? summary_open(c->folder, "fuzz", why) : NULL;
    if (!c->summary)
        return false;
    outcome_resume(c);
    if (c->seconds_run > 0)
        progress_say("Resuming the campaign in %s", c->folder);
    warn_of_absentees(c);
    return outcome_save(c, why);
}

static bool plant_seeds(const campaign *c, failure *why) {
    for (guint i = 0; i < c->contests->len && !c->options->ignores_corpus; i++) {
        const contest *k = c->contests->pdata[i];
        g_autoptr(GPtrArray) inputs = inputs_new();
        g_autofree char *corpus = campaign_path(c, "corpus", k);
        if (!inputs_add_corpus(inputs, &k->t, why) || !inputs_save_folder(inputs, corpus, why))
            return false;
    }
    return true;
}

static bool search(campaign *c, failure *why) {
    if (!slow_recheck(c, why))
        return false;
    if (c->options->wants_slow)
        return triage_resume(c, why) && slow_search(c, why);
    return plant_seeds(c, why) && triage_resume(c, why) && turns_run(c, why) &&
           (interrupt_acknowledge() || coverage_measure(c, why));
}

/* Ctrl-C may have cut a confirmation short. A second one leaves it to the next run. */
static void finish_suspects(campaign *c) {
    for (guint i = 0; i < c->contests->len && !interrupted(); i++)
        triage_suspects(c, c->contests->pdata[i], NULL);
    interrupt_acknowledge();
}

static status conclude(campaign *c, bool searched, failure *why) {
    const bool was_interrupted = interrupt_acknowledge();
    if (!searched && why->code != STATUS_INTERRUPTED) {
        outcome_publish(c, NULL);
        return why->code;
    }
    if (!searched)
        finish_suspects(c);
    *why = (failure){0};
    if (!outcome_publish(c, why))
        return why->code;
    outcome_print(c);
    if (json_array_size(json_object_get(c->summary, "findings")) > 0)
        return STATUS_FINDING;
    if (was_interrupted)
        return STATUS_INTERRUPTED;
    return outcome_is_complete(c, why) ? STATUS_OK : why->code;
}

status campaign_run(const campaign_options *options, failure *why) {
    g_autoptr(GPtrArray) contests = g_ptr_array_new_with_free_func(g_free);
    campaign c = {.options = options, .contests = contests};
    interrupt_catch();
    const bool is_ready =
        choose_contests(&c, why) && check_tools(options, why) && open_folder(&c, why);
    const status result = is_ready ? conclude(&c, search(&c, why), why) : why->code;
    json_decref(c.summary);
    g_free(c.folder);
    return result;
}
