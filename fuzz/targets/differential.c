/* On every board, every variant agrees with `reference`, and `reference` agrees with itself.
 * The puzzle is the one whose solvers are linked in. */
#include "base/clock.h"
#include "fuzz/mutate.h"
#include "fuzz/paint.h"
#include "fuzz/targets/examine.h"
#include "fuzz/targets/target.h"

#include <stdio.h>

static const double DEFAULT_SECONDS = 1, UNSUPERVISED_SECONDS = 20;
static const double HEAD_START_SECONDS = 0.005;
/* A guess at what declared memory costs, so that a greedy variant need not try to find out. */
static const double SECONDS_PER_BYTE = 2e-9;
enum { HEAP_BYTES = 1 << 30, MOST_BYTES_NEEDED = 1 << 30, UNSHARED_BYTES_NEEDED = 8 << 20 };

static const puzzle *p;
static const variant *cast[MAX_VARIANTS];
static double judge_seconds[BAND_COUNT], player_seconds[MAX_VARIANTS][BAND_COUNT];

/* Outside a campaign everyone plays, and the first failure is the verdict. */
static void enlist_all(journal *j) {
    const variant_list all = registry_list(p);
    for (size_t i = 0; i < all.count; i++) {
        player *added = &j->players[j->player_count++];
        snprintf(added->name, sizeof added->name, "%s", all.items[i]->is->name);
        added->share = i ? SHARE_USUAL : SHARE_SMALL;
    }
    j->seconds = UNSUPERVISED_SECONDS;
}

static void find_cast(journal *j) {
    p = linked_puzzle();
    if (j->player_count == 0)
        enlist_all(j);
    for (int32_t i = 0; i < j->player_count; i++) {
        failure why;
        cast[i] = registry_find(p, j->players[i].name, &why);
        if (!cast[i])
            watch_fail(FAULT_CRASH, "cannot start: %s", why.message);
    }
}

static bool is_excused(const journal *j, int32_t index, const board *b) {
    const player *who = &j->players[index];
    return (who->max_side && board_side(b) > who->max_side) || variant_declines(cast[index], b) ||
           variant_bytes_needed(cast[index], b) >
               (who->share > 0 ? MOST_BYTES_NEEDED : UNSHARED_BYTES_NEEDED);
}

static bool has_had_its_share(const journal *j, int32_t index, const board *b) {
    const double share = j->players[index].share;
    /* Everyone plays a process's first board, so that a saved input fails again when run alone. */
    if (share == 0 || j->tried.runs == 1)
        return false;
    const int band = band_of(board_side(b));
    const double expected = (double)variant_bytes_needed(cast[index], b) * SECONDS_PER_BYTE;
    return player_seconds[index][band] + expected >
           share * (judge_seconds[band] + HEAD_START_SECONDS);
}

static void count_answer(player *who, const board *b) {
    who->answered++;
    if (board_side(b) > who->largest_side)
        who->largest_side = board_side(b);
}

static void play(journal *j, const question *q) {
    /* An engine runs an input again to see that its coverage is stable. */
    static bool sat_out[MAX_VARIANTS];
    const bool is_repeat = journal_repeats_input(j);
    const int band = band_of(board_side(q->b));
    judge_seconds[band] += q->reference_seconds;
    /* Last to first, because the variants that a user has added are last. */
    for (int32_t i = j->player_count - 1; i >= 0; i--) {
        j->playing = i;
        if (!is_repeat)
            sat_out[i] = has_had_its_share(j, i, q->b);
        if (sat_out[i] || is_excused(j, i, q->b))
            continue;
        const double began = clock_now();
        if (examine(q, cast[i]))
            count_answer(&j->players[i], q->b);
        if (i == 0)
            examine_relations(q, cast[i]);
        player_seconds[i][band] += clock_now() - began;
    }
}

/* Two classes for each power of two. */
static unsigned magnitude(uint64_t value) {
    const unsigned bits = 63 - (unsigned)__builtin_clzll(value | 1);
    return value < 2 ? (unsigned)value : 2 * bits + (value >> (bits - 1) & 1);
}

static unsigned sampled_walls(const board *b, unsigned samples) {
    rng random = {0};
    unsigned walls = 0;
    for (unsigned i = 0; i < samples; i++)
        walls += b->wall[rng_below(&random, (uint32_t)board_cells(b))];
    return walls;
}

static void reach_landmarks(const question *q, bool for_judge) {
    enum { ANSWERS = 40, DENSITIES = 8, SIZES = BAND_COUNT + 3 };
    _Static_assert(SIZES * (ANSWERS + 2 * DENSITIES) <= LANDMARK_COUNT, "too many landmarks");
    const int32_t side = board_side(q->b);
    const unsigned size = side == p->judge.max_side ? BAND_COUNT + (unsigned)for_judge
                          : side > 256              ? BAND_COUNT + 2
                                                    : (unsigned)band_of(side);
    const unsigned density = sampled_walls(q->b, DENSITIES * 8 - 1) / 8;
    landmark_reach(size * ANSWERS + magnitude((uint64_t)(q->answer + 1)) % ANSWERS);
    landmark_reach(SIZES * ANSWERS + (2 * size + (q->answer < 0)) * DENSITIES + density);
}

static void count_board(journal *j, const question *q, bool for_judge) {
    const int32_t side = board_side(q->b);
    j->tried.by_band[band_of(side)]++;
    j->tried.judge_boards += for_judge;
    if (q->answer > j->tried.largest_answer)
        j->tried.largest_answer = q->answer;
    if (side > j->tried.largest_side) {
        j->tried.largest_side = side;
        j->largest = *journal_input(j, 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    journal *j = journal_begin_run(bytes, length);
    if (j && !cast[0])
        find_cast(j);
    recipe r;
    recipe_read(&r, bytes, length);
    board b;
    if (!j || !paint(p, &r, &b))
        return 0;
    j->playing = 0;
    const watch_limits limits = {j->seconds > 0 ? j->seconds : DEFAULT_SECONDS, HEAP_BYTES};
    const question q = examine_prepare(cast[0], &b, limits);
    if (q.answer != GT_NO_MEMORY) {
        reach_landmarks(&q, r.for_judge);
        play(j, &q);
        count_board(j, &q, r.for_judge);
    }
    j->playing = NOBODY;
    board_clear(&b);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t room, unsigned seed) {
    static mutator m;
    if (!m.p)
        m = (mutator){.p = linked_puzzle(), .random = {seed}};
    return mutate_input(&m, bytes, length, room, clock_now());
}
