/* Gathers the lines of a painting into its patches. */
#include "model/painting.h"

#include "model/items.h"
#include "model/patches.h"

#include <stdlib.h>

typedef struct {
    const setting *given;
    size_t first, end; /* among the patches */
    int32_t layer, top, bottom;
} painted_line;

typedef ARRAY_OF(painted_line) line_list;

static int by_rows(const painted_line *one, const painted_line *other)
{
    if (one->layer != other->layer)
        return one->layer < other->layer ? -1 : 1;
    if (one->top != other->top)
        return one->top < other->top ? -1 : 1;
    return (one->bottom > other->bottom) - (one->bottom < other->bottom);
}

static int by_rows_and_order(const void *left, const void *right)
{
    const painted_line *one = left, *other = right;
    const int order = by_rows(one, other);
    return order ? order : (one->first > other->first) - (one->first < other->first);
}

static bool read_lines(const throng_section *section, const throng_key_def *family,
                       line_list *lines, patch_list *patches)
{
    for (const setting *given = section->members; given; given = given->next) {
        const size_t first = patches->count;
        throng_error cause = {0};
        if (given->key->offset != family->offset)
            continue;
        if (!items_are_whole(section, given))
            return false;
        if (!patches_read(family, span_of(given->key->name), given->value, patches, &cause))
            return section_blame(section, given->key->name, &cause);
        for (size_t i = first; i < patches->count; i++)
            patches->items[i].key = given->key->name;
        const throng_patch *one = &patches->items[first];
        const painted_line line = {given,      first,         patches->count,
                                   one->layer, one->area.top, one->area.bottom};
        if (!ARRAY_PUSH(*lines, line))
            return model_out_of_memory(section->model);
    }
    return true;
}

/* An override takes the place of the line for the same rows, whose patches lose their key. */
static bool drop_repeats(const throng_section *section, line_list *lines, patch_list *patches)
{
    qsort(lines->items, lines->count, sizeof *lines->items, by_rows_and_order);
    for (size_t i = 1; i < lines->count; i++) {
        const painted_line *earlier = &lines->items[i - 1], *later = &lines->items[i];
        if (by_rows(earlier, later) != 0)
            continue;
        if (!later->given->override)
            return section_refuse_repeat(section, earlier->given, later->given->line);
        for (size_t k = earlier->first; k < earlier->end; k++)
            patches->items[k].key = NULL;
    }
    return true;
}

static bool keep_patches(const throng_section *section, const patch_list *patches,
                         throng_painting *painting)
{
    throng_patch *kept = ARENA_NEW(&section->model->memory, throng_patch, patches->count);
    if (!kept)
        return model_out_of_memory(section->model);
    *painting = (throng_painting){.patches = kept};
    for (size_t i = 0; i < patches->count; i++)
        if (patches->items[i].key)
            kept[painting->patch_count++] = patches->items[i];
    return true;
}

bool painting_fill(throng_section *section, const throng_key_def *family)
{
    throng_painting *painting = (throng_painting *)((char *)section->object + family->offset);
    line_list lines = {0};
    patch_list patches = {0};
    const bool filled = read_lines(section, family, &lines, &patches) &&
                        (!lines.count || (drop_repeats(section, &lines, &patches) &&
                                          keep_patches(section, &patches, painting)));
    free(lines.items);
    free(patches.items);
    return filled;
}
