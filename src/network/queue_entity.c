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
    if (q->terms.shifts.count)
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
}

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
                                        .restart = queue_restart,
                                        .verify = verify,
                                        .portray = queue_portray,
                                        .destroy = destroy};
