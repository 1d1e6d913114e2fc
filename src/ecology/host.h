/* A zooid as its riders know it. Each rider retains its host, so a dead host stays readable. */
#ifndef ECOLOGY_HOST_H
#define ECOLOGY_HOST_H

#include "ecology/zooid.h"

/* Boards the zooid at a place, if it has one of the `wanted` looks; else returns THRONG_NOBODY.
 * The caller must then wait on an entry of the host whose barrier is host_has_answered. */
throng_handle host_attack(throng_agent *self, const salp_sea *sea, throng_place place,
                          const bool wanted[THRONG_MAX_LOOKS + 1]);
bool host_has_answered(const void *host);
/* The host's side of the handshake: the `answer` of every category. */
void host_acknowledge(throng_agent *self);

/* Takes the host's guard, and moves the running rider to where the host is, or died. */
zooid *host_visit(throng_agent *self, throng_handle host);
void host_end_visit(throng_agent *self, zooid *host);

/* ---- During a visit ---- */

void host_take_larva(throng_agent *self, throng_handle host);
/* The running rider is no longer aboard. It must drop the host once the visit has ended. */
void host_lose_rider(throng_agent *self, throng_handle host);

#endif
