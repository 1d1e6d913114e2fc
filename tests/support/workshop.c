/* Simulations built by hand. */
#include "support/workshop.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { POLL_MICROSECONDS = 200 };

const throng_engine all_engines[ENGINE_COUNT] = {THRONG_FIBERS, THRONG_THREADS, THRONG_REALTIME};

throng_sim_def workshop_settings(throng_engine engine)
{
    throng_sim_def settings = throng_sim_defaults();
    settings.engine = engine;
    settings.ticks_per_unit = 1;
    settings.pace = 0.001;
    return settings;
}

throng_sim *workshop_open(throng_sim_def settings, void (*start)(throng_agent *, void *),
                          void *object)
{
    throng_error error = {0};
    throng_sim *sim = throng_sim_create(&settings, &error);
    assert_non_null(sim);
    throng_entity_def *def = throng_alloc(sim, 1, sizeof *def);
    assert_non_null(def);
    def->start = start;
    assert_true(throng_entity_add(sim, NULL, def, object, NULL));
    return sim;
}

throng_kind *workshop_kind(throng_sim *sim, throng_wait (*step)(throng_agent *), size_t state_size,
                           void *shared)
{
    return throng_kind_add(sim, &(throng_kind_def){.name = "test",
                                                   .state_size = state_size,
                                                   .step = step,
                                                   .shared = shared,
                                                   .phase = THRONG_PHASE_COMPLETION});
}

throng_handle workshop_spawn(throng_agent *self, throng_kind *kind, size_t state_size,
                             uint64_t rank, throng_time time)
{
    const uint64_t seed = throng_sim_settings(throng_sim_of(self))->seed;
    const throng_handle agent =
        throng_spawn(self, kind, throng_key_of_child(throng_key_of_name(seed, "test"), rank));
    if (agent) {
        memset(throng_state_of(self, agent), 0, state_size);
        throng_release(self, agent, throng_sleep_until(self, time));
    }
    return agent;
}

struct background_run {
    pthread_t thread;
    throng_sim *sim;
    const throng_result *result;
};

static void *run_to_the_end(void *argument)
{
    background_run *run = argument;
    run->result = throng_run(run->sim);
    return NULL;
}

background_run *background_start(throng_sim *sim)
{
    background_run *run = calloc(1, sizeof *run);
    assert_non_null(run);
    run->sim = sim;
    assert_int_equal(pthread_create(&run->thread, NULL, run_to_the_end, run), 0);
    return run;
}

const throng_result *background_finish(background_run *run)
{
    pthread_join(run->thread, NULL);
    const throng_result *result = run->result;
    free(run);
    return result;
}

throng_progress await_progress(throng_sim *sim, throng_run_state wanted, throng_time from)
{
    for (;; usleep(POLL_MICROSECONDS)) {
        const throng_progress progress = throng_progress_of(sim);
        if (progress.state == wanted && progress.now >= from)
            return progress;
        assert_int_not_equal(progress.state, THRONG_ENDED);
    }
}

throng_keyframe *await_keyframe(throng_sim *sim)
{
    for (;; usleep(POLL_MICROSECONDS)) {
        throng_keyframe *frame = throng_keyframe_take(sim);
        if (frame)
            return frame;
    }
}
