/* The real window on a real X server, worked by xdotool. The test sees the title, the pixels and
 * the results. A wait has no limit, so an effect that never comes is a test that never ends. */
#include "screen/toolbar.h"
#include "support/display.h"
#include "support/program.h"

#include <unistd.h>

#define AWAIT(condition)                                                                           \
    while (!(condition))                                                                           \
    usleep(10000)

#define DESK                                                                                       \
    "[source door]\ninterval = exponential(1)\nto = desk\n"                                        \
    "[queue desk]\nservice = exponential(0.8)\nto = out\n[sink out]\n"

enum { WIDTH = 1280, HEIGHT = 792, MOTH = 0xf4f1e8 };

static display screen;

static outcome *open_window(const char *model, const char *option, const char *value)
{
    const surroundings where = {.environment = {screen.variable, NO_MESSAGE_BUS}};
    outcome *running = START(where, "run", model_file(model), "--engine", "fibers", "--json",
                             "--paused", option, value);
    display_attach(&screen);
    display_await_title(&screen, "model.ini - Paused at 0 s");
    return running;
}

static void click(command order)
{
    const window_layout layout = window_layout_for(WIDTH, HEIGHT, false);
    const point at = box_centre(toolbar_button(&layout, order));
    display_click(&screen, (int)at.x, (int)at.y);
}

/* Their number, and their middle. */
static int pixels_of(rgb colour, box area, point *middle)
{
    int count = 0;
    point sum = {0, 0};
    for (int y = (int)area.y; y < area.y + area.height; y++) {
        for (int x = (int)area.x; x < area.x + area.width; x++) {
            if (display_pixel(&screen, x, y) != colour)
                continue;
            count++;
            sum = (point){sum.x + x, sum.y + y};
        }
    }
    if (middle && count > 0)
        *middle = (point){sum.x / count, sum.y / count};
    return count;
}

static void assert_metrics_of(const outcome *watched, const outcome *alone)
{
    assert_status(watched, 0);
    assert_true(same_metrics(report_of(watched), report_of(alone)));
}

static void type_command(const char *line)
{
    XDOTOOL(&screen, "key", "Return");
    XDOTOOL(&screen, "type", line);
    XDOTOOL(&screen, "key", "Return");
}

TEST(the_debugger_is_worked_by_its_keys_its_timeline_its_panel_and_standard_input)
{
    write_file("script", "goto 10\n");
    const surroundings where = {.input = "script",
                                .environment = {screen.variable, NO_MESSAGE_BUS}};
    outcome *running = START(where, "debug",
                             model_file("[run]\nuntil = 100\n[source in]\ninterval = 1\nto = desk\n"
                                        "[queue desk]\nservice = 2.5\nto = out\n[sink out]\n"),
                             "--view", "window");
    display_attach(&screen);
    display_await_title(&screen, "Stopped at 10 s");
    XDOTOOL(&screen, "key", "n");
    display_await_title(&screen, "Stopped after 10 s");
    XDOTOOL(&screen, "key", "period");
    display_await_title(&screen, "Stopped within 11 s");
    XDOTOOL(&screen, "key", "b", "b");
    display_await_title(&screen, "Stopped at 10 s");

    window_layout layout = window_layout_for(WIDTH, HEIGHT, true);
    window_layout_add_timeline(&layout);
    display_click(&screen, (int)layout.timeline.x + 1, (int)box_centre(layout.timeline).y);
    display_await_title(&screen, "Stopped at 0 s");
    type_command("break out.count == 3");
    XDOTOOL(&screen, "key", "space");
    display_await_title(&screen, "Stopped after 8.5 s");
    XDOTOOL(&screen, "key", "f", "space");
    display_await_title(&screen, "Ended at 100 s");
    XDOTOOL(&screen, "key", "j");
    display_await_title(&screen, "Stopped after 8.5 s");
    type_command("print in.created");
    type_command("quit");
    assert_status(program_finish(running), 0);
    assert_contains(running->out, "in.created = 8\n");
}

