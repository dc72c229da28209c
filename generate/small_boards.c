#include "generate/small_boards.h"

#include "puzzles/ends.h"

typedef struct {
    gt_pose start, goal;
    uint32_t must_be_free;
} ends;

static gt_pose nth_pose(const board *b, int32_t n) {
    return (gt_pose){n / 4 / b->cols, n / 4 % b->cols, (gt_dir)(n % 4)};
}

/* Keeps the blank board's ends if they are legal, and asks the rules which cells they need. */
static void add_ends(small_boards *all, const puzzle *p) {
    board *b = &all->b;
    if (!puzzle_accepts(p, b, OPEN_RULES, NULL))
        return;
    ends found = {b->start, b->goal, 0};
    for (size_t at = 0; at < board_cells(b); at++) {
        b->wall[at] = 1;
        found.must_be_free |= (uint32_t)!puzzle_accepts(p, b, OPEN_RULES, NULL) << at;
        b->wall[at] = 0;
    }
    g_array_append_val(all->ends, found);
}

small_boards small_boards_new(const puzzle *p, int32_t rows, int32_t cols) {
    small_boards all = {board_new(rows, cols), -1, .ends = g_array_new(FALSE, FALSE, sizeof(ends))};
    const int32_t starts = ends_chosen(p) > 0 ? 4 * rows * cols : 1;
    const int32_t goals = ends_chosen(p) > 1 ? starts : 1;
    for (int32_t i = 0; i < starts * goals; i++) {
        ends_set(p, &all.b, nth_pose(&all.b, i / goals), nth_pose(&all.b, i % goals));
        add_ends(&all, p);
    }
    return all;
}

void small_boards_clear(small_boards *all) {
    board_clear(&all->b);
    g_clear_pointer(&all->ends, g_array_unref);
}

int64_t small_boards_count(const small_boards *all) {
    int64_t count = 0;
    for (guint i = 0; i < all->ends->len; i++) {
        const int fixed = __builtin_popcount(g_array_index(all->ends, ends, i).must_be_free);
        count += (int64_t)1 << ((int)board_cells(&all->b) - fixed);
    }
    return count;
}

/* The next larger number with as many bits set, or else the smallest with one more. */
static bool next_walls(uint32_t *walls, size_t cells) {
    const uint32_t full = (1U << cells) - 1, now = *walls;
    if (now == full)
        return false;
    const uint32_t carried = now + (now & -now);
    if (now && carried <= full)
        *walls = carried | (now ^ carried) >> __builtin_ctz(now) >> 2;
    else
        *walls = (2U << __builtin_popcount(now)) - 1;
    return true;
}

bool small_boards_seek(small_boards *all, int64_t number) {
    board *b = &all->b;
    while (all->number < number) {
        if (all->next_end < all->ends->len) {
            const ends *next = &g_array_index(all->ends, ends, all->next_end++);
            all->number += !(all->walls & next->must_be_free);
        } else if (next_walls(&all->walls, board_cells(b))) {
            all->next_end = 0;
        } else {
            return false;
        }
    }
    const ends *current = &g_array_index(all->ends, ends, all->next_end - 1);
    b->start = current->start;
    b->goal = current->goal;
    for (size_t at = 0; at < board_cells(b); at++)
        b->wall[at] = all->walls >> at & 1;
    return true;
}
