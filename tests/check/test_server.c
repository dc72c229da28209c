#include "tests/support/testing.h"

#include "base/files.h"
#include "subjects/programs/launch.h"
#include "subjects/programs/server.h"

enum { BOARDS = 40 };

static failure error;

/* What a screen replies to boards whose right answer is taken to be 7. */
static void expect_replies(const char *name, const char *source, size_t passes, const char *end) {
    scratch_folder folder = folder_make_scratch(&error);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    assert_true(file_write(path, source, -1, &error));
    g_autoptr(program) prog =
        program_open(&(program_request){.p = &cleaner_puzzle, .path = path}, &error);
    assert_true(program_build(prog, ENTRY_MAIN, &error));
    server_attach(prog);

    g_autoptr(GPtrArray) cases = case_list_new();
    for (int32_t i = 0; i < BOARDS; i++) {
        auto_board b = board_new(3 + i, 3);
        g_ptr_array_add(cases, case_copy(&(test_case){.b = b, .answer = 7}));
    }
    launch started;
    g_auto(process_result) ran = {0};
    assert_true(launch_start(prog, RUN_WARM, (const test_case *const *)cases->pdata, BOARDS,
                             &started, &error));
    assert_true(launch_finish(&started, &ran, &error));
    assert_int_equal(strspn(ran.reply->str, "."), passes);
    assert_string_equal(ran.reply->str + passes, end);
}

/* It is right only if the globals and the heap are as new; and on its last board, only if one
 * process has had them all, which it learns from a descriptor that stays open. */
TEST(one_process_takes_every_board_with_its_memory_as_new) {
    expect_replies("mine.c",
                   "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
                   "int five = 5, far[1 << 22], *made;\n"
                   "__attribute__((constructor)) void make(void) { made = calloc(1, 1 << 20); }\n"
                   "int main(void) {\n"
                   "    int rows; scanf(\"%d\", &rows);\n"
                   "    if (dup(2) < 30 && rows == 42) return 1;\n"
                   "    printf(\"%d\\n\", five++ + ++far[rows % 3 << 20] + ++made[9999]);\n"
                   "    if (rows % 2) exit(0);\n"
                   "}\n",
                   BOARDS, "");
}

TEST(what_cannot_be_put_back_gets_a_fork_for_each_board) {
    expect_replies("mine.c", "#include <stdio.h>\nint main(void) { puts(\"7\"); fclose(stdout); }",
                   BOARDS, "");
}

TEST(a_screen_stops_at_a_crash_even_after_the_right_answer) {
    expect_replies("mine.c",
                   "#include <stdio.h>\n#include <stdlib.h>\n"
                   "int main(void) {\n"
                   "    int rows; scanf(\"%d\", &rows);\n"
                   "    puts(\"7\"); fflush(stdout);\n"
                   "    if (rows == 13) abort();\n"
                   "}\n",
                   10, "!");
}

TEST(an_answer_that_only_begins_rightly_does_not_pass) {
    expect_replies("mine.c", "#include <stdio.h>\nint main(void) { puts(\"7 7\"); }", 0, "!");
}

RUN_TESTS(cmocka_unit_test(one_process_takes_every_board_with_its_memory_as_new),
          cmocka_unit_test(what_cannot_be_put_back_gets_a_fork_for_each_board),
          cmocka_unit_test(a_screen_stops_at_a_crash_even_after_the_right_answer),
          cmocka_unit_test(an_answer_that_only_begins_rightly_does_not_pass));
