/* What every run of a target's program needs: sanitizer settings, a stack and a journal. */
#ifndef FUZZ_RUNTIME_H
#define FUZZ_RUNTIME_H

#include "base/process/process.h"
#include "fuzz/targets/journal.h"
#include "subjects/blame.h"

#include <glib.h>

/* Four times the usual stack, since ASan makes frames about that much larger. */
enum { TARGET_STACK_BYTES = 32 << 20, TARGET_RESIDENT_MIB = 3072 };

/* A journal to be, in this process's memory; free it with g_free. Add `reference` first. */
journal *journal_draft(double seconds);
void journal_add(journal **draft, const variant *v, double share, int32_t max_side);

/* Writes the draft to a file, and maps that. */
journal *journal_create(const char *path, const journal *draft, failure *error);
void journal_close(journal *j);

/* Reports with source lines are slow to make, so they are for the last run of a finding only.
 * `journal_path` may be NULL. */
word_list target_environment(const char *journal_path, bool wants_report);

#endif
