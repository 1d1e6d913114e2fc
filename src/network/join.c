/* The [join] section: waits for all the parts that a split made of an item, and sends that on. */
#include "network/split.h"

#include <math.h>

static station *approach(throng_agent *self, station *at, throng_handle traveller)
{
    details_of(self, traveller)->proxy_at =
        brood_reclaim(self, (const joiner *)at, traveller) ? at : NULL;
    return at;
}

/* Parts that wait take no places, or they could shut out the very siblings that they wait for. */
static bool has_room(const station *at, const station *from)
{
    (void)from;
    return !at->held_up;
}

static void admit(throng_agent *self, station *at, throng_handle arriving, const station *from)
{
    (void)from;
    joiner *join = (joiner *)at;
    brood *parts = kinship_of(self, join, arriving)->part_of;
    join->entered++;
    if (parts && parts->join == join) {
        details_of(self, arriving)->in_line = true;
        brood_receive(self, parts, arriving);
    } else {
        join->passed++;
        item_send_on(self, arriving);
    }
}

static hope *hope_of_waiting(throng_agent *self, station *at, throng_handle held)
{
    const kinship *own = kinship_of(self, (const joiner *)at, held);
    if (own->whole_of)
        return &own->whole_of->of_reunion;
    return own->part_of && details_of(self, held)->in_line ? &own->part_of->of_reunion : NULL;
}

static void verify(throng_agent *self, const void *object)
{
    const joiner *join = object;
    int64_t waiting = 0;
    for (size_t i = 0; i < join->broods.all.count; i++) {
        const brood *parts = join->broods.all.items[i];
        for (throng_handle each = parts->arrived; each; each = kinship_of(self, join, each)->next)
            waiting++;
    }
    station_verify_count(self, &join->at, waiting);
}

static void portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const joiner *join = object;
    station_portray(self, &join->at, frame, join->joined, &join->wait);
    /* Most records of broods may be spare, so the search for parts is bounded as well as the list.
     */
    enum { MOST_BROODS = 16 * THRONG_LISTED_IN_LINE };
    int listed = 0;
    for (size_t i = 0; i < join->broods.all.count && i < MOST_BROODS; i++) {
        const brood *parts = join->broods.all.items[i];
        for (throng_handle each = parts->arrived; each && listed++ < THRONG_LISTED_IN_LINE;
             each = kinship_of(self, join, each)->next)
            portrait_list(self, &join->at, frame, each, PORTRAIT_WAITING);
    }
}

static void destroy(void *join)
{
    spares_free(&((joiner *)join)->broods);
}

static double gain(const station *at)
{
    const station *fork = station_of(((const joiner *)at)->of);
    return 1 / fork->def->gain(fork);
}

static const throng_metric_def metrics[] = {
    {"length", THRONG_METRIC_LEVEL, offsetof(joiner, length), NULL, 0,
     "Parts waiting for their siblings."},
    {"wait", THRONG_METRIC_TALLY, offsetof(joiner, wait), NULL, 1, "How long each part waited."},
    STATION_METRICS("Parts waiting, and items that are blocked on their way out."),
    {"apart", THRONG_METRIC_LEVEL, offsetof(joiner, apart), NULL, 0,
     "Items that have been split, and are not yet whole again."},
    {"entered", THRONG_METRIC_COUNT, offsetof(joiner, entered), NULL, 0,
     "Parts and other items that came in."},
    {"merged", THRONG_METRIC_COUNT, offsetof(joiner, merged), NULL, 0,
     "Parts that went back into their item."},
    {"joined", THRONG_METRIC_COUNT, offsetof(joiner, joined), NULL, 0,
     "Items put together, incomplete ones included."},
    {"incomplete", THRONG_METRIC_COUNT, offsetof(joiner, incomplete), NULL, 0,
     "Those of them that lack a part."},
    {"missing", THRONG_METRIC_COUNT, offsetof(joiner, missing), NULL, 0,
     "Parts that ended elsewhere, or went to an outer join."},
    {"lost", THRONG_METRIC_COUNT, offsetof(joiner, lost), NULL, 0,
     "Items that ended because all their parts were missing."},
    {"passed", THRONG_METRIC_COUNT, offsetof(joiner, passed), NULL, 0,
     "Items that were no part from its split, and went on as they were."},
    {0}};

