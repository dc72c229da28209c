#include "fuzz/campaign/confirm.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "findings/cause/cause.h"
#include "findings/shrink.h"
#include "generate/recipe/paint.h"

static const double FIRST_SECONDS = 1, QUICK_SECONDS = 0.25;
/* Enough calls to wrap a counter of 8 bits, and one of 16. */
enum { MANY_CALLS = 300, MOST_CALLS = 70000, BATCH = 32 };

/* A board that passes gets more fresh processes, in case it fails only by chance. */
enum { FRESH_RUNS = 200 };
static const double FRESH_RUNS_SECONDS = 1;
/* While shrinking, a miss only loses one candidate, so this part of the reliable runs will do. */
enum { SHRINKING_RUNS_DIVISOR = 7 };

static recipe *read_input(const GPtrArray *inputs, guint index) {
    gsize length;
    const uint8_t *bytes = g_bytes_get_data(inputs->pdata[index], &length);
    recipe *r = g_new(recipe, 1);
    recipe_read(r, bytes, length);
    return r;
}

static bool try_board(const probe *pr, confirmation *found, failure *error) {
    if (!probe_boards(pr, &found->b, 1, &found->reply, error))
        return false;
    const bool fails = found->reply.seen != OUTCOME_OK && !found->reply.in_reference;
    found->stands = fails ? SUSPECT_CONFIRMED : SUSPECT_CLEARED;
    return true;
}

static bool try_recipe(const probe *pr, const recipe *r, confirmation *found, failure *error) {
    board_replace(&found->b, paint(pr->t->p, r));
    return try_board(pr, found, error);
}

/* A right but quadratic variant also runs out of time on a large board. So the same picture is
 * scaled down for as long as it stays dear, and only the last of those must pass within the full
 * time limit. What fails then has fallen off a cliff, or is within the judge's limits. */
static bool weigh_cost(probe *pr, recipe *r, confirmation *found, failure *error) {
    const puzzle *p = pr->t->p;
    probe_set_limit(pr, QUICK_SECONDS);
    for (int32_t side; (side = recipe_side(p, r)) > p->judge.max_side;) {
        const cell size = recipe_size(p, r);
        const int32_t smaller = MAX(side * 3 / 4, p->judge.max_side);
        recipe_resize(r, MIN(size.row, smaller), MIN(size.col, smaller));
        if (!try_recipe(pr, r, found, error))
            return false;
        if (!outcome_is_cost(found->reply.seen)) {
            recipe_resize(r, size.row, size.col);
            break;
        }
    }
    probe_set_limit(pr, FULL_SECONDS);
    if (!try_recipe(pr, r, found, error))
        return false;
    if (found->stands == SUSPECT_CLEARED)
        found->stands = SUSPECT_COSTLY;
    return true;
}

static void set_earlier(probe *pr, const GPtrArray *inputs, guint first, guint end) {
    g_array_set_size(pr->earlier, 0);
    for (guint i = first; i < end; i++) {
        g_autofree recipe *r = read_input(inputs, i);
        g_array_append_vals(pr->earlier, (board[]){paint(pr->t->p, r)}, 1);
    }
}

/* If it fails on one of the earlier boards, that one will do. */
static void adopt_earlier_failure(probe *pr, confirmation *found) {
    const guint passed = found->reply.earlier_passed;
    if (passed == pr->earlier->len)
        return;
    board_swap(&found->b, &g_array_index(pr->earlier, board, passed));
    g_array_set_size(pr->earlier, passed);
}

/* The simplest histories first. The first input is the largest board that the process had seen. */
static bool try_histories(probe *pr, const GPtrArray *inputs, confirmation *found, failure *error) {
    const guint last = inputs->len - 1, previous = last ? last - 1 : 0;
    const struct {
        guint first, end;
        uint32_t calls;
    } histories[] = {{0, 0, 2},          {previous, last, 1}, {0, MIN(last, 1), 1},
                     {0, 0, MANY_CALLS}, {0, last, 1},        {0, 0, MOST_CALLS}};
    for (size_t i = 0; i < G_N_ELEMENTS(histories) && found->stands == SUSPECT_CLEARED; i++) {
        pr->runs = 1;
        pr->calls = histories[i].calls;
        set_earlier(pr, inputs, histories[i].first, histories[i].end);
        if (!try_board(pr, found, error))
            return false;
    }
    return true;
}

/* A rare failure by chance also shows in a long history, but needs none: any calls will do. */
static bool drop_history_of_chance(probe *pr, confirmation *found, failure *error) {
    g_autoptr(GArray) none = g_array_new(FALSE, FALSE, sizeof(board));
    probe alone = *pr;
    alone.earlier = none;
    alone.calls = MOST_CALLS;
    probe_reply reply;
    if (!probe_boards(&alone, &found->b, 1, &reply, error))
        return false;
    if (reply.seen != OUTCOME_OK) {
        g_array_set_size(pr->earlier, 0);
        pr->calls = MOST_CALLS;
        found->reply = reply;
    }
    return true;
}

