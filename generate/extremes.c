#include "generate/extremes.h"

#include "generate/family.h"
#include "generate/repair.h"

#include <glib.h>

typedef struct {
    const puzzle *p;
    rules kept;
    void (*visit)(const board *b, const char *name, void *context);
    void *context;
    GHashTable *made; /* hashes, because shapes that differ in their ends alone may coincide */
} visitor;

/* Takes the board. */
static void add(const visitor *to, const char *shape, board b) {
    g_autofree char *name = g_strdup_printf("%s-%dx%d", shape, b.rows, b.cols);
    if (puzzle_accepts(to->p, &b, to->kept, NULL) &&
        g_hash_table_add(to->made, GSIZE_TO_POINTER(board_hash(&b))))
        to->visit(&b, name, to->context);
    board_clear(&b);
}

static gt_pose first_corner(gt_dir dir) {
    return (gt_pose){0, 0, dir};
}

static gt_pose last_corner(gt_dir dir) {
    return (gt_pose){GT_MAX_SIDE, GT_MAX_SIDE, dir};
}

static board room(const visitor *to, int32_t side, gt_pose start, gt_pose goal) {
    return board_room(to->p, to->kept, (cell){side, side}, start, goal);
}

static void add_room(const visitor *to, int32_t rows, int32_t cols) {
    add(to, "room",
        board_room(to->p, to->kept, (cell){rows, cols}, first_corner(GT_EAST),
                   last_corner(GT_SOUTH)));
}

/* Every other row is a wall, with a gap as long as the piece at alternate ends. */
static board serpentine(const visitor *to, board b) {
    const int32_t gap = puzzle_piece_length(to->p), edge = puzzle_margin(to->p, to->kept);
    for (int32_t row = edge + 1; row < b.rows - edge - 1; row += 2)
        board_fill(&b, row, (row - edge) % 4 == 1 ? 0 : edge + gap, 1, b.cols - edge - gap, 1);
    return b;
}

/* A search must see every state before it gives up, or before it finds the one door. */
static board last_rows_walled_off(const visitor *to, int32_t side, int32_t door) {
    board b = room(to, side, first_corner(GT_EAST), last_corner(GT_EAST));
    board_fill(&b, side - 5, door, 1, side, 1);
    return b;
}

/* From the centre a search spreads every way at once, so its queue is at its longest. Which side
 * suffers depends on the order of its moves. */
static void add_from_centre(const visitor *to, int32_t side) {
    static const char *const NAMES[] = {"centre", "centre-ne", "centre-sw", "centre-se"};
    for (int corner = 0; corner < 4; corner++) {
        const gt_pose goal = {corner / 2 ? side - 2 : 1, corner % 2 ? side - 2 : 1, GT_EAST};
        add(to, NAMES[corner], room(to, side, (gt_pose){side / 2, side / 2, GT_SOUTH}, goal));
    }
}

static void add_largest(const visitor *to, int32_t side) {
    add_room(to, side, side);
    add(to, "serpentine",
        serpentine(to, room(to, side, first_corner(GT_EAST), last_corner(GT_EAST))));
    add(to, "no-door", last_rows_walled_off(to, side, 0));
    add(to, "far-door", last_rows_walled_off(to, side, MAX_PIECE_CELLS));
    add(to, "room-backwards", room(to, side, last_corner(GT_SOUTH), first_corner(GT_SOUTH)));
    add(to, "serpentine-backwards",
        serpentine(to, room(to, side, last_corner(GT_EAST), first_corner(GT_EAST))));
    add_from_centre(to, side);
}

void extremes_visit(const puzzle *p, rules kept,
                    void (*visit)(const board *b, const char *name, void *context), void *context) {
    g_autoptr(GHashTable) made = g_hash_table_new(NULL, NULL);
    const visitor to = {p, kept, visit, context, made};
    const int32_t least = puzzle_least_side(p, kept), most = p->judge.max_side;
    add_largest(&to, most);
    for (int32_t thin = least; !p->is_square && thin <= least + 1; thin++) {
        add_room(&to, thin, most);
        add_room(&to, most, thin);
    }
    for (const family *f = families_of(p); f->name && !f->is_extra; f++) {
        board b;
        if (family_generate(p, f, most, DEFAULT_SEED, &b, NULL))
            add(&to, f->name, b);
    }
    add_room(&to, most - 1, most - 1);
    for (int32_t full_word = 32; full_word <= most; full_word *= 2)
        add_room(&to, full_word, full_word);
    for (int32_t side = least; side <= p->judge.min_side + 1; side++)
        add_room(&to, side, side);
}
