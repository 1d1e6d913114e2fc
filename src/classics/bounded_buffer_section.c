/* The [bounded_buffer] section: its picture, keys, metrics and invariants. */
#include "classics/bounded_buffer.h"

#include <math.h>

/* ---- The picture: producers, a row of places, and consumers. Those who wait step up to it. ----
 */

enum { MARGIN = 4 };

static int32_t rows_of(const bounded_buffer *store)
{
    return 2 + (int32_t)(store->producer_count > store->consumer_count ? store->producer_count
                                                                       : store->consumer_count);
}

static pose producer_pose(throng_agent *self, throng_handle agent)
{
    const worker *it = throng_state_of(self, agent);
    return (pose){{1 + it->calling, (int32_t)it->who.number, 0},
                  it->calling ? POSE_WAITING : POSE_ACTIVE};
}

static pose consumer_pose(throng_agent *self, throng_handle agent)
{
    const bounded_buffer *store = throng_shared_of(self, agent);
    pose its = producer_pose(self, agent);
    its.place.x = (int32_t)store->capacity + 2 * MARGIN - 1 - its.place.x;
    return its;
}

static void stage(const throng_section *section, bounded_buffer *store)
{
    throng_sim *sim = throng_section_sim(section);
    if (!cast_take_picture(section, store->capacity + 2 * MARGIN, rows_of(store)))
        return;
    role_dress(&store->producers, producer_pose, THRONG_SHAPE_DISC,
               (const char *const[]){NULL, "waiting for room", "producing"});
    role_dress(&store->consumers, consumer_pose, THRONG_SHAPE_DART,
               (const char *const[]){NULL, "waiting for an item", "consuming"});
    store->full_look =
        throng_scenery_add_look(sim, (throng_look_def){"item", CAST_BLUE, THRONG_SHAPE_DISC, 0});
    store->empty_look = throng_scenery_add_look(
        sim, (throng_look_def){"free place", CAST_GREY, THRONG_SHAPE_SPECK, 0});
}

static void portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const bounded_buffer *store = object;
    role_paint(self, &store->producers, frame);
    role_paint(self, &store->consumers, frame);
    const int64_t vacant = store->capacity - throng_level_value(&store->length);
    for (int32_t i = 0; store->full_look && i < store->capacity; i++)
        throng_paint_look(frame, (throng_place){MARGIN + i, rows_of(store) / 2, 0},
                          i < vacant ? store->empty_look : store->full_look);
}

static void describe(throng_agent *self, throng_handle agent, const role *part,
                     const char *const doings[2], throng_report *report)
{
    const worker *it = throng_state_of(self, agent);
    throng_report_title(report, "%s %" PRId64, part->name, it->who.number);
    throng_report_text(report, "doing", "%s", doings[it->calling]);
    throng_report_number(report, "items", (double)it->items, "");
    role_locate(self, part, agent, report);
}

static void describe_producer(throng_agent *self, throng_handle agent, throng_report *report)
{
    const bounded_buffer *store = throng_shared_of(self, agent);
    describe(self, agent, &store->producers, (const char *const[]){"producing", "waiting for room"},
             report);
}

static void describe_consumer(throng_agent *self, throng_handle agent, throng_report *report)
{
    const bounded_buffer *store = throng_shared_of(self, agent);
    describe(self, agent, &store->consumers,
             (const char *const[]){"consuming", "waiting for an item"}, report);
}

/* ---- The section ---- */

static void start(throng_agent *self, void *object)
{
    const bounded_buffer *store = object;
    role_fill(self, &store->producers, store->producer_count, store->produce);
    role_fill(self, &store->consumers, store->consumer_count, NULL);
}

static void keep(throng_archive *archive, void *object)
{
    bounded_buffer *store = object;
    throng_keep_entry(archive, "put", &store->put);
    throng_keep_entry(archive, "take", &store->take);
    throng_keep(archive, "all_put", &store->all_put);
    throng_keep(archive, "all_taken", &store->all_taken);
}

static void keep_worker(throng_archive *archive, throng_handle agent, void *state)
{
    worker *it = state;
    member_keep(archive, agent, &it->who);
    throng_keep(archive, "calling", &it->calling);
    throng_keep(archive, "since", &it->since);
    throng_keep(archive, "items", &it->items);
}

