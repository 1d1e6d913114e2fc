/* Units and their dimensions. Expressions compute in the model's time unit, metres and grams. */
#ifndef MODEL_UNITS_H
#define MODEL_UNITS_H

#include "model/number.h"
#include "model/spelling.h"

typedef enum { AXIS_MASS, AXIS_LENGTH, AXIS_TIME, AXIS_TEMPERATURE, AXIS_COUNT } dimension_axis;

/* Zeroed for a pure number. Powers saturate, far beyond any that means something. */
typedef struct {
    int16_t power[AXIS_COUNT];
} dimension;

typedef struct {
    number size;
    dimension dimension;
} unit;

typedef struct {
    char text[96];
} dimension_phrase;

dimension dimension_of_time(int power);
/* one * other^power */
dimension dimension_times(dimension one, dimension other, int power);
/* False if a power would not be whole. */
bool dimension_raise(dimension *base, double power);
bool dimension_same(dimension one, dimension other);
bool dimension_is_pure(dimension measured);
/* A force, a pressure, an energy or a power. Their symbols are often meant as other words. */
bool dimension_is_mechanical(dimension measured);
/* Such as "a time" or "a quantity of mass/length^3". */
dimension_phrase dimension_describe(dimension measured);

/* Takes a unit such as `min` or `mL/ug/day` from the start of the text, if there is one.
 * `time_unit` is in seconds. */
bool unit_take(span *text, number time_unit, unit *taken);
/* The same for a single word with its power, such as `m^3`. */
bool unit_take_one(span *text, number time_unit, unit *taken);
/* A unit that unit_take accepts, as UDUNITS and the CF conventions write it: ug/m3 is ug m-3. */
dimension_phrase unit_in_udunits(span text);
void unit_offer_all(guess *nearest);

#endif
