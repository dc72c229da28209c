#include "generate/carve.h"

#include "puzzles/poses.h"

/* Inclusive. */
typedef struct {
    int32_t top, left, bottom, right;
} box;

/* A move needs the smallest rectangle that holds the piece before it and after it. */
static box box_of_move(const puzzle *p, gt_pose from, gt_pose to) {
    cell before[MAX_PIECE_CELLS], after[MAX_PIECE_CELLS];
    const int last = p->cover(from, before) - 1;
    p->cover(to, after);
    return (box){lesser(before[0].row, after[0].row), lesser(before[0].col, after[0].col),
                 greater(before[last].row, after[last].row),
                 greater(before[last].col, after[last].col)};
}

static void clear_box(board *b, box area) {
    for (int32_t row = area.top; row <= area.bottom; row++)
        for (int32_t col = area.left; col <= area.right; col++)
            b->wall[board_index(b, row, col)] = 0;
}

static bool chance(rng *random, unsigned in_256) {
    return rng_below(random, 256) < in_256;
}

void carve_walk(const canvas *c, unsigned wander, uint64_t seed) {
    rng random = {seed};
    gt_pose at = c->b->start, next[MAX_MOVES];
    const int32_t wandering_steps = 8 * (c->b->rows + c->b->cols);
    for (int32_t step = 0; step < 2 * wandering_steps && !c->p->has_arrived(c->b, at); step++) {
        const int count = c->p->moves(c->p, c->blank, at, next);
        if (count == 0)
            return;
        int pick = (int)rng_below(&random, (uint32_t)count);
        if (step > wandering_steps || !chance(&random, wander))
            for (int tried = 0; tried < count; tried++, pick = (pick + 1) % count)
                if (c->p->moves_to_go(c->b, next[pick]) < c->p->moves_to_go(c->b, at))
                    break;
        clear_box(c->b, box_of_move(c->p, at, next[pick]));
        at = next[pick];
    }
}

/* Whether clearing the box would open a wall onto a free cell outside it. */
static bool breaks_through(const board *b, box area) {
    for (int32_t row = area.top; row <= area.bottom; row++)
        if ((!board_is_free(b, row, area.left) && board_is_free(b, row, area.left - 1)) ||
            (!board_is_free(b, row, area.right) && board_is_free(b, row, area.right + 1)))
            return true;
    for (int32_t col = area.left; col <= area.right; col++)
        if ((!board_is_free(b, area.top, col) && board_is_free(b, area.top - 1, col)) ||
            (!board_is_free(b, area.bottom, col) && board_is_free(b, area.bottom + 1, col)))
            return true;
    return false;
}

/* Makes one move from the end of the trail, trying number *pick first. */
static bool dig(const canvas *c, pose_search *trail, unsigned *pick, bool may_break_through) {
    const gt_pose at = trail->waiting[trail->tail - 1];
    gt_pose next[MAX_MOVES];
    const unsigned count = (unsigned)c->p->moves(c->p, c->blank, at, next);
    for (unsigned tried = 0; tried < count; tried++, ++*pick) {
        const gt_pose to = next[*pick % count];
        if (pose_search_has_seen(trail, to))
            continue;
        const box needed = box_of_move(c->p, at, to);
        if (may_break_through || !breaks_through(c->b, needed)) {
            clear_box(c->b, needed);
            pose_search_add(trail, to);
            return true;
        }
    }
    return false;
}

void carve_tunnels(const canvas *c, unsigned straight, unsigned loops, uint64_t seed) {
    rng random = {seed};
    auto_search trail = pose_search_new(c->p, c->b);
    pose_search_add(&trail, c->b->start);
    board_fill(c->b, 0, 0, c->b->rows, c->b->cols, 1);
    clear_box(c->b, box_of_move(c->p, c->b->start, c->b->start));
    for (unsigned pick = 0; trail.tail > 0;) {
        if (!chance(&random, straight))
            pick = rng_below(&random, 1 << 16);
        if (!dig(c, &trail, &pick, rng_below(&random, 2048) < loops))
            trail.tail--;
    }
}
