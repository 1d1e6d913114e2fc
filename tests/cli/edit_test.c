/* `throng edit` on a real X server, worked by xdotool. A builder without a window goes through the
 * same motions, to tell where things are drawn and what the window must come to show. A wait has no
 * limit. */
#include "editor/drafting.h"
#include "support/display.h"
#include "support/program.h"

#include <signal.h>

enum { WIDTH = 1600, HEIGHT = 990 };

static display screen;
static drafting twin;

static outcome *open_builder(const char *model, const char *title)
{
    const surroundings where = {.environment = {screen.variable, NO_MESSAGE_BUS}};
    outcome *running = START(where, "edit", model);
    display_attach(&screen);
    display_await_title(&screen, title);
    return running;
}

static bool shows_as_twin(zone which)
{
    const box area = pixels_of_zone(&twin, which);
    cairo_surface_t *image = twin.latest.shown.image;
    for (int y = (int)area.y; y < area.y + area.height; y++) {
        const uint32_t *row = (const void *)(cairo_image_surface_get_data(image) +
                                             (ptrdiff_t)y * cairo_image_surface_get_stride(image));
        for (int x = (int)area.x; x < area.x + area.width; x++)
            if (display_pixel(&screen, x, y) != (row[x] & 0xffffff))
                return false;
    }
    return true;
}

static void await_twin(void)
{
    await_verdict(&twin);
    AWAIT_FRAME(&twin, shows_as_twin(ZONE_MIDDLE) && shows_as_twin(ZONE_INPUTS));
}

static void move_pointer(point to)
{
    display_point(&screen, (int)to.x, (int)to.y);
}

static void both_click(point at)
{
    click_at(&twin, at);
    display_click(&screen, (int)at.x, (int)at.y);
    await_twin();
}

static void both_drag(point from, point to)
{
    drag_from(&twin, from, to);
    move_pointer(from);
    XDOTOOL(&screen, "mousedown", "1");
    move_pointer(point_between(from, to, 0.5));
    move_pointer(to);
    XDOTOOL(&screen, "mouseup", "1");
    await_twin();
}

/* The tip of the arrow that links: the last spot of its colour beside a symbol. */
static point arrow_of(point symbol)
{
    for (int x = (int)symbol.x + 120; x > symbol.x; x--)
        for (int y = (int)symbol.y - 12; y < symbol.y + 12; y++)
            if (display_pixel(&screen, x, y) == COLOUR_ACCENT)
                return (point){x - 3, y};
    fail_msg("the symbol has no arrow");
    return symbol;
}

/* In the field that shows those words. */
static void both_enter(const char *words, const char *value)
{
    both_click(place_in(&twin, ZONE_INPUTS, words));
    press(&twin, 'a');
    type(&twin, value);
    press(&twin, KEY_ENTER);
    XDOTOOL(&screen, "key", "ctrl+a", "type", value);
    XDOTOOL(&screen, "key", "Return");
    await_twin();
}

