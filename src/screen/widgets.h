/* Widgets on cairo, in immediate mode. A panel is one function that calls a widget for each of its
 * parts. It is run once for each input, when widgets answer and draw nothing, and again to draw,
 * when they only draw. So a panel has no tree to keep in step with its data. */
#ifndef SCREEN_WIDGETS_H
#define SCREEN_WIDGETS_H

#include "draw/text.h"
#include "screen/line_editor.h"

/* 0 is none. */
typedef uint64_t widget_id;
widget_id widget_named(const char *name);

typedef struct text_field text_field;

/* Start with it zeroed, and set `with` before each pass. */
typedef struct {
    pen with;
    bool drawing;
    input event; /* INPUT_NONE once a widget has taken it */
    box clip;    /* nothing outside it answers the pointer */

    point pointer;
    bool has_pointer;
    widget_id hovered, pressed;
    double grip;                /* where a pressed scroll bar was taken hold of */
    char hint[INPUT_TEXT_SIZE]; /* the hovered widget's */

    /* The focus, and the fields about it in this pass, for Tab. */
    text_field *focused, *first_field, *last_field, *before_focus, *after_focus;
    bool focus_seen;

    char clipboard[INPUT_TEXT_SIZE];
    uint64_t copies; /* grows with each copy, for the window to pass on */
} ui;

/* An input's pass must cover all panels. What no widget took is in `event` after it. */
void ui_begin_input(ui *face, const input *event);
void ui_end_input(ui *face);
void ui_begin_drawing(ui *face);

/* For new widgets: notes whether it is under the pointer, and returns whether it was clicked. */
bool ui_touch(ui *face, widget_id id, box area, const char *hint);
/* Takes the input if it is that key. */
bool ui_take_key(ui *face, int32_t key);

/* ---- Words. Those that take a column cut their lines from its top. ---- */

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

bool ui_button(ui *face, box area, button def);
/* A box to tick, or a ring for one of several. The caller changes what `lit` stands for. */
bool ui_toggle(ui *face, box area, button def);
bool ui_choice(ui *face, box area, button def);

/* ---- Scrolling ---- */

/* Start with it zeroed. */
typedef struct {
    double offset, height; /* the latter of its contents, in the latest pass */
    box area, outer_clip;
} scroller;

/* Returns a column without a bottom. Give what is left of it to the other. */
box ui_scroll_begin(ui *face, scroller *pane, box area);
void ui_scroll_end(ui *face, scroller *pane, box rest);

/* Rows of one height, of which only those in sight are visited. Start with it zeroed. */
typedef struct {
    scroller pane;
    size_t cursor;     /* the up and down keys move it */
    size_t first, end; /* the rows in sight */
    box column;
    size_t count;
} row_list;

void ui_list_begin(ui *face, row_list *list, box area, size_t count, bool has_keys);
/* Marks it if it has the cursor. */
box ui_list_row(ui *face, const row_list *list, size_t row, bool has_keys);
void ui_list_end(ui *face, row_list *list);

/* ---- Text fields ---- */

/* Start with it zeroed. It must stay in place while it has the focus. */
struct text_field {
    line_editor line;
    double shift; /* how far its text is scrolled */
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

#endif
