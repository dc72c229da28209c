/* The right answer to a board and its route, to show beside a finding. */
#ifndef REPORT_SOLUTION_H
#define REPORT_SOLUTION_H

#include "puzzles/puzzle.h"

#include <glib.h>

typedef struct {
    int64_t answer; /* as the judge prints it */
    gt_pose *route; /* NULL if there is no way */
    int64_t count;
} solution;

/* Asks `reference`, in a child process that Ctrl-C does not stop. A route that does not fit the
 * limits is left out. */
bool solution_find(const puzzle *p, const board *b, solution *found, failure *why);

void solution_clear(solution *found);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(solution, solution_clear)

#endif
