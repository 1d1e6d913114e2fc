/* [vibilia]: the amphipods that live on the salps. */
#include "ecology/descriptions.h"
#include "ecology/quantity.h"
#include "ecology/salp_kinds.h"
#include "ecology/vibilia.h"
#include "ecology/vitals.h"

typedef struct {
    int64_t founders;
    double start;
    int64_t jumps, search_radius;
    double ration, assimilation, respiration, mortality;
    int64_t meals;
    double larva_mass, leave_age, leave_mass;
    double adult_age, adult_mass, max_mass, lifespan;
    int64_t brood, larvae_per_chain;
    double host_age;
    migration migration;
    throng_points landing;
    throng_painting at;

    vibilia_species species;
} vibilia_settings;

#define SETTINGS vibilia_settings
static const throng_key_def keys[] = {
    WHOLE_KEY(founders, "16", 0, 1000000, "The full-grown adults that begin the population.",
              .topic = "Founders", .usual_max = 100),
    DAYS_KEY(start, "20 day", 0, "The day on which they arrive.", .topic = "Founders",
             .usual_max = 120),
    LANDING_KEYS,
    WHOLE_KEY(jumps, "8", 0, 1000, "The most jumps, of one location each, in a day.",
              .topic = "Hunting"),
    WHOLE_KEY(search_radius, "10", 1, 1000, "How many locations she sees along each heading.",
              .topic = "Hunting"),
    MIGRATION_KEYS(vibilia_names),
    NUMBER_KEY(ration, NULL, "0.7", 0, 10, "A day's meal, as a share of her body.",
               .topic = "Feeding"),
    SHARE_KEY(assimilation, "0.7", "The share of a meal that she keeps.", .topic = "Feeding"),
    SHARE_KEY(respiration, "0.03", "The share of her body that she respires each day.",
              .topic = "Feeding"),
    SHARE_KEY(mortality, "0.01", "The chance that she dies on any day.", .topic = "Adults",
              .usual_max = 0.2),
    WHOLE_KEY(meals, "4", 1, 1000000, "The meals that she takes from a host before she leaves it.",
              .topic = "Feeding"),
    MASS_KEY(larva_mass, "10 ug", "The carbon in a new larva, which comes from its mother's body.",
             .topic = "Larvae"),
    AGE_KEY(leave_age, "4 day", "The age that a larva needs in order to leave its host.",
            .topic = "Larvae"),
    MASS_KEY(leave_mass, "40 ug", "The carbon that a larva needs in order to leave its host.",
             .topic = "Larvae"),
    AGE_KEY(adult_age, "14 day", "The age that she needs in order to lay.", .topic = "Adults"),
    MASS_KEY(adult_mass, "300 ug", "The carbon that she needs in order to lay.", .topic = "Adults"),
    MASS_KEY(max_mass, "800 ug", "The most carbon in her body.", .topic = "Adults"),
    AGE_KEY(lifespan, "60 day", "The age at which she dies.", .topic = "Adults"),
    WHOLE_KEY(brood, "30", 0, 1000000, "The larvae that she lays in her life.", .topic = "Laying"),
    WHOLE_KEY(larvae_per_chain, "5", 1, 1000,
              "The most larvae that she lays on a chain; an oozooid gets one.", .topic = "Laying"),
    AGE_KEY(host_age, "3 day", "The age that a zooid needs in order to be given larvae.",
            .topic = "Laying"),
    {0}};

