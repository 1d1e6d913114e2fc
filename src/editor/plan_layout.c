/* Portrays each section, makes links of the ties, and has the diagram arranged. */
#include "editor/plan_layout.h"

#include "draw/courses.h"
#include "draw/numerals.h"
#include "draw/ornaments.h"
#include "editor/coordinates.h"
#include "editor/correction.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* ---- Pieces ---- */

piece *plan_layout_find(const plan_layout *plan, section_id id)
{
    return id < plan->id_limit ? plan->of_id[id] : NULL;
}

static bool recall_home(plan_layout *plan, piece *one)
{
    const bool is_known = one->id < plan->homes.count && !isnan(plan->homes.items[one->id].x);
    if (one->shown.node.place.count || (!is_known && one->shown.form != FORM_ORNAMENT))
        return true;
    throng_point *home = ARENA_NEW(&plan->memory, throng_point, 1);
    if (home && is_known)
        *home = plan->homes.items[one->id];
    one->shown.node.place = (throng_points){home, home != NULL};
    return home != NULL;
}

static bool gather_pieces(plan_layout *plan, const model_text *ini)
{
    plan->pieces = ARENA_NEW(&plan->memory, piece, model_text_count(ini) + 1);
    plan->of_id = ARENA_NEW(&plan->memory, piece *, model_text_next_id(ini));
    if (!plan->pieces || !plan->of_id)
        return false;
    plan->id_limit = model_text_next_id(ini);
    for (size_t i = 0; i < model_text_count(ini); i++) {
        const text_section *section = model_text_at(ini, i);
        if (section->container != plan->inside)
            continue;
        piece *one = plan->of_id[section->id] = &plan->pieces[plan->count++];
        one->id = section->id;
        one->kind = span_copy(&plan->memory, section->kind_name);
        if (!one->kind || !section_look_make(&plan->memory, section->kind, section, &one->shown))
            return false;
        plan->chips += one->shown.form == FORM_CHIP;
    }
    return true;
}

/* Where the neighbours at one end of a path meet it, if they agree. */
typedef struct {
    const throng_point *at;
    bool is_unclear;
} meeting;

static void meet(meeting *end, const piece *other, bool comes_before)
{
    const throng_points place = other ? other->shown.node.place : (throng_points){0};
    const throng_point *at = place.count ? &place.items[comes_before ? place.count - 1 : 0] : NULL;
    end->is_unclear |= !at || (end->at && (end->at->x != at->x || end->at->y != at->y));
    end->at = at;
}

static bool span_paths(plan_layout *plan)
{
    meeting *ends = ARENA_NEW(&plan->memory, meeting, 2 * plan->count + 1);
    for (size_t i = 0; ends && i < plan->ties.count; i++) {
        const tie *each = &plan->ties.items[i];
        const piece *from = plan_layout_find(plan, each->from),
                    *to = plan_layout_find(plan, each->to);
        if (each->type == TIE_FLOW && to)
            meet(&ends[2 * (to - plan->pieces)], from, true);
        if (each->type == TIE_FLOW && from)
            meet(&ends[2 * (from - plan->pieces) + 1], to, false);
    }
    for (size_t i = 0; ends && i < plan->count; i++) {
        piece *one = &plan->pieces[i];
        const meeting start = ends[2 * i], end = ends[2 * i + 1];
        one->spans = piece_is_path(one) && !one->shown.node.place.count && start.at && end.at &&
                     !start.is_unclear && !end.is_unclear;
        if (!one->spans)
            continue;
        throng_point *course = ARENA_NEW(&plan->memory, throng_point, 2);
        if (!course)
            return false;
        course[0] = *start.at;
        course[1] = *end.at;
        one->shown.node.place = (throng_points){course, 2};
    }
    return ends != NULL;
}

/* A path's caption is its length, which may follow from where other symbols are. */
static bool caption_paths(plan_layout *plan)
{
    for (size_t i = 0; i < plan->count; i++) {
        section_look *shown = &plan->pieces[i].shown;
        const double metres =
            shown->node.length > 0 ? shown->node.length : course_length(shown->node.place);
        if (!piece_is_path(&plan->pieces[i]) || metres <= 0)
            continue;
        shown->gist = span_copy(&plan->memory, span_of(quantity_in_words(metres, "m").text));
        if (!shown->gist)
            return false;
    }
    return true;
}

/* Named servers take the place of a queue's own. */
static void count_servers(plan_layout *plan)
{
    for (int counts = 0; counts <= 1; counts++) {
        for (size_t i = 0; i < plan->ties.count; i++) {
            const tie *each = &plan->ties.items[i];
            const piece *server = plan_layout_find(plan, each->from);
            piece *queue = plan_layout_find(plan, each->to);
            if (server && queue && span_is(each->key, "queue") &&
                span_is(span_of(server->kind), "server"))
                queue->shown.node.servers = counts ? queue->shown.node.servers + 1 : 0;
        }
    }
}

