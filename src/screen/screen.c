/* Starts and ends the three threads of a watched run: the main thread serves the window, the
 * screen-control thread draws, and the runner calls throng_run. */
#include "screen/screen.h"

#include "screen/window.h"

static bool is_dismissed(screen_link *link, const screen_options *options)
{
    return atomic_load(&link->quit) || (options->dismissed && atomic_load(options->dismissed));
}

const throng_result *screen_run(throng_model *model, const screen_options *options,
                                throng_error *error)
{
    window view;
    if (!window_open(&view, options->title, error))
        return NULL;
    screen_link link;
    screen_link_init(&link, view.width, view.height);
    const throng_result *result = NULL;
    screen_control *control = screen_control_start(model, options, &link, error);
    if (control) {
        while (window_serve(&view, &link) && !is_dismissed(&link, options))
            continue;
        window_hide(&view);
        result = screen_control_stop(control);
    }
    screen_link_release(&link);
    window_close(&view);
    return result;
}
