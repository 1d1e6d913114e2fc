/* Turns frames into a video file, through the ffmpeg program. */
#ifndef SCREEN_ENCODER_H
#define SCREEN_ENCODER_H

#include "base/draft.h"

#include <cairo.h>
#include <sys/types.h>

typedef enum { VIDEO_MP4, VIDEO_WEBM, VIDEO_GIF, VIDEO_FORMATS } video_format;

typedef struct {
    const char *path;
    video_format format;
    int width, height; /* even */
    int rate;          /* frames a second */
} video_file;

/* The fields are private. */
typedef struct {
    const char *path;
    draft file;
    pid_t process;
    int frames, log;      /* its standard input, and its standard error */
    int footage, palette; /* a GIF's, between its two passes; else -1 */
    bool broken;
} encoder;

/* By the name's extension, in any letter case. VIDEO_FORMATS if it is none of them. */
video_format video_format_of(const char *path);

/* SIGPIPE must be ignored. After a failure there is nothing to finish. */
bool encoder_start(encoder *out, const video_file *wanted, throng_error *error);
/* An RGB24 image of the file's size. False if ffmpeg has gone: encoder_finish says why. */
bool encoder_add(encoder *out, cairo_surface_t *image);
/* Waits for ffmpeg, and publishes the file unless it failed or `error` is set already. */
bool encoder_finish(encoder *out, throng_error *error);

#endif
