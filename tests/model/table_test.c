/* Times from CSV files as spreadsheets save them: the clean result, or a message with the line. */
#include "model/sheets.h"
#include "model/table.h"

#include <sys/stat.h>
#include <unistd.h>

static const throng_key_def KEY = {.name = "times", .type = THRONG_KEY_TIMES_FILE};

/* The times in seconds, or else the message. */
static const char *read_with(const char *model_text, const char *value)
{
    static char text[THRONG_MESSAGE_SIZE];
    throng_model *model = load(model_text);
    throng_times times = {0};
    text[0] = '\0';
    if (table_read_times(throng_model_section(model, 0), &KEY, span_of(value), &times)) {
        for (size_t i = 0; i < times.count && i < 20; i++)
            snprintf(text + strlen(text), sizeof text - strlen(text), "%s%.12g", i ? " " : "",
                     (double)times.items[i] / SECOND);
    } else {
        const throng_error *failure = throng_failure(throng_model_sim(model));
        assert_int_equal(failure->status, THRONG_BAD_MODEL);
        assert_contains(failure->message, "\n  ");
        snprintf(text, sizeof text, "%s", failure->message);
    }
    throng_model_destroy(model);
    return text;
}

static const char *times_in(const char *sheet, const char *value)
{
    write_sheet(sheet);
    return read_with(GADGET(""), value);
}

#define assert_times(sheet, expected) assert_string_equal(times_in((sheet), "d.csv"), (expected))
#define assert_fault(sheet, part) assert_contains(times_in((sheet), "d.csv"), (part))

TEST(line_ends_marks_and_quotes_change_nothing)
{
    assert_times("0\n10\n30\n", "0 10 30");
    assert_times("\uFEFF0\r\n10\r\n30", "0 10 30");
    assert_times("Time\r0\r10\r30\r", "0 10 30");
    assert_times("\"Time\",\"Note\"\n\"0\",\"a, \"\"b\"\"\nc\"\n\" 10 \",5\" pipe\n30,\n",
                 "0 10 30");
    assert_times("\n\n0\n\n,,\n  10\u00A0\n\n30\n\n\n", "0 10 30");
    assert_times("0\n+1e1\n3.0E+01\n", "0 10 30");
}

TEST(unicode_text_and_windows_1252_are_read)
{
    static const uint16_t wide[] = u"\uFEFFZeit (\u00B5s)\tOrt\r\n1500000,0\tK\u00F6ln\r\n";
    write_bytes("d.csv", (const char *)wide, sizeof wide - sizeof *wide);
    assert_string_equal(read_with(GADGET(""), "d.csv"), "1.5");
    assert_times("Arriv\xE9"
                 "es \x96 lundi\nDur\xE9"
                 "e (\xB5s)\n2000000\n",
                 "2");
    assert_string_equal(times_in("n,Dur\xE9"
                                 "e\n1,7\n",
                                 "d.csv, DURÉE"),
                        "7");
    write_bytes("d.csv", "PK\3\4\0\0", 6);
    assert_contains(read_with(GADGET(""), "d.csv"), "d.csv:1: this is a workbook");
}

TEST(semicolons_make_the_comma_a_decimal_mark)
{
    assert_times("Zeit;Ort\n0,5;a\n1,250;b, c\n", "0.5 1.25");
    assert_times("1,5;2\n2,5;3\n", "1.5 2.5");
    assert_times("sep=;\n1,5\n2\n", "1.5 2");
    assert_times("Arrivals, Monday\n1,5;\n1.200,5;\n2.000;\n", "1.5 1200.5 2000");
    assert_times("t;n\n1.5;a\n2.125;b\n", "1.5 2.125");
    assert_times("t,n\n1,late; called\n2,early; left\n", "1 2");
    assert_times("t\tn\n1,5\ta\n2,125\tb\n", "1.5 2.125");
    assert_times("\"1,5\"\n\"2,25\"\n", "1.5 2.25");
}

