/* A source's agent: it waits for an arrival, makes its items and hands them over. A finite
 * population has one for each member, which rests while its item is in the network. */
#include "network/source.h"

#include "network/descriptions.h"
#include "network/timetable.h"
#include "throng/equations.h"

#include <float.h>
#include <math.h>

/* Arrivals at one instant, beyond the network's places, that show a source to be endless. */
enum { MAX_INSTANT_ARRIVALS = 100000 };

/* ---- When ---- */

static COLD throng_wait retire(const maker *me)
{
    source *origin = (source *)me->hands.home;
    if (!origin->population) {
        origin->numbered = me->made;
        origin->agent = THRONG_NOBODY;
    }
    return throng_end();
}

static OUT_OF_LINE void count_instant_arrival(throng_agent *self, const source *origin, maker *me)
{
    if (me->instant != throng_now(self))
        me->instant_arrivals = 0;
    me->instant = throng_now(self);
    /* With a limit, only batches that are always empty can go on for ever. */
    const int64_t allowed =
        origin->limit == THRONG_UNLIMITED ? origin->at.net->finite_places : 100 * me->made;
    if (++me->instant_arrivals > MAX_INSTANT_ARRIVALS + allowed)
        throng_section_error(origin->at.section, origin->interval ? "interval" : "rate",
                             "arrivals take no time and never stop, so the clock cannot advance\n"
                             "  give an interval above 0, a limit, or when_full = wait before a "
                             "queue that fills");
}

static OUT_OF_LINE throng_wait arrive_at_once(throng_agent *self, const source *origin, maker *me)
{
    count_instant_arrival(self, origin, me);
    return throng_sleep(self, 0);
}

/* By thinning: candidates come at a rate that the pace cannot pass before the agent wakes, and each
 * arrives with the pace's share of that. The agent stays, as lookouts rouse it. */
static OUT_OF_LINE throng_wait await_candidate(throng_agent *self, source *origin, maker *me)
{
    me->stage = MAKER_MAY_ARRIVE;
    me->ceiling = 0;
    if (me->made == origin->limit)
        return throng_doze(self, THRONG_NEVER);
    const double unit = (double)throng_sim_settings(throng_sim_of(self))->ticks_per_unit;
    const double ceiling =
        fmin(2 * fmax(throng_formula_value(origin->pace, self, NULL), THRONG_LEAST_RATE), DBL_MAX);
    const double gap = round(throng_draw_exponential(throng_random(self)) * unit / ceiling);
    if (gap == 0)
        count_instant_arrival(self, origin, me);
    const throng_time due = (double)throng_now(self) + gap < 0x1.fp62
                                ? throng_now(self) + (throng_time)gap
                                : THRONG_NEVER;
    const throng_time excess =
        throng_forecast_excess(&origin->outlook, origin->pace, self, ceiling, due);
    if (excess <= due)
        return throng_doze(self, excess);
    me->ceiling = ceiling;
    return throng_doze(self, due);
}

static bool candidate_arrives(throng_agent *self, const source *origin, const maker *me)
{
    return origin->pace && me->ceiling > 0 && throng_timed_out(self) &&
           throng_draw_unit(throng_random(self)) * me->ceiling <
               throng_formula_value(origin->pace, self, NULL);
}

static OUT_OF_LINE throng_wait await_by_calendar(throng_agent *self, source *origin, maker *me,
                                                 throng_stream *stream)
{
    if (origin->pace)
        return await_candidate(self, origin, me);
    const throng_time due =
        origin->rate.count
            ? rates_advance(&origin->rates, throng_now(self), throng_draw_exponential(stream))
            : times_occurrence(origin->times, origin->cycle, me->occasions++);
    if (due == THRONG_NEVER)
        return retire(me);
    return origin->rate.count && due == throng_now(self) ? arrive_at_once(self, origin, me)
                                                         : throng_sleep_until(self, due);
}

