#include "subjects/valid.h"

#include "subjects/key.h"

#include <setjmp.h>
#include <signal.h>
#include <sys/time.h>

enum { HANDLER_STACK_BYTES = 1 << 16, LONGEST_CALL_SECONDS = 5 };
static const int TROUBLES[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGVTALRM};

static const puzzle *protected;
static board_rule *users_valid;
static void (*end_with)(const failure *fault);
static sigjmp_buf before_call;

static void abandon(int signal) {
    siglongjmp(before_call, signal);
}

static void set_timer(time_t seconds) {
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
}

static bool try_here(const gt_board *b, bool *verdict) {
    if (sigsetjmp(before_call, true) != 0)
        return false;
    set_timer(LONGEST_CALL_SECONDS);
    *verdict = users_valid(b);
    set_timer(0);
    return true;
}

static bool ask_here(const gt_board *b, bool *verdict) {
    static char room[HANDLER_STACK_BYTES];
    const struct sigaction caught = {.sa_handler = abandon, .sa_flags = SA_ONSTACK};
    struct sigaction usual[G_N_ELEMENTS(TROUBLES)];
    stack_t usual_stack;
    sigaltstack(&(stack_t){.ss_sp = room, .ss_size = sizeof room}, &usual_stack);
    for (size_t i = 0; i < G_N_ELEMENTS(TROUBLES); i++)
        sigaction(TROUBLES[i], &caught, &usual[i]);
    const bool has_answered = try_here(b, verdict);
    if (!has_answered)
        set_timer(0);
    for (size_t i = 0; i < G_N_ELEMENTS(TROUBLES); i++)
        sigaction(TROUBLES[i], &usual[i], NULL);
    sigaltstack(&usual_stack, NULL);
    return has_answered;
}

static void tell_verdict(void *b, FILE *reply) {
    if (protected->symbols->valid(b))
        fputc('.', reply);
}

static bool ask_child(const gt_board *b) {
    const key_job job = {protected, (size_t)b->rows * (size_t)b->cols, .work = tell_verdict,
                         (void *)b};
    g_auto(process_result) ran = {0};
    failure fault = {0};
    if (!key_consult(&job, &ran, &fault))
        end_with(&fault);
    return ran.reply->len > 0;
}

static bool ask(const gt_board *b) {
    bool verdict = false;
    if (key_is_consulting())
        return users_valid(b);
    return ask_here(b, &verdict) ? verdict : ask_child(b);
}

void valid_protect(const puzzle *p, void (*give_up)(const failure *fault)) {
    protected = p;
    end_with = give_up;
    users_valid = alphabet_wrap_valid(p->symbols, ask);
}
