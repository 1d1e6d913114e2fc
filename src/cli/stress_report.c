/* The same findings as text and as JSON. */
#include "cli/stress_report.h"

#include "cli/figure.h"
#include "cli/table.h"
#include "experiment/json.h"

#include <math.h>

enum { BAR_LENGTH = 24 };

static double speed_up(const stress_report *report, size_t point)
{
    return report->curve[point].throughput / report->curve[0].throughput;
}

/* ---- Text ---- */

static figure whole(double value)
{
    return figure_of(round(value));
}

static figure mebibytes(int64_t bytes)
{
    return figure_to_decimals((double)bytes / (1 << 20), 1);
}

static void print_cores(const stress_figures *load)
{
    fputs("  cores busy        ", stdout);
    for (int i = 0; i < load->cores.count; i++)
        printf("%s%s",
               i == 0  ? ""
               : i % 8 ? ", "
                       : ",\n                    ",
               figure_of_share(load->busy[i]).text);
    printf("; this process had %s of them\n", figure_of_share(load->own_share).text);
}

static void print_load(const stress_def *def, const stress_figures *load)
{
    printf("%s%s thread%s on %d lane%s for %s, with %s locks and %s contention (%s accounts).\n\n",
           figure_of(load->threads).text, def->pinned ? " pinned" : "",
           load->threads == 1 ? "" : "s", load->lanes, load->lanes == 1 ? "" : "s",
           figure_of_wall(load->seconds).text,
           def->locking.unprotected ? "no" : throng_lock_kind_names[def->locking.kind],
           stress_level_names[def->level], figure_of(load->accounts).text);
    printf("  throughput        %s transfers a second, each under two locks\n",
           whole(load->throughput).text);
    fputs("  wake-up latency   ", stdout);
    for (size_t i = 0; i < STRESS_PERCENTILES; i++)
        printf("%s%s %s", i ? ", " : "", stress_percentiles[i].name,
               figure_of_nanoseconds(load->latencies[i]).text);
    printf("\n  fairness          %s; a thread made from %s to %s transfers\n",
           figure_to_decimals(load->fairness.index, 3).text,
           whole((double)load->fairness.fewest).text, whole((double)load->fairness.most).text);
    printf("  context switches  %s voluntary and %s forced\n",
           whole((double)load->voluntary_switches).text, whole((double)load->forced_switches).text);
    print_cores(load);
    printf("  memory            %s MiB at first, %s halfway, %s at the end, %s at most\n",
           mebibytes(load->resident.first).text, mebibytes(load->resident.halfway).text,
           mebibytes(load->resident.last).text, mebibytes(load->resident.peak).text);
}

static bool print_curve(const stress_report *report)
{
    static const char *const headings[] = {"threads", "transfers/s", "speed-up", "wake-up p50"};
    table sheet = {.flush_right = (1U << COUNT_OF(headings)) - 1};
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        table_set(&sheet, 0, i, "%s", headings[i]);
    double best = 1;
    for (size_t i = 0; i < report->point_count; i++)
        best = fmax(best, report->curve[i].throughput);
    for (size_t i = 0; i < report->point_count; i++) {
        const stress_point *at = &report->curve[i];
        table_set(&sheet, i + 1, 0, "%s", figure_of(at->threads).text);
        table_set(&sheet, i + 1, 1, "%s", whole(at->throughput).text);
        table_set(&sheet, i + 1, 2, "%s", figure_to_decimals(speed_up(report, i), 2).text);
        table_set(&sheet, i + 1, 3, "%s", figure_of_nanoseconds(at->median_latency).text);
        table_set(&sheet, i + 1, 4, "%.*s", (int)lround(BAR_LENGTH * at->throughput / best),
                  "########################");
    }
    puts("\nScaling");
    return table_print(&sheet);
}

