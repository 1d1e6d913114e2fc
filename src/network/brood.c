/* The parts of one whole: who is still awaited, and their reunion. */
#include "network/split.h"

#include <math.h>

static void explain_reunion(throng_agent *self, search *inquiry, void *subject)
{
    const brood *parts = subject;
    search_require(inquiry, parts->awaited);
    for (throng_handle each = parts->abroad; each; each = kinship_of(self, parts->join, each)->next)
        if (!search_offer_item(inquiry, each, 1))
            return;
}

static brood *take_record(throng_agent *self, joiner *join, throng_handle whole)
{
    brood *parts = spares_take(self, &join->broods, sizeof *parts);
    if (!parts)
        return NULL;
    /* A reused record may still be among the suspects, so its hope is left as it is. */
    if (!parts->join) {
        parts->join = join;
        parts->of_reunion =
            (hope){.explain = explain_reunion, .subject = parts, .section = join->at.section};
    }
    parts->whole = whole;
    parts->incomplete = false;
    kinship_of(self, join, whole)->whole_of = parts;
    return parts;
}

brood *brood_found(throng_agent *self, joiner *join, throng_handle whole)
{
    brood *parts = take_record(self, join, whole);
    if (!parts)
        return NULL;
    item_of(self, whole)->at = &join->at;
    throng_level_add(&join->apart, throng_now(self), 1);
    return parts;
}

void brood_add(throng_agent *self, brood *parts, throng_handle part)
{
    kinship *own = kinship_of(self, parts->join, part);
    own->part_of = parts;
    own->previous = THRONG_NOBODY;
    own->next = parts->abroad;
    if (own->next)
        kinship_of(self, parts->join, own->next)->previous = part;
    parts->abroad = part;
    parts->awaited++;
}

static void strike_off(throng_agent *self, brood *parts, throng_handle part)
{
    const kinship *own = kinship_of(self, parts->join, part);
    *(own->previous ? &kinship_of(self, parts->join, own->previous)->next : &parts->abroad) =
        own->next;
    if (own->next)
        kinship_of(self, parts->join, own->next)->previous = own->previous;
    parts->awaited--;
}

/* Of the parts that changed an attribute, the last to arrive has its way. */
static void gather_attributes(throng_agent *self, const brood *parts)
{
    const joiner *join = parts->join;
    double *own = details_of(self, parts->whole)->attributes;
    for (size_t i = 0; i < join->at.net->attribute_count; i++) {
        for (throng_handle each = parts->arrived; each; each = kinship_of(self, join, each)->next) {
            const double value = details_of(self, each)->attributes[i];
            if (!isnan(value) && value != own[i]) {
                own[i] = value;
                break;
            }
        }
    }
}

static void merge(throng_agent *self, joiner *join, throng_handle part, throng_handle whole)
{
    for (const item_trait *trait = join->at.net->traits; trait; trait = trait->next)
        if (trait->merge)
            trait->merge(self, trait, part, whole);
    throng_tally_add(self, &join->wait, throng_now(self) - item_of(self, part)->entered);
    throng_level_add(&join->length, throng_now(self), -1);
    join->merged++;
    kinship_of(self, join, part)->part_of = NULL;
    station_absorb(self, &join->at, part);
    item_dismiss(self, part);
}

static void reunite(throng_agent *self, brood *parts)
{
    joiner *join = parts->join;
    gather_attributes(self, parts);
    while (parts->arrived) {
        const throng_handle part = parts->arrived;
        parts->arrived = kinship_of(self, join, part)->next;
        merge(self, join, part, parts->whole);
    }
    join->joined++;
    join->incomplete += parts->incomplete;
    station_take_in(self, &join->at, parts->whole);
    if (parts->incomplete && join->incomplete_to)
        item_send_to(self, parts->whole, station_of(join->incomplete_to));
    else
        item_send_on(self, parts->whole);
}

