#include "tests/support/testing.h"

#include "subjects/languages/language.h"

extern const language c_language, cpp_language, python_language, java_language, javascript_language;

/* In each text, ~ is an odd space in code, which must go, and ^ is one that must stay. */
static const struct {
    const language *in;
    const char *text;
} SOURCES[] = {
    {&c_language, "f(~\"^\\\"^\",~'\"',~'^',~\"\\\\\",~1);"},
    {&c_language, "// don't\na~=~\"^\";~/* \" */~b~=~\"^\\\n^\";"},
    {&cpp_language, "n~=~1'000~+~f('^',~u8R\"x(^)\"^\n^)x\",~L'^');"},
    {&java_language, "s~=~\"\"\"\n^\"^\\\"\"\"^\"\"\"~+~'\\''~+~\"^\";"},
    {&python_language, "s~=~'''^'\n^'''~+~r\"^\\\"^\"~# it's\nt~=~a~//~len('^#^')"},
    {&javascript_language, "s~=~`^${f(`^`,\"}\")}\n^`~+~a~/~b~/~'^';"},
    {&javascript_language, "s.split(/['/]^/).join(~'^'~);"},
};

static char *spelled(const char *text, const char *in_code, const char *in_literal) {
    GString *out = g_string_new(text);
    g_string_replace(out, "~", in_code, 0);
    g_string_replace(out, "^", in_literal, 0);
    return g_string_free(out, FALSE);
}

TEST(odd_spaces_are_mended_in_code_and_kept_in_literals) {
    static const char *const ODD[][2] = {{"\u00a0", " "}, {"\u3000", " "}, {"\u200b", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(SOURCES); i++) {
        for (size_t odd = 0; odd < G_N_ELEMENTS(ODD); odd++) {
            g_autofree char *source = spelled(SOURCES[i].text, ODD[odd][0], ODD[odd][0]);
            g_autofree char *mended = spelled(SOURCES[i].text, ODD[odd][1], ODD[odd][0]);
            code_mend_spaces(&source, &SOURCES[i].in->words);
            assert_string_equal(source, mended);
        }
    }
}

RUN_TESTS(cmocka_unit_test(odd_spaces_are_mended_in_code_and_kept_in_literals));
