/* A user's kind of station, among built-in ones. */
#include "../../docs/tutorial/carwash.c" /* NOLINT(bugprone-suspicious-include) */
#include "support/trial.h"
#include "support/workshop.h"

static const throng_section_kind *const *kinds;

/* ---- One that throws out items with a mark, or mishandles them ---- */

typedef enum { SOUND, SENDS_TWICE, SENDS_NOBODY, TAKES_INSIDE } habit;

typedef struct {
    throng_station station;
    habit habit;
} sieve;

static throng_wait sift(throng_agent *self)
{
    sieve *own = throng_shared(self);
    throng_station *at = &own->station;
    if (own->habit == TAKES_INSIDE)
        throng_enter(self, throng_station_guard(at));
    const throng_item held = throng_station_take(self, at);
    if (held && throng_item_attributes(self, at, held)[THRONG_ITEM_PRIORITY] > 0)
        throng_station_discard(self, at, held);
    else if (held)
        throng_station_send(self, at, own->habit == SENDS_NOBODY ? THRONG_NOBODY : held);
    if (held && own->habit == SENDS_TWICE)
        throng_station_send(self, at, held);
    return throng_call(throng_station_entry(at));
}

static bool build_sieve(throng_section *section)
{
    return throng_section_agents(section, &(throng_kind_def){"sifter", .step = sift}, 1);
}

static const throng_section_kind sieve_kind = {
    "sieve", .role = THRONG_STATION, .object_size = sizeof(sieve), .build = build_sieve,
    .keys = (const throng_key_def[]){
        {"habit", THRONG_KEY_CHOICE, offsetof(sieve, habit), .words = "sound twice nobody inside"},
        {0}}};

static int adopt_kinds(void **state)
{
    (void)state;
    throng_error error = {0};
    kinds =
        throng_kinds_with((const throng_section_kind *const[]){&kind, &sieve_kind, NULL}, &error);
    return !kinds;
}

static int free_kinds(void **state)
{
    (void)state;
    throng_kinds_free(kinds);
    return 0;
}

#define ON(which, ...) ((trial_setup){.engine = (which), .kinds = kinds, .set = {__VA_ARGS__}})

static const char WASH[] = "[run]\nuntil = 300000\npace = 0.1 ms\n"
                           "[source road]\ninterval = exponential(1)\nto = suds\n"
                           "[carwash suds]\nbays = 2\nwash = exponential(1.5)\nto = clean\n"
                           "[sink clean]\n";

/* M/M/2 at a load of 1.5 erlangs: C = 9/14, and the mean wait is C / (2/1.5 - 1). */
TEST(waits_follow_erlangs_formula)
{
    const trial run = trial_run(WASH, ON(THRONG_FIBERS, NULL));
    assert_close(trial_metric(run, "suds.wait.mean"), 27.0 / 14, 0.1);
    trial_end(run);
}

/* M/M/2/3 at that load: the states weigh 1, 1.5, 1.125 and 0.84375. */
TEST(capacity_counts_all_inside)
{
    const trial run = trial_run(WASH, ON(THRONG_FIBERS, "suds.capacity=3", "road.when_full=lose"));
    assert_close(trial_metric(run, "road.lost_fraction"), 0.84375 / 4.46875, 0.005);
    assert_close(trial_metric(run, "suds.present.max"), 3, 0);
    trial_end(run);
}

/* Cars come at 1, 2, 3... Nothing ever leaves the dryer, so it takes 1, and the wash 4. */
TEST(a_full_stop_holds_it_back_on_every_engine)
{
    static const char text[] =
        "[run]\nuntil = 30\npace = 1 ms\n[source road]\ninterval = 1\nwhen_full = wait\nto = suds\n"
        "[carwash suds]\nwash = 0.5\ncapacity = 4\nto = dryer\n"
        "[queue dryer]\nservice = 1000\ncapacity = 0\nto = clean\n[sink clean]\n";
    for (int e = 0; e < ENGINE_COUNT; e++) {
        const trial run = trial_run(text, ON(all_engines[e], NULL));
        assert_close(trial_metric(run, "suds.served"), 5, 0);
        assert_close(trial_metric(run, "suds.present"), 4, 0);
        assert_close(trial_metric(run, "dryer.present"), 1, 0);
        trial_end(run);
    }
}

TEST(no_item_is_lost_when_some_give_up)
{
    for (int e = 0; e < ENGINE_COUNT; e++) {
        const trial run = trial_run(WASH, ON(all_engines[e], "run.until=1000", "suds.patience=1",
                                             "suds.discipline=lifo", "suds.again=0.2"));
        assert_true(trial_metric(run, "suds.reneged") > 100);
        /* Where clocks run free, the run may end with a move half made. */
        assert_close(trial_metric(run, "clean.count") + trial_metric(run, "suds.reneged") +
                         trial_metric(run, "suds.present"),
                     trial_metric(run, "road.created"), all_engines[e] == THRONG_REALTIME ? 3 : 0);
        trial_end(run);
    }
}

