/* The [gate] section: a line whose items pass, one by one, while a condition or a timetable allows.
 *
 * Its keeper tests the condition and carries an item to its next stop in the same step, so the next
 * test, at any gate, sees what that move has changed. */
#include "network/gate.h"

#include "network/timetable.h"

#include <math.h>

/* ---- Under the guard ---- */

/* The item that is passing takes no waiting place. */
static bool has_room(const station *at, const station *from)
{
    (void)from;
    const gate *door = (const gate *)at;
    return line_length(&door->row) - door->ajar < door->row.capacity;
}

static void settle(throng_agent *self, station *at)
{
    const gate *door = (const gate *)at;
    if (door->ajar)
        throng_rouse(self, door->keeper);
}

static void admit(throng_agent *self, station *at, throng_handle arriving, const station *from)
{
    gate *door = (gate *)at;
    door->entered++;
    door->joined = true;
    line_admit(self, at, arriving, from);
}

static void vacate(throng_agent *self, station *at, const departure *gone)
{
    (void)gone;
    const gate *door = (const gate *)at;
    /* One that reads metrics looks again after its own move in any case. */
    if (!door->reads_metrics || throng_me(self) != door->keeper)
        throng_rouse(self, door->keeper);
}

static double open_fraction(throng_agent *self, const void *object)
{
    const throng_time observed = throng_observed_time(self);
    const throng_wide open = throng_level_area(&((const gate *)object)->open, throng_now(self));
    return observed > 0 ? (double)open / (double)observed : NAN;
}

/* Where metrics decide, each item takes as long to be let through as the gate has so far been shut
 * for each. */
static double expected_stay(throng_agent *self, const station *at)
{
    const gate *door = (const gate *)at;
    const bool open = throng_level_value(&door->open);
    if (!door->condition)
        return ticks_until(self,
                           schedule_reaches(door->timetable, door->cycle, throng_now(self), 1));
    if (!door->reads_metrics)
        return open ? 0 : ticks_until(self, door->swings_next);
    const double shut_for_each =
        ticks_for_each(self, door->passed) * (1 - fmax(open_fraction(self, door), 0));
    return (double)(line_length(&door->row) + !open) * fmax(shut_for_each, 1);
}

/* ---- The keeper ---- */

static void foresee(throng_agent *self, gate *door)
{
    door->next_change =
        throng_forecast_change(&door->forecasts[door->to_be_open], door->condition, self);
    /* Counts start again there, and nobody is told. */
    const throng_time warmup = throng_sim_settings(throng_sim_of(self))->warmup;
    if (door->reads_metrics && throng_now(self) < warmup && warmup < door->next_change)
        door->next_change = warmup;
}

/* Whether it is to be open now. Unless metrics decide that, it lasts until the next change. */
static HOT bool is_to_be_open(throng_agent *self, gate *door)
{
    if (!door->reads_metrics && throng_now(self) < door->next_change)
        return door->to_be_open;
    if (!door->condition) {
        const period span = schedule_at(door->timetable, door->cycle, throng_now(self));
        door->next_change = span.until;
        return door->to_be_open = span.value != 0;
    }
    door->to_be_open = throng_formula_value(door->condition, self, throng_random(self)) != 0;
    if (!door->reads_metrics)
        foresee(self, door);
    return door->to_be_open;
}

