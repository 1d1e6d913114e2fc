/* How a section is drawn, from its text alone, so that one of an invalid model can be too. */
#ifndef EDITOR_SECTION_LOOK_H
#define EDITOR_SECTION_LOOK_H

#include "draw/symbol_state.h"
#include "editor/model_text.h"

typedef enum {
    FORM_STATION,
    FORM_CARD, /* it stands for many, as a subnet does */
    FORM_BLOCK,
    FORM_ORNAMENT,
    FORM_CHIP /* it has no place on the plan */
} section_look_form;

typedef struct {
    section_look_form form;
    throng_node_def node; /* its name, place and rotation are set for all forms */
    throng_ornament ornament;
    int64_t columns, rows; /* of the streets within a card's outline */
    const char *gist;      /* the value that says most about it */
    const char *place_key; /* NULL for a chip */
} section_look;

/* With a NULL section it is a sample of the kind, and a NULL kind is an unknown one. False if
 * memory runs out. */
bool section_look_make(arena *memory, const throng_section_kind *kind, const text_section *section,
                       section_look *made);
/* In the diagram's units, about the origin. */
void section_look_draw(pen with, const section_look *shown);
/* That of a symbol at rest. */
symbol_state section_look_symbol_state(const section_look *shown);

#endif
