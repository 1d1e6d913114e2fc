/* Keeping numbers, streams and statistics. */
#include "base/mix.h"
#include "base/statistics.h"
#include "kernel/archive.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A sample's bin is the leading 18 bits of a double that is not negative. */
enum { MOST_BINS = 1 << 17 };

static uint64_t keep_at_most(throng_archive *archive, const char *name, uint64_t value,
                             uint64_t most)
{
    value = archive_whole(archive, name, value);
    return throng_archive_check(archive, value <= most) || !archive->restoring ? value : 0;
}

bool throng_is_altering(const throng_archive *archive)
{
    return archive->assigning;
}

bool throng_is_being_set(throng_archive *archive, throng_settable number, double *value)
{
    return archive->assigning && archive->errand->sets(archive->errand->context, &number, value);
}

void throng_keep_flag(throng_archive *archive, const char *name, bool *field)
{
    *field = keep_at_most(archive, name, !archive->restoring && *field, 1);
}

void throng_keep_uint8(throng_archive *archive, const char *name, uint8_t *field)
{
    *field = (uint8_t)keep_at_most(archive, name, *field, UINT8_MAX);
}

void throng_keep_uint16(throng_archive *archive, const char *name, uint16_t *field)
{
    *field = (uint16_t)keep_at_most(archive, name, *field, UINT16_MAX);
}

void throng_keep_uint32(throng_archive *archive, const char *name, uint32_t *field)
{
    *field = (uint32_t)keep_at_most(archive, name, *field, UINT32_MAX);
}

void throng_keep_uint64(throng_archive *archive, const char *name, uint64_t *field)
{
    *field = archive_whole(archive, name, *field);
}

/* The sign goes last, so that a small negative number is short too. */
void throng_keep_int64(throng_archive *archive, const char *name, int64_t *field)
{
    const uint64_t code =
        archive_whole(archive, name, (uint64_t)*field << 1 ^ -(uint64_t)(*field < 0));
    *field = (int64_t)(code >> 1 ^ -(code & 1));
}

void throng_keep_int32(throng_archive *archive, const char *name, int32_t *field)
{
    int64_t wide = *field;
    throng_keep_int64(archive, name, &wide);
    throng_archive_check(archive, wide >= INT32_MIN && wide <= INT32_MAX);
    *field = (int32_t)wide;
}

unsigned throng_keep_choice(throng_archive *archive, const char *name, size_t value, size_t count)
{
    const size_t most = count > UINT32_MAX ? UINT32_MAX : count - (count > 0);
    return (unsigned)keep_at_most(archive, name, value, most);
}

void throng_keep_wide(throng_archive *archive, const char *name, throng_wide *field)
{
    throng_keep_group(archive, name);
    const uint64_t high = archive_whole(archive, "high", (uint64_t)(*field >> 64));
    *field = (throng_wide)high << 64 | archive_whole(archive, "low", (uint64_t)*field);
    throng_keep_close(archive);
}

void throng_keep_number(throng_archive *archive, const char *name, double *field)
{
    uint64_t bits = 0;
    memcpy(&bits, field, sizeof bits);
    bits = archive_word(archive, name, bits);
    memcpy(field, &bits, sizeof bits);
}

void throng_keep_stock(throng_archive *archive, const char *name, throng_stock *field)
{
    throng_keep_int64(archive, name, &field->value);
}

void throng_keep_key(throng_archive *archive, const char *name, throng_key *field)
{
    *field = archive_word(archive, name, *field);
    if (archive->reseeding && *field)
        *field = mix(*field ^ archive->reseeding);
}

void throng_keep_stream(throng_archive *archive, const char *name, throng_stream *field)
{
    throng_keep_key(archive, name, &field->state);
}

void throng_keep_place(throng_archive *archive, const char *name, throng_place *field)
{
    throng_keep_group(archive, name);
    throng_keep(archive, "x", &field->x);
    throng_keep(archive, "y", &field->y);
    throng_keep(archive, "z", &field->z);
    throng_keep_close(archive);
}

