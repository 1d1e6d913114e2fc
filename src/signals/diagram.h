/* All the blocks of a model are one diagram: one program, one protected object and one agent.
 *
 * The agent plans a step ahead with what it follows held still, and dozes to the step's end. Until
 * then a reader gets the plan's value for its own time, which changes nothing. If something that
 * the diagram follows jumps, the agent is roused, and ends the step there. */
#ifndef SIGNALS_DIAGRAM_H
#define SIGNALS_DIAGRAM_H

#include "signals/block.h"
#include "signals/program.h"
#include "signals/sources.h"

/* What a block remembers: a state, which has a rate, or a value that is held. */
typedef struct {
    wire value, initial, rate;
    const block *owner;
    bool fresh;   /* it has yet to take its initial value */
    double floor; /* of a state, if its block knows a lower one than its equation shows; or 0 */
} cell;

typedef enum { EFFECT_NONE, EFFECT_PAUSE, EFFECT_STOP } effect;

/* At an instant at which `when` holds, `target` becomes `value`. */
typedef struct {
    wire when, target, value;
    effect causes;
    const block *owner;
} jump;

typedef enum {
    INPUT_FOLLOWED, /* a metric that changes only at events */
    INPUT_DRIFTING, /* these three are renewed at multiples of a period */
    INPUT_DRAWN,
    INPUT_PERIODS, /* how many have passed */
    INPUT_WARM     /* 1 from the end of warm-up */
} input_type;

/* What comes from outside, and is held through a step. */
typedef struct {
    input_type type;
    wire value;
    const throng_probe *probe;
    throng_lookout *lookout;
    const struct node *draw;
    throng_key key;
    throng_time period;
    double fetched; /* outside the guard, by the agent alone */
    double peak;    /* of the sizes that it has been held at */
} input;

typedef struct {
    size_t first, count; /* among the diagram's `loop_members` */
} loop;

/* Of a linear loop, which is singular where this is 0. */
typedef struct {
    slot value, is_negative;
    loop of;
} pivot;

typedef enum { FAULT_NONE, FAULT_NOT_LINEAR, FAULT_SINGULAR, FAULT_ENTANGLED } loop_fault;

enum { STAGES = 7 };
/* A step that has just been integrated leaves in `part.end` the traced values at this share of it.
 */
static const double WITNESSED_AT = 4. / 5;
/* Smaller values count as this large, unless a state is made to be smaller. */
static const double SMALLEST_SIZE = 1e-4;

/* The traced values at three evenly spaced times. */
typedef struct {
    double *start, *middle, *end;
} trace;

typedef struct {
    throng_time from, to; /* it is good for these times */
    throng_time length;   /* of the step that was integrated, which may go on past `to` */
    throng_time stride;   /* the length that it tried first */
    throng_time next_stride;
    /* While the equations are stiff: the shortest implicit step that pays; else 0. */
    throng_time worthwhile, next_worthwhile;
    bool is_implicit;
    throng_time next_break;
    bool flips;       /* a switch changes at `to` */
    uint32_t culprit; /* that switch */
    double approach;  /* how far its argument moves in a tick there */
    uint32_t worst;   /* the block whose error was the largest */
    double *rates[STAGES];
    double *arrival; /* the states after `length` */
    trace seen;      /* if it flips, the end is the tick before `to` */
} step_plan;

typedef enum { STEP_START, STEP_MIDDLE, STEP_END, STEP_POINTS } step_point;

/* The argument of a function that can make a narrow pulse of it. */
typedef struct {
    slot argument;
    /* A swing is wide if it is over this much, and its ends are over so many times each other. */
    double least_swing, ratio;
    double size; /* of the argument, up to 1, where a ratio is given: the least swing is of this */
    double seen[STEP_POINTS]; /* under the guard */
} sharp_site;

/* While its argument is within these, a switch stays as it is. */
typedef struct {
    double low, high;
    throng_time flipped_at, longest_gap;
    uint32_t hurried;    /* flips in a row that came at once */
    uint32_t fluttering; /* those that came soon, and with hardly a swing */
} switch_state;

