/* The [field] section, and fields that ripen. A location of those holds the time from which it is
 * ripe, so growing takes no work. */
#include "ecology/field.h"

#include "base/compiler.h"
#include "ecology/field_set.h"
#include "ecology/place_names.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { BARE = 1, NEARLY_RIPE = 110, RIPE = 255, FIELDS_WITH_GAUGES = 3 };

struct field {
    throng_grid *grid;
    throng_stock *ripe_from; /* under the grid's locks */
    const throng_formula *ripe_at, *regrow;
    throng_time fixed_regrow; /* if `regrow` is constant or absent, else -1 */
    throng_key key;
    throng_extent extent; /* the grid's, for indices */
    size_t ground;        /* in the scenery */
    throng_painting at;
    numeric_field numbers; /* in place of all that */
};

void field_read_by(const field *crop, throng_kind *eaters)
{
    throng_kind_reads(eaters, crop->ripe_from, sizeof *crop->ripe_from);
}

bool field_is_ripe(throng_agent *self, field *crop, throng_place place)
{
    const throng_time now = throng_now(self);
    const throng_stock *stock = &crop->ripe_from[throng_extent_index(&crop->extent, place)];
    const throng_time ripe_from = throng_grid_begin_update(self, crop->grid, place, stock);
    throng_grid_skip_update(self, crop->grid, place);
    return ripe_from <= now;
}

/* If the location is ripe, eats it and has it ripen again at `regrown`. */
static HOT bool crop_if_ripe(throng_agent *self, field *crop, throng_place place,
                             throng_time regrown)
{
    const throng_time now = throng_now(self);
    throng_stock *ripe_from = &crop->ripe_from[throng_extent_index(&crop->extent, place)];
    const throng_time before = throng_grid_begin_update(self, crop->grid, place, ripe_from);
    const bool ripe = before <= now;
    throng_grid_end_update(self, crop->grid, place, ripe_from, before, ripe ? regrown : before);
    return ripe;
}

/* A formula cannot be evaluated under the lock, and is not evaluated without a meal. */
static OUT_OF_LINE bool graze_by_formula(throng_agent *self, field *crop, throng_place place)
{
    if (!crop_if_ripe(self, crop, place, THRONG_NEVER))
        return false;
    const throng_time regrown =
        throng_now(self) + throng_formula_duration(crop->regrow, self, throng_random(self));
    throng_stock *ripe_from = &crop->ripe_from[throng_extent_index(&crop->extent, place)];
    const throng_time before = throng_grid_begin_update(self, crop->grid, place, ripe_from);
    throng_grid_end_update(self, crop->grid, place, ripe_from, before, regrown);
    return true;
}

HOT bool field_graze(throng_agent *self, field *crop, throng_place place)
{
    const throng_time now = throng_now(self);
    const throng_time regrow = crop->fixed_regrow;
    if (UNLIKELY(regrow < 0))
        return graze_by_formula(self, crop, place);
    return crop_if_ripe(self, crop, place,
                        regrow > THRONG_NEVER - now ? THRONG_NEVER : now + regrow);
}

static void prepare(throng_agent *self, void *object)
{
    field *crop = object;
    double constant = 0;
    crop->fixed_regrow = crop->regrow ? -1 : THRONG_NEVER;
    if (crop->regrow && throng_formula_constant(crop->regrow, &constant))
        crop->fixed_regrow = throng_formula_duration(crop->regrow, self, &(throng_stream){0});
}

static void keep(throng_archive *archive, void *object)
{
    field *crop = object;
    throng_keep_array(archive, "ripe_from", crop->ripe_from,
                      throng_grid_extent(crop->grid)->locations, sizeof *crop->ripe_from);
}

static void sow_evenly(throng_agent *self, field *crop)
{
    throng_stream stream = throng_stream_from(crop->key);
    double constant = 0;
    const throng_extent *extent = throng_grid_extent(crop->grid);
    const bool has_land = extent->water < extent->locations;
    if (throng_formula_constant(crop->ripe_at, &constant) && constant == 0 && !has_land)
        return;
    for (size_t i = 0; i < extent->locations; i++)
        throng_stock_set(&crop->ripe_from[i],
                         has_land &&
                                 !throng_grid_is_water(crop->grid, throng_grid_place(crop->grid, i))
                             ? THRONG_NEVER
                             : throng_formula_duration(crop->ripe_at, self, &stream));
}

/* `ripeness` is the share of `regrow` that has passed, but nothing ever grows where it is 0. */
static throng_time ripening_time(throng_agent *self, const field *crop, double ripeness,
                                 throng_stream *stream)
{
    if (ripeness >= 1)
        return 0;
    if (ripeness <= 0 || !crop->regrow)
        return THRONG_NEVER;
    return (throng_time)round((1 - ripeness) *
                              (double)throng_formula_duration(crop->regrow, self, stream));
}

