/* Protected objects on every engine, through a counting semaphore that logs whom it serves. */
#include "support/workshop.h"

enum { MAX_LOG = 64 };

typedef struct semaphore {
    throng_protected guard;
    throng_entry acquire;
    int64_t permits;
    struct semaphore *then; /* a caller that is served is requeued here */
    char log[MAX_LOG];
    int64_t served;
} semaphore;

/* One line of a script: at a time, an agent gives permits or else asks for one. */
typedef struct {
    char name;
    throng_time at;
    int gives, object;
    throng_time deadline; /* or 0 */
} cue;

typedef struct {
    semaphore objects[2];
    const cue *script;
    throng_kind *kind;
    throng_time resumed[128];
    bool gave_up[128];
} stage;

typedef struct {
    cue cue;
    bool called;
} actor;

static bool has_permit(const void *object)
{
    return ((const semaphore *)object)->permits > 0;
}

static throng_wait take_permit(throng_agent *self, void *object, throng_handle caller)
{
    semaphore *own = object;
    own->permits--;
    if (own->served++ < MAX_LOG - 1)
        own->log[own->served - 1] = ((const actor *)throng_state_of(self, caller))->cue.name;
    return own->then ? throng_call(&own->then->acquire) : throng_go_on();
}

static void give(throng_agent *self, semaphore *to, int permits)
{
    throng_enter(self, &to->guard);
    to->permits += permits;
    throng_leave(self, &to->guard);
}

static throng_wait act(throng_agent *self)
{
    stage *play = throng_shared(self);
    actor *me = throng_state(self);
    semaphore *object = &play->objects[me->cue.object];
    if (me->called) {
        play->resumed[(int)me->cue.name] = throng_now(self);
        play->gave_up[(int)me->cue.name] = throng_timed_out(self);
        return throng_end();
    }
    if (me->cue.gives) {
        give(self, object, me->cue.gives);
        if (me->cue.name == '-')
            return throng_end();
    }
    me->called = true;
    return me->cue.deadline ? throng_call_until(self, &object->acquire, me->cue.deadline)
                            : throng_call(&object->acquire);
}

static void cast(throng_agent *self, void *object)
{
    const stage *play = object;
    for (const cue *each = play->script; each->name; each++) {
        const throng_handle agent = workshop_spawn(self, play->kind, sizeof(actor),
                                                   (uint64_t)(each - play->script), each->at);
        ((actor *)throng_state_of(self, agent))->cue = *each;
    }
}

static void open_semaphores(stage *play)
{
    static const throng_entry_def acquire = {has_permit, take_permit};
    for (int i = 0; i < 2; i++) {
        semaphore *each = &play->objects[i];
        throng_protected_init(&each->guard, THRONG_RANK_STATION);
        throng_entry_init(&each->acquire, &acquire, &each->guard, each);
    }
}

static throng_time perform(stage *play, throng_engine engine)
{
    open_semaphores(play);
    throng_sim *sim = workshop_open(workshop_settings(engine), cast, play);
    play->kind = workshop_kind(sim, act, sizeof(actor), play);
    const throng_result *result = throng_run(sim);
    assert_int_equal(result->stop, THRONG_STOP_EMPTY);
    const throng_time end = result->time;
    throng_sim_destroy(sim);
    return end;
}

TEST(waiters_are_served_in_order_and_before_whoever_opened_the_barrier)
{
    const cue script[] = {{'b', .at = 2},       {'a', .at = 1},       {'c', .at = 3},
                          {'d', 5, .gives = 2}, {'-', 9, .gives = 2}, {0}};
    for (int e = 0; e < 2; e++) {
        stage play = {.script = script};
        assert_int_equal(perform(&play, all_engines[e]), 9);
        assert_string_equal(play.objects[0].log, "abcd");
        assert_int_equal(play.resumed['b'], 5);
        assert_int_equal(play.resumed['d'], 9);
    }
}

TEST(a_timed_call_gives_up_its_place_and_a_served_one_leaves_no_timer)
{
    const cue script[] = {{'a', 1, .deadline = 100},
                          {'b', 2, .deadline = 4},
                          {'c', 3, .deadline = 200},
                          {'-', 7, .gives = 3},
                          {0}};
    for (int e = 0; e < 2; e++) {
        stage play = {.script = script};
        assert_int_equal(perform(&play, all_engines[e]), 7);
        assert_string_equal(play.objects[0].log, "ac");
        assert_true(play.gave_up['b']);
        assert_int_equal(play.resumed['b'], 4);
        assert_false(play.gave_up['a'] || play.gave_up['c']);
    }
}

