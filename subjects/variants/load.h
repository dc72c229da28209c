/* Users' variants: compiled as the built-in ones were, and loaded into this process. */
#ifndef SUBJECTS_VARIANTS_LOAD_H
#define SUBJECTS_VARIANTS_LOAD_H

#include "subjects/variants/registry.h"

/* What --with does: adds the file's variants to the registry. */
bool variants_join(const char *path, failure *error);

/* Loads without adding to the registry. Either list may be NULL. `label` names the sources in
 * messages. */
bool variants_load(const char *const *sources, const char *const *objects, const char *label,
                   variant_list *loaded, failure *error);

/* Takes a source as far as the flags in `stage` say, such as "-c", and returns the result's path.
 * `tree` is the root that its path and its includes start from. */
char *variants_compile(const char *source, const char *tree, const char *label,
                       const char *const *stage, failure *error);

/* The same variant in a library, which another program can load. One that is built in is compiled
 * for that. */
const variant *variant_in_library(const variant *v, failure *error);

/* The same variant in the `place`-th copy of its library, which lies at another address. Place 0 is
 * the variant itself, and so is any place of one that is built in or cannot be copied. */
const variant *variant_placed(const variant *v, size_t place);

#endif
