/* Formats numbers for reading. It ignores the locale, so that output is the same everywhere. */
#include "cli/figure.h"

#include "draw/numerals.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define LARGEST_IN_FULL 1e15

THRONG_PRINTF(1, 2) static figure compose(const char *format, ...)
{
    figure made;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}

static figure with_commas(double value, int decimals)
{
    return compose("%s", numeral_fixed(value, decimals).text);
}

figure figure_of(double value)
{
    if (isnan(value))
        return compose("-");
    if (fabs(value) < LARGEST_IN_FULL && (value == floor(value) || fabs(value) >= 999.95))
        return with_commas(value, 0);
    return compose("%.4g", value);
}

figure figure_to_decimals(double value, int decimals)
{
    const bool shows = value == 0 || fabs(value) >= pow(10, -decimals);
    return shows && fabs(value) < LARGEST_IN_FULL ? with_commas(value, decimals) : figure_of(value);
}

figure figure_of_count(int64_t count, const char *noun)
{
    return compose("%s %s%s", figure_of((double)count).text, noun, count == 1 ? "" : "s");
}

figure figure_of_share(double share)
{
    if (isnan(share))
        return figure_of(share);
    const double percent = 100 * share;
    /* Rounding must not turn a rare loss into none, nor nearly all into all. */
    if (percent > 0 && percent < 1)
        return compose("%.2g%%", percent);
    if (percent > 99.9 && percent < 100)
        return compose("%.4g%%", fmin(percent, 99.99));
    return compose("%.*f%%", percent == floor(percent) ? 0 : 1, percent);
}

figure figure_with_unit(const throng_sim_def *settings, double value, int time_power)
{
    const figure number = figure_of(value);
    const char *unit = settings->time_unit;
    if (isnan(value) || time_power == 0)
        return number;
    if (time_power < 0)
        return compose("%s/%s", number.text, unit);
    const bool is_word = strcmp(unit, "day") == 0 || strlen(unit) > 3;
    return compose("%s %s%s", number.text, unit, is_word && value != 1 ? "s" : "");
}

figure figure_of_ticks(const throng_sim_def *settings, throng_time ticks)
{
    return figure_with_unit(settings, (double)ticks / (double)settings->ticks_per_unit, 1);
}

figure figure_of_wall(double seconds)
{
    if (seconds < 0.00995)
        return compose("%.1f ms", 1000 * seconds);
    if (seconds < 0.9995)
        return compose("%.0f ms", 1000 * seconds);
    if (seconds < 59.95)
        return compose("%.3g s", seconds);
    const double whole = round(seconds);
    if (whole < 3600)
        return compose("%.0f min %.0f s", floor(whole / 60), fmod(whole, 60));
    return compose("%s h %.0f min", figure_of(floor(whole / 3600)).text,
                   floor(fmod(whole, 3600) / 60));
}

figure figure_of_nanoseconds(double nanoseconds)
{
    if (isnan(nanoseconds))
        return figure_of(nanoseconds);
    if (nanoseconds < 999.5)
        return compose("%.0f ns", nanoseconds);
    return nanoseconds < 999500 ? compose("%.3g µs", nanoseconds / 1000)
                                : figure_of_wall(nanoseconds / 1e9);
}
