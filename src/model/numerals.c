/* What the bare numbers of a column show together: that they may be thousands, or clock times. */
#include "model/numerals.h"

#include "model/heading.h"

#include <math.h>

enum { LAST_HOUR = 24, HUNDRED = 100, THOUSAND = 1000, LEAP = 10 };

static const char CLOCK_WORDS[] = "clock uhr uhrzeit tageszeit horaire orario ora tijdstip klokken "
                                  "klockan klockslag kl klo kellonaika godzina hhmm";

static bool is_sixtieths(span digits)
{
    return digits.length == 2 && digits.start[0] <= '5';
}

void numerals_note(numeral_habits *seen, span cell, cell_shape shape)
{
    seen->count++;
    const span digits = span_digits(cell);
    number whole;
    if (shape.kind != CELL_NUMBER || !number_take(&(span){digits.start, digits.length}, &whole))
        return;
    if (shape.doubtful) {
        seen->largest_doubtful = fmax(seen->largest_doubtful, whole.value);
        seen->doubtful_ends_in_0 |= span_end(cell)[-1] == '0';
    } else if (digits.length == cell.length) {
        const bool packed = (digits.length == 3 || digits.length == 4) &&
                            is_sixtieths(span_after(digits, digits.length - 2)) &&
                            whole.value <= LAST_HOUR * HUNDRED;
        seen->largest_whole = fmax(seen->largest_whole, whole.value);
        seen->packed += packed;
        seen->padded |= packed && digits.length == 4 && digits.start[0] == '0';
        seen->dotted += whole.value <= LAST_HOUR;
    } else if (shape.decimal && whole.value <= LAST_HOUR) {
        /* A spreadsheet shows 8.30 as 8.3. */
        const span minutes = span_after(cell, digits.length + 1);
        seen->dotted += minutes.length <= 2 && span_at(minutes, 0) <= '5';
        seen->has_minutes |= is_sixtieths(minutes) && !span_is(minutes, "00");
    }
}

/* Any one sign alone is common among decimals, as in 1.250 beside 2. */
bool numerals_may_be_thousands(const numeral_habits *seen)
{
    const int signs = (seen->largest_whole >= HUNDRED) + seen->doubtful_ends_in_0 +
                      (seen->largest_whole >= LEAP * seen->largest_doubtful);
    return seen->largest_whole < THOUSAND && signs >= 2;
}

bool numerals_may_be_clocks(const numeral_habits *seen, span heading, bool are_instants)
{
    static const char time_words[] = "time zeit heure hora tijd tid arrival";
    const bool of_time = are_instants ? heading_has_word(heading, time_words)
                                      : span_position(heading, time_words) >= 0;
    const bool of_clock = heading_has_word(heading, CLOCK_WORDS) ||
                          (heading_has_word(heading, "time") && heading_has_word(heading, "day"));
    return (seen->packed == seen->count && (seen->padded || of_clock)) ||
           (seen->dotted == seen->count && seen->has_minutes && (of_clock || of_time));
}
