/* The servers of a managed queue: who works next, who is displaced, and who goes off duty. */
#include "network/queue.h"

static activity activity_of(const server *worker)
{
    if (worker->job == JOB_NONE && !worker->rostered)
        return OFF_DUTY;
    if (worker->broken)
        return DOWN;
    if (worker->job == JOB_NONE)
        return IDLE;
    return worker->job == JOB_BLOCKED ? BLOCKED : WORKING;
}

throng_time staff_time_spent(throng_agent *self, const server *worker, activity doing)
{
    const throng_time lately = throng_now(self) - worker->since;
    return worker->spent[doing] + (worker->activity == doing && lately > 0 ? lately : 0);
}

static OUT_OF_LINE void change_activity(throng_agent *self, queue *q, server *worker, activity next)
{
    const throng_time now = throng_now(self);
    worker->spent[worker->activity] += now - worker->since;
    worker->since = now;
    if (worker->activity == OFF_DUTY || next == OFF_DUTY) {
        station_alert(&q->line.at);
        throng_level_add(&q->on_duty, now, next == OFF_DUTY ? -1 : 1);
        station_tell(self, next == OFF_DUTY ? THRONG_EVENT_OFF_DUTY : THRONG_EVENT_ON_DUTY,
                     THRONG_NOBODY, &q->line.at, &q->line.at, worker->rank);
    }
    queue_count_as(self, q, worker, next);
    if (next == WORKING && worker->mechanic_dozing) {
        worker->mechanic_dozing = false;
        throng_rouse(self, worker->mechanic);
    }
}

/* The idle go off duty first, then those that are down, then those with the newest items. Those
 * that are still at work come back first, and then those that are blocked. */
static void file_for_shifts(throng_agent *self, queue *q, const server *worker)
{
    const lineup_key to_leave = worker->job == JOB_NONE
                                    ? (lineup_key){worker->broken, -(int64_t)worker->rank}
                                    : (lineup_key){2, -worker->job_ticket};
    lineup_file(self, &q->rostered, worker->me, worker->rostered, to_leave);
    lineup_file(
        self, &q->reserves, worker->me, !worker->rostered,
        (lineup_key){worker->job == JOB_NONE ? 2 : worker->job == JOB_BLOCKED, worker->rank});
}

static bool by_time_left(const queue *q)
{
    return q->line.discipline == DISCIPLINE_SHORTEST;
}

HOT void staff_file_later(queue *q, server *worker)
{
    if (worker->changed)
        return;
    worker->changed = true;
    worker->next_changed = q->changed;
    q->changed = worker->me;
}

HOT void staff_note(throng_agent *self, queue *q, server *worker)
{
    const activity next = activity_of(worker);
    if (next != worker->activity)
        change_activity(self, q, worker, next);
    staff_file_later(q, worker);
}

/* Most changes are undone or overtaken before anybody asks, so they are filed only then. */
void staff_refile(throng_agent *self, queue *q)
{
    while (q->changed) {
        server *worker = server_of(self, q->changed);
        q->changed = worker->next_changed;
        worker->changed = false;
        const job_state job = worker->job;
        lineup_file(self, &q->finishing, worker->me,
                    worker->rostered && (job == JOB_GIVEN || job == JOB_RUNNING || job == JOB_DONE),
                    (lineup_key){job == JOB_GIVEN ? worker->started : worker->ends, worker->rank});
        if (q->victims.keyed)
            lineup_file(self, &q->victims, worker->me, worker->rostered && job == JOB_RUNNING,
                        (lineup_key){by_time_left(q) ? -worker->ends : -worker->job_rank,
                                     -worker->job_ticket});
        if (q->rostered.keyed)
            file_for_shifts(self, q, worker);
    }
}

/* A service with nothing left to do is never cut short. */
static bool has_work_left(throng_agent *self, const server *worker)
{
    return worker->job == JOB_PAUSED ||
           (worker->job == JOB_RUNNING && worker->ends > throng_now(self));
}

