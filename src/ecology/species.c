/* The life of a member of a rule-based species. */
#include "ecology/species_turn.h"
#include "throng/lineage.h"
#include "throng/turns.h"

/* Each has its chance, and at most one comes about. Past a sum of 1, the earlier ones prevail. */
static HOT const species_prospect *one_of(const species_prospect *prospects, size_t count,
                                          const animal_view *it, life_style style)
{
    double left = 1;
    for (const species_prospect *each = prospects; each < prospects + count; each++) {
        const double chance = rule_value(&each->chance, it, style);
        const throng_odds odds =
            style == LIFE_FIXED ? each->chance.odds : throng_odds_of(chance / left);
        if (UNLIKELY(odds && throng_draw_odds(throng_random(it->self), odds)))
            return each;
        left -= chance;
    }
    return NULL;
}

static HOT throng_wait die(const animal_view *it, census_event cause, life_style style)
{
    throng_agent *self = it->self;
    if (!it->stage->herd)
        throng_grid_clear(self, it->kind->grid, it->place);
    /* Whoever ate it in the meantime has counted its death. */
    if (!it->stage->herd || throng_herd_leave(self, it->stage->herd)) {
        census_note_deaths(self, it->stage, cause, 1, style == LIFE_RICH);
        throng_note_death(self, it->kind->causes[cause]);
    }
    return throng_end();
}

throng_wait animal_die(const animal_view *it, census_event cause)
{
    return die(it, cause, LIFE_RICH);
}

/* ---- Birth ---- */

HOT void animal_settle(throng_agent *self, const species_stage *stage, throng_handle newcomer,
                       throng_place place, double energy, uint32_t age, bool is_newborn)
{
    /* Field by field: a whole one would be built on the stack, and reading that back stalls. */
    animal *it = throng_state_of(self, newcomer);
    it->member = (throng_herd_member){0};
    it->offspring = 0;
    it->energy = energy;
    it->age = age;
    it->stage = stage->rank;
    it->stage_age = is_newborn;
    if (stage->herd)
        throng_herd_join(self, stage->herd, newcomer, place);
    else
        throng_grid_put(self, stage->kind->grid, place, newcomer, stage->look);
}

/* Sends a newborn to a random location within `dispersal`. False if it is lost there. */
static bool disperse(const animal_view *it, throng_place *place)
{
    const int32_t radius = (int32_t)it->stage->dispersal;
    throng_stream *stream = throng_random(it->self);
    const int32_t dx = (int32_t)throng_draw_below(stream, 2 * (uint64_t)radius + 1) - radius;
    const int32_t dy = (int32_t)throng_draw_below(stream, 2 * (uint64_t)radius + 1) - radius;
    return throng_grid_shift(it->kind->grid, place, dx, dy) &&
           (it->stage->herd || throng_grid_claim(it->self, it->kind->grid, *place));
}

static HOT throng_handle deliver(const animal_view *it, throng_place place, double energy,
                                 life_style style)
{
    throng_agent *self = it->self;
    const species_stage *stage = style == LIFE_RICH ? it->stage->newborn : it->stage;
    const throng_key key = throng_key_of_child(throng_my_key(self), it->me->offspring);
    const throng_handle child = throng_spawn(self, it->kind->kind, key);
    if (UNLIKELY(!child)) {
        if (!stage->herd)
            throng_grid_clear(self, it->kind->grid, place);
        return THRONG_NOBODY;
    }
    it->me->offspring++;
    throng_note_birth(self, child);
    animal_settle(self, stage, child, place, energy, 1, true);
    census_note(self, stage, CENSUS_BIRTHS, 1, style == LIFE_RICH);
    return child;
}

throng_handle animal_bear(const animal_view *it, throng_place place, double energy)
{
    return deliver(it, place, energy, LIFE_RICH);
}

/* False if the run has failed. */
static HOT bool bear(const animal_view *it, throng_place place, double energy, life_style style)
{
    const throng_handle child = deliver(it, place, energy, style);
    if (UNLIKELY(!child))
        return false;
    throng_release(it->self, child, throng_sleep(it->self, it->kind->turn_length));
    return true;
}

static HOT void give_birth(const animal_view *it, life_style style)
{
    const species_stage *stage = it->stage;
    const bool rich = style == LIFE_RICH;
    const int64_t litter = rich ? rule_number(&stage->litter, it) : 1;
    const double share = it->me->energy / (double)(litter + 1);
    for (int64_t i = 0; i < litter; i++) {
        const double energy = rich && stage->newborn_energy.key
                                  ? rule_value(&stage->newborn_energy, it, style)
                                  : share;
        const double price =
            rich && stage->birth_cost.key ? rule_value(&stage->birth_cost, it, style) : energy;
        if (rich && price > it->me->energy)
            return;
        throng_place place = it->place;
        const bool dispersed = rich && stage->dispersal > 0;
        if (!dispersed && !stage->herd &&
            !throng_grid_claim_near(it->self, it->kind->grid, &place, 1, 1))
            return;
        it->me->energy -= price;
        if ((!dispersed || disperse(it, &place)) && !bear(it, place, energy, style))
            return;
    }
}

