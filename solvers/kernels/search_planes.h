/* The board and the search's progress as planes of one bit per cell.
 *
 * Sixteen rows make a band, which holds one 16-bit word per column for each plane, so a bitmap can
 * be loaded at any column. A tile is a bitmap's worth of a band. The board is placed so that the
 * goal is the last cell of its tile, and a ring of tiles that are all wall surrounds it.
 *
 * A search may touch very little of the board, so bands are prepared on demand, a chunk at a time.
 */
#ifndef SOLVERS_KERNELS_SEARCH_PLANES_H
#define SOLVERS_KERNELS_SEARCH_PLANES_H

#include "solvers/kernels/search_pack.h"

#include <stdlib.h>

enum { FITS_FLAT, FITS_UPRIGHT, PROGRESS /* the first of a method's own planes */ };

typedef struct {
    const gt_board *board;
    int left, top;    /* where the board's first cell lies */
    piece_ends ends;  /* in the planes' coordinates */
    int across, down; /* in tiles, with the ring */
    int chunks_across;
    int planes_to_clear;
    uint8_t method;        /* counts from 1 */
    uint8_t *prepared_for; /* by chunk: the last method to use it, or 0; heads the allocation */
    uint16_t *words;
    ptrdiff_t plane_stride, band_stride;
} planes;

/* Makes room for `count` planes. False means no memory. */
static bool planes_init(planes *grid, const gt_board *board, int count) {
    piece_ends ends = piece_ends_of(board);
    const int left = BITMAP_SIDE + BITMAP_LAST - ends.goal.x % BITMAP_SIDE;
    const int top = BITMAP_SIDE + BITMAP_LAST - ends.goal.y % BITMAP_SIDE;
    ends.start.x += left;
    ends.start.y += top;
    ends.goal.x += left;
    ends.goal.y += top;
    *grid = (planes){.board = board, .left = left, .top = top, .ends = ends};
    grid->across = (left + board->cols + BITMAP_LAST) / BITMAP_SIDE + 1;
    grid->down = (top + board->rows + BITMAP_LAST) / BITMAP_SIDE + 1;
    grid->chunks_across = (grid->across * BITMAP_SIDE + CHUNK_WIDTH - 1) / CHUNK_WIDTH;
    grid->plane_stride = (ptrdiff_t)grid->across * BITMAP_SIDE;
    grid->band_stride = count * grid->plane_stride;

    const size_t chunks = (size_t)grid->down * (size_t)grid->chunks_across;
    const size_t words = (size_t)grid->down * (size_t)grid->band_stride;
    grid->prepared_for = malloc(chunks + sizeof(bitmap) + words * sizeof *grid->words);
    if (!grid->prepared_for)
        return false;
    memset(grid->prepared_for, 0, chunks);
    uint8_t *rest = grid->prepared_for + chunks;
    grid->words = (uint16_t *)(rest + -(uintptr_t)rest % sizeof(bitmap));
    return true;
}

static void planes_free(planes *grid) {
    free(grid->prepared_for);
}

/* Forgets all progress. The planes below `count` will start empty, and the others undefined. */
static void planes_begin_method(planes *grid, int count) {
    grid->method++;
    grid->planes_to_clear = count;
}

INLINE uint16_t *planes_word(const planes *grid, int x, int band) {
    return grid->words + band * grid->band_stride + x;
}

static __attribute__((noinline)) void prepare_chunk(const planes *grid, int chunk, int band) {
    const ptrdiff_t stride = grid->plane_stride;
    const int x = chunk * CHUNK_WIDTH, width = least(CHUNK_WIDTH, (int)stride - x);
    const int row = band * BITMAP_SIDE - grid->top, col = x - grid->left;
    const bool all_wall = band == 0 || band == grid->down - 1 || col >= grid->board->cols;
    uint16_t *words = planes_word(grid, x, band);
    uint8_t *method = &grid->prepared_for[band * grid->chunks_across + chunk];
    if (*method == 0 && !all_wall)
        pack_chunk(grid->board, row, col, width, words + FITS_FLAT * stride,
                   words + FITS_UPRIGHT * stride);
    *method = grid->method;
    for (int at = 0, end = grid->planes_to_clear; at < width; at += BITMAP_SIDE)
        for (int plane = all_wall ? 0 : PROGRESS; plane < end; plane++)
            bitmap_store(words + plane * stride + at, (bitmap){0});
}

/* Makes column `x` of a band ready for use. */
INLINE void planes_prepare(const planes *grid, int x, int band) {
    const int chunk = (int)((unsigned)x / CHUNK_WIDTH);
    if (__builtin_expect(grid->prepared_for[band * grid->chunks_across + chunk] != grid->method, 0))
        prepare_chunk(grid, chunk, band);
}

#endif
