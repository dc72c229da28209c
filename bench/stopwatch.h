/* Times work that cannot be repeated. Google Benchmark's timer takes longer to start than a small
 * board takes to solve, and its set-up evicts what a warm-up has loaded. */
#ifndef BENCH_STOPWATCH_H
#define BENCH_STOPWATCH_H

#include "base/clock.h"

#include <math.h>
#include <sys/resource.h>

typedef struct {
    double seconds, cpu_seconds;
    long sleeps;
} stopwatch;

static inline long times_slept(void) {
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_nvcsw;
}

static inline double cpu_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* The wall clock is read innermost, since it alone needs no system call. */
static inline stopwatch stopwatch_start(void) {
    const long sleeps = times_slept();
    const double cpu_seconds = cpu_now();
    return (stopwatch){clock_now(), cpu_seconds, sleeps};
}

static inline stopwatch stopwatch_since(stopwatch start) {
    const double seconds = clock_now() - start.seconds;
    const double cpu_seconds = cpu_now() - start.cpu_seconds;
    return (stopwatch){seconds, cpu_seconds, times_slept() - start.sleeps};
}

/* A process that never slept was either running or kept waiting for a core. */
static inline double stopwatch_waited(stopwatch took) {
    return took.sleeps == 0 ? fmax(took.seconds - took.cpu_seconds, 0) : 0;
}

#endif
