/* A puzzle of your own is one C file that describes the input and holds the answer key:
 *
 *     GT_PUZZLE(.name = "maze", .header = "rows cols", .min_side = 2, .max_side = 100,
 *               .cells = ". # S E", .free = ".", .wall = "#", .once = "S E");
 *     GT_VARIANT(.puzzle_name = "maze", .name = "reference", .solve = solve);
 */
#ifndef GRIDTRIAL_PUZZLE_H
#define GRIDTRIAL_PUZZLE_H

#include <gridtrial/solver.h>

typedef struct {
    const char *name; /* [a-z0-9_-]+ */
    /* The integers before the grid, laid out as in the input: "side", "k\ncols rows". Any name but
     * rows, cols and side is a parameter. */
    const char *header;
    int32_t min_side, max_side;
    const char *cells; /* symbols and ranges: ". # a..f", "-1..1" */
    const char *free;  /* the plainest cell */

    /* The rest is optional. */
    const char *title;
    double seconds;                       /* a program's limits; 2 s unless set */
    int32_t megabytes;                    /* 256 unless set */
    const char *parameters;               /* each one's range: "k 0..30, t 1..1000" */
    bool spaced;                          /* the cells of a row have spaces between them */
    const char *wall;                     /* the cell that blocks the way */
    const char *edge;                     /* the cell that fills the border */
    const char *once;                     /* the cells that occur exactly once: "S E" */
    const char *unreachable;              /* what is printed for GT_UNREACHABLE; "-1" unless set */
    bool (*valid)(const gt_board *board); /* any further rule of the judge */
    bool function; /* the judge calls solution(board, parameters...), and has no input file */
} gt_description;

/* Use GT_PUZZLE, which calls this before any GT_VARIANT of the file is registered. */
#ifdef __cplusplus
extern "C"
#endif
    __attribute__((visibility("default"))) void
    gt_describe(const gt_description *given);

#define GT_PUZZLE(...)                                                                             \
    static const gt_description gt_the_one_puzzle_of_this_file = {__VA_ARGS__};                    \
    __attribute__((constructor(101))) static void gt_describe_this_file(void) {                    \
        gt_describe(&gt_the_one_puzzle_of_this_file);                                              \
    }                                                                                              \
    struct gt_puzzle_takes_a_semicolon

#endif
