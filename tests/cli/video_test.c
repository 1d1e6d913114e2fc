/* `--video`, with the real ffmpeg, and with scripts in its place that show what it is sent. */
#include "models.h"

#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SMALL "--video-size", "320x180", "--video-fps", "10"
#define RANDOM_BANK "[run]\nuntil = 30\n" ENDLESS

static const surroundings STAND_IN = {.environment = {"PATH=bin:/usr/bin:/bin"}};

/* The script finds the output's path in $out. */
static void replace_ffmpeg(const char *script)
{
    char text[256];
    snprintf(text, sizeof text, "#!/bin/sh\nfor out; do :; done\nout=${out#file:}\n%s\n", script);
    mkdir("bin", 0755);
    write_file("bin/ffmpeg", text);
    assert_int_equal(chmod("bin/ffmpeg", 0755), 0);
}

/* Decodes all of it, and gives "codec,width,height,frames". */
static const char *probe(const char *path)
{
    assert_int_equal(rename(path, "probed"), 0);
    /* NOLINTNEXTLINE(cert-env33-c,concurrency-mt-unsafe): fixed words, and one thread */
    assert_int_equal(system("ffprobe -v error -count_frames -of csv=p=0 -show_entries "
                            "stream=codec_name,width,height,nb_read_frames probed >probe 2>&1"),
                     0);
    return read_file("probe", 1);
}

static void assert_no_drafts(void)
{
    glob_t found;
    /* NOLINTNEXTLINE(concurrency-mt-unsafe): there is one thread */
    assert_int_equal(glob("*.part", 0, NULL, &found), GLOB_NOMATCH);
}

TEST(each_format_plays_for_the_length_asked_under_any_name)
{
    static const char *const cases[][2] = {{"-a b;$x.mp4", "h264,320,180,30\n"},
                                           {"pipe:1%d.WEBM", "vp9,320,180,30\n"},
                                           {"concat:a|b.gif", "gif,320,180,30\n"}};
    for (size_t i = 0; i < 3; i++) {
        assert_status(RUN("run", model_file(i ? BANK : MEADOW), "--video", cases[i][0], SMALL,
                          "--video-length", "3"),
                      0);
        assert_string_equal(probe(cases[i][0]), cases[i][1]);
    }
    assert_no_drafts();
}

TEST(frames_repeat_on_fibers_and_change_no_result)
{
    static const char *const models[] = {RANDOM_BANK, MEADOW};
    for (size_t i = 0; i < 2; i++) {
        const json_t *plain =
            report_of(RUN("run", model_file(models[i]), "--engine", "fibers", "--json"));
        const char *sums[3];
        for (int take = 0; take < 3; take++) {
            replace_ffmpeg(take == 1 ? "sleep 0.3; cksum >\"$out\"" : "cksum >\"$out\"");
            const outcome *run =
                RUN_IN(STAND_IN, "run", "model.ini", "--engine", "fibers", "--json", "--video",
                       "v.mp4", SMALL, "--video-length", "4", "--seed", take < 2 ? "1" : "2");
            assert_status(run, 0);
            assert_true(take == 2 || same_metrics(plain, report_of(run)));
            sums[take] = read_file("v.mp4", 1);
        }
        assert_string_equal(sums[0], sums[1]);
        assert_string_not_equal(sums[0], sums[2]);
    }
}

TEST(a_run_without_until_goes_on_after_its_video)
{
    replace_ffmpeg("wc -c >\"$out\"");
    const outcome *run = RUN_IN(STAND_IN, "run", model_file(ENDLESS), "--set", "door.limit=300",
                                "--video", "v.mp4", SMALL, "--video-length", "1");
    assert_status(run, 0);
    assert_contains(run->err, "The run goes on");
    assert_contains(run->out, "created  300");
    assert_int_equal(strtol(read_file("v.mp4", 1), NULL, 10), 10 * 320 * 180 * 4);
}

TEST(realtime_is_recorded_by_the_wall)
{
    const outcome *run = RUN("run", model_file(BANK), "--engine", "realtime", "--set",
                             "run.pace=20ms", "--video", "v.mp4", SMALL);
    assert_status(run, 0);
    assert_contains(run->err, "up to 25 min");
    assert_contains(probe("v.mp4"), "h264,320,180,");
}

