/* What a run shows, for the terminal and the page alike. */
#ifndef REPORT_CONCLUSIONS_H
#define REPORT_CONCLUSIONS_H

#include "report/run.h"
#include "report/table.h"

/* One variant against its baseline, at the largest side where the two were compared. */
typedef struct {
    GPtrArray *rows; /* borrowed */
    const run_row *worst;
    comparison mean; /* geometric */
} standing;

/* An array of standing: users' variants, then the project's questions. */
GPtrArray *run_standings(const run *r);
/* A line for each standing, but not for `reference` and the portable variant. */
table *run_conclusions(const run *r);
extern const char CONCLUSIONS_HINT[];

/* Sentences on failures and on whatever else qualifies the conclusions. */
GStrv run_notices(const run *r);

/* Every row of one puzzle: time, memory, and the ratio with its interval. */
table *run_table(const run *r, const char *puzzle_name);
/* The exponents of one puzzle's variants, family by family. */
table *run_growth_table(const run *r, const char *puzzle_name);

#endif
