#include "tests/support/testing.h"

#include "base/text.h"

#include <glib.h>
#include <string.h>

static void assert_decodes(const char *bytes, const char *expected) {
    g_autofree char *text = text_decode(bytes, strlen(bytes));
    assert_string_equal(text, expected);
}

TEST(one_syllable_of_cp949_is_korean_though_it_looks_like_utf8) {
    assert_decodes("\xc0\xa7 = 1\n", "위 = 1\n");
    assert_decodes("print('\xc1\xa4\xc4\xa1')\n", "print('정치')\n");
}

TEST(a_stray_byte_does_not_spoil_utf8) {
    assert_decodes("# 로봇이 청소한 칸의 수를 센다 \xe9\n", "# 로봇이 청소한 칸의 수를 센다 é\n");
}

TEST(a_file_may_mix_utf8_with_a_code_page) {
    assert_decodes("Entr\xe9"
                   "e\n0\xc2\xa0"
                   "1\n",
                   "Entrée\n0\u00a01\n");
}

TEST(utf16_without_a_mark_may_open_in_any_script) {
    static const char TEXT[] = "这是一个很长很长的标题没有任何数字\n3\n0 0 0\n0 0 0\n0 0 0\n";
    glong count;
    g_autofree gunichar2 *units = g_utf8_to_utf16(TEXT, -1, NULL, &count, NULL);
    g_autofree char *text = text_decode((const char *)units, (size_t)count * sizeof *units);
    assert_string_equal(text, TEXT);
}

TEST(a_null_after_the_last_line_does_not_make_utf16) {
    static const char TEXT[] = "Sample input 1\n3\n0 0 0\n0 0 0\n0 0 0\n";
    g_autofree char *text = text_decode(TEXT, sizeof TEXT);
    assert_string_equal(text, TEXT);
}

TEST(bytes_that_resemble_no_encoding_are_not_dropped) {
    assert_decodes("\"\x81\"", "\"\xc2\x81\"");
}

RUN_TESTS(cmocka_unit_test(one_syllable_of_cp949_is_korean_though_it_looks_like_utf8),
          cmocka_unit_test(a_stray_byte_does_not_spoil_utf8),
          cmocka_unit_test(a_file_may_mix_utf8_with_a_code_page),
          cmocka_unit_test(utf16_without_a_mark_may_open_in_any_script),
          cmocka_unit_test(a_null_after_the_last_line_does_not_make_utf16),
          cmocka_unit_test(bytes_that_resemble_no_encoding_are_not_dropped));
