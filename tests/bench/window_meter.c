/* Measures the window from outside, at 1920 x 1080 on an X server of its own, by watching pixels.
 *
 * usage: window_meter WHAT TIME THRONG-RUN-COMMAND...
 * It first runs without display to TIME, unless that is 0. Then it prints one figure:
 *   frames   a second, while the run goes on at its pace for up to ten seconds
 *   redraws  of the map a second, while it is dragged
 *   latency  the longest of 20 times, in ms, from starting xdotool to the panel that its key opens
 *   seconds  that the rest of the run takes at full speed */
#include "screen/layout.h"
#include "screen/meter.h"
#include "support/display.h"

#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WIDTH = 1920, HEIGHT = 1080, MAX_WORDS = 64, KEYS = 20, MOVES = 400 };

static uint64_t hash_of(const display *screen, box area)
{
    uint64_t hash = 0;
    for (int y = (int)area.y; y < area.y + area.height; y++)
        for (int x = (int)area.x; x < area.x + area.width; x++)
            hash = hash * 31 + display_pixel(screen, x, y);
    return hash;
}

static bool has_ended(int results)
{
    return poll(&(struct pollfd){results, POLLIN, 0}, 1, 0) > 0;
}

/* A change within 4 ms of the last is the same frame, caught half copied. */
static double changes_a_second(const display *screen, box area, int results, double longest)
{
    const double start = seconds_now();
    double now = start, latest = 0, changes = 0;
    for (uint64_t before = hash_of(screen, area); now < start + longest && !has_ended(results);) {
        usleep(2000);
        now = seconds_now();
        const uint64_t after = hash_of(screen, area);
        if (after != before && now > latest + 0.004) {
            changes++;
            latest = now;
        }
        before = after;
    }
    return changes / (now - start);
}

static double measure_frames(const display *screen, int results)
{
    const window_layout layout = window_layout_for(WIDTH, HEIGHT, false);
    const box dial = layout.heartbeat;
    XDOTOOL(screen, "key", "space");
    return changes_a_second(screen,
                            (box){dial.x * layout.scale, dial.y * layout.scale,
                                  dial.width * layout.scale, dial.height * layout.scale},
                            results, 10);
}

static double measure_redraws(const display *screen, int results)
{
    const char *command[6 * MOVES + 2] = {"xdotool"};
    for (int move = 0; move < MOVES; move++) {
        const char *const words[] = {"mousemove_relative",       "--",    "0",
                                     move / 20 % 2 ? "-1" : "1", "sleep", "0.008"};
        memcpy(&command[1 + 6 * move], words, sizeof words);
    }
    XDOTOOL(screen, "mousemove", "600", "500", "click", "4", "mousedown", "1", "mousemove", "600",
            "510");
    const pid_t hand = display_launch(screen, command, -1);
    const double rate = changes_a_second(screen, (box){400, 500, 600, 1}, results, 0.008 * MOVES);
    waitpid(hand, NULL, 0);
    return rate;
}

static double measure_latency(const display *screen, int results)
{
    double longest = 0;
    XDOTOOL(screen, "key", "space");
    for (int key = 0; key < KEYS && !has_ended(results); key++) {
        usleep(100000);
        const uint32_t before = display_pixel(screen, WIDTH - 2, 2);
        const double start = seconds_now();
        const pid_t hand =
            display_launch(screen, (const char *const[]){"xdotool", "key", "F1", NULL}, -1);
        while (display_pixel(screen, WIDTH - 2, 2) == before)
            usleep(500);
        longest = fmax(longest, seconds_now() - start);
        waitpid(hand, NULL, 0);
    }
    return 1000 * longest;
}

static double measure_seconds(const display *screen, int results)
{
    XDOTOOL(screen, "key", "f");
    XDOTOOL(screen, "key", "--delay", "0", "space");
    const double start = seconds_now();
    poll(&(struct pollfd){results, POLLIN, 0}, 1, -1);
    return seconds_now() - start;
}

static void prepare(display *screen, const char *time)
{
    display_attach(screen);
    XDOTOOL(screen, "windowsize", screen->window, "1920", "1080");
    while (display_pixel(screen, WIDTH - 1, HEIGHT - 1) != COLOUR_PANEL)
        usleep(10000);
    display_await_title(screen, "Paused at 0");
    if (strcmp(time, "0") == 0)
        return;
    char paused[64];
    snprintf(paused, sizeof paused, "Paused at %s", time);
    XDOTOOL(screen, "key", "n", "Tab", "type", time);
    XDOTOOL(screen, "key", "Return");
    display_await_title(screen, paused);
    XDOTOOL(screen, "key", "n");
}

int main(int count, char **words)
{
    static const struct {
        const char *name;
        double (*measure)(const display *screen, int results);
    } figures[] = {{"frames", measure_frames},
                   {"redraws", measure_redraws},
                   {"latency", measure_latency},
                   {"seconds", measure_seconds},
                   {0}};
    size_t chosen = 0;
    while (count > 3 && figures[chosen].name && strcmp(figures[chosen].name, words[1]) != 0)
        chosen++;
    int ends[2];
    if (count <= 3 || count > MAX_WORDS || !figures[chosen].name || pipe2(ends, O_CLOEXEC) != 0) {
        fputs("usage: window_meter frames|redraws|latency|seconds TIME COMMAND...\n", stderr);
        return 2;
    }
    const char *command[MAX_WORDS] = {0};
    memcpy(command, words + 3, (size_t)(count - 3) * sizeof *words);
    command[count - 3] = "--paused";

    display screen = display_open(WIDTH, HEIGHT);
    const pid_t program = display_launch(&screen, command, ends[1]);
    close(ends[1]);
    prepare(&screen, words[2]);
    printf("%.3f\n", figures[chosen].measure(&screen, ends[0]));
    kill(program, SIGKILL);
    waitpid(program, NULL, 0);
    display_close(&screen);
    return 0;
}
