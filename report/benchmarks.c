#include "report/benchmarks.h"

#include "base/json.h"
#include "base/words.h"

#include <math.h>
#include <string.h>

bool entry_has_failed(const json_t *entry) {
    return json_flag_at(entry, "error_occurred") || json_flag_at(entry, "skipped");
}

/* 0 if it is unknown. The first versions name none. */
static double seconds_per_unit(const json_t *entry) {
    static const char *const UNITS[] = {"s", "ms", "us", "ns"};
    if (!json_object_get(entry, "time_unit") && !json_object_get(entry, "run_type"))
        return 1e-9;
    for (size_t i = 0; i < G_N_ELEMENTS(UNITS); i++)
        if (g_str_equal(UNITS[i], json_text_at(entry, "time_unit")))
            return pow(1000, -(double)i);
    return 0;
}

double seconds_in(const json_t *entry, const char *key) {
    return json_number_at(entry, key) * seconds_per_unit(entry);
}

static bool is_listed(GHashTable *names, const char *stem, const char *suffix) {
    g_autofree char *name = g_strconcat(stem, suffix, NULL);
    return g_hash_table_contains(names, name);
}

/* Returns the benchmark's name, and sets *statistic to the aggregate's, or NULL for a repetition.
 * Old versions show an aggregate only by a suffix, which a benchmark's own name may have too; but
 * a mean never comes without its stddev. */
static char *identify(const json_t *entry, GHashTable *names, const char **statistic) {
    static const char *const STATISTICS[] = {"mean", "median", "stddev", "cv", NULL};
    const char *name = json_text_at(entry, "name"), *last = strrchr(name, '_');
    g_autofree char *stem = g_strndup(name, last ? (size_t)(last - name) : strlen(name));
    const char *suffix = last ? last + 1 : "";
    bool is_aggregate = g_str_equal(json_text_at(entry, "run_type"), "aggregate");
    if (!json_object_get(entry, "run_type"))
        is_aggregate = g_str_equal(suffix, "BigO") || g_str_equal(suffix, "RMS") ||
                       (g_strv_contains(STATISTICS, suffix) && is_listed(names, stem, "_mean") &&
                        is_listed(names, stem, "_stddev"));
    const char *named = json_text_at(entry, "aggregate_name");
    *statistic = !is_aggregate ? NULL : *named ? named : suffix;
    if (json_object_get(entry, "run_name"))
        return g_strdup(json_text_at(entry, "run_name"));
    return g_strdup(is_aggregate ? stem : name);
}

static void free_benchmark(void *b) {
    g_ptr_array_unref(((benchmark *)b)->repetitions);
    g_free(b);
}

static benchmark *find_or_add(GPtrArray *all, const char *name, const json_t *entry) {
    const json_int_t family = json_integer_at(entry, "family_index");
    const json_int_t instance = json_integer_at(entry, "per_family_instance_index");
    for (guint i = all->len; i-- > 0;) {
        benchmark *b = all->pdata[i];
        if (b->family == family && b->instance == instance && g_str_equal(b->full_name, name))
            return b;
    }
    benchmark *b = g_new(benchmark, 1);
    *b = (benchmark){g_intern_string(name), NULL, family, instance,
                     .repetitions = g_ptr_array_new()};
    g_ptr_array_add(all, b);
    return b;
}

/* Returns what is wrong with the entry, or NULL. */
static const char *file_entry(GPtrArray *all, const json_t *entry, GHashTable *names) {
    const char *statistic;
    g_autofree char *name = identify(entry, names, &statistic);
    if (!*name)
        return "has no name";
    if (statistic && (!g_strv_contains(WORDS("mean", "median", "stddev"), statistic) ||
                      g_str_equal(json_text_at(entry, "aggregate_unit"), "percentage")))
        return NULL;
    const json_t *time = json_object_get(entry, "real_time");
    if (!entry_has_failed(entry) && seconds_per_unit(entry) == 0)
        return "has no known time_unit";
    if (!entry_has_failed(entry) && !json_is_null(time) &&
        !(json_is_number(time) && json_number_value(time) >= 0))
        return "has no real_time";
    benchmark *b = find_or_add(all, name, entry);
    if (!statistic || entry_has_failed(entry))
        g_ptr_array_add(b->repetitions, (void *)entry);
    else if (g_str_equal(statistic, "mean"))
        b->mean = entry;
    else if (g_str_equal(statistic, "median"))
        b->median = entry;
    else
        b->stddev = entry;
    return NULL;
}

/* Counts in the order of registration, since random interleaving shuffles that of the file. */
static unsigned earlier_namesakes(const GPtrArray *all, const benchmark *b) {
    unsigned count = 0;
    FOR_EACH (const benchmark, other, all)
        count += g_str_equal(other->full_name, b->full_name) &&
                 (other->family != b->family ? other->family < b->family
                                             : other->instance < b->instance);
    return count;
}

static void choose_names(const GPtrArray *all) {
    g_autoptr(GRegex) settings =
        g_regex_new("/(iterations|repeats|min_time|min_warmup_time):[0-9.]+", 0, 0, NULL);
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL),
                          shared = g_hash_table_new(NULL, NULL);
    FOR_EACH (benchmark, b, all) {
        b->name = text_keep(g_regex_replace_literal(settings, b->full_name, -1, 0, "", 0, NULL));
        if (!g_hash_table_add(taken, (void *)b->name))
            g_hash_table_add(shared, (void *)b->name);
    }
    g_autoptr(GPtrArray) renamed = g_ptr_array_new();
    FOR_EACH (benchmark, b, all) {
        if (!g_hash_table_contains(shared, b->name))
            continue;
        const unsigned earlier = earlier_namesakes(all, b);
        b->name = earlier ? text_intern("%s #%u", b->full_name, earlier + 1) : b->full_name;
        g_ptr_array_add(renamed, b);
    }
    FOR_EACH (benchmark, b, renamed)
        b->full_name = b->name;
}

GPtrArray *benchmarks_sort(const json_t *entries, const char *path, failure *error) {
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(free_benchmark);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_JSON (entry, entries)
        g_hash_table_add(names, (void *)json_text_at(entry, "name"));
    FOR_EACH_JSON (entry, entries) {
        const char *fault = file_entry(all, entry, names);
        if (fault) {
            fail_input(error, "%s: benchmark %zu %s", path, entry_index + 1, fault);
            return NULL;
        }
    }
    choose_names(all);
    return g_steal_pointer(&all);
}
