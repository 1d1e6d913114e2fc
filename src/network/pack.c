/* A pack's making and its end. */
#include "network/pack.h"
#include "network/portrait.h"

#include <string.h>

enum { MOVES_PER_LAYER = 100 };

const item_trait *pack_trait(const throng_section *any)
{
    const throng_section *first = throng_section_first(any, throng_pack_kind.name);
    return first ? &((const packer *)throng_section_object(first))->trait : NULL;
}

/* All but its age, number and count. */
static void take_after(throng_agent *self, const network *net, throng_handle pack,
                       throng_handle model)
{
    item_details *own = details_of(self, pack);
    const item_details *from = details_of(self, model);
    own->destination = from->destination;
    own->plan = from->plan;
    own->leg = from->leg;
    memcpy(own->attributes, from->attributes, THRONG_ITEM_BORN * sizeof(double));
    for (size_t i = THRONG_ITEM_ATTRIBUTES; i < net->attribute_count; i++)
        own->attributes[i] = from->attributes[i];
}

/* A loop that takes no time may make a new pack on each round, which must not start a new count.
 * Each such layer stays alive, and may have a thread, so it counts for many moves. */
static void inherit_instant_moves(throng_agent *self, item *pack, const item *loaded, bool is_pack)
{
    const uint32_t moves = loaded->instant_moves + (is_pack ? MOVES_PER_LAYER : 0);
    if (loaded->instant == throng_now(self) &&
        (pack->instant != loaded->instant || pack->instant_moves < moves)) {
        pack->instant = loaded->instant;
        pack->instant_moves = moves;
    }
}

throng_handle pack_make(throng_agent *self, packer *maker, int64_t count)
{
    station *at = &maker->row.at;
    const item_trait *trait = &maker->eldest->trait;
    const throng_key family = key_below(at->section, PACKS_KEY);
    maker->made++;
    const throng_handle pack =
        item_create(self, at, throng_key_of_child(family, (uint64_t)maker->made), maker->made);
    if (!pack)
        return THRONG_NOBODY;
    packing *whole = packing_of(self, trait, pack);
    *whole = (packing){.count = count, .maker = maker};
    throng_handle *end = &whole->first;
    for (int64_t i = 0; i < count; i++) {
        const throng_handle loaded = line_take(self, &maker->row, 0);
        if (i == 0)
            take_after(self, at->net, pack, loaded);
        inherit_instant_moves(self, item_of(self, pack), item_of(self, loaded),
                              packing_of(self, trait, loaded)->first);
        item_pass_stop(self, loaded, at);
        station_absorb(self, at, loaded);
        *end = loaded;
        packing_of(self, trait, loaded)->container = pack;
        end = &packing_of(self, trait, loaded)->next;
    }
    *end = THRONG_NOBODY;
    details_of(self, pack)->attributes[THRONG_ITEM_COUNT] = (double)count;
    details_of(self, pack)->proxy_at = at;
    maker->packs++;
    maker->packed += count;
    throng_tally_add(self, &maker->load, count);
    throng_level_add(&maker->inside, throng_now(self), count);
    station_take_in(self, at, pack);
    return pack;
}

void pack_end(throng_agent *self, const item_trait *trait, throng_handle ending)
{
    const packing *whole = packing_of(self, trait, ending);
    packer *maker = whole->maker;
    if (!maker)
        return;
    const item *last = item_of(self, ending);
    const bool delivered = last->errand == ITEM_EXITS || whole->delivered;
    int64_t *fate = delivered ? &maker->delivered : &maker->lost;
    throng_enter(self, maker->row.at.guard);
    *(whole->first ? fate : &maker->unpacked) += whole->count;
    throng_level_add(&maker->inside, throng_now(self), -whole->count);
    throng_leave(self, maker->row.at.guard);

    for (throng_handle next = whole->first; next;) {
        const throng_handle inside = next;
        packing *own = packing_of(self, trait, inside);
        next = own->next;
        own->container = THRONG_NOBODY;
        item_of(self, inside)->at = last->at;
        details_of(self, inside)->proxy_at = last->at;
        own->delivered = delivered;
        station_tell(self, THRONG_EVENT_GONE, inside, last->at, last->at, GONE_OUT_OF_SIGHT);
        item_dismiss(self, inside);
    }
}

void pack_keep(throng_archive *archive, const item_trait *trait, throng_handle kept)
{
    throng_agent *self = throng_archive_self(archive);
    packing *whole = packing_of(self, trait, kept);
    throng_keep_group(archive, "pack");
    throng_keep_pointer(archive, "maker", "packer", &whole->maker);
    throng_keep(archive, "count", &whole->count);
    throng_keep(archive, "delivered", &whole->delivered);
    keep_chain(archive, "contents", item_of(self, kept)->at->items, &whole->first,
               trait->offset + offsetof(packing, next));
    throng_keep_close(archive);
    throng_archive_check(archive, whole->maker || !whole->first);
    for (throng_handle each = whole->first; each; each = packing_of(self, trait, each)->next)
        packing_of(self, trait, each)->container = kept;
}

throng_handle pack_next_within(throng_agent *self, const item_trait *trait, throng_handle outermost,
                               throng_handle latest)
{
    if (packing_of(self, trait, latest)->first)
        return packing_of(self, trait, latest)->first;
    for (; latest != outermost; latest = packing_of(self, trait, latest)->container)
        if (packing_of(self, trait, latest)->next)
            return packing_of(self, trait, latest)->next;
    return THRONG_NOBODY;
}
