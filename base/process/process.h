/* The one way to run something in isolation: a command, or a function in a fork.
 *
 * A guard process stands between the caller and the child. It enforces the limits, and when the
 * child ends or the caller dies it kills every descendant, so nothing is ever left behind. */
#ifndef BASE_PROCESS_PROCESS_H
#define BASE_PROCESS_PROCESS_H

#include "base/failure.h"
#include "base/process/guard.h"
#include "base/words.h"

typedef struct process process;

/* Runs to the end. Fails only if the machine stood in its way; a missing command is named. */
bool process_run(const process_spec *spec, process_result *result, failure *error);

/* The same for a command that has to succeed. */
bool process_run_tool(const process_spec *spec, process_result *result, failure *error);

/* The same in steps. Every start needs a finish, which waits and frees `child`. */
process *process_start(const process_spec *spec, failure *error);
bool process_has_ended(process *child);
/* Returns the index of one that has ended. NULL entries are skipped; one must not be NULL. */
size_t process_wait_any(process *const *children, size_t count);
/* Sends SIGTERM, and SIGKILL to whatever is left after `grace_seconds`. Does not wait. */
void process_stop(process *child, double grace_seconds);
bool process_finish(process *child, process_result *result, failure *error);

/* Kills and frees a child whose result is not wanted. It may be NULL. */
void process_abandon(process *child);

/* Fails for a result that says nothing: as "interrupted", or with how `name` ended. */
bool process_fail(const process_result *result, const char *name, failure *error);

/* Zeroed memory that later forks share with this process. Free it with munmap. */
void *shared_memory(size_t bytes);

bool process_succeeded(const process_result *result);
/* Such as "was killed by SIGABRT (Aborted)" or "had a stack overflow (the stack holds 8.00 MiB)".
 */
const char *process_describe(const process_result *result);

void process_result_clear(process_result *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(process_result, process_result_clear)

#endif
