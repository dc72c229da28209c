#include "bench/machine.h"

#include "base/build_info.h"
#include "base/files.h"
#include "base/json.h"
#include "base/words.h"
#include "bench/shim.h"

#include <inttypes.h>
#include <sys/utsname.h>

static char *cpu_name(void) {
    g_autofree char *info = file_read("/proc/cpuinfo", NULL, NULL);
    char *model = text_find(info ? info : "", "^model name\\s*: *(.+)$");
    if (model)
        return model;
    struct utsname system;
    return g_strdup(uname(&system) == 0 ? system.machine : "unknown");
}

/* Cuts each absolute path down to its last part. */
static char *without_folders(const char *command) {
    g_autoptr(GRegex) folders =
        g_regex_new("(?<=')/[^']*/|(?<=[ =])/[^ ]*/(?=[^ ])", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(folders, command, -1, 0, "", 0, NULL);
}

json_t *machine_context(const char *command, uint64_t seed) {
    char *described = shim_describe_machine();
    json_auto_t *empty_run = described ? json_loads(described, 0, NULL) : NULL;
    free(described);
    json_t *context = json_object();
    json_object_update(context, json_object_get(empty_run, "context"));
    json_object_del(context, "host_name");
    json_object_del(context, "executable");

    g_autofree char *cpu = cpu_name(), *shown = without_folders(command);
    const char *const facts[][2] = {{"commit", this_build.commit},
                                    {"compiler", this_build.compiler_version},
                                    {"flags", this_build.flags},
                                    {"cpu", cpu},
                                    {"command", shown},
                                    {"seed", text_intern("%" PRIu64, seed)}};
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++)
        json_object_set_new(context, facts[i][0], json_text(facts[i][1]));
    return context;
}
