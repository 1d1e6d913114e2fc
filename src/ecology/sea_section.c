/* [sea]: what all salps and Vibilia have in common. Without the section, its defaults apply. */
#include "ecology/pasture.h"
#include "ecology/place_names.h"
#include "ecology/quantity.h"
#include "ecology/salp_kinds.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <strings.h>

typedef struct {
    int64_t food_width, food_height, pavement;
    const throng_formula *chlorophyll, *light, *temperature;
    double carbon_per_chlorophyll, volume;
    double renew_period, renew_lag, exhaust_level;
    double obstacles;
    double q10_rate, q10_respiration;
    int64_t founder_radius, place_radius, sperm_radius;
    double turn, lethal, decay;
    throng_painting food;
} sea_settings;

#define SETTINGS sea_settings
#define FORCED_KEY(field, unit, usual, low, high, ...)                                             \
    QUANTITY_KEY(THRONG_KEY_FORMULA, field, unit, usual, low, high, __VA_ARGS__,                   \
                 .vocabulary = &place_names)
static const throng_key_def keys[] = {
    WHOLE_KEY(food_width, "120", 0, INT32_MAX,
              "The width of the central area that holds food, in locations; the grid may cut it.",
              .fixed = true, .topic = "Food area"),
    WHOLE_KEY(food_height, "90", 0, INT32_MAX, "The height of that area, in locations.",
              .fixed = true, .topic = "Food area"),
    WHOLE_KEY(pavement, "0", 0, INT32_MAX,
              "If not 0, food lies in a chequerboard of squares this many locations wide.",
              .fixed = true, .topic = "Food area", .usual_max = 40),
    QUANTITY_KEY(THRONG_KEY_TEXT, food, NULL, NULL, 0, 1000,
                 "Food in those rows, whatever that area, as in `food.y10-12 = 3-9, 14: 0.5`; an "
                 "amount multiplies the chlorophyll there.",
                 .fixed = true, .family = THRONG_BY_ROW, .pigment = THRONG_GROUND_PIGMENT),
    FORCED_KEY(chlorophyll, "ug/m3", "1000 ug/m3", 0, 1e6,
               "The chlorophyll a in a location that is full of food; it is read at each renewal.",
               .fixed = true, .topic = "Food"),
    FORCED_KEY(light, NULL, "1", 0, 1,
               "The share of saturating light: a renewal restores this share of the missing food.",
               .fixed = true, .topic = "Food"),
    NUMBER_KEY(carbon_per_chlorophyll, NULL, "50", 0, 1000,
               "The mass of carbon in food, for each mass of chlorophyll.", .fixed = true,
               .topic = "Food"),
    NUMBER_KEY(volume, "L", "60 L", 0.001, 1e6, "The water in one location.", .fixed = true,
               .topic = "Food"),
    DAYS_KEY(renew_period, "5 day", 1, "Food that is not exhausted is made full this often.",
             .topic = "Renewal of food"),
    DAYS_KEY(renew_lag, "0 day", 0, "The day of the first renewal.", .fixed = true,
             .topic = "Renewal of food", .usual_max = 60),
    SHARE_KEY(exhaust_level, "0.3",
              "A location grazed below this share of full loses all its food, for good.",
              .topic = "Renewal of food"),
    SHARE_KEY(obstacles, "0", "The chance that a location is an obstacle.", .fixed = true,
              .topic = "Water"),
    FORCED_KEY(temperature, "degC", "15 degC", COLDEST_SEA, WARMEST_SEA,
               "Of the water; all rates and ages are given for 15 degrees.", .topic = "Water"),
    NUMBER_KEY(q10_rate, NULL, "2", 1, 10,
               "How many times faster creatures age and feed in water 10 degrees warmer.",
               .topic = "Water"),
    NUMBER_KEY(q10_respiration, NULL, "3.45", 1, 10,
               "How many times faster they respire in water 10 degrees warmer.", .topic = "Water"),
    WHOLE_KEY(founder_radius, "20", 0, INT32_MAX,
              "Founders arrive within this many locations of their `landing`.",
              .topic = "Distances"),
    WHOLE_KEY(place_radius, "3", 1, 1000,
              "A newborn, or a Vibilia that leaves a host, needs room within this many locations.",
              .topic = "Distances"),
    WHOLE_KEY(sperm_radius, "10", 1, 1000,
              "With `fecundation`, a male chain fertilises chains within this many locations.",
              .topic = "Distances"),
    SHARE_KEY(turn, "0.2", "The chance of turning by 45 degrees before a move.",
              .topic = "All creatures"),
    SHARE_KEY(lethal, "0.5", "A creature dies when its body is below this share of its peak.",
              .topic = "All creatures"),
    DAYS_KEY(decay, "2 day", 0, "How long a corpse keeps its location.", .topic = "All creatures"),
    {0}};

