/* Resources, and the seizes that compete for them.
 *
 * Resources that some seize takes together form a pool, and share one guard with all their seizes.
 * Seizes that ask for the same are one demand. A demand with items waiting is filed under one
 * resource that it lacks, so units that come free are shown only to demands that they can help.
 *
 * Invariant: while a pool is unlocked, none of its waiting items could have all that it asks. */
#ifndef NETWORK_RESOURCE_H
#define NETWORK_RESOURCE_H

#include "network/contest.h"
#include "network/spares.h"
#include "network/tending.h"
#include "network/timetable.h"

typedef struct resource resource;
typedef struct demand demand;

typedef struct {
    resource *of;
    int64_t units;
} amount;

/* Each resource once, and those of a pool together. */
typedef struct {
    amount *items;
    size_t count;
} amounts;

/* Units that an item took in one seize. */
typedef struct holding {
    amount held;
    throng_handle holder;
    struct holding *next_of_item;  /* belongs to whoever holds the item */
    struct holding *next, **cited; /* among the resource's, under the guard */
} holding;

/* The trait of items. */
typedef struct {
    holding *holdings;   /* the latest first */
    lineup_key standing; /* at its latest seize: its priority, and when it asked */
} belongings;

typedef struct {
    throng_protected guard;
    size_t index;
    const item_trait *trait;
    resource **members;
    size_t member_count;
    recurrence calendar; /* of its shifts */
    bool has_shifts;

    /* Under the guard. */
    contest freed;   /* of members, by the best demand that their free units may serve */
    contest changes; /* of members, by their next change of shift */
    bool allotting;
    throng_handle roster; /* while it lives */
    throng_time stirred;  /* when an item last asked for units, took them or returned them */
    spare_records holdings;
} resource_pool;

typedef struct {
    amount wanted;
    demand *by;
    size_t seat; /* in its resource's `claims` */
    hope of_units;
} claim;

typedef struct {
    line row;
    throng_shares listed;
    amounts wanted;
    resource_pool *pool;
    demand *demand;
    size_t seat; /* in the demand's `seizes` */
    hope of_turn;

    /* Under the guard. */
    int64_t entered, granted;
} seize;

struct demand {
    claim *claims;
    size_t claim_count;
    seize **seizes;

    /* Under the guard. */
    contest heads; /* of `seizes`, by the standing of the item whose turn it is */
    claim *filed;
};

struct resource {
    int64_t given_capacity;
    throng_schedule shifts;
    throng_time cycle;
    throng_points place;
    throng_rotation rotation;

    throng_section *section;
    network *net;
    uint32_t node;
    bool deadlocked; /* it is on the cycle that was found; changed only at safepoints */
    size_t index;    /* in file order */
    resource *leader;
    resource_pool *pool;
    size_t seat;         /* in the pool's `members` */
    const double *peaks; /* the greatest capacity from each shift on */
    int64_t greatest;
    int64_t held_at_restore; /* which a branch may have made more than that */
    claim **claims;          /* by rising units */
    size_t claim_count;

    /* Under the guard. `in_use` exceeds `capacity` while holders work past the end of a shift. */
    throng_level capacity, in_use, available;
    int64_t peak; /* the greatest capacity from now on */
    int64_t seized;
    throng_lookout *lookouts; /* on its metrics */
    holding *holders;
    contest waiting; /* of `claims`: those under which a demand is filed */

    /* Only the first resource's are used. */
    item_trait trait;
    throng_kind *rosters;
};

typedef struct {
    station at;
    throng_shares listed;
    amounts returned; /* none means all */
    const item_trait *trait;
    int64_t count; /* under the guard */
} release;

/* ---- resource_pools.c, before the run ---- */

/* Numbers the resources and gives each its pool. Their keys are filled, but they are not built. */
bool pools_form(throng_section *first_resource);
/* Groups the seizes, which are built, into demands. */
bool demands_form(throng_section *first_resource);
/* Reads a section's `resources`, and draws their links to the station. */
bool amounts_build(amounts *built, const station *user, throng_shares listed);

/* ---- resource_shifts.c ---- */

extern const throng_kind_def resource_roster_agent;
bool resource_plan_shifts(resource *stock);
void pool_start(throng_agent *self, resource_pool *pool, throng_kind *rosters);
/* After a branch has changed its capacity or its shifts. */
void resource_renew(throng_agent *self, resource *stock, throng_kind *rosters);
/* Whether a change of shift alone may yet satisfy it. */
bool shifts_may_satisfy(throng_agent *self, const seize *asking);

/* ---- resource_survey.c ---- */

/* Once all links are known: whether a wait for a resource can be part of a deadlock. If in doubt,
 * it can. With `warns`, it names resources that are seized in conflicting orders. */
bool resources_may_deadlock(const network *net, bool warns);

/* ---- allotment.c, under the pool's guard ---- */

bool demand_is_met(const demand *asked);
void demand_file_under(demand *asked, claim *unmet);
/* Notes the standing of the item whose turn it is at a seize, or CONTEST_EMPTY. */
void demand_nominate(seize *asking, lineup_key standing);
/* After any change of a resource's capacity or use. */
void resource_recount(throng_agent *self, resource *stock, int64_t taken);
/* Hands out what has come free since the last call. */
void pool_allot(throng_agent *self, resource_pool *pool);

/* ---- seize.c, likewise ---- */

/* Gives the item whose turn it is what it asks, which is free. */
void seize_serve(throng_agent *self, seize *asking);

/* ---- holding.c ---- */

/* Under the pool's guard. */
void holdings_take(throng_agent *self, const seize *asking, throng_handle taker);
/* These two outside any lock. */
void holdings_return(throng_agent *self, const release *at, throng_handle holder);
void holdings_return_all(throng_agent *self, const item_trait *trait, throng_handle holder);
/* The trait's `merge`. */
void holdings_pass_on(throng_agent *self, const item_trait *trait, throng_handle part,
                      throng_handle whole);
/* Explains a claim's hope. */
void claim_explain(throng_agent *self, search *inquiry, void *subject);

/* ---- resource_keep.c: the hooks of a resource, a seize and the trait ---- */

void resource_keep(throng_archive *archive, void *object);
void resource_resume(throng_archive *archive, void *object);
void seize_keep(throng_archive *archive, void *object);
void belongings_keep(throng_archive *archive, const item_trait *trait, throng_handle kept);

#endif
