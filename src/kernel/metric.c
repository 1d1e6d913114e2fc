/* Naming, listing and reading the metrics that entities register. */
#include "kernel/metric.h"

#include "base/statistics.h"
#include "kernel/sim.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef enum { LEVEL_NOW, LEVEL_MEAN, LEVEL_SD, LEVEL_MAX, LEVEL_MAX_AT } level_statistic;
typedef enum {
    TALLY_MEAN,
    TALLY_SD,
    TALLY_MIN,
    TALLY_MAX,
    TALLY_P50,
    TALLY_P95,
    TALLY_P99
} tally_statistic;

const char *const *metric_statistics(const throng_metric_def *def)
{
    static const char *const plain[] = {"", NULL};
    static const char *const level[] = {"", "mean", "sd", "max", "max_at", NULL};
    static const char *const tally[] = {"mean", "sd", "min", "max", "p50", "p95", "p99", NULL};
    if (def->type == THRONG_METRIC_LEVEL)
        return level;
    return def->type == THRONG_METRIC_TALLY ? tally : plain;
}

size_t metric_write_name(char *text, size_t size, throng_metric_info info)
{
    return (size_t)snprintf(text, size, "%s.%s%s%s", info.entity, info.metric,
                            *info.statistic ? "." : "", info.statistic);
}

size_t metric_write_short_name(char *text, size_t size, throng_metric_info info)
{
    return (size_t)snprintf(text, size, "%s%s%s", info.metric, *info.statistic ? "." : "",
                            info.statistic);
}

static const entity *owner_of(const throng_sim *sim, throng_metric metric)
{
    return &sim->entities.all.items[metric.entity];
}

static const throng_metric_def *def_of(const throng_sim *sim, throng_metric metric)
{
    return &owner_of(sim, metric)->def->metrics[metric.metric];
}

/* The first entity is `run`, which has metrics. */
throng_metric throng_first_metric(void)
{
    return (throng_metric){0};
}

bool throng_is_metric(const throng_sim *sim, throng_metric metric)
{
    return metric.entity < sim->entities.all.count;
}

throng_metric throng_next_metric(const throng_sim *sim, throng_metric metric)
{
    if (metric_statistics(def_of(sim, metric))[++metric.statistic])
        return metric;
    metric.statistic = 0;
    metric.metric++;
    while (throng_is_metric(sim, metric) &&
           !(owner_of(sim, metric)->def->metrics && def_of(sim, metric)->name))
        metric = (throng_metric){.entity = metric.entity + 1};
    return metric;
}

throng_metric_info throng_metric_describe(const throng_sim *sim, throng_metric metric)
{
    const throng_metric_def *def = def_of(sim, metric);
    const bool is_instant = def->type == THRONG_METRIC_LEVEL && metric.statistic == LEVEL_MAX_AT;
    const bool is_over_time = def->type == THRONG_METRIC_LEVEL && metric.statistic != LEVEL_NOW;
    const bool is_signal =
        def->type == THRONG_METRIC_DERIVED && owner_of(sim, metric)->def->continuous;
    return (throng_metric_info){.entity = owner_of(sim, metric)->name,
                                .metric = def->name,
                                .statistic = metric_statistics(def)[metric.statistic],
                                .time_power = is_instant ? 1 : def->time_power,
                                .drifts = is_over_time || is_signal ||
                                          def->type == THRONG_METRIC_COMPUTED,
                                .is_signal = is_signal,
                                .type = def->type,
                                .help = def->help};
}

/* What follows `part` and its dot at the start of `name`, or NULL. */
static const char *after_part(const char *name, const char *part)
{
    const size_t length = strlen(part);
    if (strncmp(name, part, length) != 0)
        return NULL;
    if (name[length] == '\0')
        return name + length;
    return name[length] == '.' && name[length + 1] ? name + length + 1 : NULL;
}

static bool find_in(const throng_sim *sim, uint32_t owner, const char *name, throng_metric *found)
{
    const throng_metric_def *defs = sim->entities.all.items[owner].def->metrics;
    for (uint16_t m = 0; defs && defs[m].name; m++) {
        const char *rest = after_part(name, defs[m].name);
        for (uint16_t s = 0; rest && metric_statistics(&defs[m])[s]; s++) {
            if (strcmp(rest, metric_statistics(&defs[m])[s]) == 0) {
                *found = (throng_metric){owner, m, s};
                return true;
            }
        }
    }
    return false;
}

/* A name's key is made letter by letter, so that one pass gives those of all its beginnings. */
static throng_key with_letter(throng_key key, char letter)
{
    return throng_key_of_child(key, (unsigned char)letter);
}

bool metrics_index_latest(entities *table)
{
    const entity *latest = &table->all.items[table->all.count - 1];
    if (!latest->def->metrics)
        return true;
    throng_key key = 0;
    for (const char *letter = latest->name; *letter; letter++)
        key = with_letter(key, *letter);
    entity_slot *slot = HASH_ADD(table->by_name, key);
    if (slot)
        slot->index = (uint32_t)table->all.count - 1;
    return slot != NULL;
}

