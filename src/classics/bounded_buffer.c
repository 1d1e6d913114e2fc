/* The [bounded_buffer] section: producers and consumers who share one protected object. */
#include "classics/cast.h"

#include <math.h>

typedef enum { FAULT_NONE, FAULT_TEST_THEN_ACT } buffer_fault;

typedef struct {
    int64_t capacity, producer_count, consumer_count, item_limit;
    const throng_formula *produce, *consume;
    buffer_fault fault;
    role producers, consumers;

    /* Invariant: 0 <= length <= capacity, and the length is all that was put less all taken. */
    throng_protected guard;
    throng_entry put;  /* when there is room */
    throng_entry take; /* when there is an item */
    throng_level length;
    int64_t all_put, all_taken;
    int64_t produced, consumed; /* since warm-up, as are the waits */
    throng_tally put_wait, take_wait;
} bounded_buffer;

typedef struct {
    member who;
    bool calling;
    throng_time since;
    int64_t items;
} worker;

/* ---- The protected object ---- */

static bool has_room(const void *object)
{
    const bounded_buffer *store = object;
    return throng_level_value(&store->length) < store->capacity;
}

static bool has_item(const void *object)
{
    return throng_level_value(&((const bounded_buffer *)object)->length) > 0;
}

static throng_time wait_of(throng_agent *self, throng_handle caller)
{
    return throng_now(self) - ((const worker *)throng_state_of(self, caller))->since;
}

static throng_wait put(throng_agent *self, void *object, throng_handle caller)
{
    bounded_buffer *store = object;
    const bool fits = has_room(store);
    throng_level_add(&store->length, throng_now(self), 1);
    store->all_put++;
    store->produced++;
    throng_tally_add(self, &store->put_wait, wait_of(self, caller));
    throng_narrate(self, "producer %" PRId64 " puts an item, which makes %" PRId64 " of %" PRId64,
                   cast_number(self, caller), throng_level_value(&store->length), store->capacity);
    if (!fits)
        CAST_BREAK(self, store->producers.section,
                   "producer %" PRId64 " put an item into a full buffer\n"
                   "  test for room and use it in one protected operation, as an entry does",
                   cast_number(self, caller));
    return throng_go_on();
}

static throng_wait take(throng_agent *self, void *object, throng_handle caller)
{
    bounded_buffer *store = object;
    throng_level_add(&store->length, throng_now(self), -1);
    store->all_taken++;
    store->consumed++;
    throng_tally_add(self, &store->take_wait, wait_of(self, caller));
    throng_narrate(self, "consumer %" PRId64 " takes an item, which leaves %" PRId64,
                   cast_number(self, caller), throng_level_value(&store->length));
    return throng_go_on();
}

/* The fault: each operation is protected, but what the first learns may be stale in the second. */
static throng_wait test_then_put(throng_agent *self, bounded_buffer *store)
{
    throng_enter(self, &store->guard);
    const bool room = has_room(store);
    throng_narrate(self, "producer %" PRId64 " looks, and sees %s",
                   cast_number(self, throng_me(self)), room ? "room" : "no room");
    throng_leave_quietly(self, &store->guard);
    if (!room)
        return throng_call(&store->put);

    throng_enter(self, &store->guard);
    const throng_wait next = put(self, store, throng_me(self));
    throng_leave(self, &store->guard);
    return next;
}

/* ---- The agents ---- */

/* Steps alternate. True for one that is to call the buffer, and false for the one after. */
static bool turns_to_call(throng_agent *self, worker *me)
{
    me->calling = !me->calling;
    me->since = throng_now(self);
    me->items += !me->calling;
    return me->calling;
}

static throng_wait producer_step(throng_agent *self)
{
    bounded_buffer *store = throng_shared(self);
    worker *me = throng_state(self);
    if (turns_to_call(self, me))
        return store->fault == FAULT_NONE ? throng_call(&store->put) : test_then_put(self, store);
    return me->items < store->item_limit ? cast_pause(self, store->produce) : throng_end();
}

