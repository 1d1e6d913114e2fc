/* Paths the slow way: every item is moved a little in each of many small steps, by the rules as the
 * manual gives them. It shares no code and no method with the product. */
#ifndef TESTS_NETWORK_CRAWL_H
#define TESTS_NETWORK_CRAWL_H

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

enum { ROADS = 5, CARS = 24, FEEDS = 2, DESKS = 2, GRACE = 4 };
/* A feed takes this long over each car. Without it, cars would tie at merges. */
static const double feed_time = 0.013;
typedef enum { ACCUMULATING, RIGID, SELF_PROPELLED, GRAVITY } road_kind;

/* A stop is a road's index, or ROADS plus a desk's. Roads lead only to later stops. */
typedef struct {
    road_kind kind;
    double length, speed, clearance, delay, slope, friction;
    int next[2]; /* for even and odd cars */
} road_plan;

typedef struct {
    double arrives, size, speed, work;
    int feed;
} car_plan;

typedef struct {
    road_plan roads[ROADS];
    int road_count, feeds[FEEDS];
    car_plan cars[CARS]; /* in order of arrival */
} town_plan;

typedef struct {
    double entered[CARS][ROADS + DESKS]; /* NAN where it never did */
    double place[CARS];                  /* at the time asked for, if it is on a road then */
} itineraries;

/* Speeds are handed on, and never taken from places: a step that ends at a joint is cut short. */
typedef struct {
    double x, v;
} state;

/* A car as one road sees it. Once the car has left, this is its tail, which goes on past the end.
 */
typedef struct {
    int car, onward; /* the latter: its turn on the next road, or -1 */
    double x, v;
    int waited; /* steps at the end */
    long since;
    bool gone;
    state *past; /* a ring, that reaches back by the road's delay */
} shadow;

typedef struct {
    const town_plan *plan;
    double dt;
    long step;
    shadow on[ROADS][CARS];
    int count[ROADS], leader[ROADS];
    long lag[ROADS];    /* the delay, in steps */
    state belts[ROADS]; /* how far each has moved in this step */
    double pull[ROADS], desk_free[DESKS];
    int fed[FEEDS], done;
    long feed_since[FEEDS];
    itineraries seen;
} crawl;

static int stop_after(const crawl *c, int road, int car)
{
    return c->plan->roads[road].next[car % 2];
}

static double room_of(const crawl *c, int road, int car)
{
    return c->plan->cars[car].size + c->plan->roads[road].clearance;
}

/* The furthest that the car after this one may be now, and how fast that place moves. */
static state limit_behind(const crawl *c, int road, const shadow *ahead)
{
    const long lag = c->lag[road];
    if (c->step - lag < ahead->since)
        return (state){-INFINITY, 0};
    const state then = lag ? ahead->past[(c->step - lag) % (lag + 1)] : (state){ahead->x, ahead->v};
    return (state){then.x - room_of(c, road, ahead->car), then.v};
}

/* The car on the next road, for as long as it has not cleared that road's start; and for a few
 * steps more, lest its follower gain speed in its very last step. */
static const shadow *towing(const crawl *c, int road, const shadow *tail)
{
    if (!tail->gone || tail->onward < 0)
        return NULL;
    const int next = stop_after(c, road, tail->car);
    const shadow *body = &c->on[next][tail->onward];
    return body->x < room_of(c, next, tail->car) + 2 * GRACE * c->dt * body->v ? body : NULL;
}

static bool is_one_belt(const town_plan *plan, int road)
{
    const road_plan *own = &plan->roads[road];
    const int next = own->next[0];
    if (next != own->next[1] || next >= ROADS)
        return false;
    int feeders = (plan->feeds[0] == next) + (plan->feeds[1] == next);
    for (int r = 0; r < plan->road_count; r++)
        feeders += plan->roads[r].next[0] == next || plan->roads[r].next[1] == next;
    const road_plan *other = &plan->roads[next];
    return feeders == 1 && other->kind == RIGID && other->speed == own->speed &&
           other->clearance == own->clearance;
}

static state belt_step(const crawl *c, int road)
{
    const road_plan *plan = &c->plan->roads[road];
    if (is_one_belt(c->plan, road))
        return c->belts[plan->next[0]];
    const int turn = c->leader[road];
    state step = {plan->speed * c->dt, plan->speed};
    const shadow *body = turn > 0 ? towing(c, road, &c->on[road][turn - 1]) : NULL;
    if (body && plan->length + body->x - c->on[road][turn - 1].x < step.x)
        step = (state){plan->length + body->x - c->on[road][turn - 1].x, fmin(step.v, body->v)};
    const shadow *leader = &c->on[road][turn];
    if (turn < c->count[road] && plan->length - leader->x < step.x)
        step = (state){plan->length - leader->x, leader->waited > GRACE ? 0 : leader->v};
    return (state){fmax(step.x, 0), step.v};
}

static void hold_to(shadow *car, double *x, double limit, double speed)
{
    if (*x > limit) {
        *x = fmax(limit, car->x);
        car->v = fmin(car->v, speed);
    }
}

