/* The summary's outline: how the run ended, its entities sorted into families, and what it cost. */
#include "cli/summary.h"

#include "base/array.h"
#include "cli/figure.h"
#include "cli/metric_tables.h"
#include "experiment/run_report.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_FAMILIES = 40,
    MAX_ROWS = 120,
    MAX_FOREMOST = 20, /* of a family with more than that */
    MAX_PARTS = 20,
    MAX_SHOWN_SINGLY = 4 /* a larger family gets one table, with a row for each member */
};

/* Entities that have the same metrics, each known by its first. */
typedef struct {
    uint64_t likeness;
    ARRAY_OF(throng_metric) members;
} family;

typedef struct {
    family families[MAX_FAMILIES];
    size_t count, left_out;
    ARRAY_OF(throng_metric) parts; /* entities with a dot in their names that are no sections */
} census;

/* ---- The entities ---- */

static bool enrol(census *all, throng_metric entity, uint64_t likeness)
{
    size_t at = 0;
    while (at < all->count && all->families[at].likeness != likeness)
        at++;
    if (at == MAX_FAMILIES) {
        all->left_out++;
        return true;
    }
    all->count += at == all->count;
    all->families[at].likeness = likeness;
    return ARRAY_PUSH(all->families[at].members, entity);
}

static bool has_data(throng_sim *sim, throng_metric entity)
{
    return !isnan(throng_metric_value(sim, entity));
}

static bool take_census(const throng_model *model, census *all)
{
    throng_sim *sim = throng_model_sim(model);
    throng_metric metric = throng_first_metric();
    while (throng_is_metric(sim, metric)) {
        const throng_metric first = metric;
        uint64_t likeness = 0;
        for (; entity_has_metric(sim, first, metric); metric = throng_next_metric(sim, metric)) {
            const throng_metric_info name = throng_metric_describe(sim, metric);
            likeness =
                throng_key_of_name(throng_key_of_name(likeness, name.metric), name.statistic);
        }
        const char *name = throng_metric_describe(sim, first).entity;
        if (strchr(name, '.') && !throng_model_find(model, name)) {
            if (has_data(sim, first) && !ARRAY_PUSH(all->parts, first))
                return false;
        } else if (strcasecmp(name, throng_run_kind.name) != 0) { /* which the opening line tells */
            if (!enrol(all, first, likeness))
                return false;
        }
    }
    return true;
}

/* NULL if no section has the entity's name. */
static const char *kind_of(const throng_model *model, throng_metric entity)
{
    const char *name = throng_metric_describe(throng_model_sim(model), entity).entity;
    const throng_section *section = throng_model_find(model, name);
    return section ? throng_section_kind_of(section)->name : NULL;
}

static bool print_member(const throng_model *model, const census *all, throng_metric entity)
{
    throng_sim *sim = throng_model_sim(model);
    const char *name = throng_metric_describe(sim, entity).entity;
    const char *kind = kind_of(model, entity);
    if (kind && strcasecmp(kind, name) != 0)
        printf("\n%s %s\n", kind, name);
    else
        printf("\n%s\n", name);

    throng_metric parts[MAX_PARTS];
    size_t count = 0;
    const size_t length = strlen(name);
    for (size_t i = 0; i < all->parts.count; i++) {
        const char *other = throng_metric_describe(sim, all->parts.items[i]).entity;
        if (strncmp(other, name, length) == 0 && other[length] == '.' && count++ < MAX_PARTS)
            parts[count - 1] = all->parts.items[i];
    }
    /* A single part would only repeat the whole, and a great many would bury it. */
    return metric_tables_print(model, entity, parts, count > 1 && count <= MAX_PARTS ? count : 0);
}

/* The metric that shows best which of many stations matter; else the entity's first. */
static throng_metric yardstick_of(const throng_sim *sim, throng_metric entity)
{
    static const char *const WANTED[][2] = {{"wait", "mean"}, {"utilization", ""}};
    throng_metric found;
    for (size_t i = 0; i < COUNT_OF(WANTED); i++)
        if (entity_find_metric(sim, entity, WANTED[i][0], WANTED[i][1], &found))
            return found;
    return entity;
}

static bool print_foremost(const throng_model *model, const char *kind, const family *kin)
{
    throng_sim *sim = throng_model_sim(model);
    throng_metric foremost[MAX_FOREMOST + 1];
    double values[MAX_FOREMOST + 1];
    size_t count = 0;
    for (size_t i = 0; i < kin->members.count; i++) {
        const double value =
            fmax(-INFINITY, throng_metric_value(sim, yardstick_of(sim, kin->members.items[i])));
        size_t at = count;
        for (; at > 0 && values[at - 1] < value; at--) {
            foremost[at] = foremost[at - 1];
            values[at] = values[at - 1];
        }
        foremost[at] = kin->members.items[i];
        values[at] = value;
        count += count < MAX_FOREMOST;
    }
    const bool complete = metric_tables_print_group(model, kind, foremost, count);
    const throng_metric_info name =
        throng_metric_describe(sim, yardstick_of(sim, kin->members.items[0]));
    printf("  These have the highest %s%s%s. There are %s more, which --json reports.\n",
           name.metric, *name.statistic ? "." : "", name.statistic,
           figure_of((double)(kin->members.count - count)).text);
    return complete;
}

