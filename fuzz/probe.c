#include "fuzz/probe.h"

#include "base/clock.h"
#include "base/process/process.h"
#include "base/units.h"
#include "fuzz/runtime.h"
#include "puzzles/text.h"
#include "subjects/key.h"
#include "subjects/sanitizer.h"

#include <sys/resource.h>

enum { FULL_HEAP_BYTES = 1 << 30 };
/* Counting stops at the most failures, or after its time if it has the fewest. */
enum { FEWEST_COUNTED = 5, MOST_COUNTED = 20, MOST_COUNTED_COSTS = 6 };
static const double COUNT_SECONDS = 2, COST_SECONDS = 0.1;

probe probe_new(const fuzz_target *t, const variant *v) {
    probe pr = {
        .t = t, .v = v, .earlier = g_array_new(FALSE, FALSE, sizeof(board)), .calls = 1, .runs = 1};
    g_array_set_clear_func(pr.earlier, (GDestroyNotify)board_clear);
    probe_set_limit(&pr, FULL_SECONDS);
    return pr;
}

void probe_set_limit(probe *pr, double seconds) {
    pr->seconds = seconds;
    pr->heap_bytes = (int64_t)(seconds / FULL_SECONDS * FULL_HEAP_BYTES);
}

bool probe_read_earlier(probe *pr, const char *const *paths, failure *error) {
    for (; *paths; paths++) {
        board b;
        if (!board_read(pr->t->p, *paths, &b, error))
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
    g_byte_array_append(input, (const guint8 *)b->symbol, (guint)board_symbol_bytes(b));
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
    g_strlcpy(request.variant, pr->v->name, sizeof request.variant);
    GByteArray *input = g_byte_array_new();
    g_byte_array_append(input, (const guint8 *)&request, sizeof request);
    for (guint i = 0; i < pr->earlier->len; i++)
        send_board(input, &g_array_index(pr->earlier, board, i));
    for (size_t i = 0; i < count; i++)
        send_board(input, &boards[i]);
    return input;
}

static bool run_probe(const probe *pr, const board *boards, size_t count, bool keeps_errors,
                      process_result *ran, failure *error) {
    const char *program = target_program(pr->t, &PROBE_PROGRAM, error);
    if (!program)
        return false;
    g_autoptr(GByteArray) input = write_request(pr, boards, count, keeps_errors);
    g_auto(word_list) settings = target_environment(NULL, keeps_errors);
    return process_run(&(process_spec){.argv = WORDS(program),
                                       .environment = settings.items,
                                       .input = input->data,
                                       .input_length = input->len,
                                       .discard_output = true,
                                       .drops_old_errors = true,
                                       .stack_bytes = TARGET_STACK_BYTES,
                                       .memory_bytes = (size_t)TARGET_RESIDENT_MIB << 20},
                       ran, error);
}

static bool read_reply(const probe *pr, const process_result *ran, probe_reply *reply,
                       failure *error) {
    if (ran->reply->len == sizeof *reply) {
        memcpy(reply, ran->reply->str, sizeof *reply);
        return true;
    }
    if (ran->ending == PROCESS_OUT_OF_MEMORY) {
        *reply = (probe_reply){OUTCOME_MEMORY, .earlier_passed = pr->earlier->len, .call = 1,
                               .run = 1, .all_calls = 1};
        g_snprintf(reply->what, sizeof reply->what, "uses more than %d MiB", TARGET_RESIDENT_MIB);
        return true;
    }
    return process_fail(ran, pr->v->name, error);
}

bool probe_boards(const probe *pr, const board *boards, size_t count, probe_reply *reply,
                  failure *error) {
    g_auto(process_result) ran = {0};
    if (!run_probe(pr, boards, count, false, &ran, error))
        return false;
    if (ran.ending != PROCESS_OUT_OF_MEMORY || count == 1)
        return read_reply(pr, &ran, reply, error);
    /* The whole batch was killed, so which board did it is not known. */
    reply->seen = OUTCOME_OK;
    for (size_t i = 0; i < count && reply->seen == OUTCOME_OK; i++) {
        if (!probe_boards(pr, &boards[i], 1, reply, error))
            return false;
        reply->candidate = (uint32_t)i;
    }
    return true;
}

static bool fails_at_once_alike(const probe_reply *model, const probe_reply *reply) {
    return reply->seen != OUTCOME_OK && reply->run == 1 && reply->call == model->call &&
           reply->earlier_passed == model->earlier_passed;
}

bool probe_count(const probe *pr, const board *b, const probe_reply *first, recurrence *counted,
                 failure *error) {
    probe again = *pr;
    again.runs = UINT32_MAX - 1;
    again.runs_seconds = COUNT_SECONDS;
    if (outcome_is_cost(first->seen))
        probe_set_limit(&again, MIN(pr->seconds, COST_SECONDS));
    const int most = outcome_is_cost(first->seen) ? MOST_COUNTED_COSTS : MOST_COUNTED;
    const double deadline = clock_now() + COUNT_SECONDS;
    frequency by_call = {0};
    int runs = 0;
    bool is_steady = true;
    for (probe_reply reply = *first, model = reply;;) {
        /* Where time or memory runs out depends on the limit, which is lower from the second on. */
        if (outcome_is_cost(first->seen) && by_call.showed == 1)
            model = reply;
        is_steady = is_steady && fails_at_once_alike(&model, &reply);
        by_call.showed += reply.seen != OUTCOME_OK;
        by_call.runs += (int)reply.all_calls;
        runs += (int)reply.run;
        const bool has_enough = by_call.showed >= FEWEST_COUNTED || reply.seen == OUTCOME_OK;
        if (by_call.showed == most || (has_enough && clock_now() > deadline))
            break;
        if (!probe_boards(&again, b, 1, &reply, error))
            return false;
    }
    /* Even if every process failed, on one call or another, the next may not. */
    const int enough = frequency_runs_to_repeat((frequency){by_call.showed, runs + 1});
    *counted = is_steady ? (recurrence){.runs = 1} : (recurrence){by_call, (uint32_t)enough};
    return true;
}

static const char *name_stack_overflow(const char *errors) {
    if (!strstr(errors, " T0)\n"))
        return "had a stack overflow, in a thread that it started";
    struct rlimit limit = {.rlim_max = RLIM_INFINITY};
    getrlimit(RLIMIT_STACK, &limit);
    const rlim_t bytes = MIN(limit.rlim_max, (rlim_t)TARGET_STACK_BYTES);
    return text_intern("had a stack overflow (the stack holds %s)", bytes_text((double)bytes).text);
}

static const char *name_crash(const char *errors) {
    const char *exception = text_keep(escaped_exception(errors));
    if (exception)
        return exception;
    g_autofree char *named = sanitizer_cause(errors);
    if (g_strcmp0(named, "stack-overflow") == 0)
        return name_stack_overflow(errors);
    return named ? text_intern("crashes: %s", named) : NULL;
}

static const char *sentence_for(const probe *pr, const probe_report *told, const char *what) {
    const probe_reply *reply = &told->reply;
    if (frequency_is_sometimes(told->counted.often))
        return g_intern_string(
            what + (g_str_has_prefix(what, ON_REPEATED_CALL) ? strlen(ON_REPEATED_CALL) : 0));
    if (reply->call > 1)
        return text_intern("fails only on a repeated call: on call %u with the same board it %s",
                           reply->call, what);
    if (pr->earlier->len > 0)
        return text_intern("fails only on a repeated call: after %u earlier board%s it %s",
                           pr->earlier->len, pr->earlier->len == 1 ? "" : "s", what);
    return g_intern_string(what);
}

bool probe_explain(const probe *pr, const board *b, probe_report *told, failure *error) {
    const outcome seen = told->reply.seen;
    told->counted = (recurrence){.runs = 1};
    const bool is_worth_counting =
        seen != OUTCOME_OK && (!outcome_is_cost(seen) || pr->runs > 1 || pr->calls > 1);
    if (is_worth_counting && !probe_count(pr, b, &told->reply, &told->counted, error))
        return false;
    /* A run of its own, because a variant that prints a lot must not spoil the verdict. */
    probe reporting = *pr;
    reporting.runs = told->counted.runs;
    g_auto(process_result) ran = {0};
    if (seen == OUTCOME_CRASH && !run_probe(&reporting, b, 1, true, &ran, error))
        return false;
    const char *errors = ran.errors ? ran.errors->str : "";
    if (sanitizer_gave_up(errors))
        return fail_to_run(error, "cannot try %s: the sanitizer ran out of memory", pr->v->name);
    told->details = text_keep(sanitizer_excerpt(errors));
    const char *crash = name_crash(errors);
    told->what = sentence_for(pr, told, crash ? crash : told->reply.what);
    return true;
}

bool probe_describe(const probe *pr, const board *b, probe_report *told, failure *error) {
    return probe_boards(pr, b, 1, &told->reply, error) && probe_explain(pr, b, told, error);
}

bool probe_blame_key(const probe *pr, const board *b, const probe_report *told, failure *error) {
    g_autofree char *what = g_strchomp(g_strconcat(told->what, "\n", told->details, NULL));
    return key_fail(pr->v->p, b, "reference", what, error);
}
