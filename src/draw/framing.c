/* Frames the ground, and steps back in a few large moves when the creatures leave it. */
#include "draw/framing.h"

#include <math.h>
#include <sys/param.h>

enum { MAX_SAMPLES = 100000, MIN_CROWD = 50 };
static const double ground_margin = 0.09, step_back = 0.15, share_in_view = 0.7;

/* A large grid is sampled, since a frame need not be exact. */
static int32_t stride_for(const throng_keyframe *frame)
{
    return (int32_t)ceil(sqrt((double)frame->columns * frame->rows / MAX_SAMPLES));
}

static region joined(region a, region b)
{
    if (a.columns == 0)
        return b;
    const int32_t x = MIN(a.x, b.x), y = MIN(a.y, b.y);
    return (region){x, y, MAX(a.x + a.columns, b.x + b.columns) - x,
                    MAX(a.y + a.rows, b.y + b.rows) - y};
}

static region grown(region inner, const throng_keyframe *frame, double share)
{
    const int32_t margin = 2 + (int32_t)(share * MAX(inner.columns, inner.rows));
    const int32_t x = MAX(0, inner.x - margin), y = MAX(0, inner.y - margin);
    return (region){x, y, MIN(frame->columns, inner.x + inner.columns + margin) - x,
                    MIN(frame->rows, inner.y + inner.rows + margin) - y};
}

static region fertile_part(const throng_keyframe *frame)
{
    const int32_t stride = stride_for(frame);
    region fertile = {0};
    for (int32_t y = 0; frame->ground && y < frame->rows; y += stride) {
        const uint8_t *row = frame->ground + (size_t)y * (size_t)frame->columns;
        for (int32_t x = 0; x < frame->columns; x += stride)
            if (row[x] != 0)
                fertile = joined(fertile, (region){x, y, 1, 1});
    }
    return fertile;
}

static bool is_creature(const throng_scenery *scenery, throng_look look)
{
    return look != THRONG_EMPTY && look < scenery->look_count &&
           scenery->looks[look].shape != THRONG_SHAPE_BLOCK &&
           scenery->looks[look].shape != THRONG_SHAPE_SPECK;
}

static bool shows_most_creatures(region view, const throng_scenery *scenery,
                                 const throng_keyframe *frame)
{
    const int32_t stride = stride_for(frame);
    int32_t all = 0, seen = 0;
    for (int32_t y = 0; y < frame->rows; y += stride) {
        const throng_look *row = frame->looks + (size_t)y * (size_t)frame->columns;
        const bool row_seen = y >= view.y && y < view.y + view.rows;
        for (int32_t x = 0; x < frame->columns; x += stride) {
            if (!is_creature(scenery, row[x]))
                continue;
            all++;
            seen += row_seen && x >= view.x && x < view.x + view.columns;
        }
    }
    return all < MIN_CROWD || seen >= share_in_view * all;
}

region framing_follow(region before, const throng_scenery *scenery, const throng_keyframe *frame)
{
    const region fertile = fertile_part(frame);
    if (frame->land || (fertile.columns == 0 && before.columns == 0))
        return (region){0, 0, frame->columns, frame->rows};

    region view = before;
    if (fertile.columns > 0)
        view = joined(before, grown(fertile, frame, ground_margin));
    while (!shows_most_creatures(view, scenery, frame))
        view = grown(view, frame, step_back);
    if (frame->viewpoint.side != THRONG_FROM_ABOVE)
        view = joined(view, (region){view.x, 0, view.columns, frame->rows});
    return view;
}

static void widen(int32_t *start, int32_t *length, double wanted, int32_t limit)
{
    const int32_t widened = MAX(*length, (int32_t)fmin(round(wanted), limit));
    *start = MAX(0, MIN(*start - (widened - *length) / 2, limit - widened));
    *length = widened;
}

region framing_fill(region wanted, const throng_keyframe *frame, double aspect)
{
    region filled = wanted;
    widen(&filled.x, &filled.columns, wanted.rows * aspect, frame->columns);
    widen(&filled.y, &filled.rows, wanted.columns / aspect, frame->rows);
    return filled;
}
