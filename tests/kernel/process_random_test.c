/* Random programs of processes and events. Where no two timers tie, `threads` must do just what
 * `fibers` does. Where all tie, nothing may be lost on any engine, and a recording must replay. */
#include "engine/tape.h"
#include "kernel/playbill.h"

enum { CAST = 6, DEEDS = 25, MOST_LIVES = 40, SEEDS = 25 };

/* `guard` is over all but the first. */
typedef struct {
    play set;
    bool racing;
    throng_process cast[CAST];
    int64_t started, ended, put, taken, at_phone, crowding, bad_outcomes;
    uint64_t story; /* a sum over all that happened, with when and to whom */
} troupe;

static troupe *troupe_of(throng_agent *self)
{
    return throng_shared(self);
}

static uint64_t roll(throng_agent *self, uint64_t sides)
{
    return throng_draw_below(throng_random(self), sides);
}

static double a_while(throng_agent *self)
{
    return troupe_of(self)->racing ? (double)roll(self, 3)
                                   : throng_exponential(throng_random(self), 1);
}

static void add(throng_agent *self, int64_t *count, int64_t amount)
{
    throng_enter(self, &troupe_of(self)->set.guard);
    *count += amount;
    troupe_of(self)->crowding += troupe_of(self)->at_phone > 1;
    throng_leave(self, &troupe_of(self)->set.guard);
}

static throng_process somebody(throng_agent *self)
{
    troupe *all = troupe_of(self);
    throng_enter(self, &all->set.guard);
    const throng_process chosen = all->cast[roll(self, CAST)];
    throng_leave_quietly(self, &all->set.guard);
    return chosen;
}

static role improvise;

static void enter_another(throng_agent *self, size_t place)
{
    troupe *all = troupe_of(self);
    throng_enter(self, &all->set.guard);
    if (all->started < MOST_LIVES) {
        all->started++;
        all->cast[place] =
            throng_start_after(self, a_while(self), all->set.actors, &(part){improvise, 0});
    }
    throng_leave_quietly(self, &all->set.guard);
}

ROLE(meddle)
{
    const uint64_t deed = roll(self, 8);
    if (deed == 0)
        throng_process_try_kill(self, somebody(self));
    else if (deed < 4)
        throng_process_try_interrupt(self, somebody(self), (int64_t)roll(self, 100));
    else if (deed < 6)
        throng_process_try_resume(self, somebody(self));
    else
        enter_another(self, roll(self, CAST));
}

static void hang_up(throng_agent *self, void *calling)
{
    add(self, &troupe_of(self)->at_phone, -*(intptr_t *)calling);
    *(intptr_t *)calling = 0;
}

static void bow(throng_agent *self, void *calling)
{
    hang_up(self, calling);
    add(self, &troupe_of(self)->ended, 1);
}

static throng_outcome make_a_call(throng_agent *self, intptr_t *calling)
{
    troupe *all = troupe_of(self);
    throng_outcome outcome = throng_resource_acquire(
        self, all->set.phone, 1, roll(self, 2) ? THRONG_FOREVER : a_while(self));
    if (outcome != THRONG_DONE)
        return outcome;
    add(self, &all->at_phone, *calling = 1);
    outcome = throng_hold(self, a_while(self));
    hang_up(self, calling);
    throng_resource_release(self, all->set.phone, 1);
    return outcome;
}

/* What it keeps, it gives back only by ending. */
static throng_outcome use_the_desk(throng_agent *self)
{
    const int64_t units = 1 + (int64_t)roll(self, 3);
    throng_resource *desk = play_of(self)->desk;
    const throng_outcome outcome = throng_resource_acquire(self, desk, units, a_while(self));
    if (outcome == THRONG_DONE && throng_hold(self, a_while(self)) == THRONG_DONE)
        throng_resource_release(self, desk, units);
    return outcome;
}

static bool is_stocked(const void *object)
{
    return ((const play *)object)->stock > 0;
}

static void take_one(throng_agent *self, void *object)
{
    ((play *)object)->stock--;
    troupe_of(self)->taken++;
}

static throng_outcome do_a_deed(throng_agent *self, intptr_t *calling)
{
    troupe *all = troupe_of(self);
    play *set = &all->set;
    const throng_process other = somebody(self);
    int item = 0;
    switch (roll(self, 12)) {
    case 0:
    case 1:
        return make_a_call(self, calling);
    case 2:
        return use_the_desk(self);
    case 3:
        return throng_store_put(self, set->shelf, &item, a_while(self));
    case 4:
        return throng_store_take(self, set->shelf, &item, a_while(self));
    case 5:
        add(self, &all->put, 1);
        add(self, &set->stock, 1);
        return throng_wait_last(self);
    case 6:
        return throng_wait_until(self, (throng_predicate){&set->guard, is_stocked, set, take_one},
                                 a_while(self));
    case 7:
        return throng_suspend(self, a_while(self));
    case 8:
        return other.agent && other.key != throng_my_key(self)
                   ? throng_join(self, other, a_while(self))
                   : THRONG_DONE;
    case 9:
        book(self, after(a_while(self)), meddle, 0);
        return THRONG_DONE;
    default:
        meddle(self, NULL);
        return throng_hold(self, a_while(self));
    }
}

