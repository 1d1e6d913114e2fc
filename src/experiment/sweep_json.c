/* Nothing in it rests on the wall clock or the workers, so equal sweeps print equal bytes. */
#include "experiment/sweep_json.h"

#include "experiment/json.h"

#include <inttypes.h>
#include <math.h>

bool sweep_json_begin(FILE *file, const sweep_design *design)
{
    const throng_sim_def *settings = throng_sim_settings(throng_model_sim(design->model));
    fprintf(file,
            "{\n  \"format\": 1,\n  \"engine\": \"%s\",\n  \"seed\": %" PRIu64
            ",\n  \"time_unit\": ",
            throng_engine_name(settings->engine), design->seed);
    const bool printed = json_print_text(file, settings->time_unit);
    fputs(",\n  \"points\": [", file);
    return printed;
}

static bool print_set(FILE *file, const sweep_points *points, const sweep_value *values)
{
    bool printed = true;
    const char *joint = "";
    fputs("\"set\": {", file);
    for (size_t key = 0; key < points_key_count(points); key++) {
        if (!*values[key].text)
            continue;
        fputs(joint, file);
        printed &= json_print_text(file, points->keys[key].name);
        fputs(": ", file);
        double value = 0;
        printed &= text_is_number(values[key].text, &value) && fabs(value) < 0x1p53
                       ? json_print_number(file, value)
                       : json_print_text(file, values[key].text);
        joint = ", ";
    }
    fputs("}", file);
    return printed;
}

static bool print_intervals(FILE *file, const char *name, const catalogue *metrics,
                            const mean_interval *intervals)
{
    bool printed = true;
    fprintf(file, ",\n      \"%s\": {", name);
    for (size_t i = 0; i < metrics->entries.count; i++) {
        fputs(i ? ",\n        " : "\n        ", file);
        printed &= json_print_text(file, metrics->entries.items[i].name);
        fputs(": {\"mean\": ", file);
        printed &= json_print_number(file, intervals[i].mean);
        fputs(", \"sd\": ", file);
        printed &= json_print_number(file, intervals[i].sd);
        fputs(", \"ci95\": ", file);
        printed &= json_print_number(file, intervals[i].ci95);
        fprintf(file, ", \"n\": %zu}", intervals[i].n);
    }
    fputs("\n      }", file);
    return printed;
}

bool sweep_json_point(FILE *file, const sweep_design *design, size_t index,
                      const sweep_point *point, bool imprecise)
{
    fputs(index ? ",\n    {\n      " : "\n    {\n      ", file);
    bool printed = print_set(file, &design->points, point->set);
    if (*point->label) {
        fputs(",\n      \"scenario\": ", file);
        printed &= json_print_text(file, point->label);
    }
    fprintf(file, ",\n      \"runs\": %zu,\n      \"failed\": %zu", point->runs, point->failed);
    if (design->target_count)
        fprintf(file, ",\n      \"precise\": %s", imprecise ? "false" : "true");
    printed &= print_intervals(file, "metrics", &design->metrics, point->metrics);
    if (point->differences)
        printed &= print_intervals(file, "differences", &design->metrics, point->differences);
    fputs("\n    }", file);
    return printed;
}

bool sweep_json_end(FILE *file, const sweep_summary *summary, const char *stop)
{
    bool printed = true;
    fputs("\n  ],\n  \"failures\": [", file);
    for (size_t i = 0; i < summary->failure_count; i++) {
        const sweep_failure *failure = &summary->failures[i];
        fprintf(file,
                "%s\n    {\"point\": %zu, \"replication\": %zu, \"seed\": %" PRIu64
                ", \"status\": %d, \"error\": ",
                i ? "," : "", failure->point + 1, failure->replication + 1, failure->seed,
                (int)failure->error.status);
        printed &= json_print_text(file, failure->error.message);
        fputs("}", file);
    }
    fprintf(file, "%s],\n  \"failures_in_all\": %zu,\n  \"runs\": %zu,\n  \"stop\": \"%s\"\n}\n",
            summary->failure_count ? "\n  " : "", summary->failures_in_all, summary->runs, stop);
    return printed;
}
