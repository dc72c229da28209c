/* Two saved runs, which are not paired and between which the machine has drifted. */
#ifndef BENCH_COMPARE_H
#define BENCH_COMPARE_H

#include "report/verdicts.h"

/* An array of verdict_row, whose intervals all hold together. */
GPtrArray *compare_runs(const run *old, const run *new, double threshold);

/* A sentence for each way in which the runs' machines or builds differ. */
GStrv compare_warnings(const run *old, const run *new);

#endif
