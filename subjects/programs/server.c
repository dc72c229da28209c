#include "subjects/programs/server.h"

#include "subjects/compile.h"

void server_attach(program *prog) {
    const char *library =
        prog->language->is_native
            ? compile_own(WORDS("subjects/programs/assets/server_preload.c"), PRELOAD_FLAGS, NULL)
            : NULL;
    if (!library)
        return;
    g_autofree char *preload = g_strconcat("LD_PRELOAD=", library, ":", prog->preload, NULL);
    const char *mode = text_intern("GRIDTRIAL_SCREEN=%s", adapter_warm_mode(prog));
    /* Or each board would look its library functions up again. */
    prog->commands[RUN_WARM] = words_join(WORDS("env", preload, mode, "LD_BIND_NOW=1"),
                                          (const char *const *)prog->commands[RUN_PLAIN]);
}
