/* The files that --out keeps of a race, a gate or a comparison. */
#ifndef REPORT_VERDICT_PAGE_H
#define REPORT_VERDICT_PAGE_H

#include "base/failure.h"

#include <glib.h>

/* Writes FOLDER/verdicts.json and FOLDER/report.html. `closing` stands under the page's table. */
bool verdicts_save(const GPtrArray *rows, const char *command, const char *closing,
                   const char *folder, failure *error);

#endif
