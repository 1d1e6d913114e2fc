/* The [tank] section: an open vessel with upright walls. */
#include "signals/fluids.h"

#include <math.h>
#include <string.h>

enum { LEVEL, VOLUME, RECEIVED, DELIVERED, SPILLED, SHORTFALL, EMPTY_AT, FULL_AT };
/* Its cells are those, with the opening level in the place of the volume, and these. */
enum { OPENING = VOLUME, WARM = FULL_AT + 1, WAS_WET };

/* A film of this depth counts as empty, in metres. */
static const double FILM = 1e-9;
/* The share of all the volume that it has handled by which rounding may upset its books. */
static const double ROUNDING = 1e-9;

tank *tank_of(const throng_section *section)
{
    return section && throng_section_kind_of(section) == &throng_tank_kind
               ? throng_section_object(section)
               : NULL;
}

bool cross_section_read(const throng_section *section, double *area, double diameter)
{
    if ((*area > 0) == (diameter > 0))
        return throng_section_error(
            section, *area > 0 ? "area" : NULL,
            "it needs either an `area` or a `diameter` above 0, and has %s\n  give one of them",
            *area > 0 ? "both" : "neither");
    if (diameter > 0)
        *area = M_PI / 4 * diameter * diameter;
    return true;
}

static wire positive_part(graph *g, wire x)
{
    return most(g, x, ZERO);
}

void tank_wire_state(tank *vessel)
{
    block *b = &vessel->common;
    graph *g = &b->of->wiring;
    const throng_measure flow = throng_measure_of_unit(b->section, FLOW_UNIT);
    const wire initial = wire_initial(b, vessel->initial, throng_measure_of_unit(b->section, "m"));
    double given = 0;
    if (is_constant(g, initial, &given) && given > b->height)
        throng_section_error(b->section, "initial",
                             "%.9g m is above the tank's height of %.9g m\n  give a lower level",
                             given, b->height);
    vessel->level =
        add_state(b, LEVEL, within(g, initial, (limits){ZERO, constant(g, b->height), true, true}));
    vessel->is_empty = is_less(g, vessel->level, constant(g, FILM));
    vessel->share = untrue(g, vessel->is_empty);
    vessel->surface = plus(g, choose(g, vessel->is_empty, constant(g, FILM), vessel->level),
                           constant(g, vessel->elevation));
    const wire inflow = wire_formula(b, vessel->inflow, flow),
               outflow = wire_formula(b, vessel->outflow, flow);
    vessel->offered = plus(g, positive_part(g, inflow), positive_part(g, negated(g, outflow)));
    vessel->demanded = plus(g, positive_part(g, outflow), positive_part(g, negated(g, inflow)));
}

static void note_first(block *b, size_t which, wire truth)
{
    graph *g = &b->of->wiring;
    const wire time = add_held(b, which, constant(g, -1));
    const wire never = is_less(g, time, ZERO);
    add_jump(b, both(g, truth, never), time, b->of->now);
    show(b, which, choose(g, never, constant(g, NAN), time));
}

/* The level may pass its bounds by the flow of one tick, which is kept so that no volume is lost.
 */
void tank_wire_balance(tank *vessel, wire given, wire taken, wire warm)
{
    block *b = &vessel->common;
    graph *g = &b->of->wiring;
    const wire area = constant(g, vessel->area), height = constant(g, b->height);
    const wire is_full = isinf(b->height) ? ZERO : is_at_most(g, height, vessel->level);
    const wire gain = minus(g, given, taken);
    const wire spilling = choose(g, is_less(g, ZERO, choose(g, is_full, gain, ZERO)), gain, ZERO);
    set_rate(b, LEVEL, over(g, minus(g, gain, spilling), area));
    const wire shown = choose(g, vessel->is_empty, ZERO, choose(g, is_full, height, vessel->level));
    show(b, LEVEL, shown);
    show(b, VOLUME, times(g, shown, area));

    const wire restarts = rising_edge(b, WARM, warm);
    add_jump(b, restarts, add_held(b, OPENING, vessel->level), vessel->level);
    const wire met = weighted(g, vessel->demanded, vessel->share);
    show(b, RECEIVED, wire_total(b, RECEIVED, vessel->offered, restarts));
    show(b, DELIVERED, wire_total(b, DELIVERED, met, restarts));
    show(b, SPILLED, wire_total(b, SPILLED, spilling, restarts));
    show(b, SHORTFALL, wire_total(b, SHORTFALL, minus(g, vessel->demanded, met), restarts));

    const wire was_wet = add_held(b, WAS_WET, ZERO);
    add_jump(b, untrue(g, vessel->is_empty), was_wet, ONE);
    note_first(b, EMPTY_AT, both(g, vessel->is_empty, was_wet));
    note_first(b, FULL_AT, is_full);
}

static double remembered(throng_agent *self, const block *b, size_t which)
{
    diagram *d = b->of;
    return view_now(self, d)[d->slot_of[d->cells.items[b->cells[which] - 1].value]];
}

typedef struct {
    double sum, size;
} ledger;

static void enter(ledger *books, double volume)
{
    books->sum += volume;
    books->size += fabs(volume);
}

