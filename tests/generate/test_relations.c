#include "generate/recipe/paint.h"
#include "generate/recipe/themes.h"
#include "generate/relations.h"
#include "subjects/variants/registry.h"
#include "tests/support/testing.h"

#include <string.h>

static const puzzle *solved;

static int64_t right_answer(const gt_board *view) {
    return registry_find(solved, "reference", NULL)->spec->solve(view);
}

static int64_t favours_east(const gt_board *view) {
    return right_answer(view) + (view->start.dir == GT_EAST);
}

static int64_t favours_the_left(const gt_board *view) {
    const int32_t across = view->start.dir == GT_EAST ? view->start.col : view->start.row;
    return right_answer(view) + (2 * across < view->cols - 1);
}

static int64_t counts_free_cells(const gt_board *view) {
    int64_t free_cells = 0;
    for (int32_t at = 0; at < view->rows * view->cols; at++)
        free_cells += !view->wall[at];
    return free_cells;
}

static int64_t counts_rows_and_columns(const gt_board *view) {
    return view->rows + view->cols;
}

/* Whether a relation fails on some small board, with `words` in its message. */
static bool is_caught(const puzzle *p, int64_t (*solve)(const gt_board *), const char *words) {
    solved = p;
    rng random = {1};
    bool caught = false;
    for (int round = 0; round < 500 && !caught; round++) {
        static recipe r;
        board b;
        failure error;
        random_size(p, round % 2, &random, &r);
        random_picture(p, &random, &r);
        b = paint(p, &r);
        const gt_board view = board_view(&b);
        caught =
            !relations_hold(p, &b, solve(&view), solve, &error) && strstr(error.message, words);
        board_clear(&b);
    }
    return caught;
}

TEST(the_references_keep_every_relation) {
    for (const puzzle *const *p = puzzles; *p; p++)
        assert_false(is_caught(*p, right_answer, ""));
}

TEST(wrong_solvers_break_them) {
    assert_true(is_caught(&cleaner_puzzle, favours_east, "turned"));
    assert_true(is_caught(&cleaner_puzzle, counts_rows_and_columns, "built round"));
    assert_true(is_caught(&log_puzzle, favours_east, "turned"));
    assert_true(is_caught(&log_puzzle, favours_the_left, "mirrored"));
    assert_true(is_caught(&block_puzzle, counts_free_cells, "removed"));
}

RUN_TESTS(cmocka_unit_test(the_references_keep_every_relation),
          cmocka_unit_test(wrong_solvers_break_them));
