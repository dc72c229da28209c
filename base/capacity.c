#include "base/capacity.h"

#include "base/files.h"
#include "base/words.h"

#include <math.h>
#include <sched.h>
#include <string.h>
#include <unistd.h>

/* Fields of a line of `mountinfo`, before and after its " - ", and of a line of `cgroup`. */
enum { MOUNT_ROOT = 3, MOUNT_POINT = 4, MOUNT_TYPE = 0, MOUNT_OPTIONS = 2 };
enum { GROUP_CONTROLLERS = 1, GROUP_PATH = 2, GROUP_FIELDS = 3 };

static GStrv read_split(const char *folder, const char *name, const char *separator) {
    g_autofree char *text = file_read(path_of(folder, name), NULL, NULL);
    return g_strsplit(text ? text : "", separator, -1);
}

/* "max", -1 and a missing file all mean that there is no limit. */
static double read_limit(const char *folder, const char *name, guint word) {
    g_auto(GStrv) words = read_split(folder, name, " ");
    const double value = word < g_strv_length(words) ? g_ascii_strtod(words[word], NULL) : 0;
    return value > 0 ? value : INFINITY;
}

static void tighten_cores(cgroup_limits *limits, double quota, double period) {
    if (isfinite(period))
        limits->cores = fmin(limits->cores, quota / period);
}

/* By the group at `below`, and by each of its parents up to the mount point. */
static void tighten(cgroup_limits *limits, const char *mount_point, const char *below) {
    const char *folder = path_of(mount_point, below);
    tighten_cores(limits, read_limit(folder, "cpu.max", 0), read_limit(folder, "cpu.max", 1));
    tighten_cores(limits, read_limit(folder, "cpu.cfs_quota_us", 0),
                  read_limit(folder, "cpu.cfs_period_us", 0));
    limits->bytes = fmin(limits->bytes, read_limit(folder, "memory.max", 0));
    limits->bytes = fmin(limits->bytes, read_limit(folder, "memory.limit_in_bytes", 0));
    g_autofree char *parent = g_path_get_dirname(below);
    if (strlen(parent) < strlen(below))
        tighten(limits, mount_point, parent);
}

/* A group of version 2 names no controllers. */
static bool mount_has(GStrv kind, const char *controllers) {
    const char *options = text_intern(",%s,", kind[MOUNT_OPTIONS]);
    const char *wanted = text_intern(",%s,", controllers);
    return *controllers ? g_str_equal(kind[MOUNT_TYPE], "cgroup") && strstr(options, wanted)
                        : g_str_equal(kind[MOUNT_TYPE], "cgroup2");
}

static void tighten_by_mount(cgroup_limits *limits, const char *mount, GStrv group) {
    const char *dash = strstr(mount, " - ");
    g_auto(GStrv) place = g_strsplit(mount, " ", -1);
    g_auto(GStrv) kind = g_strsplit(dash ? dash + strlen(" - ") : "", " ", -1);
    if (g_strv_length(place) <= MOUNT_POINT || g_strv_length(kind) <= MOUNT_OPTIONS ||
        !mount_has(kind, group[GROUP_CONTROLLERS]))
        return;
    /* A container sees only its own part of the tree. */
    g_autofree char *root = g_strcompress(place[MOUNT_ROOT]);
    g_autofree char *point = g_strcompress(place[MOUNT_POINT]);
    if (g_str_has_prefix(group[GROUP_PATH], root))
        tighten(limits, point, group[GROUP_PATH] + (root[1] ? strlen(root) : 0));
}

cgroup_limits cgroup_limits_of(const char *proc) {
    cgroup_limits limits = {INFINITY, INFINITY};
    g_auto(GStrv) groups = read_split(proc, "cgroup", "\n");
    g_auto(GStrv) mounts = read_split(proc, "mountinfo", "\n");
    for (GStrv line = groups; *line; line++) {
        g_auto(GStrv) group = g_strsplit(*line, ":", GROUP_FIELDS);
        for (GStrv mount = mounts; *mount && g_strv_length(group) == GROUP_FIELDS; mount++)
            if (strstr(*mount, " - cgroup"))
                tighten_by_mount(&limits, *mount, group);
    }
    return limits;
}

/* Read once: every sample of a benchmark asks. */
static cgroup_limits own_limits(void) {
    static cgroup_limits limits;
    if (limits.cores == 0)
        limits = cgroup_limits_of("/proc/self");
    return limits;
}

int usable_cores(void) {
    cpu_set_t allowed;
    const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                          ? CPU_COUNT(&allowed)
                          : (int)g_get_num_processors();
    return (int)fmin(cores, ceil(own_limits().cores));
}

size_t usable_bytes(void) {
    const double machine = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    return (size_t)fmin(machine, own_limits().bytes);
}