/* Returns the item that is to pass now, if any. */
static HOT throng_handle swing(throng_agent *self, gate *door, bool open)
{
    station *at = &door->row.at;
    throng_enter(self, at->guard);
    const bool moves = open != throng_level_value(&door->open);
    if (moves) {
        door->swung = throng_now(self);
        level_move_to(&door->open, throng_now(self), open);
        station_tell(self, open ? THRONG_EVENT_RUN : THRONG_EVENT_HALT, THRONG_NOBODY, at, at, 0);
    }
    door->ajar = open && !at->leaving;
    if (door->ajar)
        station_let_in(self, at);
    throng_handle passing = THRONG_NOBODY;
    if (door->ajar && door->row.waiting.first) {
        passing = line_take(self, &door->row, 0);
        door->ajar = false;
        door->passed++;
        item_pick_up(self, at);
    }
    door->joined = false;
    door->swings_next = door->next_change;
    door->trailing = door->leads_on && at->leaving;
    /* A condition may read the gate's own metrics, and must not rouse its keeper for nothing. */
    if (moves || passing)
        throng_leave(self, at->guard);
    else
        throng_leave_quietly(self, at->guard);
    return passing;
}

static HOT bool let_one_pass(throng_agent *self, gate *door)
{
    const throng_handle passing = swing(self, door, is_to_be_open(self, door));
    if (passing)
        item_move_on(self, passing);
    return passing;
}

static throng_wait tend_gate(throng_agent *self)
{
    gate *door = attendant_charge(self);
    if (!door->reads_metrics) {
        let_one_pass(self, door);
        return throng_doze_lightly(self, door->next_change);
    }
    throng_time wakes = THRONG_NEVER;
    throng_enter(self, &door->eldest->council.guard);
    if (council_allows_test(self, door)) {
        const bool passed = let_one_pass(self, door);
        council_note_test(self, door, passed);
        gate_set_limits(self, door);
        /* After a move it looks again in this instant, so a forecast made now would be wasted. */
        if (passed) {
            throng_rouse(self, door->keeper);
        } else {
            foresee(self, door);
            wakes = door->next_change;
        }
    }
    throng_leave_quietly(self, &door->eldest->council.guard);
    return throng_doze_lightly(self, wakes);
}

/* ---- At a safepoint ---- */

static void portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const gate *door = object;
    const bool shut = !throng_level_value(&door->open);
    station_portray(self, &door->row.at, frame, door->passed, &door->row.wait)->halted =
        (throng_outage){shut, shut};
}

/* ---- The section ---- */

static const throng_metric_def metrics[] = {
    LINE_METRICS,
    STATION_METRICS("Items waiting, or blocked on their way out."),
    {"entered", THRONG_METRIC_COUNT, offsetof(gate, entered), NULL, 0, "Items that came in."},
    {"passed", THRONG_METRIC_COUNT, offsetof(gate, passed), NULL, 0, "Items that it let through."},
    {"open", THRONG_METRIC_LEVEL, offsetof(gate, open), NULL, 0, "1 while it is open, else 0."},
    {"open_fraction", THRONG_METRIC_COMPUTED, 0, open_fraction, 0,
     "The share of the time that it was open."},
    {0}};

/* Metrics are looked up last in loading, so `build` cannot ask this. */
static bool condition_can_be_watched(const gate *door)
{
    const throng_section *section = door->row.at.section;
    if (door->condition && throng_formula_draws(door->condition))
        return throng_section_error(section, "open",
                                    "it draws at random, so it would change whenever it was read\n"
                                    "  to admit items by chance, use shares in a `to`, or `balk`");
    if (door->condition && throng_formula_drifts(door->condition))
        return throng_section_error(
            section, "open",
            "it reads a metric that drifts between events, such as a mean over time, so no event "
            "marks its change\n  use a level or a count, such as desk.present or exit.count, or "
            "`now`");
    return true;
}

static void prepare(throng_agent *self, void *object)
{
    (void)self;
    gate *door = object;
    door->reads_metrics = condition_can_be_watched(door) && door->condition &&
                          throng_formula_probe(door->condition, 0);
}

static void start(throng_agent *self, void *object)
{
    gate *door = object;
    door->keeper =
        attendant_hire(self, door->eldest->keepers, key_below(door->row.at.section, ATTENDANT_KEY),
                       door, throng_go_on());
    if (!door->keeper)
        return;
    ((gatekeeper *)throng_state_of(self, door->keeper))->place = 0;
    if (!door->reads_metrics)
        return;
    gate_watch_metrics(self, door);
    council_enrol(self, door);
}

