#include "fuzz/runtime.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

journal *journal_draft(double seconds) {
    journal *draft = g_malloc0(journal_bytes(0));
    draft->seconds = seconds;
    draft->running = NOBODY;
    return draft;
}

void journal_add(journal **draft, const variant *v, double share, int32_t max_side) {
    *draft = g_realloc(*draft, journal_bytes((size_t)(*draft)->subject_count + 1));
    journal_subject *added = &(*draft)->subjects[(*draft)->subject_count++];
    *added = (journal_subject){.share = share, .max_side = max_side};
    g_strlcpy(added->name, v->name, sizeof added->name);
}

journal *journal_create(const char *path, const journal *draft, failure *error) {
    const size_t bytes = journal_bytes((size_t)draft->subject_count);
    const int file = open(path, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    journal *j = MAP_FAILED;
    /* Takes the space now: a full disk would later kill the target, and look like a crash. */
    if (file >= 0 && (errno = posix_fallocate(file, 0, (off_t)bytes)) == 0)
        j = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (j == MAP_FAILED)
        fail_errno(error, STATUS_CANNOT_RUN, "write", path);
    if (file >= 0)
        close(file);
    return j == MAP_FAILED ? NULL : memcpy(j, draft, bytes);
}

void journal_close(journal *j) {
    if (j)
        munmap(j, journal_bytes((size_t)j->subject_count));
}

/* Fresh memory is filled with junk, so that a variant cannot lean on its being zero. */
#define ASAN_SETTINGS                                                                              \
    "ASAN_OPTIONS=abort_on_error=1:handle_abort=1:handle_sigill=1:detect_leaks=0:"                 \
    "allocator_may_return_null=1:max_allocation_size_mb=4096:max_malloc_fill_size=262144:"         \
    "quarantine_size_mb=8:detect_odr_violation=0:color=never:"

word_list target_environment(const char *journal_path, bool wants_report) {
    word_list settings = words_new(
        wants_report
            ? WORDS(ASAN_SETTINGS "symbolize=1", "UBSAN_OPTIONS=symbolize=1:print_stacktrace=1")
            : WORDS(ASAN_SETTINGS "symbolize=0:malloc_context_size=0",
                    "UBSAN_OPTIONS=symbolize=0:abort_on_error=1:halt_on_error=1"));
    /* Or the symbolizer would ask a server for the C library's debugging data. */
    words_add(&settings, "DEBUGINFOD_URLS=");
    if (journal_path)
        words_add(&settings, JOURNAL_VARIABLE "=%s", journal_path);
    return settings;
}
