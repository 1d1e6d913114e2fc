/* What those who wait at a queue, or for it or its buffer, can hope for. */
#include "network/buffer.h"
#include "network/deadlock.h"
#include "network/porter.h"

/* Whether it may take an item some day, if it is not blocked. */
static bool has_a_future(const queue *q, const server *worker)
{
    if (worker->rostered)
        return true;
    if (!q->terms.shifts.count)
        return worker->post && worker->post->returns;
    return q->posts ? q->most_to_come > worker->rank
                    : q->most_to_come > 0 && worker->job != JOB_NONE;
}

/* Those that are blocked come back on duty before any that have gone home. */
static bool has_free_hands(throng_agent *self, const queue *q)
{
    if (q->hires_on_demand || q->most_to_come > q->stuck)
        return true;
    for (throng_handle each = q->stuck < q->hired ? q->staff : THRONG_NOBODY; each;) {
        const server *worker = server_of(self, each);
        if (worker->job != JOB_BLOCKED && has_a_future(q, worker))
            return true;
        each = worker->colleague;
    }
    return false;
}

/* That a blocked server is freed or, with `at_work`, that any is rid of its item. */
static bool offer_servers(throng_agent *self, search *inquiry, const queue *q, bool at_work)
{
    for (throng_handle each = q->staff; each; each = server_of(self, each)->colleague) {
        const server *worker = server_of(self, each);
        const bool counts = at_work ? worker->job != JOB_NONE : worker->job == JOB_BLOCKED;
        if (counts && !search_offer(inquiry, hope_of_carrier(self, &worker->hands), 1))
            return false;
    }
    return true;
}

/* That a server takes another item. */
static void explain_advance(throng_agent *self, search *inquiry, void *subject)
{
    if (has_free_hands(self, subject))
        search_offer(inquiry, NULL, 1);
    else
        offer_servers(self, inquiry, subject, false);
}

static void explain_own_room(throng_agent *self, search *inquiry, void *subject)
{
    (void)self;
    queue *q = subject;
    search_offer(inquiry, queue_has_own_room(q) || line_will_shrink(&q->line) ? NULL : &q->advance,
                 1);
}

/* Room of its own, and a place in the buffer or, if only the waiting count, a server at once. */
static void explain_entry(throng_agent *self, search *inquiry, void *subject)
{
    (void)self;
    queue *q = subject;
    search_require(inquiry, 3);
    search_offer(inquiry, &q->own_room, 2);
    search_offer(inquiry, &q->buffer->place, 1);
    if (q->buffer->counts == COUNTS_WAITING)
        search_offer(inquiry, &q->advance, 1);
}

/* Items that have given up keep their places until they are in their next stop. */
static bool offer_quitters(throng_agent *self, search *inquiry, const queue *q)
{
    int64_t unseen = throng_level_value(&q->line.at.present) - line_length(&q->line);
    for (throng_handle each = q->staff; each; each = server_of(self, each)->colleague)
        unseen -= server_of(self, each)->job != JOB_NONE;
    for (throng_handle each = q->line.at.porters; each; unseen--) {
        const porter *deputy = throng_state_of(self, each);
        if (!search_offer(inquiry, hope_of_carrier(self, &deputy->hands), 1))
            return false;
        each = deputy->next;
    }
    return unseen <= 0 || search_offer(inquiry, NULL, 1);
}

void buffer_explain_place(throng_agent *self, search *inquiry, void *subject)
{
    const buffer *shared = subject;
    bool open = !buffer_has_place(shared) || search_offer(inquiry, NULL, 1);
    for (size_t i = 0; open && i < shared->members.count; i++) {
        queue *q = shared->members.items[i];
        if (line_length(&q->line) > 0)
            open = search_offer(inquiry, line_will_shrink(&q->line) ? NULL : &q->advance, 1);
        if (open && shared->counts == COUNTS_ALL)
            open = offer_servers(self, inquiry, q, true) && offer_quitters(self, inquiry, q);
    }
}

void queue_init_hopes(queue *q)
{
    const throng_section *section = q->line.at.section;
    q->advance = (hope){.explain = explain_advance, .subject = q, .section = section};
    q->own_room = (hope){.explain = explain_own_room, .subject = q, .section = section};
    q->entry = (hope){.explain = explain_entry, .subject = q, .section = section};
}

hope *queue_hope_of_room(throng_agent *self, station *at, const station *from)
{
    (void)self;
    queue *q = (queue *)at;
    return q->buffer && !buffer_holds(q, from) ? &q->entry : &q->own_room;
}

hope *queue_hope_of_item(throng_agent *self, station *at, throng_handle held)
{
    return line_item_is_stranded(self, held) ? &((queue *)at)->advance : NULL;
}

static bool has_callers_that_a_server_would_let_in(const queue *q)
{
    const bool shut_out =
        q->buffer && q->buffer->counts == COUNTS_ALL && !buffer_has_place(q->buffer);
    return throng_first_caller(&q->inner_room) || q->line.at.inner_retriers > 0 ||
           (station_is_wanted(&q->line.at) && !shut_out);
}

/* A repair or a shift. */
bool queue_expects(throng_agent *self, const station *at)
{
    const queue *q = (const queue *)at;
    return q->managed && (q->paused > 0 || ((line_length(&q->line) > 0 ||
                                             has_callers_that_a_server_would_let_in(q)) &&
                                            has_free_hands(self, q)));
}
