/* Looking at a grid from one of its sides. */
#include "kernel/viewpoint.h"

#include "kernel/sim.h"

throng_place throng_project(throng_side side, throng_place place)
{
    return side == THRONG_FROM_SOUTH  ? (throng_place){place.x, place.z, place.y}
           : side == THRONG_FROM_WEST ? (throng_place){place.y, place.z, place.x}
                                      : place;
}

throng_place throng_unproject(throng_side side, throng_place seen)
{
    return side == THRONG_FROM_WEST ? (throng_place){seen.z, seen.x, seen.y}
                                    : throng_project(side, seen);
}

bool throng_in_sight(throng_viewpoint viewpoint, throng_place place)
{
    return !viewpoint.slice || throng_project(viewpoint.side, place).z == viewpoint.slice - 1;
}

throng_place viewpoint_size(const throng_scenery *scene, throng_side side)
{
    return throng_project(side, (throng_place){scene->width, scene->height, scene->relief.depth});
}

throng_viewpoint viewpoint_within(const throng_scenery *scene, throng_viewpoint wanted)
{
    if (scene->relief.depth <= 1 || wanted.side >= THRONG_SIDES)
        return (throng_viewpoint){0};
    const int32_t planes = viewpoint_size(scene, wanted.side).z;
    wanted.slice = wanted.slice < 0 ? 0 : wanted.slice > planes ? planes : wanted.slice;
    return wanted;
}

void viewpoint_make_usual(throng_sim *sim, throng_viewpoint viewpoint, size_t ground)
{
    sim->scenery.usual_viewpoint = viewpoint;
    sim->scenery.usual_ground = ground;
}

static int32_t water_layers_at(const throng_scenery *scene, throng_place place)
{
    return scene->relief.water_layers[(size_t)place.y * (size_t)scene->width + (size_t)place.x];
}

void viewpoint_paint_land(const throng_scenery *scene, throng_keyframe *frame)
{
    const throng_viewpoint view = frame->viewpoint;
    const int32_t first = view.slice ? view.slice - 1 : 0;
    const int32_t end = view.slice ? view.slice : frame->planes;
    uint8_t *cell = frame->land;
    for (int32_t row = 0; row < frame->rows; row++)
        for (int32_t column = 0; column < frame->columns; column++) {
            throng_place seen = {column * frame->scale, row * frame->scale, first};
            int64_t land = 0;
            if (view.side == THRONG_FROM_ABOVE && !view.slice)
                land = end - water_layers_at(scene, seen);
            else
                for (; seen.z < end; seen.z++) {
                    const throng_place place = throng_unproject(view.side, seen);
                    land += place.z >= water_layers_at(scene, place);
                }
            *cell++ = (uint8_t)(land * UINT8_MAX / (end - first));
        }
}
