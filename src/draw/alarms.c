/* Each frame draws these afresh, so only so many of them. */
#include "draw/alarms.h"

#include "draw/journey.h"

#include <math.h>

enum { MOST_ALARMS = 150, MOST_TARGETS = 8, LONGEST_WALK = 128 };

static void draw_arrow(cairo_t *cr, const network_drawing *drawing, const journey *way)
{
    const double length = journey_length(&drawing->plan, way), size = fmax(5, 12 * drawing->zoom);
    if (length < TRACK_WIDTH)
        return;
    const point start = drawing_point(drawing, way->start), tip = drawing_point(drawing, way->end);
    cairo_move_to(cr, start.x, start.y);
    for (size_t i = 0; i < way->leg_count; i++)
        backdrop_trace(cr, drawing, way->legs[i]);
    cairo_line_to(cr, tip.x, tip.y);
    cairo_set_line_width(cr, fmax(1.2, 2.6 * drawing->zoom));
    cairo_stroke(cr);
    backdrop_arrowhead(cr, drawing_point(drawing, journey_along(&drawing->plan, way, length - 8)),
                       tip, size);
}

/* One for each station that its items wait for. Returns how many. */
static size_t draw_arrows_from(cairo_t *cr, const network_drawing *drawing, uint32_t node,
                               double blink)
{
    const shown_state *state = drawing->state;
    const uint32_t from = drawing->folds.part_of[node];
    uint32_t targets[MOST_TARGETS];
    size_t count = 0;
    const shown_item *member = shown_item_at(state, state->nodes[node].others.first);
    for (int step = 0; member && step < LONGEST_WALK && count < MOST_TARGETS;
         step++, member = shown_item_at(state, member->next)) {
        if (member->is.stance != THRONG_BLOCKED)
            continue;
        const uint32_t to = drawing->folds.part_of[member->is.blocked_on];
        bool needless = from == to && drawing_is_group(drawing, to);
        for (size_t i = 0; i < count; i++)
            needless |= targets[i] == to;
        if (needless)
            continue;
        targets[count++] = to;
        const bool stuck = state->keyframe->nodes[node].deadlocked &&
                           state->keyframe->nodes[member->is.blocked_on].deadlocked;
        canvas_colour(cr, stuck ? COLOUR_DEADLOCK : rgb_mix(COLOUR_PANEL, COLOUR_TROUBLE, blink));
        const journey way = journey_between(drawing, from, to, &(via_list){0});
        draw_arrow(cr, drawing, &way);
    }
    return count;
}

static void tint_track(cairo_t *cr, const network_drawing *drawing, route track, rgb colour)
{
    backdrop_trace(cr, drawing, track);
    canvas_tint(cr, colour, 0.45);
    cairo_set_line_width(cr, fmax(2, TRACK_WIDTH * drawing->zoom));
    cairo_stroke(cr);
}

/* The words on links do not overlap, so each is a hole in the clip. */
static void spare_words(cairo_t *cr, box window, const placed_labels *labels)
{
    cairo_rectangle(cr, floor(window.x), floor(window.y), ceil(window.width) + 1,
                    ceil(window.height) + 1);
    for (size_t i = labels->first_on_link; i < labels->count; i++)
        cairo_rectangle(cr, labels->boxes[i].x, labels->boxes[i].y, labels->boxes[i].width,
                        labels->boxes[i].height);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_clip(cr);
}

bool alarms_draw(cairo_t *cr, const network_drawing *drawing, const placed_labels *labels,
                 double blink)
{
    const shown_state *state = drawing->state;
    const box near = box_inset(drawing->window, -drawing->window.width, -drawing->window.height);
    bool blocked = false;
    size_t drawn = 0;
    cairo_save(cr);
    spare_words(cr, drawing->window, labels);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    for (uint32_t node = 0; node < throng_station_count(state->scenery) && drawn < MOST_ALARMS;
         node++) {
        const node_spot *at = &drawing->plan.spots[drawing->folds.part_of[node]];
        const shown_node *held = &state->nodes[node];
        const bool stuck = state->keyframe->nodes[node].deadlocked;
        if (at->track.count > 0 && (stuck || held->halted.count > 0)) {
            tint_track(cr, drawing, at->track, stuck ? COLOUR_DEADLOCK : COLOUR_TROUBLE);
            drawn++;
        }
        if (held->counts[THRONG_BLOCKED] == 0 || drawing_detail(drawing) == DETAIL_DOTS)
            continue;
        blocked = true;
        if (at->track.count > 0 || box_holds(near, drawing_point(drawing, at->centre)))
            drawn += draw_arrows_from(cr, drawing, node, blink);
    }
    cairo_restore(cr);
    return blocked;
}
