/* The next arrival is found by inverting the expected count, so closed hours cost nothing. */
#include "network/rates.h"

#include "network/timetable.h"

#include <math.h>

static double expected_at(const rate_knot *knot, throng_time time)
{
    return knot->expected + knot->rate * (double)(time - knot->from);
}

bool rates_build(rate_table *table, throng_sim *sim, throng_schedule schedule, throng_time cycle)
{
    rate_knot *knots = throng_alloc(sim, schedule.count + 1, sizeof *knots);
    if (!knots)
        return false;
    const double unit = (double)throng_sim_settings(sim)->ticks_per_unit;
    knots[0].rate = schedule_at(schedule, cycle, 0).value / unit;
    for (size_t i = 0; i < schedule.count; i++) {
        const throng_period *next = &schedule.items[i];
        knots[i + 1] =
            (rate_knot){next->from, next->value / unit, expected_at(&knots[i], next->from)};
    }
    *table = (rate_table){knots, schedule.count + 1, cycle,
                          cycle ? expected_at(&knots[schedule.count], cycle) : 0};
    return true;
}

/* The last knot that is past neither. */
static const rate_knot *knot_before(const rate_table *table, throng_time time, double expected)
{
    const rate_knot *first = table->knots;
    for (size_t count = table->count; count > 1; count -= count / 2) {
        const rate_knot *middle = first + count / 2;
        first = middle->from <= time && middle->expected <= expected ? middle : first;
    }
    return first;
}

throng_time rates_advance(const rate_table *table, throng_time now, double expected)
{
    const throng_time within = table->cycle ? now % table->cycle : now;
    double goal = expected_at(knot_before(table, within, INFINITY), within) + expected;
    double laps = 0;
    if (table->cycle && goal >= table->per_cycle) {
        if (table->per_cycle == 0)
            return THRONG_NEVER;
        const double rest = fmod(goal, table->per_cycle);
        laps = round((goal - rest) / table->per_cycle);
        goal = rest;
    }
    const rate_knot *knot = knot_before(table, THRONG_NEVER, goal);
    const double past_knot = knot->rate > 0 ? (goal - knot->expected) / knot->rate : INFINITY;
    const throng_time start = now - within;
    if ((double)start + laps * (double)table->cycle + (double)knot->from + past_knot >= 0x1.fp62)
        return THRONG_NEVER;
    const throng_time time =
        start + (throng_time)laps * table->cycle + knot->from + (throng_time)(past_knot + 0.5);
    return time > now ? time : now;
}

double rates_mean(const rate_table *table)
{
    return table->cycle ? table->per_cycle / (double)table->cycle
                        : table->knots[table->count - 1].rate;
}
