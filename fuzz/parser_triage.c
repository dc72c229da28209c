#include "fuzz/parser_triage.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/process.h"
#include "base/shell.h"
#include "fuzz/outcome.h"
#include "fuzz/probe.h"

static const double SHRINK_SECONDS = 10;
static const char NAME[] = "parser-crash";

static bool replay(const contest *k, const char *path, const GByteArray *text, bool wants_report,
                   process_result *ran, failure *why) {
    const char *program = target_program(&k->t, PROGRAM_REPLAY, why);
    g_autoptr(GStrvBuilder) settings = target_environment(NULL, wants_report);
    g_auto(GStrv) environment = g_strv_builder_end(settings);
    const process_spec spec = {.argv = (const char *[]){program, path ? path : "/dev/stdin", NULL},
                               .environment = (const char *const *)environment,
                               .input = text ? text->data : NULL,
                               .input_length = text ? text->len : 0};
    if (!program || !process_run(&spec, ran, why))
        return false;
    if (ran->ending == PROCESS_STOPPED)
        return fail(why, STATUS_INTERRUPTED, "interrupted");
    /* A sanitizer exits with 1. Any higher code is from the loader, or from opening the file. */
    const bool did_not_start = ran->ending == PROCESS_EXITED && ran->code > STATUS_FINDING;
    if (!did_not_start && !ended_from_outside(ran) && !sanitizer_gave_up(ran->errors->str))
        return true;
    g_autofree char *ending = process_describe(ran);
    return fail(why, STATUS_CANNOT_RUN, "cannot try the parser: its process %s\n%.1000s", ending,
                ran->errors->str);
}

bool parser_fails_on_file(const contest *k, const char *path, bool *fails, failure *why) {
    g_auto(process_result) ran = {0};
    const bool replayed = replay(k, path, NULL, false, &ran, why);
    *fails = !process_succeeded(&ran);
    return replayed;
}

static void cut_down(const contest *k, GByteArray *text) {
    const double deadline = clock_now() + SHRINK_SECONDS;
    for (guint span = text->len / 2; span > 0; span /= 2) {
        for (guint at = 0; at + span <= text->len && clock_now() < deadline;) {
            g_autoptr(GByteArray) rest =
                g_byte_array_append(g_byte_array_new(), text->data, text->len);
            g_byte_array_remove_range(rest, at, span);
            g_auto(process_result) ran = {0};
            if (!replay(k, NULL, rest, false, &ran, NULL))
                return;
            if (process_succeeded(&ran))
                at += span;
            else
                g_byte_array_remove_range(text, at, span);
        }
    }
}

static bool save(campaign *c, const contest *k, const GByteArray *text, failure *why) {
    g_autofree char *folder = g_build_filename(c->folder, "findings", NULL);
    g_autofree char *input = g_strdup_printf("%s/%s.in", folder, NAME);
    g_autofree char *story = g_strdup_printf("%s/%s.txt", folder, NAME);
    g_auto(process_result) ran = {0};
    if (!folder_make(folder, why) || !file_write(input, text->data, text->len, why) ||
        !replay(k, input, NULL, true, &ran, why))
        return false;
    const char *what = "fails on this text";
    g_autofree char *details = report_excerpt(ran.errors->str);
    g_autofree char *command =
        shell_line((const char *[]){target_program(&k->t, PROGRAM_REPLAY, NULL), input, NULL});
    g_autofree char *told = g_strdup_printf("crash: the parser %s: %s\n\n%s\nTo repeat it:\n  %s\n",
                                            what, input, details, command);
    json_array_append_new(json_object_get(c->summary, "findings"),
                          json_pack("{ss ss ss ss ss so so}", "name", NAME, "kind", "crash",
                                    "variant", "parser", "puzzle", "parser", "what", what,
                                    "details", json_text(details), "command", json_text(command)));
    outcome_show_finding(told);
    return file_write(story, told, -1, why) && outcome_save(c, why);
}

bool parser_triage(campaign *c, contest *k, const GPtrArray *inputs, failure *why) {
    if (inputs->len == 0)
        return true;
    g_autoptr(GByteArray) text =
        g_bytes_unref_to_array(g_bytes_ref(inputs->pdata[inputs->len - 1]));
    g_auto(process_result) ran = {0};
    if (!replay(k, NULL, text, false, &ran, why))
        return false;
    if (process_succeeded(&ran))
        return true;
    k->is_over = true;
    cut_down(k, text);
    return save(c, k, text, why);
}
