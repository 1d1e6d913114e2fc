/* What belongs to a queue network as a whole.
 *
 * An item is an agent that is kept by the station that holds it. Somebody carries it to the next:
 * its source, its server, or the item itself. The carrier offers it there, waits on that station's
 * entry if it is full, and only then frees the place that it came from. So no station's lock nests
 * in another's, and a full station holds back those before it. */
#ifndef NETWORK_NETWORK_H
#define NETWORK_NETWORK_H

#include "base/array.h"
#include "network/keeping.h"
#include "throng/network.h"

typedef struct station station;
typedef struct search search;

/* Something that is waited for: see deadlock.h. */
typedef struct hope {
    /* Calls search_offer for each thing that the hope may rest on. Unless it calls search_require
     * first, any one of them will do. With nothing offered, the hope is vain. */
    void (*explain)(throng_agent *self, search *inquiry, void *subject);
    void *subject;
    const throng_section *section; /* names it in a cycle; NULL leaves it out */

    uint64_t search; /* the rest starts zeroed, and is the search's */
    uint32_t index;
    bool suspected;
} hope;

/* Data that a feature keeps in every item of a model that uses it. It starts zeroed, and belongs to
 * whoever holds the item. The hooks may be NULL. */
typedef struct item_trait {
    size_t size;
    void *owner; /* for the hooks */
    /* In item_copy, so under the lock of the station that copies. */
    void (*copy)(throng_agent *self, const struct item_trait *trait, throng_handle original,
                 throng_handle copy);
    /* Under a join's lock, as a part goes back into the item that it was copied from. */
    void (*merge)(throng_agent *self, const struct item_trait *trait, throng_handle part,
                  throng_handle whole);
    /* In the item's last step, however it ends, outside any lock. */
    void (*end)(throng_agent *self, const struct item_trait *trait, throng_handle ending);

    /* Names must differ from those of other traits and of the item's details. */
    void (*keep)(throng_archive *archive, const struct item_trait *trait, throng_handle kept);

    size_t offset; /* these two are the network's */
    struct item_trait *next;
} item_trait;

/* A function whose name ends in _as is inlined with a constant manner. BARE says that no lock is
 * needed, nobody watches and the network has only plain sources, queues and sinks, so the compiler
 * drops the tests for all else. The same name without _as works IN_FULL. */
typedef enum { IN_FULL, BARE } manner;

/* The children of a section's key. A number serves twice only in different kinds of section, and
 * changing one changes what a seed gives. A source's children are its items or its members. */
typedef enum {
    ATTENDANT_KEY = 0,
    INITIAL_ITEMS_KEY = 0,
    DISPATCHER_KEY = 0,
    SERVERS_KEY = 1,
    PACKS_KEY = 1,
    WARDEN_KEY = 1,
    CHAIRS_KEY = 1,
    USHER_KEY = 2,
    LOTS_KEY = 3,
    ROSTER_KEY = 4,
    FOREMAN_KEY = 5
} child_key;

static inline throng_key key_below(const throng_section *section, child_key child)
{
    return throng_key_of_child(throng_section_key(section), child);
}

/* A count that ends the run. */
typedef struct {
    int64_t limit, count;
    bool is_new; /* the saved run had no such limit, or this one has none */
} quota;

typedef struct network {
    throng_kind *items, *porters, *sources, *servers, *ushers, *mechanics, *rosters, *foremen,
        *couriers, *bearers;
    station *stations, *last_station; /* a list of all, in the order of building */
    station *nowhere;                 /* the stop of an item that leaves by no sink */
    station **by_node;                /* from the `prepare` hook on; NULL for a resource */
    const throng_section *run;
    size_t station_count;
    int64_t finite_places; /* in all stations */

    /* Items have `details`. Any feature that needs them sets this, before the run. */
    bool detailed;
    bool detailed_for_history; /* and for nothing else, so its items take no more steps than without
                                */
    bool lacked_details;       /* in the run that was saved */
    size_t attribute_count, item_size;
    item_trait *traits;
    struct item_details *blank_details; /* with the traits */
    /* An item may wait for something that another holds wherever it goes, such as a resource. Then
     * any wait can complete a deadlock, and not just one on a loop of full stations. */
    bool entangled;
    bool has_itineraries;
    bool stops_on_deadlock;
    bool elaborate; /* it is not bare for some reason besides details and tracking */

    bool tracked;                   /* somebody besides a viewer hears of each move */
    bool has_history;               /* a quota or the recorder does */
    throng_protected history_guard; /* of the quotas and the recorder */
    quota arrivals, entries, exits;
    throng_recorder recorder;

    /* Guards `suspects`, inside any station's lock. The rest changes only at safepoints. */
    throng_protected suspects_guard;
    ARRAY_OF(hope *) suspects;
    search *inquiry;
    bool deadlocked;
    bool reconsiders;   /* a branch may have brought a deadlock about, or ended one */
    station *expectant; /* the latest that had a use for a background timer */

    struct atlas *atlas; /* for least-time routing */
    uint64_t walks;
    size_t journeys;
    bool reviewed;
} network;

/* From any hook; makes the network on first use. NULL if the simulation has failed. */
network *network_of(const throng_section *section);
/* From a `build` or `connect` hook. The trait must stay in place. */
void network_add_trait(network *net, item_trait *trait);

/* How many attributes an item with details has. */
static inline size_t network_attributes(const network *net)
{
    return net->attribute_count ? net->attribute_count : (size_t)THRONG_ITEM_ATTRIBUTES;
}

/* Its entity's hooks. */
void network_keep(throng_archive *archive, void *object);
void network_resume(throng_archive *archive, void *object);

/* Most changes are by one, for which the sums of a level take a third of the work. */
static inline void level_move_to(throng_level *level, throng_time now, int64_t value)
{
    const int64_t change = value - throng_level_value(level);
    if (change == 1)
        throng_level_add(level, now, 1);
    else if (change == -1)
        throng_level_add(level, now, -1);
    else
        throng_level_set(level, now, value);
}

/* `count` for each tick observed, or NAN. */
double rate_of(throng_agent *self, int64_t count);
/* Adds metrics of `object` that only some sections of a kind have, under the section's name. */
bool section_add_metrics(const throng_section *section, const throng_entity_def *entity,
                         void *object, throng_protected *guard);

#endif
