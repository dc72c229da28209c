#include "generate/small_boards.h"
#include "tests/support/testing.h"

static void assert_lists(const puzzle *p, int32_t rows, int32_t cols, int64_t expected) {
    g_auto(small_boards) all = small_boards_new(p, rows, cols);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    size_t walls = 0;
    for (int64_t number = 0; small_boards_seek(&all, number); number++) {
        assert_true(puzzle_accepts(p, &all.b, OPEN_RULES, NULL));
        assert_true(g_hash_table_add(seen, GSIZE_TO_POINTER(board_hash(&all.b))));
        assert_true(board_wall_count(&all.b) >= walls);
        walls = board_wall_count(&all.b);
    }
    assert_int_equal(g_hash_table_size(seen), expected);
    assert_int_equal(small_boards_count(&all), expected);
}

TEST(every_legal_board_comes_once_with_the_fewest_walls_first) {
    assert_lists(&cleaner_puzzle, 1, 1, 4);
    assert_lists(&cleaner_puzzle, 3, 4, 4 * 12 << 11);
    assert_lists(&block_puzzle, 4, 4, 1 << 14);
    assert_lists(&log_puzzle, 4, 4, (48 + 48 + 56) << 10);
}

TEST(a_size_that_the_rules_forbid_has_no_boards) {
    assert_lists(&block_puzzle, 2, 3, 0);
    assert_lists(&log_puzzle, 2, 2, 0);
}

RUN_TESTS(cmocka_unit_test(every_legal_board_comes_once_with_the_fewest_walls_first),
          cmocka_unit_test(a_size_that_the_rules_forbid_has_no_boards));
