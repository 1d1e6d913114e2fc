/* Agents that are there from the start, and children of a step. */
#include "throng/crowds.h"

#include "kernel/sim.h"
#include "kernel/untrusted.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    throng_kind *kind;
    throng_key key;
    int64_t count;
} crowd;

static void gather(throng_agent *self, void *object)
{
    const crowd *all = object;
    for (int64_t i = 0; i < all->count && !throng_failure(self->sim); i++) {
        const throng_handle one =
            throng_spawn(self, all->kind, throng_key_of_child(all->key, (uint64_t)i));
        if (one)
            throng_release(self, one, throng_sleep_until(self, 0));
    }
}

static const throng_entity_def founding = {.start = gather};

static throng_kind *add(throng_sim *sim, throng_kind_def def, throng_key parent, int64_t count)
{
    if (!def.phase)
        def.phase = THRONG_PHASE_COMPLETION;
    throng_kind *kind = throng_kind_add(sim, &def);
    if (kind && count < 0)
        throng_fail(sim, THRONG_BAD_MODEL,
                    "there are to be %" PRId64 " agents of kind %.100s\n  ask for 0 or more", count,
                    kind->def.name);
    crowd *all = kind && count >= 0 ? throng_alloc(sim, 1, sizeof *all) : NULL;
    if (!all)
        return NULL;
    *all = (crowd){kind, namesake_key_of_crowd(sim, throng_key_of_name(parent, kind->def.name)),
                   count};
    return trusted_entity_add(sim, NULL, &founding, all, NULL) ? kind : NULL;
}

throng_kind *throng_agents_add(throng_sim *sim, const throng_kind_def *def, int64_t count)
{
    return add(sim, *def, throng_key_of_name(sim->def.seed, "[agents]"), count);
}

throng_kind *throng_section_agents(throng_section *section, const throng_kind_def *def,
                                   int64_t count)
{
    throng_kind_def own = *def;
    if (!own.shared)
        own.shared = throng_section_object(section);
    own.serves |= throng_section_kind_of(section)->role != NULL; /* a station's wait for items */
    return add(throng_section_sim(section), own, throng_section_key(section), count);
}

bool throng_beget(throng_agent *self, throng_kind *kind, const void *state)
{
    const throng_handle child = throng_spawn(self, kind, throng_draw_bits(throng_random(self)));
    if (!child)
        return false;
    if (state)
        memcpy(throng_state_of(self, child), state, kind->def.state_size);
    throng_release(self, child, throng_go_on());
    return true;
}
