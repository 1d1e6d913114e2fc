/* Stations: the places that items come to. Each kind's object begins with one. */
#ifndef NETWORK_STATION_H
#define NETWORK_STATION_H

#include "base/compiler.h"
#include "network/item.h"
#include "network/routing.h"

/* Of an item that has entered its next stop, where others may already be changing it. */
typedef struct {
    station *to;
    throng_time entered, buffered_at; /* the station that it has left, and that one's buffer */
} departure;

/* What a kind of station does. Whatever does not apply is NULL. */
typedef struct {
    throng_node_type type;

    /* Outside any lock, once, when an item has chosen this stop: evaluates what `admit` will need.
     * Returns the station itself, or another for the item to try in its place. A station without
     * `admit` holds nothing: it acts on the item here, and the item is routed on from it. */
    station *(*approach)(throng_agent *self, station *at, throng_handle traveller);

    /* Under the guard. Without `has_room` it always has. It reads only guarded data, and not the
     * clock, since it is the barrier of the entry on which blocked carriers wait. As that, `from`
     * is the network's `nowhere`; station_let_in gives the true one. */
    bool (*has_room)(const station *at, const station *from);
    /* Before a carrier asks for room, and says if it would wait: a station whose room comes with
     * time, and that keeps no timer for that until somebody waits, brings itself up to date. */
    void (*catch_up)(throng_agent *self, station *at, bool will_wait);
    /* The item is already counted as present, and its move is told. */
    void (*admit)(throng_agent *self, station *at, throng_handle arriving, const station *from);
    /* An item that was sent on has found its next stop full. */
    void (*hold_up)(throng_agent *self, station *at);
    /* An item that was sent on has gone, and no longer counts as present or leaving. */
    void (*vacate)(throng_agent *self, station *at, const departure *gone);
    /* An item has joined its line, or has given up: starts whatever can start. */
    void (*settle)(throng_agent *self, station *at);
    /* The carrier of this item is about to wait on `room`. */
    void (*detain)(throng_agent *self, station *at, throng_handle blocked);
    /* One that gave up has gone, and no longer counts as present. */
    void (*renege)(throng_agent *self, station *at, const departure *gone);
    /* How long an item that entered now could expect to stay, in ticks. Without it, no time. */
    double (*expected_stay)(throng_agent *self, const station *at);

    /* At a safepoint; see deadlock.h. What a full station needs before `from` can enter, and what
     * an item inside needs before it moves. NULL, as function or answer, is nothing. */
    hope *(*hope_of_room)(throng_agent *self, station *at, const station *from);
    hope *(*hope_of_item)(throng_agent *self, station *at, throng_handle held);
    /* Whether one of its background timers may yet move an item: see throng_doze_lightly. */
    bool (*expects)(throng_agent *self, const station *at);

    /* Before the run, for warnings. The most items that it can take in a time unit; NAN, or no
     * function, if that is unknown. And how many leave for each that enters; without it, one. */
    double (*top_rate)(const station *at);
    double (*gain)(const station *at);
} station_def;

/* The state of an agent that offers items to stations begins with one. */
typedef struct {
    uint32_t link; /* a lineup's */
    throng_handle item;
    station *home;
    station *blocked_on; /* changed under that station's guard, and read at safepoints */
    int64_t ticket;      /* these two order it among those that wait for a buffer */
    uint32_t buffer_place;
} carrier;

typedef enum { MOMENT_ENTERS, MOMENT_STARTS, MOMENT_LEAVES } moment;
enum { MOMENTS = MOMENT_LEAVES + 1 };

struct station {
    /* Stations that must change together share one: point it elsewhere in `build` or `connect`. */
    throng_protected *guard;
    throng_node_type type;
    uint32_t node;        /* its index in the scenery */
    station *only_stop;   /* if all items go straight there, with nothing to work out */
    station *only_choice; /* if all items approach the same */
    throng_kind *items;   /* the network's, one load nearer */
    bool tracked;         /* likewise */
    bool detailed;        /* likewise */
    bool has_line;        /* it is a `line` */
    bool needs_approach;
    bool deadlocked; /* it is on the cycle that was found; changed only at safepoints */
    bool perilous;   /* a wait here can be part of a deadlock */

    /* Under the guard. */
    throng_level present;
    struct ranked *ranked;    /* its places in rankings by `present` */
    throng_lookout *lookouts; /* on its metrics, if it shares its guard: see station_alert */
    int64_t found_full;
    /* Carriers that will try it again by themselves; the inner have a place in its buffer. */
    int64_t retriers, inner_retriers;
    int64_t leaving, held_up; /* items sent on, not yet gone; and those of them that are blocked */
    throng_handle porters;    /* a list of the carriers of those, and of any that gave up */
    throng_entry offer;       /* always open: admits the caller's item, or requeues on `room` */
    throng_entry room;        /* carriers, longest blocked first */

    /* Set by the kind, in `build` or `connect`. */
    int64_t places;   /* the most that it can hold, or THRONG_UNLIMITED if it is never full */
    bool makes_items; /* items have it as their origin */
    bool never_waits; /* its items are never blocked on their way out */
    bool thins;       /* some that are sent to it never have their turn */
    bool sheds;       /* when it is full, one of them will leave in the end */
    /* Nobody tests the barrier of `room`: the kind calls station_let_in when it may have opened.
     * That suits many stations under one guard, where all barriers would be tested each time. */
    bool invites;

    const station_def *def;
    network *net;
    throng_section *section;
    station *next;
    throng_points place;
    throng_rotation rotation;
    routing onward;
    struct point *timed[MOMENTS]; /* where timers start or stop: see timer.h */
    hope unstuck;                 /* that it will have room, and that its line will move */
    hope clearing;                /* that all that it has sent on will go */
    throng_protected own_guard;

