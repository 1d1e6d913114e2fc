/* The [series] section: its keys, and what its knots must be like. */
#include "model/calendar.h"
#include "model/expression.h"
#include "model/keys.h"
#include "model/series.h"

#include <math.h>

/* A cycle may close over a gap of this many times the longest between two rows. */
enum { WIDEST_CLOSING_GAP = 3 };

const throng_series *throng_series_of(const throng_section *section)
{
    return section->kind == &throng_series_kind ? section->object : NULL;
}

static double in_units(const throng_series *series, throng_time ticks)
{
    return (double)ticks / (double)series->section->model->ticks_per_unit;
}

static bool keys_agree(const throng_section *section, const throng_series *series)
{
    static const char *const of_files[] = {"column", "time_column", "start", "dates", "gaps"};

    if (!series->keys.file == !series->keys.points.count)
        return throng_section_error(section, series->keys.file ? "points" : NULL,
                                    "a series needs either `file` or `points`\n"
                                    "  write `file = data.csv`, or `points = 0: 3, 8 h: 1`");
    for (size_t i = 0; !series->keys.file && i < COUNT_OF(of_files); i++)
        if (throng_section_has(section, of_files[i]))
            return throng_section_error(section, of_files[i],
                                        "only a series from a file has this key\n  remove it");
    if (throng_section_has(section, "cycle") && !series->keys.cycle)
        return throng_section_error(section, "cycle", "a cycle takes time\n  give one above 0");
    return !series->keys.points.wraps || series->keys.cycle ||
           throng_section_error(section, "points",
                                "its times run past midnight, but it does not repeat\n"
                                "  add `cycle = 24 h`, or give the times in order");
}

/* Series with dates share one calendar, so one without a `start` takes another's. */
static const char *start_for(const throng_series *series)
{
    const char *start = series->keys.start;

    for (const throng_section *other =
             throng_section_first(series->section, throng_series_kind.name);
         other && !start; other = other->next_of_kind) {
        const char *its = throng_series_of(other)->keys.start;
        start = its && calendar_is_date(span_of(its)) ? its : NULL;
    }
    return start;
}

static bool read_knots(throng_series *series)
{
    const throng_section *section = series->section;
    compilation job;

    if (!compilation_start(&job, section->model, USE_CONSTANT, series->keys.unit))
        return section_blame(section, "unit", &job.cause);
    series->measure = job.place;
    series->has_unit = series->keys.unit != NULL;
    series->knots = series->keys.points.items;
    series->count = series->keys.points.count;
    return !series->keys.file ||
           (compilation_start(&job, section->model, USE_CONSTANT, "time") &&
            series_read_file(&job, series, start_for(series))) ||
           section_blame(section, "file", &job.cause);
}

static bool covers_enough(const throng_series *series)
{
    const throng_section *section = series->section;
    const char *unit_name = section->model->time_unit_name;
    const throng_time first = series->knots[0].from, last = series->knots[series->count - 1].from;
    const throng_time cycle = series->keys.cycle;

    if (cycle && (last - first > cycle || (first > 0 && cycle > THRONG_NEVER - first)))
        return throng_section_error(section, "cycle",
                                    "its times run from %.9g to %.9g %s, which does not fit in it\n"
                                    "  lengthen the cycle, or keep only the rows of one",
                                    in_units(series, first), in_units(series, last), unit_name);
    return cycle || series->holds || (first <= 0 && last >= 0) ||
           throng_section_error(section, series->keys.file ? "file" : "points",
                                "it covers the times from %.9g to %.9g %s, but a run begins at 0\n"
                                "  give as `start` the time or date in the file at which the run "
                                "begins, or keep its nearest value with `beyond = hold`",
                                in_units(series, first), in_units(series, last), unit_name);
}

static bool load(throng_series *series)
{
    if (!keys_agree(series->section, series) || !read_knots(series))
        return false;
    series->holds = throng_section_has(series->section, "beyond")
                        ? series->keys.beyond == BEYOND_HOLD
                        : !series->keys.file;
    series->extremes = (bounds){INFINITY, -INFINITY};
    for (size_t i = 0; i < series->count; i++)
        series->extremes = (bounds){fmin(series->extremes.low, series->knots[i].value),
                                    fmax(series->extremes.high, series->knots[i].value)};
    const double length = (double)(series->knots[series->count - 1].from - series->knots[0].from);
    series->knots_per_tick = length > 0 ? (double)(series->count - 1) / length : 0;
    return covers_enough(series);
}

bool series_load_all(throng_model *model)
{
    throng_section *const first =
        throng_section_first(model->rolls[0].first, throng_series_kind.name);
    const throng_series *dated = NULL;

    for (throng_section *section = first; section; section = section->next_of_kind) {
        ((throng_series *)section->object)->section = section;
        model->has_series = true;
    }
    for (throng_section *section = first; section; section = section->next_of_kind)
        if (!keys_fill(section))
            return false;
    for (throng_section *section = first; section; section = section->next_of_kind) {
        throng_series *series = section->object;
        if (!load(series))
            return false;
        if (!series->is_dated || series->keys.start)
            continue;
        if (dated && dated->origin.value != series->origin.value)
            return throng_section_error(section, "file",
                                        "its first date is not that of the series %s, so it is not "
                                        "clear when the run begins\n"
                                        "  give one of them a start, as in `start = 2024-03-01`",
                                        dated->section->name);
        dated = series;
    }
    return true;
}

