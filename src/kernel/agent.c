/* Agents as models see them: kinds, births, waits and what an agent knows of itself. */
#include "kernel/journal.h"
#include "kernel/sim.h"

#include <sys/mman.h>
#include <unistd.h>

enum { MAX_HUGE_LAYER = 64 * HUGE_PAGE };

static size_t round_up(size_t size, size_t unit)
{
    return (size + unit - 1) / unit * unit;
}

throng_kind *throng_kind_add(throng_sim *sim, const throng_kind_def *def)
{
    const size_t lanes = (size_t)sim->def.workers + 1;
    throng_kind *kind = throng_alloc(sim, 1, sizeof(stocked_kind) + lanes * sizeof(spares));
    if (!kind || !ARRAY_PUSH(sim->kinds, kind)) {
        throng_out_of_memory(sim);
        return NULL;
    }
    const bool waits = !def->lockstep || def->calls_entries || sim->def.engine != THRONG_FIBERS;
    const size_t prefix = waits ? sizeof(waiter) : 0;
    const size_t body = round_up(sizeof(record) + def->state_size, HANDLE_UNIT);
    const bool ranked = sim_ranks_births(&sim->def);
    const size_t size = prefix + body + (ranked ? sizeof(uint64_t) : 0);
    *kind = (throng_kind){.def = *def,
                          .size = (uint32_t)(size < CACHE_LINE ? CACHE_LINE : size),
                          .prefix = (uint32_t)prefix,
                          .birth_offset = ranked ? (uint32_t)body : 0,
                          .sim = sim};
    return kind;
}

void throng_kind_widen(throng_kind *kind, int32_t reach)
{
    if (reach > kind->def.reach)
        kind->def.reach = reach;
}

void layer_hints_add(layer_hints *hints, layer_hint hint)
{
    for (size_t i = 0; i < hints->count; i++)
        if (hints->items[i].base == hint.base)
            return;
    if (hints->count < COUNT_OF(hints->items))
        hints->items[hints->count++] = hint;
}

void throng_kind_reads(throng_kind *kind, const void *layer, size_t element_size)
{
    layer_hints_add(&kind->layers, (layer_hint){layer, element_size});

    /* Huge pages spare each read a page walk. A vast grid is likely sparse, and they would fill it.
     */
    const throng_scenery *view = &kind->sim->scenery.view;
    const size_t size = (size_t)view->width * (size_t)view->height * element_size;
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    if (layer && size >= HUGE_PAGE && size <= MAX_HUGE_LAYER)
        madvise((char *)layer + -(uintptr_t)layer % page, size - page, MADV_HUGEPAGE);
}

static COLD throng_wait refuse_sleep(throng_agent *self, throng_time duration)
{
    throng_fail(self->sim, THRONG_BAD_MODEL, "%s",
                duration < 0 ? "an agent sleeps for a negative time\n  time only runs forwards"
                             : "a time is too late to count in ticks\n  set a coarser [run] tick");
    return throng_kept();
}

HOT throng_wait throng_sleep(throng_agent *self, throng_time duration)
{
    if (UNLIKELY((uint64_t)duration >= (uint64_t)(THRONG_NEVER - self->now)))
        return refuse_sleep(self, duration);
    const throng_time until = self->now + duration;
    ASSUME(until >= 0);
    return (throng_wait){.until = until};
}

HOT throng_wait throng_sleep_until(throng_agent *self, throng_time time)
{
    return (throng_wait){.until = time > self->now ? time : self->now};
}

HOT throng_wait throng_go_on(void)
{
    return (throng_wait){.until = WAIT_GO_ON};
}

HOT throng_wait throng_kept(void)
{
    return (throng_wait){.until = WAIT_KEPT};
}

HOT throng_wait throng_end(void)
{
    return (throng_wait){.until = WAIT_END};
}

HOT void *throng_state(throng_agent *self)
{
    return self->current + 1;
}

HOT void *throng_shared(throng_agent *self)
{
    return self->current->kind->def.shared;
}

HOT throng_handle throng_me(const throng_agent *self)
{
    return handle_of(self, self->current);
}

HOT throng_key throng_my_key(const throng_agent *self)
{
    return self->current->key;
}

HOT const throng_kind *throng_my_kind(const throng_agent *self)
{
    return self->current->kind;
}

