/* The slope of a log-log line through the larger half of the sizes. Small boards mostly show fixed
 * costs and caches. */
#include "bench/growth.h"

#include "base/statistics.h"

#include <math.h>

/* Below this a peak is mostly rounding to whole pages. */
static const double LEAST_FITTED_BYTES = 32768;

static double exponent(run_row *const *rows, size_t count, bool of_memory) {
    g_autofree double *x = g_new(double, count), *y = g_new(double, count);
    size_t points = 0;
    for (size_t i = 0; i < count; i++) {
        if (of_memory && rows[i]->peak_bytes < LEAST_FITTED_BYTES)
            continue;
        x[points] = log(rows[i]->size);
        y[points++] = log(of_memory ? rows[i]->peak_bytes : run_row_seconds(rows[i]));
    }
    return points < 2 ? NAN : least_squares_slope(x, y, points);
}

static void fit_series(run *r, const run_row *of) {
    g_autoptr(GPtrArray) series = g_ptr_array_new();
    for (guint i = 0; i < r->rows->len; i++) {
        run_row *row = r->rows->pdata[i];
        if (!run_rows_share_variant(row, of))
            continue;
        if (row->result == OUTCOME_WRONG)
            return;
        if (row->result == OUTCOME_OK && row->generated && g_str_equal(row->family, of->family))
            g_ptr_array_add(series, row);
    }
    if (series->len < 2)
        return;
    const size_t count = MAX(2, series->len / 2);
    run_row *const *rows = (run_row *const *)series->pdata + series->len - count;
    run_growth *growth = g_new(run_growth, 1);
    *growth = (run_growth){g_strdup(of->puzzle),        g_strdup(of->variant),
                           g_strdup(of->family),        exponent(rows, count, false),
                           exponent(rows, count, true), rows[0]->size,
                           rows[count - 1]->size};
    g_ptr_array_add(r->growth, growth);
}

void growth_fit(run *r) {
    for (guint i = 0; i < r->rows->len; i++) {
        const run_row *row = r->rows->pdata[i];
        if (!run_find_growth(r, row->puzzle, row->variant, row->family))
            fit_series(r, row);
    }
}
