/* A block is a section whose values follow from equations. Its type says what its dimension is, and
 * wires it into the diagram's graph; all else is the same for every type. */
#ifndef SIGNALS_BLOCK_H
#define SIGNALS_BLOCK_H

#include "signals/graph.h"
#include "throng/equations.h"
#include "throng/signals.h"
#include "throng/watch.h"

enum { MOST_GAUGES = 8, MOST_CELLS = 10 };

typedef struct diagram diagram;
typedef struct block block;

/* A gauge is a value that a block shows as a metric. The first has statistics too. */
typedef struct {
    throng_entity_def entity;
    const char *units[MOST_GAUGES]; /* of each gauge; NULL for the block's own, "" for none */
    const char *cells[MOST_CELLS];  /* the names of what it may remember */
    /* May be NULL: its dimension, where it has no `unit`, from those that are known so far. */
    throng_measure (*infer)(const block *b);
    /* Defines its gauges and cells. A fault fails the model. */
    void (*wire_up)(block *b);
} block_type;

/* The first member of every such section's object. */
struct block {
    const block_type *type;
    const throng_section *section;
    diagram *of;
    uint32_t index;
    throng_points place;
    throng_rotation rotation;
    const char *unit;
    throng_measure measure;
    wire gauges[MOST_GAUGES];
    uint32_t cells[MOST_CELLS]; /* positions among the diagram's, from 1; 0 if unused */
    size_t first_link, link_count;
    struct history *past; /* of a delay */
    double height;        /* of a tank */
    bool faulty;
};

/* ---- For the tables of a kind ---- */

bool block_build(throng_section *section, const block_type *type);
bool block_finish(throng_section *section);
void block_review(throng_section *section);
throng_measure block_measure(const throng_section *section, const char *metric);
void block_keep(throng_archive *archive, void *object);
/* Sets the cell that is named as the metric is. */
bool block_assign(throng_agent *self, void *object, const char *metric, double value,
                  throng_error *error);

typedef double metric_reader(throng_agent *self, const void *object);
metric_reader read_gauge_0, read_gauge_1, read_gauge_2, read_gauge_3, read_gauge_4, read_gauge_5,
    read_gauge_6, read_gauge_7, read_mean, read_min, read_max;

/* clang-format off */
#define GAUGE(index, name, time_power, help)                                                       \
    {name, THRONG_METRIC_DERIVED, 0, read_gauge_##index, time_power, help}
#define FIRST_GAUGE(name, help)                                                                    \
    GAUGE(0, name, 0, help),                                                                       \
    {name ".mean", THRONG_METRIC_COMPUTED, 0, read_mean, 0, "Its mean over time."},                \
    {name ".min", THRONG_METRIC_COMPUTED, 0, read_min, 0, "The least that it has been."},          \
    {name ".max", THRONG_METRIC_COMPUTED, 0, read_max, 0, "The most that it has been."}
enum { STATISTICS = 3 };

#define BLOCK_ENTITY(table)                                                                        \
    {.metrics = (table), .keep = block_keep, .assign = block_assign, .continuous = true}
#define BLOCK_KIND(type, table, bare)                                                              \
    .object_size = sizeof(type), .metrics = (table), .bare_metric = (bare),                        \
    .measure = block_measure, .finish = block_finish, .review = block_review

#define EQUATION(name, type, field)                                                                \
    name, THRONG_KEY_FORMULA, offsetof(type, field), .is_equation = true
#define UNIT_KEY                                                                                   \
    {"unit", THRONG_KEY_UNIT, offsetof(block, unit), .fixed = true,                                \
     .help = "The unit of its results and of its bare numbers, such as L/min."}
#define PLACE_KEY                                                                                  \
    {"position", THRONG_KEY_POINTS, offsetof(block, place), .unit = "m",                           \
     .help = "Where it stands on the plan: x, y."},                                                \
    THRONG_ROTATION_KEY(offsetof(block, rotation))
/* clang-format on */

/* Those of a block that has nothing but a value. */
extern const throng_metric_def value_metrics[];

/* Fails the model unless their first numbers do. */
bool points_rise(const throng_section *section, const char *key, throng_points points);

/* NULL if the section is none, or is NULL. */
block *block_of(const throng_section *section);
/* The gauge that a metric shows, or -1 for a statistic. */
int block_gauge_named(const block *b, const char *metric);
size_t block_gauge_count(const block *b);
const throng_metric_def *block_gauge_def(const block *b, size_t gauge);

/* ---- For `infer` ---- */

/* Bare for a key that is not given. */
throng_measure measure_of(const throng_formula *equation);
/* The first that has a unit, or else the first. */
throng_measure firmer(throng_measure one, throng_measure other);
/* That of its integral or derivative, which is bare unless it has a unit. */
throng_measure through_time(throng_measure measure, int power);

#endif
