/* Shares the window out among the panes, at edges that can be dragged. */
#include "base/compare.h"
#include "editor/builder_state.h"

#include <string.h>

static const double menu_height = 50, tabs_height = 34, status_height = 26, grip = 3;
static const double line_height = 34;

/* The size is that of the pane at the window's rim, as a share of the room in that direction. */
static const struct {
    double usual, least, most, most_share;
    bool is_upright;
} edge_defs[EDGES] = {[EDGE_LEFT] = {0.185, 200, 260, 0.3, true},
                      [EDGE_RIGHT] = {0.265, 300, 400, 0.45, true},
                      [EDGE_TREE] = {0.34, 120, 420, 0.8, false},
                      [EDGE_FINDINGS] = {0.16, 104, 150, 0.6, false},
                      [EDGE_RESULTS] = {0.34, 120, 320, 0.75, false}};
static const double least_dragged = 70;

static double snap(const builder_layout *layout, double length)
{
    return round(length * layout->scale) / layout->scale;
}

/* With nothing to list it keeps one line, and one more for the guide. */
static double findings_limit(const project *work)
{
    const bool shares = work->tab == TAB_GRID && !run_results_is_empty(&work->results);
    if (work->bench.found->count || work->trouble[0] || shares || forms_hold_refusals(&work->bench))
        return INFINITY;
    return guide_has_step(work) ? 2 * line_height : line_height;
}

static double size_at(const builder *own, const builder_layout *layout, edge which, double room)
{
    const double usual =
        clamp(edge_defs[which].usual * room, edge_defs[which].least, edge_defs[which].most);
    const double least = edge_defs[which].is_upright ? 2 * least_dragged : least_dragged;
    return snap(layout,
                own->sizes[which] > 0
                    ? clamp(own->sizes[which], least, edge_defs[which].most_share * room)
                    : fmin(usual, which == EDGE_FINDINGS ? findings_limit(&own->work) : INFINITY));
}

static box cut_foot(const builder *own, builder_layout *layout, edge which, box *column)
{
    const box foot = box_cut_bottom(column, size_at(own, layout, which, column->height), 0);
    layout->edges[which] = (box){foot.x, foot.y, foot.width, 0};
    return foot;
}

static void lay_out_panes(const builder *own, builder_layout *layout, box room)
{
    box *zones = layout->zones;
    const bool has_columns = own->work.tab != TAB_GRID;
    const bool has_results = !run_results_is_empty(&own->work.results);
    const double right = size_at(own, layout, EDGE_RIGHT, room.width);
    if (has_columns) {
        zones[ZONE_TREE] = box_cut_left(&room, size_at(own, layout, EDGE_LEFT, room.width), 0);
        if (own->work.tab == TAB_BOARD) {
            zones[ZONE_PALETTE] = zones[ZONE_TREE];
            zones[ZONE_TREE] = cut_foot(own, layout, EDGE_TREE, &zones[ZONE_PALETTE]);
        }
        zones[ZONE_INPUTS] = box_cut_right(&room, right, 0);
        if (has_results)
            zones[ZONE_RESULTS] = cut_foot(own, layout, EDGE_RESULTS, &zones[ZONE_INPUTS]);
        layout->edges[EDGE_LEFT] = (box){room.x, room.y, 0, room.height};
        layout->edges[EDGE_RIGHT] = (box){room.x + room.width, room.y, 0, room.height};
    }
    zones[ZONE_FINDINGS] = cut_foot(own, layout, EDGE_FINDINGS, &room);
    if (has_results && !has_columns)
        zones[ZONE_RESULTS] =
            box_cut_right(&zones[ZONE_FINDINGS], snap(layout, 0.67 * room.width), 0);
    zones[ZONE_TABS] = box_cut_top(&room, snap(layout, tabs_height), 0);
    zones[ZONE_MIDDLE] = room;
}

/* A larger window first gives more room, and only then larger letters. */
double builder_scale_for(int width, int height)
{
    const double as_a_run = window_layout_for(width, height, false).scale;
    const double roomy = window_layout_for((int)(width / BUILDER_ROOMINESS),
                                           (int)(height / BUILDER_ROOMINESS), false)
                             .scale;
    return fmax(fmin(1, as_a_run), roomy);
}

bool builder_lay_out(builder *own)
{
    const cairo_rectangle_int_t pixels = image_extent(own->still);
    builder_layout layout = {.scale = builder_scale_for(pixels.width, pixels.height)};
    box room = {0, 0, pixels.width / layout.scale, pixels.height / layout.scale};
    layout.zones[ZONE_PAGE] = room;
    layout.zones[ZONE_MENU] = box_cut_top(&room, snap(&layout, menu_height), 0);
    if (!own->preview)
        layout.zones[ZONE_STATUS] = box_cut_bottom(&room, snap(&layout, status_height), 0);
    if (own->at_home)
        layout.zones[ZONE_MIDDLE] = room;
    else if (!own->preview)
        lay_out_panes(own, &layout, room);
    /* NOLINTNEXTLINE(*-memory-comparison,cert-exp42-c,cert-flp37-c): all doubles */
    const bool moved = memcmp(&layout, &own->layout, sizeof layout) != 0;
    own->layout = layout;
    return moved;
}

zone_set builder_zones_over(const builder *own, box area)
{
    zone_set found = 0;
    for (zone each = ZONE_MENU; each < ZONES; each++)
        if (own->layout.zones[each].width > 0 && box_overlaps(own->layout.zones[each], area))
            found |= 1U << each;
    return found;
}

static void run_edge(builder *own, edge which)
{
    ui *face = &own->face;
    const box line = own->layout.edges[which], window = own->layout.zones[ZONE_PAGE];
    const widget_id id = (uintptr_t)&own->sizes[which];
    const bool is_upright = edge_defs[which].is_upright;
    if (face->drawing && face->hovered == id)
        ui_fill(face, box_inset(line, -1.5 * is_upright, -1.5 * !is_upright), 0, COLOUR_ACCENT);
    ui_touch(face, id, box_inset(line, -grip * is_upright, -grip * !is_upright), "Drag to resize");
    if (face->pressed != id || face->event.type != INPUT_MOVE)
        return;
    own->sizes[which] =
        fmax(1, which == EDGE_LEFT    ? face->pointer.x
                : which == EDGE_RIGHT ? window.width - face->pointer.x
                                      : own->layout.zones[ZONE_STATUS].y - face->pointer.y);
}

void builder_run_edges(builder *own)
{
    for (edge each = 0; each < EDGES; each++)
        if (own->layout.edges[each].width + own->layout.edges[each].height > 0)
            run_edge(own, each);
}
