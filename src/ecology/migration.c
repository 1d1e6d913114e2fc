/* A day's drift with the current, and vertical migration. */
#include "ecology/migration.h"

#include "ecology/creature.h"
#include "ecology/place_names.h"

#include <math.h>
#include <string.h>

/* ---- The names in a preferred depth ---- */

static double read_age(const throng_meaning *meaning, throng_agent *self, const throng_site *site)
{
    (void)meaning;
    (void)self;
    return (double)((const migrant *)site->creature)->age / THOUSAND;
}

static double read_body(const throng_meaning *meaning, throng_agent *self, const throng_site *site)
{
    (void)meaning;
    (void)self;
    return (double)((const migrant *)site->creature)->body / THOUSAND;
}

static double read_trait(const throng_meaning *meaning, throng_agent *self, const throng_site *site)
{
    (void)self;
    return ((const migrant *)site->creature)->traits >> meaning->detail[0] & 1;
}

/* A list of names has age and body, and then traits in their order, from `first`. */
static void explain(const throng_query *query, const throng_name_info *names, trait first,
                    throng_meaning *meaning)
{
    for (int64_t i = 0; !query->is_call && names[i].name; i++) {
        if (strcmp(query->name, names[i].name) != 0)
            continue;
        *meaning = i == 0   ? (throng_meaning){read_age, .unit = "day"}
                   : i == 1 ? (throng_meaning){read_body, .unit = "ug"}
                            : (throng_meaning){read_trait, .detail = {first + i - 2}};
        meaning->varies_with = THRONG_WITH_STATE;
    }
}

static bool explain_zooid(const throng_query *query, throng_meaning *meaning)
{
    explain(query, zooid_names.names, TRAIT_OOZOOID, meaning);
    return true;
}

static bool explain_vibilia(const throng_query *query, throng_meaning *meaning)
{
    explain(query, vibilia_names.names, TRAIT_ADULT, meaning);
    return true;
}

const throng_vocabulary zooid_names = {
    explain_zooid,
    (const throng_name_info[]){{"age", "The zooid's age, which runs faster in warm water."},
                               {"body", "The carbon in its body."},
                               {"oozooid", "1 if it is solitary, else 0."},
                               {"chain", "1 if it is a chain."},
                               {"female", "1 if it is a chain that has yet to turn male."},
                               {"male", "1 if it is a male chain."},
                               {"reproducing", "1 if it buds or gives birth today."},
                               {0}},
    &place_names};

const throng_vocabulary vibilia_names = {
    explain_vibilia,
    (const throng_name_info[]){{"age", "Her age, which runs faster in warm water."},
                               {"body", "The carbon in her body."},
                               {"adult", "1 if she is mature, else 0."},
                               {"seeking", "1 if she has larvae to lay."},
                               {0}},
    &place_names};

/* ---- Loading ---- */

bool migration_open(const throng_section *section, const salp_sea *sea, migration *rules)
{
    rules->flow = current_of(section);
    rules->applies = rules->flow || sea->extent->depth > 1;
    if (sea->extent->is_open)
        return throng_section_error(
            section, NULL,
            "salps and Vibilia cannot leave by open edges\n"
            "  set [grid] edges = wrap, or make the grid wider than they drift");
    if (rules->vertical_speed > 0 && !rules->preferred_depth)
        return throng_section_error(section, "vertical_speed",
                                    "there is no depth to swim towards\n  add preferred_depth");
    if (rules->preferred_depth && sea->extent->depth == 1)
        throng_section_warn(section, "preferred_depth",
                            "it has no effect, as the grid has one layer\n  raise [grid] depth");
    return true;
}

int32_t migration_widen(const migration *rules, const salp_sea *sea, int32_t reach)
{
    return current_widen(rules->flow, reach, sea->day);
}

/* ---- Moving ---- */

/* Up and down are equally likely, so wanderers spread evenly. */
static int32_t layer_by_chance(throng_agent *self, const salp_sea *sea, int32_t z)
{
    const millionths draw = (millionths)throng_draw_below(throng_random(self), 2 * MILLION);

    return z + (draw < sea->turn) - (draw >= 2 * MILLION - sea->turn);
}

/* A part of a layer a day is that chance of a whole one. */
static int32_t layer_by_choice(throng_agent *self, const salp_sea *sea, const migration *rules,
                               const throng_site *site)
{
    throng_stream *stream = throng_random(self);
    const int32_t wanted = throng_grid_layer_at(
        sea->grid, throng_formula_at(rules->preferred_depth, self, stream, site));
    if (rules->vertical_speed == 0)
        return wanted;
    const double layers = fmin(rules->vertical_speed / sea->extent->layer_thickness, INT16_MAX);
    const int64_t most =
        (int64_t)layers + by_chance(stream, llround((layers - floor(layers)) * MILLION));
    return (int32_t)greater(site->place.z - most, lesser(wanted, site->place.z + most));
}

void migrate(throng_agent *self, const salp_sea *sea, const migration *rules, migrant who)
{
    if (rules->flow)
        current_move(self, rules->flow, sea->day);
    if (sea->extent->depth == 1)
        return;

    const throng_place from = *throng_my_place(self);
    const int32_t goal =
        rules->preferred_depth
            ? layer_by_choice(self, sea, rules, &(throng_site){.place = from, .creature = &who})
            : layer_by_chance(self, sea, from.z);
    throng_place to = from;
    to.z = (int32_t)greater(0, lesser(goal, throng_grid_water_layers(sea->grid, from) - 1));
    while (to.z != from.z && !throng_grid_move(self, sea->grid, to))
        to.z += to.z < from.z ? 1 : -1;
}
