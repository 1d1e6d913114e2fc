/* A point is judged after each of its replications, in their order, so it ends at the same one
 * however many ran ahead. */
#include "experiment/sweep_ledger.h"

#include "base/mix.h"
#include "experiment/precision.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* Behind one slow run the others go on, until so many bytes wait for it. */
enum { MOST_HELD = 32 << 20, BUCKETS = 1 << 12 };

typedef struct held {
    struct held *next;
    sweep_entry *entry;
    point_state after;
} held;

/* One whose last replication is not yet known to have ended. */
typedef struct {
    uint32_t point;
    uint32_t judged, issued; /* all below these have been; no entry of `judged` is held */
    uint32_t beyond;         /* none from this on is held */
    size_t unjudged_bytes;
    double expected;
    moments samples[MOST_TARGETS];
} open_point;

/* Invariant: entries are passed on up to `front`, and the judged ones after it are all held. */
struct sweep_ledger {
    const sweep_design *design;
    entry_reader *read;
    void *context;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t changed;
    ARRAY_OF(open_point) open; /* in order */
    uint32_t unopened;
    held *buckets[BUCKETS];
    size_t held_bytes;
    sweep_run front;
    size_t finished, runs_of_ended; /* the second counts the points that are no longer open */
    bool passing, closed, broken, lacked_memory;
};

sweep_ledger *ledger_create(const sweep_design *design, entry_reader *read, void *context)
{
    sweep_ledger *ledger = calloc(1, sizeof *ledger);
    if (!ledger)
        return NULL;
    ledger->design = design;
    ledger->read = read;
    ledger->context = context;
    pthread_mutex_init(&ledger->lock, NULL);
    pthread_cond_init(&ledger->changed, NULL);
    return ledger;
}

/* ---- Entries that wait ---- */

static held **link_to(sweep_ledger *ledger, sweep_run run)
{
    held **link = &ledger->buckets[(mix(run.point) + run.replication) % BUCKETS];
    while (*link && memcmp(&(*link)->entry->run, &run, sizeof run) != 0)
        link = &(*link)->next;
    return link;
}

static void release(sweep_ledger *ledger, held **link)
{
    held *gone = *link;
    if (!gone)
        return;
    *link = gone->next;
    ledger->held_bytes -= gone->entry->size;
    free(gone->entry);
    free(gone);
}

void ledger_destroy(sweep_ledger *ledger)
{
    if (!ledger)
        return;
    for (size_t i = 0; i < BUCKETS; i++)
        while (ledger->buckets[i])
            release(ledger, &ledger->buckets[i]);
    free(ledger->open.items);
    pthread_cond_destroy(&ledger->changed);
    pthread_mutex_destroy(&ledger->lock);
    free(ledger);
}

/* ---- Handing out ---- */

static bool open_next(sweep_ledger *ledger)
{
    const open_point fresh = {.point = ledger->unopened,
                              .expected = (double)ledger->design->fewest};
    if (!ARRAY_PUSH(ledger->open, fresh))
        return false;
    ledger->unopened++;
    return true;
}

/* The first point may have as much again, so that the others cannot starve it. */
static bool may_issue(sweep_ledger *ledger, open_point *each)
{
    if (each->issued < each->judged)
        each->issued = each->judged;
    while (each->issued < each->beyond && *link_to(ledger, (sweep_run){each->point, each->issued}))
        each->issued++;
    if (each->issued >= ledger->design->most)
        return false;
    return ledger->held_bytes < MOST_HELD ||
           (each == ledger->open.items && !ledger->passing &&
            (each->unjudged_bytes < MOST_HELD || each->issued == each->judged));
}

/* A guess at how many are needed is only half trusted, so that few runs are wasted. */
static bool is_needed(const sweep_ledger *ledger, const open_point *each)
{
    return each->issued < ledger->design->fewest || each->issued == each->judged ||
           each->issued < (each->judged + each->expected) / 2;
}

/* First a run that is needed, then a new point's, and at last one that may turn out to be. */
static open_point *choose(sweep_ledger *ledger)
{
    open_point *hopeful = NULL;
    for (size_t i = 0; i < ledger->open.count; i++) {
        open_point *each = &ledger->open.items[i];
        if (!may_issue(ledger, each))
            continue;
        if (is_needed(ledger, each))
            return each;
        if (!hopeful || each->issued - each->expected < hopeful->issued - hopeful->expected)
            hopeful = each;
    }
    if (ledger->unopened == ledger->design->points.count || ledger->held_bytes >= MOST_HELD)
        return hopeful;
    ledger->lacked_memory = !open_next(ledger);
    ledger->closed |= ledger->lacked_memory;
    return ledger->closed ? NULL : &ledger->open.items[ledger->open.count - 1];
}

static run_offer offer(sweep_ledger *ledger, sweep_run *run)
{
    open_point *chosen = ledger->closed ? NULL : choose(ledger);
    if (chosen) {
        *run = (sweep_run){chosen->point, chosen->issued++};
        return OFFER_RUN;
    }
    const bool all_judged = !ledger->open.count && ledger->unopened == ledger->design->points.count;
    return ledger->closed || all_judged ? OFFER_NO_MORE : OFFER_LATER;
}

