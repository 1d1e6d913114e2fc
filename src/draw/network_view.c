/* Draws each node's state over a backdrop, which is kept until the view changes size. */
#include "draw/network_view.h"

#include "draw/backdrop.h"
#include "draw/numerals.h"
#include "draw/symbols.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const double key_height = 22, fall_depth = 56;

bool network_view_make(network_view *view, const throng_scenery *scenery)
{
    *view = (network_view){.time_unit = ""};
    return diagram_make(&view->plan, scenery);
}

void network_view_release(network_view *view)
{
    diagram_release(&view->plan);
    cairo_surface_destroy(view->backdrop);
    view->backdrop = NULL;
}

static box diagram_area(box area)
{
    box_cut_bottom(&area, key_height, 0);
    return box_inset(area, 4, 8);
}

double network_view_zoom_in(const network_view *view, box area)
{
    return diagram_zoom_in(&view->plan, diagram_area(area));
}

static void draw_key(pen with, box area, const diagram *plan)
{
    static const char *const states[] = {
        [SERVER_IDLE] = "idle", [SERVER_BUSY] = "busy", [SERVER_BLOCKED] = "blocked"};
    const text_style style = {FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT};
    box line = box_inset(box_cut_bottom(&area, key_height + 6, 0), 12, 0);

    canvas_colour(with.cr, COLOUR_ITEM);
    canvas_circle(with.cr, box_centre(box_cut_left(&line, 12, 5)), 4.6);
    cairo_fill(with.cr);
    box_cut_left(&line, text_draw(with, line, style, "item"), 16);
    for (server_state state = SERVER_IDLE; state <= SERVER_BLOCKED; state++) {
        symbol_draw_server(with.cr, box_centre(box_cut_left(&line, 12, 5)), 6, state);
        box_cut_left(&line, text_draw(with, line, style, states[state]), 16);
    }

    char note[128];
    int length = 0;
    if (detail_at(plan->zoom) < DETAIL_BRIEF)
        length = snprintf(note, sizeof note, "%s nodes, too small to name",
                          numeral_full((double)plan->scenery->node_count).text);
    if (plan->hidden_links > 0)
        length += snprintf(note + length, sizeof note - (size_t)length, "%s%s links not drawn",
                           length > 0 ? " · " : "", numeral_full((double)plan->hidden_links).text);
    if (length > 0)
        text_draw(with, line, (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_RIGHT}, note);
}

static bool refit(network_view *view, pen with, box area, cairo_rectangle_int_t pixels)
{
    cairo_surface_destroy(view->backdrop);
    view->backdrop = NULL;
    if (!diagram_fit(&view->plan, diagram_area(area)))
        return false;

    cairo_surface_t *layer = cairo_surface_create_similar(
        cairo_get_target(with.cr), CAIRO_CONTENT_COLOR, pixels.width, pixels.height);
    const pen behind = {cairo_create(layer), with.type};
    cairo_matrix_t matrix;
    cairo_get_matrix(with.cr, &matrix);
    cairo_translate(behind.cr, -pixels.x, -pixels.y);
    cairo_transform(behind.cr, &matrix);
    canvas_colour(behind.cr, COLOUR_PAGE);
    cairo_paint(behind.cr);
    canvas_fill_rounded(behind.cr, area, 8, COLOUR_PANEL);
    backdrop_draw(behind, &view->plan);
    draw_key(behind, area, &view->plan);

    const bool drawn = cairo_status(behind.cr) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(behind.cr);
    if (drawn) {
        view->backdrop = layer;
        view->pixels = pixels;
    } else {
        cairo_surface_destroy(layer);
    }
    return drawn;
}

typedef struct {
    char full[96], brief[48];
} node_caption;

static node_caption caption_for(const throng_node_def *node, const throng_node_state *state)
{
    const bool queue = node->type == THRONG_NODE_QUEUE;
    const numeral count = numeral_brief((double)(queue ? state->waiting : state->count));
    const char *word = queue ? "waiting" : node->type == THRONG_NODE_SOURCE ? "sent" : "departed";
    node_caption caption;
    snprintf(caption.brief, sizeof caption.brief, "%s %s", count.text, word);
    if (queue && isfinite(state->utilization))
        snprintf(caption.full, sizeof caption.full, "%s · %.0f%% busy", caption.brief,
                 100 * state->utilization);
    else if (state->lost > 0)
        snprintf(caption.full, sizeof caption.full, "%s · %s lost", caption.brief,
                 numeral_brief((double)state->lost).text);
    else
        snprintf(caption.full, sizeof caption.full, "%s", caption.brief);
    return caption;
}

static void draw_caption(pen with, const diagram *plan, size_t node, const throng_node_state *state)
{
    const node_caption caption = caption_for(&plan->scenery->nodes[node], state);
    const text_style style = {plan->zoom >= 1 ? FONT_SMALL : FONT_TINY, COLOUR_TEXT, ALIGN_CENTRE};
    const bool roomy = plan->zoom >= 0.7 && label_fits(with, plan, style.font, caption.full);
    label_draw(with, plan, node, 1, style, roomy ? caption.full : caption.brief);
}

