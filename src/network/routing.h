/* How an item chooses its next stop. */
#ifndef NETWORK_ROUTING_H
#define NETWORK_ROUTING_H

#include "network/network.h"

typedef struct {
    station *to;
    double share, up_to; /* the latter sums the shares so far */
} hop;

typedef enum { CHOOSE_SHARE, CHOOSE_TURN, CHOOSE_SHORTEST, CHOOSE_FASTEST } choice_rule;

/* One list of stops. */
typedef struct {
    hop *hops;
    size_t count;
    uint64_t turn;           /* under the station's guard */
    struct ranking *ranking; /* for the shortest */
} choice;

typedef struct {
    const station *destination;
    choice stops;
} route;

typedef struct {
    /* As the file gives them. */
    throng_shares to;
    choice_rule rule;
    throng_family settings, conditions, by_destination;

    choice stops;
    route *routes; /* in the order of their destinations' nodes */
} routing;

/* clang-format off */
#define SETTING_KEYS                                                                               \
    {"set", THRONG_KEY_FORMULA, offsetof(station, onward.settings), .group = "routing",            \
     .family = THRONG_BY_ATTRIBUTE, .of_item = true,                                               \
     .help = "Gives an attribute, item.NAME, to an item that is about to choose its next stop."}
#define ROUTING_KEYS                                                                               \
    {"to", THRONG_KEY_SHARES, offsetof(station, onward.to), .words = STOP_KINDS,                   \
     .group = "routing",                                                                           \
     .help = "Where items go next: one stop, several with their shares, or a list to choose from."},\
    {"choose", THRONG_KEY_CHOICE, offsetof(station, onward.rule), .fixed = true, .fallback = "share",             \
     .words = "share turn shortest fastest", .group = "routing",                                   \
     .help = "How one of several stops is chosen: by chance, in turn, by the fewest items "        \
             "present, or by the least expected time to the item's goal."},                        \
    {"when", THRONG_KEY_FORMULA, offsetof(station, onward.conditions), .group = "routing",         \
     .is_condition = true,                                                                         \
     .family = THRONG_BY_SECTION, .member_kinds = STOP_KINDS, .of_item = true,                     \
     .help = "Sends an item to this stop if the condition holds; the first that holds wins."},     \
    {"route", THRONG_KEY_SHARES, offsetof(station, onward.by_destination), .words = STOP_KINDS,    \
     .group = "routing", .family = THRONG_BY_SECTION, .member_kinds = "sink",                      \
     .help = "Takes the place of `to` for items whose destination is this sink."},                 \
    SETTING_KEYS
/* clang-format on */

/* Outside any lock. These give the station that is to hold the item next, past any that hold
 * nothing and any at which it balks: after setting its attributes and choosing a stop, or from the
 * stop given. */
station *station_route(throng_agent *self, station *from, throng_handle traveller);
station *station_approach(throng_agent *self, station *from, throng_handle traveller,
                          station *stop);
void station_apply_settings(throng_agent *self, const station *at, throng_handle traveller);

/* The list that applies to items with this destination, which may be NULL. It may be empty. */
choice *routing_stops(routing *onward, const station *destination);

/* Reads a list of stops with shares, and draws from one. */
bool choice_build(choice *built, const throng_section *section, throng_shares list);
station *choice_draw(const choice *stops, throng_stream *stream);

/* Once, as the run starts. */
void routing_start(station *at);

/* wayfinding.c: the stop of these from which the item can expect to reach its goal soonest. */
bool wayfinding_prepare(station *at);
station *wayfinding_choose(throng_agent *self, station *from, const choice *stops,
                           throng_handle traveller);

#endif
