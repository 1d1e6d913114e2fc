/* Keeping what belongs to a network as a whole, and going on from it. */
#include "network/deadlock.h"
#include "network/knots.h"
#include "network/line.h"
#include "network/ranking.h"
#include "network/sink.h"
#include "network/source.h"

/* Items have theirs by position. */
static void keep_attribute_names(throng_archive *archive, const network *net)
{
    const size_t named = network_attributes(net) - THRONG_ITEM_ATTRIBUTES;
    bool same = throng_keep_list(archive, "attributes", named) == named;
    for (size_t i = 0; same && i < named; i++) {
        const char *name = throng_section_attribute_name(net->run, THRONG_ITEM_ATTRIBUTES + i);
        throng_keep_next(archive);
        same = keep_is_same(archive, "name", throng_key_of_name(0, name));
    }
    if (!same)
        throng_archive_refuse(archive, "its items have other attributes than the model's set.NAME "
                                       "keys give them\n  change only the values of those keys");
    throng_keep_close(archive);
}

static void keep_quota(throng_archive *archive, const char *name, quota *counted)
{
    throng_keep_group(archive, name);
    throng_keep(archive, "count", &counted->count);
    counted->is_new = !keep_is_same(archive, "limited", counted->limit != THRONG_UNLIMITED);
    throng_keep_close(archive);
}

/* No suspicion of a deadlock is open by the time that anybody can save. */
void network_keep(throng_archive *archive, void *object)
{
    network *net = object;
    throng_keep_landmark(archive, "station", net->nowhere);
    keep_attribute_names(archive, net);
    net->lacked_details = !keep_is_same(archive, "detailed", net->detailed) && net->detailed;
    keep_quota(archive, "arrivals", &net->arrivals);
    keep_quota(archive, "entries", &net->entries);
    keep_quota(archive, "exits", &net->exits);
    throng_keep(archive, "deadlocked", &net->deadlocked);
    station_keep_pointer(archive, "expectant", &net->expectant);
}

/* Arrivals and exits since the warm-up are among the metrics. */
static int64_t counted_so_far(const network *net, const quota *wanted)
{
    int64_t count = 0;
    for (const station *at = net->stations; at; at = at->next) {
        if (wanted == &net->arrivals && at->type == THRONG_NODE_SOURCE)
            count += ((const source *)at)->created;
        else if (wanted == &net->exits && at->type == THRONG_NODE_SINK)
            count += sink_count(at);
    }
    return count;
}

static void resume_quota(throng_archive *archive, const network *net, quota *counted)
{
    throng_agent *self = throng_archive_self(archive);
    if (counted->limit == THRONG_UNLIMITED || throng_section_changed(net->run, "warmup") ||
        throng_now(self) < throng_sim_settings(throng_sim_of(self))->warmup) {
        counted->count = 0;
        return;
    }
    if (counted->is_new && counted == &net->entries) {
        throng_section_error(net->run, "until_entries",
                             "the saved run did not count entries\n"
                             "  give a new run.warmup to count them from, or use until_exits");
        return;
    }
    if (counted->is_new)
        counted->count = counted_so_far(net, counted);
    if (counted->count > 0 && counted->count >= counted->limit)
        throng_reach_limit(self);
}

/* It is the first of the network's entities, so no branch has changed anything yet. */
void network_resume(throng_archive *archive, void *object)
{
    throng_agent *self = throng_archive_self(archive);
    network *net = object;
    resume_quota(archive, net, &net->arrivals);
    resume_quota(archive, net, &net->entries);
    resume_quota(archive, net, &net->exits);
    for (const station *at = net->stations; at; at = at->next)
        if (throng_level_value(&at->present) > 0)
            ranking_update(self, at);
    for (station *at = net->stations; at; at = at->next)
        if (at->has_line)
            line_resume_patience(archive, (line *)at);
    knots_heed_old_links(self, net);
    if (net->deadlocked)
        throng_report_deadlock(self, "", net->stops_on_deadlock); /* only the latter is news */
    if (throng_is_branching(archive))
        deadlock_reconsider(self, net);
}
