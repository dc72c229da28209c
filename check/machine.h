/* Tells a failure of the machine from a failure of the program that it was running. */
#ifndef CHECK_MACHINE_H
#define CHECK_MACHINE_H

#include "base/process.h"
#include "check/program.h"

/* For a run that failed: fails with STATUS_CANNOT_RUN if the machine may be the cause. */
bool machine_is_blameless(const program *prog, const process_result *ran, bool lacked_memory,
                          failure *why);

/* For a stack overflow: the same, if the machine allows less stack than the judge does. */
bool machine_gave_whole_stack(const program *prog, failure *why);

#endif
