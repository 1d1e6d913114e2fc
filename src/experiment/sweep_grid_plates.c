/* Gives a grid's keys to the axis, the lines and the panels of a figure, while they fit those. */
#include "base/compare.h"
#include "experiment/sweep_plate_job.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PANELS = 9, MOST_TICKS = 12 };

/* A key of a grid. Its value `i` is first seen at the point `i * stride`. */
typedef struct {
    const sweep_key *key; /* NULL stands for no key, with one value */
    size_t index, levels, stride;
} factor;

static bool same_value(const sweep_summary *sweep, size_t key, size_t one, size_t other)
{
    return strcmp(sweep->points[one].set[key].text, sweep->points[other].set[key].text) == 0;
}

/* Those with several values, in order. More than `most` if the points are no such grid. */
static size_t find_factors(const sweep_summary *sweep, factor *factors, size_t most)
{
    size_t count = 0, period = sweep->point_count;
    if (sweep->layout != SWEEP_GRID || sweep->point_count < sweep->points_in_all)
        return most + 1;
    for (size_t key = 0; key < sweep->key_count; key++) {
        size_t stride = 1;
        while (stride < period && same_value(sweep, key, 0, stride))
            stride++;
        if (stride == period)
            continue;
        if (count == most || period % stride)
            return most + 1;
        factors[count++] = (factor){&sweep->keys[key], key, period / stride, stride};
        period = stride;
    }
    return period == 1 ? count : most + 1;
}

static sweep_value level_of(const plate_job *job, factor which, size_t level)
{
    return job->sweep->points[level * which.stride].set[which.index];
}

static const char *label_of(const plate_job *job, factor which)
{
    return which.key ? plate_job_keep(job, sweep_key_label(job->sweep, which.key)) : NULL;
}

static void label_panel(const plate_job *job, graph *panel, factor by, factor panels, size_t level)
{
    panel->lines_label = label_of(job, by);
    panel->title_label = label_of(job, panels);
    panel->title = panels.key ? level_of(job, panels, level).text : NULL;
}

/* Values such as 1, 10, 100 would crowd one end of a plain scale. */
static bool wants_logarithms(const plate_job *job, factor across)
{
    double least = INFINITY, most = 0, sum = 0;
    for (size_t i = 0; i < across.levels; i++) {
        least = fmin(least, level_of(job, across, i).number);
        most = fmax(most, level_of(job, across, i).number);
        sum += level_of(job, across, i).number;
    }
    return least > 0 && most >= 30 * least && sum / (double)across.levels < 0.4 * most;
}

/* Where each of the key's values stands, and what it is called there. */
static graph_mark *place_levels(const plate_job *job, factor across, graph_form form)
{
    graph_mark *marks = plate_job_take(job, across.levels, sizeof *marks);
    const bool measured = form == GRAPH_MEANS,
               logarithmic = measured && wants_logarithms(job, across);
    for (size_t i = 0; marks && i < across.levels; i++) {
        const sweep_value value = level_of(job, across, i);
        const double x = logarithmic ? log(value.number) : value.number;
        marks[i] = (graph_mark){
            measured ? x : (double)i,
            across.key->unit ? plate_job_keep(job, caption_of("%.6g", value.number)) : value.text};
    }
    return marks;
}

/* A first value beyond the last of several that lead towards it, as in 120,0..70, is a control. */
static bool begins_with_control(const plate_job *job, factor across)
{
    const double first = level_of(job, across, 0).number;
    bool approaches = across.levels > 3;
    for (size_t i = 2; approaches && i < across.levels; i++) {
        const double value = level_of(job, across, i).number;
        approaches = (value - level_of(job, across, i - 1).number) * (first - value) > 0;
    }
    return approaches;
}

