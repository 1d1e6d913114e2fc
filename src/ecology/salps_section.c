/* [salps NAME]: one category of salps. The first of them also makes the sea. */
#include "ecology/appearance.h"
#include "ecology/descriptions.h"
#include "ecology/quantity.h"
#include "ecology/salp_kinds.h"
#include "ecology/vitals.h"

#include <strings.h>

typedef struct {
    int64_t founders;
    double start;
    int64_t stride;
    double clearance, assimilation, respiration, growth, mortality;
    double oozooid_birth_mass, oozooid_max_mass, oozooid_lifespan;
    double first_chain, chain_gap, chain_cost;
    int64_t generations, aggregates;
    double aggregate_birth_mass, aggregate_max_mass, chain_lifespan;
    bool fecundation;
    double receptive, embryo_age;
    migration migration;
    throng_points landing;
    throng_painting at;

    salp_category category;
} salps_settings;

#define SETTINGS salps_settings
static const throng_key_def keys[] = {
    WHOLE_KEY(founders, "8", 0, 1000000, "The newborn oozooids that begin the population.",
              .topic = "Founders", .usual_max = 100),
    DAYS_KEY(start, "0 day", 0, "The day on which they arrive.", .topic = "Founders",
             .usual_max = 120),
    LANDING_KEYS,
    WHOLE_KEY(stride, "1", 1, 10000, "A zooid swims from 1 to this many locations a day.",
              .topic = "Swimming", .usual_max = 40),
    MIGRATION_KEYS(zooid_names),
    NUMBER_KEY(clearance, "mL/ug/day", "20 mL/ug/day", 0, 10000,
               "The water that a zooid filters, for each mass of carbon in its body.",
               .topic = "Feeding and growth"),
    SHARE_KEY(assimilation, "0.64", "The share of its food that a zooid keeps.",
              .topic = "Feeding and growth"),
    SHARE_KEY(respiration, "0.1", "The share of its body that a zooid respires each day.",
              .topic = "Feeding and growth"),
    SHARE_KEY(growth, "0.65", "The share of a day's surplus that goes to the body, not reserves.",
              .topic = "Feeding and growth"),
    SHARE_KEY(mortality, "0.02", "The chance that a zooid dies on any day.",
              .topic = "Feeding and growth", .usual_max = 0.2),
    MASS_KEY(oozooid_birth_mass, "100 ug", "The carbon in a newborn oozooid.", .topic = "Oozooids"),
    MASS_KEY(oozooid_max_mass, "2000 ug", "The most carbon in an oozooid's body.",
             .topic = "Oozooids"),
    AGE_KEY(oozooid_lifespan, "20 day", "The age at which an oozooid dies.", .topic = "Oozooids"),
    AGE_KEY(first_chain, "8 day", "The age from which an oozooid may bud its first chain.",
            .topic = "Budding"),
    AGE_KEY(chain_gap, "2 day", "The least time between two chains of an oozooid.",
            .topic = "Budding"),
    WHOLE_KEY(generations, "3", 0, 255, "The most chains that an oozooid releases.",
              .topic = "Budding"),
    NUMBER_KEY(chain_cost, "ug", "600 ug", 0, 1e8,
               "The reserves that a chain costs, unless its own birth mass is more.",
               .topic = "Budding"),
    WHOLE_KEY(aggregates, "5", 1, 1000, "The aggregates in a chain; each can bear one oozooid.",
              .topic = "Chains", .usual_max = 150),
    MASS_KEY(aggregate_birth_mass, "30 ug", "The carbon in a newborn aggregate.",
             .topic = "Chains"),
    MASS_KEY(aggregate_max_mass, "400 ug", "The most carbon in an aggregate's body.",
             .topic = "Chains"),
    QUANTITY_KEY(THRONG_KEY_FLAG, fecundation, NULL, "no", 0, 0,
                 "Whether a female chain must meet a male chain in order to give birth.",
                 .topic = "Sexual birth"),
    AGE_KEY(receptive, "6 day", "The age up to which a chain can be fertilised.",
            .topic = "Sexual birth"),
    AGE_KEY(embryo_age, "8 day", "The age at which a chain's embryos are ready.",
            .topic = "Sexual birth"),
    AGE_KEY(chain_lifespan, "16 day", "The age at which a chain dies.", .topic = "Chains"),
    {0}};

static void read_forms(const throng_section *section, const salps_settings *settings,
                       salp_category *category)
{
    const millionths mortality = QUANTITY(share, mortality);

    quantity_at_most(section, "oozooid_birth_mass", settings->oozooid_birth_mass,
                     "oozooid_max_mass", settings->oozooid_max_mass);
    quantity_at_most(section, "aggregate_birth_mass", settings->aggregate_birth_mass,
                     "aggregate_max_mass", settings->aggregate_max_mass);
    category->oozooid.birth_mass = QUANTITY(mass, oozooid_birth_mass);
    category->oozooid.max_mass = QUANTITY(mass, oozooid_max_mass);
    category->oozooid.life = (life_table){QUANTITY(age, oozooid_lifespan), mortality};
    category->chain.birth_mass = settings->aggregates * QUANTITY(mass, aggregate_birth_mass);
    category->chain.max_mass = settings->aggregates * QUANTITY(mass, aggregate_max_mass);
    category->chain.life = (life_table){QUANTITY(age, chain_lifespan), mortality};
}

