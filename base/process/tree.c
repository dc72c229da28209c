#include "base/process/tree.h"

#include "base/clock.h"

#include <dirent.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Fields of a `stat` file, numbered as in proc(5). */
enum { STAT_STATE = 3, STAT_FLAGS = 9, STAT_FIRST_TIME = 14, STAT_LAST_TIME = 17 };

enum { FORKED_WITHOUT_EXEC = 0x40 };

typedef struct {
    char state;
    bool is_fork;
    long ticks; /* with those of the children that it has waited for */
} task_stat;

static FILE *open_proc(pid_t pid, pid_t thread, const char *name) {
    char path[96];
    if (thread)
        snprintf(path, sizeof path, "/proc/%d/task/%d/%s", pid, thread, name);
    else
        snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
    return fopen(path, "re");
}

static void close_proc(FILE *file) {
    if (file)
        fclose(file);
}

/* 0 at the file's end. */
static long next_number(FILE *file) {
    char word[32];
    return file && fscanf(file, "%31s", word) == 1 ? strtol(word, NULL, 10) : 0;
}

static size_t resident_bytes(pid_t pid) {
    FILE *file = open_proc(pid, 0, "statm");
    next_number(file);
    const size_t pages = (size_t)next_number(file);
    close_proc(file);
    return pages * (size_t)sysconf(_SC_PAGESIZE);
}

static task_stat read_stat(pid_t pid, pid_t thread) {
    char line[1024] = "";
    FILE *file = open_proc(pid, thread, "stat");
    const size_t length = file ? fread(line, 1, sizeof line - 1, file) : 0;
    close_proc(file);
    task_stat found = {0};
    char *next = memrchr(line, ')', length); /* the name before it may hold anything */
    if (!next || strlen(next) < 3)
        return found;
    found.state = next[2];
    next += 3;
    for (int field = STAT_STATE + 1; field <= STAT_LAST_TIME; field++) {
        const long value = strtol(next, &next, 10);
        found.is_fork |= field == STAT_FLAGS && (value & FORKED_WITHOUT_EXEC);
        found.ticks += field >= STAT_FIRST_TIME ? value : 0;
    }
    return found;
}

static void add_process(descendants *total, pid_t pid);

static void add_children(descendants *total, pid_t pid, pid_t thread) {
    FILE *children = open_proc(pid, thread, "children");
    for (pid_t child; (child = (pid_t)next_number(children));)
        add_process(total, child);
    close_proc(children);
}

static void add_process(descendants *total, pid_t pid) {
    total->resident_bytes += resident_bytes(pid);
    total->cpu_seconds += (double)read_stat(pid, 0).ticks / (double)sysconf(_SC_CLK_TCK);
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task", pid);
    DIR *threads = opendir(path);
    for (const struct dirent *entry; threads && (entry = readdir(threads));) {
        const pid_t thread = (pid_t)strtol(entry->d_name, NULL, 10);
        if (!thread)
            continue;
        if (!total->any_awake) {
            const char state = read_stat(pid, thread).state;
            total->any_awake = state == 'R' || state == 'D';
        }
        add_children(total, pid, thread);
    }
    if (threads)
        closedir(threads);
}

descendants process_tree_measure(pid_t root) {
    descendants total = {.root_is_fork = read_stat(root, 0).is_fork};
    add_process(&total, root);
    return total;
}

/* A late look counts as a punctual one, because the whole machine may have stood still. */
double own_clock_read(own_clock *own, const descendants *now) {
    const double since = clock_now() - own->looked_at;
    own->looked_at += since;
    if (!now->any_awake)
        own->asleep += fmin(since, 2e-9 * LOOK_NANOSECONDS);
    return fmax(own->asleep, now->cpu_seconds - own->cpu_before);
}

size_t process_tree_own_bytes(void) {
    return resident_bytes(getpid());
}

int process_tree_each_child(bool (*visit)(pid_t child)) {
    FILE *children = open_proc(getpid(), getpid(), "children");
    int count = children ? 0 : -1;
    for (pid_t child; (child = (pid_t)next_number(children));)
        count += visit(child);
    close_proc(children);
    return count;
}
