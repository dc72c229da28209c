/* results.json is Google Benchmark's format. What that has no place for, such as rows that failed,
 * goes under keys of our own, where its tools do not look. */
#include "report/run.h"

#include "base/json.h"
#include "base/statistics.h"
#include "subjects/description.h"

#include <math.h>

static json_t *instructions_or_none(const run_row *row, double count) {
    return run_row_is_counted(row) ? json_integer((json_int_t)count) : NULL;
}

static void add_repetitions(const run_row *row, size_t index, json_t *benchmarks) {
    for (guint i = 0; i < row->samples->len; i++) {
        const sample *s = &g_array_index(row->samples, sample, i);
        json_array_append_new(
            benchmarks,
            json_pack("{so si si so ss si si si sI sf sf ss sf sf sI ss* sI so*}",              //
                      "name", json_text(row->name), "family_index", (int)index,                 //
                      "per_family_instance_index", 0, "run_name", json_text(row->name),         //
                      "run_type", "iteration", "repetitions", (int)row->samples->len,           //
                      "repetition_index", (int)i, "threads", 1,                                 //
                      "iterations", (json_int_t)s->iterations, "real_time", s->seconds * 1e9,   //
                      "cpu_time", s->cpu_seconds * 1e9, "time_unit", "ns",                      //
                      "gauge_time", s->gauge_seconds * 1e9, "wait_time", s->wait_seconds * 1e9, //
                      "answer", (json_int_t)row->answer,                                        //
                      "board_hash", row->board_hash, "peak_bytes", (json_int_t)row->peak_bytes, //
                      "instructions", instructions_or_none(row, s->instructions)));
    }
}

static json_t *describe_row(const run_row *row) {
    json_t *entry =
        json_pack("{ss ss so si sb ss ss*}", "puzzle", row->puzzle, "variant", row->variant,
                  "family", json_text(row->family), "size", row->size, "generated", row->generated,
                  "status", outcome_status(row->result), "board_hash", row->board_hash);
    if (row->note)
        json_object_set_new(entry, "note", json_text(row->note));
    if (row->room.runs > 0)
        json_object_set_new(entry, "program", headroom_json(&row->room));
    if (row->at_first_sight)
        json_object_set_new(entry, "at_first_sight", json_true());
    if (row->baseline)
        json_object_update_new(entry, json_pack("{ss sf sf sf ss}", "baseline", row->baseline,
                                                "ratio", row->against.ratio, "low",
                                                row->against.low, "high", row->against.high,
                                                "verdict", VERDICT_NAMES[row->against.says]));
    return entry;
}

static json_t *describe_growth(const run_growth *growth) {
    return json_pack(
        "{ss ss so sf so si si}", "puzzle", growth->puzzle, "variant", growth->variant, "family",
        json_text(growth->family), "time_exponent", growth->time_exponent, "memory_exponent",
        isnan(growth->memory_exponent) ? json_null() : json_real(growth->memory_exponent),
        "from_size", growth->from_size, "to_size", growth->to_size);
}

bool run_write(const run *r, const char *path, failure *error) {
    json_t *benchmarks = json_array(), *rows = json_array(), *growth = json_array();
    for (guint i = 0; i < r->rows->len; i++) {
        add_repetitions(r->rows->pdata[i], i, benchmarks);
        json_array_append_new(rows, describe_row(r->rows->pdata[i]));
    }
    for (guint i = 0; i < r->growth->len; i++)
        if (!isnan(
                ((run_growth *)r->growth->pdata[i])->time_exponent)) /* readers expect a number */
            json_array_append_new(growth, describe_growth(r->growth->pdata[i]));
    descriptions_record(r->context);
    json_object_set_new(r->context, "gridtrial_format", json_integer(FORMAT_VERSION));
    json_auto_t *file = json_pack("{sO so si so so}", "context", r->context, "benchmarks",
                                  benchmarks, "gridtrial_format", FORMAT_VERSION, "gridtrial_rows",
                                  rows, "gridtrial_growth", growth);
    return file_write_json(path, file, error);
}

static json_t *describe_median(const run_row *row, guint index) {
    g_autofree double *cpu_seconds = g_new(double, row->samples->len);
    json_int_t iterations = 0;
    for (guint i = 0; i < row->samples->len; i++) {
        cpu_seconds[i] = g_array_index(row->samples, sample, i).cpu_seconds;
        iterations += g_array_index(row->samples, sample, i).iterations;
    }
    const bool counts = run_row_is_counted(row);
    const double cost = run_row_cost(row), cpu = median(cpu_seconds, row->samples->len);
    g_autofree char *name = g_strconcat(row->name, counts ? "/instructions" : NULL, NULL);
    return json_pack("{so si si so ss si si si sI sf sf ss sI so* ss*}",               //
                     "name", json_text(name), "family_index", (int)index,              //
                     "per_family_instance_index", 0, "run_name", json_text(name),      //
                     "run_type", "iteration", "repetitions", 1, "repetition_index", 0, //
                     "threads", 1, "iterations", iterations,                           //
                     "real_time", counts ? cost : cost * 1e9,                          //
                     "cpu_time", counts ? cost : cpu * 1e9,                            //
                     "time_unit", "ns", "peak_bytes", (json_int_t)row->peak_bytes,     //
                     "instructions", instructions_or_none(row, cost),                  //
                     "label", counts ? COUNT_LABEL : NULL);
}

bool run_write_medians(const run *r, const char *path, failure *error) {
    json_t *benchmarks = json_array();
    for (guint i = 0; i < r->rows->len; i++)
        if (((const run_row *)r->rows->pdata[i])->result == OUTCOME_OK)
            json_array_append_new(benchmarks, describe_median(r->rows->pdata[i], i));
    json_auto_t *file = json_pack("{sO so}", "context", r->context, "benchmarks", benchmarks);
    return file_write_json(path, file, error);
}
