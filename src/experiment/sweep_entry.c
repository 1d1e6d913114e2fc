/* Making and checking entries. */
#include "experiment/sweep_entry.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

sweep_entry *entry_create(entry_kind kind, sweep_run run, size_t count, const char *message)
{
    const size_t size = sizeof(sweep_entry) + count * sizeof(double) + strlen(message) + 1;
    sweep_entry *entry = size <= INT32_MAX ? malloc(size) : NULL;
    if (!entry)
        return NULL;
    *entry = (sweep_entry){
        .size = (uint32_t)size, .run = run, .kind = (uint8_t)kind, .count = (uint32_t)count};
    for (size_t i = 0; i < count; i++)
        entry->numbers[i] = NAN;
    memcpy(entry->numbers + count, message, strlen(message) + 1);
    return entry;
}

const char *entry_message(const sweep_entry *entry)
{
    return (const char *)(entry->numbers + entry->count);
}

bool entry_fits(const sweep_entry *entry, const sweep_design *design)
{
    if (entry->size <= sizeof *entry ||
        entry->size <= sizeof *entry + entry->count * sizeof(double) ||
        ((const char *)entry)[entry->size - 1] || entry->run.point >= design->points.count ||
        entry->run.replication >= design->most)
        return false;
    if (entry->kind == ENTRY_OF_ROWS)
        return entry->count % (ROW_VALUES + design->series.entries.count) == 0;
    return entry->kind == ENTRY_OF_END ||
           (entry->kind == ENTRY_OF_RUN && entry->count >= design->metrics.entries.count &&
            entry->stop <= THRONG_STOP_FAILED && entry->status <= THRONG_BROKEN_INVARIANT);
}
