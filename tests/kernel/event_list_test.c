/* Event style: the order of events, cancelling and moving them, and checkpoints. */
#include "kernel/playbill.h"

#include <stdlib.h>

ROLE(rings)
{
    say(self, "%c", number_in(argument));
}

ROLE(books_ties)
{
    book(self, after(2), rings, 'e');
    book(self, (throng_when){1, .priority = 1}, rings, 'd');
    book(self, after(1), rings, 'b');
    book(self, after(1), rings, 'c');
    book(self, (throng_when){1, .lifo = true}, rings, 'a');
    book(self, (throng_when){1, .priority = -1}, rings, 'z');
}

TEST(events_go_by_time_then_priority_then_turn)
{
    assert_plays(books_ties, "1 z, 1 a, 1 b, 1 c, 1 d, 2 e");
}

ROLE(holds_no_time)
{
    throng_hold(self, 0);
    say(self, "process");
}

ROLE(starts_and_books)
{
    book(self, (throng_when){.priority = -5}, rings, 'u');
    cast(self, holds_no_time, 0);
}

ROLE(books_a_starter)
{
    book(self, after(1), starts_and_books, 0);
    book(self, after(1), rings, 'b');
    throng_hold(self, 1);
    say(self, "held");
}

TEST(processes_that_are_due_or_started_run_before_the_next_event)
{
    assert_plays(books_a_starter, "1 held, 1 process, 1 u, 1 b");
}

ROLE(changes_its_mind)
{
    const throng_booking first = book(self, after(1), rings, 'a');
    const throng_booking second = book(self, after(9), rings, 'b');
    const throng_booking third = book(self, after(50), rings, 'c');
    throng_reschedule_event(self, second, after(2));
    throng_hold(self, 1.5);
    const throng_booking successor = book(self, after(1), rings, 'd');
    say(self, "%d %d %d", throng_is_pending(self, first), throng_try_cancel_event(self, first),
        throng_is_pending(self, successor));
    say(self, "due %g", throng_event_time(self, second));
    throng_hold(self, 3);
    throng_cancel_event(self, third);
}

TEST(a_cancelled_event_neither_happens_nor_keeps_the_run_going)
{
    FOR_VIRTUAL_TIME(engine)
    {
        play own;
        play_open(&own, play_settings(engine), changes_its_mind);
        throng_run(own.sim);
        assert_string_equal(own.log, "1 a, 1.5 0 0 1, 1.5 due 2, 2 b, 2.5 d");
        assert_close(metric_of(own.sim, "run.time"), 4.5, 0);
        throng_sim_destroy(own.sim);
    }
}

/* ---- Against a list that is searched in full ---- */

enum { PLANS = 300, HAPPENINGS = 4000 };

typedef struct {
    throng_booking booking;
    bool pending;
    int64_t time, priority, turn;
} plan;

typedef struct {
    throng_callback *callback;
    plan plans[PLANS];
    int64_t turns, happened, misplaced;
} planner;

static bool is_before(const plan *one, const plan *other)
{
    if (one->time != other->time)
        return one->time < other->time;
    return one->priority != other->priority ? one->priority < other->priority
                                            : one->turn < other->turn;
}

static void replan(throng_agent *self, planner *all, throng_stream *dice)
{
    plan *chosen = &all->plans[throng_draw_below(dice, PLANS)];
    const throng_when when = {(double)throng_draw_below(dice, 6),
                              (int32_t)throng_draw_below(dice, 3), throng_draw_chance(dice, 0.3)};
    all->misplaced += throng_is_pending(self, chosen->booking) != chosen->pending;
    if (chosen->pending && throng_draw_chance(dice, 0.3)) {
        throng_cancel_event(self, chosen->booking);
        chosen->pending = false;
        return;
    }
    if (chosen->pending)
        throng_reschedule_event(self, chosen->booking, when);
    else
        chosen->booking = throng_schedule_event(self, all->callback, when, chosen);
    all->turns++;
    *chosen = (plan){chosen->booking, true, throng_now(self) + (int64_t)when.delay, when.priority,
                     when.lifo ? -all->turns : all->turns};
}

static void happen(throng_agent *self, void *argument)
{
    planner *all = throng_shared(self);
    plan *due = argument;
    all->misplaced += !due->pending || due->time != throng_now(self);
    due->pending = false;
    for (const plan *each = all->plans; each < all->plans + PLANS; each++)
        all->misplaced += each->pending && is_before(each, due);
    for (int i = ++all->happened < HAPPENINGS ? 3 : 0; i > 0; i--)
        replan(self, all, throng_random(self));
}

