/* C and C++: a plain build as the judge makes it, and one under the sanitizers. */
#include "base/embed.h"
#include "subjects/compile.h"
#include "subjects/languages/language.h"

EMBED(check_c_driver, "subjects/languages/assets/driver.c");
EMBED(check_cpp_driver, "subjects/languages/assets/driver.cpp");

typedef struct {
    const char *copy, *driver_name, *driver;
    const char *standards[8][3]; /* tried in turn: each rejects some program that another takes */
} dialect;

/* The judge links statically, which gives low addresses, as -no-pie does: old C that keeps a
 * pointer in an int counts on them. ASan needs it too, where the kernel randomises many bits. */
static char *compile_with(const program *prog, const dialect *d, const char *const *standard,
                          const char *const *tuning, failure *error) {
    const bool called = prog->enters == ENTRY_FUNCTION;
    g_auto(GStrv) own_flags = words_join(standard, tuning);
    g_auto(GStrv) flags =
        words_join((const char *const *)own_flags, WORDS("-w", "-no-pie", "-DONLINE_JUDGE", "-DBOJ",
                                                         "-pthread", "-iquote", prog->home));
    const compile_job job = {.compiler = prog->language->tools[0],
                             .flags = (const char *const *)flags,
                             .sources = WORDS(d->copy, called ? d->driver_name : NULL),
                             .link = WORDS("-lm", called ? "-Wl,--wrap=main" : NULL),
                             .folder = prog->folder,
                             .label = prog->name};
    return compile(&job, error);
}

static void add_sanitized(program *prog, const dialect *d, const char *const *standard) {
    failure error;
    g_autofree char *path = compile_with(
        prog, d, standard, WORDS("-O1", "-g1", "-fsanitize=address,undefined"), &error);
    if (path)
        prog->commands[RUN_SANITIZED] = words_join(WORDS(path), NULL);
    else
        prog->note = g_strconcat("It was not run under ASan and UBSan: ", error.message, NULL);
}

static bool build(program *prog, const dialect *d, failure *error) {
    g_autofree char *copy = language_write_copy(prog, d->copy, prog->source, error);
    g_autofree char *driver = copy ? language_write(prog, d->driver_name, d->driver, error) : NULL;
    if (!driver)
        return false;
    failure first = {0};
    for (size_t i = 0; d->standards[i][0]; i++) {
        failure latest;
        g_autofree char *path = compile_with(prog, d, d->standards[i], WORDS("-O2"), &latest);
        if (path) {
            prog->commands[RUN_PLAIN] = words_join(WORDS(path), NULL);
            add_sanitized(prog, d, d->standards[i]);
            return true;
        }
        if (latest.code != STATUS_BAD_INPUT)
            return fail(error, latest.code, "%s", latest.message);
        first = i ? first : latest;
    }
    return fail(error, first.code, "%s", first.message);
}

/* Without -fpermissive, gcc 14 refuses the implicit declarations and conversions of old C. */
static bool build_c(program *prog, failure *error) {
    const dialect c = {"program.c",
                       "driver.c",
                       check_c_driver,
                       {{"-std=gnu11", "-fpermissive"},
                        {"-std=gnu2x", "-fpermissive"},
                        {"-std=gnu90", "-fpermissive"}}};
    return build(prog, &c, error);
}

/* The judge's standard headers bring <cstdint> with them, and those of gcc 13 do not. */
static bool build_cpp(program *prog, failure *error) {
    const dialect cpp = {"program.cpp",
                         "driver.cpp",
                         check_cpp_driver,
                         {{"-std=gnu++17"},
                          {"-std=gnu++14"},
                          {"-std=gnu++20"},
                          {"-std=gnu++11"},
                          {"-std=gnu++17", "-includecstdint"},
                          {"-std=gnu++2b"},
                          {"-std=gnu++98"}}};
    return build(prog, &cpp, error);
}

#define READS_INPUT "\\b(scanf|getchar\\w*|gets|cin|stdin|read)\\b"

/* A raw string, a number (whose digits an apostrophe may part), a string or a character. */
#define LITERAL                                                                                    \
    "\\b(?:u8|[uUL])?R\"(?<mark>[^\\s()]*)\\((?s:.*?)\\)\\k<mark>\"|\\b\\d[\\w']*+|" QUOTED(       \
        "\"") "|" QUOTED("'")

const language c_language = {.name = "C",
                             .suffixes = {".c"},
                             .words = {SLASH_COMMENT, LITERAL},
                             .tools = {"gcc"},
                             .seconds = {1, 0},
                             .megabytes = {1, 0},
                             .defines_solution = "\\bsolution\\s*\\(\\s*int\\s*\\*",
                             .reads_input = READS_INPUT,
                             .build = build_c};

const language cpp_language = {.name = "C++",
                               .suffixes = {".cpp", ".cc", ".cxx", ".c++"},
                               .words = {SLASH_COMMENT, LITERAL},
                               .tools = {"g++"},
                               .seconds = {1, 0},
                               .megabytes = {1, 0},
                               .defines_solution = "\\bsolution\\s*\\(\\s*\\w",
                               .reads_input = READS_INPUT,
                               .out_of_memory = "std::bad_alloc",
                               .build = build_cpp};