static HOT throng_wait await_arrival(throng_agent *self, source *origin, maker *me,
                                     throng_stream *stream)
{
    if (UNLIKELY(me->made == origin->limit))
        return origin->pace ? await_candidate(self, origin, me) : retire(me);
    if (UNLIKELY(!origin->gap))
        return await_by_calendar(self, origin, me, stream);
    const throng_time gap = throng_next_duration(&me->intervals, origin->gap, self, stream);
    return UNLIKELY(gap == 0) ? arrive_at_once(self, origin, me) : throng_sleep(self, gap);
}

/* The members of a population share its limit. */
static bool book_arrival(throng_agent *self, source *origin)
{
    throng_enter(self, origin->at.guard);
    const bool booked = origin->booked < origin->limit;
    origin->booked += booked;
    throng_leave_quietly(self, origin->at.guard);
    return booked;
}

/* ---- What ---- */

/* The agent's own stream is for its intervals alone, so sources that share one keep in step. */
static int64_t draw_batch(throng_agent *self, const source *origin, maker *me)
{
    throng_stream lots =
        throng_stream_from(throng_key_of_child(~me->lineage, (uint64_t)me->batches++));
    const double size = throng_formula_value(origin->batch, self, &lots);
    if (size != floor(size))
        throng_section_error(origin->at.section, "batch",
                             "%.9g is not a whole number of items\n"
                             "  use round(...), or a draw such as integer, poisson or discrete",
                             size);
    const int64_t left = origin->limit - me->made;
    return (int64_t)size < left ? (int64_t)size : left;
}

static OUT_OF_LINE void equip(throng_agent *self, const source *origin, const maker *me,
                              throng_handle created)
{
    item_details *details = details_of(self, created);
    throng_stream *stream = throng_random_of(self, created);
    if (origin->stream)
        *stream = throng_stream_from(throng_key_of_child(me->lineage, (uint64_t)me->made - 1));
    if (origin->population)
        details->member = throng_me(self);
    if (origin->plan.count)
        details->plan = &origin->plan;
    if (origin->destinations.count)
        details->destination = choice_draw(&origin->destinations, stream);
    if (origin->priority)
        details->attributes[THRONG_ITEM_PRIORITY] = item_value(self, created, origin->priority);
    if (origin->size)
        details->attributes[THRONG_ITEM_SIZE] = item_value(self, created, origin->size);
}

static HOT throng_handle make_item(throng_agent *self, source *origin, maker *me, manner way)
{
    station_enter_as(self, &origin->at, way);
    origin->created++;
    const int64_t number = way == IN_FULL && origin->population ? ++origin->numbered : me->made + 1;
    station_leave_as(self, &origin->at, way);
    const throng_key key = throng_key_of_child(throng_my_key(self), (uint64_t)me->made++);
    const throng_handle created = item_create_as(self, &origin->at, key, number, way);
    if (way == BARE || UNLIKELY(!created))
        return created;
    if (origin->equips)
        equip(self, origin, me, created);
    station_tell(self, THRONG_EVENT_APPEAR, created, &origin->at, &origin->at, 0);
    return created;
}

/* ---- Where ---- */

static void count_loss(throng_agent *self, source *origin)
{
    throng_enter(self, origin->at.guard);
    origin->lost++;
    throng_leave(self, origin->at.guard);
}

static void note_waiting(throng_agent *self, source *origin, const carrier *hands, bool waits)
{
    throng_enter(self, origin->at.guard);
    origin->waiting += waits ? 1 : -1;
    if (waits) { /* an item that goes straight in is spared this */
        item_of(self, hands->item)->at = &origin->at;
        item_of(self, hands->item)->entered = throng_now(self);
    }
    if (waits || origin->held == hands)
        origin->held = waits ? hands : NULL;
    if (origin->waiting == 0 && origin->held_up) {
        throng_rouse(self, origin->held_up);
        origin->held_up = THRONG_NOBODY;
    }
    throng_leave(self, origin->at.guard);
}

