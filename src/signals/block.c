/* What every block has in common as a section: its place in the diagram, and its gauges. */
#include "signals/diagram.h"

#include <string.h>

const throng_metric_def value_metrics[] = {
    FIRST_GAUGE("value", "Its value now, which its name alone also means."), {0}};

bool block_build(throng_section *section, const block_type *type)
{
    block *b = throng_section_object(section);
    throng_sim *sim = throng_section_sim(section);
    const block *eldest =
        block_of(throng_section_first(section, throng_section_kind_of(section)->name));
    diagram *d = eldest && eldest->of ? eldest->of : diagram_for(section);
    if (!d)
        return false;
    if (b->place.count > 1)
        return throng_section_error(section, "position",
                                    "it has several points\n  give one, as in `3, 4`");
    b->type = type;
    b->section = section;
    b->of = d;
    b->index = (uint32_t)d->blocks.count;
    if (!ARRAY_PUSH(d->blocks, b))
        return diagram_out_of_memory(d);
    return throng_entity_add(sim, throng_section_name(section), &type->entity, b, &d->guard);
}

bool block_finish(throng_section *section)
{
    const block *b = block_of(section);
    return b->index > 0 || (diagram_assemble(b->of) && diagram_exhibit(b->of));
}

void block_review(throng_section *section)
{
    const block *b = block_of(section);
    if (b->index > 0)
        return;
    diagram_report_fault(b->of);
    diagram_warn_if_endless(b->of);
}

block *block_of(const throng_section *section)
{
    return section && throng_section_kind_of(section)->measure == block_measure
               ? throng_section_object(section)
               : NULL;
}

const throng_metric_def *block_gauge_def(const block *b, size_t gauge)
{
    return &b->type->entity.metrics[gauge ? gauge + STATISTICS : 0];
}

size_t block_gauge_count(const block *b)
{
    size_t count = 1;
    while (block_gauge_def(b, count)->name)
        count++;
    return count;
}

int block_gauge_named(const block *b, const char *metric)
{
    for (size_t gauge = 0; block_gauge_def(b, gauge)->name; gauge++)
        if (strcmp(block_gauge_def(b, gauge)->name, metric) == 0)
            return (int)gauge;
    return -1;
}

throng_measure block_measure(const throng_section *section, const char *metric)
{
    const block *b = block_of(section);
    const int gauge = block_gauge_named(b, metric);
    const char *unit = b->type->units[gauge < 0 ? 0 : gauge];
    if (!unit)
        return b->measure;
    return *unit ? throng_measure_of_unit(section, unit) : throng_plain_number;
}

throng_measure measure_of(const throng_formula *equation)
{
    throng_measure found = throng_plain_number;
    if (equation)
        throng_equation_measure(equation, &found);
    return found;
}

throng_measure firmer(throng_measure one, throng_measure other)
{
    throng_measure firm =
        one.footing != THRONG_HAS_UNIT && other.footing == THRONG_HAS_UNIT ? other : one;
    firm.is_unclear = one.is_unclear || other.is_unclear;
    return firm;
}

throng_measure through_time(throng_measure measure, int power)
{
    return measure.footing < THRONG_HAS_UNIT ? throng_plain_number
                                             : throng_measure_in_time(measure, power);
}

bool points_rise(const throng_section *section, const char *key, throng_points points)
{
    for (size_t i = 1; i < points.count; i++)
        if (points.items[i].x <= points.items[i - 1].x)
            return throng_section_error(section, key,
                                        "%.9g comes after %.9g\n  list the points by their first "
                                        "number, rising, and each once",
                                        points.items[i].x, points.items[i - 1].x);
    return true;
}
