/* How the current carries a creature: east, then south, then down, each at the
 * mean of the speeds at that leg's ends. Unlike one straight move, that does not spiral out of an
 * eddy. */
#include "base/compiler.h"
#include "ecology/current_parts.h"

#include <math.h>
#include <stdlib.h>

/* It reads the speed so many locations beyond where a creature may get to. */
enum { LOOKS_AHEAD = 2, SHORTER_TRIES = 8 };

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

/* The same journey along a line of `length` locations, without laps beyond the first. */
static double shorten(double locations, int32_t length)
{
    if (LIKELY(fabs(locations) <= 2.0 * length))
        return locations;
    return copysign(length + fmod(fabs(locations), length), locations);
}

int32_t current_widen(const current *flow, int32_t reach, throng_time turn)
{
    if (!flow)
        return reach;
    const double scale =
        fmax(fabs(flow->along[AXIS_EAST].scale), fabs(flow->along[AXIS_SOUTH].scale));
    const double wider = (double)reach + LOOKS_AHEAD +
                         ceil(flow->fastest * scale * ((double)turn * flow->units_per_tick));
    return wider < THRONG_UNBOUNDED_REACH ? (int32_t)wider : THRONG_UNBOUNDED_REACH;
}

/* ---- Carrying creatures ---- */

double current_speed_at(throng_agent *self, const current *flow, grid_axis axis,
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

static throng_place follow_leg(const current *flow, grid_axis axis, throng_place from, int32_t leg)
{
    return leg == 0 ? from
                    : throng_grid_drift(flow->grid, from, axis == AXIS_EAST ? leg : 0,
                                        axis == AXIS_SOUTH ? leg : 0, axis == AXIS_DOWN ? leg : 0);
}

/* In locations, at the speed of a place. */
static double way_from(throng_agent *self, const current *flow, grid_axis axis, throng_place place,
                       throng_time turn)
{
    const component *part = &flow->along[axis];
    const double speed = current_speed_at(self, flow, axis, throng_random(self),
                                          &(throng_site){place, .ahead = turn / 2});

    if (UNLIKELY(axis != AXIS_DOWN && fabs(speed) > flow->fastest))
        return refuse_speed(flow, axis, place, speed);
    return fmax(-LONGEST_WAY,
                fmin(speed * part->scale * ((double)turn * flow->units_per_tick), LONGEST_WAY));
}

static bool is_same_place(throng_place one, throng_place other)
{
    return one.x == other.x && one.y == other.y && one.z == other.z;
}

typedef struct {
    throng_agent *self;
    const current *flow;
    grid_axis axis;
    throng_place from;
    throng_time turn;
} leg_start;

/* At `offset` locations from the middle of the start, between the middles on either side. A trend
 * goes on up to a shore, as it does for fields. */
static double way_at(const leg_start *leg, double offset)
{
    offset = shorten(offset, leg->flow->along[leg->axis].length);
    const double whole = fmax(-INT32_MAX, fmin(floor(offset), INT32_MAX - 1));
    const throng_place before = follow_leg(leg->flow, leg->axis, leg->from, (int32_t)whole);
    throng_place other = follow_leg(leg->flow, leg->axis, leg->from, (int32_t)whole + 1);
    double share = offset - whole;

    if (is_same_place(before, other)) {
        other = follow_leg(leg->flow, leg->axis, before, offset < 0 ? 1 : -1);
        share = -fmin(0.5, fabs(offset));
    }
    const double way = way_from(leg->self, leg->flow, leg->axis, before, leg->turn);
    return way + share * (way_from(leg->self, leg->flow, leg->axis, other, leg->turn) - way);
}

/* In whole locations. The creature is anywhere within its own, with equal chance. That makes a part
 * of a location right on average, and lets it leave one whose middle lies in still water. */
static int32_t draw_leg(throng_agent *self, const current *flow, grid_axis axis, throng_place from,
                        throng_time turn)
{
    const component *part = &flow->along[axis];
    if ((!part->formula && !part->from_raster) || part->length == 1)
        return 0;
    const double within = throng_draw_unit(throng_random(self));
    double way = 0;

    if (part->varies_along) {
        const leg_start leg = {self, flow, axis, from, turn};
        const double first = way_at(&leg, within - 0.5);
        const double most = axis == AXIS_DOWN ? INFINITY
                                              : flow->fastest * fabs(part->scale) *
                                                    ((double)turn * flow->units_per_tick);
        way = fmax(-most, fmin((first + way_at(&leg, within - 0.5 + first)) / 2, most));
    } else {
        way = way_from(self, flow, axis, from, turn);
    }
    way = shorten(way, part->length);
    const double whole = fmax(-INT32_MAX, fmin(floor(way), INT32_MAX - 1));
    return (int32_t)whole + (way - whole + within >= 1);
}

/* Land that stops a leg leaves it short of the edge. */
static bool leaves_by_edge(const current *flow, grid_axis axis, throng_place from, int32_t leg,
                           throng_place stop)
{
    if (!throng_grid_extent(flow->grid)->is_open || axis == AXIS_DOWN)
        return false;
    const int64_t aim = (int64_t)(axis == AXIS_EAST ? from.x : from.y) + leg;
    const int32_t reached = axis == AXIS_EAST ? stop.x : stop.y;
    const int32_t last = flow->along[axis].length - 1;

    return (aim < 0 && reached == 0) || (aim > last && reached == last);
}

static bool draw_journey(throng_agent *self, const current *flow, throng_place *place,
                         throng_time turn, int32_t legs[GRID_AXES])
{
    throng_place at = *place;

    for (grid_axis axis = 0; axis < GRID_AXES; axis++) {
        legs[axis] = draw_leg(self, flow, axis, at, turn);
        const throng_place stop = follow_leg(flow, axis, at, legs[axis]);
        if (leaves_by_edge(flow, axis, at, legs[axis], stop))
            return false;
        at = stop;
    }
    *place = at;
    return true;
}

bool current_carry(throng_agent *self, const current *flow, throng_place *place, throng_time turn)
{
    int32_t legs[GRID_AXES];
    return draw_journey(self, flow, place, turn, legs);
}

bool current_move(throng_agent *self, const current *flow, throng_time turn)
{
    const throng_place from = *throng_my_place(self);
    int32_t legs[GRID_AXES];
    throng_place to = from;

    if (!draw_journey(self, flow, &to, turn, legs))
        return false;
    for (int tries = 0; tries < SHORTER_TRIES; tries++) {
        if (is_same_place(from, to) || throng_grid_move(self, flow->grid, to))
            break;
        int32_t *longest = &legs[0];
        for (grid_axis axis = 1; axis < GRID_AXES; axis++)
            longest = abs(legs[axis]) > abs(*longest) ? &legs[axis] : longest;
        *longest -= *longest > 0 ? 1 : -1;
        to = from;
        for (grid_axis axis = 0; axis < GRID_AXES; axis++)
            to = follow_leg(flow, axis, to, legs[axis]);
    }
    return true;
}
