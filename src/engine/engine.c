/* Creating a simulation on an engine, and running it from start to result. */
#include "engine/engine.h"

#include "base/allowance.h"
#include "kernel/journal.h"
#include "kernel/overflow.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_MAX_AGENTS = 50000000, OWN_STACK_SIZE = 2 << 20 };

static const engine_def *const engines[] = {[THRONG_THREADS] = &threads_engine,
                                            [THRONG_REALTIME] = &realtime_engine,
                                            [THRONG_FIBERS] = &fibers_engine};

const char *throng_engine_name(throng_engine which)
{
    static const char *const names[] = {
        [THRONG_THREADS] = "threads", [THRONG_REALTIME] = "realtime", [THRONG_FIBERS] = "fibers"};
    return names[which];
}

const char *throng_order_name(throng_order order)
{
    static const char *const names[] = {[THRONG_SHUFFLED] = "shuffled",
                                        [THRONG_OLDEST_FIRST] = "oldest",
                                        [THRONG_NEWEST_FIRST] = "newest",
                                        [THRONG_BY_PLACE] = "place"};
    return names[order];
}

const char *throng_stop_name(throng_stop stop)
{
    static const char *const names[] = {[THRONG_STOP_UNTIL] = "until",
                                        [THRONG_STOP_LIMIT] = "limit",
                                        [THRONG_STOP_EMPTY] = "empty",
                                        [THRONG_STOP_DEADLOCK] = "deadlock",
                                        [THRONG_STOP_INTERRUPTED] = "interrupted",
                                        [THRONG_STOP_FAILED] = "failed"};
    return names[stop];
}

throng_sim_def throng_sim_defaults(void)
{
    return (throng_sim_def){.engine = THRONG_THREADS,
                            .seed = 1,
                            .ticks_per_unit = 1000000000,
                            .time_unit = "s",
                            .until = THRONG_NEVER,
                            .max_agents = DEFAULT_MAX_AGENTS,
                            .pace = 0.1};
}

static int default_workers(const engine_def *def)
{
    const int workers = core_allowance() * def->lanes_per_core;
    return workers < THRONG_MAX_WORKERS ? workers : THRONG_MAX_WORKERS;
}

static bool is_sound(const throng_sim_def *def)
{
    return def->engine < COUNT_OF(engines) && def->workers >= 0 &&
           def->workers <= THRONG_MAX_WORKERS && def->ticks_per_unit > 0 && def->until >= 0 &&
           def->warmup >= 0 && def->max_agents > 0 && def->pace > 0 &&
           def->locking.kind < THRONG_LOCK_KINDS && def->locking.grain < THRONG_GRAINS &&
           def->order <= THRONG_BY_PLACE &&
           (def->skew == 0 || (def->skew > 0 && def->engine == THRONG_THREADS));
}

static void close_engine(throng_sim *sim)
{
    if (sim->engine->open)
        sim->engine->def->close(sim);
    sim->engine->open = false;
}

bool engine_install(throng_sim *sim, const engine_def *def)
{
    engine *common = throng_alloc(sim, 1, def->size);
    if (!common)
        return false;
    if (sim->engine) {
        close_engine(sim);
        control_free(&sim->engine->control);
    }
    *common = (engine){.def = def,
                       .open = true,
                       .stepping_through = THRONG_NEVER,
                       .pause_at = THRONG_NEVER,
                       .warm = sim->def.warmup == 0};
    sim->engine = common;
    sim->hooks = def->hooks;
    sim->describe_schedule = engine_describe_schedule;
    control_init(&common->control, sim);
    if (!def->open(sim))
        throng_out_of_memory(sim);
    return !throng_failure(sim);
}

bool engine_runs_free(const throng_sim *sim)
{
    return sim->engine->def == &realtime_engine;
}

