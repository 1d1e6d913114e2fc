/* A table of the averages that varied, and advice on the run's length and warm-up. */
#include "cli/batch_report.h"

#include "cli/figure.h"
#include "cli/table.h"
#include "draw/charts.h"
#include "draw/numerals.h"
#include "experiment/metric_words.h"

#include <stdio.h>

enum { MAX_ROWS = 60 };

bool batch_report_print(const throng_model *model, const batch_means *study)
{
    printf("\n95%% intervals, from %d batches of %s\n", STEADY_BATCHES,
           figure_with_unit(throng_sim_settings(study->sim), study->batch_length, 1).text);
    table sheet = {.flush_right = 1U << 1};
    size_t rows = 0;
    for (size_t i = 0; i < study->estimates.count; i++) {
        const batch_estimate *each = &study->estimates.items[i];
        if (each->interval.verdict == BATCHES_ALL_EQUAL || rows++ >= MAX_ROWS)
            continue;
        const throng_metric_info name = throng_metric_describe(study->sim, each->metric);
        const double ci95 = each->interval.ci95;
        table_set(&sheet, rows - 1, 0, "%s", plot_name_of(name, false).text);
        table_set(&sheet, rows - 1, 1, "%s", numeral_within(each->mean, ci95).text);
        if (each->interval.verdict == BATCHES_LONG_ENOUGH)
            table_set(&sheet, rows - 1, 2, "± %s", numeral_within(ci95, ci95).text);
        else
            table_set(&sheet, rows - 1, 2, "batches too short");
        table_set(&sheet, rows - 1, 3, "%s", metric_unit_in(model, each->metric).text);
    }
    const bool printed = table_print(&sheet);
    if (!rows)
        puts("  No average varied.");
    if (rows > MAX_ROWS)
        printf("  There are %s more, which --json reports.\n",
               figure_of((double)(rows - MAX_ROWS)).text);
    if (study->left_out)
        printf("  Only the first %s averages were followed.\n", figure_of(BATCH_MOST_METRICS).text);
    if (batch_means_count(study, BATCHES_TOO_SHORT))
        puts(batch_means_on_length(study).text);
    puts(batch_means_on_warmup(study).text);
    return printed;
}
