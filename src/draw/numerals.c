/* Formats numbers without regard to the locale, so that a picture is the same everywhere. */
#include "draw/numerals.h"

#include <ctype.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static const double too_long = 1e15;

static numeral significant(double value, int digits, const char *suffix)
{
    numeral result;
    snprintf(result.text, sizeof result.text, "%.*g%s", digits, value, suffix);
    return result;
}

numeral numeral_fixed(double value, int decimals)
{
    if (isnan(value))
        return (numeral){"–"};
    if (fabs(value) >= too_long)
        return significant(value, 3, "");

    char plain[24];
    snprintf(plain, sizeof plain, "%.*f", decimals, fabs(value));
    const size_t whole = strcspn(plain, ".");
    numeral result = {{0}};
    size_t length = 0;
    if (value < 0)
        result.text[length++] = '-';
    for (size_t i = 0; plain[i]; i++) {
        if (i > 0 && i < whole && (whole - i) % 3 == 0)
            result.text[length++] = ',';
        result.text[length++] = plain[i];
    }
    return result;
}

numeral numeral_full(double value)
{
    return fabs(value) < 100 ? significant(value, 3, "") : numeral_fixed(value, 0);
}

numeral numeral_brief(double value)
{
    static const char *const suffixes[] = {"k", "M", "G", "T"};
    if (!(fabs(value) >= 1e4) || fabs(value) >= 999.5e12)
        return numeral_full(value);
    size_t rank = 0;
    for (value /= 1000; fabs(value) >= 999.5 && rank < 3; rank++)
        value /= 1000;
    return significant(value, 3, suffixes[rank]);
}

numeral numeral_within(double value, double error)
{
    enum { MOST_DECIMALS = 7 };
    const bool bounded = error > 1e-9 * fabs(value);
    if (!isfinite(value) || (!bounded && value == floor(value)))
        return numeral_fixed(value, 0);
    const double decimals = bounded ? 1 - floor(log10(error)) : 3 - floor(log10(fabs(value)));
    if (decimals > MOST_DECIMALS || (!bounded && decimals > 0))
        return significant(value, 4, "");
    const double power = pow(10, fmax(0, decimals));
    return numeral_fixed(round(value * power) / power, (int)fmax(0, decimals));
}

numeral unit_after(double value, const char *unit)
{
    const bool is_word = !unit[strspn(unit, "abcdefghijklmnopqrstuvwxyz")];
    const bool spelt_out =
        (is_word && strlen(unit) > 3 && !strstr(unit, "mol")) || strcmp(unit, "day") == 0;
    numeral word;
    snprintf(word.text, sizeof word.text, "%s%s", unit + (strncmp(unit, "1/", 2) == 0),
             spelt_out && value != 1 ? "s" : "");
    /* A raised digit takes two bytes, as the caret and the digit do. */
    for (char *power = word.text; (power = strchr(power, '^')); power++) {
        if ((power[1] != '2' && power[1] != '3') || isdigit((unsigned char)power[2]))
            continue;
        const char *raised = power[1] == '2' ? "²" : "³";
        power[0] = raised[0];
        power[1] = raised[1];
    }
    return word;
}

quantity_text quantity_in_words(double value, const char *unit)
{
    const bool bare = !*unit || isnan(value);
    quantity_text words;
    snprintf(words.text, sizeof words.text, "%s%s%s", numeral_brief(value).text, bare ? "" : " ",
             bare ? "" : unit_after(value, unit).text);
    return words;
}

double numeral_step(double value)
{
    const double power = pow(10, floor(log10(value)));
    const double lead = value / power * (1 - 1e-9);
    return power * (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10);
}
