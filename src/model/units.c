/* The table of units, how they are written, and the algebra of their dimensions. */
#include "model/units.h"

#include "base/append.h"
#include "base/array.h"
#include "throng/model.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum {
    PURE,
    TIME,
    LENGTH,
    MASS,
    VOLUME,
    TEMPERATURE,
    RATE,
    SPEED,
    AREA,
    FORCE,
    PRESSURE,
    ENERGY,
    POWER
} quantity;

static const struct {
    const char *name;
    dimension dimension;
} QUANTITIES[] = {
    [PURE] = {"pure number", {{0}}},
    [TIME] = {"time", {{[AXIS_TIME] = 1}}},
    [LENGTH] = {"length", {{[AXIS_LENGTH] = 1}}},
    [MASS] = {"mass", {{[AXIS_MASS] = 1}}},
    [VOLUME] = {"volume", {{[AXIS_LENGTH] = 3}}},
    [TEMPERATURE] = {"temperature", {{[AXIS_TEMPERATURE] = 1}}},
    [RATE] = {"rate", {{[AXIS_TIME] = -1}}},
    [SPEED] = {"speed", {{[AXIS_LENGTH] = 1, [AXIS_TIME] = -1}}},
    [AREA] = {"surface area", {{[AXIS_LENGTH] = 2}}},
    [FORCE] = {"force", {{[AXIS_MASS] = 1, [AXIS_LENGTH] = 1, [AXIS_TIME] = -2}}},
    [PRESSURE] = {"pressure", {{[AXIS_MASS] = 1, [AXIS_LENGTH] = -1, [AXIS_TIME] = -2}}},
    [ENERGY] = {"quantity of energy", {{[AXIS_MASS] = 1, [AXIS_LENGTH] = 2, [AXIS_TIME] = -2}}},
    [POWER] = {"power", {{[AXIS_MASS] = 1, [AXIS_LENGTH] = 2, [AXIS_TIME] = -3}}},
};

typedef struct {
    const char *symbol;
    const char *spellings; /* each may take a plural s */
    quantity measures;
    int64_t top, bottom; /* in seconds, metres and grams */
} unit_def;

/* No two differ only in letter case, so there is no mega. Micro has two code points. */
static const unit_def UNITS[] = {
    {"s", "sec second", TIME, 1, 1},
    {"min", "mins minute", TIME, 60, 1},
    {"h", "hr hour", TIME, 3600, 1},
    {"day", "d days", TIME, 86400, 1},
    {"week", "wk weeks", TIME, 604800, 1},
    {"year", "yr years", TIME, 31536000, 1},
    {"ms", "msec millisecond", TIME, 1, 1000},
    {"us", "\u00B5s \u03BCs usec microsecond", TIME, 1, 1000000},
    {"ns", "nsec nanosecond", TIME, 1, 1000000000},
    {"m", "metre meter", LENGTH, 1, 1},
    {"km", "kilometre kilometer", LENGTH, 1000, 1},
    {"cm", "centimetre centimeter", LENGTH, 1, 100},
    {"mm", "millimetre millimeter", LENGTH, 1, 1000},
    {"um", "\u00B5m \u03BCm micrometre micrometer", LENGTH, 1, 1000000},
    {"ft", "foot feet", LENGTH, 3048, 10000},
    {"mi", "mile", LENGTH, 1609344, 1000},
    {"kg", "kilogram", MASS, 1000, 1},
    {"g", "gram", MASS, 1, 1},
    {"mg", "milligram", MASS, 1, 1000},
    {"ug", "\u00B5g \u03BCg microgram", MASS, 1, 1000000},
    {"ng", "nanogram", MASS, 1, 1000000000},
    {"L", "litre liter", VOLUME, 1, 1000},
    {"mL", "millilitre milliliter", VOLUME, 1, 1000000},
    {"uL", "\u00B5L \u03BCL microlitre microliter", VOLUME, 1, 1000000000},
    {"kph", "kmh", SPEED, 1000, 3600},
    {"mph", "", SPEED, 1609344, 3600000},
    {"Hz", "hertz", RATE, 1, 1},
    {"N", "newton", FORCE, 1000, 1},
    {"kN", "kilonewton", FORCE, 1000000, 1},
    {"Pa", "pascal", PRESSURE, 1000, 1},
    {"kPa", "kilopascal", PRESSURE, 1000000, 1},
    {"bar", "", PRESSURE, 100000000, 1},
    {"J", "joule", ENERGY, 1000, 1},
    {"kJ", "kilojoule", ENERGY, 1000000, 1},
    {"kWh", "", ENERGY, 3600000000, 1},
    {"W", "watt", POWER, 1000, 1},
    {"kW", "kilowatt", POWER, 1000000, 1},
    {"degC", "°C ℃ C celsius", TEMPERATURE, 1, 1},
    {"%", "percent", PURE, 1, 100},
    {"‰", "permille", PURE, 1, 1000},
};

