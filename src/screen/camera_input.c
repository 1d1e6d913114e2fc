/* Steers whichever of the two views was touched last. */
#include "screen/camera_input.h"

#include "base/compare.h"

#include <math.h>

/* In units of drawing. A press that moves less than `steady_hand` is a click. */
static const double steady_hand = 4, key_step = 60;
static const double zoom_for_a_turn = 1.25;
/* The share of the view, each way from its middle, in which a followed item moves freely; and the
 * share of what it is beyond that which the camera makes up in a frame. */
static const double leash = 0.25, eagerness = 0.12;

static scene_part part_of(const console *desk)
{
    return desk->on_network ? SCENE_NETWORK : SCENE_MAP;
}

static bool is_steerable(const console *desk)
{
    return desk->keyframe && scene_box(desk->run->picture, part_of(desk)).width > 0;
}

static void pan(console *desk, point by)
{
    if (!is_steerable(desk))
        return;
    if (desk->on_network)
        network_view_pan(scene_network(desk->run->picture), by.x, by.y);
    else
        grid_view_pan(scene_grid(desk->run->picture), by);
    desk->outdated |= part_of(desk);
}

void camera_zoom(console *desk, double factor, const point *about)
{
    scene *picture = desk->run->picture;
    if (!is_steerable(desk))
        return;
    if (desk->on_network)
        network_view_zoom(scene_network(picture), factor,
                          about ? *about : box_centre(scene_box(picture, SCENE_NETWORK)));
    else
        grid_view_zoom(scene_grid(picture), about ? *about : box_centre(scene_grid(picture)->area),
                       factor);
    desk->outdated |= part_of(desk);
}

void camera_fit(console *desk)
{
    scene *picture = desk->run->picture;
    if (scene_network(picture))
        network_view_fit(scene_network(picture));
    if (scene_grid(picture) && desk->keyframe)
        grid_view_fit(scene_grid(picture), desk->keyframe);
    desk->outdated |= SCENE_MAP | SCENE_NETWORK;
}

static double beyond(double off, double slack)
{
    return off - clamp(off, -slack, slack);
}

void camera_follow(console *desk)
{
    network_view *network = scene_network(desk->run->picture);
    point at;
    if (!desk->follows || !network || !network_view_marked_at(network, &at))
        return;
    const box area = scene_box(desk->run->picture, SCENE_NETWORK);
    const point off = {beyond(box_centre(area).x - at.x, leash * area.width),
                       beyond(box_centre(area).y - at.y, leash * area.height)};
    if (hypot(off.x, off.y) < 4)
        return;
    network_view_pan(network, eagerness * off.x, eagerness * off.y);
    desk->outdated |= SCENE_NETWORK;
}

static throng_target target_of(network_hit hit)
{
    const throng_role role = hit.type == HIT_ITEM     ? THRONG_ROLE_ITEM
                             : hit.type == HIT_SERVER ? THRONG_ROLE_SERVER
                             : hit.type == HIT_NODE   ? THRONG_ROLE_NODE
                                                      : THRONG_ROLE_NONE;
    return (throng_target){role, .key = hit.item, .node = hit.node, .server = hit.server};
}

static void pick(console *desk, point at)
{
    scene *picture = desk->run->picture;
    throng_target target;
    if (desk->on_network) {
        const network_hit hit = network_view_hit(scene_network(picture), at);
        if (hit.type == HIT_GROUP)
            network_view_fold(scene_network(picture), hit.group, false);
        target = target_of(hit);
    } else {
        target = grid_view_target(scene_grid(picture), desk->keyframe, at);
        target.key = console_report(desk) ? console_report(desk)->key : 0;
    }
    console_inspect(desk, target);
    if (target.role != THRONG_ROLE_NONE)
        desk->open = PANEL_INSPECTOR;
}

static bool touch(console *desk, point at)
{
    const bool on_network = box_holds(scene_box(desk->run->picture, SCENE_NETWORK), at);
    if (!on_network && !box_holds(scene_box(desk->run->picture, SCENE_MAP), at))
        return false;
    desk->on_network = on_network;
    return is_steerable(desk) && !console_is_dark(desk);
}

static bool obey_arrow(console *desk, int32_t key)
{
    const point by = {key_step * ((key == KEY_LEFT) - (key == KEY_RIGHT)),
                      key_step * ((key == KEY_UP) - (key == KEY_DOWN))};
    if (by.x == 0 && by.y == 0)
        return false;
    pan(desk, by);
    return true;
}

bool camera_obey(console *desk, camera_grip *grip, const input *event)
{
    const point moved = {event->at.x - grip->last.x, event->at.y - grip->last.y};
    switch (event->type) {
    case INPUT_PRESS:
        *grip = (camera_grip){.held = touch(desk, event->at), .last = event->at};
        return grip->held;
    case INPUT_MOVE:
        grip->dragged |= grip->held && hypot(moved.x, moved.y) > steady_hand;
        if (grip->dragged) {
            pan(desk, moved);
            grip->last = event->at;
        }
        return grip->dragged;
    case INPUT_RELEASE:
        if (grip->held && !grip->dragged && is_steerable(desk))
            pick(desk, event->at);
        *grip = (camera_grip){0};
        return true;
    case INPUT_WHEEL:
        if (touch(desk, event->at))
            camera_zoom(desk, pow(zoom_for_a_turn, event->turns), &event->at);
        return true;
    default:
        return event->type == INPUT_KEY && obey_arrow(desk, event->key);
    }
}
