#include "check/breed.h"

#include "findings/mutants/mutants.h"
#include "generate/random.h"

#include <math.h>

enum { LEAST_AIMS = 3, MOST_AIMS = 64, TRIES_PER_AIM = 24 };

/* The mutants that one board is bred against, after RIGHT_RULES. */
typedef struct {
    size_t count;
    size_t chosen[1 + MOST_AIMS];
    double worth[1 + MOST_AIMS];
    double length_worth;
} aims;

breeder *breeder_new(const puzzle *p, rules kept, uint64_t seed) {
    breeder *s = g_new(breeder, 1);
    *s = (breeder){.g = {p, kept, &s->random}, .random = {seed}, .all = mutants_of(p)};
    s->tallies = g_new0(exposure, s->all.list->len);
    return s;
}

void breeder_free(breeder *s) {
    g_array_unref(s->all.list);
    g_free(s->tallies);
    g_free(s);
}

int32_t breed_side(breeder *s, int32_t most) {
    rng *random = &s->random;
    const int32_t least = puzzle_least_side(s->g.p, s->g.kept);
    most = MAX(least, most);
    const uint32_t kind = rng_below(random, 100);
    if (kind < 2)
        return most;
    const int32_t power = 8 << rng_below(random, 4);
    if (kind < 5 && power <= most)
        return power; /* a row then fills a word of bits exactly */
    const int32_t top = MIN(most, kind < 9 ? most : kind < 25 ? 20 : 11);
    return least + (int32_t)rng_below(random, (uint32_t)(top - least + 1));
}

/* Misses count too, because some mutants change no answer at all. */
static double worth_of(exposure t) {
    const double attention = 1 + t.exposed + t.missed / 2.0;
    return 1 / (attention * attention);
}

/* The highest worths, each scaled by chance, kept in order by insertion. */
static aims take_aim(breeder *s, int32_t side, size_t wanted) {
    aims at = {.count = 1, .chosen = {RIGHT_RULES}};
    for (size_t index = RIGHT_RULES + 1; index < s->all.list->len; index++) {
        const int32_t least = traits_of_mutant(&s->all, index).least_side;
        if (side < least)
            continue;
        /* A board is best spent on the mutants that a much smaller one could not show. */
        const double fit = 2 * least > side ? 4 : 1;
        const double worth = fit * worth_of(s->tallies[index]) * (0.2 + rng_unit(&s->random));
        if (at.count <= wanted)
            at.count++;
        else if (worth <= at.worth[wanted])
            continue;
        size_t place = at.count - 1;
        for (; place > 1 && at.worth[place - 1] < worth; place--) {
            at.worth[place] = at.worth[place - 1];
            at.chosen[place] = at.chosen[place - 1];
        }
        at.worth[place] = worth;
        at.chosen[place] = index;
    }
    at.length_worth = at.worth[1] * rng_unit(&s->random);
    return at;
}

/* Negative if the board breaks the rules. A long route counts for a little: it gives the climb a
 * slope where no mutant shows yet, and it gives unforeseen mutants more chances. */
static double score(breeder *s, const aims *at, const board *b) {
    const puzzle *p = s->g.p;
    int64_t answers[1 + MOST_AIMS];
    s->boards_seen++;
    if (p->ends_error(p, b))
        return -1;
    s->all.answer(&s->all, b, at->chosen, at->count, answers);
    if (answers[0] == GT_UNREACHABLE && s->g.kept == JUDGE_RULES && p->judge.needs_reachable_goal)
        return -1;
    double total = 0;
    for (size_t i = 1; i < at->count; i++)
        total += answers[i] != answers[0] ? at->worth[i] : 0;
    if (answers[0] == GT_UNREACHABLE)
        return total / 2;
    return total + at->length_worth * sqrt((double)answers[0] / (double)board_cells(b));
}

static void count_exposed(breeder *s, const board *b, const size_t *chosen, size_t count) {
    g_autofree int64_t *answers = g_new(int64_t, count);
    s->all.answer(&s->all, b, chosen, count, answers);
    for (size_t i = 1; i < count; i++) {
        exposure *t = &s->tallies[chosen[i]];
        t->exposed += answers[i] != answers[0];
        t->missed += answers[i] == answers[0] && count <= 1 + MOST_AIMS;
    }
}

/* Often as thin or as square as may be: mutants gather at the extremes. */
static cell random_shape(breeder *s, int32_t side) {
    const int32_t least = s->g.p->is_square ? side : puzzle_least_side(s->g.p, s->g.kept);
    const int32_t spare = (side - least) / 3;
    const int32_t other = clamp(rng_between(&s->random, least - spare, side + spare), least, side);
    return rng_percent(&s->random, 50) ? (cell){side, other} : (cell){other, side};
}

/* The best of some random boards, then a climb from it that also takes level steps. */
board breed_board(breeder *s, int32_t side, size_t effort) {
    const size_t searches = effort / ((size_t)side * (size_t)side);
    const size_t wanted = (size_t)sqrt((double)searches / TRIES_PER_AIM);
    const aims at = take_aim(s, side, CLAMP(wanted, LEAST_AIMS, MOST_AIMS));
    const size_t tries = searches / at.count;
    board best = {0};
    double best_score = -1;
    for (size_t tried = 0; tried < tries || best_score < 0; tried++) {
        const bool climbing = best_score >= 0 && tried > tries / 4;
        auto_board next = climbing ? board_copy(&best) : random_board(&s->g, random_shape(s, side));
        if (climbing)
            random_change(&s->g, &next, 1 + side / 3);
        const double next_score = score(s, &at, &next);
        if (next_score >= best_score) {
            board_swap(&best, &next);
            best_score = next_score;
        }
    }
    count_exposed(s, &best, at.chosen, at.count);
    return best;
}

void breeder_credit(breeder *s, const board *b) {
    g_autofree size_t *every = g_new(size_t, s->all.list->len);
    for (size_t index = 0; index < s->all.list->len; index++)
        every[index] = index;
    count_exposed(s, b, every, s->all.list->len);
}

size_t breeder_mutants_exposed(const breeder *s) {
    size_t exposed = 0;
    for (size_t index = 0; index < s->all.list->len; index++)
        exposed += s->tallies[index].exposed > 0;
    return exposed;
}
