/* Lays a painting's patches over each other, and finds what is left on top. */
#include "base/array.h"
#include "grid/grid.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_COATS = 64, USUAL_CROWD = 10, LEAST_ALLOWANCE = 1 << 20 };

typedef struct {
    const throng_grid *grid;
    const throng_section *section;
    throng_pigment pigment;
    const throng_painting *painting;
    bool yields; /* to reservations */

    throng_rectangle bounds;
    size_t width, area;
    /* For each location of a layer within the bounds: its uppermost patch, counting from 1. */
    uint32_t *common, *own; /* of those without a layer, and of those with this one */
    ARRAY_OF(throng_streak) streaks;
    bool has_warned;
} spreading;

throng_rectangle throng_grid_rectangle(const throng_grid *grid)
{
    return (throng_rectangle){0, grid->extent.width - 1, 0, grid->extent.height - 1};
}

/* False if nothing of it is on the grid. */
static bool crop(const throng_extent *extent, const throng_patch *patch, throng_rectangle *part)
{
    *part = patch->area;
    part->right = MIN(part->right, extent->width - 1);
    part->bottom = MIN(part->bottom, extent->height - 1);
    return part->left <= part->right && part->top <= part->bottom && patch->layer < extent->depth;
}

static bool find_bounds(spreading *job)
{
    const throng_extent *extent = &job->grid->extent;
    const throng_patch *cut = NULL;
    throng_rectangle all = {INT32_MAX, -1, INT32_MAX, -1}, part;
    size_t covered = 0;
    for (size_t i = 0; i < job->painting->patch_count; i++) {
        const throng_patch *patch = &job->painting->patches[i];
        const bool shows = crop(extent, patch, &part);
        if (!cut && (!shows || memcmp(&part, &patch->area, sizeof part) != 0))
            cut = patch;
        if (!shows)
            continue;
        all = (throng_rectangle){MIN(all.left, part.left), MAX(all.right, part.right),
                                 MIN(all.top, part.top), MAX(all.bottom, part.bottom)};
        covered += (size_t)(part.right - part.left + 1) * (size_t)(part.bottom - part.top + 1);
        if (covered > MOST_COATS * extent->locations + LEAST_ALLOWANCE)
            return throng_section_error(job->section, patch->key,
                                        "these lines cover the grid more than %d times over\n"
                                        "  remove those that later ones hide",
                                        MOST_COATS);
    }
    if (cut)
        throng_section_warn(job->section, cut->key,
                            "the grid ends at x = %d, y = %d, z = %d, so what is painted beyond "
                            "that is left out\n  enlarge the grid, or remove it",
                            extent->width - 1, extent->height - 1, extent->depth - 1);
    job->bounds = all;
    job->width = covered ? (size_t)(all.right - all.left) + 1 : 0;
    job->area = covered ? job->width * ((size_t)(all.bottom - all.top) + 1) : 0;
    return true;
}

/* Returns whether the layer has any. */
static bool lay(const spreading *job, int32_t layer, uint32_t *top)
{
    bool any = false;
    for (size_t i = 0; i < job->painting->patch_count; i++) {
        const throng_patch *patch = &job->painting->patches[i];
        throng_rectangle part;
        if (patch->layer != layer || !crop(&job->grid->extent, patch, &part))
            continue;
        any = true;
        for (int32_t y = part.top; y <= part.bottom; y++) {
            uint32_t *row = top + (size_t)(y - job->bounds.top) * job->width;
            for (int32_t x = part.left; x <= part.right; x++)
                row[x - job->bounds.left] = (uint32_t)i + 1;
        }
    }
    return any;
}

static bool admits(spreading *job, const throng_patch *patch, throng_place place)
{
    const bool is_dry =
        job->pigment != THRONG_LAND_PIGMENT && !throng_grid_is_water(job->grid, place);
    if (!is_dry && !(job->yields && throng_grid_is_reserved(job->grid, place)))
        return true;
    if (job->pigment == THRONG_CREATURE_PIGMENT && patch->amount > 0 && !job->has_warned) {
        job->has_warned = true;
        throng_section_warn(
            job->section, patch->key,
            "x = %d, y = %d %s, so the founder there is left out\n  erase or move it", place.x,
            place.y, is_dry ? "is land" : "has another founder");
    }
    return false;
}

