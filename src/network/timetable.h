/* Calendars: lists of times, and values that change at times, which may repeat with a cycle. */
#ifndef NETWORK_TIMETABLE_H
#define NETWORK_TIMETABLE_H

#include "throng/model.h"

/* In all of these a `cycle` of 0 means that nothing repeats. */

/* Refuse, blaming `key` or the section's `cycle`, a cycle that does not contain the times, and a
 * schedule that wraps unless its cycle makes that clear. */
bool times_fit_cycle(const throng_section *section, const char *key, throng_times times,
                     throng_time cycle);
bool schedule_fits_cycle(const throng_section *section, const char *key, throng_schedule schedule,
                         throng_time cycle);

/* The time of the occurrence of this rank, from 0, or THRONG_NEVER. */
throng_time times_occurrence(throng_times times, throng_time cycle, int64_t rank);

typedef struct {
    double value;
    throng_time until; /* the next period's start, or THRONG_NEVER */
    size_t index;      /* of the period; `count` before the first, where nothing repeats */
} period;

/* Before its first time a schedule has its last value if it repeats, and else 0. */
period schedule_at(throng_schedule schedule, throng_time cycle, throng_time time);
/* The first time from `time` on at which its value is at least `least`, or THRONG_NEVER. */
throng_time schedule_reaches(throng_schedule schedule, throng_time cycle, throng_time time,
                             double least);
/* By a period's index, the greatest value from then on. NULL if memory runs out. */
const double *schedule_peaks(throng_sim *sim, throng_schedule schedule, throng_time cycle);

/* Some schedules together repeat every `period` after `from`. It starts zeroed. */
typedef struct {
    throng_time from, period; /* the latter is THRONG_NEVER if it is too long to count */
} recurrence;

/* The schedule is not empty. */
void recurrence_include(recurrence *joint, throng_schedule schedule, throng_time cycle);
/* Whether they may yet come to values that they have not had together since `stirred`. */
bool recurrence_has_more(recurrence joint, throng_time stirred, throng_time now);

#endif
