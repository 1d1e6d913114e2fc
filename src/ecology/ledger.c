/* The carbon ledger and the model's other exact invariants. Stocks are summed afresh from every
 * location and creature, never from counters, so a lost update shows. */
#include "ecology/vibilia.h"

#include <inttypes.h>

typedef struct {
    nanograms in_salps, in_vibilia;
    int64_t zooids, amphipods; /* alive */
    int64_t occupants;         /* zooids, free Vibilia and corpses */
    int64_t misplaced;         /* occupants that the grid does not show where and as they are */
    int64_t overdrawn;         /* creatures with a negative stock */
    int64_t riders, carried;   /* on living hosts, by their own word and by the hosts' */
} audit;

static void audit_occupant(throng_agent *self, const salp_sea *sea, throng_handle agent,
                           throng_look look, audit *found)
{
    const throng_place place = *throng_place_of(self, agent);

    found->occupants++;
    found->misplaced += throng_grid_occupant(sea->grid, place) != agent ||
                        throng_grid_look(self, sea->grid, place) != look;
}

static void audit_zooids(throng_agent *self, const salp_category *category, audit *found)
{
    const salp_sea *sea = category->sea;
    throng_cursor cursor = {0};

    for (throng_handle agent; (agent = throng_next_agent(self, category->kind, &cursor));) {
        const zooid *it = throng_state_of(self, agent);
        const nanograms body = throng_stock_get(&it->body);
        const nanograms reserves = throng_stock_get(&it->reserves);
        const bool alive = it->stage != ZOOID_DEAD;

        found->in_salps += body + reserves;
        found->overdrawn += body < 0 || reserves < 0;
        found->zooids += alive;
        found->carried += alive ? it->riders : 0;
        audit_occupant(self, sea, agent, alive ? zooid_look(it, category) : sea->looks.corpse,
                       found);
    }
}

static void audit_vibilia(throng_agent *self, const vibilia_species *species, audit *found)
{
    const salp_sea *sea = species->sea;
    throng_cursor cursor = {0};

    for (throng_handle agent; (agent = throng_next_agent(self, species->kind, &cursor));) {
        const vibilia *her = throng_state_of(self, agent);
        const bool alive = her->stage != VIBILIA_DEAD;

        found->in_vibilia += her->body;
        found->overdrawn += her->body < 0;
        found->amphipods += alive;
        if (her->host == THRONG_NOBODY) {
            audit_occupant(self, sea, agent, alive ? species->looks[her->stage] : sea->looks.corpse,
                           found);
        } else {
            const zooid *host = throng_state_of(self, her->host);
            found->riders += host->stage != ZOOID_DEAD;
        }
    }
}

static audit audit_creatures(throng_agent *self, const salp_sea *sea)
{
    audit found = {0};

    for (int i = 0; i < sea->category_count; i++)
        audit_zooids(self, sea->categories[i], &found);
    if (sea->vibilia)
        audit_vibilia(self, sea->vibilia, &found);
    return found;
}

/* What has entered the sea, less all that is accounted for. */
static nanograms imbalance(throng_agent *self, const salp_sea *sea, nanograms food,
                           const audit *found)
{
    const carbon_ledger *ledger = &sea->ledger;

    return food_supplied(self, sea) + throng_counter_total(self, ledger->imported) - food -
           found->in_salps - found->in_vibilia - throng_counter_total(self, ledger->respired) -
           throng_counter_total(self, ledger->faeces) -
           throng_counter_total(self, ledger->detritus);
}

/* ---- Invariants ---- */

/* Locations that look like one of ours, or that were claimed and never filled. */
static int64_t locations_taken(throng_agent *self, const salp_sea *sea)
{
    int64_t taken = 0;

    for (throng_place place = {0}; place.z < sea->extent->depth; place.z++)
        for (place.y = 0; place.y < sea->extent->height; place.y++)
            for (place.x = 0; place.x < sea->extent->width; place.x++) {
                const throng_look look = throng_grid_look(self, sea->grid, place);
                taken += sea->looks.ours[look] || look == THRONG_CLAIMED;
            }
    /* Land looks claimed. */
    return taken - (int64_t)(sea->extent->locations - sea->extent->water);
}

static void expect(throng_agent *self, const char *what, int64_t actual, int64_t wanted)
{
    if (actual == wanted)
        return;
    if (throng_sim_settings(throng_sim_of(self))->locking.unprotected)
        throng_fail_race(self, "%s is %" PRId64 ", not %" PRId64, what, actual, wanted);
    else
        throng_fail(throng_sim_of(self), THRONG_BROKEN_INVARIANT,
                    "an invariant of the salp model is broken: %s is %" PRId64 ", not %" PRId64
                    "\n  no model file can cause this: please report it, with the model and seed",
                    what, actual, wanted);
}

