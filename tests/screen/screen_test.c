/* Watched runs, on SDL's dummy driver. A second thread plays the user. It waits for each effect
 * without a limit, so an effect that never comes is a test that never ends. */
#include "draw/digest.h"
#include "draw/models.h"
#include "screen/screen.h"
#include "screen/toolbar.h"
#include "support/trial.h"

#include <SDL.h>
#include <pthread.h>
#include <unistd.h>

#define AWAIT(condition)                                                                           \
    while (!(condition))                                                                           \
    usleep(1000)

typedef struct {
    trial run;
    screen_options options;
    atomic_bool dismissed;
    atomic_int endings;
    throng_keyframe *kept;
} viewing;

static void note_end(const throng_result *result, void *context)
{
    viewing *view = context;
    view->run.result = result;
    view->kept = throng_keyframe_collect(view->run.sim);
    view->endings++;
}

static void watch(viewing *view, void *(*user)(void *))
{
    view->options.title = "test";
    view->options.ended = note_end;
    view->options.context = view;
    view->options.dismissed = &view->dismissed;
    setenv("SDL_VIDEODRIVER", "dummy", true); // NOLINT(concurrency-mt-unsafe): no threads yet

    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, user, view), 0);
    throng_error error = {0};
    const throng_result *result = screen_run(view->run.model, &view->options, &error);
    if (!result)
        fail_msg("%s", error.message);
    pthread_join(thread, NULL);
    assert_int_equal(view->endings, 1);
    assert_ptr_equal(result, view->run.result);
}

static throng_progress progress_of(const viewing *view)
{
    return throng_progress_of(view->run.sim);
}

static void press(char key)
{
    SDL_PushEvent(&(SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = {key}}});
}

static void click(command order)
{
    const window_layout layout =
        window_layout_for(1024, 740, false); /* as the dummy display allows */
    const point at = box_centre(toolbar_button(&layout, order));
    for (Uint32 type = SDL_MOUSEBUTTONDOWN; type <= SDL_MOUSEBUTTONUP; type++)
        SDL_PushEvent(&(SDL_Event){.button = {.type = type,
                                              .button = SDL_BUTTON_LEFT,
                                              .x = (int)(at.x * layout.scale),
                                              .y = (int)(at.y * layout.scale)}});
}

static void *dismiss_after_the_end(void *argument)
{
    viewing *view = argument;
    AWAIT(view->endings > 0);
    view->dismissed = true;
    return NULL;
}

static void *try_every_control(void *argument)
{
    viewing *view = argument;
    const double pace = throng_sim_settings(view->run.sim)->pace;
    AWAIT(progress_of(view).state == THRONG_PACED && progress_of(view).pace == pace);
    AWAIT(progress_of(view).now > 0); /* or the first step would be through instant 0 */
    press(' ');
    AWAIT(progress_of(view).state == THRONG_PAUSED);
    for (int step = 0; step < 5; step++) {
        const throng_time before = progress_of(view).now;
        click(COMMAND_STEP);
        AWAIT(progress_of(view).now > before && progress_of(view).state == THRONG_PAUSED);
    }
    press('+');
    AWAIT(progress_of(view).pace == pace / 2);
    click(COMMAND_SLOWER);
    press('-');
    AWAIT(progress_of(view).pace == pace * 2);
    click(COMMAND_DEFAULT_SPEED);
    click(COMMAND_GO);
    AWAIT(progress_of(view).state == THRONG_PACED && progress_of(view).pace == pace);
    press('f');
    return dismiss_after_the_end(view);
}

TEST(a_viewer_and_its_controls_change_no_metric)
{
    const trial_setup setup = {THRONG_FIBERS, .set = {"run.until=200", "run.pace=10 s"}};
    viewing view = {.run = trial_load(PASTURE SHOP, setup)};
    watch(&view, try_every_control);
    const trial unwatched = trial_run(PASTURE SHOP, setup);
    assert_int_equal(view.run.result->stop, THRONG_STOP_UNTIL);
    assert_null(view.kept);
    assert_same_metrics(view.run, unwatched);
    trial_end(unwatched);
    trial_end(view.run);
}

