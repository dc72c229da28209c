/* For each size, `reference` first fills a table of answers. Then each variant gets processes of
 * its own, so that one which damages memory cannot put the blame on another. */
#include "fuzz/exhaustive.h"

#include "base/clock.h"
#include "base/progress.h"
#include "fuzz/runtime.h"
#include "fuzz/small_boards.h"
#include "puzzles/draw.h"
#include "puzzles/text.h"
#include "solvers/attempt.h"

#include <inttypes.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

enum { BOARDS_PER_TURN = 1024, HANG_SECONDS = 5 };

/* In shared memory, so that it outlives a crash. Each fills its own cache lines. */
typedef struct {
    _Alignas(64) volatile int64_t at; /* the board in hand */
    int64_t answered;
    bool finished;
    failure fault;
} worker_notes;

/* One variant on every board of one size. */
typedef struct {
    const puzzle *p;
    const variant *v;
    bool is_reference;
    int32_t rows, cols;
    small_boards boards;
    int8_t *answers;
    worker_notes *notes;
    int jobs, me;
} sweep;

static bool route_is_right(const sweep *s, int64_t right, failure *flaw) {
    const gt_board view = board_view(&s->boards.b);
    gt_pose *poses = NULL;
    const int64_t count = s->v->is->route(&view, &poses);
    if (count == GT_NO_MEMORY)
        return true;
    int64_t answer = count;
    failure illegal;
    const bool legal = count < 0 || s->p->replay(&s->boards.b, poses, count, &answer, &illegal);
    if (count >= 0)
        free(poses);
    if (!legal)
        return fail(flaw, STATUS_FINDING, "gives a bad route: %s", illegal.message);
    return answer == right ||
           fail(flaw, STATUS_FINDING,
                "gives a route that stands for %" PRId64 ", but the right answer is %" PRId64,
                answer, right);
}

static bool try_board(const sweep *s, worker_notes *notes) {
    if (variant_declines(s->v, &s->boards.b))
        return true;
    const gt_board view = board_view(&s->boards.b);
    const int64_t answer = s->v->is->solve(&view);
    if (answer == GT_NO_MEMORY)
        return !s->is_reference ||
               fail(&notes->fault, STATUS_CANNOT_RUN, "reference ran out of memory");
    if (s->is_reference)
        s->answers[notes->at] = (int8_t)answer;
    const int64_t right = (int64_t)s->answers[notes->at];
    if (answer != right)
        return fail(&notes->fault, STATUS_FINDING,
                    "answers %" PRId64 ", but the right answer is %" PRId64, answer, right);
    if (s->v->is->route && !route_is_right(s, right, &notes->fault))
        return false;
    notes->answered++;
    return true;
}

static const worker_notes *watched;

/* Lets the alarm kill the worker if it is still on the board that it had at the last one. */
static void watch(int alarm_signal) {
    static int64_t last = -1;
    if (watched->at == last) {
        signal(alarm_signal, SIG_DFL);
        raise(alarm_signal);
    }
    last = watched->at;
    alarm(HANG_SECONDS);
}

static void work(void *context, FILE *reply) {
    (void)reply;
    sweep *s = context;
    worker_notes *notes = &s->notes[s->me];
    watched = notes;
    signal(SIGALRM, watch);
    watch(SIGALRM);
    for (int64_t number = notes->at; small_boards_seek(&s->boards, number);) {
        notes->at = number++;
        if (!try_board(s, notes))
            return;
        if (number % BOARDS_PER_TURN == 0)
            number += (int64_t)(s->jobs - 1) * BOARDS_PER_TURN;
    }
    notes->finished = true;
}

static bool finish_worker(process *child, worker_notes *notes, failure *why) {
    g_auto(process_result) ran = {0};
    if (!process_finish(child, &ran, why))
        return false;
    if (ran.ending == PROCESS_STOPPED)
        return fail(why, STATUS_INTERRUPTED, "interrupted");
    if (notes->fault.code == STATUS_CANNOT_RUN)
        return fail(why, STATUS_CANNOT_RUN, "%s", notes->fault.message);
    if (notes->finished || notes->fault.code != STATUS_OK)
        return true;
    if (ended_from_outside(&ran))
        return fail(why, STATUS_CANNOT_RUN, "a worker was killed from outside");
    g_autofree char *ending = process_describe(&ran);
    const char *errors = g_strchomp(ran.errors->str);
    if (ran.ending == PROCESS_SIGNALLED && ran.code == SIGALRM)
        fail(&notes->fault, STATUS_FINDING, "was still running after %d s", HANG_SECONDS);
    else
        fail(&notes->fault, STATUS_FINDING, "%s%s%s", ending, *errors ? ":\n" : "", errors);
    return true;
}

