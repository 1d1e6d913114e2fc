/* Collects scenery before the run. */
#include "kernel/sim.h"

#include <stdio.h>
#include <stdlib.h>

static bool publish(throng_sim *sim, bool added)
{
    scenery *scene = &sim->scenery;
    scene->view.looks = scene->looks.items;
    scene->view.look_count = scene->looks.count;
    scene->view.grounds = scene->grounds.items;
    scene->view.ground_count = scene->grounds.count;
    scene->view.nodes = scene->nodes.items;
    scene->view.node_count = scene->nodes.count;
    scene->view.links = scene->links.items;
    scene->view.link_count = scene->links.count;
    scene->view.gauges = scene->gauges.items;
    scene->view.gauge_count = scene->gauges.count;
    scene->view.ornaments = scene->ornaments.items;
    scene->view.ornament_count = scene->ornaments.count;
    if (!added)
        throng_out_of_memory(sim);
    return added;
}

bool scenery_init(throng_sim *sim)
{
    sim->scenery.past.due = THRONG_NEVER;
    return publish(sim, ARRAY_PUSH(sim->scenery.looks, (throng_look_def){.glyph = ' '}));
}

void scenery_free(scenery *scene)
{
    free(scene->looks.items);
    free(scene->nodes.items);
    free(scene->links.items);
    free(scene->gauges.items);
    free(scene->ornaments.items);
    free(scene->grounds.items);
    free(scene->inspector.latest);
    history_free(&scene->past);
}

const throng_scenery *throng_scenery_of(const throng_sim *sim)
{
    return &sim->scenery.view;
}

const char *throng_scenery_unit(const throng_scenery *view, throng_metric metric)
{
    for (size_t i = throng_station_count(view); i < view->node_count; i++) {
        const throng_block_def *block = view->nodes[i].block;
        if (block->units && block->chief.entity == metric.entity)
            return block->units[metric.metric];
    }
    return NULL;
}

void throng_scenery_set_grid(throng_sim *sim, int32_t width, int32_t height)
{
    sim->scenery.view.width = width;
    sim->scenery.view.height = height;
    sim->scenery.view.relief = (throng_relief){.depth = 1, .layer_thickness = 1};
}

void throng_scenery_set_relief(throng_sim *sim, throng_relief relief)
{
    sim->scenery.view.relief = relief;
}

size_t throng_scenery_add_ground(throng_sim *sim, throng_ground_def ground)
{
    const size_t index = sim->scenery.grounds.count;
    ground = (throng_ground_def){sim_keep_text(sim, ground.label), sim_keep_text(sim, ground.low),
                                 sim_keep_text(sim, ground.high), ground.ramp};
    publish(sim, ARRAY_PUSH(sim->scenery.grounds, ground));
    return index;
}

static bool glyph_is_free(const scenery *scene, char glyph)
{
    for (size_t i = 0; i < scene->looks.count; i++)
        if (scene->looks.items[i].glyph == glyph)
            return false;
    return true;
}

static char free_glyph(const scenery *scene, const char *label)
{
    for (; label && *label; label++)
        if (*label > ' ' && *label <= '~' && glyph_is_free(scene, *label))
            return *label;
    for (char glyph = '~'; glyph > ' '; glyph--)
        if (glyph_is_free(scene, glyph))
            return glyph;
    return '*';
}

throng_look throng_scenery_add_look(throng_sim *sim, throng_look_def look)
{
    const size_t index = sim->scenery.looks.count;
    if (index >= THRONG_MAX_LOOKS) {
        throng_fail(sim, THRONG_BAD_MODEL,
                    "the grid's creatures have more than %d looks in all\n"
                    "  use fewer species or categories",
                    THRONG_MAX_LOOKS - 1);
        return THRONG_EMPTY;
    }
    if (!look.glyph)
        look.glyph = free_glyph(&sim->scenery, look.label);
    if (look.label)
        look.label = sim_keep_text(sim, look.label);
    return publish(sim, ARRAY_PUSH(sim->scenery.looks, look)) ? (throng_look)index : THRONG_EMPTY;
}

uint32_t throng_scenery_add_node(throng_sim *sim, throng_node_def node)
{
    const size_t index = sim->scenery.nodes.count;
    node.name = sim_keep_text(sim, node.name);
    if (publish(sim, ARRAY_PUSH(sim->scenery.nodes, node)))
        sim->scenery.view.block_count += node.type == THRONG_NODE_BLOCK;
    return (uint32_t)index;
}

void throng_scenery_set_path(throng_sim *sim, uint32_t node, throng_points course, double length,
                             double speed)
{
    throng_node_def *path = &sim->scenery.nodes.items[node];
    path->place = course;
    path->length = length;
    path->speed = speed;
}

void throng_scenery_add_link(throng_sim *sim, throng_link_def link)
{
    if (publish(sim, ARRAY_PUSH(sim->scenery.links, link)))
        sim->scenery.view.reading_count += link.reading != NULL;
}

void throng_scenery_add_ornament(throng_sim *sim, throng_ornament ornament)
{
    publish(sim, ARRAY_PUSH(sim->scenery.ornaments, ornament));
}

void throng_scenery_set_reason(throng_sim *sim, const char *reason)
{
    sim->scenery.links.items[sim->scenery.links.count - 1].reason = reason;
}

void throng_scenery_add_attribute(throng_sim *sim, const char *name)
{
    throng_scenery *view = &sim->scenery.view;
    view->attributes[view->attribute_count++] = sim_keep_text(sim, name);
}

void throng_scenery_add_gauge(throng_sim *sim, const char *label, const char *entity_name,
                              const char *metric, uint32_t colour, bool plotted)
{
    char *name = NULL;
    if (asprintf(&name, "%s.%s", entity_name, metric) < 0) {
        throng_out_of_memory(sim);
        return;
    }
    throng_gauge gauge = {.label = sim_keep_text(sim, label), .colour = colour, .plotted = plotted};
    if (throng_metric_find(sim, name, &gauge.metric))
        publish(sim, ARRAY_PUSH(sim->scenery.gauges, gauge));
    else
        throng_fail(sim, THRONG_BAD_MODEL,
                    "a gauge shows %s, which is no metric\n  add its entity first", name);
    free(name);
}

void scenery_note_history(throng_sim *sim)
{
    focus_adopt(sim);
    history_note_turn(sim);
}
