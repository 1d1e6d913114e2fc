/* Places the tableau's figures and glides on the diagram. */
#include "draw/traffic.h"

#include "draw/berths.h"
#include "draw/journey.h"

#include <math.h>

/* In the diagram's units. */
static const double glide_radius = 5, fall_depth = 60, rebound = 22, seamless = 2 * TRACK_WIDTH + 4;
/* In pixels. */
static const double least_radius = 1.3, pick_reach = 4;

typedef struct {
    traffic *seen;
    network_stage *stage;
    const tableau *state;
    double blink;
} surveyor;

typedef struct {
    point at; /* on the diagram */
    double radius;
} standing;

static void sight(const surveyor *by, const throng_item_state *who, standing where, double opacity)
{
    network_stage *stage = by->stage;
    const network_options *options = &stage->options;
    const point at = stage_point(stage, where.at);
    const double radius = fmax(least_radius, where.radius * stage->zoom);
    const bool marked = who && options->has_marked && who->key == options->marked;
    if (marked) {
        by->seen->has_marked = true;
        by->seen->marked = at;
    }
    if (!box_holds(box_inset(stage->window, -2 * radius, -2 * radius), at))
        return;
    sighting next = {at, radius, opacity, item_token(&stage->styles, who ? &who->tag : NULL),
                     .known = who != NULL};
    if (who) {
        next.item = who->key;
        next.node = who->node;
        next.ringed = marked || (options->mark_every && who->tag.number &&
                                 who->tag.number % options->mark_every == 0);
    }
    by->seen->failed |= !ARRAY_PUSH(by->seen->sightings, next);
}

static void sight_figure(const surveyor *by, const figure *member, standing where)
{
    if (member->lands <= by->state->now)
        sight(by, &member->is, where, member->is.stance == THRONG_BLOCKED ? by->blink : 1);
}

static standing in_berth(const network_stage *stage, uint32_t part, const berths *places,
                         int64_t index)
{
    return (standing){stage_within(stage, part, berth_at(places, index)), places->radius};
}

static standing at_machine(const network_stage *stage, uint32_t part)
{
    return (standing){stage_within(stage, part, (point){MACHINE_X, 0}), glide_radius};
}

/* ---- On paths ---- */

static double units_in_a_metre(const network_stage *stage, uint32_t part)
{
    const double length = stage->folds.nodes[part].length;
    return length > 0 ? diagram_length(&stage->plan, stage->plan.spots[part].track) / length : 0;
}

static double radius_on_track(const throng_tag *tag, double scale)
{
    return tag->size > 0 ? fmax(2, fmin(glide_radius, 0.5 * tag->size * scale))
                         : 0.85 * glide_radius;
}

/* Its front is where the model has it. One that has just entered still overhangs the start. */
static standing on_track(const surveyor *by, uint32_t part, const figure *member, double scale)
{
    const diagram *plan = &by->stage->plan;
    const route track = plan->spots[part].track;
    const double radius = radius_on_track(&member->is.tag, scale);
    const double distance = tableau_position(by->state, member) * scale - radius;
    if (distance >= 0)
        return (standing){diagram_along(plan, track, distance), radius};
    return (standing){
        point_between(diagram_along(plan, track, 0), diagram_along(plan, track, 1), distance),
        radius};
}

static void survey_path(const surveyor *by, uint32_t part, const tableau_node *held)
{
    const double scale = units_in_a_metre(by->stage, part);
    const uint32_t lists[] = {held->line.last, held->others.last};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const figure *member = tableau_figure(by->state, lists[i]); member;
             member = tableau_figure(by->state, member->previous))
            sight_figure(by, member, on_track(by, part, member, scale));
}

/* ---- In stations ---- */

static void survey_servers(const surveyor *by, uint32_t part, const tableau_node *held)
{
    const throng_node_def *def = &by->stage->folds.nodes[part];
    const berths places =
        server_berths(def, held->counts[THRONG_WORKING] + held->counts[THRONG_BLOCKED]);
    const figure *member = tableau_figure(by->state, held->others.first);
    for (int i = 0; member && places.count > 0 && i < MAX_SERVERS_SHOWN; i++) {
        const int64_t place = def->servers == INT64_MAX ? i : (int64_t)member->is.server;
        if (place < places.count)
            sight_figure(by, member, in_berth(by->stage, part, &places, place));
        member = tableau_figure(by->state, member->next);
    }
}