typedef struct {
    double area, missing; /* in ticks; the second is the time without a value */
    double low, high;
} statistics;

struct diagram {
    throng_protected guard;
    throng_sim *sim;
    const throng_section *run;
    double ticks_per_unit;
    throng_stepping stepping;

    /* ---- What loading makes ---- */
    ARRAY_OF(block *) blocks;
    ARRAY_OF(const throng_section *) owners; /* the blocks, then those who await them */
    ARRAY_OF(throng_link) links;
    ARRAY_OF(const block *) in_order; /* each after those that its value follows from */
    graph wiring;                     /* as the blocks made it; freed once it is a program */
    numbers tables;
    wire now;
    wires awaited;
    ARRAY_OF(cell) cells;
    ARRAY_OF(jump) jumps;
    ARRAY_OF(input) inputs;
    ARRAY_OF(source) sources;
    ARRAY_OF(history *) histories;
    ARRAY_OF(uint32_t) loop_members;
    ARRAY_OF(pivot) pivots;
    loop_fault fault;
    loop faulty;
    bool has_fluids, has_first_rules;
    bool is_revised; /* a checkpoint that does not say so is of another program for this model */
    struct portrait *picture;

    program code;
    slot *slot_of; /* each wire of `wiring` that the above name */
    /* A frame starts with the states, an even number of them, and then all that is held. */
    size_t state_count, memory_size;
    slot *rate_slots;
    double *floors; /* each state's error is measured against at least this size */
    uint32_t *state_owners;
    /* Each block's first gauge, each switch's argument, and each history's input. */
    slot *traced;
    size_t traced_count;
    double *least_extents; /* the floors of those */
    ARRAY_OF(sharp_site) sharps;
    bool flows;

    /* ---- Under the guard ---- */
    double *memory;  /* the start of a frame, at the start of the plan */
    double *frame;   /* has the plan's switches; all that flows in it is scratch */
    double *peaks;   /* of each state's size */
    double *extents; /* of each traced value's */
    switch_state *switches;
    statistics *records;
    throng_time counted_from;
    step_plan plan;
    bool begun;     /* the cells have values */
    bool unsettled; /* the agent has yet to act on them */
    bool failed;
    bool was_saved_otherwise;
    struct {
        throng_time since;
        uint32_t steps, flips;
    } pace;

    /* What has been worked out for readers; -1 for nothing. */
    throng_time viewed_at, surveyed_at;
    double *view;
    trace part;
    double *scratch;          /* for each state */
    double _Complex *systems; /* for implicit steps, from the first */

    throng_kind *solver_kind;
    throng_handle solver;
};

/* ---- Loading ---- */

/* The model's own, which is made on first use. NULL if that fails the model. */
diagram *diagram_for(const throng_section *section);
diagram *diagram_in(const throng_sim *sim);
/* Returns false. */
bool diagram_out_of_memory(const diagram *d);
bool diagram_assemble(diagram *d);

/* Those of all blocks, and those of one formula that begin or end at a block. */
bool links_find(diagram *d);
bool links_add(diagram *d, const throng_formula *formula);
bool measures_infer(diagram *d);
bool slopes_work_out(diagram *d);
/* Copies the wiring to `flat` with its loops solved, unless it finds a fault. `image` gets the wire
 * there of each here. Pivots are left as wires of `flat`. */
bool loops_unravel(diagram *d, graph *flat, wire *image);

/* These two need the program, and come in this order. The second follows from the inputs' peaks. */
bool sharps_find(diagram *d);
bool floors_find(diagram *d);
/* Raises those to what the inputs are held at. May fail the run. */
void floors_update(diagram *d);

/* Adds the blocks and their links to the scenery, and counters for the chief ones. */
bool diagram_exhibit(diagram *d);
void diagram_portray(throng_agent *self, const void *object, throng_keyframe *frame);

