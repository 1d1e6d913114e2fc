/* The entity of a species or a stage: its counts, its means and its invariant. */
#include "base/array.h"
#include "base/compiler.h"
#include "base/exact_sum.h"
#include "ecology/species.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

HOT void census_note(throng_agent *self, const species_stage *stage, census_event event,
                     int64_t count, bool of_species_too)
{
    throng_count(self, stage->census.events[event], count);
    if (of_species_too && !stage_is_whole(stage))
        throng_count(self, stage->kind->all.census.events[event], count);
}

HOT void census_note_deaths(throng_agent *self, const species_stage *stage, census_event cause,
                            int64_t count, bool of_species_too)
{
    census_note(self, stage, CENSUS_DEATHS, count, of_species_too);
    census_note(self, stage, cause, count, of_species_too);
}

/* At a safepoint, as throng_next_agent: the members that the grid holds. */
static HOT bool next_member(throng_agent *self, const species_stage *stage, throng_cursor *cursor,
                            animal_view *it)
{
    const species *kind = stage->kind;
    for (throng_handle each; (each = throng_next_agent(self, kind->kind, cursor));) {
        *it = animal_view_of(self, each);
        if ((it->stage == stage || stage_is_whole(stage)) &&
            (it->stage->herd ? throng_herd_holds(self, it->stage->herd, each)
                             : throng_grid_occupant(kind->grid, it->place) == each))
            return true;
    }
    return false;
}

/* ---- Means ---- */

typedef double measure(const animal_view *it, size_t mean);

/* Members come in an order that depends on the workers, which an exact sum does not show. Those
 * without a value are left out. */
static HOT double mean_of(throng_agent *self, const species_stage *stage, measure *value_of,
                          size_t mean)
{
    exact_sum sum = {0};
    int64_t count = 0;
    throng_cursor cursor = {0};
    for (animal_view it; next_member(self, stage, &cursor, &it);) {
        const double value = value_of(&it, mean);
        if (isfinite(value)) {
            exact_sum_add(&sum, value);
            count++;
        }
    }
    return count ? exact_sum_total(&sum) / (double)count : NAN;
}

static double age_of(const animal_view *it, size_t unused)
{
    (void)unused;
    return it->me->age;
}

static double energy_of(const animal_view *it, size_t unused)
{
    (void)unused;
    return it->me->energy;
}

static double depth_of(const animal_view *it, size_t unused)
{
    (void)unused;
    return throng_grid_depth_of(it->kind->grid, it->place.z);
}

static double formula_of(const animal_view *it, size_t mean)
{
    const throng_formula *formula = it->stage->census.means[mean].formula;
    return formula
               ? throng_formula_peek(formula, it->self, &(throng_site){it->place, .creature = it})
               : NAN;
}

static double mean_age(throng_agent *self, const void *object)
{
    const species_stage *stage = object;
    return mean_of(self, stage, age_of, 0) * (double)stage->kind->turn_length;
}

static double mean_energy(throng_agent *self, const void *stage)
{
    return mean_of(self, stage, energy_of, 0);
}

static double mean_depth(throng_agent *self, const void *stage)
{
    return mean_of(self, stage, depth_of, 0);
}

static double mean_by_key(throng_agent *self, const void *object)
{
    const census_mean *mean = object;
    return mean_of(self, mean->stage, formula_of, (size_t)(mean - mean->stage->census.means));
}

/* ---- Metrics ---- */

#define COUNTER(name, event, help)                                                                 \
    {                                                                                              \
        (name), THRONG_METRIC_COUNTER, offsetof(species_stage, census.events[event]), NULL, 0,     \
            (help)                                                                                 \
    }

const throng_metric_def species_metrics[] = {
    {"count", THRONG_METRIC_LEVEL, offsetof(species_stage, census.count), NULL, 0,
     "Members alive."},
    COUNTER("births", CENSUS_BIRTHS, "Members born, without the founders."),
    COUNTER("deaths", CENSUS_DEATHS, "Members that died or were eaten."),
    COUNTER("steps", CENSUS_STEPS, "Turns taken."),
    {"mean_age", THRONG_METRIC_DERIVED, 0, mean_age, 1, "Of those alive, at their next turn."},
    {"mean_energy", THRONG_METRIC_DERIVED, 0, mean_energy, 0, "Of those alive."},
    COUNTER("deaths_starved", CENSUS_STARVED, "Those whose energy fell below 0."),
    COUNTER("deaths_eaten", CENSUS_EATEN, "Those that a hunter took."),
    COUNTER("deaths_random", CENSUS_RANDOM, "Those that `mortality` took."),
    {0}};

