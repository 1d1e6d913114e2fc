/* `--lineage`, read back by Python's csv and Biopython, and held against the metrics. */
#include "models.h"

#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Crowded enough for every cause of death, and for several workers. */
#define BLOOM                                                                                      \
    "[run]\ntime_unit = day\nuntil = 24\n[grid]\nwidth = 150\nheight = 100\n"                      \
    "[sea]\nfounder_radius = 45\nplace_radius = 1\nvolume = 20 L\n"                                \
    "[salps A]\nfounders = 2000\noozooid_lifespan = 14 day\n[salps B]\nfounders = 300\nstart = "   \
    "3\n"                                                                                          \
    "[vibilia]\nfounders = 100\nstart = 5\nlifespan = 28 day\n"

#define POND                                                                                       \
    "[run]\ntime_unit = day\nuntil = 30\n[grid]\nwidth = 40\nheight = 30\n"                        \
    "[salps]\n[vibilia]\nstart = 8\n"

/* Pike eat sheep from before and after their turns, and each other; some locations are packed. */
#define HUNT                                                                                       \
    "[run]\nuntil = 12\n[grid]\nwidth = 5\nheight = 5\noccupancy = many\n"                         \
    "[species early]\ncount = 15\neats = sheep\ngain = 1\n"                                        \
    "[species sheep]\ncount = 200\nbirth = 0.2\nmortality = 0.05\n"                                \
    "[species late]\ncount = 15\neats = sheep\ngain = 1\n"                                         \
    "[species pike]\ncount = 150\neats = pike\nbirth = 0.5\nenergy = 3\ncost = 1\ngain = 1\n"      \
    "[species frog]\n[stage spawn]\nof = frog\ncount = 80\nlasts = 2\nmortality = 0.1\n"           \
    "[stage grown]\nof = frog\nbirth = 0.3\nmortality.dry = 0.1\n"                                 \
    "[species heron]\ncount = 8\neats = frog\ngain = 1\n"

static char checker[PATH_MAX];

/* Gives "CREATURES GENERATIONS" for each folder. */
static const char *checked(const char *folders)
{
    char command[2 * PATH_MAX];
    snprintf(command, sizeof command, "/usr/bin/python3 '%s' %s >said", checker, folders);
    return output_of(command);
}

static void assert_same_files(const char *one, const char *other)
{
    assert_true(strcmp(read_file(one, 1), read_file(other, 1)) == 0);
}

TEST(the_files_agree_with_the_metrics_and_depend_on_no_worker)
{
    const char *model = model_file(BLOOM);
    const outcome *plain = RUN("run", model, "--engine", "fibers", "--json");
    const outcome *traced = RUN("run", model, "--engine", "fibers", "--workers", "1", "--json",
                                "--out", "one", "--lineage");
    assert_status(
        RUN("run", model, "--engine", "fibers", "--workers", "3", "--out", "three", "--lineage"),
        0);
    assert_true(same_metrics(report_of(plain), report_of(traced)));
    assert_same_files("one/lineage.csv", "three/lineage.csv");
    assert_same_files("one/lineage.nwk", "three/lineage.nwk");
    static const char *const causes[] = {"wasted", "old", "random", "orphaned", "crowded"};
    for (size_t i = 0; i < sizeof causes / sizeof *causes; i++)
        assert_contains(read_file("one/lineage.csv", 1), causes[i]);
    checked("one");
}

/* Without food it respires a tenth of its 100,000 ng a day, rounded down, and after seven days
 * less than half is left. */
TEST(a_row_holds_the_state_in_which_a_creature_died)
{
    assert_status(RUN("run",
                      model_file("[run]\ntime_unit = day\n[grid]\nwidth = 1\nheight = 1\n"
                                 "[salps 1e5]\nfounders = 1\nstart = 2\nmortality = 0\n"
                                 "clearance = 0 mL/ug/day\n"),
                      "--out", "o", "--lineage"),
                  0);
    const char *rows = read_file("o/lineage.csv", 1), *tree = read_file("o/lineage.nwk", 1);
    char expected[256];
    snprintf(
        expected, sizeof expected,
        "id,parent,generation,kind,category,birth,death,cause,state,x,y,age,body_ug,"
        "reserves_ug\n%.17s,,0,\"oozooid\",\"'1e5\",2,10,\"wasted\",\"growing\",0,0,8,47.831,0\n",
        tree + 1);
    assert_string_equal(rows, expected);
    assert_string_equal(tree + 18, ":2)root;\n");
}

