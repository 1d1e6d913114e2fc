/* Roles, and the agents who play them. */
#include "classics/cast.h"

#include <string.h>

bool role_add(role *part, const throng_section *section, throng_kind_def def)
{
    def.shared = throng_section_object(section);
    def.phase = THRONG_PHASE_COMPLETION;
    *part = (role){section, throng_kind_add(throng_section_sim(section), &def), def.name,
                   def.state_size};
    return part->kind;
}

void role_fill(throng_agent *self, const role *part, int64_t count, const throng_formula *pause)
{
    const throng_key parent = throng_key_of_name(throng_section_key(part->section), part->name);
    for (int64_t number = 1; number <= count; number++) {
        const throng_handle agent =
            throng_spawn(self, part->kind, throng_key_of_child(parent, (uint64_t)number));
        if (!agent)
            return;
        member *fresh = memset(throng_state_of(self, agent), 0, part->state_size);
        fresh->number = number;
        const throng_time first =
            pause ? throng_formula_duration(pause, self, throng_random_of(self, agent)) : 0;
        throng_release(self, agent, throng_sleep(self, first));
    }
}

throng_wait cast_pause(throng_agent *self, const throng_formula *pause)
{
    return throng_sleep(self, throng_formula_duration(pause, self, throng_random(self)));
}

int64_t cast_number(throng_agent *self, throng_handle agent)
{
    return ((const member *)throng_state_of(self, agent))->number;
}

bool cast_enrol(throng_section *section, const throng_entity_def *def, throng_protected *guard)
{
    throng_protected_init(guard, THRONG_RANK_STATION);
    return throng_entity_add(throng_section_sim(section), throng_section_name(section), def,
                             throng_section_object(section), guard);
}

void cast_gauge(const throng_section *section, const char *metric, uint32_t colour, bool plotted)
{
    throng_scenery_add_gauge(throng_section_sim(section), metric, throng_section_name(section),
                             metric, colour, plotted);
}
