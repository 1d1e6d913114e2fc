/* Widgets on cairo, in immediate mode. A panel is one function that calls a widget for each of its
 * parts. It is run once for each input, when widgets answer and draw nothing, and again to draw,
 * when they only draw. So a panel has no tree to keep in step with its data. */
#ifndef SCREEN_WIDGETS_H
#define SCREEN_WIDGETS_H

#include "base/array.h"
#include "draw/text.h"
#include "screen/line_editor.h"

/* 0 is none. */
typedef uint64_t widget_id;
widget_id widget_named(const char *name);

typedef struct text_field text_field;

/* Start with it zeroed. */
typedef struct {
    double offset, height; /* the latter of its contents, in the latest pass */
    box area, outer_clip;
} scroller;

typedef struct {
    const char *label;
    const char *detail; /* at the right, such as a shortcut; may be NULL */
    const char *hint;   /* may be NULL */
    int64_t tag;        /* the caller's */
    bool lit, disabled;
    bool ruled; /* a line parts it from the one before */
} menu_entry;

typedef struct {
    widget_id owner;
    box anchor; /* it hangs from this, which may be only a point */
    /* It completes what is typed in a field, so it leaves the focus and all other input alone. */
    bool suggests;
} menu_def;

typedef struct {
    menu_def def;
    bool open, seeks_cursor;
    arena memory;
    const menu_entry *entries, *chosen;
    size_t count, cursor; /* the two are equal while no entry has the cursor */
    double width;
    double details_at; /* where they begin in a row, if they are sentences; else 0 */
    line_editor filter;
    scroller pane;
} menu;

typedef struct {
    char *text;
    size_t caret, anchor;
} field_state;

typedef struct {
    const text_field *field;
    ARRAY_OF(field_state) states; /* from before its first edit */
    size_t present;
    bool typing;
} field_history;

enum { UI_HINT_SIZE = 512, UI_LINE_HEIGHT = 17 };

/* Start with it zeroed, set `with` before each pass, and release it at the end. */
typedef struct {
    pen with;
    bool drawing;
    input event; /* INPUT_NONE once a widget has taken it */
    box clip;    /* nothing outside it answers the pointer */

    point pointer;
    bool has_pointer;
    bool covered; /* the pointer is over the menu, so no panel answers it */
    widget_id hovered, pressed;
    double grip;             /* where a pressed scroll bar was taken hold of */
    char hint[UI_HINT_SIZE]; /* the hovered widget's */

    /* The focus, and the fields about it in this pass, for Tab. */
    text_field *focused, *first_field, *last_field, *before_focus, *after_focus;
    bool focus_seen, seeks_focus;
    field_history history;
    char composition[INPUT_TEXT_SIZE];
    box wanted; /* to be scrolled into sight, if it has a height */

    menu menu;
    box window; /* as of ui_draw_menu; where that is never called, fields have no menu */

    char *clipboard; /* NULL at first */
    uint64_t copies; /* grows with each copy, for the window to pass on */
    uint64_t pastes; /* grows when a menu asks for an INPUT_PASTE, which only the window can give */
    cairo_rectangle_int_t caret; /* where it was last drawn, in pixels */
} ui;

/* Not its pen. */
void ui_release(ui *face);

/* An input's pass must cover all panels. What no widget took is in `event` after it. */
void ui_begin_input(ui *face, const input *event);
void ui_end_input(ui *face);
void ui_begin_drawing(ui *face);

/* Puts it on the clipboard. False if memory runs out. */
bool ui_copy(ui *face, span text);

/* Whether the pointer is in it, and neither the clip nor a menu is in the way. */
bool ui_is_over(const ui *face, box area);
/* For new widgets: notes whether it is under the pointer, and returns whether it was clicked. */
bool ui_touch(ui *face, widget_id id, box area, const char *hint);
/* Takes the input if it is that key. */
bool ui_take_key(ui *face, int32_t key);

/* ---- Words. Those that take a column cut their lines from its top. ---- */

/* Rounded by `radius`. Like all here, it draws only in the pass for that. */
void ui_fill(ui *face, box area, double radius, rgb colour);
double ui_text(ui *face, box area, text_style style, const char *text);
void ui_heading(ui *face, box *column, const char *text);
/* Wrapped at spaces and line ends. */
void ui_paragraph(ui *face, box *column, rgb colour, const char *text);

