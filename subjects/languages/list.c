#include "subjects/languages/list.h"

extern const language c_language, cpp_language, python_language, java_language, javascript_language;
static const language *const LANGUAGES[] = {&c_language,    &cpp_language,        &python_language,
                                            &java_language, &javascript_language, NULL};

const language *language_of(const char *path) {
    g_autofree char *lower = g_ascii_strdown(path, -1);
    for (const language *const *each = LANGUAGES; *each; each++)
        for (const char *const *suffix = (*each)->suffixes; *suffix; suffix++)
            if (g_str_has_suffix(lower, *suffix))
                return *each;
    return NULL;
}
