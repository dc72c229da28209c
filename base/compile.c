#include "base/compile.h"

#include "base/blame.h"
#include "base/cache.h"
#include "base/capacity.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "base/places.h"
#include "base/process.h"

#include <string.h>
#include <sys/stat.h>

enum { COMPILE_SECONDS = 600, PREPROCESSED_BYTES = 512 << 20, QUOTED_OUTPUT_BYTES = 1000 };

static void add_words(GStrvBuilder *command, const char *const *words) {
    for (; words && *words; words++)
        g_strv_builder_add(command, *words);
}

/* The compiler, its flags and the sources, followed by `rest` and `last`. */
static GStrv command_for(const compile_job *job, const char *const *rest, const char *const *last) {
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_auto(GStrv) compiler = g_strsplit(job->compiler, " ", -1);
    add_words(command, (const char *const *)compiler);
    add_words(command, job->flags);
    for (const char *const *source = job->sources; source && *source; source++) {
        /* A name that starts with - or @ would be read as an option. */
        g_autofree char *path = g_strconcat(strchr("-@", **source) ? "./" : "", *source, NULL);
        g_strv_builder_add(command, path);
    }
    add_words(command, rest);
    add_words(command, last);
    return g_strv_builder_end(command);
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

/* A compiler that is stopped cannot clean up, so its temporaries get a folder of their own. */
static bool run_in_scratch(process_spec spec, process_result *result, failure *why) {
    g_autofree char *scratch = g_build_filename(place_cache(NULL), "scratch-XXXXXX", NULL);
    if (!g_mkdtemp(scratch)) {
        fail_errno(why, STATUS_CANNOT_RUN, "make a folder in", place_cache(NULL));
        return false;
    }
    g_auto(GStrv) environment =
        g_environ_setenv(g_strdupv((GStrv)spec.environment), "TMPDIR", scratch, TRUE);
    spec.environment = (const char *const *)environment;
    const bool ran = process_run(&spec, result, why);
    folder_remove(scratch);
    return ran;
}

static bool run_compiler(const compile_job *job, GStrv command, process_result *result,
                         failure *why) {
    g_autoptr(GStrvBuilder) settings = g_strv_builder_new();
    g_strv_builder_add(settings, "LANGUAGE=C"); /* its words are read, so they must be English */
    add_words(settings, job->environment);
    g_auto(GStrv) environment = g_strv_builder_end(settings);
    const process_spec spec = {.argv = (const char *const *)command,
                               .environment = (const char *const *)environment,
                               .folder = job->folder,
                               .seconds = COMPILE_SECONDS,
                               .output_bytes = PREPROCESSED_BYTES};
    if (!run_in_scratch(spec, result, why))
        return false;
    if (process_succeeded(result))
        return true;
    if (result->ending == PROCESS_STOPPED)
        return fail(why, STATUS_INTERRUPTED, "interrupted");
    const char *label = job->label ? job->label : job->sources[0];
    g_autofree char *words = complaint_of(result), *ending = process_describe(result);
    if (rejects_source(result))
        return fail(why, STATUS_BAD_INPUT, "%s does not compile:\n%s", label, words);
    return fail(why, STATUS_CANNOT_RUN, "cannot compile %s: %s %s\n%s", label, command[0], ending,
                words);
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

static bool hash_files(GChecksum *key, const compile_job *job, failure *why) {
    for (const char *const *source = job->sources; source && *source; source++) {
        g_autofree char *path =
            job->folder ? g_canonicalize_filename(*source, job->folder) : g_strdup(*source);
        size_t length;
        g_autofree char *text = file_read(path, &length, why);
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
static bool hash_headers(GChecksum *key, const compile_job *job, GString *files, failure *why) {
    if (job->is_java || !job->sources || !job->sources[0])
        return true;
    g_auto(GStrv) command =
        command_for(job, (const char *[]){"-E", "-fno-working-directory", "-w", NULL}, NULL);
    g_auto(process_result) result = {0};
    if (!run_compiler(job, command, &result, why))
        return false;
    g_checksum_update(key, (const guchar *)result.output->str, (gssize)result.output->len);
    list_files_read(result.output->str, files);
    return true;
}

/* All of the key but the headers. */
static GChecksum *begin_key(const compile_job *job, failure *why) {
    g_autoptr(GChecksum) key = g_checksum_new(G_CHECKSUM_SHA1);
    g_auto(GStrv) command = command_for(job, job->link, job->environment);
    hash_words(key, (const char *const *)command);
    hash_compiler(key, command[0]);
    return place_cache(why) && hash_files(key, job, why) ? g_steal_pointer(&key) : NULL;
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

static char *build(const compile_job *job, const char *key, failure *why) {
    g_autofree char *draft = cache_draft(key);
    g_auto(GStrv) command =
        command_for(job, job->link, (const char *[]){job->is_java ? "-d" : "-o", draft, NULL});
    g_auto(process_result) result = {0};
    const bool built =
        (!job->is_java || folder_make(draft, why)) && run_compiler(job, command, &result, why);
    char *path = built ? cache_store(key, draft, why) : NULL;
    folder_remove(draft);
    return path;
}

char *compile(const compile_job *job, failure *why) {
    g_autoptr(GChecksum) begun = begin_key(job, why);
    char *path = begun ? follow_shortcut(begun, job) : NULL;
    if (!begun || path)
        return path;
    g_autoptr(GChecksum) whole = g_checksum_copy(begun);
    g_autoptr(GString) files = g_string_new(NULL);
    if (!hash_headers(whole, job, files, why))
        return NULL;
    g_autofree char *key = key_text(whole, ""), *list = key_text(begun, ".read");
    g_autofree char *shortcut = job->is_own ? shortcut_for(begun, job, files->str) : NULL;
    path = cache_find(key);
    if (!path)
        path = build(job, key, why);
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
    for (guint i = 0; children->len >= most; i++) {
        if (!process_has_ended(children->pdata[i % children->len]) && !interrupted()) {
            g_usleep(2000);
            continue;
        }
        g_auto(process_result) ignored = {0};
        process_finish(g_ptr_array_steal_index(children, i % children->len), &ignored, NULL);
    }
}

/* Children only fill the cache. What fails there fails again here, where it can be reported. */
GStrv compile_all(const compile_job *jobs, size_t count, failure *why) {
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
        paths[i] = compile(&jobs[i], why);
        if (!paths[i])
            return NULL;
    }
    return g_steal_pointer(&paths);
}
