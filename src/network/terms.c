/* Servers' terms of work, before the run: whether they agree, and how much they get done. */
#include "network/queue.h"
#include "network/timetable.h"

#include <math.h>

static bool needs(const throng_section *section, const char *key, bool has_it, const char *needed)
{
    return has_it || !throng_section_has(section, key) ||
           throng_section_error(
               section, key, "it means nothing without `%s`\n  add that, or remove this", needed);
}

bool terms_check(const throng_section *section, const terms *given)
{
    for (size_t i = 0; i < given->shifts.count; i++)
        if (given->shifts.items[i].value != floor(given->shifts.items[i].value))
            return throng_section_error(section, "shifts",
                                        "%.9g is not a whole number of servers\n"
                                        "  write each shift as `time: servers`",
                                        given->shifts.items[i].value);
    return schedule_fits_cycle(section, "shifts", given->shifts, given->cycle) &&
           needs(section, "uptime", given->repair, "repair") &&
           needs(section, "repair", given->uptime, "uptime") &&
           needs(section, "wears", given->uptime, "uptime");
}

int64_t terms_most_on_duty(const terms *given)
{
    double most = 0;
    for (size_t i = 0; i < given->shifts.count; i++)
        most = fmax(most, given->shifts.items[i].value);
    return (int64_t)most;
}

/* Each server that goes off duty may finish one item more. */
static double top_rate_on_shifts(const terms *given, double one_rate, throng_time ticks_per_unit)
{
    const throng_schedule shifts = given->shifts;
    if (!given->cycle)
        return shifts.items[shifts.count - 1].value * one_rate;
    double services = 0;
    for (size_t i = 0; i < shifts.count; i++) {
        const throng_period *shift = &shifts.items[i];
        const throng_period *next = &shifts.items[(i + 1) % shifts.count];
        const throng_time span = next->from - shift->from + (next > shift ? 0 : given->cycle);
        services += shift->value * one_rate * (double)span / (double)ticks_per_unit;
        if (given->at_shift_end == CUT_NEVER)
            services += fmax(shift->value - next->value, 0);
    }
    return services * (double)ticks_per_unit / (double)given->cycle;
}

double terms_top_rate(const terms *given, int64_t servers, throng_time ticks_per_unit)
{
    const double one_rate = 1 / throng_formula_mean(given->service);
    /* Repairs may fall between shifts, and cost nothing. */
    if (given->shifts.count)
        return top_rate_on_shifts(given, one_rate, ticks_per_unit);
    const double up = given->uptime ? throng_formula_mean(given->uptime) : 1;
    const double down = given->uptime ? throng_formula_mean(given->repair) : 0;
    return (double)servers * one_rate * (isnan(up + down) ? 1 : up / (up + down));
}
