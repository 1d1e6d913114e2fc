/* The arrival of a population's founders, on their day, about one place in the sea. */
#include "base/array.h"
#include "ecology/painted.h"
#include "ecology/vibilia.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { DRAWS_FOR_A_PLACE = 100 };

typedef struct {
    int32_t first, count;
} interval;

/* The locations of an axis that are within `radius` of `middle`. */
static interval around(int32_t middle, int32_t length, int32_t radius)
{
    const int64_t first = greater((int64_t)middle - radius, 0);

    return (interval){(int32_t)first,
                      (int32_t)(lesser((int64_t)middle + radius, length - 1) - first + 1)};
}

typedef struct {
    interval x, y;
    int64_t water; /* its locations that are, in all layers */
} landing_ground;

static landing_ground landing_ground_of(const founding_party *party)
{
    const salp_sea *sea = party->sea;
    landing_ground ground = {around(party->centre.x, sea->extent->width, sea->founder_radius),
                             around(party->centre.y, sea->extent->height, sea->founder_radius), 0};

    ground.water = (int64_t)ground.x.count * ground.y.count * sea->extent->depth;
    for (int32_t j = 0; sea->extent->water < sea->extent->locations && j < ground.y.count; j++)
        for (int32_t i = 0; i < ground.x.count; i++)
            ground.water -=
                sea->extent->depth -
                throng_grid_water_layers(sea->grid,
                                         (throng_place){ground.x.first + i, ground.y.first + j, 0});
    return ground;
}

static int32_t draw_from(throng_agent *self, interval range)
{
    return range.first + (int32_t)throng_draw_below(throng_random(self), (uint64_t)range.count);
}

/* A draw that falls on land does not count. */
static bool claim_landing_place(throng_agent *self, const salp_sea *sea,
                                const landing_ground *ground, throng_place *place)
{
    for (int draws = 0; draws < DRAWS_FOR_A_PLACE;) {
        place->x = draw_from(self, ground->x);
        place->y = draw_from(self, ground->y);
        if (sea->extent->depth > 1)
            place->z = draw_from(self, (interval){0, sea->extent->depth});
        if (!throng_grid_is_water(sea->grid, *place))
            continue;
        if (!throng_grid_is_reserved(sea->grid, *place) &&
            throng_grid_claim(self, sea->grid, *place))
            return true;
        draws++;
    }
    return false;
}

/* False if the run has failed. */
static bool put_ashore(throng_agent *self, const founding_party *party, throng_place place,
                       uint64_t rank)
{
    const nanograms body = party->found(self, party, place, throng_key_of_child(party->key, rank));

    throng_count(self, party->sea->ledger.imported, body);
    return body > 0;
}

/* Those whose locations are free come first, so that none loses its own to one that makes way. */
static bool land_painted(throng_agent *self, const founding_party *party)
{
    const salp_sea *sea = party->sea;
    const throng_painting *painting = party->painting;
    ARRAY_OF(throng_place) displaced = {0};
    bool goes_on = true;

    for (size_t k = 0; k < painting->streak_count; k++) {
        const throng_streak *streak = &painting->streaks[k];
        throng_place place = streak->first;

        for (int32_t i = 0; goes_on && streak->amount > 0 && i < streak->length; i++, place.x++)
            if (throng_grid_claim(self, sea->grid, place))
                goes_on = put_ashore(self, party, place, painted_rank(sea->grid, place));
            else if (!(goes_on = ARRAY_PUSH(displaced, place)))
                throng_out_of_memory(throng_sim_of(self));
    }
    for (size_t i = 0; goes_on && i < displaced.count; i++) {
        throng_place place = displaced.items[i];

        if (throng_grid_claim_near(self, sea->grid, &place, 1, sea->place_radius))
            goes_on = put_ashore(self, party, place, painted_rank(sea->grid, displaced.items[i]));
    }
    free(displaced.items);
    return goes_on;
}

static throng_wait land(throng_agent *self)
{
    const founding_party *party = throng_shared(self);
    const salp_sea *sea = party->sea;
    const landing_ground ground = landing_ground_of(party);
    bool goes_on = land_painted(self, party);

    for (int64_t rank = 0; goes_on && rank < party->size; rank++) {
        throng_place place = {0};
        if (claim_landing_place(self, sea, &ground, &place))
            goes_on = put_ashore(self, party, place, (uint64_t)rank);
    }
    if (party->category)
        throng_count(self, sea->landed, 1);
    return throng_end();
}

static void start(throng_agent *self, void *object)
{
    const founding_party *party = object;
    const throng_handle agent = throng_spawn(self, party->kind, party->key);

    if (agent == THRONG_NOBODY)
        return;
    *throng_place_of(self, agent) = (throng_place){0};
    throng_release(self, agent, throng_sleep_until(self, party->day));
}

