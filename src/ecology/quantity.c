/* Turns the quantities of a model file into the salp model's whole numbers. */
#include "ecology/quantity.h"

#include <math.h>

int64_t quantity_rounded(const throng_section *section, const char *key, double value,
                         double steps_per_unit)
{
    const double exact = value * steps_per_unit;
    const double rounded = round(exact);

    if (fabs(rounded - exact) > 0.01 * exact)
        throng_section_error(section, key,
                             "%g is finer than the model's arithmetic can hold\n"
                             "  use a multiple of %g",
                             value, 1 / steps_per_unit);
    return (int64_t)rounded;
}

millionths quantity_share(const throng_section *section, const char *key, double fraction)
{
    return quantity_rounded(section, key, fraction, MILLION);
}

nanograms quantity_mass(const throng_section *section, const char *key, double micrograms)
{
    return quantity_rounded(section, key, micrograms, THOUSAND);
}

millidays quantity_age(const throng_section *section, const char *key, double days)
{
    return (millidays)quantity_rounded(section, key, days, THOUSAND);
}

throng_time quantity_days(const throng_section *section, const char *key, double days)
{
    const throng_time day = throng_sim_settings(throng_section_sim(section))->ticks_per_unit;
    throng_time ticks = 0;

    if (fabs(days - round(days)) > 1e-9)
        throng_section_error(section, key,
                             "%g is not a whole number of days\n"
                             "  the sea and its creatures act once a day: use %g or %g",
                             days, floor(days), ceil(days));
    else if (__builtin_mul_overflow((int64_t)round(days), day, &ticks))
        throng_section_error(section, key,
                             "%g days do not fit in the clock\n  choose a longer [run] tick", days);
    return ticks;
}

void quantity_at_most(const throng_section *section, const char *key, double value,
                      const char *ceiling_key, double ceiling)
{
    if (value > ceiling)
        throng_section_error(section, throng_section_has(section, key) ? key : ceiling_key,
                             "%s (%g ug) is more than %s (%g ug)\n"
                             "  lower the first or raise the second",
                             key, value, ceiling_key, ceiling);
}

bool quantities_accepted(const throng_section *section)
{
    return throng_failure(throng_section_sim(section)) == NULL;
}
