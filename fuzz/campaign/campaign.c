#include "fuzz/campaign/campaign.h"

#include "base/files.h"
#include "base/interrupt.h"
#include "base/places.h"
#include "base/progress.h"
#include "findings/summary.h"
#include "fuzz/campaign/coverage.h"
#include "fuzz/campaign/schedule.h"
#include "fuzz/campaign/slow.h"
#include "fuzz/campaign/totals.h"
#include "fuzz/campaign/triage.h"
#include "fuzz/inputs.h"
#include "subjects/description.h"
#include "subjects/variants/chosen.h"

static target_state *target_state_new(const campaign_options *options, const variant_list *chosen,
                                      const puzzle *p) {
    const variant_list all = p ? registry_list(p) : (variant_list){0};
    target_state *k = g_malloc0(sizeof *k + all.count * sizeof *k->subjects);
    k->t = (fuzz_target){p, p ? options->with : NULL, .is_for_extra = p && options->with[0]};
    for (size_t i = 0; i < all.count; i++) {
        const variant *v = all.items[i];
        const bool is_asked_for =
            g_strv_contains(options->variants, v->name) || variant_list_has(chosen, v);
        k->t.is_for_extra &= i == 0 || v->from_user || !is_asked_for;
        if (i == 0 || is_asked_for || !options->variants[0])
            k->subjects[k->count++] = (fuzzed_subject){v, .is_asked_for = is_asked_for};
    }
    return k;
}

static bool has_asked_for(const target_state *k, const char *name) {
    for (size_t i = 0; i < k->count; i++)
        if (k->subjects[i].is_asked_for && (!name || g_str_equal(k->subjects[i].v->name, name)))
            return true;
    return false;
}

static bool check_names(const campaign *c, const puzzle *only, failure *error) {
    for (const char *const *name = c->options->variants; *name; name++) {
        bool is_known = false;
        FOR_EACH (const target_state, k, c->targets)
            is_known = is_known || has_asked_for(k, *name);
        if (!is_known && only)
            return registry_find(only, *name, error) != NULL;
        if (!is_known)
            return fail_input(
                error, "unknown variant \"%s\"; `gridtrial list` shows the known ones", *name);
    }
    return true;
}

/* Without --puzzle: the puzzles of the variants that were asked for, or else everything. */
static bool choose_targets(campaign *c, failure *error) {
    const campaign_options *options = c->options;
    const bool is_choosy = options->with[0] || options->variants[0];
    const bool only_parser = g_strcmp0(options->puzzle, "parser") == 0;
    const puzzle *only =
        options->puzzle && !only_parser ? puzzle_find(options->puzzle, error) : NULL;
    if (options->puzzle && !only_parser && !only)
        return fail_more(error, ", parser");
    if (only && only->symbols && options->wants_slow)
        return fail_input(error, "--goal slow needs a built-in puzzle, whose routes guide it");
    if (only && !description_vet_key(only, error))
        return false;
    if (only_parser && options->wants_slow)
        return fail_input(error, "--goal slow needs a puzzle, not the parser");
    if (only_parser && options->with[0])
        return fail_input(error, "%s has no variant for parser; change or drop --puzzle",
                          options->with[0]);
    g_auto(variant_list) chosen = {0};
    if (!choose_from_files(options->with, options->variants, only, &chosen, error))
        return false;
    for (const puzzle *const *p = puzzles; *p; p++) {
        g_autofree target_state *k = target_state_new(options, &chosen, *p);
        if (options->puzzle ? *p == only : !is_choosy || has_asked_for(k, NULL))
            g_ptr_array_add(c->targets, g_steal_pointer(&k));
    }
    if (only_parser || !(options->puzzle || is_choosy || options->wants_slow))
        g_ptr_array_add(c->targets, target_state_new(options, &chosen, NULL));
    return check_names(c, only, error);
}

static bool check_tools(const campaign_options *options, failure *error) {
    if (!is_installed("clang"))
        return fail_to_run(error, "fuzzing needs clang; `make setup` installs it");
    for (size_t i = 0; i < ENGINE_COUNT && !options->wants_slow; i++) {
        const char *tool = options->uses[i] ? ENGINES[i]->tool : NULL;
        if (tool && !is_installed(tool))
            return fail_to_run(error, "%s is missing; %s", tool, ENGINES[i]->if_missing);
    }
    return true;
}

static bool is_entered(const campaign *c, const char *target, const char *name) {
    const target_state *k = campaign_target(c, target);
    return k && (!k->t.p || target_subject(k, name));
}

static void warn_of_absentees(campaign *c) {
    for (const puzzle *const *p = puzzles; *p && !c->options->variants[0]; p++) {
        const variant_list all = registry_list(*p);
        for (size_t i = 0; i < all.count; i++)
            if (all.items[i]->from_user && !is_entered(c, (*p)->name, all.items[i]->name))
                campaign_warn(c, "--puzzle leaves out %s/%s", (*p)->name, all.items[i]->name);
    }
    FOR_EACH_JSON (entry, json_object_get(c->summary, "findings"))
        if (!is_entered(c, json_text_at(entry, "puzzle"), json_text_at(entry, "variant")))
            campaign_warn(
                c, "%s is from an earlier run and still counts; its variant is not in this one",
                json_text_at(entry, "name"));
}