TEST(thousands_are_read_where_the_column_shows_what_they_are)
{
    assert_times("t\n999.5\n\"1,200\"\n\"1,234,567.5\"\n", "999.5 1200 1234567.5");
    assert_times("t;n\n1 200,5;a\n2\u202F000;b\n3'000.5;c\n", "1200.5 2000 3000.5");
    assert_times("t,n\n950,0.5\n\"1,200\",1\n", "950 1200");
    assert_fault("t\n950\n\"1,200\"\n", "d.csv:3: the comma in \"1,200\" could mark");
    assert_fault("t;n\n950;a\n1.200;b\n", "d.csv:3: the point in \"1.200\" could mark");
    assert_fault("100 200\n150 300\n", "d.csv:1: \"100 200\" could be one number or two");
}

TEST(a_comma_that_could_split_a_number_is_refused)
{
    assert_fault("1,5\n2,5\n", "d.csv:1: in \"1,5\", a comma could");
    assert_fault("Time\n1\n2,5\n", "d.csv:3: in \"2,5\"");
    assert_fault("Arrivals, Monday\n1,5\n2,5\n", "d.csv:2: in \"1,5\"");
    assert_fault("Time,Note\n900,a\n1,200,b\n", "d.csv:3: in \"1,200,b\"");
    assert_times("Time,Size\n1,5\n2,5\n", "1 2");
    assert_times("1,5,a\n2,5,b\n", "1 2");
    assert_times("1, 5\n2, 5\n", "1 2");
    assert_times("1,5\n2.5,5\n", "1 2.5");
    assert_times("sep=,\n1,5\n2,5\n", "1 2");
}

TEST(titles_totals_and_notes_are_passed_over)
{
    assert_times("Arrivals 2024,,\n2024-03-01,,\n24 hour log,,\n,,\nTime,a,b\n1,x,y\n2,x,y\n",
                 "1 2");
    assert_times("2024\nTime\n1\n2\n", "1 2");
    assert_times("Title\n\n,Time,Note\n,1,a\n,2,b\n", "1 2");
    assert_times("Time,n\n1,5\n2,6\nTotal,11\nMean,5.5\n", "1 2");
    assert_times("Time,n\n1,a\n2,b\n3,Total\n", "1 2");
    assert_times("Time\n1\n2\n\nFrom the gate's log\n", "1 2");
    assert_times("Time,Who\n1,Count Basie\n2,Max\n", "1 2");
    assert_times("2024\n2030\n", "2024 2030");
    assert_string_equal(times_in("Who,Time\nAnn,1\nBo,2\nTotal:,3\nMax,2\n", "d.csv, 2"), "1 2");
}

TEST(what_could_be_a_title_or_a_total_is_refused)
{
    assert_fault("2024\n\n3000\n4000\n", "d.csv:1: the year on this line");
    assert_fault("2024\n1\n2\n", "d.csv:2: \"1\" is earlier than the time on line 1");
    assert_fault("Time\n1\n2\n4\n\n7\n", "d.csv:6: 7 is the sum");
    assert_fault("Time,n\n1,a\n2,Total\n3,b\n", "d.csv:3: this row looks like a total");
    assert_fault("Time\n1\n2\nTotal\n3\n", "d.csv:4: \"Total\" is not a number");
    assert_times("0\n10\n30\n40\n", "0 10 30 40");
}

#define BY_NAME(rows) times_in("Name,Time\n" rows, "d.csv, Time")

