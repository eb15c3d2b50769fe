#include "unit.h"

#include <ftw.h>
#include <sys/stat.h>

#include "base/cpu.h"

static void write_file(const char *root, const char *name, const char *content) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", root, name);
    for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }
    FILE *file = fopen(path, "we");
    expect(file, "cannot create %s", path);
    fputs(content, file);
    assert_int_equal(fclose(file), 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

/* `files` are names and contents in turn. */
static unsigned quota_in(const char *membership, const char *const *files) {
    const char *temporary = getenv("TMPDIR");
    char root[2048], path[4096];
    snprintf(root, sizeof root, "%s/wtool-cgroup-XXXXXX", temporary ? temporary : "/tmp");
    expect(mkdtemp(root), "cannot create %s", root);
    if (membership)
        write_file(root, "membership", membership);
    for (; *files; files += 2)
        write_file(root, files[0], files[1]);
    snprintf(path, sizeof path, "%s/membership", root);
    unsigned quota = wt_cpu_quota(path, root);
    assert_int_equal(nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
    return quota;
}

#define QUOTA(membership, ...) quota_in(membership, (const char *const[]){__VA_ARGS__, NULL})

TEST(the_quota_of_cgroup_v2) {
    assert_int_equal(QUOTA("0::/\n", "cpu.max", "200000 100000\n"), 2);
    assert_int_equal(QUOTA("0::/a\n", "a/cpu.max", "200001 100000\n"), 3);
    assert_int_equal(QUOTA("0::/a\n", "a/cpu.max", "1000 100000\n"), 1);
    assert_int_equal(QUOTA("0::/a\n", "a/cpu.max", "max 100000\n"), 0);
    assert_int_equal(QUOTA("0::/a/b/c\n", "a/cpu.max", "3 1", "a/b/cpu.max", "max 1",
                           "a/b/c/cpu.max", "8 1", "other/cpu.max", "1 1"),
                     3);
    assert_int_equal(QUOTA("0::/a:b/c\n", "a:b/cpu.max", "8 1", "a:b/c/cpu.max", "5 1"), 5);
}

TEST(the_quota_of_cgroup_v1) {
    const char *quota = "cpu/a/cpu.cfs_quota_us", *period = "cpu/a/cpu.cfs_period_us";
    assert_int_equal(
        QUOTA("5:memory:/m\n4:cpuacct,cpu:/a\n", quota, "150000\n", period, "100000\n"), 2);
    assert_int_equal(QUOTA("4:cpu:/a\n", quota, "-1\n", period, "100000\n"), 0);
    assert_int_equal(QUOTA("4:cpuset:/a\n", quota, "1\n", period, "1\n"), 0);
    assert_int_equal(QUOTA("4:cpu:/a\n0::/\n", quota, "4", period, "1", "cpu.max", "6 1"), 4);
    /* A container sees the host's path, but has its own group mounted at the root. */
    assert_int_equal(
        QUOTA("4:cpu:/docker/1f\n", "cpu/cpu.cfs_quota_us", "7", "cpu/cpu.cfs_period_us", "1"), 7);
}

TEST(what_cannot_be_read_is_no_quota) {
    assert_int_equal(QUOTA(NULL, "cpu.max", "1 1"), 0);
    assert_int_equal(QUOTA("junk\n\n0:\n", "cpu.max", "1 1"), 0);
    assert_int_equal(QUOTA("0::/\n", "cpu.max", "5 0"), 0);
    assert_int_equal(QUOTA("0::/\n", "cpu.max", ""), 0);
}

TOPIC(cpu, CASE(the_quota_of_cgroup_v2), CASE(the_quota_of_cgroup_v1),
      CASE(what_cannot_be_read_is_no_quota))
