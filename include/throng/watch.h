/* What a viewer sees: scenery, which is fixed before the run, and the event buffer, which carries
 * events and keyframes. A viewer takes no model lock and changes no result. */
#ifndef THRONG_WATCH_H
#define THRONG_WATCH_H

#include "throng/entity.h"
#include "throng/inspect.h"

THRONG_BEGIN_API

/* ---- Scenery ---- */

/* What a location appears to hold, to its neighbours and on screen: an index into `looks`. */
typedef uint8_t throng_look;
enum { THRONG_EMPTY = 0, THRONG_MAX_LOOKS = 255 };

typedef enum {
    THRONG_SHAPE_DISC,
    THRONG_SHAPE_CHAIN, /* a short string of beads */
    THRONG_SHAPE_DART,  /* something small that hunts */
    THRONG_SHAPE_SPECK, /* remains */
    THRONG_SHAPE_BLOCK  /* fills its location */
} throng_shape;

/* Looks with equal labels share a line of the legend. */
typedef struct {
    const char *label;
    uint32_t colour; /* 0xRRGGBB, to stand on a dark ground */
    throng_shape shape;
    char glyph; /* for CHAR mode: printable ASCII. 0 takes a free one, from the label if it can */
} throng_look_def;

typedef enum {
    THRONG_NODE_SOURCE,
    THRONG_NODE_QUEUE,
    THRONG_NODE_SINK,
    THRONG_NODE_PATH,
    THRONG_NODE_GATE,
    THRONG_NODE_SEIZE,
    THRONG_NODE_PACK,
    THRONG_NODE_UNPACK,
    THRONG_NODE_SPLIT,
    THRONG_NODE_JOIN,
    /* Items pass these two without stopping. */
    THRONG_NODE_BRANCH,
    THRONG_NODE_RELEASE,
    /* No item enters these two. Links that are `shared` lead from them to their users. */
    THRONG_NODE_BUFFER,
    THRONG_NODE_RESOURCE,
    /* It has a value, and no items. Blocks come after all stations. */
    THRONG_NODE_BLOCK
} throng_node_type;

typedef enum {
    THRONG_SYMBOL_FORMULA,
    THRONG_SYMBOL_OUTSIDER, /* something else that reads signals or is read, such as a species */
    THRONG_SYMBOL_INTEGRAL,
    THRONG_SYMBOL_DERIVATIVE,
    THRONG_SYMBOL_DELAY,
    THRONG_SYMBOL_SAMPLE,
    THRONG_SYMBOL_SINE,
    THRONG_SYMBOL_SQUARE,
    THRONG_SYMBOL_TRIANGLE,
    THRONG_SYMBOL_SAWTOOTH,
    THRONG_SYMBOL_SERIES,
    THRONG_SYMBOL_TABLE,
    THRONG_SYMBOL_PID,
    THRONG_SYMBOL_RELAY,
    THRONG_SYMBOL_BREAKPOINT,
    /* Fluid flows through these. */
    THRONG_SYMBOL_TANK,
    THRONG_SYMBOL_PIPE,
    THRONG_SYMBOL_VALVE,
    THRONG_SYMBOL_PUMP
} throng_symbol;

/* No text in it is NULL. */
typedef struct {
    throng_symbol symbol;
    const char *kind;    /* of its section */
    const char *formula; /* the gist of it, in the model's words */
    const char *unit;    /* of its value */
    /* Unless it is an outsider: the metric that is its value, and the unit of each of that entity's
     * metrics, in their order; or NULL. */
    throng_metric chief;
    const char *const *units;
    const char *aside_unit;
    throng_points curve; /* of a table */
    double height;       /* of a tank, in metres, or INFINITY */
    /* May be NULL: adds what an inspector shows before its metrics. */
    void (*describe)(const void *object, throng_report *report);
    const void *object;
} throng_block_def;

/* The way that a symbol's flow runs, in degrees clockwise from the right. */
typedef enum {
    THRONG_ROTATION_AUTO, /* along its links */
    THRONG_ROTATION_0,
    THRONG_ROTATION_90,
    THRONG_ROTATION_180,
    THRONG_ROTATION_270
} throng_rotation;

