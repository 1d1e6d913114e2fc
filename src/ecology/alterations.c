/* Each number has the name and the unit that an inspector shows. */
#include "ecology/alterations.h"

#include "ecology/species.h"
#include "ecology/vibilia.h"
#include "throng/stepping.h"

#include <math.h>

enum { HEAVIEST = 100000 /* ug */, OLDEST = 10000 /* days */ };

/* The difference counts as imported, so the ledger still balances. */
static nanograms altered_carbon(throng_archive *archive, const salp_sea *sea, const char *name,
                                nanograms held)
{
    double wanted = 0;
    if (!throng_is_being_set(archive, (throng_settable){name, "ug", .most = HEAVIEST}, &wanted))
        return held;
    const nanograms amount = llround(wanted * THOUSAND);
    throng_count(throng_archive_self(archive), sea->ledger.imported, amount - held);
    return amount;
}

static bool alter_age(throng_archive *archive, millidays *age)
{
    double days = 0;
    if (!throng_is_being_set(archive, (throng_settable){"age", "day", .most = OLDEST}, &days))
        return false;
    *age = (millidays)lround(days * THOUSAND);
    return true;
}

void zooid_alter(throng_archive *archive, throng_handle agent)
{
    throng_agent *self = throng_archive_self(archive);
    zooid *it = throng_state_of(self, agent);
    if (it->stage == ZOOID_DEAD)
        return;
    const salp_category *category = throng_shared_of(self, agent);
    const salp_sea *sea = category->sea;
    if (alter_age(archive, &it->age)) {
        it->look = zooid_look(it, category);
        throng_grid_show(self, sea->grid, *throng_place_of(self, agent), it->look);
    }
    throng_stock_set(&it->body, altered_carbon(archive, sea, "body", throng_stock_get(&it->body)));
    throng_stock_set(&it->reserves,
                     altered_carbon(archive, sea, "reserves", throng_stock_get(&it->reserves)));
}

void vibilia_alter(throng_archive *archive, throng_handle agent)
{
    throng_agent *self = throng_archive_self(archive);
    vibilia *her = throng_state_of(self, agent);
    if (her->stage == VIBILIA_DEAD)
        return;
    const vibilia_species *kind = throng_shared_of(self, agent);
    alter_age(archive, &her->age);
    her->body = altered_carbon(archive, kind->sea, "body", her->body);
}

static void alter_count(throng_archive *archive, const char *name, const char *unit,
                        uint32_t *count)
{
    double wanted = 0;
    if (throng_is_being_set(archive, (throng_settable){name, unit, 0, INT32_MAX, true}, &wanted))
        *count = (uint32_t)wanted;
}

void animal_alter(throng_archive *archive, throng_handle agent)
{
    animal *it = throng_state_of(throng_archive_self(archive), agent);
    throng_is_being_set(archive, (throng_settable){"energy", .least = -1e100, .most = 1e100},
                        &it->energy);
    alter_count(archive, "age", "time", &it->age);
    alter_count(archive, "offspring", NULL, &it->offspring);
}
