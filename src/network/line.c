/* A waiting line under its station's lock, and the usher who sends away those that give up. */
#include "network/line.h"

#include "network/attendant.h"
#include "network/deadlock.h"

/* The rank of an interrupted item where nothing may displace a service that has begun. */
#define RESUMES_FIRST INT64_MIN

static station *stop_or_nowhere(const line *row, const throng_section *stop)
{
    return stop ? station_of(stop) : row->at.net->nowhere;
}

HOT void line_prepare(throng_agent *self, const line *row, throng_handle arriving)
{
    item_details *details = details_of(self, arriving);
    if (row->priority)
        details->rank = lineup_rank_of(item_value(self, arriving, row->priority));
    if (row->patience)
        details->patience = item_duration(self, arriving, row->patience);
}

static OUT_OF_LINE bool balks(throng_agent *self, line *row, throng_handle traveller)
{
    if (!throng_draw_chance(throng_random_of(self, traveller),
                            item_value(self, traveller, row->balk)))
        return false;
    throng_enter(self, row->at.guard);
    row->balked++;
    station_alert(&row->at);
    throng_leave(self, row->at.guard);
    return true;
}

HOT station *line_approach(throng_agent *self, station *at, throng_handle traveller)
{
    line *row = (line *)at;
    if (row->balk && balks(self, row, traveller))
        return stop_or_nowhere(row, row->balked_to);
    line_prepare(self, row, traveller);
    return at;
}

/* ---- Under the guard ---- */

static HOT lineup_key note_joining(throng_agent *self, line *row, throng_handle arriving)
{
    item_details *details = details_of(self, arriving);
    details->ticket = ++row->tickets;
    details->in_line = true;
    details->interrupted = false;
    item_of(self, arriving)->link = 0;
    details->measured = row->discipline == DISCIPLINE_SHORTEST;
    if (row->discipline == DISCIPLINE_FIFO || row->discipline == DISCIPLINE_RANDOM)
        details->rank = 0;
    else if (row->discipline == DISCIPLINE_LIFO)
        details->rank = -details->ticket;
    else if (row->discipline == DISCIPLINE_PRIORITY && !row->priority)
        details->rank = lineup_rank_of(details->attributes[THRONG_ITEM_PRIORITY]);
    return (lineup_key){details->rank, details->ticket};
}

HOT void line_join_as(throng_agent *self, line *row, throng_handle arriving, manner way)
{
    if (way == IN_FULL && row->at.detailed)
        lineup_add(self, &row->waiting, arriving, note_joining(self, row, arriving));
    else
        lineup_append(self, &row->waiting, arriving);
    throng_level_add(&row->length, throng_now(self), 1);
}

void line_join(throng_agent *self, line *row, throng_handle arriving)
{
    line_join_as(self, row, arriving, IN_FULL);
}

static OUT_OF_LINE void begin_to_wait(throng_agent *self, line *row, throng_handle arriving)
{
    const item_details *details = details_of(self, arriving);
    throng_time deadline = THRONG_NEVER;
    if (row->patience && !__builtin_add_overflow(throng_now(self), details->patience, &deadline)) {
        lineup_add(self, &row->impatient, arriving, (lineup_key){deadline, details->ticket});
        if (deadline < row->usher_due) {
            row->usher_due = deadline;
            throng_rouse(self, row->usher);
        }
    } else if (row->at.net->entangled) {
        deadlock_doubt(self, &row->at);
    }
}

HOT void line_await_turn(throng_agent *self, line *row, throng_handle arriving)
{
    if ((row->patience || row->at.net->entangled) && details_of(self, arriving)->in_line)
        begin_to_wait(self, row, arriving);
}

void line_admit(throng_agent *self, station *at, throng_handle arriving, const station *from)
{
    (void)from;
    line_join(self, (line *)at, arriving);
    at->def->settle(self, at);
    line_await_turn(self, (line *)at, arriving);
}

