/* Entities' hooks, and the statistics that pass through a lane. */
#include "base/numbering.h"
#include "base/statistics.h"
#include "kernel/checked.h"
#include "kernel/journal.h"
#include "kernel/lookout.h"
#include "kernel/process.h"

#include <math.h>
#include <stdlib.h>

static double run_time(throng_agent *self, const void *object)
{
    (void)object;
    return (double)self->now;
}

static double run_deadlock_at(throng_agent *self, const void *object)
{
    (void)object;
    return atomic_load(&self->sim->deadlocked) ? (double)self->sim->deadlock_at : NAN;
}

const throng_metric_def throng_run_metrics[] = {
    {"time", THRONG_METRIC_COMPUTED, 0, run_time, 1, "When the results are reported."},
    {"deadlock_at", THRONG_METRIC_COMPUTED, 0, run_deadlock_at, 1,
     "When the first deadlock formed."},
    {0}};

bool entities_init(throng_sim *sim)
{
    static const throng_entity_def run = {.metrics = throng_run_metrics};
    throng_protected *guard = throng_alloc(sim, 1, sizeof *guard);
    if (!guard)
        return false;
    throng_protected_init(guard, THRONG_RANK_INNERMOST);
    return throng_entity_add(sim, "run", &run, guard, guard);
}

static bool index_latest(entities *table)
{
    const uint32_t index = (uint32_t)table->all.count - 1;
    const uintptr_t def = (uintptr_t)table->all.items[index].def;
    if (!HASH_FIND(table->by_def, def)) {
        entity_slot *slot = HASH_ADD(table->by_def, def);
        if (!slot)
            return false;
        slot->index = index;
    }
    return metrics_index_latest(table);
}

bool throng_entity_add(throng_sim *sim, const char *name, const throng_entity_def *def,
                       void *object, throng_protected *guard)
{
    entities *table = &sim->entities;
    const entity added = {sim_keep_text(sim, name ? name : ""), def, object, guard};
    if (added.name && ARRAY_PUSH(table->all, added) && index_latest(table) &&
        (!def->settle || ARRAY_PUSH(table->settling, table->all.count - 1)) &&
        (!(def->inspect || def->expects) || ARRAY_PUSH(table->vigilant, table->all.count - 1)))
        return true;
    throng_out_of_memory(sim);
    return false;
}

void *throng_entity_find(const throng_sim *sim, const throng_entity_def *def)
{
    const entity_slot *first = HASH_FIND(sim->entities.by_def, (uintptr_t)def);
    return first ? sim->entities.all.items[first->index].object : NULL;
}

static void restart_metrics(const entity *owner, throng_time now)
{
    for (const throng_metric_def *def = owner->def->metrics; def && def->name; def++) {
        void *field = (char *)owner->object + def->offset;
        if (def->type == THRONG_METRIC_COUNT)
            *(int64_t *)field = 0;
        else if (def->type == THRONG_METRIC_LEVEL)
            throng_level_restart(field, now);
        else if (def->type == THRONG_METRIC_TALLY)
            tally_restart(field);
    }
}

void entities_free(entities *table)
{
    for (size_t i = 0; i < table->all.count; i++) {
        const entity *each = &table->all.items[i];
        restart_metrics(each, 0);
        if (each->def->destroy)
            each->def->destroy(each->object);
    }
    free(table->all.items);
    free(table->by_name.slots);
    free(table->by_def.slots);
    free(table->settling.items);
    free(table->vigilant.items);
    free(table->lookouts.items);
    free(table->sampled.items);
    free(table->counters.items);
}

static throng_agent *observer_at(throng_sim *sim, throng_time now)
{
    throng_agent *observer = throng_observer(sim);
    observer->now = now;
    return observer;
}

static bool make_shards(throng_sim *sim)
{
    const size_t lines = sim->entities.counters.count * sizeof(int64_t) / CACHE_LINE + 1 +
                         SHARD_SPACING / CACHE_LINE;
    for (int i = 0; i <= sim->def.workers; i++) {
        sim->lanes[i].counts = throng_alloc(sim, lines, CACHE_LINE);
        if (!sim->lanes[i].counts)
            return false;
    }
    return true;
}

