/* Tarjan's strongly connected components, with a stack of its own. */
#include "signals/order.h"

#include <stdlib.h>

#define PLACED UINT32_MAX

typedef struct {
    uint32_t node, rank;
    size_t next; /* among those that it reads */
} visit;

typedef struct {
    ordering *made;
    uint32_t *low; /* the earliest rank that each node is known to reach; 0 until it is visited */
    visit *path;
    uint32_t *finished; /* those that are done, but whose group is not */
    size_t depth, finished_count, placed;
    uint32_t ranks;
} search;

static void enter(search *s, uint32_t node)
{
    s->low[node] = ++s->ranks;
    s->path[s->depth++] = (visit){node, s->ranks, 0};
}

/* Within a group too, a node comes after those that were found through it. */
static void leave(search *s)
{
    const visit done = s->path[--s->depth];
    s->finished[s->finished_count++] = done.node;
    if (s->low[done.node] != done.rank)
        return;
    size_t first = s->finished_count;
    while (first > 0 && s->low[s->finished[first - 1]] >= done.rank)
        first--;
    const uint32_t start = (uint32_t)s->placed;
    for (size_t i = first; i < s->finished_count; i++) {
        const uint32_t member = s->finished[i];
        s->low[member] = PLACED;
        s->made->group[member] = start;
        s->made->nodes[s->placed++] = member;
    }
    s->finished_count = first;
}

static void explore(search *s, uint32_t root, reading_list *reads, const void *context)
{
    enter(s, root);
    while (s->depth > 0) {
        visit *at = &s->path[s->depth - 1];
        size_t count = 0;
        const uint32_t *read = reads(context, at->node, &count);
        if (at->next == count) {
            leave(s);
        } else if (!s->low[read[at->next]]) {
            enter(s, read[at->next]);
        } else {
            const uint32_t reached = s->low[read[at->next++]];
            if (reached < s->low[at->node])
                s->low[at->node] = reached;
        }
    }
}

bool ordering_make(ordering *made, size_t count, reading_list *reads, const void *context)
{
    *made = (ordering){calloc(count + 1, sizeof *made->nodes),
                       calloc(count + 1, sizeof *made->group), count};
    search s = {made, calloc(count + 1, sizeof *s.low), calloc(count + 1, sizeof *s.path),
                .finished = calloc(count + 1, sizeof *s.finished)};
    const bool had_memory = made->nodes && made->group && s.low && s.path && s.finished;
    for (uint32_t node = 0; had_memory && node < count; node++)
        if (!s.low[node])
            explore(&s, node, reads, context);
    free(s.low);
    free(s.path);
    free(s.finished);
    return had_memory;
}

void ordering_free(ordering *made)
{
    free(made->nodes);
    free(made->group);
}

size_t ordering_group_size(const ordering *made, size_t start)
{
    size_t end = start + 1;
    while (end < made->count && made->group[made->nodes[end]] == start)
        end++;
    return end - start;
}
