/* Starts ffmpeg without a shell and pipes raw frames to it. It has a process group of its own, so
 * that Ctrl-C does not reach it: it ends when its input does, and leaves a whole file. */
#include "screen/encoder.h"

#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_WORDS = 64, PIPE_BYTES = 1 << 20, OPTIONS_SIZE = 512, QUOTED_LOG = 300 };
enum { SIGNAL_CAUGHT = 255 }; /* ffmpeg's status after SIGTERM or SIGXCPU */

/* cairo's pixels are words of the machine. */
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define PIXELS "bgr0"
#else
#define PIXELS "0rgb"
#endif

/* Players take large frames to be BT.709, and ffmpeg would convert them as BT.601. */
#define HD_COLOURS                                                                                 \
    "-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 "  \
    "-color_trc iec61966-2-1 "

/* A GIF is small only if all frames share a palette, which is known only after the last. So its
 * first pass keeps them without loss on descriptor 3, and puts the palette on 4. */
enum { FOOTAGE = 3, PALETTE = 4 };
static const char GIF_SECOND_PASS[] = "-f nut -i /dev/fd/3 -f png_pipe -i /dev/fd/4 -lavfi "
                                      "paletteuse=dither=none:diff_mode=rectangle -f gif";

static const struct {
    const char *extension, *options;
} FORMATS[VIDEO_FORMATS] = {
    [VIDEO_MP4] = {".mp4",
                   HD_COLOURS "-c:v libx264 -preset veryfast -crf 20 -movflags +faststart -f mp4"},
    [VIDEO_WEBM] =
        {".webm", HD_COLOURS
         "-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -row-mt 1 -crf 28 -b:v 0 -f webm"},
    [VIDEO_GIF] = {".gif", "-c:v libx264rgb -preset ultrafast -qp 0 -f nut pipe:3 "
                           "-vf palettegen -c:v png -f image2pipe pipe:4"},
};

video_format video_format_of(const char *path)
{
    video_format format = 0;
    while (format < VIDEO_FORMATS && !path_has_extension(path, FORMATS[format].extension))
        format++;
    return format;
}

/* Like the next three, returns an errno, or 0. */
static int spawn(encoder *out, char *const *words, int input)
{
    const int sources[] = {[STDIN_FILENO] = input,
                           [STDOUT_FILENO] = out->log,
                           [STDERR_FILENO] = out->log,
                           [FOOTAGE] = out->footage,
                           [PALETTE] = out->palette};
    posix_spawn_file_actions_t streams;
    int reason = posix_spawn_file_actions_init(&streams);
    if (reason)
        return reason;
    for (int target = 0; target <= PALETTE && !reason; target++)
        if (sources[target] >= 0)
            reason = posix_spawn_file_actions_adddup2(&streams, sources[target], target);
    posix_spawnattr_t traits;
    posix_spawnattr_init(&traits);
    posix_spawnattr_setflags(&traits, POSIX_SPAWN_SETPGROUP);
    if (!reason)
        reason = posix_spawnp(&out->process, words[0], &streams, &traits, words, environ);
    posix_spawnattr_destroy(&traits);
    posix_spawn_file_actions_destroy(&streams);
    return reason;
}

/* Only our own words are split. The user's path is one word, which "file:" keeps from being an
 * option or a protocol. */
static int launch(encoder *out, const char *options, bool is_last_pass, int input)
{
    char line[2 * OPTIONS_SIZE];
    snprintf(line, sizeof line, "ffmpeg -nostdin -loglevel error -xerror -y %s", options);
    char *words[MOST_WORDS] = {0};
    size_t count = 0;
    for (char *rest = line; rest;)
        words[count++] = strsep(&rest, " ");
    if (is_last_pass && asprintf(&words[count], "file:%s", out->file.path) < 0)
        return ENOMEM;
    const int reason = spawn(out, words, input);
    free(words[count]);
    return reason;
}

/* A file without a name, on a descriptor above those that ffmpeg is given. */
static int open_scratch(int *descriptor)
{
    FILE *file = tmpfile();
    if (!file)
        return errno;
    *descriptor = fcntl(fileno(file), F_DUPFD_CLOEXEC, PALETTE + 1);
    const int reason = *descriptor < 0 ? errno : 0;
    fclose(file);
    return reason;
}

