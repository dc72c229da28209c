#include "bench/source_lines.h"

#include "base/process/process.h"

#include <inttypes.h>
#include <string.h>

static bool is_systems(const char *file) {
    return text_matches(file, "^(\\?\\?|/rustc/|/usr/(local/)?(include|lib|lib64|bin|src)/)|"
                              "/(include/c\\+\\+|lib/gcc|lib/clang|rustlib)/");
}

/* From FILE:LINE, where " (discriminator 2)" may follow. */
static source_line parse_frame(char *frame) {
    char *colon = strrchr(frame, ':');
    if (!colon || is_systems(frame))
        return (source_line){0};
    *colon = '\0';
    const int line = (int)g_ascii_strtoll(colon + 1, NULL, 10);
    const bool is_from_symbols = line == 0 && !strchr(frame, '/');
    return is_from_symbols ? (source_line){0} : (source_line){g_intern_string(frame), line};
}

/* addr2line repeats each address, then lists its frames from the innermost out. */
GArray *source_lines_at(const char *library, const GArray *addresses, failure *error) {
    g_autoptr(GString) input = g_string_new(NULL);
    for (guint i = 0; i < addresses->len; i++)
        g_string_append_printf(input, "%" PRIx64 "\n", g_array_index(addresses, uint64_t, i));
    const process_spec spec = {.argv = WORDS("addr2line", "-a", "-i", "-e", library),
                               .input = input->str,
                               .input_length = input->len};
    g_auto(process_result) ran = {0};
    if (!process_run_tool(&spec, &ran, error))
        return NULL;
    GArray *lines = g_array_new(FALSE, TRUE, sizeof(source_line));
    g_auto(GStrv) said = g_strsplit(ran.output->str, "\n", -1);
    source_line *last = NULL;
    for (GStrv text = said; *text; text++) {
        if (g_str_has_prefix(*text, "0x")) {
            g_array_set_size(lines, lines->len + 1);
            last = &g_array_index(lines, source_line, lines->len - 1);
        } else if (last && last->line == 0) {
            const source_line frame = parse_frame(*text);
            *last = frame.file ? frame : *last;
        }
    }
    return g_array_set_size(lines, addresses->len);
}
