/* What the parts of the grid's pane share. */
#ifndef EDITOR_TERRARIUM_H
#define EDITOR_TERRARIUM_H

#include "draw/grid_view.h"
#include "editor/forms.h"
#include "editor/terrarium_dawn.h"
#include "editor/terrarium_stroke.h"

enum { DWELLER_NAME_SIZE = 200 };

/* A section that has a parameter window, and perhaps a brush. */
typedef struct {
    passage_id id; /* NO_PASSAGE if the file leaves it to its defaults */
    const throng_section_kind *kind;
    const throng_key_def *paint; /* or NULL */
    char name[DWELLER_NAME_SIZE];
} dweller;

typedef enum { TOOL_PEN, TOOL_LINE, TOOL_RECTANGLE, TOOL_HAND } painting_tool;

struct terrarium {
    ARRAY_OF(dweller) dwellers;
    uint64_t listed; /* one more than the revision that those are of */
    passage_id grid;

    /* The picture. */
    dawn_job *job; /* or NULL */
    dawn shown;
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
    dweller brush;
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
    dweller window;
    const char *topic; /* the one that is unfolded, or NULL */
    scroller sheet;
    blank_place pending; /* a member of a family that has been named, and awaits its value */
    uint64_t selections, revelations; /* the workbench's, as they were last followed */
    double slid;                      /* the share at which a slider is being held */
};

/* ---- terrarium.c ---- */

bool dweller_is(const dweller *one, const dweller *other);
/* Its name; and before that its kind, if the name is too short to tell, as in "salps A". */
void dweller_label(const dweller *who, char *label, size_t size);
/* Whether it goes with a grid, by its heading in the palette or by its being painted. */
bool kind_dwells(const throng_section_kind *kind);
/* NULL if there is none. */
const throng_section_kind *kind_named(const manuscript *script, span name);

/* ---- terrarium_picture.c ---- */

/* Follows the manuscript, the layer and the brush. */
void picture_refresh(terrarium *habitat, const workbench *bench);
void picture_release(terrarium *habitat);
/* Takes back all daubs. */
void picture_repaint(terrarium *habitat, const workbench *bench);
/* The model's, or else what can be told without it. */
throng_brushwork picture_brushwork(const terrarium *habitat, const dweller *who);
/* Shows paint before the model has it. An amount of 0 erases. */
void picture_daub(terrarium *habitat, throng_pigment pigment, const throng_brushwork *work,
                  int32_t y, dab paint);
bool picture_is_land(const terrarium *habitat, int32_t x, int32_t y);

/* ---- terrarium_brush.c ---- */

/* The greatest amount that it offers; 0 if it has no amount. */
double brush_most(const terrarium *habitat);
void brush_choose(terrarium *habitat, const dweller *who);
void brush_press(terrarium *habitat, throng_place at);
void brush_drag(terrarium *habitat, throng_place at);
/* As one step of undo. */
void brush_lift(terrarium *habitat, workbench *bench);

/* ---- The parts of the pane ---- */

void terrarium_tools(ui *face, box area, workbench *bench, terrarium *habitat);
void terrarium_map(ui *face, box whole, workbench *bench, terrarium *habitat);
void terrarium_windows(ui *face, box area, workbench *bench, terrarium *habitat);
void window_open(terrarium *habitat, const dweller *who);
/* Under a key's row, if it has a range and its value is a plain number. */
void terrarium_slider(ui *face, box *column, workbench *bench, terrarium *habitat,
                      const throng_key_def *key);

/* ---- terrarium_starters.c ---- */

void terrarium_starters(ui *face, box area, workbench *bench);
/* Adds a section with what it needs of [run], and selects it. */
void terrarium_add(workbench *bench, const throng_section_kind *kind);

#endif
