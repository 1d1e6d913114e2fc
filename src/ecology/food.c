/* The sea's food: laid out among the obstacles, grazed by zooids, and renewed until exhausted. */
#include "base/compiler.h"
#include "ecology/creature.h"

#include <math.h>
#include <stdio.h>

static throng_stock *food_at(const salp_sea *sea, throng_place place)
{
    return &sea->food[throng_grid_index(sea->grid, place)];
}

/* Counting i and j from the corner of the food area. */
static throng_place pasture_place(const food_rules *pasture, int32_t i, int32_t j)
{
    return (throng_place){.x = pasture->left + i, .y = pasture->top + j};
}

static bool is_paved_with_food(const food_rules *pasture, int32_t i, int32_t j)
{
    return pasture->pavement == 0 || (i / pasture->pavement + j / pasture->pavement) % 2 == 0;
}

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
        eaten = food;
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

static nanograms refill(throng_agent *self, const salp_sea *sea, throng_place place)
{
    throng_stock *stock = food_at(sea, place);

    const nanograms food = throng_grid_begin_update(self, sea->grid, place, stock);
    const nanograms added = food > 0 ? sea->pasture.full - food : 0;
    if (added > 0)
        throng_grid_end_update(self, sea->grid, place, stock, food, sea->pasture.full);
    else
        throng_grid_skip_update(self, sea->grid, place);
    return added;
}

static void renew(throng_agent *self, const salp_sea *sea, renewal *me)
{
    const food_rules *pasture = &sea->pasture;
    nanograms added = 0;

    if (me->supplied > MOST_CARBON - sea->ledger.stocked) {
        throng_section_error(sea->section, "chlorophyll",
                             "more food has been supplied than the carbon ledger can count\n"
                             "  shorten the run, or lower chlorophyll, volume or the food area");
        return;
    }
    for (int32_t j = 0; j < pasture->height; j++)
        for (int32_t i = 0; i < pasture->width; i++)
            added += refill(self, sea, pasture_place(pasture, i, j));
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
    for (throng_place place = {0}; place.y < sea->extent->height; place.y++)
        for (place.x = 0; place.x < sea->extent->width; place.x++)
            if (by_chance(stream, sea->obstacles) && throng_grid_claim(self, sea->grid, place))
                throng_grid_put(self, sea->grid, place, THRONG_NOBODY, sea->looks.obstacle);
}

static bool is_obstacle(throng_agent *self, const salp_sea *sea, throng_place place)
{
    return sea->obstacles > 0 && throng_grid_look(self, sea->grid, place) == sea->looks.obstacle;
}

static void lay_food(throng_agent *self, salp_sea *sea)
{
    const food_rules *pasture = &sea->pasture;

    for (int32_t j = 0; j < pasture->height; j++)
        for (int32_t i = 0; i < pasture->width; i++) {
            const throng_place place = pasture_place(pasture, i, j);
            if (!is_paved_with_food(pasture, i, j) || is_obstacle(self, sea, place))
                continue;
            throng_stock_set(food_at(sea, place), pasture->full);
            sea->ledger.stocked += pasture->full;
        }
}

static void start(throng_agent *self, void *object)
{
    salp_sea *sea = object;
    const throng_key key =
        throng_key_of_name(throng_sim_settings(throng_sim_of(self))->seed, "sea");
    throng_stream stream = throng_stream_from(key);

    if (sea->obstacles > 0)
        scatter_obstacles(self, sea, &stream);
    lay_food(self, sea);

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

static void portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const salp_sea *sea = object;
    const food_rules *pasture = &sea->pasture;
    /* In 16.48 fixed point, rounded up so that a full location has the last shade. */
    const int64_t shades_per_nanogram = (INT64_C(254) << 48) / greater(pasture->full, 1) + 1;

    (void)self;
    for (int32_t j = 0; frame->ground_shown == sea->ground && j < pasture->height; j++) {
        const throng_stock *row = food_at(sea, pasture_place(pasture, 0, j));
        for (int32_t i = 0; i < pasture->width; i++)
            if (is_paved_with_food(pasture, i, j))
                throng_paint_ground(
                    frame, pasture_place(pasture, i, j),
                    (uint8_t)(1 + (throng_stock_get(&row[i]) * shades_per_nanogram >> 48)));
    }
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
        .metrics = sea_metrics, .start = start, .portray = portray, .keep = keep};

    sea->food = throng_alloc(sim, sea->extent->locations, sizeof *sea->food);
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
    return sea->food && sea->renewal && throng_grid_add_stocks(sea->grid, "the food", sea->food) &&
           throng_entity_add(sim, "sea", &entity, sea, NULL);
}