static int16_t saturate(double power)
{
    return (int16_t)(power > INT16_MAX ? INT16_MAX : power < -INT16_MAX ? -INT16_MAX : power);
}

dimension dimension_of_time(int power)
{
    return (dimension){{[AXIS_TIME] = saturate(power)}};
}

dimension dimension_times(dimension one, dimension other, int power)
{
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        one.power[axis] = saturate(one.power[axis] + other.power[axis] * power);
    return one;
}

bool dimension_raise(dimension *base, double power)
{
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const double raised = base->power[axis] * power;
        if (!(fabs(raised - round(raised)) < 1e-9))
            return false;
        base->power[axis] = saturate(round(raised));
    }
    return true;
}

bool dimension_same(dimension one, dimension other)
{
    return memcmp(one.power, other.power, sizeof one.power) == 0;
}

bool dimension_is_pure(dimension measured)
{
    return dimension_same(measured, QUANTITIES[PURE].dimension);
}

bool dimension_is_mechanical(dimension measured)
{
    return measured.power[AXIS_MASS] == 1 && measured.power[AXIS_TIME] <= -2;
}

dimension_phrase dimension_describe(dimension measured)
{
    static const char *const AXES[] = {"mass", "length", "time", "temperature"};
    dimension_phrase phrase = {"a quantity of"};
    for (size_t i = 0; i < COUNT_OF(QUANTITIES); i++) {
        if (dimension_same(measured, QUANTITIES[i].dimension)) {
            snprintf(phrase.text, sizeof phrase.text, "a %s", QUANTITIES[i].name);
            return phrase;
        }
    }
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (measured.power[axis] == 1)
            APPEND_TEXT(phrase.text, " %s", AXES[axis]);
        else if (measured.power[axis])
            APPEND_TEXT(phrase.text, " %s^%d", AXES[axis], measured.power[axis]);
    }
    return phrase;
}

static const unit_def *find_unit(span word)
{
    for (size_t i = 0; i < COUNT_OF(UNITS); i++)
        if (span_is(word, UNITS[i].symbol))
            return &UNITS[i];
    const bool plural = word.length > 2 && ascii_lower(word.start[word.length - 1]) == 's';
    for (size_t i = 0; i < COUNT_OF(UNITS); i++)
        if (span_position(word, UNITS[i].spellings) >= 0 ||
            (plural && span_position((span){word.start, word.length - 1}, UNITS[i].spellings) >= 0))
            return &UNITS[i];
    return NULL;
}

/* Letters, or a sign such as %; the degree sign goes with the letter after it. */
static span unit_word(span text)
{
    const span first = span_character(text);
    if (span_is(first, "°"))
        return span_between(text.start, span_end(span_letters(span_after(text, first.length))));
    const span letters = span_letters(text);
    return letters.length ? letters : first;
}

/* Reads ^3, ^-1, ³, or the 3 of m3. Only lengths take the last form, because of 1h30min. */
static int take_power(span *text, quantity measures)
{
    const span first = span_character(*text);
    const int superscript = span_position(first, "² ³");
    const int plain = measures == LENGTH ? span_position(span_name(*text), "2 3") : -1;
    if (superscript >= 0 || plain >= 0) {
        *text = span_after(*text, first.length);
        return 2 + (superscript >= 0 ? superscript : plain);
    }
    if (!span_is(first, "^"))
        return 1;
    const bool negative = span_at(*text, 1) == '-';
    const span rest = span_after(*text, negative ? 2 : 1);
    if (span_digits(rest).length != 1 || span_at(rest, 1) == '.')
        return 1;
    *text = span_after(rest, 1);
    return (negative ? -1 : 1) * (rest.start[0] - '0');
}

