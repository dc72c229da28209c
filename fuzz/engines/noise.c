/* For the mistake that shows on one small board in a million, and that no coverage leads to. What
 * fails is left in the journal, as under any engine, and is confirmed in the same way. */
#include "generate/noise.h"
#include "base/clock.h"
#include "fuzz/engines/engine.h"
#include "subjects/variants/verify.h"

#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* `reference` takes longer than the rest together, so where two variants agree it is asked only
 * about one board in this many. */
enum { BOARDS_TO_A_REFERENCE = 8, BOARDS_TO_A_LOOK_AROUND = 64 };
/* At this speed a small leak would fill the machine. The other engines name it. */
enum { MOST_GROWTH_KIB = 256 << 10 };

typedef struct {
    const variant *v;
    int32_t index;   /* in the journal */
    bool is_witness; /* it is there only for its answers */
    int64_t answer;
} answerer;

typedef struct {
    const puzzle *p;
    journal *j;
    answerer reference, *answerers;
    size_t count;
    board b, copy;
} noise_run;

/* With no sanitizer, a subject may have written over a witness's memory. So when a witness fails
 * the lane only ends, and leaves the cause to the other engines. */
static int32_t blamed_for(const answerer *e) {
    return e->is_witness ? NOBODY : e->index;
}

static _Noreturn void blame(journal *j, const answerer *e) {
    j->running = blamed_for(e);
    j->seen = e->is_witness ? OUTCOME_OK : OUTCOME_WRONG;
    j->has_died = !e->is_witness;
    _exit(STATUS_FINDING);
}

static void record(journal *j, const recipe *r) {
    saved_input *slot = &j->recent[j->tried.runs % RECENT_INPUTS];
    slot->length = (uint32_t)recipe_write(r, slot->bytes, sizeof slot->bytes);
    if (j->tried.runs++ == 0)
        j->largest = *slot;
}

static void ask(noise_run *n, answerer *e) {
    e->answer = GT_NO_MEMORY;
    if (variant_declines(e->v, &n->b))
        return;
    n->j->running = blamed_for(e);
    const gt_board view = board_view(&n->copy);
    e->answer = e->v->spec->solve(&view);
    failure wrong;
    const bool checks_route = e->v->spec->route && !e->is_witness && e->answer != GT_NO_MEMORY;
    if ((checks_route && !verify_route(e->v, &n->b, &view, e->answer, &wrong)) ||
        !board_cells_equal(&n->copy, &n->b))
        blame(n->j, e);
}

static void examine_board(noise_run *n) {
    bool agree = n->count > 1;
    for (answerer *e = n->answerers; e < n->answerers + n->count; e++) {
        ask(n, e);
        agree = agree && e->answer == n->answerers->answer;
    }
    if (agree && n->j->tried.runs % BOARDS_TO_A_REFERENCE != 0)
        return;
    ask(n, &n->reference);
    for (const answerer *e = n->answerers; e < n->answerers + n->count; e++)
        if (e->answer != n->reference.answer && e->answer != GT_NO_MEMORY &&
            n->reference.answer != GT_NO_MEMORY)
            blame(n->j, e);
}

/* The variants that the campaign is about, and the plain one to bear them out. False if none. */
static bool enter_variants(noise_run *n) {
    bool has_subject = false;
    for (int32_t i = 0; i < n->j->subject_count; i++) {
        const journal_subject *who = &n->j->subjects[i];
        const answerer e = {registry_find(n->p, who->name, NULL), i,
                            i == 0 || who->share <= SHARE_SMALL, 0};
        if (i == 0)
            n->reference = e;
        else if (!e.is_witness || e.v == registry_role(n->p, ROLE_PLAIN))
            n->answerers[n->count++] = e;
        has_subject = has_subject || !e.is_witness;
    }
    return has_subject;
}

/* Every other board is for the judge, or a variant that takes no others might get none. */
static bool next_board(noise_run *n, rng *random) {
    bool wants_judge = false;
    for (const answerer *e = n->answerers; e < n->answerers + n->count; e++)
        wants_judge = wants_judge || e->v->spec->judge_only;
    const generator g = {n->p, wants_judge && n->j->tried.runs % 2 ? JUDGE_RULES : OPEN_RULES,
                         random};
    recipe r;
    if (!noise_recipe(&g, &r, &n->b))
        return false;
    record(n->j, &r);
    board_replace(&n->copy, board_copy(&n->b));
    return true;
}

static long peak_kib(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

static void run(const engine_job *job, journal *j) {
    g_autofree answerer *answerers = g_new(answerer, j->subject_count);
    noise_run n = {.p = job->t->p, .j = j, .answerers = answerers};
    rng random = {job->seed};
    const double ends = clock_now() + job->seconds;
    const long most_kib = peak_kib() + MOST_GROWTH_KIB;
    for (bool goes_on = enter_variants(&n); goes_on && next_board(&n, &random);) {
        examine_board(&n);
        j->running = NOBODY;
        goes_on = j->tried.runs % BOARDS_TO_A_LOOK_AROUND != 0 ||
                  (clock_now() < ends && peak_kib() < most_kib);
    }
    board_clear(&n.b);
    board_clear(&n.copy);
}

const engine noise_engine = {"small random boards", .run = run};
