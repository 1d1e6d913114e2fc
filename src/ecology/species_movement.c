/* How a member of a species moves. With one occupant to a location each step is a move on the grid;
 * in a herd, only the last place is. */
#include "ecology/species_turn.h"
#include "throng/neighbours.h"

#include <math.h>

enum { MOST_JUMP_TRIES = 1000, NEIGHBOURS_IN_DEPTH = 26 };

/* False if the location is taken. */
static HOT bool go_to(animal_view *it, throng_place place)
{
    if (!it->stage->herd && !throng_grid_move(it->self, it->kind->grid, place))
        return false;
    it->place = place;
    return true;
}

static bool is_free(const animal_view *it, throng_place place)
{
    return it->stage->herd || throng_grid_look(it->self, it->kind->grid, place) == THRONG_EMPTY;
}

/* One that seeks a depth keeps to its layer otherwise. */
static HOT bool roams_in_depth(const animal_view *it)
{
    return it->kind->extent->depth > 1 && !it->stage->depth.key;
}

/* ---- At random ---- */

static HOT throng_place random_offset(throng_stream *stream, bool in_depth)
{
    if (!in_depth) {
        const uint64_t heading = throng_draw_bits(stream) % THRONG_HEADINGS;
        return (throng_place){throng_heading_dx[heading], throng_heading_dy[heading], 0};
    }
    int32_t cell = (int32_t)throng_draw_below(stream, NEIGHBOURS_IN_DEPTH);
    cell += cell >= NEIGHBOURS_IN_DEPTH / 2;
    return (throng_place){cell % 3 - 1, cell / 3 % 3 - 1, cell / 9 - 1};
}

static COLD bool has_way_along_wall(const throng_extent *extent, int64_t x, int64_t y,
                                    bool in_depth)
{
    const bool outside = x < 0 || x >= extent->width || y < 0 || y >= extent->height;
    return outside && !extent->wraps && (in_depth || extent->area > 1);
}

/* A step through a wall is drawn again. Land, the surface and the bottom stop it, like a location
 * that is taken, so walkers spread as evenly beside them as in open water. */
static HOT void wander(animal_view *it, life_style style)
{
    const bool in_depth = style == LIFE_RICH && roams_in_depth(it);
    const throng_grid *grid = it->kind->grid;
    throng_place to = it->place, by;
    do
        by = random_offset(throng_random(it->self), in_depth);
    while (
        UNLIKELY(!(in_depth ? throng_grid_shift_3d(grid, &to, by.x, by.y, by.z)
                            : throng_grid_shift(grid, &to, by.x, by.y))) &&
        has_way_along_wall(it->kind->extent, (int64_t)to.x + by.x, (int64_t)to.y + by.y, in_depth));
    to.z = in_depth ? to.z : it->place.z; /* as it is, but known to the compiler */
    go_to(it, to);
}

throng_place random_place(const throng_extent *extent, throng_stream *stream)
{
    throng_place place = {0};
    place.x = (int32_t)throng_draw_below(stream, (uint64_t)extent->width);
    place.y = (int32_t)throng_draw_below(stream, (uint64_t)extent->height);
    if (extent->depth > 1)
        place.z = (int32_t)throng_draw_below(stream, (uint64_t)extent->depth);
    return place;
}

static void jump(animal_view *it)
{
    for (int tries = 0; tries < MOST_JUMP_TRIES; tries++) {
        const throng_place place = random_place(it->kind->extent, throng_random(it->self));
        if (throng_grid_is_water(it->kind->grid, place) && go_to(it, place)) {
            census_note(it->self, it->stage, CENSUS_JUMPS, 1, true);
            return;
        }
    }
}

/* ---- Toward and away ---- */

/* The best offset so far: by value, then by the lower cost, and then by lot. */
typedef struct {
    throng_place offset;
    double value;
    int64_t cost;
    uint64_t equals;
} choice;

static HOT void consider(choice *best, throng_place offset, double value, int64_t cost,
                         throng_stream *stream)
{
    if (value > best->value || cost < best->cost)
        *best = (choice){offset, value, cost, 1};
    else if (cost == best->cost && throng_draw_below(stream, ++best->equals) == 0)
        best->offset = offset;
}

static HOT int64_t squared_distance(throng_place one, throng_place other)
{
    const int64_t x = one.x - other.x, y = one.y - other.y, z = one.z - other.z;
    return x * x + y * y + z * z;
}

static HOT throng_block block_around(const animal_view *it, int32_t radius)
{
    throng_block block = throng_grid_around(it->kind->grid, it->place, radius);
    if (!roams_in_depth(it))
        block.low.z = block.high.z = 0;
    return block;
}

typedef struct {
    const throng_formula *score;
    bool seeks; /* then one that it could not enter comes last among its equals */
    choice best;
    double lowest;
} outlook;

/* From the offset `by`, eastward up to `last`. */
static HOT void survey_row(const animal_view *it, outlook *seen, throng_place by, int32_t last)
{
    const throng_extent *extent = it->kind->extent;
    const bool has_land = extent->water < extent->locations;
    throng_stream *stream = throng_random(it->self);
    throng_site site = {throng_grid_offset(it->kind->grid, it->place, by), .creature = it};
    for (; by.x <= last;
         by.x++, site.place.x = site.place.x + 1 < extent->width ? site.place.x + 1 : 0) {
        if (has_land && !throng_grid_is_water(it->kind->grid, site.place))
            continue;
        const double value = throng_formula_at(seen->score, it->self, stream, &site);
        seen->lowest = value < seen->lowest ? value : seen->lowest;
        if (value < seen->best.value)
            continue;
        const int64_t distance = squared_distance(by, (throng_place){0});
        const bool barred = seen->seeks && distance > 0 && !is_free(it, site.place);
        consider(&seen->best, by, value, distance + (barred ? INT32_MAX : 0), stream);
    }
}

