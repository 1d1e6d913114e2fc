/* Keys and uniform draws. A stream is a window on SplitMix64's one cycle, starting at its key. */
#include "throng/random.h"

#include "base/compiler.h"
#include "base/mix.h"

throng_key throng_key_of_name(uint64_t seed, const char *name)
{
    throng_key key = mix(seed + GOLDEN_STEP);
    for (; *name; name++)
        key = throng_key_of_child(key, (unsigned char)*name);
    return key;
}

/* The step differs from a stream's, so that a child's key is none of its parent's draws. */
HOT throng_key throng_key_of_child(throng_key parent, uint64_t rank)
{
    return mix(parent + (rank + 1) * UINT64_C(0xd1342543de82ef95));
}

HOT throng_stream throng_stream_from(throng_key key)
{
    return (throng_stream){key};
}

HOT uint64_t throng_draw_bits(throng_stream *stream)
{
    return mix(stream->state += GOLDEN_STEP);
}

HOT uint64_t throng_draw_below(throng_stream *stream, uint64_t bound)
{
    return scale_bits(throng_draw_bits(stream), bound);
}

HOT double throng_draw_unit(throng_stream *stream)
{
    return (double)(int64_t)(throng_draw_bits(stream) >> 11) * 0x1p-53;
}

HOT bool throng_draw_chance(throng_stream *stream, double probability)
{
    return throng_draw_unit(stream) < probability;
}
