/* Assertions on numbers and text, which show both sides when they fail. */
#include "support/testing.h"

#include <math.h>
#include <string.h>

void check_close(double actual, double expected, double tolerance, const char *what,
                 const char *file, int line)
{
    if (actual == expected || fabs(actual - expected) <= tolerance)
        return;
    print_error("%s is %.17g, not within %g of %.17g\n", what, actual, tolerance, expected);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (text && strstr(text, part))
        return;
    print_error("\"%s\" is not in:\n%.900s\n", part, text ? text : "(NULL)");
    _fail(file, line);
}

size_t occurrences(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}
