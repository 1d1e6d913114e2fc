/* A diagram's blocks and links, for those who draw it. */
#include "signals/diagram.h"

#include <stdio.h>

bool throng_block_describe(const throng_sim *sim, size_t index, throng_block_info *info)
{
    const diagram *d = diagram_in(sim);
    if (!d || index >= d->blocks.count)
        return false;
    const block *b = d->blocks.items[index];
    *info = (throng_block_info){.section = b->section,
                                .is_placed = b->place.count > 0,
                                .position = b->place.count ? b->place.items[0] : (throng_point){0},
                                .metric = block_gauge_def(b, 0)->name,
                                .is_faulty = b->faulty,
                                .height = b->height};
    const throng_measure measure = block_measure(b->section, info->metric);
    if (b->unit)
        snprintf(info->unit, sizeof info->unit, "%s", b->unit);
    else if (measure.footing != THRONG_BARE)
        throng_measure_spell(b->section, measure, info->unit);
    return true;
}

const throng_link *throng_link_at(const throng_sim *sim, size_t index)
{
    const diagram *d = diagram_in(sim);
    return d && index < d->links.count ? &d->links.items[index] : NULL;
}