TEST(a_total_is_never_read_as_a_value)
{
    assert_string_equal(BY_NAME("Total,10\nAnn,1\nBob,2\nEve,7\n"), "1 2 7");
    assert_string_equal(BY_NAME("a,1.5\nb,2.5\nc,5\nGesamtergebnis,9\n"), "1.5 2.5 5");
    assert_contains(BY_NAME("Total,1\nAnn,2\nBob,7\n"), "d.csv:2: this row is labelled as a total");
    assert_contains(BY_NAME("A,1\nA,2\nA Total,3\nB,4\nB Total,4\n"), "d.csv:4: 3 is the sum");
    assert_contains(BY_NAME("A,1\nA Ergebnis,1\nB,4\n"), "d.csv:3: 1 is the sum");
    assert_contains(BY_NAME("a,1.5\nb,2.5\nc,5\nÖsszesen,9\n"), "d.csv:5: 9 is the sum");
    assert_contains(BY_NAME("a,3\nb,3\nAverage wait,3\n"), "d.csv:4: 3 is the mean");
    assert_contains(BY_NAME("A,1\nA,2\nA Average,1.5\nB,4\nB,7\n"), "d.csv:4: 1.5 is the mean");
    write_sheet("Name,Time\nAll,9\na,1.5\nb,2.5\nc,5\n");
    assert_refused(GADGET("value = empirical(\"d.csv\", 2)"), "d.csv:2: 9 is the sum");
}

TEST(a_value_that_only_resembles_a_total_is_kept)
{
    assert_string_equal(BY_NAME("Ann,1\nBob,2\nCarla,3\n"), "1 2 3");
    assert_string_equal(BY_NAME("A,5\nB,10\nC,15\nD,30\n"), "5 10 15 30");
    assert_string_equal(BY_NAME("Ann,5\nBob,10\nEve,15\nCarla,+30\n"), "5 10 15 30");
    assert_string_equal(BY_NAME("Phone,5\nSocial media,5\n"), "5 5");
    assert_string_equal(BY_NAME("Hernia,60\nTotal hip replacement,120\n"), "60 120");
}

TEST(three_decimals_beside_hundreds_may_be_thousands)
{
    assert_fault("Dauer\n950\n1.200\n", "d.csv:3: the point in \"1.200\" could mark");
    assert_fault("Dauer\tx\n950\t1\n1.234\t1\n", "d.csv:3: the point in \"1.234\" could mark");
    assert_fault("Time;x\n45;1\n1,200;1\n", "d.csv:3: the comma in \"1,200\" could mark");
    assert_times("Time\n0\n1.200\n2.500\n", "0 1.2 2.5");
    assert_times("Time\n1.250\n2\n3.125\n", "1.25 2 3.125");
    assert_times("Time\n12.345\n100\n250.125\n", "12.345 100 250.125");
    assert_times("Time\n0.5\n1.200\n950\n", "0.5 1.2 950");
}

TEST(clock_times_without_a_colon_are_refused)
{
    assert_fault("Uhrzeit;x\n8.30;1\n9.15;2\n", "d.csv:2: \"8.30\" could be a clock time");
    assert_fault("Uhrzeit;x\n8,3;1\n9,15;2\n10;2\n", "d.csv:2: \"8,3\" could be a clock time");
    assert_fault("Arrival\n0830\n1045\n", "d.csv:2: \"0830\" could be a clock time");
    assert_fault("Clock\n830\n1045\n", "d.csv:2: \"830\" could be a clock time");
    assert_times("Clock\n8.30\n9.75\n", "8.3 9.75");
    assert_times("Clock (s)\n0830\n", "830");
    assert_times("Arrival\n830\n1045\n", "830 1045");
}