bool unit_take_one(span *text, number time_unit, unit *taken)
{
    const span word = unit_word(*text);
    const unit_def *def = word.length ? find_unit(word) : NULL;
    if (!def)
        return false;
    span rest = span_after(*text, word.length);
    const int power = take_power(&rest, def->measures);
    /* In `min(a, b)`, `h.length` and `m_1.count`, the word is not a unit. */
    const span beyond_name = span_after(rest, span_name(rest).length);
    if (span_at(rest, 0) == '_' || span_at(span_skip_spaces(rest), 0) == '(' ||
        (span_at(beyond_name, 0) == '.' && span_letters(span_after(beyond_name, 1)).length))
        return false;

    if (span_at(rest, 0) == '.' && !span_name(span_after(rest, 1)).length)
        rest = span_after(rest, 1); /* the point of an abbreviation, as in `5 min.` */

    const dimension measured = QUANTITIES[def->measures].dimension;
    const number size = number_multiply(number_ratio(def->top, def->bottom),
                                        number_raise(time_unit, -measured.power[AXIS_TIME]));
    *taken = (unit){.size = number_raise(size, power),
                    .dimension = dimension_times((dimension){{0}}, measured, power)};
    *text = rest;
    return true;
}

bool unit_take(span *text, number time_unit, unit *taken)
{
    if (!unit_take_one(text, time_unit, taken))
        return false;
    for (;;) {
        span rest = span_skip_spaces(*text);
        const span joint = unit_word(rest);
        const int power = span_is(joint, "/") || span_is(joint, "per") ? -1 : 1;
        if (power > 0 && !span_is(joint, "·"))
            return true;
        rest = span_skip_spaces(span_after(rest, joint.length));
        unit next;
        /* In `1 h / n`, n is more likely a parameter than a newton. If it is none, it is still read
         * as a unit, after the operator. */
        if (!unit_take_one(&rest, time_unit, &next) ||
            (power < 0 && dimension_is_mechanical(next.dimension)))
            return true;
        taken->size = number_multiply(taken->size, number_raise(next.size, power));
        taken->dimension = dimension_times(taken->dimension, next.dimension, power);
        *text = rest;
    }
}

static const char *udunits_symbol(const char *ours)
{
    static const char *const OTHERS[][2] = {{"year", "common_year"},
                                            {"kph", "(km/h)"},
                                            {"mph", "(mi/h)"},
                                            {"%", "percent"},
                                            {"‰", "(1e-3)"}};
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++)
        if (strcmp(ours, OTHERS[i][0]) == 0)
            return OTHERS[i][1];
    return ours;
}

dimension_phrase unit_in_udunits(span text)
{
    dimension_phrase phrase = {""};
    for (int sign = 1; (text = span_skip_spaces(text)).length;) {
        const span word = unit_word(text);
        const unit_def *def = find_unit(word);
        text = span_after(text, word.length);
        if (!def) {
            sign = span_is(word, "/") || span_is(word, "per") ? -1 : 1;
            continue;
        }
        const int power = sign * take_power(&text, def->measures);
        APPEND_TEXT(phrase.text, "%s%s%.0d", *phrase.text ? " " : "", udunits_symbol(def->symbol),
                    power == 1 ? 0 : power);
    }
    return *phrase.text ? phrase : (dimension_phrase){"1"};
}

void unit_offer_all(guess *nearest)
{
    for (size_t i = 0; i < COUNT_OF(UNITS); i++) {
        guess_offer(nearest, span_of(UNITS[i].symbol));
        guess_offer_words(nearest, UNITS[i].spellings);
    }
}

bool throng_unit_describe(size_t index, throng_unit_info *info)
{
    if (index >= COUNT_OF(UNITS))
        return false;
    *info = (throng_unit_info){.symbol = UNITS[index].symbol,
                               .spellings = UNITS[index].spellings,
                               .measures = QUANTITIES[UNITS[index].measures].name};
    return true;
}
