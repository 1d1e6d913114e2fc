/* An item's birth and its end. In between, carriers move it while it waits. */
#include "base/compiler.h"
#include "network/network.h"

HOT throng_handle item_create(throng_agent *self, const station *origin, throng_key key)
{
    const throng_handle created = throng_spawn(self, origin->items, key);
    if (UNLIKELY(!created))
        return THRONG_NOBODY;
    item *newborn = throng_state_of(self, created);
    newborn->born = throng_now(self);
    newborn->origin = origin->node;
    newborn->instant = -1;
    return created;
}

throng_wait item_leave(throng_agent *self)
{
    sink_absorb(self, throng_state(self));
    return throng_end();
}