/* The row of a kind's keys for one of those. */
#define THRONG_ROTATION_KEY(field_offset)                                                          \
    {                                                                                              \
        "rotation", THRONG_KEY_CHOICE, field_offset,                                               \
            .fallback = "auto", .words = "auto 0 90 180 270",                                      \
            .help = "How its symbol is turned, in degrees clockwise; auto faces along its links."  \
    }

typedef struct {
    const char *name; /* that of a sub-network's part has dots: north.booth */
    throng_node_type type;
    int64_t capacity, servers;     /* INT64_MAX is unlimited */
    throng_points place;           /* none, a position, or a path's course */
    double length, speed;          /* of a path: metres, and metres a tick */
    const throng_block_def *block; /* it must outlast the run */
    throng_rotation rotation;
    throng_points outline; /* of a buffer, in metres from where it stands */
    /* Of a section of a user's own kind, which is drawn so; else NULL. */
    const struct throng_palette_entry *palette;
} throng_node_def;

/* Words or a picture on the plan. What it points to must outlast the run. */
typedef struct {
    throng_point middle;
    const char *text; /* NULL for a picture */
    double size;      /* the height of a line of text, or the width of a picture, in metres */
    double opacity;
    throng_rotation rotation;
    const char *png; /* NULL if the picture has no file yet */
    size_t png_size;
} throng_ornament;

typedef enum { THRONG_CARRIES_ITEMS, THRONG_CARRIES_FLUID, THRONG_CARRIES_SIGNAL } throng_cargo;

/* The value on a link that carries no items. No text in it is NULL. */
typedef struct {
    size_t index; /* among a keyframe's `readings` */
    const char *unit;
    const char *metric; /* empty if it is the value of the block that the link leaves */
    const char *key;    /* whose formula reads it; empty if that is plain */
} throng_reading_def;

typedef struct {
    uint32_t from, to;  /* indices into `nodes` */
    double share;       /* NAN unless chance alone decides */
    bool shared;        /* it joins a buffer or a resource to a user, and no item travels it */
    const char *reason; /* for which items take it, if they are not served: a constant, or NULL */
    throng_cargo cargo;
    const throng_reading_def *reading; /* it must outlast the run; NULL if there is none */
} throng_link_def;

#define THRONG_NO_NODE UINT32_MAX
#define THRONG_NO_SERVER UINT32_MAX
enum { THRONG_TAG_ATTRIBUTES = 8 };

/* What a viewer can tell an item by. */
typedef struct {
    uint32_t origin, destination;            /* nodes; the second is a sink, or THRONG_NO_NODE */
    uint32_t number;                         /* among its origin's, from 1 */
    uint32_t pack;                           /* how many items it stands for */
    float size;                              /* in metres */
    float attributes[THRONG_TAG_ATTRIBUTES]; /* NAN where unset */
} throng_tag;

typedef enum {
    THRONG_RAMP_QUIET, /* a background to creatures */
    THRONG_RAMP_HEAT,  /* it measures the run rather than the model, and gets warm colours */
    THRONG_RAMP_VIVID  /* its own pattern matters */
} throng_ramp;

/* A field that can be shown as a heat map, and what the two ends of its scale mean. */
typedef struct {
    const char *label, *low, *high;
    throng_ramp ramp;
} throng_ground_def;

/* What a ground's first and last shades stand for in one frame; empty if its definition says. */
typedef struct {
    char low[16], high[40];
} throng_ground_ends;

/* A counter on screen. Plotted ones are in the usual focus. */
typedef struct {
    const char *label;
    throng_metric metric;
    uint32_t colour;
    bool plotted;
} throng_gauge;

enum { THRONG_LAND_COLOUR = 0x6b5f49, THRONG_LAND_GLYPH = '^' };

/* The rest of a grid's shape. */
typedef struct {
    int32_t depth;
    const uint16_t *water_layers; /* of each column, row by row; NULL without land */
    double layer_thickness;       /* in metres */
} throng_relief;

