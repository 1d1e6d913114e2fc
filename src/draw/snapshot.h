/* A keyframe as a picture file, drawn as the window would draw it. It needs no display. */
#ifndef DRAW_SNAPSHOT_H
#define DRAW_SNAPSHOT_H

#include "draw/text.h"
#include "throng/watch.h"

#include <stdio.h>

typedef enum { SNAPSHOT_PNG, SNAPSHOT_SVG, SNAPSHOT_PDF, SNAPSHOT_FORMATS } snapshot_format;

/* By the name's extension, in any letter case. Without one it is PNG, and with another it is
 * SNAPSHOT_FORMATS. */
snapshot_format snapshot_format_of(const char *path);

/* On failure it sets `error`, and whatever was at `path` is still there. */
bool snapshot_write(const throng_sim *sim, const throng_keyframe *frame, const char *title,
                    const char *path, throng_error *error);

/* The same for any other figure, which fills a page of SCENE_WIDTH by SCENE_HEIGHT. */
typedef void figure_painter(pen with, const void *figure);
bool snapshot_write_figure(figure_painter *paint, const void *figure, const char *path,
                           throng_error *error);

/* A figure for print. Its size is in 96ths of an inch, and a PNG has four pixels to each. */
typedef struct {
    figure_painter *paint;
    const void *figure;
    point size;
} figure_page;

bool snapshot_write_page(figure_page page, const char *path, throng_error *error);

/* To a stream. False if memory runs out or a write fails. */
bool snapshot_put(FILE *file, const throng_sim *sim, const throng_keyframe *frame,
                  const char *title);
bool snapshot_put_page(FILE *file, figure_page page, snapshot_format format);

#endif
