/* A user's species: the founders, census and looks of a [species], around a turn written in C. */
#include "throng/creatures.h"

#include "ecology/species.h"
#include "extension/roles.h"
#include "kernel/process.h"
#include "kernel/untrusted.h"
#include "throng/neighbours.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_REACH = 2, LARGEST_STATE = 1 << 20 };

typedef struct {
    species_food food;
    bool is_open; /* it can be eaten */
} acquaintance;

typedef struct {
    species kind;
    throng_species_def def; /* with its defaults filled in */
    size_t outing_offset;   /* in a member's state */
    acquaintance *known;
    size_t known_count;
} breed;

/* It follows the user's part of a member's state, and lasts for one turn. */
typedef struct {
    int64_t dx, dy; /* from where the turn began */
    bool is_gone;   /* it has been eaten, and has left its herd */
} outing;

typedef struct {
    animal_view it;
    const breed *of;
    outing *trip;
} creature;

_Static_assert(sizeof(breed) <= sizeof(throng_species), "a throng_species has too little room");
_Static_assert(sizeof(animal) == sizeof(throng_creature) &&
                   offsetof(animal, energy) == offsetof(throng_creature, energy) &&
                   offsetof(animal, age) == offsetof(throng_creature, age),
               "a throng_creature must lie as an animal does");

static creature running_creature(throng_agent *self)
{
    const animal_view it = animal_view_of(self, trusted_me(self));
    const breed *of = (const breed *)it.kind;
    return (creature){it, of, (outing *)((char *)it.me + of->outing_offset)};
}

static throng_wait take_turn(throng_agent *self)
{
    const creature me = running_creature(self);
    throng_herd *herd = me.it.stage->herd;
    if (herd && throng_herd_lost_me(self, herd)) {
        throng_herd_leave(self, herd);
        return throng_end();
    }
    *me.trip = (outing){0};
    census_note(self, me.it.stage, CENSUS_STEPS, 1, false);
    const bool lives = me.of->def.turn(self);
    if (lane_is_inside(self))
        lane_refuse_inside(self, "ends its turn");
    if (me.trip->is_gone)
        return throng_end();
    if (!lives) {
        const animal_view now = running_creature(self).it;
        return animal_die(&now, now.me->energy < 0 ? CENSUS_STARVED : CENSUS_RANDOM);
    }
    me.it.me->age++;
    return throng_sleep(self, me.it.kind->turn_length);
}

/* ---- The calls of a turn ---- */

/* False if there is nothing to be done: it has been eaten, or the call is misuse. */
static bool find_caller(throng_agent *self, const char *call, creature *me)
{
    if (!self->current || self->current->kind->users_step != take_turn) {
        throng_fail(self->sim, THRONG_BAD_MODEL,
                    "%s is called outside a creature's turn\n"
                    "  call it only from the `turn` of a throng_species_def",
                    call);
        return false;
    }
    if (lane_is_inside(self))
        lane_refuse_inside(self, "acts on the grid");
    *me = running_creature(self);
    return !me->trip->is_gone;
}

static bool is_within_reach(const creature *me, int32_t dx, int32_t dy, int32_t radius,
                            const char *call)
{
    const int64_t across = llabs(me->trip->dx + dx), down = llabs(me->trip->dy + dy);
    const int64_t steps = (across > down ? across : down) + radius;
    if (radius < 0)
        return throng_section_error(me->it.stage->section, NULL,
                                    "%s is given a radius of %d\n  give 0 or more", call, radius);
    return steps <= me->of->def.reach ||
           throng_section_error(me->it.stage->section, NULL,
                                "%s reaches %" PRId64 " steps from where the turn began, and its "
                                "kind declares %d\n  raise `reach` in its throng_species_def",
                                call, steps, me->of->def.reach);
}

/* NULL after an error. */
static const acquaintance *find_other(const creature *me, const throng_section *other,
                                      const char *call)
{
    for (size_t i = 0; i < me->of->known_count; i++)
        if (me->of->known[i].food.section == other)
            return &me->of->known[i];
    throng_section_error(me->it.stage->section, NULL,
                         "%s is given %s, which is no field or species that its keys name\n"
                         "  pass the value of a key of type THRONG_KEY_REFERENCE that has been set",
                         call, other ? throng_section_name(other) : "NULL");
    return NULL;
}

bool throng_creature_move(throng_agent *self, int32_t dx, int32_t dy)
{
    creature me;
    if (!find_caller(self, __func__, &me) || !is_within_reach(&me, dx, dy, 0, __func__))
        return false;
    throng_place to = me.it.place;
    throng_herd *herd = me.it.stage->herd;
    if (!throng_grid_shift(me.it.kind->grid, &to, dx, dy))
        return false;
    if (herd)
        me.trip->is_gone = !throng_herd_move(self, herd, to);
    else if ((dx || dy) && !throng_grid_move(self, me.it.kind->grid, to))
        return false;
    me.trip->dx += dx;
    me.trip->dy += dy;
    return !me.trip->is_gone;
}

