/* Time-weighted statistics, in integers, so that no order of updates changes a digit.
 *
 * By parts, the area under a level is its value times the time, less each change times when it
 * happened. So a change by one costs a single addition. The sums wrap, and the areas are exact. */
#include "base/compiler.h"
#include "base/mix.h"
#include "base/statistics.h"

#include <math.h>

static inline void note_peak(throng_level *level, throng_time now)
{
    if (UNLIKELY(level->value > level->max) && now > level->since) {
        level->max = level->value;
        level->max_at = level->since;
    }
}

/* GCC would pass each operand through the stack. */
/* NOLINTNEXTLINE(readability-non-const-parameter): the assembly writes */
static inline void shift(throng_wide *sum, wide_product by, bool down)
{
#if defined(__x86_64__)
    if (down)
        __asm__("subq %1, %0; sbbq %2, %H0" : "+o"(*sum) : "r"(by.low), "re"(by.high) : "cc");
    else
        __asm__("addq %1, %0; adcq %2, %H0" : "+o"(*sum) : "r"(by.low), "re"(by.high) : "cc");
#else
    const throng_wide whole = (throng_wide)by.high << 64 | by.low;
    *sum += down ? -whole : whole;
#endif
}

HOT void throng_level_add(throng_level *level, throng_time now, int64_t change)
{
    note_peak(level, now);
    const uint64_t size = (uint64_t)(change < 0 ? -change : change);
    const uint64_t square_size = size * (uint64_t)(2 * level->value + change);
    const wide_product square = multiply_wide(square_size, (uint64_t)now);
    shift(&level->moment,
          size == 1 ? (wide_product){0, (uint64_t)now} : multiply_wide(size, (uint64_t)now),
          change < 0);
    shift(&level->square_moment, square, change < 0);
    level->since = now;
    level->value += change;
}

void throng_level_set(throng_level *level, throng_time now, int64_t value)
{
    throng_level_add(level, now, value - level->value);
}

HOT int64_t throng_level_value(const throng_level *level)
{
    return level->value;
}

/* Once a level has dropped to 0, its moments are its areas, negated. */
static throng_level closed_at(const throng_level *level, throng_time now)
{
    throng_level copy = *level;
    throng_level_set(&copy, now > copy.since ? now : copy.since, 0);
    return copy;
}

throng_wide throng_level_area(const throng_level *level, throng_time now)
{
    return -closed_at(level, now).moment;
}

level_summary level_summarise(const throng_level *level, throng_time now)
{
    const throng_level whole = closed_at(level, now);
    const throng_wide area = -whole.moment;
    const throng_wide span = (uint64_t)(whole.since - whole.start);
    if (span == 0)
        return (level_summary){NAN, NAN, NAN, NAN};

    /* Moments about the mean's whole part are exact, and small enough not to cancel. */
    const throng_wide base = area / span;
    const throng_wide squares = base * base * span - 2 * base * area - whole.square_moment;
    const double excess = (double)(area % span) / (double)span;
    const double variance = (double)squares / (double)span - excess * excess;
    return (level_summary){.mean = (double)area / (double)span,
                           .sd = sqrt(fmax(variance, 0)),
                           .max = (double)whole.max,
                           .max_at = (double)whole.max_at};
}

void throng_level_restart(throng_level *level, throng_time now)
{
    const int64_t value = level->value;
    *level = (throng_level){.since = now, .max_at = now, .start = now};
    throng_level_set(level, now, value);
}
