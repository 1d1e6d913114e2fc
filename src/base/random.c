/* Keys and uniform draws. A stream is a window on wyrand's one cycle, starting at its key. */
#include "throng/random.h"

#include "base/compiler.h"
#include "base/mix.h"

/* Not by throng_key_of_child, or a name with one more letter would be the key of a child. */
throng_key throng_key_of_name(uint64_t seed, const char *name)
{
    throng_key key = mix(seed + GOLDEN_STEP);
    for (; *name; name++)
        key = mix(key + (unsigned char)*name);
    return key;
}

static inline uint64_t scramble(uint64_t count)
{
    const wide_product product = multiply_wide(count, count ^ UINT64_C(0xe7037ed1a0b428db));
    return product.high ^ product.low;
}

/* The step differs from a stream's, so that a child's key is none of its parent's draws. */
HOT throng_key throng_key_of_child(throng_key parent, uint64_t rank)
{
    return scramble(parent + (rank + 1) * GOLDEN_STEP);
}

HOT throng_stream throng_stream_from(throng_key key)
{
    return (throng_stream){key};
}

HOT uint64_t throng_draw_bits(throng_stream *stream)
{
    return scramble(stream->state += UINT64_C(0xa0761d6478bd642f));
}

HOT uint64_t throng_draw_below(throng_stream *stream, uint64_t bound)
{
    return scale_bits(throng_draw_bits(stream), bound);
}

HOT double throng_draw_unit(throng_stream *stream)
{
    return (double)(int64_t)(throng_draw_bits(stream) >> 11) * 0x1p-53;
}

HOT throng_odds throng_odds_of(double probability)
{
    if (probability >= 1)
        return UINT64_C(1) << 63;
    return probability > 0 ? (throng_odds)(int64_t)(probability * 0x1p63) : 0;
}

HOT bool throng_draw_odds(throng_stream *stream, throng_odds odds)
{
    return throng_draw_bits(stream) >> 1 < odds;
}

HOT bool throng_draw_chance(throng_stream *stream, double probability)
{
    return throng_draw_unit(stream) < probability;
}
