#include "tests/support/testing.h"

#include "base/interrupt.h"
#include "subjects/oracle.h"

#include <signal.h>

static board corridor(void) {
    board b = board_new(1, 5);
    b.start.dir = GT_EAST;
    return b;
}

TEST(a_reference_that_dies_takes_nobody_with_it) {
    signal(SIGSEGV, SIG_DFL); /* cmocka's handler would carry on with the tests in the child */
    board b = corridor(), without_cells = b;
    without_cells.wall = NULL;
    g_auto(solution) right = {0};
    failure error;
    assert_false(oracle_solve(&cleaner_puzzle, &without_cells, true, &right, &error));
    assert_int_equal(error.code, STATUS_CANNOT_RUN);
    board_clear(&b);
}

TEST(the_answer_for_a_finding_is_found_after_ctrl_c) {
    interrupt_catch();
    raise(SIGINT);
    board b = corridor();
    g_auto(solution) right = {0};
    assert_true(oracle_solve(&cleaner_puzzle, &b, true, &right, NULL));
    assert_int_equal(right.answer, 5);
    assert_non_null(right.route);
    assert_true(interrupted());
    board_clear(&b);
}

RUN_TESTS(cmocka_unit_test(a_reference_that_dies_takes_nobody_with_it),
          cmocka_unit_test(the_answer_for_a_finding_is_found_after_ctrl_c));
