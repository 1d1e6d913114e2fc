/* A thread that reads a run's clock a few times a second, and estimates the time left. */
#include "cli/progress.h"

#include "cli/figure.h"
#include "throng/control.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum {
    BEATS_PER_SECOND = 4,
    QUIET_BEATS = BEATS_PER_SECOND,
    /* The estimate follows recent speed, because a growing population slows a run down. */
    REMEMBERED_BEATS = 5 * BEATS_PER_SECOND,
    BAR_WIDTH = 20,
    NANOSECONDS = 1000000000
};

#define WIPE_REST "\033[K"

/* False once the run has ended. */
static bool await_beat(progress_line *line)
{
    struct timespec due;
    clock_gettime(CLOCK_REALTIME, &due);
    due.tv_nsec += NANOSECONDS / BEATS_PER_SECOND;
    due.tv_sec += due.tv_nsec / NANOSECONDS;
    due.tv_nsec %= NANOSECONDS;
    while (sem_timedwait(&line->ended, &due) != 0)
        if (errno != EINTR)
            return true;
    return false;
}

static void show(const throng_sim_def *settings, throng_time now, double ticks_per_second,
                 double elapsed)
{
    const figure at = figure_of_ticks(settings, now);
    if (settings->until == THRONG_NEVER || settings->until == 0) {
        fprintf(stderr, "\rat %s, after %s; Ctrl-C stops" WIPE_REST, at.text,
                figure_of_wall(elapsed).text);
        return;
    }
    const double done = (double)now / (double)settings->until;
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i + 1 <= done * BAR_WIDTH ? '#' : '.';
    char left[sizeof(figure) + 16] = "";
    if (ticks_per_second > 0) {
        const double seconds = (double)(settings->until - now) / ticks_per_second;
        snprintf(left, sizeof left, ", about %s left", figure_of_wall(ceil(seconds)).text);
    }
    fprintf(stderr, "\r[%s] %2d%%  at %s%s" WIPE_REST, bar, (int)(100 * done), at.text, left);
}

static void *follow(void *argument)
{
    progress_line *line = argument;
    throng_time past[REMEMBERED_BEATS] = {0};
    int64_t beats = 0;
    while (await_beat(line)) {
        const throng_time now = throng_progress_of(line->sim).now;
        throng_time *oldest = &past[beats++ % REMEMBERED_BEATS];
        const int64_t span = beats < REMEMBERED_BEATS ? beats : REMEMBERED_BEATS;
        const double speed = (double)(now - *oldest) * BEATS_PER_SECOND / (double)span;
        *oldest = now;
        if (beats >= QUIET_BEATS)
            show(throng_sim_settings(line->sim), now, speed, (double)beats / BEATS_PER_SECOND);
    }
    if (beats >= QUIET_BEATS)
        fputs("\r" WIPE_REST, stderr);
    return NULL;
}

void progress_start(progress_line *line, throng_sim *sim)
{
    *line = (progress_line){.sim = sim};
    sem_init(&line->ended, 0, 0);
    line->started = isatty(STDERR_FILENO) && pthread_create(&line->thread, NULL, follow, line) == 0;
}

const char *progress_wipe(void)
{
    return isatty(STDERR_FILENO) ? "\r" WIPE_REST : "";
}

void progress_stop(progress_line *line)
{
    if (line->started) {
        sem_post(&line->ended);
        pthread_join(line->thread, NULL);
    }
    sem_destroy(&line->ended);
}
