#include "subjects/programs/server.h"

#include "base/embed.h"
#include "subjects/compile.h"

EMBED(check_server_preload, "subjects/programs/assets/server_preload.c");

void server_attach(program *prog) {
    static const char SOURCE[] = "server_preload.c";
    if (!prog->language->is_native)
        return;
    g_free(language_write(prog, SOURCE, check_server_preload, NULL));
    const compile_job job = {.compiler = "cc",
                             .flags = WORDS("-O1", "-D_GNU_SOURCE", "-shared", "-fPIC"),
                             .sources = WORDS(SOURCE),
                             .link = WORDS("-ldl"),
                             .folder = prog->folder};
    g_autofree char *library = compile(&job, NULL);
    if (!library)
        return;
    g_autofree char *preload = g_strconcat("LD_PRELOAD=", library, ":", prog->preload, NULL);
    g_autofree char *mode = g_strconcat("GRIDTRIAL_SCREEN=", adapter_warm_mode(prog), NULL);
    /* Or each board would look its library functions up again. */
    prog->commands[RUN_WARM] = words_join(WORDS("env", preload, mode, "LD_BIND_NOW=1"),
                                          (const char *const *)prog->commands[RUN_PLAIN]);
}
