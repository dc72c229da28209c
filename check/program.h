/* Somebody's solution, built and ready to run. */
#ifndef CHECK_PROGRAM_H
#define CHECK_PROGRAM_H

#include "puzzles/puzzle.h"

#include <glib.h>

typedef enum {
    RUN_PLAIN,     /* one board in a new process, as the judge does: the source of every verdict */
    RUN_WARM,      /* many boards in one runtime, only to pass those that give no trouble */
    RUN_SANITIZED, /* under ASan and UBSan */
    RUN_MODES
} run_mode;

typedef enum { ENTRY_MAIN, ENTRY_FUNCTION, ENTRY_UNKNOWN } entry;

typedef struct {
    double seconds;
    size_t bytes;
} limits;

typedef struct {
    const puzzle *p;
    const char *path;           /* a source file or an executable; or else */
    const char *const *command; /* ends with NULL */
    limits given;               /* 0 for the judge's, with the language's allowance */
} program_request;

typedef struct {
    const puzzle *p;
    const struct language *language;
    char *name;       /* the file's, or the command's */
    char *folder;     /* scratch; it goes with the program */
    char *home;       /* where the source came from */
    char *source;     /* the cleaned text, or NULL */
    const char *copy; /* its name in the scratch folder */
    entry enters;
    limits allowed;
    GStrv commands[RUN_MODES]; /* NULL for a mode that it lacks */
    /* Filling a large stack takes a JVM seconds, so `commands` give it a small one. This gives the
     * judge's, for a run that overflows that. NULL in other languages. */
    GStrv deep_command;
    size_t runtime_stack_bytes;     /* where a runtime is told its stack's size, or 0 */
    const char *const *environment; /* added to every run's, or NULL */
    bool runs_uncalled_function;    /* a command names a source with a solution() and no input */
    char *note;                     /* why it lacks one that it should have, or NULL */
} program;

/* Reads it and tells its language. */
program *program_open(const program_request *request, failure *why);

/* How the source looks to be entered. ENTRY_UNKNOWN means that it may be either way. */
entry program_guess_entry(const program *prog);

/* A sentence on why it may never see the board, or NULL. Only a guess, from its source. */
char *program_input_doubt(const program *prog);

/* Fails with STATUS_BAD_INPUT, and says how to have a command's solution() called. */
bool program_fail_uncalled(const program *prog, const char *symptom, failure *why);

/* The size of its stack. */
size_t program_stack_bytes(const program *prog);

/* Sets `commands`. May be called again for the other entry. */
bool program_build(program *prog, entry enters, failure *why);

/* A compiler's or a runtime's message, with the user's file name for that of the scratch copy. */
char *program_own_words(const program *prog, const char *message);

void program_free(program *prog);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(program, program_free)

#endif
