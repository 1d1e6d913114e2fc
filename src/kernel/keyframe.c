/* Keyframes: a copy of everything visible, made at a safepoint, for a viewer to keep. */
#include "kernel/histogram.h"
#include "kernel/sim.h"
#include "kernel/viewpoint.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CELLS = 1 << 24 };

static int32_t cells_for(int32_t locations, int32_t scale)
{
    return (int32_t)(((int64_t)locations + scale - 1) / scale);
}

static bool allocate(throng_keyframe *frame, const throng_scenery *view)
{
    const throng_place size = viewpoint_size(view, frame->viewpoint.side);
    frame->planes = size.z;
    frame->scale = 0;
    do {
        frame->scale++;
        frame->columns = cells_for(size.x, frame->scale);
        frame->rows = cells_for(size.y, frame->scale);
    } while ((int64_t)frame->columns * frame->rows > MAX_CELLS);

    /* One more of each, so that NULL always means failure. */
    const size_t cells = (size_t)frame->columns * (size_t)frame->rows;
    frame->looks = calloc(cells + 1, sizeof *frame->looks);
    frame->ground = calloc(cells + 1, sizeof *frame->ground);
    frame->nodes = calloc(view->node_count + 1, sizeof *frame->nodes);
    frame->blocks = calloc(view->block_count + 1, sizeof *frame->blocks);
    frame->readings = calloc(view->reading_count + 1, sizeof *frame->readings);
    frame->gauges = calloc(view->gauge_count + 1, sizeof *frame->gauges);
    if (size.z > 1 && !frame->viewpoint.slice && !(frame->distance = calloc(cells, 1)))
        return false;
    if (view->relief.water_layers && !(frame->land = malloc(cells)))
        return false;
    return frame->looks && frame->ground && frame->nodes && frame->blocks && frame->readings &&
           frame->gauges;
}

static bool answer_focus(throng_sim *sim, const throng_focus *focus, throng_keyframe *frame)
{
    frame->plots = calloc(focus->plot_count + 1, sizeof *frame->plots);
    if (!frame->plots)
        return false;
    for (size_t i = 0; i < focus->plot_count; i++) {
        throng_plot *plot = &frame->plots[frame->plot_count++];
        plot->of = focus->plots[i];
        plot->name = throng_metric_describe(sim, plot->of.metric);
        plot->unit = throng_scenery_unit(&sim->scenery.view, plot->of.metric);
        if (!history_plot(sim, i, plot))
            return false;
        if (plot->of.histogram)
            histogram_fill(sim, plot);
    }
    if (focus->target.role == THRONG_ROLE_NONE)
        return true;
    frame->report = inspector_answer(sim, focus->target);
    return frame->report;
}

throng_keyframe *throng_keyframe_make(throng_sim *sim)
{
    const scenery *scene = &sim->scenery;
    throng_agent *observer = throng_observer(sim);
    const wall_time began = thread_time_now();
    focus_adopt(sim);
    const throng_focus focus = scene->past.begun ? scene->focus : throng_usual_focus(sim);
    throng_keyframe *frame = malloc(sizeof *frame);
    if (!frame)
        return NULL;
    *frame = (throng_keyframe){.time = observer->now,
                               .sequence = atomic_load(&sim->buffer.next_sequence),
                               .breaks = sim->buffer.breaks,
                               .final = sim->ended,
                               .threads = sim->threads,
                               .viewpoint = viewpoint_within(&scene->view, focus.viewpoint),
                               .ground_shown = focus.ground,
                               .ground_ramp = focus.ground < scene->grounds.count
                                                  ? scene->grounds.items[focus.ground].ramp
                                                  : THRONG_RAMP_QUIET};
    if (!allocate(frame, &scene->view) || !answer_focus(sim, &focus, frame)) {
        throng_keyframe_free(frame);
        return NULL;
    }
    if (frame->land)
        viewpoint_paint_land(&scene->view, frame);
    if (atomic_load(&sim->deadlocked)) {
        frame->deadlock = sim->deadlock;
        frame->deadlock_at = sim->deadlock_at;
    }
    for (size_t i = 0; i < sim->entities.all.count; i++) {
        const entity *each = &sim->entities.all.items[i];
        if (each->def->portray)
            each->def->portray(observer, each->object, frame);
    }
    for (size_t g = 0; g < scene->gauges.count; g++)
        frame->gauges[g] = throng_metric_value(sim, scene->gauges.items[g].metric);
    frame->cost = (double)(thread_time_now() - began) / WALL_SECOND;
    return frame;
}

