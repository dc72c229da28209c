/* A lane is one engine on one target. Lanes take turns on the cores, and each turn starts from the
 * target's one corpus, which is how the engines share what they find. */
#include "fuzz/campaign/schedule.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "base/units.h"
#include "fuzz/campaign/totals.h"
#include "fuzz/campaign/triage.h"

#include <unistd.h>

/* Every target gets a short first turn, so that a plain bug in the last one shows at once. */
static const double FIRST_TURN = 3, SHORTEST_TURN = 1, SHORTEST_NOISE_TURN = 0.05,
                    LONGEST_TURN = 60;
/* How long past its end a turn waits for an engine that has yet to run its corpus, or is stuck. */
static const double OVERTIME_SECONDS = 60;
static const double PARSER_WEIGHT = 0.4, NOISE_WEIGHT = 0.25;
enum { POLL_MICROSECONDS = 20000, PROGRESS_POINTS = 100 };
/* The lane that follows those of ENGINES. It has no corpus, edges or curve. */
enum { NOISE = ENGINE_COUNT };

typedef struct {
    target_state *k;
    size_t which;
    double weight, seconds_given;
} lane;

typedef struct {
    worker *w; /* NULL while the core is idle */
    lane *in;
    double ends;
    uint64_t last_run; /* the one that was running at the end */
    input_counts counted;
} turn;

typedef struct {
    campaign *c;
    GArray *lanes;
    turn *turns;
    rng random;
    double deadline, last_counted, last_saved;
} schedule;

static const engine *engine_of(const lane *l) {
    return l->which == NOISE ? &noise_engine : ENGINES[l->which];
}

static void add_lanes(schedule *s, size_t which) {
    const bool is_used = which == NOISE ? s->c->options->uses_noise : s->c->options->uses[which];
    for (guint i = 0; i < s->c->targets->len && is_used; i++) {
        target_state *k = s->c->targets->pdata[i];
        const lane added = {k, which,
                            which == NOISE ? NOISE_WEIGHT
                            : k->t.p       ? 1
                                           : PARSER_WEIGHT,
                            0};
        if (k->t.p || which != NOISE)
            g_array_append_val(s->lanes, added);
    }
}

static bool is_open(const lane *l) {
    return !l->k->is_over && !(l->which == NOISE && l->k->lacks_noise);
}

static lane *most_behind(const schedule *s) {
    lane *behind = NULL;
    FOR_EACH_IN (lane, l, s->lanes)
        if (is_open(l) &&
            (!behind || l->seconds_given / l->weight < behind->seconds_given / behind->weight))
            behind = l;
    return behind;
}

static bool is_at_work(const schedule *s, const target_state *k) {
    for (const turn *t = s->turns; t < s->turns + s->c->options->jobs; t++)
        if (t->w && t->in->k == k)
            return true;
    return false;
}

/* When the time is up, a target that has not run its corpus still gets a turn for that. */
static lane *next_lane(const schedule *s) {
    const double left = s->deadline - clock_now();
    lane *behind = most_behind(s);
    if (!behind || left > (behind->seconds_given > 0 ? SHORTEST_TURN / 2 : 0))
        return behind;
    FOR_EACH_IN (lane, l, s->lanes)
        if (left > -OVERTIME_SECONDS && is_open(l) && l->which != NOISE && !l->k->has_run_corpus &&
            !is_at_work(s, l->k))
            return l;
    return NULL;
}

static double turn_length(const schedule *s, const lane *l) {
    const campaign_options *options = s->c->options;
    double weights = 0;
    FOR_EACH_IN (const lane, each, s->lanes)
        weights += each->weight;
    double owed = options->seconds * options->jobs * l->weight / weights - l->seconds_given;
    const bool is_first = l->seconds_given == 0 && (l->which == NOISE || l->k->tried.runs == 0);
    if (is_first && s->c->targets->len > (guint)options->jobs)
        owed = MIN(owed, FIRST_TURN);
    /* An even split, so that no turn is left too short to be worth its start. */
    const double length = owed / (1 + (int)(owed / (LONGEST_TURN + 1)));
    const double shortest = l->which == NOISE ? SHORTEST_NOISE_TURN : SHORTEST_TURN;
    return MIN(MAX(length, shortest), MAX(s->deadline - clock_now(), POLL_MICROSECONDS / 1e6));
}

