/* The pointer and the arrow keys on the map and the network: they pan, zoom and pick. */
#ifndef SCREEN_CAMERA_INPUT_H
#define SCREEN_CAMERA_INPUT_H

#include "screen/console.h"

/* Start with it zeroed. */
typedef struct {
    bool held, dragged;
    point last;
} camera_grip;

/* For an input that no widget took. Returns whether it meant anything here. */
bool camera_obey(console *desk, camera_grip *grip, const input *event);

/* About a point, or about the middle if that is NULL. */
void camera_zoom(console *desk, double factor, const point *about);
void camera_fit(console *desk);
/* After the network has been drawn: moves its camera on towards a followed item. */
void camera_follow(console *desk);

#endif