/* An entity's name may have dots, and several may share one. The earliest that fits is taken. */
bool throng_metric_find(throng_sim *sim, const char *name, throng_metric *found)
{
    const entities *table = &sim->entities;
    uint32_t earliest = UINT32_MAX;
    throng_key key = 0;
    for (const char *letter = name; *letter; key = with_letter(key, *letter++)) {
        const entity_slot *slot = *letter == '.' ? HASH_FIND(table->by_name, key) : NULL;
        for (; slot; slot = HASH_FIND_NEXT(table->by_name, slot)) {
            const char *rest = after_part(name, table->all.items[slot->index].name);
            if (slot->index < earliest && rest && find_in(sim, slot->index, rest, found))
                earliest = slot->index;
        }
    }
    return earliest != UINT32_MAX;
}

static double read_level(const throng_level *level, level_statistic statistic, throng_time now)
{
    if (statistic == LEVEL_NOW)
        return (double)throng_level_value(level);
    const level_summary summary = level_summarise(level, now);
    const double values[] = {[LEVEL_MEAN] = summary.mean,
                             [LEVEL_SD] = summary.sd,
                             [LEVEL_MAX] = summary.max,
                             [LEVEL_MAX_AT] = summary.max_at};
    return values[statistic];
}

static double read_tally(const throng_tally *tally, tally_statistic statistic)
{
    switch (statistic) {
    case TALLY_MEAN:
        return throng_tally_mean(tally);
    case TALLY_SD:
        return tally_sd(tally);
    case TALLY_MIN:
        return tally->count ? tally->min : NAN;
    case TALLY_MAX:
        return tally->count ? tally->max : NAN;
    case TALLY_P50:
        return tally_percentile(tally, 0.50);
    case TALLY_P95:
        return tally_percentile(tally, 0.95);
    case TALLY_P99:
        return tally_percentile(tally, 0.99);
    }
    return NAN;
}

static double read_counter(const throng_sim *sim, const throng_counter *counter)
{
    if (counter->index >= sim->entities.counters.count)
        return NAN; /* it was never made, and the run has failed */
    const counter_sum *sum = &sim->entities.counters.items[counter->index];
    return (double)(sum->total - sum->at_warmup);
}

static double read_in_ticks(throng_agent *self, throng_metric metric)
{
    const throng_metric_def *def = def_of(self->sim, metric);
    const char *object = owner_of(self->sim, metric)->object;
    const void *field = object + def->offset;
    switch (def->type) {
    case THRONG_METRIC_COUNT:
        return (double)*(const int64_t *)field;
    case THRONG_METRIC_COUNTER:
        return read_counter(self->sim, field);
    case THRONG_METRIC_LEVEL:
        return read_level(field, (level_statistic)metric.statistic, self->now);
    case THRONG_METRIC_TALLY:
        return read_tally(field, (tally_statistic)metric.statistic);
    case THRONG_METRIC_COMPUTED:
    case THRONG_METRIC_DERIVED:
        return def->compute(self, field);
    }
    return NAN;
}

double metric_read(throng_agent *self, throng_metric metric)
{
    const double value = read_in_ticks(self, metric);
    const double unit = (double)self->sim->def.ticks_per_unit;
    const int power = throng_metric_describe(self->sim, metric).time_power;
    if (power == 0)
        return value;
    return power > 0 ? value / unit : value * unit;
}

double throng_metric_value(throng_sim *sim, throng_metric metric)
{
    return metric_read(throng_observer(sim), metric);
}

throng_probe *throng_probe_add(throng_sim *sim, throng_metric metric)
{
    throng_probe *probe = throng_alloc(sim, 1, sizeof *probe);
    if (!probe)
        return NULL;
    const entity *owner = owner_of(sim, metric);
    const throng_metric_def *def = def_of(sim, metric);
    const void *field = (const char *)owner->object + def->offset;
    *probe = (throng_probe){.metric = metric, .guard = owner->guard, .sampled = NAN};
    if (def->type == THRONG_METRIC_COUNT && def->time_power == 0)
        probe->whole = field;
    if (def->type == THRONG_METRIC_LEVEL && def->time_power == 0 && metric.statistic == LEVEL_NOW)
        probe->whole = &((const throng_level *)field)->value;
    probe->continuous = owner->def->continuous;
    if ((owner->guard && !probe->continuous) || ARRAY_PUSH(sim->entities.sampled, probe))
        return probe;
    throng_out_of_memory(sim);
    return NULL;
}

throng_metric throng_probe_metric(const throng_probe *probe)
{
    return probe->metric;
}

HOT double probe_peek(throng_agent *self, const throng_probe *probe)
{
    return probe->whole ? (double)*probe->whole : metric_read(self, probe->metric);
}

double throng_probe_read(throng_agent *self, const throng_probe *probe)
{
    throng_protected *guard = probe->guard;
    if (!guard) {
        /* In virtual time only lockstep phases change such an entity, and others read it live. */
        const bool changing = self->current && (self->current->kind->def.lockstep ||
                                                self->sim->def.engine == THRONG_REALTIME);
        return changing ? probe->sampled : probe_peek(self, probe);
    }
    if (UNLIKELY(probe->continuous) && self->current && self->current->kind->def.lockstep)
        return probe->sampled;
    throng_enter(self, guard);
    const double value = probe_peek(self, probe);
    throng_leave_quietly(self, guard);
    return value;
}
