/* Rows as runs of locations, and the shapes that brushes make. */
#include "editor/grid_editor_stroke.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void append_dab(dab *dabs, size_t *count, dab next)
{
    if (isnan(next.amount) || next.left > next.right)
        return;
    if (*count && dabs[*count - 1].amount == next.amount && dabs[*count - 1].right + 1 == next.left)
        dabs[*count - 1].right = next.right;
    else
        dabs[(*count)++] = next;
}

bool dabs_overlay(dab_list *row, dab fresh)
{
    if (!ARRAY_RESERVE(*row, row->count + 2))
        return false;
    /* Those from `first` up to `end` touch it. Most come in order, so the search is from the east.
     */
    size_t end = row->count;
    while (end > 0 && row->items[end - 1].left - 1 > fresh.right)
        end--;
    size_t first = end;
    while (first > 0 && row->items[first - 1].right >= fresh.left - 1)
        first--;

    dab pieces[3];
    size_t count = 0;
    if (first < end)
        append_dab(pieces, &count,
                   (dab){row->items[first].left, fresh.left - 1, row->items[first].amount});
    append_dab(pieces, &count, fresh);
    if (first < end)
        append_dab(pieces, &count,
                   (dab){fresh.right + 1, row->items[end - 1].right, row->items[end - 1].amount});
    memmove(row->items + first + count, row->items + end, (row->count - end) * sizeof fresh);
    memcpy(row->items + first, pieces, count * sizeof fresh);
    row->count = row->count - (end - first) + count;
    return true;
}

bool dabs_equal(const dab_list *one, const dab_list *other)
{
    bool equal = one->count == other->count;
    for (size_t i = 0; equal && i < one->count; i++)
        equal = one->items[i].left == other->items[i].left &&
                one->items[i].right == other->items[i].right &&
                one->items[i].amount == other->items[i].amount;
    return equal;
}

bool stroke_begin(stroke *drawn, int32_t width, int32_t height)
{
    *drawn = (stroke){width, height, calloc((size_t)height, sizeof(dab_list)), height, -1, false};
    return drawn->rows != NULL;
}

void stroke_add(stroke *drawn, int32_t y, int32_t left, int32_t right)
{
    drawn->top = y < drawn->top ? y : drawn->top;
    drawn->bottom = y > drawn->bottom ? y : drawn->bottom;
    drawn->failed |= !dabs_overlay(&drawn->rows[y], (dab){left, right, 1});
}

void stroke_release(stroke *drawn)
{
    for (int32_t y = drawn->top; drawn->rows && y <= drawn->bottom; y++)
        free(drawn->rows[y].items);
    free(drawn->rows);
    *drawn = (stroke){0};
}

static void visit_within(const stroke *drawn, int32_t y, double left, double right,
                         row_visitor *visit, void *context)
{
    left = fmax(left, 0);
    right = fmin(right, drawn->width - 1);
    if (y >= 0 && y < drawn->height && left <= right)
        visit(context, y, (int32_t)left, (int32_t)right);
}

typedef struct {
    double left, right;
    bool is_reached;
} reach;

/* A tip of an even size is centred on a corner. */
static void stamp(reach *rows, double x, int32_t size)
{
    const double radius = size / 2.0, middle = x + (size % 2 ? 0 : 0.5);
    for (int32_t i = 0; i < size; i++) {
        const double off = i + 0.5 - radius, half = sqrt(radius * radius - off * off);
        const reach fresh = {ceil(middle - half), floor(middle + half), true};
        rows[i] = rows[i].is_reached ? (reach){fmin(rows[i].left, fresh.left),
                                               fmax(rows[i].right, fresh.right), true}
                                     : fresh;
    }
}

void stroke_trace_line(stroke *drawn, throng_place from, throng_place to, int32_t size,
                       row_visitor *visit, void *context)
{
    const double dx = (double)to.x - from.x, dy = (double)to.y - from.y;
    const int32_t upper = from.y < to.y ? from.y : to.y;
    const int64_t steps = (int64_t)fmax(fabs(dx), fabs(dy));
    const size_t count = (size_t)fabs(dy) + (size_t)size;
    reach *rows = calloc(count, sizeof *rows);
    if (!rows) {
        drawn->failed = true;
        return;
    }
    for (int64_t step = 0; step <= steps; step++) {
        const double share = steps ? (double)step / (double)steps : 0;
        stamp(rows + (from.y - upper + lround(share * dy)), from.x + round(share * dx), size);
    }
    for (size_t i = 0; i < count; i++)
        visit_within(drawn, upper - (size - 1) / 2 + (int32_t)i, rows[i].left, rows[i].right, visit,
                     context);
    free(rows);
}

void stroke_trace_rectangle(const stroke *drawn, throng_place from, throng_place to,
                            row_visitor *visit, void *context)
{
    for (int32_t y = from.y < to.y ? from.y : to.y; y <= from.y || y <= to.y; y++)
        visit_within(drawn, y, fmin(from.x, to.x), fmax(from.x, to.x), visit, context);
}
