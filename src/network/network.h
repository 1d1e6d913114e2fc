/* The queue network's parts, shared by the files of this folder.
 *
 * An item is an agent that is kept from its birth until it reaches a sink. On the way it is in a
 * queue's line or held by a carrier: its source, or a server. The carrier offers it to the next
 * stop, and waits on that stop's entry if it is full. No station's lock nests in another's. */
#ifndef NETWORK_NETWORK_H
#define NETWORK_NETWORK_H

#include "throng/network.h"
#include "throng/watch.h"

typedef struct station station;
typedef struct queue queue;

typedef struct {
    throng_kind *items, *sources, *servers;
    station *stations; /* a list of all */
    uint64_t walks;
    size_t journeys;
    int64_t finite_places; /* in all queues */
    bool mapped, reviewed;

    /* Guards who is blocked on whom, inside any station's lock. */
    throng_protected blockages;
    uint64_t searches;
    bool deadlocked;
    throng_on_deadlock on_deadlock;
} network;

typedef struct {
    station *to;
    double share, up_to; /* the latter sums the shares so far */
} hop;

/* What sources, queues and sinks have in common. Each begins with one. */
struct station {
    throng_protected guard;
    throng_node_type type;
    uint32_t node;      /* its index in the scenery */
    station *only_stop; /* if there is just one */
    hop *hops;
    size_t hop_count;
    throng_kind *items; /* the network's, one load nearer */
    network *net;
    throng_section *section;
    station *next;
    throng_shares to; /* as the file gives it */

    /* Scratch for walking the network before the run. */
    station **feeders;
    uint32_t feeder_count;
    bool fed;      /* a source that never stops reaches it */
    bool drains;   /* it reaches a sink */
    uint64_t walk; /* the latest that came here */
    station *next_to_visit;
    double inflow, outflow;
};

typedef struct {
    throng_time born, queued_at;
    station *sink;             /* once it is sent there */
    throng_handle next;        /* in a line */
    uint32_t origin;           /* the node that it came from */
    uint32_t last_stop;        /* the node that sent it to its sink */
    uint32_t instant_services; /* in a row that took no time, the latest at `instant` */
    throng_time instant;
} item;

/* The state of a source or a server begins with one. */
typedef struct {
    station *home;
    throng_handle item;
    /* Of a server, under `blockages`. */
    queue *blocked_on;
} carrier;

/* Invariant: present <= places, and no server waits for work while the line has an item. */
struct queue {
    station at;
    int64_t places; /* waiting places and servers */
    throng_handle first, last;
    int64_t served;
    throng_level length, present;
    throng_tally wait;
    const throng_formula *service;
    int64_t servers, hired;
    bool hires_on_demand; /* its servers are unlimited */

    throng_entry offer; /* always open: admits the caller's item, or requeues on `room` */
    throng_entry room;  /* carriers, longest blocked first */
    throng_entry work;  /* servers, longest idle first */
    throng_level blocked;
    int64_t capacity, initial;

    /* Under `blockages`. */
    throng_handle staff; /* a list of its servers */
    int64_t stuck;       /* how many of them are blocked */
    uint64_t searched;
    queue *next_to_search;
};

typedef enum { SERVER_IDLE, SERVER_WORKING, SERVER_BLOCKED } server_stage;

typedef struct {
    carrier hands;
    throng_time started; /* its present service */
    server_stage stage;
    throng_handle colleague;
    throng_durations services;
} server;

static inline void station_tell(throng_agent *self, throng_event_type type, throng_handle who,
                                uint32_t from, uint32_t to)
{
    if (throng_is_watched(self))
        throng_emit(
            self,
            (throng_event){.type = type, .item = throng_key_of(self, who), .from = from, .to = to});
}

/* ---- station.c ---- */

/* From a `build` hook. */
bool station_build(throng_section *section, throng_node_def node, const throng_entity_def *entity);
/* From a `connect` hook. */
bool station_connect(throng_section *section);
/* Draws the item's next stop from its own stream. */
station *station_route(throng_agent *self, const station *from, throng_handle traveller);
/* Hands over an item, unless the stop is full. */
bool station_deliver(throng_agent *self, const station *from, throng_handle traveller, station *to);
/* `count` for each tick observed, or NAN. */
double rate_of(throng_agent *self, int64_t count);

/* ---- item.c ---- */

throng_handle item_create(throng_agent *self, const station *origin, throng_key key);
throng_wait item_leave(throng_agent *self);

/* ---- source.c, queue.c, server.c, sink.c ---- */

extern const throng_kind_def source_agent, server_agent;

void queue_open(queue *line);
bool queue_try_admit(throng_agent *self, queue *line, throng_handle arriving, const station *from);
/* The server's service is over, and its item has not moved on. */
void queue_note_blocked(throng_agent *self, queue *line);
/* The server's item has moved on. Returns whether it got the next at once. */
bool queue_exchange(throng_agent *self, queue *line, server *worker, bool was_blocked);
void queue_start(throng_agent *self, queue *line);

void sink_absorb(throng_agent *self, const item *leaving);

/* ---- deadlock.c. Both under the lock of `full`. ---- */

void deadlock_note_blocked(throng_agent *self, carrier *hands, queue *full);
void deadlock_note_freed(throng_agent *self, carrier *hands);

/* ---- survey.c ---- */

/* Once all stations are connected: calls `visit` for each origin and each sink that its items can
 * reach, until it returns false. False then, or if memory runs out. */
bool survey_journeys(network *net, bool (*visit)(const station *origin, station *sink));
/* Items made in a time unit, on average and for ever; 0 if it stops; NAN if unknown. */
double source_rate(const station *at);
/* The `review` hook of all three kinds. */
void survey_review(throng_section *section);

#endif
