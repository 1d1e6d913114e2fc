/* What a species' formulas can read: a member's own state, and who is around a place. */
#include "base/compiler.h"
#include "ecology/place_names.h"
#include "ecology/species.h"
#include "throng/neighbours.h"

#include <math.h>
#include <string.h>

enum { WIDEST_COUNT = 1000 };

/* ---- Who is around ---- */

HOT int64_t stage_count_near(throng_agent *self, const species_stage *stage, throng_place place,
                             int32_t radius)
{
    species_stage *const *parts = stage->parts;
    if (!parts[0]->herd)
        return throng_grid_count_near(self, stage->kind->grid, place, radius, parts[0]->look,
                                      parts[stage->part_count - 1]->look);
    int64_t count = 0;
    for (size_t i = 0; i < stage->part_count; i++)
        count += throng_herd_count_near(self, parts[i]->herd, place, radius);
    return count;
}

static double read_others(const throng_meaning *meaning, throng_agent *self,
                          const throng_site *site)
{
    const species_stage *stage = meaning->object;
    const int32_t radius = (int32_t)meaning->detail[0];
    const animal_view *it = site->creature;
    const int64_t count = stage_count_near(self, stage, site->place, radius);
    /* Where turns race, the asker may have been eaten just now. */
    const bool includes_asker =
        count > 0 && it->counted_at && (it->stage == stage || &it->kind->all == stage) &&
        throng_grid_steps_between(it->kind->grid, *it->counted_at, site->place) <= radius;
    return (double)(count - includes_asker);
}

static species_stage *stage_named(const throng_query *query, const char *name)
{
    const throng_section *section = throng_query_section(query, name);
    return section ? stage_of(section) : NULL;
}

static void mean_others(const throng_query *query, species_stage *stage, int32_t radius,
                        throng_meaning *meaning)
{
    species_stage *asker = throng_section_object(query->section);
    /* Reach orders the turns, so what is only observed must not widen it. */
    const bool is_observed = query->key->offset == offsetof(species_stage, keys.mean);
    if (!is_observed && !query->key->fixed && radius > asker->widest_count)
        asker->widest_count = radius;
    stage->counted = true;
    *meaning = (throng_meaning){
        .read = read_others, .object = stage, .detail = {radius}, .varies_with = THRONG_WITH_STATE};
}

static bool explain_near(const throng_query *query, throng_meaning *meaning)
{
    if (query->argument_count != 2)
        return throng_query_refuse(query, "near takes a name and a radius\n"
                                          "  write near(NAME, steps), as in near(wolves, 3)");
    species_stage *stage = stage_named(query, throng_query_word(query, 0));
    if (!stage)
        return throng_query_refuse(query,
                                   "near counts a species or a stage, and \"%.60s\" is neither\n"
                                   "  name one, as in near(wolves, 3)",
                                   throng_query_word(query, 0));
    double radius = 0;
    if (!throng_query_number(query, 1, NULL, &radius))
        return false;
    if (!(radius >= 0 && radius <= WIDEST_COUNT) || radius != floor(radius))
        return throng_query_refuse(
            query,
            "%.9g is no radius for near\n"
            "  give a whole number of steps from 0 to %d; for the whole grid, "
            "read %s.count",
            radius, WIDEST_COUNT, throng_query_word(query, 0));
    mean_others(query, stage, (int32_t)radius, meaning);
    return true;
}

/* What is close to no species or stage is left for the fields to answer. */
static bool check_spelling(const throng_query *query, const char *name)
{
    const char *const kinds[] = {species_kind.name, stage_kind.name, NULL};
    throng_suggestion nearest = {.word = name};
    for (const char *const *kind = kinds; *kind; kind++)
        for (const throng_section *each = throng_section_first(query->section, *kind); each;
             each = throng_section_next(each))
            throng_suggest(&nearest, throng_section_name(each));
    return !nearest.best || throng_query_section(query, name) ||
           throng_query_section(query, "here") ||
           throng_query_refuse(query, "nothing is called \"%.60s\"\n  did you mean \"here.%s\"?",
                               name, nearest.best);
}

static bool explain_habitat(const throng_query *query, throng_meaning *meaning)
{
    static const char here[] = "here.";
    if (query->is_call)
        return strcmp(query->name, "near") != 0 || explain_near(query, meaning);
    const bool says_here = strncmp(query->name, here, strlen(here)) == 0;
    species_stage *stage = stage_named(query, query->name + (says_here ? strlen(here) : 0));
    if (stage)
        mean_others(query, stage, 0, meaning);
    return stage || !says_here || check_spelling(query, query->name + strlen(here));
}

const throng_vocabulary habitat_names = {
    explain_habitat,
    (const throng_name_info[]){
        {"near(NAME, steps)", "Other members of a species or a stage within that many steps."},
        {"here.NAME", "Those at the same location; NAME alone means the same."},
        {0}},
    &place_names};

/* ---- A member's own state ---- */

typedef enum { OWN_AGE, OWN_STAGE_AGE, OWN_ENERGY, OWN_OFFSPRING } own_name;

static const throng_name_info own_names[] = {
    [OWN_AGE] = {"age", "The time since the member's birth."},
    [OWN_STAGE_AGE] = {"stage_age", "The time since it entered its stage."},
    [OWN_ENERGY] = {"energy", "Its energy."},
    [OWN_OFFSPRING] = {"offspring", "How many it has borne."},
    {0}};

static double read_own(const throng_meaning *meaning, throng_agent *self, const throng_site *site)
{
    (void)self;
    const animal_view *it = site->creature;
    const animal *me = it->me;
    switch ((own_name)meaning->detail[0]) {
    case OWN_AGE:
        return me->age;
    case OWN_STAGE_AGE:
        return stage_is_whole(it->stage) ? me->age : me->stage_age;
    case OWN_ENERGY:
        return me->energy;
    case OWN_OFFSPRING:
        break;
    }
    return me->offspring;
}

static bool explain_own(const throng_query *query, throng_meaning *meaning)
{
    for (int name = 0; !query->is_call && own_names[name].name; name++)
        if (strcmp(query->name, own_names[name].name) == 0)
            *meaning = (throng_meaning){.read = read_own,
                                        .detail = {name},
                                        .unit = name <= OWN_STAGE_AGE ? "time" : NULL,
                                        .varies_with = THRONG_WITH_STATE};
    return true;
}

const throng_vocabulary animal_names = {explain_own, own_names, &habitat_names};
