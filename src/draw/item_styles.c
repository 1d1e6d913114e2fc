/* The hues stay apart for readers who lack any one of the three kinds of cone. */
#include "draw/item_styles.h"

#include "base/array.h"

#include <math.h>
#include <stdlib.h>

static const rgb hues[] = {COLOUR_ITEM, 0x48dcff, 0xf16bb8, 0x53aa77, 0xd4e9da, 0xc78d3e, 0x8d7fff};
/* It rises steadily in lightness. */
static const rgb scale[] = {0x6a5be0, 0x3a9bd0, 0x3fcf9a, 0xf7e75a};

bool item_styles_make(item_styles *styles, const throng_scenery *scenery)
{
    *styles =
        (item_styles){scenery, .class_after = calloc(scenery->node_count + 1, sizeof(uint32_t))};
    if (styles->class_after)
        item_styles_choose(styles, COLOUR_BY_SOURCE, 0);
    return styles->class_after != NULL;
}

void item_styles_release(item_styles *styles)
{
    free(styles->class_after);
    styles->class_after = NULL;
}

static uint32_t class_of_node(item_styles *styles, uint32_t node)
{
    if (styles->class_after[node] == 0) {
        if (styles->node_count < ITEM_CLASSES)
            styles->nodes[styles->node_count] = node;
        styles->class_after[node] = ++styles->node_count;
    }
    return styles->class_after[node] - 1;
}

void item_styles_choose(item_styles *styles, item_colouring colouring, size_t attribute)
{
    const throng_scenery *scenery = styles->scenery;
    if (colouring == COLOUR_BY_ATTRIBUTE && attribute >= scenery->attribute_count)
        colouring = COLOUR_BY_SOURCE;
    *styles = (item_styles){scenery,         colouring,        attribute, styles->class_after,
                            .low = INFINITY, .high = -INFINITY};
    const throng_node_type telling =
        colouring == COLOUR_BY_SINK ? THRONG_NODE_SINK : THRONG_NODE_SOURCE;
    for (uint32_t node = 0; node < scenery->node_count; node++) {
        styles->class_after[node] = 0;
        if (colouring != COLOUR_BY_ATTRIBUTE && scenery->nodes[node].type == telling)
            class_of_node(styles, node);
    }
}

token item_class_token(uint32_t index)
{
    return (token){(token_shape)(index % TOKEN_PARCEL), hues[index % COUNT_OF(hues)]};
}

token item_unknown_token(void)
{
    return (token){TOKEN_DISC, COLOUR_MUTED};
}

rgb item_scale_colour(double share)
{
    const size_t last = COUNT_OF(scale) - 1;
    const double along = share * (double)last;
    const size_t step = along < (double)last ? (size_t)along : last - 1;
    return rgb_mix(scale[step], scale[step + 1], along - (double)step);
}

static token token_of_value(item_styles *styles, double value)
{
    styles->low = fmin(styles->low, value);
    styles->high = fmax(styles->high, value);
    styles->graded |= value < 0 || value >= ITEM_CLASSES || value != floor(value);
    if (!styles->graded) {
        styles->values |= 1U << (uint32_t)value;
        return item_class_token((uint32_t)value);
    }
    const double range = styles->high - styles->low;
    return (token){TOKEN_DISC, item_scale_colour(range > 0 ? (value - styles->low) / range : 1)};
}

static token plain_token(item_styles *styles, const throng_tag *tag)
{
    if (tag && styles->colouring == COLOUR_BY_SOURCE)
        return item_class_token(class_of_node(styles, tag->origin));
    if (tag && styles->colouring == COLOUR_BY_SINK && tag->destination != THRONG_NO_NODE)
        return item_class_token(class_of_node(styles, tag->destination));
    if (tag && styles->colouring == COLOUR_BY_ATTRIBUTE &&
        isfinite(tag->attributes[styles->attribute]))
        return token_of_value(styles, tag->attributes[styles->attribute]);
    styles->saw_unknown = true;
    return item_unknown_token();
}

token item_token(item_styles *styles, const throng_tag *tag)
{
    token look = plain_token(styles, tag);
    if (tag && tag->pack > 1) {
        styles->saw_pack = true;
        look.shape = TOKEN_PARCEL;
    }
    return look;
}

rgb item_colour_of_node(const item_styles *styles, uint32_t node, rgb otherwise)
{
    return styles->class_after[node] ? item_class_token(styles->class_after[node] - 1).colour
                                     : otherwise;
}
