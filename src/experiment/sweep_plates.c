/* A grid's keys go to the axis, the lines and the panels while they fit those. Any other numeric
 * design gets a scatter plot for each key, and the rest get a row of dots for each point. */
#include "experiment/sweep_plates.h"

#include "experiment/metric_words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 40, MOST_PANELS = 9, MOST_SCATTERED = 2000, MOST_CURVES = 6, MOST_TICKS = 12 };

typedef struct {
    const sweep_summary *sweep;
    sweep_plate *made;
    sweep_view view;
    size_t metric;
    const char *value_label;
} drafting;

/* A key of a grid. Its value `i` is first seen at the point `i * stride`. */
typedef struct {
    const sweep_key *key; /* NULL stands for no key, with one value */
    size_t index, levels, stride;
} factor;

static void *take(sweep_plate *made, size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    if (memory && ARRAY_PUSH(made->owned, memory))
        return memory;
    free(memory);
    made->starved = true;
    return NULL;
}

static const char *keep(sweep_plate *made, caption words)
{
    char *copy = take(made, strlen(words.text), 1);
    return copy ? memcpy(copy, words.text, strlen(words.text) + 1) : "";
}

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
static const char *names_label(const drafting *job)
{
    const sweep_summary *sweep = job->sweep;
    if (*sweep->points[0].label || !sweep->key_count)
        return NULL;
    caption label = caption_of("%s", sweep->keys[0].name);
    for (size_t i = 1; i < sweep->key_count; i++)
        label = caption_of("%s; %s", label.text, sweep->keys[i].name);
    return keep(job->made, label);
}

static graph_point point_of(double x, mean_interval found)
{
    return (graph_point){x, found.mean, found.mean - found.ci95, found.mean + found.ci95};
}

static graph_point estimate_at(const drafting *job, size_t index, double x)
{
    if (index >= job->sweep->point_count)
        return (graph_point){x, NAN, NAN, NAN};
    const sweep_point *each = &job->sweep->points[index];
    const mean_interval *all = job->view == SWEEP_DIFFERENCES ? each->differences : each->metrics;
    if (!all)
        return (graph_point){x, 0, NAN, NAN};
    return all[job->metric].n ? point_of(x, all[job->metric]) : (graph_point){x, NAN, NAN, NAN};
}

static graph *add_panel(const drafting *job, graph_form form, const graph_line *lines, size_t count)
{
    plate *shown = &job->made->shown;
    shown->panels[shown->count] = (graph){.form = form,
                                          .value_label = job->value_label,
                                          .lines = lines,
                                          .line_count = count,
                                          .shows_zero = job->view == SWEEP_DIFFERENCES};
    return &shown->panels[shown->count++];
}

static void extend_legend(const drafting *job, caption more)
{
    job->made->legend = caption_of("%s %s", job->made->legend.text, more.text);
}

static void note_shown(const drafting *job, size_t count)
{
    if (count < job->sweep->points_in_all)
        extend_legend(job,
                      caption_of("It shows %s of the %s points.", numeral_full((double)count).text,
                                 numeral_full((double)job->sweep->points_in_all).text));
}

/* ---- Grids ---- */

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

static sweep_value level_of(const drafting *job, factor which, size_t level)
{
    return job->sweep->points[level * which.stride].set[which.index];
}

