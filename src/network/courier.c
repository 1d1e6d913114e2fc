/* With `resend`, a courier offers a blocked server's item at intervals. Its phase follows that of
 * completions, so it finds room that is made in the very instant of a try. */
#include "network/queue.h"

typedef struct {
    throng_handle sender;
} courier;

/* The server's stream may be drawn ahead for its services, so the intervals come from the item's.
 */
static throng_wait await_next_try(throng_agent *self, server *sender)
{
    const queue *q = (const queue *)sender->hands.home;
    const throng_time interval = item_duration(self, sender->hands.item, q->resend);
    if (interval == 0)
        item_note_instant_move(self, sender->hands.item, &q->line.at, "resend");
    station_note_blocked(self, &sender->hands, sender->next_stop);
    return throng_doze_lightly(self, throng_now(self) + interval);
}

static throng_wait courier_step(throng_agent *self)
{
    const courier *me = throng_state(self);
    server *sender = server_of(self, me->sender);
    station_note_retry(self, &sender->hands);
    if (!station_deliver(self, sender->hands.home, sender->hands.item, sender->next_stop))
        return await_next_try(self, sender);
    throng_release(self, me->sender, throng_go_on());
    return throng_end();
}

void courier_hire(throng_agent *self, queue *q, server *worker)
{
    const throng_key key = throng_key_of_child(throng_key_of(self, worker->hands.item), 0);
    const throng_handle hired = throng_spawn(self, q->line.at.net->couriers, key);
    if (!hired)
        return;
    *(courier *)throng_state_of(self, hired) = (courier){worker->me};
    throng_release(self, hired, await_next_try(self, worker));
}

static void keep(throng_archive *archive, throng_handle agent, void *state)
{
    const network *net = throng_shared_of(throng_archive_self(archive), agent);
    keep_required_agent(archive, "server", net->servers, &((courier *)state)->sender);
}

const throng_kind_def courier_agent = {.name = "courier",
                                       .state_size = sizeof(courier),
                                       .step = courier_step,
                                       .keep = keep,
                                       .phase = THRONG_PHASE_PATIENCE};
