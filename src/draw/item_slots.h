/* Where items stand within a station's symbol, in its own coordinates: a tray, and then the servers
 * or a machine. */
#ifndef DRAW_ITEM_SLOTS_H
#define DRAW_ITEM_SLOTS_H

#include "animation/shown_state.h"
#include "draw/canvas.h"

enum { MAX_SERVERS_SHOWN = 36, MACHINE_X = 38, MACHINE_RADIUS = 18, TRAY_WALL = 3 };

/* Places in columns, numbered from the right. */
typedef struct {
    box area;
    int rows, columns;
    int count;     /* of places; the last column may be short */
    double radius; /* of an item */
} item_slots;

bool has_tray(const throng_node_def *node);
/* The most that its tray can hold, or INT64_MAX. */
int64_t tray_capacity(const throng_node_def *node);
/* What stands in it: a queue's line, and all that any other station holds. */
int64_t tray_load(const throng_node_def *node, const shown_node *held);

/* Few places are large, and many are packed closer. */
item_slots tray_slots(const throng_node_def *node, int64_t load);
/* A symbol with a short tray, or none, reaches less far from its middle; and its coordinates are
 * shifted along the flow, so that it is still in the middle of its cell. */
double station_reach(const throng_node_def *node);
double station_shift(const throng_node_def *node);
/* None where the servers are too many to show. Unlimited ones have a place for each that is taken.
 */
item_slots server_slots(const throng_node_def *node, int64_t taken);
/* One beyond the last is at the last. There must be one. */
point item_slot_at(const item_slots *places, int64_t index);

#endif
