/* Before the run: sorts resources into pools, and seizes into demands. */
#include "network/resource.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define ORDER_OF(left, right) (((left) > (right)) - ((left) < (right)))

static throng_section *first_seize(const throng_section *any)
{
    return throng_section_first(any, throng_seize_kind.name);
}

/* ---- Pools ---- */

static resource *leader_of(resource *stock)
{
    while (stock->leader != stock)
        stock = stock->leader = stock->leader->leader;
    return stock;
}

static void unite(throng_shares listed)
{
    for (size_t i = 1; i < listed.count; i++)
        leader_of(throng_section_object(listed.items[i].target))->leader =
            leader_of(throng_section_object(listed.items[0].target));
}

static bool seat_members(throng_section *first)
{
    throng_sim *sim = throng_section_sim(first);
    for (const throng_section *each = first; each; each = throng_section_next(each)) {
        resource *stock = throng_section_object(each);
        resource_pool *pool = stock->pool;
        if (stock->seat == 0) {
            pool->members = throng_alloc(sim, pool->member_count, sizeof(resource *));
            if (!pool->members || !contest_build(sim, &pool->freed, pool->member_count) ||
                !contest_build(sim, &pool->changes, pool->member_count))
                return false;
        }
        pool->members[stock->seat] = stock;
    }
    return true;
}

bool pools_form(throng_section *first_resource)
{
    size_t count = 0;
    for (throng_section *each = first_resource; each; each = throng_section_next(each)) {
        resource *stock = throng_section_object(each);
        stock->section = each;
        stock->index = count++;
        stock->leader = stock;
    }
    for (const throng_section *each = first_seize(first_resource); each;
         each = throng_section_next(each))
        unite(((const seize *)throng_section_object(each))->listed);

    for (const throng_section *each = first_resource; each; each = throng_section_next(each)) {
        resource *stock = throng_section_object(each);
        resource *leader = leader_of(stock);
        if (!leader->pool) {
            leader->pool = throng_alloc(throng_section_sim(each), 1, sizeof(resource_pool));
            if (!leader->pool)
                return false;
            throng_protected_init(&leader->pool->guard, THRONG_RANK_STATION);
            leader->pool->index = stock->index;
            leader->pool->trait = &((resource *)throng_section_object(first_resource))->trait;
        }
        stock->pool = leader->pool;
        stock->seat = stock->pool->member_count++;
    }
    return seat_members(first_resource);
}

/* ---- Amounts ---- */

static int by_resource(const void *left, const void *right)
{
    const resource *a = ((const amount *)left)->of;
    const resource *b = ((const amount *)right)->of;
    return a->pool == b->pool ? ORDER_OF(a->index, b->index)
                              : ORDER_OF(a->pool->index, b->pool->index);
}

static bool all_exist(const throng_section *user, amounts named)
{
    for (const amount *each = named.items; each < named.items + named.count; each++)
        if (each->units > each->of->greatest)
            return throng_section_error(user, "resources",
                                        "it names %" PRId64 " of %s, which never has more than "
                                        "%" PRId64 "\n  name fewer, or raise that capacity",
                                        each->units, throng_section_name(each->of->section),
                                        each->of->greatest);
    return true;
}

bool amounts_build(amounts *built, const station *user, throng_shares listed)
{
    throng_sim *sim = throng_section_sim(user->section);
    amount *all = throng_alloc(sim, listed.count, sizeof *all);
    if (!all)
        return false;
    for (size_t i = 0; i < listed.count; i++) {
        const throng_share named = listed.items[i];
        if (named.share != floor(named.share))
            return throng_section_error(
                user->section, "resources",
                "%g of %s is not a whole number\n  count it in smaller units", named.share,
                throng_section_name(named.target));
        all[i] = (amount){throng_section_object(named.target), (int64_t)named.share};
    }
    qsort(all, listed.count, sizeof *all, by_resource);
    *built = (amounts){all, 0};
    for (size_t i = 0; i < listed.count; i++) {
        if (built->count && all[built->count - 1].of == all[i].of) {
            all[built->count - 1].units += all[i].units;
            continue;
        }
        all[built->count++] = all[i];
        throng_scenery_add_link(
            sim, (throng_link_def){all[i].of->node, user->node, .share = NAN, .shared = true});
    }
    return all_exist(user->section, *built) && !throng_failure(sim);
}