static void check_counters(throng_sim *sim, const entity *owner)
{
    for (const throng_metric_def *def = owner->def->metrics; def && def->name; def++)
        if (def->type == THRONG_METRIC_COUNTER &&
            ((const throng_counter *)((char *)owner->object + def->offset))->index >=
                sim->entities.counters.count)
            throng_fail(sim, THRONG_BAD_MODEL,
                        "the counter %.200s.%.100s has not been made\n"
                        "  set it with throng_counter_add before the run",
                        owner->name, def->name);
}

/* A reader would get the first of two namesakes, and a JSON file would have the key twice. */
static void check_names(throng_sim *sim)
{
    numbering seen = {0};
    for (size_t i = 0; i < sim->entities.all.count && !throng_failure(sim); i++) {
        const entity *each = &sim->entities.all.items[i];
        const throng_key owner = throng_key_of_name(0, each->name);
        for (const throng_metric_def *def = each->def->metrics; def && def->name; def++) {
            const throng_key word = throng_key_of_name(owner, def->name);
            if (numbering_find(&seen, word))
                throng_fail(sim, THRONG_BAD_MODEL,
                            "two metrics are called %.200s.%.100s\n"
                            "  give each resource, store and entity a name of its own; in a "
                            "section, begin it with throng_section_name",
                            each->name, def->name);
            else if (!numbering_add(&seen, word, 1))
                throng_out_of_memory(sim);
        }
    }
    free(seen.slots);
}

bool entities_prepare(throng_sim *sim)
{
    if (sim_runs_users_code(sim))
        check_names(sim);
    for (size_t i = 0; i < sim->entities.all.count && !throng_failure(sim); i++) {
        const entity *each = &sim->entities.all.items[i];
        if (each->def->prepare)
            each->def->prepare(throng_observer(sim), each->object);
        check_counters(sim, &sim->entities.all.items[i]);
    }
    return make_shards(sim) && !throng_failure(sim);
}

void entities_start(throng_sim *sim)
{
    if (!entities_prepare(sim))
        return;
    throng_agent *observer = observer_at(sim, 0);
    for (size_t i = 0; i < sim->entities.all.count && !throng_failure(sim); i++) {
        const entity *each = &sim->entities.all.items[i];
        if (!each->def->start)
            continue;
        if (*each->name)
            sim_seed_hooks(sim, throng_key_of_name(sim->def.seed, each->name), "[start]");
        each->def->start(observer, each->object);
    }
    lane_schedule_readied(observer);
    entities_settle(sim, 0);
}

void entities_sample(throng_sim *sim, throng_time now)
{
    journal_note_safepoint(sim, JOURNAL_SAMPLE, now);
    throng_agent *observer = observer_at(sim, now);
    for (size_t i = 0; i < sim->entities.sampled.count; i++) {
        throng_probe *probe = sim->entities.sampled.items[i];
        probe->sampled = metric_read(observer, probe->metric);
    }
}

static void merge_counters(throng_sim *sim)
{
    for (int i = 0; i <= sim->def.workers; i++) {
        int64_t *shard = sim->lanes[i].counts;
        for (size_t k = 0; shard && k < sim->entities.counters.count; k++) {
            sim->entities.counters.items[k].total += shard[k];
            shard[k] = 0;
        }
    }
}

void entities_settle(throng_sim *sim, throng_time now)
{
    journal_note_safepoint(sim, JOURNAL_SETTLE, now);
    const entities *table = &sim->entities;
    throng_agent *observer = observer_at(sim, now);
    sim_take_census(sim);
    merge_counters(sim);
    sim->settling = true;
    for (size_t i = 0; i < table->settling.count; i++) {
        const entity *each = &table->all.items[table->settling.items[i]];
        each->def->settle(observer, each->object);
    }
    for (size_t i = 0; i < table->lookouts.count; i++)
        lookout_check(observer, table->lookouts.items[i]);
    if (sim->processes)
        processes_settle(observer);
    sim->settling = false;
    lane_schedule_readied(observer);
    scenery_note_history(sim);
}