    /* Every stop that an item can go to from here, each once. */
    ARRAY_OF(hop) links;
    /* The stations that link to it, complete once all are connected. */
    station **feeders;
    size_t feeder_count, feeder_capacity;

    /* Scratch for walking the network before the run. */
    size_t waits_on, awaited_by; /* stations that may be on a loop of blocking */
    bool reached;                /* some item can come here */
    bool fed;                    /* a source that never stops reaches it */
    bool drains; /* an item here can leave the network; a kind that loses or merges items sets it */
    uint64_t walk; /* the latest that came here */
    station *next_to_visit;
    double inflow, outflow;
};

/* The kinds that an item can be sent to. */
#define STOP_KINDS "queue sink path gate seize release pack unpack split join branch"

/* clang-format off */
#define POSITION_KEY                                                                               \
    {"position", THRONG_KEY_POINTS, offsetof(station, place), .fixed = true, .unit = "m",          \
     .help = "Where it stands on the plan: x, y."},                                                \
    THRONG_ROTATION_KEY(offsetof(station, rotation))
#define STATION_METRICS(what_is_present)                                                           \
    {"present", THRONG_METRIC_LEVEL, offsetof(station, present), NULL, 0, what_is_present},        \
    {"found_full", THRONG_METRIC_COUNT, offsetof(station, found_full), NULL, 0,                    \
     "How often an item found no room."}
/* clang-format on */

/* ---- Before the run ---- */

/* From a `build` hook. It fills in the node's name and type, and its place unless that is given.
 * `places` starts as THRONG_UNLIMITED. The entity is added under `guard`, or the station's own if
 * that is NULL. */
bool station_build(throng_section *section, const station_def *def, throng_node_def node,
                   const throng_entity_def *entity, throng_protected *guard);
/* From a `connect` hook, or as one: reads ROUTING_KEYS. */
bool station_connect(throng_section *section);
/* Declares a way out that ROUTING_KEYS do not give. `share` is NAN unless chance alone decides. */
bool station_link(station *from, station *to, double share);
/* The same, where it is known to be new. */
bool station_add_link(station *from, station *to, double share);
/* The same for items that are turned aside, unless `to` is NULL. A viewer shows the reason. */
bool station_link_aside(station *from, const throng_section *to, const char *reason);
/* The `review` hook of every kind of station, which may go on to warn of more. */
void station_review(throng_section *section);

static inline station *station_of(const throng_section *section)
{
    return throng_section_object(section);
}

/* As the run starts, when its guard is known. */
void station_open(station *at);
/* For a further entry on which carriers wait. */
extern const throng_entry_def station_room_by_invitation;

/* ---- Checkpoints ---- */

/* Each kind's `keep` hook is this, or begins with it. */
void station_keep(throng_archive *archive, void *object);
/* `field` is the address of a pointer to a station, or of NULL. */
void station_keep_pointer(throng_archive *archive, const char *name, void *field);
/* False after any error. */
bool carrier_keep(throng_archive *archive, throng_handle agent, carrier *hands);

/* ---- In either manner ---- */

static inline void station_enter_as(throng_agent *self, const station *at, manner way)
{
    if (way == IN_FULL)
        throng_enter(self, at->guard);
}

static inline void station_leave_as(throng_agent *self, station *at, manner way)
{
    if (way == IN_FULL || UNLIKELY(throng_is_awaited(&at->own_guard)))
        throng_leave(self, at->guard);
}

/* ---- Carrying, outside any lock ---- */

/* Hands over an item, unless the stop is full. */
bool station_deliver(throng_agent *self, station *from, throng_handle traveller, station *to);
bool station_deliver_as(throng_agent *self, station *from, throng_handle traveller, station *to,
                        manner way);
/* What a carrier returns then. It goes on once its item is in. */
throng_wait station_await_room(station *to);
/* For a carrier that will try again by itself instead; and before it does. */
void station_note_blocked(throng_agent *self, carrier *hands, station *to);
void station_note_retry(throng_agent *self, carrier *hands);

/* Ends an item that found `full` so, and that `from` no longer counts. */
void station_lose(throng_agent *self, const station *from, throng_handle lost, const station *full);

/* ---- Under the guard ---- */

/* With any change of its metrics, unless one of `present` goes with it. */
static inline void station_alert(const station *at)
{
    if (UNLIKELY(at->lookouts))
        throng_lookouts_alert(at->lookouts);
}

/* Counts in an item that came into being here, or out of a pack. */
void station_take_in(throng_agent *self, station *at, throng_handle appearing);
/* Counts out an item that has become part of another. Keep it, or dismiss it. */
void station_absorb(throng_agent *self, station *at, throng_handle merging);
void station_count(throng_agent *self, station *at, int64_t change);
void station_count_as(throng_agent *self, station *at, int64_t change, manner way);
/* Counts in an item that has room, and tells of its move. */
void station_receive(throng_agent *self, station *at, throng_handle arriving, const station *from);
/* With `invites`: admits blocked carriers' items while there is room. Not from within `admit`. */
void station_let_in(throng_agent *self, station *at);

/* Whether a carrier waits for room, or will try again. */
bool station_is_wanted(const station *at);
bool station_has_room(const station *at, const station *from);

void station_announce(throng_agent *self, throng_event_type type, throng_handle subject,
                      const station *from, const station *to, uint32_t detail);

/* Tells the viewer, the history and timers. `subject` is THRONG_NOBODY if it is no item's news.
 */
static inline void station_tell(throng_agent *self, throng_event_type type, throng_handle subject,
                                const station *from, const station *to, uint32_t detail)
{
    if (UNLIKELY(throng_is_watched(self) | to->tracked))
        station_announce(self, type, subject, from, to, detail);
}

#endif
