#include "subjects/variants/load.h"

#include "base/build_info.h"
#include "base/files.h"
#include "base/places.h"
#include "base/process/process.h"
#include "subjects/blame.h"
#include "subjects/compile.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LOAD_SECONDS = 10 };

static char *compile_library(const char *const *sources, const char *tree, const char *label,
                             const char *const *last, failure *error) {
    const char *data = place_data(error);
    if (!data)
        return NULL;
    g_autofree char *include = g_build_filename(data, "include", NULL);
    g_auto(GStrv) shaping = g_strsplit(this_build.flags, " ", -1);
    /* Hidden symbols make the code what it would be if built in, and keep its names private. */
    g_auto(GStrv) flags = words_join((const char *const *)shaping,
                                     WORDS("-shared", "-fPIC", "-fvisibility=hidden", "-I", include,
                                           "-I", tree ? "." : data, "-I", data));
    return compile(&(compile_job){.compiler = this_build.compiler_command,
                                  .flags = (const char *const *)flags,
                                  .sources = sources,
                                  .link = last,
                                  .folder = tree,
                                  .label = label},
                   error);
}

char *variants_compile(const char *source, const char *tree, const char *label,
                       const char *const *stage, failure *error) {
    return compile_library(WORDS(source), tree, label, stage, error);
}

static void try_loading(void *library, FILE *reply) {
    variant_list ignored = {0};
    registry_divert(&ignored);
    g_auto(GStrv) before = folder_list("/proc/self/task", "");
    const bool is_open = dlopen(library, RTLD_NOW) != NULL;
    fputs(is_open ? "" : dlerror(), reply);
    g_auto(GStrv) after = folder_list("/proc/self/task", "");
    if (is_open && g_strv_length(after) > g_strv_length(before))
        fputs(": it starts a thread, which no solve would inherit; start threads in solve", reply);
    else if (is_open)
        fputs("loaded", reply);
}

/* Loading runs the file's constructors, so a child goes first. */
static bool loads_safely(char *library, const char *label, failure *error) {
    g_auto(process_result) result = {0};
    const process_spec spec = {
        .function = try_loading, .context = library, .own_seconds = LOAD_SECONDS};
    if (!process_run(&spec, &result, error))
        return false;
    if (g_str_equal(result.reply->str, "loaded"))
        return true;
    if (result.ending == PROCESS_STOPPED)
        return fail(error, STATUS_INTERRUPTED, "interrupted");
    const char *cause = strstr(result.reply->str, ": ");
    if (cause)
        return fail(error, blames_machine(result.reply->str) ? STATUS_CANNOT_RUN : STATUS_BAD_INPUT,
                    "%s does not load%s", label, cause);
    g_autofree char *ending = process_describe(&result);
    return fail(error, ended_from_outside(&result) ? STATUS_CANNOT_RUN : STATUS_BAD_INPUT,
                "%s %s while it was being loaded", label, ending);
}

/* What a constructor prints must not end up among the results. */
static bool open_silently(const char *library, variant_list *registered) {
    registry_divert(registered);
    fflush(stdout);
    const int results = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    const bool is_open = dlopen(library, RTLD_NOW) != NULL;
    fflush(stdout);
    dup2(results, STDOUT_FILENO);
    close(results);
    registry_divert(NULL);
    return is_open;
}

/* A library registers its variants only when it is first opened, so remember them. */
static const variant_list *open_library(char *library, const char *label, failure *error) {
    static GHashTable *opened;
    if (!opened)
        opened = g_hash_table_new(g_str_hash, g_str_equal);
    variant_list *list = g_hash_table_lookup(opened, library);
    if (list || !loads_safely(library, label, error))
        return list;
    list = g_new0(variant_list, 1);
    g_hash_table_insert(opened, g_strdup(library), list);
    const bool is_open = open_silently(library, list);
    if (!is_open)
        fail_to_run(error, "%s does not load: %s", label, dlerror());
    return is_open ? list : NULL;
}

bool variants_load(const char *const *sources, const char *const *objects, const char *label,
                   variant_list *loaded, failure *error) {
    g_auto(GStrv) link = words_join(objects, WORDS("-lm", "-pthread"));
    g_autofree char *library =
        compile_library(sources, NULL, label, (const char *const *)link, error);
    const variant_list *list = library ? open_library(library, label, error) : NULL;
    if (!list)
        return false;
    *loaded = *list;
    for (size_t i = 0; i < list->count; i++)
        if (!variant_check(list->items[i], error))
            return false;
    return list->count > 0 ||
           fail_input(error, "%s has no GT_VARIANT(...); see docs/variants.md", label);
}

const variant *variant_in_library(const variant *v, failure *error) {
    static GHashTable *twins;
    if (!twins)
        twins = g_hash_table_new(NULL, NULL);
    const variant *twin = v->from_user ? v : g_hash_table_lookup(twins, v);
    const char *data = place_data(error);
    if (twin || !data)
        return twin;
    g_autofree char *source = g_build_filename(data, v->source, NULL);
    g_autofree char *folder = g_path_get_dirname(source);
    g_auto(GStrv) siblings = folder_list(folder, ".c");
    g_auto(word_list) parts = words_new(NULL); /* tuned.c needs tuned_portable.c */
    for (GStrv path = siblings; *path; path++)
        if (strncmp(*path, source, strlen(source) - strlen(".c")) == 0)
            words_add(&parts, "%s", *path);
    variant_list loaded;
    if (!variants_load(parts.items, NULL, v->name, &loaded, error))
        return NULL;
    twin = variant_list_find(&loaded, v->p, v->name, error);
    g_hash_table_insert(twins, (void *)v, (void *)twin);
    return twin;
}

/* The file stays open, because the loader would take a reused name for the same library. */
static variant_list *open_copy(const char *library) {
    variant_list *list = g_new0(variant_list, 1);
    g_autofree char *bytes = NULL;
    gsize length;
    const int copy = memfd_create("variant", MFD_CLOEXEC);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", copy);
    if (g_file_get_contents(library, &bytes, &length, NULL) &&
        write(copy, bytes, length) == (ssize_t)length)
        open_silently(path, list);
    return list;
}

const variant *variant_placed(const variant *v, size_t place) {
    static GHashTable *copies;
    Dl_info home;
    if (place == 0 || !v->from_user || !dladdr(v->spec, &home))
        return v;
    if (!copies)
        copies = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *key = g_strdup_printf("%zu %s", place, home.dli_fname);
    if (!g_hash_table_contains(copies, key))
        g_hash_table_insert(copies, g_strdup(key), open_copy(home.dli_fname));
    const variant *moved = variant_list_find(g_hash_table_lookup(copies, key), v->p, v->name, NULL);
    return moved ? moved : v;
}

bool variants_join(const char *path, failure *error) {
    variant_list loaded;
    if (!variants_load(WORDS(path), NULL, path, &loaded, error))
        return false;
    for (size_t i = 0; i < loaded.count; i++)
        if (registry_find(loaded.items[i]->p, loaded.items[i]->name, NULL) != loaded.items[i])
            registry_add(loaded.items[i]);
    return registry_check(error);
}
