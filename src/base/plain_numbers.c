/* strtod and printf, in the C locale. */
#include "base/plain_numbers.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

/* The C library has one constant object for this locale, so this neither allocates nor fails. */
static locale_t plain_locale(void)
{
    return newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

double plain_number_read(const char *text, char **end)
{
    return strtod_l(text, end, plain_locale());
}

plain_number plain_number_of(double value, int digits)
{
    plain_number printed;
    const locale_t usual = uselocale(plain_locale());
    snprintf(printed.text, sizeof printed.text, "%.*g", digits, value);
    uselocale(usual);
    return printed;
}