TEST(random_bookings_happen_in_order)
{
    FOR_VIRTUAL_TIME(engine)
    {
        throng_sim_def def = play_settings(engine);
        def.ticks_per_unit = 1;
        throng_sim *sim = throng_sim_create(&def, &(throng_error){0});
        planner all = {0};
        all.callback =
            throng_callback_add(sim, &(throng_callback_def){.call = happen, .shared = &all});
        throng_stream dice = throng_stream_from(7);
        for (int i = 0; i < PLANS; i++)
            replan(throng_observer(sim), &all, &dice);
        assert_int_equal(throng_run(sim)->stop, THRONG_STOP_EMPTY);
        assert_true(all.happened >= HAPPENINGS);
        assert_int_equal(all.misplaced, 0);
        for (size_t i = 0; i < PLANS; i++)
            assert_false(all.plans[i].pending);
        throng_sim_destroy(sim);
    }
}

/* ---- Checkpoints ---- */

typedef struct {
    throng_sim *sim;
    throng_callback *drip;
    throng_process_kind *errands;
    throng_booking alarm;
    int64_t total;
    throng_state_image saved;
    throng_error refusal;
} tap;

static void drip(throng_agent *self, void *argument)
{
    tap *own = throng_shared(self);
    const int64_t size = *(int64_t *)argument;
    own->total += size * throng_now(self) % 1009;
    if (size == 0)
        return;
    throng_schedule_event(self, own->drip, after(throng_exponential(throng_random(self), 1)),
                          &(int64_t){size + 1});
    if (!throng_try_reschedule_event(self, own->alarm, after(1.5)))
        own->alarm = throng_schedule_event(self, own->drip, after(1.5), NULL);
}

static void keep_size(throng_archive *archive, void *argument)
{
    throng_keep(archive, "size", (int64_t *)argument);
}

static void keep_tap(throng_archive *archive, void *object)
{
    tap *own = object;
    throng_keep(archive, "total", &own->total);
    throng_keep_booking(archive, "alarm", &own->alarm);
}

ROLE(errand)
{
    throng_hold(self, 10);
    ((tap *)throng_shared(self))->total += 1000000;
}

static throng_time save(throng_agent *self, void *context)
{
    tap *own = context;
    throng_save(throng_sim_of(self), &own->saved, &own->refusal);
    return THRONG_NEVER;
}

static void open_tap(tap *own, throng_engine engine, double saved_at, bool keeps_size)
{
    static const throng_entity_def entity = {.keep = keep_tap};
    throng_sim_def def = play_settings(engine);
    def.until = 60 * def.ticks_per_unit;
    *own = (tap){.sim = throng_sim_create(&def, &(throng_error){0})};
    own->drip = throng_callback_add(own->sim,
                                    &(throng_callback_def){"drip", drip, own, sizeof(int64_t),
                                                           .keep = keeps_size ? keep_size : NULL});
    own->errands =
        throng_process_kind_add(own->sim, &(throng_process_def){"errand", errand, .shared = own});
    throng_entity_add(own->sim, "tap", &entity, own, NULL);
    throng_schedule_event(throng_observer(own->sim), own->drip, after(0), &(int64_t){1});
    throng_start(throng_observer(own->sim), own->errands, NULL);
    throng_appoint(own->sim, throng_ticks(own->sim, saved_at),
                   (throng_visitor){save, .context = own});
}

static void close_tap(tap *own)
{
    throng_sim_destroy(own->sim);
    free(own->saved.bytes);
}

TEST(pending_events_survive_a_checkpoint)
{
    FOR_VIRTUAL_TIME(engine)
    {
        tap whole, resumed;
        open_tap(&whole, engine, 30, true);
        throng_run(whole.sim);
        assert_string_equal(whole.refusal.message, "");
        open_tap(&resumed, THRONG_FIBERS - engine, THRONG_FOREVER, true);
        throng_error error = {0};
        throng_restore(resumed.sim, whole.saved.bytes, whole.saved.size, "saved", &error);
        assert_string_equal(error.message, "");
        assert_true(resumed.total < whole.total);
        assert_int_equal(throng_run(resumed.sim)->stop, THRONG_STOP_UNTIL);
        assert_int_equal(resumed.total, whole.total);
        close_tap(&whole);
        close_tap(&resumed);
    }
}

TEST(a_checkpoint_is_refused_of_a_live_stack_or_an_argument_without_a_hook)
{
    for (int hookless = 0; hookless < 2; hookless++) {
        tap own;
        open_tap(&own, THRONG_FIBERS, hookless ? 30 : 5, !hookless);
        assert_int_equal(throng_run(own.sim)->stop, THRONG_STOP_UNTIL);
        assert_null(own.saved.bytes);
        assert_contains(own.refusal.message,
                        hookless ? "an event of drip is pending" : "the process errand is alive");
        close_tap(&own);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_go_by_time_then_priority_then_turn),
        cmocka_unit_test(processes_that_are_due_or_started_run_before_the_next_event),
        cmocka_unit_test(a_cancelled_event_neither_happens_nor_keeps_the_run_going),
        cmocka_unit_test(random_bookings_happen_in_order),
        cmocka_unit_test(pending_events_survive_a_checkpoint),
        cmocka_unit_test(a_checkpoint_is_refused_of_a_live_stack_or_an_argument_without_a_hook),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
