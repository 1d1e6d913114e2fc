/* A station with a waiting line: its capacity and discipline, and items that balk or give up. */
#ifndef NETWORK_LINE_H
#define NETWORK_LINE_H

#include "network/lineup.h"
#include "network/station.h"

typedef enum {
    DISCIPLINE_FIFO,
    DISCIPLINE_LIFO,
    DISCIPLINE_RANDOM,
    DISCIPLINE_PRIORITY,
    DISCIPLINE_SHORTEST /* only of a queue, which ranks items by their service */
} discipline;

/* A kind's object begins with one. */
typedef struct {
    station at;

    /* Under the guard. */
    lineup waiting;
    int64_t capacity;
    throng_level length;
    throng_tally wait;
    int64_t tickets, reneged, balked;
    throng_tally reneged_after, set_aside; /* the latter: waits after an interruption */
    throng_stream lots;
    lineup impatient; /* by when they give up */
    throng_handle usher;
    throng_time usher_due;

    discipline discipline;
    const throng_formula *priority, *patience, *balk;
    throng_section *reneged_to, *balked_to;
} line;

/* clang-format off */
#define LINE_KEYS                                                                                  \
    {"capacity", THRONG_KEY_LIMIT, offsetof(line, capacity), .fallback = "unlimited",              \
     .max = INT32_MAX, .group = "line", .help = "Waiting places, not counting any servers."},      \
    WAITING_KEYS
#define WAITING_KEYS                                                                               \
    {"discipline", THRONG_KEY_CHOICE, offsetof(line, discipline), .fixed = true, .fallback = "fifo",              \
     .words = "fifo lifo random priority shortest", .group = "line",                               \
     .help = "Who goes next: the first in, the last in, any, the lowest priority number, or at a " \
             "queue the shortest job."},                                                           \
    {"priority", THRONG_KEY_FORMULA, offsetof(line, priority), .of_item = true, .group = "line",   \
     .help = "An item's priority in this line alone, in place of item.priority."},                 \
    {"patience", THRONG_KEY_FORMULA, offsetof(line, patience), .unit = "time", .of_item = true,    \
     .group = "line", .help = "How long an item waits for its turn before it gives up."},          \
    {"reneged_to", THRONG_KEY_REFERENCE, offsetof(line, reneged_to), .words = STOP_KINDS,          \
     .group = "line", .help = "Where it goes then; without this it leaves the network."},          \
    {"balk", THRONG_KEY_FORMULA, offsetof(line, balk), .max = 1, .of_item = true, .group = "line", \
     .help = "The chance that an item will not join, or a condition on which it will not."},       \
    {"balked_to", THRONG_KEY_REFERENCE, offsetof(line, balked_to), .words = STOP_KINDS,            \
     .group = "line", .help = "Where it goes then; without this it leaves the network."}
#define LINE_METRICS                                                                               \
    {"length", THRONG_METRIC_LEVEL, offsetof(line, length), NULL, 0, "Items waiting."},            \
    {"wait", THRONG_METRIC_TALLY, offsetof(line, wait), NULL, 1,                                   \
     "Time in the line, taken as an item's turn first comes."},                                    \
    {"reneged", THRONG_METRIC_COUNT, offsetof(line, reneged), NULL, 0,                             \
     "Items that gave up waiting."},                                                               \
    {"reneged_fraction", THRONG_METRIC_DERIVED, 0, line_reneged_fraction, 0,                       \
     "Their share of those whose wait has ended."}
/* clang-format on */

double line_reneged_fraction(throng_agent *self, const void *object);
/* For a kind's `more_metrics`: those that come with `patience` and with `balk`. */
extern const throng_metric_def line_patience_metrics[], line_balk_metrics[];
extern const throng_kind_def usher_agent;

/* In place of station_build and station_connect. The kind sets `places`. */
bool line_build(throng_section *section, const station_def *def, throng_node_def node,
                const throng_entity_def *entity, throng_protected *guard);
bool line_connect(throng_section *section);
/* After line_build, for a kind that calls line_put_back or reads the keys of `waiting`: each is the
 * item's rank and its ticket. */
void line_keep_in_order(line *row);

/* A kind's hooks are these two, or begin with them. */
void line_keep(throng_archive *archive, void *object);
void line_resume(throng_archive *archive, void *object);
/* From the network's `resume` hook, before any item moves. */
void line_resume_patience(throng_archive *archive, line *row);
/* After a branch's change, outside its lock: starts whatever can start. */
void line_settle(throng_agent *self, line *row);
/* If it has `patience`. */
void line_hire_usher(throng_agent *self, void *object);

/* For a station_def. line_admit adds the item, and calls the kind's `settle`. */
station *line_approach(throng_agent *self, station *at, throng_handle traveller);
void line_admit(throng_agent *self, station *at, throng_handle arriving, const station *from);

/* The part of line_approach that follows the item's decision to join. */
void line_prepare(throng_agent *self, const line *row, throng_handle arriving);

/* ---- Under the guard ---- */

/* The parts of line_admit before and after `settle`. */
void line_join(throng_agent *self, line *row, throng_handle arriving);
void line_join_as(throng_agent *self, line *row, throng_handle arriving, manner way);
void line_await_turn(throng_agent *self, line *row, throng_handle arriving);
/* Takes out the item whose turn it is, of a line that is not empty. It is still present. */
throng_handle line_take(throng_agent *self, line *row, uint32_t server);
throng_handle line_take_as(throng_agent *self, line *row, uint32_t server, manner way);
/* Puts back an item whose service was cut short: in its old place, or else ahead of all. */
void line_put_back(throng_agent *self, line *row, throng_handle interrupted, bool keeps_rank);

static inline int64_t line_length(const line *row)
{
    return throng_level_value(&row->length);
}

/* Whether an item in it will give up in the end; and whether this one will. */
static inline bool line_will_shrink(const line *row)
{
    return row->impatient.first;
}

static inline bool line_item_will_give_up(throng_agent *self, throng_handle waiting)
{
    return details_of(self, waiting)->patience_place;
}

/* Whether an item is in a line, and will not give up. */
static inline bool line_item_is_stranded(throng_agent *self, throng_handle held)
{
    return details_of(self, held)->in_line && !line_item_will_give_up(self, held);
}

#endif
