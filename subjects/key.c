#include "subjects/key.h"

#include "base/files.h"
#include "base/places.h"
#include "puzzles/text.h"
#include "subjects/blame.h"
#include "subjects/variants/attempt.h"

#include <sys/mman.h>
#include <unistd.h>

enum { MOST_SHOWN_BYTES = 1500, KEY_STACK_BYTES = 512 << 20, JUDGE_TIMES = 2 };
static const double LEAST_SECONDS = 5, SECONDS_PER_CELL = 1e-5;

/* What the child is doing, in memory that outlives it. */
typedef struct {
    volatile int64_t calls; /* each has the whole time limit */
    bool in_valid, has_finished;
    char what[256]; /* a fault that it saw itself */
    int32_t rows, cols;
    int32_t symbol[];
} whereabouts;

static trusted_answer *trusted;
static void *trusted_context;
static GHashTable *known_answers; /* by the board's hash */
static failure first_fault;
/* These are set only in the child. */
static whereabouts *here;
static const puzzle *consulted;
static board_rule *users_valid;

bool key_is_users(const puzzle *p) {
    return trusted || p->symbols;
}

void key_trust(trusted_answer *ask, void *context) {
    trusted = ask;
    trusted_context = context;
}

bool key_is_trusted_program(void) {
    return trusted != NULL;
}

bool key_is_consulting(void) {
    return here != NULL;
}

bool key_exists(const puzzle *p, failure *error) {
    if (first_fault.code != STATUS_OK)
        return fail(error, first_fault.code, "%s", first_fault.message);
    return trusted || registry_role(p, ROLE_REFERENCE) ||
           fail_input(error,
                      "%s has no answer key. Add GT_VARIANT(.puzzle_name = \"%s\", .name = "
                      "\"reference\", .solve = ...), or use `gridtrial check --against PROGRAM`",
                      puzzle_word(p), p->name);
}

bool key_fail(const puzzle *p, const board *b, const char *who, const char *what, failure *error) {
    g_autofree char *text = board_text(p, b);
    fail_input(error,
               "%s: %s %s\nThat is a fault of the puzzle's own file or key, on this %d×%d board",
               puzzle_word(p), who, what, b->rows, b->cols);
    if (board_side(b) > p->judge.max_side)
        fail_more(error, ", which is larger than its .max_side");
    if (strlen(text) <= MOST_SHOWN_BYTES)
        return fail_more(error, ":\n%s", g_strchomp(text));
    const char *cache = place_cache(NULL);
    g_autofree char *path =
        cache ? g_strdup_printf("%s/%s-%016" PRIx64 ".in", cache, p->name, board_hash(b)) : NULL;
    return fail_more(error, ": %s",
                     path && file_write(path, text, -1, NULL) ? path : "it could not be saved");
}

static void note_board(const gt_board *b, bool in_valid) {
    here->calls++;
    here->in_valid = in_valid;
    here->rows = b->rows;
    here->cols = b->cols;
    memcpy(here->symbol, b->cell,
           ((size_t)b->rows * (size_t)b->cols + MAX_PARAMETERS) * sizeof *b->cell);
}

static bool watched_valid(const gt_board *b) {
    note_board(b, true);
    return users_valid(b);
}

int64_t key_ask(const board *b) {
    const gt_board view = board_view(b);
    note_board(&view, false);
    const int64_t answer = registry_role(consulted, ROLE_REFERENCE)->spec->solve(&view);
    if (memcmp(here->symbol, b->symbol, board_symbol_bytes(b)) != 0)
        g_strlcpy(here->what, "writes to the board, which is const", sizeof here->what);
    else if (answer == GT_NO_MEMORY)
        g_strlcpy(here->what, "answers GT_NO_MEMORY, which is -2", sizeof here->what);
    if (*here->what)
        _exit(STATUS_BAD_INPUT);
    return answer;
}

static void say_change(char *what, size_t size, const puzzle *p, int64_t first, int64_t second) {
    snprintf(what, size, "changes its answer, from %s to %s; does it keep state between calls?",
             puzzle_answer_text(p, first).text, puzzle_answer_text(p, second).text);
}

void key_ask_again(const board *b, int64_t answer) {
    const int64_t again = key_ask(b);
    if (again == answer)
        return;
    say_change(here->what, sizeof here->what, consulted, puzzle_printed_answer(consulted, answer),
               puzzle_printed_answer(consulted, again));
    _exit(STATUS_BAD_INPUT);
}

typedef struct {
    const key_job *job;
    whereabouts *shared;
} consultation;