/* ---- Buttons and toggles. Each returns whether it was clicked. ---- */

typedef struct {
    const char *label;
    const char *name;   /* tells it from others, if its label does not; may be NULL */
    const char *keycap; /* shown under the label; may be NULL */
    const char *hint;   /* may be NULL */
    bool lit, disabled;
} button;

widget_id widget_of(button def);
bool ui_button(ui *face, box area, button def);
/* A box to tick, or a ring for one of several. The caller changes what `lit` stands for. */
bool ui_toggle(ui *face, box area, button def);
bool ui_choice(ui *face, box area, button def);

/* ---- Tabs and sliders ---- */

/* Returns whether `current` changed. */
bool ui_tabs(ui *face, box area, const button *tabs, size_t count, size_t *current);

typedef enum { SLIDER_QUIET, SLIDER_MOVED, SLIDER_RELEASED } slider_news;
/* `share` runs from 0 to 1. */
slider_news ui_slider(ui *face, box area, double *share, button def);

/* The mark of what folds or drops down. */
void ui_arrow(ui *face, point at, bool points_down, rgb colour);

/* ---- Menus. One is open at most, and it gets each input before any panel does. ---- */

/* Copies the entries. What is typed narrows them. */
void ui_menu_open(ui *face, menu_def def, const menu_entry *entries, size_t count);
/* What this input chose from the owner's menu, or NULL. It lasts until a menu is opened. */
const menu_entry *ui_menu_choice(ui *face, widget_id owner);
/* With 0, anybody's. */
bool ui_menu_is_open(const ui *face, widget_id owner);
void ui_menu_close(ui *face);
/* A button that shows a choice. The caller opens the menu when it is clicked. */
bool ui_drop_down(ui *face, box area, button def);

/* The window draws these over all its panels: the first always, and the second, which shows the
 * hovered widget's hint, once the pointer has rested. */
void ui_draw_menu(ui *face, box window);
void ui_draw_tooltip(ui *face, box window);

/* ---- Scrolling ---- */

/* Returns a column without a bottom. Give what is left of it to the other. */
box ui_scroll_begin(ui *face, scroller *pane, box area);
void ui_scroll_end(ui *face, scroller *pane, box rest);
/* A bar along `track`, for contents of that `width` which scroll sideways by `*left`. */
void ui_sideways_bar(ui *face, box track, double width, double *left);
/* Between those two, in an input's pass. */
void ui_bring_into_sight(ui *face, box area);

/* Rows of one height, of which only those in sight are visited. Start with it zeroed. */
typedef struct {
    scroller pane;
    double row_height; /* the caller's to set; 0 is the usual */
    size_t cursor;     /* the up and down keys move it */
    size_t first, end; /* the rows in sight */
    box column;
    size_t count;
} row_list;

/* Before the next: scrolls its cursor into sight. */
void ui_list_show_cursor(row_list *list, box area);
void ui_list_begin(ui *face, row_list *list, box area, size_t count, bool has_keys);
/* Marks it if it has the cursor. */
box ui_list_row(ui *face, const row_list *list, size_t row, bool has_keys);
void ui_list_end(ui *face, row_list *list);

/* ---- Text fields ---- */

/* Start with it zeroed. It must stay in place while it has the focus. */
struct text_field {
    line_editor line;
    size_t first; /* the byte from which its text is set */
    double shift; /* how far that is scrolled */
    struct {
        size_t start, end;
    } gripped;    /* what a double or triple click took, which a drag keeps; else empty */
    bool reverts; /* the caller's to set: Escape takes back all that is not committed */
    bool edited;  /* since it was last committed */
    bool faulty;  /* the caller's to set; editing clears it */
};

typedef enum {
    FIELD_QUIET,
    FIELD_EDITED,
    FIELD_LEFT,   /* it has lost the focus, with changes */
    FIELD_ENTERED /* by the Enter key, changed or not; it keeps the focus */
} field_news;

/* `def.label` is shown while it is empty, and `def.name` is needed. */
field_news ui_field(ui *face, box area, text_field *field, button def);
/* Selects its text too. NULL leaves no field with the focus. */
void ui_focus(ui *face, text_field *field);
/* In place of its selection, as if it were pasted. */
void ui_field_insert(ui *face, text_field *field, const char *text);
/* Drops what Ctrl+Z would take back in a field. */
void ui_forget_typing(ui *face);

#endif