static void draw_mean_wait(pen with, const network_view *view, size_t node, double wait)
{
    char words[96];
    snprintf(words, sizeof words, "mean wait %s %s", numeral_brief(wait).text,
             unit_after(wait, view->time_unit).text);
    const bool roomy = label_fits(with, &view->plan, FONT_SMALL, words);
    label_draw(with, &view->plan, node, 2,
               (text_style){roomy ? FONT_SMALL : FONT_TINY, COLOUR_ITEM, ALIGN_CENTRE}, words);
}

static void draw_node(pen with, const network_view *view, size_t node,
                      const throng_node_state *state)
{
    const diagram *plan = &view->plan;
    const throng_node_def *def = &plan->scenery->nodes[node];
    const spot at = plan->spots[node];
    const detail level = detail_at(plan->zoom);
    if (level == DETAIL_DOTS) {
        const double width = fmax(1, round(100 * plan->zoom)), height = ceil(50 * plan->zoom);
        canvas_fill(
            with.cr,
            (box){round(at.centre.x - width / 2), round(at.centre.y - height / 2), width, height},
            symbol_colour(def, state));
        return;
    }
    cairo_save(with.cr);
    cairo_translate(with.cr, at.centre.x, at.centre.y);
    cairo_scale(with.cr, at.facing * plan->zoom, plan->zoom);
    symbol_draw(with.cr, def, state);
    cairo_restore(with.cr);
    if (level >= DETAIL_BRIEF)
        draw_caption(with, plan, node, state);
    if (level == DETAIL_FULL && def->type == THRONG_NODE_QUEUE && isfinite(state->mean_wait))
        draw_mean_wait(with, view, node, state->mean_wait);
}

bool network_view_draw(network_view *view, pen with, box area, const throng_keyframe *frame)
{
    const cairo_rectangle_int_t pixels = canvas_pixels(with.cr, area), kept = view->pixels;
    const bool fitted = view->backdrop && pixels.x == kept.x && pixels.y == kept.y &&
                        pixels.width == kept.width && pixels.height == kept.height;
    if (!fitted && !refit(view, with, area, pixels))
        return false;
    canvas_paste(with.cr, view->backdrop, pixels);
    for (size_t node = 0; node < view->plan.scenery->node_count; node++)
        draw_node(with, view, node, &frame->nodes[node]);
    return true;
}

void network_view_draw_motion(const network_view *view, cairo_t *cr, const motion *moving,
                              double now)
{
    const diagram *plan = &view->plan;
    for (size_t i = 0; view->backdrop && i < moving->count; i++) {
        const link_glide *item = motion_glide(moving, i);
        const glide_pose pose = glide_pose_at(item, now);
        const route way = diagram_route(plan, item->from, item->to);
        if (pose.over || way.count == 0)
            continue;
        /* A lost item stops short, and rebounds as it falls. */
        const double length = diagram_length(plan, way) - (item->lost ? 6 * plan->zoom : 0);
        point at = diagram_along(plan, way, pose.along * length);
        at.x -= plan->spots[item->to].facing * 22 * plan->zoom * pose.fallen;
        at.y += fall_depth * plan->zoom * pose.fallen * pose.fallen;
        canvas_tint(cr, pose.fallen > 0 ? COLOUR_TROUBLE : COLOUR_ITEM,
                    1 - pose.fallen * pose.fallen);
        canvas_circle(cr, at, fmax(1.5, 5 * plan->zoom));
        cairo_fill(cr);
    }
}

network_view *network_view_create(const throng_scenery *scenery, const char *time_unit)
{
    network_view *view = calloc(1, sizeof *view);
    if (!view || !network_view_make(view, scenery)) {
        network_view_destroy(view);
        return NULL;
    }
    view->time_unit = time_unit;
    view->options.labels = true;
    return view;
}

void network_view_destroy(network_view *view)
{
    if (view)
        network_view_release(view);
    free(view);
}

network_options network_view_options(const network_view *view)
{
    return view->options;
}

void network_view_configure(network_view *view, network_options options)
{
    view->options = options;
}

bool network_view_paint(network_view *view, pen with, box area, const tableau *state)
{
    return !state->keyframe || network_view_draw(view, with, area, state->keyframe);
}

/* This view is always fitted and unfolded, and has nothing to pick. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
void network_view_fit(network_view *view)
{
}
void network_view_pan(network_view *view, double dx, double dy)
{
}
void network_view_zoom(network_view *view, double factor, point about)
{
}
network_hit network_view_hit(const network_view *view, point at)
{
    return (network_hit){.group = NO_GROUP};
}
bool network_view_marked_at(const network_view *view, point *at)
{
    return false;
}
bool network_view_blinks(const network_view *view)
{
    return false;
}
size_t network_view_group_count(const network_view *view)
{
    return 0;
}
const char *network_view_group_name(const network_view *view, size_t group)
{
    return "";
}
bool network_view_is_folded(const network_view *view, size_t group)
{
    return false;
}
void network_view_fold(network_view *view, size_t group, bool folded)
{
}