static bool build(throng_section *section)
{
    static const station_def def = {.type = THRONG_NODE_JOIN,
                                    .approach = approach,
                                    .has_room = has_room,
                                    .admit = admit,
                                    .hope_of_room = station_hope_of_room,
                                    .hope_of_item = hope_of_waiting,
                                    .gain = gain};
    static const throng_entity_def entity = {.metrics = metrics,
                                             .verify = verify,
                                             .keep = broods_keep,
                                             .portray = portray,
                                             .destroy = destroy};
    joiner *join = throng_section_object(section);
    splitter *fork = throng_section_object(join->of);
    if (fork->join)
        return throng_section_error(
            section, "of", "%s already has a join, %s\n  lead all its parts to that one",
            throng_section_name(join->of), throng_section_name(fork->join->at.section));
    if (!station_build(section, &def, (throng_node_def){0}, &entity, fork->site.at.guard))
        return false;
    joiner *eldest = eldest_like(section);
    if (join == eldest) {
        join->own_trait = (item_trait){.size = sizeof(kinship), .end = brood_lose};
        network_add_trait(join->at.net, &join->own_trait);
    }
    fork->join = join;
    join->trait = &eldest->own_trait;
    return true;
}

static bool connect(throng_section *section)
{
    joiner *join = throng_section_object(section);
    if (!station_connect(section) ||
        !station_link_aside(&join->at, join->incomplete_to, "incomplete"))
        return false;
    station_fills_if_blocked(&join->at);
    return true;
}

/* Marks the stations from which a part can come to the join without being split there again. */
static uint64_t mark_ways_in(joiner *join)
{
    const station *fork = station_of(join->of);
    const uint64_t walk = ++join->at.net->walks;
    join->at.walk = walk;
    join->at.next_to_visit = NULL;
    for (station *next = &join->at; next;) {
        const station *at = next;
        next = at->next_to_visit;
        for (size_t i = 0; at != fork && i < at->feeder_count; i++) {
            station *feeder = at->feeders[i];
            if (feeder->walk == walk)
                continue;
            feeder->walk = walk;
            feeder->next_to_visit = next;
            next = feeder;
        }
    }
    return walk;
}

static void review(throng_section *section)
{
    enum { MOST_WALKS = 1000 }; /* each may cover the whole network */
    station_review(section);
    joiner *join = throng_section_object(section);
    if (((joiner *)eldest_like(section))->reviewed++ >= MOST_WALKS)
        return;
    const uint64_t walk = mark_ways_in(join);
    const throng_shares parts = ((const splitter *)throng_section_object(join->of))->parts;
    for (size_t i = 0; i < parts.count; i++)
        if (station_of(parts.items[i].target)->walk != walk)
            throng_section_warn(join->of, "to",
                                "the part that goes to %s can never reach %s, where its siblings "
                                "wait until it has ended\n  lead it there, or make it in a split "
                                "of its own that has no join",
                                throng_section_name(parts.items[i].target),
                                throng_section_name(section));
}

static const throng_key_def keys[] = {
    {"of", THRONG_KEY_REFERENCE, offsetof(joiner, of), .fixed = true, .required = true,
     .words = "split", .help = "The split whose parts it puts together."},
    {"incomplete_to", THRONG_KEY_REFERENCE, offsetof(joiner, incomplete_to), .words = STOP_KINDS,
     .help = "Where an item goes if a part is missing; without this it goes on like any other."},
    ROUTING_KEYS,
    POSITION_KEY,
    {0}};

const throng_section_kind throng_join_kind = {
    .name = "join",
    .help = "Waits for all the parts that a split made of an item, and sends that item on.",
    .object_size = sizeof(joiner),
    .keys = keys,
    .metrics = metrics,
    .build = build,
    .connect = connect,
    .review = review,
    .palette = {.heading = "Flow"}};