static void move_freely(crawl *c, int road, int turn)
{
    const road_plan *plan = &c->plan->roads[road];
    shadow *car = &c->on[road][turn];
    if (plan->kind == GRAVITY)
        car->v += c->pull[road] * c->dt;
    else
        car->v = plan->kind == SELF_PROPELLED ? fmin(plan->speed, c->plan->cars[car->car].speed)
                                              : plan->speed;
    double x = car->x + car->v * c->dt;
    const shadow *body = towing(c, road, car);
    if (body)
        hold_to(car, &x, plan->length + body->x, body->v);
    if (!car->gone && turn > 0) {
        const state limit = limit_behind(c, road, car - 1);
        hold_to(car, &x, limit.x, limit.v);
    }
    /* A wait of a step or two is only the steps' doing. */
    if (!car->gone)
        hold_to(car, &x, plan->length, car->waited > GRACE ? 0 : car->v);
    car->x = x;
}

static void move(crawl *c, int road)
{
    const road_plan *plan = &c->plan->roads[road];
    if (plan->kind == RIGID)
        c->belts[road] = belt_step(c, road);
    for (int turn = c->leader[road] > 1 ? c->leader[road] - 2 : 0; turn < c->count[road]; turn++) {
        shadow *car = &c->on[road][turn];
        if (plan->kind != RIGID) {
            move_freely(c, road, turn);
        } else {
            car->x += c->belts[road].x;
            car->v = c->belts[road].v;
        }
        if (car->past)
            car->past[c->step % (c->lag[road] + 1)] = (state){car->x, car->v};
        car->waited += !car->gone && car->x >= plan->length - 1e-9;
    }
}

static bool has_room(const crawl *c, int stop)
{
    if (stop >= ROADS)
        return c->desk_free[stop - ROADS] <= (double)c->step * c->dt;
    return c->count[stop] == 0 ||
           limit_behind(c, stop, &c->on[stop][c->count[stop] - 1]).x >= -1e-9;
}

static int enter(crawl *c, int stop, int car, double speed)
{
    const double now = (double)c->step * c->dt;
    c->seen.entered[car][stop] = now;
    if (stop >= ROADS) {
        c->desk_free[stop - ROADS] = now + c->plan->cars[car].work;
        c->done++;
        return -1;
    }
    shadow *added = &c->on[stop][c->count[stop]];
    added->car = car;
    added->v = speed;
    added->since = c->step;
    if (c->lag[stop] && !(added->past = calloc((size_t)c->lag[stop] + 1, sizeof(state))))
        abort();
    if (added->past)
        added->past[c->step % (c->lag[stop] + 1)].v = speed;
    return c->count[stop]++;
}

/* Lets in whoever has waited longest for this stop. False if nobody can enter. */
static bool let_in(crawl *c, int stop)
{
    if (!has_room(c, stop))
        return false;
    long longest = -1;
    int road = -1, feed = -1;
    for (int r = 0; r < c->plan->road_count; r++) {
        const shadow *leader = &c->on[r][c->leader[r]];
        if (c->leader[r] < c->count[r] && leader->waited > 0 && leader->waited > longest &&
            stop_after(c, r, leader->car) == stop) {
            longest = leader->waited;
            road = r;
        }
    }
    for (int f = 0; f < FEEDS; f++) {
        while (c->fed[f] < CARS && c->plan->cars[c->fed[f]].feed != f)
            c->fed[f]++;
        if (c->plan->feeds[f] != stop || c->fed[f] == CARS)
            continue;
        const long arrives = lround(ceil(c->plan->cars[c->fed[f]].arrives / c->dt));
        const long waited = c->step + 1 - lround(feed_time / c->dt) -
                            (arrives > c->feed_since[f] ? arrives : c->feed_since[f]);
        if (waited > 0 && waited > longest) {
            longest = waited;
            feed = f;
        }
    }
    if (feed >= 0) {
        c->feed_since[feed] = c->step;
        enter(c, stop, c->fed[feed]++, 0);
    } else if (road >= 0) {
        shadow *leader = &c->on[road][c->leader[road]++];
        leader->gone = true;
        leader->v = leader->waited > GRACE ? 0 : leader->v;
        leader->onward = enter(c, stop, leader->car, leader->v);
    }
    return longest >= 0;
}

static itineraries crawl_through(const town_plan *plan, double dt, double look_at)
{
    crawl *c = calloc(1, sizeof *c);
    if (!c)
        abort();
    c->plan = plan;
    c->dt = dt;
    for (int road = 0; road < plan->road_count; road++) {
        const double angle = atan(plan->roads[road].slope);
        c->pull[road] = 9.80665 * (sin(angle) - plan->roads[road].friction * cos(angle));
        c->lag[road] = lround(plan->roads[road].delay / dt);
    }
    for (int car = 0; car < CARS; car++) {
        c->seen.place[car] = NAN;
        for (int stop = 0; stop < ROADS + DESKS; stop++)
            c->seen.entered[car][stop] = NAN;
    }
    for (; c->done < CARS; c->step++) {
        for (int road = plan->road_count - 1; road >= 0; road--)
            move(c, road);
        for (int stop = ROADS + DESKS - 1; stop >= 0; stop--)
            while ((stop >= ROADS || stop < plan->road_count) && let_in(c, stop))
                ;
        for (int road = 0; c->step == lround(look_at / dt) && road < plan->road_count; road++)
            for (int turn = c->leader[road]; turn < c->count[road]; turn++)
                c->seen.place[c->on[road][turn].car] = c->on[road][turn].x;
    }
    const itineraries seen = c->seen;
    for (int road = 0; road < plan->road_count; road++)
        for (int turn = 0; turn < c->count[road]; turn++)
            free(c->on[road][turn].past);
    free(c);
    return seen;
}

#endif
