#ifndef FINDINGS_CAUSE_EFFECT_H
#define FINDINGS_CAUSE_EFFECT_H

#include "findings/cause/evidence.h"

/* What all the wrong answers have in common, such as "answers 1 too many". NULL if nothing does. */
const char *effect_of(const evidence *e);

/* "It is wrong only when CONDITION", and the effect if there is one. */
const char *effect_under(const evidence *e, const char *condition);

#endif
