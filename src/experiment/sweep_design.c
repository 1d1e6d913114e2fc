/* Surveys the points for their errors, metrics and data files. */
#include "experiment/sweep_design.h"

#include "base/append.h"
#include "experiment/metric_words.h"
#include "experiment/precision.h"
#include "throng/random.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { POINTS_REVIEWED = 1000 };

/* Seeds have eleven digits, which is the most that a spreadsheet shows in full. */
#define LOWEST_SEED UINT64_C(10000000000)

uint64_t sweep_seed_of(const sweep_design *design, sweep_run run)
{
    const char *own = design->seed_key == SIZE_MAX
                          ? ""
                          : points_value(&design->points, run.point, design->seed_key).text;
    const uint64_t seed = *own ? strtoull(own, NULL, 10) : design->seed;
    if (run.replication == 0)
        return seed;
    return LOWEST_SEED + throng_key_of_name(seed, "replications") % (8 * LOWEST_SEED) +
           run.replication;
}

void sweep_put_overrides(const sweep_design *design, sweep_run run, FILE *overrides)
{
    points_put_overrides(&design->points, run.point, overrides);
    if (run.replication)
        fprintf(overrides, "run.seed=%" PRIu64 "%c", sweep_seed_of(design, run), '\0');
}

key_heading sweep_key_heading(const sweep_design *design, size_t key)
{
    const char *name = design->points.keys[key].name;
    const bool taken = catalogue_match(&design->metrics, name, 0) != NOT_CATALOGUED;
    key_heading heading;
    snprintf(heading.text, sizeof heading.text, "%s%s", taken ? "set." : "", name);
    return heading;
}

bool sweep_fit(const sweep_design *design, throng_model *model, run_fittings *fittings,
               throng_error *error)
{
    const sweep_request *request = &design->request;
    fittings->requirements.count = 0;
    for (size_t i = 0; i < request->requirements.count; i++) {
        const throng_condition *condition =
            throng_model_condition(model, "--require", request->requirements.items[i], error);
        if (!condition)
            return false;
        if (!ARRAY_PUSH(fittings->requirements, condition))
            return sweep_out_of_memory(error);
    }
    series_free(&fittings->sampler);
    return !request->series.every ||
           series_plan(&fittings->sampler, model, &request->series, error);
}

bool sweep_restore(const sweep_design *design, throng_model *model, throng_error *error)
{
    return !design->request.restore || checkpoint_restore(&design->saved, model, error);
}

void fittings_free(run_fittings *fittings)
{
    free(fittings->requirements.items);
    series_free(&fittings->sampler);
}

/* ---- Loading a point ---- */

typedef struct {
    sweep_design *design;
    throng_lodging *lodging;
    const char *trial; /* one override more, or NULL */
    run_fittings fittings;
} survey;

static void vary(void *context, size_t point, FILE *overrides)
{
    const survey *look = context;
    points_put_overrides(&look->design->points, point, overrides);
    if (look->trial)
        fprintf(overrides, "%s%c", look->trial, '\0');
}

static bool blame_point(const sweep_design *design, size_t point, const throng_error *cause,
                        throng_error *error)
{
    const scenario *row = points_scenario(&design->points, point);
    if (row)
        return throng_error_set(error, cause->status, "%.150s:%" PRIu32 ": %.850s",
                                design->request.points.scenarios, row->line, cause->message);
    throng_error_set(error, cause->status, "%.800s", cause->message);
    for (size_t key = 0; design->model && key < points_key_count(&design->points); key++) {
        APPEND_TEXT(error->message, "%s %s=%s", key ? "," : "\n  that is the point with",
                    design->points.sheet.factors.items[key].name,
                    points_value(&design->points, point, key).text);
    }
    return false;
}

static throng_model *load(survey *look, size_t point, throng_error *error)
{
    const sweep_design *design = look->design;
    const replications batch = {.vary = vary, .context = look};
    throng_load_options options = design->load;
    options.lodging = look->lodging;
    options.data_files = design->files.items;
    options.data_file_count = design->files.count;
    if (look->lodging && options.engine == THRONG_FIBERS)
        options.workers = 1;
    throng_data_file source = {design->request.path, NULL, 0};
    if (design->model || !source.name)
        source = design->model ? throng_model_source(design->model) : design->saved.file.model;
    return replication_load(&batch, point, options, source, error);
}

static throng_status loads(void *context, const char *override)
{
    survey *look = context;
    look->trial = override;
    throng_error failure = {0};
    throng_model_destroy(load(look, 0, &failure));
    look->trial = NULL;
    return failure.status;
}

static bool keep_files(sweep_design *design, const throng_model *model)
{
    const throng_data_file *file = NULL;
    for (size_t i = 0; (file = throng_model_data_file(model, i)); i++) {
        bool known = false;
        for (size_t k = 0; k < design->files.count; k++)
            known |= strcmp(design->files.items[k].name, file->name) == 0;
        if (known)
            continue;
        const throng_data_file copy = {span_copy(&design->memory, span_of(file->name)),
                                       span_copy(&design->memory, (span){file->bytes, file->size}),
                                       file->size};
        if (!copy.name || !copy.bytes || !ARRAY_PUSH(design->files, copy))
            return false;
    }
    return true;
}