/* Building is not part of the campaign's time. */
static bool prepare(schedule *s, const lane *l, failure *error) {
    const double began = clock_now();
    if (l->seconds_given == 0)
        progress_say("Starting %s on %s", engine_of(l)->name, target_name(&l->k->t));
    const bool built = engine_prepare(engine_of(l), &l->k->t, error);
    s->deadline += clock_now() - began;
    s->last_counted += clock_now() - began;
    return built;
}

static bool begin_turn(schedule *s, turn *t, lane *l, failure *error) {
    if (!prepare(s, l, error))
        return false;
    const double length = turn_length(s, l);
    g_autofree journal *draft = target_journal(l->k);
    const char *corpus = campaign_path(s->c, "corpus", l->k);
    const char *workers = campaign_path(s->c, "workers", l->k);
    const char *folder = text_intern("%s/%d", workers, (int)(t - s->turns));
    const engine_job job = {&l->k->t, corpus, folder, length + 1, rng_below(&s->random, INT32_MAX)};
    *t = (turn){
        .w = worker_start(engine_of(l), &job, draft, error), .in = l, .ends = clock_now() + length};
    l->seconds_given += length;
    return t->w != NULL;
}

static void count_turn(campaign *c, turn *t) {
    const input_counts now = t->w->j->tried;
    target_state *k = t->in->k;
    if (t->in->which == NOISE) {
        k->small_boards += now.runs - t->counted.runs;
        t->counted = now;
        return;
    }
    c->runs[t->in->which] += now.runs - t->counted.runs;
    k->tried.runs += now.runs - t->counted.runs;
    k->tried.judge_boards += now.judge_boards - t->counted.judge_boards;
    for (int band = 0; band < BAND_COUNT; band++)
        k->tried.by_band[band] += now.by_band[band] - t->counted.by_band[band];
    k->tried.largest_side = MAX(k->tried.largest_side, now.largest_side);
    k->tried.largest_answer = MAX(k->tried.largest_answer, now.largest_answer);
    t->counted = now;
    const int64_t edges = worker_edges(t->w);
    k->edges[t->in->which] = MAX(k->edges[t->in->which], edges);
}

/* Sets *has_suspect if the target had died. Its inputs are then safe on disk. */
static bool end_turn(schedule *s, turn *t, bool *has_suspect, failure *error) {
    const bool gave_up = worker_is_done(t->w) && clock_now() < t->ends;
    bool ended = worker_stop(t->w, error);
    const journal *j = t->w->j;
    target_state *k = t->in->k;
    count_turn(s->c, t);
    k->lacks_noise = k->lacks_noise || (t->in->which == NOISE && gave_up && !j->has_died);
    for (int32_t i = 0; i < j->subject_count && t->in->which != NOISE; i++) {
        fuzzed_subject *e = target_subject(k, j->subjects[i].name);
        e->answered += j->subjects[i].answered;
        e->largest_side = MAX(e->largest_side, j->subjects[i].largest_side);
    }
    if (j->has_died) {
        *has_suspect = true;
        ended = triage_keep(s->c, k, target_subject(k, j->subjects[j->running].name), j, error) &&
                ended;
        t->in->seconds_given -= MAX(t->ends - clock_now(), 0);
    }
    g_clear_pointer(&t->w, worker_free);
    return ended;
}

static size_t things_learnt(const campaign *c) {
    return campaign_findings(c) + json_array_size(json_object_get(c->summary, "warnings"));
}

/* The target's other workers stop too, since they would only meet the same bug. The time is given
 * back only if something was learnt, which cannot go on for ever. */
static bool follow_up(schedule *s, target_state *k, failure *error) {
    for (turn *t = s->turns; t < s->turns + s->c->options->jobs; t++)
        if (t->w && t->in->k == k && !end_turn(s, t, &(bool){false}, error))
            return false;
    const size_t known = things_learnt(s->c);
    const double began = clock_now();
    const bool done = triage_suspects(s->c, k, error);
    if (things_learnt(s->c) > known)
        s->deadline += clock_now() - began;
    s->last_counted = clock_now();
    return done;
}

