/* Lays a graph out as a program: drops what nobody reads, fuses short runs of arithmetic, and sorts
 * the rest by depth and kind, so that dispatch is paid once for a whole batch. */
#include "signals/program.h"

#include <stdlib.h>

typedef struct {
    wire of;
    uint32_t readers, depth;
    operation op;
    bool flows, drives, is_wanted;
} placing;

static bool is_switch(operation op)
{
    return op == OP_IS_NEGATIVE || op == OP_FLOOR || op == OP_SEGMENT;
}

static void count_readers(const graph *g, const wires *wanted, placing *plan)
{
    for (size_t i = 0; i < wanted->count; i++) {
        plan[wanted->items[i]].readers += 2; /* so that it is not fused away */
        plan[wanted->items[i]].is_wanted = true;
    }
    for (size_t left = g->vertices.count; left > 0; left--) {
        const vertex *at = &g->vertices.items[left - 1];
        plan[left - 1].readers += at->op < OP_CONSTANT;
        for (size_t i = 0; plan[left - 1].readers && i < operation_arity(at->op); i++)
            plan[at->operands[i]].readers++;
    }
}

/* The operands of `inner`, if it is of that kind and only `outer` needs it. */
static const wire *absorb(const graph *g, placing *plan, wire outer, wire inner, operation op)
{
    if (g->vertices.items[inner].op != op || plan[inner].readers != 1 ||
        plan[inner].flows != plan[outer].flows)
        return NULL;
    plan[inner].readers = 0;
    return g->vertices.items[inner].operands;
}

static void fuse(graph *g, placing *plan, wire outer)
{
    static const struct {
        operation outer, left, right, fused; /* OP_COPY stands for any operand */
    } RULES[] = {{OP_ADD, OP_MULTIPLY, OP_COPY, OP_MULTIPLY_ADD},
                 {OP_ADD, OP_COPY, OP_MULTIPLY, OP_MULTIPLY_ADD},
                 {OP_ADD, OP_ADD, OP_COPY, OP_ADD_THREE},
                 {OP_SUBTRACT, OP_MULTIPLY, OP_COPY, OP_MULTIPLY_SUBTRACT},
                 {OP_SUBTRACT, OP_COPY, OP_MULTIPLY, OP_SUBTRACT_PRODUCT},
                 {OP_MULTIPLY, OP_SUBTRACT, OP_COPY, OP_SCALE_DIFFERENCE},
                 {OP_MULTIPLY, OP_COPY, OP_SUBTRACT, OP_SCALE_DIFFERENCE},
                 {OP_DIVIDE, OP_SUBTRACT, OP_COPY, OP_DIVIDE_DIFFERENCE}};
    vertex *at = &g->vertices.items[outer];
    for (size_t i = 0; i < COUNT_OF(RULES); i++) {
        const bool on_right = RULES[i].left == OP_COPY;
        const wire *inner = RULES[i].outer != at->op
                                ? NULL
                                : absorb(g, plan, outer, at->operands[on_right],
                                         on_right ? RULES[i].right : RULES[i].left);
        if (inner)
            *at = (vertex){
                RULES[i].fused, {inner[0], inner[1], at->operands[!on_right]}, .owner = at->owner};
    }
    const bool adds = at->op == OP_MULTIPLY_ADD;
    const wire *second = adds || at->op == OP_MULTIPLY_SUBTRACT
                             ? absorb(g, plan, outer, at->operands[2], OP_MULTIPLY)
                             : NULL;
    if (!second)
        return;
    at->op = adds ? OP_ADD_PRODUCTS : OP_SUBTRACT_PRODUCTS;
    at->operands[2] = second[0];
    at->operands[3] = second[1];
}

static void place(graph *g, placing *plan, wire each)
{
    const vertex *at = &g->vertices.items[each];
    placing *own = &plan[each];
    own->of = each;
    own->flows = at->op == OP_STATE || at->op == OP_SOURCE || at->op == OP_NOW;
    for (size_t i = 0; i < operation_arity(at->op) && !is_switch(at->op); i++)
        own->flows |= plan[at->operands[i]].flows;
    if (own->readers)
        fuse(g, plan, each);
    own->op = at->op;
    for (size_t i = 0; i < operation_arity(at->op); i++)
        if (own->depth <= plan[at->operands[i]].depth)
            own->depth = plan[at->operands[i]].depth + 1;
}

