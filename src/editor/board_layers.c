/* Draws the plan with the run view's own code, on layers that are kept. While pieces are moved they
 * have a layer of their own, so a frame of a drag costs the same for any size of model. */
#include "draw/courses.h"
#include "draw/network_layers.h"
#include "draw/ornaments.h"
#include "editor/board_state.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef enum { SHARE_ALL, SHARE_LEFT, SHARE_LIFTED } layer_share;

static bool takes(layer_share share, const piece *one)
{
    return share == SHARE_ALL || one->selected == (share == SHARE_LIFTED);
}

/* Points the drawing at copies of its spots, routes and ornaments in which the rest have no size.
 */
static bool keep_only(network_drawing *network, const plan_layout *plan, layer_share share,
                      arena *memory)
{
    const throng_scenery *whole = network->plan.scenery;
    throng_scenery *scenery = ARENA_NEW(memory, throng_scenery, 1);
    node_spot *spots = ARENA_NEW(memory, node_spot, whole->node_count + 1);
    route *routes = ARENA_NEW(memory, route, whole->link_count + 1);
    throng_ornament *ornaments = ARENA_NEW(memory, throng_ornament, whole->ornament_count + 1);
    if (!scenery || !spots || !routes || !ornaments)
        return false;
    for (const piece *one = plan->pieces; one < plan->pieces + plan->count; one++) {
        if (piece_is_node(one))
            spots[one->index] =
                takes(share, one)
                    ? network->plan.spots[one->index]
                    : (node_spot){SPOT_COURSE, .cell = {.x = 10.0 * FARTHEST_ON_PLAN}};
        else if (one->shown.form == FORM_ORNAMENT && takes(share, one))
            ornaments[one->index] = whole->ornaments[one->index];
    }
    for (size_t i = 0; i < whole->link_count; i++)
        if (takes(share, plan->of_node[whole->links[i].from]) &&
            takes(share, plan->of_node[whole->links[i].to]))
            routes[i] = network->plan.routes[i];
    *scenery = *whole;
    scenery->ornaments = ornaments;
    network->plan.scenery = scenery;
    network->plan.spots = spots;
    network->plan.routes = routes;
    return true;
}

static void draw_grid(cairo_t *cr, const board *own, const network_drawing *network)
{
    const double least_pitch = 14, pixel = 1 / canvas_density(cr);
    double step = board_step(own);
    while (step * own->plan.onto.scale * network->zoom < least_pitch)
        step *= 2;
    const box window = network->window;
    const double pitch = step * own->plan.onto.scale * network->zoom;
    const throng_point corner =
        metres_at(&own->plan, board_to_diagram(own, (point){window.x, window.y}));
    const point first = board_on_screen(
        own, (throng_point){step * floor(corner.x / step), step * floor(corner.y / step)});
    for (int row = 0; row <= window.height / pitch + 1; row++)
        for (int column = 0; column <= window.width / pitch + 1; column++)
            cairo_rectangle(cr, pixel * round((first.x + column * pitch) / pixel),
                            pixel * round((first.y + row * pitch) / pixel), pixel, pixel);
    canvas_colour(cr, rgb_mix(COLOUR_RULE, COLOUR_LINE, 0.3));
    cairo_fill(cr);
}

static void draw_node(pen with, const network_drawing *network, const piece *one)
{
    symbol_state look = section_look_symbol_state(&one->shown);
    const throng_node_type type = one->shown.node.type;
    const bool is_worded = drawing_detail(network) >= DETAIL_BRIEF;
    if (drawing_detail(network) == DETAIL_DOTS)
        look.colour = one->selected                                            ? COLOUR_ACCENT
                      : type == THRONG_NODE_SOURCE || type == THRONG_NODE_SINK ? COLOUR_TEXT
                                                                               : COLOUR_LINE;
    if (is_worded && one->shown.node.block) {
        snprintf(look.second_caption, sizeof look.second_caption, "%s", one->shown.gist);
    } else if (is_worded) {
        snprintf(look.brief_caption, sizeof look.brief_caption, "%s", one->shown.gist);
        look.is_remark = true;
    }
    network_layers_draw_part(with, network, one->index, &look);
}

