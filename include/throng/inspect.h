/* Inspection: what one agent says about itself, through the `describe` hook of its kind. */
#ifndef THRONG_INSPECT_H
#define THRONG_INSPECT_H

#include "throng/agent.h"

THRONG_BEGIN_API

typedef enum {
    THRONG_ROLE_NONE,
    THRONG_ROLE_CREATURE, /* it has a place on the grid */
    THRONG_ROLE_ITEM,
    THRONG_ROLE_SERVER, /* one of a node's */
    THRONG_ROLE_NODE    /* it acts for a whole node, as a source's agent does */
} throng_role;

typedef enum { THRONG_FROM_ABOVE, THRONG_FROM_SOUTH, THRONG_FROM_WEST, THRONG_SIDES } throng_side;

/* How a grid is looked at. Zeroed, it is all of it from above. */
typedef struct {
    throng_side side;
    int32_t slice; /* 0 is all; else only this plane across the line of sight: z, y or x, plus 1 */
} throng_viewpoint;

/* Where a place appears: x to the right, y down, and z as `slice` counts, less 1. */
throng_place throng_project(throng_side side, throng_place place);
throng_place throng_unproject(throng_side side, throng_place seen);
bool throng_in_sight(throng_viewpoint viewpoint, throng_place place);

enum { THRONG_BY_KEY = -1 }; /* as a radius: the creature that has the key, wherever it is */

/* What a viewer has pointed at. */
typedef struct {
    throng_role role;
    /* The creature nearest to `place`, within `radius`. Where several are equally near, the one
     * that follows `key`, so that asking again goes through them all. */
    throng_place place;
    int32_t radius;
    throng_viewpoint viewpoint; /* distance is as it sees it, and what it leaves out is not found */
    throng_key key;             /* or the item with this key */
    uint32_t node, server;
    uint32_t serial; /* a target is looked for once, and then followed until this changes */
} throng_target;

enum { THRONG_MAX_FACTS = 48, THRONG_FACT_SIZE = 96 };

typedef struct {
    char label[THRONG_FACT_SIZE];
    char text[THRONG_FACT_SIZE]; /* the value in words, or the unit of a number */
    bool is_number;
    double number; /* NAN without data */
} throng_fact;

struct throng_report {
    /* The hook sets those that apply. `place` starts as the agent's own. */
    throng_role role;
    throng_place place;
    uint32_t node, server;
    bool hidden; /* the picture does not show it, as with a rider on its host */
    bool ended;  /* the hook sets it for an agent that is dead but has yet to find out */

    /* The simulation sets the rest. Once an agent has ended, they stay as it was last seen. */
    bool found, is_agent;
    uint32_t serial; /* of the target */
    throng_key key;
    throng_time seen_at;
    int64_t thread;    /* the system's number for its thread, or 0 if it has none */
    throng_time clock; /* its own, which on `realtime` lags behind the global one */
    throng_time due;   /* its next turn, or THRONG_NEVER if that is not known */
    char title[THRONG_FACT_SIZE];
    throng_fact facts[THRONG_MAX_FACTS];
    size_t fact_count;

    const throng_sim *writing_for; /* private */
};

/* For `describe` hooks. Text is copied, and facts past the last that fits are left out. */
void throng_report_title(throng_report *report, const char *format, ...) THRONG_PRINTF(2, 3);
void throng_report_text(throng_report *report, const char *label, const char *format, ...)
    THRONG_PRINTF(3, 4);
void throng_report_number(throng_report *report, const char *label, double value, const char *unit);
void throng_report_time(throng_report *report, const char *label, throng_time ticks);

/* These two work at a safepoint or after the run. The agent must not have ended. */
void throng_describe(throng_sim *sim, throng_handle agent, throng_report *report);
/* THRONG_NOBODY if no agent answers to it. It may visit every agent. */
throng_handle throng_find_agent(throng_sim *sim, throng_target target);

THRONG_END_API

#endif
