/* The [species] section: its keys, metrics and invariant. */
#include "base/array.h"
#include "ecology/descriptions.h"
#include "ecology/species.h"

#include <inttypes.h>

enum { MAX_SPECIES = 200 };

static void start(throng_agent *self, void *kind)
{
    species_found(self, kind);
}

static void settle(throng_agent *self, void *object)
{
    species *kind = object;
    throng_level_set(&kind->count, throng_now(self),
                     kind->founded + throng_counter_total(self, kind->births) -
                         throng_counter_total(self, kind->deaths));
}

static void keep(throng_archive *archive, void *object)
{
    species *kind = object;
    throng_keep(archive, "founded", &kind->founded);
}

static void keep_animal(throng_archive *archive, throng_handle agent, void *state)
{
    const species *kind = throng_shared_of(throng_archive_self(archive), agent);
    animal *it = state;
    throng_keep(archive, "offspring", &it->offspring);
    throng_keep(archive, "energy", &it->energy);
    if (kind->herd)
        throng_herd_keep(archive, kind->herd, agent);
}

static int64_t count_on_grid(throng_agent *self, const species *kind)
{
    int64_t count = 0;
    throng_cursor cursor = {0};
    if (kind->herd) {
        while (throng_herd_next(self, kind->herd, &cursor))
            count++;
        return count;
    }
    for (throng_handle each; (each = throng_next_agent(self, kind->kind, &cursor));)
        count += throng_grid_occupant(kind->grid, *throng_place_of(self, each)) == each;
    return count;
}

static void verify(throng_agent *self, const void *object)
{
    const species *kind = object;
    const int64_t counted = throng_level_value(&kind->count);
    const int64_t found = count_on_grid(self, kind);
    if (found != counted)
        throng_fail(throng_sim_of(self), THRONG_BROKEN_INVARIANT,
                    "%s: births and deaths leave %" PRId64 ", but the grid holds %" PRId64 "\n"
                    "  an update of the grid was lost",
                    throng_section_name(kind->section), counted, found);
}

static const throng_metric_def metrics[] = {
    {"count", THRONG_METRIC_LEVEL, offsetof(species, count), NULL, 0, "Members alive."},
    {"births", THRONG_METRIC_COUNTER, offsetof(species, births), NULL, 0,
     "Members born, without the founders."},
    {"deaths", THRONG_METRIC_COUNTER, offsetof(species, deaths), NULL, 0,
     "Members that died or were eaten."},
    {"steps", THRONG_METRIC_COUNTER, offsetof(species, steps), NULL, 0, "Turns taken."},
    {0}};

/* Returns whether the rule is constant. */
static bool fold(species_rule *rule)
{
    if (throng_formula_constant(rule->formula, &rule->constant))
        rule->formula = NULL;
    rule->odds = throng_odds_of(rule->constant);
    return !rule->formula;
}

/* Its rank in the file, once it is known that it fits beside those before it; else -1. */
static int check_room(const throng_section *section, const species *kind)
{
    int rank = 0;
    int64_t founders = kind->founders;
    for (const throng_section *other = throng_section_first(section, species_kind.name);
         other != section; other = throng_section_next(other), rank++)
        founders += ((const species *)throng_section_object(other))->founders;

    const throng_extent *extent = throng_grid_extent(kind->grid);
    const int64_t max_agents = throng_sim_settings(throng_section_sim(section))->max_agents;
    if (rank == MAX_SPECIES)
        throng_section_error(section, NULL, "there are more than %d species\n  merge some",
                             MAX_SPECIES);
    else if (founders > max_agents)
        throng_section_error(section, "count",
                             "%" PRId64 " creatures are more than [run] max_agents, %" PRId64 "\n"
                             "  lower the count, or raise that limit",
                             founders, max_agents);
    else if (!extent->many && (size_t)founders > extent->locations)
        throng_section_error(section, "count",
                             "%" PRId64 " creatures do not fit on %zu locations\n"
                             "  lower the count, enlarge the grid, or set [grid] occupancy = many",
                             founders, extent->locations);
    else
        return rank;
    return -1;
}

static uint32_t colour_for(const throng_section *section, size_t rank)
{
    /* After Okabe and Ito, for colour-blind readers. The salp model takes all of those. */
    static const uint32_t usual[] = {0xF4F1E8, 0xF0762B, 0x56B4E9, 0xF0E442, 0xCC79A7, 0x8C70FF};
    static const uint32_t beside_salps[] = {0x8FE83A, 0xFF3DC8, 0xB5835A, 0x1FAF5A};
    return throng_section_first(section, "salps") ? beside_salps[rank % COUNT_OF(beside_salps)]
                                                  : usual[rank % COUNT_OF(usual)];
}

