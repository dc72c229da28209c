#include "check/machine.h"

#include "base/units.h"
#include "check/launch.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/statvfs.h>

/* Unlike a compiler, a program that runs out of memory is itself to blame. */
static const char REFUSALS[] =
    "Resource temporarily unavailable|\\b(?:EAGAIN|EMFILE|ENFILE|ENOSPC|EDQUOT|EFBIG)\\b|"
    "Too many open files|No space left on device|Disk quota exceeded|File too large|"
    "(?:Cannot|can't) fork|can't start new thread|unable to create (?:new )?native thread|"
    "failed to create new OS thread|uv_thread_create|uv_loop_init|"
    "error while loading shared libraries|failed to map segment|Fatal Python error: init|"
    "Error occurred during initialization of|Could not create the Java Virtual Machine|"
    "insufficient memory for the Java Runtime|Failed to reserve virtual memory|"
    "^\\[[\\d.]+s\\]\\[warning\\]\\[os";

/* The line that says so, or NULL. */
static char *complaint(const char *words) {
    g_autoptr(GRegex) regex =
        g_regex_new(REFUSALS, G_REGEX_MULTILINE | G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start;
    if (!g_regex_match(regex, words, 0, &match) || !g_match_info_fetch_pos(match, 0, &start, NULL))
        return NULL;
    while (start > 0 && words[start - 1] != '\n')
        start--;
    g_autofree char *line = g_strndup(words + start, strcspn(words + start, "\n"));
    return g_strescape(line, "\"");
}

/* A shell passes a signal on as an exit code. */
static const char *cause_of_signal(const program *prog, const process_result *ran) {
    const int passed_on = ran->ending == PROCESS_EXITED && !prog->source ? ran->code - 128 : 0;
    switch (ran->ending == PROCESS_SIGNALLED ? ran->code : passed_on) {
    case SIGKILL:
        return "it was killed from outside, most likely for lack of memory";
    case SIGTERM:
        return "it was ended from outside";
    case SIGXCPU:
        return "it met the limit on CPU time (ulimit -t)";
    default:
        return NULL;
    }
}

static rlim_t limit_on(int resource) {
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(resource, &limit);
    return resource == RLIMIT_STACK ? limit.rlim_max : limit.rlim_cur;
}

static const char *shortage(const program *prog, const process_result *ran, bool lacked_memory) {
    struct statvfs disk;
    if (statvfs(prog->folder, &disk) == 0 && disk.f_blocks > 0 && disk.f_bavail == 0)
        return "the disk of its scratch folder is full";
    /* An allocation that is refused ends in the runtime's error, or in a null pointer. */
    const bool may_lack_memory =
        (lacked_memory && ran->ending != PROCESS_OUT_OF_MEMORY) || ran->ending == PROCESS_SIGNALLED;
    if (may_lack_memory &&
        MIN(limit_on(RLIMIT_AS), limit_on(RLIMIT_DATA)) < launch_memory_cap(prog))
        return "it failed with less memory than the judge allows (ulimit -v or -d)";
    return NULL;
}

bool machine_is_blameless(const program *prog, const process_result *ran, bool lacked_memory,
                          failure *why) {
    g_autofree char *said = complaint(ran->errors->str);
    if (!said && ran->ending != PROCESS_FLOODED)
        said = complaint(ran->output->str);
    const char *cause = said ? said : cause_of_signal(prog, ran);
    cause = cause ? cause : shortage(prog, ran, lacked_memory);
    return !cause ||
           fail(why, STATUS_CANNOT_RUN, "cannot judge %s on this machine: %s", prog->name, cause);
}

bool machine_gave_whole_stack(const program *prog, failure *why) {
    const rlim_t given = limit_on(RLIMIT_STACK);
    return given >= program_stack_bytes(prog) ||
           fail(why, STATUS_CANNOT_RUN,
                "cannot judge %s on this machine: it had a stack overflow, but on %s (ulimit -Hs) "
                "where the judge allows %s",
                prog->name, bytes_text((double)given).text,
                bytes_text((double)program_stack_bytes(prog)).text);
}
