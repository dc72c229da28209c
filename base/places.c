#include "base/places.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

static char *data_folder;
static bool is_checkout;

/* The public header would not do as the sign: an install also puts it under PREFIX. */
static const char SIGN_OF_DATA[] = "puzzles/puzzle.h";

/* Searches upwards from the program, so that a copy still works after it is moved. */
static void find_data(void) {
    g_autofree char *folder = g_file_read_link("/proc/self/exe", NULL);
    while (folder && !data_folder && strcmp(folder, "/") != 0) {
        char *parent = g_path_get_dirname(folder);
        g_free(folder);
        folder = parent;
        g_autofree char *shared = g_build_filename(folder, "share/gridtrial", NULL);
        if (folder_holds(shared, SIGN_OF_DATA)) {
            data_folder = g_steal_pointer(&shared);
        } else if (folder_holds(folder, SIGN_OF_DATA)) {
            data_folder = g_steal_pointer(&folder);
            is_checkout = true;
        }
    }
}

const char *place_data(failure *error) {
    if (!data_folder)
        find_data();
    if (!data_folder)
        fail_to_run(
            error,
            "cannot find gridtrial's own files; run it from its checkout, or `make install` it");
    return data_folder;
}

static bool in_writable_checkout(void) {
    return place_data(NULL) && is_checkout && access(data_folder, W_OK) == 0;
}

static char *scratch_cache;
static pid_t scratch_owner;

static void remove_scratch_cache(void) {
    if (getpid() == scratch_owner)
        folder_remove(scratch_cache);
}

static bool can_run_files_in(const char *folder) {
    struct statvfs mount;
    return statvfs(folder, &mount) != 0 || !(mount.f_flag & ST_NOEXEC);
}

const char *place_cache(failure *error) {
    static char *cache;
    if (cache)
        return cache;
    g_autofree char *lasting = in_writable_checkout()
                                   ? g_build_filename(data_folder, "build/cache", NULL)
                                   : g_build_filename(g_get_user_cache_dir(), "gridtrial", NULL);
    if (folder_make(lasting, NULL) && can_run_files_in(lasting))
        return cache = g_steal_pointer(&lasting);
    scratch_cache = folder_make_scratch(error);
    scratch_owner = getpid();
    if (scratch_cache)
        atexit(remove_scratch_cache);
    return cache = scratch_cache;
}

static char *default_output_parent(void) {
    if (!in_writable_checkout())
        return g_strdup("gridtrial-results");
    g_autofree char *here = g_get_current_dir();
    return g_build_filename(strcmp(here, data_folder) == 0 ? "" : data_folder, "results/runs",
                            NULL);
}

static char *new_output_folder(const char *command, failure *error) {
    g_autofree char *parent = default_output_parent();
    if (!folder_make(parent, error))
        return NULL;
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *stamp = g_date_time_format(now, "%Y%m%d-%H%M%S");
    for (int attempt = 1;; attempt++) {
        g_autofree char *path =
            attempt == 1 ? g_strdup_printf("%s/%s-%s", parent, command, stamp)
                         : g_strdup_printf("%s/%s-%s-%d", parent, command, stamp, attempt);
        if (mkdir(path, 0777) == 0)
            return g_steal_pointer(&path);
        if (errno != EEXIST) {
            fail_errno(error, STATUS_CANNOT_RUN, "make the folder", path);
            return NULL;
        }
    }
}

/* Waits a little, because the children of a killed run hold the lock while they clean up. */
static bool lock_folder(const char *path, failure *error) {
    const int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return fail_errno(error, STATUS_CANNOT_RUN, "open", path);
    for (int tries = 0; tries < 20; tries++) {
        if (flock(folder, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
            return true;
        g_usleep(G_USEC_PER_SEC / 10);
    }
    close(folder);
    return fail_input(error, "another gridtrial is writing to %s; choose another --out", path);
}

char *place_output(const char *requested, const char *command, failure *error) {
    g_autofree char *path = requested ? g_strdup(requested) : new_output_folder(command, error);
    if (!path || !folder_make(path, error) || !lock_folder(path, error))
        return NULL;
    return g_steal_pointer(&path);
}