/* The child has its own copy of the puzzle, so it may put itself between that and .valid. */
static void consult(void *context, FILE *reply) {
    const consultation *c = context;
    here = c->shared;
    consulted = c->job->p;
    users_valid = alphabet_wrap_valid(consulted->symbols, watched_valid);
    c->job->work(c->job->context, reply);
    here->has_finished = true;
}

static bool explain(const puzzle *p, whereabouts *at, const process_result *ran, failure *error) {
    const char *who = at->in_valid ? ".valid" : "reference";
    if (ran->ending == PROCESS_STOPPED || ended_from_outside(ran) || at->rows == 0)
        return process_fail(ran, who, error);
    auto_board whole = symbols_load(p->symbols, at->rows, at->cols, at->symbol);
    g_autofree char *what = g_strconcat(ran->ending == PROCESS_TIMED_OUT   ? "hangs: it "
                                        : ran->ending == PROCESS_SIGNALLED ? "crashes: it "
                                                                           : "",
                                        process_describe(ran), NULL);
    return key_fail(p, &whole, who, *at->what ? at->what : what, error);
}

static double seconds_for(const puzzle *p, size_t cells) {
    return MAX(LEAST_SECONDS, JUDGE_TIMES * p->judge.seconds) + SECONDS_PER_CELL * (double)cells;
}

bool key_consult(const key_job *job, process_result *ran, failure *error) {
    const size_t bytes = sizeof *here + (job->most_cells + MAX_PARAMETERS) * sizeof(int32_t);
    consultation c = {job, shared_memory(bytes)};
    const process_spec spec = {.function = consult,
                               .context = &c,
                               .discard_output = true,
                               .drops_old_errors = true,
                               .own_seconds = job->seconds + seconds_for(job->p, job->most_cells),
                               .heartbeat = &c.shared->calls,
                               .memory_bytes = default_memory_budget(),
                               .stack_bytes = KEY_STACK_BYTES,
                               .output_bytes = default_memory_budget()};
    const bool ended_well =
        process_run(&spec, ran, error) && ((process_succeeded(ran) && c.shared->has_finished) ||
                                           explain(job->p, c.shared, ran, error));
    munmap(c.shared, bytes);
    return ended_well;
}

typedef struct {
    const board *boards;
    size_t count;
    int64_t *answers;
} questions;

/* The second round goes backwards, so that each board follows another one than before. */
static void answer_twice(void *context, FILE *reply) {
    const questions *q = context;
    for (size_t i = 0; i < q->count; i++)
        q->answers[i] = key_ask(&q->boards[i]);
    for (size_t i = q->count; i-- > 0;)
        key_ask_again(&q->boards[i], q->answers[i]);
    fwrite(q->answers, sizeof *q->answers, q->count, reply);
}

bool key_answers(const puzzle *p, const board *boards, size_t count, int64_t *answers,
                 failure *error) {
    if (!key_exists(p, error))
        return false;
    key_job job = {p, .work = answer_twice, .context = &(questions){boards, count, answers}};
    for (size_t i = 0; i < count; i++) {
        if (trusted && !trusted(trusted_context, &boards[i], &answers[i], error))
            return false;
        job.most_cells = MAX(job.most_cells, board_cells(&boards[i]));
    }
    g_auto(process_result) ran = {0};
    if (!trusted && !key_consult(&job, &ran, error))
        return false;
    if (ran.reply)
        memcpy(answers, ran.reply->str, MIN(ran.reply->len, count * sizeof *answers));
    known_answers = known_answers ? known_answers : g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < count; i++)
        g_hash_table_insert(known_answers, GSIZE_TO_POINTER(board_hash(&boards[i])),
                            GSIZE_TO_POINTER(answers[i]));
    return true;
}

int64_t key_recall(const puzzle *p, const board *b) {
    if (here)
        return key_ask(b);
    gpointer known;
    if (known_answers &&
        g_hash_table_lookup_extended(known_answers, GSIZE_TO_POINTER(board_hash(b)), NULL, &known))
        return (int64_t)GPOINTER_TO_SIZE(known);
    int64_t answer = GT_UNREACHABLE;
    failure error;
    if (!key_answers(p, b, 1, &answer, &error) && error.code == STATUS_BAD_INPUT)
        first_fault = error;
    return answer;
}

bool key_repeats(const puzzle *p, const board *b, int64_t printed, failure *error) {
    int64_t answer = 0;
    if (!key_is_users(p))
        return true;
    if (!key_answers(p, b, 1, &answer, error))
        return false;
    char what[sizeof here->what];
    say_change(what, sizeof what, p, printed, puzzle_printed_answer(p, answer));
    return puzzle_printed_answer(p, answer) == printed ||
           key_fail(p, b, trusted ? "the program of --against" : "reference", what, error);
}
