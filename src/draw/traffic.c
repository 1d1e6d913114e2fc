/* Goes through the shown state's items and glides, and keeps those that are in sight. */
#include "draw/traffic.h"

#include "draw/item_places.h"

#include <math.h>

/* The opacity of an item in the place to which it is still gliding. */
static const double faint = 0.3;
/* In pixels. */
static const double least_radius = 1.3, pick_reach = 4;

typedef struct {
    traffic *seen;
    network_drawing *drawing;
    const shown_state *state;
    double blink;
    throng_key bearer; /* of the marked item */
} surveyor;

static void sight(const surveyor *by, const throng_item_state *who, item_place where,
                  double opacity)
{
    network_drawing *drawing = by->drawing;
    const network_options *options = &drawing->options;
    const point at = drawing_point(drawing, where.at);
    const double radius = fmax(least_radius, where.radius * drawing->zoom);
    const bool marked =
        who && options->has_marked && (who->key == options->marked || who->key == by->bearer);
    if (marked) {
        by->seen->has_marked = true;
        by->seen->marked = at;
    }
    if (!box_holds(box_inset(drawing->window, -2 * radius, -2 * radius), at))
        return;
    sighting next = {at, radius, opacity, item_token(&drawing->styles, who ? &who->tag : NULL),
                     .known = who != NULL};
    if (who) {
        next.item = who->key;
        next.node = who->node;
        next.ringed = marked || (options->mark_every && who->tag.number &&
                                 who->tag.number % options->mark_every == 0);
    }
    by->seen->failed |= !ARRAY_PUSH(by->seen->sightings, next);
}

static void sight_item(const surveyor *by, const shown_item *member, item_place where)
{
    if (member->lands <= by->state->now)
        sight(by, &member->is, where, member->is.stance == THRONG_BLOCKED ? by->blink : 1);
    else if (!member->binds && by->state->scenery->nodes[member->is.node].type != THRONG_NODE_PATH)
        sight(by, &member->is, where, faint);
}

static void survey_path(const surveyor *by, uint32_t part, const shown_node *held)
{
    const double scale = units_in_a_metre(by->drawing, part);
    const uint32_t lists[] = {held->line.last, held->others.last};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const shown_item *member = shown_item_at(by->state, lists[i]); member;
             member = shown_item_at(by->state, member->previous))
            sight_item(by, member, item_place_on_track(by->drawing, part, member, scale));
}

static void survey_servers(const surveyor *by, uint32_t part, const shown_node *held)
{
    const throng_node_def *def = &by->drawing->folds.nodes[part];
    const item_slots places =
        server_slots(def, held->counts[THRONG_WORKING] + held->counts[THRONG_BLOCKED]);
    const shown_item *member = shown_item_at(by->state, held->others.first);
    for (int i = 0; member && places.count > 0 && i < MAX_SERVERS_SHOWN; i++) {
        const int64_t place = def->servers == INT64_MAX ? i : (int64_t)member->is.server;
        if (place < places.count)
            sight_item(by, member, item_place_in_slot(by->drawing, part, &places, place));
        member = shown_item_at(by->state, member->next);
    }
}

static void survey_tray(const surveyor *by, uint32_t part, const shown_node *held)
{
    const throng_node_def *def = &by->drawing->folds.nodes[part];
    const int64_t load = tray_load(def, held);
    const item_slots places = tray_slots(def, load);
    const int64_t shown = load < places.count ? load : places.count;
    if (places.count == 0 && def->type != THRONG_NODE_QUEUE && held->others.first)
        sight_item(by, shown_item_at(by->state, held->others.first),
                   item_place_at_machine(by->drawing, part));
    int64_t place = 0;
    const uint32_t lists[] = {def->type == THRONG_NODE_QUEUE ? 0 : held->others.first,
                              held->line.first};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const shown_item *member = shown_item_at(by->state, lists[i]);
             member && place < shown && !(member->behind_gap && held->unlisted[THRONG_WAITING] > 0);
             member = shown_item_at(by->state, member->next))
            sight_item(by, member, item_place_in_slot(by->drawing, part, &places, place++));
    for (; place < shown; place++)
        sight(by, NULL, item_place_in_slot(by->drawing, part, &places, place), 1);
}

