#include "puzzles/text.h"
#include "tests/support/testing.h"

#include <string.h>

/* The route's answer, or -1 if it breaks the rules. */
static int64_t replayed(const puzzle *p, const char *text, const gt_pose *poses, int64_t count) {
    board b;
    assert_true(board_parse(p, text, strlen(text), "test", &b, NULL));
    int64_t answer = -1;
    const bool legal = p->replay(p, &b, poses, count, &answer, NULL);
    board_clear(&b);
    return legal ? answer : -1;
}

TEST(a_block_may_not_sweep_a_wall) {
    const gt_pose turn_about_right_end[] = {{0, 0, GT_EAST}, {0, 1, GT_SOUTH}};
    assert_int_equal(replayed(&block_puzzle, "2\n0 0\n0 0\n", turn_about_right_end, 2), 1);
    assert_int_equal(replayed(&block_puzzle, "2\n0 0\n1 0\n", turn_about_right_end, 2), -1);
}

TEST(a_route_must_run_from_the_start_to_the_goal) {
    const gt_pose down[] = {{0, 0, GT_EAST}, {1, 0, GT_EAST}};
    assert_int_equal(replayed(&block_puzzle, "2\n0 0\n0 0\n", down, 1), -1);
    assert_int_equal(replayed(&block_puzzle, "2\n0 0\n0 0\n", down + 1, 1), -1);
    assert_int_equal(replayed(&block_puzzle, "2\n0 0\n0 0\n", NULL, 0), -1);
}

TEST(a_log_turns_only_when_the_corners_are_free) {
    const gt_pose route[] = {{1, 1, GT_EAST}, {1, 1, GT_SOUTH}, {1, 2, GT_SOUTH}, {1, 3, GT_SOUTH}};
    assert_int_equal(replayed(&log_puzzle, "4\n000E\nBBBE\n000E\n0000\n", route, 4), 3);
    assert_int_equal(replayed(&log_puzzle, "4\n100E\nBBBE\n000E\n0000\n", route, 4), -1);
}

TEST(the_robot_must_make_exactly_the_moves_of_the_rules) {
    const char *corridor = "1 2\n0 0 0\n0 0\n";
    const gt_pose route[] = {{0, 0, GT_NORTH}, {0, 1, GT_EAST}, {0, 0, GT_EAST}, {0, 1, GT_EAST}};
    assert_int_equal(replayed(&cleaner_puzzle, corridor, route, 3), 2);
    assert_int_equal(replayed(&cleaner_puzzle, corridor, route, 2), -1);
    assert_int_equal(replayed(&cleaner_puzzle, corridor, route, 4), -1);
}

RUN_TESTS(cmocka_unit_test(a_block_may_not_sweep_a_wall),
          cmocka_unit_test(a_route_must_run_from_the_start_to_the_goal),
          cmocka_unit_test(a_log_turns_only_when_the_corners_are_free),
          cmocka_unit_test(the_robot_must_make_exactly_the_moves_of_the_rules));
