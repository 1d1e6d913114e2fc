/* All that a part's symbol and captions show, but for its items. A part is drawn again only when
 * its symbol state changes. */
#ifndef DRAW_SYMBOL_STATE_H
#define DRAW_SYMBOL_STATE_H

#include "draw/network_drawing.h"

/* Shares of a whole. */
typedef struct {
    float working, blocked, down;
} time_shares;

/* Compare two with memcmp. */
typedef struct {
    rgb colour; /* of a source's or a sink's mark, or of the whole if it is a dot */
    bool average, full, jammed, deadlocked;
    bool is_remark;      /* the first caption tells of its keys, not of a run */
    int64_t load, taken; /* in the tray, and at servers */
    uint64_t busy, blocked, halted, off_duty; /* a bit for each server that is shown */
    time_shares shares;                       /* of servers that are not */
    float level; /* how full a bar is: a buffer's, a resource's, or a tray's on average */
    float flow;  /* through a conduit, from -1 to 1; `level` is a tank's, or a valve's opening */
    char full_caption[64], brief_caption[40], second_caption[64];
} symbol_state;

/* With `told`, a block's value stands on a link, and is left out. */
void symbol_state_of(const network_drawing *drawing, size_t part, bool told, symbol_state *look);

#endif
