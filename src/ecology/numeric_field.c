/* A field of numbers: its keys' meaning, what creatures do to it, its metrics and its picture. */
#include "base/compiler.h"
#include "ecology/field_set.h"

#include <math.h>
#include <string.h>

enum { FIELDS_WITH_GAUGES = 4 };

HOT void numeric_field_enter(throng_agent *self, numeric_field *field)
{
    if (throng_takes_locks(self))
        throng_enter(self, &field->guard);
}

HOT void numeric_field_leave(throng_agent *self, numeric_field *field)
{
    if (throng_takes_locks(self))
        throng_leave_quietly(self, &field->guard);
}

void numeric_field_copy(throng_agent *self, numeric_field *field, size_t index, size_t count,
                        double *values)
{
    numeric_field_enter(self, field);
    memcpy(values, field->values + index, count * sizeof *values);
    numeric_field_leave(self, field);
}

/* ---- Creatures ---- */

const char *numeric_field_unit(const numeric_field *field)
{
    return field->keys.unit;
}

bool numeric_field_open_to(numeric_field *field, throng_kind *kind, const throng_section *section,
                           const char *key)
{
    if (field->keys.value)
        return throng_section_error(section, key,
                                    "%s is given by its formula, so creatures cannot change it\n"
                                    "  give that field `initial` and `growth` in place of `value`",
                                    throng_section_name(field->section));
    throng_kind_reads(kind, field->values, sizeof *field->values);
    return true;
}

HOT double numeric_field_read(throng_agent *self, numeric_field *field, throng_place place)
{
    numeric_field_enter(self, field);
    const double value = field->values[throng_grid_index(field->grid, place)];
    numeric_field_leave(self, field);
    return value;
}

HOT double numeric_field_take(throng_agent *self, numeric_field *field, throng_place place,
                              double wanted)
{
    double *value = &field->values[throng_grid_index(field->grid, place)];

    numeric_field_enter(self, field);
    const double spare = *value - field->least;
    const double taken = wanted <= 0 || spare <= 0 ? 0 : wanted < spare ? wanted : spare;
    *value = taken > 0 && taken == spare ? field->least : *value - taken;
    numeric_field_leave(self, field);
    return taken;
}

HOT void numeric_field_add(throng_agent *self, numeric_field *field, throng_place place,
                           double amount)
{
    double *value = &field->values[throng_grid_index(field->grid, place)];

    numeric_field_enter(self, field);
    *value = numeric_field_change(field, *value, *value + amount);
    numeric_field_leave(self, field);
}

/* ---- Reports ---- */

typedef struct {
    double least, most;
} value_range;

static value_range range_of(const numeric_field *field)
{
    const throng_extent *extent = throng_grid_extent(field->grid);
    value_range found = {INFINITY, -INFINITY};

    for (size_t i = 0; i < extent->locations; i++) {
        const double value = field->values[i];
        if ((value >= found.least && value <= found.most) ||
            (field->set->is_water && !field->set->is_water[i]))
            continue;
        found = (value_range){fmin(found.least, value), fmax(found.most, value)};
    }
    return found;
}

/* In halves, so that rounding does not add up on a large grid. */
static double sum_of(const double *values, size_t count)
{
    if (count > LONGEST_STRETCH)
        return sum_of(values, count / 2) + sum_of(values + count / 2, count - count / 2);
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return sum;
}

static double report_total(throng_agent *self, const void *object)
{
    const numeric_field *field = object;

    (void)self;
    return sum_of(field->values, throng_grid_extent(field->grid)->locations);
}

static double report_mean(throng_agent *self, const void *object)
{
    const numeric_field *field = object;

    return report_total(self, field) / (double)throng_grid_extent(field->grid)->water;
}

static double report_min(throng_agent *self, const void *field)
{
    (void)self;
    return range_of(field).least;
}

static double report_max(throng_agent *self, const void *field)
{
    (void)self;
    return range_of(field).most;
}

const throng_metric_def numeric_field_metrics[] = {
    {"total", THRONG_METRIC_DERIVED, 0, report_total, 0,
     "Of a field of numbers: the sum over all locations now, in its `unit`."},
    {"mean", THRONG_METRIC_DERIVED, 0, report_mean, 0, "Its mean over the water now."},
    {"min", THRONG_METRIC_DERIVED, 0, report_min, 0, "Its least value now."},
    {"max", THRONG_METRIC_DERIVED, 0, report_max, 0, "Its greatest value now."},
    {0}};

typedef struct {
    const double *values;
    double low, shades_per_unit;
} colour_scale;

static uint8_t shade_at(throng_agent *self, const void *object, size_t index)
{
    const colour_scale *scale = object;
    const double shade = (scale->values[index] - scale->low) * scale->shades_per_unit;

    (void)self;
    return (uint8_t)(1.5 + (shade < 0 ? 0 : shade < 254 ? shade : 254));
}

