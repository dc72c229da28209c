#include "fuzz/triage.h"

#include "base/files.h"
#include "base/progress.h"
#include "base/shell.h"
#include "findings/finding.h"
#include "fuzz/confirm.h"
#include "fuzz/inputs.h"
#include "fuzz/outcome.h"
#include "fuzz/parser_triage.h"
#include "puzzles/text.h"

#include <unistd.h>

static const double SHRINK_SECONDS = 10;
enum { MOST_DOUBTS = 5 };

static const finding_kind KINDS[] = {[FAULT_WRONG] = FINDING_WRONG,
                                     [FAULT_CRASH] = FINDING_CRASH,
                                     [FAULT_SLOW] = FINDING_SLOW,
                                     [FAULT_MEMORY] = FINDING_MEMORY,
                                     [FAULT_LEAK] = FINDING_LEAK};

static const char *name_of(const entrant *e) {
    return e ? e->v->is->name : "parser";
}

static char *path_for(const campaign *c, const char *part, const contest *k, const entrant *e,
                      const char *suffix) {
    g_autofree char *folder = campaign_path(c, part, k);
    return g_strconcat(folder, "/", name_of(e), suffix, NULL);
}

static void add_saved(GPtrArray *inputs, const saved_input *saved) {
    g_ptr_array_add(inputs, g_bytes_new(saved->bytes, MIN(saved->length, MAX_INPUT_BYTES)));
}

bool triage_keep(const campaign *c, const contest *k, entrant *blamed, const journal *j,
                 failure *why) {
    g_autoptr(GPtrArray) inputs = inputs_new();
    if (blamed)
        blamed->last_seen = j->seen;
    add_saved(inputs, &j->largest);
    for (uint64_t age = MIN(j->tried.runs, RECENT_INPUTS); age > 0; age--)
        add_saved(inputs, journal_input(j, age - 1));
    g_autofree char *path = path_for(c, "suspects", k, blamed, ".hex");
    return inputs_save_hex(inputs, path, why);
}

static void put_out(contest *k, entrant *e) {
    if (e)
        e->is_out = true;
    k->is_over = k->is_over || !e || e == k->entrants;
}

static bool save_earlier(const probe *pr, const char *folder, GStrvBuilder *command, failure *why) {
    folder_remove(folder);
    for (guint i = 0; i < pr->earlier->len; i++) {
        g_autofree char *path = g_strdup_printf("%s/%03u.in", folder, i + 1);
        g_autofree char *text = board_text(pr->t->p, &g_array_index(pr->earlier, board, i));
        if (!folder_make(folder, why) || !file_write(path, text ? text : "", -1, why))
            return false;
        g_strv_builder_add_many(command, "--after", path, NULL);
    }
    return true;
}

static char *repeating_command(const probe *pr, const char *earlier_folder, failure *why) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "--variant", pr->v->is->name, NULL);
    for (const char *const *file = pr->t->extra; pr->v->from_user && *file; file++)
        g_strv_builder_add_many(words, "--with", *file, NULL);
    if (!save_earlier(pr, earlier_folder, words, why))
        return NULL;
    g_auto(GStrv) options = g_strv_builder_end(words);
    g_autofree char *quoted = shell_line((const char *const *)options);
    GString *line = g_string_new(NULL);
    g_string_printf(line, "gridtrial probe %s {} %s", pr->t->p->name, quoted);
    if (pr->calls > 1)
        g_string_append_printf(line, " --calls %u", pr->calls);
    if (pr->runs > 1)
        g_string_append_printf(line, " --runs %u", pr->runs);
    if (pr->seconds != FULL_PATIENCE)
        g_string_append_printf(line, " --patience %g", pr->seconds);
    return g_string_free(line, FALSE);
}

static bool entry_says(const json_t *entry, const char *key, const char *text) {
    return g_strcmp0(json_string_value(json_object_get(entry, key)), text) == 0;
}

json_t *triage_entry(const campaign *c, const contest *k, const entrant *e, bool of_work) {
    const json_t *findings = json_object_get(c->summary, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        json_t *entry = json_array_get(findings, i);
        if (entry_says(entry, "puzzle", target_name(&k->t)) &&
            entry_says(entry, "variant", name_of(e)) &&
            entry_says(entry, "signature", SLOW_GOAL_SIGNATURE) == of_work &&
            json_is_string(json_object_get(entry, "name")))
            return entry;
    }
    return NULL;
}

