/* Keeping agents: first who exists, so that all else can refer to them, and last how each stands.
 * Kinds are found by name; those that share one, by their order. */
#include "kernel/archive.h"
#include "kernel/lineage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 1024 };

/* An engine's own stand-ins have no step. */
static bool is_the_models(const throng_kind *kind)
{
    return kind->def.step != NULL;
}

/* ---- The roster ---- */

static void number_agents(throng_archive *archive)
{
    const throng_sim *sim = archive->sim;
    archive->agent_numbers = calloc(sim->pool.used / CACHE_LINE + 1, sizeof(uint32_t));
    for (size_t i = 0; archive->agent_numbers && i < sim->kinds.count; i++) {
        const throng_kind *kind = sim->kinds.items[i];
        if (is_the_models(kind))
            archive_had_memory(archive, pool_list_held(sim, kind, &archive->agents));
    }
    if (!archive_had_memory(archive, archive->agent_numbers))
        return;
    for (size_t i = 0; i < archive->agents.count; i++)
        archive->agent_numbers[record_slot(archive->agents.items[i])] = (uint32_t)i + 1;
}

static void name_kinds(throng_archive *archive, numbering *numbers, uint64_t *digests)
{
    const throng_sim *sim = archive->sim;
    numbering namesakes = {0};
    for (size_t i = 0; i < sim->kinds.count && archive_is_sound(archive); i++) {
        const throng_kind *kind = sim->kinds.items[i];
        if (!is_the_models(kind))
            continue;
        digests[i] = archive_identity(archive, &namesakes, kind->def.name);
        archive_had_memory(archive, numbering_add(numbers, digests[i], i + 1));
    }
    free(namesakes.slots);
}

static void create_agents(throng_archive *archive, throng_kind *kind, uint64_t count)
{
    throng_agent *self = throng_archive_self(archive);
    if (!throng_archive_check(archive, count <= archive->size - archive->agents.count) ||
        !archive_had_memory(archive, ARRAY_RESERVE(archive->agents, archive->agents.count + count)))
        return;
    for (; count > 0; count--) {
        const throng_handle agent = pool_take(self, kind);
        if (!archive_had_memory(archive, agent))
            return;
        record *fresh = record_of(self, agent);
        *fresh = (record){.kind = kind, .alive = true};
        memset(fresh + 1, 0, kind->def.state_size);
        archive->agents.items[archive->agents.count++] = agent;
    }
}

static void restore_roster(throng_archive *archive, const numbering *numbers)
{
    for (size_t left = throng_keep_list(archive, "kinds", 0); left > 0; left--) {
        throng_keep_next(archive);
        char name[LONGEST_NAME];
        throng_keep_text(archive, "name", name, sizeof name);
        const size_t number = numbering_find(numbers, archive_word(archive, "identity", 0));
        const uint64_t count = archive_whole(archive, "count", 0);
        if (number)
            create_agents(archive, archive->sim->kinds.items[number - 1], count);
        else
            throng_archive_refuse(
                archive,
                "it holds agents of the kind \"%.100s\", and this model has none\n"
                "  leave out the change that took them away",
                name);
    }
    throng_keep_close(archive);
}

static const throng_kind *kind_of(const throng_archive *archive, size_t index)
{
    return record_of(throng_archive_self(archive), archive->agents.items[index])->kind;
}

static void save_roster(throng_archive *archive, const uint64_t *digests)
{
    const throng_sim *sim = archive->sim;
    size_t present = 0;
    for (size_t i = 0; i < archive->agents.count; i++)
        present += i == 0 || kind_of(archive, i) != kind_of(archive, i - 1);
    throng_keep_list(archive, "kinds", present);
    for (size_t i = 0, end = 0; i < sim->kinds.count; i++) {
        const throng_kind *kind = sim->kinds.items[i];
        const size_t start = end;
        while (end < archive->agents.count && kind_of(archive, end) == kind)
            end++;
        if (end == start)
            continue;
        if (kind->def.state_size && !kind->def.keep)
            throng_archive_refuse(
                archive,
                "agents of the kind \"%.100s\" have state, and no way to keep it\n"
                "  give the kind a `keep` hook: throng_keep_plain, if the state is only numbers",
                kind->def.name);
        char name[LONGEST_NAME];
        snprintf(name, sizeof name, "%s", kind->def.name);
        throng_keep_next(archive);
        throng_keep_text(archive, "name", name, sizeof name);
        archive_word(archive, "identity", digests[i]);
        archive_whole(archive, "count", end - start);
    }
    throng_keep_close(archive);
}

void keep_roster(throng_archive *archive)
{
    numbering numbers = {0};
    uint64_t *digests = calloc(archive->sim->kinds.count + 1, sizeof *digests);
    archive_had_memory(archive, digests);
    if (!digests)
        return;
    name_kinds(archive, &numbers, digests);
    if (archive->restoring) {
        restore_roster(archive, &numbers);
    } else {
        number_agents(archive);
        save_roster(archive, digests);
    }
    free(numbers.slots);
    free(digests);
}