void throng_keyframe_free(throng_keyframe *frame)
{
    if (!frame)
        return;
    free(frame->looks);
    free(frame->distance);
    free(frame->land);
    free(frame->ground);
    free(frame->nodes);
    free(frame->blocks);
    free(frame->readings);
    free(frame->items);
    free(frame->gauges);
    free(frame->lanes);
    for (size_t i = 0; i < frame->plot_count; i++)
        free(frame->plots[i].samples);
    free(frame->plots);
    free(frame->report);
    free(frame);
}

static size_t cell_of(const throng_keyframe *frame, throng_place place)
{
    if (UNLIKELY(frame->scale > 1)) {
        place.x /= frame->scale;
        place.y /= frame->scale;
    }
    return (size_t)place.y * (size_t)frame->columns + (size_t)place.x;
}

static OUT_OF_LINE void paint_in_depth(throng_keyframe *frame, throng_place place, throng_look look)
{
    if (!throng_in_sight(frame->viewpoint, place))
        return;
    const throng_place seen = throng_project(frame->viewpoint.side, place);
    const size_t cell = cell_of(frame, seen);
    if (frame->distance) {
        const int64_t before = planes_before(frame->viewpoint.side, frame->planes, seen);
        const uint8_t distance = (uint8_t)(before * UINT8_MAX / (frame->planes - 1));
        if (frame->looks[cell] != THRONG_EMPTY && frame->distance[cell] < distance)
            return;
        frame->distance[cell] = distance;
    }
    frame->looks[cell] = look;
}

static bool is_flat(const throng_keyframe *frame)
{
    return frame->planes <= 1 && frame->viewpoint.side == THRONG_FROM_ABOVE;
}

HOT void throng_paint_look(throng_keyframe *frame, throng_place place, throng_look look)
{
    if (LIKELY(is_flat(frame)))
        frame->looks[cell_of(frame, place)] = look;
    else
        paint_in_depth(frame, place, look);
}

HOT void throng_paint_ground(throng_keyframe *frame, throng_place place, uint8_t shade)
{
    if (LIKELY(is_flat(frame)))
        frame->ground[cell_of(frame, place)] = shade;
    else if (throng_in_sight(frame->viewpoint, place))
        frame->ground[cell_of(frame, throng_project(frame->viewpoint.side, place))] = shade;
}

void throng_paint_ground_range(throng_keyframe *frame, double low, double high, bool is_cut,
                               const char *unit)
{
    throng_ground_ends *ends = &frame->ground_ends;
    const bool fits = unit && strlen(unit) < sizeof ends->high - sizeof ends->low - 1;
    snprintf(ends->low, sizeof ends->low, "%.3g", low);
    snprintf(ends->high, sizeof ends->high, "%s%.3g%s%s", is_cut ? "≥ " : "", high, fits ? " " : "",
             fits ? unit : "");
}

bool throng_paint_item(throng_keyframe *frame, const throng_item_state *shown)
{
    if (frame->item_count == THRONG_MAX_LISTED ||
        (frame->item_count == frame->item_capacity &&
         !array_grow(&frame->items, &frame->item_capacity, frame->item_count + 1, sizeof *shown)))
        return false;
    frame->items[frame->item_count++] = *shown;
    return true;
}
