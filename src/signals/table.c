/* The [table] section: a look-up table. Which segment its input is in is a switch. */
#include "signals/wiring.h"

typedef enum { BETWEEN_LINEAR, BETWEEN_STEP } interpolation;
typedef enum { BEYOND_HOLD, BEYOND_EXTEND } extrapolation;

typedef struct {
    block common;
    const throng_formula *input;
    throng_points points;
    const char *input_unit;
    interpolation between;
    extrapolation beyond;
} table;

/* Segment i starts at point i - 1, so the first and the last lie beyond the points. */
static double slope_in(const table *me, size_t segment)
{
    const size_t count = me->points.count;
    const bool is_beyond = segment == 0 || segment == count;
    if (me->between == BETWEEN_STEP || count == 1 || (is_beyond && me->beyond == BEYOND_HOLD))
        return 0;
    const throng_point *to = &me->points.items[segment + (segment == 0) - (segment == count)];
    return (to->y - to[-1].y) / (to->x - to[-1].x);
}

static void wire_lookup(block *b)
{
    enum { X, Y, SLOPE, COLUMNS };
    const table *me = (const table *)b;
    graph *g = &b->of->wiring;
    const size_t count = me->points.count, segments = count + 1;
    const throng_measure measure =
        me->input_unit ? throng_measure_of_unit(b->section, me->input_unit) : measure_of(me->input);
    if (measure.is_unclear)
        throng_section_error(b->section, "points",
                             "its input has a unit of its own, so what their first numbers mean is "
                             "not clear\n  add a line such as `input_unit = L`");
    const wire x = wire_formula(b, me->input, measure);
    wire start = ZERO;
    double *columns = wire_table(b->of, COLUMNS * segments, &start);
    if (!columns)
        return;
    for (size_t i = 0; i < segments; i++) {
        const throng_point from = me->points.items[i - (i > 0)];
        columns[X * segments + i] = from.x;
        columns[Y * segments + i] = from.y;
        columns[SLOPE * segments + i] = slope_in(me, i);
    }
    const wire segment = apply(g, OP_SEGMENT, x, plus(g, start, ONE), constant(g, (double)count));
    wire found[COLUMNS];
    for (size_t column = 0; column < COLUMNS; column++)
        found[column] = apply(g, OP_LOOK_UP, segment,
                              plus(g, start, constant(g, (double)(column * segments))), ZERO);
    show(b, 0, plus(g, times(g, minus(g, x, found[X]), found[SLOPE]), found[Y]));
}

static bool build(throng_section *section)
{
    static const block_type type = {BLOCK_ENTITY(value_metrics), .wire_up = wire_lookup};
    const table *me = throng_section_object(section);
    return points_rise(section, "points", me->points) && block_build(section, &type);
}

static const throng_key_def keys[] = {
    {EQUATION("input", table, input), .required = true, .help = "What it looks up."},
    {"points", THRONG_KEY_POINTS, offsetof(table, points), .required = true,
     .help = "Inputs in rising order, each with its value, as in (0, 0), (10, 4.5), (20, 6)."},
    {"between", THRONG_KEY_CHOICE, offsetof(table, between), .fallback = "linear",
     .words = "linear step",
     .help = "Whether it follows a straight line from each point to the next, or keeps its value."},
    {"beyond", THRONG_KEY_CHOICE, offsetof(table, beyond), .fallback = "hold",
     .words = "hold extend",
     .help = "Whether it keeps its value past the ends, or goes on along the line."},
    {"input_unit", THRONG_KEY_UNIT, offsetof(table, input_unit),
     .help = "The unit of the points' inputs; by default, metres, kilograms and the time unit."},
    UNIT_KEY,
    PLACE_KEY,
    {0}};

const throng_section_kind throng_table_kind = {
    .name = "table",
    .help = "Looks its input up in a table of points.",
    .keys = keys,
    .build = build,
    BLOCK_KIND(table, value_metrics, "value"),
    .palette = {.heading = "Signals", .starter = "input = 0\npoints = (0, 0), (1, 1), (2, 4)"}};
