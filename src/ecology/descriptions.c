/* What each creature tells an inspector. */
#include "ecology/descriptions.h"

#include "base/array.h"
#include "ecology/species.h"
#include "ecology/vibilia.h"

static void report_carbon(throng_report *report, const char *label, nanograms amount)
{
    throng_report_number(report, label, (double)amount / THOUSAND, "µg C");
}

static void report_life(throng_report *report, millidays age, nanograms body, nanograms peak,
                        compass_point heading)
{
    static const char *const northings[] = {"north", "", "south"};
    static const char *const eastings[] = {"west", "", "east"};
    throng_report_number(report, "age", (double)age / THOUSAND, "day");
    report_carbon(report, "body", body);
    report_carbon(report, "peak body", peak);
    throng_report_text(report, "heading", "%s%s", northings[throng_heading_dy[heading] + 1],
                       eastings[throng_heading_dx[heading] + 1]);
}

void zooid_describe(throng_agent *self, throng_handle agent, throng_report *report)
{
    static const char *const stages[] = {
        [OOZOOID_GROWING] = "growing oozooid", [OOZOOID_REPRODUCING] = "budding oozooid",
        [CHAIN_FEMALE] = "female chain",       [CHAIN_REPRODUCING] = "chain giving birth",
        [CHAIN_MALE] = "male chain",           [ZOOID_DEAD] = "corpse"};
    const zooid *it = throng_state_of(self, agent);
    const salp_category *category = throng_shared_of(self, agent);

    report->role = THRONG_ROLE_CREATURE;
    throng_report_title(report, "%s: %s", category->name, stages[it->stage]);
    if (it->stage == ZOOID_DEAD) {
        throng_report_number(report, "died at the age of", (double)it->age / THOUSAND, "day");
        return;
    }
    report_life(report, it->age, throng_stock_get(&it->body), it->peak, it->heading);
    report_carbon(report, "reserves", throng_stock_get(&it->reserves));
    if (!zooid_is_chain(it))
        throng_report_number(report, "chains released", it->chains_released, "");
    else if (category->fecundation)
        throng_report_text(report, "fertilised", "%s", it->fertilised ? "yes" : "no");
    if (category->sea->vibilia)
        throng_report_number(report, "Vibilia aboard", it->riders, "");
}

void vibilia_describe(throng_agent *self, throng_handle agent, throng_report *report)
{
    static const char *const stages[] = {[VIBILIA_LARVA] = "larva",
                                         [VIBILIA_MATURING] = "maturing",
                                         [VIBILIA_SEEKING] = "with larvae to lay",
                                         [VIBILIA_NOT_SEEKING] = "adult",
                                         [VIBILIA_DEAD] = "corpse"};
    const vibilia *her = throng_state_of(self, agent);

    report->role = THRONG_ROLE_CREATURE;
    throng_report_title(report, "Vibilia: %s", stages[her->stage]);
    if (her->stage == VIBILIA_DEAD) {
        throng_report_number(report, "died at the age of", (double)her->age / THOUSAND, "day");
        return;
    }
    report->hidden = her->host != THRONG_NOBODY;
    throng_report_text(report, "doing", "%s", report->hidden ? "riding a host" : "swimming free");
    if (report->hidden) {
        report->place = *throng_place_of(self, her->host);
        throng_report_number(report, "meals on this host", her->meals_eaten, "");
    }
    report_life(report, her->age, her->body, her->peak, her->heading);
    throng_report_number(report, "larvae laid", her->larvae_laid, "");
}

static void report_formula(throng_report *report, const animal_view *it, const char *label,
                           const throng_formula *formula)
{
    const throng_site site = {it->place, .creature = it};
    if (throng_formula_draws(formula))
        throng_report_text(report, label, "drawn");
    else
        throng_report_number(report, label, throng_formula_peek(formula, it->self, &site), "");
}

/* What a rule gives for the member now, unless it is left at its default. */
static void report_rule(throng_report *report, const animal_view *it, const species_rule *rule)
{
    if (rule->formula)
        report_formula(report, it, rule->key, rule->formula);
    else if (rule->key && throng_section_has(giver_of(it->stage, rule->key)->section, rule->key))
        throng_report_number(report, rule->key, rule->constant, "");
}

static void report_rules(throng_report *report, const animal_view *it)
{
    const species_stage *stage = it->stage;
    const species_rule *const rules[] = {
        &stage->drift, &stage->jump,   &stage->speed,          &stage->away,       &stage->toward,
        &stage->bias,  &stage->depth,  &stage->climb,          &stage->cost,       &stage->meals,
        &stage->birth, &stage->litter, &stage->newborn_energy, &stage->birth_cost, &stage->lasts};
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        report_rule(report, it, rules[i]);
    for (const species_food *food = stage->foods; food < stage->foods + stage->food_count; food++) {
        throng_report_text(report, "eats", "%s", throng_section_name(food->section));
        report_rule(report, it, &food->catch);
        report_rule(report, it, &food->bite);
        report_rule(report, it, &food->gain);
    }
    for (size_t i = 0; i < stage->trace_count; i++)
        report_rule(report, it, &stage->traces[i].amount);
    for (size_t i = 0; i < stage->peril_count; i++)
        report_rule(report, it, &stage->perils[i].chance);
    for (size_t i = 0; i < stage->passage_count; i++)
        report_rule(report, it, &stage->passages[i].chance);
    for (size_t i = 0; i < stage->census.mean_count; i++)
        if (stage->census.means[i].formula)
            report_formula(report, it, stage->census.means[i].name, stage->census.means[i].formula);
}

static void report_turns(throng_report *report, const char *label, const species *kind,
                         throng_time turns)
{
    if (turns < THRONG_NEVER / kind->turn_length)
        throng_report_time(report, label, turns * kind->turn_length);
    else
        throng_report_number(report, label, (double)turns, "turns");
}

void animal_describe(throng_agent *self, throng_handle agent, throng_report *report)
{
    const animal_view it = animal_view_of(self, agent);
    const species *kind = it.kind;

    report->role = THRONG_ROLE_CREATURE;
    report->ended = it.stage->herd && !throng_herd_holds(self, it.stage->herd, agent);
    throng_report_number(report, "energy", it.me->energy, "");
    throng_report_number(report, "offspring", it.me->offspring, "");
    report_turns(report, "age", kind, it.me->age);
    if (!stage_is_whole(it.stage)) {
        throng_report_title(report, "%s: %s", throng_section_name(kind->all.section),
                            throng_section_name(it.stage->section));
        report_turns(report, "in this stage", kind, it.me->stage_age);
    }
    report_rules(report, &it);
}