static bool read_settings(const throng_section *section, vibilia_settings *settings,
                          vibilia_species *species)
{
    quantity_at_most(section, "larva_mass", settings->larva_mass, "max_mass", settings->max_mass);
    species->jumps = (int32_t)settings->jumps;
    species->search_radius = (int32_t)settings->search_radius;
    species->ration = QUANTITY(share, ration);
    species->assimilation = QUANTITY(share, assimilation);
    species->respiration = QUANTITY(share, respiration);
    species->life.lifespan = QUANTITY(age, lifespan);
    species->life.mortality = QUANTITY(share, mortality);
    species->meals = (int32_t)settings->meals;
    species->larva_mass = QUANTITY(mass, larva_mass);
    species->leave_age = QUANTITY(age, leave_age);
    species->leave_mass = QUANTITY(mass, leave_mass);
    species->adult_age = QUANTITY(age, adult_age);
    species->adult_mass = QUANTITY(mass, adult_mass);
    species->max_mass = QUANTITY(mass, max_mass);
    species->brood = (int32_t)settings->brood;
    species->larvae_per_chain = (int32_t)settings->larvae_per_chain;
    species->founders.size = settings->founders;
    species->founders.day = QUANTITY(days, start);
    species->migration = settings->migration;
    return quantities_accepted(section) &&
           migration_open(section, species->sea, &species->migration) &&
           founders_aim(&species->founders, settings->landing, &settings->at);
}

/* A rider sleeps where she last saw her host, which may move twice before her next turn: after her
 * on the one day, and before her on the next. */
static int32_t reach_of(const vibilia_species *species)
{
    const salp_sea *sea = species->sea;
    int64_t reach = species->jumps + species->search_radius;

    for (int i = 0; i < sea->category_count; i++)
        reach = greater(reach, 2 * sea->categories[i]->stride + sea->place_radius);
    return migration_widen(&species->migration, sea,
                           migration_widen(&species->migration, sea, (int32_t)reach));
}

static bool build(throng_section *section)
{
    throng_sim *sim = throng_section_sim(section);
    vibilia_settings *settings = throng_section_object(section);
    vibilia_species *species = &settings->species;
    salp_sea *sea = sea_of(section);

    if (!sea)
        return false;
    sea->vibilia = species;
    sea->host_age = QUANTITY(age, host_age);
    species->sea = species->census.all.sea = sea;
    species->founders = (founding_party){
        .sea = sea, .section = section, .key = throng_section_key(section), .found = vibilia_found};
    if (!read_settings(section, settings, species))
        return false;

    species->kind = throng_kind_add(sim, &(throng_kind_def){.name = throng_section_name(section),
                                                            .state_size = sizeof(vibilia),
                                                            .step = vibilia_turn,
                                                            .describe = vibilia_describe,
                                                            .keep = vibilia_keep,
                                                            .shared = species,
                                                            .phase = THRONG_PHASE_CREATURES,
                                                            .lockstep = true,
                                                            .reach = reach_of(species),
                                                            .calls_entries = true});
    if (!species->kind)
        return false;
    vibilia_trace(species);
    throng_grid_read_by(sea->grid, species->kind);
    return vibilia_census_open(sim, throng_section_name(section), &species->census) &&
           founders_expect(sim, &species->founders);
}

static void review_mass(const throng_section *section, const char *key, double mass,
                        const char *consequence)
{
    const vibilia_settings *settings = throng_section_object(section);

    if (mass > settings->max_mass)
        throng_section_warn(section, key, "%s\n  lower %s, or raise max_mass", consequence, key);
}

static void review(throng_section *section)
{
    const vibilia_settings *settings = throng_section_object(section);

    founders_review(section, &settings->species.founders);
    review_mass(section, "leave_mass", settings->leave_mass,
                "no larva can grow enough to leave its host");
    review_mass(section, "adult_mass", settings->adult_mass,
                "only the founders can be heavy enough to lay");
    if (settings->adult_age >= settings->lifespan)
        throng_section_warn(section, "adult_age",
                            "Vibilia die of age before they can lay\n"
                            "  lower adult_age, or raise lifespan");
}

const throng_section_kind throng_vibilia_kind = {
    .name = "vibilia",
    .help = "Amphipods, all female, that hunt salps, eat them and leave their larvae on them.",
    .single = true,
    .object_size = sizeof(vibilia_settings),
    .keys = keys,
    .metrics = vibilia_metrics,
    .build = build,
    .review = review,
    .palette = {.heading = "Grid", .starter = "founders = 16", .glyph = "➤", .colour = 0xf0702c}};
