#include "fuzz/probe.h"

#include "base/clock.h"
#include "base/process.h"
#include "base/units.h"
#include "fuzz/runtime.h"
#include "puzzles/text.h"

#include <sys/resource.h>

enum { FULL_HEAP_BYTES = 1 << 30, EXCERPT_LINES = 14 };
/* Counting stops at the most failures, or after its time if it has the fewest. */
enum { FEWEST_COUNTED = 5, MOST_COUNTED = 20, MOST_COUNTED_COSTS = 6 };
static const double COUNT_SECONDS = 2, COUNT_COST_PATIENCE = 0.1;

probe probe_new(const fuzz_target *t, const variant *v) {
    probe pr = {
        .t = t, .v = v, .earlier = g_array_new(FALSE, FALSE, sizeof(board)), .calls = 1, .runs = 1};
    g_array_set_clear_func(pr.earlier, (GDestroyNotify)board_clear);
    probe_set_patience(&pr, FULL_PATIENCE);
    return pr;
}

void probe_set_patience(probe *pr, double seconds) {
    pr->seconds = seconds;
    pr->heap_bytes = (int64_t)(seconds / FULL_PATIENCE * FULL_HEAP_BYTES);
}

bool probe_read_earlier(probe *pr, const char *const *paths, failure *why) {
    for (; *paths; paths++) {
        board b;
        if (!board_read(pr->t->p, *paths, &b, why))
            return false;
        g_array_append_val(pr->earlier, b);
    }
    return true;
}

void probe_clear(probe *pr) {
    g_clear_pointer(&pr->earlier, g_array_unref);
}

static void send_board(GByteArray *input, const board *b) {
    g_byte_array_append(input, (const guint8 *)b, sizeof *b);
    g_byte_array_append(input, b->wall, (guint)board_cells(b));
}

static GByteArray *write_request(const probe *pr, const board *boards, size_t count,
                                 bool keeps_errors) {
    probe_request request = {.seconds = pr->seconds,
                             .heap_bytes = pr->heap_bytes,
                             .earlier = pr->earlier->len,
                             .candidates = (uint32_t)count,
                             .calls = pr->calls,
                             .runs = pr->runs,
                             .runs_seconds = pr->runs_seconds,
                             .keeps_errors = keeps_errors};
    g_strlcpy(request.variant, pr->v->is->name, sizeof request.variant);
    GByteArray *input = g_byte_array_new();
    g_byte_array_append(input, (const guint8 *)&request, sizeof request);
    for (guint i = 0; i < pr->earlier->len; i++)
        send_board(input, &g_array_index(pr->earlier, board, i));
    for (size_t i = 0; i < count; i++)
        send_board(input, &boards[i]);
    return input;
}

static bool run_probe(const probe *pr, const board *boards, size_t count, bool keeps_errors,
                      process_result *ran, failure *why) {
    const char *program = target_program(pr->t, PROGRAM_PROBE, why);
    if (!program)
        return false;
    g_autoptr(GByteArray) input = write_request(pr, boards, count, keeps_errors);
    g_autoptr(GStrvBuilder) settings = target_environment(NULL, keeps_errors);
    g_auto(GStrv) environment = g_strv_builder_end(settings);
    return process_run(&(process_spec){.argv = (const char *[]){program, NULL},
                                       .environment = (const char *const *)environment,
                                       .input = input->data,
                                       .input_length = input->len,
                                       .discard_output = true,
                                       .drops_old_errors = true,
                                       .stack_bytes = TARGET_STACK_BYTES,
                                       .memory_bytes = (size_t)TARGET_RESIDENT_MIB << 20},
                       ran, why);
}