TEST(a_requeued_caller_waits_on_at_another_object)
{
    const cue script[] = {{'a', 1, .deadline = 5},
                          {'b', 2, .object = 1},
                          {'-', 3, .gives = 1},
                          {'-', 8, .gives = 2, .object = 1},
                          {0}};
    for (int e = 0; e < 2; e++) {
        stage play = {.script = script};
        play.objects[0].then = &play.objects[1];
        perform(&play, all_engines[e]);
        assert_string_equal(play.objects[0].log, "a");
        assert_string_equal(play.objects[1].log, "ba");
        assert_int_equal(play.resumed['a'], 8);
        assert_false(play.gave_up['a']);
    }
}

/* ---- Races ---- */

enum { RIVALS = 12, ROUNDS = 150 };

typedef struct {
    actor actor;
    int rounds;
} rival;

/* Deadlines keep falling on the very instants at which others give permits. */
static throng_wait compete(throng_agent *self)
{
    stage *play = throng_shared(self);
    rival *me = throng_state(self);
    semaphore *tickets = &play->objects[0];
    if (me->actor.called) {
        me->actor.called = false;
        give(self, &play->objects[1], !throng_timed_out(self));
        return ++me->rounds == ROUNDS ? throng_end() : throng_sleep(self, 1);
    }
    give(self, tickets, me->rounds % 2);
    me->actor.called = true;
    const throng_time patience = (throng_time)throng_draw_below(throng_random(self), 2);
    return throng_call_until(self, &tickets->acquire, throng_now(self) + patience);
}

static void enter_rivals(throng_agent *self, void *play)
{
    for (uint64_t i = 0; i < RIVALS; i++)
        workshop_spawn(self, ((stage *)play)->kind, sizeof(rival), i, 0);
}

TEST(a_call_that_races_its_deadline_is_served_or_gives_up_but_never_both)
{
    for (int e = 0; e < ENGINE_COUNT; e++) {
        stage play = {0};
        open_semaphores(&play);
        throng_sim *sim = workshop_open(workshop_settings(all_engines[e]), enter_rivals, &play);
        play.kind = workshop_kind(sim, compete, sizeof(rival), &play);
        const throng_result *result = throng_run(sim);
        assert_int_equal(result->stop, THRONG_STOP_EMPTY);
        assert_int_equal(result->steps, 2 * RIVALS * ROUNDS);
        assert_int_equal(play.objects[0].served + play.objects[0].permits, RIVALS * ROUNDS / 2);
        assert_int_equal(play.objects[1].permits, play.objects[0].served);
        throng_sim_destroy(sim);
    }
}

static throng_wait nest_backwards(throng_agent *self)
{
    stage *play = throng_shared(self);
    throng_enter(self, &play->objects[1].guard);
    give(self, &play->objects[0], 1);
    throng_leave(self, &play->objects[1].guard);
    return throng_end();
}

static void enter_one(throng_agent *self, void *play)
{
    workshop_spawn(self, ((stage *)play)->kind, 0, 0, 0);
}

TEST(locks_nested_out_of_order_fail_the_run)
{
    stage play = {0};
    open_semaphores(&play);
    throng_sim *sim = workshop_open(workshop_settings(THRONG_THREADS), enter_one, &play);
    play.kind = workshop_kind(sim, nest_backwards, 0, &play);
    const throng_result *result = throng_run(sim);
    assert_int_equal(result->stop, THRONG_STOP_FAILED);
    assert_contains(result->error.message, "rank");
    throng_sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waiters_are_served_in_order_and_before_whoever_opened_the_barrier),
        cmocka_unit_test(a_timed_call_gives_up_its_place_and_a_served_one_leaves_no_timer),
        cmocka_unit_test(a_requeued_caller_waits_on_at_another_object),
        cmocka_unit_test(a_call_that_races_its_deadline_is_served_or_gives_up_but_never_both),
        cmocka_unit_test(locks_nested_out_of_order_fail_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
