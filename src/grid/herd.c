/* Herds, on a grid with many to a location. A herd that nobody hunts or counts shares nothing, so
 * its members just keep their own places. In a hunted one, each also has a seat at its location.
 *
 * The first few seats are bits in one small word, so that moving and hunting read no other member's
 * record, which would miss the cache. A hunter only marks a seat, and its holder gives it up when
 * it finds that out. Further members sit on a bench, which is an array of them. Every operation
 * takes constant time. The location's lock guards its word, its bench, its number and its members'
 * seats. */
#include "base/compiler.h"
#include "grid/grid.h"
#include "throng/lineage.h"
#include "throng/neighbours.h"

#include <stdlib.h>
#include <string.h>

typedef uint16_t seating;
enum {
    SEATS = 7,
    ALIVE =
        (1 << SEATS) - 1, /* a bit for each seat whose holder lives; above them, for each held */
    ALIVE_AND_HELD = 1 | 1 << SEATS,
    HAS_BENCH = 1 << 2 * SEATS
};

/* A member's seat is below SEATS, or SEATS plus its index on the bench, or this. */
#define TAKEN_FROM_BENCH UINT32_MAX

typedef struct {
    uint32_t count, capacity;
    throng_handle members[];
} bench;

/* What a herd's operations must attend to. Where it is a parameter, it is a constant. */
typedef enum {
    CARE_NONE,
    CARE_SEATS, /* and no lock, number, holder or layer */
    CARE_ALL
} herd_care;

struct throng_herd {
    throng_grid *grid;
    seating *seatings;               /* NULL unless hunted */
    bench **benches;                 /* touched only where there is one */
    throng_handle (*holders)[SEATS]; /* NULL unless a lineage must know who is taken */
    uint32_t *numbers;               /* at each location; NULL unless counted */
    herd_care care;
    throng_kind *kind;
    throng_extent extent; /* the grid's, for indices */
    size_t mark_offset;   /* 0 if it holds all agents of its kind */
    uint8_t mark;
    throng_look look;
    throng_herd *next;
};

throng_herd *throng_herd_add(throng_grid *grid, throng_kind *kind, throng_look look)
{
    throng_herd *herd = throng_alloc(grid->sim, 1, sizeof *herd);
    if (!herd)
        return NULL;
    *herd = (throng_herd){.grid = grid, .kind = kind, .look = look, .extent = grid->extent};
    throng_herd **end = &grid->herds;
    while (*end)
        end = &(*end)->next;
    *end = herd;
    return herd;
}

bool throng_herd_expose(throng_herd *herd, throng_kind *hunters)
{
    const size_t locations = herd->grid->extent.locations;
    if (!herd->seatings) {
        herd->seatings = throng_alloc(herd->grid->sim, locations, sizeof(seating));
        herd->benches = throng_alloc(herd->grid->sim, locations, sizeof(bench *));
        throng_kind_reads(herd->kind, herd->seatings, sizeof(seating));
    }
    throng_kind_reads(hunters, herd->seatings, sizeof(seating));
    herd->care = CARE_ALL;
    return herd->seatings && herd->benches;
}

bool throng_herd_enumerate(throng_herd *herd)
{
    if (!herd->numbers) {
        herd->numbers =
            throng_alloc(herd->grid->sim, herd->grid->extent.locations, sizeof *herd->numbers);
        throng_kind_reads(herd->kind, herd->numbers, sizeof *herd->numbers);
    }
    herd->care = CARE_ALL;
    return herd->numbers;
}

void throng_herd_mark(throng_herd *herd, size_t offset, uint8_t mark)
{
    herd->mark_offset = offset;
    herd->mark = mark;
}

void herds_prepare(throng_grid *grid)
{
    for (throng_herd *herd = grid->herds; herd; herd = herd->next)
        if (herd->seatings && throng_kind_is_followed(herd->kind))
            herd->holders = throng_alloc(grid->sim, grid->extent.locations, sizeof *herd->holders);
        else if (herd->seatings && !herd->numbers && !grid->guards && grid->extent.depth == 1)
            herd->care = CARE_SEATS;
}

void herds_free(throng_grid *grid)
{
    for (const throng_herd *herd = grid->herds; herd; herd = herd->next)
        for (size_t i = 0; herd->seatings && i < grid->extent.locations; i++)
            if (herd->seatings[i] & HAS_BENCH)
                free(herd->benches[i]);
}

static uint32_t *seat_of(throng_agent *self, throng_handle member)
{
    return &((throng_herd_member *)throng_state_of(self, member))->seat;
}

/* Of an agent of the herd's kind. */
static inline bool bears_mark(throng_agent *self, const throng_herd *herd, throng_handle agent)
{
    return !herd->mark_offset ||
           ((const uint8_t *)throng_state_of(self, agent))[herd->mark_offset] == herd->mark;
}

