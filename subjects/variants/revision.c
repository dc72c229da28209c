#include "subjects/variants/revision.h"

#include "base/files.h"
#include "base/places.h"
#include "base/process/process.h"
#include "subjects/variants/load.h"

#include <string.h>

/* Git's output without its last newline. If git says no, fails with `refusal` and git's words. */
static char *ask_git(const char *folder, const char *const *argv, const char *const *environment,
                     const char *refusal, failure *error) {
    g_auto(process_result) result = {0};
    if (!process_run(&(process_spec){.argv = argv, .folder = folder, .environment = environment},
                     &result, error))
        return NULL;
    if (process_succeeded(&result))
        return g_strdup(g_strchomp(result.output->str));
    fail_input(error, "%s%s%s", refusal, result.errors->len ? ": " : "",
               g_strchomp(result.errors->str));
    return NULL;
}

char *revision_checked_out(const char *path) {
    g_autofree char *folder = !path                                   ? NULL
                              : g_file_test(path, G_FILE_TEST_IS_DIR) ? g_strdup(path)
                                                                      : g_path_get_dirname(path);
    const char *const *argv = WORDS("git", "rev-parse", "--verify", "--quiet", "HEAD");
    char *commit = folder ? ask_git(folder, argv, NULL, "", NULL) : NULL;
    return commit ? commit : ask_git(NULL, argv, NULL, "", NULL);
}

static char *repository_of(const char *folder, failure *error) {
    return ask_git(folder, WORDS("git", "rev-parse", "--show-toplevel"), NULL,
                   "a revision needs a git repository", error);
}

/* Writes the revision's files into a scratch folder, through an index of its own so that the
 * user's is left alone. */
static char *check_out(const char *repository, const char *revision, failure *error) {
    g_autofree char *wanted = g_strconcat(revision, "^{commit}", NULL);
    g_autofree char *unknown = g_strdup_printf("unknown git revision \"%s\"", revision);
    g_autofree char *commit = ask_git(
        repository, WORDS("git", "rev-parse", "--verify", "--quiet", "--end-of-options", wanted),
        NULL, unknown, error);
    g_autofree char *tree = commit ? folder_make_scratch(error) : NULL;
    if (!tree)
        return NULL;
    g_autofree char *index = g_strconcat("GIT_INDEX_FILE=", tree, "/.index", NULL);
    g_autofree char *prefix = g_strconcat("--prefix=", tree, "/", NULL);
    const char *const environment[] = {index, NULL};
    const char *const steps[][5] = {{"git", "read-tree", commit},
                                    {"git", "checkout-index", "--all", prefix}};
    for (size_t step = 0; step < G_N_ELEMENTS(steps); step++) {
        g_autofree char *said =
            ask_git(repository, steps[step], environment, "cannot check out", error);
        if (!said) {
            error->code = STATUS_CANNOT_RUN;
            folder_remove(tree);
            return NULL;
        }
    }
    return g_steal_pointer(&tree);
}

static char *solvers_repository(const puzzle *p, failure *error) {
    g_autofree char *here = repository_of(NULL, NULL);
    g_autofree char *solvers = here ? g_build_filename(here, "solvers", p->name, NULL) : NULL;
    if (solvers && g_file_test(solvers, G_FILE_TEST_IS_DIR))
        return g_steal_pointer(&here);
    const char *data = place_data(error);
    g_autofree char *marker = data ? g_build_filename(data, ".git", NULL) : NULL;
    if (marker && g_file_test(marker, G_FILE_TEST_EXISTS))
        return g_strdup(data);
    fail_input(error,
               "NAME@REVISION needs a git checkout with solvers/%s/; for a file of your own, use "
               "FILE.c@REVISION",
               p->name);
    return NULL;
}

static source_tree *tree_at(const char *repository, const char *revision, const char *name,
                            failure *error) {
    char *root = revision ? check_out(repository, revision, error) : g_strdup(repository);
    if (!root)
        return NULL;
    source_tree *tree = g_new(source_tree, 1);
    *tree = (source_tree){root, g_strconcat(name, revision ? "@" : NULL, revision, NULL),
                          .is_scratch = revision != NULL};
    return tree;
}

static GStrv list_solvers(const puzzle *p, const char *root) {
    word_list sources = words_new(NULL);
    const char *const folders[] = {p->name, "kernels"};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *folder = g_build_filename(root, "solvers", folders[i], NULL);
        g_auto(GStrv) paths = folder_list(folder, ".c");
        if (!paths[0])
            break; /* kernels alone make no variant */
        for (GStrv path = paths; *path; path++)
            words_add(&sources, "%s", *path + strlen(root) + 1);
    }
    return (GStrv)sources.items;
}

source_tree *revision_solvers(const puzzle *p, const char *revision, failure *error) {
    g_autofree char *repository = solvers_repository(p, error);
    g_autofree char *name = g_strconcat("solvers/", p->name, NULL);
    source_tree *tree = repository ? tree_at(repository, revision, name, error) : NULL;
    if (tree)
        tree->sources = list_solvers(p, tree->root);
    return tree;
}

source_tree *revision_file(const char *path, const char *revision, failure *error) {
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        fail_input(error, "%s: there is no such folder", folder);
        return NULL;
    }
    g_autofree char *repository = repository_of(folder, error);
    g_autofree char *prefix = repository
                                  ? ask_git(folder, WORDS("git", "rev-parse", "--show-prefix"),
                                            NULL, "cannot place the file in its repository", error)
                                  : NULL;
    g_autoptr(source_tree) tree = prefix ? tree_at(repository, revision, path, error) : NULL;
    if (!tree)
        return NULL;
    tree->sources = g_new0(char *, 2);
    tree->sources[0] = g_strconcat(prefix, name, NULL);
    g_autofree char *checked_out = g_build_filename(tree->root, tree->sources[0], NULL);
    if (g_file_test(checked_out, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&tree);
    fail_input(error, "%s is not in revision %s", path, revision);
    return NULL;
}

char *source_tree_compile(const source_tree *tree, const char *source, failure *error) {
    return variants_compile(source, tree->root, tree->label, WORDS("-c"), error);
}

bool source_tree_load(const source_tree *tree, variant_list *loaded, failure *error) {
    g_auto(GStrv) objects = g_new0(char *, g_strv_length(tree->sources) + 1);
    for (size_t i = 0; tree->sources[i]; i++) {
        objects[i] = source_tree_compile(tree, tree->sources[i], error);
        if (!objects[i])
            return false;
    }
    *loaded = (variant_list){0};
    return !objects[0] ||
           variants_load(NULL, (const char *const *)objects, tree->label, loaded, error);
}

void source_tree_free(source_tree *tree) {
    if (tree->is_scratch)
        folder_remove(tree->root);
    g_free(tree->root);
    g_free(tree->label);
    g_strfreev(tree->sources);
    g_free(tree);
}
