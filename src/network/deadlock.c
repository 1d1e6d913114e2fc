/* Finds a deadlock as it forms: a set of queues whose servers are all blocked on queues of the set.
 * Only a server that has just been blocked can complete one. */
#include "network/network.h"

#include <stdio.h>
#include <string.h>

enum { MAX_NAMED = 12 };

static server *server_of(throng_agent *self, throng_handle handle)
{
    return throng_state_of(self, handle);
}

static bool all_stuck(const queue *line)
{
    return line->stuck == line->servers;
}

/* Whether every queue that `start` waits on, directly or not, is wholly blocked. */
static bool is_knot(throng_agent *self, network *net, queue *start)
{
    start->searched = ++net->searches;
    start->next_to_search = NULL;
    for (queue *line = start, *last = start; line; line = line->next_to_search) {
        for (throng_handle each = line->staff; each; each = server_of(self, each)->colleague) {
            queue *awaited = server_of(self, each)->hands.blocked_on;
            if (!all_stuck(awaited))
                return false;
            if (awaited->searched == net->searches)
                continue;
            awaited->searched = net->searches;
            awaited->next_to_search = NULL;
            last = last->next_to_search = awaited;
        }
    }
    return true;
}

static queue *awaited_by(throng_agent *self, const queue *line)
{
    return server_of(self, line->staff)->hands.blocked_on;
}

static void append(char *text, const char *before, const char *name)
{
    const size_t used = strlen(text);
    if (used + strlen(before) + strlen(name) < THRONG_MESSAGE_SIZE)
        snprintf(text + used, THRONG_MESSAGE_SIZE - used, "%s%s", before, name);
}

static void report(throng_agent *self, network *net, queue *start)
{
    for (net->searches++; start->searched != net->searches; start = awaited_by(self, start))
        start->searched = net->searches;

    char cycle[THRONG_MESSAGE_SIZE] = "";
    append(cycle, "", throng_section_name(start->at.section));
    const queue *line = start;
    for (int named = 1; (line = awaited_by(self, line)) != start; named++) {
        if (named <= MAX_NAMED)
            append(cycle, " -> ",
                   named < MAX_NAMED ? throng_section_name(line->at.section) : "...");
    }
    append(cycle, " -> ", throng_section_name(start->at.section));
    throng_report_deadlock(self, cycle, net->on_deadlock == THRONG_DEADLOCK_STOP);
}

void deadlock_note_blocked(throng_agent *self, carrier *hands, queue *full)
{
    if (hands->home->type != THRONG_NODE_QUEUE)
        return;
    queue *line = (queue *)hands->home;
    network *net = line->at.net;
    throng_enter(self, &net->blockages);
    hands->blocked_on = full;
    line->stuck++;
    if (!net->deadlocked && all_stuck(line) && is_knot(self, net, line)) {
        net->deadlocked = true;
        report(self, net, line);
    }
    throng_leave_quietly(self, &net->blockages);
}

void deadlock_note_freed(throng_agent *self, carrier *hands)
{
    if (!hands->blocked_on)
        return;
    queue *line = (queue *)hands->home;
    throng_enter(self, &line->at.net->blockages);
    hands->blocked_on = NULL;
    line->stuck--;
    throng_leave_quietly(self, &line->at.net->blockages);
}