static void mark_drivers(const graph *g, const wire *rates, size_t count, placing *plan)
{
    for (size_t i = 0; i < count; i++)
        plan[rates[i]].drives = true;
    for (size_t each = g->vertices.count; each-- > 0;) {
        const vertex *at = &g->vertices.items[each];
        plan[each].drives &= plan[each].flows && plan[each].depth;
        for (size_t i = 0; plan[each].drives && i < operation_arity(at->op); i++)
            plan[at->operands[i]].drives = true;
    }
}

static uint64_t batch_key(const placing *each)
{
    return ((uint64_t)each->depth * OP_COUNT + each->op) * 2 + each->flows;
}

static int by_batch(const void *left, const void *right)
{
    const placing *a = left, *b = right;
    if (batch_key(a) != batch_key(b))
        return batch_key(a) < batch_key(b) ? -1 : 1;
    if (a->drives != b->drives)
        return a->drives ? -1 : 1;
    return (a->of > b->of) - (a->of < b->of);
}

/* Puts the constants in the order in which they are first read, which suits the cache. `is_placed`
 * starts as zeros. */
static void line_up_constants(const graph *g, placing *plan, size_t size, slot *is_placed)
{
    size_t next = 0;
    while (next < size && plan[next].op < OP_CONSTANT)
        next++;
    for (size_t each = next; each < size; each++)
        if (plan[each].op == OP_CONSTANT && plan[each].is_wanted) {
            is_placed[plan[each].of] = 1;
            plan[next++].of = plan[each].of;
        }
    for (size_t each = next; each < size; each++) {
        const vertex *at = &g->vertices.items[plan[each].of];
        for (size_t i = 0; i < operation_arity(plan[each].op); i++)
            if (g->vertices.items[at->operands[i]].op == OP_CONSTANT &&
                !is_placed[at->operands[i]]++)
                plan[next++].of = at->operands[i];
    }
}

/* `plan` is in the order of the frame. */
static bool write_out(program *made, const graph *g, const placing *plan)
{
    slot *next = made->operands;
    for (slot result = 0; result < made->frame_size; result++) {
        const placing *own = &plan[result];
        const vertex *at = &g->vertices.items[own->of];
        made->slot_of[own->of] = result;
        made->flows[result] = own->flows;
        made->blank[result] = at->op == OP_CONSTANT ? at->constant : 0;
        if (!own->depth)
            continue;
        if (batch_key(own) != batch_key(own - 1) &&
            !ARRAY_PUSH(made->whole, ((batch){at->op, result, 0, next})))
            return false;
        made->whole.items[made->whole.count - 1].count++;
        if (own->drives && batch_key(own) != batch_key(own - 1) &&
            !ARRAY_PUSH(made->driving, ((batch){at->op, result, 0, next})))
            return false;
        if (own->drives)
            made->driving.items[made->driving.count - 1].count++;
        if (is_switch(at->op) && made->flows[made->slot_of[at->operands[0]]] &&
            !ARRAY_PUSH(made->switches, ((switch_site){at->op, result, next, at->owner})))
            return false;
        for (size_t i = 0; i < operation_arity(at->op); i++)
            *next++ = made->slot_of[at->operands[i]];
    }
    for (size_t i = 0; i < made->whole.count; i++)
        if (made->flows[made->whole.items[i].first] &&
            !ARRAY_PUSH(made->smooth, made->whole.items[i]))
            return false;
    return true;
}

bool program_make(program *made, graph *g, const wires *wanted, size_t rates)
{
    const size_t count = g->vertices.count;
    placing *plan = calloc(count, sizeof *plan);
    if (!plan)
        return false;
    count_readers(g, wanted, plan);
    for (wire each = 0; each < count; each++)
        place(g, plan, each);
    mark_drivers(g, wanted->items, rates, plan);
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        if (plan[i].readers)
            plan[size++] = plan[i];
    qsort(plan, size, sizeof *plan, by_batch);
    *made = (program){.operands = calloc(size + 1, MOST_OPERANDS * sizeof(slot)),
                      .blank = calloc(size + 1, sizeof(double)),
                      .frame_size = size,
                      .flows = calloc(size + 1, sizeof(bool)),
                      .slot_of = calloc(count, sizeof(slot))};
    if (made->slot_of)
        line_up_constants(g, plan, size, made->slot_of);
    const bool written =
        made->operands && made->blank && made->flows && made->slot_of && write_out(made, g, plan);
    free(plan);
    return written;
}

void program_free(program *made)
{
    free(made->whole.items);
    free(made->smooth.items);
    free(made->driving.items);
    free(made->switches.items);
    free(made->operands);
    free(made->blank);
    free(made->flows);
    free(made->slot_of);
}
