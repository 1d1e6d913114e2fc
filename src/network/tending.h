/* What the process-flow stations have in common: those that send items on by themselves. */
#ifndef NETWORK_TENDING_H
#define NETWORK_TENDING_H

#include "network/attendant.h"
#include "network/deadlock.h"
#include "network/line.h"
#include "network/portrait.h"

/* The object of the first section of the same kind, which keeps what they all share. */
void *eldest_like(const throng_section *section);

/* For `verify` hooks: the items present are those that wait and those on their way out. */
void station_verify_count(throng_agent *self, const station *at, int64_t waiting);
void line_verify_count(throng_agent *self, const void *object);

/* For a kind's `more_metrics`. */
extern const throng_metric_def *const line_more_metrics[];

/* From a `connect` hook, once its links are made, for a station that is full only while an item is
 * blocked on its way out: sets `places`. */
void station_fills_if_blocked(station *at);
/* A `top_rate`. */
double station_takes_any_rate(const station *at);

/* The ticks from now until a time, and INFINITY until THRONG_NEVER. */
double ticks_until(throng_agent *self, throng_time time);
/* The ticks observed so far for each of `count` events, or all of them if there was none. */
double ticks_for_each(throng_agent *self, int64_t count);

/* For a station_def: a wait for room, or in the line, that is vain only if an item that the station
 * has sent on never goes. All else, such as whether a gate will open, is in doubt. */
hope *station_hope_of_room(throng_agent *self, station *at, const station *from);
hope *station_hope_of_item(throng_agent *self, station *at, throng_handle held);

/* Ticks off an item's next planned stop, if this is it, where no routing will do so. */
void item_pass_stop(throng_agent *self, throng_handle traveller, const station *at);

#endif
