#include "bench/callgrind.h"

#include "base/words.h"

#include <string.h>

static double total_of(const char *text, const char *const *events) {
    g_autofree char *named = text_find(text, "^events: (.*)");
    g_autofree char *summed = text_find(text, "^totals: (.*)");
    g_auto(GStrv) names = g_strsplit(named ? named : "", " ", -1);
    g_auto(GStrv) sums = g_strsplit(summed ? summed : "", " ", -1);
    double total = 0;
    for (size_t i = 0; names[i] && sums[i]; i++)
        total += g_strv_contains(events, names[i]) ? g_ascii_strtod(sums[i], NULL) : 0;
    return total;
}

static const char *after(const char *line, const char *key) {
    return g_str_has_prefix(line, key) ? line + strlen(key) : NULL;
}

/* Callgrind tells the deeper levels of a recursion by an ending such as '2. */
static const char *function_named(const char *name) {
    return text_keep(g_strndup(name, strcspn(name, "'")));
}

GArray *callgrind_read(const char *text, const char *library, cost_totals *totals) {
    *totals = (cost_totals){.instructions = total_of(text, WORDS("Ir")),
                            .branch_misses = total_of(text, WORDS("Bcm", "Bim")),
                            .cache_misses = total_of(text, WORDS("D1mr", "D1mw")),
                            .last_level_misses = total_of(text, WORDS("DLmr", "DLmw"))};
    GArray *costs = g_array_new(FALSE, FALSE, sizeof(cost));
    const char *ending = text_intern("/%s", library);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    cost next = {.function = ""};
    for (GStrv line = lines; *line; line++) {
        const char *value;
        if ((value = after(*line, "ob="))) {
            next.is_in_library = g_str_has_suffix(value, ending);
        } else if ((value = after(*line, "fn="))) {
            next.function = function_named(value);
        } else if ((value = after(*line, "cfn="))) {
            next.callee = function_named(value);
        } else if ((value = after(*line, "calls=")) && next.is_in_library) {
            totals->calls += g_ascii_strtod(value, NULL);
            totals->recursive_calls +=
                next.callee == next.function ? g_ascii_strtod(value, NULL) : 0;
        } else if (g_ascii_isdigit(**line)) {
            char *rest; /* an address, a line, then the events */
            next.address = g_ascii_strtoull(*line, &rest, 16);
            g_ascii_strtoull(rest, &rest, 10);
            next.instructions = g_ascii_strtod(rest, NULL);
            g_array_append_val(costs, next);
            next.callee = NULL;
        }
    }
    return costs;
}
