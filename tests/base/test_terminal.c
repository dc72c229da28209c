#include "tests/support/testing.h"

#include "base/process/process.h"
#include "base/shell.h"
#include "base/terminal.h"

/* A right-to-left override, built from its bytes so that no editor obeys it. */
#define OVERRIDE "%c%c%c"
#define OVERRIDE_BYTES 0xe2, 0x80, 0xae

static void print_protected(void *text, FILE *reply) {
    (void)reply;
    terminal_protect();
    fputs(text, stdout);
    for (const char *byte = text; *byte; byte++)
        fputc(*byte, stderr);
}

static void assert_shown(const char *text, const char *shown) {
    const process_spec spec = {.function = print_protected, .context = (void *)text};
    g_auto(process_result) ran = {0};
    assert_true(process_run(&spec, &ran, NULL));
    assert_string_equal(ran.output->str, shown);
    assert_string_equal(ran.errors->str, shown);
}

TEST(both_streams_spell_out_what_could_command_a_terminal) {
    g_autofree char *reversed = g_strdup_printf("a" OVERRIDE "b", OVERRIDE_BYTES);
    assert_shown(reversed, "a\\u202eb");
    assert_shown("\033[2J\r\a\177", "\\x1b[2J\\x0d\\x07\\u007f");
    assert_shown("\302\233 \233 \342\033 \360\237\n", "\\u009b \\x9b \\xe2\\x1b \\xf0\\x9f\n");
}

TEST(ordinary_text_passes_whole) {
    assert_shown("내풀이\t3×3 µs 🙂 \\n\n", "내풀이\t3×3 µs 🙂 \\n\n");
}

TEST(a_quoted_word_is_printable_and_a_shell_reads_it_back) {
    g_autofree char *word = g_strdup_printf("it's \033\t\377$x 풀" OVERRIDE "\r", OVERRIDE_BYTES);
    const char *line = shell_line((const char *[]){"printf", "%s", word, NULL});
    assert_int_equal(printable_span(line, strlen(line)), strlen(line));
    g_auto(process_result) ran = {0};
    assert_true(
        process_run(&(process_spec){.argv = (const char *[]){"sh", "-c", line, NULL}}, &ran, NULL));
    assert_string_equal(ran.output->str, word);
}

RUN_TESTS(cmocka_unit_test(both_streams_spell_out_what_could_command_a_terminal),
          cmocka_unit_test(ordinary_text_passes_whole),
          cmocka_unit_test(a_quoted_word_is_printable_and_a_shell_reads_it_back));
