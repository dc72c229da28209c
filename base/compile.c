#include "base/compile.h"

#include "base/files.h"
#include "base/interrupt.h"
#include "base/places.h"
#include "base/process.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { COMPILE_SECONDS = 600, PREPROCESSED_BYTES = 512 << 20 };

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

/* Only lines that begin with a tool's name count: the rest may quote the user's source. */
static bool blames_machine(const char *words) {
    g_autofree char *valid = g_utf8_make_valid(words, -1);
    return g_regex_match_simple("^(virtual memory exhausted|[\\w/.+ -]+: (fatal )?(error: )?"
                                "[^\"\\n]*(out of memory|memory exhausted)|"
                                "\\S+: [^\"\\n]*No space left on device)",
                                valid, G_REGEX_MULTILINE | G_REGEX_CASELESS, 0);
}

/* A compiler that is stopped cannot clean up, so its temporaries get a folder of their own. */
static bool run_in_scratch(process_spec spec, process_result *result, failure *why) {
    g_autofree char *scratch = g_build_filename(place_cache(NULL), "scratch-XXXXXX", NULL);
    if (!g_mkdtemp(scratch))
        return fail_errno(why, STATUS_CANNOT_RUN, "make a folder in", place_cache(NULL));
    g_auto(GStrv) environment =
        g_environ_setenv(g_strdupv((GStrv)spec.environment), "TMPDIR", scratch, TRUE);
    spec.environment = (const char *const *)environment;
    const bool ran = process_run(&spec, result, why);
    folder_remove(scratch);
    return ran;
}

static bool run_compiler(const compile_job *job, GStrv command, process_result *result,
                         failure *why) {
    const process_spec spec = {.argv = (const char *const *)command,
                               .environment = job->environment,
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
    const char *words = g_strchomp(result->errors->str);
    if (result->ending != PROCESS_EXITED || blames_machine(words)) {
        g_autofree char *ending = process_describe(result);
        return fail(why, STATUS_CANNOT_RUN, "cannot compile %s: %s %s\n%s", label, command[0],
                    ending, words);
    }
    return fail(why, STATUS_BAD_INPUT, "%s does not compile:\n%s", label, words);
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

static char *path_for(const GChecksum *key, const char *suffix) {
    g_autoptr(GChecksum) closed = g_checksum_copy(key);
    return g_strconcat(place_cache(NULL), "/", g_checksum_get_string(closed), suffix, NULL);
}

/* A link to the result, named after the state of the files that were read to make it. */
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
    return path_for(key, ".shortcut");
}

static char *follow_shortcut(const GChecksum *begun, const compile_job *job) {
    g_autofree char *list = path_for(begun, ".read"), *files = NULL;
    if (!job->is_own || !g_file_get_contents(list, &files, NULL, NULL))
        return NULL;
    g_autofree char *shortcut = shortcut_for(begun, job, files);
    g_autofree char *name = g_file_read_link(shortcut, NULL);
    if (!name || !g_file_test(shortcut, G_FILE_TEST_EXISTS))
        return NULL;
    return g_build_filename(place_cache(NULL), name, NULL);
}

static char *cached_path(const compile_job *job, failure *why) {
    g_autoptr(GChecksum) begun = begin_key(job, why);
    char *path = begun ? follow_shortcut(begun, job) : NULL;
    if (!begun || path)
        return path;
    g_autoptr(GChecksum) key = g_checksum_copy(begun);
    g_autoptr(GString) files = g_string_new(NULL);
    if (!hash_headers(key, job, files, why))
        return NULL;
    path = path_for(key, "");
    if (job->is_own) {
        g_autofree char *list = path_for(begun, ".read");
        g_autofree char *shortcut = shortcut_for(begun, job, files->str);
        if (symlink(strrchr(path, '/') + 1, shortcut) == 0 || errno == EEXIST)
            g_file_set_contents_full(list, files->str, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666,
                                     NULL);
    }
    return path;
}

char *compile(const compile_job *job, failure *why) {
    g_autofree char *path = cached_path(job, why);
    if (!path || g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&path);

    g_autofree char *partial = g_strdup_printf("%s.%d", path, getpid());
    g_auto(GStrv) command =
        command_for(job, job->link, (const char *[]){job->is_java ? "-d" : "-o", partial, NULL});
    g_auto(process_result) result = {0};
    bool built = run_compiler(job, command, &result, why);
    if (built && rename(partial, path) != 0 && !g_file_test(path, G_FILE_TEST_EXISTS))
        built = fail_errno(why, STATUS_CANNOT_RUN, "write", path);
    folder_remove(partial);
    return built ? g_steal_pointer(&path) : NULL;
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
        make_room(children, g_get_num_processors());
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
