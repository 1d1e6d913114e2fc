/* Passes on what happens to items: to the viewer, timers, the run's limits and the history. */
#include "network/portrait.h"
#include "network/queue.h"
#include "network/timer.h"

static HOT void notify(throng_agent *self, const station *at, moment what, throng_handle subject)
{
    if (at->timed[what])
        point_pass(self, at->timed[what], subject);
}

static HOT void notify_timers(throng_agent *self, throng_event_type type, throng_handle subject,
                              const station *from, const station *to)
{
    if (type == THRONG_EVENT_MOVE || type == THRONG_EVENT_LOSS || type == THRONG_EVENT_GONE ||
        type == THRONG_EVENT_MERGE)
        notify(self, from, MOMENT_LEAVES, subject);
    if (type == THRONG_EVENT_APPEAR || type == THRONG_EVENT_MOVE || type == THRONG_EVENT_PASS)
        notify(self, to, MOMENT_ENTERS, subject);
    if (type == THRONG_EVENT_START)
        notify(self, to, MOMENT_STARTS, subject);
    if (type == THRONG_EVENT_PASS)
        notify(self, to, MOMENT_LEAVES, subject);
}

static quota *quota_of(throng_event_type type, const station *to)
{
    network *net = to->net;
    if (type != THRONG_EVENT_APPEAR && type != THRONG_EVENT_MOVE)
        return NULL;
    if (to->type == THRONG_NODE_SOURCE)
        return &net->arrivals;
    if (to->type == THRONG_NODE_QUEUE)
        return &net->entries;
    return to->type == THRONG_NODE_SINK ? &net->exits : NULL;
}

static void record(throng_agent *self, throng_event_type type, throng_handle subject,
                   const station *from, const station *to, uint32_t detail)
{
    const double *attributes = details_of(self, subject)->attributes;
    const throng_node_def *nodes = throng_scenery_of(throng_sim_of(self))->nodes;
    const bool by_server = to->type == THRONG_NODE_QUEUE &&
                           (type == THRONG_EVENT_START || type == THRONG_EVENT_INTERRUPT);
    const throng_history_entry entry = {
        .time = throng_now(self),
        .type = type,
        .item = throng_key_of(self, subject),
        .origin = nodes[item_of(self, subject)->origin].name,
        .number = (int64_t)attributes[THRONG_ITEM_NUMBER],
        .from = nodes[from->node].name,
        .to = nodes[to->node].name,
        .server = by_server ? queue_server_name((const queue *)to, detail) : NULL,
        .seat = by_server ? detail + 1 : 0,
        .attributes = attributes};
    to->net->recorder.write(to->net->recorder.context, &entry);
}

static OUT_OF_LINE void tell_viewer(throng_agent *self, throng_event_type type,
                                    throng_handle subject, const station *from, const station *to,
                                    uint32_t detail)
{
    throng_event event = {.type = type, .from = from->node, .to = to->node, .detail = detail};
    if (subject) {
        event.item = throng_key_of(self, subject);
        event.tag = portrait_tag(self, to->net, subject);
    }
    throng_emit(self, event);
}

static OUT_OF_LINE void add_to_history(throng_agent *self, throng_event_type type,
                                       throng_handle subject, const station *from,
                                       const station *to, uint32_t detail)
{
    network *net = to->net;
    quota *counted = quota_of(type, to);
    const bool counts = counted && counted->limit != THRONG_UNLIMITED &&
                        throng_now(self) >= throng_sim_settings(throng_sim_of(self))->warmup;
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): no quota does not mean no network
    if (!counts && !net->recorder.write)
        return;
    throng_enter_aside(self, &net->history_guard);
    if (counts && ++counted->count == counted->limit)
        throng_reach_limit(self);
    if (net->recorder.write)
        record(self, type, subject, from, to, detail);
    throng_leave_aside(self, &net->history_guard);
}

/* The type is mostly a constant, which leaves few of its tests. */
HOT void station_announce(throng_agent *self, throng_event_type type, throng_handle subject,
                          const station *from, const station *to, uint32_t detail)
{
    if (throng_is_watched(self) && !(type == THRONG_EVENT_GONE && detail == GONE_OUT_OF_SIGHT))
        tell_viewer(self, type, subject, from, to, detail);
    if (!to->tracked || !subject)
        return;
    notify_timers(self, type, subject, from, to);
    if (to->net->has_history)
        add_to_history(self, type, subject, from, to, detail);
}
