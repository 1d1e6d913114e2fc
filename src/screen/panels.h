/* The drawer at the window's right, and the panels of which it shows one. */
#ifndef SCREEN_PANELS_H
#define SCREEN_PANELS_H

#include "screen/console.h"
#include "screen/widgets.h"

enum { MAX_MATCHES = 2048 };

/* The metrics whose names hold all the words of a query. A large model takes several frames. */
typedef struct {
    text_field query;
    row_list list;
    throng_metric matches[MAX_MATCHES], next;
    size_t match_count;
    bool searching;
} plots_panel;

typedef enum {
    TIMING_CYCLE,
    TIMING_ARRIVAL,
    TIMING_MOVE,
    TIMING_DEPARTURE,
    TIMING_MESSAGE,
    TIMING_STRETCH,
    TIMINGS
} timing;
typedef enum { LIMIT_TIME, LIMIT_ARRIVALS, LIMIT_ENTRIES, LIMIT_EXITS, LIMITS } run_limit;

typedef struct {
    text_field limits[LIMITS], factor, timings[TIMINGS];
    double pace; /* that `factor` shows */
} settings_panel;

typedef struct {
    text_field command;
    size_t recalled; /* how many commands ago; 0 is none */
} debugger_panel;

/* Start with it zeroed. */
typedef struct {
    panel shown;
    uint64_t runs; /* the console's, when the panel was filled */
    scroller pane;
    plots_panel plots;
    settings_panel settings;
    text_field mark_every;
    debugger_panel debugger;
} drawer;

/* Follows the console to another panel or run, and goes on with a search. Returns whether that
 * changed what it shows. */
bool drawer_update(drawer *side, ui *face, console *desk);
void drawer_run(drawer *side, ui *face, console *desk, box area);

/* ---- The panels. Those that take a column cut their rows from its top. ---- */

void inspector_panel_run(ui *face, console *desk, box *column);
void lanes_panel_run(ui *face, const console *desk, box *column);
void debugger_panel_run(debugger_panel *own, ui *face, console *desk, box *column);
void help_panel_run(ui *face, const console *desk, box *column);

void view_panel_fill(text_field *mark_every, const console *desk);
void view_panel_run(text_field *mark_every, ui *face, console *desk, box *column);

void settings_panel_fill(settings_panel *own, const console *desk);
/* Returns whether the speed has been changed elsewhere. */
bool settings_panel_update(settings_panel *own, const console *desk);
void settings_panel_run(settings_panel *own, ui *face, console *desk, box *column);

void plots_panel_fill(plots_panel *own);
/* Returns whether it had more to do. */
bool plots_panel_search(plots_panel *own, const console *desk);
void plots_panel_run(plots_panel *own, ui *face, console *desk, box area);

/* ---- For panels ---- */

/* A label, a field and its unit on one row. */
field_news panel_field(ui *face, box *column, text_field *field, button def, const char *unit);
/* A keycap of that width, and what it does. */
void help_entry(ui *face, box *column, double width, const char *keys, const char *help);
void panel_toggle(ui *face, console *desk, box *column, command order);

#endif
