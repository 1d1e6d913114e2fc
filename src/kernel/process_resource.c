/* A counted resource, whose units processes hold. */
#include "kernel/process.h"
#include "throng/keep.h"

#include <inttypes.h>
#include <math.h>

/* Invariant: `busy` is the sum of what processes hold, and is at most the capacity. */
struct throng_resource {
    throng_protected guard;
    throng_sim *sim;
    int64_t capacity;
    throng_entry acquire;
    throng_level busy, waiting;
    throng_tally wait;
    int64_t served, gave_up;
    const char *name;
};

static double utilization(throng_agent *self, const void *object)
{
    const throng_resource *resource = object;
    const double most = (double)throng_observed_time(self) * (double)resource->capacity;
    return most > 0 ? (double)throng_level_area(&resource->busy, self->now) / most : NAN;
}

static const throng_metric_def metrics[] = {
    {"busy", THRONG_METRIC_LEVEL, offsetof(throng_resource, busy), NULL, 0, "Units that are held."},
    {"waiting", THRONG_METRIC_LEVEL, offsetof(throng_resource, waiting), NULL, 0,
     "Processes that wait for units."},
    {"wait", THRONG_METRIC_TALLY, offsetof(throng_resource, wait), NULL, 1,
     "From asking for units to getting them."},
    {"served", THRONG_METRIC_COUNT, offsetof(throng_resource, served), NULL, 0,
     "Requests that were granted."},
    {"gave_up", THRONG_METRIC_COUNT, offsetof(throng_resource, gave_up), NULL, 0,
     "Requests that timed out, or whose process was interrupted or killed."},
    {"utilization", THRONG_METRIC_COMPUTED, 0, utilization, 0,
     "The mean share of the units that are held."},
    {0}};

/* ---- What a process holds ---- */

static OUT_OF_LINE int64_t *other_holding(throng_agent *self, process *own,
                                          throng_resource *resource, bool adding)
{
    for (size_t i = 0; own->duties && i < own->duties->count; i++) {
        duty *each = &own->duties->items[i];
        if (!each->clean_up && each->object == resource)
            return &each->units;
    }
    if (adding && !own->held_units) {
        own->held = resource;
        return &own->held_units;
    }
    duty *added = adding ? process_add_duty(self, own, (duty){.object = resource}) : NULL;
    return added ? &added->units : NULL;
}

/* NULL if it has none, or if memory runs out. */
static HOT int64_t *holding(throng_agent *self, process *own, throng_resource *resource,
                            bool adding)
{
    if (adding && !own->held_units && LIKELY(!own->duties)) {
        own->held = resource;
        return &own->held_units;
    }
    return LIKELY(own->held_units && own->held == resource)
               ? &own->held_units
               : other_holding(self, own, resource, adding);
}

/* ---- Under the guard ---- */

static HOT bool has_room(const throng_resource *resource, int64_t units)
{
    return units <= resource->capacity - throng_level_value(&resource->busy);
}

static HOT void grant(throng_agent *self, throng_resource *resource, process *own, int64_t units,
                      throng_time wait)
{
    int64_t *held = holding(self, own, resource, true);
    if (UNLIKELY(!held))
        return;
    *held += units;
    throng_level_add(&resource->busy, self->now, units);
    throng_tally_add(self, &resource->wait, wait);
    resource->served++;
}

/* A newcomer has been turned away already, so it is queued, and looked at as it leaves. */
static bool suits_the_first(const void *object)
{
    const throng_resource *resource = object;
    const throng_handle first = resource->acquire.first;
    return first &&
           has_room(resource, process_of(record_of(resource->sim->lanes, first))->request.units);
}

static throng_wait serve(throng_agent *self, void *object, throng_handle caller)
{
    throng_resource *resource = object;
    process *own = process_of(record_of(self, caller));
    throng_level_add(&resource->waiting, self->now, -1);
    grant(self, resource, own, own->request.units, self->now - own->request.since);
    return throng_go_on();
}

