/* What items, servers and sources tell an inspector. */
#include "network/descriptions.h"

#include "network/queue.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

typedef struct {
    char text[THRONG_FACT_SIZE];
} phrase;

static const char *name_of(const station *at)
{
    return at && at->section ? throng_section_name(at->section) : "nowhere";
}

/* Items have numbers only in a model that keeps their details. */
static phrase item_name(throng_agent *self, throng_handle agent, const network *net)
{
    const char *origin =
        throng_scenery_of(throng_sim_of(self))->nodes[item_of(self, agent)->origin].name;
    phrase name;
    if (net->detailed)
        snprintf(name.text, sizeof name.text, "item %.0f from %s",
                 details_of(self, agent)->attributes[THRONG_ITEM_NUMBER], origin);
    else
        snprintf(name.text, sizeof name.text, "an item from %s", origin);
    return name;
}

static phrase server_name(const server *worker)
{
    const char *given = queue_server_name((const queue *)worker->hands.home, worker->rank);
    phrase name;
    if (given)
        snprintf(name.text, sizeof name.text, "%s", given);
    else
        snprintf(name.text, sizeof name.text, "server %" PRIu32, worker->rank + 1);
    return name;
}

static const server *server_holding(throng_agent *self, const queue *q, throng_handle held)
{
    for (throng_handle each = q->staff; each; each = server_of(self, each)->colleague)
        if (server_of(self, each)->job != JOB_NONE && server_of(self, each)->hands.item == held)
            return server_of(self, each);
    return NULL;
}

static void report_progress(throng_agent *self, throng_handle agent, const station *at,
                            throng_report *report)
{
    const server *worker =
        at->type == THRONG_NODE_QUEUE ? server_holding(self, (const queue *)at, agent) : NULL;
    const station *full = at->net->detailed ? details_of(self, agent)->blocked_on : NULL;
    if (worker && worker->activity == BLOCKED)
        full = worker->next_stop;

    if (full)
        throng_report_text(report, "doing", "blocked: %s is full", name_of(full));
    else if (worker)
        throng_report_text(report, "doing", "%s",
                           worker->activity == DOWN ? "waiting for a repair" : "being served");
    else if (throng_section_kind_of(at->section)->role && !details_of(self, agent)->in_line)
        throng_report_text(report, "doing", "being served");
    else if (at->type != THRONG_NODE_SINK)
        throng_report_text(report, "doing", "%s",
                           at->type == THRONG_NODE_PATH ? "travelling" : "waiting");
    if (worker)
        throng_report_text(report, "with", "%s", server_name(worker).text);
}

static void report_details(throng_agent *self, throng_handle agent, const network *net,
                           throng_report *report)
{
    const item_details *details = details_of(self, agent);
    const station *goal = item_goal(self, agent);
    if (goal)
        throng_report_text(report, "bound for", "%s", name_of(goal));
    if (details->attributes[THRONG_ITEM_PRIORITY] != 0)
        throng_report_number(report, "priority", details->attributes[THRONG_ITEM_PRIORITY], "");
    if (details->attributes[THRONG_ITEM_SIZE] != 0)
        throng_report_number(report, "size", details->attributes[THRONG_ITEM_SIZE], "m");
    if (details->attributes[THRONG_ITEM_COUNT] > 1)
        throng_report_number(report, "a pack of", details->attributes[THRONG_ITEM_COUNT], "");
    for (size_t i = THRONG_ITEM_ATTRIBUTES; i < net->attribute_count; i++)
        if (!isnan(details->attributes[i]))
            throng_report_number(report, throng_section_attribute_name(net->stations->section, i),
                                 details->attributes[i], "");
}

void item_describe(throng_agent *self, throng_handle agent, throng_report *report)
{
    const item *it = item_of(self, agent);
    const network *net = throng_shared_of(self, agent);

    report->role = THRONG_ROLE_ITEM;
    report->node = it->at->node;
    throng_report_title(report, "%s", item_name(self, agent, net).text);
    throng_report_text(report, "at", "%s", name_of(it->at));
    report_progress(self, agent, it->at, report);
    throng_report_time(report, "here for", throng_now(self) - it->entered);
    throng_report_time(report, "arrived at", it->born);
    throng_report_time(report, "age", throng_now(self) - it->born);
    if (net->detailed)
        report_details(self, agent, net, report);
}

void server_describe(throng_agent *self, throng_handle agent, throng_report *report)
{
    static const char *const activities[ACTIVITIES] = {[WORKING] = "working",
                                                       [BLOCKED] = "blocked",
                                                       [DOWN] = "broken down",
                                                       [IDLE] = "idle",
                                                       [OFF_DUTY] = "off duty"};
    const server *worker = server_of(self, agent);
    const station *home = worker->hands.home;

    report->role = THRONG_ROLE_SERVER;
    report->node = home->node;
    report->server = worker->rank;
    throng_report_title(report, "%s of %s", server_name(worker).text, name_of(home));
    if (worker->activity == BLOCKED)
        throng_report_text(report, "doing", "blocked: %s is full", name_of(worker->next_stop));
    else
        throng_report_text(report, "doing", "%s", activities[worker->activity]);
    if (worker->job != JOB_NONE) {
        throng_report_text(report, "has", "%s",
                           item_name(self, worker->hands.item, home->net).text);
        throng_report_time(report, "since", worker->started);
    }
    if (worker->post)
        throng_report_number(report, "served", (double)worker->post->served, "");
}

void source_describe(throng_agent *self, throng_handle agent, throng_report *report)
{
    const carrier *hands = throng_state_of(self, agent);

    report->role = THRONG_ROLE_NODE;
    report->node = hands->home->node;
    throng_report_title(report, "source %s", name_of(hands->home));
    if (hands->blocked_on)
        throng_report_text(report, "doing", "blocked: %s is full", name_of(hands->blocked_on));
    else
        throng_report_text(report, "doing", "awaiting an arrival");
}
