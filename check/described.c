#include "check/described.h"

#include "base/clock.h"
#include "check/climb.h"
#include "generate/random.h"
#include "generate/recipe/symbol_themes.h"
#include "generate/symbol_extremes.h"
#include "subjects/key.h"

enum {
    NOISE_BATCH = 1024,
    BATCH = 48,
    TRUSTED_BATCH = 8,
    MOST_TRIES = 4000,
    SUITE_BOARDS = 24,
    SUITE_TRIES = 16
};
enum { FIRST_LARGE_BAND = 2, LARGE_SUITE_BOARDS = 12, LARGE_TRIES = 8 };
/* Large boards get this many times the time of the small ones. Until one has run it is taken to be
 * very dear, so that few wait at once. */
static const double LARGE_SHARE = 1.5, SECONDS_PER_CELL = 5e-6;
static const double LEAST_BOARD_SECONDS = 1e-3;
/* Of the program's time for a small board, what climbing to it may add. */
static const double CLIMBING_SHARE = 0.3, MOST_CLIMBING_SECONDS = 0.01;

described_boards *described_new(const puzzle *p, uint64_t seed) {
    described_boards *s = g_new(described_boards, 1);
    *s = (described_boards){p,
                            {seed},
                            case_list_new(),
                            case_list_new(),
                            .extremes = g_hash_table_new(NULL, NULL),
                            .small_seconds = LEAST_BOARD_SECONDS};
    return s;
}

void described_free(described_boards *s) {
    g_ptr_array_unref(s->small);
    g_ptr_array_unref(s->noise);
    g_hash_table_unref(s->extremes);
    g_free(s);
}

static double guessed_seconds(const board *b) {
    return LEAST_BOARD_SECONDS + SECONDS_PER_CELL * (double)board_cells(b);
}

/* Its name, or NULL if none is left below that index. */
static const char *next_extreme(described_boards *s, size_t end, int32_t ceiling, board *b) {
    while (s->next_extreme < end) {
        const char *look = symbols_extreme(s->p, s->next_extreme++, b);
        if (look && board_side(b) <= ceiling &&
            g_hash_table_add(s->extremes, GSIZE_TO_POINTER(board_hash(b))))
            return text_intern("%s-%dx%d", look, b->rows, b->cols);
        board_clear(b);
    }
    return NULL;
}

static bool random_large(described_boards *s, int32_t ceiling, board *b) {
    const int last = band_of(lesser(ceiling, s->p->judge.max_side));
    for (int tries = 0; tries < LARGE_TRIES && last >= FIRST_LARGE_BAND; tries++) {
        const int band = rng_between(&s->random, FIRST_LARGE_BAND, last);
        const cell size = random_symbol_size(s->p, band, &s->random);
        s->boards_seen++;
        if (greater(size.row, size.col) > ceiling)
            continue;
        board_replace(b, random_board(&(generator){s->p, JUDGE_RULES, &s->random}, size));
        if (!s->p->ends_error(s->p, b))
            return true;
    }
    return false;
}

static test_case *next_small(described_boards *s, failure *error) {
    const climb_plan plan = {s->p, rng_next(&s->random),
                             key_is_trusted_program() ? TRUSTED_BATCH : BATCH, MOST_TRIES,
                             MIN(CLIMBING_SHARE * s->small_seconds, MOST_CLIMBING_SECONDS)};
    if (s->small->len == 0 && !climb_boards(&plan, s->small, &s->boards_seen, error))
        return NULL;
    return g_ptr_array_steal_index(s->small, 0);
}

test_case *described_noise(described_boards *s, failure *error) {
    const climb_plan plan = {s->p, rng_next(&s->random), .boards = NOISE_BATCH};
    if (s->noise->len == 0 && !climb_boards(&plan, s->noise, &(size_t){0}, error))
        return NULL;
    return g_ptr_array_steal_index_fast(s->noise, 0);
}

test_case *described_next(described_boards *s, int32_t ceiling, failure *error) {
    if (s->owed_to_large <= 0)
        return next_small(s, error);
    const double began = clock_now();
    auto_board b = {0};
    const char *name = next_extreme(s, LARGE_EXTREMES, ceiling, &b);
    if (!name && !random_large(s, ceiling, &b))
        return next_small(s, error);
    test_case *t = case_asked(s->p, &b, name ? FROM_EXTREMES : FROM_BREEDING, name, error);
    s->owed_to_large -= guessed_seconds(&b) + clock_now() - began;
    return t;
}

void described_charge(described_boards *s, const test_case *t, double seconds) {
    if (case_is_large(t)) {
        s->owed_to_large -= seconds - guessed_seconds(&t->b);
        return;
    }
    s->owed_to_large += LARGE_SHARE * seconds;
    s->small_seconds += (seconds - s->small_seconds) / 16;
}

static bool add_case(GPtrArray *cases, test_case *t) {
    if (t)
        g_ptr_array_add(cases, t);
    return t != NULL;
}

static bool add_extremes(described_boards *s, size_t end, GPtrArray *cases, failure *error) {
    for (;;) {
        auto_board b = {0};
        const char *name = next_extreme(s, end, GT_MAX_SIDE, &b);
        if (!name || !add_case(cases, case_asked(s->p, &b, FROM_EXTREMES, name, error)))
            return !name;
    }
}

bool described_small_suite(const puzzle *p, GPtrArray *cases, failure *error) {
    g_autoptr(described_boards) s = described_new(p, DEFAULT_SEED);
    const bool is_dear =
        key_is_trusted_program(); /* each answer is then a run, before the search */
    const climb_plan plan = {p, DEFAULT_SEED, is_dear ? TRUSTED_BATCH : SUITE_BOARDS, SUITE_TRIES,
                             0};
    if (!climb_boards(&plan, cases, &s->boards_seen, error))
        return false;
    for (guint i = 0; i < cases->len; i++)
        ((test_case *)cases->pdata[i])->name = text_intern("sifted-%02u", i + 1);
    s->next_extreme = LARGE_EXTREMES;
    return add_extremes(s, is_dear ? LARGE_EXTREMES + TRUSTED_BATCH : SYMBOL_EXTREMES, cases,
                        error);
}

bool described_large_suite(const puzzle *p, GPtrArray *cases, failure *error) {
    g_autoptr(described_boards) s = described_new(p, DEFAULT_SEED);
    bool added = add_extremes(s, LARGE_EXTREMES, cases, error);
    for (int i = 0; added && i < LARGE_SUITE_BOARDS; i++) {
        auto_board b = {0};
        added = !random_large(s, GT_MAX_SIDE, &b) ||
                add_case(cases, case_asked(p, &b, FROM_BREEDING, "random", error));
    }
    return added;
}