typedef struct {
    int32_t width, height; /* 0 without a grid */
    throng_relief relief;
    const throng_ground_def *grounds;
    size_t ground_count;
    const throng_look_def *looks;
    size_t look_count; /* with THRONG_EMPTY, which has a NULL label */
    const throng_node_def *nodes;
    size_t node_count, block_count; /* the first includes the second */
    const throng_link_def *links;
    size_t link_count, reading_count;
    const char *attributes[THRONG_TAG_ATTRIBUTES]; /* the names of those in items' tags */
    size_t attribute_count;
    const throng_gauge *gauges;
    size_t gauge_count;
    const throng_ornament *ornaments;
    size_t ornament_count;
} throng_scenery;

const throng_scenery *throng_scenery_of(const throng_sim *sim);

static inline size_t throng_station_count(const throng_scenery *view)
{
    return view->node_count - view->block_count;
}

/* The unit of a block's metric, which is empty for a pure number; NULL for any other metric. */
const char *throng_scenery_unit(const throng_scenery *view, throng_metric metric);

/* For models, before the run. Labels and gauges' metric names are copied. */
void throng_scenery_set_grid(throng_sim *sim, int32_t width, int32_t height);
/* After that, unless it is one layer of water. The array is not copied. */
void throng_scenery_set_relief(throng_sim *sim, throng_relief relief);
size_t throng_scenery_add_ground(throng_sim *sim, throng_ground_def ground);
throng_look throng_scenery_add_look(throng_sim *sim, throng_look_def look);
uint32_t throng_scenery_add_node(throng_sim *sim, throng_node_def node);
/* Completes a path's node. */
void throng_scenery_set_path(throng_sim *sim, uint32_t node, throng_points course, double length,
                             double speed);
void throng_scenery_add_link(throng_sim *sim, throng_link_def link);
void throng_scenery_add_ornament(throng_sim *sim, throng_ornament ornament);
/* Of the link that was added last. */
void throng_scenery_set_reason(throng_sim *sim, const char *reason);
/* At most THRONG_TAG_ATTRIBUTES times. */
void throng_scenery_add_attribute(throng_sim *sim, const char *name);
void throng_scenery_add_gauge(throng_sim *sim, const char *label, const char *entity,
                              const char *metric, uint32_t colour, bool plotted);

/* ---- Focus: what a viewer wants keyframes to hold ---- */

enum { THRONG_MAX_PLOTS = 24, THRONG_MAX_BARS = 40 };

typedef struct {
    throng_metric metric;
    bool histogram; /* of a tally or a level, named by its first statistic */
} throng_plot_def;

typedef struct {
    size_t ground; /* an index into `grounds`; past the last, there is no heat map */
    throng_viewpoint viewpoint;
    throng_plot_def plots[THRONG_MAX_PLOTS];
    size_t plot_count;
    /* In the first focus: samples all metrics of a model that has up to 1,024, in 0.5% of the run's
     * time, so that a plot that is chosen later has a past. */
    bool recalls;
    throng_target target;
} throng_focus;

/* The plotted gauges, the first few lines of a network, and the times to its chief sink. Keyframes
 * have it until another is set. */
throng_focus throng_usual_focus(throng_sim *sim);
/* From any thread, for keyframes made after it. Plots have no past before the first call. */
void throng_set_focus(throng_sim *sim, const throng_focus *focus);

typedef struct {
    throng_time time;
    double value;
} throng_sample;

/* Bar i is from low + i * width up to the next. The shares sum to 1 unless there are no bars. */
typedef struct {
    double low, width, mean;
    double shares[THRONG_MAX_BARS];
    size_t count;
    int64_t observations; /* a tally's samples; or those from which a level's is estimated */
    bool whole;           /* the values are whole numbers */
} throng_bars;

typedef struct {
    throng_plot_def of;
    throng_metric_info name;
    const char *unit;       /* as throng_scenery_unit has it */
    throng_sample *samples; /* about a thousand at most, over the run so far; the last is now */
    size_t sample_count;
    throng_bars bars; /* of a histogram */
} throng_plot;

/* ---- Keyframes: the whole visible state at one safepoint ---- */

/* Servers that are out. A gate or a belt counts as server 0. */
typedef struct {
    int64_t count;
    uint64_t which; /* a bit for each of the first 64 */
} throng_outage;

