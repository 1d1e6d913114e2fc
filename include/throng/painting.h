/* What is painted on the grid, by hand or with the builder's brushes: the lines of a family of keys
 * THRONG_BY_ROW, such as `food.y10-12 = 3-9, 14: 0.5`. */
#ifndef THRONG_PAINTING_H
#define THRONG_PAINTING_H

#include "throng/watch.h"

THRONG_BEGIN_API

#pragma GCC visibility push(default)

typedef enum {
    THRONG_NO_PIGMENT,
    THRONG_LAND_PIGMENT,    /* whole amounts, which fill all layers */
    THRONG_GROUND_PIGMENT,  /* any amounts, in all layers unless one is named */
    THRONG_CREATURE_PIGMENT /* whole amounts, at the surface unless a layer is named */
} throng_pigment;

/* Columns and rows, with both ends included. */
typedef struct {
    int32_t left, right, top, bottom;
} throng_rectangle;

enum { THRONG_NO_LAYER = -1, THRONG_MAX_PATCHES = 1000000 };

typedef struct {
    throng_rectangle area;
    int32_t layer;
    double amount;
    const char *key; /* of its line, in full */
} throng_patch;

/* Locations in a row, from `first` eastwards. */
typedef struct {
    throng_place first;
    int32_t length;
    double amount;
} throng_streak;

/* How the builder shows a painting and paints it. Its kind fills this in, after spreading it. */
typedef struct {
    throng_look look; /* of creatures */
    size_t ground;    /* of a ground: its index in the scenery */
    double full;      /* a usual amount, which has the last shade; 0 if only the picture can tell */
    double most;      /* at one location */
    bool takes_room;  /* no other that does may be at the same location */
    bool has_undercoat;
    throng_rectangle
        undercoat; /* where other keys may give some, which an amount of 0 takes away */
    /* Founders that are not there at time 0: how many more land at random, and where. */
    bool arrives_later;
    int64_t strays;
    throng_rectangle landing;
} throng_brushwork;

typedef struct {
    const throng_patch *patches; /* in file order */
    size_t patch_count;
    /* After throng_grid_spread: what is left on top, in the water, in the order of locations. */
    const throng_streak *streaks;
    size_t streak_count;
    throng_brushwork work;
} throng_painting;

#pragma GCC visibility pop

THRONG_END_API

#endif
