/* Least-time routing. */
#include "network/station.h"

bool wayfinding_prepare(station *at)
{
    return throng_section_error(at->section, "choose",
                                "least-time routing needs paths\n  choose by another rule");
}

station *wayfinding_choose(throng_agent *self, station *from, const choice *stops,
                           throng_handle traveller)
{
    (void)self;
    (void)from;
    (void)traveller;
    return stops->hops[0].to;
}
