/* The arrival of a population's founders, on their day, about the centre of the sea. */
#include "ecology/creature.h"

enum { DRAWS_FOR_A_PLACE = 100 };

/* Uniform on the part of an axis that is within `radius` of its middle. */
static int32_t near_middle(throng_agent *self, int32_t length, int32_t radius)
{
    const int64_t low = greater(length / 2 - radius, 0);
    const int64_t high = lesser((int64_t)(length / 2) + radius, length - 1);

    return (int32_t)(low +
                     (int64_t)throng_draw_below(throng_random(self), (uint64_t)(high - low + 1)));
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

bool founders_expect(throng_sim *sim, founding_party *party)
{
    static const throng_entity_def entity = {.start = start};

    if (party->size == 0)
        return true;
    if (party->category)
        party->sea->parties++;
    party->kind = throng_kind_add(sim, &(throng_kind_def){.name = "founders",
                                                          .step = land,
                                                          .shared = party,
                                                          .phase = THRONG_PHASE_FOUNDERS,
                                                          .lockstep = true,
                                                          .reach = THRONG_UNBOUNDED_REACH});
    return party->kind && throng_entity_add(sim, NULL, &entity, party, NULL);
}
