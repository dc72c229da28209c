#include "check/package.h"

#include "base/files.h"
#include "base/words.h"

/* A part is there if either folder holds a file: versions of the format name them differently. */
static const struct {
    const char *folder, *other_folder, *wanted;
} PARTS[] = {{"problem_statement", "statement",
              "problem.en.tex: the statement, with its \\problemname{...}"},
             {"input_validators", "input_format_validators",
              ": a program that reads a board, and exits with 42 if it is valid"},
             {"submissions/accepted", NULL,
              ": a right solution that reads the board and prints the answer"}};

bool package_configure(const puzzle *p, const char *folder, failure *error) {
    const char *path = path_of(folder, "problem.yaml");
    g_autofree char *uuid = g_uuid_string_random();
    const char *text = text_intern("uuid: %s\nlimits:\n  memory: %d\n", uuid, p->judge.megabytes);
    return g_file_test(path, G_FILE_TEST_EXISTS) || file_write(path, text, -1, error);
}

static bool holds_a_file(const char *package, const char *name) {
    g_auto(GStrv) paths = name ? folder_list(path_of(package, name), "") : NULL;
    return paths && *paths;
}

GString *package_gaps(const puzzle *p, const char *folder) {
    GString *gaps = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++)
        if (!holds_a_file(folder, PARTS[i].folder) && !holds_a_file(folder, PARTS[i].other_folder))
            g_string_append_printf(gaps, "  %s/%s\n", PARTS[i].folder, PARTS[i].wanted);
    g_autofree char *whole = g_canonicalize_filename(folder, NULL);
    if (!g_regex_match_simple("/[a-z0-9]+\\z", whole, G_REGEX_RAW, 0))
        g_string_append_printf(
            gaps, "  a name for the folder of only lower-case letters and digits, such as %s\n",
            p->name);
    return gaps;
}
