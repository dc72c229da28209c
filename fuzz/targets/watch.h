/* Limits on a call into a variant. Time is the processor's, so a busy machine changes nothing. */
#ifndef FUZZ_TARGETS_WATCH_H
#define FUZZ_TARGETS_WATCH_H

#include "fuzz/targets/journal.h"

typedef struct {
    double seconds;
    int64_t heap_bytes;
} watch_limits;

/* `name` is blamed for whatever happens until watch_end. */
void watch_begin(const char *name, watch_limits limits);
void watch_end(void);

/* The bytes allocated and not yet freed. Always 0 without ASan. */
int64_t watch_heap_bytes(void);

/* Reports the fault and ends the process. */
__attribute__((format(printf, 2, 3))) _Noreturn void watch_fail(outcome seen, const char *format,
                                                                ...);

/* Replaces the way of reporting, which is a line on standard error and abort(). */
void watch_report_to(void (*report)(outcome seen, const char *what));

#endif
