/* Motion along a line with constant acceleration, in nanometres and ticks. Times keep their
 * fraction of a tick, so that rounding never adds up; lengths are whole, so that items fit exactly.
 */
#ifndef NETWORK_COURSE_H
#define NETWORK_COURSE_H

#include "base/compiler.h"
#include "throng/base.h"

#include <float.h>
#include <math.h>

/* Needs 64 bits of mantissa, as a time has. */
typedef long double exact;

#define NANOMETRES 1e9
/* A time or a place that is never reached. Arithmetic on a true infinity is slow. */
#define FAR 1e100L
/* Times, and places, that are closer than these are the same. */
#define TIME_BLUR 0.01
#define PLACE_BLUR 0.25

typedef struct {
    exact at, when;
    double speed, acceleration; /* neither is negative */
} course;

/* It is ahead of everything, and so holds nothing back. */
#define NO_COURSE ((course){.at = FAR, .speed = DBL_MAX})

static inline bool course_exists(const course *motion)
{
    return motion->speed < DBL_MAX;
}

static inline bool course_stands(const course *motion)
{
    return motion->speed == 0 && motion->acceleration == 0;
}

static inline double course_speed(const course *motion, exact time)
{
    if (motion->acceleration == 0 || time < motion->when)
        return motion->speed;
    return motion->speed + motion->acceleration * (double)(time - motion->when);
}

static inline exact course_place(const course *motion, exact time)
{
    const exact elapsed = time - motion->when;
    if (motion->acceleration == 0)
        return motion->at + elapsed * motion->speed;
    return motion->at + elapsed * (motion->speed + motion->acceleration * elapsed / 2);
}

/* The same motion, told from another time. */
static inline course course_from(const course *motion, exact time)
{
    return (course){course_place(motion, time), time, course_speed(motion, time),
                    motion->acceleration};
}

/* When it reaches a place, or FAR. */
static inline exact course_time(const course *motion, exact place)
{
    const exact distance = place - motion->at;
    if (motion->acceleration == 0 && motion->speed > 0)
        return motion->when + distance / motion->speed;
    if (distance <= 0)
        return motion->when;
    if (motion->acceleration == 0)
        return distance <= PLACE_BLUR ? motion->when : FAR;
    const exact speed = motion->speed;
    return motion->when +
           2 * distance / (speed + sqrtl(speed * speed + 2 * motion->acceleration * distance));
}

/* How far off a place may be, of something at this speed, through rounding alone. */
static inline double course_blur(double speed, exact time)
{
    return PLACE_BLUR + speed * (TIME_BLUR + (double)time * 1e-18);
}

static inline bool is_slower(double low, double high)
{
    return low < high * (1 - 1e-11);
}

/* Of two, the one that is behind at a time; or if they are level, just after it. */
static inline const course *course_hindmost(const course *one, const course *other, exact time)
{
    if (!course_exists(other))
        return one;
    if (!course_exists(one))
        return other;
    const double speed = course_speed(one, time), other_speed = course_speed(other, time);
    const double lead = (double)(course_place(other, time) - course_place(one, time));
    if (fabs(lead) > course_blur(speed > other_speed ? speed : other_speed, time))
        return lead > 0 ? one : other;
    if (is_slower(speed, other_speed))
        return one;
    return is_slower(other_speed, speed) || other->acceleration < one->acceleration ? other : one;
}

/* Whether `behind` could ever catch up with `ahead`, from a time on. */
static inline bool course_gains_on(const course *behind, const course *ahead, exact time)
{
    return course_exists(ahead) &&
           (behind->acceleration > ahead->acceleration ||
            is_slower(course_speed(ahead, time), course_speed(behind, time)));
}

/* When `behind`, which is the hindmost at `time` and gains on `ahead`, catches up; or FAR. */
exact course_meeting(const course *behind, const course *ahead, exact time);

static inline exact earlier(exact one, exact other)
{
    return one < other ? one : other;
}

static inline __attribute__((always_inline)) exact or_meeting(exact turn, const course *followed,
                                                              const course *other, exact time)
{
    return course_gains_on(followed, other, time)
               ? earlier(turn, course_meeting(followed, other, time))
               : turn;
}

#endif