static const throng_metric_def of_cause[] = {
    COUNTER("deaths_NAME", CENSUS_NAMED,
            "Those that `mortality.NAME` took. `deaths_exported` counts those that the current "
            "took through an open edge."),
    {0}};
static const throng_metric_def of_stages[] = {
    COUNTER("entered", CENSUS_ENTERED, "Members that came from another stage."),
    COUNTER("left", CENSUS_LEFT, "Members that went on to another stage."),
    {0}};
static const throng_metric_def of_jumpers[] = {
    COUNTER("jumps", CENSUS_JUMPS, "Jumps made, in a species that has the key `jump`."), {0}};
static const throng_metric_def of_depth[] = {
    {"mean_depth", THRONG_METRIC_DERIVED, 0, mean_depth, 0, "In metres, on a grid with depth."},
    {0}};
static const throng_metric_def of_mean[] = {
    {"mean_NAME", THRONG_METRIC_COMPUTED, offsetof(species_stage, census.means), mean_by_key, 0,
     "Of `mean.NAME`, over the members alive for which it has a value."},
    {0}};

const throng_metric_def *const species_more_metrics[] = {of_cause, of_jumpers, of_depth, of_mean,
                                                         NULL};
const throng_metric_def *const stage_more_metrics[] = {of_cause, of_stages, of_jumpers,
                                                       of_depth, of_mean,   NULL};

static throng_metric_def *append(throng_metric_def *end, const throng_metric_def *table)
{
    while (table->name)
        *end++ = *table++;
    return end;
}

/* The pattern with another NAME, whose field lies `further` on. Its name is NULL on a failure. */
static throng_metric_def named(throng_sim *sim, const throng_metric_def *pattern, const char *name,
                               size_t further)
{
    throng_metric_def def = *pattern;
    const size_t stem = strlen(def.name) - strlen("NAME"), size = stem + strlen(name) + 1;
    char *text = throng_alloc(sim, size, 1);
    if (text)
        snprintf(text, size, "%.*s%s", (int)stem, def.name, name);
    def.name = text;
    def.offset += further;
    return def;
}

static bool ever_jumps(const species *kind)
{
    for (size_t i = 0; i < kind->all.part_count; i++)
        if (throng_section_has(kind->all.parts[i]->section, "jump"))
            return true;
    return throng_section_has(kind->all.section, "jump");
}

static const throng_metric_def *list_metrics(throng_sim *sim, species_stage *stage)
{
    const species *kind = stage->kind;
    throng_metric_def *table =
        throng_alloc(sim, COUNT_OF(species_metrics) + kind->event_count + stage->census.mean_count,
                     sizeof *table);
    if (!table)
        return NULL;
    throng_metric_def *end = append(table, species_metrics);
    for (size_t cause = CENSUS_NAMED; cause < kind->event_count; cause++)
        *end++ = named(sim, of_cause, kind->causes[cause],
                       (cause - CENSUS_NAMED) * sizeof(throng_counter));
    end = stage_is_whole(stage) ? end : append(end, of_stages);
    end = ever_jumps(kind) ? append(end, of_jumpers) : end;
    end = kind->extent->depth > 1 ? append(end, of_depth) : end;
    for (size_t i = 0; i < stage->census.mean_count; i++) {
        *end = named(sim, of_mean, stage->census.means[i].name, i * sizeof(census_mean));
        stage->census.means[i].metric = end++->name;
    }
    return table;
}