static bool print_family(const throng_model *model, const census *all, const family *kin)
{
    const throng_metric *members = kin->members.items;
    const size_t count = kin->members.count;
    if (count > MAX_SHOWN_SINGLY) {
        const char *kind = kind_of(model, members[1]); /* the first may be their sum */
        putchar('\n');
        return count > MAX_ROWS
                   ? print_foremost(model, kind ? kind : "", kin)
                   : metric_tables_print_group(model, kind ? kind : "", members, count);
    }
    bool complete = true;
    for (size_t i = 0; i < count; i++)
        complete = print_member(model, all, members[i]) && complete;
    return complete;
}

static bool print_entities(const throng_model *model)
{
    census *all = calloc(1, sizeof *all);
    if (!all)
        return false;
    bool complete = take_census(model, all);
    for (size_t i = 0; i < all->count; i++) {
        complete = print_family(model, all, &all->families[i]) && complete;
        free(all->families[i].members.items);
    }
    if (all->left_out)
        printf("\n... and %s more, which --json reports.\n", figure_of((double)all->left_out).text);
    free(all->parts.items);
    free(all);
    return complete;
}

/* ---- The run ---- */

static void print_deadlock(throng_sim *sim, const char *cycle)
{
    throng_metric when;
    fputs("Deadlock", stdout);
    if (throng_metric_find(sim, "run.deadlock_at", &when))
        printf(" at %s",
               figure_with_unit(throng_sim_settings(sim), throng_metric_value(sim, when), 1).text);
    printf(": %s\n\n", cycle);
}

static void print_ending(const throng_sim_def *settings, const char *title,
                         const throng_result *result)
{
    const run_ending ending = run_ending_of(result->stop);
    printf("%s %s %s%s.\n", title, ending.before, figure_of_ticks(settings, result->time).text,
           ending.after);
    if (settings->warmup > 0)
        printf(result->time < settings->warmup ? "That is before the warm-up of %s was over.\n"
                                               : "Statistics leave out a warm-up of %s.\n",
               figure_of_ticks(settings, settings->warmup).text);
}

static void print_count(const char *before, int64_t count, const char *noun)
{
    printf("%s%s", before, figure_of_count(count, noun).text);
}

static void print_slips(const throng_sim_def *settings, const throng_slips *slips)
{
    printf("Skew %s", figure_of_ticks(settings, settings->skew).text);
    print_count(": ", slips->count, "causality slip");
    if (slips->count)
        printf(", of %s on average and %s at most",
               figure_of_ticks(settings, llround(slips->total / (double)slips->count)).text,
               figure_of_ticks(settings, slips->largest).text);
    puts(".");
}

static void print_cost(const throng_sim_def *settings, const throng_result *result)
{
    printf("\nEngine %s, seed %" PRIu64, throng_engine_name(settings->engine), settings->seed);
    if (settings->schedule_seed)
        printf(", schedule seed %" PRIu64, settings->schedule_seed);
    if (settings->order != THRONG_SHUFFLED)
        printf(", order %s", throng_order_name(settings->order));
    print_count(": ", result->threads_peak, "thread");
    print_count(" at the peak, ", result->steps, "step");
    printf(" in %s", figure_of_wall(result->wall_seconds).text);
    if (settings->engine == THRONG_REALTIME)
        print_count(", ", result->missed_deadlines, "missed deadline");
    puts(".");
    if (settings->skew)
        print_slips(settings, &result->slips);
}

static void print_advice(const throng_sim_def *settings, const throng_result *result)
{
    if (settings->engine == THRONG_REALTIME && result->missed_deadlines > 0)
        printf("The machine could not keep the pace; slow it, as with `--set run.pace=%gs`.\n",
               2 * settings->pace);
    if (result->replayed)
        puts("This was a replay: one thread took every lock in the recorded order.");
    else if (settings->skew && result->slips.count == 0)
        puts("Clocks drift only with two workers or more, and not while a view paces the run.");
    else if (settings->skew)
        puts("Each slip holds an agent up, and so biases the results; `--skew 0` has none.");
    else if (settings->engine != THRONG_FIBERS)
        puts("Threads race, so a run with ties does not repeat; with `--engine fibers` it does.");
}

bool summary_print(const throng_model *model, const char *title, const throng_result *result)
{
    throng_sim *sim = throng_model_sim(model);
    if (result->deadlock)
        print_deadlock(sim, result->deadlock);
    print_ending(throng_sim_settings(sim), title, result);
    const bool complete = print_entities(model);
    print_cost(throng_sim_settings(sim), result);
    print_advice(throng_sim_settings(sim), result);
    return complete;
}
