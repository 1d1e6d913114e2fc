/* Keeps a bounded number of samples of each metric, spread over the run so far. */
#include "kernel/sim.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_SAMPLES = 1024,
    MAX_RECALLED = 1024, /* metrics; a larger model has only the plotted ones sampled */
    FIRST_STEPS_IN_A_UNIT = 32,
    MAX_CREDIT = 8 * WALL_MILLISECOND,
    WALL_FOR_CREDIT = 200,
    /* Samples of all metrics are this part of the run so far apart: in credit, and short of it. */
    EAGER_SWEEPS = 256,
    FRUGAL_SWEEPS = 24
};

void history_free(history *past)
{
    for (size_t i = 0; i < past->tracks.count; i++)
        free(past->tracks.items[i].samples.items);
    free(past->tracks.items);
}

static bool copy_track(history *past, const track *line, throng_time time)
{
    track copy = {.metric = line->metric, .gap = line->gap};
    if (!ARRAY_RESERVE(past->tracks, past->tracks.count + 1) ||
        !ARRAY_RESERVE(copy.samples, line->samples.count))
        return false;
    for (size_t i = 0; i < line->samples.count && line->samples.items[i].time < time; i++)
        copy.samples.items[copy.samples.count++] = line->samples.items[i];
    past->tracks.items[past->tracks.count++] = copy;
    return true;
}

void history_copy(history *past, const history *other, throng_time time)
{
    history_free(past);
    *past = *other;
    past->tracks = (__typeof__(past->tracks)){0};
    for (size_t i = 0; i < other->tracks.count; i++) {
        if (!copy_track(past, &other->tracks.items[i], time)) {
            history_free(past);
            *past = (history){0};
            break;
        }
    }
    past->latest = past->latest < time ? past->latest : time;
    past->swept = past->swept < time ? past->swept : time;
    if (!past->begun)
        past->due = THRONG_NEVER;
    else if (past->due != THRONG_NEVER && time != THRONG_NEVER)
        past->due = time;
}

static bool goes_by_turns(const throng_sim *sim)
{
    bool has_turns = false;
    for (size_t i = 0; i < sim->kinds.count && !has_turns; i++)
        has_turns = sim->kinds.items[i]->def.lockstep;
    return has_turns && sim->scenery.view.width > 0 && sim->scenery.view.node_count == 0;
}

static bool track_everything(throng_sim *sim, history *past)
{
    for (throng_metric each = throng_first_metric(); throng_is_metric(sim, each);
         each = throng_next_metric(sim, each)) {
        if (past->tracks.count == MAX_RECALLED) {
            past->tracks.count = 0;
            break;
        }
        if (!ARRAY_PUSH(past->tracks, (track){.metric = each}))
            return false;
    }
    return true;
}

static bool begin(throng_sim *sim, history *past, bool recalls)
{
    const throng_time now = throng_observer(sim)->now;
    past->begun = true;
    past->latest = now;
    past->credit = MAX_CREDIT;
    past->credited_at = wall_now();
    past->step = 1;
    while (past->step < now / MAX_SAMPLES ||
           (past->step < sim->def.ticks_per_unit / FIRST_STEPS_IN_A_UNIT &&
            past->step < sim->def.until / MAX_SAMPLES))
        past->step *= 2;
    past->due = goes_by_turns(sim) ? THRONG_NEVER : now;
    return !recalls || track_everything(sim, past);
}

bool history_follow(throng_sim *sim, const throng_focus *focus)
{
    history *past = &sim->scenery.past;
    past->plotted_count = 0;
    if (!past->begun && !begin(sim, past, focus->recalls))
        return false;
    for (size_t i = 0; i < focus->plot_count; i++) {
        const throng_metric metric = focus->plots[i].metric;
        size_t at = 0;
        while (at < past->tracks.count &&
               !throng_metric_same(past->tracks.items[at].metric, metric))
            at++;
        if (at == past->tracks.count && !ARRAY_PUSH(past->tracks, (track){.metric = metric}))
            return false;
        past->plotted[past->plotted_count++] = at;
    }
    return true;
}

