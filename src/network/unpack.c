/* The [unpack] section: takes the outermost layer off a pack, and sends on what was in it. */
#include "network/pack.h"
#include "network/spreader.h"

typedef struct {
    spreader site;
    const item_trait *trait;
    int64_t packs, unpacked, passed; /* under the guard */
} unpacker;

static bool is_pack(throng_agent *self, const unpacker *opener, throng_handle handle)
{
    return opener->trait && packing_of(self, opener->trait, handle)->first;
}

static station *approach(throng_agent *self, station *at, throng_handle traveller)
{
    details_of(self, traveller)->proxy_at =
        is_pack(self, (const unpacker *)at, traveller) ? at : NULL;
    return at;
}

/* An item that was packed on its itinerary has been carried past the stops up to this one. */
static void catch_up(item_details *details, const station *packed_at, const station *at)
{
    const itinerary *plan = details->plan;
    if (!plan || details->leg == 0 || plan->stops[details->leg - 1] != packed_at)
        return;
    uint32_t leg = details->leg;
    while (leg < plan->count && plan->stops[leg] != at)
        leg++;
    if (leg < plan->count)
        details->leg = leg;
}

static void open_pack(throng_agent *self, spreader *site, throng_handle pack)
{
    unpacker *opener = (unpacker *)site;
    if (!is_pack(self, opener, pack)) {
        opener->passed++;
        item_send_on(self, pack);
        return;
    }
    packing *whole = packing_of(self, opener->trait, pack);
    throng_handle next = whole->first;
    whole->first = THRONG_NOBODY;
    opener->packs++;
    opener->unpacked += whole->count;
    station_absorb(self, &site->at, pack);
    const station *packed_at = &whole->maker->row.at;
    item_dismiss(self, pack);
    while (next) {
        const throng_handle freed = next;
        packing *own = packing_of(self, opener->trait, freed);
        next = own->next;
        own->container = own->next = THRONG_NOBODY;
        catch_up(details_of(self, freed), packed_at, &site->at);
        station_take_in(self, &site->at, freed);
        item_send_on(self, freed);
    }
}

static void portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const unpacker *opener = object;
    station_portray(self, &opener->site.at, frame, opener->packs, NULL);
    portrait_list_line(self, &opener->site.at, frame, &opener->site.backlog);
}

static const throng_metric_def metrics[] = {
    SPREADER_METRICS,
    {"packs", THRONG_METRIC_COUNT, offsetof(unpacker, packs), NULL, 0, "Packs opened."},
    {"unpacked", THRONG_METRIC_COUNT, offsetof(unpacker, unpacked), NULL, 0,
     "Items that came out of them."},
    {"passed", THRONG_METRIC_COUNT, offsetof(unpacker, passed), NULL, 0,
     "Items that were no pack, and went on as they were."},
    {0}};

static bool build(throng_section *section)
{
    static const station_def def = {
        .type = THRONG_NODE_UNPACK, .approach = approach, SPREADER_HOOKS};
    static const throng_entity_def entity = {
        .metrics = metrics, .verify = spreader_verify, .keep = spreader_keep, .portray = portray};
    unpacker *opener = throng_section_object(section);
    opener->site.spread = open_pack;
    opener->trait = pack_trait(section);
    return station_build(section, &def, (throng_node_def){0}, &entity, NULL);
}

static bool connect(throng_section *section)
{
    if (!station_connect(section))
        return false;
    station_fills_if_blocked(station_of(section));
    return true;
}

static void review(throng_section *section)
{
    if (!pack_trait(section))
        throng_section_warn(section, NULL,
                            "the model makes no packs\n  add a [pack], or remove this section");
    station_review(section);
}

static const throng_key_def keys[] = {ROUTING_KEYS, POSITION_KEY, {0}};

const throng_section_kind throng_unpack_kind = {
    .name = "unpack",
    .help = "Opens packs, and sends on each item that was inside by its own route.",
    .object_size = sizeof(unpacker),
    .keys = keys,
    .metrics = metrics,
    .build = build,
    .connect = connect,
    .review = review,
    .palette = {.heading = "Flow"}};