/* ---- Benches ---- */

static OUT_OF_LINE void sit_on_bench(throng_agent *self, throng_herd *herd, size_t at,
                                     throng_handle member)
{
    bench *row = herd->seatings[at] & HAS_BENCH ? herd->benches[at] : NULL;
    const uint32_t count = row ? row->count : 0;
    if (!row || count == row->capacity) {
        const uint32_t capacity = 2 * count + 4;
        row = realloc(row, sizeof *row + capacity * sizeof(throng_handle));
        if (!row) {
            *seat_of(self, member) = TAKEN_FROM_BENCH;
            throng_out_of_memory(throng_sim_of(self));
            return;
        }
        row->capacity = capacity;
        herd->benches[at] = row;
        herd->seatings[at] |= HAS_BENCH;
    }
    row->members[count] = member;
    row->count = count + 1;
    *seat_of(self, member) = SEATS + count;
}

static OUT_OF_LINE void take_from_bench(throng_agent *self, throng_herd *herd, size_t at,
                                        uint32_t index)
{
    bench *row = herd->benches[at];
    const throng_handle leaver = row->members[index];
    row->members[index] = row->members[--row->count];
    *seat_of(self, row->members[index]) = SEATS + index;
    *seat_of(self, leaver) = TAKEN_FROM_BENCH;
    if (row->count == 0) {
        free(row);
        herd->seatings[at] &= (seating)~HAS_BENCH;
    }
}

/* ---- Seats ---- */

static inline void sit_down(throng_agent *self, throng_herd *herd, size_t at, throng_handle member,
                            herd_care care)
{
    const unsigned held = herd->seatings[at] >> SEATS & ALIVE;
    if (UNLIKELY(held == ALIVE)) {
        sit_on_bench(self, herd, at, member);
        return;
    }
    const uint32_t seat = (uint32_t)__builtin_ctz(~held);
    herd->seatings[at] |= (seating)(ALIVE_AND_HELD << seat);
    *seat_of(self, member) = seat;
    if (care == CARE_ALL && herd->holders)
        herd->holders[at][seat] = member;
}

static inline bool is_alive(const throng_herd *herd, size_t at, uint32_t seat)
{
    return LIKELY(seat < SEATS) ? herd->seatings[at] >> seat & 1 : seat != TAKEN_FROM_BENCH;
}

/* Returns whether the member was still alive. */
static inline bool stand_up(throng_agent *self, throng_herd *herd, size_t at, uint32_t seat)
{
    const bool alive = is_alive(herd, at, seat);
    if (LIKELY(seat < SEATS))
        herd->seatings[at] &= (seating) ~(ALIVE_AND_HELD << seat);
    else if (alive)
        take_from_bench(self, herd, at, seat - SEATS);
    return alive;
}

/* `seat` is one bit, or none. */
static inline void take_from_seat(throng_agent *self, throng_herd *herd, size_t at, unsigned seat,
                                  herd_care care)
{
    herd->seatings[at] &= (seating)~seat;
    if (care == CARE_ALL && herd->holders && seat)
        throng_note_taken(self, herd->holders[at][__builtin_ctz(seat)]);
}

/* The running agent finds that it was taken there. */
static COLD void note_end(throng_agent *self, throng_place place)
{
    *throng_my_place(self) = place;
    throng_note_death(self, NULL);
}

/* Draws one of the living seats and places on the bench, except the running agent's own. */
static OUT_OF_LINE bool take_any(throng_agent *self, throng_herd *herd, size_t at, uint32_t own)
{
    unsigned seats = herd->seatings[at] & ALIVE & ~(own < SEATS ? 1U << own : 0);
    const uint32_t on_seats = (uint32_t)__builtin_popcount(seats);
    const bool own_on_bench = own >= SEATS && own != TAKEN_FROM_BENCH;
    const uint32_t on_bench =
        herd->seatings[at] & HAS_BENCH ? herd->benches[at]->count - own_on_bench : 0;
    if (on_seats + on_bench == 0)
        return false;

    uint32_t lot = (uint32_t)throng_draw_below(throng_random(self), on_seats + on_bench);
    if (lot >= on_seats) {
        uint32_t index = lot - on_seats;
        index += own_on_bench && index >= own - SEATS;
        throng_note_taken(self, herd->benches[at]->members[index]);
        take_from_bench(self, herd, at, index);
        return true;
    }
    for (; lot > 0; lot--)
        seats &= seats - 1;
    take_from_seat(self, herd, at, seats & -seats, CARE_ALL);
    return true;
}

/* ---- Operations ---- */

