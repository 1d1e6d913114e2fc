/* Restore points in the order of the run, within a budget. */
#include "debug/timeline.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Of a very large state, a few are kept whatever their size. */
enum { MOST_BYTES = 64 << 20, MOST_MARKS = 512, FEWEST_MARKS = 4 };

size_t timeline_bytes(const timeline *marks)
{
    size_t bytes = 0;
    for (size_t i = 0; i < marks->count; i++)
        bytes += marks->items[i].image.size;
    return bytes;
}

static void forget(timeline *marks, size_t index)
{
    free(marks->items[index].image.bytes);
    marks->count--;
    memmove(&marks->items[index], &marks->items[index + 1],
            (marks->count - index) * sizeof *marks->items);
}

/* Forgets the one that leaves the least gap for its distance. False if each is needed. */
static bool thin(timeline *marks, int64_t present)
{
    size_t least = 0, spare = 0;
    double least_loss = INFINITY;
    for (size_t i = 1; i < marks->count; i++) {
        const int64_t own = marks->items[i].meter.here.steps;
        if (marks->items[i].pinned || own == present)
            continue;
        const int64_t next = i + 1 < marks->count ? marks->items[i + 1].meter.here.steps : own;
        const double loss =
            (double)(next - marks->items[i - 1].meter.here.steps) / fabs((double)(present - own));
        spare++;
        if (loss < least_loss) {
            least_loss = loss;
            least = i;
        }
    }
    if (spare < FEWEST_MARKS)
        return false;
    forget(marks, least);
    return true;
}

static bool comes_after(const restore_point *one, const restore_point *other)
{
    return one->edits != other->edits ? one->edits > other->edits
                                      : run_point_precedes(other->meter.here, one->meter.here);
}

bool timeline_add(timeline *marks, restore_point added)
{
    if (!ARRAY_PUSH(*marks, added)) {
        free(added.image.bytes);
        return false;
    }
    size_t at = marks->count - 1;
    for (; at > 0 && comes_after(&marks->items[at - 1], &added); at--)
        marks->items[at] = marks->items[at - 1];
    marks->items[at] = added;
    while ((marks->count > MOST_MARKS || timeline_bytes(marks) > MOST_BYTES) &&
           thin(marks, added.meter.here.steps))
        continue;
    return true;
}

static bool leads_to(const odometer *meter, run_point goal)
{
    if (goal.steps == ANY_STEPS)
        return meter->instant < goal.time && meter->here.time <= goal.time;
    return !run_point_precedes(goal, meter->here);
}

const restore_point *timeline_before(const timeline *marks, run_point goal, size_t edits)
{
    const restore_point *mark = &marks->items[marks->count - 1];
    while (mark > marks->items && (mark->edits > edits || !leads_to(&mark->meter, goal)))
        mark--;
    return mark;
}

void timeline_cut(timeline *marks, size_t edits, const run_point *after)
{
    for (size_t last = marks->count; last-- > 1;) {
        const restore_point *mark = &marks->items[last];
        if (mark->edits <= edits && !(after && run_point_precedes(*after, mark->meter.here)))
            return;
        forget(marks, last);
    }
}

void timeline_free(timeline *marks)
{
    while (marks->count)
        forget(marks, marks->count - 1);
    free(marks->items);
}