static void read_food_area(const sea_settings *settings, const throng_extent *extent,
                           food_rules *pasture)
{
    pasture->width = (int32_t)lesser(settings->food_width, extent->width);
    pasture->height = (int32_t)lesser(settings->food_height, extent->height);
    pasture->left = (extent->width - pasture->width) / 2;
    pasture->top = (extent->height - pasture->height) / 2;
    pasture->pavement = (int32_t)settings->pavement;
}

static nanograms constant_full(const throng_section *section, double full, double most,
                               double locations, double litres)
{
    if (full > most)
        throng_section_error(section, "chlorophyll",
                             "%g g of food carbon in each of %.0f locations of %g L is more than "
                             "the model's arithmetic can hold\n"
                             "  lower chlorophyll, carbon_per_chlorophyll, volume or the food area",
                             full * 1e-9, locations, litres);
    else if (full > 0 && full < 100)
        throng_section_error(section, "chlorophyll",
                             "a location would hold %g ng of food carbon, too little to count\n"
                             "  raise chlorophyll or volume until it holds 100 ng, or use 0",
                             full);
    else
        return (nanograms)round(full);
    return 0;
}

static void read_food(const throng_section *section, const sea_settings *settings, int32_t layers,
                      food_rules *pasture)
{
    const double locations = (double)pasture->width * pasture->height * layers;
    double chlorophyll = 0, light = 0;

    pasture->millilitres = quantity_rounded(section, "volume", settings->volume, THOUSAND);
    const double most = fmin(
        (double)MOST_FOOD, (double)MOST_CARBON / fmax((double)pasture->millilitres, 2 * locations));
    const bool is_steady = throng_formula_constant(settings->chlorophyll, &chlorophyll);
    /* ug/m3 times litres gives ng. */
    const nanograms full =
        constant_full(section, chlorophyll * settings->carbon_per_chlorophyll * settings->volume,
                      most, locations, settings->volume);

    pasture->is_forced |=
        !is_steady || !throng_formula_constant(settings->light, &light) || light < 1;
    pasture->full = pasture->is_forced ? (nanograms)most : full;
    pasture->chlorophyll = settings->chlorophyll;
    pasture->light = settings->light;
    pasture->carbon_per_chlorophyll = settings->carbon_per_chlorophyll;
    pasture->litres = settings->volume;
    pasture->exhaust_level = QUANTITY(share, exhaust_level);
    pasture->exhausted_below =
        pasture->is_forced ? INT64_MAX : portion(full, pasture->exhaust_level);
    pasture->per_millilitre = UINT64_MAX / (uint64_t)greater(pasture->millilitres, 1);
    pasture->renew_period = QUANTITY(days, renew_period);
    pasture->renew_lag = QUANTITY(days, renew_lag);
}

static bool read_settings(const throng_section *section, sea_settings *settings, salp_sea *sea)
{
    read_food_area(settings, sea->extent, &sea->pasture);
    if (!pasture_paint(sea, &settings->food))
        return false;
    read_food(section, settings, sea->extent->depth, &sea->pasture);
    sea->obstacles = QUANTITY(share, obstacles);
    sea->founder_radius = (int32_t)settings->founder_radius;
    sea->place_radius = (int32_t)settings->place_radius;
    sea->sperm_radius = (int32_t)settings->sperm_radius;
    sea->turn = QUANTITY(share, turn);
    sea->lethal = QUANTITY(share, lethal);
    sea->decay = QUANTITY(days, decay);
    return quantities_accepted(section) &&
           sea_set_temperature(throng_section_sim(section), sea, settings->temperature,
                               settings->q10_rate, settings->q10_respiration);
}

