/* Ranks metrics by what they measure, by whose they are, and by whether they ever differ. */
#include "experiment/key_metrics.h"

#include <fnmatch.h>
#include <string.h>
#include <strings.h>

enum { FOR_MANY_POINTS = 6, FOR_ONE_POINT = 12, FOR_A_VARIED_SECTION = 2, FOR_DIFFERING = 20 };

static int worth_of_name(const char *name)
{
    static const struct {
        const char *pattern;
        int worth;
    } WORTHS[] = {{"run.deadlock_at", 9},
                  {"run.*", 0},
                  {"*.from.*", 0},
                  {"*.wait.mean", 8},
                  {"*.time.mean", 8},
                  {"*.count.mean", 8},
                  {"*.count", 7},
                  {"*.value", 7},
                  {"*.lost_fraction", 7},
                  {"*.reneged_fraction", 7},
                  {"*.count.max", 6},
                  {"*.utilization", 6},
                  {"*.blocked_fraction", 4},
                  {"*.count.max_at", 4},
                  {"*.wait.p95", 3},
                  {"*.mean", 2}};
    for (size_t i = 0; i < COUNT_OF(WORTHS); i++)
        if (fnmatch(WORTHS[i].pattern, name, 0) == 0)
            return WORTHS[i].worth;
    return 1;
}

/* 0 for one that has no data. */
static int worth_of(const sweep_summary *summary, size_t metric)
{
    const char *name = summary->metrics[metric].name;
    const mean_interval *first = NULL;
    bool differs = false, varied = false;
    for (size_t i = 0; i < summary->point_count && !differs; i++) {
        const mean_interval *found = &summary->points[i].metrics[metric];
        if (found->n && !first)
            first = found;
        differs = found->n && (found->sd > 0 || found->mean != first->mean);
    }
    if (!first)
        return 0;
    for (size_t key = 0; key < summary->key_count; key++)
        varied |= strncasecmp(name, summary->keys[key].name, strcspn(name, ".") + 1) == 0;
    const int worth = worth_of_name(name);
    return 1 + worth + (varied && worth > 2 ? FOR_A_VARIED_SECTION : 0) +
           (differs ? FOR_DIFFERING : 0);
}

bool choose_key_metrics(const sweep_summary *summary, place_list *chosen)
{
    const size_t most = summary->points_in_all > 1 ? FOR_MANY_POINTS : FOR_ONE_POINT;
    int worths[FOR_ONE_POINT + 1];
    if (!ARRAY_RESERVE(*chosen, most + 1))
        return false;
    for (size_t metric = 0; metric < summary->metric_count; metric++) {
        worths[chosen->count] = worth_of(summary, metric);
        chosen->items[chosen->count] = metric;
        if (!worths[chosen->count] || ++chosen->count <= most)
            continue;
        size_t least = 0;
        for (size_t i = 1; i <= most; i++)
            least = worths[i] <= worths[least] ? i : least;
        for (chosen->count--; least < most; least++) {
            worths[least] = worths[least + 1];
            chosen->items[least] = chosen->items[least + 1];
        }
    }
    return true;
}
