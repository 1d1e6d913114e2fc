/* A porter waits at a full station for an item that was making its own way. The item cannot wait
 * there itself: once it is in, that station may send it on before it has freed its last place. */
#ifndef NETWORK_PORTER_H
#define NETWORK_PORTER_H

#include "network/station.h"

typedef struct {
    carrier hands;
    departure gone;
    bool holds_place;             /* it was sent on, and did not give up */
    throng_handle next, previous; /* in its home's list */
} porter;

/* Outside its lock: takes an item from its station to `gone.to`, now or as soon as it can. */
void porter_carry(throng_agent *self, station *from, throng_handle traveller, departure gone,
                  bool holds_place);

#endif