static char *entry_name(const json_t *entry) {
    return g_path_get_basename(json_string_value(json_object_get(entry, "name")));
}

char *triage_entry_path(const campaign *c, const json_t *entry, const char *suffix) {
    g_autofree char *name = entry_name(entry);
    return g_strdup_printf("%s/findings/%s.%s", c->folder, name, suffix);
}

static bool save_finding(campaign *c, contest *k, entrant *e, probe *pr, confirmation *found,
                         failure *why) {
    progress_say("%s/%s fails on a %d×%d board; shrinking it", k->t.p->name, name_of(e),
                 found->b.rows, found->b.cols);
    g_auto(account) told = {0};
    if (!confirmation_shrink(pr, found, SHRINK_SECONDS, &told, why))
        return false;
    g_autofree char *earlier = path_for(c, "earlier", k, e, "");
    g_autofree char *command = repeating_command(pr, earlier, why);
    const finding f = {.p = k->t.p,
                       .kind = KINDS[told.reply.seen],
                       .variant = name_of(e),
                       .b = &found->b,
                       .what = told.what,
                       .details = told.details,
                       .command = command,
                       .often = told.counted.often};
    g_autofree char *text = command ? finding_save(&f, c->folder, c->summary, why) : NULL;
    if (!text)
        return false;
    json_object_update_new(triage_entry(c, k, e, false),
                           json_pack("{sI sI sf}", "calls", (json_int_t)pr->calls, "runs",
                                     (json_int_t)pr->runs, "patience", pr->seconds));
    outcome_show_finding(text);
    put_out(k, e);
    return outcome_save(c, why);
}

/* It keeps the judge's sizes, with more time, for as long as it can. */
static void excuse_from_large_boards(campaign *c, contest *k, entrant *e, int32_t costly_side) {
    const int32_t limit = k->t.p->judge.max_side;
    const bool had_full_time = k->seconds == FULL_PATIENCE && e->max_side == limit;
    const int32_t side = had_full_time ? costly_side * 3 / 4 : MAX(costly_side * 3 / 4, limit);
    if (costly_side <= limit)
        k->seconds = FULL_PATIENCE;
    if (e->max_side && side >= e->max_side)
        return;
    e->max_side = MAX(side, k->t.p->judge.min_side);
    campaign_warn(c, "%s/%s takes too much time or memory to try on sides above %d", k->t.p->name,
                  name_of(e), e->max_side);
}

/* A machine that stands still trips the engines' limit on the wall clock, so one silent death is no
 * news. But it cannot make a right variant answer wrongly. */
static void note_doubt(campaign *c, contest *k, entrant *e) {
    if (e->last_seen == FAULT_WRONG || e->last_seen == FAULT_CRASH || e->last_seen == FAULT_LEAK) {
        g_autofree char *suspect = path_for(c, "suspects", k, e, ".hex");
        g_autofree char *kept = path_for(c, "suspects", k, e, ".unconfirmed.hex");
        rename(suspect, kept);
        e->is_doubted = true;
        campaign_warn(
            c, "%s/%s failed (%s), but not again in a fresh process; its last inputs are in %s",
            target_name(&k->t), name_of(e), FINDING_KIND_NAMES[KINDS[e->last_seen]], kept);
    } else if (e->last_seen != FAULT_NONE || e->doubts > 0) {
        campaign_warn(c, "%s/%s stopped the engine (%s), but then passed in a fresh process",
                      target_name(&k->t), name_of(e),
                      e->last_seen ? FINDING_KIND_NAMES[KINDS[e->last_seen]] : "no sign of life");
    }
    if (++e->doubts == MOST_DOUBTS)
        put_out(k, e);
}

static bool triage_variant(campaign *c, contest *k, entrant *e, const GPtrArray *inputs,
                           failure *why) {
    g_auto(probe) pr = probe_new(&k->t, e->v);
    confirmation found;
    bool done = confirm(&pr, inputs, e->last_seen, &found, why);
    if (done && found.verdict == SUSPECT_CONFIRMED)
        done = save_finding(c, k, e, &pr, &found, why);
    else if (done && found.verdict == SUSPECT_COSTLY)
        excuse_from_large_boards(c, k, e, board_side(&found.b));
    else if (done)
        note_doubt(c, k, e);
    board_clear(&found.b);
    return done;
}

