/* Whether the machine gave a program all that the judge would. */
#ifndef SUBJECTS_PROGRAMS_MACHINE_H
#define SUBJECTS_PROGRAMS_MACHINE_H

#include "base/process/process.h"
#include "subjects/programs/program.h"

/* For a run that failed: fails with STATUS_CANNOT_RUN if the machine may be the cause. */
bool machine_is_blameless(const program *prog, const process_result *ran, bool lacked_memory,
                          failure *error);

/* For a stack overflow: the same, if the machine allows less stack than the judge does. */
bool machine_gave_whole_stack(const program *prog, failure *error);

#endif
