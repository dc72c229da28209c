#include "base/files.h"
#include "fuzz/engines/worker.h"
#include "tests/support/testing.h"

static int64_t edges_in(const char *text) {
    g_autofree char *folder = folder_make_scratch(NULL);
    g_autofree char *path = g_build_filename(folder, "plot_data", NULL);
    assert_true(file_write(path, text, -1, NULL));
    const int64_t edges = afl_plot_value(path, "edges_found");
    folder_remove(folder);
    return edges;
}

static void edges_are_read_from_the_column_that_the_header_names(void **state) {
    (void)state;
    assert_int_equal(edges_in("# relative_time, map_size, edges_found\n"
                              "1, 0.05%, 70\n2, 0.06%, 81\n"),
                     81);
    assert_int_equal(edges_in("# relative_time, edges_found, total_crashes, servers_count\n"
                              "1, 70, 0, 0\n2, 81, 3, 0\n"),
                     81);
}

static void a_line_that_is_not_whole_is_not_read(void **state) {
    (void)state;
    assert_int_equal(edges_in("# relative_time, edges_found\n1, 70\n2, 8"), 70);
    assert_int_equal(edges_in("# relative_time, edges_found\n"), 0);
    assert_int_equal(edges_in(""), 0);
}

RUN_TESTS(cmocka_unit_test(edges_are_read_from_the_column_that_the_header_names),
          cmocka_unit_test(a_line_that_is_not_whole_is_not_read));
