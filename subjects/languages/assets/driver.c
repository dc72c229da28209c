/* Gives the call on standard input, as adapter.py describes it, to a C solution(), and replies with
 * the value. It must compile as C90 too. */
#include <stdio.h>
#include <stdlib.h>

#ifndef GRIDTRIAL_ANSWER
#define GRIDTRIAL_ANSWER int
#endif

enum { REPLY = 3, MOST_PARAMETERS = 8 };

/* A function that takes fewer parameters than this does not see the rest. */
#define PARAMETERS(p) (p)[0], (p)[1], (p)[2], (p)[3], (p)[4], (p)[5], (p)[6], (p)[7]
typedef GRIDTRIAL_ANSWER of_numbers(void *, size_t, size_t, int, int, int, int, int, int, int, int);
typedef GRIDTRIAL_ANSWER of_text(void *, size_t, int, int, int, int, int, int, int, int);
void solution(void);

/* Only a timed program has it. */
__attribute__((weak)) void restart_stopwatch(void) __asm__("gridtrial_restart_stopwatch");

/* With --wrap=main the process starts here, even if the program has a main left over. */
int drive(void) __asm__("__wrap_main");

int drive(void) {
    size_t rows, cols, row, col;
    int is_text, count, parameters[MOST_PARAMETERS] = {0};
    if (scanf("%zu %zu %d", &rows, &cols, &is_text) != 3)
        return 1;
    for (count = 0; count < MOST_PARAMETERS && getchar() == ' '; count++)
        if (scanf("%d", &parameters[count]) != 1)
            return 1;
    void **board = calloc(rows, sizeof *board);
    for (row = 0; row < rows; row++) {
        board[row] = calloc(is_text ? cols + 1 : cols * sizeof(int), 1);
        for (col = 0; col < cols; col++)
            if ((is_text ? scanf(" %c", (char *)board[row] + col)
                         : scanf("%d", (int *)board[row] + col)) != 1)
                return 1;
    }
    void (*volatile called)(void) = solution;
    if (restart_stopwatch)
        restart_stopwatch();
    dprintf(REPLY, "%lld",
            (long long)(is_text
                            ? ((of_text *)called)(board, rows, PARAMETERS(parameters))
                            : ((of_numbers *)called)(board, rows, cols, PARAMETERS(parameters))));
    return 0;
}
