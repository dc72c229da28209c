/* What a killed guard leaves behind falls to the guard's caller, which ends it. */
#ifndef BASE_PROCESS_STRAYS_H
#define BASE_PROCESS_STRAYS_H

#include <stdbool.h>
#include <sys/types.h>

/* Call it before each guard starts. Children that this process had before the first are exempt. */
void strays_adopt(void);
void strays_exempt(pid_t child, bool is_exempt);

/* Kills every other child outside this process's group, with all its descendants. */
void strays_kill(void);

#endif
