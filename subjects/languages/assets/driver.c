/* Gives the board on standard input to a C solution(), and replies with the value. */
#include <stdio.h>
#include <stdlib.h>

enum { REPLY = 3 };

int solution(int **board, size_t rows, size_t cols);

/* Only a timed program has it. */
__attribute__((weak)) void restart_stopwatch(void) __asm__("gridtrial_restart_stopwatch");

/* With --wrap=main the process starts here, even if the program has a main left over. */
int drive(void) __asm__("__wrap_main");

int drive(void) {
    size_t side = 0;
    if (scanf("%zu", &side) != 1)
        return 1;
    int **board = calloc(side, sizeof *board);
    size_t row, col; /* this must compile as C90 too */
    for (row = 0; row < side; row++) {
        board[row] = calloc(side, sizeof **board);
        for (col = 0; col < side; col++)
            if (scanf("%d", &board[row][col]) != 1)
                return 1;
    }
    if (restart_stopwatch)
        restart_stopwatch();
    dprintf(REPLY, "%d", solution(board, side, side));
    return 0;
}
