/* A run at a glance: each variant's speed against the plain one, on every family's largest board.
 */
#ifndef REPORT_HEADLINE_H
#define REPORT_HEADLINE_H

#include "report/page.h"
#include "report/run.h"

void headline_add(page *pg, const run *r);

/* As one SVG file, which reads on a light or a dark background. */
bool headline_write(const run *r, const char *path, failure *error);

#endif
