#include "tests/support/testing.h"

#include "generate/noise.h"
#include "subjects/variants/registry.h"

#include <glib.h>

enum { BOARDS = 2000 };

/* Returns the sum of their answers. */
static int64_t try_noise(const puzzle *p, rules kept, int64_t (*sieve)(const gt_board *)) {
    g_autoptr(GHashTable) distinct = g_hash_table_new(NULL, NULL);
    const generator g = {p, kept, &(rng){3}};
    auto_board b = {0};
    int64_t sum = 0;
    for (int i = 0; i < BOARDS; i++) {
        assert_true(noise_board(&g, sieve, &b));
        assert_true(puzzle_accepts(p, &b, kept, NULL));
        assert_in_range(board_side(&b), 1, 12);
        g_hash_table_add(distinct, GSIZE_TO_POINTER(board_hash(&b)));
        const gt_board view = board_view(&b);
        sum += registry_role(p, ROLE_REFERENCE)->spec->solve(&view);
    }
    assert_in_range(g_hash_table_size(distinct), BOARDS * 9 / 10, BOARDS);
    return sum;
}

TEST(noise_keeps_the_rules_seldom_repeats_and_has_longer_answers_when_sieved) {
    for (const puzzle *const *p = puzzles; *p; p++)
        for (rules kept = OPEN_RULES; kept <= JUDGE_RULES; kept++)
            assert_true(try_noise(*p, kept, registry_role(*p, ROLE_TUNED)->spec->solve) >
                        try_noise(*p, kept, NULL));
}

RUN_TESTS(
    cmocka_unit_test(noise_keeps_the_rules_seldom_repeats_and_has_longer_answers_when_sieved));
