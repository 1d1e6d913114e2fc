/* Moving through a run, and leaving waymarks on the way. */
#include "debug/voyage.h"

#include "base/shortage.h"
#include "debug/refusal.h"

#include <stdlib.h>
#include <string.h>

/* A step back runs again from the latest waymark, so they are this far apart in running time,
 * unless saving them would then take over a fifth of it. */
enum { SPACING = 12 * WALL_MILLISECOND, RUNNING_FOR_SAVING = 4, LONGEST_TRAIL = 4096 };

static const ride_goal ONE_INSTANT = {CONTROL_STEP, {ANY_STEPS, THRONG_NEVER}, true};

static bool is_replay(const voyage *way, size_t edits)
{
    return way->subject.replayed && edits == 0;
}

/* ---- On a ride ---- */

/* A mark that cannot be made only makes the way back longer. */
static void leave_mark(voyage *way, ride *trip)
{
    const wall_time began = wall_now();
    waymark mark = {trip->meter, .edits = way->under_way.edits};
    if (is_replay(way, mark.edits) && !playback_bookmark(trip->sim, &mark.replayed))
        return;
    const waymark *latest = timeline_before(&way->marks, trip->meter.here, mark.edits);
    if (latest->meter.here.steps <= way->marked_steps &&
        throng_save(trip->sim, &mark.image, &(throng_error){0})) {
        timeline_add(&way->marks, mark);
        const wall_time fair = RUNNING_FOR_SAVING * (wall_now() - began);
        way->spacing = fair > way->least_spacing ? fair : way->least_spacing;
    }
    way->marked_steps = trip->meter.here.steps;
    way->unmarked = 0;
    way->went_at = wall_now();
}

static bool instant_ends(void *context, ride *trip)
{
    voyage *way = context;
    const throng_sim *sim = trip->sim;
    if (way->unmarked + wall_now() - way->went_at >= way->spacing && !throng_failure(sim) &&
        !atomic_load(&sim->at_limit))
        leave_mark(way, trip);
    if (way->under_way.sentries == SENTRIES_IGNORED)
        return false;
    const bool hit = sentries_test(&way->posts) || trip->tripped;
    if (way->under_way.sentries == SENTRIES_HEEDED)
        return hit;
    if (hit && juncture_precedes(trip->meter.here, way->under_way.limit))
        way->under_way.noted = trip->meter.ends[1];
    return false;
}

static bool halts(void *context, const ride *trip)
{
    const voyage *way = context;
    (void)trip;
    return way->client.halts(way->client.context, way->under_way.runs_free);
}

static void run_ends(void *context, ride *trip)
{
    const voyage *way = context;
    if (way->under_way.last_state && !throng_failure(trip->sim))
        throng_save(trip->sim, way->under_way.last_state, &(throng_error){0});
}

/* ---- Rides ---- */

static throng_model *load(const voyage *way, size_t edits, throng_error *error)
{
    if (is_replay(way, edits))
        return playback_load(way->subject.replayed, error);
    const char **overrides = calloc(edits + 1, sizeof *overrides);
    for (size_t i = 0; overrides && i < edits; i++)
        overrides[i] = way->edits.items[i].is_override ? way->edits.items[i].text : NULL;
    throng_model *model = overrides ? subject_load(&way->subject, overrides, edits, error) : NULL;
    if (!overrides)
        shortage_give_cause(error);
    free((void *)overrides);
    return model;
}

throng_model *voyage_restore(voyage *way, const waymark *mark, throng_error *error)
{
    throng_model *model = load(way, mark->edits, error);
    if (!model)
        return NULL;
    throng_sim *sim = throng_model_sim(model);
    bool restored = true;
    if (mark->image.bytes)
        restored = throng_restore(sim, mark->image.bytes, mark->image.size, "the run", error);
    else if (way->subject.saved)
        restored = checkpoint_restore(way->subject.saved, model, error);
    if (!restored) {
        throng_model_destroy(model);
        return NULL;
    }
    if (mark->image.bytes && is_replay(way, mark->edits))
        playback_resume(sim, &mark->replayed);
    return model;
}

