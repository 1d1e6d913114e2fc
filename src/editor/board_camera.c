/* Between the screen, the diagram and metres; and the grid. */
#include "base/compare.h"
#include "draw/courses.h"
#include "draw/sketch.h"
#include "editor/board_state.h"

#include <math.h>

static const double closest_zoom = 6, legible_zoom = 0.6, largest_fit = 1.2;

point board_to_diagram(const board *own, point on_screen)
{
    const network_drawing *network = &own->plan.network;
    return (point){(on_screen.x - network->origin.x) / network->zoom,
                   (on_screen.y - network->origin.y) / network->zoom};
}

point board_on_screen(const board *own, throng_point metres)
{
    return drawing_point(&own->plan.network, projected(own->plan.onto, metres));
}

double board_step(const board *own)
{
    const double wanted = SKETCH_STEP / own->plan.onto.scale;
    const double decade = pow(10, floor(log10(wanted))), digit = wanted / decade;
    return decade * (digit < 1.5 ? 1 : digit < 3.5 ? 2 : digit < 7.5 ? 5 : 10);
}

throng_point board_snap(const board *own, throng_point at, bool freely)
{
    const double step = board_step(own) / (freely || own->is_free ? 50 : 1);
    return (throng_point){step * round(at.x / step), step * round(at.y / step)};
}

static void aim_camera(board *own, point origin, double zoom)
{
    own->offset = (point){origin.x - own->area.x, origin.y - own->area.y};
    own->plan.network.origin = origin;
    own->plan.network.zoom = zoom;
}

static void centre_on(board *own, point centre, double zoom)
{
    const point middle = box_centre(own->plan.network.window);
    aim_camera(own, (point){round(middle.x - zoom * centre.x), round(middle.y - zoom * centre.y)},
               zoom);
}

static double zoom_to_fit(const board *own)
{
    const box room = box_inset(own->plan.network.window, 16, 36);
    return fmin(largest_fit, diagram_zoom_to_fit(&own->plan.network.plan, room));
}

void board_fit(board *own)
{
    const network_drawing *network = &own->plan.network;
    own->fitted = true;
    if (own->plan.count == own->plan.chips)
        aim_camera(own, (point){network->window.x, network->window.y}, 1);
    else
        centre_on(own, box_centre(network->plan.bounds), zoom_to_fit(own));
}

void board_frame(board *own, box area, box window)
{
    own->area = area;
    own->plan.network.window = window;
    own->plan.network.origin = (point){area.x + own->offset.x, area.y + own->offset.y};
    if (own->fitted)
        board_fit(own);
}

void board_pan(board *own, double dx, double dy)
{
    const network_drawing *network = &own->plan.network;
    own->fitted = false;
    aim_camera(own, (point){network->origin.x + dx, network->origin.y + dy}, network->zoom);
}

/* How far a coordinate is past either end of a stretch, with the sign of that end. */
static double overshoot(double at, double start, double length)
{
    const double most = 60;
    return clamp(at - clamp(at, start, start + length), -most, most);
}

bool board_scroll_at_edge(board *drawing, point pointer, double now)
{
    const double margin = 14, pause = 0.2, longest_step = 0.1, speed = 16;
    gesture *doing = &drawing->doing;
    const box window = drawing->plan.network.window, room = box_inset(window, margin, margin);
    const point past = {overshoot(pointer.x, room.x, room.width),
                        overshoot(pointer.y, room.y, room.height)};
    const piece *held = plan_layout_find(&drawing->plan, doing->held.id);
    doing->has_been_in |= box_holds(room, pointer) || !held || held->shown.form != FORM_CHIP;
    if (!gesture_is_drag(doing->type) || doing->type == GESTURE_PAN || !doing->has_been_in ||
        (past.x == 0 && past.y == 0)) {
        doing->next_scroll = 0;
        return false;
    }
    if (doing->next_scroll == 0)
        doing->next_scroll = now + pause;
    const double step = speed * fmin(now - doing->next_scroll, longest_step);
    if (step * hypot(past.x, past.y) >= 1) {
        board_pan(drawing, -round(step * past.x), -round(step * past.y));
        doing->next_scroll = now;
    }
    return true;
}

void board_zoom(board *own, double factor, point about)
{
    const network_drawing *network = &own->plan.network;
    const double farthest = fmin(network->zoom, fmin(0.2, zoom_to_fit(own) / 2));
    const double zoom = clamp(network->zoom * factor, farthest, closest_zoom);
    own->fitted = false;
    aim_camera(own, point_between(about, network->origin, zoom / network->zoom), zoom);
}

void board_show(board *own, const piece *one, bool closely)
{
    if (one->shown.form == FORM_CHIP)
        return;
    const network_drawing *network = &own->plan.network;
    const point centre = box_centre(piece_box(&own->plan, one));
    if (closely && drawing_detail(network) < DETAIL_BRIEF) {
        own->fitted = false;
        centre_on(own, centre, fmax(legible_zoom, network->zoom));
        return;
    }
    const point at = drawing_point(network, centre);
    const box room = box_inset(network->window, fmin(80 * network->zoom, network->window.width / 2),
                               fmin(50 * network->zoom, network->window.height / 2));
    const point nearest = {clamp(at.x, room.x, room.x + room.width),
                           clamp(at.y, room.y, room.y + room.height)};
    if (point_distance(at, nearest) > room.height / 2)
        centre_on(own, centre, network->zoom);
    else
        board_pan(own, round(nearest.x - at.x), round(nearest.y - at.y));
    own->fitted = false;
}
