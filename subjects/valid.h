/* A user's .valid is called on every board that is read, made or shrunk, too often for a child
 * each. So it runs in this process, and a call that crashes, runs out of stack or takes too long is
 * abandoned and repeated under the key's guard. That gives the verdict, or the fault. */
#ifndef SUBJECTS_VALID_H
#define SUBJECTS_VALID_H

#include "puzzles/puzzle.h"

/* For one puzzle. A caller of .valid cannot fail, so `give_up` gets the fault and must not return.
 */
void valid_protect(const puzzle *p, void (*give_up)(const failure *fault));

#endif
