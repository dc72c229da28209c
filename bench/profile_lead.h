/* The sentence that leads a profile. */
#ifndef BENCH_PROFILE_LEAD_H
#define BENCH_PROFILE_LEAD_H

#include "bench/profile.h"

/* The board on which two subjects differ most, or on which one costs most for each cell. It is -1
 * if no board has all its figures. */
int profile_telling_board(const profile *p);

/* Free it with g_free. */
char *profile_lead(const profile *p, guint board_index);

#endif