TEST(a_two_server_queue_that_is_drawn_from_nothing_waits_as_erlang_c_says)
{
    outcome *running = open_builder(NULL, "Start - throng");
    drafting_begin(&twin, NULL);
    resize_to(&twin, WIDTH, HEIGHT);
    both_click(place_of(&twin, "New queue network"));

    const point middle = box_centre(pixels_of_zone(&twin, ZONE_MIDDLE));
    const point queue = {round(middle.x), round(middle.y)};
    const point source = {queue.x - 220, queue.y}, sink = {queue.x + 220, queue.y};
    both_drag(place_in(&twin, ZONE_PALETTE, "source"), source);
    both_drag(place_in(&twin, ZONE_PALETTE, "queue"), queue);
    both_drag(place_in(&twin, ZONE_PALETTE, "sink"), sink);
    both_drag(arrow_of(source), queue);
    both_drag(arrow_of(queue), sink);
    both_click(queue);
    both_enter("1", "2");
    both_enter("exponential(6)", "exponential(15)");

    XDOTOOL(&screen, "key", "F5", "f");
    display_await_title(&screen, "untitled.ini* - Ended at 480 min");
    XDOTOOL(&screen, "key", "F5", "ctrl+s", "type", "bank");
    XDOTOOL(&screen, "key", "Return");
    display_await_title(&screen, "bank.ini - Editing");
    XDOTOOL(&screen, "key", "ctrl+q");
    assert_status(program_finish(running), 0);
    drafting_end(&twin);

    /* A source's interval begins as exponential(10). The tolerances are five standard errors. */
    const double service = 15, load = service / 10, busy = load / 2;
    const double delayed = 2 * busy * busy / (1 + busy);
    const json_t *report =
        report_of(RUN("run", "bank.ini", "--engine", "fibers", "--until", "4e6", "--json"));
    assert_close(metric_in(report, "queue1.wait.mean"), delayed * service / (2 - load), 1.2);
    assert_close(metric_in(report, "queue1.utilization"), busy, 0.009);
}

/* Its end changes from 10 to 107. */
static outcome *open_and_change(void)
{
    outcome *running = open_builder(model_file("[run]\nuntil = 10\n"), "model.ini - Editing");
    XDOTOOL(&screen, "key", "ctrl+4");
    display_click(&screen, WIDTH / 2, 120);
    XDOTOOL(&screen, "key", "End", "7", "Up");
    display_await_title(&screen, "model.ini* - Editing");
    return running;
}

static void assert_change_is_offered(void)
{
    assert_string_equal(read_file("model.ini", 1), "[run]\nuntil = 10\n");
    outcome *running = open_builder(NULL, "Restore unsaved work?");
    XDOTOOL(&screen, "key", "Return");
    display_await_title(&screen, "model.ini* - Editing");
    XDOTOOL(&screen, "key", "ctrl+s", "ctrl+q");
    assert_status(program_finish(running), 0);
    assert_string_equal(read_file("model.ini", 1), "[run]\nuntil = 107\n");
}

TEST(after_a_kill_the_next_start_offers_the_unsaved_work)
{
    outcome *running = open_and_change();
    while (!*output_of("find state -name work >said 2>/dev/null || true"))
        usleep(10000);
    kill(running->id, SIGKILL);
    assert_status(program_finish(running), -SIGKILL);
    assert_change_is_offered();
}

TEST(ctrl_c_asks_about_unsaved_work_and_a_second_leaves_it_for_the_next_start)
{
    outcome *running = open_and_change();
    kill(running->id, SIGINT);
    display_await_title(&screen, "Save your changes?");
    XDOTOOL(&screen, "key", "Escape");
    display_await_title(&screen, "model.ini* - Editing");
    kill(running->id, SIGINT);
    display_await_title(&screen, "Save your changes?");
    kill(running->id, SIGINT);
    assert_status(program_finish(running), 130);
    assert_contains(running->err, "the unsaved work is kept");
    assert_change_is_offered();

    running = open_builder(NULL, "Start - throng");
    kill(running->id, SIGINT);
    assert_status(program_finish(running), 130);
    assert_string_equal(running->err, "");
}

TEST(without_a_display_it_says_so)
{
    const outcome *run = RUN("edit", model_file("[run]\n"));
    assert_status(run, THRONG_SYSTEM_FAILURE);
    assert_contains(run->err, "the builder needs a display: check DISPLAY");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(after_a_kill_the_next_start_offers_the_unsaved_work),
        PROGRAM_TEST(ctrl_c_asks_about_unsaved_work_and_a_second_leaves_it_for_the_next_start),
        PROGRAM_TEST(without_a_display_it_says_so),
        PROGRAM_TEST(a_two_server_queue_that_is_drawn_from_nothing_waits_as_erlang_c_says),
    };
    screen = display_open(1920, 1200);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    display_close(&screen);
    return failures;
}
