/* What differs between the languages: one table entry and one build function each. */
#ifndef CHECK_LANGUAGE_H
#define CHECK_LANGUAGE_H

#include "check/program.h"
#include "check/source.h"

/* A limit becomes `factor` times the judge's, plus `extra`. */
typedef struct {
    double factor, extra;
} allowance;

typedef struct language {
    const char *name;
    const char *suffixes[6];
    const char *tools[3]; /* that must be installed */
    allowance seconds, megabytes;
    /* Where the runtime holds its heap to the limit, what it may use beside the heap. */
    int runtime_megabytes;
    lexicon words;
    /* Regular expressions for a source, and for what a run prints on standard error. */
    const char *defines_solution, *reads_input, *out_of_memory;
    bool (*build)(program *prog, failure *why);
} language;

extern const language c_language, cpp_language, python_language, java_language, javascript_language;

/* The judge's --stack-size for Node. Every runtime that holds its heap to a limit gets this much.
 */
enum { RUNTIME_STACK_MEGABYTES = 64 };

/* Writes a file in the scratch folder, and returns its path. */
char *language_write(const program *prog, const char *name, const char *text, failure *why);

/* The same for the source itself, whose name there becomes the program's `copy`. */
char *language_write_copy(program *prog, const char *name, const char *text, failure *why);

/* Runs a command that checks the source's syntax, and returns what it prints. */
char *language_parse(const program *prog, const char *const *command, failure *why);

/* Both lists end with NULL; the second may be NULL. */
GStrv words_join(const char *const *first, const char *const *second);
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The mode that an adapter takes to screen this program. */
static inline const char *adapter_warm_mode(const program *prog) {
    return prog->enters == ENTRY_FUNCTION ? "warm-call" : "warm-main";
}

#endif
