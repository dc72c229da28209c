/* What /proc says about a process and its descendants. */
#ifndef BASE_FAMILY_TREE_H
#define BASE_FAMILY_TREE_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    size_t resident_bytes;
    double cpu_seconds;
    bool any_awake; /* some thread is running, or waits for a core or a disk */
} descendants;

/* The sum over `root` and everything below it. */
descendants family_tree_measure(pid_t root);
size_t family_tree_own_bytes(void);

/* Visits this process's children. Returns how many visits gave true, or -1 if there is no list. */
int family_tree_each_child(bool (*visit)(pid_t child));

#endif