typedef struct {
    int64_t count;                     /* created, served or absorbed, since warm-up */
    int64_t lost;                      /* by a source */
    int64_t waiting, working, blocked; /* items; a source that waits has one blocked */
    double utilization;                /* NAN without data */
    double mean_wait;                  /* of a queue, in time units; NAN without data */

    /* Time averages, NAN without data: items, and shares of on-duty server time. */
    double mean_waiting, mean_present, blocked_fraction, down_fraction;
    double throughput; /* items a time unit */
    throng_outage halted, off_duty;
    bool deadlocked;
} throng_node_state;

typedef struct {
    double value, mean; /* NAN without data */
    double aside;       /* a pipe's velocity, a valve's opening or a pump's head */
    double scale;       /* the level or the flow that fills its symbol */
    bool faulty;        /* it is in an algebraic loop that cannot be solved */
} throng_block_state;

/* An item works from when it leaves its line. Where there is none, it waits until it is blocked. */
typedef enum { THRONG_WAITING, THRONG_WORKING, THRONG_BLOCKED, THRONG_STANCES } throng_stance;

typedef struct {
    throng_key key;
    throng_tag tag;
    uint32_t node;
    throng_stance stance;
    uint32_t server;     /* or THRONG_NO_SERVER */
    uint32_t blocked_on; /* a node, while it is blocked */
    float position;      /* on a path: of its front, in metres from the start */
} throng_item_state;

typedef struct throng_lane_state throng_lane_state;

/* A keyframe lists no more items than this: of one line, and in all. */
enum { THRONG_LISTED_IN_LINE = 48, THRONG_MAX_LISTED = 1 << 15 };

struct throng_keyframe {
    throng_time time;
    uint64_t sequence; /* it shows the effect of exactly the events numbered below this */
    uint64_t breaks;   /* two keyframes with the same number have unbroken events between them */
    bool final;
    int64_t threads;      /* alive now */
    const char *deadlock; /* the first deadlock's cycle in words, or NULL; the simulation owns it */
    throng_time deadlock_at;

    /* Row by row. A cell stands for `scale` x `scale` locations; it is 1 up to 16 million. */
    int32_t columns, rows, scale;
    throng_viewpoint viewpoint; /* as in the focus, if the grid has such a view */
    int32_t planes;             /* across the line of sight, in the whole grid */
    throng_look *looks;         /* the nearest along the line of sight */
    uint8_t *distance;          /* of each look, from 0 to 255; NULL if only one plane is seen */
    uint8_t *land;       /* its share of the line of sight, 255 only if all; NULL without land */
    uint8_t *ground;     /* 0 where nothing ever grows, else from 1 (low) to 255 (high) */
    size_t ground_shown; /* as in the focus */
    throng_ramp ground_ramp;
    throng_ground_ends ground_ends;

    throng_node_state *nodes;
    throng_block_state *blocks; /* from the first node that is one */
    double *readings;
    const char *fault;        /* why the faulty blocks are so, or NULL; the simulation owns it */
    throng_item_state *items; /* each line's from its head */
    size_t item_count, item_capacity;
    double *gauges;

    throng_lane_state *lanes; /* of a metered run */
    size_t lane_count;

    throng_plot *plots;
    size_t plot_count;
    throng_report *report; /* on the focus's target, or NULL if there is none */
    double cost;           /* the seconds of processor time that making it took from the run */
};

/* For `portray` hooks. */
void throng_paint_look(throng_keyframe *frame, throng_place place, throng_look look);
void throng_paint_ground(throng_keyframe *frame, throng_place place, uint8_t shade);
/* `unit` may be NULL. `is_cut` says that some values lie above `high`. */
void throng_paint_ground_range(throng_keyframe *frame, double low, double high, bool is_cut,
                               const char *unit);
/* False, and the item is left out, if the list is full or memory runs out. */
bool throng_paint_item(throng_keyframe *frame, const throng_item_state *shown);

/* At a safepoint or after the run. NULL if memory runs out. */
throng_keyframe *throng_keyframe_make(throng_sim *sim);
void throng_keyframe_free(throng_keyframe *frame);

