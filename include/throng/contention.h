/* Contention: how often each protected object was entered, and how long lanes waited for it and
 * held it. Times are nanoseconds of the wall clock. Metering slows a run, and changes no rule. */
#ifndef THRONG_CONTENTION_H
#define THRONG_CONTENTION_H

#include "throng/watch.h"

THRONG_BEGIN_API

typedef enum { THRONG_HEAT_OF_WAITS, THRONG_HEAT_OF_ACQUISITIONS, THRONG_HEATS } throng_heat;

/* Once the model is built, on `threads` or `realtime`; false after failing the simulation. From
 * then on keyframes show the lanes, and a grid has a ground for each heat, of which `usual` is
 * in the usual focus. */
bool throng_meter_locks(throng_sim *sim, throng_heat usual);

typedef struct {
    int64_t acquisitions;
    int64_t waits; /* acquisitions that found the lock taken */
    int64_t waited, longest_wait;
    int64_t held, longest_hold;
} throng_lock_figures;

typedef struct {
    const char *name; /* lasts as long as the simulation */
    bool of_agents;   /* it stands for the objects inside all agents of the kind of that name */
    throng_lock_figures figures;
} throng_contended;

typedef struct {
    throng_lock_figures total;
    size_t count;
    /* Those that were entered, the longest waited for first. */
    __extension__ throng_contended objects[];
} throng_contention;

bool throng_is_metered(const throng_sim *sim);
/* After a metered run: the caller's to free, or NULL if memory runs out. */
throng_contention *throng_contention_of(const throng_sim *sim);

/* ---- Timelines ---- */

typedef enum { THRONG_SPAN_STEP, THRONG_SPAN_WAIT, THRONG_SPAN_HOLD } throng_span_type;

/* Two spans of one lane are apart, or one is inside the other. So a hold is cut in two where a lock
 * that was taken before it is given back. */
typedef struct {
    throng_span_type type;
    int64_t begin, end; /* since metering began */
    const char *name;   /* of the agent's kind or of the object; lasts as long as the simulation */
    throng_key key;     /* of the agent, or of the one that the object lies in; else 0 */
    throng_time time;   /* on the lane's clock */
} throng_span;

/* Gets each lane's spans in the order of their ends, in batches, one call at a time, on any thread.
 * It may call throng_fail. */
typedef struct {
    void (*write)(void *context, size_t lane, const throng_span *spans, size_t count);
    void *context;
} throng_span_writer;

/* After throng_meter_locks and before the run; false after failing the simulation. */
bool throng_trace(throng_sim *sim, throng_span_writer writer);
/* After the run: passes on the last batches. */
void throng_trace_flush(throng_sim *sim);

enum { THRONG_RECENT_SPANS = 128 };

/* A lane in a keyframe. */
struct throng_lane_state {
    int64_t stepped, waited; /* in all so far; the first includes the second */
    throng_span last_wait;   /* its name is NULL if there has been none */
    size_t count;
    throng_span recent[THRONG_RECENT_SPANS]; /* steps and waits, in the order of their ends */
};

THRONG_END_API

#endif