/* A branch may change when and how many arrive, until they have. */
static void keep(throng_archive *archive, void *object)
{
    const founding_party *party = object;
    throng_cursor cursor = {0};
    const bool expected = throng_next_agent(throng_archive_self(archive), party->kind, &cursor);
    throng_time day = party->day;
    int64_t size = party->size;

    throng_keep(archive, "day", &day);
    throng_keep(archive, "size", &size);
    if (!expected && (day != party->day || size != party->size))
        throng_section_error(party->section, day != party->day ? "start" : "founders",
                             "the founders had arrived when the run was saved\n"
                             "  restore an earlier checkpoint, or run the model from the start");
}

static void keep_voyage(throng_archive *archive, throng_handle agent, void *state)
{
    throng_agent *self = throng_archive_self(archive);
    const founding_party *party = throng_shared_of(self, agent);

    (void)state;
    if (party->day >= throng_now(self))
        *throng_kept_timer(archive) = party->day;
    else if (throng_section_changed(party->section, "start"))
        throng_section_error(party->section, "start",
                             "the run was saved on day %.9g, which is after that\n"
                             "  choose a later day, or restore an earlier checkpoint",
                             (double)throng_now(self) / (double)party->sea->day);
}

static bool is_coordinate(double value, int32_t length)
{
    return value >= 0 && value < length && value == floor(value);
}

bool founders_aim(founding_party *party, throng_points landing, throng_painting *painting)
{
    const throng_extent *extent = party->sea->extent;

    party->centre = (throng_place){extent->width / 2, extent->height / 2, 0};
    if (landing.count > 0) {
        if (landing.count > 1 || !is_coordinate(landing.items[0].x, extent->width) ||
            !is_coordinate(landing.items[0].y, extent->height))
            return throng_section_error(party->section, "landing",
                                        "this is not one location of the grid\n"
                                        "  give two whole numbers, from 0, 0 to %d, %d",
                                        extent->width - 1, extent->height - 1);
        party->centre = (throng_place){(int32_t)landing.items[0].x, (int32_t)landing.items[0].y, 0};
    }
    const landing_ground ground = landing_ground_of(party);

    party->painting = painting;
    party->painted = throng_grid_reserve(party->sea->grid, party->section, painting);
    if (party->painted < 0)
        return false;
    painting->work.arrives_later = true;
    painting->work.strays = party->size;
    painting->work.landing =
        (throng_rectangle){ground.x.first, ground.x.first + ground.x.count - 1, ground.y.first,
                           ground.y.first + ground.y.count - 1};
    return party->size == 0 || ground.water > 0 ||
           throng_section_error(party->section, "landing",
                                "there is only land within founder_radius of %d, %d\n"
                                "  give a location in the water, as `landing = x, y`",
                                party->centre.x, party->centre.y);
}

bool founders_expect(throng_sim *sim, founding_party *party)
{
    static const throng_entity_def entity = {.start = start, .keep = keep};

    if (party->size + party->painted == 0)
        return true;
    if (party->category)
        party->sea->parties++;
    party->kind = throng_kind_add(sim, &(throng_kind_def){.name = "founders",
                                                          .step = land,
                                                          .keep = keep_voyage,
                                                          .shared = party,
                                                          .phase = THRONG_PHASE_FOUNDERS,
                                                          .lockstep = true,
                                                          .reach = THRONG_UNBOUNDED_REACH});
    return party->kind && throng_entity_add(sim, NULL, &entity, party, NULL);
}

static int64_t arriving_on(const salp_sea *sea, throng_time day)
{
    int64_t count =
        sea->vibilia && sea->vibilia->founders.day == day ? sea->vibilia->founders.size : 0;

    for (int i = 0; i < sea->category_count; i++)
        if (sea->categories[i]->founders.day == day)
            count += sea->categories[i]->founders.size;
    return count;
}

void founders_review(const throng_section *section, const founding_party *party)
{
    const salp_sea *sea = party->sea;
    const throng_time until = throng_sim_settings(throng_section_sim(section))->until;
    const int64_t arriving = arriving_on(sea, party->day);
    const int64_t area = landing_ground_of(party).water;
    const int64_t room = area - portion(area, sea->obstacles);

    if (party->size + party->painted == 0)
        return;
    if (party->day >= until)
        throng_section_warn(
            section, "start",
            "the founders never arrive: they are due on day %.9g, and the run ends at %.9g\n"
            "  lower start, or raise [run] until",
            (double)party->day / (double)sea->day, (double)until / (double)sea->day);
    else if (party->size > 0 && arriving > room)
        throng_section_warn(section, "founders",
                            "%" PRId64
                            " founders arrive on one day, but there is room for %s%" PRId64
                            " within founder_radius, so the rest are dropped\n"
                            "  lower founders, or raise [sea] founder_radius if the grid has room",
                            arriving, sea->obstacles ? "about " : "", room);
}
