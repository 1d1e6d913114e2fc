/* Who gets units that come free: of the items that can have all they ask, the best standing. */
#include "network/resource.h"

static int64_t free_units(const resource *stock)
{
    return throng_level_value(&stock->available);
}

static claim *first_unmet(const demand *asked)
{
    for (size_t i = 0; i < asked->claim_count; i++)
        if (asked->claims[i].wanted.units > free_units(asked->claims[i].wanted.of))
            return &asked->claims[i];
    return NULL;
}

bool demand_is_met(const demand *asked)
{
    return !first_unmet(asked);
}

void demand_file_under(demand *asked, claim *unmet)
{
    if (unmet != asked->filed)
        contest_enter(&asked->filed->wanted.of->waiting, asked->filed->seat, CONTEST_EMPTY);
    asked->filed = unmet;
    contest_enter(&unmet->wanted.of->waiting, unmet->seat, contest_winner(&asked->heads).key);
}

void demand_nominate(seize *asking, lineup_key standing)
{
    demand *asked = asking->demand;
    contest_enter(&asked->heads, asking->seat, standing);
    /* A demand that lacks nothing is being served, and stays where pool_allot found it. */
    claim *unmet = first_unmet(asked);
    demand_file_under(asked, unmet ? unmet : asked->filed);
}

static OUT_OF_LINE contestant best_up_to(const resource *stock, int64_t units)
{
    size_t low = 0;
    for (size_t high = stock->claim_count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (stock->claims[middle]->wanted.units <= units)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? contest_winner_below(&stock->waiting, low) : (contestant){.key = CONTEST_EMPTY};
}

/* Of the demands filed under a resource, the best for which it has enough. */
static HOT contestant best_within_reach(const resource *stock)
{
    const int64_t units = free_units(stock);
    const contestant best = contest_winner(&stock->waiting);
    if (units == 0 || contest_key_is_empty(best.key))
        return (contestant){.key = CONTEST_EMPTY};
    return stock->claims[best.seat]->wanted.units <= units ? best : best_up_to(stock, units);
}

void resource_recount(throng_agent *self, resource *stock, int64_t taken)
{
    const throng_time now = throng_now(self);
    level_move_to(&stock->in_use, now, throng_level_value(&stock->in_use) + taken);
    const int64_t left = throng_level_value(&stock->capacity) - throng_level_value(&stock->in_use);
    level_move_to(&stock->available, now, left > 0 ? left : 0);
    if (UNLIKELY(stock->lookouts))
        throng_lookouts_alert(stock->lookouts);
    if (taken <= 0 && !contest_key_is_empty(contest_winner(&stock->waiting).key))
        contest_enter(&stock->pool->freed, stock->seat, best_within_reach(stock).key);
}

/* Serving one demand may put others out of reach, so a key in `freed` can be too good. It is
 * corrected when it comes first. */
void pool_allot(throng_agent *self, resource_pool *pool)
{
    pool->allotting = true;
    for (contestant first; !contest_key_is_empty((first = contest_winner(&pool->freed)).key);) {
        const resource *stock = pool->members[first.seat];
        contestant best = best_within_reach(stock);
        if (contest_keys_equal(best.key, first.key)) {
            demand *asked = stock->claims[best.seat]->by;
            claim *unmet = first_unmet(asked);
            if (unmet)
                demand_file_under(asked, unmet);
            else
                seize_serve(self, asked->seizes[contest_winner(&asked->heads).seat]);
            best = best_within_reach(stock);
        }
        contest_enter(&pool->freed, first.seat, best.key);
    }
    pool->allotting = false;
}
