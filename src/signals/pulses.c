/* Keeps a step from striding over a smooth pulse, which none of its stages might see. A pulse comes
 * of a sharp function, such as exp, whose argument is itself tame: that turns, or passes 0, in the
 * middle of a wide swing. Such a step is too long. */
#include "signals/diagram.h"

#include <math.h>

/* For exp, tanh and atan: over a swing of this much, they show their shape to any stage. */
static const double WIDE_SWING = 4;
/* A divisor's smaller swings may be mere rounding. */
static const double LEAST_SWING = 1e-6;
/* Lower powers make no narrow peak of a broad one. */
static const double HIGH_POWER = 8;

static bool add_sharp(diagram *d, slot argument, double ratio)
{
    const sharp_site site = {argument, ratio > 0 ? LEAST_SWING : WIDE_SWING, ratio, 1, {0}};
    return !d->code.flows[argument] || ARRAY_PUSH(d->sharps, site);
}

static bool add_power(diagram *d, slot base, slot exponent)
{
    const double power = d->code.blank[exponent]; /* 0 unless it is a constant */
    const bool is_tame = power > 0 && power <= HIGH_POWER;
    return add_sharp(d, exponent, 0) &&
           (is_tame || add_sharp(d, base, pow(2, 1 / fmax(fabs(power), 1))));
}

static bool add_operation(diagram *d, operation op, const slot *from)
{
    switch (op) {
    case OP_EXP:
    case OP_TANH:
    case OP_ATAN:
        return add_sharp(d, from[0], 0);
    case OP_DIVIDE:
        return add_sharp(d, from[1], 2);
    case OP_DIVIDE_DIFFERENCE:
        return add_sharp(d, from[2], 2);
    case OP_POWER:
        return add_power(d, from[0], from[1]);
    default:
        return true;
    }
}

bool sharps_find(diagram *d)
{
    for (size_t i = 0; i < d->code.smooth.count; i++) {
        const batch *each = &d->code.smooth.items[i];
        const size_t arity = operation_arity(each->op);
        for (size_t k = 0; k < each->count; k++)
            if (!add_operation(d, each->op, each->operands + k * arity))
                return diagram_out_of_memory(d);
    }
    return true;
}

void sharps_note(diagram *d, step_point where)
{
    sharp_site *sites = d->sharps.items;
    for (size_t i = 0, count = d->sharps.count; i < count; i++)
        sites[i].seen[where] = d->frame[sites[i].argument];
}

void sharps_move_on(diagram *d)
{
    sharp_site *sites = d->sharps.items;
    for (size_t i = 0, count = d->sharps.count; i < count; i++)
        sites[i].seen[STEP_START] = sites[i].seen[STEP_END];
}

static bool may_hide_pulse(const sharp_site *site)
{
    const double start = site->seen[STEP_START], middle = site->seen[STEP_MIDDLE],
                 end = site->seen[STEP_END];
    const double rise = fabs(end - start), bend = fabs(start + end - 2 * middle);
    if (!(rise + bend > site->least_swing * site->size))
        return false;
    const bool turns = rise < 2 * bend;
    if (site->ratio == 0)
        return turns || start * end < 0;
    return turns && fmax(fabs(middle), fmax(fabs(start), fabs(end))) >
                        site->ratio * fmin(fabs(middle), fmin(fabs(start), fabs(end)));
}

bool sharps_may_hide_pulse(const diagram *d)
{
    for (size_t i = 0; i < d->sharps.count; i++)
        if (may_hide_pulse(&d->sharps.items[i]))
            return true;
    return false;
}
