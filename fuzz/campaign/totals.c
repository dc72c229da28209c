#include "fuzz/campaign/totals.h"

#include "base/progress.h"
#include "base/units.h"
#include "findings/summary.h"
#include "report/table.h"

/* The entry of that name in one of the summary's lists, or NULL. */
static json_t *find_named(const campaign *c, const char *list, const char *name) {
    FOR_EACH_JSON (entry, json_object_get(c->summary, list))
        if (json_says(entry, "name", name))
            return entry;
    return NULL;
}

static void put_named(campaign *c, const char *list, json_t *entry) {
    json_t *earlier = find_named(c, list, json_text_at(entry, "name"));
    if (earlier)
        json_object_update_new(earlier, entry);
    else
        json_add_to(c->summary, list, entry);
}

static void resume_target(target_state *k, const json_t *saved) {
    k->tried.runs = (uint64_t)json_integer_at(saved, "runs");
    k->small_boards = (uint64_t)json_integer_at(saved, "small_boards");
    k->tried.judge_boards = (uint64_t)json_integer_at(saved, "judge_boards");
    k->tried.largest_side = json_integer_at(saved, "largest_side");
    k->tried.largest_answer = json_integer_at(saved, "largest_answer");
    for (int band = 0; band < BAND_COUNT; band++)
        k->tried.by_band[band] = (uint64_t)json_integer_at(
            json_array_get(json_object_get(saved, "sizes"), band), "boards");
    for (size_t which = 0; which < ENGINE_COUNT; which++)
        k->edges[which] = json_integer_at(json_object_get(saved, "edges"), ENGINES[which]->name);
}

void totals_resume(campaign *c) {
    c->seconds_run = json_number_at(c->summary, "seconds");
    for (size_t which = 0; which < ENGINE_COUNT; which++)
        c->runs[which] =
            (uint64_t)json_integer_at(find_named(c, "engines", ENGINES[which]->name), "runs");
    FOR_EACH (target_state, k, c->targets)
        resume_target(k, find_named(c, "targets", target_name(&k->t)));
    summary_begin(c->summary, c->options->command_line);
    json_object_del(c->summary, c->options->wants_slow ? "work" : "coverage");
}

static json_t *describe_target(const target_state *k) {
    json_t *sizes = json_array(), *variants = json_object(), *edges = json_object();
    for (size_t which = 0; which < ENGINE_COUNT; which++)
        json_object_set_new(edges, ENGINES[which]->name, json_integer(k->edges[which]));
    for (int band = 0; k->t.p && band < BAND_COUNT; band++)
        json_array_append_new(sizes, json_pack("{si sI}", "to_side", BAND_TOPS[band], "boards",
                                               (json_int_t)k->tried.by_band[band]));
    for (size_t i = 0; i < k->count; i++)
        json_object_set_new(variants, k->subjects[i].v->name,
                            json_integer((json_int_t)k->subjects[i].answered));
    return json_pack("{ss sI sI sI sI so so so sI}", "name", target_name(&k->t), "runs",
                     (json_int_t)k->tried.runs, "judge_boards", (json_int_t)k->tried.judge_boards,
                     "largest_side", (json_int_t)k->tried.largest_side, "largest_answer",
                     (json_int_t)k->tried.largest_answer, "sizes", sizes, "checked", variants,
                     "edges", edges, "small_boards", (json_int_t)k->small_boards);
}

static json_int_t edges_of(const campaign *c, size_t which) {
    json_int_t edges = 0;
    FOR_EACH (const target_state, k, c->targets)
        edges += k->edges[which];
    return edges;
}

void totals_note_progress(campaign *c) {
    for (size_t which = 0; which < ENGINE_COUNT; which++)
        if (c->options->uses[which])
            json_add_to(c->summary, "progress",
                        json_pack("{ss sf sI sI}", "engine", ENGINES[which]->name, "seconds",
                                  c->seconds_run, "runs", (json_int_t)c->runs[which], "edges",
                                  edges_of(c, which)));
}

bool totals_save(campaign *c, failure *error) {
    if (c->options->wants_slow)
        return summary_save(c->summary, c->folder, error);
    json_object_set_new(c->summary, "seconds", json_real(c->seconds_run));
    for (size_t which = 0; which < ENGINE_COUNT; which++)
        if (c->options->uses[which])
            put_named(c, "engines",
                      json_pack("{ss sI sI}", "name", ENGINES[which]->name, "runs",
                                (json_int_t)c->runs[which], "edges", edges_of(c, which)));
    for (guint i = 0; i < c->targets->len; i++)
        put_named(c, "targets", describe_target(c->targets->pdata[i]));
    return summary_save(c->summary, c->folder, error);
}

