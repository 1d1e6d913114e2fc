/* Keeping visitors' appointments. */
#include "kernel/sim.h"

bool throng_appoint(throng_sim *sim, throng_time first, throng_visitor visitor)
{
    const appointment made = {visitor, visitor.visit ? first : THRONG_NEVER};
    if (ARRAY_PUSH(sim->visits, made))
        return true;
    throng_out_of_memory(sim);
    return false;
}

throng_time throng_next_multiple(const throng_agent *self, throng_time interval)
{
    throng_time next = 0;
    return __builtin_mul_overflow(self->now / interval + 1, interval, &next) ? THRONG_NEVER : next;
}

throng_time visits_next_due(const throng_sim *sim)
{
    throng_time first = THRONG_NEVER;
    for (size_t i = 0; i < sim->visits.count; i++)
        if (sim->visits.items[i].due < first)
            first = sim->visits.items[i].due;
    return first;
}

void visits_pay(throng_sim *sim)
{
    throng_agent *observer = throng_observer(sim);
    for (size_t i = 0; i < sim->visits.count; i++) {
        appointment *each = &sim->visits.items[i];
        if (each->due > observer->now)
            continue;
        const throng_time next = each->visitor.visit(observer, each->visitor.context);
        each->due = next > observer->now ? next : THRONG_NEVER;
    }
}

void visits_glance(throng_sim *sim)
{
    for (size_t i = 0; i < sim->visits.count; i++) {
        const throng_visitor *each = &sim->visits.items[i].visitor;
        if (each->glance)
            each->glance(throng_observer(sim), each->context);
    }
}

void visits_end(throng_sim *sim)
{
    for (size_t i = 0; i < sim->visits.count; i++) {
        const throng_visitor *each = &sim->visits.items[i].visitor;
        if (each->farewell)
            each->farewell(throng_observer(sim), each->context);
    }
}
