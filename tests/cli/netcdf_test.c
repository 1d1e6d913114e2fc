/* `--netcdf`, read back by ncdump and held against the metrics. */
#include "models.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define POND                                                                                       \
    "[run]\ntime_unit = day\nuntil = 32\n[grid]\nwidth = 30\nheight = 20\n"                        \
    "[salps A]\n[salps B]\nstart = 3\n[vibilia]\nstart = 22\nfounders = 4\n"
enum { POND_AREA = 30 * 20 };

static const char *dumped(const char *options)
{
    char command[256];
    snprintf(command, sizeof command, "ncdump %s o/grids.nc >said", options);
    return output_of(command);
}

/* As ncdump lists them, without spaces; _ is no data. */
static const char *values_of(const char *variable)
{
    char options[64];
    snprintf(options, sizeof options, "-p 9,17 -v %s", variable);
    dumped(options);
    return output_of(
        "sed '1,/^data:/d' said | tr -d ' \\n;}' | cut -d= -f2 >values; mv values said");
}

/* Of the last record, or of the one that is `back` before it. */
static double sum_of(const char *variable, size_t locations, size_t back)
{
    const char *text = values_of(variable), *at = text + strlen(text);
    double sum = 0;
    for (size_t i = 0; i < (back + 1) * locations; i++) {
        assert_true(at > text);
        for (at--; at > text && *at != ',';)
            at--;
        sum += i >= back * locations ? strtod(at + (*at == ','), NULL) : 0;
    }
    return sum;
}

static void assert_pond_is(const outcome *run, size_t back)
{
    static const char *const pairs[][2] = {{"A_count", "A.count"},
                                           {"A_oozooid", "A.oozooids"},
                                           {"A_chain", "A.chains"},
                                           {"B_count", "B.count"},
                                           {"vibilia_count", "vibilia.count"},
                                           {"vibilia_larva", "vibilia.larvae"},
                                           {"food", "carbon.food"}};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        assert_close(sum_of(pairs[i][0], POND_AREA, back), metric_in(report_of(run), pairs[i][1]),
                     1e-6);
}

TEST(each_record_sums_to_the_metrics_of_a_run_until_then)
{
    const outcome *run = RUN("run", model_file(POND), "--engine", "fibers", "--json", "--out", "o",
                             "--netcdf", "--every", "13");
    assert_status(run, 0);
    assert_string_equal(values_of("time"), "0,13,26,32\n");
    assert_pond_is(run, 0);
    const outcome *shorter =
        RUN("run", "model.ini", "--engine", "fibers", "--json", "--until", "26");
    assert_true(metric_in(report_of(shorter), "vibilia.larvae") > 0);
    assert_pond_is(shorter, 1);
    const outcome *plain = RUN("run", "model.ini", "--engine", "fibers", "--json");
    assert_true(same_metrics(report_of(plain), report_of(run)));

    const char *header = dumped("-hs");
    assert_contains(header, "time = UNLIMITED");
    assert_contains(header, "short A_count(time, y, x)");
    assert_contains(header, "time:units = \"days since 2000-01-01 00:00:00\"");
    assert_contains(header, "food:units = \"ug\"");
    assert_contains(header, "food:_DeflateLevel = 1");
    assert_contains(header, ":Conventions = \"CF-1.8\"");
}

/* The north-west corner is land, and the one to its south has a single layer of water. */
TEST(maps_lie_where_their_raster_does_and_the_right_way_up)
{
    write_file("floor.asc", "ncols 3\nnrows 2\nxllcorner 7\nyllcorner 43\ncellsize 0.5\n"
                            "NODATA_value -9999\n-9999 -20 -20\n-10 -20 -20\n");
    assert_status(RUN("run",
                      model_file("[run]\ntime_unit = week\nuntil = 1\n"
                                 "[grid]\nbathymetry = floor.asc\ndepth = 2\n"
                                 "[field tag]\nvalue = 100 * layer + 10 * y + x\n"
                                 "[species fish]\ncount = 9\n"),
                      "--out", "o", "--netcdf"),
                  0);
    assert_string_equal(values_of("x"), "7.25,7.75,8.25\n");
    assert_string_equal(values_of("y"), "43.25,43.75\n");
    assert_string_equal(values_of("depth"), "5,15\n");
    assert_string_equal(values_of("time"), "0,7\n");
    assert_string_equal(values_of("land"), "0,0,0,1,0,0,1,0,0,1,0,0\n");
    assert_contains(values_of("tag"), "10,11,12,_,1,2,_,111,112,_,101,102\n");
    assert_contains(values_of("fish_count"), "1,1,1,0,1,1,0,1,1,0,1,1\n");
    const char *header = dumped("-h");
    assert_contains(header, "double tag(time, depth, y, x)");
    assert_contains(header, "y:units = \"degrees_north\"");
    assert_contains(header, "depth:positive = \"down\"");
}

TEST(names_and_units_are_ones_that_readers_take)
{
    assert_status(
        RUN("run",
            model_file("[run]\nuntil = 1\n[grid]\nwidth = 2\nheight = 1\ncell_size = 1 km\n"
                       "[field land]\nunit = µg per m³\ninitial = 3\n"
                       "[field chaleur]\nunit = °C/year\ninitial = 3\n"
                       "[species écrevisse]\ncount = 2\n"),
            "--out", "o", "--netcdf"),
        0);
    const char *header = dumped("-h");
    assert_contains(header, "land_:units = \"ug m-3\"");
    assert_contains(header, "chaleur:units = \"degC common_year-1\"");
    assert_contains(header, "short écrevisse_count(time, y, x)");
    assert_string_equal(values_of("land_"), "3,3,3,3\n");
    assert_string_equal(values_of("x"), "500,1500\n");
}

