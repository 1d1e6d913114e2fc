/* An item's marks: open addressing, at most three quarters full. */
#include "network/marks.h"

#include "base/compiler.h"

#include <string.h>

static size_t home_of(const marks *held, uint32_t key)
{
    return (size_t)((uint64_t)(key * 0x9E3779B1U) * marks_slot_count(held) >> 32);
}

static mark *slot_for(marks *held, uint32_t key)
{
    mark *slots = marks_slots(held);
    size_t at = home_of(held, key);
    while (slots[at].key && slots[at].key != key)
        at = (at + 1) & (marks_slot_count(held) - 1);
    return &slots[at];
}

mark *marks_find(marks *held, uint32_t key)
{
    mark *slot = slot_for(held, key);
    return slot->key ? slot : NULL;
}

static void give_back_table(throng_agent *self, mark_store *store, const marks *held)
{
    if (!held->table)
        return;
    throng_enter(self, &store->guard);
    spares_give_back(&store->tables[held->doublings], held->table);
    throng_leave_quietly(self, &store->guard);
}

static OUT_OF_LINE bool grow(throng_agent *self, mark_store *store, marks *held)
{
    marks old = *held;
    const size_t size = 2 * marks_slot_count(held) * sizeof(mark);
    throng_enter(self, &store->guard);
    mark *table = spares_take(self, &store->tables[held->doublings + 1], size);
    throng_leave_quietly(self, &store->guard);
    if (!table)
        return false;
    held->table = memset(table, 0, size);
    held->doublings++;
    const mark *slots = marks_slots(&old);
    for (size_t i = 0; i < marks_slot_count(&old); i++)
        if (slots[i].key)
            *slot_for(held, slots[i].key) = slots[i];
    give_back_table(self, store, &old);
    return true;
}

void marks_put(throng_agent *self, mark_store *store, marks *held, mark added)
{
    mark *slot = slot_for(held, added.key);
    if (!slot->key && held->count >= marks_slot_count(held) / 4 * 3) {
        if (!grow(self, store, held))
            return;
        slot = slot_for(held, added.key);
    }
    held->count += !slot->key;
    *slot = added;
}

/* Later marks of the same run move up, unless that would put one before its home. */
void marks_remove(marks *held, mark *found)
{
    mark *slots = marks_slots(held);
    const size_t mask = marks_slot_count(held) - 1;
    size_t gap = (size_t)(found - slots);
    for (size_t at = (gap + 1) & mask; slots[at].key; at = (at + 1) & mask) {
        if (((at - home_of(held, slots[at].key)) & mask) >= ((at - gap) & mask)) {
            slots[gap] = slots[at];
            gap = at;
        }
    }
    slots[gap].key = 0;
    held->count--;
}

/* Of two marks with one key, the later lap stays; within a lap, the earlier time. */
static void merge(throng_agent *self, const item_trait *trait, throng_handle giver,
                  throng_handle taker)
{
    marks *from = trait_of(self, trait, giver);
    marks *to = trait_of(self, trait, taker);
    const mark *slots = marks_slots(from);
    for (size_t i = 0; from->count && i < marks_slot_count(from); i++) {
        if (!slots[i].key)
            continue;
        const mark *rival = marks_find(to, slots[i].key);
        if (!rival || rival->lap < slots[i].lap ||
            (rival->lap == slots[i].lap && slots[i].time < rival->time))
            marks_put(self, trait->owner, to, slots[i]);
    }
    if (from->laps > to->laps)
        to->laps = from->laps;
}

static void copy(throng_agent *self, const item_trait *trait, throng_handle original,
                 throng_handle duplicate)
{
    merge(self, trait, original, duplicate);
    ((marks *)trait_of(self, trait, duplicate))->inherited = true;
}

static void end(throng_agent *self, const item_trait *trait, throng_handle ending)
{
    give_back_table(self, trait->owner, trait_of(self, trait, ending));
}

static void keep_mark(throng_archive *archive, mark *kept)
{
    throng_keep_next(archive);
    throng_keep(archive, "mark", &kept->key);
    throng_keep(archive, "lap", &kept->lap);
    throng_keep(archive, "time", &kept->time);
}

static void keep(throng_archive *archive, const item_trait *trait, throng_handle kept)
{
    throng_agent *self = throng_archive_self(archive);
    marks *held = trait_of(self, trait, kept);
    const bool restoring = throng_is_restoring(archive);
    throng_keep(archive, "laps", &held->laps);
    throng_keep(archive, "inherits_marks", &held->inherited);
    size_t count = throng_keep_list(archive, "marks", held->count);
    for (size_t i = 0; !restoring && i < marks_slot_count(held); i++)
        if (marks_slots(held)[i].key)
            keep_mark(archive, &marks_slots(held)[i]);
    for (mark next = {0}; restoring && count > 0; count--) {
        keep_mark(archive, &next);
        if (throng_archive_check(archive, next.key))
            marks_put(self, trait->owner, held, next);
    }
    throng_keep_close(archive);
}

void mark_store_open(mark_store *store, network *net)
{
    store->trait = (item_trait){.size = sizeof(marks),
                                .owner = store,
                                .copy = copy,
                                .merge = merge,
                                .end = end,
                                .keep = keep};
    throng_protected_init(&store->guard, THRONG_RANK_INNERMOST);
    network_add_trait(net, &store->trait);
}

void mark_store_free(mark_store *store)
{
    for (size_t i = 0; i < MARK_TABLE_SIZES; i++)
        spares_free(&store->tables[i]);
}