/* From `min` to `max`; where it has no such end, to the value that goes furthest now. */
static void portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const numeric_field *field = object;
    if (frame->ground_shown != field->ground)
        return;
    const value_range now = range_of(field);
    const double low = isfinite(field->least) ? field->least : now.least;
    const double high = isfinite(field->most) ? field->most : now.most;
    const double shades_per_unit = 254 / (high - low);

    throng_grid_paint_ground(
        self, field->grid, frame, shade_at,
        &(colour_scale){field->values, low, isfinite(shades_per_unit) ? shades_per_unit : 0});
    throng_paint_ground_range(frame, low, high, field->keys.unit);
}

static void keep(throng_archive *archive, void *object)
{
    numeric_field *field = object;

    throng_keep_array(archive, "values", field->values, throng_grid_extent(field->grid)->locations,
                      sizeof *field->values);
}

/* ---- Loading ---- */

static bool refuse_any(const throng_section *section, const char *const *keys, const char *why)
{
    for (; *keys; keys++)
        if (throng_section_has(section, *keys))
            return throng_section_error(section, *keys, "%s", why);
    return true;
}

static bool keys_agree(const throng_section *section, const numeric_field *field)
{
    static const char *const of_ripening[] = {"ripe_at", "regrow", NULL};
    static const char *const of_change[] = {
        "initial", "growth", "decay", "diffusion", "vertical_diffusion", "carried", NULL};

    if (field->keys.carried && !current_of(section))
        return throng_section_error(section, "carried",
                                    "there is no current to carry it\n"
                                    "  add a [current], or remove this key");
    if (throng_section_has(section, "step") && field->keys.step == 0)
        return throng_section_error(section, "step", "a step takes time\n  give one above 0");
    return refuse_any(section, of_ripening,
                      "a field either ripens or holds numbers, and this one has keys of both\n"
                      "  remove this key, and give `growth`; or keep only ripe_at and regrow") &&
           (!field->keys.value ||
            refuse_any(section, of_change,
                       "`value` gives the field at all times, so nothing else can change it\n"
                       "  remove this key, or write `initial` for `value`"));
}

static bool read_bound(const throng_section *section, const char *key,
                       const throng_formula *formula, double *bound)
{
    return !formula || throng_formula_constant(formula, bound) ||
           throng_section_error(section, key,
                                "it must be a constant\n"
                                "  put a limit that varies in `growth` or `value`");
}

static bool read_bounds(const throng_section *section, numeric_field *field)
{
    const bool is_a_map = field->keys.raster && !field->keys.initial && !field->keys.growth;

    field->least = field->keys.value || is_a_map ? -INFINITY : 0;
    field->most = INFINITY;
    return read_bound(section, "min", field->keys.min, &field->least) &&
           read_bound(section, "max", field->keys.max, &field->most) &&
           (field->least < field->most ||
            throng_section_error(section, "max", "it is not above `min`, which is %.9g\n  raise it",
                                 field->least));
}

static bool open_mixing(const throng_section *section, numeric_field *field)
{
    const throng_formula *across = field->keys.diffusion;
    const throng_formula *down =
        field->keys.vertical_diffusion ? field->keys.vertical_diffusion : across;
    const throng_key key = throng_section_key(section);

    field->mixing = (profile){across, NULL, field->grid, .key = throng_key_of_child(key, 1)};
    field->vertical_mixing = (profile){throng_grid_extent(field->grid)->depth > 1 ? down : NULL,
                                       NULL, field->grid, .key = throng_key_of_child(key, 2)};
    return profile_open(throng_section_sim(section), &field->mixing) &&
           profile_open(throng_section_sim(section), &field->vertical_mixing);
}

bool numeric_field_build(const throng_section *section, numeric_field *field)
{
    static const throng_entity_def entity = {
        .metrics = numeric_field_metrics, .portray = portray, .keep = keep};
    throng_sim *sim = throng_section_sim(section);
    const char *name = throng_section_name(section);

    field->section = section;
    field->grid = throng_grid_of(section);
    if (!field->grid || !keys_agree(section, field) || !read_bounds(section, field) ||
        (field->keys.raster &&
         !throng_grid_fits(field->grid, section, "raster", field->keys.raster)))
        return false;
    field->set = field_set_of(section);
    field->values = throng_alloc(sim, throng_grid_extent(field->grid)->locations, sizeof(double));
    throng_protected_init(&field->guard, THRONG_RANK_GRID);
    if (!field->set || !field->values || !open_mixing(section, field) ||
        !throng_label_guard(sim, &field->guard, name) ||
        !throng_entity_add(sim, name, &entity, field, NULL))
        return false;
    field->ground =
        throng_scenery_add_ground(sim, (throng_ground_def){name, "low", .high = "high"});
    if (field->ground < FIELDS_WITH_GAUGES)
        throng_scenery_add_gauge(sim, name, name, "mean", 0x7FBF7B, false);
    return !throng_failure(sim);
}