static double sum_of_field(const creature *me, const species_food *food, throng_place centre,
                           int32_t radius)
{
    const throng_grid *grid = me->it.kind->grid;
    const throng_block block = throng_grid_around(grid, centre, radius);
    double sum = 0;
    for (throng_place by = block.low; by.z <= block.high.z; by.z++)
        for (by.y = block.low.y; by.y <= block.high.y; by.y++)
            for (by.x = block.low.x; by.x <= block.high.x; by.x++) {
                const throng_place place = throng_grid_offset(grid, centre, by);
                if (throng_grid_is_water(grid, place))
                    sum += food->stock ? numeric_field_read(me->it.self, food->stock, place)
                                       : field_is_ripe(me->it.self, food->pasture, place);
            }
    return sum;
}

double throng_creature_sense(throng_agent *self, const throng_section *other, int32_t dx,
                             int32_t dy, int32_t radius)
{
    creature me;
    if (!find_caller(self, __func__, &me) || !is_within_reach(&me, dx, dy, radius, __func__))
        return 0;
    const acquaintance *known = find_other(&me, other, __func__);
    throng_place centre = me.it.place;
    if (!known || !throng_grid_shift(me.it.kind->grid, &centre, dx, dy))
        return 0;
    return known->food.prey ? (double)stage_count_near(self, known->food.prey, centre, radius)
                            : sum_of_field(&me, &known->food, centre, radius);
}

/* What the caller may change, by an amount that is sound; else NULL. */
static const species_food *find_food(const creature *me, const throng_section *other, bool is_sound,
                                     const char *call)
{
    const throng_section *section = me->it.stage->section;
    const acquaintance *known = find_other(me, other, call);
    if (!known)
        return NULL;
    if (!is_sound)
        throng_section_error(section, NULL,
                             "%s is given an amount that is out of range\n"
                             "  look for a negative number, or one that is not a number",
                             call);
    else if (known->is_open)
        return &known->food;
    else if (known->food.prey)
        throng_section_error(section, NULL,
                             "%s cannot eat %s, as a location holds only one creature\n"
                             "  set [grid] occupancy = many",
                             call, throng_section_name(other));
    else
        throng_section_error(section, NULL,
                             "%s cannot change %s, which a formula gives\n"
                             "  name a field that holds an amount",
                             call, throng_section_name(other));
    return NULL;
}

double throng_creature_eat(throng_agent *self, const throng_section *other, double most)
{
    creature me;
    const species_food *food =
        find_caller(self, __func__, &me) ? find_food(&me, other, most >= 0, __func__) : NULL;
    if (!food)
        return 0;
    if (food->stock)
        return numeric_field_take(self, food->stock, me.it.place, most);
    int64_t meals = 0;
    while ((double)(meals + 1) <= most && (food->prey || !meals) && animal_eat(&me.it, food) > 0)
        meals++;
    return (double)meals;
}

void throng_creature_deposit(throng_agent *self, const throng_section *other, double amount)
{
    creature me;
    const species_food *food =
        find_caller(self, __func__, &me) ? find_food(&me, other, isfinite(amount), __func__) : NULL;
    if (food && food->stock)
        numeric_field_add(self, food->stock, me.it.place, amount);
    else if (food)
        throng_section_error(me.it.stage->section, NULL,
                             "%s is given %s, which holds no amount\n  name a field of numbers",
                             __func__, throng_section_name(other));
}

bool throng_creature_breed(throng_agent *self, const void *state)
{
    creature me;
    if (!find_caller(self, __func__, &me))
        return false;
    throng_place place = me.it.place;
    if (!me.it.stage->herd && (!is_within_reach(&me, 0, 0, 1, __func__) ||
                               !throng_grid_claim_near(self, me.it.kind->grid, &place, 1, 1)))
        return false;
    const throng_creature *model = state;
    const throng_handle child = animal_bear(&me.it, place, model ? model->energy : 0);
    if (!child)
        return false;
    copy_item((throng_creature *)trusted_state_of(self, child) + 1, model ? model + 1 : NULL,
              me.it.kind->own_size);
    trusted_release(self, child, throng_sleep(self, me.it.kind->turn_length));
    return true;
}

/* ---- The section ---- */

static void keep_member(throng_archive *archive, throng_handle agent, void *state)
{
    const breed *of = trusted_shared_of(throng_archive_self(archive), agent);
    animal_keep(archive, agent, state);
    if (of->def.keep) {
        throng_keep_group(archive, "own");
        of->def.keep(archive, agent, state);
        throng_keep_close(archive);
    } else if (of->kind.own_size) {
        throng_archive_refuse(archive,
                              "%.200s has no `keep` hook for its members, whose state would be "
                              "lost\n  give its throng_species_def one",
                              throng_section_name(of->kind.all.section));
    }
}

