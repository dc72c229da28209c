/* The page of several benchmark runs, and how they changed. */
#ifndef REPORT_TREND_PAGE_H
#define REPORT_TREND_PAGE_H

#include "report/run.h"

/* `runs` holds two or more, and is sorted by date if each has one. */
bool trend_page_write(GPtrArray *runs, const char *path, failure *error);

#endif
