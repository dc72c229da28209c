/* Sorts the entries of Google Benchmark's "benchmarks" list, of any of its versions, by the
 * benchmark that they belong to. */
#ifndef REPORT_BENCHMARKS_H
#define REPORT_BENCHMARKS_H

#include "base/failure.h"

#include <glib.h>
#include <jansson.h>

/* It borrows the entries, and its names are interned. */
typedef struct {
    const char *full_name; /* unique in its file */
    const char *name;      /* the same without settings such as /repeats:9, if that is unique too */
    json_int_t family, instance;
    GPtrArray *repetitions;
    const json_t *mean, *median, *stddev; /* NULL if it has none */
} benchmark;

/* An array of benchmark, in the list's order. Every entry in it has either failed, or has a
 * time_unit and a real_time, which is null for NaN. */
GPtrArray *benchmarks_sort(const json_t *entries, const char *path, failure *error);

bool entry_has_failed(const json_t *entry);
/* A field that is given in the entry's time_unit. */
double seconds_in(const json_t *entry, const char *key);

#endif
