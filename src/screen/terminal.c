/* The caller's thread reads keys and draws keyframes, while another runs the model. Ctrl-Z is held
 * back in all threads until the terminal has been restored. */
#include "screen/terminal.h"

#include "screen/char_scene.h"
#include "screen/command.h"
#include "screen/meter.h"
#include "screen/runner.h"
#include "screen/viewpoint_commands.h"

#include <ctype.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_KEYS = 32, TRANSCRIPT_ROWS = 60 };

/* Seconds. A picture that is dear to make is followed by a rest of so many times its cost. */
static const double frame_period = 1.0 / 20, key_period = 0.02, rest_per_cost = 10;

typedef struct {
    throng_sim *sim;
    const char *title;
    tty *screen;
    page pages[2];
    const page *shown; /* one of those, or NULL if the screen may show anything */
    throng_keyframe *frame;
    throng_focus focus;
    bool awaited;
    double next_ask;
} terminal_view;

static bool wants_colour(void)
{
    const char *refusal = getenv("NO_COLOR");
    return !refusal || !*refusal;
}

static void draw(terminal_view *view, throng_progress progress)
{
    page *next = &view->pages[view->shown == &view->pages[0]];
    int columns = 0, rows = 0;
    tty_measure(view->screen, &columns, &rows);
    page_clear(next, columns, rows);
    char_scene_draw(next, view->sim, view->title, view->frame, progress);
    size_t length = 0;
    char *text = page_changes(next, view->shown, &length);
    if (!text) {
        throng_out_of_memory(view->sim);
        return;
    }
    tty_write(view->screen, text, length);
    free(text);
    view->shown = next;
}

static void refresh(terminal_view *view)
{
    const double start = seconds_now();
    throng_keyframe *fresh = throng_keyframe_take(view->sim);
    if (fresh) {
        throng_keyframe_free(view->frame);
        view->frame = fresh;
        view->awaited = false;
        draw(view, throng_progress_of(view->sim));
        view->next_ask = start + fmax(frame_period, rest_per_cost * (seconds_now() - start));
    } else if (!view->awaited && start >= view->next_ask) {
        view->awaited = true;
        throng_keyframe_ask(view->sim);
    }
}

static sigset_t only(int number)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, number);
    return set;
}

static bool take_signal(int number)
{
    const sigset_t set = only(number);
    return sigtimedwait(&set, NULL, &(struct timespec){0}) == number;
}

/* The run is paused meanwhile, or `realtime` would find itself late. */
static void suspend(terminal_view *view)
{
    const bool was_paused = throng_progress_of(view->sim).state == THRONG_PAUSED;
    const sigset_t stop = only(SIGTSTP);
    throng_pause(view->sim);
    tty_give_back(view->screen);
    raise(SIGTSTP);
    pthread_sigmask(SIG_UNBLOCK, &stop, NULL);
    pthread_sigmask(SIG_BLOCK, &stop, NULL);
    if (!was_paused)
        throng_resume(view->sim);
}

/* False if the viewer has had enough. */
static bool serve(terminal_view *view)
{
    char keys[MOST_KEYS];
    const size_t count = tty_read_keys(view->screen, keys, sizeof keys, key_period);
    for (size_t i = 0; i < count; i++) {
        const command order = command_for_key(tolower((unsigned char)keys[i]));
        if (order == COMMAND_QUIT)
            return false;
        command_obey(order, view->sim);
        if (command_turns(order)) {
            view->focus.viewpoint =
                viewpoint_after(throng_scenery_of(view->sim), view->focus.viewpoint, order);
            throng_set_focus(view->sim, &view->focus);
        }
    }
    const bool stopped = take_signal(SIGTSTP);
    if (stopped)
        suspend(view);
    if (take_signal(SIGCONT) || stopped) {
        tty_take(view->screen);
        view->shown = NULL;
    }
    /* The answer to a key does not wait for the model. */
    if (view->frame && (count || !view->shown))
        draw(view, throng_progress_of(view->sim));
    refresh(view);
    return true;
}

static const throng_result *watch(terminal_view *view, const atomic_bool *dismissed,
                                  throng_error *error)
{
    runner model;
    view->focus = throng_usual_focus(view->sim);
    tty_take(view->screen);
    throng_set_pace(view->sim, throng_sim_settings(view->sim)->pace);
    throng_keyframe_ask(view->sim);
    const bool started = runner_start(&model, view->sim, error);
    while (started && !runner_has_ended(&model) && !atomic_load(dismissed) && serve(view))
        continue;
    tty_give_back(view->screen);
    if (!started)
        return NULL;
    throng_interrupt(view->sim);
    return runner_join(&model);
}

const throng_result *terminal_run(throng_sim *sim, const char *title, tty *screen,
                                  const atomic_bool *dismissed, throng_error *error)
{
    terminal_view view = {.sim = sim, .title = title, .screen = screen, .awaited = true};
    for (size_t i = 0; i < COUNT_OF(view.pages); i++)
        view.pages[i] = (page){.coloured = wants_colour(), .live = true};

    sigset_t held = only(SIGTSTP), before;
    sigaddset(&held, SIGCONT);
    pthread_sigmask(SIG_BLOCK, &held, &before);
    const throng_result *result = watch(&view, dismissed, error);
    pthread_sigmask(SIG_SETMASK, &before, NULL);

    for (size_t i = 0; i < COUNT_OF(view.pages); i++)
        page_release(&view.pages[i]);
    throng_keyframe_free(view.frame);
    return result;
}

bool terminal_print(throng_sim *sim, const char *title, FILE *stream)
{
    tty screen;
    const bool is_terminal = tty_find(&screen) && screen.out == fileno(stream);
    page sheet = {.coloured = is_terminal && wants_colour()};
    int columns = 0, rows = 0;
    screen.out = fileno(stream);
    tty_measure(&screen, &columns, &rows);
    page_clear(&sheet, columns, is_terminal ? rows : TRANSCRIPT_ROWS);

    throng_keyframe *frame = throng_keyframe_make(sim);
    if (!frame)
        return false;
    char_scene_draw(&sheet, sim, title, frame, (throng_progress){.state = THRONG_ENDED});
    size_t length = 0;
    char *text = page_transcript(&sheet, &length);
    const bool printed = text != NULL;
    if (printed)
        fwrite(text, 1, length, stream);
    free(text);
    page_release(&sheet);
    throng_keyframe_free(frame);
    return printed;
}
