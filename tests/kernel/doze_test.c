/* Dozing, rousing, background timers and watched metrics, on every engine. */
#include "support/workshop.h"

enum { MAX_WAKINGS = 8, ROUSERS = 6, ROUNDS = 200 };

/* One sleeper dozes for `nap` at a time, and notes its wakings. Others add to `count` under the
 * guard at the times in `calls`, and rouse it unless it watches that. */
typedef struct {
    throng_protected guard;
    int64_t count, seen;
    throng_time nap, calls[MAX_WAKINGS];
    bool lightly, watches;
    throng_lookout *crew;
    throng_time alert_at; /* unless 0, the lookout is of a crew, which one caller alerts */
    int64_t expected_wakings;
    throng_kind *sleepers, *callers;
    throng_probe *probe;
    throng_handle sleeper;
    size_t wakings;
    throng_time woke[MAX_WAKINGS];
    bool timed_out[MAX_WAKINGS];
} bedroom;

static throng_wait doze(throng_agent *self, const bedroom *room)
{
    const throng_time until = room->nap ? throng_now(self) + room->nap : THRONG_NEVER;
    return room->lightly ? throng_doze_lightly(self, until) : throng_doze(self, until);
}

static throng_wait wake(throng_agent *self)
{
    bedroom *room = throng_shared(self);
    throng_enter(self, &room->guard);
    if (room->wakings < MAX_WAKINGS) {
        room->woke[room->wakings] = throng_now(self);
        room->timed_out[room->wakings] = throng_timed_out(self);
    }
    room->wakings++;
    room->seen = room->count;
    throng_leave(self, &room->guard);
    return doze(self, room);
}

static throng_wait call(throng_agent *self)
{
    bedroom *room = throng_shared(self);
    int *rounds_left = throng_state(self);
    throng_enter(self, &room->guard);
    room->count++;
    if (room->crew && throng_now(self) == room->alert_at)
        throng_lookouts_alert(room->crew);
    throng_leave(self, &room->guard);
    if (!room->watches)
        throng_rouse(self, room->sleeper);
    return --*rounds_left > 0 ? throng_sleep(self, 1) : throng_end();
}

static void start(throng_agent *self, void *object)
{
    bedroom *room = object;
    room->sleeper = throng_spawn(self, room->sleepers, 99);
    throng_release(self, room->sleeper, doze(self, room));
    if (room->watches)
        throng_probe_watch(self, room->probe, room->sleeper, room->alert_at ? &room->crew : NULL);
    for (size_t i = 0; room->calls[i]; i++) {
        const throng_handle caller =
            workshop_spawn(self, room->callers, sizeof(int), i, room->calls[i]);
        *(int *)throng_state_of(self, caller) = room->calls[0] == room->calls[1] ? ROUNDS : 1;
    }
}

static bool expects(throng_agent *self, void *object)
{
    (void)self;
    const bedroom *room = object;
    return (int64_t)room->wakings < room->expected_wakings;
}

static throng_result run(bedroom *room, throng_engine engine, throng_time until)
{
    static const throng_metric_def metrics[] = {
        {"count", THRONG_METRIC_COUNT, offsetof(bedroom, count), NULL, 0, ""}, {0}};
    static const throng_entity_def entity = {.metrics = metrics, .expects = expects};
    throng_sim_def settings = workshop_settings(engine);
    settings.until = until;
    throng_sim *sim = workshop_open(settings, start, room);
    throng_protected_init(&room->guard, THRONG_RANK_STATION);
    room->sleepers = workshop_kind(sim, wake, 0, room);
    room->callers = workshop_kind(sim, call, sizeof(int), room);
    throng_metric count = {0};
    assert_true(throng_entity_add(sim, "room", &entity, room, &room->guard) &&
                throng_metric_find(sim, "room.count", &count));
    room->probe = throng_probe_add(sim, count);
    const throng_result result = *throng_run(sim);
    throng_sim_destroy(sim);
    return result;
}

TEST(a_doze_ends_at_its_time_or_when_it_is_roused_and_says_which)
{
    for (int e = 0; e < 2; e++) {
        bedroom room = {.nap = 10, .calls = {13}};
        run(&room, all_engines[e], 30);
        assert_int_equal(room.wakings, 3);
        assert_memory_equal(room.woke, ((throng_time[]){10, 13, 23}), 3 * sizeof(throng_time));
        assert_memory_equal(room.timed_out, ((bool[]){true, false, true}), 3);
    }
}

TEST(no_rousing_is_lost_when_it_races_with_others_and_with_the_timer)
{
    for (int e = 0; e < ENGINE_COUNT; e++) {
        for (throng_time nap = 0; nap <= 1; nap++) {
            bedroom room = {.nap = nap, .lightly = true, .calls = {1, 1, 1, 1, 1, 1}};
            assert_int_equal(run(&room, all_engines[e], THRONG_NEVER).stop, THRONG_STOP_EMPTY);
            assert_int_equal(room.seen, ROUSERS * ROUNDS);
        }
    }
}

TEST(background_timers_keep_a_run_going_only_while_something_is_expected_of_them)
{
    for (int e = 0; e < 2; e++) {
        bedroom idle = {.nap = 10, .lightly = true, .calls = {25}};
        assert_int_equal(run(&idle, all_engines[e], THRONG_NEVER).time, 25);
        bedroom awaited = {.nap = 10, .lightly = true, .calls = {25}, .expected_wakings = 5};
        assert_int_equal(run(&awaited, all_engines[e], THRONG_NEVER).time, 45);
        bedroom bounded = {.nap = 10, .lightly = true};
        assert_int_equal(run(&bounded, all_engines[e], 35).stop, THRONG_STOP_UNTIL);
        assert_int_equal(bounded.wakings, 3);
    }
}

TEST(a_watcher_wakes_when_its_metric_changes_and_not_when_it_only_looks)
{
    for (int e = 0; e < 2; e++) {
        bedroom room = {.watches = true, .calls = {4, 9}};
        run(&room, all_engines[e], THRONG_NEVER);
        assert_int_equal(room.wakings, 2);
        assert_memory_equal(room.woke, ((throng_time[]){4, 9}), 2 * sizeof(throng_time));
    }
}

TEST(a_crew_of_lookouts_looks_only_when_it_has_been_alerted)
{
    for (int e = 0; e < 2; e++) {
        bedroom room = {.watches = true, .alert_at = 9, .calls = {4, 9, 12}};
        run(&room, all_engines[e], THRONG_NEVER);
        assert_int_equal(room.wakings, 1);
        assert_int_equal(room.woke[0], 9);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_doze_ends_at_its_time_or_when_it_is_roused_and_says_which),
        cmocka_unit_test(no_rousing_is_lost_when_it_races_with_others_and_with_the_timer),
        cmocka_unit_test(
            background_timers_keep_a_run_going_only_while_something_is_expected_of_them),
        cmocka_unit_test(a_watcher_wakes_when_its_metric_changes_and_not_when_it_only_looks),
        cmocka_unit_test(a_crew_of_lookouts_looks_only_when_it_has_been_alerted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