/* All species so far, to which each of a user's adds itself. NULL if memory runs out. */
static forerunners *roll_of(const throng_section *section)
{
    static const throng_entity_def roll = {0};
    throng_sim *sim = throng_section_sim(section);
    forerunners *all = throng_entity_find(sim, &roll);
    if (all)
        return all;
    all = throng_alloc(sim, 1, sizeof *all);
    if (!all || !trusted_entity_add(sim, NULL, &roll, all, NULL))
        return NULL;
    *all = species_before(section);
    return all;
}

static bool check_def(const throng_section *section, const throng_species_def *def)
{
    const throng_section_kind *kind = throng_section_kind_of(section);
    if (!stage_of(section) || ((const species *)throng_section_object(section))->kind)
        return throng_section_error(section, NULL,
                                    "throng_species_add is called twice, or for no species\n"
                                    "  call it once, and give [%s] the role THRONG_SPECIES",
                                    kind->name);
    if (!def->turn || def->reach < 0 || def->state_size > LARGEST_STATE ||
        (def->state_size && def->state_size < sizeof(throng_creature)))
        return throng_section_error(section, NULL,
                                    "its throng_species_def is not sound\n"
                                    "  give a `turn`, a `reach` of 0 or more, and the size of a "
                                    "state that begins with a throng_creature, up to 1 MiB");
    for (const throng_section *each = throng_section_first(section, stage_kind.name); each;
         each = throng_section_next(each))
        if (stage_of(each)->keys.of == section)
            return throng_section_error(each, "of",
                                        "%s is a [%s], whose life is written in C\n"
                                        "  name a [species]",
                                        throng_section_name(section), kind->name);
    return true;
}

bool throng_species_add(throng_section *section, const throng_species_def *def)
{
    forerunners *before = check_def(section, def) ? roll_of(section) : NULL;
    throng_kind_def members;
    if (!before || !species_begin(section, *before, &members))
        return false;
    breed *of = throng_section_object(section);
    of->def = *def;
    of->def.reach = def->reach ? def->reach : USUAL_REACH;
    of->kind.own_size = def->state_size ? def->state_size - sizeof(animal) : 0;
    of->outing_offset = (sizeof(animal) + of->kind.own_size + _Alignof(outing) - 1) /
                        _Alignof(outing) * _Alignof(outing);
    members.state_size = of->outing_offset + sizeof(outing);
    members.step = take_turn;
    members.keep = keep_member;
    members.reach = of->def.reach;
    if (!species_complete(&of->kind, *before,
                          throng_kind_add(throng_section_sim(section), &members)))
        return false;
    forerunners_add(before, &of->kind);
    return true;
}

static bool meet(breed *of, const throng_section *other, const char *key)
{
    if (!other || (!stage_of(other) && throng_section_kind_of(other) != &field_kind))
        return true;
    acquaintance *known = &of->known[of->known_count++];
    species_food *food = &known->food;
    *food = food_named(other);
    food->catch.constant = 1;
    known->is_open = food->prey    ? of->kind.extent->many && key
                     : food->stock ? numeric_field_is_changeable(food->stock)
                                   : true;
    return (!food->prey || stage_enumerate(food->prey)) &&
           (!known->is_open || stage_open_food(&of->kind.all, food, key));
}

/* What a key names; `one` has room for that of a REFERENCE. */
static throng_shares named_by(const breed *of, const throng_key_def *key, throng_share *one)
{
    const char *field = (const char *)of + key->offset;
    if (key->type == THRONG_KEY_LIST && !key->family)
        return *(const throng_shares *)field;
    if (key->type != THRONG_KEY_REFERENCE)
        return (throng_shares){0};
    one->target = *(throng_section *const *)field;
    return (throng_shares){one, 1, false};
}

static bool connect(throng_section *section)
{
    breed *of = throng_section_object(section);
    const throng_key_def *keys = throng_section_kind_of(section)->keys;
    if (!of->kind.kind)
        return throng_section_error(section, NULL,
                                    "its kind is a species without a life\n"
                                    "  call throng_species_add from its `build` hook");
    throng_share one;
    size_t most = 1;
    for (const throng_key_def *key = keys; key->name; key++)
        most += named_by(of, key, &one).count;
    of->known = throng_alloc(throng_section_sim(section), most, sizeof *of->known);
    bool met = of->known;
    for (const throng_key_def *key = keys; met && key->name; key++) {
        const throng_shares named = named_by(of, key, &one);
        for (size_t i = 0; met && i < named.count; i++)
            met = meet(of, named.items[i].target, key->name);
    }
    return met && meet(of, section, NULL) && stage_connect(&of->kind.all);
}

const throng_section_kind species_role = {.name = "species",
                                          .role = THRONG_SPECIES,
                                          .object_size = sizeof(throng_species),
                                          .keys = own_species_keys,
                                          .metrics = species_metrics,
                                          .connect = connect,
                                          .review = species_review_end,
                                          .palette.starter = "count = 100"};
