/* What a gate's condition reads, and whether calendars alone may yet open it.
 *
 * While no item moves, shifts and timetables repeat. So a gate that has stayed shut for a whole
 * round of all those that it depends on, with nothing else changed, will stay shut. */
#include "network/gate.h"
#include "network/pack.h"
#include "network/queue.h"
#include "network/resource.h"
#include "throng/stepping.h"

#include <math.h>
#include <string.h>

/* Where the round is unknown or very long, so many instants without a move stand in for it. */
enum { MAX_IDLE_INSTANTS = 100000 };
/* Signals have no round, and may always yet open it. So after this many, the run fails. */
enum { MAX_SIGNAL_INSTANTS = 2000000 };
/* Limits pay only for so many gates, and for one that has been open at so many tests in a row. */
enum { MANY_GATES = 16, MANY_TESTS = 8 };

static bool is_a(const throng_section *section, const throng_section_kind *kind)
{
    return section && throng_section_kind_of(section) == kind;
}

/* Where the owner of a metric shares its guard with others, the crew that it alerts. */
static throng_lookout **crew_of(const throng_section *owner)
{
    if (is_a(owner, &throng_resource_kind))
        return &((resource *)throng_section_object(owner))->lookouts;
    if (is_a(owner, &throng_server_kind))
        owner = ((const post *)throng_section_object(owner))->of;
    if (!is_a(owner, &throng_queue_kind) && !is_a(owner, &throng_seize_kind) &&
        !is_a(owner, &throng_path_kind))
        return NULL;
    station *at = station_of(owner);
    return at->guard == &at->own_guard ? NULL : &at->lookouts;
}

/* Whether it may change while no item moves. */
static bool follows_calendar(const throng_section *owner, const char *metric)
{
    if (is_a(owner, &throng_resource_kind))
        return ((const resource *)throng_section_object(owner))->shifts.count &&
               (strcmp(metric, "capacity") == 0 || strcmp(metric, "available") == 0);
    if (is_a(owner, &throng_pack_kind))
        return strcmp(metric, "cancelled") == 0 || strcmp(metric, "missed") == 0;
    return (is_a(owner, &throng_queue_kind) && strcmp(metric, "on_duty") == 0) ||
           (is_a(owner, &throng_gate_kind) && strcmp(metric, "open") == 0);
}

/* Whether each item comes at the start of a timer's step, before anything that could change this
 * owner's metrics. Else a needless rousing may give the keeper an earlier turn, and so matter. */
static bool comes_before_changes(const gate *door, const throng_section *owner)
{
    if (is_a(owner, &throng_server_kind))
        owner = ((const post *)throng_section_object(owner))->of;
    bool first = door->row.capacity == THRONG_UNLIMITED && !is_a(owner, &throng_timer_kind);
    for (size_t i = 0; first && i < door->row.at.feeder_count; i++) {
        const station *feeder = door->row.at.feeders[i];
        first = feeder->section != owner && feeder->links.count == 1 &&
                (feeder->type == THRONG_NODE_SOURCE ||
                 (feeder->type == THRONG_NODE_QUEUE && !((const line *)feeder)->patience &&
                  !((const line *)feeder)->balk));
    }
    return first;
}

void gate_watch_metrics(throng_agent *self, gate *door)
{
    throng_sim *sim = throng_sim_of(self);
    const size_t count = formula_count_readings(door->condition);
    door->eldest->watchers++;
    door->readings = throng_alloc(sim, count, sizeof *door->readings);
    while (door->readings && door->reading_count < count) {
        const throng_probe *probe = throng_formula_probe(door->condition, door->reading_count);
        const throng_section *owner = throng_section_probed(door->row.at.section, probe);
        throng_lookout *lookout = throng_probe_watch(self, probe, door->keeper, crew_of(owner));
        if (!lookout)
            return;
        const throng_metric_info info = throng_metric_describe(sim, throng_probe_metric(probe));
        const bool timed = follows_calendar(owner, info.metric);
        door->readings[door->reading_count++] = (gate_reading){
            lookout, timed ? owner : NULL, info.is_signal,
            comes_before_changes(door, owner) ? throng_formula_limit(door->condition, probe) : NAN};
        door->reads_calendars |= timed;
    }
}

/* A recording and a debugger count the needless steps too, and the council gives turns by them. */
HOT void gate_set_limits(throng_agent *self, gate *door)
{
    if (LIKELY(door->eldest->watchers < MANY_GATES) || throng_takes_locks(self))
        return;
    if (!door->to_be_open)
        door->open_tests = 0;
    else if (door->open_tests < MANY_TESTS)
        door->open_tests++;
    const bool rests = door->open_tests == MANY_TESTS && door->ajar;
    if ((!rests && door->heeds_all) || throng_is_stepped(self) || door->eldest->council.chairs[0])
        return;
    door->heeds_all = !rests;
    for (const gate_reading *read = door->readings; read < door->readings + door->reading_count;
         read++)
        throng_lookout_set_limit(self, read->lookout, rests ? read->limit : NAN);
}

