#include "base/files.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A device or a pipe must be written into: renaming over it would replace it. */
static bool write_in_place(const char *path, const void *bytes, size_t length, failure *why) {
    FILE *stream = fopen(path, "we");
    if (!stream)
        return fail_errno(why, STATUS_CANNOT_RUN, "write", path);
    const bool whole = fwrite(bytes, 1, length, stream) == length;
    return (fclose(stream) == 0 && whole) || fail_errno(why, STATUS_CANNOT_RUN, "write", path);
}

bool file_write(const char *path, const void *bytes, gssize length, failure *why) {
    struct stat existing;
    if (lstat(path, &existing) == 0 && !S_ISREG(existing.st_mode) &&
        (g_str_has_prefix(path, "/dev/") || S_ISFIFO(existing.st_mode)))
        return write_in_place(path, bytes, length < 0 ? strlen(bytes) : (size_t)length, why);
    g_autoptr(GError) error = NULL;
    if (g_file_set_contents_full(path, bytes, length, G_FILE_SET_CONTENTS_CONSISTENT, 0666, &error))
        return true;
    const char *cause = strrchr(error->message, ':');
    return fail(why, STATUS_CANNOT_RUN, "cannot write %s%s", path, cause ? cause : "");
}

bool file_write_json(const char *path, const json_t *value, failure *why) {
    char *dumped = json_dumps(value, JSON_INDENT(1) | JSON_REAL_PRECISION(9));
    if (!dumped)
        return fail(why, STATUS_CANNOT_RUN, "cannot write %s: out of memory", path);
    g_autofree char *text = g_strconcat(dumped, "\n", NULL);
    free(dumped);
    return file_write(path, text, -1, why);
}

static json_int_t format_of(const json_t *file) {
    const json_t *context = json_object_get(file, "context");
    return json_integer_value(json_object_get(context ? context : file, "gridtrial_format"));
}

/* Google Benchmark writes NaN and Infinity, which are not JSON. Strings are passed over. */
static json_t *parse_json(const char *text, json_error_t *error) {
    g_autoptr(GRegex) not_numbers =
        g_regex_new("\"(?:[^\"\\\\]++|\\\\.)*+\"?(*SKIP)(*FAIL)|-?\\b(NaN|nan|Infinity|inf)\\b",
                    G_REGEX_RAW, 0, NULL);
    g_autofree char *repaired = g_regex_replace_literal(not_numbers, text, -1, 0, "null", 0, NULL);
    return json_loads(repaired, 0, error);
}

char *file_read(const char *path, size_t *length, failure *why) {
    char *text = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &text, length, &error)) {
        const GFileError code = error->code;
        const bool is_machine = code == G_FILE_ERROR_MFILE || code == G_FILE_ERROR_NFILE ||
                                code == G_FILE_ERROR_NOMEM || code == G_FILE_ERROR_IO;
        const char *cause = strrchr(error->message, ':');
        fail(why, is_machine ? STATUS_CANNOT_RUN : STATUS_BAD_INPUT, "cannot read %s%s", path,
             cause ? cause : "");
    }
    return text;
}

json_t *file_read_json(const char *path, failure *why) {
    g_autofree char *text = file_read(path, NULL, why);
    if (!text)
        return NULL;
    json_error_t error;
    json_t *value = parse_json(text, &error);
    if (!value) {
        const bool cut = json_error_code(&error) == json_error_premature_end_of_input;
        fail(why, STATUS_BAD_INPUT, "%s:%d: %s (%s)", path, error.line,
             cut ? "the file is cut short" : "not valid JSON", error.text);
    } else if (format_of(value) > FORMAT_VERSION) {
        fail(why, STATUS_BAD_INPUT, "%s: has format %lld, which needs a later gridtrial", path,
             format_of(value));
        g_clear_pointer(&value, json_decref);
    }
    return value;
}

void json_print(json_t *value) {
    json_dumpf(value, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    putchar('\n');
    json_decref(value);
}

json_t *json_text(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

bool folder_make(const char *path, failure *why) {
    if (g_mkdir_with_parents(path, 0777) != 0)
        return fail_errno(why, STATUS_CANNOT_RUN, "make the folder", path);
    return access(path, W_OK) == 0 || fail_errno(why, STATUS_CANNOT_RUN, "write in", path);
}

char *folder_make_scratch(failure *why) {
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), "gridtrial-XXXXXX", NULL);
    if (g_mkdtemp(path))
        return g_canonicalize_filename(path, NULL);
    fail_errno(why, STATUS_CANNOT_RUN, "make a folder in", g_get_tmp_dir());
    return NULL;
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *place) {
    (void)info, (void)kind, (void)place;
    remove(path);
    return 0;
}

void folder_remove(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GStrv folder_list(const char *path, const char *suffix) {
    GPtrArray *paths = g_ptr_array_new();
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (name[0] != '.' && g_str_has_suffix(name, suffix))
            g_ptr_array_add(paths, g_build_filename(path, name, NULL));
    g_ptr_array_sort(paths, by_text);
    g_ptr_array_add(paths, NULL);
    return (GStrv)g_ptr_array_free(paths, FALSE);
}
