/* Fields. A location holds the time from which it is ripe, so growing takes no work. */
#include "ecology/field.h"

#include "base/compiler.h"

enum { BARE = 1, NEARLY_RIPE = 110, RIPE = 255, FIELDS_WITH_GAUGES = 3 };

struct field {
    throng_grid *grid;
    throng_stock *ripe_from; /* under the grid's locks */
    const throng_formula *ripe_at, *regrow;
    throng_time fixed_regrow; /* if `regrow` is constant or absent, else -1 */
    throng_key key;
    size_t ground; /* in the scenery */
};

void field_read_by(const field *crop, throng_kind *eaters)
{
    throng_kind_reads(eaters, crop->ripe_from, sizeof *crop->ripe_from);
}

/* If the location is ripe, eats it and has it ripen again at `regrown`. */
static HOT bool crop_if_ripe(throng_agent *self, field *crop, throng_place place,
                             throng_time regrown)
{
    const throng_time now = throng_now(self);
    throng_stock *ripe_from = &crop->ripe_from[throng_grid_index(crop->grid, place)];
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
    throng_stock *ripe_from = &crop->ripe_from[throng_grid_index(crop->grid, place)];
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

static void sow(throng_agent *self, void *object)
{
    field *crop = object;
    throng_stream stream = throng_stream_from(crop->key);
    double constant = 0;
    if (throng_formula_constant(crop->ripe_at, &constant) && constant == 0)
        return;
    const size_t locations = throng_grid_extent(crop->grid)->locations;
    for (size_t i = 0; i < locations; i++)
        throng_stock_set(&crop->ripe_from[i],
                         throng_formula_duration(crop->ripe_at, self, &stream));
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

static void portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const field *crop = object;
    const throng_extent *extent = throng_grid_extent(crop->grid);
    const bool regrows = crop->fixed_regrow > 0 && crop->fixed_regrow != THRONG_NEVER;
    const double fading = regrows ? NEARLY_RIPE / (double)crop->fixed_regrow : 1;
    for (int64_t y = 0; frame->ground_shown == crop->ground && y < extent->height;
         y += frame->scale) {
        for (int64_t x = 0; x < extent->width; x += frame->scale) {
            const throng_place place = {(int32_t)x, (int32_t)y, 0};
            const throng_time to_go =
                throng_stock_get(&crop->ripe_from[throng_grid_index(crop->grid, place)]) -
                throng_now(self);
            const double growing = NEARLY_RIPE - (double)to_go * fading;
            const double shade = to_go <= 0 ? RIPE : growing > BARE ? growing : BARE;
            throng_paint_ground(frame, place, (uint8_t)shade);
        }
    }
}

static const throng_metric_def metrics[] = {
    {"ripe", THRONG_METRIC_COMPUTED, 0, count_ripe, 0, "Locations that are ripe now."}, {0}};

static bool build(throng_section *section)
{
    static const throng_entity_def entity = {
        .metrics = metrics, .start = sow, .portray = portray, .prepare = prepare, .keep = keep};
    field *crop = throng_section_object(section);
    throng_sim *sim = throng_section_sim(section);
    const char *name = throng_section_name(section);
    crop->grid = throng_grid_of(section);
    if (!crop->grid)
        return false;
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
    return true;
}

static const throng_key_def keys[] = {
    {"ripe_at", THRONG_KEY_FORMULA, offsetof(field, ripe_at), .fixed = true, .unit = "time",
     .fallback = "0", .help = "When a location is first ripe; drawn for each location."},
    {"regrow", THRONG_KEY_FORMULA, offsetof(field, regrow), .unit = "time",
     .help = "How long an eaten location takes to ripen again; without it, it never does."},
    {0}};

const throng_section_kind field_kind = {
    .name = "field",
    .help = "Food that grows at every location of the grid, such as grass.",
    .object_size = sizeof(field),
    .keys = keys,
    .metrics = metrics,
    .build = build};
