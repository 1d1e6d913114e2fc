/* A user's own kind of station, which `to =` can name. Its kind has `.role = THRONG_STATION`, and
 * its object begins with a throng_station. It gets the routing and line keys of a [queue], but its
 * `capacity` counts all items inside. Items wait in its line until the user's agents take them. */
#ifndef THRONG_STATIONS_H
#define THRONG_STATIONS_H

#include "throng/model.h"

THRONG_BEGIN_API

#define THRONG_STATION "branch" /* it may be named wherever one of those may */

/* The contents are private. */
typedef struct {
    throng_wide room[96];
} throng_station;

/* A `keep` hook saves one with throng_keep_agent, and a NULL kind. */
typedef throng_handle throng_item;

/* It guards the kind's own metrics too. Make the calls below outside it. */
throng_protected *throng_station_guard(throng_station *at);

/* Lets one caller through for each item that waits, longest idle first, who must then call
 * throng_station_take. */
throng_entry *throng_station_entry(throng_station *at);
/* The item whose turn it is, now in the caller's hands; or THRONG_NOBODY if none waits. */
throng_item throng_station_take(throng_agent *self, throng_station *at);

/* ---- Of an item in hand. Any other fails the run. ---- */

/* It goes on as the routing keys say, and keeps its place while its next stop is full. */
void throng_station_send(throng_agent *self, throng_station *at, throng_item held);
/* It leaves the network, by no sink. */
void throng_station_discard(throng_agent *self, throng_station *at, throng_item held);

/* A formula whose key is `of_item`, drawn from the item's own stream. */
double throng_item_value(throng_agent *self, throng_station *at, throng_item held,
                         const throng_formula *formula);
/* throng_section_attribute_count numbers, and at least the built-in ones; NULL after a failure. */
double *throng_item_attributes(throng_agent *self, throng_station *at, throng_item held);

THRONG_END_API

#endif
