/* What the parts of the grid's pane share. */
#ifndef EDITOR_GRID_EDITOR_H
#define EDITOR_GRID_EDITOR_H

#include "draw/grid_view.h"
#include "editor/forms.h"
#include "editor/grid_editor_stroke.h"
#include "editor/grid_editor_time_zero.h"

enum { GRID_SECTION_NAME_SIZE = 200 };

/* A section that has a parameter window, and perhaps a brush. */
typedef struct {
    section_id id; /* NO_SECTION if the file leaves it to its defaults */
    const throng_section_kind *kind;
    const throng_key_def *paint; /* or NULL */
    char name[GRID_SECTION_NAME_SIZE];
} grid_section;

typedef enum { TOOL_PEN, TOOL_LINE, TOOL_RECTANGLE, TOOL_HAND } painting_tool;

struct grid_editor {
    ARRAY_OF(grid_section) sections;
    uint64_t listed; /* one more than the revision that those are of */
    section_id grid;

    /* The picture. */
    time_zero_job *job; /* or NULL */
    time_zero shown;
    uint64_t asked;      /* one more than the revision of the latest job */
    uint64_t painted_at; /* the revision after the latest stroke: older pictures lack it */
    throng_keyframe *frame;
    throng_scenery scenery; /* the model's, and a last look for founders that it lacks */
    throng_look_def looks[THRONG_MAX_LOOKS + 1];
    grid_view view;
    bool is_zoomed;
    int32_t layer; /* or THRONG_NO_LAYER, for all */
    size_t ground;

    /* The brush. */
    grid_section brush;
    painting_tool tool;
    bool erases;
    int32_t sizes[THRONG_CREATURE_PIGMENT + 1];
    double amount; /* of founders, under 1: the share of locations that get one */
    stroke drawn;
    throng_place anchor, tip; /* where the stroke began, and where it is */
    bool is_panning;
    point grip;
    scroller shelf;

    /* The parameter windows. */
    grid_section window;
    const char *topic; /* the one that is unfolded, or NULL */
    scroller sheet;
    field_place pending; /* a member of a family that has been named, and awaits its value */
    uint64_t selections, revelations; /* the workbench's, as they were last followed */
    double slid;                      /* the share at which a slider is being held */
};

/* ---- grid_editor.c ---- */

bool grid_section_is(const grid_section *one, const grid_section *other);
/* Its name; and before that its kind, if the name is too short to tell, as in "salps A". */
void grid_section_label(const grid_section *who, char *label, size_t size);

/* ---- grid_editor_picture.c ---- */

/* Follows the model text, the layer and the brush. */
void picture_refresh(grid_editor *editor, const workbench *bench);
void picture_release(grid_editor *editor);
/* Takes back all daubs. */
void picture_repaint(grid_editor *editor, const workbench *bench);
/* The model's, or else what can be told without it. */
throng_brushwork picture_brushwork(const grid_editor *editor, const grid_section *who);
/* Shows paint before the model has it. An amount of 0 erases. */
void picture_daub(grid_editor *editor, throng_pigment pigment, const throng_brushwork *work,
                  int32_t y, dab paint);
bool picture_is_land(const grid_editor *editor, int32_t x, int32_t y);

/* ---- grid_editor_brush.c ---- */

/* The greatest amount that it offers; 0 if it has no amount. */
double brush_most(const grid_editor *editor);
void brush_choose(grid_editor *editor, const grid_section *who);
void brush_press(grid_editor *editor, throng_place at);
void brush_drag(grid_editor *editor, throng_place at);
/* As one step of undo. */
void brush_lift(grid_editor *editor, workbench *bench);

/* ---- The parts of the pane ---- */

void grid_editor_tools(ui *face, box area, workbench *bench, grid_editor *editor);
void grid_editor_map(ui *face, box whole, workbench *bench, grid_editor *editor);
void grid_editor_windows(ui *face, box area, workbench *bench, grid_editor *editor);
void window_open(grid_editor *editor, const grid_section *who);
/* Under a key's row, if it has a range and its value is a plain number. */
void grid_editor_slider(ui *face, box *column, workbench *bench, grid_editor *editor,
                        const throng_key_def *key);

/* ---- grid_editor_starters.c ---- */

void grid_editor_starters(ui *face, box area, workbench *bench);
/* Adds a section with what it needs of [run], and selects it. */
void grid_editor_add(workbench *bench, const throng_section_kind *kind);

#endif
