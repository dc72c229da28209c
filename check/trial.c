#include "check/trial.h"

#include "base/files.h"
#include "check/sketch.h"
#include "puzzles/text.h"
#include "solvers/attempt.h"

#include <inttypes.h>

enum { REFERENCE_SECONDS = 120 };

trial *trial_new(const puzzle *p, const board *b, origin from, const char *name) {
    const gt_board view = board_view(b);
    const int64_t answer = registry_find(p, "reference", NULL)->is->solve(&view);
    if (answer == GT_NO_MEMORY)
        g_error("cannot allocate memory to solve a board");
    return trial_copy(&(trial){*b, puzzle_printed_answer(p, answer), from, (char *)name, false});
}

trial *trial_from_user(const puzzle *p, const board *b, const char *name, failure *why) {
    attempt tried;
    int64_t answer;
    if (!attempt_solve(registry_find(p, "reference", NULL), b,
                       (attempt_limits){.seconds = REFERENCE_SECONDS}, &tried, &answer, why))
        return NULL;
    if (tried.result == OUTCOME_OK)
        return trial_copy(
            &(trial){*b, puzzle_printed_answer(p, answer), FROM_USER, (char *)name, false});
    if (tried.result == OUTCOME_INTERRUPTED)
        fail(why, STATUS_INTERRUPTED, "interrupted");
    else
        fail(why, STATUS_CANNOT_RUN, "cannot find the right answer to %s: reference %s", name,
             tried.note);
    return NULL;
}

trial *trial_copy(const trial *t) {
    trial *copy = g_new(trial, 1);
    *copy = (trial){sketch_copy(&t->b), t->answer, t->from, g_strdup(t->name), t->is_repeat};
    return copy;
}

void trial_free(trial *t) {
    if (!t)
        return;
    board_clear(&t->b);
    g_free(t->name);
    g_free(t);
}

GPtrArray *trial_list_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)trial_free);
}

bool trial_save(const puzzle *p, const trial *t, const char *stem, failure *why) {
    g_autofree char *input_path = g_strconcat(stem, ".in", NULL);
    g_autofree char *answer_path = g_strconcat(stem, ".ans", NULL);
    g_autofree char *input = board_text(p, &t->b);
    g_autofree char *answer = g_strdup_printf("%" PRId64 "\n", t->answer);
    if (!input)
        return fail(why, STATUS_CANNOT_RUN, "cannot write %s: out of memory", input_path);
    return file_write(input_path, input, -1, why) && file_write(answer_path, answer, -1, why);
}
