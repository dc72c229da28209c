#include "report/conclusions.h"

#include "base/statistics.h"
#include "base/units.h"
#include "report/rows.h"

#include <math.h>

/* A family whose exponent is this far from the others' is named. */
static const double NOTABLE_EXPONENT_GAP = 0.5;
/* Memory is measured in pages, so a ratio of less than this says little. */
static const double LEAST_COMPARABLE_BYTES = 16384;

/* The questions that the project exists for come first. */
static const struct {
    const char *variant, *title;
} QUESTIONS[] = {{"visited4d", "4D against (r,c,d)"},
                 {"recursive", "Recursion against the loop"},
                 {"tuned", "Tuned against plain"}};

static const run_row *baseline_row(const run *r, const run_row *row) {
    g_autofree char *name =
        g_strdup_printf("%s/%s/%s/%d", row->puzzle, row->baseline, row->family, row->size);
    return run_find(r, name);
}

/* The variant's compared rows at the largest size that has any. */
static GPtrArray *largest_compared(const run *r, const run_row *of) {
    GPtrArray *rows = g_ptr_array_new();
    FOR_EACH (run_row, row, r->rows) {
        if (!run_rows_share_variant(row, of) || !row->baseline || !baseline_row(r, row))
            continue;
        if (rows->len && row->size > ((run_row *)rows->pdata[0])->size)
            g_ptr_array_set_size(rows, 0);
        const run_row *first = rows->len ? rows->pdata[0] : row;
        if (row->size == first->size && g_str_equal(row->baseline, first->baseline))
            g_ptr_array_add(rows, row);
    }
    return rows;
}

static void say_factor(GString *out, double ratio, const char *below, const char *above) {
    g_string_append_printf(out, "%s× %s", number_text(fmax(ratio, 1 / ratio)).text,
                           ratio < 1 ? below : above);
}

static void say_extreme(GString *out, const char *lead, const run_row *row) {
    g_string_append(out, lead);
    say_factor(out, row->against.ratio, "faster", "slower");
    const bool is_clear = comparison_is_change(row->against);
    g_string_append_printf(out, " on %s%s", row->family, is_clear ? "" : ", within the noise");
}

/* Says "faster" or "slower" of the mean only if the rows' intervals, averaged, say so too. */
static void say_time(GString *out, const GPtrArray *rows) {
    const run_row *best = rows->pdata[0], *worst = best;
    interval mean = {0};
    size_t verdicts[4] = {0};
    FOR_EACH (const run_row, row, rows) {
        mean.estimate += log(row->against.ratio) / rows->len;
        mean.low += log(row->against.low) / rows->len;
        mean.high += log(row->against.high) / rows->len;
        verdicts[row->against.says]++;
        best = row->against.ratio < best->against.ratio ? row : best;
        worst = row->against.ratio > worst->against.ratio ? row : worst;
    }
    if ((mean.high < 0 && verdicts[VERDICT_FASTER]) || (mean.low > 0 && verdicts[VERDICT_SLOWER]))
        say_factor(out, exp(mean.estimate), "faster than", "slower than");
    else
        g_string_append(out, verdicts[VERDICT_SAME] == rows->len
                                 ? "as fast as"
                                 : "not clearly faster or slower than");
    g_string_append_printf(out, " %s", best->baseline);
    if (rows->len == 1) {
        g_string_append_printf(out, " on %s", best->family);
    } else if (verdicts[VERDICT_FASTER] + verdicts[VERDICT_SLOWER] > 0) {
        g_string_append_printf(out, " (geometric mean of %u boards", rows->len);
        say_extreme(out, "; from ", best);
        say_extreme(out, " to ", worst);
        g_string_append_c(out, ')');
    }
}

static void say_memory(GString *out, const run *r, const GPtrArray *rows) {
    double own = 0, baseline = 0;
    FOR_EACH (const run_row, row, rows) {
        own = fmax(own, row->peak_bytes);
        baseline = fmax(baseline, baseline_row(r, row)->peak_bytes);
    }
    g_string_append_printf(out, ". Its memory peaks at %s against %s", bytes_text(own).text,
                           bytes_text(baseline).text);
    if (fmin(own, baseline) >= LEAST_COMPARABLE_BYTES && fabs(log(own / baseline)) > 0.1) {
        g_string_append(out, ", ");
        say_factor(out, own / baseline, "less", "more");
    }
    g_string_append_c(out, '.');
}

static bool is_growth_of(const run_growth *growth, const char *puzzle_name,
                         const char *variant_name) {
    return g_str_equal(growth->puzzle, puzzle_name) && g_str_equal(growth->variant, variant_name);
}