static bool extend(spreading *job, throng_place place, double amount)
{
    throng_streak *last = job->streaks.count ? &job->streaks.items[job->streaks.count - 1] : NULL;
    if (!last || last->amount != amount || last->first.z != place.z || last->first.y != place.y ||
        last->first.x + last->length != place.x)
        return ARRAY_PUSH(job->streaks, ((throng_streak){place, 1, amount}));
    last->length++;
    return true;
}

/* False if memory runs out. */
static bool trace_layer(spreading *job, int32_t z)
{
    const bool has_own = lay(job, z, job->own);
    const bool has_common = z == 0 || job->pigment == THRONG_GROUND_PIGMENT;
    if (!has_own && !has_common)
        return true;
    size_t i = 0;
    for (int32_t y = job->bounds.top; y <= job->bounds.bottom; y++)
        for (int32_t x = job->bounds.left; x <= job->bounds.right; x++, i++) {
            const uint32_t top = job->own[i] ? job->own[i] : has_common ? job->common[i] : 0;
            const throng_patch *patch = top ? &job->painting->patches[top - 1] : NULL;
            const throng_place place = {x, y, z};
            if (patch && admits(job, patch, place) && !extend(job, place, patch->amount))
                return false;
        }
    if (has_own)
        memset(job->own, 0, job->area * sizeof *job->own);
    return true;
}

static bool trace(spreading *job)
{
    job->common = calloc(2 * job->area, sizeof *job->common);
    if (!job->common)
        return false;
    job->own = job->common + job->area;
    lay(job, THRONG_NO_LAYER, job->common);
    bool traced = true;
    for (int32_t z = 0; traced && z < job->grid->extent.depth; z++)
        traced = trace_layer(job, z);
    free(job->common);
    return traced;
}

static bool spread(spreading *job, throng_painting *painting)
{
    job->painting = painting;
    if (!find_bounds(job))
        return false;
    if (!job->area)
        return true;
    throng_streak *kept = NULL;
    if (trace(job))
        kept = throng_alloc(job->grid->sim, job->streaks.count + 1, sizeof *kept);
    else
        throng_out_of_memory(job->grid->sim);
    for (size_t i = 0; kept && i < job->streaks.count; i++)
        kept[painting->streak_count++] = job->streaks.items[i];
    painting->streaks = kept;
    free(job->streaks.items);
    return kept != NULL;
}

bool throng_grid_spread(const throng_grid *grid, const throng_section *section,
                        throng_pigment pigment, throng_painting *painting)
{
    return spread(&(spreading){.grid = grid, .section = section, .pigment = pigment}, painting);
}

/* ---- Founders ---- */

bool throng_grid_is_reserved(const throng_grid *grid, throng_place place)
{
    return grid->reserved && grid->reserved[throng_grid_index(grid, place)];
}

static bool fit_singly(const throng_section *section, const throng_painting *founders)
{
    for (size_t i = 0; i < founders->patch_count; i++)
        if (founders->patches[i].amount > 1)
            return throng_section_error(section, founders->patches[i].key,
                                        "a location of this grid holds one creature\n"
                                        "  leave the amount out, or set [grid] occupancy = many");
    return true;
}

int64_t throng_grid_reserve(throng_grid *grid, const throng_section *section,
                            throng_painting *founders)
{
    const bool singly = !grid->extent.many;
    spreading job = {grid, section, THRONG_CREATURE_PIGMENT, .yields = singly};
    founders->work.takes_room = singly;
    founders->work.most = singly ? 1 : USUAL_CROWD;
    if ((singly && !fit_singly(section, founders)) || !spread(&job, founders))
        return -1;
    if (singly && founders->streak_count && !grid->reserved &&
        !(grid->reserved = throng_alloc(grid->sim, grid->extent.locations, sizeof(bool))))
        return -1;
    int64_t count = 0;
    for (size_t i = 0; i < founders->streak_count; i++) {
        const throng_streak *streak = &founders->streaks[i];
        count += streak->length * (int64_t)streak->amount;
        if (singly && streak->amount > 0)
            memset(grid->reserved + throng_grid_index(grid, streak->first), true,
                   (size_t)streak->length);
    }
    return count;
}
