/* Random walks through a run, forwards and backwards, against straight runs. */
#include "experiment/recording.h"
#include "session.h"

#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

enum { WALKS = 4, MOVES = 40, UNTIL = 20, MOST_SEEN = MOVES + 1 };

static const char *const MODELS[] = {
    "[run]\nuntil = 20\nwarmup = 3\n"
    "[source in]\ninterval = exponential(0.5)\nto = desk\n"
    "[source bus]\ninterval = 2\nbatch = 3\nto = desk\n"
    "[queue desk]\nservers = 2\nservice = exponential(0.5)\npatience = 2\nto = till\n"
    "uptime = exponential(6)\nrepair = 1\n"
    "[queue till]\ncapacity = 1\nservice = 0.4\nto = door\n"
    "[gate door]\nopen = desk.length < 3\nto = out\n[sink out]\n",

    "[run]\ntime_unit = day\nuntil = 20\n[grid]\nwidth = 30\nheight = 30\n"
    "[salps]\nfounders = 20\n[vibilia]\nstart = 4\nfounders = 5\n",

    "[run]\nuntil = 20\n[grid]\nwidth = 9\nheight = 9\noccupancy = many\n[field grass]\nregrow = "
    "3\n"
    "[species sheep]\ncount = 40\nenergy = 4\ncost = 1\neats = grass\ngain = 3\nbirth = 0.1\n"
    "[species wolves]\ncount = 6\nenergy = 9\ncost = 1\neats = sheep\ngain = 4\n",

    "[run]\nuntil = 20\n[philosophers]\nmeals = unlimited\nfirst_fork = lower\n",

    "[run]\nuntil = 20\nwarmup = 3\n[source in]\ninterval = exponential(0.5)\nto = desk\n"
    "[queue desk]\nservers = 4\nstaff = boss\nservice = exponential(1 + late / 9)\nto = out\n[sink "
    "out]\n"
    "[pid boss]\ninput = desk.present\nsetpoint = 3\nreverse = yes\nkp = 0.5\nki = 0.2\nmin = "
    "0\nmax = 4\n"
    "[delay late]\ninput = boss + uniform(0, 1)\nby = 1.3\n",

    "[run]\nuntil = 20\n[tank a]\narea = 0.1\ninitial = 1\nheight = 1.2\ninflow = tap * 30 L/s\n"
    "[pipe p]\nfrom = a\nto = b\nlength = 2\ndiameter = 5 cm\n[tank b]\narea = 0.1\n"
    "[valve v]\nfrom = b\ndiameter = 8 cm\n[relay tap]\ninput = a\non = 0.5\noff = 1.1\n",
};

static uint64_t digest_of_metrics(throng_sim *sim)
{
    uint64_t digest = 0;
    for (throng_metric each = throng_first_metric(); throng_is_metric(sim, each);
         each = throng_next_metric(sim, each)) {
        const double value = throng_metric_value(sim, each);
        uint64_t bits = 0;
        memcpy(&bits, &value, sizeof bits);
        digest = throng_key_of_child(digest, isnan(value) ? 1 : bits);
    }
    return digest;
}

static void make_a_move(session *own, throng_stream *stream)
{
    static const char *const moves[] = {
        "next",        "next 3",   "step",    "step 7",      "back",  "back 2", "back step",
        "back step 5", "continue", "reverse", "agents 2000", "waits", "events"};
    const uint64_t lot = throng_draw_below(stream, COUNT_OF(moves) + 4);
    char line[32];
    snprintf(line, sizeof line, "goto %g", (double)throng_draw_below(stream, 2 * UNTIL + 1) / 2);
    /* Only the two ends of the run refuse a move. */
    if (!try_saying(own, lot < COUNT_OF(moves) ? moves[lot] : line))
        assert_true(strstr(own->error.message, "has ended") ||
                    strstr(own->error.message, "at its start"));
    throng_keyframe_free(throng_keyframe_make(own->nav.exec->sim));
}

/* Whenever it comes to a point again, by whatever way, it finds the same there. */
static void walk(session *own, uint64_t seed)
{
    struct {
        run_point where;
        uint64_t digest;
    } seen[MOST_SEEN];
    throng_stream stream = throng_stream_from(seed);
    for (size_t count = 0; count < MOVES; count++) {
        make_a_move(own, &stream);
        seen[count].where = own->nav.exec->meter.here;
        seen[count].digest = digest_of_metrics(own->nav.exec->sim);
        for (size_t i = 0; i < count; i++)
            if (memcmp(&seen[i].where, &seen[count].where, sizeof(run_point)) == 0)
                assert_int_equal(seen[i].digest, seen[count].digest);
    }
}