ride *voyage_board(voyage *way, throng_model *model, const waymark *mark, throng_error *error)
{
    if (!model)
        return NULL;
    way->under_way = (__typeof__(way->under_way)){.edits = mark->edits};
    way->marked_steps = mark->meter.here.steps;
    way->unmarked = 0;
    if (way->client.furnish)
        way->client.furnish(way->client.context, model, way->trip ? way->trip->model : NULL);
    ride *fresh = ride_open(model, mark->meter, (ride_guide){instant_ends, halts, run_ends, way});
    if (!fresh)
        shortage_give_cause(error);
    return fresh;
}

static ride *embark(voyage *way, const waymark *mark, throng_error *error)
{
    return voyage_board(way, voyage_restore(way, mark, error), mark, error);
}

ride_outcome voyage_drive(voyage *way, ride *trip, ride_goal goal)
{
    way->went_at = wall_now();
    const ride_outcome outcome = ride_go(trip, goal);
    way->unmarked += wall_now() - way->went_at;
    if (trip->meter.here.time > way->furthest)
        way->furthest = trip->meter.here.time;
    return outcome;
}

void voyage_adopt(voyage *way, ride *fresh, size_t edits)
{
    if (edits < way->edits.count)
        timeline_cut(&way->marks, edits, NULL);
    while (way->edits.count > edits)
        free(way->edits.items[--way->edits.count].text);
    while (way->trail.count &&
           !juncture_precedes(way->trail.items[way->trail.count - 1].from, fresh->meter.here) &&
           way->trail.items[way->trail.count - 1].edits >= edits)
        way->trail.count--;
    if (way->trip)
        throng_set_pace(fresh->sim, throng_progress_of(way->trip->sim).pace);
    sentries_move(&way->posts, fresh->model);
    if (way->client.adopt)
        way->client.adopt(way->client.context, fresh->model);
    ride_close(way->trip);
    way->trip = fresh;
    way->outcome = fresh->result ? RIDE_ENDED : RIDE_ARRIVED;
}

bool voyage_open(voyage *way, const debug_subject *subject, voyage_client client,
                 throng_error *error)
{
    *way = (voyage){
        .subject = *subject, .client = client, .least_spacing = SPACING, .spacing = SPACING};
    waymark start = {.meter.instant = -1, .pinned = true};
    ride *first = embark(way, &start, error);
    if (!first)
        return false;
    const juncture origin = first->meter.here;
    first->meter.ends[0] = first->meter.ends[1] = origin;
    start.meter = first->meter;
    way->furthest = origin.time;
    voyage_adopt(way, first, 0);
    return timeline_add(&way->marks, start) || shortage_give_cause(error);
}

void voyage_close(voyage *way)
{
    ride_close(way->trip);
    sentries_free(&way->posts);
    timeline_free(&way->marks);
    for (size_t i = 0; i < way->edits.count; i++)
        free(way->edits.items[i].text);
    free(way->edits.items);
    free(way->trail.items);
}

/* ---- Forwards ---- */

void voyage_note_leg(voyage *way, leg_kind kind, juncture from, size_t edits)
{
    if (way->trail.count == LONGEST_TRAIL)
        memmove(way->trail.items, way->trail.items + 1, --way->trail.count * sizeof(leg));
    /* Without it, `back` goes to the end of the instant before. */
    (void)ARRAY_PUSH(way->trail, ((leg){kind, from, way->trip->meter.here, edits}));
}

