/* Searches boards of one size for the most work by one variant.
 * Usage: climb FILE    FILE holds a climb_state.
 *
 * As in PerfFuzz, a board is kept if it takes any one edge more often than every board before it,
 * which rewards a costly pattern before it shows in the total. The costliest board of each density
 * is kept too, or the empty room would crowd out every pattern that starts below it. */
#include "base/clock.h"
#include "fuzz/targets/climb_protocol.h"
#include "fuzz/targets/examine.h"
#include "fuzz/targets/work.h"
#include "generate/random.h"
#include "generate/recipe/paint.h"
#include "generate/recipe/themes.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* The part of the time that goes to new boards, before any is improved. */
static const double FRESH_SHARE = 0.15;
enum { DENSITIES = 32, ON_ROUTE_PERCENT = 10, COPY_PERCENT = 15, BY_EDGE_PERCENT = 10, RIVALS = 4 };

typedef struct {
    board b;
    uint64_t work;
    gt_pose *route; /* by `reference`, once it is wanted */
    int64_t poses;
} specimen;

static climb_state *state;
static const puzzle *p;
static const variant *v, *reference;
static rng random_bits;
static int32_t side;

static specimen best, by_density[DENSITIES], by_edge[MAX_EDGES];
static uint32_t most_by_edge[MAX_EDGES], edges_taken[MAX_EDGES];

static int32_t below(int64_t bound) {
    return (int32_t)rng_below(&random_bits, (uint32_t)bound);
}

static void keep(specimen *s, const board *b, uint64_t work) {
    board_clear(&s->b);
    free(s->route);
    *s = (specimen){.b = board_copy(b), .work = work};
}

/* An equal total replaces the old board too, so that the search drifts across plateaus. */
static void keep_if_notable(const board *b, const work_counts *counts) {
    for (uint32_t edge = 0; edge < counts->edges; edge++) {
        if (counts->by_edge[edge] <= most_by_edge[edge])
            continue;
        if (most_by_edge[edge] == 0)
            edges_taken[state->edges++] = edge;
        most_by_edge[edge] = counts->by_edge[edge];
        keep(&by_edge[edge], b, counts->total);
    }
    specimen *alike = &by_density[board_wall_count(b) * DENSITIES / board_cells(b)];
    if (counts->total >= alike->work)
        keep(alike, b, counts->total);
    if (counts->total >= best.work) {
        keep(&best, b, counts->total);
        store_board(&state->worst, b);
        state->work = counts->total;
    }
}

static void stop_at_limit(void) {
    state->worst = state->current;
    state->work = state->most_work;
    _exit(STATUS_OK);
}

static void measure(const board *b) {
    if (!puzzle_accepts(p, b, OPEN_RULES, NULL) || variant_declines(v, b))
        return;
    store_board(&state->current, b);
    state->runs++;
    const gt_board view = board_view(b);
    work_begin(state->most_work, stop_at_limit);
    const int64_t answer = v->spec->solve(&view);
    const work_counts *counts = work_end();
    if (answer != GT_NO_MEMORY)
        keep_if_notable(b, counts);
}

/* The families are what the result is compared with, so the search may not borrow from them. */
static bool uses_family(const recipe *r) {
    for (size_t i = 0; i < r->count; i++)
        if (r->strokes[i].brush == BRUSH_FAMILY)
            return true;
    return false;
}

/* Mostly a repeated tile: what is costly once is then costly everywhere. */
static board fresh_board(void) {
    static recipe r;
    recipe_resize(&r, side, side);
    r.for_judge = v->spec->judge_only;
    do
        random_picture(p, &random_bits, &r);
    while (uses_family(&r) || (r.count > 0 && r.strokes[0].brush != BRUSH_TILE && below(100) > 0));
    return paint(p, &r);
}

/* Now and then late on the route, where a change leaves the work before it as it was. */
static cell choose_cell(specimen *s) {
    const gt_board view = board_view(&s->b);
    const bool on_route = below(100) < ON_ROUTE_PERCENT;
    if (on_route && s->poses == 0)
        s->poses = reference->spec->route(&view, &s->route);
    if (!on_route || s->poses < 1)
        return (cell){below(side), below(side)};
    const gt_pose at = s->route[s->poses - 1 - below(1 + (s->poses >> (1 + below(9))))];
    return (cell){at.row, at.col};
}

static board vary(specimen *parent) {
    board b = board_copy(&parent->b);
    const cell at = choose_cell(parent);
    if (below(100) < COPY_PERCENT) {
        random_copy_patch(&random_bits, &b, &parent->b, at);
        return b;
    }
    do
        random_flip_near(&random_bits, &b, at);
    while (below(2));
    return b;
}

/* The later it is, the more the costliest boards are preferred. */
static specimen *choose_parent(double share_done) {
    if (below(100) < BY_EDGE_PERCENT)
        return &by_edge[edges_taken[below((int64_t)state->edges)]];
    if (rng_unit(&random_bits) < share_done)
        return &best;
    specimen *chosen = &by_density[below(DENSITIES)];
    for (int rivals = 0; rivals < RIVALS; rivals++) {
        specimen *rival = &by_density[below(DENSITIES)];
        chosen = rival->work > chosen->work ? rival : chosen;
    }
    return chosen->work ? chosen : &best;
}

int main(int argc, char **argv) {
    const int file = argc == 2 ? open(argv[1], O_RDWR) : -1;
    state = mmap(NULL, sizeof *state, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (state == MAP_FAILED)
        return STATUS_CANNOT_RUN;
    p = linked_puzzle();
    v = registry_find(p, state->variant, NULL);
    reference = registry_role(p, ROLE_REFERENCE);
    if (!v)
        return STATUS_CANNOT_RUN;
    random_bits = (rng){state->seed};
    side = state->worst.shape.rows;
    const board given = stored_view(&state->worst);
    const double began = clock_now();
    for (board b = board_copy(&given);;) {
        measure(&b);
        board_clear(&b);
        const double used = clock_now() - began;
        if (used >= state->seconds)
            return STATUS_OK;
        const bool wants_fresh = best.work == 0 || used < FRESH_SHARE * state->seconds;
        b = wants_fresh ? fresh_board() : vary(choose_parent(used / state->seconds));
    }
}
