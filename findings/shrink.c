/* Shrinks in two phases. The descent applies edits from coarse to fine until none helps, the cheap
 * ones first, because one try may cost seconds. The wander then leaves that local minimum: it
 * steps sideways to other failing boards and descends from those, until that stops paying. */
#include "findings/shrink.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "findings/measure.h"
#include "generate/edits.h"
#include "generate/packed.h"
#include "generate/symbols/change.h"
#include "puzzles/ends.h"

enum {
    BATCH_CELLS = 1 << 24,
    /* The search gives up after both this many tries and this long without a gain; or a share of
     * its time, or as long as the last gain took to reach, if those are more. */
    FRUITLESS_TRIES = 400,
    FRUITLESS_SECONDS = 3,
    /* Where tries are cheap, or few boards are left to try, the wander ends sooner. */
    FRUITLESS_BOARDS = 60000,
    /* A subject is unlikely to have a limit below this on any measure. */
    LEAST_LIMIT = 24
};

static const double KEEP_SECONDS = 0.5, FRUITLESS_SHARE = 0.3;

typedef struct {
    const shrink_job *job;
    board *best;
    board current;     /* fails, and has as many cells as the best */
    GHashTable *tried; /* hashes of boards, so that none is paid for twice */
    rng random;
    double began, gained_at, kept_at;
    size_t made_since_gain, tried_since_gain;
    bool wandering, was_cut_short;
} search;

typedef struct {
    edit *make;
    size_t (*first_step)(const edit_site *at); /* halved down to 1; NULL to use `step` alone */
    size_t step;
    size_t levels; /* the most steps to use; 0 for all */
    bool sideways; /* any failing board that has no more cells will do, and ends the pass */
} pass;

typedef struct {
    GArray *boards, *indexes;
} batch;

static edit_site site(search *s, size_t step) {
    return (edit_site){{s->job->p, s->job->kept, &s->random}, &s->current, step};
}

static bool is_smaller(const puzzle *p, const board *a, const board *b) {
    if (board_cells(a) != board_cells(b))
        return board_cells(a) < board_cells(b);
    if (p->symbols) {
        const size_t spare_a = symbols_spare(p->symbols, a), spare_b = symbols_spare(p->symbols, b);
        return spare_a != spare_b ? spare_a < spare_b
                                  : symbols_weight(p->symbols, a) < symbols_weight(p->symbols, b);
    }
    const size_t walls_a = board_wall_count(a), walls_b = board_wall_count(b);
    return walls_a != walls_b ? walls_a < walls_b : ends_distance(p, a) < ends_distance(p, b);
}

static bool best_is_least_possible(search *s) {
    edit_site at = site(s, 1);
    at.from = s->best;
    return board_side(s->best) == edit_least_side(&at) && edit_spare_walls(&at) == 0 &&
           !s->best->symbol;
}

static bool must_stop(search *s) {
    const double now = clock_now();
    if (best_is_least_possible(s))
        return true;
    s->was_cut_short = interrupted() || now - s->began >= s->job->seconds;
    if (s->was_cut_short)
        return true;
    if (s->wandering && s->made_since_gain > FRUITLESS_BOARDS)
        return true;
    const double patience = MAX(FRUITLESS_SECONDS, FRUITLESS_SHARE * s->job->seconds);
    return s->tried_since_gain > FRUITLESS_TRIES &&
           now - s->gained_at > MAX(patience, s->gained_at - s->began);
}

static gpointer key_of(const board *b) {
    return GSIZE_TO_POINTER(board_hash(b));
}

static bool is_worth_trying(search *s, const pass *way, const board *b) {
    const bool wanted = way->sideways ? board_cells(b) <= board_cells(&s->current)
                                      : is_smaller(s->job->p, b, &s->current);
    return wanted && puzzle_accepts(s->job->p, b, s->job->kept, NULL) &&
           g_hash_table_add(s->tried, key_of(b));
}

