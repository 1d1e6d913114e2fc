/* When one motion catches up with another. */
#include "network/course.h"

exact course_meeting(const course *behind, const course *ahead, exact time)
{
    const double speed = course_speed(behind, time), other_speed = course_speed(ahead, time);
    const double gain = behind->acceleration - ahead->acceleration;
    const exact apart = course_place(ahead, time) - course_place(behind, time);
    const exact lead = apart > 0 ? apart : 0;
    const exact closing = speed - other_speed;
    const exact discriminant = closing * closing + 2 * gain * lead;
    if (discriminant < 0)
        return FAR;
    /* Each form of the root is the one that does not cancel. */
    const exact root = sqrtl(discriminant);
    const exact after = closing > 0 ? 2 * lead / (closing + root) : (root - closing) / gain;
    const exact least = TIME_BLUR + time * 1e-18;
    return time + (after > least ? after : least);
}
