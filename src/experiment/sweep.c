/* An entry goes into the journal as its run ends, and through the ledger to the statistics and the
 * tables. A resumed sweep puts the journal through the ledger first, and so writes the same bytes.
 */
#include "experiment/sweep.h"

#include "experiment/sweep_record.h"
#include "experiment/sweep_runners.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { SECONDS_BETWEEN_SYNCS = 5 };

static bool writes(const sweep *whole)
{
    return whole->client.out && !whole->folder.had_ended;
}

static bool give_up(sweep *whole, const throng_error *cause)
{
    word_lock(&whole->lock);
    throng_error_set(&whole->trouble, cause->status, "%s", cause->message);
    word_unlock(&whole->lock);
    ledger_close(whole->ledger);
    return false;
}

/* ---- In the order of the runs ---- */

static bool file_rows(sweep *whole, const sweep_entry *run, throng_error *error)
{
    for (size_t i = whole->design->metrics.entries.count; i < run->count; i++) {
        sweep_entry *rows = sweep_journal_read(&whole->folder.journal, (int64_t)run->numbers[i]);
        if (!rows || rows->kind != ENTRY_OF_ROWS || !whole->design->request.series.every) {
            const int reason = !rows && errno ? errno : EIO;
            free(rows);
            return sweep_folder_check_journal(&whole->folder, reason, error);
        }
        tables_put_rows(&whole->folder.tables, rows);
        const bool written = sweep_folder_is_sound(&whole->folder, error);
        const bool added = mean_series_add(&whole->tally.series, rows);
        free(rows);
        if (!written || !added)
            return sweep_out_of_memory(error);
    }
    return true;
}

static bool end_point(sweep *whole, point_state state, throng_error *error)
{
    const sweep_point *point = sweep_tally_end_point(&whole->tally);
    if (!point)
        return sweep_out_of_memory(error);
    whole->tally.imprecise += state == POINT_IMPRECISE;
    if (whole->client.point)
        whole->client.point(whole->client.context, point, state == POINT_IMPRECISE);
    if (writes(whole) && state != POINT_GOES_ON)
        tables_put_point(&whole->folder.tables, point);
    return true;
}

static bool read_entry(void *context, const sweep_entry *run, point_state after)
{
    sweep *whole = context;
    sweep_folder *folder = &whole->folder;
    const size_t failures = whole->tally.failures.count;
    throng_error error;
    error.status = THRONG_OK;
    const bool read = sweep_tally_add(&whole->tally, run, &error) &&
                      (!writes(whole) ||
                       (sweep_folder_put_run(folder, run, &error) &&
                        sweep_folder_is_sound(folder, &error) && file_rows(whole, run, &error))) &&
                      (after == POINT_GOES_ON || end_point(whole, after, &error)) &&
                      (!writes(whole) || sweep_folder_is_sound(folder, &error));
    if (whole->client.failure && whole->tally.failures.count > failures)
        whole->client.failure(whole->client.context, &whole->tally.failures.items[failures]);
    return read || give_up(whole, &error);
}

/* ---- The dispatcher ---- */

static bool take(void *context, int runner, sweep_run *run)
{
    (void)runner;
    return ledger_take(((sweep *)context)->ledger, true, run) == OFFER_RUN;
}

static bool check_journal(sweep *whole, int reason)
{
    if (!reason)
        return true;
    throng_error error = {0};
    sweep_folder_check_journal(&whole->folder, reason, &error);
    return give_up(whole, &error);
}

static int64_t store(void *context, int runner, sweep_entry *entry)
{
    (void)runner;
    sweep *whole = context;
    int64_t place = -1;
    return writes(whole) &&
                   check_journal(whole, sweep_journal_append(&whole->folder.journal, entry, &place))
               ? place
               : -1;
}

static void enter(sweep *whole, sweep_entry *entry)
{
    if (entry && ledger_deliver(whole->ledger, entry))
        return;
    throng_error error = {0};
    sweep_out_of_memory(&error);
    give_up(whole, &error);
}

static void deliver(void *context, int runner, sweep_entry *entry)
{
    sweep *whole = context;
    if (entry && entry->status == THRONG_SYSTEM_FAILURE)
        atomic_store(&whole->to_retry, true);
    else if (entry)
        store(whole, runner, entry);
    enter(whole, entry);
}

