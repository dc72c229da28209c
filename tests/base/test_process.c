#include "tests/support/testing.h"

#include "base/process/process.h"

#include <sched.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define SHELL(script) ((const char *const[]){"sh", "-c", script, NULL})

enum { MEGABYTE = 1 << 20 };

static failure error;

static process_result run(process_spec spec) {
    process_result ran;
    assert_true(process_run(&spec, &ran, &error));
    return ran;
}

static process_ending ending_of(process_spec spec) {
    g_auto(process_result) ran = run(spec);
    return ran.ending;
}

TEST(a_command_has_its_input_three_outputs_and_exit_code) {
    g_auto(process_result) ran =
        run((process_spec){.argv = SHELL("cat /dev/stdin; echo $WORD >&2; pwd >&3; exit 7"),
                           .environment = (const char *[]){"WORD=two", NULL},
                           .folder = "/",
                           .input = "one",
                           .input_length = 3});
    assert_string_equal(ran.output->str, "one");
    assert_string_equal(ran.errors->str, "two\n");
    assert_string_equal(ran.reply->str, "/\n");
    assert_int_equal(ran.ending, PROCESS_EXITED);
    assert_int_equal(ran.code, 7);
}

static void echo_context(void *context, FILE *reply) {
    fputs(context, reply);
}

TEST(a_function_replies_from_a_fork) {
    g_auto(process_result) ran = run((process_spec){.function = echo_context, .context = "hello"});
    assert_true(process_succeeded(&ran));
    assert_string_equal(ran.reply->str, "hello");
}

TEST(a_missing_command_is_named) {
    const process_spec spec = {.argv = (const char *[]){"no-such-command", NULL}};
    g_auto(process_result) ran = {0};
    assert_false(process_run(&spec, &ran, &error));
    assert_int_equal(error.code, STATUS_CANNOT_RUN);
    assert_non_null(strstr(error.message, "no-such-command"));
}

TEST(a_signal_is_described) {
    g_auto(process_result) ran = run((process_spec){.argv = SHELL("kill -SEGV $$")});
    assert_int_equal(ran.ending, PROCESS_SIGNALLED);
    assert_non_null(strstr(process_describe(&ran), "SIGSEGV"));
}

TEST(work_sleep_and_floods_are_stopped) {
    const char *const *busy_child = SHELL("(while :; do :; done); :");
    assert_int_equal(ending_of((process_spec){.argv = SHELL("sleep 600"), .seconds = 0.05}),
                     PROCESS_TIMED_OUT);
    assert_int_equal(ending_of((process_spec){.argv = SHELL("sleep 600"), .own_seconds = 0.05}),
                     PROCESS_TIMED_OUT);
    assert_int_equal(ending_of((process_spec){.argv = busy_child, .own_seconds = 0.05}),
                     PROCESS_TIMED_OUT);
    assert_int_equal(ending_of((process_spec){.argv = SHELL("yes"), .output_bytes = 1000}),
                     PROCESS_FLOODED);
}

/* Sharing one core, each of these needs four times its CPU time to reach the limit. */
TEST(waiting_for_a_core_does_not_use_up_own_time) {
    cpu_set_t before, one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    assert_int_equal(sched_getaffinity(0, sizeof before, &before), 0);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    const process_spec spec = {.argv = SHELL("while :; do :; done"), .own_seconds = 0.1};
    process *children[4];
    for (size_t i = 0; i < G_N_ELEMENTS(children); i++)
        children[i] = process_start(&spec, &error);
    sched_setaffinity(0, sizeof before, &before);
    for (size_t i = 0; i < G_N_ELEMENTS(children); i++) {
        g_auto(process_result) ran = {0};
        assert_true(process_finish(children[i], &ran, &error));
        assert_true(ran.cpu_seconds >= spec.own_seconds);
    }
}

static void *touch_memory(size_t bytes) {
    void *block = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    return memset(block, 1, bytes);
}

static void hoard(void *context, FILE *reply) {
    (void)context, (void)reply;
    touch_memory(64 * (size_t)MEGABYTE);
    pause();
}

TEST(memory_is_limited_beyond_what_a_fork_inherits) {
    const size_t held = 64 * (size_t)MEGABYTE;
    void *block = touch_memory(held);
    assert_int_equal(ending_of((process_spec){.function = hoard, .memory_bytes = held / 2}),
                     PROCESS_OUT_OF_MEMORY);
    assert_int_equal(
        ending_of((process_spec){.function = hoard, .memory_bytes = held * 3 / 2, .seconds = 0.2}),
        PROCESS_TIMED_OUT);
    g_auto(process_result) ran =
        run((process_spec){.argv = SHELL("sleep 0.05"), .memory_bytes = held / 2});
    assert_true(process_succeeded(&ran));
    assert_true(ran.inherited_bytes >= held);
    munmap(block, held);
}