/* ---- Operations ---- */

static void give_up(throng_agent *lane, process *own)
{
    throng_resource *resource = own->request.resource;
    throng_enter(lane, &resource->guard);
    throng_level_add(&resource->waiting, lane->now, -1);
    resource->gave_up++;
    throng_leave(lane, &resource->guard);
}

static COLD throng_outcome refuse_units(throng_agent *self, const throng_resource *resource,
                                        int64_t units)
{
    lane_refuse(self,
                "asks for %" PRId64 " units of %.100s, which has %" PRId64 "\n"
                "  ask for at least 1, and for no more than there are",
                units, resource->name, resource->capacity);
    return process_halt(self);
}

throng_outcome throng_resource_acquire(throng_agent *self, throng_resource *resource, int64_t units,
                                       double patience)
{
    process *own = process_that_waits(self, __func__);
    const throng_time deadline = own ? deadline_after(self, patience, __func__) : -1;
    if (UNLIKELY(deadline < 0))
        return THRONG_REFUSED;
    if (UNLIKELY(units < 1 || units > resource->capacity))
        return refuse_units(self, resource, units);

    throng_enter(self, &resource->guard);
    throng_keep_clock(self);
    const bool granted = !resource->acquire.first && has_room(resource, units);
    if (granted)
        grant(self, resource, own, units, 0);
    else
        throng_level_add(&resource->waiting, self->now, 1);
    throng_leave(self, &resource->guard);
    if (granted)
        return THRONG_DONE;
    own->request = (process_request){.resource = resource, .units = units, .since = self->now};
    own->gives_up = give_up;
    return process_call(self, own, &resource->acquire, deadline);
}

HOT void resource_take_back(throng_agent *lane, throng_resource *resource, int64_t units)
{
    throng_enter(lane, &resource->guard);
    throng_level_add(&resource->busy, lane->now, -units);
    throng_leave(lane, &resource->guard);
}

void throng_resource_release(throng_agent *self, throng_resource *resource, int64_t units)
{
    const bool is_process = self->current && self->current->kind->process;
    int64_t *held = is_process ? holding(self, process_of(self->current), resource, false) : NULL;
    if (UNLIKELY(!held || units < 1 || units > *held)) {
        lane_refuse(self,
                    "releases %" PRId64 " units of %.100s, and holds %" PRId64 "\n"
                    "  a process releases what it has acquired with THRONG_DONE; "
                    "to hand things on, use a store",
                    units, resource->name, held ? *held : 0);
        process_halt(self);
        return;
    }
    *held -= units;
    resource_take_back(self, resource, units);
}

static void keep(throng_archive *archive, void *object)
{
    throng_resource *resource = object;
    throng_keep_entry(archive, "acquire", &resource->acquire);
}

throng_resource *throng_resource_add(throng_sim *sim, const char *name, int64_t capacity)
{
    static const throng_entity_def def = {.metrics = metrics, .keep = keep};
    static const throng_entry_def acquire = {suits_the_first, serve};
    name = name ? name : "resource";
    if (!is_in_time(sim, !sim->begun, __func__))
        return NULL;
    if (capacity < 1 || capacity > INT32_MAX) {
        throng_fail(sim, THRONG_BAD_MODEL,
                    "the resource %.100s has a capacity of %" PRId64
                    "\n  give it from 1 to %d units",
                    name, capacity, INT32_MAX);
        return NULL;
    }
    throng_resource *resource = throng_alloc(sim, 1, sizeof *resource);
    if (!resource)
        return NULL;
    *resource =
        (throng_resource){.sim = sim, .capacity = capacity, .name = sim_keep_text(sim, name)};
    throng_protected_init(&resource->guard, THRONG_RANK_INNERMOST);
    throng_entry_init(&resource->acquire, &acquire, &resource->guard, resource);
    return resource->name && throng_entity_add(sim, name, &def, resource, &resource->guard)
               ? resource
               : NULL;
}
