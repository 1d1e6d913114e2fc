/* The table, seen from above. A fork lies between two philosophers, or beside its holder. */
#include "classics/philosophers.h"

#include <math.h>

static int32_t radius_of(const dinner *table)
{
    return (int32_t)table->count + 2;
}

/* Philosopher n sits at n - 1, clockwise from the top. */
static throng_place round_table(const dinner *table, double position, int32_t inset)
{
    const double angle = 2 * M_PI * position / (double)table->count;
    const int32_t middle = radius_of(table) + 1, radius = radius_of(table) - inset;
    return (throng_place){middle + (int32_t)lround(radius * sin(angle)),
                          middle - (int32_t)lround(radius * cos(angle)), 0};
}

static pose pose_of(throng_agent *self, throng_handle agent)
{
    const dinner *table = throng_shared_of(self, agent);
    const int64_t index = cast_number(self, agent) - 1;
    const activity doing = table->places[index].doing;
    pose its = {round_table(table, (double)index, 0), POSE_WAITING};
    if (doing == THINKING || doing == EATING)
        its.manner = doing == EATING ? POSE_ACTIVE : POSE_IDLE;
    return its;
}

void dinner_stage(dinner *table)
{
    const throng_section *section = table->philosophers.section;
    const int64_t side = 2 * radius_of(table) + 3;
    if (!cast_take_picture(section, side, side))
        return;
    role_dress(&table->philosophers, pose_of, THRONG_SHAPE_DISC,
               (const char *const[]){"thinking", "hungry", "eating"});
    table->fork_look = throng_scenery_add_look(
        throng_section_sim(section), (throng_look_def){"fork", CAST_GREY, THRONG_SHAPE_DART, 0});
}

void dinner_portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const dinner *table = object;
    role_paint(self, &table->philosophers, frame);
    for (int64_t i = 0; table->fork_look && i < table->count; i++) {
        const table_fork *fork = &table->forks[i];
        const double shift = fork->holder == fork->number ? 0.35 : -0.35;
        const double between = (double)i - 0.5;
        throng_paint_look(frame,
                          fork->holder ? round_table(table, between + shift, 0)
                                       : round_table(table, between, 2),
                          table->fork_look);
    }
}
