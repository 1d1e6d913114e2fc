/* Herds, on a grid with many to a location. A herd that nobody hunts shares nothing, so its members
 * just keep their own places. A hunted one also has a list at each location.
 *
 * Invariant of a hunted herd: a member is on the list of its place, or has been taken. */
#include "base/compiler.h"
#include "grid/grid.h"

#include <stdlib.h>

#define TAKEN UINT32_MAX

struct throng_herd {
    throng_grid *grid;
    throng_handle *lists; /* NULL unless hunted */
    throng_kind *kind;
    throng_look look;
    throng_herd *next;
};

throng_herd *throng_herd_add(throng_grid *grid, throng_kind *kind, throng_look look)
{
    throng_herd *herd = throng_alloc(grid->sim, 1, sizeof *herd);
    if (!herd)
        return NULL;
    *herd = (throng_herd){.grid = grid, .kind = kind, .look = look};
    throng_herd **end = &grid->herds;
    while (*end)
        end = &(*end)->next;
    *end = herd;
    return herd;
}

bool throng_herd_expose(throng_herd *herd, throng_kind *hunters)
{
    if (!herd->lists) {
        herd->lists =
            throng_alloc(herd->grid->sim, herd->grid->extent.locations, sizeof *herd->lists);
        throng_kind_reads(herd->kind, herd->lists, sizeof *herd->lists);
    }
    if (hunters != herd->kind)
        throng_kind_reads(hunters, herd->lists, sizeof *herd->lists);
    return herd->lists;
}

static throng_handle *next_of(throng_agent *self, throng_handle member)
{
    return &((throng_member *)throng_state_of(self, member))->next;
}

static throng_handle *list_at(const throng_herd *herd, throng_place place)
{
    return &herd->lists[throng_grid_index(herd->grid, place)];
}

static void enlist(throng_agent *self, throng_handle *list, throng_handle member)
{
    *next_of(self, member) = *list;
    *list = member;
}

static bool delist(throng_agent *self, throng_handle *list, throng_handle member)
{
    const throng_handle next = *next_of(self, member);
    if (next == TAKEN)
        return false;
    while (*list != member)
        list = next_of(self, *list);
    *list = next;
    return true;
}

HOT void throng_herd_join(throng_agent *self, throng_herd *herd, throng_handle agent,
                          throng_place place)
{
    *throng_place_of(self, agent) = place;
    *next_of(self, agent) = THRONG_NOBODY;
    if (!herd->lists)
        return;
    throng_enter(self, throng_grid_guard(herd->grid, place));
    enlist(self, list_at(herd, place), agent);
    throng_leave_quietly(self, throng_grid_guard(herd->grid, place));
}

HOT bool throng_herd_move(throng_agent *self, throng_herd *herd, throng_place to)
{
    const throng_place from = *throng_my_place(self);
    *throng_my_place(self) = to;
    if (!herd->lists)
        return true;
    const throng_handle me = throng_me(self);
    grid_enter_both(self, herd->grid, from, to);
    const bool present = delist(self, list_at(herd, from), me);
    if (present)
        enlist(self, list_at(herd, to), me);
    grid_leave_both(self, herd->grid, from, to);
    return present;
}

HOT bool throng_herd_leave(throng_agent *self, throng_herd *herd)
{
    if (!herd->lists)
        return true;
    const throng_place place = *throng_my_place(self);
    throng_enter(self, throng_grid_guard(herd->grid, place));
    const bool present = delist(self, list_at(herd, place), throng_me(self));
    throng_leave_quietly(self, throng_grid_guard(herd->grid, place));
    return present;
}

static bool take_from(throng_agent *self, throng_handle *list)
{
    const throng_handle me = throng_me(self);
    uint64_t others = 0;
    for (throng_handle each = *list; each; each = *next_of(self, each))
        others += each != me;
    if (others == 0)
        return false;

    uint64_t skip = throng_draw_below(throng_random(self), others);
    while (*list == me || skip-- > 0)
        list = next_of(self, *list);
    throng_handle *link = next_of(self, *list);
    *list = *link;
    *link = TAKEN;
    return true;
}

HOT bool throng_herd_take(throng_agent *self, throng_herd *herd, throng_place place)
{
    throng_handle *list = list_at(herd, place);
    throng_enter(self, throng_grid_guard(herd->grid, place));
    const bool taken = *list && take_from(self, list);
    throng_leave_quietly(self, throng_grid_guard(herd->grid, place));
    return taken;
}

/* ---- At safepoints ---- */

throng_handle throng_herd_next(throng_agent *self, const throng_herd *herd, throng_cursor *cursor)
{
    throng_handle member = THRONG_NOBODY;
    do
        member = throng_next_agent(self, herd->kind, cursor);
    while (member && *next_of(self, member) == TAKEN);
    return member;
}

int64_t herds_occupied(throng_agent *self, const throng_grid *grid)
{
    uint64_t *seen = calloc(grid->extent.locations / 64 + 1, sizeof *seen);
    if (!seen)
        return -1;
    int64_t count = 0;
    for (const throng_herd *herd = grid->herds; herd; herd = herd->next) {
        throng_cursor cursor = {0};
        for (throng_handle each; (each = throng_herd_next(self, herd, &cursor));) {
            const size_t index = throng_grid_index(grid, *throng_place_of(self, each));
            const uint64_t bit = UINT64_C(1) << index % 64;
            count += !(seen[index / 64] & bit);
            seen[index / 64] |= bit;
        }
    }
    free(seen);
    return count;
}

void herds_portray(throng_agent *self, const throng_grid *grid, throng_keyframe *frame)
{
    for (const throng_herd *herd = grid->herds; herd; herd = herd->next) {
        throng_cursor cursor = {0};
        for (throng_handle each; (each = throng_herd_next(self, herd, &cursor));)
            throng_paint_look(frame, *throng_place_of(self, each), herd->look);
    }
}
