/* What keyframes hold: the viewer's choice, on its way to a safepoint, and the usual one. */
#include "kernel/sim.h"

#include <stdio.h>

enum { USUAL_CURVES = 8, USUAL_QUEUES = 4 };

bool throng_metric_same(throng_metric a, throng_metric b)
{
    return a.entity == b.entity && a.metric == b.metric && a.statistic == b.statistic;
}

static void plot_nodes(throng_sim *sim, throng_focus *focus, throng_node_type type,
                       const char *metric, bool histogram, size_t most)
{
    const throng_scenery *view = throng_scenery_of(sim);
    for (size_t i = 0; i < view->node_count && most > 0; i++) {
        if (view->nodes[i].type != type)
            continue;
        most--;
        char name[THRONG_MESSAGE_SIZE];
        snprintf(name, sizeof name, "%s.%s", view->nodes[i].name, metric);
        throng_plot_def *plot = &focus->plots[focus->plot_count];
        plot->histogram = histogram;
        focus->plot_count += throng_metric_find(sim, name, &plot->metric);
    }
}

throng_focus throng_usual_focus(throng_sim *sim)
{
    const throng_scenery *view = throng_scenery_of(sim);
    throng_focus focus = {0};
    for (size_t i = 0; i < view->gauge_count && focus.plot_count < USUAL_CURVES; i++)
        if (view->gauges[i].plotted)
            focus.plots[focus.plot_count++].metric = view->gauges[i].metric;
    const size_t gauged = focus.plot_count;
    plot_nodes(sim, &focus, THRONG_NODE_QUEUE, "length", false, USUAL_QUEUES);
    if (focus.plot_count == gauged)
        plot_nodes(sim, &focus, THRONG_NODE_PATH, "present", false, USUAL_QUEUES);
    if (view->width == 0)
        plot_nodes(sim, &focus, THRONG_NODE_SINK, "time.mean", true, 1);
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
