#include "report/verdict_page.h"

#include "report/page.h"
#include "report/rows.h"
#include "report/verdicts.h"

#include <string.h>

static gboolean is_same_pair(const void *first, const void *second) {
    const verdict_row *a = first, *b = second;
    return a->first == b->first && a->second == b->second &&
           (!*a->second || strncmp(a->board, b->board, strcspn(a->board, "/") + 1) == 0);
}

static void add_pair(page *pg, const GPtrArray *rows, const verdict_row *pair) {
    plot *p = plot_new(PLOT_DOTS, AXIS_RATIO, AXIS_ROWS, SLOWER_OR_FASTER);
    const int puzzle_length = *pair->second ? (int)strcspn(pair->board, "/") : 0;
    FOR_EACH (const verdict_row, row, rows) {
        if (!row->is_compared || !is_same_pair(pair, row))
            continue;
        const char *name = row->board + puzzle_length + (row->board[puzzle_length] == '/');
        const double y = plot_add_row(p, row->is_pooled ? "all boards" : name);
        plot_add_comparison(p, row->result, y);
        plot_add_factor(p, row->result, y);
    }
    const char *caption =
        pair->first == pair->second
            ? text_intern("%.*s %s, after against before", puzzle_length, pair->board, pair->second)
            : text_intern("%.*s: %s against %s", puzzle_length, pair->board, pair->second,
                          pair->first);
    g_autoptr(GPtrArray) legend = verdict_legend();
    page_plot(pg, p, caption, legend);
}

bool verdicts_save(const GPtrArray *rows, const char *command, const char *closing,
                   const char *folder, failure *error) {
    const char *tally = verdicts_tally(rows);
    g_autoptr(page) pg = page_new(text_intern("Verdicts: %s", *tally ? tally : "none"), command);
    g_auto(GStrv) rooms = verdicts_headroom(rows);
    for (GStrv text = rooms; *text; text++)
        page_add(pg, "<p class=\"lead\">%s</p>\n", *text);
    page_add(pg, "<div class=\"plots wide\">\n");
    for (guint i = 0, first; i < rows->len; i++)
        if (g_ptr_array_find_with_equal_func((GPtrArray *)rows, rows->pdata[i], is_same_pair,
                                             &first) &&
            first == i)
            add_pair(pg, rows, rows->pdata[i]);
    page_add(pg, "</div>\n");
    g_autoptr(table) t = verdicts_table(rows, TABLE_HTML);
    if (rows->len > 0) {
        page_table(pg, t);
        page_add(pg, "<p class=\"hint\">%s Bars are the intervals.</p>\n", closing);
    }
    return page_save(pg, verdicts_json(rows), "verdicts.json", folder, error);
}