/* Blocks come after all stations. */
static bool list_nodes(plan_layout *plan)
{
    throng_scenery *scenery = &plan->scenery;
    throng_node_def *nodes = ARENA_NEW(&plan->memory, throng_node_def, plan->count + 1);
    plan->of_node = ARENA_NEW(&plan->memory, piece *, plan->count + 1);
    scenery->nodes = nodes;
    if (!nodes || !plan->of_node)
        return false;
    count_servers(plan);
    for (size_t i = 0; i < plan->count; i++)
        if (!recall_home(plan, &plan->pieces[i]))
            return false;
    for (int blocks = 0; blocks <= 1; blocks++) {
        for (piece *one = plan->pieces; one < plan->pieces + plan->count; one++) {
            if (!piece_is_node(one) || (one->shown.form == FORM_BLOCK) != blocks)
                continue;
            one->index = scenery->node_count++;
            scenery->block_count += (size_t)blocks;
            nodes[one->index] = one->shown.node;
            plan->of_node[one->index] = one;
        }
    }
    return true;
}

static bool list_ornaments(plan_layout *plan, const model_text *ini, const char *path)
{
    throng_ornament *ornaments = ARENA_NEW(&plan->memory, throng_ornament, plan->count + 1);
    plan->network.pictures = ARENA_NEW(&plan->memory, cairo_surface_t *, plan->count + 1);
    plan->scenery.ornaments = ornaments;
    if (!ornaments || !plan->network.pictures)
        return false;
    for (piece *one = plan->pieces; one < plan->pieces + plan->count; one++) {
        if (one->shown.form != FORM_ORNAMENT)
            continue;
        throng_ornament *shown = &one->shown.ornament;
        const kept_picture *kept = picture_cache_fetch(
            &plan->pictures, path, text_section_value(model_text_section(ini, one->id), "file"));
        one->index = plan->scenery.ornament_count++;
        if (kept && kept->image) {
            shown->png = span_copy(&plan->memory, (span){kept->header, sizeof kept->header});
            shown->png_size = shown->png ? sizeof kept->header : 0;
            plan->network.pictures[one->index] = kept->image;
        }
        ornaments[one->index] = *shown;
    }
    picture_cache_drop_unused(&plan->pictures);
    return true;
}

/* ---- Links ---- */

static bool is_fluid(const piece *one)
{
    return one->shown.node.block && one->shown.node.block->symbol >= THRONG_SYMBOL_TANK;
}

static double share_of(span text)
{
    double share = NAN;
    return literal_share_read(text, &share) ? share : NAN;
}

static const char *reason_of(span key)
{
    static const char *const reasons[] = {"reneged", "balked", "incomplete"};
    const int found = span_position(key, "reneged_to balked_to incomplete_to");
    return found < 0 ? NULL : reasons[found];
}

/* False for a tie that is not drawn, as a timer's are not in a run. An itinerary's stop is linked
 * from the stop before it. */
static bool link_of(const plan_layout *plan, const tie *each, throng_link_def *link)
{
    const bool goes_on = span_is(each->key, "itinerary") && each > plan->ties.items &&
                         each[-1].key.start == each->key.start;
    const piece *from = plan_layout_find(plan, goes_on ? each[-1].to : each->from);
    const piece *to = plan_layout_find(plan, each->to);
    const bool belongs = each->type == TIE_MEMBERSHIP && !goes_on;
    if (!from || !to || !piece_is_node(from) || !piece_is_node(to) ||
        (belongs && span_position(each->key, "destinations from to of") >= 0))
        return false;
    const bool is_turned = belongs && node_is_store(&to->shown.node);
    *link = (throng_link_def){(uint32_t)(is_turned ? to : from)->index,
                              (uint32_t)(is_turned ? from : to)->index, NAN, .shared = belongs};
    if (each->type == TIE_SIGNAL) {
        link->cargo = THRONG_CARRIES_SIGNAL;
    } else if (!belongs && is_fluid(from)) {
        link->cargo = THRONG_CARRIES_FLUID;
    } else if (!belongs) {
        link->share = span_is(each->key, "itinerary") ? NAN : share_of(each->share);
        link->reason = reason_of(each->key);
    }
    return true;
}

bool plan_layout_joins(const plan_layout *plan, size_t link, const tie *each)
{
    const throng_link_def drawn = plan->network.folds.links[link];
    throng_link_def own;
    return link_of(plan, each, &own) && own.from == drawn.from && own.to == drawn.to;
}

