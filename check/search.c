/* The search: which board comes next, and what it takes for a failure to count. */
#include "base/clock.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "base/units.h"
#include "check/inquiry.h"
#include "check/overflow.h"
#include "check/pool.h"
#include "check/sift.h"
#include "check/sketch.h"
#include "check/suite.h"
#include "check/tally.h"

enum {
    MOST_FAULTS = 6,
    /* After a slow board only smaller ones are tried, but never fewer sizes than this. */
    LEAST_CEILING = 12,
    SIFTED_CELLS_PER_SECOND = 20000000
};

/* Of the program's time per board: what sifting may add, and what the sanitizers may take. */
static const double SIFTING_SHARE = 0.25, SANITIZED_SHARE = 0.2, SANITIZED_SHARE_OF_SUITE = 1;
static const double MOST_SIFTING_SECONDS = 0.03;

typedef struct {
    inquiry *q;
    const GPtrArray *suite;
    size_t suite_next; /* goes round the suite once for each of --runs */
    sifter *fresh;
    double began; /* moves on by the time spent confirming, which is extra */
    int32_t ceiling;
    double board_seconds; /* a moving average */
    double seconds_in[RUN_MODES];
    GQueue to_sanitize; /* boards that it got right */
    bool sanitizes;
    bool has_wavered;  /* a screen has passed a board that an earlier one refused */
    verdict seen_once; /* the last failure that its board did not show again */
    char *doubt;       /* the warning about it, which the inquiry owns */
    failure error;
} search;

static double elapsed(const search *s) {
    return clock_now() - s->began;
}

static bool has_time(const search *s) {
    return !interrupted() && (s->q->options->inputs || elapsed(s) < s->q->options->seconds);
}

static bool sanitizers_are_due(search *s) {
    const trial *head = g_queue_peek_head(&s->to_sanitize);
    if (!s->sanitizes || !head)
        return false;
    const double share = head->from == FROM_SIFTING ? SANITIZED_SHARE : SANITIZED_SHARE_OF_SUITE;
    return s->q->options->inputs || s->seconds_in[RUN_SANITIZED] < share * s->seconds_in[RUN_PLAIN];
}

/* The slower the program, the more each of its boards is worth sifting. */
static trial *fresh_trial(search *s) {
    const double seconds = SIFTING_SHARE * s->board_seconds / (double)s->q->options->jobs;
    const double effort = MIN(seconds, MOST_SIFTING_SECONDS) * SIFTED_CELLS_PER_SECOND;
    const int32_t most = MIN(s->ceiling, s->q->prog->p->judge.max_side);
    board b = sift(s->fresh, sift_side(s->fresh, most), (size_t)effort);
    trial *t = trial_new(s->q->prog->p, &b, FROM_SIFTING, NULL);
    board_clear(&b);
    return t;
}

static trial *next(void *context, run_mode *mode) {
    search *s = context;
    if (!has_time(s))
        return NULL;
    if (sanitizers_are_due(s)) {
        *mode = RUN_SANITIZED;
        return g_queue_pop_head(&s->to_sanitize);
    }
    if (s->suite_next < (size_t)s->q->options->runs * s->suite->len) {
        trial *t = trial_copy(s->suite->pdata[s->suite_next % s->suite->len]);
        t->is_repeat = s->suite_next++ >= s->suite->len;
        *mode = suite_measures(t) ? RUN_PLAIN : RUN_WARM;
        return t;
    }
    *mode = RUN_WARM;
    return s->q->options->inputs ? NULL : fresh_trial(s);
}

static bool still_wanted(void *context, const trial *t) {
    const search *s = context;
    if (t->is_repeat && inquiry_findings(s->q))
        return false;
    return has_time(s) && (t->from == FROM_USER || board_side(&t->b) <= s->ceiling);
}

static fault *fault_like(const inquiry *q, const verdict *v) {
    for (guint i = 0; i < q->faults->len; i++)
        if (verdict_same_failure(&g_array_index(q->faults, fault, i).v, v))
            return &g_array_index(q->faults, fault, i);
    return NULL;
}

static bool is_known(const inquiry *q, const verdict *v) {
    return fault_like(q, v) || q->faults->len >= MOST_FAULTS;
}

/* Not for slowness: such a board may be only just over the limit. */
static void keep_if_smaller(const inquiry *q, const trial *t, const verdict *v) {
    fault *f = fault_like(q, v);
    if (f && v->kind != FINDING_SLOW && board_cells(&t->b) < board_cells(&f->smallest)) {
        board_clear(&f->smallest);
        f->smallest = sketch_copy(&t->b);
    }
}

static bool add_fault(search *s, const trial *t, tally *count, double found_at) {
    verdict *v = &count->same;
    if (!overflow_examine(s->q->prog, t, v, &s->error))
        return false;
    const fault f = {trial_copy(t), *v, count->often, sketch_copy(&t->b),
                     g_strdup_printf("First seen after %s, on board %zu (%s, %d×%d).",
                                     seconds_text(found_at).text, inquiry_boards(s->q),
                                     t->name ? t->name : "fresh", t->b.rows, t->b.cols)};
    g_array_append_val(s->q->faults, f);
    inquiry_keep(s->q, &f);
    s->sanitizes = s->sanitizes && v->mode != RUN_SANITIZED;
    if (verdict_same_failure(&s->seen_once, v))
        g_ptr_array_remove(s->q->warnings, g_steal_pointer(&s->doubt));
    progress_say("%s: found on a %d×%d board after %s",
                 v->mode == RUN_SANITIZED ? "undefined behaviour" : FINDING_KIND_NAMES[v->kind],
                 t->b.rows, t->b.cols, seconds_text(found_at).text);
    return true;
}

