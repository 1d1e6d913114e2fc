/* The [pack] section: its keys, metrics and checks. */
#include "network/pack.h"
#include "network/timetable.h"

#include <inttypes.h>

static void portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const packer *maker = object;
    station_portray(self, &maker->row.at, frame, maker->packs, &maker->row.wait);
}

static const throng_metric_def metrics[] = {
    LINE_METRICS,
    STATION_METRICS("Items waiting, and packs that are blocked on their way out."),
    {"entered", THRONG_METRIC_COUNT, offsetof(packer, entered), NULL, 0, "Items that came in."},
    {"packs", THRONG_METRIC_COUNT, offsetof(packer, packs), NULL, 0, "Packs made."},
    {"packed", THRONG_METRIC_COUNT, offsetof(packer, packed), NULL, 0, "Items put into them."},
    {"load", THRONG_METRIC_TALLY, offsetof(packer, load), NULL, 0, "Items in each pack."},
    {"inside", THRONG_METRIC_LEVEL, offsetof(packer, inside), NULL, 0,
     "Items in its packs, wherever those are."},
    {"unpacked", THRONG_METRIC_COUNT, offsetof(packer, unpacked), NULL, 0,
     "Items that came out of its packs."},
    {"delivered", THRONG_METRIC_COUNT, offsetof(packer, delivered), NULL, 0,
     "Items that were still inside when their pack reached a sink."},
    {"lost", THRONG_METRIC_COUNT, offsetof(packer, lost), NULL, 0,
     "Items that were inside when their pack left by no sink."},
    {0}};

static const throng_metric_def sailing_metrics[] = {
    {"cancelled", THRONG_METRIC_COUNT, offsetof(packer, cancelled), NULL, 0,
     "With `departures`: those for which fewer than the minimum waited."},
    {"missed", THRONG_METRIC_COUNT, offsetof(packer, missed), NULL, 0,
     "With `departures`: those that fell while an earlier pack was still blocked."},
    {"left_behind", THRONG_METRIC_COUNT, offsetof(packer, left_behind), NULL, 0,
     "With `departures`: items in the line as a full pack left, summed over the packs."},
    {0}};

static void start(throng_agent *self, void *object)
{
    packer *maker = object;
    if (maker->tires || maker->departures.count)
        maker->clerk =
            attendant_hire(self, maker->eldest->clerks,
                           key_below(maker->row.at.section, ATTENDANT_KEY), maker, throng_go_on());
}

static void keep(throng_archive *archive, void *object)
{
    packer *maker = object;
    line_keep(archive, &maker->row);
    throng_keep_landmark(archive, "packer", maker);
    keep_founding_key(archive, maker->row.at.section, "longest_wait", maker->tires);
    attendant_keep(archive, "clerk", maker->eldest->clerks, &maker->clerk, maker);
    throng_keep(archive, "clerk_due", &maker->clerk_due);
    throng_keep(archive, "made", &maker->made);
    throng_keep(archive, "sailings", &maker->sailings);
    throng_archive_check(archive, maker->sailings >= 0 &&
                                      (maker->clerk || !(maker->tires || maker->departures.count)));
}

static void resume(throng_archive *archive, void *object)
{
    const throng_section *section = ((const station *)object)->section;
    if (throng_section_changed(section, "size") || throng_section_changed(section, "minimum") ||
        throng_section_changed(section, "longest_wait"))
        line_settle(throng_archive_self(archive), object);
    line_resume(archive, object);
}

