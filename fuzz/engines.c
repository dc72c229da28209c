#include "fuzz/engines.h"

#include "base/clock.h"
#include "base/family_tree.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "base/process.h"
#include "fuzz/inputs.h"

#include <math.h>
#include <unistd.h>

const char *const ENGINE_NAMES[ENGINE_COUNT] = {"libfuzzer", "afl", "random"};
static const program_kind ENGINE_PROGRAMS[ENGINE_COUNT] = {PROGRAM_LIBFUZZER, PROGRAM_AFL,
                                                           PROGRAM_RANDOM};

/* The engines' own limit is on the wall clock. It is there for a variant that blocks. */
enum { BLOCKED_SECONDS = 8, LOG_TAIL_BYTES = 4096 };
/* How many times its processor time a trial may last on a busy machine. */
enum { LOAD_ALLOWANCE = 10 };
/* An engine tries a few inputs of its own before the corpus. */
enum { WARM_UP_INPUTS = 4 };
static const double STOP_GRACE_SECONDS = 0.5;

struct worker {
    engine which;
    char *folder, *corpus, *log;
    guint seeds;
    journal *j;
    process *child;
};

bool engine_prepare(engine which, const fuzz_target *t, failure *why) {
    return target_program(t, ENGINE_PROGRAMS[which], why) &&
           (which != ENGINE_AFL || !t->p || afl_mutator_library(why));
}

__attribute__((format(printf, 2, 3))) static void add(GStrvBuilder *words, const char *format,
                                                      ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *word = g_strdup_vprintf(format, values);
    va_end(values);
    g_strv_builder_add(words, word);
}

static int longest_input(const fuzz_target *t) {
    return t->p ? MAX_INPUT_BYTES : LONGEST_TEXT;
}

static void describe_libfuzzer(const worker *w, const worker_spec *spec, GStrvBuilder *argv) {
    add(argv, "%s", target_program(spec->t, PROGRAM_LIBFUZZER, NULL));
    add(argv, "-seed=%u", spec->seed ? spec->seed : 1);
    add(argv, "-max_total_time=%.0f", ceil(spec->seconds));
    add(argv, "-max_len=%d", longest_input(spec->t));
    add(argv, "-timeout=%d", BLOCKED_SECONDS);
    add(argv, "-rss_limit_mb=%d", TARGET_RESIDENT_MIB);
    g_strv_builder_add_many(argv, "-malloc_limit_mb=8192", "-detect_leaks=0", "-close_fd_mask=3",
                            "-print_funcs=0", "-entropic_scale_per_exec_time=1", NULL);
    if (spec->t->p)
        g_strv_builder_add_many(argv, "-len_control=0", "-cross_over=0", NULL);
    add(argv, "%s", w->corpus);
}

static void describe_afl(const worker *w, const worker_spec *spec, GStrvBuilder *argv,
                         GStrvBuilder *settings) {
    g_strv_builder_add_many(argv, "afl-fuzz", "-i", w->corpus, "-o", "afl", NULL);
    add(argv, "-s%u", spec->seed);
    add(argv, "-V%.0f", ceil(spec->seconds));
    add(argv, "-G%d", longest_input(spec->t));
    add(argv, "-t%d", 1000 * BLOCKED_SECONDS);
    g_strv_builder_add_many(argv, "--", target_program(spec->t, PROGRAM_AFL, NULL), NULL);
    /* It must not ask for changes to the machine's settings, nor for a core to itself. */
    g_strv_builder_add_many(
        settings, "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1", "AFL_SKIP_CPUFREQ=1",
        "AFL_NO_AFFINITY=1", "AFL_NO_UI=1", "AFL_IGNORE_UNKNOWN_ENVS=1", "AFL_FAST_CAL=1",
        "AFL_FORKSRV_INIT_TMOUT=60000", "AFL_MAP_SIZE=262144", "LSAN_OPTIONS=symbolize=0", NULL);
    if (!spec->t->p)
        return;
    add(settings, "AFL_CUSTOM_MUTATOR_LIBRARY=%s", afl_mutator_library(NULL));
    add(settings, "GRIDTRIAL_PUZZLE=%s", spec->t->p->name);
    g_strv_builder_add_many(settings, "AFL_CUSTOM_MUTATOR_ONLY=1", "AFL_DISABLE_TRIM=1", NULL);
}

