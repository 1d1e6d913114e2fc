/* Warnings about a species or a stage: rules that are legal, but can hardly be meant. */
#include "base/array.h"
#include "ecology/species.h"

static double most_of(const species_rule *rule, double otherwise)
{
    return rule->formula ? otherwise : rule->constant;
}

/* Whether its members starve, or each turn leaves fewer on average, whatever else happens. */
static bool surely_dies_out(const species *kind)
{
    bool starve = true, dwindle = true;
    for (size_t i = 0; i < kind->all.part_count; i++) {
        const species_stage *stage = kind->all.parts[i];
        double mortality = 0;
        for (size_t k = 0; k < stage->peril_count; k++)
            mortality += most_of(&stage->perils[k].chance, 0);
        starve &= stage->food_count == 0 && most_of(&stage->cost, 0) > 0 && !stage->birth_cost.key;
        dwindle &=
            (1 - mortality) * (1 + most_of(&stage->birth, 1) * most_of(&stage->litter, 1e6)) < 1;
    }
    return species_founders(kind) == 0 || starve || dwindle;
}

static bool stage_eats(const species_stage *stage, const throng_section *named)
{
    for (size_t i = 0; i < stage->part_count; i++)
        for (size_t k = 0; k < stage->parts[i]->food_count; k++)
            if (!named || stage->parts[i]->foods[k].section == named)
                return true;
    return false;
}

static void review_diet(const species_stage *stage)
{
    const throng_section *section = stage->section;
    bool gains = false;
    for (size_t i = 0; i < stage->part_count; i++)
        gains |= throng_section_has(stage->parts[i]->section, "gain") ||
                 stage->parts[i]->keys.gain.count > 0;
    const species_stage *all = &stage->kind->all;
    if (throng_section_has(section, "eats") && !gains &&
        !throng_section_has(all->section, "gain") && all->keys.gain.count == 0)
        throng_section_warn(section, "eats", "a meal brings no energy\n  give a gain");
    if (!stage_eats(stage, NULL) && throng_section_has(section, "gain"))
        throng_section_warn(section, "gain", "it never eats\n  name a field or species in eats");
    const throng_family *const families[] = {&stage->keys.gain, &stage->keys.catch,
                                             &stage->keys.bite, NULL};
    for (const throng_family *const *family = families; *family; family++)
        for (size_t i = 0; i < (*family)->count; i++)
            if (!stage_eats(stage, (*family)->items[i].section))
                throng_section_warn(section, (*family)->items[i].key,
                                    "it never eats that\n  add %s to eats",
                                    throng_section_name((*family)->items[i].section));
}

/* Whether any stage that a section's keys apply to has a key, or takes it from its species. */
static bool any_part_has(const species_stage *stage, const char *key)
{
    for (size_t i = 0; i < stage->part_count; i++)
        if (throng_section_has(giver_of(stage->parts[i], key)->section, key))
            return true;
    return false;
}

static void review_needs(const species_stage *stage)
{
    static const struct {
        const char *key, *needs, *or_else;
    } rules[] = {{"sight", "toward", "away"},   {"bias", "toward", "away"},
                 {"climb", "depth", NULL},      {"litter", "birth", NULL},
                 {"newborn", "birth", NULL},    {"newborn_energy", "birth", NULL},
                 {"birth_cost", "birth", NULL}, {"dispersal", "birth", NULL},
                 {"meals", "eats", NULL},       {"catch", "eats", NULL},
                 {"bite", "eats", NULL}};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        const char *or_else = rules[i].or_else;
        if (throng_section_has(stage->section, rules[i].key) &&
            !any_part_has(stage, rules[i].needs) && !(or_else && any_part_has(stage, or_else)))
            throng_section_warn(stage->section, rules[i].key,
                                "it has no effect on its own\n  add `%s`%s%s%s", rules[i].needs,
                                or_else ? " or `" : "", or_else ? or_else : "", or_else ? "`" : "");
    }
}

static bool leads_to(const species_stage *from, const species_stage *to)
{
    for (size_t i = 0; i < from->passage_count; i++)
        if (from->passages[i].stage == to)
            return true;
    return from->next == to || (from->newborn == to && most_of(&from->birth, 1) > 0);
}

static bool is_entered(const species_stage *stage)
{
    const species_stage *all = &stage->kind->all;
    for (size_t i = 0; i < all->part_count; i++)
        if (leads_to(all->parts[i], stage))
            return true;
    return stage->rank == 0 || throng_section_has(stage->section, "count") || stage->painted > 0;
}

void species_review_end(throng_section *section)
{
    const species_stage *stage = throng_section_object(section);
    if (stage_is_whole(stage) && !surely_dies_out(stage->kind) &&
        throng_sim_settings(throng_section_sim(section))->until == THRONG_NEVER)
        throng_section_warn(
            section, NULL,
            "it may never die out, and then the run goes on until it is interrupted\n"
            "  set [run] until");
}

void stage_review(throng_section *section)
{
    const species_stage *stage = throng_section_object(section);
    species_review_end(section);
    if (!stage_is_whole(stage) && !is_entered(stage))
        throng_section_warn(section, NULL,
                            "no member ever enters it\n"
                            "  give it a `count`, or give another stage `lasts` or `becomes.%s`",
                            throng_section_name(section));
    review_diet(stage);
    review_needs(stage);
}
