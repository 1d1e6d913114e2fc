/* Puts the nodes of a directed graph after those that they read, and finds its loops. */
#ifndef SIGNALS_ORDER_H
#define SIGNALS_ORDER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The nodes that a node reads. */
typedef const uint32_t *reading_list(const void *context, uint32_t reader, size_t *count);

/* A group is a node on its own, or all the nodes that read each other around loops. */
typedef struct {
    uint32_t *nodes; /* group by group, each after all that it reads */
    uint32_t *group; /* of each node: where its group starts among `nodes` */
    size_t count;
} ordering;

/* In linear time, without recursion. False if memory runs out; free it all the same. */
bool ordering_make(ordering *made, size_t count, reading_list *reads, const void *context);
void ordering_free(ordering *made);
size_t ordering_group_size(const ordering *made, size_t start);

#endif