HOT throng_sim *throng_sim_of(throng_agent *self)
{
    return self->sim;
}

HOT throng_stream *throng_random(throng_agent *self)
{
    return &self->current->stream;
}

HOT throng_time throng_now(const throng_agent *self)
{
    return self->now;
}

HOT throng_place *throng_my_place(throng_agent *self)
{
    return &self->current->place;
}

HOT void throng_set_subject(throng_agent *self, const double *attributes)
{
    self->subject = attributes;
}

HOT const double *throng_subject(const throng_agent *self)
{
    return self->subject;
}

HOT void *throng_state_of(throng_agent *self, throng_handle agent)
{
    return record_of(self, agent) + 1;
}

HOT void *throng_shared_of(throng_agent *self, throng_handle agent)
{
    return record_of(self, agent)->kind->def.shared;
}

HOT throng_key throng_key_of(throng_agent *self, throng_handle agent)
{
    return record_of(self, agent)->key;
}

HOT throng_stream *throng_random_of(throng_agent *self, throng_handle agent)
{
    return &record_of(self, agent)->stream;
}

HOT throng_place *throng_place_of(throng_agent *self, throng_handle agent)
{
    return &record_of(self, agent)->place;
}

static bool find_thread(throng_agent *self, record *child)
{
    const bool adopted = self->sim->hooks.adopt(self, child);
    if (UNLIKELY(self->journal))
        journal_note(self, adopted ? JOURNAL_ADOPTED : JOURNAL_REFUSED);
    if (adopted)
        return true;
    child->alive = false;
    pool_return(self, child);
    return false;
}

static OUT_OF_LINE bool attend_birth(throng_agent *self, record *child)
{
    if (child->kind->birth_offset)
        *birth_rank_of(child) = atomic_fetch_add(&self->sim->spawned, 1);
    return !self->threaded || find_thread(self, child);
}

static HOT void bear(record *child, throng_key key)
{
    child->key = key;
    child->stream = throng_stream_from(key);
    child->place = (throng_place){0};
    child->retains = 1;
    child->alive = true;
    child->roused = false;
}

HOT bool agent_is_at_hand(const throng_agent *lane, const throng_kind *kind)
{
    return lane->births_less_deaths < lane->room_for_agents && pool_has_spare(lane, kind);
}

HOT record *agent_take_at_hand(throng_agent *lane, throng_kind *kind, throng_key key)
{
    record *child = pool_take_spare(lane, kind);
    bear(child, key);
    lane->births_less_deaths++;
    return child;
}

HOT throng_handle throng_spawn(throng_agent *self, throng_kind *kind, throng_key key)
{
    if (UNLIKELY(self->births_less_deaths >= self->room_for_agents)) {
        sim_refuse_agents(self->sim);
        return THRONG_NOBODY;
    }
    const throng_handle handle = pool_take(self, kind);
    if (UNLIKELY(!handle))
        return THRONG_NOBODY;
    record *child = record_of(self, handle);
    bear(child, key);
    if (UNLIKELY(self->attends_births) && !attend_birth(self, child))
        return THRONG_NOBODY;
    self->births_less_deaths++;
    return handle;
}

HOT void throng_release(throng_agent *self, throng_handle agent, throng_wait wait)
{
    if (wait.entry)
        lane_defer(self, record_of(self, agent), wait);
    else
        lane_dispatch(self, record_of(self, agent), wait);
}

void throng_summon(throng_agent *self, throng_handle agent)
{
    if (self->summoned.count == 0) /* so that an engine's fast path need not look for them */
        atomic_store(&self->sim->horizon, 0);
    if (ARRAY_PUSH(self->summoned, agent))
        throng_retain(self, agent);
    else
        throng_out_of_memory(self->sim);
}

HOT void throng_retain(throng_agent *self, throng_handle agent)
{
    uint16_t *retains = &record_of(self, agent)->retains;
    if (UNLIKELY(__atomic_add_fetch(retains, 1, __ATOMIC_RELAXED) > THRONG_MAX_RETAINS))
        throng_fail(self->sim, THRONG_BAD_MODEL,
                    "more than %d agents hold on to one agent\n  let fewer share it",
                    THRONG_MAX_RETAINS);
}

HOT void throng_drop(throng_agent *self, throng_handle agent)
{
    lane_drop(self, record_of(self, agent));
}
