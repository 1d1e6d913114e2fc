/* The pointer and the arrow keys on the map and the network: they pan, zoom and pick. */
#ifndef SCREEN_STAGE_H
#define SCREEN_STAGE_H

#include "screen/console.h"

/* Start with it zeroed. */
typedef struct {
    bool held, dragged;
    point last;
} stage_grip;

/* For an input that no widget took. Returns whether it meant anything here. */
bool stage_obey(console *desk, stage_grip *grip, const input *event);

/* About a point, or about the middle if that is NULL. */
void stage_zoom(console *desk, double factor, const point *about);
void stage_fit(console *desk);
/* After the network has been drawn: moves its camera on towards a followed item. */
void stage_follow(console *desk);

#endif
