/* Variants' sources as they were at a git revision. */
#ifndef SUBJECTS_VARIANTS_REVISION_H
#define SUBJECTS_VARIANTS_REVISION_H

#include "subjects/variants/registry.h"

#include <glib.h>

/* Sources that are built together. A revision's lie in a scratch folder until this is freed, so
 * call interrupt_catch first. */
typedef struct {
    char *root, *label;
    GStrv sources; /* relative to the root */
    bool is_scratch;
} source_tree;

/* The puzzle's sources under solvers/, in the repository round the current folder if that has
 * them, or else in gridtrial's own checkout. A NULL revision is the working tree. */
source_tree *revision_solvers(const puzzle *p, const char *revision, failure *error);

/* The commit of the repository that holds `path`, which may be NULL, or else of the one round the
 * current folder. NULL if there is none. */
char *revision_checked_out(const char *path);

/* One file, in whichever repository holds it. */
source_tree *revision_file(const char *path, const char *revision, failure *error);

/* The path of one source's object. Trees share the objects of the sources that they share. */
char *source_tree_compile(const source_tree *tree, const char *source, failure *error);
bool source_tree_load(const source_tree *tree, variant_list *loaded, failure *error);

void source_tree_free(source_tree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(source_tree, source_tree_free)

#endif