/* Each deed follows a hold, so that one instant sees one deed unless holds tie. */
ROLE(improvise)
{
    troupe *all = troupe_of(self);
    throng_at_end(self, bow, argument);
    for (int i = 0; i < DEEDS; i++) {
        while (throng_hold(self, a_while(self)) != THRONG_DONE)
            continue;
        const throng_time before = throng_now(self);
        const throng_outcome outcome = do_a_deed(self, argument);
        throng_enter(self, &all->set.guard);
        all->bad_outcomes += outcome == THRONG_REFUSED || throng_now(self) < before;
        all->story += throng_key_of_child(throng_my_key(self) + (uint64_t)throng_now(self),
                                          outcome + 4 * (uint64_t)throng_interrupt_cause(self));
        throng_leave_quietly(self, &all->set.guard);
    }
}

ROLE(raise_curtain)
{
    for (size_t place = 0; place < CAST; place++)
        enter_another(self, place);
}

static void open_troupe(troupe *all, throng_sim_def def, uint64_t seed, bool racing)
{
    *all = (troupe){.racing = racing};
    def.seed = seed;
    def.pace = 2e-4;
    play_open(&all->set, def, raise_curtain);
}

static void run_and_audit(troupe *all)
{
    throng_sim *sim = all->set.sim;
    const throng_result *result = throng_run(sim);
    assert_string_equal(result->error.message, "");
    assert_int_equal(result->stop, THRONG_STOP_EMPTY);
    assert_in_range(all->ended, 1, all->started); /* one may be killed before it begins */
    assert_int_equal(all->crowding + all->at_phone + all->bad_outcomes, 0);
    assert_int_equal(all->put - all->taken, all->set.stock);
    assert_close(metric_of(sim, "shelf.put") - metric_of(sim, "shelf.taken"),
                 metric_of(sim, "shelf.length"), 0);
    assert_false(metric_of(sim, "shelf.length.max") > 2 || metric_of(sim, "desk.busy.max") > 3);
    assert_close(metric_of(sim, "desk.busy") + metric_of(sim, "desk.waiting"), 0, 0);
    assert_close(metric_of(sim, "phone.busy") + metric_of(sim, "phone.waiting"), 0, 0);
    for (size_t i = 0; i < CAST; i++)
        assert_false(throng_is_alive(throng_observer(sim), all->cast[i]));
}

static void assert_same_and_end(troupe *one, troupe *other)
{
    assert_int_equal(one->story, other->story);
    assert_same_metrics((trial){.sim = one->set.sim}, (trial){.sim = other->set.sim});
    throng_sim_destroy(one->set.sim);
    throng_sim_destroy(other->set.sim);
}

TEST(without_ties_threads_and_fibers_tell_one_story)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        troupe one, other;
        open_troupe(&one, play_settings(THRONG_FIBERS), seed, false);
        open_troupe(&other, play_settings(THRONG_THREADS), seed, false);
        run_and_audit(&one);
        run_and_audit(&other);
        assert_same_and_end(&one, &other);
    }
}

TEST(ties_lose_nothing_on_fibers)
{
    for (uint64_t seed = 1; seed <= 4 * (uint64_t)SEEDS; seed++) {
        troupe all;
        open_troupe(&all, play_settings(THRONG_FIBERS), seed, true);
        run_and_audit(&all);
        throng_sim_destroy(all.set.sim);
    }
}

/* With a stage, its races are decided by lot. */
static void assert_races_replay(throng_sim_def def, int seeds, throng_stage *stage)
{
    for (uint64_t seed = 1; seed <= (uint64_t)seeds; seed++) {
        troupe original, again;
        tape *kept = calloc(1, sizeof *kept);
        throng_stream lots = throng_stream_from(seed);
        open_troupe(&original, def, seed, true);
        if (stage)
            assert_true(throng_conduct(original.set.sim, stage,
                                       (throng_chooser){choose_by_lot, .context = &lots}));
        assert_true(throng_record(original.set.sim, (throng_schedule_writer){write_piece, kept}));
        run_and_audit(&original);
        open_troupe(&again, def, seed, true);
        assert_true(throng_replay(again.set.sim, (throng_schedule_reader){read_piece, kept}));
        run_and_audit(&again);
        assert_same_and_end(&original, &again);
        erase(kept);
    }
}

TEST(races_of_threads_lose_nothing_and_replay)
{
    assert_races_replay(play_settings(THRONG_THREADS), SEEDS / 2, NULL);
}

TEST(races_under_a_skew_lose_nothing_and_replay)
{
    throng_sim_def def = play_settings(THRONG_THREADS);
    def.skew = 2 * def.ticks_per_unit;
    assert_races_replay(def, SEEDS / 2, NULL);
}

TEST(races_on_realtime_lose_nothing_and_replay)
{
    assert_races_replay(play_settings(THRONG_REALTIME), SEEDS / 4, NULL);
}

TEST(chosen_races_lose_nothing_and_replay)
{
    throng_sim_def def = play_settings(THRONG_THREADS);
    throng_stage *stage = throng_stage_create(def.workers);
    assert_races_replay(def, SEEDS, stage);
    def.skew = 2 * def.ticks_per_unit;
    assert_races_replay(def, SEEDS, stage);
    throng_stage_destroy(stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_ties_threads_and_fibers_tell_one_story),
        cmocka_unit_test(ties_lose_nothing_on_fibers),
        cmocka_unit_test(races_of_threads_lose_nothing_and_replay),
        cmocka_unit_test(races_under_a_skew_lose_nothing_and_replay),
        cmocka_unit_test(races_on_realtime_lose_nothing_and_replay),
        cmocka_unit_test(chosen_races_lose_nothing_and_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
