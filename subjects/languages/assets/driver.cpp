// Gives the board on standard input to a C++ solution(), and replies with the value. It is compiled
// apart from the program, so that its headers cannot clash with the program's names.
#include <cstdio>
#include <vector>

using board = std::vector<std::vector<int>>;

// Weak, because the program defines only one of them.
__attribute__((weak)) int by_value(board) asm("_Z8solutionSt6vectorIS_IiSaIiEESaIS1_EE");
__attribute__((weak)) int by_reference(board &) asm("_Z8solutionRSt6vectorIS_IiSaIiEESaIS1_EE");
__attribute__((weak)) int
by_constant(const board &) asm("_Z8solutionRKSt6vectorIS_IiSaIiEESaIS1_EE");

// Only a timed program has it.
__attribute__((weak)) void restart_stopwatch() asm("gridtrial_restart_stopwatch");

// With --wrap=main the process starts here, even if the program has a main left over.
int drive() asm("__wrap_main");

int drive() {
    const int reply = 3;
    size_t side = 0;
    if (std::scanf("%zu", &side) != 1)
        return 1;
    board cells(side, std::vector<int>(side));
    for (auto &row : cells)
        for (int &cell : row)
            if (std::scanf("%d", &cell) != 1)
                return 1;
    if (restart_stopwatch)
        restart_stopwatch();
    if (by_value)
        dprintf(reply, "%d", by_value(cells));
    else if (by_reference)
        dprintf(reply, "%d", by_reference(cells));
    else if (by_constant)
        dprintf(reply, "%d", by_constant(cells));
    else
        dprintf(reply, "?has no function int solution(vector<vector<int>>)");
    return 0;
}
