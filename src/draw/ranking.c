/* Orders nodes by a depth-first search from the sources, then layers them by longest path. */
#include "draw/ranking.h"

#include <math.h>
#include <stdlib.h>

/* The most nodes in a layer, in a small network and in a small one that is far taller than wide. */
enum { LEAST_LAYER_LIMIT = 16, LEAST_FAN_LIMIT = 8 };
static const double steep = 3; /* nodes in a layer, to the number of layers */
static const uint32_t none = UINT32_MAX;

typedef struct {
    uint32_t first_link; /* of those that leave it */
    uint32_t untried;    /* the search's place among them */
    uint32_t parent;
    uint32_t position; /* in the order */
    bool seen, fed;
    bool entered, filled, spills; /* by any link, by a fluid; and a fluid leaves it */
} vertex;

typedef struct {
    const throng_scenery *scenery;
    vertex *vertices;
    uint32_t *next_link; /* from the same node */
    uint32_t *order;     /* filled from the end, as the search leaves each node */
    uint32_t unordered;
    uint32_t *crowd; /* nodes in each layer */
    uint32_t crowd_limit;
} graph;

static void list_links(graph *net)
{
    for (size_t node = 0; node < net->scenery->node_count; node++)
        net->vertices[node].first_link = none;
    for (size_t link = net->scenery->link_count; link-- > 0;) {
        vertex *from = &net->vertices[net->scenery->links[link].from];
        vertex *to = &net->vertices[net->scenery->links[link].to];
        const bool is_fluid = net->scenery->links[link].cargo == THRONG_CARRIES_FLUID;
        to->entered |= to != from;
        to->filled |= is_fluid;
        from->spills |= is_fluid;
        net->next_link[link] = from->first_link;
        from->untried = from->first_link = (uint32_t)link;
    }
    for (size_t node = 0; node < net->scenery->node_count; node++)
        net->vertices[node].untried = net->vertices[node].first_link;
}

/* Without recursion, since a line of stations may be a million deep. */
static void search_from(graph *net, uint32_t root)
{
    if (net->vertices[root].seen)
        return;
    net->vertices[root].seen = true;
    net->vertices[root].parent = none;
    for (uint32_t node = root; node != none;) {
        vertex *at = &net->vertices[node];
        if (at->untried == none) {
            at->position = --net->unordered;
            net->order[at->position] = node;
            node = at->parent;
            continue;
        }
        const uint32_t next = net->scenery->links[at->untried].to;
        at->untried = net->next_link[at->untried];
        if (!net->vertices[next].seen) {
            net->vertices[next].seen = true;
            net->vertices[next].parent = node;
            node = next;
        }
    }
}

static void layer_by_longest_path(graph *net, uint32_t *layers)
{
    for (size_t i = 0; i < net->scenery->node_count; i++) {
        const uint32_t node = net->order[i];
        /* A full layer spills into the next, or a wide fan would be one thin column. */
        while (net->crowd[layers[node]] == net->crowd_limit)
            layers[node]++;
        net->crowd[layers[node]]++;
        for (uint32_t link = net->vertices[node].first_link; link != none;
             link = net->next_link[link]) {
            const uint32_t next = net->scenery->links[link].to;
            if (net->vertices[next].position <= i)
                continue;
            net->vertices[next].fed = true;
            if (layers[next] <= layers[node])
                layers[next] = layers[node] + 1;
        }
    }
}

/* A source that joins late in a line belongs beside the place where it joins, and a buffer or a
 * resource beside its first user. */
static void draw_sources_forward(graph *net, uint32_t *layers)
{
    for (size_t node = 0; node < net->scenery->node_count; node++) {
        if (net->vertices[node].fed)
            continue;
        uint32_t nearest = none;
        for (uint32_t link = net->vertices[node].first_link; link != none;
             link = net->next_link[link]) {
            const uint32_t layer = layers[net->scenery->links[link].to];
            nearest = layer < nearest ? layer : nearest;
        }
        if (nearest != none && nearest > layers[node] + 1 &&
            net->crowd[nearest - 1] < net->crowd_limit) {
            net->crowd[layers[node]]--;
            layers[node] = nearest - 1;
            net->crowd[layers[node]]++;
        }
    }
}

/* A limit that spills the fullest layer evenly into as few as will do. */
static uint32_t choose_crowd_limit(graph *net, uint32_t *layers)
{
    const size_t count = net->scenery->node_count;
    net->crowd_limit = none;
    layer_by_longest_path(net, layers);
    double fullest = 1, depth = 0;
    for (size_t i = 0; i < count; i++) {
        fullest = fmax(fullest, net->crowd[i]);
        depth += net->crowd[i] > 0;
        net->crowd[i] = layers[i] = 0;
    }
    const double limit = floor(fmax(fullest > steep * depth ? LEAST_FAN_LIMIT : LEAST_LAYER_LIMIT,
                                    1.2 * sqrt((double)count)));
    return (uint32_t)(fullest > limit ? ceil(fullest / ceil(fullest / limit)) : limit);
}

static void rank(graph *net, uint32_t *layers)
{
    const uint32_t count = (uint32_t)net->scenery->node_count;
    list_links(net);
    for (uint32_t node = 0; node < count; node++) {
        layers[node] = 0;
        if (net->scenery->nodes[node].type == THRONG_NODE_SOURCE)
            search_from(net, node);
    }
    /* A loop is best cut at the signal that comes back, so fluids go first, and then inputs. */
    for (uint32_t node = 0; node < count; node++)
        if (net->vertices[node].spills && !net->vertices[node].filled)
            search_from(net, node);
    for (uint32_t node = 0; node < count; node++)
        if (net->scenery->nodes[node].block && !net->vertices[node].entered)
            search_from(net, node);
    for (uint32_t node = 0; node < count; node++)
        search_from(net, node);
    net->crowd_limit = choose_crowd_limit(net, layers);
    layer_by_longest_path(net, layers);
    draw_sources_forward(net, layers);
}

bool rank_nodes(const throng_scenery *scenery, uint32_t *layers)
{
    const size_t count = scenery->node_count;
    graph net = {
        .scenery = scenery,
        .vertices = calloc(count + 1, sizeof(vertex)),
        .next_link = calloc(scenery->link_count + 1, sizeof(uint32_t)),
        .order = calloc(count + 1, sizeof(uint32_t)),
        .unordered = (uint32_t)count,
        .crowd = calloc(count + 1, sizeof(uint32_t)),
    };
    const bool ready = net.vertices && net.next_link && net.order && net.crowd;
    if (ready)
        rank(&net, layers);
    free(net.vertices);
    free(net.next_link);
    free(net.order);
    free(net.crowd);
    return ready;
}