TEST(the_eaten_are_listed_on_both_engines)
{
    assert_status(RUN("run", model_file(HUNT), "--engine", "fibers", "--out", "f", "--lineage"), 0);
    assert_status(RUN("run", "model.ini", "--workers", "3", "--out", "t", "--lineage"), 0);
    assert_contains(read_file("f/lineage.csv", 1), "\"eaten\"");
    checked("f t");
}

TEST(threads_skewed_clocks_and_ctrl_c_leave_whole_files)
{
    assert_status(RUN("run", model_file(POND), "--out", "threads", "--lineage"), 0);
    assert_status(RUN("run", "model.ini", "--skew", "3", "--out", "skewed", "--lineage"), 0);
    outcome *running =
        START((surroundings){.err = TO_TERMINAL}, "run", "model.ini", "--engine", "realtime",
              "--set", "run.pace=20ms", "--until", "10000", "--out", "stopped", "--lineage");
    await_text(running, " left");
    kill(running->id, SIGINT);
    assert_status(program_finish(running), 130);
    checked("threads skewed stopped");
}

TEST(a_restored_run_lists_the_same_lives_from_its_checkpoint_on)
{
    assert_status(RUN("run", model_file(POND), "--engine", "fibers", "--out", "whole", "--lineage"),
                  0);
    assert_status(RUN("run", "model.ini", "--engine", "fibers", "--until", "22", "--save", "s",
                      "--out", "first", "--lineage"),
                  0);
    assert_status(
        RUN("run", "model.ini", "--restore", "s", "--until", "30", "--out", "rest", "--lineage"),
        0);
    assert_string_equal(
        output_of("(awk -F, '$7 != \"\"' first/lineage.csv; sed 1d rest/lineage.csv) >said"),
        read_file("whole/lineage.csv", 1000));
}

TEST(a_replay_gives_the_lineage_of_the_recorded_race)
{
    assert_status(RUN("run", model_file(POND), "--record", "r", "--out", "a", "--lineage"), 0);
    assert_status(RUN("replay", "r", "--out", "b", "--lineage"), 0);
    assert_same_files("a/lineage.csv", "b/lineage.csv");
}

TEST(a_full_disk_ends_the_run_and_leaves_no_half_file)
{
    const outcome *run = RUN_IN((surroundings){.file_size = 200000}, "run", model_file(BLOOM),
                                "--engine", "fibers", "--out", "o", "--lineage");
    assert_status(run, 1);
    assert_contains(run->err, "cannot write the lineage o/lineage.csv: File too large");
    assert_string_equal(output_of("ls -A o | grep -e lineage -e births -e results.json >said"),
                        "results.json\n");
}

TEST(it_needs_creatures_and_a_folder_without_a_lineage)
{
    assert_contains(RUN("run", model_file(POND), "--lineage")->err, "add --out DIR");
    write_file("lineage.nwk", "mine");
    const outcome *run = RUN("run", "model.ini", "--out", ".", "--lineage");
    assert_status(run, 2);
    assert_contains(run->err, "already holds lineage.nwk");
    assert_string_equal(read_file("lineage.nwk", 1), "mine");

    run = RUN("run", model_file(BANK), "--out", "o", "--lineage");
    assert_status(run, 2);
    assert_contains(run->err, "this model has none");
    assert_int_not_equal(access("o", F_OK), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(the_files_agree_with_the_metrics_and_depend_on_no_worker),
        PROGRAM_TEST(a_row_holds_the_state_in_which_a_creature_died),
        PROGRAM_TEST(the_eaten_are_listed_on_both_engines),
        PROGRAM_TEST(threads_skewed_clocks_and_ctrl_c_leave_whole_files),
        PROGRAM_TEST(a_restored_run_lists_the_same_lives_from_its_checkpoint_on),
        PROGRAM_TEST(a_replay_gives_the_lineage_of_the_recorded_race),
        PROGRAM_TEST(a_full_disk_ends_the_run_and_leaves_no_half_file),
        PROGRAM_TEST(it_needs_creatures_and_a_folder_without_a_lineage),
    };
    if (!realpath("tests/cli/check_lineage.py", checker))
        return 1;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
