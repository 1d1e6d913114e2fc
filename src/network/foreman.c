/* Where several shifts and failures can change a queue in one instant, work is handed out only once
 * they all have, by a foreman who lives for that one step. So their order does not matter. */
#include "network/attendant.h"
#include "network/queue.h"

static throng_wait foreman_step(throng_agent *self)
{
    queue *q = attendant_charge(self);
    throng_enter(self, q->line.at.guard);
    q->foreman = THRONG_NOBODY;
    queue_settle(self, &q->line.at);
    throng_leave(self, q->line.at.guard);
    return throng_end();
}

void queue_leave_changed(throng_agent *self, queue *q)
{
    station *at = &q->line.at;
    const bool has_work = q->line.waiting.first || station_is_wanted(at) || q->buffer;
    if (q->changers < 2 || !has_work || throng_now(self) == 0) {
        queue_settle(self, at);
        throng_leave(self, at->guard);
        return;
    }
    if (!q->foreman)
        q->foreman = attendant_hire(self, at->net->foremen, key_below(at->section, FOREMAN_KEY), q,
                                    throng_sleep(self, 0));
    throng_leave_quietly(self, at->guard);
}

const throng_kind_def foreman_agent = {.name = "foreman",
                                       .state_size = sizeof(queue *),
                                       .step = foreman_step,
                                       .keep = attendant_check,
                                       .phase = THRONG_PHASE_HANDOUT};
