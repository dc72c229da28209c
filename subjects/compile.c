#include "subjects/compile.h"

#include "base/capacity.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "base/places.h"
#include "base/process/process.h"
#include "subjects/blame.h"
#include "subjects/cache.h"

#include <string.h>
#include <sys/stat.h>

enum { COMPILE_SECONDS = 600, PREPROCESSED_BYTES = 512 << 20, QUOTED_OUTPUT_BYTES = 1000 };

/* The compiler, its flags and the sources, followed by `rest` and `last`. */
static GStrv command_for(const compile_job *job, const char *const *rest, const char *const *last) {
    g_auto(GStrv) compiler = g_strsplit(job->compiler, " ", -1);
    word_list command = words_new((const char *const *)compiler);
    words_add_all(&command, job->flags);
    /* A name that starts with - or @ would be read as an option. */
    for (const char *const *source = job->sources; source && *source; source++)
        words_add(&command, "%s%s", strchr("-@", **source) ? "./" : "", *source);
    words_add_all(&command, rest);
    words_add_all(&command, last);
    return (GStrv)command.items;
}

/* A JVM that cannot start, and afl-cc, complain on standard output. */
static char *complaint_of(process_result *result) {
    const GString *output = result->output;
    const char *errors = g_strchomp(result->errors->str);
    const char *tail = output->str + output->len - MIN(output->len, QUOTED_OUTPUT_BYTES);
    return g_strchomp(g_strdup(*errors ? errors : tail));
}

/* A compiler that rejects a source exits with 1, and names an error. */
static bool rejects_source(const process_result *result) {
    const char *errors = result->errors->str;
    return result->ending == PROCESS_EXITED && result->code == 1 && strcasestr(errors, "error") &&
           !blames_machine(errors);
}

static bool run_compiler(const compile_job *job, GStrv command, process_result *result,
                         failure *error) {
    /* A compiler that is stopped cannot clean up, so its temporaries get a folder of their own. */
    scratch_folder scratch = cache_draft("scratch");
    g_auto(word_list) environment = words_new(job->environment);
    words_add(&environment, "TMPDIR=%s", scratch);
    words_add(&environment, "LANGUAGE=C"); /* its words are read, so they must be English */
    const process_spec spec = {.argv = (const char *const *)command,
                               .environment = environment.items,
                               .folder = job->folder,
                               .seconds = COMPILE_SECONDS,
                               .output_bytes = PREPROCESSED_BYTES};
    if (!folder_make(scratch, error) || !process_run(&spec, result, error))
        return false;
    if (process_succeeded(result))
        return true;
    if (result->ending == PROCESS_STOPPED)
        return fail(error, STATUS_INTERRUPTED, "interrupted");
    const char *label = job->label ? job->label : job->sources[0];
    g_autofree char *words = complaint_of(result), *ending = process_describe(result);
    if (rejects_source(result))
        return fail_input(error, "%s does not compile:\n%s", label, words);
    return fail_to_run(error, "cannot compile %s: %s %s\n%s", label, command[0], ending, words);
}

static void hash_words(GChecksum *key, const char *const *words) {
    for (; words && *words; words++)
        g_checksum_update(key, (const guchar *)*words, (gssize)strlen(*words) + 1);
}

static void hash_compiler(GChecksum *key, const char *name) {
    g_autofree char *path = g_find_program_in_path(name);
    struct stat info;
    if (path && stat(path, &info) == 0) {
        const int64_t identity[] = {info.st_size, info.st_mtime};
        g_checksum_update(key, (const guchar *)identity, sizeof identity);
    }
}

static bool hash_files(GChecksum *key, const compile_job *job, failure *error) {
    for (const char *const *source = job->sources; source && *source; source++) {
        g_autofree char *path =
            job->folder ? g_canonicalize_filename(*source, job->folder) : g_strdup(*source);
        size_t length;
        g_autofree char *text = file_read(path, &length, error);
        if (!text)
            return false;
        g_checksum_update(key, (const guchar *)text, (gssize)length);
    }
    return true;
}

/* The files that the line markers of preprocessed text name, one on each line. */
static void list_files_read(const char *text, GString *files) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const char *marker = text; (marker = strstr(marker, "\n# 1 \""));) {
        marker += strlen("\n# 1 \"");
        char *name = g_strndup(marker, strcspn(marker, "\n"));
        char *quote = strrchr(name, '"');
        *(quote ? quote : name) = '\0';
        if (g_hash_table_add(seen, name) && name[0] != '<') {
            g_autofree char *plain = g_strcompress(name);
            g_string_append_printf(files, "%s\n", plain);
        }
    }
}