/* The design's model is replaced by that of the first point as it now stands. */
static bool load_first(survey *look, throng_error *error)
{
    sweep_design *design = look->design;
    throng_error cause = {0};
    throng_model *model = load(look, 0, &cause);
    if (!model)
        return blame_point(design, 0, &cause, error);
    throng_model_destroy(design->model);
    design->model = model;
    const throng_sim_def *settings = throng_sim_settings(throng_model_sim(model));
    design->seed = settings->seed;
    design->cores = settings->workers;
    return keep_files(design, model) || sweep_out_of_memory(error);
}

/* ---- Looking at it ---- */

static bool keep_warnings(sweep_design *design, size_t point, const throng_model *model)
{
    for (size_t i = 0; i < throng_model_warning_count(model); i++) {
        const char *warning = throng_model_warning(model, i);
        bool known = design->warnings.count == MOST_SWEEP_WARNINGS;
        for (size_t k = 0; k < design->warnings.count; k++)
            known |= strncmp(design->warnings.items[k], warning, strcspn(warning, "\n")) == 0;
        if (known)
            continue;
        throng_error cause = {0}, placed = {0};
        throng_error_set(&cause, THRONG_BAD_MODEL, "%s", warning);
        blame_point(design, point, &cause, &placed);
        const char *kept = span_copy(&design->memory, span_of(placed.message));
        if (!kept || !ARRAY_PUSH(design->warnings, kept))
            return false;
    }
    return true;
}

static bool is_comparable(const sweep_design *design, size_t point, const throng_sim *sim,
                          throng_error *error)
{
    const throng_sim_def *own = throng_sim_settings(sim);
    if (strcmp(own->time_unit, throng_sim_settings(throng_model_sim(design->model))->time_unit) !=
        0)
        return throng_error_set(error, THRONG_BAD_MODEL,
                                "throng: the points have different units of time, so their results "
                                "could not be compared\n  give all the same run.time_unit");
    return own->seed == sweep_seed_of(design, (sweep_run){(uint32_t)point, 0}) ||
           throng_error_set(error, THRONG_BAD_MODEL,
                            "throng: the seed is varied, but not by run.seed in plain digits\n"
                            "  write it so, or use --replications");
}

static bool has_units(const throng_model *model)
{
    for (size_t i = 0; i < throng_model_section_count(model); i++) {
        const throng_section *each = throng_model_section(model, i);
        if (throng_section_kind_of(each)->measure || unit_stated_by(each))
            return true;
    }
    return false;
}

/* A column of results has the unit of the first point. */
static bool units_agree(const sweep_design *design, const throng_model *model, throng_error *error)
{
    if (!has_units(model) && !has_units(design->model))
        return true;
    const throng_sim *sim = throng_model_sim(model);
    const throng_sim *first = throng_model_sim(design->model);
    throng_metric usual = throng_first_metric();
    size_t ordinal = 0;
    for (throng_metric own = throng_first_metric();
         throng_is_metric(sim, own) && throng_is_metric(first, usual);
         own = throng_next_metric(sim, own), usual = throng_next_metric(first, usual), ordinal++) {
        const size_t place = catalogue_place(&design->metrics, sim, own, ordinal);
        if (place == NOT_CATALOGUED)
            return sweep_out_of_memory(error);
        const sweep_metric *named = &design->metrics.entries.items[place];
        const unit_name unit = metric_unit_in(model, own);
        const unit_name wanted =
            place == ordinal ? metric_unit_in(design->model, usual)
                             : metric_unit_by_name(design->model, named->name, named->time_power);
        if (strcmp(unit.text, wanted.text) != 0)
            return throng_error_set(
                error, THRONG_BAD_MODEL,
                "throng: %.200s is in \"%s\", but at the first point in \"%s\", so "
                "they could not be compared\n  give its section one `unit` for all points",
                named->name, unit.text, wanted.text);
    }
    return true;
}

static bool examine(survey *look, size_t point, throng_model *model, throng_error *error)
{
    sweep_design *design = look->design;
    throng_sim *sim = throng_model_sim(model);
    if (!is_comparable(design, point, sim, error) ||
        !sweep_fit(design, model, &look->fittings, error))
        return false;
    if (point < POINTS_REVIEWED && !throng_model_review(model)) {
        *error = *throng_failure(sim);
        return false;
    }
    const series *sampler = &look->fittings.sampler;
    bool room = keep_files(design, model) && keep_warnings(design, point, model) &&
                catalogue_add_all(&design->metrics, sim);
    for (size_t i = 0; room && i < sampler->columns.count; i++)
        room = catalogue_add(&design->series, sim, sampler->columns.items[i], i);
    return (room || sweep_out_of_memory(error)) && units_agree(design, model, error) &&
           (point >= POINTS_REVIEWED || sweep_restore(design, model, error));
}

