/* A knot is 8x8 cells, read straight from the board's bytes into one word: byte x is a column, and
 * its bit y is a row. That is room enough for a bend or a junction of corridors. */
#ifndef SOLVERS_KERNELS_SEARCH_KNOT_H
#define SOLVERS_KERNELS_SEARCH_KNOT_H

#include "solvers/kernels/search_pack.h"

/* The inner columns and rows, from which every move can be seen. */
enum { KNOT_SIDE = 8, FIRST_INNER = 2, LAST_INNER = KNOT_SIDE - PIECE_LENGTH };

#define EACH_BYTE UINT64_C(0x0101010101010101)

/* A word of flat states, and one of upright ones. */
typedef uint64_t knot_states __attribute__((vector_size(16)));

typedef struct {
    knot_states fits, in_corridor;
    uint64_t inner;
    int left, top;
} knot;

/* The states that one turn reaches, and perhaps some that are a slide away or in `from`. */
INLINE knot_states piece_turns_in_knot(knot_states from, knot_states fits);

/* These four slide every state: along itself or sideways, and back (west or north) or on. */
INLINE knot_states slid_on(knot_states from) {
    return from << (knot_states){KNOT_SIDE, 1} & ~(knot_states){0, EACH_BYTE};
}

INLINE knot_states slid_back(knot_states from) {
    return (from & ~(knot_states){0, EACH_BYTE}) >> (knot_states){KNOT_SIDE, 1};
}

INLINE knot_states slid_sideways_on(knot_states from) {
    return from << (knot_states){1, KNOT_SIDE} & ~(knot_states){EACH_BYTE, 0};
}

INLINE knot_states slid_sideways_back(knot_states from) {
    return (from & ~(knot_states){EACH_BYTE, 0}) >> (knot_states){1, KNOT_SIDE};
}

INLINE knot_states slid_sideways(knot_states from) {
    return slid_sideways_on(from) | slid_sideways_back(from);
}

INLINE knot_states other_way_up(knot_states from) {
    return (knot_states){from[1], from[0]};
}

INLINE uint64_t knot_anchors(knot_states of) {
    return (of | other_way_up(of))[0];
}

INLINE uint64_t eight_cells(const uint8_t *first) {
    uint64_t cells;
    memcpy(&cells, first, sizeof cells);
    return cells;
}

static inline uint64_t knot_free_cells(const gt_board *board, int left, int top) {
    const ptrdiff_t side = board->cols;
    if (side < KNOT_SIDE) {
        uint64_t cells = 0;
        for (ptrdiff_t at = 0; at < side * side; at++)
            cells |= (uint64_t)!board->wall[at] << (at % side * KNOT_SIDE + at / side);
        return cells;
    }
    uint64_t walls = 0;
    UNROLLED
    for (int y = KNOT_SIDE - 1; y >= 0; y--)
        walls += walls + eight_cells(board->wall + (top + y) * side + left);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? ~__builtin_bswap64(walls) : ~walls;
}

/* The knot at (left, top), moved where need be to lie on the board. */
INLINE knot knot_at(const gt_board *board, int left, int top) {
    enum { ALL_ROWS = 0xFF, OUTER = KNOT_SIDE - 1 - LAST_INNER };
    const int last = most(board->cols - KNOT_SIDE, 0);
    knot k = {.left = most(0, least(left, last)), .top = most(0, least(top, last))};
    const knot_states cell = (knot_states){0} | knot_free_cells(board, k.left, k.top);
    k.fits = slid_on(cell) & cell & (PIECE_LENGTH > 2 ? slid_back(cell) : cell);

    /* Nothing lies beyond the board's edges, so the inner part reaches those. */
    const uint64_t columns = (k.left == 0 ? UINT64_MAX : UINT64_MAX << FIRST_INNER * KNOT_SIDE) &
                             (k.left == last ? UINT64_MAX : UINT64_MAX >> OUTER * KNOT_SIDE);
    const unsigned rows = (k.top == 0 ? ALL_ROWS : ALL_ROWS << FIRST_INNER) &
                          (k.top == last ? ALL_ROWS : ALL_ROWS >> OUTER);
    k.inner = columns & rows * EACH_BYTE;
    k.in_corridor = ~slid_sideways(k.fits);
    return k;
}

/* How far a knot must move so that the lines from `first` to `last` are inner, with room ahead. */
INLINE int shift_for(int first, int last) {
    return last > LAST_INNER ? first - FIRST_INNER : first < FIRST_INNER ? last - LAST_INNER : 0;
}

/* A knot for `anchors` to go on in, if they lie close enough together. There must be some. */
INLINE knot knot_ahead(const gt_board *board, const knot *k, uint64_t anchors) {
    uint64_t folded = anchors | anchors >> 32;
    folded |= folded >> 16;
    const unsigned rows = (uint8_t)(folded | folded >> 8);
    const int dx = shift_for(__builtin_ctzll(anchors) / KNOT_SIDE,
                             (63 - __builtin_clzll(anchors)) / KNOT_SIDE);
    const int dy = shift_for(__builtin_ctz(rows), 31 - __builtin_clz(rows));
    return knot_at(board, k->left + dx, k->top + dy);
}

/* The states of one knot as they lie in another that overlaps it. */
INLINE knot_states knot_carry(knot_states of, const knot *from, const knot *to) {
    const int dy = from->top - to->top, bits = (from->left - to->left) * KNOT_SIDE + dy;
    of &= EACH_BYTE * (uint8_t)(dy > 0 ? 0xFF >> dy : 0xFF << -dy);
    return bits > 0 ? of << bits : of >> -bits;
}

/* The states of `at`, or none if it lies outside the knot. */
INLINE knot_states knot_states_of(const knot *k, place at) {
    const unsigned x = (unsigned)(at.x - k->left), y = (unsigned)(at.y - k->top);
    if ((x | y) >= KNOT_SIDE)
        return (knot_states){0};
    return (knot_states){at.flat, at.upright} << (x * KNOT_SIDE + y);
}

/* The states one move from inner ones, and perhaps those themselves. */
INLINE knot_states knot_step(const knot *k, knot_states from) {
    return ((slid_on(from) | slid_back(from) | slid_sideways(from)) & k->fits) |
           piece_turns_in_knot(from, k->fits);
}

#endif