static bool check_goal(const campaign *c, failure *error) {
    FOR_EACH (const target_state, k, c->targets)
        for (size_t e = 0; e < k->count && c->options->wants_slow; e++)
            if (k->subjects[e].v->is_prebuilt)
                return fail_input(error,
                                  "--goal slow counts steps, and %s has no coverage "
                                  "instrumentation to count them",
                                  k->subjects[e].v->origin);
    return true;
}

static void warn_of_prebuilt(campaign *c) {
    FOR_EACH (const target_state, k, c->targets)
        for (size_t e = 0; e < k->count; e++)
            if (k->subjects[e].v->is_prebuilt)
                campaign_warn(c,
                              "%s has no coverage instrumentation and no sanitizers: the search "
                              "cannot steer toward its rare branches, and a bad access shows only "
                              "if it crashes or changes an answer",
                              k->subjects[e].v->origin);
}

static bool open_folder(campaign *c, failure *error) {
    g_autofree char *wanted =
        g_canonicalize_filename(c->options->out ? c->options->out : "/", NULL);
    if (g_strcmp0(wanted, place_data(NULL)) == 0)
        return fail_input(
            error,
            "a campaign in %s would write into gridtrial's own corpus/; choose another --out",
            wanted);
    c->folder = place_output(c->options->out, "fuzz", error);
    c->summary = c->folder ? summary_open(c->folder, "fuzz", error) : NULL;
    if (!c->summary)
        return false;
    totals_resume(c);
    if (c->seconds_run > 0)
        progress_say("Resuming the campaign in %s", c->folder);
    const char *change = descriptions_change(c->summary, NULL);
    if (change)
        campaign_warn(c, "%s", change);
    descriptions_record(c->summary);
    warn_of_absentees(c);
    warn_of_prebuilt(c);
    summary_withhold_verdict(c->summary, "The campaign has not ended, or was killed.");
    return totals_save(c, error);
}

static bool plant_seeds(const campaign *c, failure *error) {
    for (guint i = 0; i < c->targets->len && !c->options->ignores_corpus; i++) {
        const target_state *k = c->targets->pdata[i];
        g_autoptr(GPtrArray) inputs = inputs_new();
        const char *corpus = campaign_path(c, "corpus", k);
        if (!inputs_add_corpus(inputs, &k->t, error) || !inputs_save_folder(inputs, corpus, error))
            return false;
    }
    return true;
}

static bool search(campaign *c, failure *error) {
    if (!slow_recheck(c, error))
        return false;
    if (c->options->wants_slow)
        return triage_resume(c, error) && slow_search(c, error);
    return plant_seeds(c, error) && triage_resume(c, error) && schedule_turns(c, error) &&
           (interrupt_acknowledge() || (c->options->stops_at_first && campaign_findings(c)) ||
            coverage_measure(c, error));
}

/* Ctrl-C may have cut a confirmation short. A second one leaves it to the next run. */
static void finish_suspects(campaign *c) {
    for (guint i = 0; i < c->targets->len && !interrupted(); i++)
        triage_suspects(c, c->targets->pdata[i], NULL);
    interrupt_acknowledge();
}

static status conclude(campaign *c, bool searched, failure *error) {
    const bool was_interrupted = interrupt_acknowledge();
    if (!searched && error->code != STATUS_INTERRUPTED) {
        summary_withhold_verdict(c->summary, error->message);
        totals_publish(c, NULL);
        return error->code;
    }
    if (!searched)
        finish_suspects(c);
    *error = (failure){0};
    failure gap = {0};
    const bool has_verdict = campaign_findings(c) > 0 ||
                             (was_interrupted ? fail_to_run(&gap, "The campaign was interrupted.")
                                              : totals_is_complete(c, &gap));
    summary_withhold_verdict(c->summary, has_verdict ? NULL : gap.message);
    if (!totals_publish(c, error))
        return error->code;
    totals_print(c);
    if (campaign_findings(c) > 0)
        return STATUS_FINDING;
    if (was_interrupted)
        return STATUS_INTERRUPTED;
    *error = gap;
    return has_verdict ? STATUS_OK : error->code;
}

status campaign_run(const campaign_options *options, failure *error) {
    g_autoptr(GPtrArray) targets = g_ptr_array_new_with_free_func(g_free);
    campaign c = {.options = options, .targets = targets};
    interrupt_catch();
    const bool is_ready = choose_targets(&c, error) && check_goal(&c, error) &&
                          check_tools(options, error) && open_folder(&c, error);
    const status result = is_ready ? conclude(&c, search(&c, error), error) : error->code;
    json_decref(c.summary);
    return result;
}
