/* The sections of a sweep's report: its design, its failures, its means and its differences. */
#include "experiment/sweep_report.h"

#include "experiment/report_table.h"
#include "experiment/sweep_plates.h"
#include "experiment/sweep_words.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PLOTTED = 8, MOST_FAILURES = 20, SHORT_TABLE = 16 };

static const folder_entry FILES[] = {
    {"summary.csv", "the mean, standard deviation and interval of each metric at each point"},
    {"differences.csv", "the same for paired differences"},
    {"runs.csv", "every run"},
    {"series.csv", "the time series"},
    {"table.tex", "the table of means, for LaTeX"},
};

static caption count_of(size_t count, const char *noun)
{
    return caption_of("%s %s%s", numeral_full((double)count).text, noun, count == 1 ? "" : "s");
}

static void put_design(report *out, const sweep_summary *sweep)
{
    static const char *const layouts[] = {[SWEEP_GRID] = "A sweep of",
                                          [SWEEP_HYPERCUBE] = "A Latin hypercube of",
                                          [SWEEP_SCENARIOS] = "Scenarios that set"};
    report_put(out, "<p class=lead>%s",
               sweep->key_count ? layouts[sweep->layout] : "Replications of the model");
    for (size_t i = 0; i < sweep->key_count; i++)
        report_put(out, "%s <b>%s</b>",
                   i == 0                     ? ""
                   : i + 1 < sweep->key_count ? ","
                                              : " and",
                   sweep->keys[i].name);
    report_put(out, ".</p>\n<dl>\n");
    report_fact(out, "Points", numeral_full((double)sweep->points_in_all).text);
    report_fact(out, "Replications", sweep_replications(sweep).text);
    report_fact(out, "Runs", numeral_full((double)sweep->runs).text);
    report_fact(out, "Failed", numeral_full((double)sweep->failures_in_all).text);
    report_fact(out, "Engine",
                throng_engine_name(throng_sim_settings(throng_model_sim(sweep->model))->engine));
    report_fact(out, "Seed", caption_of("%" PRIu64, sweep->seed).text);
    report_put(out, "</dl>\n");
    if (sweep->failures_in_all)
        report_put(out,
                   "<p class=alert><a href=\"#failed\">%s failed.</a> Means that leave runs out "
                   "may be biased.</p>\n",
                   count_of(sweep->failures_in_all, "run").text);
}

static void put_failures(report *out, const sweep_summary *sweep)
{
    const size_t count =
        sweep->failure_count < MOST_FAILURES ? sweep->failure_count : MOST_FAILURES;
    report_put(out, "<h2 id=failed>Failed runs</h2>\n<div class=table><table><thead><tr>"
                    "<th class=text>Point<th>Replication<th>Seed<th class=text>In the means"
                    "<th class=text>Cause<tbody>\n");
    for (const sweep_failure *each = sweep->failures; each < sweep->failures + count; each++)
        report_put(out,
                   "<tr><td class=text>%s<td>%s<td>%s<td class=text>%s<td class=prose>%s</td>\n",
                   (each->point < sweep->point_count ? sweep_point_name(sweep, each->point)
                                                     : caption_of("number %zu", each->point + 1))
                       .text,
                   numeral_full((double)each->replication + 1).text,
                   caption_of("%" PRIu64, each->seed).text, each->counted ? "yes" : "no",
                   each->error.message);
    report_put(out, "</table></div>\n");
    if (count < sweep->failures_in_all)
        report_put(out, "<p class=note>There are %s more.</p>\n",
                   numeral_full((double)(sweep->failures_in_all - count)).text);
}

static void put_plates(report *out, const sweep_summary *sweep, sweep_view view)
{
    static const char *const suffixes[] = {[SWEEP_MEANS] = "",
                                           [SWEEP_DIFFERENCES] = "-differences",
                                           [SWEEP_HEAT_MAP] = "-heat",
                                           [SWEEP_SERIES] = "-series"};
    const bool over_time = view == SWEEP_SERIES;
    report_put(out, "<div class=figures>");
    for (size_t i = 0;
         i < (over_time ? sweep->series_count : sweep->chosen_count) && i < MOST_PLOTTED; i++) {
        const size_t index = over_time ? i : sweep->chosen[i];
        const caption name = caption_of(
            "%s%s", (over_time ? sweep->series : sweep->metrics)[index].name, suffixes[view]);
        sweep_plate made;
        sweep_plate_make(&made, sweep, view, index);
        if (made.lacks_memory)
            draft_refuse(out->error, "the plot", name.text, ENOMEM);
        else if (made.shown.count)
            report_plate(out, name.text, &made.shown, made.legend.text);
        sweep_plate_free(&made);
    }
    report_put(out, "</div>\n");
}

static void put_findings(report *out, const sweep_summary *sweep)
{
    report_put(out, "<h2>Means</h2>\n");
    const bool table_first = sweep->point_count <= SHORT_TABLE;
    if (table_first)
        report_table_put(out, sweep, false);
    put_plates(out, sweep, SWEEP_MEANS);
    put_plates(out, sweep, SWEEP_HEAT_MAP);
    if (!table_first)
        report_table_put(out, sweep, false);
    if (sweep->time_count && sweep->points[0].series) {
        report_put(out, "<h2>Over time</h2>\n");
        put_plates(out, sweep, SWEEP_SERIES);
    }
    if (sweep->point_count > 1 && sweep->layout != SWEEP_HYPERCUBE) {
        report_put(
            out,
            "<h2>Paired differences</h2>\n<p>Each point less the first (%s). A replication has the "
            "same "
            "random numbers at every point, so a difference can be surer than either mean.</p>\n",
            sweep_point_name(sweep, 0).text);
        put_plates(out, sweep, SWEEP_DIFFERENCES);
        report_table_put(out, sweep, true);
    }
    memory_file latex;
    if (memory_file_open(&latex))
        report_table_put_latex(latex.file, sweep);
    folder_put_gathered(out->folder, "table.tex", &latex, out->error);
    free(latex.bytes);
}

bool sweep_report_write(const sweep_summary *sweep, const char *command, const char *folder,
                        throng_error *error)
{
    report out;
    report_open(&out, folder, basename(throng_model_source(sweep->model).name), error);
    put_design(&out, sweep);
    if (sweep->point_count)
        put_findings(&out, sweep);
    if (sweep->failures_in_all)
        put_failures(&out, sweep);
    report_repeating(&out,
                     "Run this where the sweep was started. If the model has changed since, put "
                     "resolved.ini in its place.",
                     command);
    report_files(&out, FILES, COUNT_OF(FILES));
    return report_publish(&out);
}

bool sweep_plot_write(const sweep_summary *sweep, const char *path, throng_error *error)
{
    sweep_plate made = {0};
    if (sweep->chosen_count)
        sweep_plate_make(&made, sweep, SWEEP_MEANS, sweep->chosen[0]);
    bool written = false;
    if (made.lacks_memory)
        draft_refuse(error, "the plot", path, ENOMEM);
    else if (!made.shown.count)
        throng_error_set(
            error, THRONG_BAD_MODEL,
            "throng: there is nothing to plot in %.500s\n  name a metric with --metric", path);
    else
        written = snapshot_write_page(plate_page(&made.shown), path, error);
    sweep_plate_free(&made);
    return written;
}
