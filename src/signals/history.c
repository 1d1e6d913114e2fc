/* The past of a delayed signal: a polynomial of the fourth degree for each step. No step is longer
 * than half the delay, so what is asked for has always been written. */
#include "signals/sources.h"

#include <math.h>
#include <string.h>

static void drop_spent(history *past, throng_time now)
{
    const piece *pieces = past->pieces.items;
    while (past->first + 1 < past->pieces.count && pieces[past->first].to < now - past->delay)
        past->first++;
    if (past->next_jump < past->first)
        past->next_jump = past->first;
    while (past->next_jump < past->pieces.count &&
           !(pieces[past->next_jump].jumps && pieces[past->next_jump].from > now - past->delay))
        past->next_jump++;
    if (past->first <= past->pieces.count / 2)
        return;
    past->pieces.count -= past->first;
    memmove(past->pieces.items, pieces + past->first, past->pieces.count * sizeof *pieces);
    past->next_jump -= past->first;
    past->first = 0;
}

bool history_append(history *past, piece added)
{
    if (past->pieces.count) {
        const double last = past->pieces.items[past->pieces.count - 1].values[PIECE_POINTS - 1];
        added.jumps = last != added.values[0] && !(isnan(last) && isnan(added.values[0]));
    }
    if (!ARRAY_PUSH(past->pieces, added))
        return false;
    drop_spent(past, added.to);
    return true;
}

/* The last that starts at or before the time. */
static const piece *piece_at(const history *past, throng_time time)
{
    size_t low = past->first, high = past->pieces.count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        if (past->pieces.items[middle].from <= time)
            low = middle;
        else
            high = middle;
    }
    return &past->pieces.items[low];
}

/* Newton's form, with all its derivatives at once; the points are 1 apart. */
static double interpolate(const double *values, double x, int order)
{
    double differences[PIECE_POINTS], taylor[PIECE_POINTS] = {0};
    if (order >= PIECE_POINTS)
        return 0;
    memcpy(differences, values, sizeof differences);
    for (int level = 1; level < PIECE_POINTS; level++)
        for (int i = PIECE_POINTS - 1; i >= level; i--)
            differences[i] = (differences[i] - differences[i - 1]) / level;
    for (int i = PIECE_POINTS - 1; i >= 0; i--) {
        for (int k = order; k > 0; k--)
            taylor[k] = taylor[k] * (x - i) + k * taylor[k - 1];
        taylor[0] = taylor[0] * (x - i) + differences[i];
    }
    return taylor[order];
}

double history_value(const history *past, moment when, int order)
{
    if (when.since < past->delay || !past->pieces.count)
        return 0;
    const throng_time then = when.tick - past->delay;
    const piece *part = piece_at(past, then);
    if (part->jumps && part->from > when.since - past->delay)
        part--;
    const double spacing = (double)(part->to - part->from) / (PIECE_POINTS - 1);
    const double along = ((double)(then - part->from) + when.fraction) / spacing;
    return interpolate(part->values, along, order) / pow(spacing, order);
}

throng_time history_next_break(const history *past, throng_time since)
{
    if (since < past->delay)
        return past->delay;
    for (size_t i = past->next_jump; i < past->pieces.count; i++) {
        const piece *part = &past->pieces.items[i];
        if (part->jumps && part->from > since - past->delay)
            return part->from < THRONG_NEVER - past->delay ? part->from + past->delay
                                                           : THRONG_NEVER;
    }
    return THRONG_NEVER;
}

static void keep_piece(throng_archive *archive, piece *part)
{
    throng_keep(archive, "from", &part->from);
    throng_keep(archive, "to", &part->to);
    throng_keep_array(archive, "values", part->values, PIECE_POINTS, sizeof *part->values);
}

/* Each piece must follow on from the last, and none may be empty. */
static void restore_piece(throng_archive *archive, history *past, piece part)
{
    const size_t count = past->pieces.count;
    if (throng_archive_check(archive,
                             part.from >= 0 && part.to > part.from &&
                                 (!count || part.from == past->pieces.items[count - 1].to)) &&
        !history_append(past, part))
        throng_archive_refuse(archive, "out of memory\n  free some");
}

void history_keep(throng_archive *archive, history *past, bool branches)
{
    const bool restoring = throng_is_restoring(archive);
    const size_t count = throng_keep_list(archive, "past", past->pieces.count - past->first);
    for (size_t i = 0; i < count; i++) {
        piece part = restoring ? (piece){0} : past->pieces.items[past->first + i];
        throng_keep_next(archive);
        keep_piece(archive, &part);
        if (restoring)
            restore_piece(archive, past, part);
    }
    throng_keep_close(archive);
    throng_keep_group(archive, "latest");
    keep_piece(archive, &past->latest);
    throng_keep_close(archive);
    if (restoring && branches && past->latest.to > past->latest.from)
        restore_piece(archive, past, past->latest);
}
