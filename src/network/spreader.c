/* Taking items in turn where each becomes several. */
#include "network/spreader.h"

bool spreader_has_room(const station *at, const station *from)
{
    (void)from;
    return !at->leaving ||
           !(at->held_up || ((const spreader *)at)->jammed || throng_first_caller(&at->room));
}

void spreader_admit(throng_agent *self, station *at, throng_handle arriving, const station *from)
{
    (void)from;
    spreader *site = (spreader *)at;
    site->entered++;
    if (!at->leaving) {
        site->spread(self, site, arriving);
        return;
    }
    item_of(self, arriving)->link = 0;
    details_of(self, arriving)->in_line = true;
    lineup_add(self, &site->backlog, arriving, (lineup_key){0});
}

void spreader_vacate(throng_agent *self, station *at, const departure *gone)
{
    spreader *site = (spreader *)at;
    const throng_handle next = site->backlog.first;
    if (at->leaving)
        return;
    site->jammed = next && (site->jammed || gone->entered < throng_now(self));
    if (!next)
        return;
    lineup_remove(self, &site->backlog, next);
    details_of(self, next)->in_line = false;
    site->spread(self, site, next);
}

void spreader_verify(throng_agent *self, const void *object)
{
    const spreader *site = object;
    station_verify_count(self, &site->at, (int64_t)lineup_count(self, &site->backlog));
}

void spreader_keep(throng_archive *archive, void *object)
{
    spreader *site = object;
    station_keep(archive, &site->at);
    lineup_keep(archive, "backlog", site->at.items, &site->backlog);
    throng_keep(archive, "jammed", &site->jammed);
}