TEST(any_walk_that_ends_at_a_time_gives_the_metrics_of_a_straight_run_to_it)
{
    for (size_t model = 0; model < COUNT_OF(MODELS); model++) {
        session *own = session_of(MODELS[model], NULL);
        say(own, "break mod(now, 6) > 4");
        for (uint64_t seed = 1; seed <= WALKS; seed++) {
            walk(own, seed + WALKS * model);
            char line[32], until[32];
            const double time = 3.5 + (double)((seed * 9 + model * 5) % 34) / 2;
            snprintf(line, sizeof line, "goto %g", time);
            snprintf(until, sizeof until, "run.until=%g", time);
            say(own, line);
            const trial straight =
                trial_run(MODELS[model], (trial_setup){THRONG_FIBERS, .set = {until}});
            assert_same_metrics(as_trial(own), straight);
            trial_end(straight);
        }
        assert_true(own->nav.marks.count > 1);
        session_end(own);
    }
}

TEST(each_step_back_undoes_a_step)
{
    enum { STEPS = 60 };
    for (size_t model = 0; model < COUNT_OF(MODELS); model++) {
        session *own = session_of(MODELS[model], NULL);
        say(own, "goto 4.5");
        uint64_t digests[STEPS];
        size_t made = 0;
        for (; made < STEPS && now_in(own) < UNTIL - 4; made++) {
            digests[made] = digest_of_metrics(own->nav.exec->sim);
            say(own, made % 9 ? "step" : "next");
        }
        while (made-- > 0) {
            say(own, made % 9 ? "back step" : "back");
            assert_int_equal(digest_of_metrics(own->nav.exec->sim), digests[made]);
        }
        assert_close(now_in(own), 4.5, 0);
        session_end(own);
    }
}

typedef struct {
    int file;
    char path[64];
    trial raced;
    playback in;
} race;

static void race_run(race *held, const char *text, int workers)
{
    held->file = memfd_create("recording", 0);
    snprintf(held->path, sizeof held->path, "/proc/self/fd/%d", held->file);
    held->raced = trial_load(text, (trial_setup){THRONG_THREADS, .workers = workers});
    recording out;
    throng_error error = {0};
    assert_true(recording_open(&out, held->path, held->raced.model, &(run_request){0}, &error));
    assert_true(recording_conclude(&out, throng_run(held->raced.sim), &error));
    assert_true(playback_open(&held->in, held->path, &error));
}

/* Runs the session out, which must end as the race did. */
static void race_end(race *held, session *own)
{
    say(own, "continue");
    assert_int_equal(own->nav.exec->result->stop, THRONG_STOP_UNTIL);
    assert_same_metrics(as_trial(own), held->raced);
    session_end(own);
    playback_close(&held->in);
    trial_end(held->raced);
    close(held->file);
}

TEST(a_race_of_real_threads_is_walked_through_and_ends_as_it_was_recorded)
{
    for (size_t model = 0; model < COUNT_OF(MODELS); model++) {
        race held;
        race_run(&held, MODELS[model], 4);
        session *own = session_of(MODELS[model], &held.in);
        walk(own, model);
        say(own, "goto 15");
        say(own, "goto 14");
        assert_true(own->nav.steps_rerun < own->nav.exec->meter.here.steps);
        race_end(&held, own);
    }
}

#define FLOW "[source in]\ninterval = 1\nto = out\n[sink out]\n[run]\nuntil = 20\n"

TEST(goto_stops_a_skewed_recording_before_any_agent_reaches_that_time)
{
    race held;
    race_run(&held, FLOW "skew = 2\n", 1);
    session *own = session_of(FLOW, &held.in);
    say(own, "goto 13");
    assert_string_equal(say(own, "print in.created"), "in.created = 12\n");
    say(own, "goto 7");
    assert_string_equal(say(own, "print in.created"), "in.created = 6\n");
    race_end(&held, own);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_walk_that_ends_at_a_time_gives_the_metrics_of_a_straight_run_to_it),
        cmocka_unit_test(each_step_back_undoes_a_step),
        cmocka_unit_test(a_race_of_real_threads_is_walked_through_and_ends_as_it_was_recorded),
        cmocka_unit_test(goto_stops_a_skewed_recording_before_any_agent_reaches_that_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
