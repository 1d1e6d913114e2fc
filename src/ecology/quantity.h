/* Turns the quantities of a model file into the salp model's whole numbers. */
#ifndef ECOLOGY_QUANTITY_H
#define ECOLOGY_QUANTITY_H

#include "ecology/carbon.h"
#include "throng/model.h"

/* Rows of a key table. SETTINGS names the struct that has a field for each key. Each ends with
 * the help, and any further members. */
#define QUANTITY_KEY(key_type, field, stored_in, usual, low, high, ...)                            \
    {                                                                                              \
        .name = #field, .type = (key_type), .offset = offsetof(SETTINGS, field),                   \
        .unit = (stored_in), .fallback = (usual), .min = (low), .max = (high), .help = __VA_ARGS__ \
    }
#define WHOLE_KEY(field, usual, low, high, ...)                                                    \
    QUANTITY_KEY(THRONG_KEY_INTEGER, field, NULL, usual, low, high, __VA_ARGS__)
#define NUMBER_KEY(field, unit, usual, low, high, ...)                                             \
    QUANTITY_KEY(THRONG_KEY_NUMBER, field, unit, usual, low, high, __VA_ARGS__)
#define SHARE_KEY(field, usual, ...) NUMBER_KEY(field, NULL, usual, 0, 1, __VA_ARGS__)
#define MASS_KEY(field, usual, ...) NUMBER_KEY(field, "ug", usual, 0.001, 100000, __VA_ARGS__)
#define AGE_KEY(field, usual, ...) NUMBER_KEY(field, "day", usual, 0, 10000, __VA_ARGS__)
#define DAYS_KEY(field, usual, low, ...) NUMBER_KEY(field, "day", usual, low, 100000, __VA_ARGS__)

/* Each fails the simulation, naming the key, rather than change a value by over 1% in rounding. */
int64_t quantity_rounded(const throng_section *section, const char *key, double value,
                         double steps_per_unit);
millionths quantity_share(const throng_section *section, const char *key, double fraction);
nanograms quantity_mass(const throng_section *section, const char *key, double micrograms);
millidays quantity_age(const throng_section *section, const char *key, double days);
/* In ticks. The days must be whole, because all creatures take their turns at the same times. */
throng_time quantity_days(const throng_section *section, const char *key, double days);

/* Reads a field of the `settings` in scope from the `section` in scope. */
#define QUANTITY(kind, field) quantity_##kind(section, #field, settings->field)

/* Fails the simulation unless one mass, given in micrograms, is at most another. */
void quantity_at_most(const throng_section *section, const char *key, double value,
                      const char *ceiling_key, double ceiling);
/* Whether everything so far was accepted. */
bool quantities_accepted(const throng_section *section);

#endif
