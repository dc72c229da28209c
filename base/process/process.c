#include "base/process/process.h"

#include "base/interrupt.h"
#include "base/process/strays.h"
#include "base/units.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

struct process {
    const char *name;
    pid_t guard;
    bool is_command, ended;
    size_t output_limit;
    int streams[STREAM_COUNT];
    guard_report *report;
};

void *shared_memory(size_t bytes) {
    void *shared = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
    return allocated(shared == MAP_FAILED ? NULL : shared);
}

static void process_free(process *child) {
    for (int stream = 0; stream < STREAM_COUNT; stream++)
        if (child->streams[stream] >= 0)
            close(child->streams[stream]);
    munmap(child->report, sizeof *child->report);
    g_free(child);
}

/* Files in memory, not pipes: nobody has to keep reading, and /dev/stdin can be opened. */
static int open_stream(const process_spec *spec, int stream) {
    int fd;
    if (spec->log_path && (stream == STREAM_OUTPUT || stream == STREAM_ERRORS))
        fd = open(spec->log_path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    else if (spec->discard_output && stream == STREAM_OUTPUT)
        fd = open("/dev/null", O_WRONLY | O_CLOEXEC);
    else
        fd = memfd_create("gridtrial", MFD_CLOEXEC);
    if (fd < 0)
        return -1;
    const int clear_of_targets = fcntl(fd, F_DUPFD_CLOEXEC, STREAM_COUNT);
    close(fd);
    return clear_of_targets;
}

static bool open_streams(const process_spec *spec, process *child) {
    bool opened = true;
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        child->streams[stream] = open_stream(spec, stream);
        opened = opened && child->streams[stream] >= 0;
    }
    if (opened)
        errno = EFBIG; /* the cause of a short write, which sets none */
    return opened &&
           (!spec->input_length || pwrite(child->streams[STREAM_INPUT], spec->input,
                                          spec->input_length, 0) == (ssize_t)spec->input_length);
}

static bool fork_guard(const process_spec *spec, process *child) {
    strays_adopt();
    fflush(NULL); /* or the child would write the caller's buffers again */
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    const pid_t caller = getpid();
    child->guard = fork();
    if (child->guard == 0)
        guard_run(spec, child->streams, caller, child->report);
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (child->guard > 0)
        strays_exempt(child->guard, true);
    return child->guard > 0;
}

process *process_start(const process_spec *spec, failure *error) {
    process *child = g_new0(process, 1);
    child->name = g_intern_string(spec->argv ? spec->argv[0] : "a child process");
    child->is_command = spec->argv != NULL;
    child->output_limit = guard_output_limit(spec);
    child->report = shared_memory(sizeof *child->report);
    if (open_streams(spec, child) && fork_guard(spec, child))
        return child;
    fail_errno(error, STATUS_CANNOT_RUN, "start", child->name);
    process_free(child);
    return NULL;
}

static void reap(process *child, int flags) {
    const pid_t reaped = waitpid(child->guard, NULL, flags);
    child->ended = reaped > 0 || (reaped < 0 && errno != EINTR);
    if (!child->ended)
        return;
    strays_exempt(child->guard, false);
    if (!child->report->complete)
        strays_kill();
}

bool process_has_ended(process *child) {
    if (!child->ended)
        reap(child, WNOHANG);
    return child->ended;
}

static size_t first_ended(process *const *children, size_t count) {
    size_t index = 0;
    while (index < count && !(children[index] && process_has_ended(children[index])))
        index++;
    return index;
}

