#include "fuzz/targets/examine.h"

#include "base/clock.h"
#include "fuzz/relations.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* No variant is called slow until it has had this many times the time of `reference`. */
enum { REFERENCE_TIMES = 40 };
/* A buffer kept for the next call stops growing. A leak does not. */
enum { LEAK_CALLS = 12 };
/* For touching the memory that a variant declares, which a virtual machine is slow to supply. */
static const double SECONDS_PER_GIB = 8;
static const uint64_t GIB = 1 << 30, MOST_DECLARED_GIB = 4;
static const watch_limits REFERENCE_LIMITS = {.seconds = 30, .heap_bytes = INT64_MAX};

const puzzle *linked_puzzle(void) {
    for (const puzzle *const *p = puzzles; *p; p++)
        if (registry_find(*p, "reference", NULL))
            return *p;
    watch_fail(FAULT_CRASH, "was linked without a reference variant");
}

question examine_prepare(const variant *reference, const board *b, watch_limits limits) {
    question q = {.p = puzzles[reference->is->puzzle], .b = b, .limits = limits};
    const gt_board view = board_view(b);
    const double began = clock_now();
    watch_begin(reference->is->name, REFERENCE_LIMITS);
    q.answer = reference->is->solve(&view);
    watch_end();
    q.reference_seconds = clock_now() - began;
    q.limits.seconds += REFERENCE_TIMES * q.reference_seconds;
    return q;
}

typedef struct {
    char text[32];
} answer_words;

/* As the judge prints it, unless that would hide the difference. */
static answer_words words_for(const puzzle *p, int64_t answer, int64_t other) {
    answer_words words = {"GT_UNREACHABLE"};
    const int64_t printed = puzzle_printed_answer(p, answer);
    if (answer != GT_UNREACHABLE || printed != other)
        snprintf(words.text, sizeof words.text, "%" PRId64 "%s", printed,
                 answer == GT_UNREACHABLE ? " (no way)" : "");
    return words;
}

static void expect_answer(const question *q, const char *verb, int64_t answer) {
    if (answer != q->answer)
        watch_fail(FAULT_WRONG, "%s %s, but the right answer is %s", verb,
                   words_for(q->p, answer, q->answer).text,
                   words_for(q->p, q->answer, answer).text);
}

static void check_route(const question *q, const variant *v, const gt_board *view) {
    gt_pose *poses = NULL;
    int64_t answer = v->is->route(view, &poses);
    const int64_t count = answer;
    failure why;
    if (count >= 0 && !q->p->replay(q->b, poses, poses ? count : 0, &answer, &why)) {
        if (why.code == STATUS_FINDING)
            watch_fail(FAULT_WRONG, "gives a bad route: %s", why.message);
        answer = GT_NO_MEMORY;
    }
    if (answer != GT_NO_MEMORY)
        expect_answer(q, "gives a route that stands for", answer);
    if (count >= 0)
        free(poses);
}

/* What it declares in .bytes_needed comes on top. */
static watch_limits limits_for(const question *q, const variant *v) {
    const uint64_t declared = variant_bytes_needed(v, q->b), most = MOST_DECLARED_GIB * GIB;
    const uint64_t bytes = declared < most ? declared : most;
    return (watch_limits){q->limits.seconds + SECONDS_PER_GIB * (double)bytes / (double)GIB,
                          q->limits.heap_bytes + (int64_t)bytes};
}

/* The variant gets a copy, so that what it does to the board harms no other. */
static bool call(const question *q, const variant *v, const char *verb) {
    board copy;
    if (!board_copy(&copy, q->b, NULL))
        return false;
    gt_board view = board_view(&copy);
    const watch_limits limits = limits_for(q, v);
    watch_begin(v->is->name, limits);
    const int64_t answer = v->is->solve(&view);
    if (view.rows != copy.rows || view.cols != copy.cols || view.wall != copy.wall ||
        !pose_equal(view.start, copy.start) || !pose_equal(view.goal, copy.goal) ||
        memcmp(copy.wall, q->b->wall, board_cells(&copy)) != 0)
        watch_fail(FAULT_WRONG, "writes to the board, which is const");
    if (answer != GT_NO_MEMORY)
        expect_answer(q, verb, answer);
    if (answer != GT_NO_MEMORY && v->is->route) {
        watch_begin(v->is->name, limits);
        check_route(q, v, &view);
        if (memcmp(copy.wall, q->b->wall, board_cells(&copy)) != 0)
            watch_fail(FAULT_WRONG, "writes to the board, which is const, to find a route");
    }
    watch_end();
    board_clear(&copy);
    return answer != GT_NO_MEMORY;
}

bool examine(const question *q, const variant *v) {
    int64_t before = watch_heap_bytes();
    const bool answered = call(q, v, "answers");
    for (int calls = 1; watch_heap_bytes() > before; calls++) {
        if (calls == LEAK_CALLS) {
            watch_begin(v->is->name, q->limits);
            watch_fail(FAULT_LEAK, "leaks %" PRId64 " bytes on every call",
                       watch_heap_bytes() - before);
        }
        before = watch_heap_bytes();
        call(q, v, ON_REPEATED_CALL "answers");
    }
    return answered;
}

void examine_relations(const question *q, const variant *v) {
    failure why;
    watch_begin(v->is->name, REFERENCE_LIMITS);
    if (!relations_hold(q->p, q->b, q->answer, v->is->solve, &why))
        watch_fail(FAULT_WRONG, "%s", why.message);
    watch_end();
}