static HOT size_t index_of(const throng_herd *herd, throng_place place, herd_care care)
{
    return throng_extent_index(&herd->extent,
                               (throng_place){place.x, place.y, care == CARE_ALL ? place.z : 0});
}

static HOT void renumber(throng_herd *herd, size_t at, int32_t change, herd_care care)
{
    if (care == CARE_ALL && herd->numbers)
        herd->numbers[at] += (uint32_t)change;
}

/* These three under the locks of their places. */
static HOT void arrive(throng_agent *self, throng_herd *herd, throng_place place,
                       throng_handle member, herd_care care)
{
    const size_t at = index_of(herd, place, care);
    if (care == CARE_SEATS || herd->seatings)
        sit_down(self, herd, at, member, care);
    renumber(herd, at, 1, care);
}

/* The running agent leaves `from`, and goes to `to` unless that is NULL. False if it was taken. */
static HOT bool depart(throng_agent *self, throng_herd *herd, throng_place from,
                       const throng_place *to, herd_care care)
{
    const size_t at = index_of(herd, from, care);
    const throng_handle me = throng_me(self);
    if ((care == CARE_SEATS || herd->seatings) && !stand_up(self, herd, at, *seat_of(self, me)))
        return false;
    renumber(herd, at, -1, care);
    if (to)
        arrive(self, herd, *to, me, care);
    return true;
}

static HOT bool take(throng_agent *self, throng_herd *herd, herd_care care)
{
    const size_t at = index_of(herd, *throng_my_place(self), care);
    const bool kin = throng_my_kind(self) == herd->kind && bears_mark(self, herd, throng_me(self));
    const unsigned present = herd->seatings[at] & (ALIVE | HAS_BENCH);
    bool taken = present != 0;
    if (UNLIKELY(kin || (present & (present - 1)) || present == HAS_BENCH))
        taken = take_any(self, herd, at, kin ? *seat_of(self, throng_me(self)) : TAKEN_FROM_BENCH);
    else
        take_from_seat(self, herd, at, present, care); /* one or none: no choice and no branch */
    renumber(herd, at, -taken, care);
    return taken;
}

static OUT_OF_LINE void join_with_care(throng_agent *self, throng_herd *herd, throng_handle agent)
{
    const throng_place place = *throng_place_of(self, agent);
    throng_grid_enter(self, herd->grid, place);
    arrive(self, herd, place, agent, CARE_ALL);
    throng_grid_leave(self, herd->grid, place);
}

HOT void throng_herd_join(throng_agent *self, throng_herd *herd, throng_handle agent,
                          throng_place place)
{
    *throng_place_of(self, agent) = place;
    if (herd->care == CARE_SEATS)
        arrive(self, herd, place, agent, CARE_SEATS);
    else if (herd->care == CARE_ALL)
        join_with_care(self, herd, agent);
}

/* It takes coordinates, so that its hot caller need not pack a place for it. */
static OUT_OF_LINE bool move_with_care(throng_agent *self, throng_herd *herd, int32_t x, int32_t y,
                                       int32_t z)
{
    const throng_place from = *throng_my_place(self), to = {x, y, z};
    *throng_my_place(self) = to;
    grid_enter_both(self, herd->grid, from, to);
    const bool alive = depart(self, herd, from, &to, CARE_ALL);
    grid_leave_both(self, herd->grid, from, to);
    if (!alive && herd->holders)
        note_end(self, from);
    return alive;
}

HOT bool throng_herd_move(throng_agent *self, throng_herd *herd, throng_place to)
{
    if (UNLIKELY(herd->care == CARE_ALL))
        return move_with_care(self, herd, to.x, to.y, to.z);
    const throng_place from = *throng_my_place(self);
    *throng_my_place(self) = to;
    return herd->care == CARE_NONE || depart(self, herd, from, &to, CARE_SEATS);
}

static OUT_OF_LINE bool leave_with_care(throng_agent *self, throng_herd *herd)
{
    const throng_place place = *throng_my_place(self);
    throng_grid_enter(self, herd->grid, place);
    const bool alive = depart(self, herd, place, NULL, CARE_ALL);
    throng_grid_leave(self, herd->grid, place);
    if (!alive && herd->holders)
        note_end(self, place);
    return alive;
}

HOT bool throng_herd_leave(throng_agent *self, throng_herd *herd)
{
    if (UNLIKELY(herd->care == CARE_ALL))
        return leave_with_care(self, herd);
    return herd->care == CARE_NONE || depart(self, herd, *throng_my_place(self), NULL, CARE_SEATS);
}

static OUT_OF_LINE bool take_with_care(throng_agent *self, throng_herd *herd)
{
    const throng_place place = *throng_my_place(self);
    throng_grid_enter(self, herd->grid, place);
    const bool taken = take(self, herd, CARE_ALL);
    throng_grid_leave(self, herd->grid, place);
    return taken;
}

