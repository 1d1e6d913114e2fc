/* Finds the metrics that expressions name, whatever their letter case, and suggests near misses. */
#include "model/metric_names.h"

#include "kernel/metric.h"
#include "model/measures.h"
#include "model/parts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Consecutive metrics of one entity. */
typedef struct {
    span owner; /* the entity's name, as it is spelt */
    throng_metric first;
    size_t count;
    uint32_t earlier; /* the position of the owner's previous run, or NAME_ABSENT */
} metric_run;

/* Only owners are hashed: a large model has millions of metrics, and reads few. */
struct metric_directory {
    name_index owners;
    metric_run runs[];
};

/* Returns how many runs there are, and lists them unless `runs` is NULL. */
static size_t list_runs(const throng_sim *sim, metric_run *runs)
{
    size_t count = 0;
    const char *entity = NULL;
    for (throng_metric metric = throng_first_metric(); throng_is_metric(sim, metric);
         metric = throng_next_metric(sim, metric)) {
        const char *name = throng_metric_describe(sim, metric).entity;
        if (name != entity) {
            entity = name;
            if (runs)
                runs[count] = (metric_run){.owner = span_of(name), .first = metric};
            count++;
        }
        if (runs && count)
            runs[count - 1].count++;
    }
    return count;
}

static bool make_directory(throng_model *model)
{
    const size_t count = list_runs(model->sim, NULL);
    /* A run without metrics ends the list. */
    struct metric_directory *made =
        arena_take(&model->memory, sizeof *made + (count + 1) * sizeof(metric_run),
                   _Alignof(struct metric_directory));
    if (!made || !name_index_create(&made->owners, &model->memory, count))
        return false;
    list_runs(model->sim, made->runs);
    for (uint32_t i = 0; i < count; i++) {
        span folded;
        if (!span_fold(&model->memory, made->runs[i].owner, &folded))
            return false;
        uint32_t *latest = name_index_claim(&made->owners, folded);
        made->runs[i].earlier = *latest;
        *latest = i + 1;
    }
    model->directory = made;
    return true;
}

static bool spell(arena *memory, const throng_sim *sim, throng_metric metric, span *name)
{
    const throng_metric_info info = throng_metric_describe(sim, metric);
    const size_t size = strlen(info.entity) + strlen(info.metric) + strlen(info.statistic) + 3;
    char *text = ARENA_NEW(memory, char, size);
    if (!text)
        return false;
    metric_write_name(text, size, info);
    *name = span_of(text);
    return true;
}

/* Looks through the metrics of the entity whose name is the start of `wanted`, which is folded. */
static bool search_owner(compilation *job, arena *scratch, span wanted, span owner,
                         throng_metric *found)
{
    const throng_model *model = job->model;
    const span rest = span_after(wanted, owner.length + 1);
    for (uint32_t position = name_index_find(&model->directory->owners, owner);
         position != NAME_ABSENT; position = model->directory->runs[position - 1].earlier) {
        const metric_run *run = &model->directory->runs[position - 1];
        *found = run->first;
        for (size_t i = 0; i < run->count; i++, *found = throng_next_metric(model->sim, *found)) {
            span spelt;
            if (!spell(scratch, model->sim, *found, &spelt) ||
                !span_fold(scratch, span_after(spelt, run->owner.length + 1), &spelt))
                return compilation_out_of_memory(job);
            if (span_same(spelt, rest))
                return true;
        }
    }
    return false;
}

/* An entity's name may have dots too, so any dot may be the one that ends it. */
static bool search(compilation *job, arena *scratch, span name, throng_metric *found)
{
    span wanted;
    if (!span_fold(scratch, name, &wanted))
        return compilation_out_of_memory(job);
    for (span rest = span_tail(wanted); rest.length; rest = span_tail(rest))
        if (search_owner(job, scratch, wanted, span_between(wanted.start, rest.start - 1), found))
            return true;
    return false;
}

/* The innermost section that a metric's name starts with, or NULL; `rest` is what follows. */
static const throng_section *section_of(throng_model *model, span name, span *rest)
{
    const throng_section *section = model_find_section(model, span_head(name));
    *rest = span_tail(name);
    while (section && section->assembly && section_find_part(section, span_head(*rest))) {
        section = section_find_part(section, span_head(*rest));
        *rest = span_tail(*rest);
    }
    return section;
}

/* Whether an entity is the owner, or one of its parts. */
static bool belongs_to(arena *scratch, span entity, span owner)
{
    return span_fold(scratch, entity, &entity) && entity.length >= owner.length &&
           span_same((span){entity.start, owner.length}, owner) &&
           (entity.length == owner.length || entity.start[owner.length] == '.');
}

