/* Gathers the entries of a bound field's menu. */
#ifndef EDITOR_OFFER_LIST_H
#define EDITOR_OFFER_LIST_H

#include "editor/bound_field.h"

/* An entry's tag: what choosing it does. */
typedef enum { OFFER_VALUE, OFFER_STOP, OFFER_DRAW, OFFER_WORD, OFFER_CALL } offer_type;

/* Set the first four, and zero the rest. */
typedef struct {
    const workbench *bench;
    const bound_field *bound;
    const throng_key_def *key;
    span typed; /* if it is not empty, only what goes on from it is taken */
    arena memory;
    ARRAY_OF(menu_entry) entries;
    span folded;
} offer_list;

/* The label is copied, and the rest must last until the list is shown. */
void offer_add(offer_list *list, span label, menu_entry entry);
/* Opens the menu, or closes it if there are no entries, and frees the list. */
void offer_list_show(offer_list *list, ui *face);

/* The values of a key that takes only some: its words, or the sections that fit. */
void offer_values(offer_list *list, offer_type type);
/* The files beside the model whose endings fit the key. */
void offer_files(offer_list *list);
/* Functions, sections, metrics, attributes and local names. */
void offer_formula_words(offer_list *list);

#endif
