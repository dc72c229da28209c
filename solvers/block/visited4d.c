/* Breadth-first search in which a state is the block's two cells, marked in
 * visited[r1][c1][r2][c2]. That is N⁴ entries for 2N² states. Compare rcd.c.
 * Time: O(N⁴), to clear the array. Memory: 4N⁴ bytes. */
#include "solvers/kernels/padded.h"

/* Each cell is an index into the padded board; the top or left one is first. */
typedef struct {
    uint32_t first, second;
} state;

typedef struct {
    const uint8_t *cells;
    uint32_t side;
    int *visited;
    state *tail;
} search;

static void visit(search *s, uint32_t first, uint32_t second) {
    const size_t n = s->side;
    const uint32_t width = s->side + 2;
    const size_t r1 = first / width - 1, c1 = first % width - 1;
    const size_t r2 = second / width - 1, c2 = second % width - 1;
    int *visited = &s->visited[((r1 * n + c1) * n + r2) * n + c2];
    if (*visited)
        return;
    *visited = 1;
    *s->tail++ = (state){first, second};
}

static void expand(search *s, uint32_t first, uint32_t second) {
    const uint32_t along = second - first, across = along == 1 ? s->side + 2 : 1;
    if (!s->cells[first - along])
        visit(s, first - along, first);
    if (!s->cells[second + along])
        visit(s, second, second + along);
    /* Two free cells at its side allow the slide and both turns. */
    if (!s->cells[first - across] && !s->cells[second - across]) {
        visit(s, first - across, second - across);
        visit(s, first - across, first);
        visit(s, second - across, second);
    }
    if (!s->cells[first + across] && !s->cells[second + across]) {
        visit(s, first + across, second + across);
        visit(s, first, first + across);
        visit(s, second, second + across);
    }
}

static int64_t run(const gt_board *board, search *s) {
    const uint32_t start = (uint32_t)padded_index(board, board->start);
    const size_t goal = padded_index(board, board->goal);
    const state *head = s->tail;
    visit(s, start, start + 1);
    for (int64_t moves = 0; head < s->tail; moves++) {
        for (const state *level_end = s->tail; head < level_end; head++) {
            GT_COUNT("states", 1);
            if (head->second == goal)
                return moves;
            expand(s, head->first, head->second);
        }
    }
    return GT_UNREACHABLE;
}

static uint64_t array_bytes(const gt_board *board) {
    const uint64_t cells = (uint64_t)board->rows * (uint64_t)board->cols;
    return cells * cells * sizeof(int);
}

static int64_t solve(const gt_board *board) {
    uint8_t *cells = padded_copy(board);
    state *queue = malloc(2 * (size_t)board->rows * (size_t)board->cols * sizeof *queue);
    int *visited = malloc(array_bytes(board));
    int64_t answer = GT_NO_MEMORY;
    if (cells && queue && visited) {
        /* Hides where the pointer came from. Otherwise malloc and memset fold into calloc, which
         * never touches most of the array. */
        __asm__ volatile("" : "+r"(visited) : : "memory");
        memset(visited, 0, array_bytes(board));
        answer = run(board, &(search){cells, (uint32_t)board->rows, visited, queue});
    }
    free(cells);
    free(queue);
    free(visited);
    return answer;
}

GT_VARIANT(.puzzle = GT_BLOCK, .name = "visited4d",
           .summary = "breadth first over two cells, with an N⁴ visited array", .solve = solve,
           .bytes_needed = array_bytes);
