/* The sea that salps and Vibilia share: its grid, its food and the ledger of its carbon. */
#ifndef ECOLOGY_SEA_H
#define ECOLOGY_SEA_H

#include "base/compiler.h"
#include "ecology/carbon.h"
#include "ecology/census.h"
#include "throng/grid.h"
#include "throng/vocabulary.h"

typedef struct salp_category salp_category;
typedef struct vibilia_species vibilia_species;

/* Each category takes 20 of the grid's 255 looks. */
enum { MOST_CATEGORIES = 8 };

typedef struct {
    int32_t left, top, width, height;
    int32_t pavement; /* the side of a paving stone, or 0 */
    /* NULL unless food is painted: each location's share of full. The rectangle then bounds it. */
    const int32_t *richness;
    nanograms full;            /* where food is forced: the most that can be counted */
    nanograms exhausted_below; /* where food is forced: INT64_MAX, as each location has its own */
    int64_t millilitres;       /* in a location */
    uint64_t per_millilitre;   /* UINT64_MAX / millilitres */
    throng_time renew_lag, renew_period;

    /* These are needed only if either formula varies, the light is not 1, or richness is uneven. */
    bool is_forced;
    const throng_formula *chlorophyll, *light;
    double carbon_per_chlorophyll, litres;
    millionths exhaust_level;
} food_rules;

/* How much faster than at 15 degrees creatures age and feed, and respire. */
typedef struct {
    thousandths rate, respiration;
} warmth;

enum { COLDEST_SEA = -2, WARMEST_SEA = 40, NEVER_FULL = -1 };

/* All carbon that is not food or alive. Each term only grows, but for `renewed` when the
 * chlorophyll falls. */
typedef struct {
    nanograms stocked; /* the first food */
    throng_counter renewed, imported;
    throng_counter respired, faeces, detritus;
} carbon_ledger;

/* What a look tells the neighbours. Each table is indexed by look. */
typedef struct {
    bool target[THRONG_MAX_LOOKS + 1];  /* a living zooid, without a rider and not Reproducing */
    bool nursery[THRONG_MAX_LOOKS + 1]; /* a target that is old enough to be given larvae */
    bool male[THRONG_MAX_LOOKS + 1];    /* a living Male chain */
    bool ours[THRONG_MAX_LOOKS + 1];    /* a zooid, a Vibilia or a corpse */
    throng_look corpse, obstacle;
} sea_looks;

/* Once the run has begun, only the food and the census's levels change. */
typedef struct salp_sea {
    throng_grid *grid;
    const throng_extent *extent;
    const throng_section *section; /* [sea], or else the first [salps]: where errors point */
    throng_time day;

    throng_stock *food; /* ng at each location, under that location's guard */
    /* NULL unless food is forced. Under the same guards: what was full at the latest renewal, or
     * NEVER_FULL where food never grew or is exhausted. */
    throng_stock *full_at;
    food_rules pasture;
    throng_counter exhausted;
    throng_kind *renewal;
    size_t ground; /* the food, in the scenery */
    carbon_ledger ledger;

    millionths obstacles, turn, lethal;
    warmth warmth;
    warmth *warmths; /* in place of that, for each temperature; NULL if it is constant */
    const throng_formula *temperature;
    int32_t founder_radius, place_radius, sperm_radius;
    throng_time decay;
    millidays host_age;
    sea_looks looks;

    salp_category *categories[MOST_CATEGORIES];
    int category_count;
    salp_census salps;     /* of all categories */
    throng_counter landed; /* parties of founders */
    int parties;
    vibilia_species *vibilia; /* or NULL */
} salp_sea;

extern const throng_metric_def sea_metrics[], carbon_metrics[];

/* Makes the model's sea, from [sea] or from its defaults. NULL after an error. */
salp_sea *sea_create(const throng_section *first_salps);
/* Once [salps] are built. If the model has none: an error on `section`, and NULL. */
salp_sea *sea_of(const throng_section *section);

/* Before the run: these add the entities `sea` and `carbon`. */
bool food_open(throng_sim *sim, salp_sea *sea);
bool ledger_open(throng_sim *sim, salp_sea *sea);

bool sea_set_temperature(throng_sim *sim, salp_sea *sea, const throng_formula *temperature,
                         double q10_rate, double q10_respiration);
const warmth *sea_forced_warmth(throng_agent *self, const salp_sea *sea);

/* Of the water around the running creature. Call outside any lock. */
static inline const warmth *sea_warmth(throng_agent *self, const salp_sea *sea)
{
    return UNLIKELY(sea->warmths) ? sea_forced_warmth(self, sea) : &sea->warmth;
}

/* Where food is forced: what a location can hold now; and its renewal, which returns the change. */
nanograms food_forced_full(throng_agent *self, const salp_sea *sea, throng_stream *stream,
                           throng_place place);
nanograms food_forced_refill(throng_agent *self, const salp_sea *sea, throng_place place);

/* Filters water at a place, and returns the food that was in it. Takes the location's guard. */
nanograms food_graze(throng_agent *self, const salp_sea *sea, throng_place place,
                     int64_t millilitres);
/* The first food and all renewals, as of the latest lockstep phase. */
nanograms food_supplied(throng_agent *self, const salp_sea *sea);

/* At a safepoint: the sum over all locations, or -1 if any is negative or more than full. */
nanograms food_total(const salp_sea *sea);

#endif
