/* The ring of glides, and their easing. */
#include "animation/motion.h"

#include <math.h>

/* In units of the glide's duration. */
static const double fall_time = 1.2;

void motion_add(motion *moving, const throng_event *event, double now, double duration)
{
    if ((event->type != THRONG_EVENT_MOVE && event->type != THRONG_EVENT_LOSS) ||
        moving->count == MOTION_CAPACITY)
        return;
    moving->ring[(moving->first + moving->count++) % MOTION_CAPACITY] =
        (link_glide){event->from, event->to, event->type == THRONG_EVENT_LOSS, now, duration};
}

void motion_expire(motion *moving, double now)
{
    while (moving->count > 0 && glide_pose_at(motion_glide(moving, 0), now).over) {
        moving->first = (moving->first + 1) % MOTION_CAPACITY;
        moving->count--;
    }
}

const link_glide *motion_glide(const motion *moving, size_t index)
{
    return &moving->ring[(moving->first + index) % MOTION_CAPACITY];
}

glide_pose glide_pose_at(const link_glide *item, double now)
{
    const double age = fmax(0, (now - item->start) / item->duration);
    if (age < 1)
        return (glide_pose){.along = age * age * (3 - 2 * age)};
    const double fallen = item->lost ? (age - 1) / fall_time : 1;
    return (glide_pose){.over = fallen >= 1, .along = 1, .fallen = fmin(fallen, 1)};
}
