/* Chooses a figure's form. What is no small grid gets a scatter plot for each key that has numbers,
 * or else a row of dots for each point. */
#include "experiment/sweep_plate_job.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_SCATTERED = 1000, MOST_CURVES = 6 };

const char *sweep_value_words(sweep_value value)
{
    return *value.text ? value.text : "as in the model";
}

caption sweep_point_name(const sweep_summary *sweep, size_t index)
{
    const sweep_point *each = &sweep->points[index];
    if (*each->label || !sweep->key_count)
        return caption_of("%s", *each->label ? each->label : "the model");
    caption name = caption_of("%s", sweep_value_words(each->set[0]));
    for (size_t i = 1; i < sweep->key_count; i++)
        name = caption_of("%s; %s", name.text, sweep_value_words(each->set[i]));
    return name;
}

/* What the names of points consist of, or NULL if they are scenarios' own. */
static const char *names_label(const plate_job *job)
{
    const sweep_summary *sweep = job->sweep;
    if (*sweep->points[0].label || !sweep->key_count)
        return NULL;
    caption label = sweep_key_label(job->sweep, &sweep->keys[0]);
    for (size_t i = 1; i < sweep->key_count; i++)
        label = caption_of("%s; %s", label.text, sweep_key_label(job->sweep, &sweep->keys[i]).text);
    return plate_job_keep(job, label);
}

static void extend_legend(const plate_job *job, caption more)
{
    job->made->legend = caption_of("%s %s", job->made->legend.text, more.text);
}

static void note_shown(const plate_job *job, size_t count)
{
    if (count < job->sweep->points_in_all)
        extend_legend(job,
                      caption_of("It shows %s of the %s points.", numeral_full((double)count).text,
                                 numeral_full((double)job->sweep->points_in_all).text));
}

static size_t numeric_keys(const sweep_summary *sweep)
{
    size_t count = 0;
    for (size_t key = 0; key < sweep->key_count; key++)
        count += sweep->keys[key].unit != NULL;
    return count;
}

/* The index of one of `count` that are spread evenly from the first to the last of `all`. */
static size_t spread(size_t index, size_t count, size_t all)
{
    return count > 1 ? (index * (all - 1) + (count - 1) / 2) / (count - 1) : 0;
}

static void draw_scatter(const plate_job *job)
{
    const sweep_summary *sweep = job->sweep;
    const size_t count = sweep->point_count < MOST_SCATTERED ? sweep->point_count : MOST_SCATTERED;
    for (size_t key = 0; key < sweep->key_count && job->made->shown.count < PLATE_MAX_PANELS;
         key++) {
        if (!sweep->keys[key].unit)
            continue;
        graph_line *line = plate_job_take(job, 1, sizeof *line);
        graph_point *points = plate_job_take(job, count, sizeof *points);
        if (!line || !points)
            return;
        for (size_t i = 0; i < count; i++) {
            const size_t at = spread(i, count, sweep->point_count);
            points[i] = plate_job_estimate(job, at, sweep->points[at].set[key].number);
        }
        *line = (graph_line){"", points, count};
        plate_job_add_panel(job, GRAPH_SCATTER, line, 1)->x_label =
            plate_job_keep(job, sweep_key_label(job->sweep, &sweep->keys[key]));
    }
    if (sweep->key_count > 1)
        extend_legend(job, caption_of("Within each panel, the other keys vary too."));
    note_shown(job, count);
}

static void draw_dots(const plate_job *job)
{
    const size_t count = job->sweep->point_count < PLATE_JOB_MOST_ROWS ? job->sweep->point_count
                                                                       : PLATE_JOB_MOST_ROWS;
    graph_line *line = plate_job_take(job, 1, sizeof *line);
    graph_point *points = plate_job_take(job, count, sizeof *points);
    graph_mark *marks = plate_job_take(job, count, sizeof *marks);
    if (!line || !points || !marks)
        return;
    for (size_t i = 0; i < count; i++) {
        points[i] = plate_job_estimate(job, i, (double)i);
        marks[i] = (graph_mark){(double)i, plate_job_keep(job, sweep_point_name(job->sweep, i))};
    }
    *line = (graph_line){"", points, count};
    graph *panel = plate_job_add_panel(job, GRAPH_DOTS, line, 1);
    panel->x_label = names_label(job);
    panel->marks = marks;
    panel->mark_count = count;
    note_shown(job, count);
}

