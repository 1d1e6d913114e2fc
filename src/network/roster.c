/* A roster puts servers on duty and takes them off, as their shifts say, or their queue's `staff`.
 */
#include "network/attendant.h"
#include "network/queue.h"
#include "network/timetable.h"

#include <math.h>

/* So many changes at one time, besides one for each server and item, mean that they never end. */
enum { MOST_RESTAFFINGS = 10000 };

typedef struct {
    queue *q;
    post *named;        /* or NULL, for all the queue's servers */
    const double *most; /* for each period: the most on duty in it or after it */
} roster;

/* Like the next, NULL if memory ran out to file them, and so the run has failed. */
static server *next_to_come(throng_agent *self, queue *q)
{
    staff_refile(self, q);
    return q->reserves.first ? server_of(self, q->reserves.first) : NULL;
}

/* One that is about to finish its item is as good as idle. */
static server *next_to_leave(throng_agent *self, queue *q)
{
    staff_refile(self, q);
    if (!q->rostered.first)
        return NULL;
    server *first = server_of(self, q->rostered.first);
    const bool one_finishes =
        q->finishing.first && lineup_first_key(&q->finishing).major <= throng_now(self);
    return first->job != JOB_NONE && one_finishes ? server_of(self, q->finishing.first) : first;
}

static server *of_rank(throng_agent *self, const queue *q, int64_t rank)
{
    return server_of(self, q->posts_by_rank[rank]->agent);
}

/* Of named servers, the first in the file are on duty. */
static void staff_to(throng_agent *self, queue *q, int64_t wanted)
{
    while (q->rostered_count != wanted) {
        const bool comes = q->rostered_count < wanted;
        server *worker = q->posts ? of_rank(self, q, q->rostered_count - !comes)
                         : comes  ? next_to_come(self, q)
                                  : next_to_leave(self, q);
        if (!worker)
            return;
        staff_set_rostered(self, q, worker, comes);
        q->rostered_count += comes ? 1 : -1;
    }
}

static const terms *terms_of(const roster *me)
{
    return me->named ? &me->named->terms : &me->q->terms;
}

static throng_handle *handle_of(const roster *me)
{
    return me->named ? &me->named->roster : &me->q->roster;
}

static bool keeps_changing(throng_agent *self, queue *q)
{
    q->restaffings = q->restaffed_at == throng_now(self) ? q->restaffings + 1 : 0;
    q->restaffed_at = throng_now(self);
    return q->restaffings > MOST_RESTAFFINGS + q->servers + throng_level_value(&q->line.at.present);
}

static throng_wait follow_staffing(throng_agent *self, queue *q)
{
    const double asked = throng_formula_value(q->staffing, self, NULL);
    const int64_t wanted = llround(fmin(fmax(asked, 0), (double)q->servers));
    throng_enter(self, q->line.at.guard);
    q->most_to_come = q->servers;
    q->next_shift = THRONG_NEVER;
    const bool changes = wanted != q->rostered_count, endless = changes && keeps_changing(self, q);
    if (changes && !endless) {
        staff_to(self, q, wanted);
        queue_leave_changed(self, q);
    } else {
        throng_leave_quietly(self, q->line.at.guard);
    }
    if (endless)
        throng_section_error(
            q->line.at.section, "staff",
            "each change of staff undoes the last, and no time passes\n"
            "  let it read `present` and not `length`, or read it through a [sample]");
    return throng_doze_lightly(self, THRONG_NEVER);
}

void roster_resume(throng_agent *self, queue *q)
{
    if (!q->staffing || !q->roster || !follower_can_follow(q->staffing))
        return;
    follower_watch(self, &q->staffer, q->staffing, q->roster);
    if (throng_section_changed(q->line.at.section, "servers"))
        throng_rouse(self, q->roster);
}

static throng_wait change_shift(throng_agent *self, const roster *me)
{
    queue *q = me->q;
    if (q->staffing)
        return follow_staffing(self, q);

    const terms *given = terms_of(me);
    const period shift = schedule_at(given->shifts, given->cycle, throng_now(self));
    const double most = me->most[shift.index];

    throng_enter(self, q->line.at.guard);
    if (me->named) {
        me->named->returns = most > 0;
        staff_set_rostered(self, q, server_of(self, me->named->agent), shift.value > 0);
    } else {
        q->most_to_come = (int64_t)most;
        staff_to(self, q, (int64_t)shift.value);
    }
    q->next_shift = shift.until;
    if (shift.until == THRONG_NEVER)
        *handle_of(me) = THRONG_NOBODY;
    queue_leave_changed(self, q);
    return shift.until == THRONG_NEVER ? throng_end() : throng_doze_lightly(self, shift.until);
}

static throng_wait roster_step(throng_agent *self)
{
    return change_shift(self, throng_state(self));
}

static roster draw_up(throng_agent *self, queue *q, post *named)
{
    roster made = {.q = q, .named = named};
    const terms *given = terms_of(&made);
    made.most = schedule_peaks(throng_sim_of(self), given->shifts, given->cycle);
    return made;
}

void roster_keep(throng_archive *archive, queue *q, post *named)
{
    throng_agent *self = throng_archive_self(archive);
    throng_handle *kept = handle_of(&(roster){.q = q, .named = named});
    throng_keep_agent(archive, "roster", q->line.at.net->rosters, kept);
    if (*kept && throng_is_restoring(archive))
        *(roster *)throng_state_of(self, *kept) = draw_up(self, q, named);
    if (!named)
        follower_keep(archive, "staffing", &q->staffer, q->staffing, q->roster,
                      throng_section_changed(q->line.at.section, "staff"));
}

void roster_hire(throng_agent *self, queue *q, post *named)
{
    if (!follower_can_follow(q->staffing))
        return;

    const roster made = draw_up(self, q, named);
    const throng_section *owner = named ? named->section : q->line.at.section;
    const throng_handle hired =
        made.most ? throng_spawn(self, q->line.at.net->rosters, key_below(owner, ROSTER_KEY))
                  : THRONG_NOBODY;
    if (!hired)
        return;
    q->changers++;
    *handle_of(&made) = hired;
    *(roster *)throng_state_of(self, hired) = made;
    throng_release(self, hired, change_shift(self, &made));
    if (!q->staffing)
        return;
    /* What it reads may have yet to start. */
    follower_watch(self, &q->staffer, q->staffing, q->roster);
    throng_rouse(self, hired);
}

const throng_kind_def roster_agent = {.name = "roster",
                                      .state_size = sizeof(roster),
                                      .step = roster_step,
                                      .keep = attendant_check,
                                      .phase = THRONG_PHASE_CAPACITY};
