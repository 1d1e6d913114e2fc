/* The sea's food: laid out among the obstacles, grazed by zooids, and renewed until exhausted. */
#include "base/compiler.h"
#include "ecology/creature.h"
#include "ecology/pasture.h"

#include <math.h>
#include <stdio.h>

/* ---- Grazing ---- */

/* food * filtered / volume, rounded down, without a division. The product is below 2^63, so the
 * estimate is short by at most one. */
static nanograms food_in(const food_rules *pasture, nanograms food, int64_t filtered)
{
    const uint64_t product = (uint64_t)(food * filtered);
    const uint64_t volume = (uint64_t)pasture->millilitres;
    const uint64_t estimate = (uint64_t)(((throng_wide)product * pasture->per_millilitre) >> 64);

    return (nanograms)(estimate + (product - estimate * volume >= volume));
}

/* Under the location's guard. */
static OUT_OF_LINE nanograms exhaust_forced(const salp_sea *sea, const throng_stock *stock,
                                            nanograms food, nanograms eaten)
{
    throng_stock *full = &sea->full_at[stock - sea->food];

    if (eaten < food &&
        food - eaten >= portion(greater(throng_stock_get(full), 0), sea->pasture.exhaust_level))
        return eaten;
    throng_stock_set(full, NEVER_FULL);
    return food;
}

HOT nanograms food_graze(throng_agent *self, const salp_sea *sea, throng_place place,
                         int64_t millilitres)
{
    const food_rules *pasture = &sea->pasture;
    throng_stock *stock = food_at(sea, place);

    const nanograms food = throng_grid_begin_update(self, sea->grid, place, stock);
    if (food <= 0) {
        throng_grid_skip_update(self, sea->grid, place);
        return 0;
    }
    nanograms eaten = food_in(pasture, food, lesser(millilitres, pasture->millilitres));
    if (food - eaten < pasture->exhausted_below)
        eaten = UNLIKELY(sea->full_at) ? exhaust_forced(sea, stock, food, eaten) : food;
    if (eaten == food)
        throng_count(self, sea->exhausted, 1);
    throng_grid_end_update(self, sea->grid, place, stock, food, food - eaten);
    return eaten;
}

/* ---- Renewal ---- */

typedef struct {
    throng_time wait;   /* from this turn to the next renewal */
    nanograms supplied; /* so far; on `realtime` the ledger's own figure lags */
} renewal;

static nanograms refill(throng_agent *self, const salp_sea *sea, throng_place place,
                        throng_stock *stock)
{
    const nanograms food = throng_grid_begin_update(self, sea->grid, place, stock);
    const nanograms added = food > 0 ? sea->pasture.full - food : 0;
    if (added > 0)
        throng_grid_end_update(self, sea->grid, place, stock, food, sea->pasture.full);
    else
        throng_grid_skip_update(self, sea->grid, place);
    return added;
}

static nanograms refill_row(throng_agent *self, const salp_sea *sea, int32_t j, int32_t layer)
{
    throng_place place = pasture_place(&sea->pasture, 0, j, layer);
    const int32_t end = place.x + sea->pasture.width;
    nanograms added = 0;

    if (sea->pasture.is_forced) {
        for (; place.x < end; place.x++)
            added +=
                throng_grid_is_water(sea->grid, place) ? food_forced_refill(self, sea, place) : 0;
        return added;
    }
    for (throng_stock *stock = food_at(sea, place); place.x < end; place.x++)
        added += refill(self, sea, place, stock++);
    return added;
}

static void renew(throng_agent *self, const salp_sea *sea, renewal *me)
{
    const food_rules *pasture = &sea->pasture;
    nanograms added = 0;

    if (me->supplied > MOST_CARBON - (pasture->is_forced ? MOST_CARBON / 2 : sea->ledger.stocked)) {
        throng_section_error(sea->section, "chlorophyll",
                             "more food has been supplied than the carbon ledger can count\n"
                             "  shorten the run, or lower chlorophyll, volume or the food area");
        return;
    }
    for (int32_t layer = 0; layer < sea->extent->depth; layer++)
        for (int32_t j = 0; j < pasture->height; j++)
            added += refill_row(self, sea, j, layer);
    me->supplied += added;
    throng_count(self, sea->ledger.renewed, added);
}