static void say_tried(json_t *summary, const target_state *k) {
    const input_counts *tried = &k->tried;
    const uint64_t large = tried->by_band[BAND_COUNT - 2] + tried->by_band[BAND_COUNT - 1];
    const char *of_large = text_intern(" and %s above side %d", count_text((double)large).text,
                                       BAND_TOPS[BAND_COUNT - 3]);
    if (tried->runs > 0 && k->t.p)
        summary_add(summary, "sentences",
                    "%s: %s boards, %s of them made for the judge's rules%s. "
                    "Of those that passed, the longest side was %d and the largest answer %s.",
                    k->t.p->name, count_text((double)tried->runs).text,
                    count_text((double)tried->judge_boards).text, large ? of_large : "",
                    (int)tried->largest_side, count_text((double)tried->largest_answer).text);
    else if (tried->runs > 0)
        summary_add(summary, "sentences", "parser: %s texts.",
                    count_text((double)tried->runs).text);
    else if (k->small_boards == 0)
        summary_add(summary, "sentences", "%s: not tried; give the campaign more --time.",
                    target_name(&k->t));
    if (k->small_boards)
        summary_add(summary, "sentences", "%s: %s small random boards, without sanitizers.",
                    target_name(&k->t), count_text((double)k->small_boards).text);
    /* A variant may have sat out many of its puzzle's boards, so it gets a count of its own. */
    for (const fuzzed_subject *e = k->subjects; e < k->subjects + k->count; e++)
        if (e->is_asked_for && !e->is_out && e->answered > 0)
            summary_add(summary, "sentences",
                        "%s/%s was right on %s boards in this run, with sides up to %d.",
                        target_name(&k->t), e->v->name, count_text((double)e->answered).text,
                        e->largest_side);
}

static void say_idle_engines(campaign *c) {
    const bool ran_its_time = !campaign_findings(c) && !*json_text_at(c->summary, "no_verdict");
    if (!ran_its_time)
        return;
    for (size_t which = 0; which < ENGINE_COUNT; which++)
        if (c->options->uses[which] && c->runs[which] == 0)
            summary_add(c->summary, "sentences", "The time ended before %s had a turn.",
                        ENGINES[which]->name);
}

bool totals_publish(campaign *c, failure *error) {
    if (!c->options->wants_slow) {
        for (guint i = 0; i < c->targets->len; i++)
            say_tried(c->summary, c->targets->pdata[i]);
        say_idle_engines(c);
    }
    return totals_save(c, error) && summary_publish(c->summary, c->folder, error);
}

void show_finding(const char *text) {
    progress_clear();
    printf("%s\n", text);
    fflush(stdout);
}

/* Shared code is summed by folder, to keep the table short. */
static const char *coverage_label(const json_t *row) {
    static const char *const SUMMED[] = {"puzzles/", "solvers/kernels/"};
    for (size_t i = 0; i < G_N_ELEMENTS(SUMMED); i++)
        if (g_str_has_prefix(json_text_at(row, "file"), SUMMED[i]))
            return SUMMED[i];
    return json_text_at(row, "file");
}

/* Of the rows that have this label. */
static json_int_t coverage_sum(const json_t *rows, const char *label, const char *key) {
    json_int_t sum = 0;
    FOR_EACH_JSON (row, rows)
        if (g_str_equal(label, coverage_label(row)))
            sum += json_integer_at(row, key);
    return sum;
}

static void print_coverage(const json_t *rows) {
    g_autoptr(table) t = TABLE("covered", ">lines", ">branches");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const char *label = coverage_label(json_array_get(rows, i));
        if (g_str_equal(label, coverage_label(json_array_get(rows, i + 1))))
            continue;
        table_text(t, label);
        table_cell(t, "%lld of %lld", coverage_sum(rows, label, "lines_covered"),
                   coverage_sum(rows, label, "lines"));
        table_cell(t, "%lld of %lld", coverage_sum(rows, label, "branches_covered"),
                   coverage_sum(rows, label, "branches"));
    }
    if (table_row_count(t) > 0) {
        table_print(t, TABLE_TEXT);
        putchar('\n');
    }
}

void totals_print(const campaign *c) {
    progress_clear();
    /* The page has it; here it would push a finding off the screen. */
    if (!c->options->wants_slow && !campaign_findings(c))
        print_coverage(json_object_get(c->summary, "coverage"));
    FOR_EACH_JSON (sentence, json_object_get(c->summary, "sentences"))
        puts(json_text_of(sentence));
    const json_t *findings = json_object_get(c->summary, "findings");
    const size_t count = json_array_size(findings);
    if (count == 0)
        printf(json_object_get(c->summary, "no_verdict") ? "\nNo verdict." : "\nNo findings.");
    else
        printf("\n%zu finding%s:", count, count == 1 ? "" : "s");
    for (size_t i = 0; i < count; i++)
        printf(" %s%s", json_text_at(json_array_get(findings, i), "name"),
               i + 1 < count ? "," : ".");
    printf(" See %s/report.html\n", c->folder);
}

bool totals_is_complete(const campaign *c, failure *error) {
    FOR_EACH (const target_state, k, c->targets) {
        if (!k->has_run_corpus && !k->is_over && !c->options->wants_slow)
            return fail_to_run(error,
                               "%s did not get through its corpus, so it has no verdict; give the "
                               "campaign more --time",
                               target_name(&k->t));
        for (const fuzzed_subject *e = k->subjects; e < k->subjects + k->count; e++) {
            if (e->is_out || e->is_doubted)
                return fail_to_run(
                    error, "%s/%s failed, but never again in a fresh process, so it has no verdict",
                    k->t.p->name, e->v->name);
            if (e->is_asked_for && e->answered == 0)
                return fail_to_run(error, "%s/%s was skipped on every board, so it has no verdict",
                                   k->t.p->name, e->v->name);
        }
    }
    return true;
}
