/* Turns a sweep's estimates into the points, lines and panels of a figure. */
#include "experiment/sweep_plate_job.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void *plate_job_take(const plate_job *job, size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    if (memory && ARRAY_PUSH(job->made->owned, memory))
        return memory;
    free(memory);
    job->made->lacks_memory = true;
    return NULL;
}

const char *plate_job_keep(const plate_job *job, caption words)
{
    char *copy = plate_job_take(job, strlen(words.text), 1);
    return copy ? memcpy(copy, words.text, strlen(words.text) + 1) : "";
}

static const throng_sim_def *settings_of(const plate_job *job)
{
    return throng_sim_settings(throng_model_sim(job->sweep->model));
}

static graph_point point_of(double x, mean_interval found)
{
    return (graph_point){x, found.mean, found.mean - found.ci95, found.mean + found.ci95};
}

graph_point plate_job_estimate(const plate_job *job, size_t index, double x)
{
    if (index >= job->sweep->point_count)
        return (graph_point){x, NAN, NAN, NAN};
    const sweep_point *each = &job->sweep->points[index];
    const mean_interval *all = job->view == SWEEP_DIFFERENCES ? each->differences : each->metrics;
    if (!all)
        return (graph_point){x, 0, NAN, NAN};
    return all[job->metric].n ? point_of(x, all[job->metric]) : (graph_point){x, NAN, NAN, NAN};
}

graph_line plate_job_curve(const plate_job *job, size_t index, const char *label)
{
    const sweep_summary *sweep = job->sweep;
    graph_point *points = plate_job_take(job, sweep->time_count, sizeof *points);
    for (size_t i = 0; points && i < sweep->time_count; i++) {
        points[i] = point_of(sweep->times[i],
                             sweep->points[index].series[i * sweep->series_count + job->metric]);
        if (points[i].low < job->floor)
            points[i].low = job->floor;
    }
    return (graph_line){label, points, points ? sweep->time_count : 0};
}

graph *plate_job_add_panel(const plate_job *job, graph_form form, const graph_line *lines,
                           size_t count)
{
    graph *panel = &job->made->shown.panels[job->made->shown.count++];
    *panel = (graph){.form = form,
                     .value_label = job->value_label,
                     .lines = lines,
                     .line_count = count,
                     .shows_zero = job->view == SWEEP_DIFFERENCES || form == GRAPH_CURVES};
    if (form == GRAPH_CURVES) {
        const throng_sim_def *settings = settings_of(job);
        panel->x_label = plate_job_keep(job, caption_with_unit("time", settings->time_unit));
        panel->warmup_end = (double)settings->warmup / (double)settings->ticks_per_unit;
    }
    return panel;
}