TEST(no_descendant_outlives_the_child) {
    g_auto(process_result) ran = run((process_spec){.argv = SHELL("setsid sleep 600 & echo $!")});
    const pid_t orphan = (pid_t)g_ascii_strtoll(ran.output->str, NULL, 10);
    assert_true(orphan > 1);
    assert_int_equal(kill(orphan, 0), -1);
}

TEST(no_descendant_outlives_a_killed_guard_and_no_other_child_is_harmed) {
    process *other = process_start(&(process_spec){.argv = SHELL("sleep 600")}, &error);
    const process_spec spec = {
        .argv =
            SHELL("sleep 600 & echo $!; setsid sh -c 'sleep 600 & echo $!; kill -KILL $0; wait' "
                  "$PPID")};
    g_auto(process_result) ran = {0};
    assert_false(process_run(&spec, &ran, &error));
    assert_int_equal(error.code, STATUS_CANNOT_RUN);
    char *rest = ran.output->str;
    for (int i = 0; i < 2; i++) {
        const pid_t orphan = (pid_t)g_ascii_strtoll(rest, &rest, 10);
        assert_true(orphan > 1);
        assert_int_equal(kill(orphan, 0), -1);
    }
    assert_false(process_has_ended(other));
    process_stop(other, 0);
    g_auto(process_result) stopped = {0};
    assert_true(process_finish(other, &stopped, &error));
}

/* The read ends when the last process that holds the pipe has died. */
TEST(the_childs_group_dies_even_if_caller_and_guard_are_both_killed) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    fflush(NULL);
    const pid_t caller = fork();
    if (caller == 0) {
        /* The guard is tied to the group once its descriptor 1 has O_ASYNC. */
        g_autofree char *script = g_strdup_printf(
            "sleep 60 & until grep -q '^flags:.*2000.$' "
            "/proc/$PPID/fdinfo/1; do :; done; kill -STOP $PPID; kill -KILL %d $PPID; wait",
            getpid());
        run((process_spec){.argv = SHELL(script), .seconds = 30});
        _exit(0);
    }
    close(ends[1]);
    assert_int_equal(g_poll(&(GPollFD){.fd = ends[0], .events = G_IO_HUP}, 1, 20000), 1);
    close(ends[0]);
    waitpid(caller, NULL, 0);
}

TEST(a_limit_on_file_size_is_not_the_childs_fault) {
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    const char *const scripts[] = {"printf %2000s", "trap '' XFSZ; printf %2000s; exit 0"};
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++) {
        g_auto(process_result) ran = {0};
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, before.rlim_max});
        const bool has_run = process_run(&(process_spec){.argv = SHELL(scripts[i])}, &ran, &error);
        setrlimit(RLIMIT_FSIZE, &before);
        assert_false(has_run);
        assert_non_null(strstr(error.message, "ulimit -f"));
    }
}

TEST(the_first_to_end_is_found_and_another_can_be_stopped) {
    process *children[] = {process_start(&(process_spec){.argv = SHELL("sleep 600")}, &error), NULL,
                           process_start(&(process_spec){.argv = SHELL("true")}, &error)};
    assert_int_equal(process_wait_any(children, G_N_ELEMENTS(children)), 2);
    process_stop(children[0], 0);
    g_auto(process_result) stopped = {0};
    g_auto(process_result) ended = {0};
    assert_true(process_finish(children[0], &stopped, &error));
    assert_true(process_finish(children[2], &ended, &error));
    assert_int_equal(stopped.ending, PROCESS_STOPPED);
    assert_true(process_succeeded(&ended));
}

RUN_TESTS(cmocka_unit_test(a_command_has_its_input_three_outputs_and_exit_code),
          cmocka_unit_test(a_function_replies_from_a_fork),
          cmocka_unit_test(a_missing_command_is_named), cmocka_unit_test(a_signal_is_described),
          cmocka_unit_test(work_sleep_and_floods_are_stopped),
          cmocka_unit_test(waiting_for_a_core_does_not_use_up_own_time),
          cmocka_unit_test(memory_is_limited_beyond_what_a_fork_inherits),
          cmocka_unit_test(no_descendant_outlives_the_child),
          cmocka_unit_test(no_descendant_outlives_a_killed_guard_and_no_other_child_is_harmed),
          cmocka_unit_test(the_childs_group_dies_even_if_caller_and_guard_are_both_killed),
          cmocka_unit_test(a_limit_on_file_size_is_not_the_childs_fault),
          cmocka_unit_test(the_first_to_end_is_found_and_another_can_be_stopped));