/* Moves *index past the boards that it makes. */
static void fill(search *s, const pass *way, size_t step, size_t *index, batch *next) {
    const size_t room = MAX(1, MIN(s->job->batch, BATCH_CELLS / board_cells(&s->current)));
    const edit_site at = site(s, step);
    board made;
    for (; next->boards->len < room && !must_stop(s) && way->make(&at, *index, &made); ++*index) {
        s->made_since_gain++;
        if (is_worth_trying(s, way, &made)) {
            g_array_append_val(next->boards, made);
            g_array_append_val(next->indexes, *index);
        } else {
            board_clear(&made);
        }
    }
}

static void adopt(search *s, board *failing) {
    board_clear(&s->current);
    s->current = *failing;
    *failing = (board){0};
    board copy;
    if (!is_smaller(s->job->p, &s->current, s->best) || !board_copy(&copy, &s->current, NULL))
        return;
    board_clear(s->best);
    *s->best = copy;
    s->gained_at = clock_now();
    s->made_since_gain = s->tried_since_gain = 0;
}

static void keep_gains(search *s) {
    if (!s->job->keep || s->gained_at <= s->kept_at || clock_now() - s->kept_at < KEEP_SECONDS)
        return;
    s->job->keep(s->best, s->job->context);
    s->kept_at = clock_now();
}

/* On a gain, *index goes back to the edit that made it: the same place may give again. */
static bool try_batch(search *s, const batch *next, size_t *index) {
    board *boards = &g_array_index(next->boards, board, 0);
    const size_t count = next->boards->len;
    const size_t failing = s->job->find_failing(boards, count, s->job->context);
    s->tried_since_gain += MIN(failing + 1, count);
    if (failing >= count)
        return false;
    for (size_t untried = failing + 1; untried < count; untried++)
        g_hash_table_remove(s->tried, key_of(&boards[untried]));
    *index = g_array_index(next->indexes, size_t, failing);
    adopt(s, &boards[failing]);
    return true;
}

static void clear_board(gpointer b) {
    board_clear(b);
}

static bool sweep(search *s, const pass *way, size_t step) {
    bool gained = false;
    for (size_t index = 0; !(gained && way->sideways);) {
        g_autoptr(GArray) boards = g_array_new(FALSE, FALSE, sizeof(board));
        g_autoptr(GArray) indexes = g_array_new(FALSE, FALSE, sizeof(size_t));
        g_array_set_clear_func(boards, clear_board);
        batch next = {boards, indexes};
        fill(s, way, step, &index, &next);
        if (boards->len == 0 || must_stop(s))
            break;
        keep_gains(s);
        gained |= try_batch(s, &next, &index);
    }
    return gained;
}

static bool run_pass(search *s, const pass *way) {
    if (!way->first_step)
        return sweep(s, way, way->step);
    const edit_site at = site(s, 1);
    bool gained = false;
    size_t step = way->first_step(&at);
    for (size_t level = 1; step > 0; level++) {
        gained |= sweep(s, way, step);
        step = step == 1 || level == way->levels ? 0 : (step + 1) / 2;
    }
    return gained;
}

static size_t half_the_spare_side(const edit_site *at) {
    return (size_t)(board_side(at->from) - edit_least_side(at) + 1) / 2;
}

static size_t half_the_side(const edit_site *at) {
    return (size_t)board_side(at->from) / 2;
}

/* A smaller board, cut from this one or packed afresh, that is steered to as long a route, or as
 * many turns or states. That costs the subject nothing. */
static bool edit_regrow(const edit_site *at, size_t index, board *out) {
    const measure what = (measure)(index % MEASURE_SIDE);
    const size_t start = index / MEASURE_SIDE;
    if (start >= at->step || !measure_is_affordable(at->g.p, at->from))
        return false;
    const edit_site nearby = {at->g, at->from, 1 + start / 2 % 2};
    const size_t shape = rng_below(at->g.random, (uint32_t)packed_shapes(at->g.p));
    if (!(start % 2 ? edit_packed(&nearby, shape, out) : edit_cut_perturb(at, start, out)))
        return false;
    const int64_t wanted = measure_of(what, at->g.p, at->from);
    if (wanted >= LEAST_LIMIT)
        measure_steer(&at->g, what, wanted, INT64_MAX, out);
    return true;
}

