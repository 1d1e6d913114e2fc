/* All numeric fields advance together, once the creatures have had their turns. So at any time the
 * creatures, the samples and the report find the fields as they are at that time. */
#include "ecology/field_set.h"

#include <math.h>
#include <string.h>

/* ---- Fields that formulas and rasters give ---- */

typedef struct {
    numeric_field *field;
    throng_time ahead;
} filling;

static void refuse_start(const numeric_field *field, throng_place place, double value)
{
    const bool is_low = value < field->least;

    throng_section_error(field->section, field->keys.initial ? "initial" : "raster",
                         "it starts at %.9g at x = %d, y = %d, which is %s its `%s` of %.9g\n"
                         "  change one of them",
                         value, place.x, place.y, is_low ? "below" : "above",
                         is_low ? "min" : "max", is_low ? field->least : field->most);
}

double numeric_field_raster_at(const numeric_field *field, throng_place place)
{
    const double value = throng_grid_sample(field->grid, field->keys.raster, place);

    if (isnan(value) && !throng_section_has(field->section, "no_data"))
        throng_section_error(
            field->section, "raster",
            "it has no data for the water at x = %d, y = %d\n"
            "  make that land in [grid], or give `no_data` a value for such places",
            place.x, place.y);
    return isnan(value) ? field->keys.no_data : value;
}

static void fill_stretch(throng_agent *self, void *context, size_t worker, stretch water)
{
    const filling *job = context;
    numeric_field *field = job->field;
    const throng_formula *formula = field->keys.value ? field->keys.value : field->keys.initial;
    throng_stream stream = stretch_stream(
        self, throng_key_of_child(throng_section_key(field->section), job->ahead > 0 ? 3 : 4),
        water);
    double values[LONGEST_STRETCH];

    (void)worker;
    if (formula)
        throng_formula_along(formula, self, &stream,
                             &(throng_site){water.first, .ahead = job->ahead}, water.count, values);
    throng_place at = water.first;
    for (size_t i = 0; i < water.count; i++, at.x++) {
        const double value = formula              ? values[i]
                             : field->keys.raster ? numeric_field_raster_at(field, at)
                                                  : numeric_field_bound(field, 0);
        values[i] = numeric_field_bound(field, value);
        if (values[i] != value && !field->keys.value)
            refuse_start(field, at, value);
    }
    numeric_field_enter(self, field);
    memcpy(field->values + water.index, values, water.count * sizeof *values);
    numeric_field_leave(self, field);
}

static void fill(throng_agent *self, numeric_field *field, throng_time ahead)
{
    each_stretch(self, field->grid, fill_stretch, &(filling){field, ahead});
}

static void paint(throng_agent *self, numeric_field *field)
{
    numeric_field_enter(self, field);
    for (size_t k = 0; k < field->painting->streak_count; k++) {
        const throng_streak *streak = &field->painting->streaks[k];
        double *row = field->values + throng_grid_index(field->grid, streak->first);

        for (int32_t i = 0; i < streak->length; i++)
            row[i] = streak->amount;
    }
    numeric_field_leave(self, field);
}

static bool is_given_anew(const numeric_field *field)
{
    return field->keys.value &&
           (throng_formula_varies_with(field->keys.value) & ~(unsigned)THRONG_WITH_PLACE);
}

/* ---- Stepping ---- */

static throng_wait sleep_until_a_step(throng_agent *self, const field_set *set, throng_time from)
{
    const throng_time left = (set->step - from % set->step) % set->step;

    return from < THRONG_NEVER - set->step - left ? throng_sleep_until(self, from + left)
                                                  : throng_end();
}

static throng_wait step_fields(throng_agent *self)
{
    field_set *set = throng_shared(self);

    for (grid_axis axis = 0; set->flow && axis < GRID_AXES; axis++)
        profile_refresh(self, &set->speeds[axis], set->step / 2);
    fields_grow(self, set);
    for (size_t i = 0; i < set->count; i++)
        field_transport(self, set->fields[i]);
    for (size_t i = 0; i < set->count; i++)
        if (is_given_anew(set->fields[i]))
            fill(self, set->fields[i], set->step);
    return sleep_until_a_step(self, set, throng_now(self) + 1);
}

static void start(throng_agent *self, void *object)
{
    field_set *set = object;
    if (!set->changes || set->is_stepping)
        return;
    const uint64_t seed = throng_sim_settings(throng_sim_of(self))->seed;
    const throng_handle agent =
        throng_spawn(self, set->stepper, throng_key_of_name(seed, "[field]"));
    if (agent == THRONG_NOBODY)
        return;
    set->is_stepping = true;
    *throng_place_of(self, agent) = (throng_place){0};
    throng_release(self, agent, sleep_until_a_step(self, set, throng_now(self)));
}

