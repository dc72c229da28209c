#include "tests/support/testing.h"

#include "base/files.h"
#include "subjects/kind.h"

#include <unistd.h>

static subject_kind kind_of(const char *word) {
    return subject_kind_of(puzzle_find("block", NULL), word);
}

static subject_kind kind_of_file(const char *name, const char *text) {
    assert_true(file_write(name, text, -1, NULL));
    return kind_of(name);
}

TEST(a_word_is_told_by_its_name_and_its_code) {
    scratch_folder scratch = folder_make_scratch(NULL);
    assert_int_equal(chdir(scratch), 0);
    assert_true(folder_make("rcd", NULL) && folder_make("mine", NULL));
    assert_int_equal(kind_of("rcd"), SUBJECT_NAME);
    assert_int_equal(kind_of("misspelt@origin/main"), SUBJECT_NAME);
    assert_int_equal(kind_of("./rcd"), SUBJECT_FOLDER);
    assert_int_equal(kind_of("mine@HEAD@{1}"), SUBJECT_FOLDER);
    assert_int_equal(kind_of("libmine.so.1"), SUBJECT_LIBRARY);
    assert_int_equal(kind_of("gone.cpp@v1"), SUBJECT_SOURCE);
    assert_int_equal(kind_of("gone.py"), SUBJECT_PROGRAM);
    assert_int_equal(kind_of_file("answer", "print(1)"), SUBJECT_PROGRAM);
    assert_int_equal(kind_of_file("a.c", "// GT_VARIANT\nint main() {}"), SUBJECT_PROGRAM);
    assert_int_equal(kind_of_file("b.cc", "GT_VARIANT(); int main() {}"), SUBJECT_SOURCE);
    assert_int_equal(kind_of_file("c@2.c", "#include \"b.cc\" // main()"), SUBJECT_SOURCE);
    assert_null(subject_revision("c@2.c"));
    assert_string_equal(subject_revision("c@2.c@HEAD@{1}"), "HEAD@{1}");
}

RUN_TESTS(cmocka_unit_test(a_word_is_told_by_its_name_and_its_code));
