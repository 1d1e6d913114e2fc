/* Keeping a source and its agents. Under another interval or rate, the next arrival is drawn anew.
 */
#include "network/source.h"

static bool has_other_pace(const source *origin)
{
    const throng_section *section = origin->at.section;
    return throng_section_changed(section, "interval") || throng_section_changed(section, "rate") ||
           throng_section_changed(section, "cycle") || origin->drew_its_interval;
}

void source_keep(throng_archive *archive, void *object)
{
    source *origin = object;
    const throng_kind *makers = origin->at.net->sources;
    station_keep(archive, &origin->at);
    throng_keep_landmark(archive, "itinerary", &origin->plan);
    if (throng_is_restoring(archive) && origin->times.count && has_other_pace(origin))
        refuse_change(archive, origin->at.section, "cycle",
                      "the saved run has counted off the `times` by another");
    if (origin->agent)
        origin->numbered =
            ((const maker *)throng_state_of(throng_archive_self(archive), origin->agent))->made;
    throng_keep_agent(archive, "agent", makers, &origin->agent);
    throng_keep_agent(archive, "held_up_agent", makers, &origin->held_up);
    throng_keep(archive, "waiting", &origin->waiting);
    throng_keep(archive, "numbered", &origin->numbered);
    throng_keep(archive, "booked", &origin->booked);
    bool follows = source_follows_interval(origin);
    throng_keep(archive, "follows_interval", &follows);
    origin->drew_its_interval = source_follows_interval(origin) && !follows;
    follower_keep(archive, "rate", &origin->rate_watch, origin->pace, origin->agent,
                  has_other_pace(origin));
}

/* NULL after any error. */
static source *keep_hands(throng_archive *archive, throng_handle agent, carrier *hands)
{
    if (!carrier_keep(archive, agent, hands) ||
        !throng_archive_check(archive, hands->home->type == THRONG_NODE_SOURCE))
        return NULL;
    source *origin = (source *)hands->home;
    bool latest = origin->held == hands;
    throng_keep(archive, "latest", &latest);
    if (latest)
        origin->held = hands;
    return origin;
}

void bearer_keep(throng_archive *archive, throng_handle agent, void *state)
{
    keep_hands(archive, agent, state);
}

void maker_keep(throng_archive *archive, throng_handle agent, void *state)
{
    maker *me = state;
    const source *origin = keep_hands(archive, agent, &me->hands);
    if (!origin)
        return;
    me->stage = throng_keep_choice(archive, "stage", me->stage, MAKER_MAY_ARRIVE + 1);
    if (me->stage == MAKER_MAY_ARRIVE)
        throng_keep(archive, "ceiling", &me->ceiling);
    throng_keep(archive, "lets_it_move", &me->lets_it_move);
    throng_keep(archive, "made", &me->made);
    throng_keep(archive, "batches", &me->batches);
    throng_keep(archive, "owed", &me->owed);
    throng_keep(archive, "occasions", &me->occasions);
    throng_keep_key(archive, "lineage", &me->lineage);
    throng_keep(archive, "instant_arrivals", &me->instant_arrivals);
    throng_keep(archive, "instant", &me->instant);
    throng_keep_durations(archive, "intervals", &me->intervals, origin->interval);
    throng_archive_check(archive, me->occasions >= 0);

    const throng_time now = throng_now(throng_archive_self(archive));
    const bool awaits_first = origin->first && me->made == 0 && me->batches == 0;
    if (throng_is_restoring(archive) && has_other_pace(origin) && me->stage == MAKER_ARRIVES &&
        *throng_kept_timer(archive) > now && !awaits_first) {
        me->stage = MAKER_DRAWS_ANEW;
        *throng_kept_timer(archive) = now;
    }
}

/* One whose rate had fallen to 0 for good goes on, with other random numbers than it began with. */
static void hire_anew(throng_agent *self, source *origin)
{
    throng_handle agent = THRONG_NOBODY;
    maker *me = maker_hire(self, origin, 0, &agent);
    if (!me)
        return;
    me->stage = MAKER_DRAWS_ANEW;
    me->made = me->batches = origin->numbered;
    *throng_random_of(self, agent) =
        throng_stream_from(throng_key_of_child(me->lineage, ~(uint64_t)throng_now(self)));
    throng_release(self, agent, throng_go_on());
}

void source_resume(throng_archive *archive, void *object)
{
    throng_agent *self = throng_archive_self(archive);
    source *origin = object;
    const bool may_read_other_series =
        origin->pace && throng_formula_reads_clock(origin->pace) && throng_is_branching(archive);
    if (origin->population || !(has_other_pace(origin) || may_read_other_series))
        return;
    if (!origin->agent)
        hire_anew(self, origin);
    if (!origin->agent)
        return;
    follower_watch(self, &origin->rate_watch, origin->pace, origin->agent);
    maker *me = throng_state_of(self, origin->agent);
    if (me->stage == MAKER_MAY_ARRIVE) {
        me->ceiling = 0;
        throng_rouse(self, origin->agent);
    }
}
