/* The [current] section, and how it carries a creature: east, then south, then down, each at the
 * speed where that leg begins. Unlike one straight move, that does not spiral out of an eddy. */
#include "ecology/current.h"

#include "base/compiler.h"
#include "ecology/place_names.h"

#include <math.h>
#include <stdlib.h>

enum { SHORTER_TRIES = 8 };

/* The speed along one axis, in metres a time unit. */
typedef struct {
    const char *key;
    const throng_formula *formula; /* may be NULL */
    double *from_raster;           /* for each column, or NULL */
    double scale;                  /* see current_scale */
    int32_t length;
} component;

struct current {
    struct {
        const throng_formula *east, *west, *north, *south, *up, *down;
        const throng_raster *east_raster, *north_raster, *up_raster;
        double raster_unit, fastest;
    } keys;
    const throng_section *section;
    throng_grid *grid;
    component along[GRID_AXES];
    double units_per_tick;
    double fastest; /* along x or y, in metres a time unit; INFINITY if that is not known */
};

const current *current_of(const throng_section *any)
{
    const throng_section *section = throng_section_first(any, current_kind.name);
    return section ? throng_section_object(section) : NULL;
}

profile current_profile(const current *flow, grid_axis axis)
{
    return (profile){flow->along[axis].formula, flow->along[axis].from_raster, flow->grid,
                     .key = throng_key_of_child(throng_section_key(flow->section), axis)};
}

double current_scale(const current *flow, grid_axis axis)
{
    return flow->along[axis].scale;
}

HOT double current_shorten(double locations, int32_t length)
{
    if (LIKELY(fabs(locations) <= 2.0 * length))
        return locations;
    return copysign(length + (isfinite(locations) ? fmod(fabs(locations), length) : 0), locations);
}

int32_t current_widen(const current *flow, int32_t reach, throng_time turn)
{
    if (!flow)
        return reach;
    const double scale =
        fmax(fabs(flow->along[AXIS_EAST].scale), fabs(flow->along[AXIS_SOUTH].scale));
    const double wider =
        reach + ceil(flow->fastest * scale * ((double)turn * flow->units_per_tick));
    return wider < THRONG_UNBOUNDED_REACH ? (int32_t)wider : THRONG_UNBOUNDED_REACH;
}

/* ---- Carrying creatures ---- */

static double speed_at(throng_agent *self, const current *flow, grid_axis axis,
                       throng_stream *stream, const throng_site *site)
{
    const component *part = &flow->along[axis];
    const throng_place column = {site->place.x, site->place.y, 0};

    return (part->formula ? throng_formula_at(part->formula, self, stream, site) : 0) +
           (part->from_raster ? part->from_raster[throng_grid_index(flow->grid, column)] : 0);
}

static COLD int32_t refuse_speed(const current *flow, grid_axis axis, throng_place place,
                                 double speed)
{
    const double seconds = throng_section_unit_seconds(flow->section);

    throng_section_error(flow->section, flow->along[axis].key,
                         "it reaches %.6g m/s at x = %d, y = %d, which is more than `fastest`\n"
                         "  raise `fastest` from %.6g m/s, or leave it out",
                         fabs(speed) / seconds, place.x, place.y, flow->fastest / seconds);
    return 0;
}

/* In whole locations; a part of one counts with that chance. */
static int32_t draw_leg(throng_agent *self, const current *flow, grid_axis axis, throng_place from,
                        throng_time turn)
{
    const component *part = &flow->along[axis];
    if ((!part->formula && !part->from_raster) || part->length == 1)
        return 0;
    throng_stream *stream = throng_random(self);
    const double speed =
        speed_at(self, flow, axis, stream, &(throng_site){from, .ahead = turn / 2});
    if (UNLIKELY(axis != AXIS_DOWN && fabs(speed) > flow->fastest))
        return refuse_speed(flow, axis, from, speed);
    const double way =
        current_shorten(speed * part->scale * ((double)turn * flow->units_per_tick), part->length);
    const double whole = fmax(-INT32_MAX, fmin(floor(way), INT32_MAX - 1));

    return (int32_t)whole + (way > whole && throng_draw_chance(stream, way - whole));
}

