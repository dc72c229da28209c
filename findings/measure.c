#include "findings/measure.h"

#include "generate/climb.h"
#include "puzzles/poses.h"
#include "subjects/key.h"
#include "subjects/oracle.h"
#include "subjects/variants/registry.h"

#include <math.h>

enum { TRUSTED_CELLS = 20000, STEERING_SECONDS = 10 };
enum { AFFORDABLE_CELLS = 300000, STEERED_CELLS = 600000, MOST_STEERING_TRIES = 1500 };

bool measure_is_affordable(const puzzle *p, const board *b) {
    return board_cells(b) <=
           (p->symbols && key_is_trusted_program() ? TRUSTED_CELLS : AFFORDABLE_CELLS);
}

static int64_t measure_route(measure what, const puzzle *p, const board *b) {
    if (!p->replay)
        return 0;
    const gt_variant *reference = registry_role(p, ROLE_REFERENCE)->spec;
    const gt_board view = board_view(b);
    gt_pose *route = NULL;
    const int64_t count = reference->route ? reference->route(&view, &route) : 0;
    if (count <= 0)
        return 0;
    int64_t turns = 0;
    for (int64_t i = 1; i < count; i++)
        turns += route[i].dir != route[i - 1].dir;
    free(route);
    return what == MEASURE_TURNS ? turns : count - 1;
}

int64_t measure_of(measure what, const puzzle *p, const board *b) {
    switch (what) {
    case MEASURE_ANSWER:
        return MAX(0, oracle_solve_own(p, b));
    case MEASURE_MOVES:
    case MEASURE_TURNS:
        return measure_route(what, p, b);
    case MEASURE_STATES:
        return poses_before_goal(p, b);
    case MEASURE_SIDE:
        return board_side(b);
    case MEASURE_ROWS:
        return b->rows;
    case MEASURE_COLS:
        return b->cols;
    default:
        return (int64_t)board_cells(b);
    }
}

typedef struct {
    const puzzle *p;
    measure what;
    int64_t least, most;
} range;

static double nearness(const board *b, void *context) {
    const range *to = context;
    const int64_t value = measure_of(to->what, to->p, b);
    return -(double)llabs(value - CLAMP(value, to->least, to->most));
}

typedef struct {
    const generator *g;
    range to;
    board *b;
} steering;

/* Climbs again for as long as each climb closes a fifth of the gap. */
static bool steer(steering *s) {
    const size_t tries = MIN(MOST_STEERING_TRIES, STEERED_CELLS / board_cells(s->b));
    for (double before = -INFINITY;;) {
        const double after = board_climb(s->g, &(slope){nearness, &s->to, 0, tries}, s->b);
        if (after >= 0 || after <= 0.8 * before)
            return after >= 0;
        before = after;
    }
}

static void steer_and_reply(void *context, FILE *reply) {
    steering *s = context;
    fputc(steer(s), reply);
    fwrite(s->b->symbol, 1, board_symbol_bytes(s->b), reply);
}

/* A user's `reference` runs only in a child, and a user's program is too slow to steer by. */
bool measure_steer(const generator *g, measure what, int64_t least, int64_t most, board *b) {
    steering s = {g, {g->p, what, least, most}, b};
    if (!g->p->symbols)
        return steer(&s);
    if (key_is_trusted_program())
        return !g->p->ends_error(g->p, b) && nearness(b, &s.to) >= 0;
    g_auto(process_result) ran = {0};
    const key_job job = {g->p, board_cells(b), STEERING_SECONDS, steer_and_reply, &s};
    const bool has_run = key_consult(&job, &ran, NULL);
    rng_next(g->random);
    if (has_run)
        board_replace(b, symbols_load(g->p->symbols, b->rows, b->cols, ran.reply->str + 1));
    return has_run && ran.reply->str[0];
}
