/* Numbers as people read them, and the round steps of an axis. */
#ifndef DRAW_NUMERALS_H
#define DRAW_NUMERALS_H

typedef struct {
    char text[32];
} numeral;

/* 2,860,412 or 12.5 or 0.0314; a dash for no data. */
numeral numeral_full(double value);
/* The same, but 12.5k or 2.86M from ten thousand up. */
numeral numeral_brief(double value);
/* With separators, and exactly that many decimals. */
numeral numeral_fixed(double value, int decimals);

/* To the second digit of its error; to four digits if that is 0 or NAN, or in full if whole. */
numeral numeral_within(double value, double error);

/* A unit as it follows a value: "days" after most, but always "min", and "m²" for m^2. */
numeral unit_after(double value, const char *unit);

typedef struct {
    char text[64];
} quantity_text;

/* A brief numeral and its unit, which may be empty. */
quantity_text quantity_in_words(double value, const char *unit);

/* The least of 1, 2 or 5 times a power of ten that is not below a positive `value`. */
double numeral_step(double value);

#endif
