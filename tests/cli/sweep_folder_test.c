/* `throng sweep --out`: its files, and that they are the same after a kill, a full disk or mpirun.
 */
#include "base/sanitizer.h"
#include "cli/models.h"

#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define STUDY                                                                                      \
    "sweep", "model.ini", "--until", "300", "--vary", "desk.servers=1,2", "--every", "100",        \
        "--precision", "exit.time.mean=2%", "--replications", "300"

static char program[PATH_MAX], stored[PATH_MAX];

static int shell(const char *command)
{
    const int status = system(command); /* NOLINT(cert-env33-c,concurrency-mt-unsafe) */
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static off_t size_of(const char *path)
{
    struct stat about;
    return stat(path, &about) == 0 ? about.st_size : -1;
}

static void await_size(const outcome *running, const char *path, off_t size)
{
    while (size_of(path) < size && !program_has_ended(running))
        usleep(200);
}

static long runs_resumed(const outcome *run)
{
    const char *words = strstr(run->err, " has ");
    return words ? strtol(words + strlen(" has "), NULL, 10) : 0;
}

TEST(the_tables_are_tidy_and_names_stay_text)
{
    write_file("s.csv", "scenario,door.interval\n=1+1,10\n\"\"\"très\"\" lent\",20\n");
    assert_status(RUN("sweep", model_file(BANK), "--scenarios", "s.csv", "--replications", "2",
                      "--every", "15", "--series", "exit.count", "--out", "o"),
                  0);
    assert_string_equal(read_file("o/series.csv", 1),
                        "\uFEFFpoint,scenario,\"door.interval\",replication,time,\"exit.count\"\n"
                        "1,\"'=1+1\",10,1,0,0\n1,\"'=1+1\",10,1,15,1\n1,\"'=1+1\",10,1,25,2\n"
                        "1,\"'=1+1\",10,2,0,0\n1,\"'=1+1\",10,2,15,1\n1,\"'=1+1\",10,2,25,2\n"
                        "2,\"\"\"très\"\" lent\",20,1,0,0\n2,\"\"\"très\"\" lent\",20,1,15,0\n"
                        "2,\"\"\"très\"\" lent\",20,1,25,1\n2,\"\"\"très\"\" lent\",20,2,0,0\n"
                        "2,\"\"\"très\"\" lent\",20,2,15,0\n2,\"\"\"très\"\" lent\",20,2,25,1\n");
    assert_contains(read_file("o/runs.csv", 1), "replication,seed,stop,\"run.time\",");
    assert_contains(read_file("o/runs.csv", 1), "\n1,\"'=1+1\",10,1,1,until,25,,2,");
    assert_contains(read_file("o/summary.csv", 1), "\n1,\"'=1+1\",10,\"exit.last\",min,21,0,0,2\n");
    assert_contains(read_file("o/differences.csv", 1), "lent\",20,\"exit.count\",,-1,0,0,2\n");
    assert_contains(read_file("o/resolved.ini", 1), "seed = 1");
    assert_contains(read_file("o/report.html", 1), "=1+1");

    assert_status(RUN("sweep", "o/resolved.ini", "--scenarios", "o/scenarios.csv", "--replications",
                      "2", "--out", "again"),
                  0);
    assert_int_equal(shell("cmp o/runs.csv again/runs.csv"), 0);
}

TEST(a_series_longer_than_a_piece_is_whole)
{
    assert_status(RUN("sweep", model_file(BANK), "--replications", "2", "--every", "0.001",
                      "--series", "run.time", "--out", "o"),
                  0);
    const char *row = strchr(read_file("o/series.csv", 1), '\n') + 1;
    for (int i = 0; i < 2 * 25001; i++) {
        char expected[64];
        const double time = i % 25001 / 1000.0;
        const size_t length = (size_t)sprintf(expected, "1,%d,%g,%g\n", 1 + i / 25001, time, time);
        assert_memory_equal(row, expected, length);
        row += length;
    }
    assert_string_equal(row, "");
}

TEST(other_results_are_never_overwritten)
{
    assert_status(RUN("run", model_file(BANK), "--out", "of_run"), 0);
    const outcome *first =
        RUN("sweep", "model.ini", "--metric", "exit.count", "--json", "--out", "o");
    assert_int_equal(shell("mkdir own && echo mine >own/summary.csv && cp -a o before"), 0);
    assert_contains(RUN("sweep", "model.ini", "--out", "of_run")->err,
                    "already holds results.json");
    assert_contains(RUN("sweep", "model.ini", "--out", "own")->err, "already holds summary.csv");
    assert_status(RUN("run", "model.ini", "--out", "o"), 2);
    assert_contains(RUN("sweep", "model.ini", "--seed", "2", "--out", "o")->err, "in \"seed\"");
    assert_contains(RUN("sweep", "model.ini", "--replications", "11", "--out", "o")->err,
                    "in \"replications\"");

    const outcome *again = RUN("sweep", "model.ini", "--json", "--out", "o");
    assert_status(again, 0);
    assert_string_equal(again->out, first->out);
    const outcome *edited = RUN("sweep", model_file(BANK "[sink other]\n"), "--out", "o");
    assert_status(edited, 2);
    assert_contains(edited->err, "in \"model\"");
    assert_contains(edited->err, "sweep.model there is a copy");
    assert_string_equal(RUN("sweep", "o/sweep.model", "--json", "--out", "o")->out, first->out);
    assert_int_equal(shell("diff -r before o && test \"$(ls own)\" = summary.csv"), 0);
}

TEST(a_folder_takes_one_sweep_at_a_time_and_keeps_it_after_ctrl_c)
{
    outcome *running = START((surroundings){.err = TO_PIPE}, "sweep", model_file(ENDLESS), "--vary",
                             "run.until=10,1e9", "--workers", "1", "--out", "o");
    await_size(running, "o/sweep.journal", 4000);
    assert_contains(RUN("sweep", "model.ini", "--vary", "run.until=10,1e9", "--out", "o")->err,
                    "in use by a sweep that is going on");
    kill(running->id, SIGINT);
    await_text(running, "The finished runs are kept in o");
    assert_status(program_finish(running), 130);
    assert_contains(read_file("o/runs.csv.part", 1), "\n1,10,10,");
    assert_int_equal(size_of("o/runs.csv"), -1);
}

TEST(kills_at_every_stage_leave_the_bytes_of_an_unbroken_sweep)
{
    static const struct {
        const char *path;
        off_t size;
    } stages[] = {{"k/sweep.json", 0},        {"k/sweep.journal", 20000},
                  {"k/sweep.journal", 90000}, {"k/sweep.journal", 150000},
                  {"k/runs.csv", 0},          {"k/plots", 0}};
    model_file(ENDLESS);
    const outcome *unbroken = RUN(STUDY, "--workers", "1", "--json", "--out", "o");
    for (size_t i = 0; i < sizeof stages / sizeof *stages; i++) {
        outcome *running = START((surroundings){0}, STUDY, "--workers", "3", "--out", "k");
        await_size(running, stages[i].path, stages[i].size);
        kill(running->id, SIGKILL);
        program_finish(running);
    }
    const outcome *resumed = RUN(STUDY, "--json", "--out", "k");
    assert_status(resumed, 0);
    assert_string_equal(resumed->out, unbroken->out);
    assert_int_equal(shell("diff -r o k"), 0);

    assert_int_equal(unlink("k/series.csv"), 0);
    assert_status(RUN(STUDY, "--out", "k"), 0);
    assert_int_equal(shell("diff -r o k"), 0);
}

/* A run's entry has 24 bytes, its metrics and an empty message. */
TEST(a_full_disk_loses_no_run_that_was_written_and_damage_only_what_follows_it)
{
#define PLAIN                                                                                      \
    "sweep", "model.ini", "--until", "20", "--replications", "200", "--metric", "exit.count"
    model_file(ENDLESS);
    const outcome *unbroken = RUN(PLAIN, "--json", "--out", "o");
    const json_t *point = json_array_get(json_object_get(report_of(unbroken), "points"), 0);
    const long entry_size = 25 + 8 * (long)json_object_size(json_object_get(point, "metrics"));

    assert_status(RUN_IN((surroundings){.file_size = 200}, PLAIN, "--out", "k"), 1);
    const outcome *full = RUN_IN((surroundings){.file_size = 30000}, PLAIN, "--out", "k");
    assert_status(full, 1);
    assert_contains(full->err, "make room there");
    assert_int_equal(size_of("k/runs.csv"), -1);
    const long written = size_of("k/sweep.journal") / entry_size;
    assert_true(written > 40);
    assert_int_equal(
        shell("cp -a k damaged && printf '\\377\\377\\1' | dd of=damaged/sweep.journal bs=1 "
              "seek=5000 conv=notrunc status=none"),
        0);
    assert_int_equal(runs_resumed(RUN(PLAIN, "--out", "k")), written);
    assert_int_equal(runs_resumed(RUN(PLAIN, "--out", "damaged")), 5000 / entry_size);
    assert_int_equal(shell("diff -r o k && diff -r o damaged"), 0);
}

/* Its source drew each interval from a signal, which today's follows. */
TEST(a_sweep_is_finished_under_the_rules_that_it_began_with)
{
    char command[2 * PATH_MAX];
    snprintf(command, sizeof command,
             "cp -r '%s' o && mv o/runs.csv first.csv && truncate -s 1500 o/sweep.journal", stored);
    assert_int_equal(shell(command), 0);
    const outcome *resumed = RUN("sweep", "o/sweep.model", "--replications", "4", "--out", "o");
    assert_status(resumed, 0);
    assert_contains(resumed->err, "o keeps the rules of the earlier version");
    assert_in_range(runs_resumed(&(outcome){.err = strstr(resumed->err, "Resuming")}), 1, 3);
    assert_string_equal(read_file("o/runs.csv", 1), read_file("first.csv", 1));

    assert_status(RUN("sweep", "o/sweep.model", "--replications", "4", "--out", "new"), 0);
    assert_string_not_equal(read_file("new/runs.csv", 1), read_file("first.csv", 1));
    assert_int_equal(shell("sed -i 's/\"rules\": [0-9]*/\"rules\": 99/' new/sweep.json"), 0);
    assert_contains(RUN("sweep", "o/sweep.model", "--replications", "4", "--out", "new")->err,
                    "use the version of throng that began it");
}

/* On this machine alone, and through shared memory. */
static int on_three_ranks(const char *arguments)
{
    char command[PATH_MAX + 1024];
    snprintf(
        command, sizeof command,
        "ASAN_OPTIONS=detect_leaks=0 mpirun --allow-run-as-root --oversubscribe --bind-to none "
        "--host localhost:3 --mca btl self,vader --mca oob_tcp_if_include lo -n 3 '%s' %s "
        ">mpi.out 2>mpi.err",
        program, arguments);
    return shell(command);
}

TEST(three_ranks_write_the_bytes_of_one_process)
{
    if (THREAD_SANITIZED) /* it finds fault with Open MPI's own threads */
        skip();
    model_file(ENDLESS);
    const outcome *alone = RUN(STUDY, "--json", "--out", "o");
    assert_int_equal(
        on_three_ranks("sweep model.ini --until 300 --vary desk.servers=1,2 --every 100 "
                       "--precision exit.time.mean=2% --replications 300 --workers 2 "
                       "--json --out m"),
        0);
    assert_string_equal(read_file("mpi.out", 1), alone->out);
    assert_int_equal(shell("diff -r o m"), 0);

    assert_int_equal(on_three_ranks("sweep model.ini --vary desk.servrs=1,2"), 2);
    const char *complaint = strstr(read_file("mpi.err", 1), "did you mean");
    assert_true(complaint && !strstr(complaint + 1, "did you mean"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(the_tables_are_tidy_and_names_stay_text),
        PROGRAM_TEST(a_series_longer_than_a_piece_is_whole),
        PROGRAM_TEST(other_results_are_never_overwritten),
        PROGRAM_TEST(a_folder_takes_one_sweep_at_a_time_and_keeps_it_after_ctrl_c),
        PROGRAM_TEST(kills_at_every_stage_leave_the_bytes_of_an_unbroken_sweep),
        PROGRAM_TEST(a_full_disk_loses_no_run_that_was_written_and_damage_only_what_follows_it),
        PROGRAM_TEST(a_sweep_is_finished_under_the_rules_that_it_began_with),
        PROGRAM_TEST(three_ranks_write_the_bytes_of_one_process),
    };
    return !realpath(THRONG_PROGRAM, program) ||
           !realpath("tests/experiment/stored/interval-of-signal-1.sweep", stored) ||
           cmocka_run_group_tests(tests, NULL, NULL);
}
