/* The [path] section: its keys, metrics and checks. */
#include "network/path.h"
#include "network/portrait.h"

static const double standard_gravity = 9.80665; /* m/s² */

static double throughput(throng_agent *self, const void *object)
{
    return rate_of(self, ((const path *)object)->crossed);
}

static double blocked_fraction(throng_agent *self, const void *object)
{
    const path *way = object;
    return rate_of(self, (int64_t)throng_level_area(&way->blocked, throng_now(self)));
}

static const throng_metric_def metrics[] = {
    STATION_METRICS("Items whose front is on it."),
    {"crossed", THRONG_METRIC_COUNT, offsetof(path, crossed), NULL, 0, "Items that have left it."},
    {"throughput", THRONG_METRIC_COMPUTED, 0, throughput, -1,
     "Items that leave it in a time unit."},
    {"transit", THRONG_METRIC_TALLY, offsetof(path, transit), NULL, 1,
     "Time from entering it to leaving it."},
    {"blocked_fraction", THRONG_METRIC_COMPUTED, 0, blocked_fraction, 0,
     "The share of time that an item stands at its end or across it, which stops a rigid belt."},
    {0}};

static void restart(throng_agent *self, void *object)
{
    throng_level_restart(&((path *)object)->blocked, throng_now(self));
}

/* Where clocks run free, it may already be in its next stop. */
static void portray_leader(throng_agent *self, const path_cursor *leader, throng_keyframe *frame)
{
    const station *at = &leader->way->at;
    if (item_of(self, leader->item)->at != at)
        return;
    const station *full = details_of(self, leader->item)->blocked_on;
    throng_item_state state = portrait_leaving(full);
    state.position = (float)leader->metres;
    portrait_list(self, at, frame, leader->item, state);
    frame->nodes[at->node].blocked = full != NULL;
    frame->nodes[at->node].working = !full;
}

static void portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const path *way = object;
    throng_node_state *shown = &frame->nodes[way->at.node];
    *shown = portrait_blank(self, way->crossed);
    shown->deadlocked = way->at.deadlocked;
    shown->mean_present = shown->mean_waiting = portrait_mean(self, &way->at.present);
    shown->blocked_fraction = blocked_fraction(self, way);
    if (way->motion == PATH_RIGID && throng_level_value(&way->blocked))
        shown->halted = (throng_outage){1, 1};
    shown->waiting = path_count(way) - way->sent;

    path_cursor cursor = {.way = way};
    if (way->sent && path_next_item(self, &cursor))
        portray_leader(self, &cursor, frame);
    for (throng_item_state state = PORTRAIT_WAITING; path_next_item(self, &cursor);) {
        state.position = (float)cursor.metres;
        if (!portrait_list(self, &way->at, frame, cursor.item, state))
            return;
    }
}

static const char *const motion_words[] = {"accumulating", "rigid", "self_propelled", "gravity"};

static bool only_for(const throng_section *section, const char *key, path_motion motion)
{
    const path *way = throng_section_object(section);
    return way->motion == motion || !throng_section_has(section, key) ||
           throng_section_error(section, key,
                                "it means nothing where the motion is %s\n"
                                "  remove it, or write `motion = %s`",
                                motion_words[way->motion], motion_words[motion]);
}

static bool read_slope(const throng_section *section, path *way, double ticks_per_unit)
{
    if (throng_section_has(section, "speed"))
        return throng_section_error(section, "speed",
                                    "a gravity channel's speed follows from its slope\n"
                                    "  remove this line, or choose another motion");
    const double pull = standard_gravity * (way->slope - way->friction) / hypot(1, way->slope);
    const double tick = throng_section_unit_seconds(section) / ticks_per_unit;
    way->acceleration = pull * NANOMETRES * tick * tick;
    return pull > 0 || throng_section_error(section, "slope",
                                            "nothing slides down a slope of %g with a friction of "
                                            "%g\n  give a `slope` above the friction, such as 10%%",
                                            way->slope, way->friction);
}