static bool run_workers(sweep *s, failure *why) {
    g_autofree process **children = g_new0(process *, s->jobs);
    const process_spec spec = {.function = work,
                               .context = s,
                               .discard_output = true,
                               .memory_bytes = default_memory_budget() / (size_t)s->jobs};
    bool ran = true;
    for (s->me = 0; ran && s->me < s->jobs; s->me++) {
        s->notes[s->me] = (worker_notes){.at = (int64_t)s->me * BOARDS_PER_TURN};
        children[s->me] = process_start(&spec, why);
        ran = children[s->me] != NULL;
    }
    for (int i = 0; i < s->jobs && children[i]; i++) {
        if (!ran)
            process_stop(children[i], 0);
        ran = finish_worker(children[i], &s->notes[i], ran ? why : NULL) && ran;
    }
    return ran;
}

/* Whether a fresh process gives the right answer, so that the board alone is not the cause. */
static bool is_right_alone(const sweep *s, const board *b, int64_t right) {
    attempt tried;
    int64_t answer;
    return attempt_solve(s->v, b, (attempt_limits){.seconds = 1}, &tried, &answer, NULL) &&
           tried.result == OUTCOME_OK && answer == right;
}

static char *describe(const sweep *s, const worker_notes *notes, failure *why) {
    g_auto(small_boards) all = {0};
    if (!small_boards_init(&all, s->p, s->rows, s->cols, why))
        return NULL;
    small_boards_seek(&all, notes->at);
    g_autofree char *drawn = draw_text(s->p, &all.b, NULL, 0), *text = board_text(s->p, &all.b);
    const bool alone = !s->is_reference && is_right_alone(s, &all.b, s->answers[notes->at]);
    return g_strdup_printf("%s/%s, on this %d×%d board, %s\n%s\n%s\nAs input:\n%s", s->p->name,
                           s->v->is->name, s->rows, s->cols, notes->fault.message,
                           alone ? "A first call of .solve is right here, so look at .route, or at "
                                   "what earlier calls leave behind.\n"
                                 : "",
                           drawn, text);
}

static bool score_variant(sweep *s, exhaustive_score *score, failure *why) {
    if (!run_workers(s, why))
        return false;
    const worker_notes *first_bad = NULL;
    for (const worker_notes *notes = s->notes; notes < s->notes + s->jobs; notes++) {
        score->answered += notes->answered;
        if (!notes->finished && (!first_bad || notes->at < first_bad->at))
            first_bad = notes;
    }
    if (first_bad)
        score->finding = describe(s, first_bad, why);
    return !first_bad || score->finding;
}

static bool score_variants(sweep *s, size_t boards, exhaustive_result *result, failure *why) {
    const double began = clock_now();
    for (size_t i = 0; i < result->count && !result->scores[0].finding; i++) {
        exhaustive_score *score = &result->scores[i];
        s->v = score->v;
        s->is_reference = i == 0;
        const double done = (double)i / (double)result->count;
        progress_show(done, i ? (clock_now() - began) * (1 - done) / done : 0, "%s/%s, %d×%d",
                      s->p->name, s->v->is->name, s->rows, s->cols);
        if (!score->finding && !score_variant(s, score, why))
            return false;
    }
    result->boards += (int64_t)boards;
    return true;
}

static bool sweep_size(sweep *s, exhaustive_result *result, failure *why) {
    const size_t boards = (size_t)small_boards_count(&s->boards);
    const size_t bytes = (size_t)s->jobs * sizeof *s->notes + boards;
    s->notes = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
    if (s->notes == MAP_FAILED)
        return fail(why, STATUS_CANNOT_RUN, "out of memory for the table of answers");
    s->answers = (int8_t *)(s->notes + s->jobs);
    const bool ran = boards == 0 || score_variants(s, boards, result, why);
    munmap(s->notes, bytes);
    return ran;
}

bool exhaustive_run(const puzzle *p, int32_t max_side, int jobs, exhaustive_result *result,
                    failure *why) {
    /* Where a board chooses its ends, side 5 would mean billions of boards. */
    const int32_t side = MIN(max_side, p->fix_ends ? 5 : 4);
    const variant_list all = registry_list(p);
    *result = (exhaustive_result){.max_side = side, .count = all.count};
    for (size_t i = 0; i < all.count; i++)
        result->scores[i].v = all.items[i];
    bool ran = true;
    for (int32_t cells = 1; cells <= side * side; cells++) {
        for (int32_t rows = 1; ran && rows <= side; rows++) {
            if (cells % rows || cells / rows > side)
                continue;
            sweep s = {.p = p, .rows = rows, .cols = cells / rows, .jobs = jobs};
            ran =
                small_boards_init(&s.boards, p, s.rows, s.cols, why) && sweep_size(&s, result, why);
            small_boards_clear(&s.boards);
        }
    }
    progress_clear();
    return ran;
}

void exhaustive_result_clear(exhaustive_result *result) {
    for (size_t i = 0; i < result->count; i++)
        g_clear_pointer(&result->scores[i].finding, g_free);
}
