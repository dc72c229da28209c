#include "check/source.h"

#include "base/files.h"

void text_replace(char **text, const char *pattern, const char *replacement) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    char *replaced = g_regex_replace(regex, *text, -1, 0, replacement, 0, NULL);
    if (replaced) {
        g_free(*text);
        *text = replaced;
    }
}

static char *to_utf8(const char *bytes, gsize length) {
    const bool wide = g_str_has_prefix(bytes, "\xff\xfe") || g_str_has_prefix(bytes, "\xfe\xff");
    const char *const encodings[] = {wide ? "UTF-16" : "UTF-8", "CP949", "ISO-8859-1"};
    for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
        char *text = g_convert(bytes, (gssize)length, "UTF-8", encodings[i], NULL, NULL, NULL);
        if (text && g_utf8_validate(text, -1, NULL))
            return text;
        g_free(text);
    }
    return g_utf8_make_valid(bytes, (gssize)length);
}

char *source_read(const char *path, failure *why) {
    size_t length;
    g_autofree char *bytes = file_read(path, &length, why);
    if (!bytes)
        return NULL;
    char *text = to_utf8(bytes, length);
    text_replace(&text, "\\r\\n?", "\n");
    text_replace(&text, "\\A\\x{feff}", "");
    return text;
}

#define NO_WIDTH "[\\x{feff}\\x{200b}-\\x{200d}\\x{2060}]"
#define ODD_SPACE "[^\\P{Zs} ]"

static char *in_code(const lexicon *words, const char *pattern) {
    return g_strdup_printf("%s|(?:%s|%s)(*SKIP)(*FAIL)", pattern, words->comment, words->literal);
}

void code_replace(char **source, const lexicon *words, const char *pattern,
                  const char *replacement) {
    g_autofree char *guarded = in_code(words, pattern);
    text_replace(source, guarded, replacement);
}

bool code_matches(const char *source, const lexicon *words, const char *pattern) {
    g_autofree char *guarded = in_code(words, pattern);
    return g_regex_match_simple(guarded, source, G_REGEX_MULTILINE, 0);
}

void code_mend_spaces(char **source, const lexicon *words) {
    code_replace(source, words, NO_WIDTH, "");
    code_replace(source, words, ODD_SPACE, " ");
}

int literal_odd_space_line(const char *source, const lexicon *words) {
    g_autofree char *pattern =
        g_strdup_printf("(?:%s)(*SKIP)(*FAIL)|%s", words->comment, words->literal);
    g_autoptr(GRegex) literals = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GRegex) odd = g_regex_new(NO_WIDTH "|" ODD_SPACE, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(literals, source, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start, end, line = 1;
        g_match_info_fetch_pos(match, 0, &start, &end);
        if (!g_regex_match_full(odd, source + start, end - start, 0, 0, NULL, NULL))
            continue;
        for (int i = 0; i < start; i++)
            line += source[i] == '\n';
        return line;
    }
    return 0;
}
