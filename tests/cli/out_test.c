/* `--out` and `--history`: what the files hold, and that no results are ever lost to them. */
#include "models.h"

#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

TEST(the_folder_holds_the_json_and_every_metric)
{
    const outcome *run = RUN("run", model_file(BANK), "--out", "a/b/", "--json");
    assert_status(run, 0);
    assert_string_equal(read_file("a/b/results.json", 1), run->out);
    const char *rows = read_file("a/b/metrics.csv", 1);
    assert_ptr_equal(strstr(rows, "metric,value,unit\n\"run.time\",25,min\n"), rows);
    assert_contains(rows, "\n\"run.deadlock_at\",,min\n");
    assert_contains(rows, "\n\"desk.utilization\",0.48,\n");
    assert_contains(rows, ",1/min\n\"exit.first\",3,min\n");
    size_t count = 0;
    for (const char *at = rows; (at = strstr(at, "\n\"")); at++)
        count++;
    assert_int_equal(count, json_object_size(json_object_get(report_of(run), "metrics")));
    assert_false(exists("a/b/history.csv") || exists("a/b/results.json.part"));
}

TEST(the_history_follows_each_item)
{
    static const char *const engines[] = {"threads", "fibers"};
    for (size_t i = 0; i < 2; i++) {
        assert_status(RUN("run",
                          model_file("[source door]\ntimes = 0, 0.25, 0.5\nto = desk\n"
                                     "[queue desk]\nservice = 1.5\ncapacity = 1\nto = exit\n"
                                     "[sink exit]\n"),
                          "--out", engines[i], "--history", "--engine", engines[i]),
                      0);
        assert_int_equal(chdir(engines[i]), 0);
        assert_string_equal(read_file("history.csv", 1),
                            "time,origin,number,event,station,from,server\n"
                            "0,\"door\",1,appeared,\"door\",,\n"
                            "0,\"door\",1,entered,\"desk\",\"door\",\n"
                            "0,\"door\",1,started,\"desk\",,1\n"
                            "0.25,\"door\",2,appeared,\"door\",,\n"
                            "0.25,\"door\",2,entered,\"desk\",\"door\",\n"
                            "0.5,\"door\",3,appeared,\"door\",,\n"
                            "0.5,\"door\",3,lost,\"desk\",\"door\",\n"
                            "1.5,\"door\",1,entered,\"exit\",\"desk\",\n"
                            "1.5,\"door\",2,started,\"desk\",,1\n"
                            "3,\"door\",2,entered,\"exit\",\"desk\",\n");
        assert_int_equal(chdir(".."), 0);
    }
}

TEST(names_stay_text_and_attributes_get_columns)
{
    assert_status(RUN("run",
                      model_file("[source 007]\ntimes = 1\nset.time = 0.1\nto = café\n"
                                 "[queue café]\nto = exit\n[sink exit]\n"
                                 "[server Zoë]\nqueue = café\nservice = 2\n"),
                      "--out", "o", "--history"),
                  0);
    const char *rows = read_file("o/history.csv", 1);
    assert_contains(rows, "\uFEFFtime,origin,number,event,station,from,server,item.priority,"
                          "item.size,item.speed,item.born,item.count,item.time\n");
    assert_contains(rows, "\n1,\"'007\",1,started,\"café\",,\"Zoë\",0,0,,1,1,0.1\n");
}

TEST(other_results_are_never_overwritten)
{
    static const char *const files[] = {"results.json", "metrics.csv", "history.csv",
                                        "history.csv.part"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        write_file(files[i], "mine");
        const outcome *run = RUN("run", model_file(BANK), "--out", ".");
        assert_status(run, 2);
        assert_contains(run->err, files[i]);
        assert_string_equal(run->out, "");
        assert_string_equal(read_file(files[i], 1), "mine");
        assert_int_equal(unlink(files[i]), 0);
    }
    assert_status(RUN("run", "model.ini", "--out", "model.ini"), 2);
    assert_status(RUN("run", "model.ini", "--out", "model.ini/below"), 1);
    assert_status(RUN("run", "model.ini", "--out", "."), 0);
}

TEST(a_folder_in_use_is_refused_and_ctrl_c_keeps_the_results)
{
    outcome *first = START((surroundings){.err = TO_TERMINAL}, "run", model_file(ENDLESS),
                           "--engine", "realtime", "--out", "o", "--history");
    await_text(first, "Ctrl-C stops");
    const outcome *second = RUN("run", "model.ini", "--out", "o", "--until", "1");
    assert_status(second, 2);
    assert_contains(second->err, "a run that is going on");
    kill(first->id, SIGINT);
    assert_status(program_finish(first), 130);
    assert_contains(read_file("o/results.json", 1), "\"stop\": \"interrupted\"");
    assert_contains(read_file("o/history.csv", 1), "appeared");
}

TEST(a_full_disk_ends_the_run_and_leaves_no_half_file)
{
    const outcome *run = RUN_IN((surroundings){.file_size = 20000}, "run", model_file(ENDLESS),
                                "--engine", "fibers", "--out", "o", "--history");
    assert_status(run, 1);
    assert_string_equal(strstr(run->err, "throng: cannot"),
                        "throng: cannot write the history o/history.csv: File too large\n"
                        "  make room there, or choose a place on another disk\n");
    assert_false(exists("o/history.csv") || exists("o/history.csv.part"));
    assert_contains(read_file("o/results.json", 1), "\"stop\": \"failed\"");

    run = RUN_IN((surroundings){.file_size = 500}, "run", model_file(BANK), "--out", "p", "--every",
                 "25");
    assert_status(run, 1);
    assert_contains(run->err, "cannot write the results p/metrics.csv: File too large");
    assert_false(exists("p/metrics.csv") || exists("p/metrics.csv.part"));
    assert_false(exists("p/results.json") || exists("p/report.html") || exists("p/plots"));
}

TEST(a_refused_command_makes_no_folder)
{
    assert_contains(RUN("run", model_file(BANK), "--history")->err, "add --out DIR");
    assert_status(RUN("check", "model.ini", "--out", "o"), 0);
    const outcome *run = RUN("run", model_file(MEADOW), "--out", "o", "--history");
    assert_status(run, 2);
    assert_contains(run->err, "this model has none");
    assert_false(exists("o"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(the_folder_holds_the_json_and_every_metric),
        PROGRAM_TEST(the_history_follows_each_item),
        PROGRAM_TEST(names_stay_text_and_attributes_get_columns),
        PROGRAM_TEST(other_results_are_never_overwritten),
        PROGRAM_TEST(a_folder_in_use_is_refused_and_ctrl_c_keeps_the_results),
        PROGRAM_TEST(a_full_disk_ends_the_run_and_leaves_no_half_file),
        PROGRAM_TEST(a_refused_command_makes_no_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