TEST(times_of_day_on_several_dates_are_refused)
{
    assert_contains(BY_NAME("05/01/2024,8:30:00\n05/01/2024,9:30:00\n08/01/2024,10:35:00\n"),
                    "d.csv:4: the day is \"08/01/2024\" here but \"05/01/2024\" on line 2");
    assert_fault("Time,Day\n8:30:00,Mon\n9:00:00,Tue\n", "d.csv:3: the day is \"Tue\"");
    assert_string_equal(BY_NAME("2024-01-05 1:00,1:00:00\n2024-01-05 2:00,2:00:00\n"), "3600 7200");
    assert_string_equal(BY_NAME("2024-01-05,1:00:00\n2024-01-06,25:00:00\n"), "3600 90000");
    assert_string_equal(BY_NAME("1961-01-05,1:00:00\n1987-03-09,2:00:00\n"), "3600 7200");
    assert_string_equal(BY_NAME("2024-01-05,10\n2024-01-06,2000\n"), "10 2000");
    write_sheet("Date,Length\n2024-01-05,0:02:00\n2024-01-06,0:04:00\n");
    throng_model *model = load(GADGET("delay = empirical(\"d.csv\", 2)"));
    assert_close(throng_formula_mean(first_gadget(model)->delay), 180, 0);
    throng_model_destroy(model);
}

TEST(a_spoilt_value_is_never_skipped)
{
    assert_fault("Time\n1O\n20\n", "d.csv:2: \"1O\" is not a number");
    assert_fault("about 5\n20\n", "d.csv:1: \"about 5\"");
    assert_times("Gate 5\n20\n", "20");
    assert_fault("Time\n#N/A\n20\n", "d.csv:2: \"#N/A\"");
    assert_fault("Time,n\nlate,3\n20,4\n", "d.csv:2: \"late\"");
    assert_fault("Time\r\n1\r\nabc\r\n2\r\n", "d.csv:3: \"abc\"");
    assert_fault("Time\n1\n2\nabc\n", "d.csv:4: \"abc\"");
    assert_fault("Time,n\n1,\"a\nb\"\n,c\n3,d\n", "d.csv:4: the row has no value");
    assert_fault("Time,n\n1,\"a\n2,b\n3,c\n", "d.csv:2: a quotation mark");
    assert_fault("Time,n\n1,\"a\n2,\"b\"\n3,c\n", "d.csv:2: a quotation mark");
    assert_fault("Time\n1\n\"\033[2J\"\n2\n", "\" [2J\"");
    assert_fault("Time\n-1\n", "d.csv:2: the time \"-1\" is negative");
    assert_fault("Time\n1e30\n", "d.csv:2: the time 1e+30 s does not fit");
    assert_fault("Time\n5\n3\n", "d.csv:3: \"3\" is earlier than the time on line 2");
    assert_fault("Time\n", "column 1 has no numbers");
    assert_fault("", "column 1 has no numbers");
}

TEST(a_unit_in_the_heading_applies)
{
    static const char *const minutes[] = {
        "Time (min)",    "TIME [Minutes]",  "time_min",
        "t/min",         "Time in minutes", "Minutes since opening",
        "timeMin",       "時間（min）",     "min",
        "\"Time, min\"", "Time\n(min)",     "\"Time\n(min)\""};
    for (size_t i = 0; i < COUNT_OF(minutes); i++) {
        char sheet[64];
        snprintf(sheet, sizeof sheet, "%s\n1\n2.5\n", minutes[i]);
        assert_times(sheet, "60 150");
    }
    assert_times("Time in system\n1\n", "1");
    assert_times("Monday's gate C\n1\n", "1");
    write_sheet("Time\n2\n");
    assert_string_equal(read_with(GADGET("[run]\ntime_unit = min\ntick = 1 ns"), "d.csv"), "120");
}

