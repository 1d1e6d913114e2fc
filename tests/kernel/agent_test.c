/* Agents' threads, phases, summonses and limits. */
#include "support/workshop.h"

#include <pthread.h>
#include <stdatomic.h>

enum { CROWD = 40 };

typedef struct {
    throng_kind *kinds[3];
    atomic_int count;
    pthread_t threads[CROWD];
    char log[16];
    throng_handle host;
    throng_time answered_at;
    throng_protected guard;
    throng_entry answered;
} world;

static throng_wait note_thread(throng_agent *self)
{
    world *all = throng_shared(self);
    all->threads[all->count++] = pthread_self();
    return throng_kept();
}

static void spawn_crowd(throng_agent *self, void *object)
{
    for (uint64_t i = 0; i < CROWD; i++)
        workshop_spawn(self, ((world *)object)->kinds[0], 0, i, 1);
}

TEST(each_agent_has_a_thread_of_its_own_except_on_fibers)
{
    for (int e = 0; e < ENGINE_COUNT; e++) {
        world all = {0};
        throng_sim *sim = workshop_open(workshop_settings(all_engines[e]), spawn_crowd, &all);
        all.kinds[0] = workshop_kind(sim, note_thread, 0, &all);
        const throng_result *result = throng_run(sim);
        assert_int_equal(all.count, CROWD);
        int sharing = 0;
        for (int i = 0; i < CROWD; i++)
            for (int k = 0; k < i; k++)
                sharing += pthread_equal(all.threads[i], all.threads[k]) != 0;
        const bool threaded = all_engines[e] != THRONG_FIBERS;
        assert_int_equal(sharing, threaded ? 0 : CROWD * (CROWD - 1) / 2);
        assert_int_equal(result->threads_peak, 2 + (threaded ? CROWD : 0));
        throng_sim_destroy(sim);
    }
}

/* ---- Phases ---- */

static throng_wait log_letter(throng_agent *self, char letter)
{
    world *all = throng_shared(self);
    all->log[all->count++] = letter;
    return throng_end();
}

static throng_wait complete(throng_agent *self)
{
    return log_letter(self, 'c');
}

static throng_wait arrive(throng_agent *self)
{
    const world *all = throng_shared(self);
    log_letter(self, 'a');
    workshop_spawn(self, all->kinds[0], 0, 9, throng_now(self));
    return throng_end();
}

static throng_wait observe(throng_agent *self)
{
    return log_letter(self, 'o');
}

static void spawn_one_of_each(throng_agent *self, void *object)
{
    for (uint64_t i = 3; i-- > 0;)
        workshop_spawn(self, ((world *)object)->kinds[i], 0, i, 5);
}

TEST(the_lowest_pending_phase_goes_next)
{
    for (int e = 0; e < 2; e++) {
        world all = {0};
        throng_sim *sim = workshop_open(workshop_settings(all_engines[e]), spawn_one_of_each, &all);
        all.kinds[0] = workshop_kind(sim, complete, 0, &all);
        all.kinds[1] = throng_kind_add(
            sim, &(throng_kind_def){.step = arrive, .shared = &all, .phase = THRONG_PHASE_ARRIVAL});
        all.kinds[2] = throng_kind_add(
            sim,
            &(throng_kind_def){.step = observe, .shared = &all, .phase = THRONG_PHASE_OBSERVER});
        assert_int_equal(throng_run(sim)->time, 5);
        assert_string_equal(all.log, "caco");
        throng_sim_destroy(sim);
    }
}

/* ---- The handshake ---- */

static throng_wait host_step(throng_agent *self)
{
    world *all = throng_shared(self);
    all->threads[all->count++] = pthread_self();
    return all->count == 1 ? throng_sleep_until(self, 60) : throng_kept();
}

static void host_answer(throng_agent *self)
{
    world *all = throng_shared(self);
    throng_enter(self, &all->guard);
    all->threads[CROWD - 1] = pthread_self();
    all->answered_at = throng_now(self);
    throng_leave(self, &all->guard);
}

static bool has_answered(const void *all)
{
    return ((const world *)all)->answered_at != 0;
}

static throng_wait note_answer(throng_agent *self, void *object, throng_handle caller)
{
    (void)self;
    (void)caller;
    ((world *)object)->log[0] = '!';
    return throng_end();
}

static throng_wait guest_step(throng_agent *self)
{
    world *all = throng_shared(self);
    throng_summon(self, all->host);
    return throng_call(&all->answered);
}

static void spawn_host_and_guest(throng_agent *self, void *object)
{
    world *all = object;
    all->host = workshop_spawn(self, all->kinds[0], 0, 0, 0);
    workshop_spawn(self, all->kinds[1], 0, 1, 20);
}

TEST(a_sleeper_answers_a_summons_at_once_on_its_own_thread_and_sleeps_on)
{
    static const throng_entry_def answered = {has_answered, note_answer};
    for (int e = 0; e < ENGINE_COUNT; e++) {
        world all = {0};
        throng_protected_init(&all.guard, THRONG_RANK_CREATURE);
        throng_entry_init(&all.answered, &answered, &all.guard, &all);
        throng_sim *sim =
            workshop_open(workshop_settings(all_engines[e]), spawn_host_and_guest, &all);
        all.kinds[0] = throng_kind_add(
            sim, &(throng_kind_def){.step = host_step, .answer = host_answer, .shared = &all});
        all.kinds[1] = workshop_kind(sim, guest_step, 0, &all);
        const throng_result *result = throng_run(sim);
        assert_int_equal(all.answered_at, 20);
        assert_string_equal(all.log, "!");
        assert_true(pthread_equal(all.threads[0], all.threads[CROWD - 1]));
        assert_int_equal(result->time, 60);
        assert_int_equal(result->steps, 3);
        throng_sim_destroy(sim);
    }
}

/* ---- Limits ---- */

TEST(one_agent_past_max_agents_fails_the_run_by_name)
{
    for (int e = 0; e < ENGINE_COUNT; e++) {
        for (int limit = CROWD - 1; limit <= CROWD; limit++) {
            world all = {0};
            throng_sim_def settings = workshop_settings(all_engines[e]);
            settings.max_agents = limit;
            throng_sim *sim = workshop_open(settings, spawn_crowd, &all);
            all.kinds[0] = workshop_kind(sim, note_thread, 0, &all);
            const throng_result *result = throng_run(sim);
            assert_int_equal(result->stop, limit < CROWD ? THRONG_STOP_FAILED : THRONG_STOP_EMPTY);
            if (limit < CROWD)
                assert_contains(result->error.message, "max_agents");
            throng_sim_destroy(sim);
        }
    }
}

static throng_wait sleep_for_ages(throng_agent *self)
{
    return throng_sleep(self, INT64_MAX / 2 + 1);
}

TEST(a_sleep_past_the_end_of_the_clock_names_the_tick)
{
    world all = {0};
    throng_sim *sim = workshop_open(workshop_settings(THRONG_FIBERS), spawn_crowd, &all);
    all.kinds[0] = workshop_kind(sim, sleep_for_ages, 0, &all);
    assert_contains(throng_run(sim)->error.message, "[run] tick");
    throng_sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_agent_has_a_thread_of_its_own_except_on_fibers),
        cmocka_unit_test(the_lowest_pending_phase_goes_next),
        cmocka_unit_test(a_sleeper_answers_a_summons_at_once_on_its_own_thread_and_sleeps_on),
        cmocka_unit_test(one_agent_past_max_agents_fails_the_run_by_name),
        cmocka_unit_test(a_sleep_past_the_end_of_the_clock_names_the_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