/* Acknowledged at once, so that a death that came just before Ctrl-C can still be followed up. */
static bool is_stopping(const schedule *s) {
    return interrupt_acknowledge() || (s->c->options->stops_at_first && campaign_findings(s->c));
}

/* The board that is running when the time is up gets its full limit: it may be hanging. */
static bool turn_is_over(const schedule *s, turn *t) {
    const uint64_t runs = t->w->j->tried.runs;
    const bool is_done = worker_is_done(t->w);
    target_state *k = t->in->k;
    k->has_run_corpus = k->has_run_corpus || worker_has_run_corpus(t->w);
    if (is_done || is_stopping(s) || clock_now() > t->ends + OVERTIME_SECONDS)
        return true;
    if (clock_now() > t->ends && (k->has_run_corpus || t->in->which == NOISE) && t->last_run == 0)
        t->last_run = runs;
    return t->last_run > 0 && runs > t->last_run;
}

static bool tend(schedule *s, turn *t, failure *error) {
    if (t->w && turn_is_over(s, t)) {
        bool has_suspect = false;
        if (!end_turn(s, t, &has_suspect, error) || (has_suspect && !follow_up(s, t->in->k, error)))
            return false;
    }
    lane *next = t->w || is_stopping(s) ? NULL : next_lane(s);
    return !next || begin_turn(s, t, next, error);
}

static bool show_progress(schedule *s, failure *error) {
    campaign *c = s->c;
    const double now = clock_now(), left = MAX(s->deadline - now, 0);
    uint64_t runs = 0;
    int64_t side = 0;
    for (turn *t = s->turns; t < s->turns + c->options->jobs; t++)
        if (t->w)
            count_turn(c, t);
    FOR_EACH (const target_state, k, c->targets) {
        runs += k->tried.runs + k->small_boards;
        side = MAX(side, k->tried.largest_side);
    }
    c->seconds_run += now - s->last_counted;
    s->last_counted = now;
    progress_show(1 - left / c->options->seconds, left, "%s inputs, sides to %d, %zu found",
                  count_text((double)runs).text, (int)side, campaign_findings(c));
    if (now - s->last_saved < MAX(1, c->options->seconds / PROGRESS_POINTS))
        return true;
    s->last_saved = now;
    totals_note_progress(c);
    return totals_save(c, error);
}

static bool tend_all(schedule *s, failure *error) {
    for (bool is_busy = true; is_busy;) {
        g_usleep(POLL_MICROSECONDS);
        is_busy = false;
        for (turn *t = s->turns; t < s->turns + s->c->options->jobs; t++) {
            if (!tend(s, t, error))
                return false;
            is_busy = is_busy || t->w;
        }
        if (!show_progress(s, error))
            return false;
    }
    return true;
}

/* A run that was killed leaves its workers' folders. */
static bool salvage(const campaign *c, failure *error) {
    FOR_EACH (const target_state, k, c->targets) {
        const char *workers = campaign_path(c, "workers", k);
        const char *corpus = campaign_path(c, "corpus", k);
        g_auto(GStrv) folders = folder_list(workers, "");
        for (GStrv folder = folders; *folder; folder++)
            if (!worker_salvage(*folder, corpus, error))
                return false;
        folder_remove(workers);
    }
    rmdir(path_of(c->folder, "workers"));
    return true;
}

bool schedule_turns(campaign *c, failure *error) {
    if (!salvage(c, error))
        return false;
    g_autoptr(GArray) lanes = g_array_new(FALSE, FALSE, sizeof(lane));
    g_autofree turn *turns = g_new0(turn, c->options->jobs);
    const double now = clock_now();
    schedule s = {c, lanes, turns, {c->options->seed}, now + c->options->seconds, now, now};
    add_lanes(&s, NOISE); /* first, since it needs no build */
    for (size_t which = 0; which < ENGINE_COUNT; which++)
        add_lanes(&s, which);
    const bool ran = tend_all(&s, error);
    for (turn *t = turns; t < turns + c->options->jobs; t++)
        if (t->w)
            end_turn(&s, t, &(bool){false}, NULL);
    totals_note_progress(c);
    return ran && salvage(c, error);
}
