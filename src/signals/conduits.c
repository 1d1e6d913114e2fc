/* The [pipe], [valve] and [pump] sections, and how they are strung into lines. */
#include "signals/fluids.h"

#include <math.h>
#include <string.h>

/* Without inertia, each point of each pump's curve is tried on all the pumps of its line. */
enum { MOST_POINTS_IN_A_LINE = 100 };

static bool connect(throng_section *section);

conduit *conduit_of(const throng_section *section)
{
    return section && throng_section_kind_of(section)->connect == connect
               ? throng_section_object(section)
               : NULL;
}

/* ---- Lines ---- */

static const char *name_of(const conduit *part)
{
    return throng_section_name(part->common.section);
}

static bool join(const throng_section *section, const char *key, conduit *before, conduit *after)
{
    const bool forks = (before->next && before->next != after) ||
                       (before->to && before->to != after->common.section);
    const bool merges = (after->previous && after->previous != before) ||
                        (after->from && after->from != before->common.section);
    if (forks || merges)
        return throng_section_error(
            section, key,
            "the flow would %s %s, and only a tank can %s\n  put a small [tank] at the junction",
            forks ? "fork after" : "merge before", name_of(forks ? before : after),
            forks ? "feed several lines" : "take several lines");
    before->next = after;
    after->previous = before;
    return true;
}

static bool connect(throng_section *section)
{
    conduit *me = conduit_of(section);
    return (!conduit_of(me->from) || join(section, "from", conduit_of(me->from), me)) &&
           (!conduit_of(me->to) || join(section, "to", me, conduit_of(me->to)));
}

static bool has_sound_ends(const conduit *part)
{
    if (part->supply && (part->from || part->previous))
        return throng_section_error(part->common.section, "supply",
                                    "something else feeds it already\n  give `supply` only where a "
                                    "line starts, in place of `from`");
    return !part->outlet || !part->next ||
           throng_section_error(part->common.section, "outlet",
                                "the line goes on to %s\n  give `outlet` where the line ends",
                                name_of(part->next));
}

bool line_trace(conduit *first)
{
    const bool is_fed = first->from || first->supply;
    size_t points = 0;
    conduit *last = first;
    for (conduit *part = first; part; part = part->next) {
        if (!has_sound_ends(part))
            return false;
        points += part->curve.count;
        last = part;
    }
    for (conduit *part = first; part; part = part->next)
        part->last = last;
    if (points > MOST_POINTS_IN_A_LINE)
        return throng_section_error(first->common.section, NULL,
                                    "the pumps of its line have over 100 points on their curves, "
                                    "which is the limit\n  give fewer");
    if (!is_fed && !points)
        return throng_section_error(first->common.section, NULL,
                                    "nothing feeds it\n  name a tank with `from`, or give the head "
                                    "of a main, as in `supply = 20 m`");
    first->upstream = tank_of(first->from);
    first->downstream = tank_of(last->to);
    if (first->upstream) {
        first->next_leaving = first->upstream->leaving;
        first->upstream->leaving = first;
    }
    if (first->downstream) {
        first->next_arriving = first->downstream->arriving;
        first->downstream->arriving = first;
    }
    return true;
}

/* ---- The sections ---- */

static throng_measure infer_flow(const block *b)
{
    return throng_measure_of_unit(b->section, FLOW_UNIT);
}

static bool build_conduit(throng_section *section, conduit_type which, const block_type *type)
{
    conduit *me = throng_section_object(section);
    const throng_measure flow = throng_measure_of_unit(section, FLOW_UNIT);
    me->type = which;
    if (me->common.unit && memcmp(throng_measure_of_unit(section, me->common.unit).power,
                                  flow.power, sizeof flow.power) != 0)
        return throng_section_error(section, "unit",
                                    "%s is no unit of flow\n  give one such as L/s or m^3/h",
                                    me->common.unit);
    return block_build(section, type);
}

/* clang-format off */
#define CONDUIT_METRICS                                                                            \
    FIRST_GAUGE("flow", "What flows through it now, which its name alone also means."),            \
    GAUGE(1, "volume", 0, "The cubic metres that have passed, less those that went back.")
#define CONDUIT_TYPE(table, extra_unit)                                                            \
    {BLOCK_ENTITY(table), {NULL, "m^3", extra_unit}, {"momentum", "passed", "warm"}, infer_flow,   \
     fluids_wire_up}
