/* Turns the keys of a species and its stages into the rules that turns follow. */
#include "ecology/species.h"

#include <math.h>
#include <string.h>

species_rule rule_of(const throng_formula *formula, const char *key)
{
    species_rule rule = {formula, .key = formula ? key : NULL};
    if (formula && throng_formula_constant(formula, &rule.constant))
        rule.formula = NULL;
    rule.odds = throng_odds_of(rule.constant);
    return rule;
}

const species_stage *giver_of(const species_stage *stage, const char *key)
{
    return throng_section_has(stage->section, key) ? stage : &stage->kind->all;
}

void *stage_allocate(const species_stage *stage, size_t count, size_t size)
{
    return throng_alloc(throng_section_sim(stage->section), count + 1, size);
}

static void gather_single_rules(species_stage *stage)
{
    for (const throng_key_def *key = stage_keys; key->name; key++) {
        if (key->type != THRONG_KEY_FORMULA || key->family)
            continue;
        const species_stage *giver = giver_of(stage, key->name);
        const species_rule *given = (const species_rule *)((const char *)giver + key->offset);
        *(species_rule *)((char *)stage + key->offset) =
            giver == stage ? rule_of(given->formula, key->name) : *given;
    }
    stage->sight = giver_of(stage, "sight")->sight;
    stage->dispersal = giver_of(stage, "dispersal")->dispersal;
    stage->keys.eats = giver_of(stage, "eats")->keys.eats;
}

/* ---- Deaths and stages ---- */

static bool name_cause(const species_stage *stage, const throng_member *key, census_event *cause)
{
    species *kind = stage->kind;
    size_t at = CENSUS_STARVED;
    while (at < kind->event_count && strcmp(kind->causes[at], key->name) != 0)
        at++;
    if (at < CENSUS_NAMED)
        return throng_section_error(stage->section, key->key,
                                    "deaths_%s is built in\n  give the cause another name",
                                    key->name);
    if (at == CENSUS_EVENTS)
        return throng_section_error(stage->section, key->key,
                                    "the species has more than %d causes of death\n  merge some",
                                    MOST_NAMED_CAUSES);
    kind->causes[at] = key->name;
    kind->event_count += at == kind->event_count;
    *cause = (census_event)at;
    return true;
}

static bool add_perils(species_stage *stage, const throng_family *keys)
{
    for (const throng_member *key = keys->items; key && key < keys->items + keys->count; key++) {
        species_prospect peril = {.chance = rule_of(key->formula, key->key)};
        if (!name_cause(stage, key, &peril.death))
            return false;
        size_t at = 0;
        while (at < stage->peril_count && stage->perils[at].death != peril.death)
            at++;
        stage->perils[at] = peril;
        stage->peril_count += at == stage->peril_count;
    }
    return true;
}

static bool gather_perils(species_stage *stage)
{
    const throng_family *shared = &stage->kind->all.keys.mortality;
    stage->perils =
        stage_allocate(stage, shared->count + stage->keys.mortality.count, sizeof *stage->perils);
    if (!stage->perils)
        return false;
    stage->perils[stage->peril_count++] =
        (species_prospect){stage->mortality, .death = CENSUS_RANDOM};
    return add_perils(stage, shared) && add_perils(stage, &stage->keys.mortality);
}

/* NULL after an error on the key. */
static const species_stage *sibling(const species_stage *stage, const char *key,
                                    const throng_section *named, bool may_be_itself)
{
    const species_stage *other = throng_section_object(named);
    if (other->keys.of != stage->kind->all.section)
        throng_section_error(stage->section, key,
                             "%s is a stage of %s\n  name one that has `of = %s`",
                             throng_section_name(named), throng_section_name(other->keys.of),
                             throng_section_name(stage->kind->all.section));
    else if (other == stage && !may_be_itself)
        throng_section_error(stage->section, key, "a stage cannot lead to itself\n  name another");
    else
        return other;
    return NULL;
}

