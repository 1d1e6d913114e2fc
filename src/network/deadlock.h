/* Finding deadlocks. Each thing that something waits for, such as room in a queue or units of a
 * resource, is a hope, and rests on others. A hope is sound if enough of those are. What is left
 * when no more can be shown sound can never happen; if it has a cycle, that is a deadlock.
 *
 * Searches run at a safepoint, in the instant of the suspicion, so they read all without locks.
 * Whatever is in doubt counts as sound, since a deadlock must never be claimed wrongly. */
#ifndef NETWORK_DEADLOCK_H
#define NETWORK_DEADLOCK_H

#include "network/station.h"

/* The hope that is being explained needs this much weight of sound ones. */
void search_require(search *inquiry, int64_t weight);
/* A NULL hope is sound. Returns whether more offers could matter. */
bool search_offer(search *inquiry, hope *support, int64_t weight);
/* Offers hope_of_item, so that a cycle also names where the item is. */
bool search_offer_item(search *inquiry, throng_handle subject, int64_t weight);
/* Offers the going of each item that the station has sent on, with a weight of 1. */
bool search_offer_departures(search *inquiry, station *at);

/* That an item from `from` will get into `to`; that a carrier will be rid of its item; and that an
 * item, which needs details, will ever move again. */
hope *hope_of_entry(throng_agent *self, station *to, const station *from);
hope *hope_of_carrier(throng_agent *self, const carrier *hands);
hope *hope_of_item(throng_agent *self, throng_handle subject);

/* Under any station's lock, when a hope may just have become vain. Carriers that block do this
 * themselves, and so do lines, for an item that starts to wait and when one has given up. Test
 * `perilous` first, and leave out what is plainly sound: each suspicion costs a safepoint. */
void deadlock_suspect(throng_agent *self, network *net, hope *doubted);

/* Under its guard: suspects the station's own hopes, if it is perilous and may be stuck. */
void deadlock_doubt(throng_agent *self, station *at);
/* Of station.unstuck. */
void deadlock_explain_station(throng_agent *self, search *inquiry, void *subject);

/* After a branch: the next search doubts everything, and withdraws a deadlock that has gone. */
void deadlock_reconsider(throng_agent *self, network *net);
/* At a safepoint: suspects all that anything waits for. */
void deadlock_doubt_all(throng_agent *self, network *net);

/* The network's hooks. */
void deadlock_inspect(throng_agent *self, network *net);
void deadlock_free(network *net);

#endif
