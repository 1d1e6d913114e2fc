/* Copies no samples and no cells: a preview only points to them. */
#include "screen/preview.h"

static bool have_same_plots(const throng_keyframe *a, const throng_keyframe *b)
{
    bool same = a->plot_count == b->plot_count;
    for (size_t i = 0; same && i < a->plot_count; i++)
        same = a->plots[i].of.histogram == b->plots[i].of.histogram &&
               throng_metric_same(a->plots[i].of.metric, b->plots[i].of.metric);
    return same;
}

static void lend_cells(throng_keyframe *to, const throng_keyframe *from)
{
    to->viewpoint = from->viewpoint;
    to->columns = from->columns;
    to->rows = from->rows;
    to->scale = from->scale;
    to->planes = from->planes;
    to->looks = from->looks;
    to->distance = from->distance;
    to->land = from->land;
}

const throng_keyframe *preview_of(preview *room, const throng_keyframe *shown,
                                  const throng_keyframe *newest)
{
    const bool same_plots = have_same_plots(shown, newest);
    const bool same_view = shown->viewpoint.side == newest->viewpoint.side &&
                           shown->viewpoint.slice == newest->viewpoint.slice;
    if (same_plots && same_view && shown->ground_shown == newest->ground_shown)
        return shown;
    room->frame = *shown;
    if (!same_view)
        lend_cells(&room->frame, newest);
    if (!same_view || shown->ground_shown != newest->ground_shown) {
        room->frame.ground = newest->ground;
        room->frame.ground_shown = newest->ground_shown;
        room->frame.ground_ramp = newest->ground_ramp;
        room->frame.ground_ends = newest->ground_ends;
    }
    if (same_plots)
        return &room->frame;
    room->frame.plots = room->plots;
    room->frame.plot_count = newest->plot_count;
    for (size_t i = 0; i < newest->plot_count; i++) {
        throng_plot *plot = &room->plots[i];
        *plot = newest->plots[i];
        while (plot->sample_count > 0 && plot->samples[plot->sample_count - 1].time > shown->time)
            plot->sample_count--;
    }
    return &room->frame;
}
