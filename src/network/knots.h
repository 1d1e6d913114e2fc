/* Loops of stations that can block each other, found before the run. */
#ifndef NETWORK_KNOTS_H
#define NETWORK_KNOTS_H

#include "network/network.h"

/* Sets `perilous` on each station where a wait can be part of a deadlock. */
void knots_mark_perils(network *net);
/* After a restore: an item may still be blocked on a link that a branch has taken away. */
void knots_heed_old_links(throng_agent *self, network *net);
/* Warns of loops that `supply` items can deadlock. The stations' `reached` must be set. */
void knots_review(network *net, double supply);

#endif
