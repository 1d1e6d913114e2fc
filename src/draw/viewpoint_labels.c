/* The heading of a map with depth, and the axis beside a side view. */
#include "draw/viewpoint_labels.h"

#include "draw/numerals.h"
#include "kernel/viewpoint.h"

#include <math.h>
#include <stdio.h>

static const double heading_height = 24, axis_width = 58, tick_length = 5, tick_spacing = 44;

viewpoint_words viewpoint_in_words(const throng_scenery *scenery, throng_viewpoint viewpoint)
{
    static const char *const sides[] = {[THRONG_FROM_ABOVE] = "from above",
                                        [THRONG_FROM_SOUTH] = "from the south",
                                        [THRONG_FROM_WEST] = "from the west"};
    static const char *const planes[] = {
        [THRONG_FROM_ABOVE] = "layer", [THRONG_FROM_SOUTH] = "row", [THRONG_FROM_WEST] = "column"};
    viewpoint_words words = {.side = sides[viewpoint.side]};
    const char *plane = planes[viewpoint.side];
    const double thickness = scenery->relief.layer_thickness;
    const int32_t count = viewpoint_size(scenery, viewpoint.side).z;
    if (!viewpoint.slice)
        snprintf(words.planes, sizeof words.planes, "all %s %s%s", numeral_full(count).text, plane,
                 count == 1 ? "" : "s");
    else if (viewpoint.side != THRONG_FROM_ABOVE)
        snprintf(words.planes, sizeof words.planes, "%s %d", plane, viewpoint.slice - 1);
    else
        snprintf(words.planes, sizeof words.planes, "%s %d: %s to %s m", plane, viewpoint.slice - 1,
                 numeral_full((viewpoint.slice - 1) * thickness).text,
                 numeral_full(viewpoint.slice * thickness).text);
    return words;
}

void viewpoint_labels_make_room(box *area, const throng_scenery *scenery,
                                throng_viewpoint viewpoint)
{
    if (scenery->relief.depth > 1)
        box_cut_top(area, heading_height, 0);
    if (viewpoint.side != THRONG_FROM_ABOVE)
        box_cut_left(area, axis_width, 0);
}

static void draw_axis(const grid_view *view, pen with, double thickness, int32_t scale)
{
    const box map = view->map;
    const double per_metre = view->row_height / (thickness * scale);
    const double top = view->origin.y * thickness * scale;
    const double step = numeral_step(tick_spacing / per_metre);
    for (int64_t tick = (int64_t)ceil(top / step - 1e-6);; tick++) {
        const double depth = (double)tick * step, y = map.y + (depth - top) * per_metre;
        if (y > map.y + map.height + 0.5)
            return;
        char label[48];
        snprintf(label, sizeof label, "%s m", numeral_full(depth).text);
        canvas_fill(with.cr, (box){map.x - tick_length, y - 0.5, tick_length, 1}, COLOUR_LINE);
        text_draw(with, (box){map.x - axis_width, y - 9, axis_width - tick_length - 3, 18},
                  (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_RIGHT}, label);
    }
}

void viewpoint_labels_draw(const grid_view *view, pen with, const throng_scenery *scenery,
                           throng_viewpoint viewpoint)
{
    static const char *const compass[] = {[THRONG_FROM_ABOVE] = "north is up",
                                          [THRONG_FROM_SOUTH] = "west → east",
                                          [THRONG_FROM_WEST] = "north → south"};
    if (scenery->relief.depth <= 1)
        return;
    const viewpoint_words words = viewpoint_in_words(scenery, viewpoint);
    const box wide = view->map.width > 400 ? view->map : view->area;
    box line = {wide.x, view->map.y - heading_height, wide.width, heading_height - 3};
    char heading[192];
    snprintf(heading, sizeof heading, "%s · %s", words.side, words.planes);
    box_cut_left(&line,
                 text_draw(with, line, (text_style){FONT_BODY, COLOUR_TEXT, ALIGN_LEFT}, heading),
                 12);
    snprintf(heading, sizeof heading, "%s%s",
             viewpoint.slice                       ? ""
             : viewpoint.side == THRONG_FROM_ABOVE ? "fainter is deeper · "
                                                   : "fainter is further · ",
             compass[viewpoint.side]);
    text_draw(with, line, (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_RIGHT}, heading);
    if (viewpoint.side != THRONG_FROM_ABOVE)
        draw_axis(view, with, scenery->relief.layer_thickness, view->scale);
}
