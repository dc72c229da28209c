/* Each board is the best of some random ones, then changed for as long as that does no harm. It
 * aims at a large answer, at one that is rare, or at one that every kind of symbol has a part in.
 * All of it runs in one child, since it calls the user's code thousands of times. */
#include "check/climb.h"

#include "base/clock.h"
#include "generate/random.h"
#include "generate/recipe/symbol_themes.h"
#include "generate/symbols/change.h"
#include "subjects/key.h"

#include <math.h>

enum { ANSWER_BINS = 1021, MOST_REFUSALS = 300, MOST_GROUPS = 8 };

typedef enum { AIM_ANYWHERE, AIM_LARGE, AIM_RARE, AIM_TELLING, AIM_COUNT } aim;

typedef struct {
    const climb_plan *plan;
    generator g;
    unsigned met[ANSWER_BINS];
} climber;

/* What the child sends before each board's symbols. */
typedef struct {
    int32_t rows, cols;
    int64_t answer;
    size_t tries;
} record;

static bool answer_changes(const puzzle *p, const board *changed, int64_t answer) {
    return !p->ends_error(p, changed) && key_ask(changed) != answer;
}

/* A program that mishandles a symbol or a parameter shows it only where that matters. */
static double parts_that_matter(const puzzle *p, const board *b, int64_t answer) {
    const alphabet *a = p->symbols;
    const int groups = lesser(a->group_count, MOST_GROUPS);
    double parts = 0;
    for (int part = 0; part < groups + a->parameter_count; part++) {
        auto_board changed = board_copy(b);
        for (size_t i = 0; part < groups && i < board_cells(b); i++)
            if (bounds_holds(a->groups[part], b->symbol[i]) && symbols_is_spare(a, b, i))
                symbol_put(a, &changed, i, a->free);
        if (part >= groups && board_parameters(b)[part - groups] > a->ranges[part - groups].least)
            board_parameters(&changed)[part - groups]--;
        parts += memcmp(changed.symbol, b->symbol, board_symbol_bytes(b)) != 0 &&
                 answer_changes(p, &changed, answer);
    }
    return parts;
}

static double score(climber *c, aim at, const board *b, int64_t answer) {
    const double size = answer == GT_UNREACHABLE ? 0 : 1 + fabs((double)answer);
    if (at == AIM_TELLING)
        return parts_that_matter(c->g.p, b, answer) + size / (size + (double)board_cells(b));
    return at == AIM_RARE ? 1.0 / (1 + c->met[(uint64_t)answer % ANSWER_BINS]) : size;
}

static cell small_size(const generator *g) {
    return random_symbol_size(g->p, rng_percent(g->random, 75) ? 0 : 1, g->random);
}

static board changed_copy(const generator *g, const board *parent) {
    board b = board_copy(parent);
    random_change(g, &b, 1 + board_side(&b) / 3);
    return b;
}

static bool climb_one(climber *c, aim at, board *best, record *found) {
    const double began = clock_now();
    cell size = small_size(&c->g);
    double best_score = -1;
    for (double done = 0; best_score < 0 ? found->tries < MOST_REFUSALS : at && done < 1;) {
        auto_board next =
            best_score >= 0 && done > 0.25 ? changed_copy(&c->g, best) : random_board(&c->g, size);
        found->tries++;
        if (!c->g.p->ends_error(c->g.p, &next)) {
            const int64_t answer = key_is_trusted_program() ? 0 : key_ask(&next);
            const double next_score = score(c, at, &next, answer);
            if (next_score >= best_score) {
                board_swap(best, &next);
                best_score = next_score;
                *found = (record){best->rows, best->cols, answer, found->tries};
            }
        } else if (best_score < 0) {
            size = random_symbol_size(c->g.p, (int)(found->tries % 3), c->g.random);
        }
        done = fmax((double)found->tries / (double)MAX(1, c->plan->tries),
                    c->plan->seconds > 0 ? (clock_now() - began) / c->plan->seconds : 0);
    }
    return best_score >= 0;
}

static void climb_all(void *context, FILE *reply) {
    const climb_plan *plan = context;
    rng random = {plan->seed};
    climber c = {plan, .g = {plan->p, JUDGE_RULES, &random}};
    for (size_t i = 0; i < plan->boards; i++) {
        auto_board best = {0};
        record found = {0};
        const aim at =
            key_is_trusted_program() || !plan->tries ? AIM_ANYWHERE : (aim)((i + 1) % AIM_COUNT);
        if (!climb_one(&c, at, &best, &found))
            continue;
        if (!key_is_trusted_program())
            key_ask_again(&best, found.answer);
        c.met[(uint64_t)found.answer % ANSWER_BINS]++;
        fwrite(&found, sizeof found, 1, reply);
        fwrite(best.symbol, 1, board_symbol_bytes(&best), reply);
    }
}

/* Moves *at past it. */
static test_case *take_case(const puzzle *p, const char **at, size_t *seen, failure *error) {
    record found;
    memcpy(&found, *at, sizeof found);
    auto_board b = symbols_load(p->symbols, found.rows, found.cols, *at + sizeof found);
    *at += sizeof found + board_symbol_bytes(&b);
    *seen += found.tries;
    return key_is_trusted_program()
               ? case_asked(p, &b, FROM_BREEDING, NULL, error)
               : case_copy(&(test_case){b, .answer = puzzle_printed_answer(p, found.answer)});
}

bool climb_boards(const climb_plan *plan, GPtrArray *cases, size_t *seen, failure *error) {
    const puzzle *p = plan->p;
    const size_t side = (size_t)greater(p->judge.min_side, BAND_TOPS[2]);
    const key_job job = {p, side * side, (double)plan->boards * plan->seconds, climb_all,
                         (void *)plan};
    g_auto(process_result) ran = {0};
    if (!key_exists(p, error) || !key_consult(&job, &ran, error))
        return false;
    for (const char *at = ran.reply->str; at < ran.reply->str + ran.reply->len;) {
        test_case *t = take_case(p, &at, seen, error);
        if (!t)
            return false;
        t->from = plan->tries ? FROM_BREEDING : FROM_NOISE;
        g_ptr_array_add(cases, t);
    }
    return ran.reply->len > 0 ||
           fail_input(error, "%s: .valid refused every one of %zu boards, so there is none to try",
                      puzzle_word(p), plan->boards * MOST_REFUSALS);
}
