/* Keeping resources, what items hold of them, and whose turn it is at each seize. */
#include "network/attendant.h"
#include "network/resource.h"
#include "network/tending.h"

static throng_kind *rosters_of(const resource *stock)
{
    return ((const resource *)eldest_like(stock->section))->rosters;
}

/* Each learns its holder from that item's hook. */
static void keep_holdings(throng_archive *archive, resource *stock)
{
    size_t count = 0;
    for (const holding *each = stock->holders; each; each = each->next)
        count++;
    holding **link = &stock->holders;
    for (count = throng_keep_list(archive, "holdings", count); count > 0; count--) {
        if (!*link)
            *link =
                spares_take(throng_archive_self(archive), &stock->pool->holdings, sizeof **link);
        holding *each = *link;
        if (!keep_finds(archive, each))
            break;
        each->held.of = stock;
        each->cited = link;
        throng_keep_next(archive);
        throng_keep_landmark(archive, "holding", each);
        throng_keep(archive, "units", &each->held.units);
        throng_archive_check(archive, each->held.units > 0 && each->held.units <= INT32_MAX);
        link = &each->next;
    }
    throng_keep_close(archive);
}

void resource_keep(throng_archive *archive, void *object)
{
    resource *stock = object;
    resource_pool *pool = stock->pool;
    throng_time next_shift = contest_key(&pool->changes, stock->seat).major;
    throng_keep(archive, "deadlocked", &stock->deadlocked);
    throng_keep(archive, "peak", &stock->peak);
    throng_keep(archive, "next_shift", &next_shift);
    keep_holdings(archive, stock);
    if (stock->seat == 0) {
        throng_keep(archive, "stirred", &pool->stirred);
        attendant_keep(archive, "roster", rosters_of(stock), &pool->roster, pool);
    }
    if (!throng_is_restoring(archive))
        return;
    contest_enter(&pool->changes, stock->seat, (lineup_key){next_shift, next_shift});
    stock->held_at_restore = throng_level_value(&stock->in_use);
}

void resource_resume(throng_archive *archive, void *object)
{
    resource *stock = object;
    for (const holding *each = stock->holders; each; each = each->next)
        throng_archive_check(archive, each->holder);
    if (throng_section_changed(stock->section, "capacity") ||
        throng_section_changed(stock->section, "shifts") ||
        throng_section_changed(stock->section, "cycle"))
        resource_renew(throng_archive_self(archive), stock, rosters_of(stock));
}

void seize_keep(throng_archive *archive, void *object)
{
    seize *asking = object;
    demand *asked = asking->demand;
    lineup_key standing = contest_key(&asked->heads, asking->seat);
    line_keep(archive, &asking->row);
    lineup_keep_key(archive, "standing", &standing);
    const size_t lacking = throng_keep_choice(
        archive, "lacking", (size_t)(asked->filed - asked->claims), asked->claim_count);
    if (!throng_is_restoring(archive))
        return;
    contest_enter(&asked->heads, asking->seat, standing);
    demand_file_under(asked, &asked->claims[lacking]);
}

void belongings_keep(throng_archive *archive, const item_trait *trait, throng_handle kept)
{
    belongings *own = trait_of(throng_archive_self(archive), trait, kept);
    const throng_handle holder = throng_is_restoring(archive) ? THRONG_NOBODY : kept;
    lineup_keep_key(archive, "standing", &own->standing);
    size_t count = 0;
    for (const holding *each = own->holdings; each; each = each->next_of_item)
        count++;
    holding **link = &own->holdings;
    for (count = throng_keep_list(archive, "holdings", count); count > 0; count--) {
        throng_keep_next(archive);
        throng_keep_pointer(archive, "holding", "holding", link);
        if (!keep_finds(archive, *link && (*link)->holder == holder))
            break;
        (*link)->holder = kept;
        link = &(*link)->next_of_item;
    }
    throng_keep_close(archive);
}