TEST(a_name_that_netcdf_would_refuse_is_cut_between_letters)
{
    char model[512] = "[run]\nuntil = 1\n[grid]\nwidth = 2\nheight = 1\n[species a";
    char *end = model + strlen(model);
    for (int i = 0; i < 150; i++)
        end = stpcpy(end, "é");
    stpcpy(end, "]\ncount = 2\n");
    assert_status(RUN("run", model_file(model), "--out", "o", "--netcdf"), 0);
    assert_contains(dumped("-h"), "éé(time, y, x)");
}

/* A lone defector earns most, so all its neighbours follow it. */
TEST(the_spatial_game_is_a_map_of_strategies)
{
    assert_status(RUN("run",
                      model_file("[run]\nuntil = 1\n[grid]\nwidth = 5\nheight = 5\n[dilemma]\n"),
                      "--out", "o", "--netcdf"),
                  0);
    assert_close(sum_of("dilemma", 25, 1), 1, 0);
    assert_close(sum_of("dilemma", 25, 0), 9, 0);
}

TEST(threads_and_ctrl_c_leave_a_whole_file)
{
    const outcome *run = RUN("run", model_file(POND), "--json", "--out", "o", "--netcdf");
    assert_pond_is(run, 0);
    assert_int_equal(rename("o", "whole"), 0);

    outcome *running = START((surroundings){.err = TO_TERMINAL}, "run", "model.ini", "--engine",
                             "realtime", "--set", "run.pace=20ms", "--until", "10000", "--json",
                             "--out", "o", "--netcdf", "--every", "10");
    await_text(running, " left");
    kill(running->id, SIGINT);
    run = program_finish(running);
    assert_status(run, 130);
    assert_pond_is(run, 0);
    assert_close(sum_of("time", 1, 0), metric_in(report_of(run), "run.time"), 1e-9);
}

TEST(a_restored_run_begins_at_its_checkpoint)
{
    assert_status(
        RUN("run", model_file(POND), "--engine", "fibers", "--until", "15", "--save", "s"), 0);
    const outcome *run = RUN("run", "model.ini", "--restore", "s", "--until", "32", "--json",
                             "--out", "o", "--netcdf", "--every", "10");
    assert_status(run, 0);
    assert_string_equal(values_of("time"), "15,20,30,32\n");
    assert_pond_is(run, 0);
}

TEST(a_full_disk_ends_the_run_and_leaves_no_half_file)
{
    const outcome *run =
        RUN_IN((surroundings){.file_size = 200000}, "run",
               model_file("[grid]\nwidth = 60\nheight = 60\n[species ants]\ncount = 900\n"),
               "--engine", "fibers", "--out", "o", "--netcdf");
    assert_status(run, 1);
    assert_contains(run->err, "cannot write the grids o/grids.nc: File too large");
    assert_string_equal(output_of("ls o | grep -e grids -e results.json >said"), "results.json\n");

    run = RUN_IN((surroundings){.file_size = 60000}, "run", "model.ini", "--set", "ants.count=20",
                 "--engine", "threads", "--out", "p", "--netcdf");
    assert_contains(run->err, "cannot write the grids p/grids.nc: File too large");
    assert_int_equal(occurrences(run->err, "HDF5"), 0);
}

TEST(it_needs_a_grid_and_a_folder_without_grids)
{
    assert_contains(RUN("run", model_file(MEADOW), "--netcdf")->err, "add --out DIR");
    write_file("grids.nc", "mine");
    assert_status(RUN("run", "model.ini", "--out", ".", "--netcdf"), 2);
    assert_string_equal(read_file("grids.nc", 1), "mine");
    const outcome *run = RUN("run", model_file(BANK), "--out", "o", "--netcdf");
    assert_status(run, 2);
    assert_contains(run->err, "this model has none");
    assert_int_not_equal(access("o", F_OK), 0);
}

TEST(time_counts_from_the_date_that_a_series_gives)
{
    write_file("sst.csv", "Date,T\n2025-03-01,8\n2025-04-01,11\n");
    assert_status(
        RUN("run",
            model_file("[run]\ntime_unit = week\nuntil = 1\n[series sst]\nfile = sst.csv\n"
                       "start = 2025-03-09 06:30\n[grid]\nwidth = 2\nheight = 2\n"
                       "[species fish]\ncount = 1\n"),
            "--out", "o", "--netcdf"),
        0);
    assert_contains(dumped("-h"), "time:units = \"days since 2025-03-09 06:30:00\"");
    assert_string_equal(values_of("time"), "0,7\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(each_record_sums_to_the_metrics_of_a_run_until_then),
        PROGRAM_TEST(maps_lie_where_their_raster_does_and_the_right_way_up),
        PROGRAM_TEST(time_counts_from_the_date_that_a_series_gives),
        PROGRAM_TEST(names_and_units_are_ones_that_readers_take),
        PROGRAM_TEST(a_name_that_netcdf_would_refuse_is_cut_between_letters),
        PROGRAM_TEST(the_spatial_game_is_a_map_of_strategies),
        PROGRAM_TEST(threads_and_ctrl_c_leave_a_whole_file),
        PROGRAM_TEST(a_restored_run_begins_at_its_checkpoint),
        PROGRAM_TEST(a_full_disk_ends_the_run_and_leaves_no_half_file),
        PROGRAM_TEST(it_needs_a_grid_and_a_folder_without_grids),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
