/* What a viewer is told of stations and their items: for `portray` hooks, so at safepoints. */
#ifndef NETWORK_PORTRAIT_H
#define NETWORK_PORTRAIT_H

#include "network/lineup.h"
#include "network/station.h"

/* The `detail` of THRONG_EVENT_GONE for an item that no station held, such as one in a pack. The
 * viewer is not told. */
enum { GONE_OUT_OF_SIGHT = 1 };

/* Once, as the network is made. */
void portrait_name_attributes(const throng_section *any, network *net);
/* For whoever holds the item, at any time. */
throng_tag portrait_tag(throng_agent *self, const network *net, throng_handle subject);

/* Of a station or a resource: whether it is on a deadlock's cycle. */
bool *portrait_deadlock_flag(const throng_section *section);

/* The mean of a level that is a metric, or NAN. */
double portrait_mean(throng_agent *self, const throng_level *level);
/* A node's state with no items, and no means but the throughput of `count`. */
throng_node_state portrait_blank(throng_agent *self, int64_t count);

/* Counts a station's items, and lists its line and those that are blocked on their own way out.
 * Returns the state, for the kind to add to. `waits` may be NULL. */
throng_node_state *station_portray(throng_agent *self, const station *at, throng_keyframe *frame,
                                   int64_t count, const throng_tally *waits);

/* These list items that have been counted. Of `shown`, the first fills in the key, tag and node; it
 * is false once the keyframe is full. */
bool portrait_list(throng_agent *self, const station *at, throng_keyframe *frame,
                   throng_handle subject, throng_item_state shown);
void portrait_list_line(throng_agent *self, const station *at, throng_keyframe *frame,
                        const lineup *waiting);

#define PORTRAIT_WAITING ((throng_item_state){.stance = THRONG_WAITING, .server = THRONG_NO_SERVER})
/* An item that has left its line. `full` is the station that blocks it, or NULL. */
throng_item_state portrait_leaving(const station *full);

/* A queue's hook. */
void queue_portray(throng_agent *self, const void *object, throng_keyframe *frame);

#endif