static void survey_part(const surveyor *by, uint32_t part)
{
    const network_drawing *drawing = by->drawing;
    const shown_node *held = &by->state->nodes[drawing->folds.parts[part].node];
    const throng_node_def *def = &drawing->folds.nodes[part];
    if (drawing_is_group(drawing, part))
        return;
    if (def->type == THRONG_NODE_PATH) {
        survey_path(by, part, held);
    } else if (drawing_detail(drawing) == DETAIL_DOTS ||
               !box_overlaps(drawing_patch(drawing, part), drawing->window)) {
        return;
    } else if (has_tray(def)) {
        survey_tray(by, part, held);
        survey_servers(by, part, held);
    } else if (held->others.first) {
        sight_item(by, shown_item_at(by->state, held->others.first),
                   (item_place){drawing->plan.spots[part].centre, 8});
    }
}

static void survey_glide(const surveyor *by, const glide *flight)
{
    item_place where;
    const double opacity = item_place_in_flight(by->drawing, flight, &where);
    if (opacity > 0)
        sight(by, &(throng_item_state){flight->item, flight->tag, .node = flight->to}, where,
              opacity);
}

static void survey_all(traffic *seen, network_drawing *drawing, double blink)
{
    const shown_state *state = drawing->state;
    const surveyor by = {seen, drawing, state, blink,
                         shown_state_stand_in(state, drawing->options.marked)};
    seen->sightings.count = 0;
    seen->has_marked = seen->failed = false;
    if (drawing->options.average)
        return;
    for (uint32_t part = 0; part < drawing->folds.drawn.node_count; part++)
        survey_part(&by, part);
    for (size_t i = 0; i < state->glide_count; i++)
        survey_glide(&by, &state->glides[i]);

    const shown_item *hidden = drawing->options.has_marked && !seen->has_marked
                                   ? shown_state_find(state, by.bearer)
                                   : NULL;
    if (hidden)
        sight(&by, &hidden->is,
              item_place_within(drawing, drawing->folds.part_of[hidden->is.node], hidden), 1);
}

void traffic_survey(traffic *seen, network_drawing *drawing, double blink)
{
    const double low = drawing->styles.low, high = drawing->styles.high;
    survey_all(seen, drawing, blink);
    /* A scale of colours that has widened on the way is now wrong for those seen before. */
    if (drawing->styles.graded && (drawing->styles.low != low || drawing->styles.high != high))
        survey_all(seen, drawing, blink);
}

void traffic_draw(const traffic *seen, cairo_t *cr, token_press *press)
{
    enum { MOST_RINGS = 400 };
    token_press_begin(press, cr);
    for (size_t i = 0; i < seen->sightings.count; i++) {
        const sighting *each = &seen->sightings.items[i];
        token_stamp(press, each->look, each->at, each->radius, each->opacity);
    }
    token_press_end(press);
    canvas_colour(cr, COLOUR_MARK);
    for (size_t i = 0, rings = 0; i < seen->sightings.count && rings < MOST_RINGS; i++) {
        const sighting *each = &seen->sightings.items[i];
        if (!each->ringed)
            continue;
        rings++;
        canvas_circle(cr, each->at, 1.25 * each->radius + 1.2);
        cairo_set_line_width(cr, 0.7 + each->radius / 7);
        cairo_stroke(cr);
    }
}

const sighting *traffic_pick(const traffic *seen, point at)
{
    const sighting *nearest = NULL;
    double least = pick_reach;
    for (size_t i = 0; i < seen->sightings.count; i++) {
        const sighting *each = &seen->sightings.items[i];
        const double gap = point_distance(each->at, at) - each->radius;
        if (each->known && gap <= least && gap <= fmax(1, pick_reach - each->radius / 2)) {
            least = gap;
            nearest = each;
        }
    }
    return nearest;
}
