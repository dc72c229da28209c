#include "bench/workload.h"

#include <inttypes.h>
#include <string.h>

enum { CELLS_TO_DEFEAT_PREDICTOR = 1 << 17, MAX_BOARDS = 256 };

void board_spec_free(void *pointer) {
    board_spec *spec = pointer;
    board_clear(&spec->given);
    g_free(spec->name);
    g_free(spec);
}

static size_t board_count(const board_spec *spec) {
    size_t count = 1;
    const size_t cells = (size_t)spec->size * (size_t)spec->size;
    while (spec->f && spec->f->seeded && count < MAX_BOARDS &&
           2 * count * cells <= CELLS_TO_DEFEAT_PREDICTOR)
        count *= 2;
    return count;
}

static size_t all_boards(const workload *w) {
    return w->count + w->strangers;
}

typedef struct {
    const variant *v;
    const workload *w;
} ballot;

static void solve_all(void *context, FILE *reply) {
    const ballot *job = context;
    for (size_t i = 0; i < all_boards(job->w); i++) {
        const gt_board view = board_view(&job->w->boards[i]);
        const int64_t answer = job->v->is->solve(&view);
        if (answer == GT_NO_MEMORY)
            return;
        fwrite(&answer, sizeof answer, 1, reply);
    }
}

/* Leaves *answers NULL if the variant gave none. */
static bool ask(const puzzle *p, const char *name, workload *w, int64_t **answers, failure *why) {
    const variant *v = registry_find(p, name, NULL);
    if (!v)
        return true;
    /* Even the cleaner's worst case, which is cubic, ends well within this. */
    const double side = board_side(w->boards);
    const attempt_limits limits = {.seconds = 20 + side * side * side * 2e-9};
    attempt tried;
    g_auto(process_result) ran = {0};
    if (!attempt_run(v, w->boards, limits, solve_all, &(ballot){v, w}, &tried, &ran, why))
        return false;
    if (tried.result != OUTCOME_OK || ran.reply->len != all_boards(w) * sizeof **answers)
        return true;
    *answers = g_memdup2(ran.reply->str, ran.reply->len);
    if (g_str_equal(name, p->plain_variant))
        w->plain_seconds = ran.cpu_seconds / (double)w->count;
    return true;
}

/* The answers are those on which two independent variants agree, so whichever variant is timed,
 * another one vouches for them. If no two agree, the reference decides. */
static bool find_answers(const puzzle *p, workload *w, failure *why) {
    enum { VOTERS = 3 };
    const variant *reference = registry_find(p, "reference", NULL);
    const bool is_small = reference && board_side(w->boards) <= reference->is->default_max_side;
    const char *const voters[VOTERS] = {p->plain_variant, is_small ? "reference" : "tuned",
                                        is_small ? "tuned" : "reference"};
    int64_t *votes[VOTERS] = {0};
    const size_t bytes = all_boards(w) * sizeof **votes;
    int winner = -1;
    bool asked = true;
    for (int voter = 0; voter < VOTERS && asked && winner < 0; voter++) {
        asked = ask(p, voters[voter], w, &votes[voter], why);
        for (int earlier = 0; earlier < voter; earlier++)
            if (votes[voter] && votes[earlier] && memcmp(votes[voter], votes[earlier], bytes) == 0)
                winner = voter;
    }
    w->answers = g_steal_pointer(&votes[winner >= 0 ? winner : is_small ? 1 : 2]);
    for (int voter = 0; voter < VOTERS; voter++)
        g_free(votes[voter]);
    return asked;
}

static bool add_timed_boards(GArray *boards, const board_spec *spec, failure *why) {
    for (size_t i = 0; i < board_count(spec); i++) {
        board b;
        if (spec->f ? !puzzle_generate(spec->p, spec->f, spec->size, spec->seed + i, &b, why)
                    : !board_copy(&b, &spec->given, why))
            return false;
        g_array_append_val(boards, b);
    }
    return true;
}

bool workload_prepare(const board_spec *spec, workload *w, failure *why) {
    GArray *boards = g_array_new(FALSE, FALSE, sizeof(board));
    bool made = add_timed_boards(boards, spec, why);
    *w = (workload){.count = boards->len};
    if (made) {
        const board first = g_array_index(boards, board, 0);
        made = strangers_add(boards, spec->p, &first, why);
    }
    w->strangers = boards->len - w->count;
    w->boards = (board *)g_array_free(boards, FALSE);
    if (!made)
        return false;
    w->twins = twins_find(spec->p, w->boards);
    return find_answers(spec->p, w, why);
}

void workload_check(const workload *w, size_t index, int64_t answer, attempt *tried) {
    const int64_t right = w->answers[index];
    if (tried->result == OUTCOME_OK && answer != right)
        attempt_conclude(tried, OUTCOME_WRONG,
                         "answered %" PRId64 ", but the right answer is %" PRId64 "%s", answer,
                         right, right == GT_UNREACHABLE ? " (GT_UNREACHABLE)" : "");
}

void workload_clear(workload *w) {
    for (size_t i = 0; i < all_boards(w); i++)
        board_clear(&w->boards[i]);
    g_free(w->boards);
    g_free(w->answers);
    *w = (workload){0};
}