/* ---- Events ---- */

/* Where only `to` is named, `from` is the same. */
typedef enum {
    THRONG_EVENT_APPEAR,    /* an item came into being at `to`, or out of a pack */
    THRONG_EVENT_PASS,      /* bound from `from` to a stop further on, it went by way of `to` */
    THRONG_EVENT_MOVE,      /* it left `from` and entered `to`: its line, if it has one */
    THRONG_EVENT_START,     /* it left the line of `to` for server `detail`, or to move on */
    THRONG_EVENT_INTERRUPT, /* it went back from server `detail` to the line of `to` */
    THRONG_EVENT_BLOCK,     /* it stays at `from`, because `to` is full */
    THRONG_EVENT_LOSS,      /* it left `from`, found `to` full and was lost */
    THRONG_EVENT_BALK,      /* bound from `from`, it would not join `to`; a move follows, or GONE */
    THRONG_EVENT_RENEGE,    /* it gave up its place in the line of `to`; likewise */
    THRONG_EVENT_GONE,      /* it left the network from `to`, by no sink */
    THRONG_EVENT_MERGE,     /* it became part of another item at `to` */
    /* Without an item. */
    THRONG_EVENT_HALT,     /* server `detail` of `to` broke down, a belt stopped or a gate shut */
    THRONG_EVENT_RUN,      /* the reverse */
    THRONG_EVENT_OFF_DUTY, /* server `detail` of `to` */
    THRONG_EVENT_ON_DUTY
} throng_event_type;

typedef struct {
    uint64_t sequence;
    throng_time time;
    throng_key item;
    throng_event_type type;
    uint32_t from, to; /* indices into the scenery's nodes */
    uint32_t detail;
    throng_tag tag;
} throng_event;

/* Whether a viewer wants events. */
bool throng_is_watched(const throng_agent *self);
/* Call it inside the protected operation that it reports. It fills in `sequence` and `time`.
 * Without a viewer it does nothing. */
void throng_emit(throng_agent *self, throng_event event);

/* A sentence for the story of a chosen schedule, such as "reader 2 enters". Call it inside the
 * protected operation that it tells of. It does nothing unless somebody listens. */
void throng_narrate(throng_agent *self, const char *format, ...) THRONG_PRINTF(2, 3);

/* ---- The viewer's side of the buffer: one viewer, on any thread ---- */

/* While subscribed, agents emit events unless the run is at full speed, and a full buffer holds
 * them back: keep draining, or unsubscribe. A keyframe comes unasked whenever events begin again,
 * and at the end. */
void throng_events_subscribe(throng_sim *sim, bool subscribed);
/* Takes up to `capacity` events in sequence, without waiting. */
size_t throng_events_drain(throng_sim *sim, throng_event *events, size_t capacity);

/* Every event before `time` is numbered below `sequence`. */
typedef struct {
    throng_time time;
    uint64_t sequence;
} throng_watermark;

/* As of the latest safepoint. */
throng_watermark throng_events_watermark(throng_sim *sim);
/* The viewer's clock takes the place of the wall's: a paced run in virtual time goes as fast as it
 * can through the events before `time`, and waits there. Unsubscribing ends that. */
void throng_events_allow(throng_sim *sim, throng_time time);
/* Waits until the watermark reaches `time`, the buffer is half full or a keyframe is ready, or for
 * a few hundredths of a second. */
void throng_events_await(throng_sim *sim, throng_time time);

/* Asks for a keyframe of the next safepoint, paused or not. After the end, make one instead. */
void throng_keyframe_ask(throng_sim *sim);
/* The keyframe that was asked for, now the caller's to free, or NULL if it is not ready. */
throng_keyframe *throng_keyframe_take(throng_sim *sim);

/* Before the run, with a viewer or without: books the keyframe of one time, before its events. */
void throng_keyframe_book(throng_sim *sim, throng_time at);
/* After the run: the caller's to free, or NULL if none was booked or the run ended earlier. */
throng_keyframe *throng_keyframe_collect(throng_sim *sim);

THRONG_END_API

#endif