/* ---- Faults ---- */

/* Fails the simulation if a loop is at fault. */
void diagram_report_fault(diagram *d);
void diagram_report_singular(diagram *d, loop which, throng_time time);
/* Fails the run if what a block remembers has passed from a huge number to none. */
void diagram_check_overflow(diagram *d, uint32_t owner, double before, double after);
/* Fails the run, with the time after the cause. */
void diagram_fail(diagram *d, uint32_t owner, const char *cause, const char *cure);

/* ---- Runs that would never end ---- */

/* Whether it keeps a run going that has nothing else to do. */
bool diagram_persists(const diagram *d);
void diagram_warn_if_endless(const diagram *d);
/* Under the guard, once a step has been taken to its end. May fail the run. */
void pace_note_step(diagram *d);

/* ---- Under the guard ---- */

/* Works out all of a frame whose memory is filled in, at an instant. */
void frame_evaluate(const diagram *d, double *frame, throng_time time);
/* Works out what flows in the diagram's frame, whose states are filled in, so many ticks into the
 * plan. */
void frame_flow(diagram *d, double offset);
/* The same for the rates alone. */
void frame_drive(diagram *d, double offset);
void frame_trace(const diagram *d, double *values);

/* Gives fresh cells their initial values. Unless that is `final`, they stay fresh. */
void instant_initialise(diagram *d, bool final);
/* Makes all the jumps that are due, and leaves the frame ready for a step. */
void instant_settle(throng_agent *self, diagram *d);
/* The same without the jumps. */
void instant_load(diagram *d);

/* Plans the step from `plan.from`. */
void plan_step(diagram *d);
/* In time units. */
static inline double plan_duration(const diagram *d)
{
    return (double)d->plan.length / d->ticks_per_unit;
}
/* As a multiple of what is allowed, of the errors that `scratch` has over the tolerance. INFINITY
 * if a state has no value. */
double plan_error(diagram *d);
/* Integrates `plan.length`, leaves the frame at its end, and returns the same. */
double implicit_attempt(diagram *d);
/* At a share of that step. */
void implicit_states(const diagram *d, double part, double *states);
/* The states so many ticks into the plan. */
void plan_states(const diagram *d, double offset, double *states);
/* The frame there. */
void plan_probe(diagram *d, double offset);
/* From the frame. */
void sharps_note(diagram *d, step_point where);
/* A step's end is the start of the next. */
void sharps_move_on(diagram *d);
bool sharps_may_hide_pulse(const diagram *d);
void switches_arm(diagram *d);
/* Ends the plan at the first tick at which a switch changes, if one does. */
void crossing_find(diagram *d);

/* The traced values from the plan's start to a time within it. */
trace survey_until(diagram *d, throng_time time);
/* Makes the `latest` piece of each history, for the same stretch. */
void survey_pieces(diagram *d, throng_time time);
void statistics_add(statistics *records, size_t count, trace seen, size_t first, double length);
void statistics_clear(diagram *d, throng_time time);
/* A block's, up to a time within the plan. */
statistics statistics_until(diagram *d, const block *b, throng_time time);
throng_time plan_clamp(const diagram *d, throng_time time);
/* The frame at the reader's time. */
const double *view_now(throng_agent *self, diagram *d);

double block_gauge(throng_agent *self, const block *b, size_t gauge);

/* At a safepoint: reads all inputs, initialises fresh cells, and leaves the rest to the agent. */
void solver_begin(throng_agent *self, diagram *d);
double input_follow(throng_agent *self, const input *in);
void solver_watch(throng_agent *self, diagram *d, input *in);
extern const throng_entity_def diagram_entity;
throng_wait solver_step(throng_agent *self);

void diagram_keep(throng_archive *archive, void *object);
void diagram_resume(throng_archive *archive, void *object);
void diagram_destroy(void *object);

static inline bool is_same(double a, double b)
{
    return a == b || (__builtin_isnan(a) && __builtin_isnan(b));
}

#endif