/* Where more items may come while one waits, each has a bearer who waits for it. */
static void hire_bearer(throng_agent *self, source *origin, throng_handle held, station *full)
{
    const throng_key key = throng_key_of_child(throng_key_of(self, held), 0);
    const throng_handle hired = throng_spawn(self, origin->at.net->bearers, key);
    if (!hired)
        return;
    carrier *hands = throng_state_of(self, hired);
    *hands = (carrier){.item = held, .home = &origin->at};
    note_waiting(self, origin, hands, true);
    throng_release(self, hired, station_await_room(full));
}

static throng_wait bearer_step(throng_agent *self)
{
    const carrier *hands = throng_state(self);
    note_waiting(self, (source *)hands->home, hands, false);
    return throng_end();
}

const throng_kind_def bearer_agent = {.name = "bearer",
                                      .state_size = sizeof(carrier),
                                      .step = bearer_step,
                                      .keep = bearer_keep,
                                      .phase = THRONG_PHASE_ARRIVAL};

static bool awaits_bearers(throng_agent *self, source *origin)
{
    throng_enter(self, origin->at.guard);
    const bool waits = origin->waiting > 0;
    origin->held_up = waits ? throng_me(self) : THRONG_NOBODY;
    throng_leave_quietly(self, origin->at.guard);
    return waits;
}

/* Makes an item, and returns the stop that it found full, if it did. */
static HOT station *send_item(throng_agent *self, source *origin, maker *me, manner way)
{
    const throng_handle created = make_item(self, origin, me, way);
    if (UNLIKELY(!created)) {
        me->owed = 0;
        return NULL;
    }
    station *stop = station_route(self, &origin->at, created);
    if (way == IN_FULL)
        me->lets_it_move = stop->has_line && stop->type != THRONG_NODE_QUEUE;
    if (LIKELY(station_deliver_as(self, &origin->at, created, stop, way)))
        return NULL;
    me->hands.item = created;
    return stop;
}

static OUT_OF_LINE throng_wait end_arrival(throng_agent *self, source *origin, maker *me)
{
    if (origin->population)
        me->stage = MAKER_IS_BACK;
    else if (origin->interval && origin->when_full == WHEN_FULL_WAIT &&
             awaits_bearers(self, origin))
        me->stage = MAKER_AWAITS_BEARERS;
    else
        return await_arrival(self, origin, me, throng_random(self));
    return throng_doze(self, THRONG_NEVER);
}

/* Sees to an item that found `full` so, if that is not NULL, and to the rest of its batch. */
static HOT throng_wait send_the_rest(throng_agent *self, source *origin, maker *me, station *full)
{
    for (;; full = send_item(self, origin, me, IN_FULL)) {
        if (full && origin->when_full == WHEN_FULL_LOSE) {
            count_loss(self, origin);
            station_lose(self, &origin->at, me->hands.item, full);
        } else if (full && (origin->batch || !origin->interval)) {
            hire_bearer(self, origin, me->hands.item, full);
        } else if (full) {
            me->stage = MAKER_WAS_HELD_UP;
            note_waiting(self, origin, &me->hands, true);
            return station_await_room(full);
        }
        if (me->owed == 0)
            break;
        if (me->lets_it_move) {
            me->stage = MAKER_GOES_ON;
            return throng_sleep(self, 0);
        }
        me->owed--;
    }
    return origin->population || origin->batch
               ? end_arrival(self, origin, me)
               : await_arrival(self, origin, me, throng_random(self));
}

static OUT_OF_LINE throng_wait take_any_step(throng_agent *self)
{
    maker *me = throng_state(self);
    source *origin = (source *)me->hands.home;
    const maker_stage stage = me->stage != MAKER_MAY_ARRIVE         ? me->stage
                              : candidate_arrives(self, origin, me) ? MAKER_ARRIVES
                                                                    : MAKER_DRAWS_ANEW;
    me->stage = MAKER_ARRIVES;
    me->lets_it_move = false;
    if (stage == MAKER_ARRIVES)
        me->owed = origin->batch ? draw_batch(self, origin, me) : 1;
    else if (stage == MAKER_WAS_HELD_UP)
        note_waiting(self, origin, &me->hands, false);
    else if (stage == MAKER_DRAWS_ANEW)
        return await_arrival(self, origin, me, throng_random(self));
    else if (stage == MAKER_IS_BACK)
        return book_arrival(self, origin) ? await_arrival(self, origin, me, throng_random(self))
                                          : throng_end();
    return send_the_rest(self, origin, me, NULL);
}

