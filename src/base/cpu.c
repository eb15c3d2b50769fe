#include "base/cpu.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static unsigned tighter(unsigned a, unsigned b) {
    return !a || (b && b < a) ? b : a;
}

/* Reads up to two numbers. What is missing or is no number, such as "max", is left 0. */
static void read_numbers(const char *directory, const char *name, long long numbers[2]) {
    char path[2 * PATH_MAX], line[64];
    snprintf(path, sizeof path, "%s/%s", directory, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return;
    if (fgets(line, sizeof line, file)) {
        char *rest;
        numbers[0] = strtoll(line, &rest, 10);
        numbers[1] = strtoll(rest, NULL, 10);
    }
    fclose(file);
}

static unsigned quota_of(const char *directory, bool version2) {
    long long quota[2] = {0}, period[2] = {0};
    if (version2) {
        read_numbers(directory, "cpu.max", quota);
        period[0] = quota[1];
    } else {
        read_numbers(directory, "cpu.cfs_quota_us", quota);
        if (quota[0] > 0)
            read_numbers(directory, "cpu.cfs_period_us", period);
    }
    return quota[0] > 0 && period[0] > 0 ? (unsigned)((quota[0] - 1) / period[0] + 1) : 0;
}

static unsigned quota_of_lineage(const char *root, bool version2, char *group) {
    for (unsigned quota = 0;;) {
        char directory[PATH_MAX];
        snprintf(directory, sizeof directory, "%s%s%s", root, version2 ? "" : "/cpu", group);
        quota = tighter(quota, quota_of(directory, version2));
        char *slash = strrchr(group, '/');
        if (!slash)
            return quota;
        *slash = '\0';
    }
}

static bool lists_cpu(char *controllers) {
    for (const char *name; (name = strsep(&controllers, ","));)
        if (!strcmp(name, "cpu"))
            return true;
    return false;
}

unsigned wt_cpu_quota(const char *membership, const char *root) {
    FILE *file = fopen(membership, "re");
    if (!file)
        return 0;
    unsigned quota = 0;
    for (char line[PATH_MAX]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\n")] = '\0';
        char *group = line;
        strsep(&group, ":");
        char *controllers = strsep(&group, ":");
        bool version2 = controllers && !*controllers;
        if (group && (version2 || lists_cpu(controllers)))
            quota = tighter(quota, quota_of_lineage(root, version2, group));
    }
    fclose(file);
    return quota;
}

unsigned wt_cpu_count(void) {
    cpu_set_t allowed;
    long count = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : sysconf(_SC_NPROCESSORS_ONLN);
    if (count <= 1)
        return 1;
    return tighter((unsigned)count, wt_cpu_quota("/proc/self/cgroup", "/sys/fs/cgroup"));
}