static void draw_streets(cairo_t *cr, const network_drawing *network, const piece *one)
{
    enum { MOST_LINES = 100 };
    const int64_t counts[] = {one->shown.columns, one->shown.rows};
    if (!one->shown.node.outline.count || counts[0] > MOST_LINES || counts[1] > MOST_LINES)
        return;
    const point first = drawing_point(network, outline_corner(&network->plan, one->index, 0));
    const point last = drawing_point(network, outline_corner(&network->plan, one->index, 2));
    for (size_t across = 0; across < COUNT_OF(counts); across++) {
        for (int64_t i = 0; i < counts[across]; i++) {
            const point at =
                point_between(first, last, (double)i / fmax(1, (double)counts[across] - 1));
            cairo_move_to(cr, across ? first.x : at.x, across ? at.y : first.y);
            cairo_line_to(cr, across ? last.x : at.x, across ? at.y : last.y);
        }
    }
    canvas_colour(cr, COLOUR_RULE);
    cairo_set_line_width(cr, fmax(1, TRACK_WIDTH * network->zoom));
    cairo_stroke(cr);
}

/* Where a run would leave all names out, those of a few symbols still have room. */
static void draw_far_names(pen with, const network_drawing *network, const plan_layout *plan)
{
    enum { MOST_NAMED = 80 };
    box taken[MOST_NAMED];
    size_t count = 0;
    for (size_t node = 0; plan->scenery.node_count <= MOST_NAMED && node < plan->scenery.node_count;
         node++) {
        const piece *one = plan->of_node[node];
        const node_spot *at = &network->plan.spots[node];
        point middle = drawing_point(network, at->centre);
        middle.y -= 8 + network->zoom *
                            (piece_is_path(one) ? TRACK_WIDTH : piece_box(plan, one).height) / 2;
        taken[count] =
            box_around(middle, text_width(with, FONT_TINY, one->shown.node.name) + 4, 12);
        size_t rival = 0;
        while (rival < count && !box_overlaps(taken[rival], taken[count]))
            rival++;
        if (rival == count && at->cell.x < FARTHEST_ON_PLAN)
            text_draw(with, taken[count++], (text_style){FONT_TINY, COLOUR_TEXT, ALIGN_CENTRE},
                      one->shown.node.name);
    }
}

static void draw_pieces(board *own, pen with, const verdict *found, const network_drawing *network,
                        layer_share share)
{
    const plan_layout *plan = &own->plan;
    const piece *end = plan->pieces + plan->count;
    for (const piece *one = plan->pieces; one < end; one++)
        if (one->shown.form == FORM_CARD && takes(share, one))
            draw_streets(with.cr, network, one);
    backdrop_draw(with, network, &own->labels);
    for (const piece *one = plan->pieces; one < end; one++)
        if (piece_is_node(one) && box_overlaps(drawing_patch(network, one->index), network->window))
            draw_node(with, network, one);
    if (drawing_detail(network) < DETAIL_BRIEF)
        draw_far_names(with, network, plan);
    for (const piece *one = plan->pieces; one < end; one++)
        if (one->shown.form != FORM_CHIP && takes(share, one))
            board_mark_piece(network, with, plan, one, found);
}

static void draw_plan(board *own, pen with, const workbench *bench, network_drawing network,
                      layer_share share)
{
    const plan_layout *plan = &own->plan;
    arena memory = {0};
    cairo_save(with.cr);
    canvas_clip(with.cr, network.window);
    if (share == SHARE_LIFTED) {
        cairo_set_operator(with.cr, CAIRO_OPERATOR_CLEAR);
        cairo_paint(with.cr);
        cairo_set_operator(with.cr, CAIRO_OPERATOR_OVER);
    } else {
        canvas_colour(with.cr, COLOUR_PANEL);
        cairo_paint(with.cr);
        if (!own->is_free)
            draw_grid(with.cr, own, &network);
    }
    if (plan->count && (share == SHARE_ALL || keep_only(&network, plan, share, &memory)))
        draw_pieces(own, with, bench->found, &network, share);
    cairo_restore(with.cr);
    arena_free(&memory);
}

static void size_image(cairo_surface_t **image, cairo_format_t format, cairo_rectangle_int_t pixels)
{
    if (*image && cairo_image_surface_get_width(*image) == pixels.width &&
        cairo_image_surface_get_height(*image) == pixels.height)
        return;
    cairo_surface_destroy(*image);
    *image = cairo_image_surface_create(format, pixels.width, pixels.height);
}

static bool is_same_key(const layer_key *one, const layer_key *other)
{
    /* NOLINTNEXTLINE(*-suspicious-memory-comparison, cert-*): it has no padding and no NAN */
    return memcmp(one, other, sizeof *one) == 0;
}

static void redraw(board *own, pen with, const workbench *bench, board_layer *layer, layer_key key)
{
    const bool is_lifted = layer == &own->lifted;
    size_image(&layer->image, is_lifted ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24, key.pixels);
    const pen on_layer = pen_on(layer->image, with, key.pixels);
    network_drawing network = own->plan.network;
    network.origin = key.origin;
    draw_plan(own, on_layer, bench, network,
              is_lifted   ? SHARE_LIFTED
              : key.lifts ? SHARE_LEFT
                          : SHARE_ALL);
    layer->key = pen_put_down(on_layer) ? key : (layer_key){0};
}