/* After any gain it starts again from the cheapest pass. */
static void descend(search *s, const pass *ways, size_t count) {
    for (size_t i = 0; i < count && !must_stop(s);)
        i = run_pass(s, &ways[i]) ? 0 : i + 1;
}

static const pass OPENING = {.make = edit_growing_rooms};

static const pass DESCENT[] = {
    {.make = edit_clear_walls, .first_step = edit_spare_walls, .levels = 1},
    {.make = edit_crop, .first_step = half_the_spare_side},
    {.make = edit_packed, .first_step = half_the_spare_side},
    {.make = edit_fresh, .step = 16},
    {.make = edit_clear_walls, .first_step = edit_spare_walls, .levels = 4},
    {.make = edit_cut, .first_step = half_the_spare_side},
    {.make = edit_fresh, .step = 48},
    {.make = edit_regrow, .step = 4},
    {.make = edit_clear_walls, .first_step = edit_spare_walls},
    {.make = edit_lighten, .step = 1},
    {.make = edit_move_ends, .first_step = half_the_side},
    {.make = edit_cut_pairs, .step = 1},
    {.make = edit_cut_pairs, .step = 2},
    {.make = edit_reshaped_rooms, .step = 2},
    {.make = edit_reshaped_rooms, .step = 1},
};

static const pass SIDESTEPS[] = {
    {.make = edit_perturb, .step = 32, .sideways = true},
    {.make = edit_perturb, .step = 32, .sideways = true},
    {.make = edit_fresh, .step = 48, .sideways = true},
};

static const pass SHORT_DESCENT[] = {
    {.make = edit_crop, .step = 1},      {.make = edit_clear_walls, .step = 1},
    {.make = edit_cut_pairs, .step = 1}, {.make = edit_cut_perturb, .step = 32},
    {.make = edit_perturb, .step = 32},
};

static void wander(search *s) {
    s->wandering = true;
    s->made_since_gain = 0;
    while (!must_stop(s)) {
        const size_t cells = board_cells(s->best);
        for (size_t i = 0; i < G_N_ELEMENTS(SIDESTEPS); i++)
            run_pass(s, &SIDESTEPS[i]);
        descend(s, SHORT_DESCENT, G_N_ELEMENTS(SHORT_DESCENT));
        if (board_cells(s->best) < cells)
            descend(s, DESCENT, G_N_ELEMENTS(DESCENT));
    }
}

bool shrink(const shrink_job *job, board *b) {
    search s = {.job = job, .best = b, .random = {board_hash(b)}, .began = clock_now()};
    if (!puzzle_accepts(job->p, b, job->kept, NULL) || !board_copy(&s.current, b, NULL))
        return true;
    s.gained_at = s.kept_at = s.began;
    s.tried = g_hash_table_new(NULL, NULL);
    g_hash_table_add(s.tried, key_of(b));
    run_pass(&s, &OPENING);
    descend(&s, DESCENT, G_N_ELEMENTS(DESCENT));
    wander(&s);
    g_hash_table_destroy(s.tried);
    board_clear(&s.current);
    return !s.was_cut_short;
}

bool shrink_list(GArray *list, double seconds, bool (*fails)(GArray *rest, const void *context),
                 const void *context) {
    const double deadline = clock_now() + seconds;
    for (guint span = list->len / 2; span > 0; span /= 2) {
        for (guint at = 0; at + span <= list->len && clock_now() < deadline && !interrupted();) {
            g_autoptr(GArray) rest = g_array_new(FALSE, FALSE, g_array_get_element_size(list));
            g_array_remove_range(g_array_append_vals(rest, list->data, list->len), at, span);
            if (fails(rest, context))
                g_array_remove_range(list, at, span);
            else
                at += span;
        }
    }
    return clock_now() < deadline && !interrupted();
}