static throng_wait consumer_step(throng_agent *self)
{
    bounded_buffer *store = throng_shared(self);
    return turns_to_call(self, throng_state(self)) ? throng_call(&store->take)
                                                   : cast_pause(self, store->consume);
}

static void describe(const worker *it, const char *name, const char *doing, throng_report *report)
{
    throng_report_title(report, "%s %" PRId64, name, it->who.number);
    throng_report_text(report, "doing", "%s", doing);
    throng_report_number(report, "items", (double)it->items, "");
}

static void describe_producer(throng_agent *self, throng_handle agent, throng_report *report)
{
    const worker *it = throng_state_of(self, agent);
    describe(it, "producer", it->calling ? "waiting for room" : "producing", report);
}

static void describe_consumer(throng_agent *self, throng_handle agent, throng_report *report)
{
    const worker *it = throng_state_of(self, agent);
    describe(it, "consumer", it->calling ? "waiting for an item" : "consuming", report);
}

/* ---- The section ---- */

static void start(throng_agent *self, void *object)
{
    const bounded_buffer *store = object;
    role_fill(self, &store->producers, store->producer_count, store->produce);
    role_fill(self, &store->consumers, store->consumer_count, NULL);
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
    static const throng_entity_def entity = {.metrics = metrics, .start = start, .verify = verify};
    static const throng_entry_def putting = {has_room, put}, taking = {has_item, take};
    const throng_kind_def producer = {"producer", sizeof(worker), producer_step,
                                      .describe = describe_producer};
    const throng_kind_def consumer = {"consumer", sizeof(worker), consumer_step,
                                      .describe = describe_consumer};
    bounded_buffer *store = throng_section_object(section);
    if (!role_add(&store->producers, section, producer) ||
        !role_add(&store->consumers, section, consumer) ||
        !cast_enrol(section, &entity, &store->guard))
        return false;
    throng_entry_init(&store->put, &putting, &store->guard, store);
    throng_entry_init(&store->take, &taking, &store->guard, store);
    cast_gauge(section, "length", CAST_ORANGE, true);
    cast_gauge(section, "produced", CAST_BLUE, true);
    cast_gauge(section, "consumed", CAST_GREEN, true);
    return true;
}

static const throng_key_def keys[] = {
    {"capacity", THRONG_KEY_INTEGER, offsetof(bounded_buffer, capacity), .fallback = "2", .min = 1,
     .max = 1e9, .help = "The items that it can hold."},
    {"producers", THRONG_KEY_INTEGER, offsetof(bounded_buffer, producer_count), .fallback = "2",
     .min = 1, .max = CAST_LIMIT, .help = "How many put items."},
    {"consumers", THRONG_KEY_INTEGER, offsetof(bounded_buffer, consumer_count), .fallback = "1",
     .min = 1, .max = CAST_LIMIT, .help = "How many take them."},
    {"items", THRONG_KEY_LIMIT, offsetof(bounded_buffer, item_limit), .fallback = "3", .min = 1,
     .max = INFINITY, .help = "How many each producer makes."},
    {"produce", THRONG_KEY_FORMULA, offsetof(bounded_buffer, produce), .unit = "time",
     .fallback = "1", .help = "The time to make an item, before it is put."},
    {"consume", THRONG_KEY_FORMULA, offsetof(bounded_buffer, consume), .unit = "time",
     .fallback = "1", .help = "The time to use one, after it is taken."},
    {"fault", THRONG_KEY_CHOICE, offsetof(bounded_buffer, fault), .fallback = "none",
     .words = "none test_then_act",
     .help = "With test_then_act, a producer looks for room in one operation and puts in another."},
    {0}};

const throng_section_kind throng_bounded_buffer_kind = {
    .name = "bounded_buffer",
    .help = "Producers wait while it is full, and consumers while it is empty.",
    .object_size = sizeof(bounded_buffer),
    .keys = keys,
    .metrics = metrics,
    .build = build};