/* The preprocessed text covers every header, so an edit to one can never give a stale result. */
static bool hash_headers(GChecksum *key, const compile_job *job, GString *files, failure *error) {
    if (job->is_java || !job->sources || !job->sources[0])
        return true;
    g_auto(GStrv) command = command_for(job, WORDS("-E", "-fno-working-directory", "-w"), NULL);
    g_auto(process_result) result = {0};
    if (!run_compiler(job, command, &result, error))
        return false;
    g_checksum_update(key, (const guchar *)result.output->str, (gssize)result.output->len);
    list_files_read(result.output->str, files);
    return true;
}

/* All of the key but the headers. */
static GChecksum *begin_key(const compile_job *job, failure *error) {
    g_autoptr(GChecksum) key = g_checksum_new(G_CHECKSUM_SHA1);
    g_auto(GStrv) command = command_for(job, job->link, job->environment);
    hash_words(key, (const char *const *)command);
    hash_compiler(key, command[0]);
    return place_cache(error) && hash_files(key, job, error) ? g_steal_pointer(&key) : NULL;
}

static char *key_text(const GChecksum *key, const char *suffix) {
    g_autoptr(GChecksum) closed = g_checksum_copy(key);
    return g_strconcat(g_checksum_get_string(closed), suffix, NULL);
}

/* A second key for the result, from the state of the files that were read to make it. A damaged
 * list of files gives a key that leads nowhere. */
static char *shortcut_for(const GChecksum *begun, const compile_job *job, const char *files) {
    g_autoptr(GChecksum) key = g_checksum_copy(begun);
    g_auto(GStrv) names = g_strsplit(files, "\n", -1);
    for (GStrv name = names; *name && **name; name++) {
        g_autofree char *path = g_canonicalize_filename(*name, job->folder);
        struct stat info = {0};
        stat(path, &info);
        const int64_t state[] = {info.st_size, info.st_ctim.tv_sec, info.st_ctim.tv_nsec};
        g_checksum_update(key, (const guchar *)state, sizeof state);
    }
    return key_text(key, ".shortcut");
}

static char *follow_shortcut(const GChecksum *begun, const compile_job *job) {
    g_autofree char *list = key_text(begun, ".read");
    g_autofree char *files = job->is_own ? cache_read_note(list) : NULL;
    g_autofree char *shortcut = files ? shortcut_for(begun, job, files) : NULL;
    return shortcut ? cache_find(shortcut) : NULL;
}

static char *build(const compile_job *job, const char *key, failure *error) {
    scratch_folder draft = cache_draft(key);
    g_auto(GStrv) command = command_for(job, job->link, WORDS(job->is_java ? "-d" : "-o", draft));
    g_auto(process_result) result = {0};
    const bool built =
        (!job->is_java || folder_make(draft, error)) && run_compiler(job, command, &result, error);
    return built ? cache_store(key, draft, error) : NULL;
}

char *compile(const compile_job *job, failure *error) {
    g_autoptr(GChecksum) begun = begin_key(job, error);
    char *path = begun ? follow_shortcut(begun, job) : NULL;
    if (!begun || path)
        return path;
    g_autoptr(GChecksum) whole = g_checksum_copy(begun);
    g_autoptr(GString) files = g_string_new(NULL);
    if (!hash_headers(whole, job, files, error))
        return NULL;
    g_autofree char *key = key_text(whole, ""), *list = key_text(begun, ".read");
    g_autofree char *shortcut = job->is_own ? shortcut_for(begun, job, files->str) : NULL;
    path = cache_find(key);
    if (!path)
        path = build(job, key, error);
    if (path && shortcut) {
        cache_link(shortcut, path);
        cache_write_note(list, files->str);
    }
    return path;
}

static void fill_cache(void *job, FILE *reply) {
    (void)reply;
    g_free(compile(job, NULL));
}

static bool has_shortcut(const compile_job *job) {
    g_autoptr(GChecksum) begun = begin_key(job, NULL);
    g_autofree char *path = begun ? follow_shortcut(begun, job) : NULL;
    return path != NULL;
}

/* Waits until fewer than `most` children are at work. */
static void make_room(GPtrArray *children, guint most) {
    while (children->len >= most)
        process_abandon(g_ptr_array_steal_index(
            children, (guint)process_wait_any((process **)children->pdata, children->len)));
}

/* Children only fill the cache. What fails there fails again here, where it can be reported. */
GStrv compile_all(const compile_job *jobs, size_t count, failure *error) {
    g_autoptr(GPtrArray) children = g_ptr_array_new();
    for (size_t i = 0; i < count && !interrupted(); i++) {
        if (!jobs[i].is_own || has_shortcut(&jobs[i]))
            continue;
        make_room(children, (guint)usable_cores());
        process *child = process_start(
            &(process_spec){.function = fill_cache, .context = (void *)&jobs[i]}, NULL);
        if (child)
            g_ptr_array_add(children, child);
    }
    make_room(children, 1);
    g_auto(GStrv) paths = g_new0(char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        paths[i] = compile(&jobs[i], error);
        if (!paths[i])
            return NULL;
    }
    return g_steal_pointer(&paths);
}
