/* Timers in the order of time, phase and lot. */
#include "engine/agenda.h"

#include "base/mix.h"
#include "kernel/sim.h"

/* waiter.timer is a leaf of `future`, a leaf of `due` plus IN_DUE, or TAKEN. */
#define IN_DUE (UINT32_C(1) << 31)
#define TAKEN UINT32_MAX

enum { LOT_BITS = 47 };

bool agenda_init(agenda *timers)
{
    return tournament_init(&timers->future) && tournament_init(&timers->due);
}

void agenda_free(agenda *timers)
{
    tournament_free(&timers->future);
    tournament_free(&timers->due);
}

HOT void agenda_set(agenda *timers, throng_agent *lane, record *agent, throng_time time,
                    bool is_deadline)
{
    uint32_t *leaf = &waiter_of(agent)->timer;
    if (UNLIKELY(!tournament_enter(&timers->future, (uint64_t)time, handle_of(lane, agent),
                                   is_deadline, leaf))) {
        *leaf = TAKEN;
        throng_out_of_memory(lane->sim);
    }
}

bool agenda_clear(agenda *timers, record *agent)
{
    const uint32_t timer = waiter_of(agent)->timer;
    if (timer == TAKEN)
        return false;
    tournament_withdraw(timer & IN_DUE ? &timers->due : &timers->future, timer & ~IN_DUE);
    waiter_of(agent)->timer = TAKEN;
    return true;
}

size_t agenda_count(const agenda *timers)
{
    return timers->future.leaves - timers->future.vacant.count + timers->due.leaves -
           timers->due.vacant.count;
}

throng_time agenda_next_time(const agenda *timers)
{
    if (!entrant_is_nobody(tournament_winner(&timers->due)))
        return timers->instant;
    const entrant next = tournament_winner(&timers->future);
    return entrant_is_nobody(next) ? THRONG_NEVER : (throng_time)next.key;
}

void agenda_gather(agenda *timers, throng_agent *lane)
{
    timers->instant = agenda_next_time(timers);
    const uint64_t salt = mix((uint64_t)timers->instant + GOLDEN_STEP);
    for (;;) {
        const entrant next = tournament_winner(&timers->future);
        if (next.key != (uint64_t)timers->instant)
            return;
        record *agent = record_of(lane, entrant_agent(next));
        const uint64_t order = (uint64_t)agent->kind->def.phase << LOT_BITS |
                               mix(agent->key ^ salt) >> (64 - LOT_BITS);
        uint32_t leaf = 0;
        if (!tournament_enter(&timers->due, order, entrant_agent(next), false, &leaf)) {
            throng_out_of_memory(lane->sim);
            return;
        }
        tournament_withdraw(&timers->future, entrant_leaf(next));
        waiter_of(agent)->timer = leaf | IN_DUE;
    }
}

record *agenda_first_due(const agenda *timers, const throng_agent *lane)
{
    const entrant first = tournament_winner(&timers->due);
    return entrant_is_nobody(first) ? NULL : record_of(lane, entrant_agent(first));
}
