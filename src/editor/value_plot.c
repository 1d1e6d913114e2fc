/* Loads a value as the only key of a model of its own, so that it has a shape even while the rest
 * of the model text has faults. */
#include "editor/value_plot.h"

#include "base/compare.h"
#include "base/memory_file.h"
#include "model/formula.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DRAWS_TAKEN = 40000, OUTLIERS = DRAWS_TAKEN / 200 };

typedef struct {
    union {
        const throng_formula *formula;
        throng_schedule schedule;
        throng_points points;
    };
    throng_time cycle;
} specimen;

span time_unit_of(const model_text *ini)
{
    const text_section *run = model_text_find(ini, span_of(throng_run_kind.name));
    const text_entry *entry = text_entry_named(run, "time_unit");
    return entry ? entry->value
                 : span_of(kind_find_key(&throng_run_kind, span_of("time_unit"))->fallback);
}

/* ---- Draws ---- */

/* Few values get a bar each. False if there are too many. */
static bool count_values(value_plot *shape, const double *sorted)
{
    shape->count = 0;
    for (size_t i = 0; i < DRAWS_TAKEN; i++) {
        if (i == 0 || sorted[i] != sorted[i - 1]) {
            if (shape->count == VALUE_PLOT_BINS)
                return false;
            shape->points[shape->count++] = (point){sorted[i], 0};
        }
        shape->points[shape->count - 1].y += 1.0 / DRAWS_TAKEN;
    }
    return true;
}

/* A long tail is left out, or it would squeeze the rest into one bar. */
static void count_in_bins(value_plot *shape, const double *sorted)
{
    double low = sorted[OUTLIERS], high = sorted[DRAWS_TAKEN - 1 - OUTLIERS];
    const double near = (high - low) / 10;
    low = near == 0 || low - sorted[0] < near ? sorted[0] : low;
    high = near == 0 || sorted[DRAWS_TAKEN - 1] - high < near ? sorted[DRAWS_TAKEN - 1] : high;
    bool is_whole = true;
    for (size_t i = 0; is_whole && i < DRAWS_TAKEN; i++)
        is_whole = sorted[i] == floor(sorted[i]);
    /* Bins of whole numbers must each span equally many of them. */
    const double width =
        is_whole ? ceil((high - low + 1) / VALUE_PLOT_BINS) : (high - low) / VALUE_PLOT_BINS;
    shape->count = is_whole ? (size_t)ceil((high - low + 1) / width) : VALUE_PLOT_BINS;
    for (size_t bin = 0; bin < shape->count; bin++)
        shape->points[bin] = (point){low + width * ((double)bin + 0.5) - 0.5 * is_whole, 0};
    for (size_t i = 0; i < DRAWS_TAKEN; i++)
        if (sorted[i] >= low && sorted[i] <= high)
            shape->points[(size_t)fmin((sorted[i] - low) / width, (double)shape->count - 1)].y +=
                1.0 / DRAWS_TAKEN;
}

static void sample(value_plot *shape, throng_model *model, const throng_formula *formula)
{
    if (!formula->draws || formula->probe_count || formula->reads)
        return;
    double *values = calloc(DRAWS_TAKEN, sizeof *values);
    if (!values)
        return;
    throng_stream stream = throng_stream_from(throng_key_of_name(1, "silhouette"));
    double sum = 0, squares = 0;
    for (size_t i = 0; isfinite(sum) && i < DRAWS_TAKEN; i++) {
        values[i] = node_value(&formula->root, throng_observer(throng_model_sim(model)), &stream);
        sum += values[i];
    }
    for (size_t i = 0; i < DRAWS_TAKEN; i++)
        squares += pow(values[i] - sum / DRAWS_TAKEN, 2);
    if (isfinite(squares)) {
        shape->type = VALUE_PLOT_BARS;
        shape->mean = isnan(formula->mean) ? sum / DRAWS_TAKEN : formula->mean;
        shape->sd = sqrt(squares / (DRAWS_TAKEN - 1));
        qsort(values, DRAWS_TAKEN, sizeof *values, compare_doubles);
        if (!count_values(shape, values))
            count_in_bins(shape, values);
        if (formula->root.reads_clock)
            snprintf(shape->remark, sizeof shape->remark, "at time 0");
    }
    free(values);
}

/* ---- Loading ---- */

static void take_shape(value_plot *shape, throng_model *model, const specimen *read,
                       throng_key_type type)
{
    if (type == THRONG_KEY_FORMULA) {
        shape->mean = throng_formula_mean(read->formula);
        sample(shape, model, read->formula);
        return;
    }
    const bool steps = type == THRONG_KEY_SCHEDULE;
    const size_t count = steps ? read->schedule.count : read->points.count;
    shape->count = count < VALUE_PLOT_POINTS ? count : VALUE_PLOT_POINTS;
    for (size_t i = 0; i < shape->count; i++)
        shape->points[i] =
            steps ? (point){(double)read->schedule.items[i].from / (double)model->ticks_per_unit,
                            read->schedule.items[i].value}
                  : (point){read->points.items[i].x, read->points.items[i].y};
    shape->type = count < 2 ? VALUE_PLOT_NONE : steps ? VALUE_PLOT_STEPS : VALUE_PLOT_LINE;
    if (count > shape->count)
        snprintf(shape->remark, sizeof shape->remark, "the first %zu", shape->count);
    shape->repeats = steps && shape->type && count < VALUE_PLOT_POINTS && read->cycle > 0;
    if (shape->repeats) {
        shape->points[shape->count++] = (point){(double)read->cycle / (double)model->ticks_per_unit,
                                                shape->points[count - 1].y};
        snprintf(shape->remark, sizeof shape->remark, "one cycle, in %s", model->time_unit_name);
    } else if (steps && count == shape->count) {
        snprintf(shape->remark, sizeof shape->remark, "time in %s", model->time_unit_name);
    }
}

