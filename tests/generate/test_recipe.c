#include "generate/family.h"
#include "generate/recipe/mutate.h"
#include "generate/recipe/paint.h"
#include "generate/recipe/themes.h"
#include "puzzles/text.h"
#include "subjects/variants/registry.h"
#include "tests/support/testing.h"

#include <stdlib.h>
#include <string.h>

static int64_t answer_for(const puzzle *p, const board *b) {
    const gt_board view = board_view(b);
    return registry_find(p, "reference", NULL)->spec->solve(&view);
}

static void assert_keeps_rules(const puzzle *p, const recipe *r) {
    board b = paint(p, r);
    failure error;
    if (!puzzle_accepts(p, &b, r->for_judge ? JUDGE_RULES : OPEN_RULES, &error))
        fail_with("%s: %s", p->name, error.message);
    board_clear(&b);
}

static board paint_input(const puzzle *p, const uint8_t *bytes, size_t length) {
    recipe r;
    recipe_read(&r, bytes, length);
    return paint(p, &r);
}

TEST(any_bytes_paint_a_board_that_keeps_the_rules) {
    rng random = {1};
    for (const puzzle *const *p = puzzles; *p; p++) {
        for (int round = 0; round < 1500; round++) {
            uint8_t bytes[120];
            for (size_t i = 0; i < sizeof bytes; i++)
                bytes[i] = (uint8_t)(rng_percent(&random, 30) ? 0 : rng_next(&random));
            bytes[1] %= 240;
            static recipe r;
            recipe_read(&r, bytes, rng_below(&random, sizeof bytes + 1));
            assert_keeps_rules(*p, &r);
        }
    }
}

static void assert_paints(const puzzle *p, const uint8_t *bytes, size_t length, const char *text) {
    board b = paint_input(p, bytes, length);
    char *written = board_text(p, &b);
    assert_string_equal(written, text);
    free(written);
    board_clear(&b);
}

/* The boards follow from the layout in docs/fuzzing.md. */
TEST(the_documented_layout_holds) {
    /* clang-format off */
    const uint8_t bytes[] = {
        0, 0,  5, 0,  4, 0,  0, 0, 1, 0, 0,  0xff, 0xff, 0xfe, 0xff, 0,
        /* solid wall: row 2, from column 1, 1 row by 2 columns */
        0, 0, 0, 0,  2, 0,  1, 0,  1, 0,  2, 0,  0, 0, 0, 0, 0, 0, 0, 0,
        /* a flipping tile of 1 by 2 with its first bit set, over the last row but one */
        2, 3, 0, 1,  0xfe, 0xff,  0, 0,  1, 0,  0, 0,  1};
    /* clang-format on */
    assert_paints(&log_puzzle, bytes, sizeof bytes, "5\nBBB00\n00000\n01100\n10101\n00EEE\n");
    assert_paints(&cleaner_puzzle, bytes, sizeof bytes,
                  "5 4\n0 1 0\n0 0 0 0\n0 0 0 0\n0 1 1 0\n1 0 1 0\n0 0 0 0\n");
    assert_paints(&block_puzzle, NULL, 0, "2\n0 0\n0 0\n");
}

/* Recorded when the format was fixed. If this fails, saved corpora have changed their meaning. */
TEST(every_brush_paints_what_it_always_has) {
    static const uint64_t RECORDED[] = {0x4bbfc2f56e457cf6U, 0x5558c7510b7a84aeU,
                                        0xd9ec31c08fe3e740U};
    for (const puzzle *const *p = puzzles; *p; p++) {
        rng random = {7};
        uint64_t all = 0;
        for (int round = 0; round < 300; round++) {
            uint8_t bytes[HEADER_BYTES + 3 * STROKE_BYTES];
            for (size_t i = 0; i < sizeof bytes; i++)
                bytes[i] = (uint8_t)(rng_percent(&random, 40) ? 0 : rng_next(&random));
            bytes[1] = 200;
            board b = paint_input(*p, bytes, sizeof bytes);
            all = 31 * all + board_hash(&b);
            board_clear(&b);
        }
        assert_int_equal(all, RECORDED[(*p)->id]);
    }
}

TEST(a_board_survives_being_made_into_bytes) {
    for (const puzzle *const *p = puzzles; *p; p++) {
        for (const family *f = families_of((*p)); f->name; f++) {
            board b, again;
            static recipe r;
            uint8_t bytes[MAX_INPUT_BYTES];
            assert_true(family_generate(*p, f, 101, DEFAULT_SEED, &b, NULL));
            assert_true(recipe_of_board(*p, &b, &r));
            again = paint_input(*p, bytes, recipe_write(&r, bytes, sizeof bytes));
            assert_int_equal(board_hash(&again), board_hash(&b));
            board_clear(&b);
            board_clear(&again);
        }
    }
}