static bool read_reply(const probe *pr, const process_result *ran, probe_reply *reply,
                       failure *why) {
    if (ran->reply->len == sizeof *reply) {
        memcpy(reply, ran->reply->str, sizeof *reply);
        return true;
    }
    if (ran->ending == PROCESS_OUT_OF_MEMORY) {
        *reply = (probe_reply){FAULT_MEMORY, .earlier_passed = pr->earlier->len, .call = 1,
                               .run = 1, .all_calls = 1};
        g_snprintf(reply->what, sizeof reply->what, "uses more than %d MiB", TARGET_RESIDENT_MIB);
        return true;
    }
    if (ran->ending == PROCESS_STOPPED)
        return fail(why, STATUS_INTERRUPTED, "interrupted");
    g_autofree char *ending = process_describe(ran);
    return fail(why, STATUS_CANNOT_RUN, "cannot try %s: its process %s\n%.1000s", pr->v->is->name,
                ending, ran->errors->str);
}

bool probe_boards(const probe *pr, const board *boards, size_t count, probe_reply *reply,
                  failure *why) {
    g_auto(process_result) ran = {0};
    if (!run_probe(pr, boards, count, false, &ran, why))
        return false;
    if (ran.ending != PROCESS_OUT_OF_MEMORY || count == 1)
        return read_reply(pr, &ran, reply, why);
    /* The whole batch was killed, so which board did it is not known. */
    reply->seen = FAULT_NONE;
    for (size_t i = 0; i < count && reply->seen == FAULT_NONE; i++) {
        if (!probe_boards(pr, &boards[i], 1, reply, why))
            return false;
        reply->candidate = (uint32_t)i;
    }
    return true;
}

static bool fails_at_once_alike(const probe_reply *model, const probe_reply *reply) {
    return reply->seen != FAULT_NONE && reply->run == 1 && reply->call == model->call &&
           reply->earlier_passed == model->earlier_passed;
}

bool probe_count(const probe *pr, const board *b, const probe_reply *first, recurrence *counted,
                 failure *why) {
    probe again = *pr;
    again.runs = UINT32_MAX - 1;
    again.runs_seconds = COUNT_SECONDS;
    if (is_cost(first->seen))
        probe_set_patience(&again, MIN(pr->seconds, COUNT_COST_PATIENCE));
    const int most = is_cost(first->seen) ? MOST_COUNTED_COSTS : MOST_COUNTED;
    const double deadline = clock_now() + COUNT_SECONDS;
    frequency by_call = {0};
    int runs = 0;
    bool is_steady = true;
    for (probe_reply reply = *first, model = reply;;) {
        /* Where time or memory runs out depends on the limit, which is lower from the second on. */
        if (is_cost(first->seen) && by_call.showed == 1)
            model = reply;
        is_steady = is_steady && fails_at_once_alike(&model, &reply);
        by_call.showed += reply.seen != FAULT_NONE;
        by_call.runs += (int)reply.all_calls;
        runs += (int)reply.run;
        const bool has_enough = by_call.showed >= FEWEST_COUNTED || reply.seen == FAULT_NONE;
        if (by_call.showed == most || (has_enough && clock_now() > deadline))
            break;
        if (!probe_boards(&again, b, 1, &reply, why))
            return false;
    }
    /* Even if every process failed, on one call or another, the next may not. */
    const int enough = frequency_runs_to_repeat((frequency){by_call.showed, runs + 1});
    *counted = is_steady ? (recurrence){.runs = 1} : (recurrence){by_call, (uint32_t)enough};
    return true;
}

char *report_excerpt(const char *errors) {
    g_auto(GStrv) lines = g_strsplit(errors, "\n", -1);
    const guint count = g_strv_length(lines);
    guint first = 0;
    while (first < count &&
           !g_regex_match_simple("ERROR: |runtime error: |: Assertion ", lines[first], 0, 0))
        first++;
    if (first == count)
        first = count > EXCERPT_LINES ? count - EXCERPT_LINES : 0;
    /* Addresses, process ids and the harness's own frames change from run to run and say nothing.
     */
    g_autoptr(GRegex) noise = g_regex_new(
        "^==\\d+==|0x[0-9a-f]+ in | at pc 0x.*| \\(pc 0x.*| \\(BuildId.*| \\(/\\S+\\+0x\\w+\\)", 0,
        0, NULL);
    GString *excerpt = g_string_new(NULL);
    for (guint i = first, kept = 0; i < count && kept < EXCERPT_LINES; i++) {
        g_autofree char *valid = g_utf8_make_valid(lines[i], -1);
        if (g_regex_match_simple("^(SUMMARY|Shadow bytes|.*can not provide)", valid, 0, 0))
            break;
        if (g_regex_match_simple("^=*$|DEADLYSIGNAL|/fuzz/targets/|__libc_start|in _start", valid,
                                 0, 0))
            continue;
        g_autofree char *line = g_regex_replace_literal(noise, valid, -1, 0, "", 0, NULL);
        g_string_append_printf(excerpt, "%.300s\n", line);
        kept++;
    }
    return g_string_free(excerpt, FALSE);
}

