#include "tests/support/testing.h"

#include "base/capacity.h"
#include "base/files.h"

#include <math.h>
#include <sched.h>

/* `files` holds names and texts in turn. In a text, @ stands for the folder that they are put in.
 */
static cgroup_limits limits_with(const char *const *files) {
    g_autofree char *top = folder_make_scratch(NULL);
    for (; *files; files += 2) {
        g_autofree char *path = g_build_filename(top, files[0], NULL);
        g_autofree char *folder = g_path_get_dirname(path);
        g_autoptr(GString) text = g_string_new(files[1]);
        g_string_replace(text, "@", top, 0);
        assert_true(folder_make(folder, NULL) && file_write(path, text->str, -1, NULL));
    }
    const cgroup_limits limits = cgroup_limits_of(top);
    folder_remove(top);
    return limits;
}

#define LIMITS_WITH(...) limits_with((const char *const[]){__VA_ARGS__, NULL})

TEST(version_2_takes_the_tightest_of_a_group_and_its_parents) {
    const cgroup_limits limits = LIMITS_WITH(
        "cgroup", "0::/a/b\n", "mountinfo", "9 1 0:9 / @/fs rw shared:4 - cgroup2 cgroup2 rw\n",
        "fs/a/b/cpu.max", "max 100000\n", "fs/a/cpu.max", "150000 100000\n", "fs/cpu.max",
        "400000 100000\n", "fs/a/b/memory.max", "4096\n", "fs/a/memory.max", "max\n");
    assert_true(limits.cores == 1.5 && limits.bytes == 4096);
}

TEST(version_1_is_found_in_a_container_that_sees_only_its_own_group) {
    const cgroup_limits limits = LIMITS_WITH(
        "cgroup", "3:cpuset:/box/other\n2:cpu,cpuacct:/box/job\n", "mountinfo",
        "9 1 0:9 /box @/c\\040pu rw - cgroup cgroup rw,cpu,cpuacct\n", "c pu/cpu.cfs_quota_us",
        "-1\n", "c pu/cpu.cfs_period_us", "100000\n", "c pu/job/cpu.cfs_quota_us", "150000\n",
        "c pu/job/cpu.cfs_period_us", "50000\n", "c pu/other/cpu.cfs_quota_us", "1000\n",
        "c pu/other/cpu.cfs_period_us", "50000\n");
    assert_true(limits.cores == 3 && isinf(limits.bytes));
}

TEST(without_cgroups_there_is_no_limit) {
    assert_true(isinf(LIMITS_WITH("cgroup", "").cores));
}

TEST(affinity_limits_the_cores) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    assert_int_equal(usable_cores(), 1);
}

RUN_TESTS(cmocka_unit_test(version_2_takes_the_tightest_of_a_group_and_its_parents),
          cmocka_unit_test(version_1_is_found_in_a_container_that_sees_only_its_own_group),
          cmocka_unit_test(without_cgroups_there_is_no_limit),
          cmocka_unit_test(affinity_limits_the_cores));
