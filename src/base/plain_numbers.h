/* Numbers with a decimal point, whatever locale the program that holds the library has set. */
#ifndef BASE_PLAIN_NUMBERS_H
#define BASE_PLAIN_NUMBERS_H

typedef struct {
    char text[32];
} plain_number;

/* As strtod. */
double plain_number_read(const char *text, char **end);
/* As %g, with at most 17 digits. */
plain_number plain_number_of(double value, int digits);

#endif
