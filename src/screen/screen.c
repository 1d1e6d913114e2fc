/* A watched run as the window's content. It has three threads: the main thread serves the window,
 * the screen-control thread draws, and the runner calls throng_run. */
#include "screen/screen.h"

#include "screen/painter.h"
#include "screen/window.h"

typedef struct {
    throng_model *model;
    const screen_options *options;
    console desk;
    painter artist;
    const throng_result *result;
} viewer;

static bool enter(void *self, mailbox *inbox, throng_error *error)
{
    viewer *own = self;
    return painter_open(&own->artist, &own->desk, own->model, own->options, inbox, error);
}

static bool resize(void *self, int width, int height)
{
    return painter_resize(&((viewer *)self)->artist, width, height);
}

static void obey(void *self, const input *event)
{
    painter_obey(&((viewer *)self)->artist, *event);
}

static void ask_to_leave(void *self)
{
    ((viewer *)self)->desk.quits = true;
}

static bool refresh(void *self, meter_reading meter, double now, showing *into)
{
    painter *artist = &((viewer *)self)->artist;
    const bool drawn = painter_refresh(artist, meter, now);
    painter_show(artist, now, into);
    return drawn;
}

static bool is_done(const void *self)
{
    return ((const viewer *)self)->desk.quits;
}

static void leave(void *self, bool lacked_memory)
{
    viewer *own = self;
    if (lacked_memory)
        throng_fail(own->desk.run->sim, THRONG_SYSTEM_FAILURE, SCREEN_OUT_OF_MEMORY);
    own->result = console_close(&own->desk);
    painter_release(&own->artist);
}

const throng_result *screen_run(throng_model *model, const screen_options *options,
                                throng_error *error)
{
    viewer own = {.model = model, .options = options};
    const window_content content = {enter, resize, obey, ask_to_leave, refresh, is_done,
                                    leave, &own,   1,    NULL};
    window_show(&content, options->title, options->dismissed, error);
    return own.result;
}