TEST(the_kept_keyframe_is_the_one_that_an_unwatched_run_gives)
{
    const trial_setup setup = {THRONG_FIBERS, .set = {"run.until=100", "run.pace=3 ms"}};
    const throng_time moments[] = {0, 61, 99};
    for (size_t i = 0; i < sizeof moments / sizeof *moments; i++) {
        viewing view = {.run = trial_load(PASTURE SHOP, setup)};
        const throng_time at = moments[i] * throng_sim_settings(view.run.sim)->ticks_per_unit;
        throng_keyframe_book(view.run.sim, at);
        watch(&view, dismiss_after_the_end);

        const trial unwatched = trial_load(PASTURE SHOP, setup);
        throng_keyframe_book(unwatched.sim, at);
        throng_run(unwatched.sim);
        throng_keyframe *expected = throng_keyframe_collect(unwatched.sim);
        const throng_scenery *scenery = throng_scenery_of(unwatched.sim);
        assert_true(view.kept && expected);
        assert_int_equal(
            scene_changes(scene_digest_of(scenery, expected), scene_digest_of(scenery, view.kept)),
            0);
        assert_same_metrics(view.run, unwatched);

        throng_keyframe_free(expected);
        throng_keyframe_free(view.kept);
        trial_end(unwatched);
        trial_end(view.run);
    }
}

static int count_wakeups(void *count, SDL_Event *event)
{
    *(atomic_int *)count += event->type >= SDL_USEREVENT;
    return 1;
}

static atomic_int wakeups;

static void *listen_to_the_end(void *argument)
{
    AWAIT(progress_of(argument).now > 0);
    SDL_AddEventWatch(count_wakeups, &wakeups);
    return dismiss_after_the_end(argument);
}

/* On X11 each would be a request that can outlive the window. */
TEST(frames_are_not_announced_through_sdl)
{
    const trial_setup setup = {THRONG_FIBERS, .set = {"run.until=50", "run.pace=4 ms"}};
    viewing view = {.run = trial_load(PASTURE, setup)};
    watch(&view, listen_to_the_end);
    assert_int_equal(wakeups, 0);
    trial_end(view.run);
}

static void *close_while_running(void *argument)
{
    AWAIT(progress_of(argument).now > 0);
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    return NULL;
}

static void *quit_while_paused(void *argument)
{
    AWAIT(progress_of(argument).now > 0);
    press('p');
    AWAIT(progress_of(argument).state == THRONG_PAUSED);
    press('q');
    return NULL;
}

TEST(closing_the_window_interrupts_an_endless_run_on_every_engine)
{
    for (throng_engine engine = THRONG_THREADS; engine <= THRONG_FIBERS; engine++) {
        for (int paused = 0; paused < 2; paused++) {
            viewing view = {.run = trial_load(PASTURE SHOP, (trial_setup){.engine = engine})};
            watch(&view, paused ? quit_while_paused : close_while_running);
            assert_int_equal(view.run.result->stop, THRONG_STOP_INTERRUPTED);
            assert_true(trial_metric(view.run, "run.time") > 0);
            trial_end(view.run);
        }
    }
}

TEST(the_offscreen_driver_is_no_display_and_leaves_the_run_to_the_caller)
{
    setenv("SDL_VIDEODRIVER", "offscreen", true); // NOLINT(concurrency-mt-unsafe): no threads yet
    const trial run = trial_load(JAM, (trial_setup){THRONG_FIBERS, .set = {"run.until=10"}});
    throng_error error = {0};
    assert_null(screen_run(run.model, &(screen_options){.title = "test"}, &error));
    assert_int_equal(error.status, THRONG_SYSTEM_FAILURE);
    assert_contains(error.message, "cannot open a window");
    assert_int_equal(throng_run(run.sim)->stop, THRONG_STOP_UNTIL);
    trial_end(run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_viewer_and_its_controls_change_no_metric),
        cmocka_unit_test(the_kept_keyframe_is_the_one_that_an_unwatched_run_gives),
        cmocka_unit_test(frames_are_not_announced_through_sdl),
        cmocka_unit_test(closing_the_window_interrupts_an_endless_run_on_every_engine),
        cmocka_unit_test(the_offscreen_driver_is_no_display_and_leaves_the_run_to_the_caller),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
