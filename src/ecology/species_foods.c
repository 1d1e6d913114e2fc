/* What each stage takes from the grid and leaves on it, as its keys say. */
#include "ecology/species.h"
#include "throng/neighbours.h"

enum { MOST_FOODS = 250 };

static const throng_member *member_for(const throng_family *keys, const throng_section *named)
{
    for (const throng_member *key = keys->items; key && key < keys->items + keys->count; key++)
        if (key->section == named)
            return key;
    return NULL;
}

/* The nearest that is given of: the stage's rule for this food, its rule for all, and the same two
 * of its species. */
static species_rule rule_for(const species_stage *stage, const throng_section *food,
                             const char *key, const species_rule *general, const throng_family *own,
                             const throng_family *shared)
{
    const throng_member *special = member_for(own, food);
    if (!special && giver_of(stage, key) != stage)
        special = member_for(shared, food);
    return special ? rule_of(special->formula, special->key) : *general;
}
#define RULE_FOR(stage, food, key)                                                                 \
    rule_for(stage, food, #key, &(stage)->key, &(stage)->keys.key, &(stage)->kind->all.keys.key)

species_food food_named(const throng_section *named)
{
    species_food food = {.stock = numeric_field_of(named), .section = named};
    if (throng_section_kind_of(named) != &field_kind)
        food.prey = throng_section_object(named);
    else if (!food.stock)
        food.pasture = throng_section_object(named);
    return food;
}

static species_food food_of(const species_stage *stage, const throng_section *named)
{
    species_food food = food_named(named);
    food.gain = RULE_FOR(stage, named, gain);
    food.catch = RULE_FOR(stage, named, catch);
    food.bite = RULE_FOR(stage, named, bite);
    return food;
}

static bool gather_foods(species_stage *stage)
{
    const throng_shares *menu = &stage->keys.eats;
    if (menu->weighted)
        return throng_section_error(stage->section, "eats",
                                    "a food takes no number here\n  list only names, and add a key "
                                    "such as gain.%s = 5",
                                    throng_section_name(menu->items[0].target));
    if (menu->count > MOST_FOODS)
        return throng_section_error(stage->section, "eats",
                                    "there are more than %d foods\n  list fewer", MOST_FOODS);
    stage->foods = stage_allocate(stage, menu->count, sizeof *stage->foods);
    for (; stage->foods && stage->food_count < menu->count; stage->food_count++)
        stage->foods[stage->food_count] = food_of(stage, menu->items[stage->food_count].target);
    return stage->foods;
}

static bool add_trace(species_stage *stage, const throng_member *key)
{
    numeric_field *stock = numeric_field_of(key->section);
    if (!stock)
        return throng_section_error(stage->section, key->key,
                                    "%s is ripe or not, and holds no amount\n"
                                    "  name a field of numbers",
                                    throng_section_name(key->section));
    stage->traces[stage->trace_count++] = (species_trace){stock, rule_of(key->formula, key->key)};
    return true;
}

static bool gather_traces(species_stage *stage)
{
    const throng_family *own = &stage->keys.leaves, *shared = &stage->kind->all.keys.leaves;
    stage->traces = stage_allocate(stage, own->count + shared->count, sizeof *stage->traces);
    bool added = stage->traces;
    for (size_t i = 0; added && i < own->count; i++)
        added = add_trace(stage, &own->items[i]);
    for (size_t i = 0; added && i < shared->count; i++)
        added = member_for(own, shared->items[i].section) || add_trace(stage, &shared->items[i]);
    return added;
}

bool stage_gather_diet(species_stage *stage)
{
    return gather_foods(stage) && gather_traces(stage);
}

/* ---- Once all species are built ---- */

static bool stalk(const species_stage *stage, const species_stage *prey, const char *key)
{
    throng_kind *hunters = stage->kind->kind;
    if (!stage->kind->extent->many)
        return throng_section_error(stage->section, key,
                                    "prey is eaten where the hunter stands, but a location holds "
                                    "only one creature\n  set [grid] occupancy = many");
    for (size_t i = 0; i < prey->part_count; i++)
        if (!throng_herd_expose(prey->parts[i]->herd, hunters) ||
            (!prey->herd && !throng_herd_enumerate(prey->parts[i]->herd)))
            return false;
    return true;
}

bool stage_open_food(const species_stage *stage, const species_food *food, const char *key)
{
    if (food->pasture)
        field_read_by(food->pasture, stage->kind->kind);
    if (food->stock)
        return numeric_field_open_to(food->stock, stage->kind->kind, stage->section, key);
    return !food->prey || stalk(stage, food->prey, key);
}

bool stage_enumerate(const species_stage *stage)
{
    for (size_t i = 0; stage->kind->extent->many && i < stage->part_count; i++)
        if (!throng_herd_enumerate(stage->parts[i]->herd))
            return false;
    return true;
}

static species_staple staple_of(const species_food *food)
{
    return (species_staple){
        food->pasture, food->prey, food->prey ? food->prey->herd : NULL, {0, food->gain.constant}};
}

bool stage_connect(species_stage *stage)
{
    if (stage->food_count > 0)
        stage->staple = staple_of(stage->foods);
    bool open = !stage->counted || stage_enumerate(stage);
    for (size_t i = 0; i < stage->food_count; i++)
        open = open && stage_open_food(stage, &stage->foods[i], "eats");
    for (size_t i = 0; i < stage->trace_count; i++)
        open = open && numeric_field_open_to(stage->traces[i].stock, stage->kind->kind,
                                             stage->section, stage->traces[i].amount.key);
    return open;
}
