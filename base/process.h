/* The one way to run something in isolation: a command, or a function in a fork.
 *
 * A guard process stands between the caller and the child. It enforces the limits, and when the
 * child ends or the caller dies it kills every descendant, so nothing is ever left behind. */
#ifndef BASE_PROCESS_H
#define BASE_PROCESS_H

#include "base/failure.h"
#include "base/stack_watch.h"

#include <glib.h>
#include <stdio.h>

/* A child's third output, for results that must stay apart from what it prints. */
enum { PROCESS_REPLY_FD = 3 };

typedef struct {
    const char *const *argv;                      /* a command, found on PATH; or else */
    void (*function)(void *context, FILE *reply); /* a function */
    void *context;

    const char *const *environment; /* NAME=value, added to the caller's */
    const char *folder;
    const void *input; /* standard input, which is a regular file */
    size_t input_length;
    bool discard_output;   /* standard output only */
    bool drops_old_errors; /* standard error starts afresh when full, and is no flood */
    const char *log_path;  /* standard output and error are appended here, not captured */

    double seconds;      /* wall time; 0 for no limit */
    double own_seconds;  /* of CPU time, or of sleep: a limit that a busy machine cannot use up */
    size_t memory_bytes; /* resident, with descendants, beyond what a fork inherits; 0 for none */
    size_t stack_bytes;  /* of the main thread; 0 to inherit */
    size_t output_bytes; /* 0 for 64 MiB */
} process_spec;

typedef enum {
    PROCESS_EXITED,
    PROCESS_SIGNALLED,
    PROCESS_TIMED_OUT,
    PROCESS_OUT_OF_MEMORY,
    PROCESS_FLOODED,
    PROCESS_STOPPED /* by process_stop or Ctrl-C */
} process_ending;

typedef struct {
    process_ending ending;
    int code; /* the exit code or the signal */
    double wall_seconds, cpu_seconds;
    size_t peak_bytes;
    size_t inherited_bytes; /* the caller's at the fork: a peak up to this may not be the child's */
    stack_report stack; /* of a function; a caller that knows better may fill it for a command */
    GString *output, *errors, *reply;
} process_result;

typedef struct process process;

/* Runs to the end. Fails only if the machine stood in its way; a missing command is named. */
bool process_run(const process_spec *spec, process_result *result, failure *why);

/* The same in steps. Every start needs a finish, which waits and frees `child`. */
process *process_start(const process_spec *spec, failure *why);
bool process_has_ended(process *child);
/* Returns the index of one that has ended. NULL entries are skipped; one must not be NULL. */
size_t process_wait_any(process *const *children, size_t count);
/* Sends SIGTERM, and SIGKILL to whatever is left after `grace_seconds`. Does not wait. */
void process_stop(process *child, double grace_seconds);
bool process_finish(process *child, process_result *result, failure *why);

bool process_succeeded(const process_result *result);
/* Such as "was killed by SIGABRT (Aborted)" or "had a stack overflow (the stack holds 8.00 MiB)".
 * Free it with g_free. */
char *process_describe(const process_result *result);

void process_result_clear(process_result *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(process_result, process_result_clear)

#endif
