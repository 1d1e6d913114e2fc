/* The arrival of a population's founders, on their day, about the centre of the sea. */
#include "ecology/vibilia.h"

#include <inttypes.h>

enum { DRAWS_FOR_A_PLACE = 100 };

/* How many locations of an axis are within `radius` of its middle. */
static int64_t breadth(int32_t length, int32_t radius)
{
    return lesser((int64_t)(length / 2) + radius, length - 1) - greater(length / 2 - radius, 0) + 1;
}

/* Uniform on those. */
static int32_t near_middle(throng_agent *self, int32_t length, int32_t radius)
{
    const uint64_t offset =
        throng_draw_below(throng_random(self), (uint64_t)breadth(length, radius));

    return (int32_t)(greater(length / 2 - radius, 0) + (int64_t)offset);
}

static bool claim_landing_place(throng_agent *self, const salp_sea *sea, throng_place *place)
{
    for (int draw = 0; draw < DRAWS_FOR_A_PLACE; draw++) {
        place->x = near_middle(self, sea->extent->width, sea->founder_radius);
        place->y = near_middle(self, sea->extent->height, sea->founder_radius);
        if (throng_grid_claim(self, sea->grid, *place))
            return true;
    }
    return false;
}

static throng_wait land(throng_agent *self)
{
    const founding_party *party = throng_shared(self);
    const salp_sea *sea = party->sea;

    for (int64_t rank = 0; rank < party->size; rank++) {
        throng_place place = {0};
        if (!claim_landing_place(self, sea, &place))
            continue;

        const nanograms body =
            party->found(self, party, place, throng_key_of_child(party->key, (uint64_t)rank));
        if (body == 0)
            break;
        throng_count(self, sea->ledger.imported, body);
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

bool founders_expect(throng_sim *sim, founding_party *party)
{
    static const throng_entity_def entity = {.start = start, .keep = keep};

    if (party->size == 0)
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
    const int64_t area = breadth(sea->extent->width, sea->founder_radius) *
                         breadth(sea->extent->height, sea->founder_radius);
    const int64_t room = area - portion(area, sea->obstacles);

    if (party->size == 0)
        return;
    if (party->day >= until)
        throng_section_warn(
            section, "start",
            "the founders never arrive: they are due on day %.9g, and the run ends at %.9g\n"
            "  lower start, or raise [run] until",
            (double)party->day / (double)sea->day, (double)until / (double)sea->day);
    else if (arriving > room)
        throng_section_warn(section, "founders",
                            "%" PRId64
                            " founders arrive on one day, but there is room for %s%" PRId64
                            " within founder_radius, so the rest are dropped\n"
                            "  lower founders, or raise [sea] founder_radius if the grid has room",
                            arriving, sea->obstacles ? "about " : "", room);
}
