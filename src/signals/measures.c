/* Finds what each block reads, and from that the dimension of each. Around a loop, a block takes
 * the dimension that a unit somewhere in it implies; a loop without any is of bare numbers. */
#include "signals/diagram.h"
#include "signals/order.h"

#include <stdlib.h>

/* A pass settles a loop's blocks but for those that wait for one later in it. */
enum { MOST_PASSES = 16 };

typedef struct {
    diagram *d;
    const throng_formula *formula;
} reading;

static size_t number_of(const throng_section *section)
{
    return block_of(section) ? block_of(section)->index : THRONG_NO_BLOCK;
}

static bool note_link(void *context, const throng_term *term)
{
    const reading *by = context;
    const throng_section *reader = throng_formula_section(by->formula);
    const throng_link link = {term->owner,
                              reader,
                              number_of(term->owner),
                              number_of(reader),
                              throng_formula_key(by->formula)->name,
                              term->metric};
    return (!block_of(reader) && !block_of(term->owner)) || ARRAY_PUSH(by->d->links, link) ||
           diagram_out_of_memory(by->d);
}

bool links_add(diagram *d, const throng_formula *formula)
{
    return throng_equation_survey(formula, note_link, &(reading){d, formula});
}

bool links_find(diagram *d)
{
    for (size_t i = 0; i < d->blocks.count; i++) {
        block *b = d->blocks.items[i];
        b->measure = b->unit ? throng_measure_of_unit(b->section, b->unit) : throng_plain_number;
        if (!b->unit && b->type->infer)
            b->measure.footing = THRONG_UNSETTLED;
    }
    for (size_t i = 0; i < d->blocks.count; i++) {
        block *b = d->blocks.items[i];
        b->first_link = d->links.count;
        for (const throng_key_def *key = throng_section_kind_of(b->section)->keys; key->name;
             key++) {
            const throng_formula *equation =
                key->is_equation ? *(const throng_formula **)((char *)b + key->offset) : NULL;
            if (equation && !links_add(d, equation))
                return false;
        }
        b->link_count = d->links.count - b->first_link;
    }
    return true;
}

typedef struct {
    const diagram *d;
    uint32_t *read; /* for each link: its block, or the reader itself */
} dependencies;

static bool is_settled(const block *b)
{
    return b->measure.footing != THRONG_UNSETTLED;
}

static const uint32_t *blocks_read(const void *context, uint32_t reader, size_t *count)
{
    const dependencies *all = context;
    const block *b = all->d->blocks.items[reader];
    *count = is_settled(b) ? 0 : b->link_count;
    return all->read + b->first_link;
}

static void settle_what_can_be(const diagram *d, const uint32_t *members, size_t count)
{
    bool changed = true;
    for (int pass = 0; changed && pass < MOST_PASSES && !throng_failure(d->sim); pass++) {
        changed = false;
        for (size_t i = 0; i < count; i++) {
            block *b = d->blocks.items[members[i]];
            const throng_measure found = is_settled(b) ? b->measure : b->type->infer(b);
            if (is_settled(b) || found.footing == THRONG_UNSETTLED)
                continue;
            b->measure = found;
            changed = true;
        }
    }
}

/* What remembers nothing follows from the rest, so it is the last to be made bare. */
static void settle_group(const diagram *d, const uint32_t *members, size_t count)
{
    for (int round = 0; round < 2; round++) {
        settle_what_can_be(d, members, count);
        for (size_t i = 0; i < count; i++) {
            block *b = d->blocks.items[members[i]];
            if (!is_settled(b) && (round > 0 || b->type->cells[0]))
                b->measure = throng_plain_number;
        }
    }
}

bool measures_infer(diagram *d)
{
    /* Those with a unit of their own cut the loops that they are in. */
    for (uint32_t i = 0; i < d->blocks.count; i++)
        if (d->blocks.items[i]->type->cells[0])
            settle_what_can_be(d, &i, 1);
    dependencies all = {d, calloc(d->links.count + 1, sizeof *all.read)};
    for (size_t i = 0; all.read && i < d->links.count; i++) {
        const throng_link *link = &d->links.items[i];
        all.read[i] =
            (uint32_t)(link->from_block == THRONG_NO_BLOCK ? link->to_block : link->from_block);
    }
    ordering order = {0};
    const bool ordered = all.read && ordering_make(&order, d->blocks.count, blocks_read, &all);
    for (size_t start = 0, size = 0; ordered && start < order.count; start += size) {
        size = ordering_group_size(&order, start);
        settle_group(d, order.nodes + start, size);
    }
    ordering_free(&order);
    free(all.read);
    return (ordered || diagram_out_of_memory(d)) && !throng_failure(d->sim);
}