HOT bool throng_herd_take(throng_agent *self, throng_herd *herd)
{
    return UNLIKELY(herd->care == CARE_ALL) ? take_with_care(self, herd)
                                            : take(self, herd, CARE_SEATS);
}

HOT bool throng_herd_lost_me(throng_agent *self, const throng_herd *herd)
{
    if (!herd->seatings)
        return false;
    const throng_place place = *throng_my_place(self);
    throng_grid_enter(self, herd->grid, place);
    const bool alive = throng_herd_holds(self, herd, throng_me(self));
    throng_grid_leave(self, herd->grid, place);
    return !alive;
}

HOT int64_t throng_herd_count_near(throng_agent *self, const throng_herd *herd, throng_place centre,
                                   int32_t radius)
{
    return grid_sum_near(self, herd->grid, herd->numbers, centre, radius);
}

/* ---- At safepoints ---- */

/* Members are restored in any order, so a bench has gaps until all are. */
static void restore_to_bench(throng_archive *archive, throng_herd *herd, size_t at,
                             throng_handle member, uint32_t seat)
{
    throng_agent *self = throng_archive_self(archive);
    const throng_sim *sim = throng_sim_of(self);
    if (!throng_archive_check(archive, seat - SEATS < throng_sim_settings(sim)->max_agents))
        return;
    while (!throng_failure(sim) &&
           (!(herd->seatings[at] & HAS_BENCH) || herd->benches[at]->count <= seat - SEATS))
        sit_on_bench(self, herd, at, member);
    if (!throng_failure(sim))
        herd->benches[at]->members[seat - SEATS] = member;
    *seat_of(self, member) = seat;
}

static void keep_seat(throng_archive *archive, throng_herd *herd, size_t at, throng_handle member)
{
    throng_agent *self = throng_archive_self(archive);
    uint32_t seat = *seat_of(self, member);
    bool taken = !is_alive(herd, at, seat);
    throng_keep(archive, "seat", &seat);
    throng_keep(archive, "taken", &taken);
    if (!throng_is_restoring(archive))
        return;
    *seat_of(self, member) = seat;
    if (seat < SEATS && herd->holders)
        herd->holders[at][seat] = member;
    if (seat < SEATS)
        herd->seatings[at] |= (seating)((taken ? 1 << SEATS : ALIVE_AND_HELD) << seat);
    else if (seat != TAKEN_FROM_BENCH)
        restore_to_bench(archive, herd, at, member, seat);
}

void throng_herd_keep(throng_archive *archive, throng_herd *herd, throng_handle member)
{
    throng_agent *self = throng_archive_self(archive);
    const size_t at = throng_grid_index(herd->grid, *throng_place_of(self, member));
    if (herd->seatings)
        keep_seat(archive, herd, at, member);
    if (throng_is_restoring(archive))
        renumber(herd, at, throng_herd_holds(self, herd, member), CARE_ALL);
}

bool throng_herd_holds(throng_agent *self, const throng_herd *herd, throng_handle member)
{
    return !herd->seatings ||
           is_alive(herd, throng_grid_index(herd->grid, *throng_place_of(self, member)),
                    *seat_of(self, member));
}

throng_handle throng_herd_next(throng_agent *self, const throng_herd *herd, throng_cursor *cursor)
{
    for (;;) {
        const throng_handle member = throng_next_agent(self, herd->kind, cursor);
        if (!member || (bears_mark(self, herd, member) && throng_herd_holds(self, herd, member)))
            return member;
    }
}

int64_t herds_occupied(throng_agent *self, const throng_grid *grid)
{
    uint64_t *seen = memset(grid->seen, 0, grid_bitmap_words(grid) * sizeof *seen);
    int64_t count = 0;
    for (const throng_herd *herd = grid->herds; herd; herd = herd->next) {
        throng_cursor cursor = {0};
        for (throng_handle each; (each = throng_herd_next(self, herd, &cursor));) {
            const size_t index = throng_grid_index(grid, *throng_place_of(self, each));
            const uint64_t bit = UINT64_C(1) << index % 64;
            count += !(seen[index / 64] & bit);
            seen[index / 64] |= bit;
        }
    }
    return count;
}

void herds_portray(throng_agent *self, const throng_grid *grid, throng_keyframe *frame)
{
    for (const throng_herd *herd = grid->herds; herd; herd = herd->next) {
        throng_cursor cursor = {0};
        for (throng_handle each; (each = throng_herd_next(self, herd, &cursor));)
            throng_paint_look(frame, *throng_place_of(self, each), herd->look);
    }
}