static bool salps_are_extinct(throng_agent *self, const salp_sea *sea)
{
    return throng_counter_total(self, sea->landed) == sea->parties &&
           headcount_total(self, &sea->salps.all.alive) == 0;
}

/* A run without `until` ends when nothing is left to happen, so there the renewal looks daily for
 * anyone left to feed. */
static throng_wait renewal_turn(throng_agent *self)
{
    const salp_sea *sea = throng_shared(self);
    renewal *me = throng_state(self);
    const bool open_ended = throng_sim_settings(throng_sim_of(self))->until == THRONG_NEVER;

    if (open_ended && salps_are_extinct(self, sea))
        return throng_end();
    if (me->wait == 0) {
        renew(self, sea, me);
        me->wait = sea->pasture.renew_period;
    }
    const throng_time rest = open_ended ? sea->day : me->wait;
    me->wait -= rest;
    return throng_sleep(self, rest);
}

/* ---- The start ---- */

static void scatter_obstacles(throng_agent *self, const salp_sea *sea, throng_stream *stream)
{
    for (size_t i = 0; i < sea->extent->locations; i++) {
        if (!by_chance(stream, sea->obstacles))
            continue;
        const throng_place place = throng_grid_place(sea->grid, i);
        if (!throng_grid_is_reserved(sea->grid, place) && throng_grid_claim(self, sea->grid, place))
            throng_grid_put(self, sea->grid, place, THRONG_NOBODY, sea->looks.obstacle);
    }
}

static bool is_obstacle(throng_agent *self, const salp_sea *sea, throng_place place)
{
    return sea->obstacles > 0 && throng_grid_look(self, sea->grid, place) == sea->looks.obstacle;
}

static void lay_food(throng_agent *self, salp_sea *sea, int32_t layer, throng_stream *stream)
{
    const food_rules pasture = sea->pasture;
    const bool is_open = sea->obstacles == 0 && sea->extent->water == sea->extent->locations;
    nanograms stocked = 0;

    for (int32_t j = 0; j < pasture.height; j++) {
        throng_stock *row = food_at(sea, pasture_place(&pasture, 0, j, layer));
        for (int32_t i = 0; i < pasture.width; i++) {
            const throng_place place = pasture_place(&pasture, i, j, layer);
            if (!bears_food(sea, i, j, layer) ||
                (!is_open &&
                 (!throng_grid_is_water(sea->grid, place) || is_obstacle(self, sea, place))))
                continue;
            nanograms full = pasture.full;
            if (pasture.is_forced) {
                full = food_forced_full(self, sea, stream, place);
                throng_stock_set(&sea->full_at[&row[i] - sea->food], full);
            }
            throng_stock_set(&row[i], full);
            stocked += full;
        }
    }
    sea->ledger.stocked += stocked;
}

static void start(throng_agent *self, void *object)
{
    salp_sea *sea = object;
    const throng_key key =
        throng_key_of_name(throng_sim_settings(throng_sim_of(self))->seed, "sea");
    throng_stream stream = throng_stream_from(key);

    if (sea->obstacles > 0)
        scatter_obstacles(self, sea, &stream);
    for (size_t i = 0; sea->full_at && i < sea->extent->locations; i++)
        throng_stock_set(&sea->full_at[i], NEVER_FULL);
    for (int32_t layer = 0; layer < sea->extent->depth; layer++)
        lay_food(self, sea, layer, &stream);

    const throng_handle agent = throng_spawn(self, sea->renewal, throng_key_of_child(key, 0));
    if (agent == THRONG_NOBODY)
        return;
    renewal *its = throng_state_of(self, agent);
    *its = (renewal){.wait = sea->pasture.renew_lag, .supplied = sea->ledger.stocked};
    *throng_place_of(self, agent) = (throng_place){0};
    throng_release(self, agent, throng_sleep(self, 0));
}

