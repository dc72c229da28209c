#include "check/language.h"

#include "base/blame.h"
#include "base/files.h"
#include "base/process.h"

char *language_write(const program *prog, const char *name, const char *text, failure *why) {
    g_autofree char *path = g_build_filename(prog->folder, name, NULL);
    return file_write(path, text, -1, why) ? g_steal_pointer(&path) : NULL;
}

char *language_write_copy(program *prog, const char *name, const char *text, failure *why) {
    prog->copy = name;
    return language_write(prog, name, text, why);
}

char *language_parse(const program *prog, const char *const *command, failure *why) {
    g_auto(process_result) ran = {0};
    if (!process_run(&(process_spec){.argv = command}, &ran, why))
        return NULL;
    if (process_succeeded(&ran))
        return g_strdup(g_strchomp(ran.output->str));
    const char *words = g_strchomp(ran.errors->str);
    g_autofree char *ending = process_describe(&ran);
    if (ran.ending == PROCESS_STOPPED)
        fail(why, STATUS_INTERRUPTED, "interrupted");
    else if (ran.ending == PROCESS_EXITED && strstr(words, prog->copy) && !blames_machine(words))
        fail(why, STATUS_BAD_INPUT, "%s does not compile:\n%s", prog->name, words);
    else
        fail(why, STATUS_CANNOT_RUN, "cannot run %s: it %s\n%s", command[0], ending, words);
    return NULL;
}

GStrv words_join(const char *const *first, const char *const *second) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_addv(words, (const char **)first);
    if (second)
        g_strv_builder_addv(words, (const char **)second);
    return g_strv_builder_end(words);
}
