/* A diagram's values in a keyframe, and the choice of those that are counted and plotted. */
#include "signals/portrait.h"

#include "signals/fluids.h"

#include <math.h>
#include <stdlib.h>

/* A tank without a brim is drawn this full at its highest. */
static const double HEADROOM = 1.25;

static double value_of(throng_sim *sim, const throng_keyframe *frame, shown_value shown)
{
    if (shown.block != THRONG_NO_BLOCK)
        return frame->blocks[shown.block].value;
    return shown.exists ? throng_metric_value(sim, shown.metric) : NAN;
}

static double peak_of(throng_agent *self, const block *b, double now)
{
    return fmax(fabs(now), fmax(fabs(read_min(self, b)), fabs(read_max(self, b))));
}

/* All conduits are drawn to one scale, which is the largest flow so far. */
static void portray_fluids(throng_agent *self, const diagram *d, throng_block_state *states)
{
    double largest = 0;
    for (size_t i = 0; i < d->blocks.count; i++) {
        const block *b = d->blocks.items[i];
        if (tank_of(b->section))
            states[i].scale =
                isfinite(b->height) ? b->height : HEADROOM * peak_of(self, b, states[i].value);
        if (conduit_of(b->section))
            largest = fmax(largest, b->measure.size * peak_of(self, b, states[i].value));
    }
    for (size_t i = 0; i < d->blocks.count; i++) {
        const block *b = d->blocks.items[i];
        if (!conduit_of(b->section))
            continue;
        states[i].scale = largest / b->measure.size;
        states[i].aside = block_gauge(self, b, CONDUIT_EXTRA);
    }
}

void diagram_portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const diagram *d = object;
    const struct portrait *picture = d->picture;
    for (size_t i = 0; i < d->blocks.count; i++) {
        const block *b = d->blocks.items[i];
        frame->blocks[i] =
            (throng_block_state){block_gauge(self, b, 0), read_mean(self, b), .faulty = b->faulty};
        if (b->faulty && throng_failure(d->sim))
            frame->fault = throng_failure(d->sim)->message;
    }
    if (d->has_fluids)
        portray_fluids(self, d, frame->blocks);
    for (size_t i = 0; i < picture->outsider_count; i++)
        frame->blocks[d->blocks.count + i] = (throng_block_state){
            .value = value_of(d->sim, frame, picture->outsiders[i]), .mean = NAN};
    for (size_t i = 0; i < picture->reading_count; i++)
        frame->readings[i] = d->fault ? NAN : value_of(d->sim, frame, picture->readings[i]);
}

/* ---- Counters and plots ---- */

enum { MOST_COUNTED = 6, MOST_PLOTTED = 4, MOST_BESIDE_OTHERS = 3 };

typedef enum { WORTH_MOST, WORTH_MUCH, WORTH_SOME, WORTH_LITTLE, WORTH_NOTHING } worth;

static worth worth_of(const block *b, throng_symbol symbol, bool is_read)
{
    const conduit *part = conduit_of(b->section);
    if (part)
        return part->next ? WORTH_NOTHING : WORTH_SOME;
    switch (symbol) {
    case THRONG_SYMBOL_TANK:
    case THRONG_SYMBOL_INTEGRAL:
        return WORTH_MOST;
    case THRONG_SYMBOL_PID:
    case THRONG_SYMBOL_RELAY:
        return WORTH_MUCH;
    case THRONG_SYMBOL_BREAKPOINT:
        return WORTH_NOTHING;
    case THRONG_SYMBOL_FORMULA:
        if (!b->link_count && !b->of->code.flows[b->of->slot_of[b->gauges[0]]])
            return is_read ? WORTH_NOTHING : WORTH_LITTLE;
        return is_read ? WORTH_LITTLE : WORTH_MUCH;
    default:
        return is_read ? WORTH_SOME : WORTH_MUCH;
    }
}

bool gauges_choose(diagram *d)
{
    static const uint32_t COLOURS[MOST_COUNTED] = {0x56B4E9, 0xF08A1C, 0x2FC79C,
                                                   0xCC79A7, 0xF0E442, 0x8C70FF};
    bool *is_read = calloc(d->blocks.count, sizeof *is_read);
    if (!is_read)
        return diagram_out_of_memory(d);
    for (size_t i = 0; i < d->links.count; i++)
        if (d->links.items[i].from_block != THRONG_NO_BLOCK)
            is_read[d->links.items[i].from_block] = true;
    const throng_scenery *view = throng_scenery_of(d->sim);
    const bool alone = throng_station_count(view) == 0 && view->width == 0;
    const size_t most = d->fault ? 0 : alone ? MOST_COUNTED : MOST_BESIDE_OTHERS;
    size_t count = 0;
    for (worth wanted = WORTH_MOST; wanted < WORTH_NOTHING; wanted++) {
        for (size_t i = 0; i < d->blocks.count && count < most; i++) {
            const block *b = d->blocks.items[i];
            if (worth_of(b, d->picture->defs[i].symbol, is_read[i]) != wanted)
                continue;
            const char *name = throng_section_name(b->section);
            throng_scenery_add_gauge(d->sim, name, name, block_gauge_def(b, 0)->name,
                                     COLOURS[count], count < MOST_PLOTTED);
            count++;
        }
    }
    free(is_read);
    return !throng_failure(d->sim);
}