void entities_restart(throng_sim *sim, throng_time now)
{
    journal_note_safepoint(sim, JOURNAL_RESTART, now);
    const entities *table = &sim->entities;
    throng_agent *observer = observer_at(sim, now);
    merge_counters(sim);
    for (size_t k = 0; k < table->counters.count; k++)
        table->counters.items[k].at_warmup = table->counters.items[k].total;
    sim->observed_from = now;
    for (size_t i = 0; i < table->all.count; i++) {
        const entity *each = &table->all.items[i];
        restart_metrics(each, now);
        if (each->def->restart)
            each->def->restart(observer, each->object);
    }
}

static void verify_levels(throng_sim *sim, const entity *owner)
{
    for (const throng_metric_def *def = owner->def->metrics; def && def->name; def++)
        if (def->type == THRONG_METRIC_LEVEL &&
            throng_level_value((const throng_level *)((char *)owner->object + def->offset)) < 0)
            throng_fail(sim, THRONG_BROKEN_INVARIANT,
                        "the level %.200s.%.100s has fallen below 0\n"
                        "  take from it only what has been added",
                        owner->name, def->name);
}

void entities_verify(throng_sim *sim, throng_time now)
{
    throng_agent *observer = observer_at(sim, now);
    for (size_t i = 0; i < sim->entities.all.count; i++) {
        const entity *each = &sim->entities.all.items[i];
        if (each->def->verify)
            each->def->verify(observer, each->object);
    }
    races_verify(observer);
    for (size_t i = 0; !sim->def.locking.unprotected && i < sim->entities.all.count; i++)
        verify_levels(sim, &sim->entities.all.items[i]);
}

void throng_ask_inspection(throng_agent *self)
{
    if (!atomic_exchange(&self->sim->inspection_wanted, true))
        sim_alert(self->sim);
}

void entities_inspect(throng_sim *sim, throng_time now)
{
    if (!atomic_exchange(&sim->inspection_wanted, false))
        return;
    journal_note_safepoint(sim, JOURNAL_INSPECT, now);
    const entities *table = &sim->entities;
    for (size_t i = 0; i < table->vigilant.count; i++) {
        const entity *each = &table->all.items[table->vigilant.items[i]];
        if (each->def->inspect)
            each->def->inspect(observer_at(sim, now), each->object);
    }
}

bool entities_expect(throng_sim *sim, throng_time now)
{
    const entities *table = &sim->entities;
    for (size_t i = 0; i < table->vigilant.count; i++) {
        const entity *each = &table->all.items[table->vigilant.items[i]];
        if (each->def->expects && each->def->expects(observer_at(sim, now), each->object))
            return true;
    }
    return false;
}

throng_time throng_observed_time(const throng_agent *self)
{
    return self->now - self->sim->observed_from;
}

throng_counter throng_counter_add(throng_sim *sim)
{
    if (!is_in_time(sim, !throng_observer(sim)->counts, "throng_counter_add"))
        return (throng_counter){0};
    if (ARRAY_PUSH(sim->entities.counters, (counter_sum){0}))
        return (throng_counter){(uint32_t)sim->entities.counters.count - 1};
    throng_out_of_memory(sim);
    return (throng_counter){0};
}

HOT void throng_count(throng_agent *self, throng_counter counter, int64_t amount)
{
    self->counts[counter.index] += amount;
}

int64_t throng_counter_total(throng_agent *self, throng_counter counter)
{
    return self->sim->entities.counters.items[counter.index].total;
}

HOT void throng_tally_add(throng_agent *self, throng_tally *tally, int64_t sample)
{
    if (UNLIKELY(!tally_add(tally, sample)))
        throng_out_of_memory(self->sim);
}
