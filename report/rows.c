#include "report/rows.h"

#include "base/units.h"

#include <math.h>
#include <string.h>

const char *row_name(const run_row *row, row_key key) {
    return key == BY_PUZZLE ? row->puzzle : key == BY_VARIANT ? row->variant : row->family;
}

role row_role(const run_row *row) {
    return puzzle_role_of(puzzle_find(row->puzzle, NULL), row->variant);
}

GPtrArray *rows_names(const GPtrArray *rows, row_key key) {
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < rows->len; i++) {
        const char *name = row_name(rows->pdata[i], key);
        if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, (gpointer)name);
    }
    return names;
}

GPtrArray *rows_named(const GPtrArray *rows, row_key key, const char *name) {
    GPtrArray *picked = g_ptr_array_new();
    for (guint i = 0; i < rows->len; i++)
        if (strcmp(row_name(rows->pdata[i], key), name) == 0)
            g_ptr_array_add(picked, rows->pdata[i]);
    return picked;
}

GPtrArray *rows_timed(const GPtrArray *rows) {
    GPtrArray *picked = g_ptr_array_new();
    for (guint i = 0; i < rows->len; i++)
        if (((const run_row *)rows->pdata[i])->result == OUTCOME_OK)
            g_ptr_array_add(picked, rows->pdata[i]);
    return picked;
}

GPtrArray *rows_legend(const GPtrArray *rows) {
    const puzzle *p = rows->len ? puzzle_find(row_name(rows->pdata[0], BY_PUZZLE), NULL) : NULL;
    static const role STYLED[] = {ROLE_TUNED, ROLE_PLAIN, ROLE_REFERENCE, ROLE_PORTABLE};
    g_autoptr(GPtrArray) variants = rows_names(rows, BY_VARIANT);
    GPtrArray *legend = g_ptr_array_new();
    for (size_t style = 0; style < G_N_ELEMENTS(STYLED); style++) {
        guint at = 0;
        while (at < variants->len && puzzle_role_of(p, variants->pdata[at]) != STYLED[style])
            at++;
        g_ptr_array_add(legend, at < variants->len ? g_ptr_array_remove_index(variants, at) : NULL);
    }
    g_ptr_array_extend(legend, variants, NULL, NULL);
    return legend;
}

void legend_keep(GPtrArray *legend, const GPtrArray *rows) {
    g_autoptr(GPtrArray) variants = rows_names(rows, BY_VARIANT);
    for (guint style = 0; style < legend->len; style++)
        if (legend->pdata[style] &&
            !g_ptr_array_find_with_equal_func(variants, legend->pdata[style], g_str_equal, NULL))
            legend->pdata[style] = NULL;
}

int legend_style(GPtrArray *legend, const char *variant_name) {
    guint style = 0;
    while (style < legend->len && g_strcmp0(legend->pdata[style], variant_name) != 0)
        style++;
    return (int)style;
}

bool row_is_compared(const run_row *row) {
    return row->result == OUTCOME_OK && row->baseline && strcmp(row->baseline, row->variant) != 0;
}

const char *rows_baseline(const GPtrArray *rows) {
    for (guint i = 0; i < rows->len; i++)
        if (row_is_compared(rows->pdata[i]))
            return ((const run_row *)rows->pdata[i])->baseline;
    return NULL;
}

plot_point row_speed(const run_row *row, int style, double x) {
    const comparison c = row->against;
    return (plot_point){style, x, 1 / c.ratio, 1 / c.high, 1 / c.low};
}

static int verdict_style(verdict says) {
    return says == VERDICT_FASTER   ? STYLE_FASTER
           : says == VERDICT_SLOWER ? STYLE_SLOWER
                                    : STYLE_NEUTRAL;
}

void plot_add_comparison(plot *p, comparison c, double y) {
    plot_add(p, (plot_point){verdict_style(c.says), 1 / c.ratio, y, 1 / c.high, 1 / c.low});
}

void plot_add_factor(plot *p, comparison c, double y) {
    g_autofree char *note = g_strdup_printf("%s%s×", c.ratio < 1 ? "▲" : "▼",
                                            number_text(fmax(c.ratio, 1 / c.ratio)).text);
    plot_add_note(p, verdict_style(c.says), y,
                  comparison_is_change(c) ? note : VERDICT_NAMES[c.says]);
}

GPtrArray *verdict_legend(void) {
    GPtrArray *legend = g_ptr_array_new();
    g_ptr_array_set_size(legend, STYLE_FASTER + 1);
    legend->pdata[STYLE_NEUTRAL] = "same or unsure";
    legend->pdata[STYLE_FASTER] = "faster";
    legend->pdata[STYLE_SLOWER] = "slower";
    return legend;
}
