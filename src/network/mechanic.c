/* A server that can fail has a mechanic, who breaks it when its uptime is spent and repairs it. */
#include "network/queue.h"

enum { MAX_INSTANT_FAILURES = 100000 };

typedef struct {
    throng_handle charge;
    bool repairing;
    bool has_item;             /* which nothing but the repair will free */
    uint32_t instant_failures; /* in a row, at `failed_at` */
    throng_time failed_at;
    throng_time due; /* the wear at which it fails, or the time at which it is repaired */
} mechanic;

static throng_time wear_of(throng_agent *self, const server *worker)
{
    return worker->terms->wears == WEARS_ALWAYS ? throng_now(self)
                                                : staff_time_spent(self, worker, WORKING);
}

/* Under the guard. It sleeps until the earliest that the server can fail, and then looks again. */
static throng_wait watch_wear(throng_agent *self, const mechanic *me, server *worker)
{
    const throng_time left = me->due - wear_of(self, worker);
    worker->mechanic_dozing =
        left > 0 && worker->terms->wears == WEARS_WORKING && worker->activity != WORKING;
    return throng_doze_lightly(self,
                               worker->mechanic_dozing ? THRONG_NEVER : throng_now(self) + left);
}

static void note_failure(throng_agent *self, mechanic *me, const server *worker)
{
    me->instant_failures = me->failed_at == throng_now(self) ? me->instant_failures + 1 : 0;
    me->failed_at = throng_now(self);
    if (me->instant_failures > MAX_INSTANT_FAILURES)
        throng_section_error(worker->post && throng_section_has(worker->post->section, "uptime")
                                 ? worker->post->section
                                 : worker->hands.home->section,
                             "uptime",
                             "a server fails and is repaired without end in one instant, so the "
                             "clock cannot advance\n  give an uptime above 0");
}

static throng_wait repair(throng_agent *self, mechanic *me, server *worker, queue *q)
{
    const throng_time uptime =
        throng_formula_duration(worker->terms->uptime, self, throng_random(self));
    me->repairing = false;
    throng_enter(self, q->line.at.guard);
    me->due = wear_of(self, worker) + uptime;
    staff_set_broken(self, q, worker, false);
    const throng_wait wait = watch_wear(self, me, worker);
    queue_leave_changed(self, q);
    return wait;
}

static throng_wait await_repair(throng_agent *self, const mechanic *me)
{
    return me->has_item ? throng_doze(self, me->due) : throng_doze_lightly(self, me->due);
}

static throng_wait mechanic_step(throng_agent *self)
{
    mechanic *me = throng_state(self);
    server *worker = server_of(self, me->charge);
    queue *q = (queue *)worker->hands.home;
    if (me->repairing)
        return throng_timed_out(self) ? repair(self, me, worker, q) : await_repair(self, me);

    throng_enter(self, q->line.at.guard);
    if (!throng_timed_out(self) || wear_of(self, worker) < me->due) {
        const throng_wait wait = watch_wear(self, me, worker);
        throng_leave_quietly(self, q->line.at.guard);
        return wait;
    }
    staff_set_broken(self, q, worker, true);
    me->has_item =
        worker->job == JOB_PAUSED && !worker->terms->shifts.count && !q->terms.shifts.count;
    queue_leave_changed(self, q);

    note_failure(self, me, worker);
    me->repairing = true;
    me->due = throng_now(self) +
              throng_formula_duration(worker->terms->repair, self, throng_random(self));
    return await_repair(self, me);
}

static void draw_uptime(throng_agent *self, mechanic *me, const server *worker)
{
    me->due =
        wear_of(self, worker) + throng_formula_duration(worker->terms->uptime, self,
                                                        throng_random_of(self, worker->mechanic));
}

void mechanic_draw_anew(throng_agent *self, server *worker)
{
    mechanic *me = throng_state_of(self, worker->mechanic);
    if (me->repairing)
        return;
    draw_uptime(self, me, worker);
    throng_rouse(self, worker->mechanic);
}

void mechanic_hire(throng_agent *self, queue *q, server *worker)
{
    worker->mechanic = throng_spawn(self, q->line.at.net->mechanics,
                                    throng_key_of_child(throng_key_of(self, worker->me), 0));
    if (!worker->mechanic)
        return;
    q->changers++;
    mechanic *hired = throng_state_of(self, worker->mechanic);
    *hired = (mechanic){.charge = worker->me, .failed_at = -1};
    draw_uptime(self, hired, worker);
    throng_release(self, worker->mechanic, watch_wear(self, hired, worker));
}

static void keep(throng_archive *archive, throng_handle agent, void *state)
{
    throng_agent *self = throng_archive_self(archive);
    const network *net = throng_shared_of(self, agent);
    mechanic *me = state;
    if (keep_required_agent(archive, "server", net->servers, &me->charge))
        server_of(self, me->charge)->mechanic = agent;
    throng_keep(archive, "repairing", &me->repairing);
    throng_keep(archive, "has_item", &me->has_item);
    throng_keep(archive, "instant_failures", &me->instant_failures);
    throng_keep(archive, "failed_at", &me->failed_at);
    throng_keep(archive, "due", &me->due);
}

const throng_kind_def mechanic_agent = {.name = "mechanic",
                                        .state_size = sizeof(mechanic),
                                        .step = mechanic_step,
                                        .keep = keep,
                                        .phase = THRONG_PHASE_CAPACITY};
