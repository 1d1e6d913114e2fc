/* A section kind with a key of every type. Its agent evaluates its formulas once, at time `at`. */
#ifndef MODEL_GADGET_H
#define MODEL_GADGET_H

#include "throng/model.h"

#include <math.h>

typedef struct {
    double ratio, mass, speed, clearance, density, rate, warmth;
    int64_t size, room;
    throng_time at;
    throng_times times;
    bool lit;
    int colour;
    const throng_formula *value, *delay, *chance;
    throng_section *partner;
    throng_shares to, needs;
    throng_schedule shifts, rates;
    throng_points points, cells;
    const char *stream;
    throng_family set, route;
    const throng_formula *work, *pace;

    double item[16]; /* born at 0.1, and then given its attributes in file order */
    double worked, paced;

    throng_protected guard;
    throng_kind *kind;
    int64_t turns;
    throng_tally delays;
    throng_level load;
} gadget;

typedef struct {
    int64_t depth;
} bin;

static void gadget_handle_item(gadget *me, throng_agent *self)
{
    for (size_t i = THRONG_ITEM_SPEED; i < sizeof me->item / sizeof *me->item; i++)
        me->item[i] = NAN;
    me->item[THRONG_ITEM_BORN] = 0.1;
    throng_set_subject(self, me->item);
    for (const throng_member *set = me->set.items; set && set < me->set.items + me->set.count;
         set++)
        me->item[set->attribute] = throng_formula_value(set->formula, self, throng_random(self));
    me->worked = throng_formula_value(me->work, self, throng_random(self));
    me->paced = throng_formula_value(me->pace, self, throng_random(self));
}

static throng_wait gadget_step(throng_agent *self)
{
    gadget *me = throng_shared(self);
    throng_stream *stream = throng_random(self);
    gadget_handle_item(me, self);
    throng_formula_value(me->value, self, stream);
    throng_formula_value(me->chance, self, stream);
    const throng_time delay = throng_formula_duration(me->delay, self, stream);
    throng_enter(self, &me->guard);
    me->turns++;
    throng_tally_add(self, &me->delays, delay);
    throng_leave(self, &me->guard);
    return throng_end();
}

static void gadget_start(throng_agent *self, void *object)
{
    const gadget *me = object;
    const throng_handle agent = throng_spawn(self, me->kind, 1);
    if (agent != THRONG_NOBODY)
        throng_release(self, agent, throng_sleep_until(self, me->at));
}

static bool gadget_build(throng_section *section)
{
    static const throng_metric_def metrics[] = {
        {"turns", THRONG_METRIC_COUNT, .offset = offsetof(gadget, turns)},
        {"delay", THRONG_METRIC_TALLY, offsetof(gadget, delays), .time_power = 1},
        {"load", THRONG_METRIC_LEVEL, .offset = offsetof(gadget, load)},
        {0}};
    static const throng_entity_def entity = {.metrics = metrics, .start = gadget_start};
    gadget *me = throng_section_object(section);
    throng_sim *sim = throng_section_sim(section);
    throng_protected_init(&me->guard, THRONG_RANK_CREATURE);
    me->kind = throng_kind_add(sim, &(throng_kind_def){.name = "gadget",
                                                       .step = gadget_step,
                                                       .shared = me,
                                                       .phase = THRONG_PHASE_COMPLETION});
    return me->kind &&
           throng_entity_add(sim, throng_section_name(section), &entity, me, &me->guard);
}

static void gadget_review(throng_section *section)
{
    if (throng_section_has(section, "lit"))
        throng_section_warn(section, "lit", "it shines\n  dim it");
}

#define GADGET_KEY(field, type) #field, THRONG_KEY_##type, .offset = offsetof(gadget, field)

