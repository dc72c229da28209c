/* Usage: one_solve LIBRARY OFFSET <BOARD. Calls the solve function at that offset, once.
 *
 * Under Callgrind, the dump holds that call and nothing else. Built with GT_PROFILE, it runs on its
 * own and tallies allocations and GT_COUNT, whose cost must stay out of the instructions.
 * It replies on descriptor 3: the answer, whether it forked, the allocations and their bytes, then
 * each counter's value and name, ended by a zero byte. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <dlfcn.h>
#include <errno.h>
#include <gridtrial/puzzle.h>
#include <inttypes.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <valgrind/callgrind.h>

enum { REPLY_FD = 3, MAX_COUNTERS = 256 };
/* A thread's default stack is only 2 MiB under `ulimit -s unlimited`. */
enum { STACK_BYTES = 1 << 30 };

static gt_board board;
static int64_t (*solve)(const gt_board *);
static _Atomic bool is_solving, has_forked;
static _Atomic int64_t allocations, allocated_bytes;
static struct {
    char name[128];
    int64_t value;
} counters[MAX_COUNTERS];
static size_t counter_count;

void gt_register(const gt_variant *spec, const char *source) {
    (void)spec, (void)source;
}

void gt_describe(const gt_description *given) {
    (void)given;
}

#ifdef GT_PROFILE
void gt_count(const char *name, int64_t n) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    if (!is_solving)
        return;
    pthread_mutex_lock(&lock);
    size_t at = 0;
    while (at < counter_count && strncmp(counters[at].name, name, sizeof counters->name - 1) != 0)
        at++;
    if (at == counter_count && at < MAX_COUNTERS)
        strncpy(counters[counter_count++].name, name, sizeof counters->name - 1);
    if (at < MAX_COUNTERS)
        counters[at].value += n;
    pthread_mutex_unlock(&lock);
}

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t),
    *__libc_memalign(size_t, size_t);

static void *tallied(void *block, size_t bytes) {
    if (block && is_solving) {
        allocations++;
        allocated_bytes += (int64_t)bytes;
    }
    return block;
}

void *malloc(size_t bytes) {
    return tallied(__libc_malloc(bytes), bytes);
}

void *calloc(size_t count, size_t each) {
    return tallied(__libc_calloc(count, each), count * each);
}

void *realloc(void *block, size_t bytes) {
    return tallied(__libc_realloc(block, bytes), bytes);
}

void *aligned_alloc(size_t alignment, size_t bytes) {
    return tallied(__libc_memalign(alignment, bytes), bytes);
}

int posix_memalign(void **block, size_t alignment, size_t bytes) {
    *block = aligned_alloc(alignment, bytes);
    return *block ? 0 : ENOMEM;
}
#endif

static _Noreturn void give_up(const char *cause) {
    fprintf(stderr, "%s\n", cause);
    _exit(1);
}

/* Its length, then its bytes. NULL if it is empty. */
static void *read_block(void) {
    size_t bytes = 0;
    if (fread(&bytes, sizeof bytes, 1, stdin) != 1 || bytes == 0)
        return NULL;
    void *block = malloc(bytes);
    if (!block || fread(block, 1, bytes, stdin) != bytes)
        give_up("cannot read the board");
    return block;
}

static void note_fork(void) {
    has_forked = true;
}

static _Noreturn void reply(int64_t answer) {
    dprintf(REPLY_FD, "%" PRId64 " %d %" PRId64 " %" PRId64 "%c", answer, has_forked, allocations,
            allocated_bytes, 0);
    for (size_t i = 0; i < counter_count; i++)
        dprintf(REPLY_FD, "%" PRId64 " %s%c", counters[i].value, counters[i].name, 0);
    _exit(0);
}

/* A new thread has a stack and a heap of its own. So every alignment, on which the count of a
 * memset depends, is the same whatever the paths and the environment are. */
static void *read_and_solve(void *main_pipe) {
    if (read(*(int *)main_pipe, &(char){0}, 1) != 1)
        give_up("cannot wait for the main thread");
    if (fread(&board, sizeof board, 1, stdin) != 1)
        give_up("cannot read the board");
    board.wall = read_block();
    board.cell = read_block();
    board.parameter = board.cell ? board.cell + (size_t)board.rows * (size_t)board.cols : NULL;
    is_solving = true;
    CALLGRIND_START_INSTRUMENTATION;
    const int64_t answer = solve(&board);
    CALLGRIND_DUMP_STATS;
    CALLGRIND_STOP_INSTRUMENTATION;
    is_solving = false;
    reply(answer);
}

int main(int argc, char **argv) {
    void *library = argc == 3 ? dlopen(argv[1], RTLD_NOW) : NULL;
    struct link_map *map = NULL;
    if (!library || dlinfo(library, RTLD_DI_LINKMAP, &map) != 0)
        give_up(dlerror());
    const uintptr_t address = map->l_addr + strtoull(argv[2], NULL, 10);
    memcpy(&solve, &address, sizeof solve);
    pthread_atfork(note_fork, NULL, NULL);

    int main_pipe[2];
    pthread_t thread;
    pthread_attr_t roomy;
    pthread_attr_init(&roomy);
    pthread_attr_setstacksize(&roomy, STACK_BYTES);
    if (pipe(main_pipe) != 0 || pthread_create(&thread, &roomy, read_and_solve, main_pipe) != 0)
        give_up("cannot start a thread");
    /* One call both lets the solve begin and blocks for good, so nothing of this thread is counted.
     */
    static char more_than_fits[4 << 20];
    while (write(main_pipe[1], more_than_fits, sizeof more_than_fits) >= 0 || errno == EINTR)
        continue;
    give_up("cannot wait for the solve");
}
