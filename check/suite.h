/* The fixed boards of a check, in the order that exposes the most mutants soonest. */
#ifndef CHECK_SUITE_H
#define CHECK_SUITE_H

#include "subjects/test_case.h"

/* The samples, then the corpus and the extreme shapes: a list of cases that keep the rules. A
 * described puzzle has only small boards here, and check/described.h has the rest. */
GPtrArray *suite_load(const puzzle *p, rules kept, failure *error);

/* Whether the board is there to test time, memory, depth or the input itself, and so needs a
 * process of its own. */
bool suite_measures(const test_case *t);

/* Writes it to FOLDER/data/sample and FOLDER/data/secret, as an ICPC problem package has it. */
bool suite_export(const puzzle *p, const GPtrArray *suite, const char *folder, failure *error);

/* Breeds the corpus's sifted-NN boards anew, into `folder`. */
bool suite_breed(const puzzle *p, uint64_t seed, size_t effort, const char *folder, failure *error);

#endif