TEST(the_toolbar_the_keys_and_the_clipboard_steer_a_run_and_change_no_metric)
{
    outcome *running = open_window("[run]\nuntil = 400\npace = 5 ms\n" DESK, "--out", "results");
    XDOTOOL(&screen, "key", "Tab", "type", "1 min");
    XDOTOOL(&screen, "key", "Return");
    display_await_title(&screen, "Paused at 60 s");
    click(COMMAND_GO_FOR);
    display_await_title(&screen, "Paused at 120 s");
    click(COMMAND_RESET);
    display_await_title(&screen, "Paused at 0 s");

    /* The time to go for becomes the end, by way of the X server. It is pasted when the key is
     * read, so the copy must have been shown before. */
    XDOTOOL(&screen, "key", "Tab", "ctrl+c", "Return");
    display_await_title(&screen, "Paused at 60 s");
    XDOTOOL(&screen, "key", "e", "Tab", "ctrl+v", "Return");
    display_await_title(&screen, "Paused at 0 s");
    XDOTOOL(&screen, "key", "Escape", "plus", "k", "n");
    click(COMMAND_GO);
    display_await_title(&screen, "Ended at 60 s: the time is up");

    /* A later run is not reported. */
    XDOTOOL(&screen, "key", "r");
    display_await_title(&screen, "Paused at 0 s");
    XDOTOOL(&screen, "key", "q");
    const outcome *watched = program_finish(running);
    assert_metrics_of(watched,
                      RUN("run", "model.ini", "--engine", "fibers", "--json", "--until", "60"));
    assert_contains(read_file("results/metrics.csv", 1), "\"run.time\",60,s");
}

TEST(a_click_inspects_a_creature_and_the_picture_follows_the_windows_size)
{
    static const char model[] = "[run]\nuntil = 50\n[grid]\nwidth = 11\nheight = 11\n"
                                "[species moth]\ncount = 1\nenergy = 1\ncost = 1\n";
    outcome *running = open_window(model, "--set", "run.pace=1ms");
    const box map = {20, 72, 820, 612}, drawer = window_layout_for(WIDTH, HEIGHT, true).drawer;
    point moth = {0, 0};
    AWAIT(pixels_of(MOTH, map, &moth) > 1400);
    display_click(&screen, (int)moth.x, (int)moth.y);
    AWAIT(pixels_of(COLOUR_ITEM, drawer, NULL) > 0 && pixels_of(0xffffff, map, NULL) > 100);

    XDOTOOL(&screen, "key", "Escape", "c");
    for (int count = 0; count < 100 || count > 1000; count = pixels_of(MOTH, map, NULL))
        usleep(10000);

    XDOTOOL(&screen, "windowsize", screen.window, "1920", "1188");
    AWAIT(display_pixel(&screen, 1919, 1187) == COLOUR_PANEL &&
          display_pixel(&screen, 1, 1188 - TOOLBAR_HEIGHT * 3 / 2 + 1) == COLOUR_PANEL &&
          display_pixel(&screen, 1, 1188 - TOOLBAR_HEIGHT * 3 / 2 - 1) == COLOUR_PAGE);

    XDOTOOL(&screen, "key", "space");
    display_await_title(&screen, "Ended at 50 s");
    XDOTOOL(&screen, "key", "Escape", "Escape");
    const outcome *watched = program_finish(running);
    assert_metrics_of(watched, RUN("run", "model.ini", "--engine", "fibers", "--json"));
}

TEST(input_is_answered_at_full_speed_and_quitting_interrupts_the_run)
{
    outcome *running = open_window(DESK, "--workers", "1");
    XDOTOOL(&screen, "key", "f", "space");
    display_await_title(&screen, "Running");
    XDOTOOL(&screen, "key", "question");
    AWAIT(display_pixel(&screen, WIDTH - 2, 2) == COLOUR_PANEL);
    XDOTOOL(&screen, "key", "ctrl+c");
    const outcome *watched = program_finish(running);
    assert_status(watched, 130);
    assert_string_equal(text_in(report_of(watched), "stop"), "interrupted");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(the_debugger_is_worked_by_its_keys_its_timeline_its_panel_and_standard_input),
        PROGRAM_TEST(the_toolbar_the_keys_and_the_clipboard_steer_a_run_and_change_no_metric),
        PROGRAM_TEST(a_click_inspects_a_creature_and_the_picture_follows_the_windows_size),
        PROGRAM_TEST(input_is_answered_at_full_speed_and_quitting_interrupts_the_run),
    };
    screen = display_open(1920, 1200);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    display_close(&screen);
    return failures;
}
