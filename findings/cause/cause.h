/* The likely cause of a failure. A guess stands only if it explains every board that was tried,
 * among them fresh ones that were made to refute it. */
#ifndef FINDINGS_CAUSE_CAUSE_H
#define FINDINGS_CAUSE_CAUSE_H

#include "findings/cause/evidence.h"

/* The search may take this many times as long as shrinking. It ends as soon as no guess is left. */
enum { CAUSE_TIME_FACTOR = 3 };

/* One sentence, or NULL if the evidence singles out no cause. The search
 * makes small boards on purpose: if one of them fails and has fewer cells, it replaces `failing`.
 */
const char *cause_find(const cause_job *job, board *failing);

#endif