static void verify(throng_agent *self, const void *object)
{
    const salp_sea *sea = object;
    const nanograms food = food_total(sea);
    const audit found = audit_creatures(self, sea);

    expect(self, "the number of stocks out of range", found.overdrawn + (food < 0), 0);
    expect(self, "the carbon ledger's imbalance in ng", imbalance(self, sea, food, &found), 0);
    expect(self, "the number of creatures that the grid has lost", found.misplaced, 0);
    expect(self, "the number of locations taken", locations_taken(self, sea), found.occupants);
    expect(self, "the number of riders that hosts carry", found.carried, found.riders);
    expect(self, "the count of salps", headcount_total(self, &sea->salps.all.alive), found.zooids);
    if (sea->vibilia)
        expect(self, "the count of Vibilia", headcount_total(self, &sea->vibilia->census.all.alive),
               found.amphipods);
}

/* An unprotected run is audited after each phase, and so stops close to the loss. */
static void verify_so_far(throng_agent *self, void *sea)
{
    verify(self, sea);
}

/* ---- Metrics, in micrograms like the keys. Warm-up restarts none, so they always add up. ---- */

static double micrograms(nanograms carbon)
{
    return (double)carbon / THOUSAND;
}

static double report_imbalance(throng_agent *self, const void *sea)
{
    const audit found = audit_creatures(self, sea);

    return micrograms(imbalance(self, sea, food_total(sea), &found));
}

static double report_supplied(throng_agent *self, const void *sea)
{
    return micrograms(food_supplied(self, sea));
}

static double report_food(throng_agent *self, const void *sea)
{
    (void)self;
    return micrograms(food_total(sea));
}

static double report_salps(throng_agent *self, const void *sea)
{
    return micrograms(audit_creatures(self, sea).in_salps);
}

static double report_vibilia(throng_agent *self, const void *object)
{
    const salp_sea *sea = object;
    audit found = {0};

    if (sea->vibilia)
        audit_vibilia(self, sea->vibilia, &found);
    return micrograms(found.in_vibilia);
}

static const carbon_ledger *ledger_of(const salp_sea *sea)
{
    return &sea->ledger;
}

static double report_imported(throng_agent *self, const void *sea)
{
    return micrograms(throng_counter_total(self, ledger_of(sea)->imported));
}

static double report_respired(throng_agent *self, const void *sea)
{
    return micrograms(throng_counter_total(self, ledger_of(sea)->respired));
}

static double report_faeces(throng_agent *self, const void *sea)
{
    return micrograms(throng_counter_total(self, ledger_of(sea)->faeces));
}

static double report_detritus(throng_agent *self, const void *sea)
{
    return micrograms(throng_counter_total(self, ledger_of(sea)->detritus));
}

#define TERM(term, text)                                                                           \
    {                                                                                              \
        .name = #term, .type = THRONG_METRIC_COMPUTED, .compute = report_##term, .help = (text)    \
    }

const throng_metric_def carbon_metrics[] = {
    TERM(imbalance, "Carbon supplied and imported, less all the other terms: always 0 micrograms."),
    TERM(supplied, "The first food and all renewals, in micrograms of carbon."),
    TERM(imported, "The bodies of founders, in micrograms of carbon."),
    TERM(food, "Food not yet eaten, in micrograms of carbon."),
    TERM(salps, "The bodies and reserves of living zooids, in micrograms of carbon."),
    TERM(vibilia, "The bodies of living Vibilia, in micrograms of carbon."),
    TERM(respired, "Respiration and the overhead of budding chains, in micrograms of carbon."),
    TERM(faeces, "What was eaten but not assimilated, in micrograms of carbon."),
    TERM(detritus, "The bodies and reserves of the dead, in micrograms of carbon."),
    {0}};

bool ledger_open(throng_sim *sim, salp_sea *sea)
{
    static const throng_entity_def entity = {.metrics = carbon_metrics, .verify = verify};
    static const throng_entity_def wary = {.metrics = carbon_metrics, .settle = verify_so_far};

    sea->ledger.renewed = throng_counter_add(sim);
    sea->ledger.imported = throng_counter_add(sim);
    sea->ledger.respired = throng_counter_add(sim);
    sea->ledger.faeces = throng_counter_add(sim);
    sea->ledger.detritus = throng_counter_add(sim);
    return throng_entity_add(sim, "carbon", throng_offer_races(sim) ? &wary : &entity, sea, NULL);
}
