/* The rules that keep drifting clocks within the skew, and bring them together again. */
#include "engine/drift.h"

/* Agents are counted, and a recording is written, only between rounds. */
enum { LONGEST_ROUND = 1024 };

bool drift_init(drift *clocks, throng_sim *sim)
{
    clocks->lanes = throng_alloc(sim, (size_t)sim->def.workers, sizeof *clocks->lanes);
    for (int i = 0; clocks->lanes && i < sim->def.workers; i++)
        clocks->lanes[i].time = THRONG_NEVER;
    return clocks->lanes;
}

void drift_begin(drift *clocks, moment opening)
{
    clocks->opening = opening;
    clocks->taken = 0;
}

/* The phases of one instant never overlap, since no slip would tell of that. */
static bool is_within_skew(const drift *clocks, const throng_sim *sim, moment due)
{
    for (const moment *other = clocks->lanes; other < clocks->lanes + sim->def.workers; other++)
        if (due.time - other->time > sim->def.skew ||
            (due.time == other->time && due.phase != other->phase))
            return false;
    return true;
}

static bool belongs_to_round(const drift *clocks, const throng_sim *sim, const agenda *timers,
                             moment due)
{
    if (clocks->taken == 0)
        return true;
    if (throng_failure(sim))
        return false;
    if (due.time < clocks->furthest)
        return clocks->taken < LONGEST_ROUND || !atomic_load(&sim->interrupted);
    const bool ties = due.time == clocks->opening.time && due.phase == clocks->opening.phase;
    return clocks->taken < LONGEST_ROUND &&
           (ties || !gate_is_due(sim, due.time, agenda_count(timers)));
}

record *drift_take(drift *clocks, agenda *timers, throng_agent *lane)
{
    clocks->lanes[lane->index].time = THRONG_NEVER;
    moment due = {0};
    record *agent = agenda_peek(timers, lane, &due.time);
    /* Lockstep agents need a safepoint before and after their phase. */
    if (!agent || agent->kind->def.lockstep)
        return NULL;
    due.phase = agent->kind->def.phase;
    if (!is_within_skew(clocks, lane->sim, due) ||
        !belongs_to_round(clocks, lane->sim, timers, due))
        return NULL;
    agenda_clear(timers, agent);
    clocks->lanes[lane->index] = due;
    clocks->taken++;
    if (due.time > clocks->furthest)
        clocks->furthest = due.time;
    lane->now = due.time;
    return agent;
}