static void sow(throng_agent *self, void *object)
{
    field *crop = object;
    throng_stream stream = throng_stream_from(throng_key_of_child(crop->key, 0));
    sow_evenly(self, crop);
    for (size_t k = 0; k < crop->at.streak_count; k++) {
        const throng_streak *streak = &crop->at.streaks[k];
        throng_stock *row = &crop->ripe_from[throng_grid_index(crop->grid, streak->first)];
        for (int32_t i = 0; i < streak->length; i++)
            throng_stock_set(&row[i], ripening_time(self, crop, streak->amount, &stream));
    }
}

static double count_ripe(throng_agent *self, const void *object)
{
    const field *crop = object;
    const throng_time now = throng_now(self);
    const size_t locations = throng_grid_extent(crop->grid)->locations;
    int64_t count = 0;
    for (size_t i = 0; i < locations; i++)
        count += throng_stock_get(&crop->ripe_from[i]) <= now;
    return (double)count;
}

static uint8_t shade_at(throng_agent *self, const void *object, size_t index)
{
    const field *crop = object;
    const bool regrows = crop->fixed_regrow > 0 && crop->fixed_regrow != THRONG_NEVER;
    const double fading = regrows ? NEARLY_RIPE / (double)crop->fixed_regrow : 1;
    const throng_time to_go = throng_stock_get(&crop->ripe_from[index]) - throng_now(self);
    const double growing = NEARLY_RIPE - (double)to_go * fading;
    return (uint8_t)(to_go <= 0 ? RIPE : growing > BARE ? growing : BARE);
}

static void portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const field *crop = object;
    if (frame->ground_shown == crop->ground)
        throng_grid_paint_ground(self, crop->grid, frame, shade_at, crop);
}

static const throng_metric_def metrics[] = {
    {"ripe", THRONG_METRIC_COMPUTED, 0, count_ripe, 0, "Locations that are ripe now."}, {0}};

static bool spread_paint(const throng_section *section, field *crop, double least, double most)
{
    throng_grid *grid = throng_grid_of(section);
    const numeric_field *numbers = numeric_field_of(section);
    for (size_t i = 0; i < crop->at.patch_count; i++) {
        const throng_patch *patch = &crop->at.patches[i];
        if (patch->amount < least || patch->amount > most)
            return throng_section_error(
                section, patch->key, "the amount %.9g is not from %.9g to %.9g\n  %s",
                patch->amount, least, most,
                numbers ? "change it, or the field's `min` or `max`"
                        : "1 is ripe and 0 is barren; for a field of numbers, add `initial = 0`");
    }
    const bool is_given = numbers && numbers->keys.value;
    crop->at.work = (throng_brushwork){.ground = numbers ? numbers->ground : crop->ground,
                                       .full = isfinite(most) ? most : 0,
                                       .most = is_given ? 0 : most,
                                       .has_undercoat = !numbers || numbers->keys.initial ||
                                                        numbers->keys.raster,
                                       .undercoat = throng_grid_rectangle(grid)};
    return throng_grid_spread(grid, section, THRONG_GROUND_PIGMENT, &crop->at);
}

static bool build(throng_section *section)
{
    static const throng_entity_def entity = {
        .metrics = metrics, .start = sow, .portray = portray, .prepare = prepare, .keep = keep};
    field *crop = throng_section_object(section);
    throng_sim *sim = throng_section_sim(section);
    const char *name = throng_section_name(section);
    crop->numbers.painting = &crop->at;
    if (numeric_field_of(section))
        return numeric_field_build(section, &crop->numbers) &&
               spread_paint(section, crop, crop->numbers.least, crop->numbers.most);
    crop->grid = throng_grid_of(section);
    if (!crop->grid)
        return false;
    crop->extent = *throng_grid_extent(crop->grid);
    crop->key = throng_section_key(section);
    crop->ripe_from =
        throng_alloc(sim, throng_grid_extent(crop->grid)->locations, sizeof *crop->ripe_from);
    if (!crop->ripe_from || !throng_grid_add_stocks(crop->grid, name, crop->ripe_from) ||
        !throng_entity_add(sim, name, &entity, crop, NULL))
        return false;
    crop->ground =
        throng_scenery_add_ground(sim, (throng_ground_def){name, "eaten", .high = "ripe"});
    if (crop->ground < FIELDS_WITH_GAUGES)
        throng_scenery_add_gauge(sim, name, name, "ripe", 0x7FBF7B, false);
    return spread_paint(section, crop, 0, 1);
}

static bool connect(throng_section *section)
{
    return !numeric_field_of(section) || field_set_join(numeric_field_of(section));
}

static void review(throng_section *section)
{
    const numeric_field *numbers = numeric_field_of(section);
    if (numbers)
        numeric_field_review(numbers);
    if (numbers && numeric_field_changes(numbers) &&
        throng_sim_settings(throng_section_sim(section))->until == THRONG_NEVER)
        throng_section_warn(section, NULL,
                            "it never comes to rest, so the run goes on until it is interrupted\n"
                            "  set [run] until");
}

static const char *unit_of_values(const throng_section *section)
{
    return ((const field *)throng_section_object(section))->numbers.keys.unit;
}