void throng_keep_text(throng_archive *archive, const char *name, char *text, size_t size)
{
    if (!archive->restoring) {
        archive_open_bytes(archive, name);
        for (const char *at = text; *at; at++)
            archive_put(archive, (uint8_t)*at);
        archive_close_bytes(archive);
        return;
    }
    size_t length = 0;
    for (byte_run rest = archive_bytes(archive, name);
         rest.next < rest.end && throng_archive_check(archive, length + 1 < size);)
        text[length++] = (char)archive_take(archive, &rest);
    text[length] = '\0';
}

void throng_keep_array(throng_archive *archive, const char *name, void *elements, size_t count,
                       size_t size)
{
    keep_runs(archive, name, elements, count, size, NULL, NULL);
}

void throng_keep_level(throng_archive *archive, const char *name, throng_level *field)
{
    throng_keep_group(archive, name);
    throng_keep(archive, "value", &field->value);
    throng_keep(archive, "since", &field->since);
    throng_keep(archive, "moment", &field->moment);
    throng_keep(archive, "square_moment", &field->square_moment);
    throng_keep(archive, "max", &field->max);
    throng_keep(archive, "max_at", &field->max_at);
    throng_keep(archive, "start", &field->start);
    throng_keep_close(archive);
}

void throng_keep_tally(throng_archive *archive, const char *name, throng_tally *field)
{
    if (archive->restoring)
        tally_restart(field);
    tally_settle(field);
    throng_keep_group(archive, name);
    throng_keep(archive, "count", &field->count);
    throng_keep(archive, "origin", &field->origin);
    throng_keep(archive, "sum", &field->sum);
    throng_keep(archive, "square_sum", &field->square_sum);
    throng_keep(archive, "min", &field->min);
    throng_keep(archive, "max", &field->max);
    field->first_bin = throng_keep_choice(archive, "first_bin", field->first_bin, MOST_BINS);
    const uint32_t count = throng_keep_choice(archive, "bin_count", field->bin_count, MOST_BINS);
    if (archive->restoring && count) {
        field->bins = calloc(count, sizeof *field->bins);
        field->bin_count = archive_had_memory(archive, field->bins) ? count : 0;
    }
    throng_keep_array(archive, "bins", field->bins, field->bin_count, sizeof *field->bins);
    throng_keep_close(archive);
}

/* What the lanes have counted since the latest settling must not show before the next. */
void throng_keep_counter(throng_archive *archive, const char *name, throng_counter *field)
{
    throng_sim *sim = archive->sim;
    counter_sum *sum = &sim->entities.counters.items[field->index];
    int64_t unsettled = 0;
    for (int i = 0; i <= sim->def.workers; i++)
        unsettled += sim->lanes[i].counts[field->index];
    throng_keep_group(archive, name);
    throng_keep(archive, "total", &sum->total);
    throng_keep(archive, "at_warmup", &sum->at_warmup);
    throng_keep(archive, "unsettled", &unsettled);
    throng_keep_close(archive);
    if (archive->restoring) {
        throng_observer(sim)->counts[field->index] = unsettled;
        return;
    }
    if (!archive->counters_kept)
        archive->counters_kept = calloc(sim->entities.counters.count, sizeof(bool));
    if (archive_had_memory(archive, archive->counters_kept))
        archive->counters_kept[field->index] = true;
}

void keep_counters_check(throng_archive *archive)
{
    for (size_t i = 0; !archive->restoring && i < archive->sim->entities.counters.count; i++)
        if (!archive->counters_kept || !archive->counters_kept[i])
            throng_archive_refuse(archive,
                                  "nothing keeps counter %zu\n  keep it in its entity's hook", i);
}

void keep_metrics(throng_archive *archive, const entity *owner)
{
    throng_keep_group(archive, "metrics");
    for (const throng_metric_def *def = owner->def->metrics; def && def->name; def++) {
        void *field = (char *)owner->object + def->offset;
        if (def->type == THRONG_METRIC_COUNT)
            throng_keep_int64(archive, def->name, field);
        else if (def->type == THRONG_METRIC_COUNTER)
            throng_keep_counter(archive, def->name, field);
        else if (def->type == THRONG_METRIC_LEVEL)
            throng_keep_level(archive, def->name, field);
        else if (def->type == THRONG_METRIC_TALLY)
            throng_keep_tally(archive, def->name, field);
    }
    throng_keep_close(archive);
}
