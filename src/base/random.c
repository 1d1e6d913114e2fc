/* Keys and uniform draws. A stream is a window on wyrand's one cycle, starting at its key. */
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

HOT throng_key throng_key_of_child(throng_key parent, uint64_t rank)
{
    return mix(parent + (rank + 1) * GOLDEN_STEP);
}

HOT throng_stream throng_stream_from(throng_key key)
{
    return (throng_stream){key};
}

HOT uint64_t throng_draw_bits(throng_stream *stream)
{
    const uint64_t count = stream->state += UINT64_C(0xa0761d6478bd642f);
    __extension__ const unsigned __int128 product =
        (unsigned __int128)count * (count ^ UINT64_C(0xe7037ed1a0b428db));
    return (uint64_t)(product >> 64) ^ (uint64_t)product;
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
