/* The planes seen through a window: 16x16 cells at any place, and so across two bands. */
#ifndef SOLVERS_KERNELS_SEARCH_WINDOW_H
#define SOLVERS_KERNELS_SEARCH_WINDOW_H

#include "solvers/kernels/search_planes.h"

typedef struct {
    int left, top;
} window;

typedef struct {
    uint16_t *upper, *lower;
    ptrdiff_t stride;
    int shift;
    bool odd_corner;
} window_view;

INLINE int window_band(window at) {
    return (int)((unsigned)at.top / BITMAP_SIDE);
}

static void window_prepare_chunks(const planes *grid, plane_use use, window at) {
    UNROLLED
    for (int corner = 0; corner < 4; corner++)
        planes_prepare(grid, use, at.left + corner % 2 * BITMAP_LAST, window_band(at) + corner / 2);
}

/* Returns the flags of all the uses that have come near the window. */
INLINE unsigned window_prepare(const planes *grid, plane_use use, window at) {
    const uint8_t *west = planes_uses(grid, at.left, window_band(at));
    const uint8_t *east = planes_uses(grid, at.left + BITMAP_LAST, window_band(at));
    const int below = grid->chunks_across;
    const unsigned near = west[0] | east[0] | west[below] | east[below];
    if (__builtin_expect(!(west[0] & east[0] & west[below] & east[below] & use.flag), 0))
        window_prepare_chunks(grid, use, at);
    return near;
}

/* The window must have been prepared. */
INLINE window_view window_open(const planes *grid, window at) {
    uint16_t *upper = planes_word(grid, at.left, window_band(at));
    return (window_view){upper, upper + grid->band_stride, grid->plane_stride, at.top & BITMAP_LAST,
                         (at.left + at.top) & 1};
}

INLINE bitmap window_load(window_view view, int plane) {
    const bitmap upper = bitmap_load(view.upper + plane * view.stride);
    const bitmap lower = bitmap_load(view.lower + plane * view.stride);
    return upper >> view.shift | bitmap_south(lower) << (BITMAP_LAST - view.shift);
}

INLINE states window_fits(window_view view) {
    return (states){window_load(view, FITS_FLAT), window_load(view, FITS_UPRIGHT)};
}

INLINE terrain window_terrain(window_view view) {
    return piece_terrain(window_fits(view), bitmap_chequers(view.odd_corner));
}

/* A wave takes WAVE_LAYERS planes, from `plane` on. */
INLINE wave window_wave(window_view view, int plane) {
    wave found;
    UNROLLED
    for (int i = 0; i < WAVE_LAYERS; i++)
        found.layer[i] = window_load(view, plane + i);
    return found;
}

INLINE void window_mark(window_view view, int plane, wave reached) {
    UNROLLED
    for (int i = 0; i < WAVE_LAYERS; i++) {
        uint16_t *upper = view.upper + (plane + i) * view.stride;
        uint16_t *lower = view.lower + (plane + i) * view.stride;
        const bitmap old_upper = bitmap_load(upper), old_lower = bitmap_load(lower);
        const bitmap cells = reached.layer[i];
        bitmap_store(upper, old_upper | cells << view.shift);
        bitmap_store(lower, old_lower | bitmap_north(cells) >> (BITMAP_LAST - view.shift));
    }
}

/* Copies a wave, with the rest of the window's columns in both bands. */
INLINE void window_copy(window_view view, int from, int to) {
    UNROLLED
    for (int i = 0; i < WAVE_LAYERS; i++) {
        const ptrdiff_t source = (from + i) * view.stride, target = (to + i) * view.stride;
        bitmap_store(view.upper + target, bitmap_load(view.upper + source));
        bitmap_store(view.lower + target, bitmap_load(view.lower + source));
    }
}

#endif