static bool build(throng_section *section)
{
    static const throng_entity_def entity = {
        .metrics = metrics, .start = start, .settle = settle, .verify = verify, .keep = keep};
    species *kind = throng_section_object(section);
    throng_sim *sim = throng_section_sim(section);
    const char *name = throng_section_name(section);
    kind->section = section;
    kind->grid = throng_grid_of(section);
    const int rank = kind->grid ? check_room(section, kind) : -1;
    if (rank < 0)
        return false;

    species_rule *const rules[] = {&kind->cost, &kind->gain, &kind->mortality, &kind->birth};
    bool fixed = true;
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        fixed &= fold(rules[i]);
    kind->turn_length = throng_sim_settings(sim)->ticks_per_unit;
    kind->births = throng_counter_add(sim);
    kind->deaths = throng_counter_add(sim);
    kind->steps = throng_counter_add(sim);
    const throng_kind_def def = {.name = name,
                                 .state_size = sizeof(animal),
                                 .step = fixed ? animal_turn_by_fixed_rules : animal_turn,
                                 .describe = animal_describe,
                                 .keep = keep_animal,
                                 .shared = kind,
                                 .phase = (throng_phase)(THRONG_PHASE_CREATURES + 1 + rank),
                                 .lockstep = true,
                                 .reach = 2 /* a move, then a birth beside it */};
    kind->kind = throng_kind_add(sim, &def);
    if (!kind->kind || !throng_entity_add(sim, name, &entity, kind, NULL))
        return false;

    const uint32_t colour = colour_for(section, (size_t)rank);
    const bool hunts = kind->eats && throng_section_kind_of(kind->eats) == &species_kind;
    kind->look = throng_scenery_add_look(
        sim,
        (throng_look_def){name, colour, .shape = hunts ? THRONG_SHAPE_DART : THRONG_SHAPE_DISC});
    throng_scenery_add_gauge(sim, name, name, "count", colour, true);
    throng_grid_read_by(kind->grid, kind->kind);
    if (throng_grid_extent(kind->grid)->many)
        kind->herd = throng_herd_add(kind->grid, kind->kind, kind->look);
    return !throng_failure(sim);
}

static bool connect(throng_section *section)
{
    species *kind = throng_section_object(section);
    if (!kind->eats)
        return true;
    if (throng_section_kind_of(kind->eats) == &field_kind) {
        kind->pasture = throng_section_object(kind->eats);
        field_read_by(kind->pasture, kind->kind);
        return true;
    }
    if (!kind->herd)
        return throng_section_error(section, "eats",
                                    "prey is eaten where the hunter stands, but a location holds "
                                    "only one creature\n  set [grid] occupancy = many");
    kind->prey = throng_section_object(kind->eats);
    return throng_herd_expose(kind->prey->herd, kind->kind);
}

/* Whether it starves, or each turn leaves fewer on average, whatever else happens. */
static bool surely_dies_out(const species *kind)
{
    const bool starves = !kind->eats && !kind->cost.formula && kind->cost.constant > 0;
    const double mortality = kind->mortality.formula ? 0 : kind->mortality.constant;
    const double birth = kind->birth.formula ? 1 : kind->birth.constant;
    return kind->founders == 0 || starves || (1 - mortality) * (1 + birth) < 1;
}

static void review(throng_section *section)
{
    const species *kind = throng_section_object(section);
    if (throng_sim_settings(throng_section_sim(section))->until == THRONG_NEVER &&
        !surely_dies_out(kind))
        throng_section_warn(
            section, NULL,
            "it may never die out, and then the run goes on until it is interrupted\n"
            "  set [run] until");
    if (kind->eats && !throng_section_has(section, "gain"))
        throng_section_warn(section, "eats", "a meal brings no energy\n  give a gain");
    if (!kind->eats && throng_section_has(section, "gain"))
        throng_section_warn(section, "gain", "it never eats\n  name a field or species in eats");
}

static const throng_key_def keys[] = {
    {"count", THRONG_KEY_INTEGER, offsetof(species, founders), .fixed = true, .required = true,
     .max = INT32_MAX, .help = "Founders, scattered at random at time 0."},
    {"energy", THRONG_KEY_FORMULA, offsetof(species, energy), .fixed = true, .fallback = "0",
     .help = "A founder's energy; a member dies when its energy falls below 0."},
    {"cost", THRONG_KEY_FORMULA, offsetof(species, cost.formula), .fallback = "0",
     .help = "Energy spent in each turn."},
    {"eats", THRONG_KEY_REFERENCE, offsetof(species, eats), .fixed = true, .words = "field species",
     .help = "What it eats at its location: a ripe field, or one random member of a species."},
    {"gain", THRONG_KEY_FORMULA, offsetof(species, gain.formula), .fallback = "0",
     .help = "Energy from one meal."},
    {"mortality", THRONG_KEY_FORMULA, offsetof(species, mortality.formula), .fallback = "0",
     .max = 1, .help = "The chance of dying in each turn."},
    {"birth", THRONG_KEY_FORMULA, offsetof(species, birth.formula), .fallback = "0", .max = 1,
     .help = "The chance in each turn of splitting its energy with a newborn."},
    {0}};

const throng_section_kind species_kind = {
    .name = "species",
    .help = "Creatures that move, eat, die and breed once each time unit.",
    .object_size = sizeof(species),
    .keys = keys,
    .metrics = metrics,
    .build = build,
    .connect = connect,
    .review = review};
