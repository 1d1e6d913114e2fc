/* Measures the window from outside, at 1920 x 1080 on an X server of its own, by watching pixels.
 *
 * usage: window_meter WHAT TIME THRONG-RUN-COMMAND...
 * It first runs without display to TIME, unless that is 0. Then it prints one figure:
 *   frames   a second, while the run goes on at its pace for up to ten seconds
 *   redraws  of the map a second, while it is dragged
 *   latency  the longest of 20 times, in ms, from starting xdotool to the panel that its key opens
 *   seconds  that the rest of the run takes at full speed
 *
 * usage: window_meter WHAT 0 THRONG-EDIT-COMMAND...
 *   opening  the seconds from starting the builder to its verdict on the model
 *   nudges   of the symbol in the middle of the board a second, while it is dragged
 *   shoves   of all symbols a second, while they are dragged by that one
 *   idling   the ms of processor time that it uses in five seconds of being left alone */
#include "editor/drafting.h"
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

enum { BUILDER_WIDTH = 1600, BUILDER_HEIGHT = 990 }; /* as it opens */
enum { WIDTH = 1920, HEIGHT = 1080, MAX_WORDS = 64, KEYS = 20, MOVES = 400 };

typedef struct {
    display screen;
    pid_t program;
    int results; /* its standard output */
    double launched_at;
    const char *model; /* the last word of a builder's command */
} subject;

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

static double measure_frames(subject *it)
{
    const display *screen = &it->screen;
    const window_layout layout = window_layout_for(WIDTH, HEIGHT, false);
    const box dial = layout.heartbeat;
    XDOTOOL(screen, "key", "space");
    return changes_a_second(screen,
                            (box){dial.x * layout.scale, dial.y * layout.scale,
                                  dial.width * layout.scale, dial.height * layout.scale},
                            it->results, 10);
}

/* Moves the pointer by a pixel 125 times a second: `leg` times down, as many up, and so on. */
static double changes_under_hand(const subject *it, box area, int leg)
{
    const char *command[6 * MOVES + 2] = {"xdotool"};
    for (int move = 0; move < MOVES; move++) {
        const char *const words[] = {"mousemove_relative",        "--",    "0",
                                     move / leg % 2 ? "-1" : "1", "sleep", "0.008"};
        memcpy(&command[1 + 6 * move], words, sizeof words);
    }
    const pid_t hand = display_launch(&it->screen, command, -1);
    usleep(100000); /* for the hand to start */
    const double rate = changes_a_second(&it->screen, area, it->results, 0.008 * MOVES - 0.1);
    waitpid(hand, NULL, 0);
    return rate;
}

static double measure_redraws(subject *it)
{
    XDOTOOL(&it->screen, "mousemove", "600", "500", "click", "4", "mousedown", "1", "mousemove",
            "600", "510");
    return changes_under_hand(it, (box){400, 500, 600, 1}, 20);
}

static double measure_latency(subject *it)
{
    const display *screen = &it->screen;
    double longest = 0;
    XDOTOOL(screen, "key", "space");
    for (int key = 0; key < KEYS && !has_ended(it->results); key++) {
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

static double measure_seconds(subject *it)
{
    const display *screen = &it->screen;
    XDOTOOL(screen, "key", "f");
    XDOTOOL(screen, "key", "--delay", "0", "space");
    const double start = seconds_now();
    poll(&(struct pollfd){it->results, POLLIN, 0}, 1, -1);
    return seconds_now() - start;
}

static void fill_screen(const display *screen)
{
    XDOTOOL(screen, "windowsize", screen->window, "1920", "1080");
    while (display_pixel(screen, WIDTH - 1, HEIGHT - 1) != COLOUR_PANEL)
        usleep(10000);
}

/* The verdict is at the right of the status line, which is blank until then. */
static double measure_opening(subject *it)
{
    const box words = {BUILDER_WIDTH - 60, BUILDER_HEIGHT - 13, 40, 1};
    const box blank = {BUILDER_WIDTH - 60, BUILDER_HEIGHT - 2, 40, 1};
    while (display_pixel(&it->screen, (int)blank.x, (int)blank.y) != COLOUR_PANEL ||
           hash_of(&it->screen, words) == hash_of(&it->screen, blank))
        usleep(2000);
    return seconds_now() - it->launched_at;
}

static point middle_of_board(const char *model)
{
    drafting twin;
    drafting_begin(&twin, model);
    resize_to(&twin, WIDTH, HEIGHT);
    await_verdict(&twin);
    const point middle = box_centre(pixels_of_zone(&twin, ZONE_MIDDLE));
    drafting_end(&twin);
    return middle;
}

/* It is 0 unless the drag has changed the model. */
static double drag_rate(subject *it, const char *keys)
{
    const display *screen = &it->screen;
    const point grip = middle_of_board(it->model);
    measure_opening(it);
    fill_screen(screen);
    XDOTOOL(screen, "key", "f", "g", keys, "sleep", "1");
    display_point(screen, (int)grip.x, (int)grip.y);
    XDOTOOL(screen, "mousedown", "1", "mousemove_relative", "0", "10", "sleep", "0.5");
    const double rate = changes_under_hand(it, (box){grip.x - 8, grip.y, 16, MOVES + 20}, MOVES);
    XDOTOOL(screen, "mouseup", "1", "sleep", "2");
    return strchr(XDOTOOL(screen, "getwindowname", screen->window).text, '*') ? rate : 0;
}

static double measure_nudges(subject *it)
{
    return drag_rate(it, "Escape");
}

static double measure_shoves(subject *it)
{
    return drag_rate(it, "ctrl+a");
}

static double measure_idling(subject *it)
{
    measure_opening(it);
    usleep(2000000);
    const double before = processor_seconds(it->program);
    usleep(5000000);
    return 1000 * (processor_seconds(it->program) - before);
}

static void prepare_run(const display *screen, const char *time)
{
    fill_screen(screen);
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
        double (*measure)(subject *it);
        bool edits;
    } figures[] = {{"frames", measure_frames, false},
                   {"redraws", measure_redraws, false},
                   {"latency", measure_latency, false},
                   {"seconds", measure_seconds, false},
                   {"opening", measure_opening, true},
                   {"nudges", measure_nudges, true},
                   {"shoves", measure_shoves, true},
                   {"idling", measure_idling, true},
                   {0}};
    size_t chosen = 0;
    while (count > 3 && figures[chosen].name && strcmp(figures[chosen].name, words[1]) != 0)
        chosen++;
    int ends[2];
    if (count <= 3 || count > MAX_WORDS || !figures[chosen].name || pipe2(ends, O_CLOEXEC) != 0) {
        fputs("usage: window_meter WHAT TIME COMMAND...\n", stderr);
        return 2;
    }
    const char *command[MAX_WORDS] = {0};
    memcpy(command, words + 3, (size_t)(count - 3) * sizeof *words);
    command[count - 3] = figures[chosen].edits ? NULL : "--paused";

    subject it = {display_open(WIDTH, HEIGHT), .results = ends[0], .model = words[count - 1]};
    it.launched_at = seconds_now();
    it.program = display_launch(&it.screen, command, ends[1]);
    close(ends[1]);
    display_attach(&it.screen);
    if (!figures[chosen].edits)
        prepare_run(&it.screen, words[2]);
    printf("%.3f\n", figures[chosen].measure(&it));
    kill(it.program, SIGKILL);
    waitpid(it.program, NULL, 0);
    display_close(&it.screen);
    return 0;
}