/* Leaves the probe with no more than it takes to repeat the failure. */
static bool settle(probe *pr, confirmation *found, failure *error) {
    recurrence counted;
    if (!probe_count(pr, &found->b, &found->reply, &counted, error))
        return false;
    adopt_earlier_failure(pr, found);
    if (counted.runs == 1)
        pr->calls = MAX(found->reply.call, 1);
    else if (pr->earlier->len > 0 && !(drop_history_of_chance(pr, found, error) &&
                                       probe_count(pr, &found->b, &found->reply, &counted, error)))
        return false;
    pr->runs = counted.runs;
    pr->runs_seconds = 0;
    return true;
}

bool confirm(probe *pr, const GPtrArray *inputs, outcome suspected, confirmation *found,
             failure *error) {
    *found = (confirmation){.stands = SUSPECT_CLEARED};
    if (inputs->len == 0)
        return true;
    g_autofree recipe *r = read_input(inputs, inputs->len - 1);
    /* A call that only just overran under the engine may only just pass here. */
    pr->seconds = suspected == OUTCOME_SLOW ? FIRST_SECONDS / 2 : FIRST_SECONDS;
    pr->runs = FRESH_RUNS;
    pr->runs_seconds = FRESH_RUNS_SECONDS;
    if (!try_recipe(pr, r, found, error))
        return false;
    probe_set_limit(pr, FULL_SECONDS);
    const bool tried = found->stands == SUSPECT_CLEARED
                           ? try_histories(pr, inputs, found, error)
                           : !outcome_is_cost(found->reply.seen) || weigh_cost(pr, r, found, error);
    return tried && (found->stands != SUSPECT_CONFIRMED || settle(pr, found, error));
}

typedef struct {
    probe *pr;
    const confirmation *found;
    uint64_t failed_hash; /* of the last candidate that failed */
    probe_reply failed_as;
    double deadline; /* of the search for a cause */
} shrinking;

static bool fails_alike(const shrinking *s, const probe_reply *reply) {
    const outcome wanted = s->found->reply.seen;
    return (reply->seen == wanted || (outcome_is_cost(reply->seen) && outcome_is_cost(wanted))) &&
           !reply->in_reference && reply->earlier_passed == s->pr->earlier->len;
}

static size_t find_failing(const board *candidates, size_t count, void *context) {
    shrinking *s = context;
    probe_reply reply;
    for (size_t first = 0; first < count; first += reply.candidate + 1) {
        if (!probe_boards(s->pr, candidates + first, count - first, &reply, NULL))
            break;
        if (!fails_alike(s, &reply))
            continue;
        s->failed_hash = board_hash(&candidates[first + reply.candidate]);
        s->failed_as = reply;
        return first + reply.candidate;
    }
    return count;
}

/* Not for a cost, whose candidates have failed only under a short limit. */
static void keep(const board *smallest, void *context) {
    const shrinking *s = context;
    if (s->found->keep && !outcome_is_cost(s->found->reply.seen) &&
        board_hash(smallest) == s->failed_hash)
        s->found->keep(smallest, &s->failed_as, s->found->context);
}

static bool fails_after(GArray *earlier, const void *context) {
    const shrinking *s = context;
    probe other = *s->pr;
    other.earlier = earlier;
    return find_failing(&s->found->b, 1, &(shrinking){.pr = &other, .found = s->found}) == 0;
}

static size_t find_failing_earlier(const board *candidates, size_t count, void *context) {
    g_autoptr(GArray) earlier = g_array_new(FALSE, FALSE, sizeof(board));
    g_array_append_vals(earlier, candidates, 1);
    return fails_after(earlier, context) ? 0 : count;
}

/* A board that the variant declines says nothing about it. */
static void ask(const board *boards, size_t count, bool expects_failures, subject_reply *replies,
                void *context) {
    (void)expects_failures;
    const shrinking *s = context;
    probe_reply reply;
    for (size_t first = 0; first < count && clock_now() < s->deadline;
         first += reply.candidate + 1) {
        if (!probe_boards(s->pr, boards + first, count - first, &reply, NULL))
            return;
        const size_t end = reply.seen == OUTCOME_OK ? count : first + reply.candidate;
        for (size_t i = first; i < end; i++)
            replies[i].result = variant_declines(s->pr->v, &boards[i]) ? REPLY_NONE : REPLY_PASSES;
        const int64_t answer = puzzle_printed_answer(s->pr->t->p, reply.answer);
        if (fails_alike(s, &reply))
            replies[end] =
                (subject_reply){REPLY_FAILS, reply.seen == OUTCOME_WRONG ? answer : NO_ANSWER};
    }
}

