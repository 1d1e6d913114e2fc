/* A protected bounded buffer, with producers and consumers that are step functions. */
#include <throng/throng.h>

typedef struct {
    throng_protected guard; /* of all that changes; 0 <= stock <= places */
    throng_entry put, take;
    throng_level stock;
    int64_t taken;

    int64_t places, producers;
    const throng_formula *make, *use;
    bool careless;
} buffer;

static bool has_room(const void *object)
{
    const buffer *shelf = object;
    return throng_level_value(&shelf->stock) < shelf->places;
}

static bool has_stock(const void *object)
{
    return throng_level_value(&((const buffer *)object)->stock) > 0;
}

static throng_wait put(throng_agent *self, void *object, throng_handle caller)
{
    buffer *shelf = object;
    (void)caller;
    throng_narrate(self, "an item is put in");
    throng_level_add(&shelf->stock, throng_now(self), 1);
    if (throng_level_value(&shelf->stock) > shelf->places)
        throng_fail(throng_sim_of(self), THRONG_BROKEN_INVARIANT,
                    "the buffer overflows\n  leave the test for room to the barrier");
    return throng_go_on();
}

static throng_wait take(throng_agent *self, void *object, throng_handle caller)
{
    buffer *shelf = object;
    (void)caller;
    throng_narrate(self, "an item is taken out");
    throng_level_add(&shelf->stock, throng_now(self), -1);
    shelf->taken++;
    return throng_go_on();
}

/* The classic fault: by the time of the second procedure, the answer of the first is stale. */
static bool put_carelessly(throng_agent *self, buffer *shelf)
{
    throng_enter(self, &shelf->guard);
    const bool seems_free = has_room(shelf);
    throng_leave(self, &shelf->guard);
    if (seems_free) {
        throng_enter(self, &shelf->guard);
        put(self, shelf, throng_me(self));
        throng_leave(self, &shelf->guard);
    }
    return seems_free;
}

static throng_wait work(throng_agent *self, const throng_formula *time)
{
    return throng_sleep(self, throng_formula_duration(time, self, throng_random(self)));
}

static throng_wait produce(throng_agent *self)
{
    buffer *shelf = throng_shared(self);
    bool *has_item = throng_state(self);
    if (*has_item && !(shelf->careless && put_carelessly(self, shelf))) {
        *has_item = false;
        return throng_call(&shelf->put);
    }
    *has_item = true;
    return work(self, shelf->make);
}

static throng_wait consume(throng_agent *self)
{
    buffer *shelf = throng_shared(self);
    bool *has_asked = throng_state(self);
    *has_asked = !*has_asked;
    return *has_asked ? throng_call(&shelf->take) : work(self, shelf->use);
}

static bool build(throng_section *section)
{
    static const throng_entry_def putting = {has_room, put}, taking = {has_stock, take};
    static const throng_kind_def producer = {"producer", sizeof(bool), produce,
                                             .keep = throng_keep_plain};
    static const throng_kind_def consumer = {"consumer", sizeof(bool), consume,
                                             .keep = throng_keep_plain};
    buffer *shelf = throng_section_object(section);
    throng_entry_init(&shelf->put, &putting, &shelf->guard, shelf);
    throng_entry_init(&shelf->take, &taking, &shelf->guard, shelf);
    return throng_section_agents(section, &producer, shelf->producers) &&
           throng_section_agents(section, &consumer, 1);
}

static void keep(throng_archive *archive, void *object)
{
    buffer *shelf = object;
    throng_keep_entry(archive, "put", &shelf->put);
    throng_keep_entry(archive, "take", &shelf->take);
}

static const throng_key_def keys[] = {
    {"places", THRONG_KEY_INTEGER, offsetof(buffer, places), .fallback = "1", .min = 1, .max = 1e6,
     .help = "How many items it holds."},
    {"producers", THRONG_KEY_INTEGER, offsetof(buffer, producers), .fallback = "1", .max = 1000,
     .help = "How many agents fill it; one empties it."},
    {"make", THRONG_KEY_FORMULA, offsetof(buffer, make), .unit = "time", .fallback = "1",
     .help = "The time to make an item."},
    {"use", THRONG_KEY_FORMULA, offsetof(buffer, use), .unit = "time", .fallback = "1",
     .help = "The time to use one."},
    {"careless", THRONG_KEY_FLAG, offsetof(buffer, careless), .fallback = "no",
     .help = "Producers test for room themselves, which is a fault."},
    {0}};

static const throng_metric_def metrics[] = {
    {"stock", THRONG_METRIC_LEVEL, offsetof(buffer, stock), .help = "Items in it."},
    {"taken", THRONG_METRIC_COUNT, offsetof(buffer, taken), .help = "Items taken out."},
    {0}};

static const throng_section_kind kind = {
    .name = "shelf",
    .help = "A bounded buffer, with its producers and its consumer.",
    .object_size = sizeof(buffer),
    .keys = keys,
    .metrics = metrics,
    .build = build,
    .keep = keep,
    .palette = {.glyph = "▤", .colour = 0x56b4e9}};

int main(int argc, char **argv)
{
    return throng_main(argc, argv, (const throng_section_kind *const[]){&kind, NULL});
}