static bool survey_points(survey *look, throng_error *error)
{
    look->lodging = throng_lodging_create();
    throng_error cause = {0};
    for (size_t point = 0; point < look->design->points.count; point++) {
        throng_model *model = load(look, point, &cause);
        const bool sound = model && examine(look, point, model, &cause);
        throng_model_destroy(model);
        if (!sound)
            return blame_point(look->design, point, &cause, error);
    }
    return true;
}

static bool check_label(sweep_design *design, const char *label, throng_error *error)
{
    const char *sign = strchr(label, '=');
    if (!sign || !sign[1])
        return throng_error_set(error, THRONG_BAD_MODEL,
                                "throng: --label %.200s is not NAME=TEXT\n"
                                "  write it as in 'desk.wait.mean=Mean wait'",
                                label);
    const char *name = span_copy(&design->memory, span_trim(span_between(label, sign)));
    if (!name)
        return sweep_out_of_memory(error);
    for (size_t key = 0; key < points_key_count(&design->points); key++)
        if (strcasecmp(name, sweep_key_heading(design, key).text) == 0)
            return true;
    return (!strpbrk(name, "*?[") &&
            catalogue_match(&design->metrics, name, 0) != NOT_CATALOGUED) ||
           catalogue_refuse(&design->metrics, name, error);
}

static bool choose_metrics(sweep_design *design, throng_error *error)
{
    const text_list *lists = &design->request.metrics, *labels = &design->request.labels;
    for (size_t i = 0; i < labels->count; i++)
        if (!check_label(design, labels->items[i], error))
            return false;
    for (size_t i = 0; i < lists->count; i++)
        if (!catalogue_choose(&design->metrics, lists->items[i], &design->chosen, error))
            return false;
    return true;
}

/* The seed of a scenario that gives none is the model's, which the first need not show. */
static bool find_seed(sweep_design *design, throng_error *error)
{
    for (size_t key = 0; key < points_key_count(&design->points); key++)
        if (strcasecmp(design->points.keys[key].name, "run.seed") == 0)
            design->seed_key = key;
    for (size_t point = 0; design->seed_key != SIZE_MAX && point < design->points.count; point++)
        if (!*points_value(&design->points, point, design->seed_key).text)
            return blame_point(design, point,
                               &(throng_error){THRONG_BAD_MODEL,
                                               "throng: run.seed is empty\n"
                                               "  give each scenario a seed, or none of them"},
                               error);
    return true;
}

static bool open_checkpoint(sweep_design *design, throng_error *error)
{
    const sweep_request *request = &design->request;
    if (!checkpoint_open(&design->saved, request->restore, error))
        return false;
    const throng_load_options *saved = &design->saved.request.load, *given = &request->load;
    const size_t count = saved->override_count + given->override_count;
    const char **texts = ARENA_NEW(&design->memory, const char *, 2 * count + 1);
    if (!texts)
        return sweep_out_of_memory(error);
    for (size_t i = 0; i < saved->override_count; i++)
        texts[i] = saved->overrides[i];
    for (size_t i = 0, at = saved->override_count; at < count; i++, at++) {
        texts[at] = given->overrides[i];
        texts[count + at] = given->override_origins ? given->override_origins[i] : NULL;
    }
    design->load.rules = saved->rules;
    design->load.overrides = texts;
    design->load.override_origins = texts + count;
    design->load.override_count = count;
    for (size_t i = 0; !request->path && i < design->saved.file.data_files.count; i++)
        if (!ARRAY_PUSH(design->files, design->saved.file.data_files.items[i]))
            return sweep_out_of_memory(error);
    return true;
}

bool sweep_design_make(sweep_design *design, const sweep_request *request, throng_error *error)
{
    *design = (sweep_design){.request = *request, .load = request->load, .seed_key = SIZE_MAX};
    design->request.series.brief = true;
    if (request->path && bundle_is(&checkpoint_kind, request->path))
        return throng_error_set(error, THRONG_BAD_MODEL,
                                "throng: %.400s is a checkpoint, and no model\n"
                                "  try `throng sweep --restore %.400s`",
                                request->path, request->path);
    survey look = {.design = design};
    const bool made = (!request->restore || open_checkpoint(design, error)) &&
                      points_lay_out(&design->points, &request->points, error) &&
                      load_first(&look, error) &&
                      points_place(&design->points, design->seed, loads, &look, error) &&
                      (!request->points.hypercube || load_first(&look, error)) &&
                      find_seed(design, error) && survey_points(&look, error) &&
                      choose_metrics(design, error) && precision_read(design, error);
    fittings_free(&look.fittings);
    throng_lodging_destroy(look.lodging);
    return made;
}

void sweep_design_free(sweep_design *design)
{
    throng_model_destroy(design->model);
    checkpoint_close(&design->saved);
    points_free(&design->points);
    free(design->files.items);
    catalogue_free(&design->metrics);
    catalogue_free(&design->series);
    free(design->chosen.items);
    free(design->warnings.items);
    arena_free(&design->memory);
}
