/* A program whose answers are taken as right. */
#ifndef SUBJECTS_PROGRAMS_TRUSTED_H
#define SUBJECTS_PROGRAMS_TRUSTED_H

#include "subjects/programs/program.h"

/* Builds it, and makes it the key of subjects/key.h until it is freed. */
typedef program trusted_program;
trusted_program *trusted_open(const puzzle *p, const char *path, failure *error);
void trusted_free(trusted_program *prog);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(trusted_program, trusted_free)

#endif
