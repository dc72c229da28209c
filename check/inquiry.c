#include "check/inquiry.h"

#include <math.h>

static void fault_clear(gpointer each) {
    fault *f = each;
    board_clear(&f->smallest);
    trial_free(f->t);
    g_free(f->first_seen);
}

inquiry inquiry_new(const check_options *options, const program *prog) {
    const inquiry q = {.options = options,
                       .prog = prog,
                       .faults = g_array_new(FALSE, FALSE, sizeof(fault)),
                       .warnings = g_ptr_array_new_with_free_func(g_free),
                       .seconds_by_side = g_array_new(FALSE, TRUE, sizeof(double))};
    g_array_set_clear_func(q.faults, fault_clear);
    if (prog->note)
        g_ptr_array_add(q.warnings, g_strdup(prog->note));
    return q;
}

void inquiry_clear(inquiry *q) {
    g_free(q->folder);
    json_decref(q->draft);
    g_array_unref(q->faults);
    g_ptr_array_unref(q->warnings);
    g_array_unref(q->seconds_by_side);
}

void inquiry_measure(inquiry *q, const trial *t, const verdict *v) {
    if (v->mode != RUN_PLAIN)
        return;
    if (v->cpu_seconds > q->slowest.cpu_seconds)
        q->slowest = *v;
    if (v->peak_bytes > q->largest.peak_bytes)
        q->largest = *v;
    const guint side = (guint)board_side(&t->b);
    if (side >= q->seconds_by_side->len)
        g_array_set_size(q->seconds_by_side, side + 1);
    double *most = &g_array_index(q->seconds_by_side, double, side);
    *most = fmax(*most, v->failed && v->kind == FINDING_SLOW ? INFINITY : v->cpu_seconds);
}

size_t inquiry_boards(const inquiry *q) {
    size_t boards = 0;
    for (int from = 0; from < ORIGIN_COUNT; from++)
        boards += q->stages[from].boards;
    return boards;
}

size_t inquiry_findings(const inquiry *q) {
    size_t findings = 0;
    for (guint i = 0; i < q->faults->len; i++)
        findings += g_array_index(q->faults, fault, i).v.mode == RUN_PLAIN;
    return findings;
}
