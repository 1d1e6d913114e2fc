/* Reads dates as programs and spreadsheets write them, and finds the order of their day and month
 * from the column as a whole. */
#include "model/calendar.h"

#include "base/array.h"
#include "model/heading.h"

#include <math.h>
#include <string.h>
#include <time.h>

enum { MONTHS = 12, FIRST_SHORT_YEAR = 1950, CENTURY = 100, LATEST_ZONE = 14 };

/* In English, German, French, Spanish, Italian and Dutch. */
static const char *const MONTH_NAMES[MONTHS] = {
    "jan january januar jän janv janvier ene enero gen gennaio januari",
    "feb february februar fév févr février febrero febbraio februari",
    "mar march mär märz mrz mars marzo mrt maart",
    "apr april avr avril abr abril aprile",
    "may mai mayo mag maggio mei",
    "jun june juni juin junio giu giugno",
    "jul july juli juil juillet julio lug luglio",
    "aug august août ago agosto augustus",
    "sep sept september septembre septiembre set settembre",
    "oct october okt oktober octobre octubre ott ottobre",
    "nov november novembre noviembre",
    "dec december dez dezember déc décembre dic diciembre dicembre"};
static const char WEEKDAYS[] =
    "monday tuesday wednesday thursday friday saturday sunday mon tue wed "
    "thu fri sat sun montag dienstag mittwoch donnerstag freitag samstag "
    "sonntag mo di mi do fr sa so";
static const char FILLERS[] = "st nd rd th of de 年 月 日";

/* The parts of a date, as they are written. */
typedef struct {
    int value[3];
    size_t digits[3]; /* 0 for the name of a month */
    size_t count;
    bool dotted;
} date_parts;

static int month_named(span word)
{
    for (int month = 0; month < MONTHS; month++)
        if (span_position(word, MONTH_NAMES[month]) >= 0)
            return month + 1;
    return 0;
}

static bool take_part(span *text, date_parts *parts)
{
    const span digits = span_digits(*text), word = span_letters(*text);
    const bool is_compact = parts->count == 0 && digits.length == strlen("20240301");

    if (is_compact) {
        const int all = (int)span_whole(digits);
        *parts = (date_parts){{all / 10000, all / 100 % 100, all % 100}, {4, 2, 2}, .count = 3};
    } else if (digits.length || month_named(word)) {
        if (digits.length > 4 || span_at(*text, digits.length) == ':')
            return false;
        parts->value[parts->count] = digits.length ? (int)span_whole(digits) : month_named(word);
        parts->digits[parts->count++] = digits.length;
    } else if (!word.length || span_position(word, parts->count ? FILLERS : WEEKDAYS) < 0) {
        return false;
    }
    *text = span_after(*text, digits.length + word.length);
    return true;
}

/* Leaves what follows the date. */
static date_parts take_parts(span *text)
{
    date_parts parts = {0};

    while (parts.count < 3 && take_part(text, &parts)) {
        parts.dotted |= parts.count == 1 && span_at(*text, 0) == '.';
        if (span_is(span_letters(*text), "日"))
            *text = span_after(*text, strlen("日"));
        while (text->length && strchr(parts.count < 3 ? "-/., " : "., ", text->start[0]))
            *text = span_after(*text, 1);
    }
    return parts;
}

static bool arrange(const date_parts *parts, date_order order, struct tm *date)
{
    static const size_t places[][3] = {
        [DAY_FIRST] = {0, 1, 2}, [MONTH_FIRST] = {1, 0, 2}, [YEAR_FIRST] = {2, 1, 0}};
    const size_t *digits = parts->digits;

    if (parts->count == 2 && (digits[0] == 4) != (digits[1] == 4) &&
        !(parts->dotted && digits[0])) {
        const size_t year = digits[1] == 4;
        *date =
            (struct tm){.tm_year = parts->value[year], .tm_mon = parts->value[!year], .tm_mday = 1};
        return true;
    }
    if (digits[0] == 4)
        order = YEAR_FIRST;
    else if (!digits[0])
        order = MONTH_FIRST;
    else if ((order == YEAR_FIRST && digits[2] == 4) || !digits[1])
        order = DAY_FIRST;
    const size_t day = places[order][0], month = places[order][1], year = places[order][2];
    if (parts->count < 3 || !digits[day] || (digits[year] != 2 && digits[year] != 4))
        return false;
    const int late = (parts->value[year] + CENTURY - FIRST_SHORT_YEAR % CENTURY) % CENTURY;
    *date = (struct tm){.tm_year = digits[year] == 4 ? parts->value[year] : FIRST_SHORT_YEAR + late,
                        .tm_mon = parts->value[month],
                        .tm_mday = parts->value[day]};
    return true;
}

/* Cuts Z, UTC or +01:00 off the end, and gives how far ahead of UTC that is. */
static bool take_zone(span *clock, int *seconds)
{
    size_t at = 0;
    while (at < clock->length && !strchr("+-ZzUuGg", clock->start[at]))
        at++;
    span zone = span_after(*clock, at);
    *clock = span_trim((span){clock->start, at});
    if (span_position(span_letters(zone), "z utc gmt uhr") >= 0)
        zone = span_after(zone, span_letters(zone).length);
    *seconds = 0;
    if (!zone.length)
        return true;
    span hours = span_digits(span_after(zone, 1));
    hours.length = hours.length > 2 ? 2 : hours.length;
    span minutes = span_after(zone, 1 + hours.length);
    minutes = span_after(minutes, span_at(minutes, 0) == ':');
    if (!strchr("+-", zone.start[0]) || !hours.length || span_whole(hours) > LATEST_ZONE ||
        (minutes.length && (minutes.length != 2 || span_digits(minutes).length != 2)))
        return false;
    *seconds = (zone.start[0] == '-' ? -60 : 60) *
               (60 * (int)span_whole(hours) + (int)span_whole(minutes));
    return true;
}