bool stress_report_print(const stress_report *report)
{
    print_load(&report->def, &report->load);
    const bool complete = report->point_count < 2 || print_curve(report);
    if (!report->failure.status)
        printf("\nNo violation, in %s transfers and %s audits.\n",
               whole((double)report->load.transfers).text, whole((double)report->load.audits).text);
    return complete;
}

/* ---- JSON ---- */

static json_t *number(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

/* Each of these takes over `member`, and gives NULL if either is. */
static json_t *appended(json_t *list, json_t *member)
{
    if (json_array_append_new(list, member) == 0)
        return list;
    json_decref(list);
    return NULL;
}

static json_t *extended(json_t *object, const char *name, json_t *member)
{
    if (json_object_set_new(object, name, member) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *latencies_of(const stress_figures *load)
{
    json_t *all = json_pack("{sI}", "count", (json_int_t)load->wake_ups);
    for (size_t i = 0; i < STRESS_PERCENTILES; i++)
        all = extended(all, stress_percentiles[i].name, number(load->latencies[i]));
    return all;
}

static json_t *cores_of(const stress_figures *load)
{
    json_t *all = json_array();
    for (int i = 0; i < load->cores.count; i++)
        all = appended(all, json_pack("{si so}", "core", load->cores.numbers[i], "busy",
                                      number(load->busy[i])));
    return all;
}

static json_t *curve_of(const stress_report *report)
{
    json_t *all = json_array();
    for (size_t i = 0; i < report->point_count; i++) {
        const stress_point *at = &report->curve[i];
        all =
            appended(all, json_pack("{si so so so}", "threads", at->threads, "throughput",
                                    number(at->throughput), "speed_up", number(speed_up(report, i)),
                                    "wake_up_p50_ns", number(at->median_latency)));
    }
    return all;
}

static const char *stop_of(const stress_report *report)
{
    if (report->failure.status)
        return report->failure.status == THRONG_BROKEN_INVARIANT ? "violation" : "failed";
    return report->interrupted ? "interrupted" : "time";
}

bool stress_report_print_json(const stress_report *report)
{
    const stress_def *def = &report->def;
    const stress_figures *load = &report->load;
    json_t *all = json_pack("{si ss si si si ss ss sb sb}", "format", 1, "stop", stop_of(report),
                            "threads", load->threads, "lanes", load->lanes, "accounts",
                            load->accounts, "contention", stress_level_names[def->level], "locks",
                            throng_lock_kind_names[def->locking.kind], "unprotected",
                            def->locking.unprotected, "pinned", def->pinned);
    if (report->failure.status)
        all = extended(all, "error", json_of_text(report->failure.message));
    all = extended(all, "seconds", number(load->seconds));
    all = extended(all, "transfers", json_integer(load->transfers));
    all = extended(all, "audits", json_integer(load->audits));
    all = extended(all, "throughput", number(load->throughput));
    all = extended(all, "wake_up_ns", latencies_of(load));
    all = extended(all, "fairness",
                   json_pack("{so sI sI}", "index", number(load->fairness.index), "fewest",
                             (json_int_t)load->fairness.fewest, "most",
                             (json_int_t)load->fairness.most));
    all = extended(all, "context_switches",
                   json_pack("{sI sI}", "voluntary", (json_int_t)load->voluntary_switches, "forced",
                             (json_int_t)load->forced_switches));
    all = extended(all, "cores", cores_of(load));
    all = extended(all, "own_share", number(load->own_share));
    all = extended(all, "resident_bytes",
                   json_pack("{sI sI sI sI}", "first", (json_int_t)load->resident.first, "halfway",
                             (json_int_t)load->resident.halfway, "last",
                             (json_int_t)load->resident.last, "peak",
                             (json_int_t)load->resident.peak));
    all = extended(all, "scaling", curve_of(report));
    const bool printed =
        all && json_dumpf(all, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(9)) == 0;
    json_decref(all);
    return printed && putchar('\n') != EOF;
}