/* The first car wants to come back at 3.25, when two are inside. The last is washed at 3.5. */
TEST(a_deadlock_through_it_is_found_once_all_its_items_are_blocked)
{
    static const char text[] =
        "[source road]\ntimes = 1, 2, 3\nto = suds\n[carwash suds]\nwash = 0.5\ncapacity = 2\n"
        "to = dryer\n[queue dryer]\nservice = 1.75\ncapacity = 0\nto = suds\n";
    for (int e = 0; e < 2; e++) {
        trial run = trial_run(text, ON(all_engines[e], NULL));
        assert_int_equal(run.result->stop, THRONG_STOP_DEADLOCK);
        assert_contains(run.result->deadlock, "suds");
        assert_close(trial_metric(run, "run.deadlock_at"), 3.5, 0);
        trial_end(run);
        run = trial_run(text, ON(all_engines[e], "suds.capacity=3", "run.until=100"));
        assert_null(run.result->deadlock);
        trial_end(run);
    }
}

/* ---- One whose agent is a process ---- */

static void serve_for_ever(throng_agent *self, void *at)
{
    while (throng_call_entry(self, throng_station_entry(at), THRONG_FOREVER) == THRONG_DONE) {
        const throng_item held = throng_station_take(self, at);
        throng_hold(self, 3);
        throng_station_send(self, at, held);
    }
}

static bool build_booth(throng_section *section)
{
    throng_sim *sim = throng_section_sim(section);
    const throng_process_def clerk = {"clerk", serve_for_ever, .serves = true};
    throng_start(throng_observer(sim), throng_process_kind_add(sim, &clerk),
                 throng_section_object(section));
    return true;
}

/* They come at 1, 2 and 3, and start at 1, 4 and 7. */
TEST(a_process_can_serve_it)
{
    static const throng_section_kind booth = {"booth", .role = THRONG_STATION,
                                              .object_size = sizeof(throng_station),
                                              .build = build_booth};
    throng_error error = {0};
    const throng_section_kind *const *own =
        throng_kinds_with((const throng_section_kind *const[]){&booth, NULL}, &error);
    for (int e = 0; e < 2; e++) {
        const trial run =
            trial_run("[source in]\ntimes = 1, 2, 3\nto = b\n[booth b]\nto = out\n[sink out]\n",
                      (trial_setup){all_engines[e], .kinds = own});
        assert_close(trial_metric(run, "b.wait.mean"), 2, 0);
        assert_close(trial_metric(run, "out.last"), 10, 0);
        trial_end(run);
    }
    throng_kinds_free(own);
}

TEST(it_survives_a_checkpoint)
{
    assert_survives_checkpoint(WASH, ON(THRONG_FIBERS, "run.until=500", "suds.again=0.2"), "200");
    assert_survives_checkpoint(WASH, ON(THRONG_FIBERS, "run.until=500", "suds.patience=2"), "200");
}

static const char SIEVE[] = "[run]\nuntil = 100.5\npace = 0.1 ms\n[source in]\ninterval = 1\n"
                            "set.priority = mod(item.number, 4) == 0\nto = mesh\n"
                            "[sieve mesh]\nto = out\n[sink out]\n";

TEST(it_reads_attributes_and_discards)
{
    const trial run = trial_run(SIEVE, ON(THRONG_THREADS, NULL));
    assert_close(trial_metric(run, "mesh.discarded"), 25, 0);
    assert_close(trial_metric(run, "out.count"), trial_metric(run, "in.created") - 25, 0);
    trial_end(run);
}

TEST(mishandling_is_named)
{
    for (int e = 0; e < ENGINE_COUNT; e++) {
        assert_contains(trial_error(SIEVE, ON(all_engines[e], "mesh.habit=nobody")).message,
                        "[sieve mesh]: throng_station_send is given an item that is not in hand");
        assert_contains(trial_error(SIEVE, ON(all_engines[e], "mesh.habit=twice")).message,
                        "an item that is not in hand");
        assert_contains(trial_error(SIEVE, ON(all_engines[e], "mesh.habit=inside")).message,
                        "kind sifter takes an item inside a protected object");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waits_follow_erlangs_formula),
        cmocka_unit_test(capacity_counts_all_inside),
        cmocka_unit_test(a_full_stop_holds_it_back_on_every_engine),
        cmocka_unit_test(no_item_is_lost_when_some_give_up),
        cmocka_unit_test(a_deadlock_through_it_is_found_once_all_its_items_are_blocked),
        cmocka_unit_test(a_process_can_serve_it),
        cmocka_unit_test(it_survives_a_checkpoint),
        cmocka_unit_test(it_reads_attributes_and_discards),
        cmocka_unit_test(mishandling_is_named)};
    return cmocka_run_group_tests(tests, adopt_kinds, free_kinds);
}
