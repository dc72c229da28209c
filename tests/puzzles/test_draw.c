#include "generate/family.h"
#include "puzzles/draw.h"
#include "puzzles/text.h"
#include "tests/support/testing.h"

#include <glib.h>

static board parsed(const puzzle *p, const char *text) {
    board b;
    assert_true(board_parse(p, text, strlen(text), "f", &b, NULL));
    return b;
}

TEST(a_text_drawing_shows_walls_ends_and_route) {
    board b = parsed(&block_puzzle, "3\n001\n000\n100\n");
    const gt_pose route[] = {{0, 0, GT_EAST}, {1, 0, GT_EAST}, {1, 1, GT_EAST}, {1, 2, GT_SOUTH}};
    g_autofree char *text = draw_text(&block_puzzle, &b, route, 4);
    assert_string_equal(text, "S S #\n* * *\n# . G\n# wall  . free  S start  G goal  * route\n");
    g_autofree char *moves = draw_moves(&block_puzzle, route, 0, 4);
    assert_string_equal(moves, "1. slide south to (1,0) (1,1)\n2. slide east to (1,1) (1,2)\n"
                               "3. turn about (1,2) to (1,2) (2,2)\n");
    board_clear(&b);
}

TEST(the_robots_heading_and_backing_are_shown) {
    board b = parsed(&cleaner_puzzle, "1 3\n0 1 2\n1 0 0\n");
    g_autofree char *text = draw_text(&cleaner_puzzle, &b, NULL, 0);
    assert_string_equal(text, "# v .\n# wall  . free  v start, facing south\n");
    const gt_pose route[] = {{0, 1, GT_SOUTH}, {0, 2, GT_EAST}, {0, 1, GT_EAST}};
    g_autofree char *moves = draw_moves(&cleaner_puzzle, route, 0, 3);
    assert_string_equal(moves, "1. go east to (0,2)\n2. back west to (0,1)\n");
    board_clear(&b);
}

TEST(an_svg_has_a_stroke_for_each_run_of_walls) {
    board b = parsed(&cleaner_puzzle, "2 5\n1 0 0\n1 1 0 0 1\n0 1 1 1 0\n");
    g_autofree char *svg = draw_svg(&cleaner_puzzle, &b, NULL, 0);
    assert_non_null(strstr(svg, "d=\"M0 0.5h2m2 0h1M1 1.5h3\""));
    board_clear(&b);
}

TEST(a_large_boards_svg_is_small_and_well_formed) {
    board b;
    const family *scatter = family_find(&log_puzzle, "scatter", NULL);
    assert_true(family_generate(&log_puzzle, scatter, 1001, 1, &b, NULL));
    g_autofree char *svg = draw_svg(&log_puzzle, &b, &b.start, 1);
    assert_in_range(strlen(svg), 1000, 512 << 10);
    const GMarkupParser no_callbacks = {0};
    g_autoptr(GMarkupParseContext) xml = g_markup_parse_context_new(&no_callbacks, 0, NULL, NULL);
    assert_true(g_markup_parse_context_parse(xml, svg, -1, NULL));
    assert_true(g_markup_parse_context_end_parse(xml, NULL));
    board_clear(&b);
}

RUN_TESTS(cmocka_unit_test(a_text_drawing_shows_walls_ends_and_route),
          cmocka_unit_test(the_robots_heading_and_backing_are_shown),
          cmocka_unit_test(an_svg_has_a_stroke_for_each_run_of_walls),
          cmocka_unit_test(a_large_boards_svg_is_small_and_well_formed));
