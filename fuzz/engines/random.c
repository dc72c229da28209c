#include "fuzz/engines/engine.h"

static void describe(const engine_job *job, const char *program, word_list *argv,
                     word_list *settings) {
    (void)settings;
    words_add(argv, "%s", program);
    words_add(argv, "%u", job->seed);
}

const engine random_engine = {
    "random", {FOR_LIBFUZZER, SANITIZED, "fuzz/targets/random.c"}, .describe = describe};
