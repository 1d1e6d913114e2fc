/* The displayed state of a network: who is where, as of the latest event shown, and who glides.
 * Its memory is fixed. Items that a keyframe left out, or that do not fit, are only counted. */
#ifndef ANIMATION_SHOWN_STATE_H
#define ANIMATION_SHOWN_STATE_H

#include "animation/item_tracker.h"
#include "animation/sequence.h"

enum { MAX_SHOWN_ITEMS = 1 << 16, MAX_GLIDES = 1 << 14 };

/* An item that is known by its key. */
typedef struct {
    throng_item_state is;
    double lands;    /* until then it is drawn as a glide, and only faintly in its place */
    bool binds;      /* or not at all there, since the clock stands until it lands */
    bool behind_gap; /* it joined its line behind items that are only counted */

    /* On a path it was at `is.position` then, and goes so many metres a tick. */
    throng_time fixed_at;
    double speed;

    uint32_t previous, next, next_in_bucket; /* indices of items; 0 is none */
} shown_item;

typedef struct {
    uint32_t first, last;
} shown_item_list;

typedef struct {
    int64_t counts[THRONG_STANCES];
    int64_t unlisted[THRONG_STANCES]; /* those of them that are only counted */
    shown_item_list line, others;     /* the waiting, in order of arrival, and the rest */
    throng_outage halted, off_duty;
    int64_t total,
        lost; /* of a source or a sink: a keyframe's `count` and `lost`, kept up to date */
} shown_node;

/* An item on its way between two stations, by animation time. */
typedef struct {
    throng_key item;
    throng_tag tag;
    uint32_t from, to;
    uint32_t server; /* that it left, or THRONG_NO_SERVER */
    via_list vias;
    double start, end;
    double due;    /* when it would have started, had it been alone */
    uint32_t rank; /* among those that were due with it */
    double fall;   /* if it is refused or gives up: the seconds for which it then falls away */
    bool early;    /* it is not yet in the state */
} glide;

typedef struct {
    const throng_scenery *scenery;
    const throng_keyframe *keyframe; /* the latest shown, for all that events do not tell */
    uint64_t sequence; /* it shows the effect of exactly the events numbered below this */
    throng_time clock;
    double now;  /* animation time */
    double wall; /* the frame's own time, which blinking follows */
    const char *message;
    double message_ends; /* by `wall` */

    /* How often a keyframe has overruled the events: when it caught a move half made, where clocks
     * run free, or when they told of items that were only counted. */
    uint64_t corrections;

    item_tracker marked;
    shown_node *nodes;
    glide *glides;
    size_t glide_count;

    const throng_keyframe *aim;
    bool unaimed;
    shown_item *items;
    uint32_t *buckets;
    uint32_t items_used, first_spare;
} shown_state;

/* NULL if memory runs out. Its keyframe is NULL until the first load. */
shown_state *shown_state_create(const throng_scenery *scenery);
void shown_state_destroy(shown_state *state);

/* Starts afresh from a keyframe, with nothing gliding. Keyframes stay the caller's, and each must
 * last until the next has been given. */
void shown_state_load(shown_state *state, const throng_keyframe *frame);
void shown_state_apply(shown_state *state, const throng_event *event);
/* Takes a keyframe of the present state. `later` is the next, or NULL. */
void shown_state_survey(shown_state *state, const throng_keyframe *frame,
                        const throng_keyframe *later);
/* Before drawing: gives items on paths the speeds that take them to where `later` has them. */
void shown_state_aim(shown_state *state);

/* A buffer or a resource. */
bool node_is_store(const throng_node_def *node);
/* A sink keeps none, and what a store counts is held elsewhere. */
bool node_holds_items(const throng_node_def *node);

/* NULL if it has gone, or is only counted. */
shown_item *shown_state_find(const shown_state *state, throng_key item);
/* The item itself, or the pack or the part that stands for the marked one. */
throng_key shown_state_stand_in(const shown_state *state, throng_key item);
/* For walking a list. NULL at its end. */
static inline const shown_item *shown_item_at(const shown_state *state, uint32_t index)
{
    return index ? &state->items[index] : NULL;
}
/* Of an item on a path, at the displayed clock. */
double shown_state_position(const shown_state *state, const shown_item *traveller);

#endif