static void explain(shrinking *s, shrink_job job, confirmation *found) {
    const size_t cells = board_cells(&found->b);
    const double seconds = CAUSE_TIME_FACTOR * job.seconds;
    s->deadline = clock_now() + seconds;
    found->cause =
        cause_find(&(cause_job){job.p, job.kept, found->reply.seen, seconds, ask, s}, &found->b);
    job.seconds /= 2;
    if (board_cells(&found->b) < cells)
        found->fully_shrunk = shrink(&job, &found->b);
}

static void shrink_boards(probe *pr, confirmation *found, double seconds) {
    shrinking s = {.pr = pr, .found = found};
    const bool is_dear = outcome_is_cost(found->reply.seen) ||
                         (uint64_t)pr->calls * pr->runs > (pr->runs > 1 ? BATCH : MANY_CALLS);
    shrink_job job = {.p = pr->t->p,
                      .kept = pr->v->spec->judge_only ? JUDGE_RULES : OPEN_RULES,
                      .seconds = pr->earlier->len ? seconds / 4 : seconds,
                      .batch = is_dear ? 1 : BATCH,
                      .find_failing = find_failing,
                      .context = &s,
                      .keep = keep};
    shrink_list(pr->earlier, job.seconds, fails_after, &s);
    found->fully_shrunk = shrink(&job, &found->b);
    if (pr->earlier->len == 0 && pr->calls == 1 && pr->runs == 1)
        explain(&s, job, found);
    board *only = pr->earlier->len == 1 ? &g_array_index(pr->earlier, board, 0) : NULL;
    if (!only || !puzzle_accepts(job.p, only, job.kept, NULL))
        return;
    shrink(&(shrink_job){job.p, job.kept, job.seconds, 1, find_failing_earlier, &s, NULL}, only);
    found->fully_shrunk = shrink(&job, &found->b);
}

/* Waiting in full for every candidate would take minutes. So it shrinks with a short limit, and
 * keeps the result if that still fails with much more. */
typedef struct {
    double to_shrink, to_keep;
} shrink_limits;

static bool shrink_with(probe *pr, confirmation *found, shrink_limits allowed, double seconds,
                        probe_report *told, failure *error) {
    confirmation shrunk = *found;
    shrunk.b = board_copy(&found->b);
    probe_set_limit(pr, allowed.to_shrink);
    if (!outcome_is_cost(found->reply.seen))
        pr->seconds = FIRST_SECONDS;
    const uint32_t reliable_runs = pr->runs;
    pr->runs = 1 + reliable_runs / SHRINKING_RUNS_DIVISOR;
    shrink_boards(pr, &shrunk, seconds);
    pr->runs = reliable_runs;
    interrupt_acknowledge();
    probe_set_limit(pr, allowed.to_keep);
    const bool ran = probe_describe(pr, &shrunk.b, told, error);
    if (ran && fails_alike(&(shrinking){.pr = pr, .found = found}, &told->reply)) {
        board_clear(&found->b);
        *found = shrunk;
        return true;
    }
    board_clear(&shrunk.b);
    told->what = NULL;
    return ran;
}

bool confirmation_shrink(probe *pr, confirmation *found, double seconds, probe_report *told,
                         failure *error) {
    static const shrink_limits FOR_COST[] = {{0.06, 2}, {1, 0.6}, {0, 0}};
    static const shrink_limits FOR_REST[] = {{FULL_SECONDS, FULL_SECONDS}, {0, 0}};
    const shrink_limits *allowed = outcome_is_cost(found->reply.seen) ? FOR_COST : FOR_REST;
    for (; allowed->to_keep > 0 && !told->what; allowed++)
        if (!shrink_with(pr, found, *allowed, interrupt_acknowledge() ? 1 : seconds, told, error))
            return false;
    if (!told->what) {
        probe_set_limit(pr, FULL_SECONDS);
        told->reply = found->reply;
        if (!probe_explain(pr, &found->b, told, error))
            return false;
    }
    /* A few runs in a row can fail by luck, so what needed many before keeps them. */
    pr->runs = told->counted.runs > 1 ? told->counted.runs : pr->runs;
    return true;
}

finding confirmation_finding(const confirmation *found, const probe_report *told) {
    return (finding){.kind = told->reply.seen,
                     .b = &found->b,
                     .what = told->what,
                     .details = told->details,
                     .often = told->counted.often,
                     .cause = found->cause,
                     .fully_shrunk = found->fully_shrunk};
}
