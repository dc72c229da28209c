/* Compares every variant with `reference` on every small board. */
#ifndef FUZZ_EXHAUSTIVE_H
#define FUZZ_EXHAUSTIVE_H

#include "subjects/variants/registry.h"

#include <glib.h>

typedef struct {
    const variant *v;
    int64_t answered; /* rightly */
    /* NULL, or what went wrong on its first bad board, by cells and then by walls, with that board
     * drawn. It is tried no further. */
    char *finding;
} exhaustive_score;

typedef struct {
    int32_t max_side;
    int64_t boards;
    size_t count;
    exhaustive_score *scores; /* `reference` is the first */
} exhaustive_result;

typedef struct {
    int32_t max_side; /* can only lower the puzzle's own limit */
    int jobs;
    const char *command_line;
    const char **folder; /* made for the first finding */
} exhaustive_options;

bool exhaustive_run(const puzzle *p, const exhaustive_options *options, exhaustive_result *result,
                    failure *error);

void exhaustive_result_clear(exhaustive_result *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(exhaustive_result, exhaustive_result_clear)

#endif
