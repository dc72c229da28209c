#include "fuzz/chosen.h"

#include "solvers/load.h"

#include <glib.h>

bool is_chosen(const variant_list *chosen, const variant *v) {
    for (size_t i = 0; i < chosen->count; i++)
        if (chosen->items[i] == v)
            return true;
    return false;
}

/* Returns how many match. With `names` NULL, any name does. */
static size_t add_matching(const variant_list *from, const char *const *names, const puzzle *only,
                           variant_list *chosen) {
    size_t matches = 0;
    for (size_t i = 0; i < from->count; i++) {
        const variant *v = from->items[i];
        if ((only && v->is->puzzle != only->id) || (names && !g_strv_contains(names, v->is->name)))
            continue;
        matches++;
        if (!is_chosen(chosen, v))
            chosen->items[chosen->count++] = v;
    }
    return matches;
}

bool choose_from_files(const char *const *files, const char *const *names, const puzzle *only,
                       variant_list *chosen, failure *why) {
    chosen->count = 0;
    for (; *files; files++) {
        variant_list own;
        if (!variants_load((const char *[]){*files, NULL}, NULL, *files, &own, why))
            return false;
        if (!add_matching(&own, names, only, chosen) && !add_matching(&own, NULL, only, chosen) &&
            only)
            return fail(why, STATUS_BAD_INPUT, "%s has no variant for %s; it solves %s", *files,
                        only->name, puzzles[own.items[0]->is->puzzle]->name);
    }
    return true;
}