bool series_start_date(const throng_model *model, double *seconds)
{
    for (const throng_section *section =
             throng_section_first(model->rolls[0].first, throng_series_kind.name);
         section; section = section->next_of_kind) {
        const throng_series *series = section->object;
        if (series->is_dated) {
            *seconds = series->origin.value * throng_section_unit_seconds(section);
            return true;
        }
    }
    return false;
}

static double report_value(throng_agent *self, const void *series)
{
    return series_value_or_none(series, throng_now(self));
}

static const throng_metric_def metrics[] = {
    {"value", THRONG_METRIC_COMPUTED, 0, report_value, 0, "Its value now, in its own unit."}, {0}};

static bool build(throng_section *section)
{
    static const throng_entity_def entity = {.metrics = metrics};
    return throng_entity_add(section->model->sim, section->name, &entity, section->object, NULL);
}

static void review_cycle(const throng_series *series)
{
    const throng_time closing =
        series->keys.cycle - (series->knots[series->count - 1].from - series->knots[0].from);
    throng_time widest = 0;

    for (size_t i = 1; i < series->count; i++)
        if (series->knots[i].from - series->knots[i - 1].from > widest)
            widest = series->knots[i].from - series->knots[i - 1].from;
    if (closing / WIDEST_CLOSING_GAP > widest)
        throng_section_warn(series->section, "cycle",
                            "the file has no rows for %.9g %s of it\n"
                            "  check the unit of its times, or add rows",
                            in_units(series, closing), series->section->model->time_unit_name);
}

static void review(throng_section *section)
{
    const throng_series *series = section->object;
    const throng_time until = throng_sim_settings(section->model->sim)->until;
    const throng_time last = series->knots[series->count - 1].from;

    if (series->keys.cycle && series->keys.file)
        review_cycle(series);
    if (!series->keys.cycle && !series->holds && until != THRONG_NEVER &&
        until - last > section->model->ticks_per_unit)
        throng_section_warn(section, series->keys.file ? "file" : "points",
                            "it ends at %.9g %s, and reading it after that fails the run\n"
                            "  add rows, shorten the run, or give `cycle` or `beyond = hold`",
                            in_units(series, last), section->model->time_unit_name);
}

#define KEY(name, type, ...)                                                                       \
    {                                                                                              \
#name, type, offsetof(throng_series, keys.name), __VA_ARGS__                               \
    }

static const throng_key_def keys[] = {
    KEY(file, THRONG_KEY_TEXT,
        .help = "A CSV file beside the model, with times or dates and values."),
    KEY(column, THRONG_KEY_TEXT,
        .help =
            "The heading or number of the values; without it, the only one, or the series' name."),
    KEY(time_column, THRONG_KEY_TEXT,
        .help = "The heading or number of the times, if not the first."),
    KEY(points, THRONG_KEY_SCHEDULE, .help = "In place of a file: times, each with a bare value."),
    KEY(unit, THRONG_KEY_UNIT,
        .help = "Of the values. Without it, the heading's; or they count as bare numbers do."),
    KEY(between, THRONG_KEY_CHOICE, .fallback = "linear", .words = "linear step",
        .help = "Whether it goes straight from one value to the next, or keeps each until then."),
    KEY(cycle, THRONG_KEY_TIME, .help = "It repeats this often."),
    KEY(beyond, THRONG_KEY_CHOICE, .words = "refuse hold",
        .help = "Outside its times, a file fails the run and points keep the nearest value, unless "
                "this says otherwise."),
    KEY(start, THRONG_KEY_TEXT,
        .help = "The date or time in the file that is time 0; without it, the first date."),
    KEY(dates, THRONG_KEY_CHOICE, .fallback = "auto",
        .words = "auto day_first month_first serial none",
        .help = "How to read 01/02/2024, or whether 45352 is a spreadsheet's date."),
    KEY(gaps, THRONG_KEY_CHOICE, .fallback = "refuse", .words = "refuse bridge",
        .help = "Whether a row without a value is an error, or is left out."),
    KEY(position, THRONG_KEY_POINTS, .unit = "m", .help = "Where it stands on the plan: x, y."),
    {0}};

const throng_section_kind throng_series_kind = {
    .name = "series",
    .help = "A value that follows a table of times, which any formula reads by its name.",
    .object_size = sizeof(throng_series),
    .keys = keys,
    .metrics = metrics,
    .build = build,
    .review = review,
    .palette = {.heading = "Signals", .starter = "points = 0: 1, 60: 3, 120: 2"}};
