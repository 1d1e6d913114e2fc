/* The options that describe a video. Each is false, with `error` set, for a bad one. */
#ifndef CLI_VIDEO_OPTIONS_H
#define CLI_VIDEO_OPTIONS_H

#include "cli/options.h"

enum { VIDEO_MOST_RATE = 120 };

bool video_take_path(video_options *video, const char *text, throng_error *error);
bool video_take_size(video_options *video, const char *text, throng_error *error);
bool video_take_length(video_options *video, const char *text, throng_error *error);
/* Once all options have been read: whether they go together. */
bool video_settle(const options *given, throng_error *error);

#endif