size_t process_wait_any(process *const *children, size_t count) {
    sigset_t ends, before;
    sigemptyset(&ends);
    sigaddset(&ends, SIGCHLD);
    sigprocmask(SIG_BLOCK, &ends, &before); /* so that one between look and wait is kept */
    size_t index;
    while ((index = first_ended(children, count)) == count) {
        for (size_t i = 0; i < count && interrupted(); i++)
            if (children[i])
                process_stop(children[i], children[i]->report->grace_seconds);
        sigtimedwait(&ends, NULL, &(struct timespec){.tv_nsec = 50000000});
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return index;
}

void process_stop(process *child, double grace_seconds) {
    if (child->ended)
        return;
    child->report->grace_seconds = grace_seconds;
    kill(child->guard, SIGTERM);
}

static GString *read_stream(const process *child, int stream) {
    GString *text = g_string_new(NULL);
    char chunk[16384];
    ssize_t length;
    while (text->len < child->output_limit &&
           (length = pread(child->streams[stream], chunk, sizeof chunk, (off_t)text->len)) > 0)
        g_string_append_len(text, chunk, length);
    return text;
}

/* The streams are files, so `ulimit -f` cuts them short. Some commands ignore its signal. */
static bool met_file_size_limit(const process *child) {
    const process_result *result = &child->report->result;
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return false;
    bool met = result->ending == PROCESS_SIGNALLED && result->code == SIGXFSZ;
    struct stat info;
    for (int stream = STREAM_OUTPUT; child->is_command && stream < STREAM_COUNT; stream++)
        met = met || (fstat(child->streams[stream], &info) == 0 && S_ISREG(info.st_mode) &&
                      (rlim_t)info.st_size >= limit.rlim_cur);
    return met;
}

/* Why the result says nothing about what was run, or NULL. */
static const char *obstacle_of(const process *child) {
    const guard_report *report = child->report;
    if (report->start_errno == ENOENT)
        return "it is not installed, or not on PATH";
    if (report->start_errno)
        return strerror(report->start_errno);
    if (!report->complete)
        return "its guard was killed";
    return met_file_size_limit(child) ? "it met the limit on file size (ulimit -f)" : NULL;
}

bool process_finish(process *child, process_result *result, failure *error) {
    while (!child->ended) {
        if (interrupted())
            process_stop(child, child->report->grace_seconds);
        reap(child, 0);
    }
    const char *obstacle = obstacle_of(child);
    *result = child->report->result;
    result->output = read_stream(child, STREAM_OUTPUT);
    result->errors = read_stream(child, STREAM_ERRORS);
    result->reply = read_stream(child, STREAM_REPLY);
    if (obstacle)
        fail_to_run(error, "cannot run %s: %s", child->name, obstacle);
    process_free(child);
    return !obstacle;
}

bool process_run(const process_spec *spec, process_result *result, failure *error) {
    *result = (process_result){0};
    process *child = process_start(spec, error);
    return child && process_finish(child, result, error);
}

bool process_run_tool(const process_spec *spec, process_result *result, failure *error) {
    return process_run(spec, result, error) &&
           (process_succeeded(result) || process_fail(result, spec->argv[0], error));
}

void process_abandon(process *child) {
    g_auto(process_result) ignored = {0};
    if (child) {
        process_stop(child, 0);
        process_finish(child, &ignored, NULL);
    }
}

bool process_fail(const process_result *result, const char *name, failure *error) {
    if (result->ending == PROCESS_STOPPED)
        return fail(error, STATUS_INTERRUPTED, "interrupted");
    return fail_to_run(error, "cannot run %s: it %s\n%.2000s", name, process_describe(result),
                       g_strchomp(result->errors->str));
}

bool process_succeeded(const process_result *result) {
    return result->ending == PROCESS_EXITED && result->code == 0;
}

const char *process_describe(const process_result *result) {
    if (result->stack.overflowed_bytes)
        return text_intern("had a stack overflow (the stack holds %s)",
                           bytes_text((double)result->stack.overflowed_bytes).text);
    switch (result->ending) {
    case PROCESS_EXITED:
        return text_intern("exited with code %d", result->code);
    case PROCESS_SIGNALLED: {
        const char *name = sigabbrev_np(result->code);
        return text_intern("was killed by SIG%s (%s)", name ? name : "?", strsignal(result->code));
    }
    case PROCESS_TIMED_OUT:
        return text_intern("was still running after %.3g s", result->wall_seconds);
    case PROCESS_OUT_OF_MEMORY:
        return "went over its memory limit";
    case PROCESS_FLOODED:
        return "printed without end";
    default:
        return "was stopped";
    }
}

void process_result_clear(process_result *result) {
    GString *texts[] = {result->output, result->errors, result->reply};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        if (texts[i])
            g_string_free(texts[i], TRUE);
    *result = (process_result){0};
}
