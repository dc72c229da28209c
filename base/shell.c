#include "base/shell.h"

#include "base/terminal.h"
#include "base/words.h"

#include <glib.h>
#include <string.h>

/* What cannot be shown is left to printf, which every shell has; $'...' is missing from dash. A
 * line break stays in the quotes, because $(...) would drop it. */
static const char *quote(const char *word) {
    GString *quoted = g_string_new("'");
    for (const char *end = word + strlen(word); word < end;) {
        const size_t span = *word == '\n' ? 1 : printable_span(word, (size_t)(end - word));
        for (size_t i = 0; i < span; i++)
            g_string_append_printf(quoted, word[i] == '\'' ? "'\\'%c" : "%c", word[i]);
        if (!span)
            g_string_append_printf(quoted, "'\"$(printf '\\%03o')\"'", (guchar)*word);
        word += MAX(span, 1);
    }
    return text_keep(g_string_free(g_string_append_c(quoted, '\''), FALSE));
}

const char *shell_word(const char *word) {
    static const char PLAIN[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_./,:@%+=";
    return *word && !word[strspn(word, PLAIN)] ? word : quote(word);
}

const char *shell_line(const char *const *words) {
    GString *line = g_string_new(NULL);
    for (const char *const *word = words; *word; word++) {
        g_string_append_printf(line, "%s%s", word == words ? "" : " ", shell_word(*word));
    }
    return text_keep(g_string_free(line, FALSE));
}
