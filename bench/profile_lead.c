#include "bench/profile_lead.h"

#include "base/units.h"

#include <math.h>

/* Rough costs in instructions. They only choose what to speak of. */
enum { PER_MISS = 10, PER_LAST_LEVEL_MISS = 100, PER_CALL = 8 };
static const double LEAST_CHANGE = 1.01, LEAST_MISS_FACTOR = 1.5;

static double weight_of(const profile_row *row) {
    const cost_totals *t = &row->totals;
    return t->instructions + PER_MISS * (t->cache_misses + t->branch_misses) +
           PER_LAST_LEVEL_MISS * t->last_level_misses;
}

int profile_telling_board(const profile *p) {
    int best = -1;
    double most = -1;
    for (guint i = 0; i < profile_boards(p); i++) {
        const profile_row *first = profile_at(p, i, 0), *last = profile_at(p, i, p->subjects - 1);
        if (first->tried.result != OUTCOME_OK || last->tried.result != OUTCOME_OK)
            continue;
        /* A difference, since a ratio would pick a board on which next to nothing is done. */
        const double score =
            fabs(weight_of(last) - (first == last ? 0 : weight_of(first))) / first->cells;
        if (score > most) {
            most = score;
            best = (int)i;
        }
    }
    return best;
}

static const char *purpose_of(const char *function) {
    static const char *const PURPOSES[][2] = {
        {"memset|bzero|calloc", "clearing memory"},
        {"memcpy|memmove", "copying memory"},
        {"^(malloc|realloc|free|operator (new|delete))", "allocating and freeing memory"}};
    for (size_t i = 0; function && i < G_N_ELEMENTS(PURPOSES); i++)
        if (text_matches(function, PURPOSES[i][0]))
            return PURPOSES[i][1];
    return NULL;
}

static void add_line(GString *text, const profile_row *row, const hot_line *line) {
    const char *purpose = purpose_of(line->callee);
    g_string_append_printf(text, "; %.0f%% of its instructions go to %s%s%s:%d%s%s",
                           floor(100 * line->instructions / row->totals.instructions),
                           purpose ? purpose : "", purpose ? ", at " : "", line->at.file,
                           line->at.line, *line->text ? ": " : ".", line->text);
}

/* The line that has gained most on the same text in the other subject. */
static const hot_line *grown_line(const profile_row *heavy, const profile_row *light,
                                  double *gain) {
    const hot_line *best = NULL;
    FOR_EACH_IN (const hot_line, line, heavy->hot_lines) {
        double gained = line->instructions;
        FOR_EACH_IN (const hot_line, other, light->hot_lines)
            if (*line->text && other->text == line->text)
                gained -= other->instructions;
        if (gained > *gain) {
            *gain = gained;
            best = line;
        }
    }
    return best;
}

/* Tells doing more from doing it more slowly, by the first counter that both keep. Returns how many
 * times as much the heavy one does. */
static double add_work(GString *text, const profile_row *heavy, const profile_row *light) {
    const char *name;
    const json_t *value;
    json_object_foreach (heavy->tally.counters, name, value) {
        const double own = json_number_value(value);
        const double other = json_number_value(json_object_get(light->tally.counters, name));
        if (own <= 0 || other <= 0)
            continue;
        if (own == other)
            g_string_append_printf(text, " for the same %s %s", count_text(own).text, name);
        else
            g_string_append_printf(text, " for %s %s against %s", count_text(own).text, name,
                                   count_text(other).text);
        return own / other;
    }
    return 1;
}

static void add_misses(GString *text, const cost_totals *heavy, const cost_totals *light) {
    const bool of_cache =
        heavy->cache_misses - light->cache_misses >= heavy->branch_misses - light->branch_misses;
    const double own = of_cache ? heavy->cache_misses : heavy->branch_misses;
    const double other = fmax(of_cache ? light->cache_misses : light->branch_misses, 1);
    if (own > LEAST_MISS_FACTOR * other && PER_MISS * (own - other) > light->instructions / 20)
        g_string_append_printf(text, ", with %s× the %s misses", number_text(own / other).text,
                               of_cache ? "cache" : "branch");
}

static void add_cause(GString *text, const profile_row *heavy, const profile_row *light,
                      double work) {
    const double extra = heavy->totals.instructions - light->totals.instructions;
    const double calls = heavy->totals.calls - light->totals.calls;
    double gain = 0;
    const hot_line *line = grown_line(heavy, light, &gain);
    const bool is_one_line = line && gain > extra / 2;
    const bool recurses = heavy->totals.recursive_calls > 2 * light->totals.recursive_calls &&
                          heavy->totals.recursive_calls > calls / 2;
    if (!is_one_line && (work - 1) * light->totals.instructions > extra / 2)
        g_string_append(text, "; it does more work, rather than the same work more slowly.");
    else if ((recurses || !is_one_line) && PER_CALL * calls > extra / 4)
        g_string_append_printf(
            text, "; it makes %s function calls against %s%s.",
            count_text(heavy->totals.calls).text, count_text(light->totals.calls).text,
            recurses ? ", and each step of its recursion takes a stack frame" : "");
    else if (is_one_line)
        add_line(text, heavy, line);
    else if (line)
        g_string_append_printf(text,
                               "; no one line explains it, but %.0f%% of the gap is at %s:%d.",
                               100 * gain / extra, line->at.file, line->at.line);
    else
        g_string_append(text, ".");
}

static void compare(GString *text, const profile_row *first, const profile_row *second) {
    const double change = second->totals.instructions / first->totals.instructions;
    const bool is_level = fmax(change, 1 / change) < LEAST_CHANGE;
    const bool is_second = is_level ? weight_of(second) >= weight_of(first) : change > 1;
    const profile_row *heavy = is_second ? second : first, *light = is_second ? first : second;
    if (is_level)
        g_string_append_printf(text, "%s runs as many instructions as %s", heavy->label,
                               light->label);
    else
        g_string_append_printf(text, "%s runs %s× the instructions of %s", heavy->label,
                               number_text(fmax(change, 1 / change)).text, light->label);
    const double work = add_work(text, heavy, light);
    add_misses(text, &heavy->totals, &light->totals);
    if (is_level)
        g_string_append(text, ".");
    else
        add_cause(text, heavy, light, work);
}

char *profile_lead(const profile *p, guint board_index) {
    const profile_row *first = profile_at(p, board_index, 0);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "On %s, ", first->board);
    if (p->subjects == 2) {
        compare(text, first, profile_at(p, board_index, 1));
        return g_string_free(text, FALSE);
    }
    g_string_append_printf(text, "%s runs %s instructions for each cell", first->label,
                           number_text(first->totals.instructions / first->cells).text);
    if (first->hot_lines->len > 0)
        add_line(text, first, &g_array_index(first->hot_lines, hot_line, 0));
    else
        g_string_append(text, ".");
    return g_string_free(text, FALSE);
}