static bool advance(voyage *way, ride_goal goal, throng_error *error)
{
    if (way->trip->result && way->trip->result->stop == THRONG_STOP_FAILED)
        return REFUSE(error, "the run has ended: it has failed\n%.900s",
                      way->trip->result->error.message);
    if (way->trip->result)
        return REFUSE(error, "the run has ended\n  go `back`, `goto` an earlier time, or `reset`");
    way->under_way = (__typeof__(way->under_way)){
        .edits = way->edits.count,
        .sentries = goal.manner == CONTROL_SEEK ? SENTRIES_IGNORED : SENTRIES_HEEDED,
        .runs_free = goal.manner == CONTROL_RESUME};
    for (size_t i = 0; i < way->posts.all.count; i++)
        way->posts.all.items[i].hit = false;
    way->steps_rerun = 0;
    way->outcome = voyage_drive(way, way->trip, goal);
    return true;
}

static bool advance_by(voyage *way, leg_kind kind, ride_goal goal, throng_error *error)
{
    const juncture from = way->trip->meter.here;
    if (!advance(way, goal, error))
        return false;
    voyage_note_leg(way, kind, from, way->edits.count);
    return true;
}

bool voyage_next(voyage *way, throng_error *error)
{
    return advance_by(way, LEG_INSTANT, ONE_INSTANT, error);
}

bool voyage_step(voyage *way, throng_error *error)
{
    const juncture goal = {way->trip->meter.here.steps + 1, AT_ONCE};
    return advance_by(way, LEG_STEP, (ride_goal){CONTROL_SMALL_STEP, goal, false}, error);
}

bool voyage_continue(voyage *way, throng_error *error)
{
    return advance(way, (ride_goal){CONTROL_RESUME, {ANY_STEPS, THRONG_NEVER}, false}, error);
}

/* ---- Backwards ---- */

/* The present ride shows the state while another does the work. */
static void begin_rewinding(const voyage *way)
{
    control_command(&way->trip->sim->engine->control, CONTROL_REWIND);
}

static bool give_up(voyage *way, ride *fresh, throng_error *error)
{
    sentries_move(&way->posts, way->trip->model);
    ride_close(fresh);
    control_command(&way->trip->sim->engine->control,
                    way->trip->result ? CONTROL_END : CONTROL_PAUSE);
    return REFUSE(error, "it was halted on the way, so the run is where it was");
}

static bool is_there(const odometer *meter, juncture goal)
{
    return goal.steps == ANY_STEPS ? meter->here.time >= goal.time
                                   : !juncture_precedes(meter->here, goal);
}

static bool travel(voyage *way, juncture goal, size_t edits, throng_error *error)
{
    const waymark mark = *timeline_before(&way->marks, goal, edits);
    begin_rewinding(way);
    ride *fresh = embark(way, &mark, error);
    if (!fresh ||
        (!is_there(&fresh->meter, goal) &&
         voyage_drive(way, fresh, (ride_goal){CONTROL_REWIND, goal, false}) == RIDE_HALTED))
        return give_up(way, fresh, error);
    way->steps_rerun = fresh->meter.here.steps - mark.meter.here.steps;
    voyage_adopt(way, fresh, mark.edits);
    return true;
}

bool voyage_goto(voyage *way, throng_time time, throng_error *error)
{
    const odometer *meter = &way->trip->meter;
    const juncture goal = {ANY_STEPS, time};
    const throng_sim_def *settings = throng_sim_settings(way->trip->sim);
    if (time < way->marks.items[0].meter.here.time)
        return REFUSE(error, "the run was restored at a later time\n  `reset` goes back to that");
    if (time > settings->until)
        return REFUSE(
            error, "the run ends at %.9g %s\n  choose an earlier time, or `set run.until`",
            (double)settings->until / (double)settings->ticks_per_unit, settings->time_unit);
    const waymark *mark = timeline_before(&way->marks, goal, SIZE_MAX);
    if (time <= meter->instant || time < meter->here.time || way->trip->result ||
        juncture_precedes(meter->here, mark->meter.here))
        return travel(way, goal, SIZE_MAX, error);
    return advance(way, (ride_goal){CONTROL_SEEK, goal, false}, error) &&
           (sentries_move(&way->posts, way->trip->model) || shortage_give_cause(error));
}

