/* A queue's operations: items come in, servers take them, and pass them on. */
#include "network/buffer.h"
#include "network/deadlock.h"

HOT bool queue_has_own_room(const queue *q)
{
    return line_length(&q->line) - q->census[IDLE].count < q->line.capacity;
}

HOT bool queue_has_room(const station *at, const station *from)
{
    const queue *q = (const queue *)at;
    return queue_has_own_room(q) && (LIKELY(!q->buffer) || buffer_admits(q, from));
}

/* The shortest job can be told only by drawing each as it comes. */
static void measure(throng_agent *self, const queue *q, throng_handle arriving)
{
    item_details *details = details_of(self, arriving);
    if (q->line.discipline == DISCIPLINE_SHORTEST)
        details->rank = details->work = item_duration(self, arriving, q->terms.service);
}

void queue_prepare(throng_agent *self, const queue *q, throng_handle arriving)
{
    line_prepare(self, &q->line, arriving);
    measure(self, q, arriving);
}

station *queue_approach(throng_agent *self, station *at, throng_handle traveller)
{
    station *stop = line_approach(self, at, traveller);
    if (stop == at)
        measure(self, (queue *)at, traveller);
    return stop;
}

/* ---- Under the guard ---- */

HOT void queue_count_as(throng_agent *self, queue *q, server *worker, activity next)
{
    const throng_time now = throng_now(self);
    if (worker->activity == IDLE)
        lineup_remove(self, &q->idle, worker->me);
    q->census[worker->activity].count--;
    q->census[worker->activity].moment -= (uint64_t)now;
    worker->activity = next;
    q->census[next].count++;
    q->census[next].moment += (uint64_t)now;
    if (next == IDLE)
        lineup_add(self, &q->idle, worker->me, (lineup_key){now, worker->rank});
}

static HOT void set_job(throng_agent *self, queue *q, server *worker, job_state job, activity doing)
{
    worker->job = job;
    if (UNLIKELY(q->managed))
        staff_note(self, q, worker);
    else
        queue_count_as(self, q, worker, doing);
}

HOT void queue_rouse(throng_agent *self, server *worker)
{
    if (worker->dozing)
        throng_rouse(self, worker->me);
    worker->dozing = false;
}

OUT_OF_LINE server *queue_hire(throng_agent *self, queue *q, post *named)
{
    const station *at = &q->line.at;
    const throng_key family = key_below(at->section, SERVERS_KEY);
    const throng_handle hired =
        throng_spawn(self, at->net->servers,
                     named ? throng_section_key(named->section)
                           : throng_key_of_child(family, (uint64_t)q->hired));
    if (!hired)
        return NULL;
    server *worker = server_of(self, hired);
    *worker = (server){.hands.home = &q->line.at,
                       .stage = SERVER_LOOKS,
                       .me = hired,
                       .colleague = q->staff,
                       .rank = (uint32_t)q->hired++,
                       .terms = named ? &named->terms : &q->terms,
                       .post = named,
                       .activity = OFF_DUTY,
                       .since = throng_now(self),
                       .dozing = true};
    worker->rostered = !q->terms.shifts.count && !worker->terms->shifts.count;
    q->staff = hired;
    q->census[OFF_DUTY].count++;
    q->census[OFF_DUTY].moment += (uint64_t)throng_now(self);
    set_job(self, q, worker, JOB_NONE, IDLE);
    throng_release(self, hired, throng_doze(self, THRONG_NEVER));
    return worker;
}

static HOT void hand_next(throng_agent *self, queue *q, server *worker, manner way)
{
    worker->hands.item = line_take_as(self, &q->line, worker->rank, way);
    worker->started = throng_now(self);
    if (way == IN_FULL && q->buffer)
        buffer_note_start(self, q, worker->hands.item);
}

static HOT void give_out(throng_agent *self, queue *q, manner way)
{
    while (q->line.waiting.first && q->idle.first) {
        server *worker = server_of(self, q->idle.first);
        hand_next(self, q, worker, way);
        ASSUME(way == IN_FULL || (!q->managed && worker->activity == IDLE));
        set_job(self, q, worker, JOB_GIVEN, WORKING);
        queue_rouse(self, worker);
    }
}

OUT_OF_LINE void queue_give_out(throng_agent *self, queue *q)
{
    give_out(self, q, IN_FULL);
}

static HOT void dispatch(throng_agent *self, queue *q)
{
    if (q->hires_on_demand && q->census[IDLE].count < line_length(&q->line))
        queue_hire(self, q, NULL);
    if (q->managed && q->line.waiting.first)
        staff_dispatch(self, q);
    else if (q->idle.first && q->line.waiting.first)
        queue_give_out(self, q);
}

