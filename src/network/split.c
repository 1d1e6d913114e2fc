/* The [split] section: makes several parts of an item, and sends each its own way. */
#include "network/split.h"

#include <math.h>

enum { MAX_PARTS = 1000000 };

static station *approach(throng_agent *self, station *at, throng_handle traveller)
{
    details_of(self, traveller)->proxy_at = NULL;
    return at;
}

static void send_copy(throng_agent *self, splitter *fork, throng_handle original, brood *parts,
                      station *stop)
{
    const throng_handle part = item_copy(self, original);
    if (!part)
        return;
    if (parts) {
        details_of(self, part)->plan = NULL;
        details_of(self, part)->proxy_at = &fork->site.at;
        brood_add(self, parts, part);
    }
    fork->made++;
    station_take_in(self, &fork->site.at, part);
    item_send_to(self, part, stop);
}

/* Without a join the item itself is the first part. It is sent last, once it has been copied. */
static void take_apart(throng_agent *self, spreader *site, throng_handle original)
{
    splitter *fork = (splitter *)site;
    fork->split++;
    item_pass_stop(self, original, &site->at);
    brood *parts = NULL;
    if (fork->join) {
        station_absorb(self, &site->at, original);
        parts = brood_found(self, fork->join, original);
        if (!parts)
            return;
    }
    const throng_share *first = fork->parts.items;
    for (const throng_share *way = first; way < first + fork->parts.count; way++)
        for (int64_t i = !parts && way == first; i < (int64_t)way->share; i++)
            send_copy(self, fork, original, parts, station_of(way->target));
    if (!parts)
        item_send_to(self, original, station_of(first->target));
}

static void portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const splitter *fork = object;
    station_portray(self, &fork->site.at, frame, fork->split, NULL);
    portrait_list_line(self, &fork->site.at, frame, &fork->site.backlog);
}

static double gain(const station *at)
{
    const throng_shares parts = ((const splitter *)at)->parts;
    double total = 0;
    for (size_t i = 0; i < parts.count; i++)
        total += parts.items[i].share;
    return total;
}

static const throng_metric_def metrics[] = {
    SPREADER_METRICS,
    {"split", THRONG_METRIC_COUNT, offsetof(splitter, split), NULL, 0, "Items taken apart."},
    {"copies", THRONG_METRIC_COUNT, offsetof(splitter, made), NULL, 0,
     "New items: every part if it has a join, and else all but the first."},
    {0}};

static bool build(throng_section *section)
{
    static const station_def def = {.type = THRONG_NODE_SPLIT,
                                    .approach = approach,
                                    SPREADER_HOOKS,
                                    .top_rate = station_takes_any_rate,
                                    .gain = gain};
    static const throng_entity_def entity = {
        .metrics = metrics, .verify = spreader_verify, .keep = spreader_keep, .portray = portray};
    splitter *fork = throng_section_object(section);
    for (size_t i = 0; i < fork->parts.count; i++)
        if (fork->parts.items[i].share != floor(fork->parts.items[i].share))
            return throng_section_error(section, "to",
                                        "%g is not a whole number of parts\n"
                                        "  to send items one way or another by shares, use a "
                                        "[branch]",
                                        fork->parts.items[i].share);
    if (gain(&fork->site.at) > MAX_PARTS)
        return throng_section_error(section, "to", "it makes more than %d parts\n  make fewer",
                                    MAX_PARTS);
    fork->site.spread = take_apart;
    return station_build(section, &def, (throng_node_def){0}, &entity, NULL);
}

static bool connect(throng_section *section)
{
    splitter *fork = throng_section_object(section);
    const double total = gain(&fork->site.at);
    for (size_t i = 0; i < fork->parts.count; i++)
        if (!station_link(&fork->site.at, station_of(fork->parts.items[i].target),
                          fork->parts.items[i].share / total))
            return false;
    station_fills_if_blocked(&fork->site.at);
    return true;
}

static const throng_key_def keys[] = {
    {"to", THRONG_KEY_LIST, offsetof(splitter, parts), .required = true, .words = STOP_KINDS,
     .min = 1, .max = MAX_PARTS,
     .help = "Where the parts go: one to each stop, or as many as it says, as in a, b: 3."},
    POSITION_KEY,
    {0}};

const throng_section_kind throng_split_kind = {
    .name = "split",
    .help = "Makes several parts of each item, for a join to put together, or as duplicates.",
    .object_size = sizeof(splitter),
    .keys = keys,
    .metrics = metrics,
    .build = build,
    .connect = connect,
    .review = station_review,
    .palette = {.heading = "Flow"}};
