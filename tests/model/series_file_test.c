/* Series from files as spreadsheets and loggers save them: the clean knots, or the cause. */
#include "model/series.h"
#include "support/program.h"
#include "support/trial.h"

#include <stdio.h>
#include <string.h>

/* Each knot as "day:value", or else the message. */
static const char *knots_of(const char *sheet, const char *keys)
{
    static char found[THRONG_MESSAGE_SIZE];
    char text[512];
    throng_error error = {0};
    write_file("d.csv", sheet);
    snprintf(text, sizeof text, "[run]\ntime_unit = day\n[series sst]\nfile = d.csv\n%s", keys);
    throng_model *model = throng_model_parse(
        "m.ini", text, strlen(text),
        &(throng_load_options){.kinds = throng_builtin_kinds(), .engine = THRONG_FIBERS}, &error);
    snprintf(found, sizeof found, "%s", error.message);
    if (!model) {
        assert_contains(found, "\n  ");
        return found;
    }
    const throng_series *series = throng_series_of(throng_model_find(model, "sst"));
    const double day = (double)throng_sim_settings(throng_model_sim(model))->ticks_per_unit;
    for (size_t i = 0; i < series->count; i++)
        snprintf(found + strlen(found), sizeof found - strlen(found), "%s%.9g:%.9g", i ? " " : "",
                 (double)series->knots[i].from / day, series->knots[i].value);
    throng_model_destroy(model);
    return found;
}

#define CLEAN "0:12.5 1:13 2:14.25"
#define assert_knots(sheet, keys, expected)                                                        \
    assert_string_equal(knots_of((sheet), (keys)), (expected))
#define assert_clean(sheet) assert_knots((sheet), "", CLEAN)
#define assert_fault(sheet, keys, part) assert_contains(knots_of((sheet), (keys)), (part))
#define DATED(a, b, c) "Date;T\n" a ";12,5\n" b ";13\n" c ";14,25\n"

TEST(layouts_change_nothing)
{
    assert_clean("0,12.5\n1,13\n2,14.25");
    assert_clean("t,sst,n\n,-,-\n0,12.5,1\n1,13,1\n2,14.25,1");
    assert_clean("\uFEFFDay,SST (°C)\r\n0,12.5\r\n\r\n1,13\r\n,\r\n2,14.25\r\n");
    assert_clean("Villefranche, point B;\n;\nTag;Temperatur "
                 "[°C]\n0;12,5\n1;13\n2;14,25\n;\nMittelwert;13,25\n");
    assert_clean("\tt\tT\n\t0\t12,5\n\t1\t13\n\t2\t14,25\nSource: buoy 4\n");
    assert_clean("Day,Salt,SST (degC),Note\n0,35,12.5,\n1,35,13,\"calm, clear\"\n2,36,14.25,\n");
    assert_clean("time,T\nUTC,degree_C\n2024-03-01T00:00:00Z,12.5\n2024-03-02T00:00:00Z,13\n2024-"
                 "03-03T00:00:00Z,14.25\n");
    assert_clean(
        "lat,lon\n43.7,7.3\n\ntime,t (°C)\n2024-03-01,12.5\n2024-03-02,13\n2024-03-03,14.25\n");
    assert_knots("No,Date,a,b\n1,2024-03-01,0,12.5\n2,2024-03-02,0,13\n3,2024-03-03,0,14.25\n",
                 "column = B", CLEAN);
    assert_knots("v,when\n12.5,0\n13,1\n14.25,2\n", "column = 1\ntime_column = when", CLEAN);
}