TEST(a_unit_that_is_in_doubt_is_refused)
{
    assert_fault("Zeit (Std)\n1\n", "d.csv:1: \"Std\" in the heading is not a known unit");
    assert_fault("Zeit in Minuten\n1\n", "d.csv:1: \"Minuten\" in");
    assert_fault("Day 1 arrivals\n1\n", "d.csv:1: \"Day\" in \"Day 1 arrivals\" may or may not");
    assert_fault("All times in minutes\nTime\n1\n", "d.csv:1: \"minutes\" on this line");
    assert_fault("TIME_H\n1\n", "d.csv:1: \"H\" in");
    assert_fault("time_m\n1\n", "d.csv:1: \"m\" in");
    assert_fault("time_min\nobserved\n1\n", "d.csv:1: \"min\" on this line");
    assert_fault("Arrivals in week 3\n1\n", "d.csv:1: \"week\" in");
    assert_fault("Gate 1, in minutes\nTime\n1\n", "d.csv:1: \"minutes\" on this line");
    assert_fault("Time (m)\n1\n", "d.csv:2: \"1\" is a length here");
    assert_fault("Time,Unit\n1,min\n", "d.csv:1: the units are in a column");
    assert_fault("Time\n5 min\n700\n", "d.csv:3: \"700\" is a bare number, but line 2 has a time");
    assert_times("Arrivals on day 1\nTime\n1\n", "1");
}

TEST(cells_may_hold_units_and_clock_times)
{
    assert_times("0\n90 s\n2min\n1 h 30 min\n", "0 90 120 5400");
    assert_times("Time of day\n8:30:15\n08:30:15.25\n1:00 PM\n25:00:00\n",
                 "30615 30615.25 46800 90000");
    assert_times("12:30 am\n12:30:00 p.m.\n", "1800 45000");
    assert_times("Time (hh:mm)\n8:30\n", "30600");
    assert_times("Time (mm:ss)\n8:30\n", "510");
    assert_times("08:30.5\n", "510.5");
    assert_fault("Time\n8:30\n", "d.csv:2: \"8:30\" could be hours and minutes");
    assert_fault("Time\n8:75:00\n9:00:00\n", "d.csv:2: \"8:75:00\" is not");
}

TEST(dates_count_from_the_first_midnight_or_are_refused)
{
    assert_times("Time\n2024-02-28 08:30:00\n2024-03-01T09:00Z\n", "30600 205200");
    assert_times("1.2.2024\nDatum;Zeit;Wer\n28.02.2024;8:30;a\n01.03.2024;9:00;b\n",
                 "30600 205200");
    assert_times("2024-03-01\nTime\n10\n", "10");
    assert_fault("Time\n1/3/2024 8:30\n", "could have the day or the month first");
    assert_fault("Date,Who,At\n2024-03-01,a,8:30:00\n", "may or may not be the time of day");
    assert_fault("Date,Service\n2024-03-01,0:05:00\n", "may or may not be the time of day");
    assert_fault("Time\n2024-02-28\n2024-02-30\n", "d.csv:3: \"2024-02-30\" is not a date");
    assert_fault("Zeit;n\n01. Mai;a\n2;b\n", "d.csv:2: \"01. Mai\" is a date");
    assert_fault("Zeit;n\n1;a\n01.05.2024;b\n", "d.csv:3: \"01.05.2024\" is a date");
}

TEST(a_time_that_may_be_a_clock_or_is_missing_is_refused)
{
    assert_fault("Time\n8.30\n9.15\n", "d.csv:2: \"8.30\" could be a clock time");
    assert_times("Time (s)\n8.30\n9.15\n", "8.3 9.15");
    assert_times("Time\n8.30\n9.75\n", "8.3 9.75");
    assert_fault("Time,Who\n,Ann\n20,Bob\n", "d.csv:2: the row has no value");
    assert_fault(",5\n20,6\n", "d.csv:1: the row has no value");
    assert_times("Time,Length\n,(m)\n20,4\n", "20");
}

