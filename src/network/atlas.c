/* Lower bounds on the time to each goal, worked out when an item first needs them. */
#include "network/atlas.h"

#include "network/lineup.h"
#include "network/path.h"

#include <stdlib.h>

static void note_setters(atlas *maps, const station *at)
{
    for (size_t i = 0; at->type != THRONG_NODE_SOURCE && i < at->onward.settings.count; i++) {
        const station **setter = &maps->setters[at->onward.settings.items[i].attribute];
        *setter = *setter ? maps->net->nowhere : at;
    }
}

static void prepare(throng_agent *self, void *object)
{
    atlas *maps = object;
    throng_sim *sim = throng_sim_of(self);
    const size_t size = throng_scenery_of(sim)->node_count;

    maps->charts = throng_alloc(sim, size + 1, sizeof(double *));
    maps->setters = throng_alloc(sim, maps->net->attribute_count + 1, sizeof(station *));
    if (!maps->charts || !maps->setters)
        return;
    maps->size = size;
    for (station *at = maps->net->stations; at; at = at->next)
        note_setters(maps, at);
}

static void discard(notebook *book)
{
    for (size_t i = 0; i < ATLAS_MAX_DEPTH; i++) {
        free(book->levels[i].waypoints);
        heap_free(&book->levels[i].open);
    }
    free(book->reckonings);
    free(book->attributes);
    free(book);
}

static void destroy(void *object)
{
    atlas *maps = object;
    for (size_t i = 0; maps->charts && i <= maps->size; i++)
        free(maps->charts[i]);
    for (notebook *book; (book = maps->spare);) {
        maps->spare = book->next;
        discard(book);
    }
}

atlas *atlas_of(const station *at, item_trait detours)
{
    static const throng_entity_def entity = {.prepare = prepare, .destroy = destroy};
    network *net = at->net;
    if (net->atlas)
        return net->atlas;
    throng_sim *sim = throng_section_sim(at->section);
    atlas *maps = throng_alloc(sim, 1, sizeof *maps);
    if (!maps || !throng_entity_add(sim, NULL, &entity, maps, NULL))
        return NULL;
    maps->net = net;
    maps->detours = detours;
    network_add_trait(net, &maps->detours);
    throng_protected_init(&maps->guard, THRONG_RANK_INNERMOST);
    throng_label_guard(sim, &maps->guard, "the maps of routes");
    return net->atlas = maps;
}

notebook *atlas_borrow(throng_agent *self, atlas *maps)
{
    throng_enter(self, &maps->guard);
    notebook *book = maps->spare;
    if (book)
        maps->spare = book->next;
    throng_leave_quietly(self, &maps->guard);
    if (book)
        return book;

    book = calloc(1, sizeof *book);
    if (book) {
        book->reckonings = calloc(maps->size, sizeof *book->reckonings);
        book->attributes = calloc(maps->net->attribute_count + 1, sizeof *book->attributes);
        if (book->reckonings && book->attributes)
            return book;
        discard(book);
    }
    throng_out_of_memory(throng_sim_of(self));
    return NULL;
}

void atlas_return(throng_agent *self, atlas *maps, notebook *book)
{
    throng_enter(self, &maps->guard);
    book->next = maps->spare;
    maps->spare = book;
    throng_leave_quietly(self, &maps->guard);
}

frontier *atlas_frontier(throng_agent *self, const atlas *maps, notebook *book, size_t depth)
{
    frontier *level = &book->levels[depth];
    if (!level->waypoints) {
        heap_free(&level->open);
        if (heap_init(&level->open, maps->size))
            level->waypoints = calloc(maps->size, sizeof *level->waypoints);
    }
    if (!level->waypoints) {
        throng_out_of_memory(throng_sim_of(self));
        return NULL;
    }
    heap_clear(&level->open);
    return level;
}

static void reach_feeders(heap *open, double *chart, const station *at, double ticks,
                          const station *goal)
{
    for (size_t i = 0; i < at->feeder_count; i++) {
        const station *feeder = at->feeders[i];
        if (ticks >= chart[feeder->node])
            continue;
        chart[feeder->node] = ticks;
        if (!is_goal(feeder, goal))
            heap_file(open, feeder->node, lineup_rank_of(ticks));
    }
}

/* Dijkstra's search, backwards from the goal. */
static double *draw_chart(const atlas *maps, heap *open, const station *goal)
{
    double *chart = malloc(maps->size * sizeof *chart);
    if (!chart)
        return NULL;
    for (size_t i = 0; i < maps->size; i++)
        chart[i] = INFINITY;
    for (const station *at = maps->net->stations; at; at = at->next)
        if (is_goal(at, goal))
            reach_feeders(open, chart, at, 0, goal);
    while (!heap_is_empty(open)) {
        const station *at = maps->net->by_node[heap_pop(open)];
        const double stay = at->type == THRONG_NODE_PATH ? ((const path *)at)->free_time : 0;
        reach_feeders(open, chart, at, chart[at->node] + stay + 1, goal);
    }
    return chart;
}

const double *atlas_chart(throng_agent *self, atlas *maps, notebook *book, const station *goal)
{
    frontier *level = atlas_frontier(self, maps, book, 0);
    throng_enter(self, &maps->guard);
    double **kept = &maps->charts[goal ? goal->node : maps->size];
    if (!*kept && level)
        *kept = draw_chart(maps, &level->open, goal);
    const double *chart = *kept;
    throng_leave_quietly(self, &maps->guard);
    if (!chart)
        throng_out_of_memory(throng_sim_of(self));
    return chart;
}