TEST(times_take_their_unit)
{
    assert_clean("Time (h),v\n0,12.5\n24,13\n48,14.25\n");
    assert_clean("Hour,v\n0,12.5\n24,13\n48,14.25\n");
    assert_clean("t,v\nh,m\n0,12.5\n24,13\n48,14.25\n");
    assert_clean("t,v\n0:00:00,12.5\n24:00:00,13\n2 days,14.25\n");
    assert_knots("Day of year,v\n60,12.5\n61,13\n62,14.25\n", "start = 60", CLEAN);
    assert_knots("Year,v\n1990,1\n1991,2\n", "start = 1990", "0:1 365:2");
    assert_fault("Month,v\n0,1\n1,2\n", "", "d.csv:1: months differ in length");
    assert_fault("Zeit (Std),v\n0,1\n1,2\n", "", "the unit of the times");
    assert_fault("Depth (m),v\n0,1\n1,2\n", "", "the unit of the times");
    assert_fault("Time,v\n0.00,1\n0.30,2\n1.00,3\n", "", "could be clock times");
    assert_fault("Time,v\n0:00,1\n0:30,2\n", "", "hours and minutes, or minutes and seconds");
}

TEST(dates_in_every_usual_form_are_the_same)
{
    assert_clean(DATED("2024-02-28", "2024-02-29", "2024-03-01"));
    assert_clean(DATED("2023/12/31 6:00", "2024/01/01 06:00:00", "2024-01-02T07:00+01:00"));
    assert_clean(DATED("01.03.2024", "02.03.2024", "03.03.2024"));
    assert_clean(DATED("31/01/2024", "01/02/2024", "02/02/2024"));
    assert_clean(DATED("1/31/24 1:00 PM", "2/1/24 13:00", "2/2/24 1:00:00 PM"));
    assert_clean(DATED("28-Feb-23", "1-Mar-23", "2-Mar-23"));
    assert_clean(DATED("Friday, March 1, 2024", "2. März 2024", "3rd March 2024"));
    assert_clean(DATED("2024年3月1日", "2024年3月2日", "2024年3月3日"));
    assert_clean(DATED("20240228", "20240229", "20240301"));
    assert_clean(DATED("45352", "45353", "45354"));
    assert_knots(DATED("45352", "45352,04167", "45352,5"), "start = 2024-03-01 12:00",
                 "-0.5:12.5 -0.458333333:13 0:14.25");
    assert_knots(DATED("2024-01", "2024-02", "Mar 2024"), "", "0:12.5 31:13 60:14.25");
    assert_knots("Date,Time,v\n2024-03-01,6:00,1\n2024-03-01,18:00,2\n", "", "0:1 0.5:2");
    assert_knots(DATED("2024-03-03", "2024-03-02", "2024-03-01"), "", "0:14.25 1:13 2:12.5");
}

TEST(a_doubtful_date_needs_a_key)
{
    const char *sheet = DATED("01/03/2024", "02/03/2024", "03/03/2024");
    assert_fault(sheet, "", "d.csv:2: \"01/03/2024\" could have the day or the month first");
    assert_knots(sheet, "dates = day_first", CLEAN);
    assert_knots(sheet, "dates = month_first", "0:12.5 31:13 60:14.25");
    assert_fault(DATED("24-03-13", "24-03-14", "24-03-15"), "", "could stand first or last");
    assert_fault(DATED("13/01/2024", "01/14/2024", "01/15/2024"), "",
                 "d.csv:3: \"01/14/2024\" is not a date");
    assert_fault(DATED("2023-02-28", "2023-02-29", "2023-03-01"), "",
                 "d.csv:3: \"2023-02-29\" is not a date");
    assert_fault(DATED("1-Mar", "2-Mar", "3-Mar"), "", "not a date with its year");
    assert_fault("t,v\n45352,1\n45353,2\n", "cycle = 7", "could be a spreadsheet's date");
    assert_knots("t,v\n45352,1\n45353,2\n", "dates = serial", "0:1 1:2");
}

TEST(series_share_their_calendar)
{
    const char *sheet = DATED("2024-03-01", "2024-03-02", "2024-03-03");
    write_file("e.csv", DATED("2024-03-02", "2024-03-03", "2024-03-04"));
    assert_fault(sheet, "[series other]\nfile = e.csv", "not clear when the run begins");
    assert_knots(sheet, "[series other]\nfile = e.csv\nstart = 2024-03-02", "-1:12.5 0:13 1:14.25");
    assert_fault(sheet, "start = 2/3/2024", "does not fit them");
}