static void verify(throng_agent *self, const void *object)
{
    const bounded_buffer *store = object;
    const int64_t length = throng_level_value(&store->length);
    if (length != store->all_put - store->all_taken || length > store->capacity)
        CAST_BREAK(self, store->producers.section,
                   "it holds %" PRId64 " of %" PRId64 " items, after %" PRId64
                   " were put and %" PRId64 " taken\n  an update of the buffer was lost",
                   length, store->capacity, store->all_put, store->all_taken);
}

static const throng_metric_def metrics[] = {
    {"produced", THRONG_METRIC_COUNT, offsetof(bounded_buffer, produced), NULL, 0, "Items put."},
    {"consumed", THRONG_METRIC_COUNT, offsetof(bounded_buffer, consumed), NULL, 0, "Items taken."},
    {"length", THRONG_METRIC_LEVEL, offsetof(bounded_buffer, length), NULL, 0, "Items held."},
    {"put_wait", THRONG_METRIC_TALLY, offsetof(bounded_buffer, put_wait), NULL, 1,
     "Time that a producer waits for room."},
    {"take_wait", THRONG_METRIC_TALLY, offsetof(bounded_buffer, take_wait), NULL, 1,
     "Time that a consumer waits for an item."},
    {0}};

static bool build(throng_section *section)
{
    static const throng_entity_def entity = {
        .metrics = metrics, .start = start, .verify = verify, .portray = portray, .keep = keep};
    const throng_kind_def producer = {"producer", sizeof(worker), producer_step,
                                      .describe = describe_producer, .keep = keep_worker};
    const throng_kind_def consumer = {"consumer", sizeof(worker), consumer_step,
                                      .describe = describe_consumer, .keep = keep_worker};
    bounded_buffer *store = throng_section_object(section);
    if (!role_add(&store->producers, section, producer) ||
        !role_add(&store->consumers, section, consumer) ||
        !cast_enrol(section, &entity, &store->guard))
        return false;
    throng_entry_init(&store->put, &bounded_put, &store->guard, store);
    throng_entry_init(&store->take, &bounded_take, &store->guard, store);
    stage(section, store);
    cast_gauge(section, "length", CAST_ORANGE, true);
    cast_gauge(section, "produced", CAST_BLUE, true);
    cast_gauge(section, "consumed", CAST_GREEN, true);
    return true;
}

static const throng_key_def keys[] = {
    {"capacity", THRONG_KEY_INTEGER, offsetof(bounded_buffer, capacity), .fixed = true,
     .fallback = "2", .min = 1, .max = 1e9, .help = "The items that it can hold."},
    {"producers", THRONG_KEY_INTEGER, offsetof(bounded_buffer, producer_count), .fixed = true,
     .fallback = "2", .min = 1, .max = CAST_LIMIT, .help = "How many put items."},
    {"consumers", THRONG_KEY_INTEGER, offsetof(bounded_buffer, consumer_count), .fixed = true,
     .fallback = "1", .min = 1, .max = CAST_LIMIT, .help = "How many take them."},
    {"items", THRONG_KEY_LIMIT, offsetof(bounded_buffer, item_limit), .fixed = true,
     .fallback = "3", .min = 1, .max = INFINITY, .help = "How many each producer makes."},
    {"produce", THRONG_KEY_FORMULA, offsetof(bounded_buffer, produce), .unit = "time",
     .fallback = "1", .help = "The time to make an item, before it is put."},
    {"consume", THRONG_KEY_FORMULA, offsetof(bounded_buffer, consume), .unit = "time",
     .fallback = "1", .help = "The time to use one, after it is taken."},
    {"fault", THRONG_KEY_CHOICE, offsetof(bounded_buffer, fault), .fixed = true, .fallback = "none",
     .words = "none test_then_act",
     .help = "With test_then_act, a producer looks for room in one operation and puts in another."},
    {0}};

const throng_section_kind throng_bounded_buffer_kind = {
    .name = "bounded_buffer",
    .help = "Producers wait while it is full, and consumers while it is empty.",
    .object_size = sizeof(bounded_buffer),
    .keys = keys,
    .metrics = metrics,
    .build = build,
    .palette = {
        .heading = "Classics", .starter = "capacity = 2", .glyph = "⇄", .colour = 0xb493d6}};
