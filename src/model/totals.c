/* Tells totals from values: by their labels, and by what they add up to. */
#include "model/totals.h"

#include "model/heading.h"

#include <math.h>
#include <string.h>

/* With fewer values than these, one is too often the sum of the others by chance. */
enum { FEWEST_BEFORE_LEAP = 6, FEWEST_BEFORE_LABEL = 3 };

/* Spreadsheets round what they show, so a total matches only so well. */
static const double SUM_TOLERANCE = 1e-3, MEAN_TOLERANCE = 1e-2;
static const double LEAP = 2.5;

#define MEANS "mean average avg mittelwert durchschnitt moyenne promedio gemiddelde"
#define SUMS                                                                                        \
    "total totals subtotal sum summe gesamt gesamtergebnis gesamtsumme insgesamt "                  \
    "zwischensumme somme totale totaal eindtotaal totalt summa suma razem celkem toplam yhteensä " \
    "Итого итого Всего всего 合計 合计 总计 総計 합계"
static const char TOTALS[] = SUMS " " MEANS " median media count";

bool totals_are_named(span text)
{
    return heading_has_word(text, TOTALS);
}

bool row_is_total(const sheet_row *row, size_t column)
{
    for (size_t i = 0; i < row->count; i++) {
        span label = row->cells[i];
        if (i == column || !label.length || ascii_is_digit(label.start[0]))
            continue;
        if (span_is(span_letters(label), "grand"))
            label = span_skip_spaces(span_after(label, strlen("grand")));
        const span word = span_letters(label);
        if (span_position(word, TOTALS) >= 0 &&
            !span_name(span_skip_spaces(span_after(label, word.length))).length)
            return true;
    }
    return false;
}

static bool is_near(double value, double wanted, double tolerance)
{
    return wanted > 0 && fabs(value - wanted) <= tolerance * wanted;
}

static bool is_mean(const running_total *so_far, double value)
{
    return so_far->count && is_near(value, so_far->sum / (double)so_far->count, MEAN_TOLERANCE);
}

bool totals_match(const running_total *all, double value)
{
    return is_near(value, all->sum, SUM_TOLERANCE) || is_mean(all, value);
}

/* The first cell before the column that is not empty. */
static span label_of(const sheet_row *row, size_t column)
{
    size_t i = 0;
    while (i < column && !row->cells[i].length)
        i++;
    return i < column ? row->cells[i] : (span){"", 0};
}

/* Labels such as A, B, C or car 1, car 2 make a series, which a total's would break. */
static bool is_odd(span label, size_t length_of_neighbour)
{
    return label.length != length_of_neighbour && span_letters(label).length;
}

static bool may_be_sum(const running_total *so_far, const sheet_row *row, span label, double value,
                       bool is_last)
{
    if (!is_near(value, so_far->sum, SUM_TOLERANCE))
        return false;
    if (heading_has_word(row->written, SUMS) && label.length != so_far->label_length)
        return true;
    if (heading_has_word(label, "ergebnis result") && label.length > so_far->label_length)
        return true;
    return is_last && so_far->count >= 2 &&
           (row->after_blank || row->filled < so_far->fewest_filled ||
            (so_far->count >= FEWEST_BEFORE_LEAP &&
             value > LEAP * fmax(so_far->first, so_far->largest)) ||
            (so_far->nonzero >= FEWEST_BEFORE_LABEL && is_odd(label, so_far->label_length)));
}

static bool may_be_mean(const running_total *so_far, const sheet_row *row, span label, double value,
                        bool is_last)
{
    return so_far->count >= 2 && is_mean(so_far, value) &&
           (heading_has_word(label, MEANS) ||
            (is_last && row->after_blank && row->filled < so_far->fewest_filled));
}

static bool refuse(const sheet *from, uint32_t line, double value, const char *what)
{
    return SHEET_REFUSE(from, line,
                        "%.9g is the %s it, and may not be a value itself\n"
                        "  delete such rows; if it is a value, write a + before it",
                        value, what);
}

bool totals_add(running_total *so_far, const sheet *from, const sheet_row *row, size_t column,
                double value, bool is_last)
{
    const span label = label_of(row, column);
    const bool vouched = span_at(row_cell(row, column), 0) == '+';
    if (!vouched && may_be_sum(so_far, row, label, value, is_last))
        return refuse(from, row->line, value, "sum of the values above");
    if (!vouched && may_be_mean(so_far, row, label, value, is_last))
        return refuse(from, row->line, value, "mean of the values above");

    if (!so_far->count) {
        so_far->first = value;
        so_far->fewest_filled = row->filled;
        so_far->odd_first = !vouched && span_letters(label).length ? row->line : 0;
    } else {
        so_far->largest = fmax(so_far->largest, value);
    }
    if (so_far->count++ == 1 && label.length == so_far->label_length)
        so_far->odd_first = 0;
    so_far->nonzero += value != 0;
    so_far->sum += value;
    so_far->label_length = label.length;
    if (row->filled < so_far->fewest_filled)
        so_far->fewest_filled = row->filled;
    return !is_last || !so_far->odd_first || so_far->nonzero <= FEWEST_BEFORE_LABEL ||
           !is_near(so_far->first, so_far->sum - so_far->first, SUM_TOLERANCE) ||
           refuse(from, so_far->odd_first, so_far->first, "sum of the values below");
}
