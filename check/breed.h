/* Fresh boards that are worth a slow program's time. Each is bred, out of many, to give the wrong
 * answer under those mutants that the earlier boards have exposed least. */
#ifndef CHECK_BREED_H
#define CHECK_BREED_H

#include "findings/mutants/mutants.h"
#include "generate/random.h"
#include "puzzles/puzzle.h"

#include <glib.h>

typedef struct {
    unsigned exposed, missed;
} exposure;

typedef struct {
    generator g;
    rng random;
    mutant_set all;
    exposure *tallies; /* of each mutant */
    size_t boards_seen;
} breeder;

/* The same seed and the same calls give the same boards. */
breeder *breeder_new(const puzzle *p, rules kept, uint64_t seed);
void breeder_free(breeder *s);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(breeder, breeder_free)

/* Mostly small, where boards are cheap and mutants have nowhere to hide, but of every size that
 * the judge allows up to `most`. */
int32_t breed_side(breeder *s, int32_t most);

/* A board that keeps the rules. `effort` is about how many cells may be searched for it. */
board breed_board(breeder *s, int32_t side, size_t effort);

/* Counts every mutant that the board exposes, so that later boards aim elsewhere. */
void breeder_credit(breeder *s, const board *b);

size_t breeder_mutants_exposed(const breeder *s);

#endif
