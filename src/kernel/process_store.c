/* A bounded queue of items, between processes and whoever else does not wait. */
#include "kernel/archive.h"
#include "kernel/process.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_ITEM = 1 << 24, FIRST_SLOTS = 8 };

typedef struct {
    throng_time since;
    char item[];
} slot;

/* Invariant: the items are the `length` slots of the ring that begin at `head`. */
struct throng_store {
    throng_protected guard;
    throng_entry put, take;
    int64_t capacity;
    size_t item_size, slot_size;
    char *ring;
    size_t head, slots; /* the second is 0 or a power of two */
    throng_level length;
    throng_tally wait;
    int64_t puts, takes;
    const char *name;
};

static const throng_metric_def metrics[] = {
    {"length", THRONG_METRIC_LEVEL, offsetof(throng_store, length), NULL, 0, "Items in the store."},
    {"wait", THRONG_METRIC_TALLY, offsetof(throng_store, wait), NULL, 1,
     "How long an item stays in it."},
    {"put", THRONG_METRIC_COUNT, offsetof(throng_store, puts), NULL, 0, "Items that were put in."},
    {"taken", THRONG_METRIC_COUNT, offsetof(throng_store, takes), NULL, 0,
     "Items that were taken out."},
    {0}};

/* ---- Under the guard ---- */

static bool has_room(const void *object)
{
    const throng_store *store = object;
    return throng_level_value(&store->length) < store->capacity;
}

static bool has_items(const void *object)
{
    const throng_store *store = object;
    return throng_level_value(&store->length) > 0;
}

static slot *slot_at(const throng_store *store, size_t position)
{
    return (slot *)(store->ring +
                    ((store->head + position) & (store->slots - 1)) * store->slot_size);
}

static COLD bool double_ring(throng_sim *sim, throng_store *store)
{
    const size_t more = store->slots ? store->slots : FIRST_SLOTS;
    char *ring = store->slots + more <= INT32_MAX && sim_spend_memory(sim, more * store->slot_size)
                     ? reallocarray(store->ring, store->slots + more, store->slot_size)
                     : NULL;
    if (!ring) {
        throng_fail(sim, THRONG_SYSTEM_FAILURE,
                    "out of memory: the store %.100s holds %zu items\n"
                    "  take them as fast as they are put, or give it a smaller capacity",
                    store->name, store->slots);
        return false;
    }
    memcpy(ring + store->slots * store->slot_size, ring, store->head * store->slot_size);
    store->ring = ring;
    store->slots += more;
    return true;
}

static void copy_in(throng_agent *self, throng_store *store, const void *item)
{
    const size_t length = (size_t)throng_level_value(&store->length);
    if (UNLIKELY(length == store->slots) && !double_ring(self->sim, store))
        return;
    slot *last = slot_at(store, length);
    last->since = self->now;
    copy_item(last->item, item, store->item_size);
    throng_level_add(&store->length, self->now, 1);
    store->puts++;
}

static void copy_out(throng_agent *self, throng_store *store, void *item)
{
    const slot *first = slot_at(store, 0);
    if (item)
        copy_item(item, first->item, store->item_size);
    throng_tally_add(self, &store->wait, self->now - first->since);
    store->head = (store->head + 1) & (store->slots - 1);
    throng_level_add(&store->length, self->now, -1);
    store->takes++;
}

static throng_wait serve_put(throng_agent *self, void *object, throng_handle caller)
{
    copy_in(self, object, process_of(record_of(self, caller))->request.item_in);
    return throng_go_on();
}

static throng_wait serve_take(throng_agent *self, void *object, throng_handle caller)
{
    copy_out(self, object, process_of(record_of(self, caller))->request.item_out);
    return throng_go_on();
}

/* ---- Operations ---- */

static HOT bool try_put(throng_agent *self, throng_store *store, const void *item)
{
    throng_enter(self, &store->guard);
    throng_keep_clock(self);
    const bool fits = has_room(store);
    if (fits)
        copy_in(self, store, item);
    throng_leave(self, &store->guard);
    return fits;
}

