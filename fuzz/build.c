/* Only the code under test is instrumented. The harness round the solvers would give no useful
 * feedback and take a third of the time, so it is compiled once, plainly, for every program. */
#include "fuzz/build.h"

#include "base/embed.h"
#include "base/files.h"
#include "base/places.h"
#include "base/process/process.h"
#include "subjects/cache.h"
#include "subjects/compile.h"

#include <glob.h>

EMBED(target_sources, "fuzz/targets/sources.txt");

const program_kind REPLAY_PROGRAM = {FOR_LIBFUZZER, SANITIZED, "fuzz/targets/replay.c"};
const program_kind PROBE_PROGRAM = {FOR_LIBFUZZER, SANITIZED,
                                    "fuzz/targets/probe.c base/process/tree.c"};

static void add_files(word_list *paths, const char *patterns, const puzzle *p) {
    g_autoptr(GString) named = g_string_new(patterns);
    g_string_replace(named, "%", p ? p->name : "", 0);
    g_auto(GStrv) each = g_strsplit(named->str, " ", -1);
    g_autofree char *root = g_regex_escape_string(place_data(NULL), -1);
    for (GStrv pattern = each; *pattern; pattern++) {
        g_autofree char *whole = g_build_filename(root, *pattern, NULL);
        glob_t found;
        if (glob(whole, 0, NULL, &found) == 0)
            words_add_all(paths, (const char *const *)found.gl_pathv);
        globfree(&found);
    }
}

/* The files of one part of fuzz/targets/sources.txt. */
static void add_part(word_list *paths, const puzzle *p, const char *part) {
    g_autofree char *wanted =
        g_strdup_printf("^(?:all|%s) +%s +(.*)", p ? "puzzle" : "parser", part);
    g_auto(GStrv) lines = g_strsplit(target_sources, "\n", -1);
    for (GStrv line = lines; *line; line++) {
        g_autofree char *patterns = text_find(*line, wanted);
        add_files(paths, patterns, p);
    }
}

#define OWN_INCLUDES(include) "-I", include, "-I", place_data(NULL)

static void add_jobs(GArray *jobs, compile_job job, const char *compiler,
                     const char *const *sources) {
    for (job.compiler = compiler; sources && *sources; sources++) {
        job.sources = (const char *const *)words_join(WORDS(*sources), NULL);
        g_array_append_val(jobs, job);
    }
}

static void clear_job(void *job) {
    g_strfreev((GStrv)((compile_job *)job)->sources);
}

/* A copy whose names are all private, so that they can collide with nobody's. */
static bool make_private(char **object, failure *error) {
    g_autofree char *key = g_strconcat(strrchr(*object, '/') + 1, "-private", NULL);
    scratch_folder draft = cache_draft(key);
    const char *argv[] = {"objcopy", "-w",  "-G", "__llvm_profile_*", "-G", "__covrec_*",
                          *object,   draft, NULL};
    g_auto(process_result) ran = {0};
    char *copy = cache_find(key);
    if (!copy && process_run_tool(&(process_spec){.argv = argv}, &ran, error))
        copy = cache_store(key, draft, error);
    if (!copy)
        return false;
    g_free(*object);
    *object = copy;
    return true;
}

static GStrv compile_objects(const fuzz_target *t, const program_kind *kind, failure *error) {
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(compile_job));
    g_array_set_clear_func(jobs, clear_job);
    g_auto(word_list) tested = words_new(NULL), landmarks = words_new(NULL),
                      harness = words_new(NULL);
    add_part(&tested, t->p, "tested");
    add_part(&landmarks, t->p, "landmarks");
    add_part(&harness, t->p, "rules");
    add_part(&harness, t->p, "harness");
    add_files(&harness, kind->own_sources, t->p);
    g_autofree char *include = g_build_filename(place_data(NULL), "include", NULL);
    const char *const *flags =
        WORDS("-D_GNU_SOURCE", "-c", "-w", "-gline-tables-only", OWN_INCLUDES(include));
    compile_job job = {
        .flags = flags, .environment = WORDS("AFL_QUIET=1", "AFL_DONT_OPTIMIZE=1"), .is_own = true};
    add_jobs(jobs, job, kind->compiler, tested.items);
    add_jobs(jobs, job, kind->own_sources ? FOR_LIBFUZZER : kind->compiler, landmarks.items);
    add_jobs(jobs, job, t->p ? "clang -O2" : SANITIZED, harness.items);
    const guint own = jobs->len;
    job.flags++; /* a user's file chooses its own features */
    job.is_own = false;
    add_jobs(jobs, job, kind->compiler, t->extra);
    g_auto(GStrv) objects = compile_all((const compile_job *)(void *)jobs->data, jobs->len, error);
    for (guint i = own; objects && i < jobs->len; i++)
        if (!make_private(&objects[i], error))
            return NULL;
    return g_steal_pointer(&objects);
}

static char *build_program(const fuzz_target *t, const program_kind *kind, failure *error) {
    g_auto(GStrv) objects = place_data(error) ? compile_objects(t, kind, error) : NULL;
    if (!objects)
        return NULL;
    /* ASan's fixed addresses can clash with a program that is loaded at a random one. */
    g_auto(GStrv) link =
        words_join((const char *const *)objects, WORDS("-no-pie", "-lm", "-pthread"));
    g_autofree char *label = g_strdup_printf("the %s target", target_name(t));
    char *program = compile(&(compile_job){.compiler = kind->linker,
                                           .link = (const char *const *)link,
                                           .environment = WORDS("AFL_QUIET=1"),
                                           .label = label},
                            error);
    if (!program && error && error->code == STATUS_BAD_INPUT &&
        strstr(error->message, "libclang_rt")) {
        error->code = STATUS_CANNOT_RUN;
        fail_more(error, "\nclang's runtime libraries are missing; `make setup` installs them");
    }
    return program;
}

const char *target_program(const fuzz_target *t, const program_kind *kind, failure *error) {
    static GHashTable *built;
    if (!built)
        built = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *extra = t->extra ? g_strjoinv("\n", (GStrv)t->extra) : g_strdup("");
    g_autofree char *key = g_strdup_printf("%s %p %s", target_name(t), (const void *)kind, extra);
    char *program = g_hash_table_lookup(built, key);
    if (!program && (program = build_program(t, kind, error)))
        g_hash_table_insert(built, g_steal_pointer(&key), program);
    return program;
}

const char *mutator_library(const char *source, failure *error) {
    static char *library;
    if (library || !place_data(error))
        return library;
    g_auto(word_list) sources = words_new(NULL);
    add_files(&sources, source, NULL);
    add_part(&sources, puzzles[0], "rules");
    g_autofree char *include = g_build_filename(place_data(NULL), "include", NULL);
    const compile_job job = {"clang",
                             WORDS("-shared", "-fPIC", "-D_GNU_SOURCE", OWN_INCLUDES(include)),
                             sources.items, .is_own = true};
    return library = compile(&job, error);
}
