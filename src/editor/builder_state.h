/* What the parts of the builder share. It belongs to the thread that draws. */
#ifndef EDITOR_BUILDER_STATE_H
#define EDITOR_BUILDER_STATE_H

#include "editor/actions.h"
#include "editor/chooser.h"
#include "editor/dialog.h"
#include "editor/gallery.h"
#include "editor/panes.h"
#include "editor/preview_run.h"
#include "editor/recents.h"
#include "editor/text_pane.h"
#include "editor/work_file.h"

typedef enum { TAB_BOARD, TAB_GRID, TAB_MATRICES, TAB_TEXT, TABS } builder_tab;

/* Tells one state of a field's text, in one state of the model text, from another. */
typedef struct {
    const text_field *field;
    uint64_t edits, revision;
} typing_mark;

/* The open file, with the state of its panes. Zeroed, there is none. */
typedef struct {
    work_file *file;
    workbench bench;
    verifier *checker;
    verdict clean_verdict; /* without findings, for a model that has only been begun */
    board *drawing;
    grid_editor *grid;
    text_view lines;
    size_t tab;

    uint64_t checked, revealed; /* the revision and the revelation that have been seen to */
    uint64_t untouched;         /* the revision at which a file that is yet to be made began */
    typing_mark typed;          /* what the copy for a rescue has besides the model text */
    bool is_example, guides, keeps_own_text;

    run_results results, earlier;
    scroller results_pane;
    char trouble[2 * THRONG_MESSAGE_SIZE]; /* why it did not run; it lasts until an edit */
} project;

typedef enum {
    MODAL_NONE,
    MODAL_CHOOSER,
    MODAL_HELP,
    /* Questions. */
    MODAL_UNSAVED,
    MODAL_REPLACE,
    MODAL_OVERWRITE,
    MODAL_RELOAD,
    MODAL_RESCUE,
    MODAL_NOT_SAVED,
    MODAL_NOT_OPENED
} modal;

typedef enum { EDGE_LEFT, EDGE_RIGHT, EDGE_TREE, EDGE_FINDINGS, EDGE_RESULTS, EDGES } edge;

/* In units of `scale` pixels. A zone that is not shown is empty. */
typedef struct {
    double scale;
    box zones[ZONES];
    box edges[EDGES];
} builder_layout;

/* A bit for each zone. */
typedef uint32_t zone_set;
#define ALL_ZONES (~(zone_set)0)

struct builder {
    throng_load_options load;
    project work;
    preview_run *preview; /* while it runs */
    bool at_home, was_at_home;
    bool quits, discards, kept_work, lacks_memory;
    action asked_for; /* by a button, for when the pass is over; any path is `pending_path` */

    gallery examples;
    scroller side_pane, examples_pane;
    recent_list recents;
    rescue_list rescues;

    modal open;
    question asked;
    chooser files;
    action pending; /* it waits for an answer about unsaved work */
    char pending_path[PATH_MAX];
    double disk_checked_at;

    mailbox *_Atomic inbox; /* NULL outside the window */
    atomic_bool *urged;     /* see window_content.h */
    atomic_bool stirred;    /* another thread has something new to show */

    ui face; /* its pen draws onto `still` */
    cairo_surface_t *still;
    builder_layout layout;
    double sizes[EDGES]; /* as the user has dragged them, or 0 */
    zone_map zones;
    uint64_t updates;
    zone_set outdated, under_pointer, held, overlaid;
    double pointed_at;
    bool holds_alt; /* as the pointer last moved */
    bool hint_is_cut, shows_tooltip;
    showing run_shown;
};

/* ---- project.c ---- */

/* Takes over the file, in place of the one that is open. False if memory or threads run out. */
bool project_open(builder *own, work_file *file);
void project_close(builder *own, bool discard);
/* After anything that may have edited it. */
void project_follow(project *work);
/* After that: adds what is typed in a field, and not yet entered, to the copy for a rescue. */
void project_follow_typing(project *work, const text_field *focused);
bool project_is_dirty(const project *work);
/* Gives the workbench the latest, and returns that. */
const verdict *project_take_verdict(project *work);
const char *project_name(const project *work);
/* Where its data files are looked for, even while it is untitled. */
const char *project_path(const project *work);

/* ---- builder_files.c ---- */

/* Does it at once, or when the user has answered about unsaved work. `path` may be NULL. */
void builder_leave_work(builder *own, action what, const char *path);
bool builder_open_file(builder *own, const char *path, bool is_example, throng_error *error);
void builder_choose_file(builder *own, bool saves);
void builder_save(builder *own);
void builder_offer_rescue(builder *own);
void builder_watch_disk(builder *own, double now);
void builder_run_dialog(builder *own, box window);
/* Such as "model.ini, 14:02 on 3 May". */
void rescue_describe(const rescue *work, char *words, size_t size);

/* ---- builder_runs.c ---- */

void builder_start_run(builder *own, bool debugs);
/* It does nothing while there is none. */
void builder_end_run(builder *own);

/* ---- builder_layout.c ---- */

double builder_scale_for(int width, int height);
/* Returns whether anything has moved. */
bool builder_lay_out(builder *own);
void builder_run_edges(builder *own);
zone_set builder_zones_over(const builder *own, box area);

/* ---- Panes ---- */

void builder_run_zone(builder *own, zone which);
void menu_bar_run(builder *own, box area);
void start_page_run(builder *own, box area);
bool guide_has_step(const project *work);
/* Cuts a strip from the area's top, if there is a next step or a trouble to tell of. */
void guide_run(builder *own, box *area);
/* Returns whether it has been dismissed. */
bool help_dialog_run(ui *face, box window);

/* ---- builder_input.c and builder_paint.c ---- */

void builder_obey(builder *own, const input *event);
/* Lets the widgets follow a change that no input has made. */
void builder_run_blank_pass(builder *own);
/* For each frame. Returns whether a drag is held at the board's edge, so that more are due. */
bool builder_follow_drag(builder *own, double now);
/* Writes what is being typed to the model text. */
void builder_commit(builder *own);
/* Lays it out, and has it all drawn again if anything has moved. */
void builder_fit(builder *own);
/* A run's picture begins so many pixels down, and fills the rest. False if memory runs out. */
int builder_run_top(const builder *own);
bool builder_size_run(builder *own);
bool builder_refresh(builder *own, meter_reading meter, double now, showing *into);

#endif