static bool read_settings(const throng_section *section, salps_settings *settings,
                          salp_category *category)
{
    read_forms(section, settings, category);
    category->stride = (int32_t)settings->stride;
    category->clearance = quantity_rounded(section, "clearance", settings->clearance, THOUSAND);
    category->assimilation = QUANTITY(share, assimilation);
    category->respiration = QUANTITY(share, respiration);
    category->growth = QUANTITY(share, growth);
    category->first_chain = QUANTITY(age, first_chain);
    category->chain_gap = QUANTITY(age, chain_gap);
    category->generations = (int32_t)settings->generations;
    category->aggregates = (int32_t)settings->aggregates;
    category->chain_cost = greater(QUANTITY(mass, chain_cost), category->chain.birth_mass);
    category->fecundation = settings->fecundation;
    category->receptive = QUANTITY(age, receptive);
    category->embryo_age = QUANTITY(age, embryo_age);
    category->founders.size = settings->founders;
    category->founders.day = QUANTITY(days, start);
    category->migration = settings->migration;
    return quantities_accepted(section) &&
           migration_open(section, category->sea, &category->migration) &&
           founders_aim(&category->founders, settings->landing, &settings->at);
}

salp_sea *sea_of(const throng_section *section)
{
    const throng_section *first = throng_section_first(section, "salps");

    if (!first) {
        throng_section_error(section, NULL, "the model has no salps\n  add a [salps] section");
        return NULL;
    }
    const salps_settings *settings = throng_section_object(first);
    return settings->category.founders.sea;
}

/* The entities that come before any category's, so that the sea is laid out first. */
static salp_sea *open_sea(const throng_section *first)
{
    throng_sim *sim = throng_section_sim(first);
    salp_sea *sea = sea_create(first);

    if (sea)
        sea->salps.all.sea = sea;
    return sea && food_open(sim, sea) && ledger_open(sim, sea) &&
                   salp_census_open(sim, "salps", &sea->salps)
               ? sea
               : NULL;
}

static bool add_kind(throng_sim *sim, salp_category *category)
{
    const salp_sea *sea = category->sea;
    const int32_t after_moving =
        (int32_t)greater(sea->place_radius, category->fecundation ? sea->sperm_radius : 0);

    category->kind = throng_kind_add(
        sim, &(throng_kind_def){.name = category->name,
                                .state_size = sizeof(zooid),
                                .step = zooid_turn,
                                .answer = host_acknowledge,
                                .describe = zooid_describe,
                                .keep = zooid_keep,
                                .shared = category,
                                .phase = THRONG_PHASE_CREATURES,
                                .lockstep = true,
                                .reach = migration_widen(&category->migration, sea,
                                                         category->stride + after_moving)});
    if (!category->kind)
        return false;
    zooids_trace(category);
    throng_grid_read_by(sea->grid, category->kind);
    throng_kind_reads(category->kind, sea->food, sizeof *sea->food);
    return true;
}

static bool build(throng_section *section)
{
    throng_sim *sim = throng_section_sim(section);
    salps_settings *settings = throng_section_object(section);
    salp_category *category = &settings->category;
    const bool first = section == throng_section_first(section, "salps");
    const bool unnamed = strcasecmp(throng_section_name(section), "salps") == 0;

    if (unnamed && (!first || throng_section_next(section)))
        return throng_section_error(section, NULL,
                                    "the name \"salps\" stands for all categories together\n"
                                    "  give each of them a name, as in [salps A]");
    salp_sea *sea = first ? open_sea(section) : sea_of(section);
    if (!sea)
        return false;
    if (sea->category_count == MOST_CATEGORIES)
        return throng_section_error(section, NULL,
                                    "a model may have %d categories of salps\n  remove this one",
                                    MOST_CATEGORIES);

    sea->categories[sea->category_count++] = category;
    category->sea = category->census.all.sea = sea;
    category->name = throng_section_name(section);
    category->founders = (founding_party){.sea = sea,
                                          .section = section,
                                          .key = throng_section_key(section),
                                          .found = zooid_found,
                                          .category = category};
    return read_settings(section, settings, category) && add_kind(sim, category) &&
           salp_census_open(sim, unnamed ? NULL : category->name, &category->census) &&
           founders_expect(sim, &category->founders);
}

static bool connect(throng_section *section)
{
    const throng_section *amphipods = throng_section_first(section, "vibilia");

    return section != throng_section_first(section, "salps") ||
           appearance_add(throng_section_sim(section), sea_of(section),
                          amphipods ? throng_section_name(amphipods) : NULL);
}

static void review(throng_section *section)
{
    const salps_settings *settings = throng_section_object(section);

    founders_review(section, &settings->category.founders);
    if (settings->first_chain >= settings->oozooid_lifespan)
        throng_section_warn(section, "first_chain",
                            "oozooids die of age before they can bud a chain\n"
                            "  lower first_chain, or raise oozooid_lifespan");
    if (settings->embryo_age >= settings->chain_lifespan)
        throng_section_warn(section, "embryo_age",
                            "chains die of age before they can give birth\n"
                            "  lower embryo_age, or raise chain_lifespan");
}

const throng_section_kind throng_salps_kind = {
    .name = "salps",
    .help =
        "A category of salps, whose oozooids bud chains that bear oozooids. A model may have 8, "
        "and the metrics of `salps` sum them all.",
    .object_size = sizeof(salps_settings),
    .keys = keys,
    .metrics = salp_metrics,
    .build = build,
    .connect = connect,
    .review = review,
    .palette = {.heading = "Grid", .starter = "founders = 8", .glyph = "∞", .colour = 0x56b4e9}};
