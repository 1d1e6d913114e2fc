/* Time-weighted statistics, in integers, so that no order of updates changes a digit. */
#include "base/compiler.h"
#include "base/statistics.h"

#include <math.h>

HOT void throng_level_set(throng_level *level, throng_time now, int64_t value)
{
    const uint64_t held = (uint64_t)level->value;
    const uint64_t lasted = (uint64_t)(now - level->since);
    if (UNLIKELY(level->value > level->max) && lasted > 0) {
        level->max = level->value;
        level->max_at = level->since;
    }
    level->area += (throng_wide)held * lasted;
    level->square_area += (throng_wide)(held * held) * lasted;
    level->since = now;
    level->value = value;
}

HOT int64_t throng_level_value(const throng_level *level)
{
    return level->value;
}

static throng_level brought_up_to(const throng_level *level, throng_time now)
{
    throng_level copy = *level;
    if (now > copy.since)
        throng_level_set(&copy, now, copy.value);
    return copy;
}

throng_wide throng_level_area(const throng_level *level, throng_time now)
{
    return brought_up_to(level, now).area;
}

level_summary level_summarise(const throng_level *level, throng_time now)
{
    const throng_level whole = brought_up_to(level, now);
    const throng_wide span = (uint64_t)(whole.since - whole.start);
    if (span == 0)
        return (level_summary){NAN, NAN, NAN, NAN};

    /* Moments about the mean's whole part are exact, and small enough not to cancel. */
    const throng_wide base = whole.area / span;
    const throng_wide squares = whole.square_area + base * base * span - 2 * base * whole.area;
    const double excess = (double)(whole.area % span) / (double)span;
    const double variance = (double)squares / (double)span - excess * excess;
    return (level_summary){.mean = (double)whole.area / (double)span,
                           .sd = sqrt(fmax(variance, 0)),
                           .max = (double)whole.max,
                           .max_at = (double)whole.max_at};
}

void throng_level_restart(throng_level *level, throng_time now)
{
    *level = (throng_level){.value = level->value, .since = now, .max_at = now, .start = now};
}