static bool list_links(plan_layout *plan)
{
    throng_link_def *links = ARENA_NEW(&plan->memory, throng_link_def, plan->ties.count + 1);
    plan->scenery.links = links;
    for (size_t i = 0; links && i < plan->ties.count; i++) {
        const tie *each = &plan->ties.items[i];
        throng_link_def *link = &links[plan->scenery.link_count];
        if (!link_of(plan, each, link))
            continue;
        plan->scenery.link_count++;
        if (each->type == TIE_FLOW && span_is(span_head(each->key), "route"))
            link->reason = span_copy(&plan->memory, span_tail(each->key));
    }
    return links != NULL;
}

/* ---- The layout ---- */

throng_point metres_at(const plan_layout *plan, point at)
{
    const projection onto = plan->onto;
    return (throng_point){onto.origin.x + at.x / onto.scale, onto.origin.y + at.y / onto.scale};
}

static bool note_home(plan_layout *plan, piece *one)
{
    while (plan->homes.count <= one->id)
        if (!ARRAY_PUSH(plan->homes, ((throng_point){NAN, NAN})))
            return false;
    if (!one->shown.node.place.count)
        plan->homes.items[one->id] = metres_at(plan, plan->network.plan.spots[one->index].centre);
    return recall_home(plan, one);
}

static bool arrange(plan_layout *plan)
{
    network_drawing *network = &plan->network;
    folding *folds = &network->folds;
    if (!folding_make(folds, &plan->scenery))
        return false;
    for (size_t i = 0; i < folds->groups.count; i++)
        folds->groups.items[i].folded = false;
    if ((folds->groups.count && !folding_apply(folds)) ||
        !diagram_make_literal(&network->plan, &folds->drawn, &plan->onto))
        return false;
    /* A latecomer's home may be taken, so it stands by its neighbours. */
    if (plan->homes.count)
        network->plan.manner = PLAN_SKETCH;
    bool done = diagram_arrange(&network->plan, AMPLE_AREA);
    for (size_t node = 0; done && node < plan->scenery.node_count; node++) {
        if (plan->of_node[node]->shown.form == FORM_CARD)
            folds->parts[node].group = 0;
        done = note_home(plan, plan->of_node[node]);
    }
    return done;
}

static void clear(plan_layout *plan)
{
    diagram_release(&plan->network.plan);
    folding_release(&plan->network.folds);
    arena_free(&plan->memory);
    plan->network.plan.scenery = &plan->scenery;
    plan->scenery = (throng_scenery){0};
    plan->count = plan->chips = plan->ties.count = 0;
    plan->id_limit = 0;
}

void plan_layout_forget(plan_layout *plan)
{
    plan->is_made = false;
    plan->homes.count = 0;
    plan->onto = (projection){0};
}

bool plan_layout_make(plan_layout *plan, const model_text *ini, section_id inside, const char *path)
{
    clear(plan);
    if (inside != plan->inside)
        plan_layout_forget(plan);
    plan->is_made = true;
    plan->revision = model_text_revision(ini);
    plan->inside = inside;
    plan->network.options.labels = true;
    if (gather_pieces(plan, ini) && ties_collect(ini, &plan->ties) && span_paths(plan) &&
        caption_paths(plan) && list_nodes(plan) && list_ornaments(plan, ini, path) &&
        list_links(plan) && arrange(plan))
        return true;
    clear(plan);
    plan->onto.scale = plan->onto.scale > 0 ? plan->onto.scale : 1;
    return false;
}

void plan_layout_release(plan_layout *plan)
{
    clear(plan);
    picture_cache_free(&plan->pictures);
    free(plan->homes.items);
    free(plan->ties.items);
}

box piece_box(const plan_layout *plan, const piece *one)
{
    if (!piece_is_node(one))
        return ornament_box(plan->onto, &one->shown.ornament);
    const diagram *laid = &plan->network.plan;
    const node_spot *at = &laid->spots[one->index];
    box whole = {0};
    for (size_t i = 0; i < at->track.count; i++)
        whole = box_union(whole, box_around(laid->waypoints.items[at->track.first + i].at,
                                            TRACK_WIDTH, TRACK_WIDTH));
    return whole.width > 0             ? whole
           : at->type == SPOT_JUNCTION ? box_around(at->centre, 2 * TRACK_WIDTH, 2 * TRACK_WIDTH)
                                       : diagram_symbol_box(&one->shown.node, at->centre);
}

throng_points piece_place(const plan_layout *plan, const piece *one, throng_point ends[2])
{
    if (!piece_is_path(one) || has_course(&one->shown.node))
        return one->shown.node.place;
    for (int end = 0; end < 2; end++)
        ends[end] = metres_at(plan, diagram_port(&plan->network.plan, one->index, end ? 1 : -1));
    return (throng_points){ends, 2};
}