static bool read_motion(const throng_section *section, path *way)
{
    const double ticks_per_unit =
        (double)throng_sim_settings(throng_section_sim(section))->ticks_per_unit;
    if (!only_for(section, "restart_delay", PATH_SELF_PROPELLED) ||
        !only_for(section, "slope", PATH_GRAVITY) || !only_for(section, "friction", PATH_GRAVITY))
        return false;
    if (way->motion == PATH_GRAVITY)
        return read_slope(section, way, ticks_per_unit);
    way->speed = way->top_speed * (NANOMETRES / ticks_per_unit);
    return way->speed > 0 ||
           throng_section_error(section, "speed",
                                "it needs a speed above 0\n  write one, as `speed = 0.5 m/s`");
}

static bool build(throng_section *section)
{
    static const throng_entity_def entity = {
        .metrics = metrics, .restart = restart, .keep = path_keep, .portray = portray};
    path *way = throng_section_object(section);
    throng_protected *guard = read_motion(section, way) ? traffic_enrol(way, section) : NULL;
    const throng_node_def node = {.capacity = THRONG_UNLIMITED};
    if (!guard || !station_build(section, &path_def, node, &entity, guard))
        return false;
    way->at.invites = true;

    way->moves = (hope){.explain = path_explain, .subject = way, .section = section};
    return true;
}

static bool has_sizes(const throng_section *any)
{
    bool sized = throng_section_attribute_count(any) > 0;
    for (const throng_section *source = throng_section_first(any, throng_source_kind.name);
         source && !sized; source = throng_section_next(source))
        sized = throng_section_has(source, "size");
    return sized;
}

/* Paths are the last stations to be connected, so the last of them sees every link. */
static bool connect(throng_section *section)
{
    if (!station_connect(section))
        return false;
    if (throng_section_next(section))
        return true;
    const bool sized = has_sizes(section);
    for (section = throng_section_first(section, throng_path_kind.name); section;
         section = throng_section_next(section)) {
        path *way = throng_section_object(section);
        /* At what count it is full depends on the items. */
        if (sized || way->clearance > 0 || way->restart_delay > 0)
            way->at.places = INT32_MAX;
        if (!path_lay_out(way))
            return false;
    }
    return true;
}

static const throng_key_def keys[] = {
    {"length", THRONG_KEY_NUMBER, offsetof(path, metres), .fixed = true, .unit = "m",
     .max = PATH_LONGEST,
     .help = "Without this, it is measured along `points`, or between the positions of the "
             "stations before and after it."},
    {"points", THRONG_KEY_POINTS, offsetof(station, place), .fixed = true, .unit = "m",
     .help = "Its course on the plan: the start, any bends, and the end."},
    {"motion", THRONG_KEY_CHOICE, offsetof(path, motion), .fixed = true, .fallback = "accumulating",
     .words = "accumulating rigid self_propelled gravity",
     .help = "A conveyor on which items close up, a belt that stops as a whole, a lane for people "
             "or vehicles, or a slope."},
    {"speed", THRONG_KEY_NUMBER, offsetof(path, top_speed), .fixed = true, .unit = "m/time",
     .max = INFINITY,
     .help =
         "Of a conveyor; or the limit for self-propelled items, whose item.speed may be lower."},
    {"clearance", THRONG_KEY_NUMBER, offsetof(path, clearance), .fixed = true, .unit = "m",
     .fallback = "0", .max = PATH_LONGEST,
     .help = "The least gap between one item's back and the next one's front."},
    {"restart_delay", THRONG_KEY_TIME, offsetof(path, restart_delay), .fixed = true,
     .fallback = "0", .help = "How long a self-propelled item takes to follow the one before it."},
    {"slope", THRONG_KEY_NUMBER, offsetof(path, slope), .fixed = true, .max = 1e6,
     .help = "A gravity channel's drop for each unit of level distance, such as 10%."},
    {"friction", THRONG_KEY_NUMBER, offsetof(path, friction), .fixed = true, .fallback = "0",
     .max = 1e6, .help = "Its coefficient of friction."},
    ROUTING_KEYS,
    {0}};

const throng_section_kind throng_path_kind = {
    .name = "path",
    .help = "A conveyor, lane or chute, which items take time and room to cross, in single file.",
    .object_size = sizeof(path),
    .keys = keys,
    .metrics = metrics,
    .build = build,
    .connect = connect,
    .review = station_review,
    .palette = {.heading = "Paths", .starter = "points = (0, 0), (40, 0)\nspeed = 2"}};
