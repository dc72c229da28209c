/* The cleaner by recursion: one call is one move. Compare iterative.c.
 * Time: one call per move. Memory: a byte per cell, and a stack frame per move.
 *
 * How deep it will go is not known beforehand, so when one stack is nearly full the recursion
 * carries on in a fresh one. It stays on its thread: waking another can take longer than the whole
 * solve, and would be counted as the cost of recursion. */
#include "solvers/kernels/padded.h"

#include <ucontext.h>

enum { DIRTY = 0, CLEANED = 2 };
enum { BORROWED_STACK = 1 << 20, FRESH_STACK = 16 << 20, STACK_MARGIN = 1 << 20 };

typedef struct {
    ptrdiff_t step[4];
    int64_t cleaned;
    uintptr_t stack_floor;
    uint8_t *resume_at;
    unsigned resume_dir;
} robot;

/* Not inlined, or its large locals would be in the frame of every move. */
__attribute__((noinline)) static void continue_on_fresh_stack(robot *r, uint8_t *here,
                                                              unsigned dir);

/* Not inlined into itself, which would share one frame among several moves. */
__attribute__((noinline)) static void move(robot *r, uint8_t *here, unsigned dir) {
    if ((uintptr_t)__builtin_frame_address(0) < r->stack_floor) {
        continue_on_fresh_stack(r, here, dir);
        return;
    }
    GT_COUNT("moves", 1);
    int turns = 1;
    dir = (dir + 3) % 4;
    for (; turns < 4 && here[r->step[dir]] != DIRTY; turns++)
        dir = (dir + 3) % 4;
    if (here[r->step[dir]] == DIRTY) {
        here[r->step[dir]] = CLEANED;
        r->cleaned++;
        move(r, here + r->step[dir], dir);
    } else if (here[-r->step[dir]] != PADDED_WALL) {
        move(r, here - r->step[dir], dir);
    }
    /* Something after the calls, or the compiler would turn them into the loop of iterative.c. */
    __asm__ volatile("" ::: "memory");
}

/* makecontext can pass only ints. */
static _Thread_local robot *resuming;

static void resume(void) {
    robot *const r = resuming;
    r->stack_floor = (uintptr_t)__builtin_frame_address(0) - (FRESH_STACK - STACK_MARGIN);
    move(r, r->resume_at, r->resume_dir);
}

/* As swapcontext, which makes ASan print a warning. */
static void resume_on(void *stack) {
    ucontext_t caller, fresh;
    getcontext(&fresh);
    fresh.uc_stack.ss_sp = stack;
    fresh.uc_stack.ss_size = FRESH_STACK;
    fresh.uc_link = &caller;
    makecontext(&fresh, resume, 0);
    volatile bool has_left = false;
    getcontext(&caller);
    if (!has_left) {
        has_left = true;
        setcontext(&fresh);
    }
}

/* The stack comes from malloc, so that it costs what any other variant's memory does. */
static void continue_on_fresh_stack(robot *r, uint8_t *here, unsigned dir) {
    r->resume_at = here;
    r->resume_dir = dir;
    resuming = r;
    void *stack = malloc(FRESH_STACK);
    if (stack)
        resume_on(stack);
    else
        r->cleaned = GT_NO_MEMORY;
    resuming = NULL;
    free(stack);
}

static int64_t solve(const gt_board *board) {
    uint8_t *cells = padded_copy(board);
    if (!cells)
        return GT_NO_MEMORY;
    const ptrdiff_t width = (ptrdiff_t)padded_width(board);
    robot r = {.step = {-width, 1, width, -1},
               .cleaned = 1,
               .stack_floor = (uintptr_t)__builtin_frame_address(0) - BORROWED_STACK};
    uint8_t *start = cells + padded_index(board, board->start);
    *start = CLEANED;
    move(&r, start, board->start.dir);
    free(cells);
    return r.cleaned;
}

GT_VARIANT(.puzzle = GT_CLEANER, .name = "recursive", .summary = "one call per move",
           .solve = solve, .default_max_side = 1024);
