#include "puzzles/text/draft.h"

#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20, GROWTH = 4 };

/* With small pages, faults cost a large board more than reading it does. Only a hint. */
static void ask_for_huge_pages(uint8_t *bytes, size_t length) {
    const size_t skipped = -(uintptr_t)bytes % HUGE_PAGE;
    if (length >= skipped + HUGE_PAGE)
        madvise(bytes + skipped, (length - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
}

uint8_t *draft_next_row(draft *d) {
    const size_t needed = board_index(d->b, d->filled + 1, 0), whole = board_cells(d->b);
    if (needed > d->room) {
        d->room = GROWTH * GROWTH * needed >= whole ? whole : GROWTH * needed;
        d->b->wall = allocated(realloc(d->b->wall, d->room));
        if (d->room == whole)
            ask_for_huge_pages(d->b->wall, whole);
    }
    return d->b->wall + board_index(d->b, d->filled, 0);
}

bool draft_take_side(draft *d, int32_t least, int32_t *side) {
    const quotation quoted = quote_text(d->in->at, field_length(d->in->at));
    if (!field_number(d->in->at, side))
        return FAIL_HERE(d->in, "the board's size must be a number, not %s", quoted.text);
    if (*side < least || *side > GT_MAX_SIDE)
        return FAIL_HERE(d->in, "a side must be from %d to %d, not %s", least, GT_MAX_SIDE,
                         quoted.text);
    d->in->at = field_after(d->in->at);
    return true;
}

quotation draft_likeness(const draft *d, bool is_square, bool marks_ends) {
    quotation like = {""};
    for (const puzzle *const *p = puzzles; *p; p++)
        if (*p != d->p && (*p)->is_square == is_square && (*p)->format.marks_ends == marks_ends)
            snprintf(like.text, sizeof like.text, "; this looks like a %s board", (*p)->name);
    return like;
}
