/* The search: which board comes next, and what it takes for a failure to count. */
#include "base/clock.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "base/units.h"
#include "check/breed.h"
#include "check/pool.h"
#include "check/rerun.h"
#include "check/state.h"
#include "check/suite.h"
#include "subjects/programs/overflow.h"

enum {
    MOST_FAILURES = 6,
    /* After a slow board only smaller ones are tried, but never fewer sizes than this. */
    LEAST_CEILING = 12,
    BRED_CELLS_PER_SECOND = 20000000
};

/* Of the program's time per board: what breeding may add, and what the sanitizers may take. */
static const double BREEDING_SHARE = 0.25, SANITIZED_SHARE = 0.2, SANITIZED_SHARE_OF_SUITE = 1;
static const double MOST_BREEDING_SECONDS = 0.03;

typedef struct {
    check_state *q;
    const GPtrArray *suite;
    size_t suite_next; /* goes round the suite once for each of --runs */
    breeder *fresh;
    double began; /* moves on by the time spent confirming, which is extra */
    int32_t ceiling;
    double board_seconds; /* a moving average */
    double seconds_in[RUN_MODES];
    GQueue to_sanitize; /* boards that it got right */
    bool sanitizes;
    bool has_wavered;     /* a screen has passed a board that an earlier one refused */
    judged_run seen_once; /* the last failure that its board did not show again */
    char *doubt;          /* the warning about it, which the check owns */
    failure error;
} search;

static double elapsed(const search *s) {
    return clock_now() - s->began;
}

static bool has_time(const search *s) {
    return !interrupted() && (s->q->options->inputs || elapsed(s) < s->q->options->seconds);
}

static bool sanitizers_are_due(search *s) {
    const test_case *head = g_queue_peek_head(&s->to_sanitize);
    if (!s->sanitizes || !head)
        return false;
    const double share = head->from == FROM_BREEDING ? SANITIZED_SHARE : SANITIZED_SHARE_OF_SUITE;
    return s->q->options->inputs || s->seconds_in[RUN_SANITIZED] < share * s->seconds_in[RUN_PLAIN];
}

/* The slower the program, the more each of its boards is worth breeding. */
static test_case *fresh_case(search *s) {
    const double seconds = BREEDING_SHARE * s->board_seconds / (double)s->q->options->jobs;
    const double effort = MIN(seconds, MOST_BREEDING_SECONDS) * BRED_CELLS_PER_SECOND;
    const int32_t most = MIN(s->ceiling, s->q->prog->p->judge.max_side);
    board b = breed_board(s->fresh, breed_side(s->fresh, most), (size_t)effort);
    test_case *t = case_new(s->q->prog->p, &b, FROM_BREEDING, NULL);
    board_clear(&b);
    return t;
}

static test_case *next(void *context, run_mode *mode) {
    search *s = context;
    if (!has_time(s))
        return NULL;
    if (sanitizers_are_due(s)) {
        *mode = RUN_SANITIZED;
        return g_queue_pop_head(&s->to_sanitize);
    }
    if (s->suite_next < (size_t)s->q->options->runs * s->suite->len) {
        test_case *t = case_copy(s->suite->pdata[s->suite_next % s->suite->len]);
        t->is_repeat = s->suite_next++ >= s->suite->len;
        *mode = suite_measures(t) ? RUN_PLAIN : RUN_WARM;
        return t;
    }
    *mode = RUN_WARM;
    return s->q->options->inputs ? NULL : fresh_case(s);
}

static bool still_wanted(void *context, const test_case *t) {
    const search *s = context;
    if (t->is_repeat && check_findings(s->q))
        return false;
    return has_time(s) && (t->from == FROM_USER || board_side(&t->b) <= s->ceiling);
}

static failed_case *failure_like(const check_state *q, const judged_run *v) {
    for (guint i = 0; i < q->failures->len; i++)
        if (run_fails_alike(&g_array_index(q->failures, failed_case, i).v, v))
            return &g_array_index(q->failures, failed_case, i);
    return NULL;
}

static bool is_known(const check_state *q, const judged_run *v) {
    return failure_like(q, v) || q->failures->len >= MOST_FAILURES;
}

/* Not for slowness: such a board may be only just over the limit. */
static void keep_if_smaller(const check_state *q, const test_case *t, const judged_run *v) {
    failed_case *f = failure_like(q, v);
    if (f && v->kind != OUTCOME_SLOW && board_cells(&t->b) < board_cells(&f->smallest)) {
        board_clear(&f->smallest);
        f->smallest = board_duplicate(&t->b);
    }
}

