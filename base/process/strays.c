#include "base/process/strays.h"

#include "base/process/tree.h"

#include <glib.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static GHashTable *exempt;

void strays_exempt(pid_t child, bool is_exempt) {
    if (is_exempt)
        g_hash_table_add(exempt, g_memdup2(&child, sizeof child));
    else
        g_hash_table_remove(exempt, &child);
}

static bool exempt_child(pid_t child) {
    strays_exempt(child, true);
    return true;
}

void strays_adopt(void) {
    static pid_t adopter; /* a fork starts afresh */
    if (adopter == getpid())
        return;
    adopter = getpid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    g_clear_pointer(&exempt, g_hash_table_unref);
    exempt = g_hash_table_new_full(g_int_hash, g_int_equal, g_free, NULL);
    process_tree_each_child(exempt_child);
}

static bool kill_if_stray(pid_t child) {
    if (g_hash_table_contains(exempt, &child) || getpgid(child) == getpgrp() ||
        kill(child, SIGKILL) != 0)
        return false;
    waitpid(child, NULL, 0);
    return true;
}

/* Each one that dies hands its own children up. */
void strays_kill(void) {
    while (process_tree_each_child(kill_if_stray) > 0)
        continue;
}