static process *launch(const worker *w, const worker_spec *spec, const char *journal_path,
                       failure *why) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autoptr(GStrvBuilder) settings = target_environment(journal_path, false);
    if (spec->which == ENGINE_LIBFUZZER) {
        describe_libfuzzer(w, spec, words);
    } else if (spec->which == ENGINE_AFL) {
        describe_afl(w, spec, words, settings);
    } else {
        add(words, "%s", target_program(spec->t, PROGRAM_RANDOM, NULL));
        add(words, "%u", spec->seed);
    }
    g_auto(GStrv) argv = g_strv_builder_end(words), environment = g_strv_builder_end(settings);
    return process_start(
        &(process_spec){.argv = (const char *const *)argv,
                        .environment = (const char *const *)environment,
                        .folder = w->folder,
                        .log_path = w->log,
                        .stack_bytes = TARGET_STACK_BYTES,
                        .memory_bytes = (size_t)(TARGET_RESIDENT_MIB + 1024) << 20},
        why);
}

/* AFL++ cannot start from nothing. */
static bool add_least_input(const char *corpus, failure *why) {
    g_autoptr(GPtrArray) inputs = inputs_new();
    g_ptr_array_add(inputs, g_bytes_new_static("", 1));
    return inputs_save_folder(inputs, corpus, why);
}

worker *worker_start(const worker_spec *spec, failure *why) {
    worker *w = g_new0(worker, 1);
    w->which = spec->which;
    w->folder = g_canonicalize_filename(spec->folder, NULL);
    w->corpus = g_canonicalize_filename(spec->corpus, NULL);
    w->log = g_build_filename(w->folder, "log", NULL);
    g_autofree char *journal_path = g_build_filename(w->folder, "journal", NULL);
    if (engine_prepare(spec->which, spec->t, why) && folder_make(w->folder, why) &&
        add_least_input(w->corpus, why))
        w->j = journal_create(journal_path, spec->players, why);
    g_auto(GStrv) seeds = folder_list(w->corpus, "");
    w->seeds = g_strv_length(seeds);
    w->child = w->j ? launch(w, spec, journal_path, why) : NULL;
    if (!w->child)
        g_clear_pointer(&w, worker_free);
    return w;
}

const journal *worker_journal(const worker *w) {
    return w->j;
}

bool worker_is_done(worker *w) {
    return w->j->has_died || process_has_ended(w->child);
}

bool worker_has_run_corpus(worker *w) {
    const uint64_t inputs = w->j->tried.runs - w->j->repeats;
    return inputs > w->seeds + WARM_UP_INPUTS ||
           (inputs >= w->seeds && process_has_ended(w->child) && w->j->playing == NOBODY);
}

static char *tail_of(const char *path) {
    char *text = g_malloc0(LOG_TAIL_BYTES + 1);
    FILE *file = fopen(path, "re");
    if (file) {
        if (fseek(file, -LOG_TAIL_BYTES, SEEK_END) != 0)
            rewind(file);
        text[fread(text, 1, LOG_TAIL_BYTES, file)] = '\0';
        fclose(file);
    }
    return text;
}

int64_t afl_plot_value(const char *path, const char *column) {
    char header[1024] = "";
    FILE *file = fopen(path, "re");
    const bool has_header = file && fgets(header, sizeof header, file);
    if (file)
        fclose(file);
    g_autofree char *tail = tail_of(path);
    g_auto(GStrv) lines = g_strsplit(tail, "\n", -1);
    const guint count = g_strv_length(lines);
    if (!has_header || count < 2)
        return 0;
    /* What follows the last line break is still being written. */
    g_auto(GStrv) names = g_strsplit(header + (header[0] == '#'), ",", -1);
    g_auto(GStrv) values = g_strsplit(lines[count - 2], ",", -1);
    for (guint i = 0; names[i] && values[i]; i++)
        if (g_str_equal(g_strstrip(names[i]), column))
            return g_ascii_strtoll(values[i], NULL, 10);
    return 0;
}

