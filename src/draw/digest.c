/* Hashes in four independent chains, so that millions of cells take about a millisecond. */
#include "draw/digest.h"

#include "base/mix.h"

#include <string.h>

enum { CHAINS = 4 };

static uint64_t hashed(uint64_t seed, const void *data, size_t size)
{
    const unsigned char *bytes = data;
    uint64_t chains[CHAINS] = {0};
    for (; size >= sizeof chains; size -= sizeof chains, bytes += sizeof chains) {
        uint64_t words[CHAINS];
        memcpy(words, bytes, sizeof words);
        for (int i = 0; i < CHAINS; i++)
            chains[i] = ((chains[i] << 23 | chains[i] >> 41) ^ words[i]) * GOLDEN_STEP;
    }
    for (int i = 0; i < CHAINS; i++)
        seed = mix(seed + chains[i] + GOLDEN_STEP);
    for (; size > 0; size--)
        seed = mix(seed + *bytes++ + GOLDEN_STEP);
    return seed;
}

static uint64_t page_of(const throng_keyframe *frame)
{
    uint64_t hash = mix(frame->ground_shown + GOLDEN_STEP);
    for (size_t i = 0; i < frame->plot_count; i++)
        hash = hashed(hash + frame->plots[i].of.histogram, &frame->plots[i].of.metric,
                      sizeof(throng_metric));
    return hash;
}

static uint64_t map_of(const throng_keyframe *frame)
{
    const size_t cells = (size_t)frame->columns * (size_t)frame->rows;
    const uint64_t hash = hashed(hashed(0, frame->looks, cells), frame->ground, cells);
    const throng_report *report = frame->report;
    if (!report || !report->found || report->role != THRONG_ROLE_CREATURE)
        return hash;
    return hashed(hash + report->ended, &report->place, sizeof report->place);
}

/* Without the padding after each state's last field, which may hold anything. */
static uint64_t nodes_of(const throng_scenery *scenery, const throng_keyframe *frame)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < throng_station_count(scenery); i++)
        hash = hashed(hash + frame->nodes[i].deadlocked, &frame->nodes[i],
                      offsetof(throng_node_state, deadlocked));
    for (size_t i = 0; i < scenery->block_count; i++)
        hash = hashed(hash + frame->blocks[i].faulty, &frame->blocks[i],
                      offsetof(throng_block_state, faulty));
    return hashed(hash + (frame->fault != NULL), frame->readings,
                  scenery->reading_count * sizeof *frame->readings);
}

scene_digest scene_digest_of(const throng_scenery *scenery, const throng_keyframe *frame)
{
    const int64_t news[] = {frame->final, frame->threads, frame->deadlock != NULL};
    const uint64_t nodes = nodes_of(scenery, frame);
    return (scene_digest){
        .page = page_of(frame),
        .clock = hashed(0, news, sizeof news),
        .map = map_of(frame),
        .network = nodes,
        .counters = hashed(nodes, frame->gauges, scenery->gauge_count * sizeof *frame->gauges),
        .time = frame->time};
}

scene_parts scene_changes(scene_digest before, scene_digest after)
{
    if (before.page != after.page)
        return SCENE_ALL;
    scene_parts parts = 0;
    if (before.time != after.time || before.clock != after.clock)
        parts |= SCENE_CLOCK | SCENE_PLOT;
    if (before.counters != after.counters)
        parts |= SCENE_COUNTERS | SCENE_PLOT;
    if (before.map != after.map)
        parts |= SCENE_MAP;
    if (before.network != after.network)
        parts |= SCENE_NETWORK;
    return parts;
}
