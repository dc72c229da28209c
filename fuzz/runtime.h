/* What every run of a target's program needs: sanitizer settings, a stack and a journal. */
#ifndef FUZZ_RUNTIME_H
#define FUZZ_RUNTIME_H

#include "base/process.h"
#include "fuzz/journal.h"

#include <glib.h>

/* Four times the usual stack, since ASan makes frames about that much larger. */
enum { TARGET_STACK_BYTES = 32 << 20, TARGET_RESIDENT_MIB = 3072 };

typedef struct {
    double seconds;
    int32_t count;
    player players[MAX_VARIANTS];
} roster;

/* The first that is added must be `reference`. */
void roster_add(roster *r, const char *name, double share, int32_t max_side);

/* Makes the file and maps it. */
journal *journal_create(const char *path, const roster *r, failure *why);
void journal_close(journal *j);

/* Whether a person or the machine killed it. */
bool ended_from_outside(const process_result *ran);

/* Whether the report is of a sanitizer that could not get what it needs itself. */
bool sanitizer_gave_up(const char *errors);

/* Reports with source lines are slow to make, so they are for the last run of a finding only.
 * `journal_path` may be NULL. */
GStrvBuilder *target_environment(const char *journal_path, bool wants_report);

#endif