/* Each line's volume is summed on its own, and appears in the books of both its tanks. */
static void verify(throng_agent *self, const void *object)
{
    const tank *vessel = object;
    const block *b = &vessel->common;
    if (b->of->failed || b->of->fault)
        return;
    ledger books = {0, vessel->area * b->of->peaks[b->of->slot_of[vessel->level]]};
    enter(&books, vessel->area * remembered(self, b, OPENING));
    enter(&books, -vessel->area * remembered(self, b, LEVEL));
    enter(&books, remembered(self, b, RECEIVED));
    enter(&books, -remembered(self, b, DELIVERED));
    enter(&books, -remembered(self, b, SPILLED));
    for (const conduit *line = vessel->arriving; line; line = line->next_arriving)
        enter(&books, remembered(self, &line->common, CELL_PASSED));
    for (const conduit *line = vessel->leaving; line; line = line->next_leaving)
        enter(&books, -remembered(self, &line->common, CELL_PASSED));
    if (!(fabs(books.sum) <= ROUNDING * (books.size + vessel->area)))
        throng_fail(b->of->sim, THRONG_BROKEN_INVARIANT,
                    "tank %s does not conserve volume: %.9g m^3 is missing\n  report this as a "
                    "bug, with the model",
                    throng_section_name(b->section), books.sum);
}

/* What is put in or taken out counts as having been there from the start. */
static bool assign(throng_agent *self, void *object, const char *metric, double value,
                   throng_error *error)
{
    const tank *vessel = object;
    const block *b = &vessel->common;
    const bool is_volume = strcmp(metric, "volume") == 0;
    if (!is_volume && strcmp(metric, "level") != 0)
        return throng_error_set(
            error, THRONG_BAD_MODEL,
            "it is a record of what has happened\n  set the tank's level or its volume");
    const double level = is_volume ? value / vessel->area : value;
    if (!(level >= 0 && level <= b->height))
        return throng_error_set(
            error, THRONG_BAD_MODEL,
            "a level of %.9g m is not within the tank\n  give one from 0 to its height", level);
    const double opening = remembered(self, b, OPENING) + level - remembered(self, b, LEVEL);
    return block_assign(self, object, "level", level, error) &&
           block_assign(self, object, "opening", opening, error);
}

static const throng_metric_def metrics[] = {
    FIRST_GAUGE("level", "The depth of the fluid in metres, which its name alone also means."),
    GAUGE(1, "volume", 0, "What it holds, in cubic metres, as all volumes are."),
    GAUGE(2, "received", 0, "What has come in by `inflow`."),
    GAUGE(3, "delivered", 0, "What has gone out by `outflow`."),
    GAUGE(4, "spilled", 0, "What has run over the brim."),
    GAUGE(5, "shortfall", 0, "What `outflow` has asked for in vain, as it was empty."),
    GAUGE(6, "empty_at", 1, "When it first ran empty."),
    GAUGE(7, "full_at", 1, "When it was first full."),
    {0}};

static bool build(throng_section *section)
{
    static const block_type type = {{.metrics = metrics,
                                     .verify = verify,
                                     .keep = block_keep,
                                     .assign = assign,
                                     .continuous = true},
                                    {"m", "m^3", "m^3", "m^3", "m^3", "m^3", "time", "time"},
                                    {"level", "opening", "received", "delivered", "spilled",
                                     "shortfall", "empty_at", "full_at", "warm", "was_wet"},
                                    .wire_up = fluids_wire_up};
    tank *vessel = throng_section_object(section);
    if (!throng_section_has(section, "height"))
        vessel->common.height = INFINITY;
    return cross_section_read(section, &vessel->area, vessel->diameter) &&
           block_build(section, &type);
}

static const throng_key_def keys[] = {
    {"area", THRONG_KEY_NUMBER, offsetof(tank, area), "m^2", .max = INFINITY, .fixed = true,
     .help = "Of its floor."},
    {"diameter", THRONG_KEY_NUMBER, offsetof(tank, diameter), "m", .max = INFINITY, .fixed = true,
     .help = "In place of `area`, for a round one."},
    {"height", THRONG_KEY_NUMBER, offsetof(block, height), "m", .min = 1e-6, .max = INFINITY,
     .fixed = true, .help = "It spills above this level; without it, it never does."},
    {"elevation", THRONG_KEY_NUMBER, offsetof(tank, elevation), "m", "0",
     .help = "How high its floor is."},
    {EQUATION("initial", tank, initial), .unit = "m", .fallback = "0", .max = INFINITY,
     .fixed = true, .help = "Its level at time 0."},
    {EQUATION("inflow", tank, inflow), .unit = FLOW_UNIT, .max = INFINITY,
     .help = "What is poured in, such as 2 L/s or a signal."},
    {EQUATION("outflow", tank, outflow), .unit = FLOW_UNIT, .max = INFINITY,
     .help = "What is drawn off, as long as there is any."},
    PLACE_KEY,
    {0}};

const throng_section_kind throng_tank_kind = {
    .name = "tank",
    .help = "An open vessel of fluid, which can run empty and can spill.",
    .keys = keys,
    .build = build,
    BLOCK_KIND(tank, metrics, "level"),
    .palette = {.heading = "Fluids", .starter = "diameter = 1 m\nheight = 2 m\ninitial = 1 m"}};