static throng_place follow_leg(const current *flow, grid_axis axis, throng_place from, int32_t leg)
{
    return leg == 0 ? from
                    : throng_grid_drift(flow->grid, from, axis == AXIS_EAST ? leg : 0,
                                        axis == AXIS_SOUTH ? leg : 0, axis == AXIS_DOWN ? leg : 0);
}

static throng_place draw_journey(throng_agent *self, const current *flow, throng_place at,
                                 throng_time turn, int32_t legs[GRID_AXES])
{
    for (grid_axis axis = 0; axis < GRID_AXES; axis++) {
        legs[axis] = draw_leg(self, flow, axis, at, turn);
        at = follow_leg(flow, axis, at, legs[axis]);
    }
    return at;
}

throng_place current_carry(throng_agent *self, const current *flow, throng_place from,
                           throng_time turn)
{
    int32_t legs[GRID_AXES];
    return draw_journey(self, flow, from, turn, legs);
}

static bool is_same_place(throng_place one, throng_place other)
{
    return one.x == other.x && one.y == other.y && one.z == other.z;
}

void current_move(throng_agent *self, const current *flow, throng_time turn)
{
    const throng_place from = *throng_my_place(self);
    int32_t legs[GRID_AXES];
    throng_place to = draw_journey(self, flow, from, turn, legs);

    for (int tries = 0; tries < SHORTER_TRIES; tries++) {
        if (is_same_place(from, to) || throng_grid_move(self, flow->grid, to))
            return;
        int32_t *longest = &legs[0];
        for (grid_axis axis = 1; axis < GRID_AXES; axis++)
            longest = abs(legs[axis]) > abs(*longest) ? &legs[axis] : longest;
        *longest -= *longest > 0 ? 1 : -1;
        to = from;
        for (grid_axis axis = 0; axis < GRID_AXES; axis++)
            to = follow_leg(flow, axis, to, legs[axis]);
    }
}

/* ---- Loading ---- */

typedef struct {
    const char *forward, *backward, *raster;
    double raster_sign; /* along the axis */
} axis_keys;

static bool read_raster(current *flow, component *part, const char *key,
                        const throng_raster *raster, double factor)
{
    const size_t area = throng_grid_extent(flow->grid)->area;

    if (!throng_grid_fits(flow->grid, flow->section, key, raster))
        return false;
    part->from_raster = throng_alloc(throng_section_sim(flow->section), area, sizeof(double));
    for (size_t i = 0; part->from_raster && i < area; i++) {
        const double value =
            throng_grid_sample(flow->grid, raster, throng_grid_place(flow->grid, i));
        part->from_raster[i] = isnan(value) ? 0 : value * factor;
    }
    return part->from_raster != NULL;
}

static bool read_axis(current *flow, grid_axis axis)
{
    static const axis_keys named[] = {{"east", "west", "east_raster", 1},
                                      {"south", "north", "north_raster", -1},
                                      {"down", "up", "up_raster", -1}};
    const throng_extent *extent = throng_grid_extent(flow->grid);
    const throng_formula *forward[] = {flow->keys.east, flow->keys.south, flow->keys.down};
    const throng_formula *backward[] = {flow->keys.west, flow->keys.north, flow->keys.up};
    const throng_raster *rasters[] = {flow->keys.east_raster, flow->keys.north_raster,
                                      flow->keys.up_raster};
    const int32_t lengths[] = {extent->width, extent->height, extent->depth};
    const double metres[] = {extent->cell_width, extent->cell_height, extent->layer_thickness};
    const double sign = backward[axis] ? -1 : 1;

    if (forward[axis] && backward[axis])
        return throng_section_error(flow->section, named[axis].backward,
                                    "`%s` already gives the speed along that line\n"
                                    "  keep one of them; a negative speed goes the other way",
                                    named[axis].forward);
    flow->along[axis] = (component){.key = backward[axis]  ? named[axis].backward
                                           : forward[axis] ? named[axis].forward
                                                           : named[axis].raster,
                                    .formula = backward[axis] ? backward[axis] : forward[axis],
                                    .scale = sign / metres[axis],
                                    .length = lengths[axis]};
    return !rasters[axis] ||
           read_raster(flow, &flow->along[axis], named[axis].raster, rasters[axis],
                       sign * named[axis].raster_sign * flow->keys.raster_unit);
}