static void survey_tray(const surveyor *by, uint32_t part, const tableau_node *held)
{
    const throng_node_def *def = &by->stage->folds.nodes[part];
    const int64_t load = tray_load(def, held);
    const berths places = tray_berths(def, load);
    const int64_t shown = tray_capacity(def) == 0 ? 0 : load < places.count ? load : places.count;
    int64_t place = 0;
    const uint32_t lists[] = {def->type == THRONG_NODE_QUEUE ? 0 : held->others.first,
                              held->line.first};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const figure *member = tableau_figure(by->state, lists[i]);
             member && place < shown && !(member->behind_gap && held->unlisted[THRONG_WAITING] > 0);
             member = tableau_figure(by->state, member->next))
            sight_figure(by, member, in_berth(by->stage, part, &places, place++));
    for (; place < shown; place++)
        sight(by, NULL, in_berth(by->stage, part, &places, place), 1);
}

static void survey_part(const surveyor *by, uint32_t part)
{
    const network_stage *stage = by->stage;
    const tableau_node *held = &by->state->nodes[stage->folds.parts[part].node];
    const throng_node_def *def = &stage->folds.nodes[part];
    if (stage_is_group(stage, part))
        return;
    if (def->type == THRONG_NODE_PATH) {
        survey_path(by, part, held);
    } else if (stage_detail(stage) == DETAIL_DOTS ||
               !box_overlaps(stage_patch(stage, part), stage->window)) {
        return;
    } else if (has_tray(def)) {
        survey_tray(by, part, held);
        survey_servers(by, part, held);
    } else if (held->others.first) {
        sight_figure(by, tableau_figure(by->state, held->others.first),
                     (standing){stage->plan.spots[part].centre, 8});
    }
}

/* ---- Between them ---- */

/* Where it stands in a station, or would if it came now. */
static standing berth_for(const surveyor *by, uint32_t part, const figure *member)
{
    const network_stage *stage = by->stage;
    const throng_node_def *def = &stage->folds.nodes[part];
    const tableau_node *held = &by->state->nodes[stage->folds.parts[part].node];
    if (stage_is_group(stage, part) || !has_tray(def))
        return (standing){stage->plan.spots[part].centre, glide_radius};
    const int64_t taken = held->counts[THRONG_WORKING] + held->counts[THRONG_BLOCKED];
    const berths servers = server_berths(def, taken);
    if (member && member->is.server < (uint32_t)servers.count && def->servers != INT64_MAX)
        return in_berth(stage, part, &servers, member->is.server);
    const bool served = def->type == THRONG_NODE_QUEUE &&
                        ((member && member->is.stance != THRONG_WAITING) ||
                         taken + held->halted.count + held->off_duty.count < def->servers);
    if (served || tray_capacity(def) == 0)
        return at_machine(stage, part);
    const int64_t load = tray_load(def, held);
    const berths tray = tray_berths(def, load);
    int64_t place = load;
    for (; member && place > 0 && load - place < THRONG_LISTED_IN_LINE;
         member = tableau_figure(by->state, member->next))
        place--;
    return in_berth(stage, part, &tray, place);
}

static standing start_of(const surveyor *by, const glide *flight, uint32_t part)
{
    const network_stage *stage = by->stage;
    const throng_node_def *def = &stage->folds.nodes[part];
    if (def->type == THRONG_NODE_PATH)
        return (standing){diagram_port(&stage->plan, part, 1),
                          radius_on_track(&flight->tag, units_in_a_metre(stage, part))};
    if (stage_is_group(stage, part) || !has_tray(def))
        return (standing){stage->plan.spots[part].centre, glide_radius};
    const berths servers = server_berths(def, 0);
    if (flight->server < (uint32_t)servers.count && def->servers != INT64_MAX)
        return in_berth(stage, part, &servers, flight->server);
    const bool unserved = def->type == THRONG_NODE_QUEUE && flight->server == THRONG_NO_SERVER;
    return unserved ? (standing){stage->plan.spots[part].centre, glide_radius}
                    : at_machine(stage, part);
}