/* The latest leg, if it led here and is of that kind or an edit. */
static const leg *leg_to_undo(const voyage *way, leg_kind kind)
{
    const leg *last = way->trail.count ? &way->trail.items[way->trail.count - 1] : NULL;
    const juncture here = way->trip->meter.here;
    return last && last->to.steps == here.steps && last->to.time == here.time &&
                   (last->kind == kind || last->kind == LEG_EDIT)
               ? last
               : NULL;
}

static bool refuse_at_start(throng_error *error)
{
    return REFUSE(error, "the run is at its start\n  `next` or `step` goes forwards");
}

bool voyage_back(voyage *way, throng_error *error)
{
    const leg *undone = leg_to_undo(way, LEG_INSTANT);
    const odometer *meter = &way->trip->meter;
    const juncture goal =
        undone ? undone->from : meter->ends[!juncture_precedes(meter->ends[0], meter->here)];
    if (!undone && !juncture_precedes(goal, meter->here))
        return refuse_at_start(error);
    if (!travel(way, goal, undone ? undone->edits : SIZE_MAX, error))
        return false;
    way->trip->last.known &= way->trip->meter.within;
    return true;
}

bool voyage_back_step(voyage *way, throng_error *error)
{
    const leg *undone = leg_to_undo(way, LEG_STEP);
    if (undone)
        return travel(way, undone->from, undone->edits, error);
    const int64_t steps = way->trip->meter.here.steps;
    if (steps == 0)
        return refuse_at_start(error);
    /* An edit that was made just before the step is not undone with it. */
    const waymark *mark = timeline_before(&way->marks, (juncture){steps, AT_ONCE}, SIZE_MAX);
    while (!mark->pinned)
        mark--;
    const bool follows_edit = mark->edits > 0 && mark->meter.here.steps == steps - 1;
    return travel(way, follows_edit ? mark->meter.here : (juncture){steps - 1, AT_ONCE}, SIZE_MAX,
                  error);
}

bool voyage_reset(voyage *way, throng_error *error)
{
    return travel(way, way->marks.items[0].meter.here, 0, error);
}

/* Runs from the mark to `end`, and notes the latest hit before the present point. */
static bool scan(voyage *way, const waymark *mark, juncture end, throng_error *error)
{
    ride *scout = embark(way, mark, error);
    if (!scout)
        return give_up(way, NULL, error);
    sentries_move(&way->posts, scout->model);
    way->under_way.sentries = SENTRIES_NOTED;
    way->under_way.limit = way->trip->meter.here;
    way->under_way.noted.steps = -1;
    if (voyage_drive(way, scout, (ride_goal){CONTROL_REWIND, {end.steps, AT_ONCE}, false}) ==
        RIDE_HALTED)
        return give_up(way, scout, error);
    sentries_move(&way->posts, way->trip->model);
    ride_close(scout);
    return true;
}

/* It comes by the instant before, so that each sentry sees its change. */
static bool return_to_hit(voyage *way, const waymark *mark, throng_error *error)
{
    const juncture earlier = way->under_way.noted;
    return travel(way, juncture_precedes(earlier, mark->meter.here) ? mark->meter.here : earlier,
                  mark->edits, error) &&
           advance(way, ONE_INSTANT, error);
}

bool voyage_reverse(voyage *way, throng_error *error)
{
    juncture end = way->trip->meter.here;
    if (!juncture_precedes(way->marks.items[0].meter.here, end))
        return refuse_at_start(error);
    begin_rewinding(way);
    while (end.steps > 0) {
        const waymark mark =
            *timeline_before(&way->marks, (juncture){end.steps, AT_ONCE}, SIZE_MAX);
        if (!scan(way, &mark, end, error))
            return false;
        if (way->under_way.noted.steps >= 0)
            return return_to_hit(way, &mark, error);
        end = mark.meter.here;
    }
    return travel(way, way->marks.items[0].meter.here, SIZE_MAX, error);
}