run_offer ledger_take(sweep_ledger *ledger, bool patient, sweep_run *run)
{
    pthread_mutex_lock(&ledger->lock);
    run_offer answer = OFFER_LATER;
    while ((answer = offer(ledger, run)) == OFFER_LATER && patient)
        pthread_cond_wait(&ledger->changed, &ledger->lock);
    pthread_mutex_unlock(&ledger->lock);
    return answer;
}

/* ---- Taking in ---- */

static point_state judge(const sweep_design *design, open_point *own, const sweep_entry *entry)
{
    for (size_t i = 0; i < design->target_count; i++)
        moments_add(&own->samples[i], entry->numbers[design->targets[i].metric]);
    if (++own->judged < design->fewest)
        return POINT_GOES_ON;
    const double shortfall = precision_shortfall(design, own->samples);
    if (shortfall <= 1)
        return POINT_DONE;
    own->expected = fmin(own->judged * shortfall, (double)design->most);
    return own->judged == design->most || isinf(shortfall) ? POINT_IMPRECISE : POINT_GOES_ON;
}

static void end_point(sweep_ledger *ledger, open_point *own)
{
    for (sweep_run surplus = {own->point, own->judged}; surplus.replication < own->beyond;
         surplus.replication++) {
        held **link = link_to(ledger, surplus);
        ledger->finished -= *link != NULL;
        release(ledger, link);
    }
    ledger->runs_of_ended += own->judged;
    const open_point *end = ledger->open.items + --ledger->open.count;
    memmove(own, own + 1, (size_t)(end - own) * sizeof *own);
}

static open_point *find_open(sweep_ledger *ledger, uint32_t point)
{
    for (size_t i = 0; i < ledger->open.count; i++)
        if (ledger->open.items[i].point == point)
            return &ledger->open.items[i];
    return NULL;
}

/* False if the entry is not needed. */
static bool hold(sweep_ledger *ledger, held *fresh)
{
    const sweep_run run = fresh->entry->run;
    open_point *own = find_open(ledger, run.point);
    held **link = link_to(ledger, run);
    if (!own || run.replication < own->judged || *link)
        return false;
    *link = fresh;
    ledger->finished++;
    ledger->held_bytes += fresh->entry->size;
    own->unjudged_bytes += fresh->entry->size;
    if (own->beyond <= run.replication)
        own->beyond = run.replication + 1;
    for (held *next = NULL; (next = *link_to(ledger, (sweep_run){run.point, own->judged}));) {
        own->unjudged_bytes -= next->entry->size;
        next->after = judge(ledger->design, own, next->entry);
        if (next->after != POINT_GOES_ON) {
            end_point(ledger, own);
            break;
        }
    }
    return true;
}

/* Whoever finds nobody at it passes on all that is ready, while the others go on running. */
static void pass_on(sweep_ledger *ledger)
{
    if (ledger->passing)
        return;
    ledger->passing = true;
    for (const held *next = NULL; !ledger->broken && (next = *link_to(ledger, ledger->front));) {
        pthread_mutex_unlock(&ledger->lock);
        const bool read = ledger->read(ledger->context, next->entry, next->after);
        pthread_mutex_lock(&ledger->lock);
        const sweep_run passed = ledger->front;
        ledger->front = next->after == POINT_GOES_ON
                            ? (sweep_run){passed.point, passed.replication + 1}
                            : (sweep_run){passed.point + 1, 0};
        release(ledger, link_to(ledger, passed));
        ledger->broken = !read;
        ledger->closed |= !read;
    }
    ledger->passing = false;
}

bool ledger_deliver(sweep_ledger *ledger, sweep_entry *entry)
{
    held *fresh = malloc(sizeof *fresh);
    bool room = fresh != NULL;
    pthread_mutex_lock(&ledger->lock);
    while (room && ledger->unopened <= entry->run.point)
        room = open_next(ledger);
    if (room)
        *fresh = (held){.entry = entry};
    if (!room || !hold(ledger, fresh)) {
        free(fresh);
        free(entry);
    }
    pass_on(ledger);
    pthread_cond_broadcast(&ledger->changed);
    pthread_mutex_unlock(&ledger->lock);
    return room;
}

void ledger_close(sweep_ledger *ledger)
{
    pthread_mutex_lock(&ledger->lock);
    ledger->closed = true;
    pthread_cond_broadcast(&ledger->changed);
    pthread_mutex_unlock(&ledger->lock);
}

ledger_state ledger_state_of(sweep_ledger *ledger)
{
    const size_t points = ledger->design->points.count;
    pthread_mutex_lock(&ledger->lock);
    double of_opened = (double)ledger->runs_of_ended;
    for (size_t i = 0; i < ledger->open.count; i++)
        of_opened += ledger->open.items[i].expected;
    const double each =
        ledger->unopened ? of_opened / ledger->unopened : (double)ledger->design->fewest;
    const ledger_state state = {ledger->finished, round(each * (double)points),
                                ledger->front.point == points && !ledger->broken, ledger->closed,
                                ledger->lacked_memory};
    pthread_mutex_unlock(&ledger->lock);
    return state;
}