static throng_grid *suitable_grid(const throng_section *salps)
{
    const char *unit = throng_sim_settings(throng_section_sim(salps))->time_unit;

    if (strcmp(unit, "day") != 0) {
        throng_section_error(salps, NULL,
                             "salps live by the day, but the model's time unit is %s\n"
                             "  put `time_unit = day` in [run]",
                             unit);
        return NULL;
    }
    throng_grid *grid = throng_grid_of(salps);
    if (grid && throng_grid_extent(grid)->many) {
        throng_section_error(throng_section_first(salps, "grid"), "occupancy",
                             "salps need a location each\n  remove this key, or the [salps]");
        return NULL;
    }
    return grid;
}

/* The results have entities of these names, whether or not a section does. */
static bool takes_our_name(const throng_section *section)
{
    const char *name = throng_section_name(section);

    return strcasecmp(name, throng_section_kind_of(section)->name) != 0 &&
           (strcasecmp(name, "salps") == 0 || strcasecmp(name, "sea") == 0 ||
            strcasecmp(name, "carbon") == 0);
}

static bool names_are_free(const throng_section *salps)
{
    for (const throng_section_kind *const *kind = throng_builtin_kinds(); *kind; kind++)
        for (const throng_section *section = throng_section_first(salps, (*kind)->name); section;
             section = throng_section_next(section))
            if (takes_our_name(section))
                return throng_section_error(section, NULL,
                                            "in a model with salps, the results already use the "
                                            "name \"%s\"\n  give this section another",
                                            throng_section_name(section));
    return true;
}

salp_sea *sea_create(const throng_section *first_salps)
{
    throng_sim *sim = throng_section_sim(first_salps);
    const throng_section *own = throng_section_first(first_salps, "sea");
    throng_grid *grid = suitable_grid(first_salps);
    salp_sea *sea = grid && names_are_free(first_salps) ? throng_alloc(sim, 1, sizeof *sea) : NULL;
    sea_settings defaults = {0};

    if (!sea || (!own && !throng_section_defaults(first_salps, &throng_sea_kind, &defaults)))
        return NULL;
    sea->grid = grid;
    sea->extent = throng_grid_extent(grid);
    sea->section = own ? own : first_salps;
    sea->day = throng_sim_settings(sim)->ticks_per_unit;
    sea->landed = throng_counter_add(sim);
    return read_settings(sea->section, own ? throng_section_object(own) : &defaults, sea) ? sea
                                                                                          : NULL;
}

static bool build(throng_section *section)
{
    sea_settings *settings = throng_section_object(section);
    const salp_sea *sea = sea_of(section);

    if (sea)
        settings->food.work.ground = sea->ground;
    return sea != NULL;
}

static void review_side(const throng_section *section, const char *key, int64_t wanted,
                        int32_t fitted)
{
    if (wanted > fitted && throng_section_has(section, key))
        throng_section_warn(section, key,
                            "the grid cuts the food area from %" PRId64 " locations to %" PRId32
                            "\n  enlarge the grid, or lower this",
                            wanted, fitted);
}

static void review(throng_section *section)
{
    const sea_settings *settings = throng_section_object(section);
    const throng_extent *extent = sea_of(section)->extent;

    review_side(section, "food_width", settings->food_width, extent->width);
    review_side(section, "food_height", settings->food_height, extent->height);
}

const throng_section_kind throng_sea_kind = {
    .name = "sea",
    .help = "The food, temperature and rules that all salps and Vibilia share; it may be left out.",
    .single = true,
    .object_size = sizeof(sea_settings),
    .keys = keys,
    .metrics = sea_metrics,
    .companion = {"carbon", carbon_metrics},
    .build = build,
    .review = review,
    .palette = {.heading = "Grid", .glyph = "≋", .colour = 0x4fb39a}};