/* ---- Checkpoints ---- */

static void keep(throng_archive *archive, void *object)
{
    salp_sea *sea = object;

    throng_keep_array(archive, "food", sea->food, sea->extent->locations, sizeof *sea->food);
    if (sea->full_at)
        throng_keep_array(archive, "full_at", sea->full_at, sea->extent->locations,
                          sizeof *sea->full_at);
    throng_keep(archive, "exhausted", &sea->exhausted);
    throng_keep(archive, "landed", &sea->landed);
    throng_keep(archive, "stocked", &sea->ledger.stocked);
    throng_keep(archive, "renewed", &sea->ledger.renewed);
    throng_keep(archive, "imported", &sea->ledger.imported);
    throng_keep(archive, "respired", &sea->ledger.respired);
    throng_keep(archive, "faeces", &sea->ledger.faeces);
    throng_keep(archive, "detritus", &sea->ledger.detritus);
}

static void keep_renewal(throng_archive *archive, throng_handle agent, void *state)
{
    renewal *its = state;

    (void)agent;
    throng_keep(archive, "wait", &its->wait);
    throng_keep(archive, "supplied", &its->supplied);
}

/* ---- Reports ---- */

nanograms food_supplied(throng_agent *self, const salp_sea *sea)
{
    return sea->ledger.stocked + throng_counter_total(self, sea->ledger.renewed);
}

nanograms food_total(const salp_sea *sea)
{
    const food_rules *pasture = &sea->pasture;
    nanograms total = 0;

    for (size_t i = 0; i < sea->extent->locations; i++) {
        const nanograms food = throng_stock_get(&sea->food[i]);
        if (food < 0 || food > pasture->full)
            return -1;
        total += food;
    }
    return total;
}

static double food_left(throng_agent *self, const void *object)
{
    const salp_sea *sea = object;

    (void)self;
    return sea->ledger.stocked > 0 ? (double)food_total(sea) / (double)sea->ledger.stocked : NAN;
}

static double exhausted(throng_agent *self, const void *object)
{
    const salp_sea *sea = object;

    return (double)throng_counter_total(self, sea->exhausted);
}

const throng_metric_def sea_metrics[] = {{.name = "food_fraction",
                                          .type = THRONG_METRIC_COMPUTED,
                                          .compute = food_left,
                                          .help = "The food now, as a share of the first food."},
                                         {.name = "exhausted",
                                          .type = THRONG_METRIC_COMPUTED,
                                          .compute = exhausted,
                                          .help = "Locations that have lost their food for good."},
                                         {0}};

bool food_open(throng_sim *sim, salp_sea *sea)
{
    static const throng_entity_def entity = {
        .metrics = sea_metrics, .start = start, .portray = food_portray, .keep = keep};

    sea->food = throng_alloc(sim, sea->extent->locations, sizeof *sea->food);
    if (sea->pasture.is_forced)
        sea->full_at = throng_alloc(sim, sea->extent->locations, sizeof *sea->full_at);
    sea->exhausted = throng_counter_add(sim);
    sea->renewal = throng_kind_add(sim, &(throng_kind_def){.name = "renewal",
                                                           .state_size = sizeof(renewal),
                                                           .step = renewal_turn,
                                                           .keep = keep_renewal,
                                                           .shared = sea,
                                                           .phase = THRONG_PHASE_CAPACITY,
                                                           .lockstep = true,
                                                           .reach = THRONG_UNBOUNDED_REACH});
    char full[32];
    const bool rich = sea->pasture.full >= MILLION;
    snprintf(full, sizeof full, "%.3g %s C",
             (double)sea->pasture.full / (rich ? MILLION : THOUSAND), rich ? "mg" : "µg");
    sea->ground = throng_scenery_add_ground(sim, (throng_ground_def){"food", "0", .high = full});
    return sea->food && (sea->full_at || !sea->pasture.is_forced) && sea->renewal &&
           throng_grid_add_stocks(sea->grid, "the food", sea->food) &&
           throng_entity_add(sim, "sea", &entity, sea, NULL);
}
