#ifndef BASE_BLAME_H
#define BASE_BLAME_H

#include <stdbool.h>

/* Whether a compiler, linker or loader says in `words` that the machine let it down: it lacked
 * memory, processes, files or disk, or a part of it was killed or is missing. */
bool blames_machine(const char *words);

#endif