static int by_x(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Values such as 1, 10, 100 would crowd one end of a plain scale. */
static bool wants_logarithms(const drafting *job, factor across)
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
static graph_mark *place_levels(const drafting *job, factor across, graph_form form)
{
    graph_mark *marks = take(job->made, across.levels, sizeof *marks);
    const bool measured = form == GRAPH_MEANS,
               logarithmic = measured && wants_logarithms(job, across);
    for (size_t i = 0; marks && i < across.levels; i++) {
        const sweep_value value = level_of(job, across, i);
        const double x = logarithmic ? log(value.number) : value.number;
        marks[i] = (graph_mark){measured ? x : (double)i,
                                across.key->unit ? keep(job->made, caption_of("%.6g", value.number))
                                                 : value.text};
    }
    return marks;
}

static void add_grid_panel(const drafting *job, graph_form form, const factor *roles, size_t level)
{
    const factor across = roles[0], by = roles[1], panels = roles[2];
    graph_mark *marks = place_levels(job, across, form);
    graph_line *lines = take(job->made, by.levels, sizeof *lines);
    graph_point *points = take(job->made, by.levels * across.levels, sizeof *points);
    if (!marks || !lines || !points)
        return;
    for (size_t line = 0; line < by.levels; line++, points += across.levels) {
        for (size_t i = 0; i < across.levels; i++)
            points[i] = estimate_at(
                job, i * across.stride + line * by.stride + level * panels.stride, marks[i].x);
        qsort(points, across.levels, sizeof *points, by_x);
        lines[line] =
            (graph_line){by.key ? level_of(job, by, line).text : "", points, across.levels};
    }
    qsort(marks, across.levels, sizeof *marks, by_x);
    const bool logarithmic = form == GRAPH_MEANS && wants_logarithms(job, across);
    graph *panel = add_panel(job, form, lines, by.levels);
    panel->x_label = keep(
        job->made, caption_of("%s%s", caption_with_unit(across.key->name, across.key->unit).text,
                              logarithmic ? ", log scale" : ""));
    panel->lines_label = by.key ? by.key->name : NULL;
    panel->marks = marks;
    panel->mark_count =
        form != GRAPH_MEANS || logarithmic || across.levels <= MOST_TICKS ? across.levels : 0;
    if (panels.key)
        panel->title = keep(
            job->made, caption_of("%s = %s", panels.key->name, level_of(job, panels, level).text));
}

static void swap(factor *one, factor *other)
{
    const factor kept = *one;
    *one = *other;
    *other = kept;
}

/* False if the sweep is no grid of up to three keys that can be drawn so. */
static bool draw_grid(const drafting *job)
{
    enum { FEWEST_FOR_HEAT = 4, MOST_FOR_HEAT = 100 };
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
    if (roles[2].levels > MOST_PANELS || (form == GRAPH_DOTS && roles[0].levels > MOST_ROWS) ||
        (form == GRAPH_HEAT &&
         (roles[0].levels > MOST_FOR_HEAT || roles[1].levels > MOST_FOR_HEAT)))
        return false;
    for (size_t level = 0; level < roles[2].levels; level++)
        add_grid_panel(job, form, roles, level);
    return true;
}

/* ---- Other designs ---- */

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

static void draw_scatter(const drafting *job)
{
    const sweep_summary *sweep = job->sweep;
    const size_t count = sweep->point_count < MOST_SCATTERED ? sweep->point_count : MOST_SCATTERED;
    for (size_t key = 0; key < sweep->key_count && job->made->shown.count < PLATE_MAX_PANELS;
         key++) {
        if (!sweep->keys[key].unit)
            continue;
        graph_line *line = take(job->made, 1, sizeof *line);
        graph_point *points = take(job->made, count, sizeof *points);
        if (!line || !points)
            return;
        for (size_t i = 0; i < count; i++) {
            const size_t at = spread(i, count, sweep->point_count);
            points[i] = estimate_at(job, at, sweep->points[at].set[key].number);
        }
        *line = (graph_line){"", points, count};
        add_panel(job, GRAPH_SCATTER, line, 1)->x_label =
            keep(job->made, caption_with_unit(sweep->keys[key].name, sweep->keys[key].unit));
    }
    if (sweep->key_count > 1)
        extend_legend(job, caption_of("Within each panel, the other keys vary too."));
    note_shown(job, count);
}

static void draw_dots(const drafting *job)
{
    const size_t count = job->sweep->point_count < MOST_ROWS ? job->sweep->point_count : MOST_ROWS;
    graph_line *line = take(job->made, 1, sizeof *line);
    graph_point *points = take(job->made, count, sizeof *points);
    graph_mark *marks = take(job->made, count, sizeof *marks);
    if (!line || !points || !marks)
        return;
    for (size_t i = 0; i < count; i++) {
        points[i] = estimate_at(job, i, (double)i);
        marks[i] = (graph_mark){(double)i, keep(job->made, sweep_point_name(job->sweep, i))};
    }
    *line = (graph_line){"", points, count};
    graph *panel = add_panel(job, GRAPH_DOTS, line, 1);
    panel->x_label = names_label(job);
    panel->marks = marks;
    panel->mark_count = count;
    note_shown(job, count);
}

static void draw_series(const drafting *job)
{
    const sweep_summary *sweep = job->sweep;
    const throng_sim_def *settings = throng_sim_settings(throng_model_sim(sweep->model));
    size_t kept = 0;
    while (kept < sweep->point_count && sweep->points[kept].series)
        kept++;
    const size_t count = kept <= GRAPH_MAX_LINES ? kept : MOST_CURVES;
    graph_line *lines = take(job->made, count, sizeof *lines);
    graph_point *points = take(job->made, count * sweep->time_count, sizeof *points);
    if (!lines || !points || !count)
        return;
    for (size_t line = 0; line < count; line++, points += sweep->time_count) {
        const size_t at = spread(line, count, kept);
        for (size_t i = 0; i < sweep->time_count; i++)
            points[i] = point_of(sweep->times[i],
                                 sweep->points[at].series[i * sweep->series_count + job->metric]);
        lines[line] =
            (graph_line){keep(job->made, sweep_point_name(sweep, at)), points, sweep->time_count};
    }
    graph *panel = add_panel(job, GRAPH_CURVES, lines, count);
    panel->x_label = keep(job->made, caption_with_unit("time", settings->time_unit));
    panel->lines_label = names_label(job);
    panel->shows_zero = true;
    job->made->shown = plate_of_curves(*panel);
    note_shown(job, count);
}

static caption legend_of(const drafting *job, const char *name)
{
    const plate *shown = &job->made->shown;
    const char *intervals = job->sweep->runs > job->sweep->points_in_all &&
                                    !(shown->count && shown->panels[0].form == GRAPH_HEAT)
                                ? ", with 95% intervals"
                                : "";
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
    const sweep_metric metric = view == SWEEP_SERIES ? sweep->series[index] : sweep->metrics[index];
    const caption label = caption_with_unit(
        metric.name, metric_unit(throng_model_sim(sweep->model), metric.time_power).text);
    const drafting job = {
        sweep, made, view, index,
        keep(made, caption_of("%s%s", view == SWEEP_DIFFERENCES ? "Δ " : "", label.text))};
    const bool listed = !numeric_keys(sweep) ||
                        (sweep->layout != SWEEP_HYPERCUBE && sweep->point_count <= MOST_ROWS);
    if (view == SWEEP_SERIES)
        draw_series(&job);
    else if (!draw_grid(&job) && view != SWEEP_HEAT_MAP && (listed || view == SWEEP_MEANS))
        (listed ? draw_dots : draw_scatter)(&job);
    made->legend = legend_of(&job, metric.name);
}

void sweep_plate_free(sweep_plate *made)
{
    for (size_t i = 0; i < made->owned.count; i++)
        free(made->owned.items[i]);
    free(made->owned.items);
}
