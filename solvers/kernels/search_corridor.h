/* Corridors, read straight from the board's bytes. A state is in a corridor if the piece cannot
 * slide sideways from it. Then it cannot turn either, so it can only go on or back. */
#ifndef SOLVERS_KERNELS_SEARCH_CORRIDOR_H
#define SOLVERS_KERNELS_SEARCH_CORRIDOR_H

#include "solvers/kernels/search_knot.h"

typedef struct {
    int slides;    /* to the corridor's last state */
    bool leads_on; /* or else a wall is next */
} corridor;

/* Whether eight cells of a row are free, with walls above and below them all. */
INLINE bool is_walled_stretch(const uint8_t *first, ptrdiff_t side) {
    return (eight_cells(first - side) & ~eight_cells(first) & eight_cells(first + side)) ==
           EACH_BYTE;
}

/* Follows the corridor from a state in it, by steps of 1 or -1 along the piece. */
INLINE corridor corridor_follow(const gt_board *board, int x, int y, bool upright, int step) {
    enum { BOTH_SIDES = 3, STRETCH = 8 };
    const int side = board->cols, line = upright ? x : y;
    const int head = (upright ? y : x) + (step > 0 ? PIECE_LENGTH - 2 : -1);
    const int room = step > 0 ? side - 1 - head : head;
    const ptrdiff_t across = upright ? 1 : side, along = upright ? side : 1, ahead = step * along;
    const ptrdiff_t before = line > 0 ? -across : 0, after = line < side - 1 ? across : 0;
    const uint8_t *cell = board->wall + line * across + head * along;

    /* Which sides are shut: by the board's edge, beside the head, and beside the cell behind it. */
    const unsigned edges = !before + 2U * !after;
    unsigned at_head = cell[before] + 2U * cell[after];
    unsigned behind = PIECE_LENGTH > 2 ? cell[before - ahead] + 2U * cell[after - ahead] : 0;
    int slides = 0;
    for (; !upright && !edges && slides + STRETCH <= room &&
           is_walled_stretch(step > 0 ? cell + 1 : cell - STRETCH, side);
         slides += STRETCH) {
        cell += STRETCH * ahead;
        at_head = BOTH_SIDES;
    }
    for (; slides < room && !cell[ahead]; slides++) {
        cell += ahead;
        const unsigned next = cell[before] + 2U * cell[after];
        if ((edges | behind | at_head | next) != BOTH_SIDES)
            return (corridor){slides, true};
        behind = PIECE_LENGTH > 2 ? at_head : 0;
        at_head = next;
    }
    return (corridor){slides, false};
}

#endif
