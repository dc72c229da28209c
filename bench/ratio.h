/* From samples to a ratio of times, its interval and a verdict. */
#ifndef BENCH_RATIO_H
#define BENCH_RATIO_H

#include "base/statistics.h"
#include "report/run.h"

#define DEFAULT_THRESHOLD 0.03
#define DEFAULT_COUNT_THRESHOLD 0.01
/* The chance that an interval misses. A table divides it among its rows. */
#define RISK 0.01

enum { LEAST_PAIRS = 2, ENOUGH_UNPAIRED_SAMPLES = 5, LEAST_POOLED_BOARDS = 5 };

comparison ratio_judge(interval log_ratio, double threshold);

/* The second's cost over the first's, from samples taken in the same rounds. Each needs
 * LEAST_PAIRS of them. */
comparison ratio_paired(const GArray *first, const GArray *second, double risk, double threshold);

/* The same from separate runs, allowing for the machine's drift between them. */
comparison ratio_unpaired(const GArray *first, const GArray *second, double risk, double threshold);

/* The same where a run has kept only aggregates. */
comparison ratio_aggregated(aggregates first, aggregates second, double risk, double threshold);
aggregates aggregates_of(const GArray *samples);

/* The median of those ratios over one variant's boards, each given by its samples in both runs.
 * It needs LEAST_POOLED_BOARDS that can be pooled. */
comparison ratio_pooled(const GPtrArray *firsts, const GPtrArray *seconds, double risk,
                        double threshold);
bool ratio_can_be_pooled(const GArray *first, const GArray *second);

/* How many times as many samples would settle an unsure comparison, if its ratio stayed put. */
double ratio_effort_to_settle(const GArray *first, const GArray *second, double risk,
                              double threshold);

#endif
