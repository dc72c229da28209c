/* Linked into a C or C++ program that is timed. See subjects/programs/timed.h for the reply. */
#include <stdio.h>
#include <time.h>

static double wall_before, cpu_before;

static double seconds_on(clockid_t which) {
    struct timespec now;
    clock_gettime(which, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* A driver calls it again once it has read the board. */
void restart_stopwatch(void) __asm__("gridtrial_restart_stopwatch");

__attribute__((constructor(101))) void restart_stopwatch(void) {
    cpu_before = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    wall_before = seconds_on(CLOCK_MONOTONIC);
}

__attribute__((destructor(101))) static void report(void) {
    const double wall = seconds_on(CLOCK_MONOTONIC) - wall_before;
    const double cpu = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    dprintf(3, "\037%.0f %.0f %.0f", wall * 1e9, cpu_before * 1e9, cpu * 1e9);
}
