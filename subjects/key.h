/* The answer key of a user's puzzle: its `reference`, or a program that the user trusts. Nothing
 * vouches for either, so it runs only under the guard, and whatever goes wrong with it is
 * STATUS_BAD_INPUT with the board that shows it: never a subject's fault. */
#ifndef SUBJECTS_KEY_H
#define SUBJECTS_KEY_H

#include "base/process/process.h"
#include "subjects/variants/registry.h"

/* Whether right answers come from here, and not from a built-in `reference`. */
bool key_is_users(const puzzle *p);

/* Makes `ask` the key of every puzzle, until it is called with NULL. */
typedef bool trusted_answer(void *context, const board *b, int64_t *answer, failure *error);
void key_trust(trusted_answer *ask, void *context);
bool key_is_trusted_program(void);

/* Fails unless the puzzle has a key. */
bool key_exists(const puzzle *p, failure *error);

/* As a variant would give them. `reference` is asked twice for each. */
bool key_answers(const puzzle *p, const board *boards, size_t count, int64_t *answers,
                 failure *error);

/* For code that cannot fail. A board is asked about only once; a fault gives GT_UNREACHABLE here,
 * and fails every later call above. */
int64_t key_recall(const puzzle *p, const board *b);

/* Fails unless the key, in a fresh process, gives this printed answer again. */
bool key_repeats(const puzzle *p, const board *b, int64_t printed, failure *error);

/* Runs `work` in a child, where it may call key_ask and the puzzle's .valid on boards of up to
 * `most_cells`. Beyond the time of one such call, it may take `seconds` between two. */
typedef struct {
    const puzzle *p;
    size_t most_cells;
    double seconds;
    void (*work)(void *context, FILE *reply);
    void *context;
} key_job;
bool key_consult(const key_job *job, process_result *ran, failure *error);
/* Whether this process is such a child. */
bool key_is_consulting(void);
int64_t key_ask(const board *b);
/* Ends the child unless `reference` gives that answer again. */
void key_ask_again(const board *b, int64_t answer);

/* Fails with "WHO WHAT", and shows the board or says where it is saved. */
bool key_fail(const puzzle *p, const board *b, const char *who, const char *what, failure *error);

#endif
