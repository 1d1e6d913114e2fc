/* Which of two motions is behind, and when they meet. */
#include "network/course.h"

const course *course_hindmost(const course *one, const course *other, exact time)
{
    if (other->at == FAR)
        return one;
    if (one->at == FAR)
        return other;
    const double speed = course_speed(one, time), other_speed = course_speed(other, time);
    const exact lead = course_place(other, time) - course_place(one, time);
    if (fabsl(lead) > course_blur(speed > other_speed ? speed : other_speed, time))
        return lead > 0 ? one : other;
    if (is_slower(speed, other_speed))
        return one;
    return is_slower(other_speed, speed) || other->acceleration < one->acceleration ? other : one;
}

exact course_meeting(const course *behind, const course *ahead, exact time)
{
    if (behind == ahead || ahead->at == FAR)
        return FAR;
    const double speed = course_speed(behind, time), other_speed = course_speed(ahead, time);
    const double gain = behind->acceleration - ahead->acceleration;
    if (gain <= 0 && !is_slower(other_speed, speed))
        return FAR;
    const exact lead = fmaxl(course_place(ahead, time) - course_place(behind, time), 0);
    const exact closing = speed - other_speed;
    const exact discriminant = closing * closing + 2 * gain * lead;
    if (discriminant < 0)
        return FAR;
    /* Each form of the root is the one that does not cancel. */
    const exact root = sqrtl(discriminant);
    const exact after = closing > 0 ? 2 * lead / (closing + root) : (root - closing) / gain;
    return time + fmaxl(after, TIME_BLUR + time * 1e-18L);
}