/* The usher may wake for an item that has gone, but never keeps a run going for one. */
static void stop_counting_down(throng_agent *self, line *row, throng_handle leaving)
{
    details_of(self, leaving)->in_line = false;
    if (!line_item_will_give_up(self, leaving))
        return;
    lineup_remove(self, &row->impatient, leaving);
    if (!row->impatient.first) {
        row->usher_due = THRONG_NEVER;
        throng_rouse(self, row->usher);
    }
}

static HOT void end_wait(throng_agent *self, line *row, throng_tally *waits, throng_time since)
{
    throng_level_add(&row->length, throng_now(self), -1);
    throng_tally_add(self, waits, throng_now(self) - since);
}

static HOT throng_handle take_in_detail(throng_agent *self, line *row)
{
    throng_handle next = row->waiting.first;
    if (row->discipline == DISCIPLINE_RANDOM && !details_of(self, next)->interrupted)
        next =
            row->waiting.heap.items[throng_draw_below(&row->lots, row->waiting.heap.count)].agent;
    station_alert(&row->at);
    stop_counting_down(self, row, next);
    lineup_remove(self, &row->waiting, next);
    const item_details *details = details_of(self, next);
    end_wait(self, row, details->interrupted ? &row->set_aside : &row->wait,
             details->interrupted ? details->set_aside_at : item_of(self, next)->entered);
    return next;
}

HOT throng_handle line_take_as(throng_agent *self, line *row, uint32_t server, manner way)
{
    throng_handle taken = row->waiting.first;
    if (way == IN_FULL && row->at.detailed) {
        taken = take_in_detail(self, row);
    } else {
        const throng_time entered = item_of(self, taken)->entered;
        lineup_pop(self, &row->waiting);
        end_wait(self, row, &row->wait, entered);
    }
    if (way == IN_FULL)
        station_tell(self, THRONG_EVENT_START, taken, &row->at, &row->at, server);
    return taken;
}

throng_handle line_take(throng_agent *self, line *row, uint32_t server)
{
    return line_take_as(self, row, server, IN_FULL);
}

void line_put_back(throng_agent *self, line *row, throng_handle interrupted, bool keeps_rank)
{
    item_details *details = details_of(self, interrupted);
    details->in_line = true;
    details->interrupted = true;
    details->set_aside_at = throng_now(self);
    station_alert(&row->at);
    lineup_add(self, &row->waiting, interrupted,
               (lineup_key){keeps_rank ? details->rank : RESUMES_FIRST, details->ticket});
    throng_level_add(&row->length, throng_now(self), 1);
}

/* ---- The usher ---- */

static void give_up(throng_agent *self, line *row, throng_handle weary)
{
    details_of(self, weary)->in_line = false;
    lineup_remove(self, &row->impatient, weary);
    lineup_remove(self, &row->waiting, weary);
    end_wait(self, row, &row->reneged_after, item_of(self, weary)->entered);
    row->reneged++;
    station_alert(&row->at);
    station_tell(self, THRONG_EVENT_RENEGE, weary, &row->at, &row->at, 0);
    item_send_away(self, weary, stop_or_nowhere(row, row->reneged_to));
    row->at.def->settle(self, &row->at);
    if (!line_will_shrink(row))
        deadlock_doubt(self, &row->at);
}

static throng_time next_deadline(const line *row)
{
    return row->impatient.first ? lineup_first_key(&row->impatient).major : THRONG_NEVER;
}

/* One item a step, so that all that its leaving causes has happened before the next one's turn. */
static throng_wait usher_step(throng_agent *self)
{
    line *row = attendant_charge(self);
    throng_enter(self, row->at.guard);
    if (throng_timed_out(self) && next_deadline(row) <= throng_now(self))
        give_up(self, row, row->impatient.first);
    const throng_time due = row->usher_due = next_deadline(row);
    throng_leave(self, row->at.guard);
    return throng_doze(self, due);
}

const throng_kind_def usher_agent = {.name = "usher",
                                     .state_size = sizeof(line *),
                                     .step = usher_step,
                                     .keep = attendant_check,
                                     .phase = THRONG_PHASE_PATIENCE};