static bool read_timetable(const throng_section *section, gate *door)
{
    if (!door->condition == !door->timetable.count)
        return throng_section_error(section, door->condition ? "timetable" : NULL,
                                    "it needs either `open` or `timetable`, and has %s\n"
                                    "  write one, such as `open = desk.present < 3` or "
                                    "`timetable = 0: 0, 8 h: 1`",
                                    door->condition ? "both" : "neither");
    door->last_opening = door->condition ? THRONG_NEVER : -1;
    for (size_t i = 0; i < door->timetable.count; i++) {
        const throng_period span = door->timetable.items[i];
        if (span.value != 0 && span.value != 1)
            return throng_section_error(section, "timetable",
                                        "%g is neither shut nor open\n  write 0 or 1", span.value);
        if (span.value == 1)
            door->last_opening = door->cycle ? THRONG_NEVER : span.from;
    }
    return schedule_fits_cycle(section, "timetable", door->timetable, door->cycle);
}

static bool build(throng_section *section)
{
    static const station_def def = {.type = THRONG_NODE_GATE,
                                    .approach = line_approach,
                                    .has_room = has_room,
                                    .admit = admit,
                                    .vacate = vacate,
                                    .settle = settle,
                                    .expected_stay = expected_stay,
                                    .hope_of_room = station_hope_of_room,
                                    .hope_of_item = station_hope_of_item,
                                    .expects = gate_expects};
    static const throng_entity_def entity = {.metrics = metrics,
                                             .prepare = prepare,
                                             .start = start,
                                             .keep = gate_keep,
                                             .resume = gate_resume,
                                             .verify = line_verify_count,
                                             .portray = portray};
    static const throng_kind_def keeper = {.name = "gatekeeper",
                                           .state_size = sizeof(gatekeeper),
                                           .step = tend_gate,
                                           .keep = attendant_check,
                                           .phase = THRONG_PHASE_OPENING};
    gate *door = throng_section_object(section);
    if (!read_timetable(section, door) ||
        !line_build(section, &def, (throng_node_def){0}, &entity, NULL))
        return false;
    door->eldest = eldest_like(section);
    if (door == door->eldest) {
        if (!council_build(&door->council, throng_section_sim(section)))
            return false;
        door->keepers = throng_kind_add(throng_section_sim(section), &keeper);
    }
    if (door->row.capacity != THRONG_UNLIMITED)
        door->row.at.places = door->row.capacity + 1;
    return door->eldest->keepers;
}

static void review(throng_section *section)
{
    if (condition_can_be_watched(throng_section_object(section)))
        station_review(section);
}

static const throng_key_def keys[] = {
    {"open", THRONG_KEY_FORMULA, offsetof(gate, condition), .is_condition = true,
     .is_awaited = true,
     .help = "Items pass while this holds; it may read `now`, levels, counts and signals."},
    {"timetable", THRONG_KEY_SCHEDULE, offsetof(gate, timetable), .max = 1,
     .help = "In place of `open`: 1 (open) or 0 (shut) from each time on, such as 0: 0, 8 h: 1."},
    {"cycle", THRONG_KEY_TIME, offsetof(gate, cycle),
     .help = "The timetable repeats after this long."},
    LINE_KEYS,
    ROUTING_KEYS,
    POSITION_KEY,
    {0}};

const throng_section_kind throng_gate_kind = {
    .name = "gate",
    .help = "A line whose items pass while a condition holds, or by a timetable.",
    .object_size = sizeof(gate),
    .keys = keys,
    .metrics = metrics,
    .more_metrics = line_more_metrics,
    .build = build,
    .connect = line_connect,
    .review = review,
    .palette = {.heading = "Flow", .starter = "timetable = 0: 0, 30: 1\ncycle = 60"}};
