#include "report/solution.h"

#include "base/interrupt.h"
#include "solvers/route.h"

/* Many times what `reference` needs. */
static const double LEAST_SECONDS = 10, SECONDS_PER_CELL = 5e-6;

static bool ask(const variant *reference, const board *b, solution *found, failure *why) {
    const attempt_limits limits = {.seconds =
                                       LEAST_SECONDS + SECONDS_PER_CELL * (double)board_cells(b)};
    attempt tried;
    int64_t answer;
    if (!attempt_solve(reference, b, limits, &tried, &answer, why))
        return false;
    if (tried.result != OUTCOME_OK)
        return fail(why, STATUS_CANNOT_RUN, "reference cannot solve a %d×%d board: %s", b->rows,
                    b->cols, tried.note);
    found->answer = puzzle_printed_answer(puzzles[reference->is->puzzle], answer);
    found_route route;
    attempt_route(reference, b, answer, limits, &tried, &route, NULL);
    found->route = route.poses;
    found->count = route.poses ? route.count : 0;
    return true;
}

bool solution_find(const puzzle *p, const board *b, solution *found, failure *why) {
    *found = (solution){0};
    const variant *reference = registry_find(p, "reference", why);
    interrupt_defer(true);
    const bool solved = reference && ask(reference, b, found, why);
    interrupt_defer(false);
    return solved;
}

void solution_clear(solution *found) {
    g_free(found->route);
    *found = (solution){0};
}
