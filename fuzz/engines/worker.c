#include "fuzz/engines/worker.h"

#include "base/files.h"
#include "fuzz/inputs.h"
#include "subjects/key.h"
#include "subjects/sanitizer.h"

const engine *const ENGINES[ENGINE_COUNT] = {&libfuzzer_engine, &afl_engine};

/* An engine tries a few inputs of its own before the corpus. */
enum { WARM_UP_INPUTS = 4 };
static const double STOP_GRACE_SECONDS = 0.5;
/* For one small board, in an engine that has no limit of its own. */
static const double STUCK_SECONDS = 2;

bool engine_prepare(const engine *which, const fuzz_target *t, failure *error) {
    return (which->run || target_program(t, &which->program, error)) &&
           (!which->prepare || which->prepare(t, error));
}

typedef struct {
    const worker *w;
    const engine_job *job;
} forked_job;

static void run_forked(void *context, FILE *reply) {
    (void)reply;
    const forked_job *forked = context;
    forked->w->which->run(forked->job, forked->w->j);
}

static process *launch_fork(const worker *w, const engine_job *job, failure *error) {
    return process_start(&(process_spec){.function = run_forked,
                                         .context = &(forked_job){w, job},
                                         .folder = w->folder,
                                         .log_path = "/dev/null",
                                         .own_seconds = STUCK_SECONDS,
                                         .heartbeat = (const volatile int64_t *)&w->j->tried.runs,
                                         .stack_bytes = TARGET_STACK_BYTES,
                                         .memory_bytes = (size_t)TARGET_RESIDENT_MIB << 20},
                         error);
}

static process *launch(const worker *w, engine_job job, const char *journal_path, failure *error) {
    if (w->which->run)
        return launch_fork(w, &job, error);
    g_auto(word_list) argv = words_new(NULL), settings = target_environment(journal_path, false);
    job.corpus = w->corpus;
    w->which->describe(&job, target_program(job.t, &w->which->program, NULL), &argv, &settings);
    return process_start(
        &(process_spec){.argv = argv.items,
                        .environment = settings.items,
                        .folder = w->folder,
                        .log_path = w->log,
                        .stack_bytes = TARGET_STACK_BYTES,
                        .memory_bytes = (size_t)(TARGET_RESIDENT_MIB + 1024) << 20},
        error);
}

/* AFL++ cannot start from nothing. */
static bool add_least_input(const char *corpus, failure *error) {
    g_autoptr(GPtrArray) inputs = inputs_new();
    g_ptr_array_add(inputs, g_bytes_new_static("", 1));
    return inputs_save_folder(inputs, corpus, error);
}

worker *worker_start(const engine *which, const engine_job *job, const journal *draft,
                     failure *error) {
    worker *w = g_new0(worker, 1);
    w->which = which;
    w->p = job->t->p;
    w->folder = text_keep(g_canonicalize_filename(job->folder, NULL));
    w->corpus = text_keep(g_canonicalize_filename(job->corpus, NULL));
    w->log = path_of(w->folder, "log");
    const char *journal_path = path_of(w->folder, "journal");
    if (engine_prepare(which, job->t, error) && folder_make(w->folder, error) &&
        add_least_input(w->corpus, error))
        w->j = journal_create(journal_path, draft, error);
    g_auto(GStrv) seeds = folder_list(w->corpus, "");
    w->seeds = g_strv_length(seeds);
    w->child = w->j ? launch(w, *job, journal_path, error) : NULL;
    if (!w->child)
        g_clear_pointer(&w, worker_free);
    return w;
}

bool worker_is_done(worker *w) {
    return w->j->has_died || process_has_ended(w->child);
}

bool worker_has_run_corpus(worker *w) {
    if (w->which->run)
        return false;
    const uint64_t inputs = w->j->tried.runs - w->j->repeats;
    return inputs > w->seeds + WARM_UP_INPUTS ||
           (inputs >= w->seeds && process_has_ended(w->child) && w->j->running == NOBODY);
}

int64_t worker_edges(const worker *w) {
    return w->which->edges ? w->which->edges(w->folder) : 0;
}

bool worker_salvage(const char *folder, const char *corpus, failure *error) {
    g_autoptr(GPtrArray) inputs = inputs_new();
    for (size_t i = 0; i < ENGINE_COUNT; i++) {
        if (ENGINES[i]->queue)
            inputs_add_folder(inputs, path_of(folder, ENGINES[i]->queue));
    }
    return inputs_save_folder(inputs, corpus, error);
}

static bool blame_valid(const worker *w, const char *log, failure *error) {
    const noted_board *at = &w->j->in_valid;
    g_autofree char *cause = sanitizer_cause(log),
                    *what = g_strdup_printf("crashes or hangs under the sanitizers%s%s",
                                            cause ? ": " : "", cause ? cause : "");
    if ((size_t)at->rows * (size_t)at->cols + MAX_PARAMETERS > NOTED_SYMBOLS)
        return fail_input(error, "%s: .valid %s, on a %d×%d board", puzzle_word(w->p), what,
                          at->rows, at->cols);
    auto_board b = symbols_load(w->p->symbols, at->rows, at->cols, at->symbol);
    return key_fail(w->p, &b, ".valid", what, error);
}

bool worker_stop(worker *w, failure *error) {
    const bool ended_itself = process_has_ended(w->child), had_died = w->j->has_died;
    process_stop(w->child, had_died && !w->which->queue ? 0 : STOP_GRACE_SECONDS);
    g_auto(process_result) ran = {0};
    if (!process_finish(g_steal_pointer(&w->child), &ran, error))
        return false;
    /* A run that was cut short here is nobody's fault. */
    const bool died_silently = ended_itself && w->j->running != NOBODY && !ended_from_outside(&ran);
    w->j->has_died = had_died || w->j->seen != OUTCOME_OK || died_silently;
    /* A variant may wreck an unsanitized fork, which is no fault of the engine's. */
    const bool is_excused = w->which->run && !ended_from_outside(&ran);
    if (ended_itself && !w->j->has_died && !process_succeeded(&ran) && !is_excused) {
        g_autofree char *tail = file_tail(w->log);
        if (w->j->in_valid.rows > 0 && !ended_from_outside(&ran))
            return blame_valid(w, tail, error);
        return fail_to_run(error, "%s %s:\n%s", w->which->name, process_describe(&ran),
                           g_strchomp(tail) + (strlen(tail) > 1500 ? strlen(tail) - 1500 : 0));
    }
    return worker_salvage(w->folder, w->corpus, error);
}

void worker_free(worker *w) {
    if (w->child)
        worker_stop(w, NULL);
    journal_close(w->j);
    folder_remove(w->folder);
    g_free(w);
}
