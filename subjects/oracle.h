/* Where right answers come from. */
#ifndef SUBJECTS_ORACLE_H
#define SUBJECTS_ORACLE_H

#include "puzzles/puzzle.h"

#include <glib.h>

typedef struct {
    int64_t answer; /* as the judge prints it */
    gt_pose *route; /* NULL if there is no way, or none was wanted */
    int64_t count;
} solution;

/* Asks `reference`, in a child process that Ctrl-C does not stop. A route that does not fit the
 * limits is left out. */
bool oracle_solve(const puzzle *p, const board *b, bool wants_route, solution *found,
                  failure *error);
void solution_clear(solution *found);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(solution, solution_clear)

/* Only for gridtrial's own boards, no larger than the judge's. A built-in puzzle's are solved in
 * this process. */
int64_t oracle_solve_own(const puzzle *p, const board *b);

/* For boards too large to ask `reference` about lightly: the answers on which two independent
 * variants agree, so whichever variant is timed, another one vouches for them. If no two agree,
 * `reference` decides, and if it cannot, *answers is NULL. */
bool oracle_vote(const puzzle *p, const board *boards, size_t count, int64_t **answers,
                 double *plain_seconds, failure *error);

#endif
