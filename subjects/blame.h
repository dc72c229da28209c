/* Tells a failure of the machine from a failure of the subject. */
#ifndef SUBJECTS_BLAME_H
#define SUBJECTS_BLAME_H

#include "base/process/process.h"

/* Whether a compiler, linker or loader says in `words` that the machine let it down: it lacked
 * memory, processes, files or disk, or a part of it was killed or is missing. */
bool blames_machine(const char *words);

/* The line in which a runtime says that it was refused a process, a file or room; or NULL. Free it
 * with g_free. Unlike a compiler, a program that runs out of memory is itself to blame. */
char *runtime_complaint(const char *words);

/* How a person or the machine ended it, or NULL if neither did. The machine did if it refused
 * memory to gridtrial's own code in that process. */
const char *ended_from_outside(const process_result *ran);

#endif
