#include "fuzz/outcome.h"

#include "base/files.h"
#include "base/progress.h"
#include "base/units.h"
#include "findings/summary.h"
#include "report/table.h"

static json_int_t number_in(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static const char *text_in(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static json_t *list_in(json_t *summary, const char *key) {
    if (!json_is_array(json_object_get(summary, key)))
        json_object_set_new(summary, key, json_array());
    return json_object_get(summary, key);
}

static json_t *find_named(const json_t *list, const char *name) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (g_str_equal(text_in(json_array_get(list, i), "name"), name))
            return json_array_get(list, i);
    return NULL;
}

static void put_named(json_t *list, json_t *entry) {
    json_t *earlier = find_named(list, text_in(entry, "name"));
    if (earlier)
        json_object_update_new(earlier, entry);
    else
        json_array_append_new(list, entry);
}

static void resume_contest(contest *k, const json_t *saved) {
    k->tried.runs = (uint64_t)number_in(saved, "runs");
    k->tried.judge_boards = (uint64_t)number_in(saved, "judge_boards");
    k->tried.largest_side = number_in(saved, "largest_side");
    k->tried.largest_answer = number_in(saved, "largest_answer");
    for (int band = 0; band < BAND_COUNT; band++)
        k->tried.by_band[band] =
            (uint64_t)number_in(json_array_get(json_object_get(saved, "sizes"), band), "boards");
    for (engine which = 0; which < ENGINE_COUNT; which++)
        k->edges[which] = number_in(json_object_get(saved, "edges"), ENGINE_NAMES[which]);
}

void outcome_resume(campaign *c) {
    c->seconds_run = json_number_value(json_object_get(c->summary, "seconds"));
    for (engine which = 0; which < ENGINE_COUNT; which++)
        c->runs[which] = (uint64_t)number_in(
            find_named(list_in(c->summary, "engines"), ENGINE_NAMES[which]), "runs");
    for (guint i = 0; i < c->contests->len; i++) {
        contest *k = c->contests->pdata[i];
        resume_contest(k, find_named(list_in(c->summary, "targets"), target_name(&k->t)));
    }
    json_object_set_new(c->summary, "command", json_text(c->options->command_line));
    json_object_set_new(c->summary, "warnings", json_array());
    json_object_set_new(c->summary, "sentences", json_array());
    json_object_del(c->summary, c->options->wants_slow ? "work" : "coverage");
}

static json_t *describe_contest(const contest *k) {
    json_t *sizes = json_array(), *variants = json_object();
    for (int band = 0; k->t.p && band < BAND_COUNT; band++)
        json_array_append_new(sizes, json_pack("{si sI}", "to_side", BAND_TOPS[band], "boards",
                                               (json_int_t)k->tried.by_band[band]));
    for (size_t i = 0; i < k->count; i++)
        json_object_set_new(variants, k->entrants[i].v->is->name,
                            json_integer((json_int_t)k->entrants[i].answered));
    return json_pack("{ss sI sI sI sI so so s{sI sI}}", "name", target_name(&k->t), "runs",
                     (json_int_t)k->tried.runs, "judge_boards", (json_int_t)k->tried.judge_boards,
                     "largest_side", (json_int_t)k->tried.largest_side, "largest_answer",
                     (json_int_t)k->tried.largest_answer, "sizes", sizes, "checked", variants,
                     "edges", ENGINE_NAMES[ENGINE_LIBFUZZER],
                     (json_int_t)k->edges[ENGINE_LIBFUZZER], ENGINE_NAMES[ENGINE_AFL],
                     (json_int_t)k->edges[ENGINE_AFL]);
}

static json_int_t edges_of(const campaign *c, engine which) {
    json_int_t edges = 0;
    for (guint i = 0; i < c->contests->len; i++)
        edges += ((const contest *)c->contests->pdata[i])->edges[which];
    return edges;
}

void outcome_note_progress(campaign *c) {
    for (engine which = 0; which < ENGINE_COUNT; which++)
        if (c->options->uses[which])
            json_array_append_new(
                list_in(c->summary, "progress"),
                json_pack("{ss sf sI sI}", "engine", ENGINE_NAMES[which], "seconds", c->seconds_run,
                          "runs", (json_int_t)c->runs[which], "edges", edges_of(c, which)));
}

bool outcome_save(campaign *c, failure *why) {
    if (c->options->wants_slow)
        return summary_save(c->summary, c->folder, why);
    json_object_set_new(c->summary, "seconds", json_real(c->seconds_run));
    for (engine which = 0; which < ENGINE_COUNT; which++)
        if (c->options->uses[which])
            put_named(list_in(c->summary, "engines"),
                      json_pack("{ss sI sI}", "name", ENGINE_NAMES[which], "runs",
                                (json_int_t)c->runs[which], "edges", edges_of(c, which)));
    for (guint i = 0; i < c->contests->len; i++)
        put_named(list_in(c->summary, "targets"), describe_contest(c->contests->pdata[i]));
    return summary_save(c->summary, c->folder, why);
}

static char *sentence_for(const contest *k) {
    const tally *tried = &k->tried;
    if (tried->runs == 0)
        return g_strdup_printf("%s: not tried; give the campaign more --time.", target_name(&k->t));
    if (!k->t.p)
        return g_strdup_printf("parser: %s texts.", count_text((double)tried->runs).text);
    const uint64_t large = tried->by_band[BAND_COUNT - 2] + tried->by_band[BAND_COUNT - 1];
    return g_strdup_printf("%s: %s boards, %s of them made for the judge's rules and %s above side "
                           "%d. The longest side was %d and the largest answer %s.",
                           k->t.p->name, count_text((double)tried->runs).text,
                           count_text((double)tried->judge_boards).text,
                           count_text((double)large).text, BAND_TOPS[BAND_COUNT - 3],
                           (int)tried->largest_side,
                           count_text((double)tried->largest_answer).text);
}

/* A variant may have sat out many of its puzzle's boards, so it gets a count of its own. */
static void add_sentences(json_t *sentences, const contest *k) {
    g_autofree char *sentence = sentence_for(k);
    json_array_append_new(sentences, json_text(sentence));
    for (const entrant *e = k->entrants; e < k->entrants + k->count; e++)
        if (e->is_asked_for && !e->is_out && e->answered > 0)
            json_array_append_new(
                sentences,
                json_sprintf("%s/%s was right on %s boards in this run, with sides up to %d.",
                             k->t.p->name, e->v->is->name, count_text((double)e->answered).text,
                             e->largest_side));
}

bool outcome_publish(campaign *c, failure *why) {
    for (guint i = 0; i < c->contests->len && !c->options->wants_slow; i++)
        add_sentences(list_in(c->summary, "sentences"), c->contests->pdata[i]);
    return outcome_save(c, why) && summary_publish(c->summary, c->folder, why);
}

void outcome_show_finding(const char *text) {
    progress_clear();
    printf("%s\n", text);
    fflush(stdout);
}

typedef struct {
    json_int_t lines, lines_covered, branches, branches_covered;
} covered;

static void add_covered(covered *sum, const json_t *row) {
    sum->lines += number_in(row, "lines");
    sum->lines_covered += number_in(row, "lines_covered");
    sum->branches += number_in(row, "branches");
    sum->branches_covered += number_in(row, "branches_covered");
}

/* Shared code is summed by folder, so that the findings stay on the screen. */
static const char *coverage_label(const json_t *row) {
    static const char *const SUMMED[] = {"puzzles/", "solvers/kernels/"};
    for (size_t i = 0; i < G_N_ELEMENTS(SUMMED); i++)
        if (g_str_has_prefix(text_in(row, "file"), SUMMED[i]))
            return SUMMED[i];
    return text_in(row, "file");
}

static void print_coverage(const json_t *rows) {
    g_autoptr(table) t = TABLE("covered", ">lines", ">branches");
    covered sum = {0};
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const char *label = coverage_label(json_array_get(rows, i));
        add_covered(&sum, json_array_get(rows, i));
        if (g_str_equal(label, coverage_label(json_array_get(rows, i + 1))))
            continue;
        table_text(t, label);
        table_cell(t, "%lld of %lld", sum.lines_covered, sum.lines);
        table_cell(t, "%lld of %lld", sum.branches_covered, sum.branches);
        sum = (covered){0};
    }
    if (table_row_count(t) > 0) {
        table_print(t, TABLE_TEXT);
        putchar('\n');
    }
}