/* Adds the names that `giver` has keys for, and takes its formulas if they apply. */
static bool list_means(species_stage *stage, const species_stage *giver)
{
    species_census *census = &stage->census;
    const throng_family *keys = &giver->keys.mean;
    for (size_t i = 0; i < keys->count; i++) {
        const char *name = keys->items[i].name;
        size_t at = 0;
        while (at < census->mean_count && strcmp(census->means[at].name, name) != 0)
            at++;
        if (!strcmp(name, "age") || !strcmp(name, "energy") || !strcmp(name, "depth"))
            return throng_section_error(giver->section, keys->items[i].key,
                                        "mean_%s is built in\n  leave this out, or rename it",
                                        name);
        if (at == MOST_MEANS)
            return throng_section_error(giver->section, keys->items[i].key,
                                        "there are more than %d means\n  leave some out",
                                        MOST_MEANS);
        if (at == census->mean_count)
            census->means[census->mean_count++] = (census_mean){.stage = stage, .name = name};
        if (giver == stage || stage_is_whole(giver))
            census->means[at].formula = keys->items[i].formula;
    }
    return true;
}

/* ---- Hooks ---- */

static void prepare(throng_agent *self, void *object)
{
    (void)self;
    const species_stage *stage = object;
    if (stage->part_count == 1)
        throng_kind_widen(stage->kind->kind, stage_reach(stage->parts[0]));
    const throng_family *means = &stage->keys.mean;
    for (const throng_member *key = means->items; key && key < means->items + means->count; key++)
        if (throng_formula_draws(key->formula) || throng_formula_probe(key->formula, 0))
            throng_section_error(stage->section, key->key,
                                 "a mean only observes members, and can neither draw nor read a "
                                 "metric\n  use their own state, their place and their neighbours");
}

static void start(throng_agent *self, void *stage)
{
    stage_found(self, stage);
}

static int64_t total_of(throng_agent *self, const species_stage *stage, census_event event)
{
    return throng_counter_total(self, stage->census.events[event]);
}

static void settle(throng_agent *self, void *object)
{
    species_stage *stage = object;
    throng_level_set(&stage->census.count, throng_now(self),
                     stage->census.founded + total_of(self, stage, CENSUS_BIRTHS) -
                         total_of(self, stage, CENSUS_DEATHS) +
                         total_of(self, stage, CENSUS_ENTERED) -
                         total_of(self, stage, CENSUS_LEFT));
}

static void keep(throng_archive *archive, void *object)
{
    species_stage *stage = object;
    species_census *census = &stage->census;
    uint8_t rank = stage->rank;
    throng_keep(archive, "founded", &census->founded);
    throng_keep(archive, "rank", &rank);
    if (rank != stage->rank)
        throng_archive_refuse(archive, "the stages of %s were in another order\n  put them back",
                              throng_section_name(stage->kind->all.section));
    if (!ever_jumps(stage->kind))
        throng_keep(archive, "jumps", &census->events[CENSUS_JUMPS]);
    if (stage_is_whole(stage)) {
        throng_keep(archive, "entered", &census->events[CENSUS_ENTERED]);
        throng_keep(archive, "left", &census->events[CENSUS_LEFT]);
    }
}

static void verify(throng_agent *self, const void *object)
{
    const species_stage *stage = object;
    const int64_t counted = throng_level_value(&stage->census.count);
    int64_t found = 0;
    throng_cursor cursor = {0};
    for (animal_view it; next_member(self, stage, &cursor, &it);)
        found += throng_grid_is_water(stage->kind->grid, it.place);
    if (found != counted)
        throng_fail(throng_sim_of(self), THRONG_BROKEN_INVARIANT,
                    "%s: births and deaths leave %" PRId64 ", but the grid holds %" PRId64 "\n"
                    "  an update of the grid was lost",
                    throng_section_name(stage->section), counted, found);
}

bool census_open(species_stage *stage)
{
    throng_sim *sim = throng_section_sim(stage->section);
    for (size_t event = 0; event < stage->kind->event_count; event++)
        stage->census.events[event] = throng_counter_add(sim);
    throng_entity_def *entity = throng_alloc(sim, 1, sizeof *entity);
    const species_stage *all = &stage->kind->all;
    bool listed = entity && list_means(stage, all);
    for (size_t i = 0; listed && i < all->part_count; i++)
        listed = list_means(stage, all->parts[i]);
    if (!listed)
        return false;
    *entity = (throng_entity_def){.metrics = list_metrics(sim, stage),
                                  .prepare = prepare,
                                  .start = start,
                                  .settle = settle,
                                  .verify = verify,
                                  .keep = keep};
    return !throng_failure(sim) &&
           throng_entity_add(sim, throng_section_name(stage->section), entity, stage, NULL);
}