static void conclude(throng_agent *self, brood *parts)
{
    joiner *join = parts->join;
    if (parts->awaited)
        return;
    kinship_of(self, join, parts->whole)->whole_of = NULL;
    throng_level_add(&join->apart, throng_now(self), -1);
    if (parts->arrived) {
        details_of(self, parts->whole)->proxy_at = NULL;
        reunite(self, parts);
    } else {
        join->lost++;
        details_of(self, parts->whole)->proxy_at = &join->at;
        station_tell(self, THRONG_EVENT_GONE, parts->whole, &join->at, &join->at,
                     GONE_OUT_OF_SIGHT);
        item_dismiss(self, parts->whole);
    }
    spares_give_back(&join->broods, parts);
}

void brood_receive(throng_agent *self, brood *parts, throng_handle part)
{
    joiner *join = parts->join;
    strike_off(self, parts, part);
    kinship_of(self, join, part)->next = parts->arrived;
    parts->arrived = part;
    throng_level_add(&join->length, throng_now(self), 1);
    if (parts->awaited && join->at.net->entangled)
        deadlock_suspect(self, join->at.net, &parts->of_reunion);
    conclude(self, parts);
}

static void desert(throng_agent *self, brood *parts, throng_handle part)
{
    joiner *join = parts->join;
    throng_enter(self, join->at.guard);
    strike_off(self, parts, part);
    kinship_of(self, join, part)->part_of = NULL;
    parts->incomplete = true;
    join->missing++;
    conclude(self, parts);
    throng_leave(self, join->at.guard);
}

void brood_lose(throng_agent *self, const item_trait *trait, throng_handle ending)
{
    brood *parts = ((kinship *)trait_of(self, trait, ending))->part_of;
    if (parts)
        desert(self, parts, ending);
}

/* No whole moves while a part is abroad, so the line of descent can be read without locks. */
bool brood_reclaim(throng_agent *self, const joiner *join, throng_handle traveller)
{
    brood *own = kinship_of(self, join, traveller)->part_of;
    brood *outer = own;
    while (outer && outer->join != join)
        outer = kinship_of(self, join, outer->whole)->part_of;
    if (!outer || outer == own)
        return outer;

    /* Its place is booked first, as its leaving may bring all the rest home. */
    throng_enter(self, join->at.guard);
    outer->awaited++;
    throng_leave_quietly(self, join->at.guard);
    desert(self, own, traveller);
    throng_enter(self, join->at.guard);
    outer->awaited--;
    brood_add(self, outer, traveller);
    throng_leave_quietly(self, join->at.guard);
    return true;
}

/* ---- Checkpoints ---- */

/* Returns how many there are. */
static int64_t keep_parts(throng_archive *archive, const char *name, brood *parts,
                          throng_handle *first)
{
    throng_agent *self = throng_archive_self(archive);
    const joiner *join = parts->join;
    keep_chain(archive, name, join->at.items, first, join->trait->offset + offsetof(kinship, next));
    int64_t count = 0;
    for (throng_handle each = *first, previous = THRONG_NOBODY; each; count++) {
        kinship *own = kinship_of(self, join, each);
        own->part_of = parts;
        own->previous = previous;
        previous = each;
        each = own->next;
    }
    return count;
}

static void keep_brood(throng_archive *archive, joiner *join, brood *parts)
{
    throng_handle whole = parts ? parts->whole : THRONG_NOBODY;
    throng_keep_next(archive);
    if (!keep_required_agent(archive, "whole", join->at.items, &whole))
        return;
    parts = parts ? parts : take_record(throng_archive_self(archive), join, whole);
    if (!keep_finds(archive, parts))
        return;
    throng_keep(archive, "incomplete", &parts->incomplete);
    keep_parts(archive, "arrived", parts, &parts->arrived);
    parts->awaited = keep_parts(archive, "abroad", parts, &parts->abroad);
    throng_archive_check(archive, parts->awaited > 0);
}

/* A record that awaits nobody is spare. */
void broods_keep(throng_archive *archive, void *object)
{
    joiner *join = object;
    const spare_records *store = &join->broods;
    station_keep(archive, &join->at);
    size_t count = throng_keep_list(archive, "broods", store->all.count - store->idle.count);
    for (size_t i = 0; !throng_is_restoring(archive) && i < store->all.count; i++)
        if (((const brood *)store->all.items[i])->awaited)
            keep_brood(archive, join, store->all.items[i]);
    for (; throng_is_restoring(archive) && count > 0; count--)
        keep_brood(archive, join, NULL);
    throng_keep_close(archive);
}
