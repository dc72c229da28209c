#include "findings/measure.h"

#include "generate/climb.h"
#include "puzzles/poses.h"
#include "subjects/oracle.h"
#include "subjects/variants/registry.h"

enum { AFFORDABLE_CELLS = 300000, STEERED_CELLS = 600000, MOST_STEERING_TRIES = 1500 };

bool measure_is_affordable(const puzzle *p, const board *b) {
    return registry_role(p, ROLE_REFERENCE) && board_cells(b) <= AFFORDABLE_CELLS;
}

static int64_t measure_route(measure what, const puzzle *p, const board *b) {
    const gt_variant *reference = registry_role(p, ROLE_REFERENCE)->spec;
    const gt_board view = board_view(b);
    gt_pose *route = NULL;
    const int64_t count = reference->route && !p->symbols ? reference->route(&view, &route) : 0;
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

bool measure_steer(const generator *g, measure what, int64_t least, int64_t most, board *b) {
    range to = {g->p, what, least, most};
    const size_t tries = MIN(MOST_STEERING_TRIES, STEERED_CELLS / board_cells(b));
    return board_climb(g, &(slope){nearness, &to, 0, tries}, b) >= 0;
}