TEST(ctrl_c_leaves_a_playable_file)
{
    outcome *running = START((surroundings){.err = TO_TERMINAL}, "run", model_file(ENDLESS),
                             "--video", "v.mp4", SMALL, "--video-length", "80000");
    await_text(running, "Ctrl-C stops");
    kill(running->id, SIGINT);
    await_text(running, "v.mp4 shows the run");
    assert_status(program_finish(running), 130);
    assert_contains(probe("v.mp4"), "h264,320,180,");
}

TEST(ffmpeg_is_out_of_reach_of_the_terminals_signals)
{
    replace_ffmpeg("cat >/dev/null; read id name state parent group rest </proc/$$/stat\n"
                   "[ $id = $group ]");
    assert_status(RUN_IN(STAND_IN, "run", model_file(BANK), "--video", "v.mp4", SMALL), 0);
}

TEST(a_missing_ffmpeg_is_named_before_the_run)
{
    const outcome *run = RUN_IN((surroundings){.environment = {"PATH=nowhere"}}, "run",
                                model_file(BANK), "--video", "v.mp4");
    assert_status(run, 1);
    assert_contains(run->err, "needs the program ffmpeg");
    assert_string_equal(run->out, "");
    assert_no_drafts();
}

TEST(the_loss_of_ffmpeg_costs_neither_the_results_nor_an_older_video)
{
    static const char *const cases[][2] = {
        {"exit 255", "was stopped by a signal"},
        {"echo 'no such codec' >&2; exit 3", "failed with status 3: no such codec\n"},
        {"head -c 999999 >\"$out\"; kill -9 $$", "was killed by signal 9"},
        {"exit 0", "stopped reading frames"}};
    write_file("v.mp4", "older");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        replace_ffmpeg(cases[i][0]);
        const outcome *run =
            RUN_IN(STAND_IN, "run", model_file(BANK), "--video", "v.mp4", SMALL, "--json");
        assert_status(run, 1);
        assert_contains(run->err, cases[i][1]);
        assert_close(metric_in(report_of(run), "exit.count"), 11, 0);
        assert_string_equal(read_file("v.mp4", 1), "older");
    }
    assert_no_drafts();
}

TEST(a_full_disk_leaves_no_half_video)
{
    static const char *const paths[] = {"v.mp4", "v.webm", "v.gif"};
    for (size_t i = 0; i < 3; i++) {
        const outcome *run = RUN_IN((surroundings){.file_size = 2000}, "run", model_file(MEADOW),
                                    "--video", paths[i], SMALL, "--video-length", "1");
        assert_status(run, 1);
        assert_contains(run->err, "File too large");
        assert_int_not_equal(access(paths[i], F_OK), 0);
    }
    assert_no_drafts();
}

TEST(bad_video_options_are_refused)
{
    static const char *const cases[][3] = {{"--video", "v.avi", ".mp4, .webm or .gif"},
                                           {"--video-size", "321x180", "two even numbers"},
                                           {"--video-length", "2h", "seconds of video"},
                                           {"--video-fps", "60", "a GIF plays at most 50"},
                                           {"--view", "terminal", "leave out --view"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const outcome *run =
            RUN("run", model_file(BANK), "--video", "v.gif", cases[i][0], cases[i][1]);
        assert_status(run, 2);
        assert_contains(run->err, cases[i][2]);
    }
    assert_contains(RUN("run", "model.ini", "--video-fps", "9")->err, "add --video");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(each_format_plays_for_the_length_asked_under_any_name),
        PROGRAM_TEST(frames_repeat_on_fibers_and_change_no_result),
        PROGRAM_TEST(a_run_without_until_goes_on_after_its_video),
        PROGRAM_TEST(realtime_is_recorded_by_the_wall),
        PROGRAM_TEST(ctrl_c_leaves_a_playable_file),
        PROGRAM_TEST(ffmpeg_is_out_of_reach_of_the_terminals_signals),
        PROGRAM_TEST(a_missing_ffmpeg_is_named_before_the_run),
        PROGRAM_TEST(the_loss_of_ffmpeg_costs_neither_the_results_nor_an_older_video),
        PROGRAM_TEST(a_full_disk_leaves_no_half_video),
        PROGRAM_TEST(bad_video_options_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