static void add_grid_panel(const plate_job *job, graph_form form, const factor *roles, size_t level)
{
    const factor across = roles[0], by = roles[1], panels = roles[2];
    graph_mark *marks = place_levels(job, across, form);
    graph_line *lines = plate_job_take(job, by.levels, sizeof *lines);
    const bool control = form == GRAPH_MEANS && begins_with_control(job, across);
    const size_t count = across.levels + control;
    graph_point *points = plate_job_take(job, by.levels * count, sizeof *points);
    if (!marks || !lines || !points)
        return;
    for (size_t line = 0; line < by.levels; line++, points += count) {
        for (size_t i = 0; i < across.levels; i++)
            points[i] = plate_job_estimate(
                job, i * across.stride + line * by.stride + level * panels.stride, marks[i].x);
        if (control) /* a point without data breaks the line */
            points[count - 1] = (graph_point){(marks[0].x + marks[count - 2].x) / 2, NAN, NAN, NAN};
        qsort(points, count, sizeof *points, compare_doubles);
        lines[line] = (graph_line){by.key ? level_of(job, by, line).text : "", points, count};
    }
    qsort(marks, across.levels, sizeof *marks, compare_doubles);
    const bool logarithmic = form == GRAPH_MEANS && wants_logarithms(job, across);
    graph *panel = plate_job_add_panel(job, form, lines, by.levels);
    panel->x_label =
        plate_job_keep(job, caption_of("%s%s", sweep_key_label(job->sweep, across.key).text,
                                       logarithmic ? ", log scale" : ""));
    panel->marks = marks;
    panel->marks_may_yield = form == GRAPH_MEANS && !logarithmic;
    panel->mark_count =
        form != GRAPH_MEANS || logarithmic || across.levels <= MOST_TICKS ? across.levels : 0;
    label_panel(job, panel, by, panels, level);
}

static void swap(factor *one, factor *other)
{
    const factor kept = *one;
    *one = *other;
    *other = kept;
}

bool plate_job_try_grid(const plate_job *job)
{
    enum { FEWEST_FOR_HEAT = 4, MOST_FOR_HEAT = 1000 };
    factor roles[] = {{.levels = 1}, {.levels = 1}, {.levels = 1}};
    const size_t count = find_factors(job->sweep, roles, COUNT_OF(roles));
    if (count == 0 || count > COUNT_OF(roles))
        return false;
    for (size_t i = 1; i < count; i++)
        if (roles[0].levels <= GRAPH_MAX_LINES &&
            (roles[i].levels > GRAPH_MAX_LINES || (!roles[0].key->unit && roles[i].key->unit)))
            swap(&roles[0], &roles[i]);
    if (count == 3 && roles[2].levels > MOST_PANELS)
        swap(&roles[1], &roles[2]);
    const bool as_lines = roles[1].levels <= GRAPH_MAX_LINES;
    graph_form form = roles[0].key->unit ? GRAPH_MEANS : GRAPH_DOTS;
    if (job->view == SWEEP_HEAT_MAP &&
        (!as_lines || count != 2 || roles[0].levels < FEWEST_FOR_HEAT ||
         roles[1].levels < FEWEST_FOR_HEAT))
        return true;
    if (!as_lines || job->view == SWEEP_HEAT_MAP)
        form = GRAPH_HEAT;
    if (roles[2].levels > MOST_PANELS ||
        (form == GRAPH_DOTS && roles[0].levels > PLATE_JOB_MOST_ROWS) ||
        (form == GRAPH_HEAT &&
         (roles[0].levels > MOST_FOR_HEAT || roles[1].levels > MOST_FOR_HEAT)))
        return false;
    for (size_t level = 0; level < roles[2].levels; level++)
        add_grid_panel(job, form, roles, level);
    return true;
}

bool plate_job_try_grid_of_series(const plate_job *job)
{
    factor roles[2];
    if (find_factors(job->sweep, roles, COUNT_OF(roles)) != COUNT_OF(roles) ||
        !job->sweep->points[job->sweep->point_count - 1].series)
        return false;
    const factor by = roles[0], panels = roles[1];
    if (by.levels > GRAPH_MAX_LINES || panels.levels > MOST_PANELS)
        return false;
    graph_line *lines = plate_job_take(job, by.levels * panels.levels, sizeof *lines);
    for (size_t level = 0; lines && level < panels.levels; level++, lines += by.levels) {
        for (size_t i = 0; i < by.levels; i++)
            lines[i] = plate_job_curve(job, i * by.stride + level * panels.stride,
                                       level_of(job, by, i).text);
        graph *panel = plate_job_add_panel(job, GRAPH_CURVES, lines, by.levels);
        label_panel(job, panel, by, panels, level);
    }
    return true;
}
