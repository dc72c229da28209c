/* Only the code under test is instrumented. The harness round the solvers would give no useful
 * feedback and take a third of the time, so it is compiled once, plainly, for every program. */
#include "fuzz/build.h"

#include "base/cache.h"
#include "base/compile.h"
#include "base/files.h"
#include "base/places.h"
#include "base/process.h"

#include <unistd.h>

#define SANITIZE " -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer"
#define SANITIZED "clang -O1" SANITIZE
/* Tracing comparisons helps with text, but a solver has no magic numbers and it costs 4 times. */
#define FOR_LIBFUZZER                                                                              \
    "clang -O2" SANITIZE " -fsanitize=fuzzer-no-link"                                              \
    " -fno-sanitize-coverage=trace-cmp,stack-depth"

static const struct {
    const char *compiler, *linker, *main;
} PROGRAMS[PROGRAM_COUNT] = {
    [PROGRAM_LIBFUZZER] = {FOR_LIBFUZZER, SANITIZED " -fsanitize=fuzzer", NULL},
    [PROGRAM_AFL] = {"afl-clang-fast -O2" SANITIZE, "afl-clang-fast" SANITIZE " -fsanitize=fuzzer",
                     NULL},
    [PROGRAM_RANDOM] = {FOR_LIBFUZZER, SANITIZED, "fuzz/targets/random.c"},
    [PROGRAM_REPLAY] = {FOR_LIBFUZZER, SANITIZED, "fuzz/targets/replay.c"},
    [PROGRAM_COVERAGE] = {"clang -O1 -fprofile-instr-generate -fcoverage-mapping",
                          SANITIZED " -fprofile-instr-generate", "fuzz/targets/replay.c"},
    [PROGRAM_PROBE] = {FOR_LIBFUZZER, SANITIZED, "fuzz/targets/probe.c"},
    [PROGRAM_CLIMB] = {"clang -O2 -fsanitize=address -fsanitize-coverage=trace-pc-guard,no-prune",
                       SANITIZED, "fuzz/targets/climb.c"},
};

static const char *const COMMON[] = {"base/failure.c", "fuzz/targets/journal.c",
                                     "fuzz/targets/watch.c", NULL};
static const char *const DIFFERENTIAL[] = {
    "solvers/registry.c", "fuzz/recipe.c",          "fuzz/paint.c",
    "fuzz/carve.c",       "fuzz/sketch.c",          "fuzz/mutate.c",
    "fuzz/relations.c",   "fuzz/targets/examine.c", NULL};

static bool reads_text(const char *name) {
    return g_str_has_prefix(name, "text") || g_str_has_prefix(name, "map");
}

static bool states_rules(const char *name) {
    return !reads_text(name) && !g_str_has_prefix(name, "draw");
}

static void add_own(GStrvBuilder *paths, const char *const *names) {
    for (; *names; names++) {
        g_autofree char *path = g_build_filename(place_data(NULL), *names, NULL);
        g_strv_builder_add(paths, path);
    }
}

static void add_folder(GStrvBuilder *paths, const char *folder, bool (*wanted)(const char *name)) {
    g_autofree char *whole = g_build_filename(place_data(NULL), folder, NULL);
    g_auto(GStrv) files = folder_list(whole, ".c");
    for (GStrv file = files; *file; file++)
        if (!wanted || wanted(strrchr(*file, '/') + 1))
            g_strv_builder_add(paths, *file);
}

static GStrv own_subjects(const fuzz_target *t) {
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    if (t->p) {
        g_autofree char *folder = g_build_filename("solvers", t->p->name, NULL);
        add_folder(paths, folder, NULL);
        add_folder(paths, "solvers/kernels", NULL);
    } else {
        add_folder(paths, "puzzles", reads_text);
    }
    return g_strv_builder_end(paths);
}

GStrv target_subjects(const fuzz_target *t) {
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_auto(GStrv) own = own_subjects(t);
    g_strv_builder_addv(paths, (const char **)own);
    if (t->extra)
        g_strv_builder_addv(paths, (const char **)t->extra);
    return g_strv_builder_end(paths);
}

static GStrv harness_sources(const fuzz_target *t, program_kind kind) {
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    add_own(paths, COMMON);
    add_folder(paths, "puzzles", states_rules);
    if (t->p)
        add_own(paths, DIFFERENTIAL);
    if (kind == PROGRAM_CLIMB)
        add_own(paths, (const char *[]){"fuzz/targets/work.c", NULL});
    add_own(paths, (const char *[]){t->p ? "fuzz/targets/differential.c" : "fuzz/targets/parser.c",
                                    PROGRAMS[kind].main, NULL});
    return g_strv_builder_end(paths);
}

/* Objects on their way to being compiled. */
typedef struct {
    GArray *jobs;
    GPtrArray *kept; /* the lists that the jobs point into */
} batch;

static const char *const *keep(batch *all, const char *const *words) {
    g_ptr_array_add(all->kept, g_strdupv((GStrv)words));
    return all->kept->pdata[all->kept->len - 1];
}

