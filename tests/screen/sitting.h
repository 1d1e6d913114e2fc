/* A viewer at a window that is only an image. The test's thread plays the screen-control thread. A
 * wait has no limit, so an effect that never comes is a test that never ends. */
#ifndef SCREEN_SITTING_H
#define SCREEN_SITTING_H

#include "draw/easel.h"
#include "screen/painter.h"
#include "screen/status.h"
#include "support/trial.h"

#include <string.h>
#include <unistd.h>

typedef struct {
    trial run, next;
    throng_load_options load;
    screen_options options;
    atomic_int endings;
    mailbox inbox;
    console desk;
    painter artist;
} sitting;

#define AWAIT(at, condition)                                                                       \
    do                                                                                             \
        next_frame(at);                                                                            \
    while (!(condition))

static inline void next_frame(sitting *at)
{
    usleep(2000);
    assert_true(painter_refresh(&at->artist, (meter_reading){0}, seconds_now()));
}

static inline void await_status(sitting *at, const char *start)
{
    AWAIT(at, strncmp(status_of_run(&at->desk).text, start, strlen(start)) == 0);
}

static inline void count_ending(const throng_result *result, void *context)
{
    (void)result;
    ((sitting *)context)->endings++;
}

static inline throng_model *reload(const char *const *overrides, size_t count, void *context,
                                   throng_error *error)
{
    sitting *at = context;
    at->load.overrides = overrides;
    at->load.override_count = count;
    throng_model *model = throng_model_reload(at->run.model, &at->load, error);
    at->next = (trial){.model = model, .sim = model ? throng_model_sim(model) : NULL};
    return model;
}

static inline void settle(bool adopted, void *context)
{
    sitting *at = context;
    trial_end(adopted ? at->run : at->next);
    if (adopted)
        at->run = at->next;
}

/* Paused at time 0. It must stay in place. */
static inline void sit_down_to(sitting *at, trial loaded)
{
    const throng_engine engine = throng_sim_settings(loaded.sim)->engine;
    *at = (sitting){.run = loaded,
                    .load = {.kinds = throng_builtin_kinds(), .engine = engine},
                    .options = {"test", true, count_ending, reload, settle, .context = at}};
    throng_error error = {0};
    mailbox_init(&at->inbox, 0, 0);
    watched_run *run = watched_start(at->run.model, &at->options, &at->inbox, &error);
    assert_true(run && painter_make(&at->artist, &at->desk));
    console_open(&at->desk, run, true);
    assert_true(painter_resize(&at->artist, 1280, 792));
    await_status(at, "Paused at 0");
}

static inline void sit_down(sitting *at, const char *model, throng_engine engine)
{
    sit_down_to(at, trial_load(model, (trial_setup){.engine = engine}));
}

/* Leaves the last run for the caller to end. */
static inline void stand_up(sitting *at)
{
    at->run.result = console_close(&at->desk);
    painter_release(&at->artist);
    mailbox_release(&at->inbox);
}

static inline void type(sitting *at, const char *text)
{
    for (; *text; text++)
        painter_obey(&at->artist, (input){INPUT_TEXT, .text = {*text}});
}

static inline void press(sitting *at, int32_t key)
{
    painter_obey(&at->artist, (input){INPUT_KEY, .key = key, .control = key < KEY_LEFT});
}

static inline void click_at(sitting *at, point where)
{
    painter_obey(&at->artist, (input){INPUT_PRESS, where, .clicks = 1});
    painter_obey(&at->artist, (input){.type = INPUT_RELEASE, .at = where});
}

/* Looks for it with the pointer, in the drawer and the toolbar. */
static inline void click(sitting *at, const char *name)
{
    next_frame(at);
    const window_layout *layout = &at->artist.layout;
    for (int step = 0; step < 2 * 50; step++) {
        const box area = step % 2 ? layout->buttons : layout->drawer;
        const int along = step / 2;
        const point where = step % 2 ? (point){area.x + 20 * along, box_centre(area).y}
                                     : (point){area.x + 200, area.y + 15 * along};
        painter_obey(&at->artist, (input){.type = INPUT_MOVE, .at = where});
        if (at->artist.face.hovered == widget_named(name)) {
            click_at(at, where);
            return;
        }
    }
    fail_msg("no widget is called %s", name);
}

static inline void fill_in(sitting *at, const char *name, const char *text)
{
    click(at, name);
    press(at, 'a');
    press(at, KEY_BACKSPACE);
    type(at, text);
    press(at, KEY_ENTER);
}

#endif