/* ---- Demands ---- */

static int compare_requests(const seize *a, const seize *b)
{
    for (size_t i = 0; i < a->wanted.count && i < b->wanted.count; i++) {
        const amount *x = &a->wanted.items[i];
        const amount *y = &b->wanted.items[i];
        if (x->of != y->of)
            return by_resource(x, y);
        if (x->units != y->units)
            return ORDER_OF(x->units, y->units);
    }
    return ORDER_OF(a->wanted.count, b->wanted.count);
}

static int by_request(const void *left, const void *right)
{
    const seize *a = *(seize *const *)left;
    const seize *b = *(seize *const *)right;
    const int order = compare_requests(a, b);
    return order ? order : ORDER_OF(a->row.at.node, b->row.at.node);
}

static int by_units(const void *left, const void *right)
{
    const claim *a = *(claim *const *)left;
    const claim *b = *(claim *const *)right;
    return a->wanted.units != b->wanted.units
               ? ORDER_OF(a->wanted.units, b->wanted.units)
               : ORDER_OF(a->by->seizes[0]->row.at.node, b->by->seizes[0]->row.at.node);
}

static bool demand_form(throng_sim *sim, seize **alike, size_t count)
{
    const amounts wanted = alike[0]->wanted;
    demand *asked = throng_alloc(sim, 1, sizeof *asked);
    claim *claims = throng_alloc(sim, wanted.count, sizeof *claims);
    if (!asked || !claims)
        return false;
    *asked = (demand){claims, wanted.count, alike, .filed = claims};
    for (size_t i = 0; i < wanted.count; i++) {
        resource *stock = wanted.items[i].of;
        claims[i] = (claim){wanted.items[i], asked, .seat = stock->claim_count++,
                            .of_units = {claim_explain, &claims[i], .section = stock->section}};
    }
    for (size_t i = 0; i < count; i++) {
        alike[i]->demand = asked;
        alike[i]->seat = i;
    }
    return contest_build(sim, &asked->heads, count);
}

static bool seat_claims(throng_section *first_resource, seize *const *seizes, size_t count)
{
    throng_sim *sim = throng_section_sim(first_resource);
    for (const throng_section *each = first_resource; each; each = throng_section_next(each)) {
        resource *stock = throng_section_object(each);
        stock->claims = throng_alloc(sim, stock->claim_count, sizeof(claim *));
        if (!stock->claims || !contest_build(sim, &stock->waiting, stock->claim_count))
            return false;
    }
    for (size_t i = 0; i < count; i++) {
        const demand *asked = seizes[i]->demand;
        for (claim *each = asked->claims; each < asked->claims + asked->claim_count; each++)
            each->wanted.of->claims[each->seat] = each;
    }
    for (const throng_section *each = first_resource; each; each = throng_section_next(each)) {
        resource *stock = throng_section_object(each);
        qsort(stock->claims, stock->claim_count, sizeof(claim *), by_units);
        for (size_t i = 0; i < stock->claim_count; i++)
            stock->claims[i]->seat = i;
    }
    return true;
}

bool demands_form(throng_section *first_resource)
{
    throng_sim *sim = throng_section_sim(first_resource);
    size_t count = 0;
    const throng_section *each = first_seize(first_resource);
    for (; each; each = throng_section_next(each))
        count++;
    seize **seizes = throng_alloc(sim, count, sizeof(seize *));
    if (!seizes)
        return false;
    each = first_seize(first_resource);
    for (size_t i = 0; i < count; i++, each = throng_section_next(each))
        seizes[i] = throng_section_object(each);
    qsort(seizes, count, sizeof(seize *), by_request);

    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_requests(seizes[first], seizes[end]) == 0)
            end++;
        if (!demand_form(sim, seizes + first, end - first))
            return false;
    }
    return seat_claims(first_resource, seizes, count);
}