static bool check_keys(const throng_section *section, const packer *maker)
{
    const bool timed = maker->tires || maker->departures.count;
    const int64_t least = timed ? maker->minimum : maker->size;
    if (!timed && maker->size == THRONG_UNLIMITED)
        return throng_section_error(section, "size",
                                    "nothing says when a pack leaves\n"
                                    "  give it a `size`, `departures` or a `longest_wait`");
    if (maker->tires && maker->departures.count)
        return throng_section_error(section, "longest_wait",
                                    "packs leave only at the `departures`\n"
                                    "  keep one of the two; `patience` lets an item give up");
    if (maker->tires && maker->row.discipline != DISCIPLINE_FIFO)
        return throng_section_error(section, "longest_wait",
                                    "it needs the item that has waited longest to go first\n"
                                    "  remove `discipline` and `priority`");
    if (!timed && throng_section_has(section, "minimum"))
        return throng_section_error(section, "minimum",
                                    "its packs leave only when they are full\n"
                                    "  add `departures` or a `longest_wait`, or remove this");
    if (maker->minimum > maker->size)
        return throng_section_error(section, "minimum",
                                    "it is above the size, %" PRId64 "\n  lower it", maker->size);
    if (maker->row.capacity < least)
        return throng_section_error(section, "capacity",
                                    "a pack needs %" PRId64 " items, and so many cannot wait\n"
                                    "  raise the capacity to at least that",
                                    least);
    return times_fit_cycle(section, "departures", maker->departures, maker->cycle);
}

static bool build(throng_section *section)
{
    static const throng_entity_def entity = {.metrics = metrics,
                                             .start = start,
                                             .keep = keep,
                                             .resume = resume,
                                             .verify = line_verify_count,
                                             .portray = portray};
    static const throng_entity_def sailings = {.metrics = sailing_metrics};
    packer *maker = throng_section_object(section);
    station *at = &maker->row.at;
    maker->tires = throng_section_has(section, "longest_wait");
    if (!line_build(section, &packer_def, (throng_node_def){0}, &entity, NULL) ||
        !check_keys(section, maker))
        return false;
    maker->eldest = eldest_like(section);
    if (maker == maker->eldest) {
        maker->trait = (item_trait){.size = sizeof(packing), .end = pack_end, .keep = pack_keep};
        network_add_trait(at->net, &maker->trait);
        maker->clerks = throng_kind_add(throng_section_sim(section), &clerk_agent);
    }
    at->makes_items = true;
    if (maker->row.capacity != THRONG_UNLIMITED)
        at->places = maker->row.capacity + 1;
    return maker->eldest->clerks &&
           (!maker->departures.count || section_add_metrics(section, &sailings, maker, at->guard));
}

static const throng_key_def keys[] = {
    {"size", THRONG_KEY_LIMIT, offsetof(packer, size), .fallback = "unlimited", .min = 1,
     .max = INT32_MAX, .help = "Items in a full pack."},
    {"departures", THRONG_KEY_TIMES, offsetof(packer, departures), .fixed = true,
     .strict_units = true,
     .help = "Packs leave at these times alone, with up to `size` of the items that wait."},
    {"cycle", THRONG_KEY_TIME, offsetof(packer, cycle), .fixed = true,
     .help = "The departures repeat after this long."},
    {"longest_wait", THRONG_KEY_TIME, offsetof(packer, longest_wait),
     .help = "A pack leaves before it is full once its first item has waited this long."},
    {"minimum", THRONG_KEY_INTEGER, offsetof(packer, minimum), .fallback = "1", .min = 1,
     .max = INT32_MAX, .help = "The fewest items with which a pack that is not full leaves."},
    LINE_KEYS,
    ROUTING_KEYS,
    POSITION_KEY,
    {0}};

const throng_section_kind throng_pack_kind = {
    .name = "pack",
    .help = "A line whose items go on as one, when there are enough of them or by a timetable.",
    .object_size = sizeof(packer),
    .keys = keys,
    .metrics = metrics,
    .more_metrics = (const throng_metric_def *const[]){sailing_metrics, line_patience_metrics,
                                                       line_balk_metrics, NULL},
    .build = build,
    .connect = line_connect,
    .review = station_review,
    .palette = {.heading = "Flow", .starter = "size = 4"}};