TEST(values_take_their_unit)
{
    assert_knots("t,T (°F)\n0,32\n1,212\n", "", "0:0 1:100");
    assert_knots("t,Temp (K)\n0,273.15\n1,283.15\n", "", "0:0 1:10");
    assert_knots("t,Chl (mg m-3)\n0,0.5\n", "unit = ug/m^3", "0:500");
    assert_knots("t,Chl [µg L⁻¹]\n0,0.5\n", "unit = mg/m^3", "0:0.5");
    assert_knots("t,Cloud\n0,20%\n1,0\n", "", "0:0.2 1:0");
    assert_fault("t,Salt (PSU)\n0,200\n", "", "\"PSU\" seems to give a unit");
    assert_knots("t,Salt (PSU)\n0,200\n", "unit = 1", "0:200");
    assert_fault("t,chl_mg_m3\n0,2\n", "", "seems to give a unit");
    assert_knots("t,Nitrate (mg N/L)\n0,2\n", "unit = mg/L", "0:2");
    assert_fault("t,Food (mg C m-3)\n0,2\n", "", "seems to give a unit");
    assert_fault("t,Level (m)\n0,2\n", "unit = degC",
                 "\"m\" is a length, but the series is a temperature");
    assert_fault("t,v\n0,2 m\n1,3\n", "", "d.csv:3: \"3\" has no unit");
    assert_fault("t,v\n0,3\n1,2 m\n", "", "d.csv:3: \"2 m\" is a length");
}

TEST(gaps_are_refused_or_bridged)
{
    static const char *const marks[] = {"", "NA", "#N/A", "NaN", "-999", "-", "9.96921e36"};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        char sheet[64];
        snprintf(sheet, sizeof sheet, "t,v\n0,1\n1,%s\n2,3\n3,%s\n", marks[i], marks[i]);
        assert_fault(sheet, "", "d.csv:3: the row has ");
        assert_knots(sheet, "gaps = bridge", "0:1 2:3");
    }
    assert_fault("Date,v\n2024-03-01,\n2024-03-02,5\n", "",
                 "d.csv:2: the row has no value, and none comes before");
}

TEST(spoilt_rows_are_refused)
{
    assert_fault("t,v\n0,1\n1,1O\n2,3\n", "gaps = bridge", "d.csv:3: \"1O\" is not a number");
    assert_fault("t,v\n0,1\n,2\n2,3\n", "", "d.csv:3: the row has no time");
    assert_fault("t,v\n,1\n1,2\n2,3\n", "", "d.csv:2: ");
    assert_fault("t,v\n0,1\nnoon,2\n", "", "d.csv:3: \"noon\" is not a time");
    assert_fault("t,v\n0,1\n1,2\n1,3\n", "", "d.csv:4: the time is that of line 3 too");
    assert_fault("t,v\n0,1\n2,2\n1,3\n", "", "d.csv:4: the time is out of order");
    assert_fault("t,v\n0,12,5\n1,13,5\n", "column = v", "a comma could be part of a number");
    assert_fault("t,a,b\n0,1,2\n", "", "it is not clear which column");
    assert_fault("t,a,b\n0,1,2\n", "column = c", "no column is called \"c\"");
    assert_fault("id,t,a\n0,5,2\n", "column = a", "only to number the rows");
    assert_fault("t\n0\n1\n", "", "no row has both a time and a value");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layouts_change_nothing),
        cmocka_unit_test(times_take_their_unit),
        cmocka_unit_test(dates_in_every_usual_form_are_the_same),
        cmocka_unit_test(a_doubtful_date_needs_a_key),
        cmocka_unit_test(series_share_their_calendar),
        cmocka_unit_test(values_take_their_unit),
        cmocka_unit_test(gaps_are_refused_or_bridged),
        cmocka_unit_test(spoilt_rows_are_refused),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