static int connect_ffmpeg(encoder *out, const video_file *wanted)
{
    const bool is_gif = wanted->format == VIDEO_GIF;
    int reason = 0;
    if (is_gif &&
        ((reason = open_scratch(&out->footage)) || (reason = open_scratch(&out->palette))))
        return reason;
    int ends[2];
    if ((out->log = memfd_create("ffmpeg-log", MFD_CLOEXEC)) < 0 || pipe2(ends, O_CLOEXEC) != 0)
        return errno;
    out->frames = ends[1];
    fcntl(out->frames, F_SETPIPE_SZ, PIPE_BYTES);
    char options[OPTIONS_SIZE];
    snprintf(options, sizeof options,
             "-f rawvideo -pixel_format " PIXELS " -video_size %dx%d -framerate %d -i pipe:0 "
             "-fflags +bitexact %s",
             wanted->width, wanted->height, wanted->rate, FORMATS[wanted->format].options);
    reason = launch(out, options, !is_gif, ends[0]);
    close(ends[0]);
    return reason;
}

static void close_if_open(int *descriptor)
{
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

static void release(encoder *out)
{
    close_if_open(&out->frames);
    close_if_open(&out->log);
    close_if_open(&out->footage);
    close_if_open(&out->palette);
    draft_discard(&out->file);
}

static bool refuse_start(int reason, throng_error *error)
{
    char cause[128];
    return throng_error_set(
        error, THRONG_SYSTEM_FAILURE,
        "throng: --video needs the program ffmpeg, which cannot be started: %s\n"
        "  %s",
        strerror_r(reason, cause, sizeof cause),
        reason == ENOENT || reason == EACCES
            ? "install it, as with `apt install ffmpeg`, and have it on PATH"
            : "free some memory or processes, and try again");
}

bool encoder_start(encoder *out, const video_file *wanted, throng_error *error)
{
    *out = (encoder){.path = wanted->path, .frames = -1, .log = -1, .footage = -1, .palette = -1};
    int reason = draft_replace(&out->file, wanted->path);
    if (reason)
        return draft_refuse(error, "the video", wanted->path, reason);
    if (!(reason = connect_ffmpeg(out, wanted)))
        return true;
    release(out);
    return refuse_start(reason, error);
}

bool encoder_add(encoder *out, cairo_surface_t *image)
{
    cairo_surface_flush(image);
    const unsigned char *bytes = cairo_image_surface_get_data(image);
    size_t left = (size_t)cairo_image_surface_get_stride(image) *
                  (size_t)cairo_image_surface_get_height(image);
    while (left && !out->broken) {
        const ssize_t written = write(out->frames, bytes, left);
        if (written > 0) {
            bytes += written;
            left -= (size_t)written;
        }
        out->broken = written < 0 && errno != EINTR;
    }
    return !out->broken;
}

static bool refuse_ending(const encoder *out, int status, throng_error *error)
{
    char said[QUOTED_LOG + 1] = "";
    if (pread(out->log, said, QUOTED_LOG, 0) > 0)
        said[strcspn(said, "\r\n")] = '\0';
    char ending[64] = "stopped reading frames";
    if (WIFSIGNALED(status))
        snprintf(ending, sizeof ending, "was killed by signal %d", WTERMSIG(status));
    else if (WEXITSTATUS(status) == SIGNAL_CAUGHT)
        snprintf(ending, sizeof ending, "was stopped by a signal, as at the limit on CPU time");
    else if (WEXITSTATUS(status))
        snprintf(ending, sizeof ending, "failed with status %d", WEXITSTATUS(status));
    return throng_error_set(
        error, THRONG_SYSTEM_FAILURE,
        "throng: cannot write the video %.400s: ffmpeg %s%s%s\n"
        "  check the room on the disk, `ulimit -a`, and that ffmpeg can encode this format",
        out->path, ending, *said ? ": " : "", said);
}

static bool await_ffmpeg(const encoder *out, throng_error *error)
{
    int status = 0;
    while (waitpid(out->process, &status, 0) < 0 && errno == EINTR)
        continue;
    return (status == 0 && !out->broken) || refuse_ending(out, status, error);
}

static bool pass_again(encoder *out, throng_error *error)
{
    const int reason = launch(out, GIF_SECOND_PASS, true, -1);
    return reason ? refuse_start(reason, error) : await_ffmpeg(out, error);
}

bool encoder_finish(encoder *out, throng_error *error)
{
    close_if_open(&out->frames);
    const bool encoded =
        await_ffmpeg(out, error) && !error->status && (out->footage < 0 || pass_again(out, error));
    const int reason = encoded ? draft_publish(&out->file) : 0;
    release(out);
    return encoded && (!reason || draft_refuse(error, "the video", out->path, reason));
}