static void draw_series(const plate_job *job)
{
    const sweep_summary *sweep = job->sweep;
    size_t kept = 0;
    while (kept < sweep->point_count && sweep->points[kept].series)
        kept++;
    const size_t count = kept <= GRAPH_MAX_LINES ? kept : MOST_CURVES;
    graph_line *lines = plate_job_take(job, count, sizeof *lines);
    if (!lines || !count || plate_job_try_grid_of_series(job))
        return;
    for (size_t line = 0; line < count; line++) {
        const size_t at = spread(line, count, kept);
        lines[line] = plate_job_curve(job, at, plate_job_keep(job, sweep_point_name(sweep, at)));
    }
    graph *panel = plate_job_add_panel(job, GRAPH_CURVES, lines, count);
    panel->lines_label = names_label(job);
    job->made->shown = plate_of_curves(*panel);
    note_shown(job, count);
}

static bool shows_intervals(const plate_job *job)
{
    const plate *shown = &job->made->shown;
    return job->sweep->runs > job->sweep->points_in_all && shown->count &&
           shown->panels[0].form != GRAPH_HEAT;
}

static caption legend_of(const plate_job *job, const char *name)
{
    const char *intervals = shows_intervals(job) ? ", with 95% intervals" : "";
    if (job->view == SWEEP_DIFFERENCES)
        return caption_of("%s less that of the first point (%s), paired by replication%s.%s", name,
                          sweep_point_name(job->sweep, 0).text, intervals, job->made->legend.text);
    return caption_of("%s%s: the mean across replications%s.%s", name,
                      job->view == SWEEP_SERIES ? " over time" : "", intervals,
                      job->made->legend.text);
}

void sweep_plate_make(sweep_plate *made, const sweep_summary *sweep, sweep_view view, size_t index)
{
    *made = (sweep_plate){0};
    if (!sweep->point_count || (view == SWEEP_DIFFERENCES && sweep->point_count < 2))
        return;
    throng_sim *sim = throng_model_sim(sweep->model);
    const sweep_metric metric = view == SWEEP_SERIES ? sweep->series[index] : sweep->metrics[index];
    const caption label = sweep_metric_label(sweep, &metric);
    throng_metric found;
    const bool is_level = throng_metric_find(sim, metric.name, &found) &&
                          throng_metric_describe(sim, found).type == THRONG_METRIC_LEVEL;
    plate_job job = {sweep, made, view, index, .floor = is_level ? 0 : -INFINITY};
    job.value_label =
        plate_job_keep(&job, caption_of("%s%s", view == SWEEP_DIFFERENCES ? "Δ " : "", label.text));
    const bool listed = !numeric_keys(sweep) || (sweep->layout != SWEEP_HYPERCUBE &&
                                                 sweep->point_count <= PLATE_JOB_MOST_ROWS);
    if (view == SWEEP_SERIES)
        draw_series(&job);
    else if (!plate_job_try_grid(&job) && view != SWEEP_HEAT_MAP && (listed || view == SWEEP_MEANS))
        (listed ? draw_dots : draw_scatter)(&job);
    made->legend = legend_of(&job, sweep_metric_title(sweep, &metric));
    if (shows_intervals(&job))
        made->shown.note =
            plate_job_keep(&job, caption_of("Means of %s replications, with 95%% intervals",
                                            sweep_replications(sweep).text));
}

void sweep_plate_free(sweep_plate *made)
{
    for (size_t i = 0; i < made->owned.count; i++)
        free(made->owned.items[i]);
    free(made->owned.items);
}
