/* A time that is exponential has no memory. So where its mean changes meanwhile, it has one
 * meaning: the wait for an event whose rate is 1 over that mean. This finds that rate. */
#include "model/hazard.h"

#include "model/draws.h"
#include "model/formula.h"
#include "throng/equations.h"

#include <math.h>

static bool is_exponential_of_operand(const node *at)
{
    return at->evaluate == draw_varying &&
           draw_is_exponential(&(node){.evaluate = at->function->draw});
}

static bool is_memoryless(const node *at)
{
    if (is_exponential_of_operand(at))
        return !node_draws(at->first);
    if (at->evaluate == node_if)
        return !node_draws(at->first) && is_memoryless(at->first->next) && is_memoryless(at->last);
    if (at->evaluate != node_product)
        return draw_is_exponential(at);
    size_t draws = 0;
    for (const node *factor = at->first; factor; factor = factor->next)
        if (node_draws(factor) && (draws++ || factor->inverse || !is_memoryless(factor)))
            return false;
    return draws;
}

/* The copy shares its own operands. */
static bool append(arena *memory, node *parent, node operand, bool inverse)
{
    node *copy = ARENA_NEW(memory, node, 1);
    if (!copy)
        return false;
    *copy = operand;
    copy->next = NULL;
    copy->inverse = inverse;
    *(parent->first ? &parent->last->next : &parent->first) = copy;
    parent->last = copy;
    return true;
}

static bool invert(arena *memory, const node *at, node *made);

static bool append_inverted(arena *memory, node *parent, const node *at)
{
    node made;
    return invert(memory, at, &made) && append(memory, parent, made, false);
}

/* A product's factors change sides, so that 1 / (1 / x) is never worked out. */
static bool invert(arena *memory, const node *at, node *made)
{
    if (is_exponential_of_operand(at))
        return invert(memory, at->first, made);
    *made =
        (node){at->evaluate == node_if ? node_if : node_product, .reads_clock = at->reads_clock};
    if (at->evaluate == node_if)
        return append(memory, made, *at->first, false) &&
               append_inverted(memory, made, at->first->next) &&
               append_inverted(memory, made, at->last);
    bool fits = append(memory, made, (node){node_constant, .parameter = {1}}, false);
    if (draw_is_exponential(at))
        return fits &&
               append(memory, made, (node){node_constant, .parameter = {at->parameter[0]}}, true);
    if (at->evaluate != node_product)
        return fits && append(memory, made, *at, true);
    for (const node *factor = at->first; fits && factor; factor = factor->next)
        fits = node_draws(factor) ? append_inverted(memory, made, factor)
                                  : append(memory, made, *factor, !factor->inverse);
    return fits;
}

bool hazard_of(throng_model *model, const node *time, node *rate)
{
    const node given = *time;
    *rate = (node){.evaluate = node_constant};
    return !is_memoryless(&given) || invert(&model->memory, &given, rate) ||
           model_out_of_memory(model);
}

bool hazard_finish(throng_formula *rate)
{
    const throng_formula *time = rate->hazard_of;
    throng_model *model = time->section->model;
    if (time->drifts || !(time->root.reads_clock || time->reads_signal))
        return true;
    if (!hazard_of(model, &time->root, &rate->root))
        return false;
    rate->probes = time->probes;
    rate->probe_count = rate->root.first ? time->probe_count : 0;
    return true;
}

const throng_formula *throng_formula_hazard(const throng_formula *time)
{
    throng_model *model = time->section->model;
    throng_formula *rate = ARENA_NEW(&model->memory, throng_formula, 1);
    throng_key_def *key = ARENA_NEW(&model->memory, throng_key_def, 1);
    if (!rate || !key || !ARRAY_PUSH(model->unfinished, rate)) {
        model_out_of_memory(model);
        return NULL;
    }
    *key = (throng_key_def){time->given.key->name, THRONG_KEY_SCHEDULE, .max = INFINITY,
                            .is_awaited = true};
    *rate = (throng_formula){.ticks_per_unit = time->ticks_per_unit,
                             .root.evaluate = node_constant,
                             .most = INFINITY,
                             .section = time->section,
                             .given = time->given,
                             .sets = SETS_NOTHING,
                             .hazard_of = time};
    rate->given.key = key;
    return rate;
}
