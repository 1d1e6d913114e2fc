/* What the files of the board share. */
#ifndef EDITOR_BOARD_STATE_H
#define EDITOR_BOARD_STATE_H

#include "draw/backdrop.h"
#include "editor/panes.h"
#include "editor/plan_layout.h"

typedef enum {
    AIM_NOTHING,
    AIM_PIECE,
    AIM_PORT,     /* the handle from which a link is drawn */
    AIM_LINK,     /* `index` is the drawn link's */
    AIM_CORNER,   /* of a course or an outline; `index` is the corner's */
    AIM_MIDPOINT, /* after that corner */
    AIM_SIZE      /* the handle of a label or a picture */
} aim_type;

/* What a point of the board is on. */
typedef struct {
    aim_type type;
    section_id id;
    size_t index;
} aim;

typedef enum {
    GESTURE_NONE,
    GESTURE_PRESS,       /* not yet a drag */
    GESTURE_RIGHT_PRESS, /* the same */
    GESTURE_MOVE,
    GESTURE_BAND,
    GESTURE_LINK,
    GESTURE_PAN,
    GESTURE_CORNER,
    GESTURE_SIZE,
    GESTURE_SKETCH /* each click adds a corner */
} gesture_type;

typedef struct {
    gesture_type type;
    aim held;
    point start;        /* in the diagram's units */
    point last;         /* on the screen */
    throng_point shift; /* of a move */
    section_id onto;    /* the symbol that one is held over, to link the two instead */
    bool asks;          /* a link's key is chosen from a menu */
    bool has_been_in;   /* the plan's window, as a drag from the shelf has not at first */
    double next_scroll; /* in seconds, while it is held at the edge; else 0 */
} gesture;

static inline bool gesture_is_drag(gesture_type type)
{
    return type > GESTURE_RIGHT_PRESS && type != GESTURE_SKETCH;
}

/* A kind, or a subnet of one template. */
typedef struct {
    const throng_section_kind *kind;
    section_id template_id;
} palette_item;

/* All on which a kept layer depends. Compare two with memcmp. */
typedef struct {
    cairo_rectangle_int_t pixels;
    point origin;
    double zoom;
    uint64_t plans, selections, verdict;
    int64_t lifts;
} layer_key;

typedef struct {
    cairo_surface_t *image;
    layer_key key;
} board_layer;

enum { MOST_CHIPS = 48 };

struct board {
    plan_layout plan;
    uint64_t plans; /* grows whenever that is made anew */
    uint64_t selections, revelations, path_hash;

    box area;     /* of the whole pane; the drawing's window is that without the shelf */
    point offset; /* of the diagram's origin, from the pane's corner */
    bool fitted;  /* the camera follows the pane's size */
    bool is_free; /* nothing snaps */

    struct {
        section_id id;
        box area;
    } chips[MOST_CHIPS];
    size_t chip_count;

    aim under; /* the pointer */
    gesture doing;
    ARRAY_OF(throng_point) corners; /* that are being dragged or sketched */
    size_t chosen_link;             /* plus 1, or 0 */

    struct {
        aim about;
        point at; /* in the diagram's units */
        section_id other;
        uint64_t plans;
    } asked; /* by the open menu */

    section_id renamed, new_label;
    text_field name;

    text_field search;
    scroller shelves;
    palette_item carried; /* from the palette */
    point taken_at;
    bool is_carrying;

    board_layer still, lifted;
    cairo_surface_t *spare;
    bool is_patched; /* `still` has been scrolled, and not drawn whole */
    placed_labels labels;
};

/* ---- board.c ---- */

/* Brings the plan and its selection up to date. All pointers into it may change. */
void board_follow(board *own, workbench *bench);
void board_begin_renaming(board *own, ui *face, const workbench *bench, section_id id);

/* ---- palette.c ---- */

/* Kinds are offered by rising rank, and those of one rank in the order that they were given. */
enum { PALETTE_RANKS = 16 };
size_t palette_rank(const throng_section_kind *kind);
const char *palette_heading(const throng_section_kind *kind);

/* ---- board_camera.c ---- */

point board_to_diagram(const board *own, point on_screen);
point board_on_screen(const board *own, throng_point metres);
/* Between the grid's lines, in metres. */
double board_step(const board *own);
throng_point board_snap(const board *own, throng_point at, bool freely);
void board_frame(board *own, box area, box window);
void board_fit(board *own);
void board_pan(board *own, double dx, double dy);
void board_zoom(board *own, double factor, point about);
/* Moves the camera only if the piece is out of sight, or with `closely` too small to read. */
void board_show(board *own, const piece *one, bool closely);

/* ---- board_aim.c. Points are on the screen. ---- */

