#include "tests/support/testing.h"

#include "base/process/process.h"

#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <threads.h>
#include <ucontext.h>

enum { MAIN_STACK = 2 << 20, THREAD_STACK = 1 << 20, THREADS = 200 };

#define FAULT __attribute__((noinline, no_sanitize("address", "undefined"))) static void

static volatile size_t endless = SIZE_MAX, huge = (size_t)3 << 30;
static char *volatile target;

FAULT recurse(void) {
    volatile char frame[100];
    frame[0] = 1;
    if (endless)
        recurse();
    frame[1] = frame[0];
}

FAULT take_a_huge_frame(void) {
    volatile char frame[huge];
    frame[0] = 1;
    frame[1] = frame[0];
}

FAULT write_to_null(void) {
    target = NULL;
    *target = 1; // NOLINT(clang-analyzer-core.NullDereference)
}

FAULT write_just_past_the_stack(void) {
    target = __builtin_frame_address(0);
    target[-MAIN_STACK - 4096] = 1;
}

FAULT run_off_the_top(void) {
    for (target = __builtin_frame_address(0); endless; target += 4096)
        (void)*(volatile char *)target;
}

FAULT send_the_signal(void) {
    raise(SIGSEGV);
}

FAULT write_to_target(void) {
    *target = 1;
}

/* The bad address lies between the coroutine's stack and the real one, as a huge frame's would. */
FAULT stray_in_a_coroutine(void) {
    char *block = mmap(NULL, THREAD_STACK + 4096, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
    mprotect(block, THREAD_STACK, PROT_READ | PROT_WRITE);
    target = block + THREAD_STACK;
    ucontext_t context;
    getcontext(&context);
    context.uc_stack = (stack_t){.ss_sp = block, .ss_size = THREAD_STACK / 2};
    makecontext(&context, write_to_target, 0);
    setcontext(&context);
}

typedef struct {
    void (*fault)(void);
    size_t thread_stack; /* 0 for the main thread */
} fault_job;

static void *run_fault(void *job) {
    ((fault_job *)job)->fault();
    return NULL;
}

static void run_job(void *context, FILE *reply) {
    (void)reply;
    const fault_job *job = context;
    if (!job->thread_stack) {
        job->fault();
        return;
    }
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, job->thread_stack);
    pthread_t thread;
    if (pthread_create(&thread, &attributes, run_fault, context) == 0)
        pthread_join(thread, NULL);
}

static process_result run(void (*function)(void *, FILE *), void *context) {
    const process_spec spec = {
        .function = function, .context = context, .stack_bytes = MAIN_STACK, .own_seconds = 30};
    process_result ran;
    assert_true(process_run(&spec, &ran, NULL));
    return ran;
}

/* cmocka catches SIGSEGV, and would carry on with the tests in the child. */
static size_t overflowed(void (*fault)(void), size_t thread_stack) {
    signal(SIGSEGV, SIG_DFL);
    g_auto(process_result) ran = run(run_job, &(fault_job){fault, thread_stack});
    assert_int_equal(ran.ending, PROCESS_SIGNALLED);
    assert_int_equal(ran.code, SIGSEGV);
    return ran.stack.overflowed_bytes;
}

TEST(an_overflow_comes_with_the_size_of_its_stack) {
    assert_int_equal(overflowed(recurse, 0), MAIN_STACK);
    assert_int_equal(overflowed(take_a_huge_frame, 0), MAIN_STACK);
    assert_int_equal(overflowed(recurse, THREAD_STACK), THREAD_STACK);
    assert_int_equal(overflowed(take_a_huge_frame, THREAD_STACK), THREAD_STACK);
}

TEST(no_other_fault_is_an_overflow) {
    assert_int_equal(overflowed(write_to_null, 0), 0);
    assert_int_equal(overflowed(write_to_null, THREAD_STACK), 0);
    assert_int_equal(overflowed(write_just_past_the_stack, 0), 0);
    assert_int_equal(overflowed(run_off_the_top, 0), 0);
    assert_int_equal(overflowed(send_the_signal, 0), 0);
    assert_int_equal(overflowed(stray_in_a_coroutine, 0), 0);
}

static int negate(void *number) {
    return -*(int *)number;
}

static void sum_in_threads(void *context, FILE *reply) {
    (void)context;
    thrd_t threads[THREADS];
    int numbers[THREADS], sum = 0;
    for (int i = 0; i < THREADS; i++) {
        numbers[i] = i + 1;
        if (thrd_create(&threads[i], negate, &numbers[i]) != thrd_success)
            return;
    }
    for (int i = 0, result; i < THREADS && thrd_join(threads[i], &result) == thrd_success; i++)
        sum += result;
    fprintf(reply, "%d", sum);
}

TEST(watched_threads_keep_their_arguments_and_results) {
    g_auto(process_result) ran = run(sum_in_threads, NULL);
    assert_string_equal(ran.reply->str, "-20100");
}

TEST(a_refused_thread_is_noted) {
    g_auto(process_result) ran = run(run_job, &(fault_job){recurse, (size_t)1 << 60});
    assert_true(ran.stack.thread_refused);
}

RUN_TESTS(cmocka_unit_test(an_overflow_comes_with_the_size_of_its_stack),
          cmocka_unit_test(no_other_fault_is_an_overflow),
          cmocka_unit_test(watched_threads_keep_their_arguments_and_results),
          cmocka_unit_test(a_refused_thread_is_noted));
