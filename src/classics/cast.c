/* Roles, and the agents who play them. */
#include "classics/cast.h"

#include <string.h>

enum { LONGEST_SIDE = 100 };

bool role_add(role *part, const throng_section *section, throng_kind_def def)
{
    def.shared = throng_section_object(section);
    def.phase = THRONG_PHASE_COMPLETION;
    *part = (role){section, throng_kind_add(throng_section_sim(section), &def), def.name,
                   .state_size = def.state_size};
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

void member_keep(throng_archive *archive, throng_handle agent, void *state)
{
    (void)agent;
    member *who = state;
    throng_keep(archive, "number", &who->number);
}

bool cast_take_picture(const throng_section *section, int64_t width, int64_t height)
{
    const throng_scenery *view = throng_scenery_of(throng_section_sim(section));
    if (view->width || view->node_count || width > LONGEST_SIDE || height > LONGEST_SIDE)
        return false;
    throng_scenery_set_grid(throng_section_sim(section), (int32_t)width, (int32_t)height);
    return true;
}

void role_dress(role *part, pose (*pose_of)(throng_agent *, throng_handle), throng_shape shape,
                const char *const labels[POSES])
{
    static const uint32_t colours[POSES] = {CAST_BLUE, CAST_ORANGE, CAST_GREEN};
    part->pose_of = pose_of;
    for (size_t i = 0; i < POSES; i++)
        if (labels[i])
            part->looks[i] =
                throng_scenery_add_look(throng_section_sim(part->section),
                                        (throng_look_def){labels[i], colours[i], shape, 0});
}

void role_paint(throng_agent *self, const role *part, throng_keyframe *frame)
{
    throng_cursor cursor = {0};
    for (throng_handle agent;
         part->pose_of && (agent = throng_next_agent(self, part->kind, &cursor));) {
        const pose its = part->pose_of(self, agent);
        throng_paint_look(frame, its.place, part->looks[its.manner]);
    }
}

void role_locate(throng_agent *self, const role *part, throng_handle agent, throng_report *report)
{
    if (!part->pose_of)
        return;
    report->role = THRONG_ROLE_CREATURE;
    report->place = part->pose_of(self, agent).place;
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
