#include "report/headline.h"

#include "base/embed.h"
#include "base/files.h"
#include "base/units.h"
#include "report/conclusions.h"
#include "report/markup.h"
#include "report/rows.h"

#include <string.h>

EMBED(headline_template, "report/assets/headline.svg");

enum {
    GAP = 20,
    HEADING_HEIGHT = 26,
    LEGEND_LINE = 20,
    LEGEND_COLUMNS = 2,
    LEGEND_COLUMN = 112,
    INDENT = 96
};

/* One for each puzzle that has ratios. */
typedef struct {
    GPtrArray *plots, *legends, *titles;
} panels;

static int32_t largest_compared(const GPtrArray *rows, const char *baseline) {
    int32_t size = 0;
    FOR_EACH (const run_row, row, rows)
        if (row_is_compared(row) && strcmp(row->baseline, baseline) == 0)
            size = MAX(size, row->size);
    return size;
}

/* Adds the rows that it draws to `shown`. */
static void add_family(plot *p, const GPtrArray *rows, const char *baseline, GPtrArray *legend,
                       GPtrArray *shown) {
    const int32_t size = largest_compared(rows, baseline);
    if (size == 0)
        return;
    g_autofree char *name = g_strdup_printf("%s %d", row_name(rows->pdata[0], BY_FAMILY), size);
    const double y = plot_add_row(p, name);
    plot_point fastest = {0};
    for (guint i = 0; i < rows->len; i++) {
        const run_row *row = rows->pdata[i];
        if (row->size != size || !row_is_compared(row) || strcmp(row->baseline, baseline) != 0)
            continue;
        plot_point point = row_speed(row, legend_style(legend, row->variant), 0);
        point.x = point.y;
        point.y = y;
        plot_add(p, point);
        g_ptr_array_add(shown, rows->pdata[i]);
        fastest = point.x > fastest.x ? point : fastest;
    }
    g_autofree char *note = g_strdup_printf("%s%s×", fastest.x < 1 ? "▼" : "▲",
                                            number_text(MAX(fastest.x, 1 / fastest.x)).text);
    plot_add_note(p, fastest.style, y, note);
}

static void add_panel(panels *all, const GPtrArray *rows) {
    const char *baseline = rows_baseline(rows);
    if (!baseline)
        return;
    g_autofree char *x_title = g_strdup_printf("against %s", baseline);
    g_autoptr(plot) p = plot_new(PLOT_DOTS, AXIS_RATIO, AXIS_ROWS, x_title);
    g_autoptr(GPtrArray) legend = rows_legend(rows);
    g_autoptr(GPtrArray) families = rows_names(rows, BY_FAMILY);
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    for (guint i = 0; i < families->len; i++) {
        g_autoptr(GPtrArray) of_family = rows_named(rows, BY_FAMILY, families->pdata[i]);
        add_family(p, of_family, baseline, legend, shown);
    }
    if (plot_is_empty(p))
        return;
    legend_keep(legend, shown);
    g_ptr_array_add(all->plots, g_steal_pointer(&p));
    g_ptr_array_add(all->legends, g_steal_pointer(&legend));
    g_ptr_array_add(all->titles, (gpointer)row_name(rows->pdata[0], BY_PUZZLE));
}

/* It is not meant to be fast, so it would only crowd the rest. It stays if there is no rest. */
static void drop_reference(GPtrArray *rows) {
    g_autoptr(GPtrArray) reference = g_ptr_array_new();
    for (guint i = rows->len; i-- > 0;)
        if (row_role(rows->pdata[i]) == ROLE_REFERENCE)
            g_ptr_array_insert(reference, 0, g_ptr_array_remove_index(rows, i));
    if (!rows_baseline(rows))
        g_ptr_array_extend(rows, reference, NULL, NULL);
}

static panels panels_of(const run *r) {
    panels all = {g_ptr_array_new_with_free_func((GDestroyNotify)plot_free),
                  g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
                  g_ptr_array_new()};
    g_autoptr(GPtrArray) timed = rows_timed(r->rows);
    g_autoptr(GPtrArray) names = rows_names(timed, BY_PUZZLE);
    for (guint i = 0; i < names->len; i++) {
        g_autoptr(GPtrArray) rows = rows_named(timed, BY_PUZZLE, names->pdata[i]);
        drop_reference(rows);
        add_panel(&all, rows);
    }
    return all;
}