/* ---- Stages ---- */

/* Each turn of one stay draws the same numbers, so a random duration needs no room in the state. */
static bool has_outlasted_stage(const animal_view *it)
{
    const animal *me = it->me;
    throng_stream stream = throng_stream_from(
        throng_key_of_child(~throng_my_key(it->self), (uint32_t)(me->age - me->stage_age)));
    const double lasts = rule_at(&it->stage->lasts, it, it->place, &stream);
    return me->stage_age >= round_by_chance(lasts, &stream);
}

/* False if it turns out to have been eaten. */
static bool enter_stage(const animal_view *it, const species_stage *next)
{
    throng_agent *self = it->self;
    if (next->herd && !throng_herd_leave(self, it->stage->herd))
        return false;
    it->me->stage = next->rank;
    it->me->stage_age = 0;
    if (next->herd)
        throng_herd_join(self, next->herd, throng_me(self), it->place);
    else
        throng_grid_show(self, it->kind->grid, it->place, next->look);
    census_note(self, it->stage, CENSUS_LEFT, 1, false);
    census_note(self, next, CENSUS_ENTERED, 1, false);
    return true;
}

static HOT bool develop(const animal_view *it)
{
    const species_stage *stage = it->stage;
    const species_prospect *passage = one_of(stage->passages, stage->passage_count, it, LIFE_RICH);
    const species_stage *next = passage                                  ? passage->stage
                                : stage->next && has_outlasted_stage(it) ? stage->next
                                                                         : NULL;
    if (next && !enter_stage(it, next))
        return false;
    if (it->me->stage_age < LONGEST_STAGE_AGE)
        it->me->stage_age++;
    return true;
}

/* ---- A turn ---- */

static HOT void leave_traces(const animal_view *it)
{
    for (size_t i = 0; i < it->stage->trace_count; i++) {
        const species_trace *trace = &it->stage->traces[i];
        numeric_field_add(it->self, trace->stock, it->place,
                          rule_value(&trace->amount, it, LIFE_RICH));
    }
}

static HOT animal_view view_of(throng_agent *self, const species *kind, animal *me,
                               const throng_place *place, life_style style)
{
    const species_stage *stage = style == LIFE_RICH ? kind->all.parts[me->stage] : &kind->all;
    const throng_place here = {place->x, place->y, style == LIFE_RICH ? place->z : 0};
    return (animal_view){self, me, kind, stage, here, place};
}

animal_view animal_view_of(throng_agent *self, throng_handle agent)
{
    return view_of(self, throng_shared_of(self, agent), throng_state_of(self, agent),
                   throng_place_of(self, agent), LIFE_RICH);
}

static HOT throng_wait take_turn(throng_agent *self, life_style style)
{
    const bool rich = style == LIFE_RICH;
    animal *me = throng_state(self);
    throng_stream *lots = throng_random(self); /* fetched later, it would delay a hard branch */
    animal_view it = view_of(self, throng_shared(self), me, throng_my_place(self), style);
    const species_stage *stage = it.stage;

    if (!animal_travel(&it, style))
        return throng_end();
    census_note(self, stage, CENSUS_STEPS, 1, rich);
    const double hungry = me->energy -= rule_value(&stage->cost, &it, style);
    me->energy = hungry + animal_feed(&it, style);
    if (rich)
        leave_traces(&it);
    /* Hunger is tested on its own: it foretells most deaths, and is known before the meal is. */
    if (UNLIKELY(hungry < 0)) {
        OWN_BRANCH();
        if (LIKELY(me->energy < 0))
            return die(&it, CENSUS_STARVED, style);
    }
    if (UNLIKELY(me->energy < 0))
        return die(&it, CENSUS_STARVED, style);
    const species_prospect *peril =
        one_of(stage->perils, rich ? stage->peril_count : 1, &it, style);
    if (peril)
        return die(&it, peril->death, style);
    const throng_odds birth = rule_odds(&stage->birth, &it, style);
    if (birth && throng_draw_odds(lots, birth))
        give_birth(&it, style);
    if (rich && !develop(&it))
        return throng_end();
    me->age++;
    return throng_sleep(self, it.kind->turn_length);
}

HOT throng_wait animal_fixed_turn(throng_agent *self)
{
    return take_turn(self, LIFE_FIXED);
}

void animal_fixed_turns(throng_agent *self)
{
    throng_take_tile_turns(self, animal_fixed_turn);
}

throng_wait animal_plain_turn(throng_agent *self)
{
    return take_turn(self, LIFE_PLAIN);
}

throng_wait animal_rich_turn(throng_agent *self)
{
    return take_turn(self, LIFE_RICH);
}
