/* Puts a user's section in the scenery, and its chief figure in each keyframe. */
#include "extension/showcase.h"

#include "kernel/metric.h"
#include "kernel/sim.h"

#include <math.h>
#include <string.h>

enum { MOST_GAUGES = 12 };

static void portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const showcase *show = object;
    const double value = show->has_chief ? throng_metric_value(self->sim, show->block.chief) : NAN;
    frame->blocks[show->index] = (throng_block_state){
        value, show->has_mean ? throng_metric_value(self->sim, show->mean) : value, NAN, NAN,
        false};
}

static void add_gauge(throng_sim *sim, const throng_metric_info *name)
{
    static const uint32_t colours[] = {0x56B4E9, 0xF0762B, 0x2FBF71, 0xF0E442, 0xCC79A7, 0x8C70FF};
    char metric[THRONG_FACT_SIZE], label[2 * THRONG_FACT_SIZE];
    metric_write_short_name(metric, sizeof metric, *name);
    metric_write_name(label, sizeof label, *name);
    throng_scenery_add_gauge(sim, label, name->entity, metric,
                             colours[sim->scenery.view.gauge_count % COUNT_OF(colours)],
                             name->type == THRONG_METRIC_LEVEL ||
                                 name->type == THRONG_METRIC_TALLY);
}

/* Each metric is shown by its value, or a tally by its mean. The first is the chief. */
static void choose_figures(showcase *show, throng_sim *sim)
{
    throng_metric each = {.entity = (uint32_t)show->first_entity};
    while (each.entity < show->entity_end &&
           !(sim->entities.all.items[each.entity].def->metrics &&
             sim->entities.all.items[each.entity].def->metrics->name))
        each.entity++;
    for (; each.entity < show->entity_end && throng_is_metric(sim, each);
         each = throng_next_metric(sim, each)) {
        const throng_metric_info name = throng_metric_describe(sim, each);
        if (each.statistic)
            continue;
        if (!show->has_chief) {
            show->has_chief = true;
            show->block.chief = each;
            show->block.unit = name.time_power == 1 ? sim->def.time_unit : "";
            show->has_mean = name.type == THRONG_METRIC_LEVEL;
            show->mean = throng_next_metric(sim, each);
            show->block.formula = name.metric;
        }
        if (!show->has_gauges && sim->scenery.view.gauge_count < MOST_GAUGES)
            add_gauge(sim, &name);
    }
}

static throng_points position_of(const throng_section *section)
{
    for (const throng_key_def *key = throng_section_kind_of(section)->keys; key->name; key++)
        if (key->type == THRONG_KEY_POINTS && strcmp(key->name, "position") == 0)
            return *(const throng_points *)((char *)throng_section_object(section) + key->offset);
    return (throng_points){0};
}

/* A diagram has one for a section that it reads, or that reads it. */
static throng_node_def *node_in_diagram(throng_sim *sim, const char *name)
{
    const throng_scenery *view = &sim->scenery.view;
    for (size_t i = throng_station_count(view); i < view->node_count; i++) {
        throng_node_def *node = &sim->scenery.nodes.items[i];
        if (!node->palette && strcmp(node->name, name) == 0)
            return node;
    }
    return NULL;
}

bool showcase_open(showcase *show, const throng_section *section)
{
    static const throng_entity_def picture = {.portray = portray};
    throng_sim *sim = throng_section_sim(section);
    const throng_section_kind *kind = throng_section_kind_of(section);
    show->block =
        (throng_block_def){.kind = kind->name, .formula = "", .unit = "", .aside_unit = ""};
    choose_figures(show, sim);
    show->block.symbol = show->has_chief ? THRONG_SYMBOL_FORMULA : THRONG_SYMBOL_OUTSIDER;

    throng_node_def *known = node_in_diagram(sim, throng_section_name(section));
    if (known) {
        known->palette = &kind->palette;
        known->place = position_of(section);
        return !throng_failure(sim);
    }
    show->index = sim->scenery.view.block_count;
    throng_scenery_add_node(sim,
                            (throng_node_def){throng_section_name(section), THRONG_NODE_BLOCK,
                                              .place = position_of(section), .block = &show->block,
                                              .palette = &kind->palette});
    return !throng_failure(sim) && throng_entity_add(sim, NULL, &picture, show, NULL);
}
