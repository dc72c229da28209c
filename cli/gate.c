#include "base/interrupt.h"
#include "base/progress.h"
#include "cli/boards.h"
#include "cli/verdicts.h"
#include "subjects/since.h"
#include "subjects/variants/revision.h"

static const int32_t DEFAULT_SIZES[] = {48, 256, 0};

static bool is_built_in(const char *name, const puzzle *only) {
    for (const puzzle *const *p = puzzles; *p; p++)
        if ((!only || *p == only) && registry_find(*p, name, NULL))
            return true;
    return false;
}

static bool has_named(const GArray *pairings, const char *name) {
    FOR_EACH_IN (const pairing, pair, pairings)
        if (g_str_equal(pair->second.label, name))
            return true;
    return false;
}

static void keep_chosen(GArray *pairings, const puzzle *only, const char *const *names,
                        bool keeps_unchanged) {
    for (guint i = pairings->len; i-- > 0;) {
        const pairing *pair = &g_array_index(pairings, pairing, i);
        if ((pair->is_unchanged && !keeps_unchanged) || (only && pair->p != only) ||
            (names[0] && !g_strv_contains(names, pair->second.label)))
            g_array_remove_index(pairings, i);
    }
}

static void say_changes(const GArray *pairings, const GPtrArray *boards, const puzzle *p,
                        const char *revision) {
    g_autoptr(GString) names = g_string_new(NULL);
    FOR_EACH_IN (const pairing, pair, pairings)
        if (pair->p == p)
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", pair->second.label);
    if (names->len == 0)
        progress_say("%s: no change to race since %s", p->name, revision);
    else
        progress_say(
            "%s: %s changed since %s%s", p->name, names->str, revision,
            boards_include(boards, p) ? "" : ", but none of the chosen boards is of this puzzle");
}

/* The built-in variants that were asked for and have changed. */
static GArray *built_in_pairings(const arguments *args, const puzzle *only, const GPtrArray *boards,
                                 failure *error) {
    const char *revision = operand(args, 0);
    if (!revision_has_built_ins()) {
        fail_input(error, "gate needs --with PATH in this repository, as in: %s",
                   args->of->example);
        return NULL;
    }
    g_auto(GStrv) names = option_list(args, "variant");
    bool has_new_name = false; /* which only a build can tell from a slip */
    for (GStrv name = names; *name; name++)
        has_new_name |= !is_built_in(*name, only);
    g_autoptr(GArray) pairings = g_array_new(FALSE, FALSE, sizeof(pairing));
    for (const puzzle *const *p = puzzles; *p; p++)
        if ((!only || *p == only) && !pairings_since(*p, revision, option_values(args, "cc")[0],
                                                     has_new_name, pairings, error))
            return NULL;
    for (GStrv name = names; *name; name++) {
        if (!is_built_in(*name, only) && !has_named(pairings, *name)) {
            fail_input(error, "unknown variant \"%s\"; `gridtrial list` shows them", *name);
            return NULL;
        }
    }
    keep_chosen(pairings, only, (const char *const *)names, false);
    for (const puzzle *const *p = puzzles; *p; p++)
        if (!only || *p == only)
            say_changes(pairings, boards, *p, revision);
    return g_steal_pointer(&pairings);
}

/* Those of --with. Unchanged ones stay, to have their answers checked. */
static GArray *users_pairings(const arguments *args, const puzzle *only, failure *error) {
    g_autoptr(GArray) pairings = g_array_new(FALSE, FALSE, sizeof(pairing));
    for (const char *const *path = option_values(args, "with"); *path; path++)
        if (!pairings_of_path(*path, operand(args, 0), option_values(args, "cc")[0], pairings,
                              error))
            return NULL;
    g_auto(GStrv) names = option_list(args, "variant");
    keep_chosen(pairings, only, (const char *const *)names, true);
    for (GStrv name = names; *name; name++) {
        if (!has_named(pairings, *name)) {
            fail_input(error, "--with has no variant \"%s\"", *name);
            return NULL;
        }
    }
    if (pairings->len > 0)
        return g_steal_pointer(&pairings);
    fail_input(error, "--with has no variant for %s", option_text(args, "puzzle"));
    return NULL;
}

static status gate(const arguments *args, failure *error) {
    const puzzle *only;
    if (!puzzle_from_options(args, &only, error))
        return error->code;
    g_autoptr(GPtrArray) boards = boards_from_options(args, only, DEFAULT_SIZES, error);
    if (!boards)
        return error->code;
    if (g_strv_length((GStrv)option_values(args, "cc")) > 1) {
        fail_input(error, "gate takes one --cc, for both sides");
        return error->code;
    }
    interrupt_catch();
    g_autoptr(GArray) pairings = option_given(args, "with")
                                     ? users_pairings(args, only, error)
                                     : built_in_pairings(args, only, boards, error);
    if (!pairings)
        return build_failure(error);
    bool can_be_tried = pairings->len == 0;
    FOR_EACH_IN (const pairing, pair, pairings)
        can_be_tried |= boards_include(boards, pair->p);
    if (!can_be_tried) {
        fail_to_run(error, "no row could be compared");
        return error->code;
    }
    return race_and_print(args, (const pairing *)pairings->data, pairings->len,
                          (race_options){.boards = boards, .seconds = 60, .is_gate = true}, error);
}

COMMAND(.name = "gate", .place = 57, .operands = "REVISION", .min_operands = 1, .max_operands = 1,
        .summary = "check a variant, and race it against itself at a git revision",
        .example = "gridtrial gate main --with src/solver.cpp --metric instructions", .run = gate,
        .options = (const option[]){
            {"with", "PATH", "a file or folder to guard (may repeat; default: solvers/)"},
            {"puzzle", "P", "only this puzzle"},
            {"variant", "V,...", "only these variants"},
            {"time", "SECONDS", "for all the races (default: 60)"},
            OPTION_METRIC,
            OPTIONS_BOARDS,
            OPTIONS_VERDICTS,
            OPTION_CC("builds both sides"),
            {0}});