/* Of a speed that never changes; else INFINITY. */
static double fastest_along(const current *flow, grid_axis axis)
{
    const component *part = &flow->along[axis];
    const throng_extent *extent = throng_grid_extent(flow->grid);
    const unsigned varies = part->formula ? throng_formula_varies_with(part->formula) : 0;
    throng_agent *observer = throng_observer(throng_section_sim(flow->section));
    double fastest = 0;

    if (varies & ~(unsigned)THRONG_WITH_PLACE)
        return INFINITY;
    for (size_t i = 0; i < extent->locations; i++) {
        const throng_site site = {.place = throng_grid_place(flow->grid, i)};
        if (!throng_grid_is_water(flow->grid, site.place))
            continue;
        fastest = fmax(fastest, fabs(speed_at(observer, flow, axis, NULL, &site)));
        if (!varies && !part->from_raster)
            break;
    }
    return fastest;
}

static bool build(throng_section *section)
{
    current *flow = throng_section_object(section);

    flow->section = section;
    flow->grid = throng_grid_of(section);
    flow->units_per_tick =
        1 / (double)throng_sim_settings(throng_section_sim(section))->ticks_per_unit;
    for (grid_axis axis = 0; axis < GRID_AXES; axis++)
        if (!flow->grid || !read_axis(flow, axis))
            return false;
    flow->fastest = throng_section_has(section, "fastest")
                        ? flow->keys.fastest
                        : fmax(fastest_along(flow, AXIS_EAST), fastest_along(flow, AXIS_SOUTH));
    return true;
}

static void review(throng_section *section)
{
    const component *vertical =
        &((const current *)throng_section_object(section))->along[AXIS_DOWN];

    if (vertical->length == 1 && (vertical->formula || vertical->from_raster))
        throng_section_warn(section, vertical->key,
                            "the grid has one layer, so nothing can rise or sink\n"
                            "  set [grid] depth");
}

#define SPEED_KEY(way, text)                                                                       \
    {                                                                                              \
#way, THRONG_KEY_FORMULA, offsetof(current, keys.way),                                     \
            .unit = "m/time", .vocabulary = &place_names, .help = (text)                           \
    }
#define RASTER_KEY(way, text)                                                                      \
    {                                                                                              \
#way, THRONG_KEY_RASTER, offsetof(current, keys.way), .help = (text)                       \
    }

static const throng_key_def keys[] = {
    SPEED_KEY(east, "The water's speed toward the east, where x rises."),
    SPEED_KEY(west, "In place of `east`: its speed toward the west."),
    SPEED_KEY(north, "Its speed toward the north, where y falls."),
    SPEED_KEY(south, "In place of `north`: its speed toward the south."),
    SPEED_KEY(up, "Its speed toward the surface."),
    SPEED_KEY(down, "In place of `up`: its speed toward the bottom."),
    RASTER_KEY(east_raster, "A map of eastward speeds, added to any formula; no data is 0."),
    RASTER_KEY(north_raster, "The same, northward."),
    RASTER_KEY(up_raster, "The same, upward."),
    {"raster_unit", THRONG_KEY_NUMBER, offsetof(current, keys.raster_unit), .unit = "m/time",
     .fallback = "1 m/s", .help = "The speed that 1 stands for in those maps."},
    {"fastest", THRONG_KEY_NUMBER, offsetof(current, keys.fastest), .unit = "m/time",
     .max = INFINITY,
     .help = "A speed that it never passes along x or y. If it changes with time, creatures take "
             "their turns on several cores only with this."},
    {0}};

const throng_section_kind current_kind = {
    .name = "current",
    .help = "Moving water, which carries all creatures on the grid, and fields that are `carried`.",
    .single = true,
    .object_size = sizeof(current),
    .keys = keys,
    .build = build,
    .review = review};