static HOT void admit_with_care(throng_agent *self, queue *q, throng_handle arriving,
                                const station *from)
{
    if (q->buffer)
        buffer_note_entry(self, q, arriving, from);
    q->contested |= q->line.waiting.first == arriving;
    dispatch(self, q);
    if (q->line.at.detailed)
        line_await_turn(self, &q->line, arriving);
    if (q->buffer)
        buffer_recount(self, q);
}

HOT void queue_admit_as(throng_agent *self, station *at, throng_handle arriving,
                        const station *from, manner way)
{
    queue *q = (queue *)at;
    line_join_as(self, &q->line, arriving, way);
    if (way == IN_FULL && (at->detailed || q->hires_on_demand))
        admit_with_care(self, q, arriving, from);
    else if (q->idle.first && way == BARE)
        give_out(self, q, BARE);
    else if (q->idle.first)
        queue_give_out(self, q);
}

void queue_admit(throng_agent *self, station *at, throng_handle arriving, const station *from)
{
    queue_admit_as(self, at, arriving, from, IN_FULL);
}

void queue_settle(throng_agent *self, station *at)
{
    queue *q = (queue *)at;
    dispatch(self, q);
    if (q->buffer)
        buffer_let_in(self, q);
    if (at->perilous)
        deadlock_doubt(self, at);
}

/* ---- A server's procedures ---- */

/* A managed queue has counted it as the service ended. */
static HOT void count_service(queue *q, const server *worker)
{
    q->served += worker->job == JOB_GIVEN;
}

void queue_note_blocked(throng_agent *self, queue *q, server *worker)
{
    station *at = &q->line.at;
    throng_enter(self, at->guard);
    count_service(q, worker);
    station_alert(at);
    q->stuck++;
    set_job(self, q, worker, JOB_BLOCKED, BLOCKED);
    if (q->managed)
        queue_settle(self, at);
    else if (at->perilous)
        deadlock_doubt(self, at);
    throng_leave(self, at->guard);
}

static OUT_OF_LINE bool stand_down(throng_agent *self, queue *q, server *worker)
{
    set_job(self, q, worker, JOB_NONE, IDLE);
    if (q->managed || q->buffer)
        queue_settle(self, &q->line.at);
    return worker->job != JOB_NONE;
}

/* Of a queue that is not managed, once a branch has left it fewer servers. */
static COLD bool go_home(throng_agent *self, queue *q, server *worker)
{
    set_job(self, q, worker, JOB_NONE, OFF_DUTY);
    queue_settle(self, &q->line.at);
    return false;
}

/* Others that get in as the lock is left may give it an item: then they rouse it. */
static HOT bool take_next(throng_agent *self, queue *q, server *worker, manner way)
{
    bool has_next = true;
    if (LIKELY(
            q->line.waiting.first &&
            (way == BARE || (q->managed ? staff_carries_on(self, q, worker) : worker->rostered)))) {
        hand_next(self, q, worker, way);
        if (way == IN_FULL && worker->job != JOB_GIVEN)
            set_job(self, q, worker, JOB_GIVEN, WORKING);
        if (way == IN_FULL && q->buffer)
            buffer_let_in(self, q);
    } else {
        has_next = way == IN_FULL && UNLIKELY(!worker->rostered) && !q->managed
                       ? go_home(self, q, worker)
                       : stand_down(self, q, worker);
        worker->dozing = !has_next;
    }
    station_leave_as(self, &q->line.at, way);
    return has_next;
}

/* A server that has been blocked comes here in full. */
HOT bool queue_exchange_as(throng_agent *self, queue *q, server *worker, const station *to,
                           manner way)
{
    station_enter_as(self, &q->line.at, way);
    ASSUME(way == IN_FULL || worker->job == JOB_GIVEN);
    count_service(q, worker);
    q->stuck -= worker->job == JOB_BLOCKED;
    station_count_as(self, &q->line.at, -1, way);
    if (way == IN_FULL && q->buffer)
        buffer_note_exit(self, q, to, worker->buffered_at);
    return take_next(self, q, worker, way);
}

bool queue_requeue(throng_agent *self, queue *q, server *worker)
{
    station *at = &q->line.at;
    throng_enter(self, at->guard);
    count_service(q, worker);
    station_count(self, at, -1);
    station_receive(self, at, worker->hands.item, at);
    return take_next(self, q, worker, IN_FULL);
}

void queue_note_loss(throng_agent *self, queue *q)
{
    throng_enter(self, q->line.at.guard);
    q->lost++;
    station_alert(&q->line.at);
    throng_leave(self, q->line.at.guard);
}