throng_sim *throng_sim_create(const throng_sim_def *def, throng_error *error)
{
    if (!is_sound(def)) {
        throng_error_set(error, THRONG_BAD_MODEL,
                         "a simulation's settings are out of range\n"
                         "  start from throng_sim_defaults, and use at most %d workers",
                         THRONG_MAX_WORKERS);
        return NULL;
    }
    if (def->engine == THRONG_FIBERS &&
        (def->locking.unprotected || def->locking.kind || def->locking.grain)) {
        throng_error_set(error, THRONG_BAD_MODEL,
                         "%s would do nothing on fibers, which takes no locks: its workers never "
                         "touch the same object\n  use --engine threads or realtime",
                         def->locking.unprotected ? "--unprotected" : "--locks");
        return NULL;
    }
    const engine_def *chosen = engines[def->engine];
    throng_sim_def settled = *def;
    if (settled.workers == 0)
        settled.workers = default_workers(chosen);
    if (settled.rules == 0)
        settled.rules = THRONG_LATEST_RULES;

    throng_sim *sim = sim_create(&settled);
    if (sim && engine_install(sim, chosen))
        return sim;
    throng_sim_destroy(sim);
    throng_error_set(error, THRONG_SYSTEM_FAILURE, "%s", OUT_OF_MEMORY);
    return NULL;
}

void throng_sim_destroy(throng_sim *sim)
{
    if (!sim)
        return;
    if (sim->engine) {
        close_engine(sim);
        control_free(&sim->engine->control);
    }
    sim_destroy(sim);
}

bool engine_start_thread(throng_sim *sim, pthread_t *thread, const char *name,
                         void *(*body)(void *), void *argument)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, OWN_STACK_SIZE);
    const int problem = pthread_create(thread, &attributes, body, argument);
    pthread_attr_destroy(&attributes);
    if (problem) {
        throng_fail(sim, THRONG_SYSTEM_FAILURE,
                    "cannot start a thread: %s\n"
                    "  raise the limits on processes and memory, or use fewer --workers",
                    strerrordesc_np(problem));
        return false;
    }
    pthread_setname_np(*thread, name);
    sim->result.threads_peak++;
    return true;
}

static void add_up_lanes(const throng_sim *sim, throng_result *result)
{
    for (const throng_agent *lane = sim->lanes; lane < sim->lanes + sim->def.workers; lane++) {
        result->steps += lane->steps;
        result->slips.count += lane->slips.count;
        result->slips.total += lane->slips.total;
        if (lane->slips.largest > result->slips.largest)
            result->slips.largest = lane->slips.largest;
    }
}

static const throng_result *refuse_second_run(throng_sim *sim)
{
    static const throng_result refusal = {
        THRONG_STOP_FAILED,
        .error = {THRONG_BAD_MODEL, "throng_run is called twice for one simulation\n"
                                    "  make a new simulation, or load the model again"}};
    if (!sim->ended)
        throng_fail(sim, THRONG_BAD_MODEL, "%s", refusal.error.message);
    return &refusal;
}

static void run_engine(throng_sim *sim)
{
    const overflow_watch watch = {.sim = sim};
    char *room = overflow_is_explained(sim) ? malloc(OVERFLOW_ROOM) : NULL;
    const bool is_watched = room && overflow_watch_begin(&watch, room);
    sim->engine->def->run(sim);
    if (is_watched)
        overflow_watch_end();
    free(room);
}

const throng_result *throng_run(throng_sim *sim)
{
    engine *common = sim->engine;
    throng_result *result = &sim->result;
    if (!common->open || sim->begun)
        return refuse_second_run(sim);

    const wall_time began = wall_now();
    result->threads_peak = 1;
    if (!throng_failure(sim) && !common->restored)
        entities_start(sim);
    sim->begun = true;
    journal_begin(sim);
    lanes_choose_locks(sim);
    const bool clockless = common->def->clockless;
    const bool clock_runs = !throng_failure(sim) && !clockless && clock_start(&common->control);
    if (clock_runs || (clockless && !throng_failure(sim)))
        run_engine(sim);
    else
        gate_end(sim, THRONG_STOP_FAILED, 0);
    close_engine(sim);

    add_up_lanes(sim, result);
    result->workers = sim->def.workers;
    result->deadlock = atomic_load(&sim->deadlocked) ? sim->deadlock : NULL;
    if (throng_failure(sim)) {
        result->stop = THRONG_STOP_FAILED;
        result->error = *throng_failure(sim);
    }
    result->wall_seconds = (double)(wall_now() - began) / WALL_SECOND;
    control_command(&common->control, CONTROL_END);
    if (clock_runs)
        clock_join(&common->control);
    return result;
}
