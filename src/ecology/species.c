/* The life of a member of a rule-based species. */
#include "ecology/species.h"

#include "base/compiler.h"

#include <inttypes.h>

/* `fixed` says that no rule is a formula. It is a constant wherever these are inlined. */
static HOT double value_of(const species_rule *rule, throng_agent *self, bool fixed)
{
    if (!fixed && rule->formula)
        return throng_formula_value(rule->formula, self, throng_random(self));
    return rule->constant;
}

static HOT bool happens(const species_rule *chance, throng_agent *self, bool fixed)
{
    const throng_odds odds = fixed ? chance->odds : throng_odds_of(value_of(chance, self, false));
    return odds && throng_draw_odds(throng_random(self), odds);
}

/* Moves, and sets *here. False if it turns out to have been eaten. */
static HOT bool wander(throng_agent *self, const species *kind, throng_place *here)
{
    *here = *throng_my_place(self);
    throng_place to = *here;
    for (;;) {
        const uint64_t heading = throng_draw_bits(throng_random(self)) % THRONG_HEADINGS;
        if (LIKELY(throng_grid_shift(kind->grid, &to, throng_heading_dx[heading],
                                     throng_heading_dy[heading])) ||
            throng_grid_extent(kind->grid)->locations == 1)
            break;
    }
    const bool moved = kind->herd ? throng_herd_move(self, kind->herd, to)
                                  : throng_grid_move(self, kind->grid, to);
    if (moved)
        *here = to;
    return moved || !kind->herd;
}

static HOT bool eat(throng_agent *self, const species *kind, throng_place here)
{
    if (kind->pasture)
        return field_graze(self, kind->pasture, here);
    if (!kind->prey)
        return false;
    const bool caught = throng_herd_take(self, kind->prey->herd);
    throng_count(self, kind->prey->deaths, caught);
    return caught;
}

static HOT throng_wait die(throng_agent *self, const species *kind)
{
    if (!kind->herd)
        throng_grid_clear(self, kind->grid, *throng_my_place(self));
    /* Whoever ate it in the meantime has counted its death. */
    if (!kind->herd || throng_herd_leave(self, kind->herd))
        throng_count(self, kind->deaths, 1);
    return throng_end();
}

/* With one occupant to a location, `place` has been claimed. */
static HOT void settle(throng_agent *self, const species *kind, throng_handle newcomer,
                       throng_place place, double energy)
{
    *(animal *)throng_state_of(self, newcomer) = (animal){.energy = energy};
    if (kind->herd)
        throng_herd_join(self, kind->herd, newcomer, place);
    else
        throng_grid_put(self, kind->grid, place, newcomer, kind->look);
}

static HOT void give_birth(throng_agent *self, const species *kind, animal *me, throng_place place)
{
    if (!kind->herd) {
        throng_place beside = place;
        if (!throng_grid_claim_near(self, kind->grid, &beside, 1, 1))
            return;
        place = beside;
    }
    const throng_key key = throng_key_of_child(throng_my_key(self), me->offspring);
    const throng_handle child = throng_spawn(self, kind->kind, key);
    if (UNLIKELY(!child)) {
        if (!kind->herd)
            throng_grid_clear(self, kind->grid, place);
        return;
    }
    me->offspring++;
    me->energy /= 2;
    settle(self, kind, child, place, me->energy);
    throng_count(self, kind->births, 1);
    throng_release(self, child, throng_sleep(self, kind->turn_length));
}

static HOT throng_wait take_turn(throng_agent *self, bool fixed)
{
    const species *kind = throng_shared(self);
    animal *me = throng_state(self);

    throng_place here;
    if (!wander(self, kind, &here))
        return throng_end();
    throng_count(self, kind->steps, 1);
    const double hungry = me->energy - value_of(&kind->cost, self, fixed);
    const bool fed = eat(self, kind, here);
    /* Nobody can predict a meal, so a constant gain is added without a branch. For the same reason
     * hunger is tested on its own: it foretells most deaths, and is known before the meal is. */
    me->energy = fixed || fed ? hungry + fed * value_of(&kind->gain, self, fixed) : hungry;
    if (UNLIKELY(hungry < 0)) {
        OWN_BRANCH();
        if (LIKELY(!fed))
            return die(self, kind);
    }
    if (UNLIKELY(me->energy < 0 || happens(&kind->mortality, self, fixed)))
        return die(self, kind);
    if (happens(&kind->birth, self, fixed))
        give_birth(self, kind, me, here);
    return throng_sleep(self, kind->turn_length);
}

throng_wait animal_turn(throng_agent *self)
{
    return take_turn(self, false);
}

throng_wait animal_turn_by_fixed_rules(throng_agent *self)
{
    return take_turn(self, true);
}

/* ---- Founders ---- */

static bool has_empty_location(throng_agent *self, throng_grid *grid)
{
    const throng_extent *extent = throng_grid_extent(grid);
    for (int32_t y = 0; y < extent->height; y++)
        for (int32_t x = 0; x < extent->width; x++)
            if (throng_grid_look(self, grid, (throng_place){x, y, 0}) == THRONG_EMPTY)
                return true;
    return false;
}

static bool find_home(throng_agent *self, const species *kind, throng_stream *stream,
                      throng_place *home)
{
    const throng_extent *extent = throng_grid_extent(kind->grid);
    for (size_t tries = 1;; tries++) {
        home->x = (int32_t)throng_draw_below(stream, (uint64_t)extent->width);
        home->y = (int32_t)throng_draw_below(stream, (uint64_t)extent->height);
        if (kind->herd || throng_grid_claim(self, kind->grid, *home))
            return true;
        if (tries == extent->locations && !has_empty_location(self, kind->grid))
            return false;
    }
}

void species_found(throng_agent *self, species *kind)
{
    const throng_key ancestor = throng_section_key(kind->section);
    for (; kind->founded < kind->founders; kind->founded++) {
        const throng_key key = throng_key_of_child(ancestor, (uint64_t)kind->founded);
        const throng_handle founder = throng_spawn(self, kind->kind, key);
        if (!founder)
            return;
        throng_stream *stream = throng_random_of(self, founder);
        throng_place home = {0};
        if (!find_home(self, kind, stream, &home)) {
            throng_release(self, founder, throng_end());
            throng_section_error(
                kind->section, "count",
                "the grid is full after %" PRId64 " of them\n"
                "  lower the count, enlarge the grid, or set [grid] occupancy = many",
                kind->founded);
            return;
        }
        settle(self, kind, founder, home, throng_formula_value(kind->energy, self, stream));
        throng_release(self, founder, throng_sleep_until(self, 0));
    }
}