static bool find_next(species_stage *stage)
{
    const species_stage *all = &stage->kind->all;
    if (stage->keys.next && !stage->lasts.key)
        return throng_section_error(
            stage->section, "next",
            "nothing says when\n  add `lasts`, or write becomes.%s = CHANCE",
            throng_section_name(stage->keys.next));
    if (!stage->lasts.key)
        return true;
    if (!stage->keys.next && stage->rank + 1U == all->part_count)
        return throng_section_error(
            stage->section, "lasts",
            "no stage follows this one\n  name one in `next`; to end a life, "
            "write mortality.old = stage_age >= TIME");
    stage->next = stage->keys.next ? sibling(stage, "next", stage->keys.next, false)
                                   : all->parts[stage->rank + 1];
    return stage->next;
}

static bool gather_passages(species_stage *stage)
{
    const throng_family *keys = &stage->keys.becomes;
    stage->passages = stage_allocate(stage, keys->count, sizeof *stage->passages);
    for (const throng_member *key = keys->items; key && key < keys->items + keys->count; key++) {
        const species_stage *next = sibling(stage, key->key, key->section, false);
        if (!next || !stage->passages)
            return false;
        stage->passages[stage->passage_count++] =
            (species_prospect){rule_of(key->formula, key->key), .stage = next};
    }
    const throng_section *newborn = giver_of(stage, "newborn")->keys.newborn;
    stage->newborn = newborn ? sibling(stage, "newborn", newborn, true) : stage->kind->all.parts[0];
    return stage->newborn && find_next(stage);
}

bool stage_gather_rules(species_stage *stage)
{
    gather_single_rules(stage);
    if (stage->depth.key && stage->kind->extent->depth == 1)
        return throng_section_error(stage->section, "depth",
                                    "the grid has one layer\n  give [grid] a depth");
    return gather_perils(stage) && gather_passages(stage);
}

/* ---- What follows from them ---- */

static bool is_always(const species_rule *rule, double value)
{
    return !rule->formula && rule->constant == value;
}

static bool moves_plainly(const species_stage *stage)
{
    return stage->kind->extent->depth == 1 && !stage->kind->flow && is_always(&stage->jump, 0) &&
           is_always(&stage->speed, 1) && !stage->toward.formula && !stage->away.formula;
}

static bool has_to_do_with_stages(const throng_section *prey)
{
    for (const throng_section *each = throng_section_first(prey, stage_kind.name); each;
         each = throng_section_next(each))
        if (each == prey || ((const species_stage *)throng_section_object(each))->keys.of == prey)
            return true;
    return false;
}

static bool eats_plainly(const species_stage *stage)
{
    const species_food *food = stage->foods;
    return stage->food_count == 0 ||
           (stage->food_count == 1 && is_always(&stage->meals, 1) && is_always(&food->catch, 1) &&
            !food->stock && (!food->prey || !has_to_do_with_stages(food->section)));
}

static bool breeds_plainly(const species_stage *stage)
{
    return is_always(&stage->litter, 1) && !stage->newborn_energy.key && !stage->birth_cost.key &&
           stage->dispersal == 0;
}

life_style species_style(const species *kind)
{
    const species_stage *stage = kind->all.parts[0];
    if (!stage_is_whole(stage) || !moves_plainly(stage) || !eats_plainly(stage) ||
        !breeds_plainly(stage) || stage->peril_count > 1 || stage->trace_count > 0)
        return LIFE_RICH;
    return stage->cost.formula || stage->foods->gain.formula || stage->mortality.formula ||
                   stage->birth.formula
               ? LIFE_PLAIN
               : LIFE_FIXED;
}

int32_t stage_reach(const species_stage *stage)
{
    const species *kind = stage->kind;
    const species_rule *speed = &stage->speed;
    const double steps =
        ceil(speed->formula ? throng_formula_ceiling(speed->formula) : speed->constant);
    const bool looks = stage->toward.formula || stage->away.formula;
    const double senses =
        (looks ? (double)stage->sight : 0) + fmax(stage->widest_count, kind->all.widest_count);
    const double reach = fmax(steps, 0) + fmax(senses, fmax(1, (double)stage->dispersal));
    if (!is_always(&stage->jump, 0) || reach >= THRONG_UNBOUNDED_REACH)
        return THRONG_UNBOUNDED_REACH;
    return current_widen(is_always(&stage->drift, 0) ? NULL : kind->flow, (int32_t)reach,
                         kind->turn_length);
}
