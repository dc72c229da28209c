#include "base/embed.h"
#include "base/files.h"
#include "subjects/compile.h"
#include "subjects/languages/language.h"

#include <string.h>

EMBED(check_java_adapter, "subjects/languages/assets/GridtrialAdapter.java");

static const char ADAPTER[] = "GridtrialAdapter.java";

/* A class file holds a method's name and its descriptor as texts, each after its length. */
typedef struct {
    const char *name, *descriptor, *usual_class, *described;
} entry_point;

static const entry_point ENTRY_POINTS[] = {
    [ENTRY_MAIN] = {"\004main", "([Ljava/lang/String;)V", "Main", "main(String[])"},
    [ENTRY_FUNCTION] = {"\010solution", "([", "Solution", "solution(int[][])"}};

static bool mentions(const char *path, const entry_point *point) {
    size_t length;
    g_autofree char *bytes = file_read(path, &length, NULL);
    return bytes && memmem(bytes, length, point->name, strlen(point->name)) &&
           memmem(bytes, length, point->descriptor, strlen(point->descriptor));
}

/* A class that only calls the method mentions it too. So the usual name is best, even nested, and
 * the class of a leftover main is worst. 0 if it is no candidate. */
static int class_rank(const char *path, const char *name, const entry_point *point) {
    const char *nested = strrchr(name, '$');
    if (!mentions(path, point))
        return 0;
    if (g_str_equal(nested ? nested + 1 : name, point->usual_class))
        return 3;
    return mentions(path, &ENTRY_POINTS[ENTRY_MAIN]) ? 1 : 2;
}

static void find_class(const char *folder, const char *package, const entry_point *point,
                       const char **found, int *found_rank) {
    g_auto(GStrv) paths = folder_list(folder, "");
    for (char **path = paths; *path; path++) {
        g_autofree char *name = g_path_get_basename(*path);
        if (!g_str_has_suffix(name, ".class")) {
            find_class(*path, text_intern("%s%s.", package, name), point, found, found_rank);
            continue;
        }
        *strrchr(name, '.') = '\0';
        const int rank = class_rank(*path, name, point);
        if (rank > *found_rank) {
            *found = text_intern("%s%s", package, name);
            *found_rank = rank;
        }
    }
}

static const char *compile_java(const program *prog, const char *name, failure *error) {
    const compile_job job = {.compiler = "javac",
                             .flags = WORDS("-encoding", "UTF-8", "-nowarn", "-proc:none",
                                            "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"),
                             .sources = WORDS(name),
                             .environment = WORDS("LC_ALL=C.UTF-8"),
                             .folder = prog->folder,
                             .is_java = true,
                             .label = prog->name};
    return compile(&job, error);
}

/* No flag here changes how code is compiled: one that does changes how deep it can recurse. A
 * small young generation leaves nearly the whole limit to data that the program keeps. With
 * reserved pages, an overflow takes six times the stack's size in memory. */
static GStrv java_command(const program *prog, size_t stack_bytes, const char *const *words) {
    g_autofree char *stack = g_strdup_printf("-Xss%zum", stack_bytes >> 20);
    return words_join(WORDS("java", text_intern("-Xmx%zum", prog->allowed.bytes >> 20), stack,
                            "-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UseSerialGC",
                            "-XX:NewRatio=7", "-XX:StackReservedPages=0", "-XX:-UsePerfData",
                            "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1", "-DBOJ=1", "-cp"),
                      words);
}

static void set_commands(program *prog, const char *adapter, const char *classes,
                         const char *class_name) {
    const char *mode = adapter_plain_mode(prog);
    const char *const *plain = mode ? WORDS(adapter, "GridtrialAdapter", mode, classes, class_name)
                                    : WORDS(classes, class_name);
    prog->runtime_stack_bytes = (size_t)RUNTIME_STACK_MEGABYTES << 20;
    prog->commands[RUN_PLAIN] = java_command(prog, prog->runtime_stack_bytes, plain);
    prog->commands[RUN_WARM] = java_command(
        prog, prog->runtime_stack_bytes,
        WORDS(adapter, "GridtrialAdapter", adapter_warm_mode(prog), classes, class_name));
    prog->deep_command = java_command(prog, program_stack_bytes(prog), plain);
}

static bool build(program *prog, failure *error) {
    /* Only a public type must be in a file of its own name. */
    code_replace(&prog->source, &prog->language->words,
                 "\\bpublic(?=(\\s+(final|abstract|strictfp|sealed|non-sealed))*\\s+(class|@?"
                 "interface|enum|record)\\s)",
                 "      ");
    const char *copy = language_write_copy(prog, "program.java", prog->source, error);
    const char *own = copy ? language_write(prog, ADAPTER, check_java_adapter, error) : NULL;
    const char *classes = own ? compile_java(prog, prog->copy, error) : NULL;
    const char *adapter = classes ? compile_java(prog, ADAPTER, error) : NULL;
    if (!adapter)
        return false;
    const entry_point *point = &ENTRY_POINTS[prog->enters == ENTRY_FUNCTION];
    const char *class_name = NULL;
    find_class(classes, "", point, &class_name, &(int){0});
    if (!class_name)
        return fail_input(error, "%s has no method %s", prog->name, point->described);
    set_commands(prog, adapter, classes, class_name);
    return true;
}

const language java_language = {
    .name = "Java",
    .suffixes = {".java"},
    .words = {SLASH_COMMENT, TRIPLE_QUOTED("\"") "|" QUOTED("\"") "|" QUOTED("'")},
    .tools = {"javac", "java"},
    .seconds = {2, 1},
    .megabytes = {2, 16},
    .runtime_megabytes = 128 + RUNTIME_STACK_MEGABYTES,
    .defines_solution = "\\bsolution\\s*\\(\\s*(final\\s+)?(int\\b|String\\b[\\w\\s]*\\[)",
    .reads_input = "\\b(System|FileDescriptor)\\s*\\.\\s*(in\\b|\\*)|stdin",
    .out_of_memory = "java\\.lang\\.OutOfMemoryError",
    .build = build};
