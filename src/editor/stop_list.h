/* The text of a list of sections, such as `left: 0.3, right: 0.7`, seen and changed stop by stop.
 */
#ifndef EDITOR_STOP_LIST_H
#define EDITOR_STOP_LIST_H

#include "editor/model_text.h"

typedef struct {
    span text;
    bool has_rule; /* its stops are chosen by a rule, or repeat, so they have no shares */
} stop_list;

typedef struct {
    span whole, name, share; /* the last may be empty */
} stop_item;

/* Empty if the section does not give the key. */
stop_list stops_of(const text_section *section, const char *key);
/* Takes the first item from `rest`. False if there is none. */
bool stops_take(span *rest, stop_item *item);
bool stops_hold(span list, span stop);

typedef struct {
    char text[32];
} share_text;

/* As it is written, or else as it is implied: `1/3`, or the stop's rank under a rule. Empty if the
 * stop is not listed. `room` holds what is not written. */
span stops_share(stop_list list, span stop, share_text *room);

/* Gives the new list for the caller to free, or NULL if memory runs out. An empty share, or 0,
 * takes the stop out. The others keep the shares that they had. */
char *stops_with(stop_list list, span stop, span share);

#endif