int64_t worker_edges(const worker *w) {
    static const char LABEL[] = " cov: ";
    if (w->which == ENGINE_AFL) {
        g_autofree char *plot = g_build_filename(w->folder, "afl/default/plot_data", NULL);
        return afl_plot_value(plot, "edges_found");
    }
    g_autofree char *text = tail_of(w->log);
    const char *last = g_strrstr(text, LABEL);
    return last ? g_ascii_strtoll(last + strlen(LABEL), NULL, 10) : 0;
}

bool worker_salvage(const char *folder, const char *corpus, failure *why) {
    g_autofree char *queue = g_build_filename(folder, "afl/default/queue", NULL);
    g_autoptr(GPtrArray) inputs = inputs_new();
    inputs_add_folder(inputs, queue);
    return inputs_save_folder(inputs, corpus, why);
}

bool worker_stop(worker *w, failure *why) {
    const bool ended_itself = process_has_ended(w->child), had_died = w->j->has_died;
    process_stop(w->child, had_died && w->which != ENGINE_AFL ? 0 : STOP_GRACE_SECONDS);
    g_auto(process_result) ran = {0};
    if (!process_finish(g_steal_pointer(&w->child), &ran, why))
        return false;
    /* A run that was cut short here is nobody's fault. */
    const bool died_silently = ended_itself && w->j->playing != NOBODY && !ended_from_outside(&ran);
    w->j->has_died = had_died || w->j->seen != FAULT_NONE || died_silently;
    if (ended_itself && !w->j->has_died && !process_succeeded(&ran)) {
        g_autofree char *ending = process_describe(&ran), *tail = tail_of(w->log);
        return fail(why, STATUS_CANNOT_RUN, "%s %s:\n%s", ENGINE_NAMES[w->which], ending,
                    g_strchomp(tail) + (strlen(tail) > 1500 ? strlen(tail) - 1500 : 0));
    }
    return worker_salvage(w->folder, w->corpus, why);
}

void worker_free(worker *w) {
    if (w->child)
        worker_stop(w, NULL);
    journal_close(w->j);
    folder_remove(w->folder);
    g_free(w->folder);
    g_free(w->corpus);
    g_free(w->log);
    g_free(w);
}

static bool watch_trial(const worker_spec *spec, trial_result *result, failure *why) {
    const double began = clock_now(), used_before = family_tree_measure(getpid()).cpu_seconds;
    worker_spec unhurried = *spec;
    unhurried.seconds *= LOAD_ALLOWANCE;
    worker *w = worker_start(&unhurried, why);
    if (!w)
        return false;
    *result = (trial_result){0};
    do {
        g_usleep(10000);
        const double used = family_tree_measure(getpid()).cpu_seconds - used_before;
        result->seconds = MIN(MAX(result->seconds, used), clock_now() - began);
    } while (!worker_is_done(w) && result->seconds < spec->seconds && !interrupted() &&
             clock_now() - began < unhurried.seconds);
    const bool ran = worker_stop(w, why);
    result->found = w->j->has_died && w->j->playing == 1;
    result->runs = w->j->tried.runs;
    worker_free(w);
    return ran;
}

bool engine_trial(const trial_spec *spec, trial_result *result, failure *why) {
    g_autoptr(GPtrArray) inputs = inputs_new();
    if (!engine_prepare(spec->which, spec->t, why) ||
        (spec->from_corpus && !inputs_add_corpus(inputs, spec->t, why)))
        return false;
    g_autofree char *scratch = folder_make_scratch(why);
    if (!scratch)
        return false;
    g_autofree char *corpus = g_build_filename(scratch, "corpus", NULL);
    g_autofree char *folder = g_build_filename(scratch, "worker", NULL);
    g_autofree roster *players = g_new0(roster, 1);
    roster_add(players, "reference", SHARE_SMALL, 0);
    roster_add(players, spec->variant, SHARE_LARGE, 0);
    const worker_spec work = {spec->which, spec->t,       players,   corpus,
                              folder,      spec->seconds, spec->seed};
    const bool ran = inputs_save_folder(inputs, corpus, why) && watch_trial(&work, result, why);
    folder_remove(scratch);
    return ran;
}