#define CONDUIT_KEYS                                                                               \
    {"from", THRONG_KEY_REFERENCE, offsetof(conduit, from), .words = "tank pipe valve pump",       \
     .fixed = true, .help = "The tank that it leaves at the floor, or what comes before it."},     \
    {"to", THRONG_KEY_REFERENCE, offsetof(conduit, to), .words = "tank pipe valve pump",           \
     .fixed = true, .help = "The tank that it enters, or what comes next; else the open air."},    \
    {EQUATION("supply", conduit, supply), .unit = "m",                                             \
     .help = "In place of `from`: the head of a main or a lake, which never runs dry."},           \
    {EQUATION("outlet", conduit, outlet), .unit = "m",                                             \
     .help = "The height at which the line ends, so that nothing flows back."},                    \
    {"unit", THRONG_KEY_UNIT, offsetof(block, unit), .fixed = true,                                \
     .help = "The unit of its flow, such as L/s; by default, cubic metres a time unit."},          \
    PLACE_KEY
#define BORE_KEYS                                                                                  \
    {"diameter", THRONG_KEY_NUMBER, offsetof(conduit, diameter), "m", .max = INFINITY,             \
     .help = "Of its bore."},                                                                      \
    {"area", THRONG_KEY_NUMBER, offsetof(conduit, area), "m^2", .max = INFINITY,                   \
     .help = "In place of `diameter`."}
/* clang-format on */

static const throng_metric_def pipe_metrics[] = {
    CONDUIT_METRICS,
    GAUGE(2, "velocity", 0, "The fluid's mean speed, in metres a time unit."),
    {0}};

static bool build_pipe(throng_section *section)
{
    static const block_type type = CONDUIT_TYPE(pipe_metrics, "m/time");
    conduit *me = throng_section_object(section);
    if (!cross_section_read(section, &me->area, me->diameter))
        return false;
    if (me->diameter == 0)
        me->diameter = sqrt(4 * me->area / M_PI);
    const bool is_rough = throng_section_has(section, "roughness");
    if (is_rough && (throng_section_has(section, "friction") || !me->inertia))
        return throng_section_error(section, "roughness",
                                    "it does not go with %s\n  leave out one of the two",
                                    me->inertia ? "`friction`" : "`inertia = no`");
    if (!is_rough && throng_section_has(section, "viscosity"))
        return throng_section_error(section, "viscosity",
                                    "a fixed friction factor takes no account of it\n  give a "
                                    "`roughness` too, which is 0 for a smooth pipe");
    if (!me->inertia && me->initial)
        return throng_section_error(
            section, "initial", "without inertia, the flow follows from the heads\n  leave it out");
    if (!is_rough)
        me->viscosity = 0;
    return build_conduit(section, CONDUIT_PIPE, &type);
}

static const throng_key_def pipe_keys[] = {
    {"length", THRONG_KEY_NUMBER, offsetof(conduit, length), "m", .required = true, .min = 1e-6,
     .max = INFINITY, .help = "How long it is."},
    BORE_KEYS,
    {"friction", THRONG_KEY_NUMBER, offsetof(conduit, friction), .fallback = "0.02",
     .max = INFINITY, .help = "Darcy's friction factor."},
    {"roughness", THRONG_KEY_NUMBER, offsetof(conduit, roughness), "m", .max = INFINITY,
     .help = "In place of `friction`: that of its wall, so that the factor follows the flow."},
    {"viscosity", THRONG_KEY_NUMBER, offsetof(conduit, viscosity), "m^2/time", "1 mm^2/s",
     .min = 1e-30, .max = INFINITY, .help = "With `roughness`: the fluid's kinematic viscosity."},
    {"loss", THRONG_KEY_NUMBER, offsetof(conduit, loss), .fallback = "0", .max = INFINITY,
     .help = "The velocity heads that its entry, bends and fittings take."},
    {"inertia", THRONG_KEY_FLAG, offsetof(conduit, inertia), .fallback = "yes",
     .help = "Whether its flow takes time to change. Without, a run of days is much faster."},
    {EQUATION("initial", conduit, initial), .fixed = true,
     .help = "Its flow at time 0; by default none."},
    CONDUIT_KEYS,
    {0}};

const throng_section_kind throng_pipe_kind = {
    .name = "pipe",
    .help = "A full pipe, with friction and inertia.",
    .keys = pipe_keys,
    .build = build_pipe,
    .connect = connect,
    BLOCK_KIND(conduit, pipe_metrics, "flow"),
    .palette = {.heading = "Fluids", .starter = "length = 10 m\ndiameter = 5 cm"}};