/* Not in `start`, as the sea and the founders may read the fields in theirs. */
static void prepare(throng_agent *self, void *object)
{
    field_set *set = object;
    throng_sim *sim = throng_sim_of(self);
    const throng_sim_def *settings = throng_sim_settings(sim);
    const size_t to_grow = growth_scratch_size(set), to_move = transport_scratch_size(set);

    set->step = set->step ? set->step : settings->ticks_per_unit;
    set->step_in_units = (double)set->step / (double)settings->ticks_per_unit;
    set->scratch_per_worker = (to_grow > to_move ? to_grow : to_move) + 1;
    set->scratch =
        throng_alloc(sim, throng_sharing_workers(sim) * set->scratch_per_worker, sizeof(double));
    for (size_t i = 0; i < set->count && !throng_failure(sim); i++) {
        fill(self, set->fields[i], 0);
        paint(self, set->fields[i]);
    }
}

static void keep(throng_archive *archive, void *object)
{
    field_set *set = object;

    throng_keep(archive, "is_stepping", &set->is_stepping);
}

static void keep_stepper(throng_archive *archive, throng_handle agent, void *state)
{
    (void)archive;
    (void)agent;
    (void)state;
}

static void resume(throng_archive *archive, void *object)
{
    field_set *set = object;
    throng_agent *self = throng_archive_self(archive);

    for (size_t i = 0; throng_is_branching(archive) && i < set->count; i++)
        if (set->fields[i]->keys.value)
            fill(self, set->fields[i], 0);
    start(self, set);
}

/* ---- Loading ---- */

static bool chart_the_water(throng_sim *sim, field_set *set)
{
    const throng_extent *extent = throng_grid_extent(set->grid);
    if (extent->water == extent->locations)
        return true;
    set->is_water = throng_alloc(sim, extent->locations, sizeof *set->is_water);
    for (size_t i = 0; set->is_water && i < extent->locations; i++)
        set->is_water[i] = throng_grid_is_water(set->grid, throng_grid_place(set->grid, i));
    return set->is_water != NULL;
}

field_set *field_set_of(const throng_section *section)
{
    static const throng_entity_def entity = {
        .prepare = prepare, .start = start, .keep = keep, .resume = resume};
    throng_sim *sim = throng_section_sim(section);
    field_set *set = throng_entity_find(sim, &entity);
    if (set)
        return set;
    set = throng_alloc(sim, 1, sizeof *set);
    if (!set)
        return NULL;
    set->grid = throng_grid_of(section);
    if (!chart_the_water(sim, set))
        return NULL;
    set->stepper = throng_kind_add(sim, &(throng_kind_def){.name = "fields",
                                                           .step = step_fields,
                                                           .keep = keep_stepper,
                                                           .shared = set,
                                                           .phase = THRONG_PHASE_FIELDS,
                                                           .lockstep = true,
                                                           .reach = THRONG_UNBOUNDED_REACH});
    return set->stepper && throng_entity_add(sim, NULL, &entity, set, NULL) ? set : NULL;
}

bool numeric_field_changes(const numeric_field *field)
{
    return is_given_anew(field) || field->keys.growth || field->keys.decay ||
           field->keys.diffusion || field->keys.vertical_diffusion || field->keys.carried;
}

static bool take_the_current(field_set *set, const throng_section *section)
{
    if (set->flow)
        return true;
    set->flow = current_of(section);
    for (grid_axis axis = 0; axis < GRID_AXES; axis++) {
        set->speeds[axis] = current_profile(set->flow, axis);
        if (!profile_open(throng_section_sim(section), &set->speeds[axis]))
            return false;
    }
    return true;
}

static bool enlist(field_set *set, numeric_field *field)
{
    const throng_formula *decay = field->keys.decay;
    const unsigned unsteady = THRONG_WITH_TIME | THRONG_WITH_STATE;

    if (field->keys.growth ||
        (decay && (field->feeds_growth || throng_formula_varies_with(decay) & unsteady))) {
        field->is_integrated = true;
        field->slot = set->integrated_count;
        set->integrated[set->integrated_count++] = field;
    }
    if (field->keys.step && (!set->step || field->keys.step < set->step))
        set->step = field->keys.step;
    set->changes |= numeric_field_changes(field);
    set->fields[set->count++] = field;
    return !field->keys.carried || take_the_current(set, field->section);
}

static bool join(numeric_field *field, size_t depth)
{
    if (field->visit == FIELD_ORDERED)
        return true;
    if (field->visit == FIELD_VISITING)
        return throng_section_error(field->section, field->keys.value ? "value" : "initial",
                                    "it rests on this very field, directly or through others\n"
                                    "  let a field depend on itself only in `growth` or `decay`");
    if (field->set->count + depth >= MOST_NUMERIC_FIELDS)
        return throng_section_error(field->section, NULL,
                                    "there are more than %d fields of numbers\n  merge some",
                                    MOST_NUMERIC_FIELDS);
    field->visit = FIELD_VISITING;
    for (const field_link *source = field->sources; source; source = source->next) {
        if (!join(source->field, depth + 1))
            return false;
        if (source->field->keys.value && source->field->generation >= field->generation)
            field->generation = source->field->generation + 1;
    }
    field->visit = FIELD_ORDERED;
    return enlist(field->set, field);
}

bool field_set_join(numeric_field *field)
{
    return join(field, 0);
}