TEST(the_family_brush_paints_nothing_for_6_and_7) {
    static recipe r = {.count = 1, .strokes = {{.brush = BRUSH_FAMILY, .ink = INK_COPY}}};
    recipe_resize(&r, 60, 60);
    for (const puzzle *const *p = puzzles; *p; p++)
        for (r.strokes[0].a = 5; r.strokes[0].a < 8; r.strokes[0].a++) {
            auto_board b = paint(*p, &r);
            assert_int_equal(board_wall_count(&b) == 0, r.strokes[0].a > 5);
        }
}

TEST(one_bit_of_a_tile_is_one_cell) {
    static recipe r = {.count = 1,
                       .strokes = {{BRUSH_TILE, INK_COPY, 7, 7, 8, 8, 8, 8, 0, LAYER_WALLS}}};
    recipe_resize(&r, 20, 20);
    for (int bit = 0; bit < 64; bit++) {
        r.strokes[0].bits = (uint64_t)1 << bit;
        board b = paint(&block_puzzle, &r);
        assert_int_equal(board_wall_count(&b), 1);
        assert_false(board_is_free(&b, 8 + bit / 8, 8 + bit % 8));
        board_clear(&b);
    }
}

TEST(one_stroke_makes_a_route_of_thousands_of_moves) {
    static recipe r = {.count = 1, .strokes = {{BRUSH_LANES, INK_COPY, .a = 1, .b = 1}}};
    recipe_resize(&r, 98, 98);
    board b = paint(&block_puzzle, &r);
    /* 33 lanes, each at least 96 moves long. */
    assert_true(answer_for(&block_puzzle, &b) >= 33 * 96);
    board_clear(&b);
}

TEST(a_walk_opens_a_way_through_solid_wall) {
    static recipe r = {.count = 2,
                       .strokes = {{BRUSH_SOLID, .ink = INK_WALL}, {BRUSH_WALK, .a = 100}}};
    r.goal = (place){-1, -1, 1};
    recipe_resize(&r, 30, 30);
    for (const puzzle *const *p = puzzles; *p; p++) {
        for (r.strokes[1].bits = 0; (*p)->has_goal && r.strokes[1].bits < 50; r.strokes[1].bits++) {
            board b = paint(*p, &r);
            assert_true(answer_for(*p, &b) > 0);
            board_clear(&b);
        }
    }
}

/* With a clock that charges by area, as solving does. */
TEST(the_mutator_reaches_every_band_and_the_judges_limit_from_nothing) {
    for (const puzzle *const *p = puzzles; *p; p++) {
        mutator m = {.p = *p, .random = {3}};
        uint8_t bytes[MAX_INPUT_BYTES];
        size_t length = 0, at_limit = 0;
        double now = 1, spent[BAND_COUNT] = {0};
        while (now < 11) {
            static recipe r;
            length = mutate_input(&m, bytes, length, sizeof bytes, now);
            recipe_read(&r, bytes, length);
            const cell size = recipe_size(*p, &r);
            const double cost = 2e-5 + 3e-7 * size.row * size.col;
            now += cost;
            spent[band_of(recipe_side(*p, &r))] += cost;
            at_limit += r.for_judge && size.row == (*p)->judge.max_side && size.col == size.row;
        }
        for (int band = 0; band < BAND_COUNT; band++)
            assert_in_range((int)(spent[band] * 10), 8, 40);
        assert_true(at_limit >= 10);
    }
}

TEST(sketches_keep_the_rules) {
    rng random = {5};
    for (const puzzle *const *p = puzzles; *p; p++) {
        for (int round = 0; round < 400; round++) {
            static recipe r;
            random_size(*p, round % 40 ? round % 3 : 3, &random, &r);
            random_picture(*p, &random, &r);
            assert_keeps_rules(*p, &r);
        }
    }
}

RUN_TESTS(cmocka_unit_test(any_bytes_paint_a_board_that_keeps_the_rules),
          cmocka_unit_test(the_documented_layout_holds),
          cmocka_unit_test(every_brush_paints_what_it_always_has),
          cmocka_unit_test(a_board_survives_being_made_into_bytes),
          cmocka_unit_test(the_family_brush_paints_nothing_for_6_and_7),
          cmocka_unit_test(one_bit_of_a_tile_is_one_cell),
          cmocka_unit_test(one_stroke_makes_a_route_of_thousands_of_moves),
          cmocka_unit_test(a_walk_opens_a_way_through_solid_wall),
          cmocka_unit_test(the_mutator_reaches_every_band_and_the_judges_limit_from_nothing),
          cmocka_unit_test(sketches_keep_the_rules));