/* ---- Lives ---- */

throng_time *throng_kept_timer(throng_archive *archive)
{
    return &archive->timer;
}

void throng_keep_plain(throng_archive *archive, throng_handle agent, void *state)
{
    const size_t size = record_of(throng_archive_self(archive), agent)->kind->def.state_size;
    throng_keep_array(archive, "bytes", state, size, 1);
}

static bool is_on_the_grid(const throng_sim *sim, throng_place place)
{
    const throng_scenery *view = &sim->scenery.view;
    return place.x >= 0 && place.y >= 0 && place.z >= 0 &&
           (place.x < view->width || place.x == 0) && (place.y < view->height || place.y == 0) &&
           (place.z < view->relief.depth || place.z == 0);
}

static void keep_record(throng_archive *archive, record *agent)
{
    bool ended = !agent->alive;
    uint16_t holders = (uint16_t)(agent->retains - agent->alive);
    throng_keep_key(archive, "key", &agent->key);
    throng_keep(archive, "stream", &agent->stream);
    throng_keep(archive, "place", &agent->place);
    throng_keep(archive, "ended", &ended);
    throng_keep(archive, "holders", &holders);
    throng_keep(archive, "roused", &agent->roused);
    if (agent->kind->birth_offset)
        throng_keep(archive, "birth_rank", birth_rank_of(agent));
    descent_keep(archive, agent);
    agent->alive = !ended;
    agent->retains = (uint16_t)(holders + agent->alive);
    throng_archive_check(archive, is_on_the_grid(archive->sim, agent->place));
}

/* Which lockstep agents have a waiter depends on the engine. Those that may lack it only sleep. */
static void keep_wait(throng_archive *archive, record *agent)
{
    const throng_kind_def *def = &agent->kind->def;
    if (!agent->alive || (def->lockstep && !def->calls_entries))
        return;
    waiter *own = waiter_of(agent);
    throng_keep(archive, "timed_out", &own->timed_out);
    doze_keep(archive, own);
    if (!own->dozing)
        throng_keep_pointer(archive, "timed_call", "entry", &own->timed_entry);
    if (own->queued && !archive->restoring && archive->callers-- == 0)
        throng_archive_refuse(
            archive,
            "an agent of the kind \"%.100s\" waits at an entry that nothing keeps\n"
            "  call throng_keep_entry for it in its entity's hook",
            def->name);
}

static void bring_to_life(throng_archive *archive, record *agent, bool is_deadline)
{
    throng_agent *self = throng_archive_self(archive);
    const engine_hooks *hooks = &archive->sim->hooks;
    const throng_time due = archive->timer;
    if (!throng_archive_check(archive, due == THRONG_NEVER || (agent->alive && due >= self->now)) ||
        !agent->alive)
        return;
    self->births_less_deaths++;
    if (self->threaded && !hooks->adopt(self, agent))
        archive->error = *throng_failure(archive->sim);
    else if (due != THRONG_NEVER)
        (is_deadline ? hooks->set_deadline : hooks->set_timer)(self, agent, due);
}

static void keep_life(throng_archive *archive, throng_handle handle, throng_time due)
{
    throng_agent *self = throng_archive_self(archive);
    record *agent = record_of(self, handle);
    archive->owner = agent->kind->def.name;
    keep_record(archive, agent);
    due = due > self->now ? due : self->now; /* under a skew, a lockstep agent may be late */
    const uint64_t wait =
        archive_whole(archive, "wait", due == THRONG_NEVER ? 0 : (uint64_t)(due - self->now) + 1);
    const bool timed =
        wait && throng_archive_check(archive, wait <= (uint64_t)(THRONG_NEVER - self->now));
    archive->timer = timed ? self->now + (throng_time)(wait - 1) : THRONG_NEVER;
    const bool timed_call = throng_has_kept(archive, "timed_call");
    keep_wait(archive, agent);

    throng_keep_group(archive, "state");
    archive->assigning = archive->errand && archive->errand->agent == handle;
    if (agent->kind->def.keep && archive_is_sound(archive))
        agent->kind->def.keep(archive, handle, agent + 1);
    archive->assigning = false;
    throng_keep_close(archive);
    if (archive->restoring)
        bring_to_life(archive, agent,
                      timed_call || (agent->kind->prefix && waiter_of(agent)->timed_entry));
}

void keep_lives(throng_archive *archive, const throng_time *timers)
{
    const size_t count = throng_keep_row(archive, "agents", archive->agents.count);
    for (size_t i = 0; i < count && archive_is_sound(archive); i++) {
        throng_keep_next(archive);
        keep_life(archive, archive->agents.items[i], timers ? timers[i] : THRONG_NEVER);
    }
    throng_keep_close(archive);
}
