/* The simulation runs on a thread of its own, so that the caller's can tell if it hangs. */
#include "experiment/stress.h"

#include "base/shortage.h"
#include "base/statistics.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* Lanes outnumber cores by enough that each core has one ready while others sleep for a lock. */
enum { LANES_PER_CORE = 8, THREADS_PER_CORE = 16, LOOKS_PER_SECOND = 10 };

const char *const stress_level_names[STRESS_LEVELS] = {
    [STRESS_LOW] = "low", [STRESS_MEDIUM] = "medium", [STRESS_HIGH] = "high"};

const struct stress_percentile stress_percentiles[STRESS_PERCENTILES] = {
    {"p50", 0.5}, {"p90", 0.9}, {"p99", 0.99}, {"p99.9", 0.999}, {"max", 1}};

struct stress_load {
    stress_def def;
    throng_sim *sim;
    const bank *house;
    pthread_t thread;
    bool running;
    const throng_result *result;

    /* Audits write these. */
    _Atomic int64_t audits;
    atomic_bool working; /* making and ending threads may take long, and is no hang */
    usage_sample first, last;
    stress_figures figures;
};

stress_def stress_settle(stress_def def)
{
    core_list cores;
    usage_list_cores(&cores);
    if (def.threads == 0)
        def.threads = THREADS_PER_CORE * cores.count;
    if (def.lanes == 0)
        def.lanes = (int)fmin(LANES_PER_CORE * cores.count, THRONG_MAX_WORKERS);
    return def;
}

static bool note_audit(void *context)
{
    stress_load *load = context;
    stress_figures *figures = &load->figures;
    const int64_t resident = usage_resident_bytes();
    if (load->audits++ == 0) {
        figures->resident.first = resident;
        usage_take(&load->first);
    }
    const double elapsed = (double)(wall_now() - load->first.at) / WALL_SECOND;
    if (elapsed <= load->def.seconds / 2)
        figures->resident.halfway = resident;
    if (resident > figures->resident.peak)
        figures->resident.peak = resident;
    figures->resident.last = resident;
    load->working = elapsed < load->def.seconds;
    return load->working;
}

static void note_end(void *context)
{
    stress_load *load = context;
    usage_take(&load->last);
    load->working = false;
}

static bool furnish(stress_load *load)
{
    static const int accounts_per_core[STRESS_LEVELS] = {[STRESS_LOW] = 1024, [STRESS_MEDIUM] = 16};
    stress_figures *figures = &load->figures;
    usage_list_cores(&figures->cores);
    figures->accounts = (int)fmax(2, accounts_per_core[load->def.level] * figures->cores.count);
    load->house = bank_open(load->sim, &(bank_def){figures->threads, figures->accounts,
                                                   load->def.pinned ? &figures->cores : NULL,
                                                   note_audit, note_end, load});
    return load->house;
}

stress_load *stress_load_create(const stress_def *settled, throng_error *error)
{
    stress_load *load = calloc(1, sizeof *load);
    if (!load) {
        shortage_refuse(error);
        return NULL;
    }
    load->def = *settled;
    load->figures.threads = settled->threads;
    load->figures.lanes = settled->lanes < settled->threads ? settled->lanes : settled->threads;
    throng_sim_def settings = throng_sim_defaults();
    settings.workers = load->figures.lanes;
    settings.locking = settled->locking;
    settings.ticks_per_unit = 1;
    settings.time_unit = "rounds";
    load->sim = throng_sim_create(&settings, error);
    if (load->sim && furnish(load))
        return load;
    if (load->sim)
        *error = *throng_failure(load->sim);
    throng_sim_destroy(load->sim);
    free(load);
    return NULL;
}

throng_sim *stress_load_sim(const stress_load *load)
{
    return load->sim;
}

static void *run(void *argument)
{
    stress_load *load = argument;
    load->result = throng_run(load->sim);
    return NULL;
}

static bool ends_soon(stress_load *load)
{
    const struct timespec until = calendar_deadline(WALL_SECOND / LOOKS_PER_SECOND);
    load->running = pthread_timedjoin_np(load->thread, NULL, &until) != 0;
    return !load->running;
}

const throng_result *stress_load_await(stress_load *load, double patience, throng_error *error)
{
    const int problem = load->running ? 0 : pthread_create(&load->thread, NULL, run, load);
    if (problem) {
        throng_error_set(error, THRONG_SYSTEM_FAILURE,
                         "cannot start a thread: %s\n  raise the limits on processes and memory",
                         strerrordesc_np(problem));
        return NULL;
    }
    /* It counts looks and not seconds, or a process that was suspended would seem to hang. */
    for (int64_t audits = -1, looks = 0; !ends_soon(load); looks++) {
        if (!load->working || audits != load->audits) {
            audits = load->audits;
            looks = 0;
        } else if ((double)looks >= patience * LOOKS_PER_SECOND) {
            throng_error_set(error, THRONG_BROKEN_INVARIANT,
                             "a lock has failed: some thread has not been woken for %g s\n"
                             "  please report it, with the command and the machine",
                             patience);
            return NULL;
        }
    }
    return load->result;
}

static double ratio(double part, double whole)
{
    return whole > 0 ? part / whole : NAN;
}

void stress_load_measure(const stress_load *load, stress_figures *figures)
{
    const usage_sample *last = &load->last, *first = load->audits ? &load->first : last;
    const throng_tally *wake_ups = bank_wake_ups(load->house);
    *figures = load->figures;
    figures->seconds = (double)(last->at - first->at) / WALL_SECOND;
    figures->transfers = bank_transfers(load->house);
    figures->throughput = ratio((double)figures->transfers, figures->seconds);
    figures->audits = load->audits;
    figures->wake_ups = throng_tally_count(wake_ups);
    for (size_t i = 0; i < STRESS_PERCENTILES; i++)
        figures->latencies[i] = tally_percentile(wake_ups, stress_percentiles[i].share);
    figures->fairness = bank_fairness_of(load->house);
    figures->voluntary_switches = last->voluntary_switches - first->voluntary_switches;
    figures->forced_switches = last->forced_switches - first->forced_switches;
    figures->own_share =
        ratio(last->cpu_seconds - first->cpu_seconds, figures->seconds * figures->cores.count);
    for (int i = 0; i < figures->cores.count; i++) {
        const int core = figures->cores.numbers[i];
        figures->busy[i] = ratio((double)(last->cores[core].busy - first->cores[core].busy),
                                 (double)(last->cores[core].all - first->cores[core].all));
    }
}

void stress_load_destroy(stress_load *load)
{
    if (load->running) {
        pthread_detach(load->thread);
        return;
    }
    throng_sim_destroy(load->sim);
    free(load);
}
