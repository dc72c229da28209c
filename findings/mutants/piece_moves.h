/* The mutants of the block and the log whose moves are wrong, and the words for those moves. */
#ifndef FINDINGS_MUTANTS_PIECE_MOVES_H
#define FINDINGS_MUTANTS_PIECE_MOVES_H

#include "base/units.h"
#include "findings/mutants/piece_rules.h"

/* Adds the rules, with the words that follow "as if", unless the set has them already. */
__attribute__((format(printf, 3, 4))) void piece_rules_add(const mutant_set *all, piece_rules r,
                                                           const char *format, ...);

void add_move_mutants(const mutant_set *all, const piece_rules *right);

static inline const char *lie_name(int upright) {
    return upright ? "upright" : "flat";
}

/* Such as "slide north". */
short_text step_name(const puzzle *p, int upright, const step *s);

#endif
