/* A thread that reads a run's clock a few times a second, and estimates the time left. */
#include "cli/progress.h"

#include "base/wall_clock.h"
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
    BEATS_IN_A_LOG = 60 * BEATS_PER_SECOND,
    BAR_WIDTH = 20
};

#define WIPE_REST "\033[K"

/* False once the run has ended. */
static bool await_beat(progress_line *line)
{
    const struct timespec due = calendar_deadline(WALL_SECOND / BEATS_PER_SECOND);
    while (sem_timedwait(&line->ended, &due) != 0)
        if (errno != EINTR)
            return true;
    return false;
}

static void show_bar(double done)
{
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i + 1 <= done * BAR_WIDTH ? '#' : '.';
    fprintf(stderr, "[%s] %2d%%  ", bar, (int)(100 * done));
}

static void show_time_left(double left, double per_second)
{
    if (per_second > 0)
        fprintf(stderr, ", about %s left", figure_of_wall(ceil(left / per_second)).text);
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
    fputc('\r', stderr);
    show_bar(done);
    fprintf(stderr, "at %s", at.text);
    show_time_left((double)(settings->until - now), ticks_per_second);
    fputs(WIPE_REST, stderr);
}

void progress_count(run_counter *counter, double done, double in_all)
{
    const bool in_place = isatty(STDERR_FILENO);
    const wall_time now = wall_now();
    const wall_time last = counter->shown_at ? counter->shown_at : counter->began;
    const wall_time beats = counter->shown_at ? 1 : QUIET_BEATS;
    if (now - last < (in_place ? beats : BEATS_IN_A_LOG) * (WALL_SECOND / BEATS_PER_SECOND))
        return;
    counter->shown_at = now;
    in_all = fmax(in_all, ceil(done));
    fputs(in_place ? "\r" : "", stderr);
    show_bar(done / in_all);
    fprintf(stderr, "%s of %s runs", figure_of(floor(done)).text, figure_of(in_all).text);
    show_time_left(in_all - done,
                   (done - counter->from) * WALL_SECOND / (double)(now - counter->began));
    fputs(in_place ? WIPE_REST : "\n", stderr);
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
