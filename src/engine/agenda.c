/* Timers in the order of time, phase and precedence. */
#include "engine/agenda.h"

#include "engine/precedence.h"

/* waiter.timer is a leaf of `future`, a leaf of `due` plus IN_DUE, IN_HAND or TAKEN. */
#define IN_DUE (UINT32_C(1) << 31)
#define IN_HAND (UINT32_MAX - 1)
#define TAKEN UINT32_MAX

bool agenda_init(agenda *timers, const throng_sim *sim)
{
    timers->salt = GOLDEN_STEP + precedence_salt(sim);
    timers->shuffled = sim->def.order == THRONG_SHUFFLED;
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
    if (timer >= IN_HAND) {
        waiter_of(agent)->timer = TAKEN;
        return timer == IN_HAND;
    }
    tournament_withdraw(timer & IN_DUE ? &timers->due : &timers->future, timer & ~IN_DUE);
    waiter_of(agent)->timer = TAKEN;
    return true;
}

HOT void agenda_note_leaf(record *agent, uint32_t leaf)
{
    waiter_of(agent)->timer = leaf;
}

HOT void agenda_note_in_hand(record *agent)
{
    waiter_of(agent)->timer = IN_HAND;
}

HOT bool agenda_is_in_hand(record *agent)
{
    return waiter_of(agent)->timer == IN_HAND;
}

HOT void agenda_note_taken(record *agent)
{
    waiter_of(agent)->timer = TAKEN;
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
    const uint64_t salt = mix((uint64_t)timers->instant + timers->salt);
    for (;;) {
        const entrant next = tournament_winner(&timers->future);
        if (next.key != (uint64_t)timers->instant)
            return;
        record *agent = record_of(lane, entrant_agent(next));
        const uint64_t order = (uint64_t)agent->kind->def.phase << PRECEDENCE_BITS |
                               (LIKELY(timers->shuffled) ? precedence_by_lot(agent, salt)
                                                         : precedence_of(lane->sim, agent, salt));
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

void agenda_visit(const agenda *timers, timer_visitor visit, void *context)
{
    const tournament *const both[] = {&timers->future, &timers->due};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        for (uint32_t leaf = 0; leaf < both[i]->leaves; leaf++) {
            const entrant each = tournament_at_leaf(both[i], leaf);
            if (!entrant_is_nobody(each))
                visit(context, entrant_agent(each),
                      both[i] == &timers->due ? timers->instant : (throng_time)each.key);
        }
    }
}

/* Whether a timer has been set for before those that are due. */
static bool is_overtaken(const agenda *timers)
{
    return !entrant_is_nobody(tournament_winner(&timers->due)) &&
           tournament_winner(&timers->future).key < (uint64_t)timers->instant;
}

void agenda_rewind(agenda *timers, throng_agent *lane)
{
    if (!is_overtaken(timers))
        return;
    for (record *agent; (agent = agenda_first_due(timers, lane));) {
        agenda_clear(timers, agent);
        agenda_set(timers, lane, agent, timers->instant, false);
    }
}

record *agenda_peek(agenda *timers, throng_agent *lane, throng_time *time)
{
    const entrant next = tournament_winner(&timers->future);
    /* A large tie is not undone for each lone timer that comes before it. */
    if (is_overtaken(timers) && !entrant_is_tied(next)) {
        *time = (throng_time)next.key;
        return record_of(lane, entrant_agent(next));
    }
    agenda_rewind(timers, lane);
    agenda_gather(timers, lane);
    *time = timers->instant;
    return agenda_first_due(timers, lane);
}