/* A write outlives the process at once, and the machine within seconds. */
static bool beat(void *context, double under_way)
{
    sweep *whole = context;
    if (whole->client.stop && atomic_load(whole->client.stop))
        ledger_close(whole->ledger);
    const ledger_state state = ledger_state_of(whole->ledger);
    if (whole->client.progress)
        whole->client.progress(whole->client.context, (double)state.finished + under_way,
                               state.expected);
    if (writes(whole) &&
        wall_now() - whole->synced_at > (wall_time)SECONDS_BETWEEN_SYNCS * WALL_SECOND) {
        check_journal(whole, fdatasync(whole->folder.journal.file) == 0 ? 0 : errno);
        whole->synced_at = wall_now();
    }
    return !state.closed && !state.complete;
}

/* ---- Its life ---- */

/* A finished sweep's journal has none, so such a run is done again if its table was deleted. */
static bool lacks_series(const sweep *whole, const sweep_entry *run)
{
    return writes(whole) && whole->design->request.series.every &&
           run->stop != THRONG_STOP_FAILED && run->count == whole->design->metrics.entries.count;
}

static bool resume(sweep *whole, throng_error *error)
{
    sweep_journal *journal = &whole->folder.journal;
    int64_t place = 0;
    for (sweep_entry *entry = NULL;
         !whole->trouble.status && (entry = sweep_journal_read(journal, place));) {
        place += entry->size;
        if (entry->kind == ENTRY_OF_RUN && !lacks_series(whole, entry))
            enter(whole, entry);
        else
            free(entry);
    }
    if (!whole->trouble.status && check_journal(whole, errno) && writes(whole))
        check_journal(whole, sweep_journal_cut(journal, place));
    const ledger_state state = ledger_state_of(whole->ledger);
    whole->resumed = state.finished;
    if (whole->trouble.status)
        *error = whole->trouble;
    else if (whole->folder.had_ended && !state.complete)
        throng_error_set(error, THRONG_BAD_MODEL,
                         "throng: --out %.500s holds this sweep, but its %s is damaged\n"
                         "  its other files are whole; to run it again, name another folder",
                         whole->client.out, SWEEP_JOURNAL_NAME);
    return !error->status;
}

bool sweep_open(sweep *whole, const sweep_design *design, const sweep_client *client,
                const char *identity, throng_error *error)
{
    *whole = (sweep){.design = design, .client = *client, .synced_at = wall_now()};
    whole->ledger = ledger_create(design, read_entry, whole);
    return (whole->ledger || sweep_out_of_memory(error)) &&
           sweep_tally_open(&whole->tally, design, error) &&
           (!client->out ||
            (sweep_folder_open(&whole->folder, client->out, design, identity, error) &&
             resume(whole, error)));
}

bool sweep_carry_out(sweep *whole, throng_error *error)
{
    const run_dispatcher dispatcher = {take, store, deliver, beat, whole};
    cluster *ranks = whole->client.ranks;
    throng_error own = {0}, of_ranks = {0};
    if (ranks)
        cluster_serve(ranks, whole->design, whole->ledger, &dispatcher);
    if (!sweep_work(whole->design, &dispatcher, whole->client.stop, &own))
        give_up(whole, &own);
    ledger_close(whole->ledger);
    if (ranks && !cluster_await(ranks, &of_ranks))
        give_up(whole, &of_ranks);

    *error = whole->trouble;
    if (ledger_state_of(whole->ledger).lacked_memory)
        sweep_out_of_memory(error);
    whole->complete = ledger_state_of(whole->ledger).complete && !error->status;
    if (whole->tally.point_runs)
        end_point(whole, POINT_GOES_ON, error);
    return (sweep_tally_summarise(&whole->tally, &whole->summary) || sweep_out_of_memory(error)) &&
           !error->status;
}

bool sweep_publish(sweep *whole, throng_error *error)
{
    sweep_folder *folder = &whole->folder;
    return !writes(whole) ||
           (sweep_folder_publish_tables(folder, error) &&
            sweep_record_write(whole->design, &whole->summary, folder->path, error) &&
            (atomic_load(&whole->to_retry) || sweep_folder_end(folder, error)));
}

void sweep_close(sweep *whole)
{
    sweep_folder_close(&whole->folder, !whole->trouble.status);
    ledger_destroy(whole->ledger);
    sweep_tally_free(&whole->tally);
}
