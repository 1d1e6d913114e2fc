/* What any carrier, item or station hopes for, and when that is in doubt. */
#include "network/deadlock.h"
#include "network/queue.h"

hope *hope_of_entry(throng_agent *self, station *to, const station *from)
{
    return to->def->hope_of_room && !station_has_room(to, from)
               ? to->def->hope_of_room(self, to, from)
               : NULL;
}

hope *hope_of_carrier(throng_agent *self, const carrier *hands)
{
    return hands->blocked_on ? hope_of_entry(self, hands->blocked_on, hands->home) : NULL;
}

hope *hope_of_item(throng_agent *self, throng_handle subject)
{
    station *at = item_of(self, subject)->at;
    station *awaited = details_of(self, subject)->blocked_on;
    if (awaited)
        return hope_of_entry(self, awaited, at);
    return at->def->hope_of_item ? at->def->hope_of_item(self, at, subject) : NULL;
}

void deadlock_explain_station(throng_agent *self, search *inquiry, void *subject)
{
    station *at = subject;
    const throng_handle first = at->has_line ? ((const line *)at)->waiting.first : THRONG_NOBODY;
    const throng_handle caller = throng_first_caller(&at->room);
    search_require(inquiry, 3);
    search_offer(inquiry, hope_of_entry(self, at, at->net->nowhere), 1);
    search_offer(inquiry, caller ? hope_of_carrier(self, throng_state_of(self, caller)) : NULL, 1);
    search_offer(inquiry, first && at->detailed ? hope_of_item(self, first) : NULL, 1);
}

/* Only the first deadlock is reported. */
void deadlock_suspect(throng_agent *self, network *net, hope *doubted)
{
    if (net->deadlocked)
        return;
    throng_enter(self, &net->suspects_guard);
    if (!doubted->suspected && !ARRAY_PUSH(net->suspects, doubted))
        throng_out_of_memory(throng_sim_of(self));
    doubted->suspected = true;
    throng_leave_quietly(self, &net->suspects_guard);
    throng_ask_inspection(self);
}

/* A server that works will take another item, or raise the doubt as it is blocked or goes home. */
static bool is_lively(const queue *q)
{
    return q->census[WORKING].count > 0 || (q->census[IDLE].count > 0 && !q->buffer);
}

void deadlock_doubt(throng_agent *self, station *at)
{
    if (at->perilous && !(at->type == THRONG_NODE_QUEUE && is_lively((const queue *)at)))
        deadlock_suspect(self, at->net, &at->unstuck);
}

void deadlock_doubt_all(throng_agent *self, network *net)
{
    for (station *at = net->stations; at; at = at->next)
        if (at->perilous)
            deadlock_suspect(self, net, &at->unstuck);
    throng_cursor cursor = {0};
    for (throng_handle each;
         net->detailed && (each = throng_next_agent(self, net->items, &cursor));) {
        hope *awaited = item_of(self, each)->at->perilous ? hope_of_item(self, each) : NULL;
        if (awaited)
            deadlock_suspect(self, net, awaited);
    }
}
