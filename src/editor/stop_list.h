/* The text of a list of sections, such as `left: 0.3, right: 0.7`, seen and changed stop by stop.
 */
#ifndef EDITOR_STOP_LIST_H
#define EDITOR_STOP_LIST_H

#include "editor/correction.h"

typedef ARRAY_OF(span) span_list;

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
/* The number after an item's colon, or nothing. */
span item_share(span item);

typedef struct {
    char text[32];
} share_text;

/* As it is written, or else as it is implied: `1/3`, or the stop's rank under a rule. Empty if the
 * stop is not listed. `room` holds what is not written. */
span stops_share(stop_list list, span stop, share_text *room);

/* ---- Each of these gives a new list, which lasts as long as `fix` and ends with a zero. ---- */

/* Shares still add up to 1. With `weighs`, a second item gets one even if the first has none. */
span stops_add(correction *fix, const throng_key_def *key, span list, span name, bool weighs);
/* Shares still add up to 1. `dropped` are items of the list, in order. */
span stops_drop(correction *fix, const throng_key_def *key, span list, const span_list *dropped);
/* The others keep the shares that they had. An empty share, or 0, takes the stop out. */
span stops_set_share(correction *fix, stop_list list, span stop, span share);

#endif
