/* The geometry that symbols, items and hit tests share. */
#include "draw/item_slots.h"

#include <math.h>

enum { LARGE_PLACES = 6, MIDDLE_PLACES = 24 };
static const box tray_inside = {-53, -10, 66, 20};

bool has_tray(const throng_node_def *node)
{
    switch (node->type) {
    case THRONG_NODE_QUEUE:
    case THRONG_NODE_GATE:
    case THRONG_NODE_SEIZE:
    case THRONG_NODE_PACK:
    case THRONG_NODE_UNPACK:
    case THRONG_NODE_SPLIT:
    case THRONG_NODE_JOIN:
        return true;
    default:
        return false;
    }
}

int64_t tray_capacity(const throng_node_def *node)
{
    const bool lineless = node->type == THRONG_NODE_SPLIT || node->type == THRONG_NODE_JOIN ||
                          node->type == THRONG_NODE_UNPACK;
    return lineless ? INT64_MAX : node->capacity;
}

int64_t tray_load(const throng_node_def *node, const shown_node *held)
{
    const int64_t others = held->counts[THRONG_WORKING] + held->counts[THRONG_BLOCKED];
    return held->counts[THRONG_WAITING] + (node->type == THRONG_NODE_QUEUE ? 0 : others);
}

item_slots tray_slots(const throng_node_def *node, int64_t load)
{
    const int64_t capacity = node->servers == INT64_MAX ? 0 : tray_capacity(node);
    /* A limit that is in sight is shown place by place, whatever the load. */
    const int64_t wanted = capacity <= MIDDLE_PLACES ? capacity : load;
    const int rows = wanted <= LARGE_PLACES ? 1 : wanted <= MIDDLE_PLACES ? 2 : 3;
    const int most = rows == 1 ? LARGE_PLACES : rows == 2 ? MIDDLE_PLACES : THRONG_LISTED_IN_LINE;
    const int count = capacity < most ? (int)capacity : most;
    const int columns = (count + rows - 1) / rows;
    const double pitch =
        rows == 2 ? fmin(9, tray_inside.width / columns) : tray_inside.width * rows / most;
    box area = tray_inside;
    return (item_slots){box_cut_right(&area, pitch * columns, 0), rows, columns, count,
                        fmin(4.6, 0.44 * pitch)};
}

double station_reach(const throng_node_def *node)
{
    const item_slots places = tray_slots(node, 0);
    return places.count == 0 ? MACHINE_RADIUS
                             : (MACHINE_X + MACHINE_RADIUS - places.area.x + TRAY_WALL) / 2;
}

double station_shift(const throng_node_def *node)
{
    return has_tray(node) ? station_reach(node) - MACHINE_X - MACHINE_RADIUS : 0;
}

item_slots server_slots(const throng_node_def *node, int64_t taken)
{
    const bool unlimited = node->servers == INT64_MAX;
    const int64_t wanted = !unlimited ? node->servers : taken <= 9 ? 9 : MAX_SERVERS_SHOWN;
    if (node->type != THRONG_NODE_QUEUE || wanted > MAX_SERVERS_SHOWN || wanted < 1)
        return (item_slots){0};
    const int rows = (int)ceil(sqrt((double)wanted)), columns = ((int)wanted + rows - 1) / rows;
    const double pitch = (rows == 1 ? 2.0 : 1.9) * MACHINE_RADIUS / rows;
    return (item_slots){box_around((point){MACHINE_X, 0}, pitch * columns, pitch * rows), rows,
                        columns, (int)wanted,
                        rows == 1 ? 8 : pitch * (rows <= 3 && !unlimited ? 0.26 : 0.38)};
}

point item_slot_at(const item_slots *places, int64_t index)
{
    const int place = index < places->count ? (int)index : places->count - 1;
    const int column = place / places->rows, row = place % places->rows;
    const int rows =
        column == places->columns - 1 ? places->count - column * places->rows : places->rows;
    const box area = places->area;
    return (point){area.x + area.width * (1 - (column + 0.5) / places->columns),
                   area.y + area.height * (0.5 + (row - (rows - 1) / 2.0) / places->rows)};
}