static const char *unit_of_rates(const throng_section *section)
{
    const char *unit = unit_of_values(section) ? unit_of_values(section) : "1";
    const size_t size = strlen(unit) + sizeof "()/time";
    char *rate = throng_alloc(throng_section_sim(section), size, 1);
    if (rate)
        snprintf(rate, size, "(%s)/time", unit);
    return rate;
}

#define NUMBERS_KEY(key, key_type, ...)                                                            \
    {                                                                                              \
#key, key_type, offsetof(field, numbers.keys.key), __VA_ARGS__                             \
    }
#define LOCAL_KEY(key, ...)                                                                        \
    NUMBERS_KEY(key, THRONG_KEY_FORMULA, .vocabulary = &place_names, __VA_ARGS__)

static const throng_key_def keys[] = {
    {"ripe_at", THRONG_KEY_FORMULA, offsetof(field, ripe_at), .fixed = true, .unit = "time",
     .fallback = "0", .help = "When a location is first ripe; drawn for each location.",
     .topic = "Grass that ripens", .usual_max = 50},
    {"regrow", THRONG_KEY_FORMULA, offsetof(field, regrow), .unit = "time",
     .help = "How long an eaten location takes to ripen again; without it, it never does.",
     .topic = "Grass that ripens", .usual_max = 50},
    {"at", THRONG_KEY_TEXT, offsetof(field, at), .fixed = true, .family = THRONG_BY_ROW,
     .pigment = THRONG_GROUND_PIGMENT,
     .help = "How it starts in those rows, as in `at.y10-12 = 3-9, 14: 0.5`: its value, or its "
             "ripeness from 0 (barren for good) to 1."},
    LOCAL_KEY(initial, .unit_in = unit_of_values, .fixed = true,
              .help = "Its value at time 0. With this key or any below, it holds numbers.",
              .topic = "A field of numbers"),
    LOCAL_KEY(value, .unit_in = unit_of_values,
              .help = "Its value at all times, as for light or temperature.",
              .topic = "A field of numbers"),
    NUMBERS_KEY(raster, THRONG_KEY_RASTER, .fixed = true,
                .help = "A map of its first values; or its formulas read it as `raster`.",
                .topic = "A field of numbers"),
    NUMBERS_KEY(no_data, THRONG_KEY_NUMBER, .fixed = true,
                .help = "What the map counts as where it has no data for the water.",
                .topic = "A field of numbers"),
    NUMBERS_KEY(unit, THRONG_KEY_UNIT, .fixed = true,
                .help = "What its values are in; without it, they are pure numbers.",
                .topic = "A field of numbers"),
    LOCAL_KEY(growth, .unit_in = unit_of_rates,
              .help = "How fast it rises or falls, as in 0.5 * algae * (1 - algae / 10).",
              .topic = "Growth"),
    LOCAL_KEY(decay, .unit = "1/time", .max = INFINITY,
              .help = "The rate of its exponential decay.", .topic = "Growth"),
    LOCAL_KEY(diffusion, .unit = "m^2/time", .max = INFINITY,
              .help = "Its diffusivity D: a spot's variance along an axis grows as 2 D t.",
              .topic = "Transport"),
    LOCAL_KEY(vertical_diffusion, .unit = "m^2/time", .max = INFINITY,
              .help = "The same between layers, if that is not `diffusion`.", .topic = "Transport"),
    NUMBERS_KEY(carried, THRONG_KEY_FLAG, .help = "Whether the [current] carries it.",
                .topic = "Transport"),
    LOCAL_KEY(inflow, .unit_in = unit_of_values,
              .help = "Its value in the water that the current brings in through an open edge.",
              .topic = "Transport"),
    LOCAL_KEY(min, .unit_in = unit_of_values,
              .help =
                  "A constant under which nothing takes it: 0, unless a value or a map gives it.",
              .topic = "Growth"),
    LOCAL_KEY(max, .unit_in = unit_of_values,
              .help = "A constant over which neither growth nor creatures take it.",
              .topic = "Growth"),
    NUMBERS_KEY(step, THRONG_KEY_TIME, .fixed = true,
                .help = "How often all fields advance: each time unit, or the shortest step given.",
                .topic = "Growth"),
    {0}};

numeric_field *numeric_field_of(const throng_section *section)
{
    if (throng_section_kind_of(section) != &field_kind)
        return NULL;
    for (const throng_key_def *key = keys; key->name; key++)
        if (key->offset >= offsetof(field, numbers) && throng_section_has(section, key->name))
            return &((field *)throng_section_object(section))->numbers;
    return NULL;
}

static const throng_metric_def *const more_metrics[] = {open_field_metrics, NULL};

const throng_section_kind field_kind = {
    .name = "field",
    .help = "Something at every location: grass that ripens, or a number that grows and spreads.",
    .object_size = sizeof(field),
    .keys = keys,
    .metrics = metrics,
    .more_metrics = more_metrics,
    .build = build,
    .connect = connect,
    .review = review,
    .palette = {.heading = "Grid", .starter = "regrow = 10", .glyph = "▒", .colour = 0x9ad17b}};