static bool add_failure(search *s, const test_case *t, rerun_count *count, double found_at) {
    judged_run *v = &count->same;
    if (!overflow_examine(s->q->prog, t, v, &s->error))
        return false;
    const failed_case f = {case_copy(t), *v, count->often, board_duplicate(&t->b),
                           g_strdup_printf("First seen after %s, on board %zu (%s, %d×%d).",
                                           seconds_text(found_at).text, check_boards(s->q),
                                           t->name ? t->name : "fresh", t->b.rows, t->b.cols)};
    g_array_append_val(s->q->failures, f);
    check_keep(s->q, &f);
    s->sanitizes = s->sanitizes && v->mode != RUN_SANITIZED;
    if (run_fails_alike(&s->seen_once, v))
        g_ptr_array_remove(s->q->warnings, g_steal_pointer(&s->doubt));
    progress_say("%s: found on a %d×%d board after %s",
                 v->mode == RUN_SANITIZED ? "undefined behaviour" : outcome_kind(v->kind),
                 t->b.rows, t->b.cols, seconds_text(found_at).text);
    return true;
}

static void warn_unconfirmed(search *s, const test_case *t, const rerun_count *count) {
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
static bool is_proven(const search *s, const rerun_count *count) {
    const judged_run *v = &count->same;
    if (count->often.showed > 1 || (v->kind == OUTCOME_WRONG && !v->is_silent))
        return true;
    return !count->is_borderline && run_fails_alike(&s->seen_once, v);
}

/* Fails only with the machine. `other` gets a failure of another sort that the board showed. */
static bool try_to_prove(search *s, const test_case *t, const judged_run *v, judged_run *other) {
    const double found_at = elapsed(s);
    if (!is_known(s->q, v)) {
        rerun_count count = {.often = {1, 1}, .same = *v};
        if (!rerun_case(s->q->prog, t, &count, &s->error))
            return false;
        *other = count.other;
        if (!is_proven(s, &count))
            warn_unconfirmed(s, t, &count);
        else if (!add_failure(s, t, &count, found_at))
            return false;
    }
    if (v->kind == OUTCOME_SLOW && is_known(s->q, v))
        s->ceiling = MIN(s->ceiling, MAX(LEAST_CEILING, board_side(&t->b) / 2));
    keep_if_smaller(s->q, t, v);
    s->began += elapsed(s) - found_at;
    return true;
}

static bool confirm(search *s, const test_case *t, const judged_run *suspected) {
    judged_run other = {0}, ignored;
    return try_to_prove(s, t, suspected, &other) &&
           (other.kind == OUTCOME_OK || try_to_prove(s, t, &other, &ignored));
}

static void stop_sanitizing(search *s) {
    if (s->sanitizes)
        g_ptr_array_add(s->q->warnings, g_strdup("It was not run under ASan and UBSan: they cannot "
                                                 "start here, as under ulimit -v."));
    s->sanitizes = false;
}

static void count(search *s, const test_case *t, const judged_run *v) {
    stage_count *stage = v->mode == RUN_SANITIZED ? &s->q->sanitized : &s->q->stages[t->from];
    stage->boards += v->mode == RUN_SANITIZED || !t->is_repeat;
    stage->largest_side = MAX(stage->largest_side, board_side(&t->b));
    s->seconds_in[v->mode] += v->wall_seconds;
    if (v->mode != RUN_SANITIZED && !case_is_large(t))
        s->board_seconds += (v->wall_seconds - s->board_seconds) / 16;
    check_measure(s->q, t, v);
    const double limit = s->q->options->seconds;
    progress_show(elapsed(s) / limit, limit - elapsed(s), "%s boards, %zu found",
                  count_text((double)check_boards(s->q)).text, check_findings(s->q));
}

static bool judged(void *context, const test_case *t, const judged_run *v) {
    search *s = context;
    if (v->never_began) {
        stop_sanitizing(s);
        return true;
    }
    count(s, t, v);
    s->has_wavered = s->has_wavered || (t->is_repeat && v->mode == RUN_WARM);
    if (v->kind != OUTCOME_OK)
        return confirm(s, t, v) && !(s->q->options->stops_at_first && check_findings(s->q));
    if (s->sanitizes && v->mode == RUN_PLAIN && !t->is_repeat &&
        (t->from != FROM_BREEDING || !s->to_sanitize.length))
        g_queue_push_tail(&s->to_sanitize, case_copy(t));
    return true;
}

bool check_search(check_state *q, const GPtrArray *suite, failure *error) {
    g_autoptr(breeder) fresh = breeder_new(q->prog->p, q->options->kept, q->options->seed);
    search s = {.q = q,
                .suite = suite,
                .fresh = fresh,
                .began = clock_now(),
                .ceiling = GT_MAX_SIDE,
                .sanitizes = q->prog->commands[RUN_SANITIZED] != NULL};
    const pool_job job = {q->prog, q->options->jobs, next, still_wanted, judged, &s};
    pool_run(&job, &s.error);
    g_queue_clear_full(&s.to_sanitize, (GDestroyNotify)case_free);
    if (s.has_wavered && !check_findings(q))
        g_ptr_array_add(
            q->warnings,
            g_strdup("In a warm runtime it failed on a board and then passed it, but no "
                     "plain run failed. It may fail rarely; give it more --time."));
    q->search_seconds = elapsed(&s);
    q->boards_bred = breeder_boards_seen(fresh);
    q->suite_size = suite->len;
    return s.error.code == STATUS_OK || fail(error, s.error.code, "%s", s.error.message);
}
