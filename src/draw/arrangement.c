/* Puts the figures beside the map and the network, or below them, or in their place. */
#include "draw/arrangement.h"

#include "base/compare.h"
#include "draw/counters.h"
#include "draw/legend.h"

#include <math.h>

static const double gap = 14, clock_height = 46, least_chart_height = 112;
static const double least_width_for_sidebar = 700, least_chart_width = 230;

/* Both arrangements return what is left for the map and the network. */
static box arrange_sidebar(arrangement *boxes, pen with, page_contents contents, box body)
{
    const throng_scenery *scenery = contents.scenery;
    /* On a small page the map can shrink and stay legible, which words cannot. */
    double width = fmax(fmin(400, body.width * 0.31), fmin(352, body.width * 0.47));
    double rows = (double)contents.charts;
    if (rows * least_chart_height > body.height - (scenery->width > 0 ? 230 : 120) && rows > 2) {
        width = fmax(width, fmin(2 * least_chart_width + 60, body.width * 0.55));
        rows = ceil(rows / 2);
    }
    box side = box_cut_right(&body, round(width), 20);
    const double charts = rows > 0 ? rows * least_chart_height + gap : 0;
    boxes->counters =
        box_cut_top(&side, counters_height(scenery, side.width, side.height / 3), gap / 2);
    if (scenery->width > 0) {
        const double room = fmax(side.height - charts, fmin(side.height / 2, 100));
        boxes->legend = box_cut_bottom(
            &side, legend_height(with, scenery, contents.glyphs, side.width, room), gap);
    }
    if (contents.charts > 0)
        boxes->plot = box_cut_top(&side, 1.3 * side.width * rows, gap);
    if (side.height > 0)
        boxes->legend.y = side.y;
    return body;
}

static box arrange_footer(arrangement *boxes, page_contents contents, box body)
{
    const throng_scenery *scenery = contents.scenery;
    if (contents.charts == 0) {
        if (counters_count(scenery) > 0)
            boxes->counters =
                box_cut_bottom(&body, counters_height(scenery, body.width, body.height), gap);
        return body;
    }
    const double one_row = round(clamp(body.height * 0.29, 156, 220));
    const double figures = counters_width(scenery, one_row, body.width * 0.41);
    const double across = fmax(1, floor((body.width - figures) / least_chart_width + 0.5));
    const double rows = ceil((double)contents.charts / across);
    const double height = clamp(rows * least_chart_height, one_row, body.height * 0.6);
    boxes->plot = box_cut_bottom(&body, round(height), gap);
    boxes->counters = box_cut_left(&boxes->plot, figures, gap / 2);
    return body;
}

/* With neither a map nor a network, the figures are the picture. */
static void arrange_figures(arrangement *boxes, page_contents contents, box body)
{
    boxes->counters =
        box_cut_top(&body, counters_height(contents.scenery, body.width, body.height / 3), gap);
    if (contents.charts > 0)
        boxes->plot = body;
}

static void arrange_views(arrangement *boxes, const throng_scenery *scenery, box views)
{
    if (scenery->node_count > 0 && scenery->width > 0 && views.width > 1.7 * views.height)
        boxes->network = box_cut_right(&views, round(views.width * 0.55), gap);
    else if (scenery->node_count > 0)
        boxes->network = box_cut_bottom(
            &views, scenery->width > 0 ? round(views.height * 0.4) : views.height, 6);
    if (scenery->width > 0)
        boxes->map = views;
}

arrangement arrangement_for(pen with, box page, page_contents contents)
{
    arrangement boxes = {.page = page};
    box body = box_inset(page, 20, 12);
    boxes.clock = box_cut_top(&body, clock_height, gap);
    if (contents.scenery->node_count == 0 && contents.scenery->width == 0) {
        arrange_figures(&boxes, contents, body);
        return boxes;
    }
    const bool below = contents.wants_width || body.width < least_width_for_sidebar;
    arrange_views(&boxes, contents.scenery,
                  below ? arrange_footer(&boxes, contents, body)
                        : arrange_sidebar(&boxes, with, contents, body));
    return boxes;
}

bool arrangement_wants_width(const throng_scenery *scenery, const network_view *network, box page)
{
    double zooms[2];
    for (int wide = 0; wide < 2; wide++) {
        const page_contents contents = {scenery, .charts = 2, .wants_width = wide};
        /* Only a legend needs a pen. */
        zooms[wide] =
            network_view_zoom_in(network, arrangement_for((pen){0}, page, contents).network);
    }
    return zooms[true] >= 0.85 * fmin(1.4, zooms[false]);
}