static void thin(track *line, throng_time now)
{
    line->gap = 1;
    while (line->gap <= now / (MAX_SAMPLES * 3 / 4))
        line->gap *= 2;
    throng_sample *samples = line->samples.items;
    size_t kept = 1;
    for (size_t i = 1; i < line->samples.count; i++)
        if (samples[i].time - samples[kept - 1].time >= line->gap)
            samples[kept++] = samples[i];
    line->samples.count = kept;
}

static void sample(throng_sim *sim, track *line, throng_time now)
{
    if (line->samples.count == MAX_SAMPLES)
        thin(line, now);
    if (line->samples.count > 0) {
        const throng_time since = now - line->samples.items[line->samples.count - 1].time;
        if (since != 0 && since < line->gap)
            return;
        line->samples.count -= since == 0;
    }
    const throng_sample taken = {now, throng_metric_value(sim, line->metric)};
    if (!ARRAY_PUSH(line->samples, taken))
        throng_out_of_memory(sim);
}

static void sample_all_if_affordable(throng_sim *sim, history *past, throng_time now)
{
    const wall_time earned = (wall_now() - past->credited_at) / WALL_FOR_CREDIT;
    past->credited_at += earned * WALL_FOR_CREDIT;
    past->credit = past->credit + earned < MAX_CREDIT ? past->credit + earned : MAX_CREDIT;
    /* The start of a run must not spend what its end will need. */
    const throng_time gap =
        now / (past->credit > MAX_CREDIT * 3 / 4 ? EAGER_SWEEPS : FRUGAL_SWEEPS);
    if (past->credit <= 0 || (now != past->swept && now - past->swept < gap))
        return;
    past->swept = now;
    const wall_time began = thread_time_now();
    for (size_t i = 0; i < past->tracks.count; i++)
        sample(sim, &past->tracks.items[i], now);
    past->credit -= thread_time_now() - began;
}

static void note(throng_sim *sim, history *past, throng_time now)
{
    past->latest = now;
    for (size_t i = 0; i < past->plotted_count; i++)
        sample(sim, &past->tracks.items[past->plotted[i]], now);
    if (past->tracks.count > past->plotted_count)
        sample_all_if_affordable(sim, past, now);
}

void history_note_turn(throng_sim *sim)
{
    history *past = &sim->scenery.past;
    const throng_time now = throng_observer(sim)->now;
    /* Nobody has a turn at `until`. */
    if (past->begun && goes_by_turns(sim) && now >= past->latest && now < sim->def.until)
        note(sim, past, now);
}

void history_note_due(throng_sim *sim)
{
    history *past = &sim->scenery.past;
    note(sim, past, past->due);
    if (past->due / past->step >= MAX_SAMPLES)
        past->step *= 2;
    const throng_time last = past->due - past->due % past->step;
    past->due = last < THRONG_NEVER - past->step ? last + past->step : THRONG_NEVER;
}

bool history_plot(throng_sim *sim, size_t index, throng_plot *plot)
{
    const history *past = &sim->scenery.past;
    const track *line = past->begun ? &past->tracks.items[past->plotted[index]] : &(track){0};
    size_t count = line->samples.count;
    plot->samples = malloc((count + 1) * sizeof *plot->samples);
    if (!plot->samples)
        return false;
    if (count > 0)
        memcpy(plot->samples, line->samples.items, count * sizeof *plot->samples);

    /* A picture of a grid is taken before the turns of its instant. Drawn on to there, the figures
     * of the turn before would look like a turn in which nothing changed. */
    const throng_time now =
        past->begun && goes_by_turns(sim) ? past->latest : throng_observer(sim)->now;
    count -= count > 0 && plot->samples[count - 1].time >= now;
    plot->samples[count] = (throng_sample){now, throng_metric_value(sim, plot->of.metric)};
    plot->sample_count = count + 1;
    return true;
}