void outcome_print(const campaign *c) {
    progress_clear();
    if (!c->options->wants_slow)
        print_coverage(json_object_get(c->summary, "coverage"));
    const json_t *sentences = json_object_get(c->summary, "sentences");
    for (size_t i = 0; i < json_array_size(sentences); i++)
        puts(json_string_value(json_array_get(sentences, i)));
    const json_t *findings = json_object_get(c->summary, "findings");
    const size_t count = json_array_size(findings);
    if (count == 0)
        printf(outcome_is_complete(c, NULL) ? "\nNo findings." : "\nNo verdict.");
    else
        printf("\n%zu finding%s:", count, count == 1 ? "" : "s");
    for (size_t i = 0; i < count; i++)
        printf(" %s%s", text_in(json_array_get(findings, i), "name"), i + 1 < count ? "," : ".");
    printf(" See %s/report.html\n", c->folder);
}

bool outcome_is_complete(const campaign *c, failure *why) {
    for (guint i = 0; i < c->contests->len; i++) {
        const contest *k = c->contests->pdata[i];
        if (!k->has_run_corpus && !k->is_over && !c->options->wants_slow)
            return fail(why, STATUS_CANNOT_RUN,
                        "%s did not get through its corpus, so it has no verdict; give the "
                        "campaign more --time",
                        target_name(&k->t));
        for (const entrant *e = k->entrants; e < k->entrants + k->count; e++) {
            if (e->is_out || e->is_doubted)
                return fail(
                    why, STATUS_CANNOT_RUN,
                    "%s/%s failed, but never again in a fresh process, so it has no verdict",
                    k->t.p->name, e->v->is->name);
            if (e->is_asked_for && e->answered == 0)
                return fail(why, STATUS_CANNOT_RUN,
                            "%s/%s was skipped on every board, so it has no verdict", k->t.p->name,
                            e->v->is->name);
        }
    }
    return true;
}