static void panels_clear(panels *all) {
    g_ptr_array_unref(all->plots);
    g_ptr_array_unref(all->legends);
    g_ptr_array_unref(all->titles);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(panels, panels_clear)

void standings_add(page *pg, const run *r) {
    g_autoptr(GPtrArray) standings = run_standings(r);
    plot *p = plot_new(PLOT_DOTS, AXIS_RATIO, AXIS_ROWS, SLOWER_OR_FASTER);
    FOR_EACH (const standing, s, standings) {
        g_autofree char *name = g_strdup_printf("%s %s", s->worst->puzzle, s->worst->variant);
        const double y = plot_add_row(p, name);
        FOR_EACH (const run_row, row, s->rows)
            plot_add_comparison(p, row->against, y);
        plot_add_factor(p, s->mean, y);
    }
    g_autoptr(GPtrArray) legend = verdict_legend();
    page_add(pg, "<div class=\"plots wide\">\n");
    page_plot(pg, p, "Every variant against its baseline: a mark for each board, and the mean",
              legend);
    page_add(pg, "</div>\n");
}

void headline_add(page *pg, const run *r) {
    g_auto(panels) all = panels_of(r);
    if (all.plots->len == 0)
        return;
    page_topic(pg, "Family by family",
               "Speed on the largest board of each family, whose side follows its name. Further "
               "right (▲) is faster. Bars are confidence intervals; the figure is for the fastest "
               "variant.");
    page_add(pg, "<div class=\"plots\">\n");
    for (guint i = 0; i < all.titles->len; i++)
        page_plot(pg, g_ptr_array_steal_index(all.plots, 0), all.titles->pdata[i],
                  all.legends->pdata[i]);
    page_add(pg, "</div>\n");
}

/* Returns the y of its foot. */
static int write_legend(GString *svg, const GPtrArray *legend, int top) {
    int written = 0, y = top;
    for (guint style = 0; style < legend->len; style++) {
        if (!legend->pdata[style])
            continue;
        y = top + LEGEND_LINE * (written / LEGEND_COLUMNS) + LEGEND_LINE * 3 / 4;
        markup_add(svg, "<g transform=\"translate(%d %d)\">",
                   INDENT + 12 + LEGEND_COLUMN * (written++ % LEGEND_COLUMNS), y);
        plot_add_swatch(svg, (int)style);
        markup_add(svg, "<text x=\"18\" y=\"4\">%s</text></g>\n",
                   (const char *)legend->pdata[style]);
    }
    return y + LEGEND_LINE / 2;
}

bool headline_write(const run *r, const char *path, failure *error) {
    g_auto(panels) all = panels_of(r);
    if (all.plots->len == 0)
        return fail_input(error, "the run compares no variants, so it has no such plot");
    g_auto(GStrv) drawings = plots_draw(all.plots, error);
    if (!drawings)
        return false;
    g_autoptr(GString) body = g_string_new(NULL);
    int foot = 0;
    for (guint i = 0; i < all.plots->len; i++) {
        markup_add(body,
                   "<g transform=\"translate(%u %d)\"><text x=\"%d\" y=\"-6\" font-size=\"17\" "
                   "font-weight=\"600\">%s</text>\n",
                   GAP / 2 + i * (PLOT_WIDTH + GAP), HEADING_HEIGHT, INDENT,
                   (const char *)all.titles->pdata[i]);
        g_string_append(body, drawings[i]);
        const int own_foot =
            write_legend(body, all.legends->pdata[i], plot_height(all.plots->pdata[i]));
        foot = MAX(foot, own_foot);
        g_string_append(body, "</g>\n");
    }
    g_autofree char *width = g_strdup_printf("%u", all.plots->len * (PLOT_WIDTH + GAP));
    g_autofree char *height = g_strdup_printf("%d", HEADING_HEIGHT + foot + 4);
    const char *const parts[] = {width, height, plot_markers(), body->str};
    g_autofree char *svg = markup_fill(headline_template, parts, G_N_ELEMENTS(parts));
    return file_write(path, svg, -1, error);
}
