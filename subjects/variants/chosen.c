#include "subjects/variants/chosen.h"

#include "subjects/variants/load.h"

/* Returns how many match. With `names` NULL, any name does. */
static size_t add_matching(const variant_list *from, const char *const *names, const puzzle *only,
                           variant_list *chosen) {
    size_t matches = 0;
    for (size_t i = 0; i < from->count; i++) {
        const variant *v = from->items[i];
        if ((only && v->p != only) || (names && !g_strv_contains(names, v->name)))
            continue;
        matches++;
        if (!variant_list_has(chosen, v))
            variant_list_add(chosen, v);
    }
    return matches;
}

bool choose_from_files(const char *const *files, const char *const *names, const puzzle *only,
                       variant_list *chosen, failure *error) {
    for (; *files; files++) {
        variant_list own;
        if (!variants_load(*files, NULL, &own, error))
            return false;
        if (!add_matching(&own, names, only, chosen) && !add_matching(&own, NULL, only, chosen) &&
            only)
            return fail_input(error, "%s has no variant for %s; it solves %s", *files, only->name,
                              own.items[0]->p->name);
    }
    return true;
}
