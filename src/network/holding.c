/* What items hold of resources: taking it, returning it, and who stands in the way of a claim. */
#include "network/resource.h"

#include <inttypes.h>

static holding **holdings_of(throng_agent *self, const item_trait *trait, throng_handle holder)
{
    return &((belongings *)trait_of(self, trait, holder))->holdings;
}

void holdings_take(throng_agent *self, const seize *asking, throng_handle taker)
{
    holding **own = holdings_of(self, asking->pool->trait, taker);
    for (size_t i = 0; i < asking->wanted.count; i++) {
        const amount wanted = asking->wanted.items[i];
        resource *stock = wanted.of;
        holding *taken = spares_take(self, &asking->pool->holdings, sizeof *taken);
        if (!taken)
            return;
        *taken = (holding){wanted, taker, *own, stock->holders, &stock->holders};
        if (taken->next)
            taken->next->cited = &taken->next;
        stock->holders = *own = taken;
        stock->seized += wanted.units;
        resource_recount(self, stock, wanted.units);
    }
}

/* Returns units of the holding at `link`, and unlinks it if that is all. */
static void give_back(throng_agent *self, holding **link, int64_t units)
{
    holding *held = *link;
    resource *stock = held->held.of;
    resource_recount(self, stock, -units);
    held->held.units -= units;
    if (held->held.units)
        return;
    *link = held->next_of_item;
    *held->cited = held->next;
    if (held->next)
        held->next->cited = held->cited;
    spares_give_back(&stock->pool->holdings, held);
}

/* Leaves one pool for another; either may be NULL. All that an item returns to a pool is back
 * before any of it is handed out. */
static resource_pool *move_to(throng_agent *self, resource_pool *from, resource_pool *to)
{
    if (from == to)
        return to;
    if (from) {
        from->stirred = throng_now(self);
        pool_allot(self, from);
        throng_leave(self, &from->guard);
    }
    if (to)
        throng_enter(self, &to->guard);
    return to;
}

static COLD void refuse_release(const release *at, amount wanted, int64_t held)
{
    throng_section_error(at->at.section, "resources",
                         "an item is to release %" PRId64 " of %s, but holds %" PRId64 "\n"
                         "  seize it on every way here, or leave out this key to release whatever "
                         "is held; a pack or a part holds only what it seized itself",
                         wanted.units, throng_section_name(wanted.of->section), held);
}

void holdings_return(throng_agent *self, const release *at, throng_handle holder)
{
    resource_pool *pool = NULL;
    for (size_t i = 0; i < at->returned.count; i++) {
        const amount wanted = at->returned.items[i];
        pool = move_to(self, pool, wanted.of->pool);
        int64_t owed = wanted.units;
        for (holding **link = holdings_of(self, at->trait, holder); *link && owed;) {
            const amount held = (*link)->held;
            if (held.of == wanted.of) {
                const int64_t units = held.units < owed ? held.units : owed;
                give_back(self, link, units);
                owed -= units;
            } else {
                link = &(*link)->next_of_item;
            }
        }
        if (owed)
            refuse_release(at, wanted, wanted.units - owed);
    }
    move_to(self, pool, NULL);
}

/* A merge sort, which brings the holdings of each pool together. */
static holding *by_pool(holding *list)
{
    if (!list || !list->next_of_item)
        return list;
    holding *halves[2] = {NULL, NULL};
    for (size_t i = 0; list; i ^= 1) {
        holding *dealt = list;
        list = dealt->next_of_item;
        dealt->next_of_item = halves[i];
        halves[i] = dealt;
    }
    halves[0] = by_pool(halves[0]);
    halves[1] = by_pool(halves[1]);
    holding **end = &list;
    while (halves[0] && halves[1]) {
        holding **first =
            &halves[halves[1]->held.of->pool->index < halves[0]->held.of->pool->index];
        *end = *first;
        end = &(*first)->next_of_item;
        *first = *end;
    }
    *end = halves[0] ? halves[0] : halves[1];
    return list;
}

void holdings_return_all(throng_agent *self, const item_trait *trait, throng_handle holder)
{
    holding **own = holdings_of(self, trait, holder);
    if (!*own)
        return;
    resource_pool *pool = NULL;
    for (*own = by_pool(*own); *own;) {
        pool = move_to(self, pool, (*own)->held.of->pool);
        give_back(self, own, (*own)->held.units);
    }
    move_to(self, pool, NULL);
}

/* `holder` is read only at safepoints, so it changes without the pool's guard. */
void holdings_pass_on(throng_agent *self, const item_trait *trait, throng_handle part,
                      throng_handle whole)
{
    holding **from = holdings_of(self, trait, part);
    holding **to = holdings_of(self, trait, whole);
    while (*from) {
        holding *passed = *from;
        *from = passed->next_of_item;
        passed->holder = whole;
        passed->next_of_item = *to;
        *to = passed;
    }
}

void claim_explain(throng_agent *self, search *inquiry, void *subject)
{
    (void)self;
    const amount wanted = ((const claim *)subject)->wanted;
    const int64_t lacking = wanted.units + throng_level_value(&wanted.of->in_use) - wanted.of->peak;
    search_require(inquiry, lacking > 0 ? lacking : 0);
    for (const holding *each = wanted.of->holders; each && lacking > 0; each = each->next)
        if (!search_offer_item(inquiry, each->holder, each->held.units))
            return;
}