static bool triage_one(campaign *c, contest *k, entrant *e, failure *why) {
    g_autofree char *path = path_for(c, "suspects", k, e, ".hex");
    if (k->is_over || (e && e->is_out) || !g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(GPtrArray) inputs = inputs_new();
    if (!inputs_add_hex(inputs, path, why) ||
        !(e && k->t.p ? triage_variant(c, k, e, inputs, why) : parser_triage(c, k, inputs, why)))
        return false;
    if (!triage_entry(c, k, e, false))
        unlink(path);
    return true;
}

bool triage_suspects(campaign *c, contest *k, failure *why) {
    for (size_t i = 0; i < k->count; i++)
        if (!triage_one(c, k, &k->entrants[i], why))
            return false;
    return k->t.p || triage_one(c, k, NULL, why);
}

static bool still_fails(const campaign *c, const contest *k, const entrant *e, const json_t *entry,
                        const char *path, bool *fails, failure *why) {
    if (!e)
        return parser_fails_on_file(k, path, fails, why);
    g_auto(probe) pr = probe_new(&k->t, e->v);
    const double patience = json_number_value(json_object_get(entry, "patience"));
    probe_set_patience(&pr, patience > 0 ? patience : FULL_PATIENCE);
    pr.calls = (uint32_t)MAX(1, json_integer_value(json_object_get(entry, "calls")));
    pr.runs = (uint32_t)MAX(1, json_integer_value(json_object_get(entry, "runs")));
    g_autofree char *folder = path_for(c, "earlier", k, e, "");
    g_auto(GStrv) earlier = folder_list(folder, ".in");
    board b = {0};
    probe_reply reply = {0};
    const bool ran = probe_read_earlier(&pr, (const char *const *)earlier, why) &&
                     board_read(k->t.p, path, &b, why) && probe_boards(&pr, &b, 1, &reply, why);
    board_clear(&b);
    *fails = reply.seen != FAULT_NONE;
    return ran;
}

bool triage_retire(campaign *c, const json_t *entry, failure *why) {
    g_autofree char *name = entry_name(entry), *fixed = g_build_filename(c->folder, "fixed", NULL);
    json_t *findings = json_object_get(c->summary, "findings");
    size_t index = 0;
    while (json_array_get(findings, index) != entry)
        index++;
    json_array_remove(findings, index);
    if (!folder_make(fixed, why) || !outcome_save(c, why))
        return false;
    for (const char *const *suffix = (const char *[]){"in", "ans", "txt", NULL}; *suffix;
         suffix++) {
        g_autofree char *from = g_strdup_printf("%s/findings/%s.%s", c->folder, name, *suffix);
        g_autofree char *to = g_strdup_printf("%s/%s.%s", fixed, name, *suffix);
        rename(from, to);
    }
    progress_say("%s no longer fails; its files are now in %s", name, fixed);
    return true;
}

static bool recheck(campaign *c, contest *k, entrant *e, failure *why) {
    const json_t *entry = triage_entry(c, k, e, false);
    if (!entry)
        return true;
    g_autofree char *path = triage_entry_path(c, entry, "in");
    g_autofree char *story = triage_entry_path(c, entry, "txt"), *text = NULL;
    bool fails = false;
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !still_fails(c, k, e, entry, path, &fails, why))
        return false;
    if (fails) {
        put_out(k, e);
        if (g_file_get_contents(story, &text, NULL, NULL))
            outcome_show_finding(text);
        return true;
    }
    return triage_retire(c, entry, why);
}

bool triage_resume(campaign *c, failure *why) {
    for (guint i = 0; i < c->contests->len; i++) {
        contest *k = c->contests->pdata[i];
        for (size_t e = 0; e < k->count; e++)
            if (!recheck(c, k, &k->entrants[e], why))
                return false;
        if ((!k->t.p && !recheck(c, k, NULL, why)) || !triage_suspects(c, k, why))
            return false;
    }
    return true;
}