static bool add_clock(span clock, number *seconds)
{
    int ahead = 0;
    if (!take_zone(&clock, &ahead) || !ascii_is_digit(span_at(clock, 0)) ||
        cell_shape_of(clock).kind != CELL_CLOCK)
        return false;
    const number time = cell_value(clock, &(cell_reading){.time_unit = number_whole(1)}).size;
    *seconds = number_add(*seconds, number_add(time, number_whole(-ahead)));
    return time.value <= SECONDS_IN_A_DAY;
}

bool calendar_read(span text, date_order order, moment *read)
{
    const date_parts parts = take_parts(&text);
    struct tm date;

    if (!arrange(&parts, order, &date))
        return false;
    date.tm_year -= 1900;
    date.tm_mon--;
    const struct tm written = date;
    *read = (moment){number_whole(timegm(&date)), text.length > 0};
    if (date.tm_mon != written.tm_mon || date.tm_mday != written.tm_mday)
        return false;
    return !text.length ||
           add_clock(span_after(text, strchr("Tt_", text.start[0]) != NULL), &read->seconds);
}

bool calendar_is_date(span text)
{
    moment read;
    for (date_order order = 0; order < DATE_ORDERS; order++)
        if (calendar_read(text, order, &read))
            return true;
    return false;
}

/* ---- Columns ---- */

void dates_note(date_survey *seen, span cell, uint32_t line)
{
    for (date_order order = 0; order < DATE_ORDERS; order++) {
        moment read = {0};
        if (!seen->unfit[order].line && !calendar_read(cell, order, &read))
            cell_keep(&seen->unfit[order], cell, line);
        seen->last[order] = read.seconds.value;
        if (!seen->count)
            seen->first[order] = read.seconds.value;
    }
    if (!seen->count++)
        seen->first_line = line;
    /* Nobody who puts the month first writes dots. */
    span rest = cell;
    if (!seen->doubtful.line && seen->last[DAY_FIRST] != seen->last[MONTH_FIRST] &&
        !take_parts(&rest).dotted)
        cell_keep(&seen->doubtful, cell, line);
}

static double length_of(const date_survey *seen, date_order order)
{
    return fabs(seen->last[order] - seen->first[order]);
}

bool dates_settle(const date_survey *seen, const sheet *from, const char *cure, date_order *order)
{
    const kept_cell *unfit = seen->unfit;
    const bool is_given = *order != DATE_ORDERS;

    if (!is_given) /* the one that fits, or that goes on fitting for longer */
        *order = unfit[DAY_FIRST].line && (!unfit[MONTH_FIRST].line ||
                                           unfit[MONTH_FIRST].line > unfit[DAY_FIRST].line)
                     ? MONTH_FIRST
                     : DAY_FIRST;
    if (unfit[*order].line)
        return SHEET_REFUSE(from, unfit[*order].line,
                            "\"%.*s\" is not a date with its year, written like the others\n"
                            "  correct it, or write all dates as 2024-03-31 08:30",
                            SHOWN(kept_text(&unfit[*order])));
    if (is_given)
        return true;
    if (!unfit[DAY_FIRST].line && !unfit[MONTH_FIRST].line && seen->doubtful.line)
        return SHEET_REFUSE(from, seen->doubtful.line,
                            "\"%.*s\" could have the day or the month first\n  %s",
                            SHOWN(kept_text(&seen->doubtful)), cure);
    /* 24-03-01, 24-03-02 are days, though they would also be years. */
    return unfit[YEAR_FIRST].line ||
           length_of(seen, YEAR_FIRST) >= length_of(seen, *order) / MONTHS ||
           SHEET_REFUSE(from, seen->first_line,
                        "the year has two digits, and could stand first or last\n  %s", cure);
}

static bool is_time_of_day(span heading)
{
    return !heading.length ||
           span_position(heading_name(heading), "time zeit hour heure hora ora tijd tid") >= 0 ||
           heading_has_word(heading, "clock uhrzeit arrival utc gmt local");
}

bool dates_read_row(const sheet *from, const sheet_row *row, size_t column, span next_heading,
                    size_t apart, date_order order, number *seconds)
{
    const span cell = row_cell(row, column), next = row_cell(row, column + 1);
    moment read = {0};

    if (!calendar_read(cell, order, &read))
        return SHEET_REFUSE(from, row->line,
                            "\"%.*s\" is not a date, though other rows have one\n"
                            "  correct it, or delete the row",
                            SHOWN(cell));
    *seconds = read.seconds;
    if (read.has_clock)
        return true;
    if (column + 1 != apart && is_time_of_day(next_heading) &&
        (next_heading.length || cell_shape_of(next).kind == CELL_CLOCK))
        return add_clock(next, seconds) ||
               SHEET_REFUSE(from, row->line,
                            "\"%.*s\" beside the date is not a time of day\n"
                            "  write it as 8:30, or give that column another heading",
                            SHOWN(next));
    for (size_t i = 0; i < row->count; i++)
        if (i != apart && cell_shape_of(row->cells[i]).kind == CELL_CLOCK)
            return SHEET_REFUSE(from, row->line,
                                "\"%.*s\" may or may not be the time of day of \"%.*s\"\n"
                                "  put that just after the date, under the heading Time; or write "
                                "the date with its time, as 2024-03-31 00:00",
                                SHOWN(row->cells[i]), SHOWN(cell));
    return true;
}