static double eased(const glide *flight, double now)
{
    const double share =
        now >= flight->end ? 1 : (now - flight->start) / (flight->end - flight->start);
    /* Only half eased, or a stream of items would bunch at each end. */
    return (share + share * share * (3 - 2 * share)) / 2;
}

/* It makes up its lag behind the place where the model has it, which is none if the paths touch. */
static standing joining_path(const surveyor *by, const journey *way, uint32_t part,
                             const figure *member, double share)
{
    const diagram *plan = &by->stage->plan;
    const double scale = units_in_a_metre(by->stage, part), length = journey_length(plan, way);
    const standing placed = on_track(by, part, member, scale);
    const double ahead = tableau_position(by->state, member) * scale - placed.radius;
    const double distance = ahead - (1 - share) * length;
    if (length < seamless || share >= 1)
        return placed;
    return (standing){distance < 0 ? journey_along(plan, way, length + distance)
                                   : diagram_along(plan, plan->spots[part].track, distance),
                      placed.radius};
}

static void survey_glide(const surveyor *by, const glide *flight)
{
    const network_stage *stage = by->stage;
    const double now = by->state->now;
    const uint32_t from = stage->folds.part_of[flight->from], to = stage->folds.part_of[flight->to];
    if (now < flight->start || (from == to && stage_is_group(stage, to)))
        return;
    const throng_item_state who = {flight->item, flight->tag, flight->to, .stance = THRONG_WAITING};
    const figure *member = flight->early ? NULL : tableau_find(by->state, flight->item);
    member = member && member->is.node == flight->to ? member : NULL;
    const bool to_path = stage->folds.nodes[to].type == THRONG_NODE_PATH;
    const double share = eased(flight, now);

    standing start = start_of(by, flight, from), end = start;
    if (flight->end > flight->start) {
        journey way = journey_between(stage, from, to, &flight->vias);
        way.start = start.at;
        if (to_path && flight->fall == 0 && !flight->early) {
            if (member && member->lands == flight->end)
                sight(by, &who, joining_path(by, &way, to, member, share), 1);
            return;
        }
        end.radius =
            to_path ? radius_on_track(&flight->tag, units_in_a_metre(stage, to)) : glide_radius;
        if (flight->fall == 0 && !to_path) {
            end = berth_for(by, to, member);
            way.end = end.at;
        }
        end.at = journey_along(&stage->plan, &way, share * journey_length(&stage->plan, &way));
    }
    /* It has its own size at each end, and the usual one between. */
    const double nearest = share < 0.5 ? start.radius : end.radius, toward = fabs(2 * share - 1);
    end.radius = glide_radius + (nearest - glide_radius) * toward * toward;

    const double fallen = now > flight->end ? (now - flight->end) / flight->fall : 0;
    end.at.x -= stage->plan.spots[to].facing * rebound * fallen;
    end.at.y += fall_depth * fallen * fallen;
    sight(by, &who, end, 1 - fallen * fallen);
}

void traffic_survey(traffic *seen, network_stage *stage, double blink)
{
    const tableau *state = stage->state;
    const surveyor by = {seen, stage, state, blink};
    seen->sightings.count = 0;
    seen->has_marked = seen->failed = false;
    if (stage->options.average)
        return;
    for (uint32_t part = 0; part < stage->folds.drawn.node_count; part++)
        survey_part(&by, part);
    for (size_t i = 0; i < state->glide_count; i++)
        survey_glide(&by, &state->glides[i]);

    const figure *hidden = stage->options.has_marked && !seen->has_marked
                               ? tableau_find(state, stage->options.marked)
                               : NULL;
    if (hidden)
        sight(&by, &hidden->is, berth_for(&by, stage->folds.part_of[hidden->is.node], hidden), 1);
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
    canvas_colour(cr, 0xffffff);
    for (size_t i = 0, rings = 0; i < seen->sightings.count && rings < MOST_RINGS; i++) {
        const sighting *each = &seen->sightings.items[i];
        if (!each->ringed)
            continue;
        rings++;
        canvas_circle(cr, each->at, 1.35 * each->radius + 2);
        cairo_set_line_width(cr, 1 + each->radius / 8);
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
