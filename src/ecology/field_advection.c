/* Carries a field along a line. The two faces of each location go with the water, and its content
 * is spread evenly between where they arrive. So an even field stays even in water that neither
 * gathers nor spreads, and in an even current content goes where a creature would on average. */
#include "ecology/field_sweep.h"

/* Water from one shore to the next, or all round a torus. Its locations count from 0. */
typedef struct {
    int64_t length;
    bool is_ring;
    bool opens_before, opens_after; /* what passes such an end is gone */
    const double *ways;             /* how far each one's speed would take it in a step */
    double *arrived;
} channel;

static inline int64_t whole_below(double position)
{
    const int64_t whole = (int64_t)position;
    return whole - (position < (double)whole);
}

static inline int64_t location_in(const channel *water, int64_t at)
{
    if (at >= 0 && at < water->length)
        return at;
    if (water->is_ring)
        return (at % water->length + water->length) % water->length;
    return at < 0 ? 0 : water->length - 1;
}

/* The middle of location i is the position i. A trend goes on up to a shore, so that a current
 * which dies away there stops at it. */
static inline double way_at(const channel *water, double position)
{
    int64_t before = whole_below(position);
    if (!water->is_ring && (before < 0 || before >= water->length - 1)) {
        position = fmax(-0.5, fmin(position, (double)water->length - 0.5));
        before = before < 0 ? 0 : water->length - 2;
    }
    const double one = water->ways[location_in(water, before)];

    return one + (position - (double)before) * (water->ways[location_in(water, before + 1)] - one);
}

/* Of the face before a location, by Heun's method. */
static inline double way_of_face(const channel *water, int64_t location)
{
    const double face = (double)location - 0.5;
    const double first = way_at(water, face);

    return (first + way_at(water, face + first)) / 2;
}

static inline void deposit(const channel *water, int64_t at, double content)
{
    if (!(at < 0 && water->opens_before) && !(at >= water->length && water->opens_after))
        water->arrived[location_in(water, at)] += content;
}

/* `low` and `high` count from the face before the location. */
static inline void spread(const channel *water, int64_t location, double content, double low,
                          double high)
{
    int64_t whole = whole_below(low);
    /* What would go further ends at a shore, just beyond an open end, or goes round again. */
    const int64_t first = -location - water->opens_before;
    const int64_t last =
        water->is_ring ? whole + water->length : water->length - 1 - location + water->opens_after;

    if (!water->is_ring && whole < first)
        whole = first;
    for (; (double)(whole + 1) < high && whole < last; whole++) {
        const double part = content * (((double)(whole + 1) - low) / (high - low));
        deposit(water, location + whole, part);
        content -= part;
        low = (double)(whole + 1);
    }
    deposit(water, location + whole, content);
}

static size_t index_at(const sweep *along, size_t start, size_t at)
{
    return start + (at < along->length ? at : at - along->length) * along->stride;
}

static double inflow_at(const sweep *along, size_t index)
{
    return numeric_field_bound(along->field, profile_at(&along->field->inflow, index));
}

/* The speed at an open end says how much comes in. It lies from there to where the face arrives. */
static void admit(const sweep *along, size_t start, const channel *water)
{
    const double forward = water->opens_before ? way_at(water, -0.5) : 0;
    const double backward = water->opens_after ? way_at(water, (double)water->length - 0.5) : 0;

    if (forward > 0)
        spread(water, 0, forward * inflow_at(along, start), 0, fmax(way_of_face(water, 0), 0));
    if (backward < 0)
        spread(water, water->length - 1,
               -backward * inflow_at(along, index_at(along, start, along->length - 1)),
               1 + fmin(way_of_face(water, water->length), backward / 2), 1);
}

/* From `first` up to `end`, which count on past the end of a torus. */
static void carry_channel(const sweep *along, size_t start, size_t first, size_t end, bool is_ring,
                          double *room)
{
    const size_t length = end - first;
    const channel water = {(int64_t)length,
                           is_ring,
                           along->is_open && first == 0,
                           along->is_open && end == along->length,
                           room,
                           room + length};
    const bool is_even = !along->speed->values;
    double *values = along->field->values;

    for (size_t i = 0; i < length; i++) {
        const double way = profile_at(along->speed, index_at(along, start, first + i)) *
                           along->locations_per_speed;
        room[i] = way < -LONGEST_WAY ? -LONGEST_WAY : way < LONGEST_WAY ? way : LONGEST_WAY;
        water.arrived[i] = 0;
    }
    if (length > 0)
        admit(along, start, &water);
    double behind = length ? way_of_face(&water, 0) : 0;
    for (size_t i = 0; i < length; i++) {
        const double ahead = is_even ? behind : way_of_face(&water, (int64_t)i + 1);
        const double content = values[index_at(along, start, first + i)];
        const bool has_turned = 1 + ahead < behind;
        spread(&water, (int64_t)i, content, has_turned ? 1 + ahead : behind,
               has_turned ? behind : 1 + ahead);
        behind = ahead;
    }
    for (size_t i = 0; i < length; i++)
        values[index_at(along, start, first + i)] = unless_vanishing(water.arrived[i]);
}

void carry_line(const sweep *along, size_t start, double *room)
{
    const size_t length = along->length;
    size_t shore = 0; /* a torus is cut at its first land */

    if (!along->has_land) {
        carry_channel(along, start, 0, length, along->wraps, room);
        return;
    }
    while (along->wraps && shore < length && sweep_is_water(along, index_at(along, start, shore)))
        shore++;
    if (shore == length)
        carry_channel(along, start, 0, length, true, room);
    for (size_t first = shore, end; shore < length && first < shore + length; first = end + 1) {
        end = first;
        while (end < shore + length && sweep_is_water(along, index_at(along, start, end)))
            end++;
        carry_channel(along, start, first, end, false, room);
    }
}
