/* generate/recipe/mutate.h as a library for afl-fuzz. GRIDTRIAL_PUZZLE names the puzzle. */
#include "base/clock.h"
#include "generate/recipe/mutate.h"

#include <stdlib.h>
#include <string.h>

/* AFL++ would stay for thousands of runs on one input, however large its board. */
enum { RUNS_PER_INPUT = 48 };

/* A puzzle's file is linked in for its description. Its variants are of no use here. */
void gt_register(const gt_variant *spec, const char *source) {
    (void)spec, (void)source;
}

void *afl_custom_init(void *afl, unsigned seed) {
    (void)afl;
    static mutator m;
    const char *name = getenv("GRIDTRIAL_PUZZLE");
    m = (mutator){.p = name ? puzzle_find(name, NULL) : NULL, .random = {seed}};
    return m.p ? &m : NULL;
}

unsigned afl_custom_fuzz_count(void *state, const uint8_t *bytes, size_t length) {
    (void)state, (void)bytes, (void)length;
    return RUNS_PER_INPUT;
}

size_t afl_custom_fuzz(void *state, const uint8_t *bytes, size_t length, uint8_t **mutated,
                       const uint8_t *other, size_t other_length, size_t room) {
    (void)other, (void)other_length;
    static uint8_t copy[MAX_INPUT_BYTES];
    length = length < sizeof copy ? length : sizeof copy;
    memcpy(copy, bytes, length);
    *mutated = copy;
    return mutate_input(state, copy, length, room < sizeof copy ? room : sizeof copy, clock_now());
}

void afl_custom_deinit(void *state) {
    (void)state;
}
