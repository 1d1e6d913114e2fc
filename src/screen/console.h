/* The watched run and all that the viewer has chosen about it. The choices outlast a reset. It
 * belongs to the screen-control thread. */
#ifndef SCREEN_CONSOLE_H
#define SCREEN_CONSOLE_H

#include "screen/command.h"
#include "screen/debug_link.h"
#include "screen/preview.h"

typedef enum {
    PANEL_NONE,
    PANEL_INSPECTOR,
    PANEL_PLOTS,
    PANEL_VIEW,
    PANEL_SETTINGS,
    PANEL_LANES,
    PANEL_DEBUGGER,
    PANEL_HELP
} panel;

typedef struct {
    watched_run *run, *next; /* the second is loading, after a reset */
    uint64_t runs;           /* grows with each reset */
    override_list limits, wanted_limits;
    bool wants_reset, quits;
    bool may_quit; /* Esc has been pressed once, and nothing since */

    /* As of console_advance. */
    throng_progress progress;
    const throng_result *result; /* once the end has been shown */
    const throng_keyframe *keyframe;
    uint64_t keyframes;     /* grows whenever that is another */
    uint64_t played, taken; /* the player's counts of keyframes */
    preview lent;
    throng_keyframe *afterword; /* made after the end, for a new focus */
    bool refocused;
    scene_parts outdated; /* by a change of options */

    double pace; /* the latest that was not full speed */
    bool blind;
    throng_time stride;  /* of "go for"; 0 until one is known */
    throng_time stop_at; /* or THRONG_NEVER */
    throng_focus focus;
    bool follows;
    bool on_network; /* the keys steer its camera, and not the map's */
    panel open;
    throng_error complaint; /* about the latest thing that was asked for */

    debug_news debugging; /* with a debugger, as of console_advance */
    uint64_t stops_shown;
} console;

static inline bool console_debugs(const console *desk)
{
    return desk->run->options->debugged != NULL;
}

/* Takes over a ready run, and starts it. */
void console_open(console *desk, watched_run *run, bool paused);
/* On any thread, once the screen has stopped. Returns the last run's result. */
const throng_result *console_close(console *desk);

/* Brings it up to the frame at `now`. False if memory runs out. */
bool console_advance(console *desk, double now);
/* Whether nothing on screen will change until somebody acts. */
bool console_is_at_rest(const console *desk);
/* Whether the run goes on without display. */
bool console_is_dark(const console *desk);
throng_time console_clock(const console *desk);

/* After a change to `focus`. */
void console_refocus(console *desk);
void console_inspect(console *desk, throng_target target);
/* The report on the present target, or NULL while it is awaited. */
const throng_report *console_report(const console *desk);
/* The same from the newest keyframe, which may be ahead of the picture. */
const throng_report *console_newest_report(const console *desk);
/* 0 is full speed. */
void console_set_pace(console *desk, double pace);
void console_reset(console *desk, const override_list *limits);

/* ---- console_commands.c ---- */

bool console_allows(const console *desk, command order);
/* Whether what it turns on is on. */
bool console_has_on(const console *desk, command order);
/* Ignores a command that is not allowed. */
void console_obey(console *desk, command order);

#endif
