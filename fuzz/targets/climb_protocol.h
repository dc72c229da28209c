/* The file that fuzz/campaign/slow.c shares with the program of fuzz/targets/climb.c. */
#ifndef FUZZ_TARGETS_CLIMB_PROTOCOL_H
#define FUZZ_TARGETS_CLIMB_PROTOCOL_H

#include "fuzz/targets/journal.h"

#include <string.h>

typedef struct {
    board shape; /* without its pointer */
    uint8_t cells[MAX_SQUARE_SIDE * MAX_SQUARE_SIDE];
} stored_board;

typedef struct {
    char variant[NAME_BYTES];
    double seconds; /* 0 only to measure `worst` */
    uint64_t seed;
    uint64_t most_work; /* the search ends with the first board that costs this much */

    stored_board worst; /* where the search starts, and its result */
    uint64_t work;      /* 0 if the variant has answered no board */
    uint64_t runs, edges;
    stored_board current; /* to blame if the process dies */
} climb_state;

static inline board stored_view(stored_board *stored) {
    board view = stored->shape;
    view.wall = stored->cells;
    return view;
}

static inline void store_board(stored_board *stored, const board *b) {
    stored->shape = *b;
    memcpy(stored->cells, b->wall, board_cells(b));
}

#endif
