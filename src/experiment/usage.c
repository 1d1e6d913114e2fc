/* From getrusage and /proc. */
#include "experiment/usage.h"

#include <ctype.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

void usage_list_cores(core_list *cores)
{
    cpu_set_t usable;
    CPU_ZERO(&usable);
    if (sched_getaffinity(0, sizeof usable, &usable) != 0)
        CPU_SET(0, &usable);
    cores->count = 0;
    for (size_t core = 0; core < CPU_SETSIZE; core++)
        if (CPU_ISSET(core, &usable))
            cores->numbers[cores->count++] = (int)core;
}

/* "cpu3 user nice system idle iowait irq softirq ..." */
static void read_core(usage_sample *sample, char *line)
{
    enum { IDLE = 3, IOWAIT = 4, FIELDS = 7 };
    if (strncmp(line, "cpu", 3) != 0 || !isdigit((unsigned char)line[3]))
        return;
    const long core = strtol(line + 3, &line, 10);
    for (int field = 0; core < CPU_SETSIZE && field < FIELDS; field++) {
        const int64_t ticks = strtoll(line, &line, 10);
        sample->cores[core].all += ticks;
        sample->cores[core].busy += field == IDLE || field == IOWAIT ? 0 : ticks;
    }
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

void usage_take(usage_sample *sample)
{
    struct rusage own = {0};
    getrusage(RUSAGE_SELF, &own);
    *sample = (usage_sample){.at = wall_now(),
                             .cpu_seconds = seconds_of(own.ru_utime) + seconds_of(own.ru_stime),
                             .voluntary_switches = own.ru_nvcsw,
                             .forced_switches = own.ru_nivcsw};
    FILE *file = fopen("/proc/stat", "re");
    if (!file)
        return;
    for (char line[512]; fgets(line, sizeof line, file) && *line == 'c';)
        read_core(sample, line);
    fclose(file);
}

/* Any thread may ask. A FILE would stay in its cache of memory, and add to what is measured. */
int64_t usage_resident_bytes(void)
{
    char line[256] = "";
    const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return 0;
    const char *second = read(file, line, sizeof line - 1) > 0 ? strchr(line, ' ') : NULL;
    close(file);
    return second ? strtoll(second, NULL, 10) * sysconf(_SC_PAGESIZE) : 0;
}
