/* Reads a video's file name, size and length, within what its encoders can do. */
#include "cli/video_options.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_SIDE = 160, MOST_SIDE = 7680, MOST_SECONDS = 86400, MOST_GIF_RATE = 50, MINUTE = 60 };

bool video_take_path(video_options *video, const char *text, throng_error *error)
{
    video->file.path = text;
    video->file.format = video_format_of(text);
    return video->file.format != VIDEO_FORMATS ||
           REFUSE(error,
                  "--video cannot tell the format of \"%.200s\"\n"
                  "  end the file's name with .mp4, .webm or .gif",
                  text);
}

/* Colour is stored for each two pixels. */
static bool is_side(long pixels)
{
    return pixels >= LEAST_SIDE && pixels <= MOST_SIDE && pixels % 2 == 0;
}

bool video_take_size(video_options *video, const char *text, throng_error *error)
{
    char *rest = NULL;
    const long width = strtol(text, &rest, 10);
    const long height = *rest == 'x' || *rest == 'X' ? strtol(rest + 1, &rest, 10) : 0;
    if (*rest || !is_side(width) || !is_side(height))
        return REFUSE(error,
                      "--video-size cannot be \"%.80s\"\n"
                      "  it takes two even numbers from %d to %d, as in 1280x720",
                      text, LEAST_SIDE, MOST_SIDE);
    video->file.width = (int)width;
    video->file.height = (int)height;
    return true;
}

bool video_take_length(video_options *video, const char *text, throng_error *error)
{
    char *unit = NULL;
    video->seconds = strtod(text, &unit);
    unit += strspn(unit, " ");
    if (strcmp(unit, "min") == 0)
        video->seconds *= MINUTE;
    else if (*unit && strcmp(unit, "s") != 0)
        video->seconds = 0;
    return (video->seconds >= 1 && video->seconds <= MOST_SECONDS) ||
           REFUSE(error,
                  "--video-length cannot be \"%.80s\"\n"
                  "  it takes from 1 to %d seconds of video, as in 20, 20s or 2min",
                  text, MOST_SECONDS);
}

bool video_settle(const options *given, throng_error *error)
{
    const video_options *video = &given->video;
    if (!video->file.path)
        return !(video->file.width || video->file.rate || video->seconds > 0) ||
               REFUSE(error, "there is no video to set up\n  add --video FILE.mp4");
    if (given->view == VIEW_WINDOW || given->view == VIEW_TERMINAL)
        return REFUSE(error, "a run cannot be watched while --video sets its pace\n"
                             "  leave out --view");
    return video->file.format != VIDEO_GIF || video->file.rate <= MOST_GIF_RATE ||
           REFUSE(error, "a GIF plays at most %d frames a second\n  lower --video-fps",
                  MOST_GIF_RATE);
}
