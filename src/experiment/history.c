/* Turns the network's entries into rows. A row that cannot be written ends the run. */
#include "experiment/history.h"

#include "experiment/csv_cells.h"
#include "throng/network.h"

#include <errno.h>

static const char *const EVENT_WORDS[] = {
    [THRONG_EVENT_APPEAR] = "appeared",
    [THRONG_EVENT_PASS] = "passed",
    [THRONG_EVENT_MOVE] = "entered",
    [THRONG_EVENT_START] = "started",
    [THRONG_EVENT_INTERRUPT] = "interrupted",
    [THRONG_EVENT_BLOCK] = "blocked",
    [THRONG_EVENT_LOSS] = "lost",
    [THRONG_EVENT_BALK] = "balked",
    [THRONG_EVENT_RENEGE] = "gave up",
    [THRONG_EVENT_GONE] = "left",
    [THRONG_EVENT_MERGE] = "merged",
};

static void put_server(FILE *file, const throng_history_entry *entry)
{
    if (entry->server)
        csv_put_text(file, entry->server);
    else if (entry->seat)
        csv_put_whole(file, entry->seat);
}

static void write_row(void *context, const throng_history_entry *entry)
{
    item_history *log = context;
    FILE *file = log->rows.file;
    if (log->failure.status || entry->type > THRONG_EVENT_MERGE)
        return;
    csv_put_time(file, entry->time, throng_sim_settings(log->sim)->ticks_per_unit);
    putc_unlocked(',', file);
    csv_put_text(file, entry->origin);
    putc_unlocked(',', file);
    csv_put_whole(file, entry->number);
    putc_unlocked(',', file);
    fputs_unlocked(EVENT_WORDS[entry->type], file);
    putc_unlocked(',', file);
    csv_put_text(file, entry->to);
    putc_unlocked(',', file);
    if (entry->from && entry->from != entry->to)
        csv_put_text(file, entry->from);
    putc_unlocked(',', file);
    put_server(file, entry);
    for (size_t i = 0; i < log->attribute_count; i++) {
        if (i == THRONG_ITEM_NUMBER)
            continue;
        putc_unlocked(',', file);
        csv_put_number(file, entry->attributes[i]);
    }
    putc_unlocked('\n', file);
    if (ferror_unlocked(file)) {
        draft_refuse(&log->failure, "the history", log->rows.destination, errno);
        throng_fail(log->sim, log->failure.status, "%s", log->failure.message);
    }
}

bool item_history_start(item_history *log, throng_model *model)
{
    const throng_section *any = throng_model_section(model, 0);
    FILE *file = log->rows.file;
    log->sim = throng_model_sim(model);
    log->attribute_count = throng_section_attribute_count(any);
    csv_put_mark(file, model);
    fputs("time,origin,number,event,station,from,server", file);
    for (size_t i = 0; i < log->attribute_count; i++)
        if (i != THRONG_ITEM_NUMBER)
            fprintf(file, ",item.%s", throng_section_attribute_name(any, i));
    putc('\n', file);
    return throng_network_record(model, (throng_recorder){write_row, log});
}
