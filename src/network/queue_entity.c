/* A queue as an entity: its first servers and items, its invariant and its picture. */
#include "network/buffer.h"
#include "network/portrait.h"
#include "network/timetable.h"

#include <inttypes.h>

static int64_t on_duty_at_first(const terms *given, int64_t without_shifts)
{
    return given->shifts.count ? (int64_t)schedule_at(given->shifts, given->cycle, 0).value
                               : without_shifts;
}

int64_t queue_first_shift(const queue *q)
{
    int64_t named_on_duty = 0;
    for (const post *named = q->posts; named; named = named->next)
        named_on_duty += on_duty_at_first(&named->terms, 1);
    return on_duty_at_first(&q->terms, q->posts ? named_on_duty : q->servers);
}

static bool hire_staff(throng_agent *self, queue *q)
{
    post *named = q->posts;
    while (!q->hires_on_demand && q->hired < q->servers) {
        server *worker = queue_hire(self, q, named);
        if (!worker)
            return false;
        if (worker->terms->uptime)
            mechanic_hire(self, q, worker);
        if (!named)
            continue;
        named->agent = worker->me;
        if (named->terms.shifts.count)
            roster_hire(self, q, named);
        named = named->next;
    }
    if (q->terms.shifts.count && !q->roster)
        roster_hire(self, q, NULL);
    return !throng_failure(throng_sim_of(self));
}

static void start(throng_agent *self, void *object)
{
    queue *q = object;
    station *at = &q->line.at;
    if (!hire_staff(self, q))
        return;
    const throng_key family = key_below(at->section, INITIAL_ITEMS_KEY);
    for (int64_t rank = 0; rank < q->initial; rank++) {
        const throng_handle created =
            item_create(self, at, throng_key_of_child(family, (uint64_t)rank), rank + 1);
        if (!created)
            return;
        if (at->needs_approach)
            queue_prepare(self, q, created);
        station_take_in(self, at, created);
        queue_admit(self, at, created, at->net->nowhere);
    }
    /* A roster may be watching already. */
    if (q->initial > 0 && throng_is_awaited(at->guard)) {
        throng_enter(self, at->guard);
        throng_leave(self, at->guard);
    }
}

/* ---- A branch ---- */

static bool has_changed(const queue *q, const post *named, const char *key)
{
    return throng_section_changed(q->line.at.section, key) ||
           (named && throng_section_changed(named->section, key));
}

static bool has_other_shifts(const queue *q, const post *named)
{
    return (named ? &named->terms : &q->terms)->shifts.count &&
           (has_changed(q, named, "shifts") || has_changed(q, named, "cycle") ||
            has_changed(q, NULL, "staff"));
}

/* One that is sent home first finishes its item. */
static void set_employed(throng_agent *self, queue *q, server *worker, bool employed)
{
    if (q->managed) {
        staff_set_rostered(self, q, worker, employed);
        return;
    }
    worker->rostered = employed;
    if (worker->activity == OFF_DUTY)
        queue_count_as(self, q, worker, IDLE);
    else if (worker->stage == SERVER_FINISHES)
        worker->stage = SERVER_FINISHES_LAST;
    else if (worker->stage == SERVER_LOOKS && worker->job == JOB_GIVEN)
        worker->stage = SERVER_LOOKS_LAST;
}

/* Of a queue that is not managed, only the longest idle can be taken out; so they all go round. */
static void send_the_idle_home(throng_agent *self, queue *q)
{
    for (int64_t left = q->census[IDLE].count; left > 0 && q->idle.first; left--) {
        server *first = server_of(self, q->idle.first);
        queue_count_as(self, q, first, first->rostered ? IDLE : OFF_DUTY);
    }
}

static void renew_terms(throng_agent *self, queue *q, server *worker)
{
    post *named = worker->post;
    const bool employed = worker->rank < q->servers;
    if (!named && !q->terms.shifts.count && worker->rostered != employed)
        set_employed(self, q, worker, employed);
    if (worker->terms->uptime && !worker->mechanic)
        mechanic_hire(self, q, worker);
    else if (worker->mechanic &&
             (has_changed(q, named, "uptime") || has_changed(q, named, "wears")))
        mechanic_draw_anew(self, worker);
    if (named && has_other_shifts(q, named) && named->roster)
        throng_rouse(self, named->roster);
    else if (named && has_other_shifts(q, named))
        roster_hire(self, q, named);
}

static void resume(throng_archive *archive, void *object)
{
    throng_agent *self = throng_archive_self(archive);
    queue *q = object;
    for (throng_handle each = q->staff; each; each = server_of(self, each)->colleague) {
        server *worker = server_of(self, each);
        if (throng_is_branching(archive))
            renew_terms(self, q, worker);
        throng_archive_check(archive, !worker->terms->uptime == !worker->mechanic);
    }
    if (!q->managed && has_changed(q, NULL, "servers"))
        send_the_idle_home(self, q);
    roster_resume(self, q);
    if (has_other_shifts(q, NULL) && q->roster)
        throng_rouse(self, q->roster);
    if ((has_other_shifts(q, NULL) || has_changed(q, NULL, "servers")) && hire_staff(self, q))
        line_settle(self, &q->line);
    line_resume(archive, &q->line);
}

/* ---- At a safepoint ---- */

static void verify(throng_agent *self, const void *object)
{
    const queue *q = object;
    const int64_t present = throng_level_value(&q->line.at.present);
    const int64_t waiting = (int64_t)lineup_count(self, &q->line.waiting);
    int64_t held = 0;
    for (throng_handle each = q->staff; each; each = server_of(self, each)->colleague)
        held += server_of(self, each)->job != JOB_NONE;
    /* Those that have given up are present until they have gone. */
    const bool adds_up = q->line.patience ? present >= waiting + held : present == waiting + held;
    if (waiting != line_length(&q->line) || !adds_up)
        throng_fail(
            throng_sim_of(self), THRONG_BROKEN_INVARIANT,
            "%s: its line has %" PRId64 " items and its servers %" PRId64 ", but it counts "
            "%" PRId64 " waiting and %" PRId64 " present\n  an update of the queue was lost",
            throng_section_name(q->line.at.section), waiting, held, line_length(&q->line), present);
}

static void destroy(void *object)
{
    queue *q = object;
    lineup_free(&q->idle);
    lineup_free(&q->finishing);
    lineup_free(&q->victims);
    lineup_free(&q->rostered);
    lineup_free(&q->reserves);
}

const throng_entity_def queue_entity = {.metrics = queue_metrics,
                                        .start = start,
                                        .keep = queue_keep,
                                        .resume = resume,
                                        .restart = queue_restart,
                                        .verify = verify,
                                        .portray = queue_portray,
                                        .destroy = destroy};
