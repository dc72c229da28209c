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

bool compilers_are_known(const char *const *ccs, failure *error) {
    for (; *ccs; ccs++) {
        g_auto(GStrv) words = NULL;
        if (!g_shell_parse_argv(*ccs, NULL, &words, NULL) || words[0][0] == '-')
            return fail_input(error, "--cc takes a compiler and its flags, such as 'gcc -O3'");
        g_autofree char *found = g_find_program_in_path(words[0]);
        if (!found)
            return fail_input(error, "--cc: there is no compiler \"%s\"", words[0]);
    }
    return true;
}

const char *label_with_cc(const char *name, const char *cc) {
    g_autofree char *label = g_strconcat(name, cc ? " [" : NULL, cc, "]", NULL);
    g_autofree char *valid = g_utf8_make_valid(label, -1);
    return g_intern_string(valid);
}

static bool load_revision(const puzzle *p, subject_kind kind, const char *name,
                          const char *revision, const char *cc, variant_list *list,
                          failure *error) {
    if (kind == SUBJECT_LIBRARY || kind == SUBJECT_PROGRAM)
        return fail_input(error, "%s@%s: only a variant's sources can be built at a revision", name,
                          revision);
    g_autoptr(source_tree) tree = kind == SUBJECT_NAME ? revision_solvers(p, revision, error)
                                                       : revision_file(name, revision, error);
    if (!tree)
        return false;
    tree->cc = cc;
    return source_tree_load(tree, list, error);
}

static bool find_subject(const puzzle *p, const char *word, const char *cc, subject *found,
                         failure *error) {
    if (found->timed)
        return true;
    const subject_kind kind = subject_kind_of(p, word);
    const char *revision = subject_revision(word);
    g_autofree char *name =
        revision ? g_strndup(word, (size_t)(revision - 1 - word)) : g_strdup(word);
    variant_list list = registry_list(p);
    if (revision ? !load_revision(p, kind, name, revision, cc, &list, error)
                 : kind != SUBJECT_NAME && !variants_load(name, cc, &list, error))
        return false;
    found->v = kind == SUBJECT_NAME ? variant_list_find(&list, p, name, error)
                                    : only_variant(&list, p, word, error);
    if (found->v && cc && kind == SUBJECT_NAME && !revision)
        found->v = variant_rebuilt(found->v, cc, error);
    if (found->v)
        found->label = label_with_cc(label_at(found->v->name, revision), found->v->cc);
    return found->v != NULL;
}

bool pairing_from_words(const puzzle *p, const char *first, const char *second,
                        const char *const *ccs, pairing *pair, failure *error) {
    const guint count = g_strv_length((GStrv)ccs);
    if (count > 2)
        return fail_input(error, "--cc is given once for both sides, or twice: for A and for B");
    pair->p = p;
    if (!find_subject(p, first, ccs[0], &pair->first, error) ||
        !find_subject(p, second, ccs[count == 2], &pair->second, error))
        return false;
    if (g_str_equal(pair->first.label, pair->second.label)) {
        pair->first.label = label_with_cc(first, pair->first.v ? pair->first.v->cc : ccs[0]);
        pair->second.label =
            label_with_cc(second, pair->second.v ? pair->second.v->cc : ccs[count == 2]);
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