static const throng_metric_def valve_metrics[] = {
    CONDUIT_METRICS, GAUGE(2, "opening", 0, "How far it is open, from 0 to 1."), {0}};

static bool build_valve(throng_section *section)
{
    static const block_type type = CONDUIT_TYPE(valve_metrics, "");
    conduit *me = throng_section_object(section);
    return cross_section_read(section, &me->area, me->diameter) &&
           build_conduit(section, CONDUIT_VALVE, &type);
}

static const throng_key_def valve_keys[] = {
    BORE_KEYS,
    {EQUATION("opening", conduit, setting), .fallback = "1", .max = 1,
     .help = "The share of its area that is open, such as a controller's output."},
    {"discharge", THRONG_KEY_NUMBER, offsetof(conduit, discharge), .fallback = "1", .min = 1e-6,
     .max = 10, .help = "Its coefficient of discharge: about 0.61 for a sharp-edged hole."},
    {"one_way", THRONG_KEY_FLAG, offsetof(conduit, one_way), .fallback = "no",
     .help = "Whether it shuts against a flow that turns."},
    CONDUIT_KEYS,
    {0}};

const throng_section_kind throng_valve_kind = {
    .name = "valve",
    .help = "A valve or a hole, whose flow goes with the root of the head across it.",
    .keys = valve_keys,
    .build = build_valve,
    .connect = connect,
    BLOCK_KIND(conduit, valve_metrics, "flow"),
    .palette = {.heading = "Fluids", .starter = "diameter = 5 cm"}};

static const throng_metric_def pump_metrics[] = {
    CONDUIT_METRICS, GAUGE(2, "head", 0, "The head that it adds, in metres."), {0}};

static bool curve_falls(const throng_section *section, throng_points curve)
{
    if (curve.count < 2 || curve.items[0].x < 0)
        return throng_section_error(section, "curve",
                                    "it needs two points or more, and no negative flow\n  write it "
                                    "as (0, 30), (10, 25), (20, 8)");
    for (size_t i = 1; i < curve.count; i++)
        if (curve.items[i].y >= curve.items[i - 1].y)
            return throng_section_error(
                section, "curve",
                "the head does not fall between the flows %.9g and %.9g, so the pump could have "
                "two working points\n"
                "  give each point as (flow, head), and leave out those before the peak",
                curve.items[i - 1].x, curve.items[i].x);
    return true;
}

static bool build_pump(throng_section *section)
{
    static const block_type type = CONDUIT_TYPE(pump_metrics, "m");
    conduit *me = throng_section_object(section);
    if (me->curve.count ? me->max_head > 0 || me->max_flow : me->max_head == 0 || !me->max_flow)
        return throng_section_error(section, NULL,
                                    "it needs either a `curve`, or both `max_head` and "
                                    "`max_flow`\n  give one or the other");
    if (me->curve.count && !me->common.unit)
        return throng_section_error(
            section, "curve",
            "nothing says what its flows are in\n  add a line such as `unit = L/s`");
    if (!me->curve.count) {
        me->two_points[0].y = me->max_head;
        me->two_points[1].x = 1; /* until max_flow is read, in the unit that it is to have */
        me->curve = (throng_points){me->two_points, 2};
    }
    me->one_way = true;
    return points_rise(section, "curve", me->curve) && curve_falls(section, me->curve) &&
           build_conduit(section, CONDUIT_PUMP, &type);
}

static const throng_key_def pump_keys[] = {
    {"curve", THRONG_KEY_POINTS, offsetof(conduit, curve),
     .help =
         "Flows in its `unit`, each with its head in metres, as in (0, 30), (10, 25), (20, 8)."},
    {"max_head", THRONG_KEY_NUMBER, offsetof(conduit, max_head), "m", .max = INFINITY,
     .help = "In place of `curve`: its head when nothing flows."},
    {EQUATION("max_flow", conduit, max_flow), .max = INFINITY,
     .help = "And its flow against no head; a parabola joins the two."},
    {EQUATION("speed", conduit, setting), .fallback = "1", .max = INFINITY,
     .help = "As a share of the speed that the curve is for."},
    CONDUIT_KEYS,
    {0}};

const throng_section_kind throng_pump_kind = {
    .name = "pump",
    .help = "A centrifugal pump with a curve, through which nothing flows back.",
    .keys = pump_keys,
    .build = build_pump,
    .connect = connect,
    BLOCK_KIND(conduit, pump_metrics, "flow"),
    .palette = {.heading = "Fluids", .starter = "max_head = 10 m\nmax_flow = 10 L/s"}};
