/* What lies at a point of the network view. */
#ifndef DRAW_PICKING_H
#define DRAW_PICKING_H

#include "draw/traffic.h"

/* An item goes before its server, and a server before its station. */
network_hit picking_at(const network_drawing *drawing, const traffic *seen, point at);

#endif
