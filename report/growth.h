#ifndef BENCH_GROWTH_H
#define BENCH_GROWTH_H

#include "report/run.h"

/* Fills r->growth for each variant and family that has two sizes. Its rows ascend by size. */
void growth_fit(run *r);

#endif
