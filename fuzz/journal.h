/* A file that a campaign and one target process both map. The campaign writes which variants play.
 * The target writes what it has tried and what it is doing, so that however it dies, under
 * whichever engine, the variant and the inputs that led there are known. */
#ifndef FUZZ_JOURNAL_H
#define FUZZ_JOURNAL_H

#include "fuzz/recipe.h"
#include "solvers/registry.h"

#include <signal.h>

#define JOURNAL_VARIABLE "GRIDTRIAL_JOURNAL"

typedef enum { FAULT_NONE, FAULT_WRONG, FAULT_CRASH, FAULT_SLOW, FAULT_MEMORY, FAULT_LEAK } fault;

/* These come from a person or the machine, so they say nothing about the code that was running. */
static inline bool is_outside_signal(int number) {
    return number == SIGKILL || number == SIGTERM || number == SIGINT || number == SIGHUP ||
           number == SIGXFSZ;
}

/* Opens the account of a wrong answer from the calls that look for a leak. */
#define ON_REPEATED_CALL "is right on its first call, but on a repeated call "

enum { NAME_BYTES = 256, RECENT_INPUTS = 300, NOBODY = -1 };

/* For a variant that is not what the campaign is about, for any other, and for one that is. */
#define SHARE_SMALL 0.1
#define SHARE_USUAL 3.0
#define SHARE_LARGE 10.0

typedef struct {
    char name[NAME_BYTES];
    /* It sits boards out while it has had more than this many times the time of `reference` in
     * their band. 0 lets it play them all. */
    double share;
    int32_t max_side;     /* 0 for any */
    int32_t largest_side; /* of the boards that it has answered */
    uint64_t answered;
} player;

typedef struct {
    uint64_t runs, judge_boards, by_band[BAND_COUNT];
    int64_t largest_side, largest_answer;
} tally;

typedef struct {
    uint32_t length;
    uint8_t bytes[MAX_INPUT_BYTES];
} saved_input;

typedef struct {
    double seconds; /* of processor time, for one call; 0 for the default */
    int32_t player_count;
    player players[MAX_VARIANTS]; /* `reference` is the first */

    tally tried;
    uint64_t repeats;         /* runs of the same input as the run before */
    volatile int32_t playing; /* an index into `players`, or NOBODY */
    volatile fault seen;      /* FAULT_NONE if the process was killed without warning */
    volatile bool has_died;   /* after which nothing more is written */
    saved_input largest;      /* the most likely to have left something behind */
    saved_input recent[RECENT_INPUTS];
} journal;

/* The input of `age` runs ago. */
static inline const saved_input *journal_input(const journal *j, uint64_t age) {
    return &j->recent[(j->tried.runs - 1 - age) % RECENT_INPUTS];
}

#endif
