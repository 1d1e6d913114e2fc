/* A station as a plugin: each bay washes a car, and now and then has to wash it again. */
#include <throng/throng.h>

typedef struct {
    throng_station station;
    int64_t bays;
    const throng_formula *wash;
    double again;
} carwash;

static throng_wait run_bay(throng_agent *self)
{
    carwash *site = throng_shared(self);
    throng_item *car = throng_state(self);
    if (!*car) {
        *car = throng_station_take(self, &site->station);
    } else if (!throng_draw_chance(throng_random(self), site->again)) {
        throng_station_send(self, &site->station, *car);
        *car = THRONG_NOBODY;
    }
    if (!*car)
        return throng_call(throng_station_entry(&site->station));
    return throng_sleep_for(self, throng_item_value(self, &site->station, *car, site->wash));
}

static void keep_bay(throng_archive *archive, throng_handle agent, void *car)
{
    (void)agent;
    throng_keep_agent(archive, "car", NULL, car);
}

static bool build(throng_section *section)
{
    static const throng_kind_def bay = {"bay", sizeof(throng_item), run_bay, .keep = keep_bay};
    return throng_section_agents(section, &bay, ((carwash *)throng_section_object(section))->bays);
}

static const throng_key_def keys[] = {
    {"bays", THRONG_KEY_INTEGER, offsetof(carwash, bays), .fallback = "1", .min = 1, .max = 100,
     .help = "How many cars it washes at once."},
    {"wash", THRONG_KEY_FORMULA, offsetof(carwash, wash), .unit = "time", .fallback = "1",
     .of_item = true, .help = "The time for one wash."},
    {"again", THRONG_KEY_NUMBER, offsetof(carwash, again), .fallback = "0", .max = 0.99,
     .help = "The chance that a car is still dirty after a wash."},
    {0}};

static const throng_point drop[] = {{0, -1}, {0.75, 0.2}, {0.5, 0.85}, {-0.5, 0.85}, {-0.75, 0.2}};

static const throng_section_kind kind = {
    .name = "carwash",
    .help = "Bays that wash each car until it is clean.",
    .role = THRONG_STATION,
    .object_size = sizeof(carwash),
    .keys = keys,
    .build = build,
    .keep = throng_keep_nothing,
    .palette = {.heading = "Queues", .outline = {drop, 5}, .glyph = "≈", .colour = 0x4fe0e0}};

THRONG_PLUGIN(&kind);
