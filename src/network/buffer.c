/* Taking and freeing a buffer's places, and choosing who gets one. */
#include "network/buffer.h"

#include "network/deadlock.h"

bool buffer_holds(const queue *q, const station *from)
{
    return q->buffer->counts == COUNTS_ALL && from->type == THRONG_NODE_QUEUE &&
           ((const queue *)from)->buffer == q->buffer;
}

bool buffer_has_place(const buffer *shared)
{
    return throng_level_value(&shared->at.present) < shared->capacity;
}

OUT_OF_LINE bool buffer_admits(const queue *q, const station *from)
{
    const bool need_not_wait = q->hires_on_demand || line_length(&q->line) < q->census[IDLE].count;
    return buffer_has_place(q->buffer) ||
           (q->buffer->counts == COUNTS_ALL ? buffer_holds(q, from) : need_not_wait);
}

void buffer_note_refusal(throng_agent *self, queue *q, const station *from)
{
    (void)self;
    q->buffer->at.found_full += !buffer_admits(q, from);
}

/* ---- Counting ---- */

void buffer_note_entry(throng_agent *self, queue *q, throng_handle arriving, const station *from)
{
    if (q->buffer->counts != COUNTS_ALL || buffer_holds(q, from))
        return;
    details_of(self, arriving)->buffered_at = throng_now(self);
    station_count(self, &q->buffer->at, 1);
}

void buffer_note_start(throng_agent *self, queue *q, throng_handle taken)
{
    const item_details *details = details_of(self, taken);
    const throng_time since =
        details->interrupted ? details->set_aside_at : item_of(self, taken)->entered;
    if (q->buffer->counts == COUNTS_WAITING)
        throng_tally_add(self, &q->buffer->time, throng_now(self) - since);
}

void buffer_note_exit(throng_agent *self, queue *q, const station *to, throng_time buffered_at)
{
    if (q->buffer->counts != COUNTS_ALL || buffer_holds(q, to))
        return;
    throng_tally_add(self, &q->buffer->time, throng_now(self) - buffered_at);
    station_count(self, &q->buffer->at, -1);
}

void buffer_note_renege(throng_agent *self, station *at, const departure *gone)
{
    queue *q = (queue *)at;
    if (!q->buffer)
        return;
    if (q->buffer->counts == COUNTS_WAITING)
        throng_tally_add(self, &q->buffer->time, throng_now(self) - gone->entered);
    buffer_note_exit(self, q, gone->to, gone->buffered_at);
    buffer_let_in(self, q);
}

/* ---- Who gets a place ---- */

static const carrier *carrier_of(throng_agent *self, throng_handle handle)
{
    return throng_state_of(self, handle);
}

HOT void buffer_set_claimant(throng_agent *self, queue *q, throng_handle claimant)
{
    if (claimant == q->claimant)
        return;
    if (q->claimant)
        lineup_remove(self, &q->buffer->claimants, q->claimant);
    q->claimant = claimant;
    if (claimant)
        lineup_add(self, &q->buffer->claimants, claimant,
                   (lineup_key){carrier_of(self, claimant)->ticket, 0});
}

static void name_claimant(throng_agent *self, queue *q, throng_handle first)
{
    buffer_set_claimant(self, q, queue_has_own_room(q) ? first : THRONG_NOBODY);
}

/* A server that works will free a place, or be blocked and raise the doubt then. */
static void doubt(throng_agent *self, const queue *q)
{
    buffer *shared = q->buffer;
    if (q->line.at.perilous && q->census[WORKING].count == 0 && !buffer_has_place(shared))
        deadlock_suspect(self, shared->at.net, &shared->place);
}

throng_entry *buffer_enrol(throng_agent *self, queue *q, throng_handle blocked)
{
    carrier *hands = throng_state_of(self, blocked);
    hands->ticket = ++q->buffer->tickets;
    hands->buffer_place = 0;
    if (buffer_holds(q, hands->home))
        return &q->inner_room;
    if (!throng_first_caller(&q->line.at.room))
        name_claimant(self, q, blocked);
    return &q->line.at.room;
}

/* An item that an idle server is about to take needs no waiting place. */
void buffer_recount(throng_agent *self, queue *q)
{
    const int64_t beyond_idle = line_length(&q->line) - q->census[IDLE].count;
    const int64_t waiting = beyond_idle > 0 ? beyond_idle : 0;
    if (q->buffer->counts == COUNTS_WAITING && waiting != q->buffered)
        station_count(self, &q->buffer->at, waiting - q->buffered);
    q->buffered = waiting;
    name_claimant(self, q, throng_first_caller(&q->line.at.room));
    doubt(self, q);
}

/* The entry of the queue's longest blocked carrier for whom there is room, or NULL. */
static throng_entry *entry_to_serve(throng_agent *self, queue *q)
{
    const throng_handle inner = throng_first_caller(&q->inner_room);
    const throng_handle outer = q->claimant;
    const bool outer_fits = outer && buffer_admits(q, carrier_of(self, outer)->home);
    if (!inner || !queue_has_own_room(q))
        return outer_fits ? &q->line.at.room : NULL;
    return outer_fits && carrier_of(self, outer)->ticket < carrier_of(self, inner)->ticket
               ? &q->line.at.room
               : &q->inner_room;
}

/* Only the queue that has changed can have room for somebody who needs no place. Each that gets in
 * has its queue recounted. */
void buffer_let_in(throng_agent *self, queue *q)
{
    const buffer *shared = q->buffer;
    buffer_recount(self, q);
    for (;;) {
        const throng_handle first = shared->claimants.first;
        throng_entry *entry = entry_to_serve(
            self,
            first && buffer_has_place(shared) ? (queue *)carrier_of(self, first)->blocked_on : q);
        if (!entry)
            return;
        throng_invite(self, entry);
    }
}