static OUT_OF_LINE throng_wait find_full(throng_agent *self, source *origin, maker *me,
                                         station *full)
{
    return send_the_rest(self, origin, me, full);
}

static HOT throng_wait send_one(throng_agent *self, source *origin, maker *me, manner way)
{
    station *full = send_item(self, origin, me, way);
    if (UNLIKELY(full))
        return find_full(self, origin, me, full);
    return way == IN_FULL && origin->population
               ? end_arrival(self, origin, me)
               : await_arrival(self, origin, me, throng_random(self));
}

static OUT_OF_LINE throng_wait arrive_alone(throng_agent *self, source *origin, maker *me)
{
    return send_one(self, origin, me, IN_FULL);
}

static OUT_OF_LINE throng_wait source_step(throng_agent *self)
{
    maker *me = throng_state(self);
    source *origin = (source *)me->hands.home;
    return me->stage == MAKER_ARRIVES && !origin->batch ? arrive_alone(self, origin, me)
                                                        : take_any_step(self);
}

throng_wait source_step_bare(throng_agent *self)
{
    maker *me = throng_state(self);
    if (UNLIKELY(me->stage != MAKER_ARRIVES || throng_is_watched(self)))
        return source_step(self);
    return send_one(self, (source *)me->hands.home, me, BARE);
}

const throng_kind_def source_agent = {.name = "source",
                                      .state_size = sizeof(maker),
                                      .step = source_step,
                                      .describe = source_describe,
                                      .keep = maker_keep,
                                      .phase = THRONG_PHASE_ARRIVAL};

maker *maker_hire(throng_agent *self, source *origin, uint64_t member, throng_handle *hired)
{
    throng_key key = throng_section_key(origin->at.section);
    throng_key lineage =
        origin->stream
            ? throng_key_of_name(throng_sim_settings(throng_sim_of(self))->seed, origin->stream)
            : key;
    if (origin->population) {
        key = throng_key_of_child(key, member);
        lineage = throng_key_of_child(lineage, member);
    }
    *hired = throng_spawn(self, origin->at.net->sources, key);
    if (!*hired)
        return NULL;
    origin->agent = origin->population ? THRONG_NOBODY : *hired;
    maker *state = throng_state_of(self, *hired);
    *state = (maker){.hands.home = &origin->at, .lineage = lineage};
    *throng_random_of(self, *hired) = throng_stream_from(lineage);
    return state;
}

void source_prepare(throng_agent *self, void *object)
{
    (void)self;
    source *origin = object;
    if (origin->interval && !source_follows_interval(origin)) {
        origin->gap = origin->interval;
        origin->pace = NULL;
    }
    source_can_follow(origin);
}

static bool start_maker(throng_agent *self, source *origin, uint64_t member)
{
    throng_handle agent = THRONG_NOBODY;
    maker *state = maker_hire(self, origin, member, &agent);
    if (!state)
        return false;
    follower_watch(self, &origin->rate_watch, origin->pace, agent);
    if (origin->pace && !(origin->first && origin->limit > 0)) {
        state->stage = MAKER_DRAWS_ANEW; /* what it reads may have yet to start */
        throng_release(self, agent, throng_sleep(self, 0));
        return true;
    }
    throng_stream *stream = throng_random_of(self, agent);
    throng_release(self, agent,
                   origin->first && origin->limit > 0
                       ? throng_sleep(self, throng_formula_duration(origin->first, self, stream))
                       : await_arrival(self, origin, state, stream));
    return true;
}

void source_start(throng_agent *self, void *object)
{
    source *origin = object;
    if (!origin->population)
        start_maker(self, origin, 0);
    for (uint64_t rank = 0; rank < (uint64_t)origin->population && book_arrival(self, origin);
         rank++)
        if (!start_maker(self, origin, rank))
            return;
}