static HOT bool try_take(throng_agent *self, throng_store *store, void *item)
{
    throng_enter(self, &store->guard);
    throng_keep_clock(self);
    const bool found = has_items(store);
    if (found)
        copy_out(self, store, item);
    throng_leave(self, &store->guard);
    return found;
}

static bool may_try(throng_agent *self, const throng_store *store, const char *call)
{
    return is_given(self, store, "store", call) && may_reach_afar(self, call) &&
           may_wake_others(self, call);
}

bool throng_store_try_put(throng_agent *self, throng_store *store, const void *item)
{
    return may_try(self, store, __func__) && try_put(self, store, item);
}

bool throng_store_try_take(throng_agent *self, throng_store *store, void *item)
{
    return may_try(self, store, __func__) && try_take(self, store, item);
}

throng_outcome throng_store_put(throng_agent *self, throng_store *store, const void *item,
                                double patience)
{
    process *own = process_that_waits(self, __func__);
    const throng_time deadline = own ? deadline_after(self, patience, __func__) : -1;
    if (UNLIKELY(deadline < 0 || !is_given(self, store, "store", __func__)))
        return THRONG_REFUSED;
    if (try_put(self, store, item))
        return UNLIKELY(throng_failure(self->sim)) ? process_halt(self) : THRONG_DONE;
    own->request.item_in = item;
    return process_call(self, own, &store->put, deadline);
}

throng_outcome throng_store_take(throng_agent *self, throng_store *store, void *item,
                                 double patience)
{
    process *own = process_that_waits(self, __func__);
    const throng_time deadline = own ? deadline_after(self, patience, __func__) : -1;
    if (UNLIKELY(deadline < 0 || !is_given(self, store, "store", __func__)))
        return THRONG_REFUSED;
    if (try_take(self, store, item))
        return THRONG_DONE;
    own->request.item_out = item;
    return process_call(self, own, &store->take, deadline);
}

/* ---- The entity ---- */

static void keep(throng_archive *archive, void *object)
{
    throng_store *store = object;
    throng_keep_entry(archive, "put", &store->put);
    throng_keep_entry(archive, "take", &store->take);
    if (archive->restoring)
        throng_archive_check(archive, throng_level_value(&store->length) == 0);
    else if (has_items(store) && !archive->errand)
        throng_archive_refuse(archive,
                              "the store %.100s holds items, which may point anywhere\n"
                              "  save when it is empty, or keep them in an entity of your own",
                              store->name);
}

static void destroy(void *object)
{
    free(((throng_store *)object)->ring);
}

throng_store *throng_store_add(throng_sim *sim, const char *name, int64_t capacity,
                               size_t item_size)
{
    static const throng_entity_def def = {.metrics = metrics, .keep = keep, .destroy = destroy};
    static const throng_entry_def put = {has_room, serve_put}, take = {has_items, serve_take};
    name = name ? name : "store";
    if (!is_in_time(sim, !sim->begun, __func__))
        return NULL;
    if (capacity < 1 || item_size > LARGEST_ITEM) {
        throng_fail(sim, THRONG_BAD_MODEL,
                    "the store %.100s is for %" PRId64 " items of %zu bytes\n"
                    "  give it room for at least 1, of at most 16 MiB",
                    name, capacity, item_size);
        return NULL;
    }
    throng_store *store = throng_alloc(sim, 1, sizeof *store);
    if (!store)
        return NULL;
    *store = (throng_store){.capacity = capacity,
                            .item_size = item_size,
                            .slot_size =
                                (item_size + 2 * sizeof(slot) - 1) / sizeof(slot) * sizeof(slot),
                            .name = sim_keep_text(sim, name)};
    throng_protected_init(&store->guard, THRONG_RANK_INNERMOST);
    throng_entry_init(&store->put, &put, &store->guard, store);
    throng_entry_init(&store->take, &take, &store->guard, store);
    return store->name && throng_entity_add(sim, name, &def, store, &store->guard) ? store : NULL;
}
