// Gives the call on standard input, as adapter.py describes it, to a C++ solution(), and replies
// with the value. It is compiled apart from the program, so that its headers cannot clash with the
// program's names.
#include <cstdio>
#include <string>
#include <vector>

#if GRIDTRIAL_TEXT
using line = std::string;
#define BOARD "St6vectorINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEESaIS5_EE"
#define BOARD_TYPE "vector<string>"
#define CELL " %c"
#else
using line = std::vector<int>;
#define BOARD "St6vectorIS_IiSaIiEESaIS1_EE"
#define BOARD_TYPE "vector<vector<int>>"
#define CELL "%d"
#endif
using board = std::vector<line>;

// Weak, because the program defines only one of them. Its name has an i for each parameter, and it
// does not see the rest of these.
#define FORM(name, type, mark)                                                                     \
    __attribute__((weak)) GRIDTRIAL_ANSWER name(type, int, int, int, int, int, int, int,           \
                                                int) asm("_Z8solution" mark BOARD GRIDTRIAL_INTS)
#define PARAMETERS(p) p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7]
FORM(by_value, board, "");
FORM(by_reference, board &, "R");
FORM(by_constant, const board &, "RK");

// Only a timed program has it.
__attribute__((weak)) void restart_stopwatch() asm("gridtrial_restart_stopwatch");

// With --wrap=main the process starts here, even if the program has a main left over.
int drive() asm("__wrap_main");

int drive() {
    const int reply = 3;
    size_t rows = 0, cols = 0;
    int parameters[8] = {};
    if (std::scanf("%zu %zu %*d", &rows, &cols) != 2)
        return 1;
    for (size_t i = 0; GRIDTRIAL_INTS[i]; i++)
        if (std::scanf("%d", &parameters[i]) != 1)
            return 1;
    board cells(rows, line(cols, 0));
    for (auto &row : cells)
        for (auto &cell : row)
            if (std::scanf(CELL, &cell) != 1)
                return 1;
    if (restart_stopwatch)
        restart_stopwatch();
    if (by_value)
        dprintf(reply, "%lld", (long long)by_value(cells, PARAMETERS(parameters)));
    else if (by_reference)
        dprintf(reply, "%lld", (long long)by_reference(cells, PARAMETERS(parameters)));
    else if (by_constant)
        dprintf(reply, "%lld", (long long)by_constant(cells, PARAMETERS(parameters)));
    else
        dprintf(reply, "?has no function int solution(" BOARD_TYPE "%s)",
                *GRIDTRIAL_INTS ? ", and an int for each parameter" : "");
    return 0;
}
