/* Gates: lines whose items pass, one by one, while a condition or a timetable allows. */
#ifndef NETWORK_GATE_H
#define NETWORK_GATE_H

#include "network/tending.h"

/* What the gates whose conditions read metrics have in common. */
typedef struct {
    /* One keeper at a time tests a condition and acts on it. It guards the next three. */
    throng_protected guard;
    bool adjourned; /* keepers go by `waiting`, since an item that has passed may not be at rest */
    lineup waiting; /* keepers, the next to test first */
    int64_t tickets;
    throng_handle chairs[2]; /* who resume before the instant's completions, and after them */
    throng_kind *chair_kinds[2];

    /* At safepoints: the latest change that no calendar made, of those that gates have read, and at
     * how many instants since then they have waited for calendars alone. */
    throng_time stirred, asked_at;
    int64_t idle_instants;
} gate_council;

/* A metric that a condition reads. */
typedef struct {
    throng_lookout *lookout;
    const throng_section *calendar; /* its owner, if a calendar changes it; else NULL */
    bool is_signal;
    double limit; /* while the gate is ajar, it need hear only of a change past this; or NAN */
} gate_reading;

typedef struct gate {
    line row;
    const throng_formula *condition;
    throng_schedule timetable;
    throng_time cycle;
    throng_time last_opening; /* THRONG_NEVER if there is always another; -1 if it never opens */
    bool reads_metrics, reads_calendars;
    gate_reading *readings;
    size_t reading_count;
    bool leads_on; /* an item that passes may go further than its next stop in that instant */
    throng_handle keeper;
    struct gate *eldest;

    /* The keeper's own. */
    throng_forecast forecasts[2]; /* while shut, and while open */
    throng_time next_change;
    bool to_be_open;
    bool heeds_all;     /* its lookouts have been told that they have no limits */
    uint8_t open_tests; /* in a row, up to a few */

    /* Under the council's guard. */
    bool has_floor; /* its turn has come */
    bool trailing;  /* it leads on, and had an item leaving at its last test */

    /* Under the guard. */
    throng_level open;
    throng_time swings_next; /* if only the clock decides */
    throng_time swung;       /* when it last opened or shut */
    bool ajar;               /* open, and no item has passed since that was found */
    bool joined;             /* an item has come in since its last test */
    int64_t entered, passed;

    /* Only the eldest's are used. */
    gate_council council;
    throng_kind *keepers;
    size_t watchers; /* how many gates read metrics */
} gate;

typedef struct {
    gate *door;
    uint32_t place; /* among the council's `waiting` */
} gatekeeper;

/* ---- gate_council.c ---- */

bool council_build(gate_council *council, throng_sim *sim);
/* From the `start` or `resume` hook of a gate that reads metrics, once it has its keeper. */
void council_enrol(throng_agent *self, gate *door);
/* From the `resume` hook of one that reads none, and may have before a branch. */
void council_strike_off(throng_agent *self, gate *door);
/* These two under the council's guard, in the keeper's step. If it may not test its condition now,
 * it is roused later in this instant. After a test it says whether an item passed. */
bool council_allows_test(throng_agent *self, gate *door);
void council_note_test(throng_agent *self, gate *door, bool passed);

/* ---- gate_outlook.c ---- */

/* Before the run: has the keeper roused when a metric that it reads changes. */
void gate_watch_metrics(throng_agent *self, gate *door);
/* After each test: where there are many gates, spares one that is ajar the changes that cannot shut
 * it. */
void gate_set_limits(throng_agent *self, gate *door);
/* Its station_def's. */
bool gate_expects(throng_agent *self, const station *at);

/* ---- gate_keep.c ---- */

void gate_keep(throng_archive *archive, void *object);
void gate_resume(throng_archive *archive, void *object);

#endif
