#include "subjects/languages/language.h"

#include "base/files.h"
#include "base/process/process.h"
#include "subjects/blame.h"

enum { MEGABYTE = 1 << 20, MOST_STACK_BYTES = 512 * MEGABYTE };

const char *language_write(const program *prog, const char *name, const char *text,
                           failure *error) {
    const char *path = path_of(prog->folder, name);
    return file_write(path, text, -1, error) ? path : NULL;
}

const char *language_write_copy(program *prog, const char *name, const char *text, failure *error) {
    prog->copy = name;
    return language_write(prog, name, text, error);
}

char *language_parse(const program *prog, const char *const *command, failure *error) {
    g_auto(process_result) ran = {0};
    if (!process_run(&(process_spec){.argv = command}, &ran, error))
        return NULL;
    if (process_succeeded(&ran))
        return g_strdup(g_strchomp(ran.output->str));
    const char *words = g_strchomp(ran.errors->str);
    if (ran.ending == PROCESS_EXITED && strstr(words, prog->copy) && !blames_machine(words))
        fail_input(error, "%s does not compile:\n%s", prog->name, words);
    else
        process_fail(&ran, command[0], error);
    return NULL;
}

/* Judges let the stack take most of the memory limit. It stops short of all, so that endless
 * recursion is a crash and not a matter of memory. A runtime needs some beyond what it hands out.
 */
size_t program_stack_bytes(const program *prog) {
    const size_t least =
        prog->language->runtime_megabytes ? (RUNTIME_STACK_MEGABYTES + 8) * MEGABYTE : 0;
    return CLAMP(prog->allowed.bytes / 8 * 7, least, MOST_STACK_BYTES);
}
