/* A run at a glance. */
#ifndef REPORT_HEADLINE_H
#define REPORT_HEADLINE_H

#include "report/page.h"
#include "report/run.h"

/* One plot with every variant, each at the largest side that it reached. */
void standings_add(page *pg, const run *r);

/* Each variant's speed against the plain one, on every family's largest board. */
void headline_add(page *pg, const run *r);

/* As one SVG file, which reads on a light or a dark background. */
bool headline_write(const run *r, const char *path, failure *error);

#endif
