#include "fuzz/campaign/coverage.h"

#include "base/files.h"
#include "base/places.h"
#include "base/progress.h"
#include "fuzz/campaign/triage.h"
#include "fuzz/inputs.h"
#include "fuzz/probe.h"

enum { TOOL_SECONDS = 60, MOST_REPLAYS = 4 };

static const program_kind COVERAGE_PROGRAM = {
    "clang -O1 -fprofile-instr-generate -fcoverage-mapping" FOR_FUZZING,
    SANITIZED " -fprofile-instr-generate", "fuzz/targets/replay.c"};

static bool run_tool(const char *const *argv, const char *const *settings, process_result *ran,
                     failure *error) {
    const process_spec spec = {.argv = argv,
                               .environment = settings,
                               .log_path = settings ? "/dev/null" : NULL,
                               .own_seconds = TOOL_SECONDS,
                               .stack_bytes = TARGET_STACK_BYTES};
    return process_run_tool(&spec, ran, error);
}

/* Every variant gets its full share here, so one may fail that the engines had not caught. */
static bool replay_once(campaign *c, target_state *k, const char *program, const char *stem,
                        bool *has_died, failure *error) {
    g_autofree char *packed = g_strconcat(stem, ".hex", NULL);
    const char *journal_path = text_intern("%s.journal", stem);
    g_autoptr(GPtrArray) inputs = inputs_new();
    inputs_add_folder(inputs, campaign_path(c, "corpus", k));
    g_autofree journal *draft = target_journal(k);
    draft->seconds = FULL_SECONDS;
    for (int32_t i = 1; i < draft->subject_count; i++)
        draft->subjects[i].share = SHARE_USUAL;
    journal *j = journal_create(journal_path, draft, error);
    g_auto(word_list) settings = target_environment(journal_path, false);
    words_add(&settings, "LLVM_PROFILE_FILE=%s.profraw", stem);
    g_auto(process_result) ran = {0};
    bool done = j && inputs_save_hex(inputs, packed, error) &&
                run_tool(WORDS(program, packed), settings.items, &ran, error);
    *has_died = j && j->running != NOBODY && ran.ending != PROCESS_STOPPED;
    if (*has_died)
        done = triage_keep(c, k, target_subject(k, j->subjects[j->running].name), j, error) &&
               triage_suspects(c, k, error);
    journal_close(j);
    return done;
}

static bool replay_corpus(campaign *c, target_state *k, const char *program, const char *stem,
                          failure *error) {
    bool has_died = true;
    for (int replays = 0; has_died && replays < MOST_REPLAYS && !k->is_over; replays++)
        if (!replay_once(c, k, program, stem, &has_died, error))
            return false;
    return !has_died || fail_to_run(error, "the replay of %s keeps failing", target_name(&k->t));
}

static bool was_tried(const campaign *c, const variant *v) {
    const fuzzed_subject *e = target_subject(campaign_target(c, v->p->name), v->name);
    return e && !e->is_out;
}

/* What to call a file, or NULL if it serves only variants that were not tried. */
static const char *shown_name(const campaign *c, const char *path, bool was_entered) {
    bool is_idle = !was_entered && c->options->variants[0];
    for (const puzzle *const *p = puzzles; *p; p++) {
        const variant_list all = registry_list(*p);
        for (size_t i = 0; i < all.count; i++) {
            const variant *v = all.items[i];
            g_autofree char *source =
                g_canonicalize_filename(v->source, v->from_user ? NULL : place_data(NULL));
            if (!g_str_equal(source, path))
                continue;
            if (was_tried(c, v))
                return v->source;
            is_idle = true;
        }
    }
    const char *own = path_within(place_data(NULL), path);
    return is_idle ? NULL : own ? own : path;
}

static void add_row(const campaign *c, const json_t *file, json_t *rows) {
    const char *name;
    json_int_t lines, lines_covered, branches, branches_covered;
    if (json_unpack((json_t *)file, "{ss s{s{sI sI} s{sI sI}}}", "filename", &name, "summary",
                    "lines", "count", &lines, "covered", &lines_covered, "branches", "count",
                    &branches, "covered", &branches_covered) != 0)
        return;
    g_autofree char *path = g_canonicalize_filename(name, NULL);
    const char *shown = shown_name(c, path, lines_covered > 0);
    if (lines > 0 && shown)
        json_array_append_new(rows, json_pack("{so sI sI sI sI}", "file", json_text(shown), "lines",
                                              lines, "lines_covered", lines_covered, "branches",
                                              branches, "branches_covered", branches_covered));
}

static bool run_llvm_cov(const char *verb, const char *option, const char *const *common,
                         process_result *ran, failure *error) {
    g_auto(GStrv) argv =
        words_join(WORDS("llvm-cov", verb, option,
                         "-ignore-filename-regex=/(include/gridtrial|base|puzzles)/[a-z_]+\\.h$"),
                   common);
    return run_tool((const char *const *)argv, NULL, ran, error);
}

static bool report(campaign *c, const char *const *common, failure *error) {
    g_auto(process_result) totals = {0}, listing = {0};
    if (!run_llvm_cov("export", "-summary-only", common, &totals, error) ||
        !run_llvm_cov("show", "-show-instantiations=false", common, &listing, error))
        return false;
    json_auto_t *exported = json_loads(totals.output->str, 0, NULL);
    json_t *rows = json_array();
    const json_t *files =
        json_object_get(json_array_get(json_object_get(exported, "data"), 0), "files");
    FOR_EACH_JSON (file, files)
        add_row(c, file, rows);
    json_object_set_new(c->summary, "coverage", rows);
    return file_write_in(c->folder, "coverage.txt", listing.output->str, error);
}

static bool measure(campaign *c, const char *scratch, failure *error) {
    const char *profile = path_of(scratch, "profile");
    g_auto(word_list) merge = words_new(WORDS("llvm-profdata", "merge", "-o", profile));
    g_auto(word_list) common = words_new(WORDS("-instr-profile", profile));
    guint measured = 0;
    FOR_EACH (target_state, k, c->targets) {
        if (k->is_over || k->tried.runs == 0)
            continue;
        const char *stem = path_of(scratch, target_name(&k->t));
        const char *program = target_program(&k->t, &COVERAGE_PROGRAM, error);
        if (!program || !replay_corpus(c, k, program, stem, error))
            return false;
        words_add(&merge, "%s.profraw", stem);
        words_add(&common, "%s%s", measured++ ? "-object=" : "", program);
    }
    g_auto(process_result) merged = {0};
    return measured == 0 ||
           (run_tool(merge.items, NULL, &merged, error) && report(c, common.items, error));
}

bool coverage_measure(campaign *c, failure *error) {
    progress_say("Measuring coverage");
    scratch_folder scratch = folder_make_scratch(error);
    const bool measured = scratch && measure(c, scratch, error);
    if (!measured && error->code != STATUS_INTERRUPTED)
        campaign_warn(c, "coverage was not measured: %s", error->message);
    return measured || error->code != STATUS_INTERRUPTED;
}
