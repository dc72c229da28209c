/* What /proc says about a process and its descendants. */
#ifndef BASE_PROCESS_TREE_H
#define BASE_PROCESS_TREE_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    size_t resident_bytes;
    double cpu_seconds;
    bool any_awake;    /* some thread is running, or waits for a core or a disk */
    bool root_is_fork; /* it has run no program of its own yet */
} descendants;

/* The sum over `root` and everything below it. */
descendants process_tree_measure(pid_t root);
size_t process_tree_own_bytes(void);

/* The measure of a hang: the longer of the processor time and the sleep, which a busy machine
 * cannot use up. Read it every LOOK_NANOSECONDS. */
enum { LOOK_NANOSECONDS = 10000000 };
typedef struct {
    double looked_at, asleep, cpu_before;
} own_clock;
double own_clock_read(own_clock *own, const descendants *now);

/* Visits this process's children. Returns how many visits gave true, or -1 if there is no list. */
int process_tree_each_child(bool (*visit)(pid_t child));

#endif