/* Keeps what a pan leaves in sight, and draws only the strips that it uncovers. */
static bool scroll(board *own, pen with, const workbench *bench, layer_key key)
{
    layer_key before = key;
    before.origin = own->still.key.origin;
    if (!gesture_is_drag(own->doing.type) || !is_same_key(&before, &own->still.key))
        return false;
    const double density = canvas_density(with.cr);
    const point by = {round((key.origin.x - before.origin.x) * density),
                      round((key.origin.y - before.origin.y) * density)};
    size_image(&own->spare, CAIRO_FORMAT_RGB24, key.pixels);
    const pen on_spare = pen_on(own->spare, with, key.pixels);
    canvas_paste(
        on_spare.cr, own->still.image,
        (cairo_rectangle_int_t){(int)by.x, (int)by.y, key.pixels.width, key.pixels.height});
    network_drawing network = own->plan.network;
    network.origin = key.origin =
        (point){before.origin.x + by.x / density, before.origin.y + by.y / density};
    box rest = network.window;
    const box strips[] = {
        (by.x > 0 ? box_cut_left : box_cut_right)(&rest, fabs(by.x) / density, 0),
        (by.y > 0 ? box_cut_top : box_cut_bottom)(&rest, fabs(by.y) / density, 0)};
    for (size_t i = 0; i < COUNT_OF(strips); i++) {
        network.window = strips[i];
        if (strips[i].width > 0 && strips[i].height > 0)
            draw_plan(own, on_spare, bench, network, key.lifts ? SHARE_LEFT : SHARE_ALL);
    }
    cairo_surface_t *drawn = own->spare;
    own->spare = own->still.image;
    own->still = (board_layer){drawn, key};
    own->is_patched = true;
    return pen_put_down(on_spare);
}

/* It is drawn again only when so much of it has left that what was out of sight would be missed. */
static void paint_lifted(board *own, pen with, const workbench *bench, layer_key key)
{
    const double most_slip = 160, density = canvas_density(with.cr);
    const network_drawing *network = &own->plan.network;
    const double scale = own->plan.onto.scale * network->zoom;
    const point wanted = {key.origin.x + scale * own->doing.shift.x,
                          key.origin.y + scale * own->doing.shift.y};
    const box whole = box_union(drawing_box(network, board_selection_box(own)), network->window);
    const bool pokes_out =
        whole.width + whole.height > network->window.width + network->window.height + 1;
    layer_key kept = key;
    kept.origin = own->lifted.key.origin;
    if (!is_same_key(&kept, &own->lifted.key)) {
        redraw(own, with, bench, &own->lifted, key);
    } else if (pokes_out && point_distance(wanted, kept.origin) > most_slip) {
        key.origin = wanted;
        redraw(own, with, bench, &own->lifted, key);
    }
    cairo_save(with.cr);
    canvas_clip(with.cr, network->window);
    cairo_identity_matrix(with.cr);
    cairo_set_source_surface(with.cr, own->lifted.image,
                             key.pixels.x + round((wanted.x - own->lifted.key.origin.x) * density),
                             key.pixels.y + round((wanted.y - own->lifted.key.origin.y) * density));
    cairo_paint(with.cr);
    cairo_restore(with.cr);
}

void board_paint_layers(board *own, pen with, const workbench *bench)
{
    const network_drawing *network = &own->plan.network;
    if (network->window.width < 1 || network->window.height < 1)
        return;
    const layer_key key = {canvas_pixels(with.cr, network->window),
                           network->origin,
                           network->zoom,
                           2 * own->plans + own->is_free,
                           bench->selections,
                           bench->found->count ? bench->found->revision + 1 : 0,
                           own->doing.type == GESTURE_MOVE};
    const bool is_rough = own->is_patched && !gesture_is_drag(own->doing.type);
    if ((is_rough || !is_same_key(&key, &own->still.key)) && !scroll(own, with, bench, key)) {
        redraw(own, with, bench, &own->still, key);
        own->is_patched = false;
    }
    canvas_paste(with.cr, own->still.image, key.pixels);
    if (key.lifts)
        paint_lifted(own, with, bench, key);
    else
        own->lifted.key = (layer_key){0};
}

void board_release_layers(board *own)
{
    cairo_surface_destroy(own->still.image);
    cairo_surface_destroy(own->lifted.image);
    cairo_surface_destroy(own->spare);
}