static const throng_key_def GADGET_KEYS[] = {
    {GADGET_KEY(ratio, NUMBER)},
    {GADGET_KEY(mass, NUMBER), .unit = "ug", .fallback = "30", .max = INFINITY},
    {GADGET_KEY(speed, NUMBER), .unit = "m/s"},
    {GADGET_KEY(clearance, NUMBER), .unit = "mL/ug/day"},
    {GADGET_KEY(density, NUMBER), .unit = "ug/m3"},
    {GADGET_KEY(rate, NUMBER), .unit = "1/day"},
    {GADGET_KEY(warmth, NUMBER), .unit = "degC"},
    {GADGET_KEY(size, INTEGER)},
    {GADGET_KEY(room, LIMIT), .max = INFINITY},
    {GADGET_KEY(at, TIME)},
    {GADGET_KEY(times, TIMES)},
    {GADGET_KEY(lit, FLAG)},
    {GADGET_KEY(colour, CHOICE), .words = "red green blue"},
    {GADGET_KEY(value, FORMULA), .fallback = "0"},
    {GADGET_KEY(delay, FORMULA), .unit = "time", .fallback = "0"},
    {GADGET_KEY(chance, FORMULA), .fallback = "0", .max = 1},
    {GADGET_KEY(partner, REFERENCE), .words = "gadget"},
    {GADGET_KEY(to, SHARES), .words = "gadget bin"},
    {GADGET_KEY(needs, LIST), .words = "gadget bin", .min = 1, .max = 100},
    {GADGET_KEY(shifts, SCHEDULE), .max = INFINITY},
    {GADGET_KEY(rates, SCHEDULE), .unit = "1/time"},
    {GADGET_KEY(points, POINTS), .unit = "m"},
    {GADGET_KEY(cells, POINTS)},
    {GADGET_KEY(stream, NAME)},
    {GADGET_KEY(set, FORMULA), .family = THRONG_BY_ATTRIBUTE, .of_item = true},
    {GADGET_KEY(route, SHARES), .words = "gadget bin", .family = THRONG_BY_SECTION,
     .member_kinds = "gadget"},
    {GADGET_KEY(work, FORMULA), .unit = "time", .fallback = "0", .of_item = true},
    {GADGET_KEY(pace, FORMULA), .unit = "km/h", .fallback = "0", .of_item = true},
    {0}};

static const throng_key_def BIN_KEYS[] = {{"depth", THRONG_KEY_INTEGER, .required = true}, {0}};

static const throng_section_kind GADGET_KIND = {.name = "gadget",
                                                .object_size = sizeof(gadget),
                                                .keys = GADGET_KEYS,
                                                .build = gadget_build,
                                                .review = gadget_review};
static const throng_section_kind BIN_KIND = {
    .name = "bin", .object_size = sizeof(bin), .keys = BIN_KEYS};

/* A row of gadgets, a metre apart, each of which has the next as its partner. */
typedef struct {
    int64_t count;
    throng_points from;
    throng_section *first;
} row;

static bool row_expand(throng_section *section, FILE *parts)
{
    const row *me = throng_section_object(section);
    if (me->count == 13)
        return throng_section_error(section, "count", "it is unlucky\n  give another");
    for (long i = 0; i < me->count; i++)
        fprintf(parts, "[gadget g%ld]\npoints = %g, 0\npartner = %s%ld\n", i,
                me->from.items[0].x + (double)i, me->count == 7 ? "nobody" : "g",
                (i + 1) % me->count);
    return true;
}

static const throng_key_def ROW_KEYS[] = {
    {"count", THRONG_KEY_INTEGER, offsetof(row, count), .fallback = "2", .min = 1, .max = 100000},
    {"from", THRONG_KEY_POINTS, offsetof(row, from), .unit = "m", .fallback = "0, 0"},
    {"first", THRONG_KEY_REFERENCE, offsetof(row, first), .words = "gadget"},
    {0}};
static const throng_section_kind ROW_KIND = {
    .name = "row", .object_size = sizeof(row), .keys = ROW_KEYS, .expand = row_expand};

static const throng_section_kind *const GADGET_KINDS[] = {&GADGET_KIND, &BIN_KIND, &ROW_KIND, NULL};

#endif
