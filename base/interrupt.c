#include "base/interrupt.h"

#include <signal.h>
#include <stddef.h>

static volatile sig_atomic_t pending, ever;
static bool is_deferred;

static void note(int signal_number) {
    (void)signal_number;
    pending = ever = 1;
}

void interrupt_catch(void) {
    /* No SA_RESTART: a wait must wake up to see the flag. */
    const struct sigaction action = {.sa_handler = note};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) /* nohup */
        sigaction(SIGHUP, &action, NULL);
}

bool interrupted(void) {
    return pending && !is_deferred;
}

void interrupt_defer(bool defers) {
    is_deferred = defers;
}

bool interrupt_acknowledge(void) {
    pending = 0;
    return ever;
}