static char *name_stack_overflow(const char *errors) {
    if (!strstr(errors, " T0)\n"))
        return g_strdup("had a stack overflow, in a thread that it started");
    struct rlimit limit = {.rlim_max = RLIM_INFINITY};
    getrlimit(RLIMIT_STACK, &limit);
    const rlim_t bytes = MIN(limit.rlim_max, (rlim_t)TARGET_STACK_BYTES);
    return g_strdup_printf("had a stack overflow (the stack holds %s)",
                           bytes_text((double)bytes).text);
}

static char *name_crash(const char *errors, const char *details) {
    g_autoptr(GRegex) cause =
        g_regex_new("(?:AddressSanitizer: |runtime error: |: (?=Assertion ))(.*?)(?: on |$)",
                    G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(details, -1);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *named =
        g_regex_match(cause, valid, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
    if (g_strcmp0(named, "stack-overflow") == 0)
        return name_stack_overflow(errors);
    return named ? g_strconcat("crashes: ", named, NULL) : NULL;
}

static char *sentence_for(const probe *pr, const account *told, const char *what) {
    const probe_reply *reply = &told->reply;
    if (frequency_is_sometimes(told->counted.often))
        return g_strdup(what +
                        (g_str_has_prefix(what, ON_REPEATED_CALL) ? strlen(ON_REPEATED_CALL) : 0));
    if (reply->call > 1)
        return g_strdup_printf(
            "fails only on a repeated call: on call %u with the same board it %s", reply->call,
            what);
    if (pr->earlier->len > 0)
        return g_strdup_printf("fails only on a repeated call: after %u earlier board%s it %s",
                               pr->earlier->len, pr->earlier->len == 1 ? "" : "s", what);
    return g_strdup(what);
}

bool probe_explain(const probe *pr, const board *b, account *told, failure *why) {
    const fault seen = told->reply.seen;
    told->counted = (recurrence){.runs = 1};
    const bool is_worth_counting =
        seen != FAULT_NONE && (!is_cost(seen) || pr->runs > 1 || pr->calls > 1);
    if (is_worth_counting && !probe_count(pr, b, &told->reply, &told->counted, why))
        return false;
    /* A run of its own, because a variant that prints a lot must not spoil the verdict. */
    probe reporting = *pr;
    reporting.runs = told->counted.runs;
    g_auto(process_result) ran = {0};
    if (seen == FAULT_CRASH && !run_probe(&reporting, b, 1, true, &ran, why))
        return false;
    const char *errors = ran.errors ? ran.errors->str : "";
    if (sanitizer_gave_up(errors))
        return fail(why, STATUS_CANNOT_RUN, "cannot try %s: the sanitizer ran out of memory",
                    pr->v->is->name);
    told->details = report_excerpt(errors);
    g_autofree char *crash = name_crash(errors, told->details);
    told->what = sentence_for(pr, told, crash ? crash : told->reply.what);
    return true;
}

bool probe_account(const probe *pr, const board *b, account *told, failure *why) {
    account_clear(told);
    return probe_boards(pr, b, 1, &told->reply, why) && probe_explain(pr, b, told, why);
}

void account_clear(account *told) {
    g_clear_pointer(&told->what, g_free);
    g_clear_pointer(&told->details, g_free);
}
