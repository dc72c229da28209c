/* Which variants of the --with files a command has to try. No file is ever left out. */
#ifndef SUBJECTS_VARIANTS_CHOSEN_H
#define SUBJECTS_VARIANTS_CHOSEN_H

#include "subjects/variants/registry.h"

#include <glib.h>

/* From each file, the variants that are among `names`, or all if none of its own is. With `only`,
 * just those of that puzzle, and a file that has none is an error. They are added to `chosen`. */
bool choose_from_files(const char *const *files, const char *const *names, const puzzle *only,
                       variant_list *chosen, failure *error);

static inline void variant_list_clear(variant_list *list) {
    free(list->items);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(variant_list, variant_list_clear)

#endif
