/* How much of the machine this process may use. */
#ifndef BASE_CAPACITY_H
#define BASE_CAPACITY_H

#include <stddef.h>

/* At least 1: the cores of the CPU affinity, or a cgroup's quota rounded up if that is less. */
int usable_cores(void);

/* The machine's memory, or a cgroup's limit if that is less. */
size_t usable_bytes(void);

typedef struct {
    double cores, bytes; /* infinite without a limit */
} cgroup_limits;

/* The tightest of a process's cgroups and their parents, version 1 or 2. `proc` is its folder in
 * /proc. */
cgroup_limits cgroup_limits_of(const char *proc);

#endif
