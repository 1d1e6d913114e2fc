/* The next few turns of a long round, from which a baton takes one whose thread is on its core.
 * Moving a thread to another core costs half as much again as waking it where it is.
 *
 * The choice widens by one place for every LEEWAY_TURNS that have been taken, so no turn moves from
 * its lot by more than that share of its round. A zeroed one is empty. Not thread-safe. */
#ifndef ENGINE_LEEWAY_H
#define ENGINE_LEEWAY_H

#include "kernel/lane.h"

enum { LEEWAY_TURNS = 32, LEEWAY_MOST = 32 };

typedef struct {
    record *agent;
    int core;
    unsigned overtaken;
} leeway_turn;

typedef struct {
    size_t taken; /* in this round */
    size_t count;
    leeway_turn turns[LEEWAY_MOST + 1]; /* in the order of their lots */
} leeway;

/* By how many places a turn may now move. */
size_t leeway_places(const leeway *choice);
bool leeway_has_room(const leeway *choice);
void leeway_add(leeway *choice, record *agent, int core);
/* NULL if it is empty. */
record *leeway_take(leeway *choice, int core);

#endif
