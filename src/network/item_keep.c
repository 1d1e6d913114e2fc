/* Keeping an item. Whether it has details depends on the run, so they may be made up or dropped. */
#include "network/source.h"

static void keep_progress(throng_archive *archive, item_details *details)
{
    throng_keep(archive, "rank", &details->rank);
    throng_keep(archive, "ticket", &details->ticket);
    throng_keep(archive, "patience", &details->patience);
    throng_keep(archive, "in_line", &details->in_line);
    throng_keep(archive, "interrupted", &details->interrupted);
    throng_keep(archive, "measured", &details->measured);
    throng_keep(archive, "work", &details->work);
    throng_keep(archive, "set_aside_at", &details->set_aside_at);
    throng_keep(archive, "buffered_at", &details->buffered_at);
}

static void keep_details(throng_archive *archive, const network *net, throng_handle agent)
{
    item_details *details = details_of(throng_archive_self(archive), agent);
    throng_keep_group(archive, "details");
    station_keep_pointer(archive, "destination", &details->destination);
    throng_keep_pointer(archive, "plan", "itinerary", &details->plan);
    details->leg = throng_keep_choice(archive, "leg", details->leg,
                                      details->plan ? details->plan->count + 1 : UINT32_MAX);
    throng_keep_agent(archive, "member", net->sources, &details->member);
    station_keep_pointer(archive, "bound_for", &details->bound_for);
    station_keep_pointer(archive, "proxy_at", &details->proxy_at);
    keep_progress(archive, details);
    throng_keep_array(archive, "attributes", details->attributes, network_attributes(net),
                      sizeof(double));
    for (const item_trait *trait = net->traits; trait; trait = trait->next)
        if (trait->keep)
            trait->keep(archive, trait, agent);
    throng_keep_close(archive);
}

/* Moves of earlier instants no longer count. */
static void keep_instant_moves(throng_archive *archive, item *it)
{
    const throng_time now = throng_now(throng_archive_self(archive));
    uint32_t moves = it->instant == now ? it->instant_moves : 0;
    throng_keep(archive, "instant_moves", &moves);
    if (throng_is_restoring(archive)) {
        it->instant = moves ? now : -1;
        it->instant_moves = moves;
    }
}

/* An item without details has only the low digits. */
static int64_t full_number(const station *origin, const item *it)
{
    if (origin->type != THRONG_NODE_SOURCE)
        return it->number;
    const uint64_t latest = (uint64_t)((const source *)origin)->numbered;
    return (int64_t)(latest - (latest - it->number) % ITEM_NUMBERS);
}

void item_keep(throng_archive *archive, throng_handle agent, void *state)
{
    throng_agent *self = throng_archive_self(archive);
    const network *net = throng_shared_of(self, agent);
    item *it = state;
    const station *origin = net->by_node[it->origin];
    station_keep_pointer(archive, "origin", &origin);
    station_keep_pointer(archive, "at", &it->at);
    if (!keep_finds(archive, origin && it->at))
        return;
    it->origin = origin->node;
    throng_keep(archive, "born", &it->born);
    throng_keep(archive, "entered", &it->entered);
    it->errand = (uint8_t)throng_keep_choice(archive, "errand", it->errand, ITEM_GIVES_UP + 1);
    it->number = throng_keep_choice(archive, "number", it->number, ITEM_NUMBERS) % ITEM_NUMBERS;
    keep_instant_moves(archive, it);
    if (!net->detailed) {
        throng_keep_ignore(archive, "details");
    } else if (net->lacked_details && throng_is_restoring(archive)) {
        item_blank_attributes(details_of(self, agent), net);
        item_note_birth(self, agent, full_number(origin, it));
    } else {
        keep_details(archive, net, agent);
    }
}
