/* A hash table of squares, each with a list of the boxes that touch it. */
#include "draw/taken_boxes.h"

#include <math.h>
#include <stdlib.h>

static const double square = 128;

typedef struct {
    int64_t left, top, columns, count;
} squares;

static squares squares_under(box area)
{
    const int64_t left = (int64_t)floor(area.x / square), top = (int64_t)floor(area.y / square);
    const int64_t columns = (int64_t)floor((area.x + area.width) / square) - left + 1;
    const int64_t rows = (int64_t)floor((area.y + area.height) / square) - top + 1;
    return (squares){left, top, columns, columns * rows};
}

static size_t bucket_of(squares under, int64_t i)
{
    const uint64_t x = (uint64_t)(under.left + i % under.columns);
    const uint64_t y = (uint64_t)(under.top + i / under.columns);
    return (x * 73856093U ^ y * 19349663U) % CLAIM_BUCKETS;
}

taken_boxes *taken_boxes_create(void)
{
    return calloc(1, sizeof(taken_boxes));
}

void taken_boxes_destroy(taken_boxes *taken)
{
    if (taken)
        free(taken->filed.items);
    free(taken);
}

void taken_boxes_add(taken_boxes *taken, box area, bool solid)
{
    const squares under = squares_under(area);
    for (int64_t i = 0; i < under.count; i++) {
        uint32_t *bucket = &taken->buckets[bucket_of(under, i)];
        if (ARRAY_PUSH(taken->filed, ((claim){area, solid, *bucket})))
            *bucket = (uint32_t)taken->filed.count;
        else
            taken->failed = true;
    }
}

static const claim *claim_at(const taken_boxes *taken, uint32_t link)
{
    return link ? &taken->filed.items[link - 1] : NULL;
}

bool taken_boxes_overlap(const taken_boxes *taken, box area, double margin)
{
    const box wide = box_inset(area, -margin, -margin);
    const squares under = squares_under(wide);
    for (int64_t i = 0; i < under.count; i++)
        for (const claim *each = claim_at(taken, taken->buckets[bucket_of(under, i)]); each;
             each = claim_at(taken, each->next))
            if (box_overlaps(each->area, each->solid ? wide : area))
                return true;
    return false;
}

/* Narrows the shares of a line that lie strictly between two bounds on one axis. */
static void clip_axis(double from, double to, double low, double high, double shares[2])
{
    if (from == to) {
        if (from <= low || from >= high)
            shares[1] = -1;
        return;
    }
    const double a = (low - from) / (to - from), b = (high - from) / (to - from);
    shares[0] = fmax(shares[0], fmin(a, b));
    shares[1] = fmin(shares[1], fmax(a, b));
}

bool line_cuts(point from, point to, box area)
{
    const box inside = box_inset(area, 0.01, 0.01);
    double shares[] = {0, 1};
    clip_axis(from.x, to.x, inside.x, inside.x + inside.width, shares);
    clip_axis(from.y, to.y, inside.y, inside.y + inside.height, shares);
    return shares[0] < shares[1];
}

const box *taken_box_in_the_way(const taken_boxes *taken, point from, point to)
{
    const int64_t steps = 1 + (int64_t)(point_distance(from, to) / square);
    const double width = fabs(to.x - from.x) / (double)steps;
    const double height = fabs(to.y - from.y) / (double)steps;
    for (int64_t step = 0; step < steps; step++) {
        const point middle = point_between(from, to, ((double)step + 0.5) / (double)steps);
        const squares under = squares_under(box_around(middle, width, height));
        for (int64_t i = 0; i < under.count; i++)
            for (const claim *each = claim_at(taken, taken->buckets[bucket_of(under, i)]); each;
                 each = claim_at(taken, each->next))
                if (each->solid && line_cuts(from, to, each->area))
                    return &each->area;
    }
    return NULL;
}
