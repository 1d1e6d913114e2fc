/* Keyframes: a copy of everything visible, made at a safepoint, for a viewer to keep. */
#include "kernel/histogram.h"
#include "kernel/sim.h"

#include <stdlib.h>

enum { MAX_CELLS = 1 << 24 };

static int32_t cells_for(int32_t locations, int32_t scale)
{
    return (int32_t)(((int64_t)locations + scale - 1) / scale);
}

static bool allocate(throng_keyframe *frame, const throng_scenery *view)
{
    frame->scale = 0;
    do {
        frame->scale++;
        frame->columns = cells_for(view->width, frame->scale);
        frame->rows = cells_for(view->height, frame->scale);
    } while ((int64_t)frame->columns * frame->rows > MAX_CELLS);

    /* One more of each, so that NULL always means failure. */
    const size_t cells = (size_t)frame->columns * (size_t)frame->rows;
    frame->looks = calloc(cells + 1, sizeof *frame->looks);
    frame->ground = calloc(cells + 1, sizeof *frame->ground);
    frame->nodes = calloc(view->node_count + 1, sizeof *frame->nodes);
    frame->gauges = calloc(view->gauge_count + 1, sizeof *frame->gauges);
    return frame->looks && frame->ground && frame->nodes && frame->gauges;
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
                               .ground_shown = focus.ground,
                               .ground_is_heat = focus.ground < scene->grounds.count &&
                                                 scene->grounds.items[focus.ground].is_heat};
    if (!allocate(frame, &scene->view) || !answer_focus(sim, &focus, frame)) {
        throng_keyframe_free(frame);
        return NULL;
    }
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
    free(frame->ground);
    free(frame->nodes);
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

HOT void throng_paint_look(throng_keyframe *frame, throng_place place, throng_look look)
{
    frame->looks[cell_of(frame, place)] = look;
}

HOT void throng_paint_ground(throng_keyframe *frame, throng_place place, uint8_t shade)
{
    frame->ground[cell_of(frame, place)] = shade;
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