static void warn_unconfirmed(search *s, const trial *t, const tally *count) {
    g_ptr_array_remove(s->q->warnings, s->doubt);
    s->doubt = g_strdup_printf("One run on a %d×%d board failed, and the next did not (%d were "
                               "tried), so it is no finding: %s %s.",
                               t->b.rows, t->b.cols, count->often.runs - 1, s->q->prog->name,
                               count->same.what);
    g_ptr_array_add(s->q->warnings, s->doubt);
    if (!count->is_borderline)
        s->seen_once = count->same;
}

/* No machine makes a program print another answer, so once is enough for that. Anything else must
 * show twice, on any boards; but not by being only just over a limit. */
static bool is_proven(const search *s, const tally *count) {
    const verdict *v = &count->same;
    if (count->often.showed > 1 || (v->kind == FINDING_WRONG && !v->is_silent))
        return true;
    return !count->is_borderline && verdict_same_failure(&s->seen_once, v);
}

/* Fails only with the machine. `other` gets a failure of another sort that the board showed. */
static bool try_to_prove(search *s, const trial *t, const verdict *v, verdict *other) {
    const double found_at = elapsed(s);
    if (!is_known(s->q, v)) {
        tally count = {.often = {1, 1}, .same = *v};
        if (!tally_runs(s->q->prog, t, &count, &s->error))
            return false;
        *other = count.other;
        if (!is_proven(s, &count))
            warn_unconfirmed(s, t, &count);
        else if (!add_fault(s, t, &count, found_at))
            return false;
    }
    if (v->kind == FINDING_SLOW && is_known(s->q, v))
        s->ceiling = MIN(s->ceiling, MAX(LEAST_CEILING, board_side(&t->b) / 2));
    keep_if_smaller(s->q, t, v);
    s->began += elapsed(s) - found_at;
    return true;
}

static bool confirm(search *s, const trial *t, const verdict *suspected) {
    verdict other = {0}, ignored;
    return try_to_prove(s, t, suspected, &other) &&
           (!other.failed || try_to_prove(s, t, &other, &ignored));
}

static void stop_sanitizing(search *s) {
    if (s->sanitizes)
        g_ptr_array_add(s->q->warnings, g_strdup("It was not run under ASan and UBSan: they cannot "
                                                 "start here, as under ulimit -v."));
    s->sanitizes = false;
}

static void count(search *s, const trial *t, const verdict *v) {
    stage_count *stage = v->mode == RUN_SANITIZED ? &s->q->sanitized : &s->q->stages[t->from];
    stage->boards += v->mode == RUN_SANITIZED || !t->is_repeat;
    stage->largest_side = MAX(stage->largest_side, board_side(&t->b));
    s->seconds_in[v->mode] += v->wall_seconds;
    if (v->mode != RUN_SANITIZED && !trial_is_large(t))
        s->board_seconds += (v->wall_seconds - s->board_seconds) / 16;
    inquiry_measure(s->q, t, v);
    const double limit = s->q->options->seconds;
    progress_show(elapsed(s) / limit, limit - elapsed(s), "%s boards, %zu found",
                  count_text((double)inquiry_boards(s->q)).text, inquiry_findings(s->q));
}

static bool judged(void *context, const trial *t, const verdict *v) {
    search *s = context;
    if (v->never_began) {
        stop_sanitizing(s);
        return true;
    }
    count(s, t, v);
    s->has_wavered = s->has_wavered || (t->is_repeat && v->mode == RUN_WARM);
    if (v->failed)
        return confirm(s, t, v) && !(s->q->options->stops_at_first && inquiry_findings(s->q));
    if (s->sanitizes && v->mode == RUN_PLAIN && !t->is_repeat &&
        (t->from != FROM_SIFTING || !s->to_sanitize.length))
        g_queue_push_tail(&s->to_sanitize, trial_copy(t));
    return true;
}

bool inquiry_search(inquiry *q, const GPtrArray *suite, failure *why) {
    g_autoptr(sifter) fresh = sifter_new(q->prog->p, q->options->kept, q->options->seed);
    search s = {.q = q,
                .suite = suite,
                .fresh = fresh,
                .began = clock_now(),
                .ceiling = GT_MAX_SIDE,
                .sanitizes = q->prog->commands[RUN_SANITIZED] != NULL};
    const pool_job job = {q->prog, q->options->jobs, next, still_wanted, judged, &s};
    pool_run(&job, &s.error);
    g_queue_clear_full(&s.to_sanitize, (GDestroyNotify)trial_free);
    if (s.has_wavered && !inquiry_findings(q))
        g_ptr_array_add(
            q->warnings,
            g_strdup("In a warm runtime it failed on a board and then passed it, but no "
                     "plain run failed. It may fail rarely; give it more --time."));
    q->search_seconds = elapsed(&s);
    q->boards_sifted = sifter_boards_seen(fresh);
    q->suite_size = suite->len;
    return s.error.code == STATUS_OK || fail(why, s.error.code, "%s", s.error.message);
}