aim board_aim(const board *own, point at);
/* The same, blind to handles. */
aim board_aim_plainly(const board *own, point at);
bool board_port(const board *own, const piece *one, point *at);
/* The one selected piece, or NULL if there are none or several. */
const piece *board_sole(const board *own);
/* Of the selection, in the diagram's units; empty if none is on the plan. */
box board_selection_box(const board *own);
bool board_band_takes(const board *own, box band, const piece *one);
/* Those of its course or its outline, in metres on the plan. */
size_t piece_corner_count(const piece *one);
throng_point piece_corner(const piece *one, size_t index);
bool piece_takes_outline(const piece *one);
point board_size_handle(const board *own, const piece *one);
/* The nearest place to `wish` at which a new symbol covers no other. */
throng_point board_vacancy(const board *own, throng_point wish);

/* ---- board_gestures.c and board_keys.c ---- */

void board_obey_pointer(board *own, ui *face, workbench *bench);
void board_obey_keys(board *own, ui *face, workbench *bench);
void board_begin_sketch(board *own, workbench *bench, section_id id);
void board_end_sketch(board *own, workbench *bench);
/* By which a label or a picture would grow, with its handle at that point. */
double board_growth(const board *own, point at);

/* ---- board_menus.c ---- */

void board_ask_about(board *own, ui *face, workbench *bench, aim about);
/* Which kind to add at the pointer, linked from that piece unless it is NO_SECTION. */
void board_ask_kind(board *own, ui *face, const workbench *bench, section_id from);
void board_ask_key(board *own, ui *face, workbench *bench, section_id from, section_id to);
void board_obey_menus(board *own, ui *face, workbench *bench);

/* ---- board_shaping.c, board_adding.c and board_linking.c. Each edit is one step of undo, and
 * leaves the plan up to date. ---- */

/* Ends the step that model_text_begin opened, or takes it back and says why. Returns `done`. */
bool board_conclude(board *own, workbench *bench, bool done);
/* These two are parts of a step. */
bool board_shift_selection(board *own, workbench *bench, throng_point by);
bool board_put(board *own, workbench *bench, section_id id, throng_point at);
void board_move(board *own, workbench *bench, throng_point by);
void board_rotate(board *own, workbench *bench, bool clockwise);
void board_align(board *own, workbench *bench, bool in_a_row);
/* Takes positions and rotations away. */
void board_tidy(board *own, workbench *bench);
/* Gives it the board's `corners`. */
void board_reshape(board *own, workbench *bench, section_id id);
bool board_take_corners(board *own, const piece *one);
void board_remove_corner(board *own, workbench *bench, aim corner);
void board_resize(board *own, workbench *bench, section_id id, double factor);

/* `onto` is what it was dropped on, and `from` is linked to it unless it is NO_SECTION. */
void board_place(board *own, workbench *bench, palette_item what, throng_point at, aim onto,
                 section_id from);
/* Beside the selection, or else in sight. */
void board_place_anywhere(board *own, workbench *bench, palette_item what);
void board_place_picture(board *own, workbench *bench, const char *path);
bool board_copy(board *own, ui *face, workbench *bench);
/* With its middle at `at`, or if that is NULL below what it was copied from. */
void board_paste(board *own, workbench *bench, const char *text, const point *at);
void board_duplicate(board *own, workbench *bench);
void board_delete(board *own, workbench *bench);
/* Makes a template of the selection, with a subnet of it in its place. */
void board_group(board *own, workbench *bench);
void board_select_all(board *own, workbench *bench);
/* Shows the parts of a template or of a subnet's. False if it is neither. */
bool board_enter(board *own, workbench *bench, section_id id);

/* With the offer of that rank. */
void board_link(board *own, workbench *bench, section_id from, section_id to, size_t rank);
void board_unlink(board *own, workbench *bench, size_t link);
void board_untie(board *own, workbench *bench, tie unwanted);
/* The first tie that a drawn link stands for, or NULL. */
const tie *board_tie_of(const board *own, size_t link);
/* Makes a flow that of the items that are bound for one sink. */
void board_reserve(board *own, workbench *bench, tie flow, section_id sink);
/* Parts of a step: joins a new section to what it was dropped on, and to where a link came from. */
bool board_attach(board *own, workbench *bench, section_id id, aim onto, section_id from);
/* Whether a section of that kind could be put into the link. */
bool board_can_interpose(const board *own, const workbench *bench, size_t link,
                         const throng_section_kind *kind);

/* ---- board_layers.c and board_marks.c ---- */

void board_paint_layers(board *own, pen with, const workbench *bench);
void board_release_layers(board *own);
/* What belongs to one piece: its selection and its finding. */
void board_mark_piece(const network_drawing *network, pen with, const plan_layout *plan,
                      const piece *one, const verdict *found);
/* Handles, and what the gesture in hand would do. */
void board_paint_marks(const board *own, const ui *face, const workbench *bench);
void board_paint_badge(pen with, point at, const finding *found);

#endif