/* The median over the families, then any family far from it. Returns whether any was fitted. */
static bool say_exponent(GString *out, const run *r, const char *puzzle_name,
                         const char *variant_name, bool of_memory, const char *subject) {
    g_autofree double *exponents = g_new(double, r->growth->len + 1);
    g_autofree double *sorted = g_new(double, r->growth->len + 1);
    size_t count = 0;
    for (guint i = 0; i < r->growth->len; i++) {
        const run_growth *growth = r->growth->pdata[i];
        exponents[i] = of_memory ? growth->memory_exponent : growth->time_exponent;
        if (!is_growth_of(growth, puzzle_name, variant_name))
            exponents[i] = NAN;
        if (!isnan(exponents[i]))
            sorted[count++] = exponents[i];
    }
    if (count == 0)
        return false;
    const double usual = median(sorted, count);
    g_string_append_printf(out, "%s as N^%s", subject, exponent_text(usual).text);
    const char *lead = " (";
    for (guint i = 0; i < r->growth->len; i++) {
        if (fabs(exponents[i] - usual) > NOTABLE_EXPONENT_GAP) {
            g_string_append_printf(out, "%sN^%s on %s", lead, exponent_text(exponents[i]).text,
                                   ((run_growth *)r->growth->pdata[i])->family);
            lead = ", ";
        }
    }
    g_string_append(out, *lead == ',' ? ")" : "");
    return true;
}

/* Names the sides, because a fit to small ones shows the caches as much as the algorithm. */
static void say_growth(GString *out, const run *r, const char *puzzle_name,
                       const char *variant_name) {
    int32_t from = INT32_MAX, to = 0;
    FOR_EACH (const run_growth, growth, r->growth) {
        if (is_growth_of(growth, puzzle_name, variant_name)) {
            from = MIN(from, growth->from_size);
            to = MAX(to, growth->to_size);
        }
    }
    if (from > to)
        return;
    g_string_append_printf(out, " For %s, from side %s to %s, ", variant_name,
                           count_text(from).text, count_text(to).text);
    const bool has_time = say_exponent(out, r, puzzle_name, variant_name, false, "time grows");
    say_exponent(out, r, puzzle_name, variant_name, true,
                 has_time ? " and memory" : "memory grows");
    g_string_append_c(out, '.');
}

static char *compare_variant(const run *r, const run_row *of, const char *title) {
    g_autoptr(GPtrArray) rows = largest_compared(r, of);
    if (rows->len == 0)
        return NULL;
    const run_row *first = rows->pdata[0];
    const puzzle *p = puzzle_find(of->puzzle, NULL);
    const bool answers_question = title && puzzle_role_of(p, first->baseline) == ROLE_PLAIN;
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "%s (%s): at side %s, %s is ",
                           answers_question ? title : of->variant, of->puzzle,
                           count_text(first->size).text, of->variant);
    say_time(out, rows);
    say_memory(out, r, rows);
    say_growth(out, r, of->puzzle, of->variant);
    say_growth(out, r, of->puzzle, first->baseline);
    return g_string_free(out, FALSE);
}

static char *describe_trouble(const run *r, const run_row *of) {
    const run_row *first = NULL;
    size_t boards = 0, failed = 0, skipped = 0, remembered = 0;
    FOR_EACH (const run_row, row, r->rows) {
        if (!run_rows_share_variant(row, of))
            continue;
        boards++;
        skipped += row->result == OUTCOME_SKIPPED;
        remembered += row->at_first_sight;
        if (outcome_is_finding(row->result) && failed++ == 0)
            first = row;
    }
    if (first)
        return g_strdup_printf("%s (%s) failed on %zu of %zu boards. On %s/%d it %s.", of->variant,
                               of->puzzle, failed, boards, first->family, first->size, first->note);
    if (skipped == boards)
        return g_strdup_printf("%s (%s) was skipped on every board: %s.", of->variant, of->puzzle,
                               of->note);
    if (remembered > 0)
        return g_strdup_printf("%s (%s) gains from seeing a board again, so it was timed at first "
                               "sight on %zu of %zu boards.",
                               of->variant, of->puzzle, remembered, boards);
    return NULL;
}

static size_t question_of(const char *variant_name) {
    size_t question = 0;
    while (question < G_N_ELEMENTS(QUESTIONS) &&
           !g_str_equal(QUESTIONS[question].variant, variant_name))
        question++;
    return question;
}

static void add_if_any(GPtrArray *sentences, char *text) {
    if (text)
        g_ptr_array_add(sentences, text);
}

GStrv run_conclusions(const run *r) {
    g_autoptr(GPtrArray) variants = run_variants(r);
    GPtrArray *sentences = g_ptr_array_new();
    if (json_is_true(json_object_get(r->context, "interrupted")))
        g_ptr_array_add(sentences,
                        g_strdup("The run was cut short; this is what it had measured."));
    for (guint i = 0; i < variants->len; i++)
        add_if_any(sentences, describe_trouble(r, variants->pdata[i]));
    for (size_t question = 0; question <= G_N_ELEMENTS(QUESTIONS); question++) {
        const char *title = question < G_N_ELEMENTS(QUESTIONS) ? QUESTIONS[question].title : NULL;
        FOR_EACH (const run_row, row, variants) {
            const bool is_routine =
                row_role(row) == ROLE_REFERENCE || row_role(row) == ROLE_PORTABLE;
            if (question_of(row->variant) == question && !is_routine)
                add_if_any(sentences, compare_variant(r, row, title));
        }
    }
    g_ptr_array_add(sentences, NULL);
    return (GStrv)g_ptr_array_free(sentences, FALSE);
}
