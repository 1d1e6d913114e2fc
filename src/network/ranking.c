/* The shortest of a few stations is found by asking each, and of many by a knock-out tree. */
#include "network/ranking.h"

/* A station in many rankings would be dearer to keep up to date than to ask. */
enum { MOST_TO_ASK = 8, MOST_RANKINGS = 8, INDEX_BITS = 31 };

typedef struct ranking {
    throng_protected guard;
    const hop *hops;
    size_t count;
    /* Scores, each with its index in the list. 1 is the root, and leaves begin at `count`. */
    uint64_t *scores;
} ranking;

typedef struct ranked {
    ranking *among;
    size_t index;
    struct ranked *next;
    size_t depth; /* of the list from here */
} ranked;

/* One whose places are all taken comes after any other. */
static uint64_t score_of(const station *at)
{
    const int64_t present = throng_level_value(&at->present);
    return (uint64_t)(present >= at->places) << INDEX_BITS | (uint64_t)present;
}

static void replay(ranking *tree, size_t index, uint64_t score)
{
    size_t at = tree->count + index;
    tree->scores[at] = score << INDEX_BITS | index;
    for (; at > 1; at /= 2) {
        const uint64_t own = tree->scores[at];
        const uint64_t other = tree->scores[at ^ 1];
        tree->scores[at / 2] = own < other ? own : other;
    }
}

static bool ranks_the_same(const ranking *tree, const choice *stops)
{
    bool same = tree->count == stops->count;
    for (size_t i = 0; same && i < stops->count; i++)
        same = tree->hops[i].to == stops->hops[i].to;
    return same;
}

bool ranking_prepare(choice *stops, throng_sim *sim)
{
    if (stops->count <= MOST_TO_ASK)
        return true;
    for (const ranked *each = stops->hops[0].to->ranked; each; each = each->next) {
        if (ranks_the_same(each->among, stops)) {
            stops->ranking = each->among;
            return true;
        }
    }
    for (size_t i = 0; i < stops->count; i++)
        if (stops->hops[i].to->ranked && stops->hops[i].to->ranked->depth == MOST_RANKINGS)
            return true;
    ranking *tree = throng_alloc(sim, 1, sizeof *tree);
    uint64_t *scores = throng_alloc(sim, 2 * stops->count, sizeof *scores);
    ranked *places = throng_alloc(sim, stops->count, sizeof *places);
    if (!tree || !scores || !places)
        return false;
    *tree = (ranking){.hops = stops->hops, .count = stops->count, .scores = scores};
    throng_protected_init(&tree->guard, THRONG_RANK_INNERMOST);
    throng_label_guard(sim, &tree->guard, "a ranking of queues");
    for (size_t i = 0; i < stops->count; i++) {
        station *member = stops->hops[i].to;
        places[i] =
            (ranked){tree, i, member->ranked, member->ranked ? member->ranked->depth + 1 : 1};
        member->ranked = &places[i];
        replay(tree, i, 0);
    }
    stops->ranking = tree;
    stops->hops[0].to->net->elaborate = true;
    return true;
}

OUT_OF_LINE void ranking_update(throng_agent *self, const station *at)
{
    for (const ranked *place = at->ranked; place; place = place->next) {
        throng_enter(self, &place->among->guard);
        replay(place->among, place->index, score_of(at));
        throng_leave_quietly(self, &place->among->guard);
    }
}

station *ranking_shortest(throng_agent *self, const choice *stops)
{
    if (stops->ranking) {
        throng_enter(self, &stops->ranking->guard);
        const size_t index = stops->ranking->scores[1] % (UINT64_C(1) << INDEX_BITS);
        throng_leave_quietly(self, &stops->ranking->guard);
        return stops->hops[index].to;
    }
    station *shortest = NULL;
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < stops->count; i++) {
        station *stop = stops->hops[i].to;
        throng_enter(self, stop->guard);
        const uint64_t score = score_of(stop);
        throng_leave_quietly(self, stop->guard);
        if (score < least) {
            least = score;
            shortest = stop;
        }
    }
    return shortest;
}
