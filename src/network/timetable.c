/* Looking up calendars. */
#include "network/timetable.h"

#include <math.h>

enum { SECONDS_IN_AN_HOUR = 3600, NOON = 12, HOURS_IN_A_DAY = 24 };

/* The cycle may be another section's. */
static bool fits_cycle(const throng_section *section, const char *key, throng_time cycle,
                       bool has_times, bool within)
{
    const bool is_own = throng_section_has(section, "cycle");
    if ((!is_own && !cycle) || (has_times && within))
        return true;
    if (!has_times)
        return throng_section_error(
            section, "cycle", "there is nothing to repeat\n  add `%s`, or remove the cycle", key);
    return throng_section_error(section, is_own ? "cycle" : key,
                                "the times of `%s` do not all fall within one cycle\n"
                                "  lengthen the cycle, or count the later times from its start: in "
                                "a cycle of a day, 24:00 is 0:00 and 30:00 is 6:00",
                                key);
}

static double in_hours(const throng_section *any, throng_time time)
{
    return (double)time / (double)throng_sim_settings(throng_section_sim(any))->ticks_per_unit *
           throng_section_unit_seconds(any) / SECONDS_IN_AN_HOUR;
}

/* Times that go back must mean the next cycle, and not the next day or the afternoon. */
static bool wraps_clearly(const throng_section *section, const char *key, throng_schedule schedule,
                          throng_time cycle)
{
    const double before = in_hours(section, schedule.items[schedule.count - 1].from);
    const double after = in_hours(section, schedule.items[0].from);
    const double lap = in_hours(section, cycle);
    if ((!cycle || lap > NOON) && before < NOON + 1 && after >= 1 && after + NOON > before)
        return throng_section_error(section, key,
                                    "its times go back, which may mean the afternoon or the next "
                                    "morning\n  write 17:00 or 5 pm for the afternoon; else put "
                                    "the times in order");
    if (!cycle)
        return throng_section_error(section, key,
                                    "its times go back, but nothing repeats\n"
                                    "  add `cycle = 24 h` for every night; else put the times in "
                                    "order, with 30:00 for 6:00 on the second day");
    return lap <= HOURS_IN_A_DAY || before > HOURS_IN_A_DAY ||
           throng_section_error(section, key,
                                "its times go back, which may mean the next day or the next cycle\n"
                                "  put the times in order, with 30:00 for 6:00 on the second day");
}

/* `60, 120` with a cycle of 120 is clear enough, unless 0 is listed too. */
bool times_fit_cycle(const throng_section *section, const char *key, throng_times times,
                     throng_time cycle)
{
    const throng_time last = times.count ? times.items[times.count - 1] : 0;
    return fits_cycle(section, key, cycle, times.count > 0,
                      last < cycle || (last == cycle && times.count > 0 && times.items[0] > 0));
}

bool schedule_fits_cycle(const throng_section *section, const char *key, throng_schedule schedule,
                         throng_time cycle)
{
    return fits_cycle(section, key, cycle, schedule.count > 0,
                      schedule.count > 0 && schedule.items[schedule.count - 1].from < cycle) &&
           (!schedule.wraps || wraps_clearly(section, key, schedule, cycle));
}

static throng_time in_lap(int64_t lap, throng_time cycle, throng_time offset)
{
    throng_time time = 0;
    return __builtin_mul_overflow(lap, cycle, &time) || __builtin_add_overflow(time, offset, &time)
               ? THRONG_NEVER
               : time;
}

throng_time times_occurrence(throng_times times, throng_time cycle, int64_t rank)
{
    const int64_t count = (int64_t)times.count;
    if (rank < count)
        return times.items[rank];
    return cycle && count ? in_lap(rank / count, cycle, times.items[rank % count]) : THRONG_NEVER;
}

period schedule_at(throng_schedule schedule, throng_time cycle, throng_time time)
{
    const int64_t lap = cycle ? time / cycle : 0;
    size_t begun = 0;
    for (size_t high = schedule.count; begun < high;) {
        const size_t middle = begun + (high - begun) / 2;
        if (schedule.items[middle].from <= time - lap * cycle)
            begun = middle + 1;
        else
            high = middle;
    }
    period found = {.until = THRONG_NEVER, .index = schedule.count};
    if (begun < schedule.count)
        found.until = in_lap(lap, cycle, schedule.items[begun].from);
    else if (cycle && schedule.count > 1)
        found.until = in_lap(lap + 1, cycle, schedule.items[0].from);
    if (begun > 0 || (cycle && schedule.count > 0)) {
        found.index = (begun > 0 ? begun : schedule.count) - 1;
        found.value = schedule.items[found.index].value;
    }
    return found;
}

throng_time schedule_reaches(throng_schedule schedule, throng_time cycle, throng_time time,
                             double least)
{
    for (size_t tried = 0; tried <= schedule.count && time != THRONG_NEVER; tried++) {
        const period span = schedule_at(schedule, cycle, time);
        if (span.value >= least)
            return time;
        time = span.until;
    }
    return THRONG_NEVER;
}

static throng_time common_period(throng_time one, throng_time other)
{
    if (!one || !other)
        return one ? one : other;
    throng_time divisor = one;
    for (throng_time rest = other; rest;) {
        const throng_time next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    throng_time multiple;
    return __builtin_mul_overflow(one / divisor, other, &multiple) ? THRONG_NEVER : multiple;
}

void recurrence_include(recurrence *joint, throng_schedule schedule, throng_time cycle)
{
    const throng_time last = schedule.items[schedule.count - 1].from;
    joint->period = common_period(joint->period, cycle);
    if (!cycle && last > joint->from)
        joint->from = last;
}

bool recurrence_has_more(recurrence joint, throng_time stirred, throng_time now)
{
    return now - (stirred > joint.from ? stirred : joint.from) <= joint.period;
}

const double *schedule_peaks(throng_sim *sim, throng_schedule schedule, throng_time cycle)
{
    double *peaks = throng_alloc(sim, schedule.count + 1, sizeof *peaks);
    if (!peaks)
        return NULL;
    for (size_t i = schedule.count; i-- > 0;)
        peaks[i] = fmax(peaks[i + 1], schedule.items[i].value);
    for (size_t i = cycle ? 1 : schedule.count; i <= schedule.count; i++)
        peaks[i] = peaks[0];
    return peaks;
}
