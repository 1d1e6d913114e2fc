/* What a simulation owns, and how it fails. */
#include "kernel/sim.h"

#include "kernel/journal.h"
#include "kernel/lock_kinds.h"
#include "kernel/process.h"
#include "throng/keep.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONG_ARRAY = 4096 };

throng_sim *sim_create(const throng_sim_def *def)
{
    throng_sim *sim = calloc(1, sizeof *sim);
    if (!sim)
        return NULL;
    sim->def = *def;
    sim_seed_hooks(sim, def->seed, "[hooks]");
    sim->locks = lock_hooks_of(def->locking.kind);
    event_buffer_init(&sim->buffer);

    const size_t lane_count = (size_t)def->workers + 1;
    throng_agent *lanes = pool_open(sim) ? throng_alloc(sim, lane_count, sizeof *lanes) : NULL;
    if (!lanes) {
        sim_destroy(sim);
        return NULL;
    }
    for (size_t i = 0; i < lane_count; i++)
        lanes[i] =
            (throng_agent){.pool_base = sim->pool.base,
                           .sim = sim,
                           .index = i,
                           .ticks_per_unit = (double)def->ticks_per_unit,
                           .spares_offset = i * sizeof(spares),
                           .threaded = def->engine != THRONG_FIBERS,
                           .locking = def->engine != THRONG_FIBERS && i + 1 < lane_count,
                           .unprotected = def->locking.unprotected && i + 1 < lane_count,
                           .attends_births = def->engine != THRONG_FIBERS || sim_ranks_births(def),
                           .room_for_agents = def->max_agents};
    sim->lanes = lanes;
    if (!entities_init(sim) || !scenery_init(sim)) {
        sim_destroy(sim);
        return NULL;
    }
    return sim;
}

void sim_destroy(throng_sim *sim)
{
    if (sim->processes)
        processes_close(sim);
    entities_free(&sim->entities);
    journal_free(sim->journal);
    scenery_free(&sim->scenery);
    event_buffer_free(&sim->buffer);
    for (int i = 0; sim->lanes && i <= sim->def.workers; i++) {
        free(sim->lanes[i].summoned.items);
        free(sim->lanes[i].events.items);
    }
    for (size_t i = 0; i < sim->kinds.count; i++)
        free(sim->kinds.items[i]->slabs.items);
    free(sim->kinds.items);
    free(sim->namesakes.keys.slots);
    free(sim->labels.items);
    free(sim->visits.items);
    for (size_t i = 0; i < sim->allocations.count; i++)
        free(sim->allocations.items[i]);
    free(sim->allocations.items);
    pool_close(sim);
    free(sim);
}

const throng_sim_def *throng_sim_settings(const throng_sim *sim)
{
    return &sim->def;
}

throng_agent *throng_observer(throng_sim *sim)
{
    return &sim->lanes[sim->def.workers];
}

void sim_seed_hooks(throng_sim *sim, throng_key owner, const char *hook)
{
    sim->hook_stream = throng_stream_from(throng_key_of_name(owner, hook));
}

bool sim_spend_memory(throng_sim *sim, size_t bytes)
{
    size_t left = atomic_load(&sim->memory_left);
    while (bytes <= left && !atomic_compare_exchange_weak(&sim->memory_left, &left, left - bytes))
        continue;
    return bytes <= left;
}

/* calloc leaves large blocks untouched until they are used. Long arrays, and arrays of whole cache
 * lines such as shards, are aligned to a line. */
void *throng_alloc(throng_sim *sim, size_t count, size_t size)
{
    const size_t slack = size % CACHE_LINE == 0 || count > LONG_ARRAY ? CACHE_LINE : 1;
    size_t bytes = 0;
    char *block = NULL;
    if (!__builtin_mul_overflow(count, size, &bytes) && sim_spend_memory(sim, bytes))
        block = calloc(1, bytes + slack);
    if (!block || !ARRAY_PUSH(sim->allocations, block)) {
        free(block);
        throng_out_of_memory(sim);
        return NULL;
    }
    return block + -(uintptr_t)block % slack;
}

const char *sim_keep_text(throng_sim *sim, const char *text)
{
    const size_t size = strlen(text) + 1;
    char *kept = throng_alloc(sim, size, 1);
    return kept ? memcpy(kept, text, size) : NULL;
}

void sim_alert(throng_sim *sim)
{
    bell_ring(&sim->attention);
    atomic_store(&sim->horizon, 0);
}

COLD void throng_fail(throng_sim *sim, throng_status status, const char *format, ...)
{
    word_lock(&sim->outcome_lock);
    if (!atomic_load(&sim->failed)) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(sim->failure.message, sizeof sim->failure.message, format, arguments);
        va_end(arguments);
        sim->failure.status = status;
        atomic_store(&sim->failed, true);
    }
    word_unlock(&sim->outcome_lock);
    sim_alert(sim);
}

const throng_error *throng_failure(const throng_sim *sim)
{
    return atomic_load(&sim->failed) ? &sim->failure : NULL;
}

COLD void throng_out_of_memory(throng_sim *sim)
{
    throng_fail(sim, THRONG_SYSTEM_FAILURE, "%s", OUT_OF_MEMORY);
}

void throng_report_deadlock(throng_agent *self, const char *cycle, bool stop)
{
    throng_sim *sim = self->sim;
    word_lock(&sim->outcome_lock);
    if (!atomic_load(&sim->deadlocked)) {
        snprintf(sim->deadlock, sizeof sim->deadlock, "%s", cycle);
        sim->deadlock_at = self->now;
        atomic_store(&sim->deadlocked, true);
    }
    sim->stop_on_deadlock = stop;
    word_unlock(&sim->outcome_lock);
    sim_alert(sim);
}

void throng_withdraw_deadlock(throng_agent *self)
{
    atomic_store(&self->sim->deadlocked, false);
}

void throng_reach_limit(throng_agent *self)
{
    atomic_store(&self->sim->at_limit, true);
    sim_alert(self->sim);
}

COLD void sim_refuse_agents(throng_sim *sim)
{
    throng_fail(sim, THRONG_BAD_MODEL,
                "more than %" PRId64 " agents are alive at once, which is [run] max_agents\n"
                "  look for a queue or a population that grows without bound, or raise the limit",
                sim->def.max_agents);
}

void sim_take_census(throng_sim *sim)
{
    for (int i = 0; i <= sim->def.workers; i++) {
        sim->alive += sim->lanes[i].births_less_deaths;
        sim->lanes[i].births_less_deaths = 0;
    }
    for (int i = 0; i <= sim->def.workers; i++)
        sim->lanes[i].room_for_agents =
            sim->lanes[i].threaded ? INT64_MAX : sim->def.max_agents - sim->alive;
    if (sim->alive > sim->def.max_agents)
        sim_refuse_agents(sim);
}

static int by_key(const void *left, const void *right, void *lane)
{
    const throng_key a = record_of(lane, *(const throng_handle *)left)->key;
    const throng_key b = record_of(lane, *(const throng_handle *)right)->key;
    return (a > b) - (a < b);
}

void sim_collect_summoned(throng_sim *sim, handle_array *summoned)
{
    summoned->count = 0;
    for (int i = 0; i <= sim->def.workers; i++) {
        handle_array *own = &sim->lanes[i].summoned;
        for (size_t k = 0; k < own->count; k++)
            if (!ARRAY_PUSH(*summoned, own->items[k]))
                throng_out_of_memory(sim);
        own->count = 0;
    }
    if (summoned->count > 1)
        qsort_r(summoned->items, summoned->count, sizeof *summoned->items, by_key, sim->lanes);
}