TEST(a_column_is_chosen_by_heading_or_number)
{
    static const char sheet[] = "Log\nID,Arrival (min),Exit\n1,2,300\n2,3,400\n";
    assert_string_equal(times_in(sheet, "d.csv, arrival"), "120 180");
    assert_string_equal(times_in(sheet, "\"d.csv\", “Arrival (min)”"), "120 180");
    assert_string_equal(times_in("Exit\nID,Exit\n1,30\n", "d.csv, Exit"), "30");
    assert_string_equal(times_in(sheet, "d.csv,3"), "300 400");
    assert_contains(times_in(sheet, "d.csv"), "d.csv:2: the first column seems only to number");
    assert_contains(times_in(sheet, "d.csv, Entry"), "or one of: ID,Arrival (min),Exit");
    assert_contains(times_in("\"a\nb\",c\n1,2\n", "d.csv, x"), "one of: \"a b\",c");
    assert_contains(times_in(sheet, "d.csv, 0"), "`0` is not a column");
    assert_contains(times_in(sheet, "d.csv, 4"), "column 4 has no numbers");
    assert_contains(times_in("a,a\n1,2\n", "d.csv, a"), "columns 1 and 2 are both");
    assert_fault(",Time\n0,5\n1,7\n", "only to number the rows");
}

TEST(a_file_is_found_beside_the_model_and_recorded_once)
{
    assert_int_equal(mkdir("sub", 0700), 0);
    write_file("sub/d.csv", "\uFEFF1\n");
    write_file("sub/m.ini", GADGET("value = empirical(\"d.csv\") + empirical(\"d.csv\", 1)"));
    const throng_load_options options = {.kinds = GADGET_KINDS, .engine = THRONG_FIBERS};
    throng_error error = {0};
    throng_model *model = throng_model_load("sub/m.ini", &options, &error);
    assert_non_null(model);
    const throng_data_file *file = throng_model_data_file(model, 0);
    assert_string_equal(file->name, "d.csv");
    assert_int_equal(file->size, 5);
    assert_memory_equal(file->bytes, "\uFEFF1\n", 5);
    assert_null(throng_model_data_file(model, 1));
    throng_model_destroy(model);
    assert_contains(read_with(GADGET(""), "d.csv"), "cannot read d.csv: No such file");
}

TEST(limits_are_refused_by_name)
{
    write_sheet("");
    assert_int_equal(truncate("d.csv", (64 << 20) + 1), 0);
    assert_contains(read_with(GADGET(""), "d.csv"), "larger than 64 MiB");
    char *wide = repeat("", "1,", "", "", 20000);
    assert_fault(wide, "d.csv:1: the row has more than 16,384 cells");
    free(wide);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(line_ends_marks_and_quotes_change_nothing),
        PROGRAM_TEST(unicode_text_and_windows_1252_are_read),
        PROGRAM_TEST(semicolons_make_the_comma_a_decimal_mark),
        PROGRAM_TEST(thousands_are_read_where_the_column_shows_what_they_are),
        PROGRAM_TEST(a_comma_that_could_split_a_number_is_refused),
        PROGRAM_TEST(titles_totals_and_notes_are_passed_over),
        PROGRAM_TEST(what_could_be_a_title_or_a_total_is_refused),
        PROGRAM_TEST(a_total_is_never_read_as_a_value),
        PROGRAM_TEST(a_value_that_only_resembles_a_total_is_kept),
        PROGRAM_TEST(three_decimals_beside_hundreds_may_be_thousands),
        PROGRAM_TEST(clock_times_without_a_colon_are_refused),
        PROGRAM_TEST(times_of_day_on_several_dates_are_refused),
        PROGRAM_TEST(a_spoilt_value_is_never_skipped),
        PROGRAM_TEST(a_unit_in_the_heading_applies),
        PROGRAM_TEST(a_unit_that_is_in_doubt_is_refused),
        PROGRAM_TEST(cells_may_hold_units_and_clock_times),
        PROGRAM_TEST(dates_count_from_the_first_midnight_or_are_refused),
        PROGRAM_TEST(a_time_that_may_be_a_clock_or_is_missing_is_refused),
        PROGRAM_TEST(a_column_is_chosen_by_heading_or_number),
        PROGRAM_TEST(a_file_is_found_beside_the_model_and_recorded_once),
        PROGRAM_TEST(limits_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
