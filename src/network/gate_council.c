/* The order in which gates test conditions that read metrics.
 *
 * An item that has passed a gate may go on through stations that take no time, and no condition is
 * to be tested before it has come to rest. So the council adjourns, and a chair resumes it in a
 * phase after the completions. Keepers then test one at a time, until the next item passes.
 * One that reads calendars always waits, so as not to see them half changed, but only for a chair
 * whose phase comes before the completions. */
#include "network/gate.h"
#include "network/path.h"
#include "network/queue.h"

static void give_floor(throng_agent *self, gate_council *council)
{
    const throng_handle next = council->waiting.first;
    council->adjourned = next;
    if (!next)
        return;
    lineup_remove(self, &council->waiting, next);
    ((gatekeeper *)throng_state_of(self, next))->door->has_floor = true;
    throng_rouse(self, next);
}

static throng_wait resume(throng_agent *self)
{
    gate_council *council = throng_shared(self);
    throng_enter(self, &council->guard);
    give_floor(self, council);
    throng_leave_quietly(self, &council->guard);
    return throng_kept();
}

static void adjourn(throng_agent *self, gate_council *council, bool until_at_rest)
{
    council->adjourned = true;
    throng_release(self, council->chairs[until_at_rest], throng_sleep(self, 0));
}

/* A gate that has just got an item goes first, since that may be the one that is not yet at rest.
 * The others go in turn. */
static void wait_for_floor(throng_agent *self, gate *door)
{
    gate_council *council = &door->eldest->council;
    throng_enter(self, door->row.at.guard);
    const bool urgent = door->joined;
    door->joined = false;
    throng_leave_quietly(self, door->row.at.guard);
    const int64_t ticket = ++council->tickets;
    if (urgent || !((const gatekeeper *)throng_state(self))->place)
        lineup_file(self, &council->waiting, door->keeper, true,
                    (lineup_key){urgent ? -ticket : ticket, 0});
}

HOT bool council_allows_test(throng_agent *self, gate *door)
{
    gate_council *council = &door->eldest->council;
    if (LIKELY(!council->adjourned && !door->trailing && !door->reads_calendars) || door->has_floor)
        return true;
    if (!council->adjourned)
        adjourn(self, council, door->trailing);
    wait_for_floor(self, door);
    return false;
}

HOT void council_note_test(throng_agent *self, gate *door, bool passed)
{
    const bool had_floor = door->has_floor;
    door->has_floor = false;
    if (passed && (door->leads_on || had_floor))
        adjourn(self, &door->eldest->council, door->leads_on);
    else if (had_floor)
        give_floor(self, &door->eldest->council);
}

static bool takes_time(const station *at)
{
    if (at->has_line && (((const line *)at)->balk || ((const line *)at)->patience))
        return false; /* it may turn the item aside at once */
    return (at->type == THRONG_NODE_QUEUE && ((const queue *)at)->mean_service > 0) ||
           (at->type == THRONG_NODE_PATH && ((const path *)at)->free_time >= 1);
}

void council_enrol(throng_agent *self, gate *door)
{
    const station *at = &door->row.at;
    for (size_t i = 0; i < at->links.count; i++)
        door->leads_on |= !takes_time(at->links.items[i].to);

    gate_council *council = &door->eldest->council;
    for (size_t i = 0; i < 2; i++)
        if ((door->leads_on || door->reads_calendars) && !council->chairs[i])
            council->chairs[i] =
                throng_spawn(self, council->chair_kinds[i],
                             throng_key_of_child(key_below(at->section, CHAIRS_KEY), i));
}

void council_strike_off(throng_agent *self, gate *door)
{
    lineup_remove(self, &door->eldest->council.waiting, door->keeper);
    council_note_test(self, door, false);
}

static void destroy(void *object)
{
    lineup_free(&((gate_council *)object)->waiting);
}

bool council_build(gate_council *council, throng_sim *sim)
{
    static const throng_entity_def entity = {.destroy = destroy};
    throng_protected_init(&council->guard, THRONG_RANK_DECISION);
    throng_label_guard(sim, &council->guard, "the gates' decisions");
    lineup_use_keys(&council->waiting, offsetof(gatekeeper, place));
    throng_kind_def chair = {
        .name = "chair", .step = resume, .shared = council, .phase = THRONG_PHASE_OPENED};
    council->chair_kinds[0] = throng_kind_add(sim, &chair);
    chair.phase = THRONG_PHASE_AT_REST;
    council->chair_kinds[1] = throng_kind_add(sim, &chair);
    return !throng_failure(sim) && throng_entity_add(sim, NULL, &entity, council, NULL);
}
