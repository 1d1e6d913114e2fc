/* Items. Only whoever holds an item touches it: a station under its lock, or a carrier. */
#ifndef NETWORK_ITEM_H
#define NETWORK_ITEM_H

#include "network/network.h"

typedef struct {
    station *const *stops;
    size_t count;
} itinerary;

/* What only some models need: see network.detailed. It starts zeroed. */
typedef struct item_details {
    station *destination; /* a sink, if its source drew one */
    const itinerary *plan;
    uint32_t leg;         /* how many of the plan's stops it has been through */
    throng_handle member; /* of a finite population: who arrives anew once it has ended */
    station *bound_for;   /* where item_send_to sends it */
    station *blocked_on;
    const station *proxy_at; /* where it only stands for other items, as a pack or a part does */

    /* In a line. */
    int64_t rank, ticket;
    throng_time patience;
    uint32_t patience_place;
    bool in_line;

    /* At a queue. */
    bool interrupted, measured; /* the latter: `work` is drawn */
    throng_time work, set_aside_at, buffered_at;

    double attributes[]; /* network.attribute_count, and at least the built-in ones */
} item_details;

typedef enum { ITEM_EXITS, ITEM_ENDS, ITEM_MOVES_ON, ITEM_GIVES_UP } item_errand;

enum { ITEM_NUMBERS = 1 << 24 };

typedef struct {
    uint32_t link;   /* a lineup's */
    uint32_t origin; /* the node that it came from */
    throng_time born, entered;
    station *at;            /* which holds it, even while it is blocked on the way out */
    item_errand errand : 8; /* of its next step */
    uint32_t number : 24;   /* modulo ITEM_NUMBERS */
    uint32_t instant_moves; /* in a row that took no time, the latest at `instant` */
    throng_time instant;
} item;

static inline item *item_of(throng_agent *self, throng_handle handle)
{
    return throng_state_of(self, handle);
}

static inline item_details *details_of(throng_agent *self, throng_handle handle)
{
    return (item_details *)(item_of(self, handle) + 1);
}

static inline void *trait_of(throng_agent *self, const item_trait *trait, throng_handle handle)
{
    return (char *)item_of(self, handle) + trait->offset;
}

extern const throng_kind_def item_agent, porter_agent;
void item_keep(throng_archive *archive, throng_handle agent, void *state);
/* Of a new item's attributes: those that all have, and then its own. */
void item_blank_attributes(item_details *blank, const network *net);
void item_note_birth(throng_agent *self, throng_handle created, int64_t number);

/* These two give a kept item that is `at` the station but not yet counted there, or THRONG_NOBODY
 * if the run has failed. `number` counts the origin's items from 1. */
throng_handle item_create(throng_agent *self, station *origin, throng_key key, int64_t number);
throng_handle item_create_as(throng_agent *self, station *origin, throng_key key, int64_t number,
                             manner way);
/* It has the original's origin, age, attributes, destination and itinerary, and a stream and key
 * drawn from the original's stream. */
throng_handle item_copy(throng_agent *self, throng_handle original);

/* Under the lock of the station that holds it, which must not touch it again: the item makes its
 * own way to its next stop, or to `stop`, waiting as long as that is full. Then the station's
 * `vacate` runs. */
void item_send_on(throng_agent *self, throng_handle leaving);
void item_send_to(throng_agent *self, throng_handle leaving, station *stop);
/* The same as item_send_on, but the item sets off among the completions of this instant. */
void item_send_with_completions(throng_agent *self, throng_handle leaving);
/* These two make the move of item_send_on within the caller's own step: the first under the lock,
 * and the second outside it. The caller takes on the station's time with the item. */
void item_pick_up(throng_agent *self, station *at);
void item_move_on(throng_agent *self, throng_handle leaving);
/* The same as item_send_to for one that has left a line unserved, but `vacate` does not run. */
void item_send_away(throng_agent *self, throng_handle leaving, station *stop);
/* Ends an item that no station counts any more. Traits see to what it still has. */
void item_dismiss(throng_agent *self, throng_handle ending);
/* Whether its last step has a trait or a population to see to. */
bool item_has_affairs(throng_agent *self, const network *net, throng_handle ending);

/* Evaluate a formula that may read the item, from the item's stream, outside any lock. */
double item_value(throng_agent *self, throng_handle subject, const throng_formula *formula);
throng_time item_duration(throng_agent *self, throng_handle subject, const throng_formula *formula);
/* Makes it the subject of the formulas that follow. */
void item_present(throng_agent *self, throng_handle subject);
/* Its next stop on an itinerary, or else its destination, or NULL. */
station *item_goal(throng_agent *self, throng_handle traveller);
/* Notes a move that took no time. False if it makes no others: that fails the run, blaming `key`.
 */
bool item_note_instant_move(throng_agent *self, throng_handle mover, const station *at,
                            const char *key);

#endif
