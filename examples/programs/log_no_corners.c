/* A solution of the log puzzle with one mistake: the log turns without a look at the corners of
 * its square. Try `gridtrial check log` on it. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_SIDE = 50 };

typedef struct {
    int row, col, upright;
} pose;

static int side;
static char grid[MAX_SIDE][MAX_SIDE + 1];

static bool is_free(int row, int col) {
    return row >= 0 && row < side && col >= 0 && col < side && grid[row][col] != '1';
}

static bool fits(pose p) {
    const int down = p.upright, right = !p.upright;
    return is_free(p.row - down, p.col - right) && is_free(p.row, p.col) &&
           is_free(p.row + down, p.col + right);
}

static pose find(char mark) {
    int seen = 0;
    for (int row = 0; row < side; row++)
        for (int col = 0; col < side; col++)
            if (grid[row][col] == mark && ++seen == 2)
                return (pose){row, col, grid[row][col + 1] != mark};
    return (pose){0};
}

static int fewest_moves(pose start, pose goal) {
    static pose queue[MAX_SIDE * MAX_SIDE * 2];
    static int steps[MAX_SIDE][MAX_SIDE][2]; /* 0 until a pose is seen, then its moves plus 1 */
    int head = 0, tail = 0;
    queue[tail++] = start;
    steps[start.row][start.col][start.upright] = 1;
    while (head < tail) {
        const pose p = queue[head++];
        const int so_far = steps[p.row][p.col][p.upright];
        if (p.row == goal.row && p.col == goal.col && p.upright == goal.upright)
            return so_far - 1;
        const pose next[] = {{p.row - 1, p.col, p.upright},
                             {p.row + 1, p.col, p.upright},
                             {p.row, p.col - 1, p.upright},
                             {p.row, p.col + 1, p.upright},
                             {p.row, p.col, !p.upright}};
        for (int i = 0; i < 5; i++) {
            const pose n = next[i];
            if (fits(n) && !steps[n.row][n.col][n.upright]) {
                steps[n.row][n.col][n.upright] = so_far + 1;
                queue[tail++] = n;
            }
        }
    }
    return 0;
}

int main(void) {
    char first_line[8];
    if (scanf("%7s", first_line) != 1)
        return 1;
    side = (int)strtol(first_line, NULL, 10);
    for (int row = 0; row < side; row++)
        if (scanf("%50s", grid[row]) != 1)
            return 1;
    printf("%d\n", fewest_moves(find('B'), find('E')));
    return 0;
}
