/* Keeping what all stations and carriers have. */
#include "network/buffer.h"
#include "network/porter.h"

void station_keep_pointer(throng_archive *archive, const char *name, void *field)
{
    throng_keep_pointer(archive, name, "station", field);
}

/* A branch may have other routes. */
static void keep_turns(throng_archive *archive, routing *onward)
{
    throng_keep(archive, "turn", &onward->stops.turn);
    const size_t routes = onward->by_destination.count;
    const size_t saved = throng_keep_list(archive, "routes", routes);
    for (size_t i = 0; i < saved; i++) {
        uint64_t unused = 0;
        throng_keep_next(archive);
        throng_keep(archive, "turn", i < routes ? &onward->routes[i].stops.turn : &unused);
    }
    throng_keep_close(archive);
}

void station_keep(throng_archive *archive, void *object)
{
    station *at = object;
    throng_keep_landmark(archive, "station", at);
    throng_keep(archive, "deadlocked", &at->deadlocked);
    throng_keep(archive, "retriers", &at->retriers);
    throng_keep(archive, "inner_retriers", &at->inner_retriers);
    throng_keep(archive, "leaving", &at->leaving);
    throng_keep(archive, "held_up", &at->held_up);
    keep_chain(archive, "porters", at->net->porters, &at->porters, offsetof(porter, next));
    throng_keep_entry(archive, "room", &at->room);
    keep_turns(archive, &at->onward);
}

/* Whether it is the one of its queue that is in the running for a place in the buffer. */
static void keep_claim(throng_archive *archive, throng_handle agent, carrier *hands)
{
    queue *q = (queue *)hands->blocked_on;
    if (!q || q->line.at.type != THRONG_NODE_QUEUE || !q->buffer)
        return;
    bool claims = q->claimant == agent;
    throng_keep(archive, "ticket", &hands->ticket);
    throng_keep(archive, "claims", &claims);
    if (claims && throng_is_restoring(archive))
        buffer_set_claimant(throng_archive_self(archive), q, agent);
}

bool carrier_keep(throng_archive *archive, throng_handle agent, carrier *hands)
{
    station_keep_pointer(archive, "home", &hands->home);
    if (!keep_finds(archive, hands->home && hands->home->section))
        return false;
    throng_keep_agent(archive, "item", hands->home->items, &hands->item);
    station_keep_pointer(archive, "blocked_on", &hands->blocked_on);
    if (!throng_archive_check(archive, hands->item || !hands->blocked_on))
        return false;
    keep_claim(archive, agent, hands);
    if (throng_is_restoring(archive) && hands->blocked_on && hands->home->detailed)
        details_of(throng_archive_self(archive), hands->item)->blocked_on = hands->blocked_on;
    return throng_archive_check(archive, true);
}
