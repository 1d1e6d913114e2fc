/* A table of the objects that were waited for longest. */
#include "cli/lock_report.h"

#include "cli/figure.h"
#include "cli/table.h"

#include <stdlib.h>

enum { MOST_LISTED = 12 };

static void set_row(table *sheet, size_t row, const throng_lock_figures *figures)
{
    const double acquisitions = (double)figures->acquisitions;
    const figure cells[] = {figure_of(acquisitions),
                            figure_of((double)figures->waits),
                            figure_of_nanoseconds((double)figures->waited),
                            figure_of_nanoseconds((double)figures->longest_wait),
                            figure_of_nanoseconds((double)figures->held),
                            figure_of_nanoseconds((double)figures->held / acquisitions),
                            figure_of_nanoseconds((double)figures->longest_hold)};
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        table_set(sheet, row, i + 1, "%s", cells[i].text);
}

static bool print_table(const throng_contention *list)
{
    static const char *const headings[] = {"acquisitions", "waits", "waited", "longest",
                                           "held",         "mean",  "longest"};
    table sheet = {.flush_right = ~UINT32_C(1)};
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        table_set(&sheet, 0, i + 1, "%s", headings[i]);
    size_t row = 1;
    for (; row <= list->count && row <= MOST_LISTED; row++) {
        const throng_contended *each = &list->objects[row - 1];
        table_set(&sheet, row, 0, "%s%s", each->name, each->of_agents ? " (agents)" : "");
        set_row(&sheet, row, &each->figures);
    }
    if (list->count > 1) {
        table_set(&sheet, row, 0, "all %s", figure_of((double)list->count).text);
        set_row(&sheet, row, &list->total);
    }
    return table_print(&sheet);
}

bool lock_report_print(const throng_sim *sim, const throng_result *result)
{
    throng_contention *list = throng_contention_of(sim);
    if (!list)
        return false;
    const throng_sim_def *settings = throng_sim_settings(sim);
    printf("\nLocks (%s", throng_lock_kind_names[settings->locking.kind]);
    if (throng_scenery_of(sim)->width > 0)
        printf(", per %s", throng_grain_names[settings->locking.grain]);
    if (list->count == 0)
        puts("): none was taken.");
    else
        printf("): %s of acquisitions had to wait.\n",
               figure_of_share((double)list->total.waits / (double)list->total.acquisitions).text);
    const bool complete = list->count == 0 || print_table(list);
    if (result->replayed)
        puts("The acquisitions are the recorded run's; the waits and times are the replay's own.");
    free(list);
    return complete;
}

static void tell_of_limit(const trace_file *trace, const trace_quota *quota, int most,
                          const char *what)
{
    if (quota->left_out_from != THRONG_NEVER)
        fprintf(stderr, "throng: a trace has room for %s %s, so this one lacks those from %s on\n",
                figure_of(most).text, what,
                figure_of_ticks(throng_sim_settings(trace->sim), quota->left_out_from).text);
}

void lock_report_announce_trace(const trace_file *trace, bool quiet)
{
    if (!quiet)
        fprintf(stderr, "%s is a timeline of the run, for Perfetto.\n", trace->path);
    tell_of_limit(trace, &trace->holds, TRACE_MOST_HOLDS, "holds");
    tell_of_limit(trace, &trace->others, TRACE_MOST_OTHERS, "steps and waits");
}
