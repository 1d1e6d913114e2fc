/* What keyframes hold: the viewer's choice, on its way to a safepoint, and the usual one. */
#include "kernel/sim.h"

#include <math.h>
#include <stdio.h>

enum { USUAL_CURVES = 8, USUAL_LINES = 4 };

bool throng_metric_same(throng_metric a, throng_metric b)
{
    return a.entity == b.entity && a.metric == b.metric && a.statistic == b.statistic;
}

static void plot_node(throng_sim *sim, throng_focus *focus, size_t node, const char *metric,
                      bool histogram)
{
    char name[THRONG_MESSAGE_SIZE];
    snprintf(name, sizeof name, "%s.%s", throng_scenery_of(sim)->nodes[node].name, metric);
    throng_plot_def *plot = &focus->plots[focus->plot_count];
    plot->histogram = histogram;
    focus->plot_count += throng_metric_find(sim, name, &plot->metric);
}

/* Lines form in queues that have places, and on the paths to those that have none. Failing both,
 * any station that holds items will do. */
static void plot_lines(throng_sim *sim, throng_focus *focus)
{
    const throng_scenery *view = throng_scenery_of(sim);
    const throng_node_def *nodes = view->nodes;
    const size_t first = focus->plot_count, end = first + USUAL_LINES;
    for (size_t i = 0, last = SIZE_MAX; i < view->link_count && focus->plot_count < end; i++) {
        const throng_link_def link = view->links[i];
        if (link.from == last || nodes[link.from].type != THRONG_NODE_PATH ||
            nodes[link.to].type != THRONG_NODE_QUEUE || nodes[link.to].capacity > 0)
            continue;
        plot_node(sim, focus, link.from, "present", false);
        last = link.from;
    }
    for (size_t i = 0; i < view->node_count && focus->plot_count < end; i++)
        if (nodes[i].type == THRONG_NODE_QUEUE && nodes[i].capacity > 0 &&
            nodes[i].servers != INT64_MAX)
            plot_node(sim, focus, i, "length", false);
    const bool wanting = focus->plot_count == first;
    for (size_t i = 0; wanting && i < view->node_count && focus->plot_count < end; i++)
        if (nodes[i].type == THRONG_NODE_PATH || nodes[i].type == THRONG_NODE_QUEUE)
            plot_node(sim, focus, i, "present", false);
}

/* The first of those with the largest share of some station's items. */
static size_t chief_sink(const throng_scenery *view)
{
    size_t chief = SIZE_MAX;
    double largest = -1;
    for (size_t i = 0; i < view->link_count; i++) {
        const throng_link_def link = view->links[i];
        const double share = isnan(link.share) ? 0.5 : link.share;
        if (view->nodes[link.to].type == THRONG_NODE_SINK &&
            (share > largest || (share == largest && link.to < chief))) {
            largest = share;
            chief = link.to;
        }
    }
    return chief;
}

throng_focus throng_usual_focus(throng_sim *sim)
{
    const throng_scenery *view = throng_scenery_of(sim);
    throng_focus focus = {.ground = sim->scenery.usual_ground,
                          .viewpoint = sim->scenery.usual_viewpoint};
    for (size_t i = 0; i < view->gauge_count && focus.plot_count < USUAL_CURVES; i++)
        if (view->gauges[i].plotted)
            focus.plots[focus.plot_count++].metric = view->gauges[i].metric;
    plot_lines(sim, &focus);
    if (view->width == 0 && chief_sink(view) != SIZE_MAX)
        plot_node(sim, &focus, chief_sink(view), "time.mean", true);
    return focus;
}

void throng_set_focus(throng_sim *sim, const throng_focus *focus)
{
    pthread_mutex_lock(&sim->buffer.lock);
    sim->scenery.wanted = *focus;
    atomic_store(&sim->scenery.refocused, true);
    pthread_mutex_unlock(&sim->buffer.lock);
}

void focus_adopt(throng_sim *sim)
{
    scenery *scene = &sim->scenery;
    if (!atomic_load(&scene->refocused))
        return;
    pthread_mutex_lock(&sim->buffer.lock);
    scene->focus = scene->wanted;
    atomic_store(&scene->refocused, false);
    pthread_mutex_unlock(&sim->buffer.lock);
    if (!history_follow(sim, &scene->focus)) {
        scene->focus.plot_count = 0;
        throng_out_of_memory(sim);
    }
}