static void put_back(throng_agent *self, queue *q, server *worker, cut_rule rule)
{
    const throng_handle displaced = worker->hands.item;
    item_details *details = details_of(self, displaced);
    q->paused -= worker->job == JOB_PAUSED;
    if (rule == CUT_RESUME)
        details->work = worker->job == JOB_PAUSED ? worker->left : worker->ends - throng_now(self);
    details->measured = rule != CUT_RESAMPLE;
    if (by_time_left(q))
        details->rank = details->work;
    q->interrupted++;
    station_tell(self, THRONG_EVENT_INTERRUPT, displaced, &q->line.at, &q->line.at, worker->rank);
    line_put_back(self, &q->line, displaced, q->preempt != CUT_NEVER);
    q->contested = true;
    worker->job = JOB_NONE;
    queue_rouse(self, worker);
}

/* Makes its service agree with its shift and its state of repair. */
static void reconcile(throng_agent *self, queue *q, server *worker)
{
    const cut_rule rule = worker->terms->at_shift_end;
    if (!worker->rostered && rule != CUT_NEVER && has_work_left(self, worker)) {
        put_back(self, q, worker, rule);
    } else if (worker->broken && worker->job == JOB_RUNNING && has_work_left(self, worker)) {
        worker->job = JOB_PAUSED;
        q->paused++;
        worker->left = worker->ends - throng_now(self);
        queue_rouse(self, worker);
    } else if (!worker->broken && worker->job == JOB_PAUSED) {
        worker->job = JOB_RUNNING;
        q->paused--;
        if (__builtin_add_overflow(throng_now(self), worker->left, &worker->ends))
            worker->ends = THRONG_NEVER;
        queue_rouse(self, worker);
    }
    q->contested = true;
    staff_note(self, q, worker);
}

HOT void staff_begin(throng_agent *self, queue *q, server *worker, throng_time work)
{
    item_details *details = details_of(self, worker->hands.item);
    details->work = work;
    worker->job = JOB_RUNNING;
    worker->ends = worker->started + work;
    worker->job_rank = details->rank;
    worker->job_ticket = details->ticket;
    if (LIKELY(worker->rostered && !worker->broken))
        staff_note(self, q, worker);
    else
        reconcile(self, q, worker);
}

void staff_set_broken(throng_agent *self, queue *q, server *worker, bool broken)
{
    worker->broken = broken;
    station_tell(self, broken ? THRONG_EVENT_HALT : THRONG_EVENT_RUN, THRONG_NOBODY, &q->line.at,
                 &q->line.at, worker->rank);
    reconcile(self, q, worker);
}

void staff_set_rostered(throng_agent *self, queue *q, server *worker, bool rostered)
{
    worker->rostered = rostered;
    reconcile(self, q, worker);
}

/* Whether a server is about to begin or end a service in this very instant. */
static bool is_unsettled(throng_agent *self, queue *q)
{
    staff_refile(self, q);
    return q->finishing.first && lineup_first_key(&q->finishing).major <= throng_now(self);
}

/* A named server would otherwise go idle, only to be chosen. */
static OUT_OF_LINE bool has_no_rival(throng_agent *self, queue *q, server *worker)
{
    if (q->idle.first || q->victims.keyed || q->buffer || q->line.at.perilous)
        return false;
    worker->job = JOB_NONE;
    staff_file_later(q, worker);
    return q->census[WORKING].count == (worker->activity == WORKING) || !is_unsettled(self, q);
}

HOT bool staff_carries_on(throng_agent *self, queue *q, server *worker)
{
    return worker->rostered && !worker->broken && (!q->posts || has_no_rival(self, q, worker));
}

static bool outranks(throng_agent *self, const queue *q, const server *victim)
{
    const int64_t rank = by_time_left(q) ? victim->ends - throng_now(self) : victim->job_rank;
    return lineup_first_key(&q->line.waiting).major < rank;
}

static OUT_OF_LINE void contest(throng_agent *self, queue *q)
{
    if (is_unsettled(self, q))
        return;
    server *victim = q->victims.first ? server_of(self, q->victims.first) : NULL;
    if (!victim || !outranks(self, q, victim)) {
        q->contested = false;
        return;
    }
    put_back(self, q, victim, q->preempt);
    staff_note(self, q, victim);
    queue_give_out(self, q);
}

/* A choice among named servers, or of a victim, waits for those that are unsettled. Each of them
 * comes here in turn. */
HOT void staff_dispatch(throng_agent *self, queue *q)
{
    if (q->idle.first && !(q->posts && q->census[WORKING].count > 0 && is_unsettled(self, q)))
        queue_give_out(self, q);
    if (q->contested && q->victims.keyed && q->line.waiting.first && !q->idle.first)
        contest(self, q);
}
