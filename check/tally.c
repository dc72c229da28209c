#include "check/tally.h"

#include "base/clock.h"

enum { LEAST_RUNS = 4, TELLING_RUNS = 20, TELLING_SHOWINGS = 5, MOST_RUNS = 400 };
static const double STEADY_SECONDS = 0.5, MOST_SECONDS = 3;

static bool is_about_a_limit(const verdict *v) {
    return v->kind == FINDING_SLOW || v->kind == FINDING_MEMORY;
}

static bool comes_near(const program *prog, finding_kind kind, const verdict *v) {
    return kind == FINDING_SLOW ? 4 * v->cpu_seconds > prog->allowed.seconds
                                : kind == FINDING_MEMORY && 2 * v->peak_bytes > prog->allowed.bytes;
}

static bool is_enough(const tally *count, double seconds) {
    const frequency often = count->often;
    if (often.runs < 2)
        return false;
    if (count->is_borderline)
        return true;
    if (frequency_is_sometimes(often))
        return often.runs >= MOST_RUNS || (often.runs >= LEAST_RUNS && seconds > MOST_SECONDS) ||
               (often.runs >= TELLING_RUNS && often.showed >= TELLING_SHOWINGS);
    if (is_about_a_limit(&count->same) || count->same.mode == RUN_SANITIZED)
        return true;
    return often.runs >= TELLING_RUNS ||
           seconds > (often.runs >= LEAST_RUNS ? STEADY_SECONDS : 2 * STEADY_SECONDS);
}

bool tally_runs(const program *prog, const trial *t, tally *count, failure *why) {
    for (const double began = clock_now(); !is_enough(count, clock_now() - began);) {
        verdict v;
        if (!verdict_get(prog, count->same.mode, t, &v, why))
            return false;
        count->often.runs++;
        if (verdict_same_failure(&count->same, &v)) {
            count->often.showed++;
            count->same = v;
            continue;
        }
        count->is_borderline = comes_near(prog, count->same.kind, &v);
        if (v.failed)
            count->other = v;
    }
    return true;
}