static bool refuse_metric(compilation *job, arena *scratch, span name)
{
    const throng_sim *sim = job->model->sim;
    span rest;
    const throng_section *section = section_of(job->model, name, &rest);
    guess nearest_owner = {.word = span_head(name)};
    guess nearest = {.word = rest};
    span owner = section ? span_of(section->name) : span_head(name);
    span nearest_in_full = {0};
    bool has_any = false;
    if (!span_fold(scratch, owner, &owner))
        return compilation_out_of_memory(job);
    scope_offer_parameters(job->scope, &nearest_owner);
    scope_offer_parts(job->scope, &nearest_owner);
    for (const metric_run *run = job->model->directory->runs; run->count; run++) {
        guess_offer(&nearest_owner, span_head(run->owner));
        if (!belongs_to(scratch, run->owner, owner))
            continue;
        has_any = true;
        throng_metric metric = run->first;
        for (size_t i = 0; i < run->count; i++, metric = throng_next_metric(sim, metric)) {
            span spelt;
            span folded;
            if (!spell(scratch, sim, metric, &spelt) || !span_fold(scratch, spelt, &folded))
                return compilation_out_of_memory(job);
            if (guess_offer(&nearest, span_after(folded, owner.length + 1)))
                nearest_in_full = spelt;
        }
    }
    if (!has_any)
        return compilation_refuse(
            job,
            "there is no metric \"%.*s\", as nothing called \"%.*s\" has any\n"
            "  %sa metric is NAME.METRIC, as in desk.length",
            SHOWN(name), SHOWN(section ? span_of(section->name) : span_head(name)),
            guess_question(&nearest_owner).text);
    nearest.best = nearest_in_full;
    return compilation_refuse(job,
                              "there is no metric \"%.*s\"\n"
                              "  %s`throng help KIND` lists the metrics of a kind",
                              SHOWN(name), guess_question(&nearest).text);
}

/* A subnet's name stands for its entry here too. */
static bool search_entry(compilation *job, arena *scratch, span name, throng_metric *found)
{
    span rest;
    const throng_section *section = section_of(job->model, name, &rest);
    const throng_section *entry = section && section->assembly ? section->assembly->entry : NULL;
    return entry && span_join(scratch, span_of(entry->name), rest, &name) &&
           search(job, scratch, name, found);
}

static bool find(compilation *job, span name, throng_metric *found)
{
    scope where = job->scope;
    if ((!job->model->directory && !make_directory(job->model)) || !scope_qualify(&where, &name))
        return compilation_out_of_memory(job);
    arena scratch = {0};
    const bool exists =
        search(job, &scratch, name, found) || search_entry(job, &scratch, name, found);
    span rest;
    if (scratch.exhausted)
        compilation_out_of_memory(job);
    if (!exists && !section_of(job->model, name, &rest))
        job->scope = where; /* a parameter that names nothing is the one at fault */
    if (!exists && !job->is_trial && job->cause.status == THRONG_OK)
        refuse_metric(job, &scratch, name);
    arena_free(&scratch);
    return exists;
}

/* A condition reads at a safepoint, and a formula through a probe. */
static bool make_reader(compilation *job, span name, throng_metric metric, term *result)
{
    const bool in_step = job->use != USE_CONDITION && !job->is_equation;
    metric_mention *mention = ARENA_NEW(&job->model->memory, metric_mention, 1);
    const char *copy = span_copy(&job->model->memory, name);
    const throng_probe *probe = in_step ? throng_probe_add(job->model->sim, metric) : NULL;
    if (!mention || !copy || (in_step && !probe) ||
        !term_sprout(job, result, in_step ? node_probe : node_metric))
        return compilation_out_of_memory(job);
    *mention = (metric_mention){job->mentions, copy, metric, probe};
    job->mentions = mention;
    if (in_step)
        result->tree->probe = probe;
    else
        result->tree->metric = metric;
    return true;
}

bool metric_compile(compilation *job, span name, term *result)
{
    if (job->use == USE_CONSTANT)
        return compilation_refuse(job,
                                  "\"%.*s\" is not a constant, and only a constant fits here\n"
                                  "  give a fixed value",
                                  SHOWN(name));
    if (job->use == USE_FORMULA && span_is(name, "run.time"))
        return term_of_now(job, result);
    if (!job->model->has_metrics)
        return term_postpone(job, result);
    throng_metric metric = {0};
    if (!find(job, name, &metric))
        return false;
    const int time_power = throng_metric_describe(job->model->sim, metric).time_power;
    *result = (term){.dimension = dimension_of_time(time_power), .source = FROM_MODEL};
    return (job->is_trial ? term_sprout(job, result, node_constant)
                          : make_reader(job, name, metric, result)) &&
           measure_metric(job, metric, result);
}

const throng_section *metric_bare_owner(const compilation *job, span name)
{
    const throng_section *section = job->use != USE_CONSTANT && name.length
                                        ? scope_find_section(job->model, job->scope, name)
                                        : NULL;
    return section && section->kind->bare_metric ? section : NULL;
}

bool metric_compile_bare(compilation *job, const throng_section *owner, span name, term *result)
{
    return span_join(&job->model->memory, name, span_of(owner->kind->bare_metric), &name)
               ? metric_compile(job, name, result)
               : compilation_out_of_memory(job);
}
