/* A screen for machine code, which has no adapter: a fork server that is loaded into it. */
#ifndef SUBJECTS_PROGRAMS_SERVER_H
#define SUBJECTS_PROGRAMS_SERVER_H

#include "subjects/languages/language.h"

/* Gives a built program its RUN_WARM command, if it is machine code and the server compiles. A
 * static executable ignores the server, so its screens pass no board and are soon given up. */
void server_attach(program *prog);

#endif
