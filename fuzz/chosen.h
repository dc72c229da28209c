/* Which variants of the --with files a command has to try. No file is ever left out. */
#ifndef FUZZ_CHOSEN_H
#define FUZZ_CHOSEN_H

#include "solvers/registry.h"

/* From each file, the variants that are among `names`, or all if none of its own is. With `only`,
 * just those of that puzzle, and a file that has none is an error. The lists end with NULL. */
bool choose_from_files(const char *const *files, const char *const *names, const puzzle *only,
                       variant_list *chosen, failure *why);

bool is_chosen(const variant_list *chosen, const variant *v);

#endif