/* Finds the nearest of the locations in sight where the rule is highest. False if all are alike. */
static bool survey(const animal_view *it, const species_rule *rule, bool seeks, throng_place *peak)
{
    const throng_block sight = block_around(it, (int32_t)it->stage->sight);
    outlook seen = {rule->formula, seeks, {.value = -INFINITY}, INFINITY};
    for (throng_place row = sight.low; row.z <= sight.high.z; row.z++)
        for (row.y = sight.low.y; row.y <= sight.high.y; row.y++)
            survey_row(it, &seen, row, sight.high.x);
    *peak = seen.best.offset;
    return seen.best.value > seen.lowest;
}

static int32_t sign_of(int32_t number)
{
    return (number > 0) - (number < 0);
}

static bool can_step(const animal_view *it, throng_place by, throng_place *to)
{
    *to = it->place;
    return throng_grid_shift_3d(it->kind->grid, to, by.x, by.y, by.z) && is_free(it, *to);
}

/* Takes the step that ends nearest to an offset, or farthest from it, unless none is better than
 * staying. */
static void step_by(animal_view *it, throng_place peak, bool seeks)
{
    const int64_t sense = seeks ? 1 : -1;
    const int64_t staying = sense * squared_distance(peak, (throng_place){0});
    const throng_place straight = {sign_of(peak.x), sign_of(peak.y), sign_of(peak.z)};
    throng_place to;
    if (seeks && (staying == 0 || (can_step(it, straight, &to) && go_to(it, to))))
        return;
    const throng_block steps = block_around(it, 1);
    choice best = {.cost = staying};
    for (throng_place by = steps.low; by.z <= steps.high.z; by.z++)
        for (by.y = steps.low.y; by.y <= steps.high.y; by.y++)
            for (by.x = steps.low.x; by.x <= steps.high.x; by.x++) {
                const int64_t cost = sense * squared_distance(peak, by);
                if (cost < staying && cost <= best.cost && can_step(it, by, &to))
                    consider(&best, by, 0, cost, throng_random(it->self));
            }
    if (best.equals > 0)
        go_to(it, throng_grid_offset(it->kind->grid, it->place, best.offset));
}

/* False if nothing in sight leads it. */
static bool steer(animal_view *it)
{
    const species_stage *stage = it->stage;
    throng_place peak;
    if (!rule_allows(&stage->bias, it))
        return false;
    const bool flees = stage->away.formula && survey(it, &stage->away, false, &peak);
    if (!flees && !(stage->toward.formula && survey(it, &stage->toward, true, &peak)))
        return false;
    step_by(it, peak, !flees);
    return true;
}

/* ---- With the water, and through it ---- */

/* False if the current has taken it off the grid, which ends its life. */
static bool drift(animal_view *it)
{
    const species *kind = it->kind;
    const bool stays = it->stage->herd
                           ? current_carry(it->self, kind->flow, &it->place, kind->turn_length)
                           : current_move(it->self, kind->flow, kind->turn_length);
    if (!stays)
        animal_die(it, CENSUS_EXPORTED);
    else if (!it->stage->herd)
        it->place = *throng_my_place(it->self);
    return stays;
}

static void seek_depth(animal_view *it)
{
    const species_stage *stage = it->stage;
    const throng_grid *grid = it->kind->grid;
    const int32_t wanted = throng_grid_layer_at(grid, rule_value(&stage->depth, it, LIFE_RICH));
    const int32_t deepest = throng_grid_water_layers(grid, it->place) - 1;
    const int32_t goal = wanted < deepest ? wanted : deepest;
    int64_t layers = it->kind->extent->depth;
    if (stage->climb.key && goal != it->place.z) {
        const double most =
            rule_value(&stage->climb, it, LIFE_RICH) / it->kind->extent->layer_thickness;
        layers = round_by_chance(fmin(most, (double)layers), throng_random(it->self));
    }
    for (throng_place to = it->place; layers > 0 && to.z != goal; layers--) {
        to.z += sign_of(goal - to.z);
        if (!go_to(it, to))
            return;
    }
}

HOT bool animal_travel(animal_view *it, life_style style)
{
    const species_stage *stage = it->stage;
    const bool rich = style == LIFE_RICH;
    if (rich && stage->herd && throng_herd_lost_me(it->self, stage->herd))
        return throng_herd_leave(it->self, stage->herd);
    if (rich && it->kind->flow && rule_allows(&stage->drift, it) && !drift(it))
        return false;
    if (rich && rule_happens(&stage->jump, it, style))
        jump(it);
    else
        for (int64_t steps = rich ? rule_number(&stage->speed, it) : 1; steps > 0; steps--)
            if (!rich || !(stage->toward.formula || stage->away.formula) || !steer(it))
                wander(it, style);
    if (rich && stage->depth.key)
        seek_depth(it);
    return !stage->herd || throng_herd_move(it->self, stage->herd, it->place);
}
