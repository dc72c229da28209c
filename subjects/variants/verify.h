/* Whether what a variant gave is right. These run in the variant's own process, with only the C
 * library. They fail with STATUS_FINDING. */
#ifndef SUBJECTS_VARIANTS_VERIFY_H
#define SUBJECTS_VARIANTS_VERIFY_H

#include "subjects/variants/registry.h"

/* `verb` opens the message, as in "answers 7, but the right answer is 9". */
bool verify_answer(const puzzle *p, const char *verb, int64_t answer, int64_t right,
                   failure *error);

/* Replays what .route returned against the rules, and gives the answer that it stands for. */
bool route_answer(const puzzle *p, const board *b, const gt_pose *poses, int64_t count,
                  int64_t *answer, failure *error);

/* Calls .route on `view`, which is `b` or a copy. Passes if there is none, or it gives
 * GT_NO_MEMORY. */
bool verify_route(const variant *v, const board *b, const gt_board *view, int64_t right,
                  failure *error);

#endif
