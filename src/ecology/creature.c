/* How salps and Vibilia swim, die and decay. */
#include "ecology/creature.h"

#include "base/compiler.h"

/* Moves the running agent, if the location `distance` along the heading is empty. */
static HOT bool creature_swim(throng_agent *self, const salp_sea *sea, compass_point heading,
                              int32_t distance)
{
    throng_place aim = *throng_my_place(self);

    if (!throng_grid_shift(sea->grid, &aim, distance * throng_heading_dx[heading],
                           distance * throng_heading_dy[heading]))
        return false;
    /* A zooid feeds where it lands, and a long stride takes it out of the cache. */
    prefetch(&sea->food[throng_grid_index(sea->grid, aim)]);
    return throng_grid_move(self, sea->grid, aim);
}

static COLD compass_point heading_of(int dx, int dy)
{
    compass_point heading = 0;

    while (throng_heading_dx[heading] != dx || throng_heading_dy[heading] != dy)
        heading++;
    return heading;
}

/* Reverses each component that would cross a border within `distance`. */
static compass_point reflected(const throng_extent *extent, throng_place from,
                               compass_point heading, int32_t distance)
{
    const int dx = (int)throng_heading_dx[heading], dy = (int)throng_heading_dy[heading];
    const int64_t x = (int64_t)from.x + distance * dx, y = (int64_t)from.y + distance * dy;
    const bool crosses_x = x < 0 || x >= extent->width;
    const bool crosses_y = y < 0 || y >= extent->height;

    if (LIKELY(!crosses_x && !crosses_y) || extent->wraps)
        return heading;
    return heading_of(crosses_x ? -dx : dx, crosses_y ? -dy : dy);
}

/* `in_the_open` is a constant wherever this is inlined. */
static HOT uint64_t list_empty_ways(throng_agent *self, throng_grid *grid, throng_place here,
                                    compass_point open[THRONG_HEADINGS], bool in_the_open)
{
    uint64_t count = 0;

#pragma GCC unroll 8
    for (int way = 0; way < THRONG_HEADINGS; way++) {
        const int dx = (int)throng_heading_dx[way], dy = (int)throng_heading_dy[way];
        throng_place there = in_the_open ? (throng_place){here.x + dx, here.y + dy, here.z} : here;
        open[count] = (compass_point)way;
        if (in_the_open || throng_grid_shift(grid, &there, dx, dy))
            count += throng_grid_look(self, grid, there) == THRONG_EMPTY;
    }
    return count;
}

static OUT_OF_LINE void sidestep(throng_agent *self, const salp_sea *sea, compass_point *heading)
{
    const throng_place here = *throng_my_place(self);
    compass_point open[THRONG_HEADINGS];
    uint64_t count = throng_grid_is_open_around(sea->grid, here, 1)
                         ? list_empty_ways(self, sea->grid, here, open, true)
                         : list_empty_ways(self, sea->grid, here, open, false);

    /* On threads, another creature may take a neighbour between the look and the move. */
    for (; count > 0; count--) {
        const uint64_t pick = throng_draw_below(throng_random(self), count);
        if (creature_swim(self, sea, open[pick], 1)) {
            *heading = open[pick];
            return;
        }
        open[pick] = open[count - 1];
    }
}

HOT void creature_wander(throng_agent *self, const salp_sea *sea, compass_point *heading,
                         int32_t distance)
{
    /* One draw settles both whether it turns and which way, each with half the chance. */
    const millionths draw = (millionths)throng_draw_below(throng_random(self), 2 * MILLION);
    const int left = draw < sea->turn, right = draw >= 2 * MILLION - sea->turn;
    const compass_point turned =
        (compass_point)((unsigned)(*heading + THRONG_HEADINGS + right - left) % THRONG_HEADINGS);

    *heading = reflected(sea->extent, *throng_my_place(self), turned, distance);
    if (!creature_swim(self, sea, *heading, distance))
        sidestep(self, sea, heading);
}

HOT fate creature_death_test(throng_agent *self, const salp_sea *sea, life_table table,
                             millidays age, nanograms body, nanograms peak)
{
    if (body == 0 || body < portion(peak, sea->lethal))
        return FATE_WASTED;
    if (age >= table.lifespan)
        return FATE_OLD;
    return by_chance(throng_random(self), table.mortality) ? FATE_RANDOM : FATE_LIVES;
}

bool corpse_remains(throng_agent *self, const salp_sea *sea)
{
    if (sea->decay > 0)
        throng_grid_show(self, sea->grid, *throng_my_place(self), sea->looks.corpse);
    else
        throng_grid_clear(self, sea->grid, *throng_my_place(self));
    return sea->decay > 0;
}

throng_wait corpse_dissolve(throng_agent *self, const salp_sea *sea)
{
    throng_grid_clear(self, sea->grid, *throng_my_place(self));
    return throng_end();
}