/* ---- At a safepoint ---- */

typedef struct {
    throng_time now;
    bool changing; /* some calendar has more to come */
    bool aperiodic, reads_signal;
    recurrence calendars;
    throng_time stirred; /* the latest change that no calendar made */
    station *last;       /* of a list of the gates that it depends on */
} outlook;

static void note_change(outlook *seen, throng_time at)
{
    if (at > seen->stirred)
        seen->stirred = at;
}

/* A change that is due now may be yet to come in this instant. */
static void note_schedule(outlook *seen, throng_schedule schedule, throng_time cycle)
{
    if (!schedule.count)
        return;
    recurrence_include(&seen->calendars, schedule, cycle);
    seen->changing |= cycle || schedule.items[schedule.count - 1].from >= seen->now;
}

/* A server that stays on past its shift goes off duty as its item leaves. */
static void note_queue(outlook *seen, const queue *q)
{
    note_schedule(seen, q->terms.shifts, q->terms.cycle);
    for (const post *named = q->posts; named; named = named->next)
        note_schedule(seen, named->terms.shifts, named->terms.cycle);
    note_change(seen, q->line.at.present.since);
    if (q->staffing)
        seen->changing = seen->aperiodic = true;
}

static void note_gate(outlook *seen, gate *other)
{
    station *at = &other->row.at;
    if (at->walk == at->net->walks)
        return;
    note_schedule(seen, other->timetable, other->cycle);
    at->walk = at->net->walks;
    at->next_to_visit = NULL;
    seen->last->next_to_visit = at;
    seen->last = at;
}

static void note_resource(outlook *seen, const resource *stock)
{
    note_schedule(seen, stock->shifts, stock->cycle);
    note_change(seen, stock->pool->stirred);
}

/* Its counts grow, and so never repeat. */
static void note_sailings(outlook *seen, const packer *maker)
{
    seen->changing |= maker->clerk_due != THRONG_NEVER;
    seen->aperiodic |= maker->clerk_due != THRONG_NEVER;
    note_change(seen, maker->row.at.present.since);
}

static void note_reading(outlook *seen, const gate_reading *read)
{
    if (read->is_signal)
        seen->changing = seen->aperiodic = seen->reads_signal = true;
    else if (!read->calendar)
        note_change(seen, throng_lookout_last_change(read->lookout));
    else if (is_a(read->calendar, &throng_queue_kind))
        note_queue(seen, throng_section_object(read->calendar));
    else if (is_a(read->calendar, &throng_resource_kind))
        note_resource(seen, throng_section_object(read->calendar));
    else if (is_a(read->calendar, &throng_gate_kind))
        note_gate(seen, throng_section_object(read->calendar));
    else
        note_sailings(seen, throng_section_object(read->calendar));
}

static outlook outlook_of(throng_agent *self, gate *door)
{
    station head = {0};
    outlook seen = {.now = throng_now(self), .stirred = door->swung, .last = &head};
    door->row.at.net->walks++;
    note_gate(&seen, door);
    for (const station *at = head.next_to_visit; at; at = at->next_to_visit) {
        const gate *each = (const gate *)at;
        for (size_t i = 0; i < each->reading_count; i++)
            note_reading(&seen, &each->readings[i]);
        if (!each->condition)
            continue;
        const bool timed = each->next_change != THRONG_NEVER;
        seen.changing |= timed && each != door;
        seen.aperiodic |=
            timed || (each->reads_metrics && throng_formula_reads_clock(each->condition));
    }
    seen.last = NULL;
    return seen;
}

static bool has_patience(const gate *door, const outlook *seen)
{
    gate_council *council = &door->eldest->council;
    if (seen->stirred > council->stirred) {
        council->stirred = seen->stirred;
        council->idle_instants = 0;
    }
    council->idle_instants += seen->now != council->asked_at;
    council->asked_at = seen->now;
    if (!seen->reads_signal)
        return council->idle_instants <= MAX_IDLE_INSTANTS;
    return council->idle_instants <= MAX_SIGNAL_INSTANTS ||
           throng_section_error(door->row.at.section, "open",
                                "items still wait for it after 2,000,000 steps of its signals, and "
                                "nothing else is left to happen\n"
                                "  check that it can become true, or set [run] until");
}

bool gate_expects(throng_agent *self, const station *at)
{
    gate *door = throng_section_object(at->section);
    if ((!door->row.waiting.first && !station_is_wanted(at)) || at->held_up)
        return false;
    const bool timed = door->next_change != THRONG_NEVER && door->last_opening >= throng_now(self);
    if (!door->reads_metrics)
        return timed;
    const outlook seen = outlook_of(self, door);
    if (!seen.changing)
        return timed;
    return (seen.aperiodic || recurrence_has_more(seen.calendars, seen.stirred, seen.now)) &&
           has_patience(door, &seen);
}