/* It is a part of a template, which has the defaults of the section's own. */
static char *one_key_model(const model_text *ini, const text_section *section, span value)
{
    memory_file text;
    if (!memory_file_open(&text))
        return NULL;
    FILE *out = text.file;
    fprintf(out, "[run]\ntime_unit = %.*s\n[subnet _copy]\nof = _plan\n[template _plan]\n",
            SHOWN(time_unit_of(ini)));
    const text_section *plan = section ? model_text_section(ini, section->container) : NULL;
    for (size_t i = 0; plan && i < plan->entry_count; i++) {
        const text_entry *entry = &plan->entries[i];
        if (!span_is(entry->key, "entry") && !span_is(entry->value, "required"))
            fprintf(out, "%.*s = %.*s\n", SHOWN(entry->key), (int)entry->value.length,
                    entry->value.start);
    }
    fprintf(out, "[specimen _plan._part]\nvalue = %.*s\n", (int)value.length, value.start);
    const text_entry *cycle = text_entry_named(section, "cycle");
    if (cycle && memchr(value.start, ':', value.length))
        fprintf(out, "cycle = %.*s\n", SHOWN(cycle->value));
    return memory_file_take(&text);
}

static void load(value_plot *shape, const workbench *bench, const throng_key_def *like,
                 const char *text)
{
    const throng_key_def keys[] = {
        {"value", like->type, .unit = like->unit, .required = true, .is_score = !like->unit},
        {"cycle", THRONG_KEY_TIME, .offset = offsetof(specimen, cycle)},
        {0}};
    const throng_section_kind kind = {"specimen", .keys = keys, .object_size = sizeof(specimen)};
    const throng_section_kind *const kinds[] = {&kind, NULL};
    const throng_load_options options = {kinds, .engine = THRONG_FIBERS, .workers = 1};
    throng_error error = {0};
    throng_model *model =
        throng_model_parse(bench->path ? bench->path : "", text, strlen(text), &options, &error);
    if (!model)
        return;
    take_shape(shape, model, throng_section_object(throng_model_find(model, "_copy._part")),
               like->type);
    throng_model_destroy(model);
}

/* The first call that draws, with its arguments; empty if there is none. */
static span first_draw(span text)
{
    while (text.length) {
        const span name = span_name(text);
        text = span_after(text, name.length ? name.length : span_character(text).length);
        const function_def *function = name.length ? function_find(name) : NULL;
        if (!function || !function_draws(function))
            continue;
        for (size_t at = 0, depth = 0; at < text.length; at++) {
            depth += text.start[at] == '(';
            if (text.start[at] == ')' && depth-- <= 1)
                return span_between(name.start, text.start + at + 1);
        }
        break;
    }
    return span_of("");
}

/* As in uniform(low, high), so that the reader can tell which number is which. */
static void name_parameters(value_plot *shape, span value)
{
    const span name = span_name(first_draw(value));
    if (name.length && !shape->remark[0])
        snprintf(shape->remark, sizeof shape->remark, "%.*s(%s)", SHOWN(name),
                 function_find(name)->parameters);
}

static bool can_have_shape(const throng_key_def *key)
{
    return key && ((key->type == THRONG_KEY_FORMULA && !key->is_equation) ||
                   key->type == THRONG_KEY_SCHEDULE ||
                   (key->type == THRONG_KEY_POINTS && !key->unit &&
                    span_position(span_of(key->name), "points curve") >= 0));
}

void value_plot_update(value_plot *shape, const workbench *bench, value_plot_subject subject)
{
    const span value = span_of(subject.value);
    char *text = can_have_shape(subject.key) && value.length
                     ? one_key_model(bench->ini, subject.section, value)
                     : NULL;
    const uint64_t hash = widget_named(text ? text : "");
    if (hash != shape->subject) {
        *shape = (value_plot){.subject = hash, .mean = NAN};
        if (text)
            load(shape, bench, subject.key, text);
        /* What reads the state of a run has no shape before it, but one of its draws may. */
        const span draw = first_draw(text && !shape->type ? value : span_of(""));
        free(text);
        text = draw.length ? one_key_model(bench->ini, subject.section, draw) : NULL;
        if (text && draw.length < span_trim(value).length) {
            load(shape, bench, &(throng_key_def){.type = THRONG_KEY_FORMULA}, text);
            shape->is_of_a_part = true;
            snprintf(shape->remark, sizeof shape->remark, "of %.*s alone", SHOWN(draw));
        }
        name_parameters(shape, value);
    }
    free(text);
}
