/* Tells a stack overflow from any other SIGSEGV, by one more run with base/stack_watch preloaded.
 * The runs that give verdicts have nothing added to them. */
#ifndef CHECK_OVERFLOW_H
#define CHECK_OVERFLOW_H

#include "check/verdict.h"

/* Rewords the failure if it is an overflow. Fails if the run shows that the machine is to blame. */
bool overflow_examine(const program *prog, const trial *t, verdict *v, failure *why);

#endif
