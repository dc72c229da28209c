#include "subjects/subject.h"

#include "base/words.h"
#include "subjects/variants/changes.h"
#include "subjects/variants/load.h"

#include <string.h>

static const char *label_at(const char *name, const char *revision) {
    g_autofree char *label = g_strconcat(name, revision ? "@" : NULL, revision, NULL);
    return g_intern_string(label);
}

static const variant *only_variant(const variant_list *list, const puzzle *p, const char *path,
                                   failure *error) {
    const variant *found = NULL;
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i]->p != p)
            continue;
        if (found) {
            fail_input(error, "%s has several %s variants; pass it as --with, and name one", path,
                       p->name);
            return NULL;
        }
        found = list->items[i];
    }
    if (!found)
        fail_input(error, "%s has no variant for %s; it is for %s", path, p->name,
                   list->items[0]->p->name);
    return found;
}

/* A path may hold an @ of its own, and so may a revision. */
static const char *revision_in(const char *word) {
    const char *after_file = strstr(word, ".c@"),
               *at = after_file ? after_file + 2 : strchr(word, '@');
    return at && !g_file_test(word, G_FILE_TEST_IS_REGULAR) ? at + 1 : NULL;
}

static bool find_subject(const puzzle *p, const char *word, subject *found, failure *error) {
    if (found->timed)
        return true;
    const char *revision = revision_in(word);
    g_autofree char *name =
        revision ? g_strndup(word, (size_t)(revision - 1 - word)) : g_strdup(word);
    variant_list list = registry_list(p);
    const bool is_file = g_str_has_suffix(name, ".c");
    if (revision) {
        g_autoptr(source_tree) tree =
            is_file ? revision_file(name, revision, error) : revision_solvers(p, revision, error);
        if (!tree || !source_tree_load(tree, &list, error))
            return false;
    } else if (is_file && !variants_load(WORDS(name), NULL, name, &list, error)) {
        return false;
    }
    found->v =
        is_file ? only_variant(&list, p, word, error) : variant_list_find(&list, p, name, error);
    found->label = found->v ? label_at(found->v->name, revision) : NULL;
    return found->v != NULL;
}

bool pairing_from_words(const puzzle *p, const char *first, const char *second, pairing *pair,
                        failure *error) {
    pair->p = p;
    if (!find_subject(p, first, &pair->first, error) ||
        !find_subject(p, second, &pair->second, error))
        return false;
    if (g_str_equal(pair->first.label, pair->second.label)) {
        pair->first.label = g_intern_string(first);
        pair->second.label = g_intern_string(second);
    }
    return true;
}

static void add_pairings(const puzzle *p, const char *revision, const variant_list *then,
                         const variant_list *now, const changes *edits, GArray *pairings) {
    for (size_t i = 0; i < now->count + then->count; i++) {
        const variant *v = i < now->count ? now->items[i] : then->items[i - now->count];
        const char *name = v->name;
        pairing pair = {p,
                        .first = {variant_list_find(then, p, name, NULL), label_at(name, revision)},
                        .second = {variant_list_find(now, p, name, NULL), name}};
        pair.is_unchanged = pair.first.v && pair.second.v && !changes_reach(edits, pair.first.v) &&
                            !changes_reach(edits, pair.second.v);
        if (v->p == p && (i < now->count || !pair.second.v))
            g_array_append_val(pairings, pair);
    }
}

bool pairings_since(const puzzle *p, const char *revision, bool always_builds, GArray *pairings,
                    failure *error) {
    g_autoptr(source_tree) past = revision_solvers(p, revision, error);
    g_autoptr(source_tree) present = past ? revision_solvers(p, NULL, error) : NULL;
    g_autoptr(changes) edits = present ? changes_between(past, present, error) : NULL;
    if (!edits)
        return false;
    if (changes_are_none(edits) && !always_builds)
        return true;
    variant_list then, now;
    if (!source_tree_load(past, &then, error) || !source_tree_load(present, &now, error))
        return false;
    add_pairings(p, revision, &then, &now, edits, pairings);
    return true;
}
