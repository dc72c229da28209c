#include "fuzz/runtime.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

void roster_add(roster *r, const char *name, double share, int32_t max_side) {
    player *added = &r->players[r->count++];
    *added = (player){.share = share, .max_side = max_side};
    g_strlcpy(added->name, name, sizeof added->name);
}

journal *journal_create(const char *path, const roster *r, failure *why) {
    const int file = open(path, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    journal *j = MAP_FAILED;
    /* Takes the space now: a full disk would later kill the target, and look like a crash. */
    if (file >= 0 && (errno = posix_fallocate(file, 0, sizeof *j)) == 0)
        j = mmap(NULL, sizeof *j, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (j == MAP_FAILED)
        fail_errno(why, STATUS_CANNOT_RUN, "write", path);
    if (file >= 0)
        close(file);
    if (j == MAP_FAILED)
        return NULL;
    j->seconds = r->seconds;
    j->player_count = r->count;
    memcpy(j->players, r->players, (size_t)r->count * sizeof *r->players);
    j->playing = NOBODY;
    return j;
}

void journal_close(journal *j) {
    if (j)
        munmap(j, sizeof *j);
}

bool ended_from_outside(const process_result *ran) {
    return ran->ending == PROCESS_SIGNALLED && is_outside_signal(ran->code);
}

bool sanitizer_gave_up(const char *errors) {
    return strstr(errors, "Sanitizer failed to allocate") ||
           strstr(errors, "ERROR: Failed to mmap");
}

/* Fresh memory is filled with junk, so that a variant cannot lean on its being zero. */
#define ASAN_SETTINGS                                                                              \
    "ASAN_OPTIONS=abort_on_error=1:handle_abort=1:handle_sigill=1:detect_leaks=0:"                 \
    "allocator_may_return_null=1:max_allocation_size_mb=4096:max_malloc_fill_size=262144:"         \
    "quarantine_size_mb=8:detect_odr_violation=0:color=never:"

GStrvBuilder *target_environment(const char *journal_path, bool wants_report) {
    GStrvBuilder *settings = g_strv_builder_new();
    if (wants_report)
        g_strv_builder_add_many(settings, ASAN_SETTINGS "symbolize=1",
                                "UBSAN_OPTIONS=symbolize=1:print_stacktrace=1", NULL);
    else
        g_strv_builder_add_many(settings, ASAN_SETTINGS "symbolize=0:malloc_context_size=0",
                                "UBSAN_OPTIONS=symbolize=0:abort_on_error=1:halt_on_error=1", NULL);
    /* Or the symbolizer would ask a server for the C library's debugging data. */
    g_strv_builder_add(settings, "DEBUGINFOD_URLS=");
    if (journal_path) {
        g_autofree char *setting = g_strconcat(JOURNAL_VARIABLE "=", journal_path, NULL);
        g_strv_builder_add(settings, setting);
    }
    return settings;
}
