/* Reads the system's limits. */
#include "base/allowance.h"

#include <limits.h>
#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SPARE_PROCESS_IDS = 2000 };

/* What follows `prefix` on the first line that has it, or NULL. */
static char *read_line(const char *path, const char *prefix, char line[PATH_MAX])
{
    FILE *file = fopen(path, "re");
    char *found = NULL;
    while (file && !found && fgets(line, PATH_MAX, file))
        if (strncmp(line, prefix, strlen(prefix)) == 0)
            found = line + strlen(prefix);
    if (file)
        fclose(file);
    return found;
}

/* SIZE_MAX if the file is missing, or says "max". */
static size_t read_limit(const char *path)
{
    char line[PATH_MAX];
    const char *text = read_line(path, "", line);
    const size_t limit = text ? strtoul(text, NULL, 10) : 0;
    return limit ? limit : SIZE_MAX;
}

size_t memory_allowance(void)
{
    size_t bytes = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    char line[PATH_MAX];
    const char *group = read_line("/proc/self/cgroup", "0::", line);
    for (int end = group ? (int)strcspn(group, "\n") : -1; end >= 0; end--) {
        if (group[end] != '/' && group[end] != '\n')
            continue;
        char path[PATH_MAX + 32];
        snprintf(path, sizeof path, "/sys/fs/cgroup%.*s/memory.max", end, group);
        const size_t limit = read_limit(path);
        bytes = limit < bytes ? limit : bytes;
    }
    return bytes / 4 * 3;
}

size_t thread_allowance(void)
{
    const size_t ids = read_limit("/proc/sys/kernel/pid_max");
    return ids > SPARE_PROCESS_IDS ? ids - SPARE_PROCESS_IDS : ids;
}

int core_allowance(void)
{
    cpu_set_t usable;
    return sched_getaffinity(0, sizeof usable, &usable) == 0 ? CPU_COUNT(&usable) : 1;
}