static void add_jobs(batch *all, const char *compiler, const char *const *sources, bool is_own) {
    static const char *const QUIET_AFL[] = {"AFL_QUIET=1", "AFL_DONT_OPTIMIZE=1", NULL};
    g_autofree char *include = g_build_filename(place_data(NULL), "include", NULL);
    const char *const *flags =
        keep(all, (const char *[]){"-c", "-w", "-gline-tables-only", "-I", include, "-I",
                                   place_data(NULL), is_own ? "-D_GNU_SOURCE" : NULL, NULL});
    for (; sources && *sources; sources++) {
        const compile_job job = {.compiler = compiler,
                                 .flags = flags,
                                 .sources = keep(all, (const char *[]){*sources, NULL}),
                                 .environment = QUIET_AFL,
                                 .is_own = is_own};
        g_array_append_val(all->jobs, job);
    }
}

/* A copy whose names are all private, so that they can collide with nobody's. */
static bool make_private(char **object, failure *why) {
    g_autofree char *key = g_strconcat(strrchr(*object, '/') + 1, "-private", NULL);
    g_autofree char *draft = cache_draft(key);
    const char *argv[] = {"objcopy", "-w",  "-G", "__llvm_profile_*", "-G", "__covrec_*",
                          *object,   draft, NULL};
    g_auto(process_result) ran = {0};
    char *copy = cache_find(key);
    if (!copy && process_run(&(process_spec){.argv = argv}, &ran, why) &&
        (process_succeeded(&ran) ||
         fail(why, STATUS_CANNOT_RUN, "objcopy failed: %s", ran.errors->str)))
        copy = cache_store(key, draft, why);
    folder_remove(draft);
    if (!copy)
        return false;
    g_free(*object);
    *object = copy;
    return true;
}

static GStrv compile_objects(const fuzz_target *t, program_kind kind, failure *why) {
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(compile_job));
    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    batch all = {jobs, kept};
    g_auto(GStrv) subjects = own_subjects(t), harness = harness_sources(t, kind);
    g_autofree char *landmarks =
        g_build_filename(place_data(NULL), "fuzz/targets/landmarks.c", NULL);
    const bool has_engine = kind == PROGRAM_LIBFUZZER || kind == PROGRAM_AFL;
    add_jobs(&all, PROGRAMS[kind].compiler, (const char *const *)subjects, true);
    add_jobs(&all, has_engine ? PROGRAMS[kind].compiler : FOR_LIBFUZZER,
             (const char *[]){t->p ? landmarks : NULL, NULL}, true);
    add_jobs(&all, t->p ? "clang -O2" : SANITIZED, (const char *const *)harness, true);
    const guint own = jobs->len;
    add_jobs(&all, PROGRAMS[kind].compiler, t->extra, false);
    g_auto(GStrv) objects = compile_all((const compile_job *)(void *)jobs->data, jobs->len, why);
    for (guint i = own; objects && i < jobs->len; i++)
        if (!make_private(&objects[i], why))
            return NULL;
    return g_steal_pointer(&objects);
}

static char *build_program(const fuzz_target *t, program_kind kind, failure *why) {
    g_auto(GStrv) objects = place_data(why) ? compile_objects(t, kind, why) : NULL;
    if (!objects)
        return NULL;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)objects);
    /* ASan's fixed addresses can clash with a program that is loaded at a random one. */
    g_strv_builder_add_many(builder, "-no-pie", "-lm", "-pthread", NULL);
    g_auto(GStrv) link = g_strv_builder_end(builder);
    g_autofree char *label = g_strdup_printf("the %s target", target_name(t));
    char *program = compile(&(compile_job){.compiler = PROGRAMS[kind].linker,
                                           .link = (const char *const *)link,
                                           .environment = (const char *[]){"AFL_QUIET=1", NULL},
                                           .label = label},
                            why);
    if (!program && why && why->code == STATUS_BAD_INPUT && strstr(why->message, "libclang_rt")) {
        why->code = STATUS_CANNOT_RUN;
        fail_more(why, "\nclang's runtime libraries are missing; `make setup` installs them");
    }
    return program;
}

const char *target_program(const fuzz_target *t, program_kind kind, failure *why) {
    static GHashTable *built;
    if (!built)
        built = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *extra = t->extra ? g_strjoinv("\n", (GStrv)t->extra) : g_strdup("");
    g_autofree char *key = g_strdup_printf("%s %d %s", target_name(t), kind, extra);
    char *program = g_hash_table_lookup(built, key);
    if (!program && (program = build_program(t, kind, why)))
        g_hash_table_insert(built, g_steal_pointer(&key), program);
    return program;
}

const char *afl_mutator_library(failure *why) {
    static char *library;
    if (library || !place_data(why))
        return library;
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    add_own(paths, (const char *[]){"fuzz/targets/afl_mutator.c", "fuzz/mutate.c", "fuzz/sketch.c",
                                    "fuzz/recipe.c", "base/failure.c", NULL});
    add_folder(paths, "puzzles", states_rules);
    g_auto(GStrv) sources = g_strv_builder_end(paths);
    g_autofree char *include = g_build_filename(place_data(NULL), "include", NULL);
    const char *flags[] = {"-shared", "-fPIC", "-D_GNU_SOURCE",  "-I",
                           include,   "-I",    place_data(NULL), NULL};
    library = compile(&(compile_job){.compiler = "clang",
                                     .flags = flags,
                                     .sources = (const char *const *)sources,
                                     .is_own = true},
                      why);
    return library;
}
