/* Each runner of a rank asks for a run when it comes free. Open MPI's own waits spin, and would
 * take a core from the runs, so these look and sleep. */
#include "experiment/cluster.h"

#include "experiment/sweep_runners.h"
#include "throng/random.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef enum {
    LETTER_GREETING, /* a greeting; its answer says whether all agree */
    LETTER_ASK,      /* nothing; its answer is a run, or -1 */
    LETTER_ROWS,     /* an entry; its answer is a place */
    LETTER_RUN,      /* an entry, or nothing if memory ran out */
    LETTER_STOP,     /* nothing; the rank was interrupted */
    LETTER_FAREWELL, /* a throng_error */
    LETTER_ANSWER,   /* an int64_t */
    LETTER_HALT      /* nothing; each rank gets one, in the end */
} letter;

typedef struct {
    uint64_t identity;
    throng_error error;
} greeting;

enum { FIRST_RANK = 0, SHORTEST_NAP = 10000, LONGEST_NAP = 1000000 };

static int tag_of(letter kind, int runner)
{
    return (int)kind * THRONG_MAX_WORKERS + runner;
}

static void nap(long *nanoseconds)
{
    *nanoseconds += *nanoseconds / 4;
    *nanoseconds = *nanoseconds < SHORTEST_NAP ? SHORTEST_NAP : *nanoseconds;
    *nanoseconds = *nanoseconds > LONGEST_NAP ? LONGEST_NAP : *nanoseconds;
    nanosleep(&(struct timespec){.tv_nsec = *nanoseconds}, NULL);
}

/* Of a message whose size is known. */
static void await(mpi_link *link, envelope from, void *bytes)
{
    envelope found = from;
    for (long waited = 0; !mpi_peek(link, &found);)
        nap(&waited);
    mpi_receive(link, from, bytes);
}

static int64_t consult(mpi_link *link, letter kind, int runner, const void *bytes, size_t size)
{
    int64_t answer = -1;
    mpi_send(link, (envelope){FIRST_RANK, tag_of(kind, runner), size}, bytes);
    await(link, (envelope){FIRST_RANK, tag_of(LETTER_ANSWER, runner), sizeof answer}, &answer);
    return answer;
}

static void answer(mpi_link *link, envelope asker, int64_t value)
{
    const int tag = tag_of(LETTER_ANSWER, asker.tag % THRONG_MAX_WORKERS);
    mpi_send(link, (envelope){asker.rank, tag, sizeof value}, &value);
}

static void blame_rank(int rank, const throng_error *cause, throng_error *error)
{
    if (cause->status)
        throng_error_set(error, cause->status, "%.900s\n  that was on rank %d", cause->message,
                         rank);
}

bool cluster_agree(cluster *ranks, const char *identity, throng_error *error)
{
    mpi_link *link = ranks->link;
    const greeting own = {identity ? throng_key_of_name(0, identity) : 0, *error};
    if (mpi_rank(link) != FIRST_RANK) {
        *error = (throng_error){0};
        return consult(link, LETTER_GREETING, 0, &own, sizeof own) == 1;
    }
    for (int rank = 1; rank < mpi_size(link); rank++) {
        greeting other;
        await(link, (envelope){rank, tag_of(LETTER_GREETING, 0), sizeof other}, &other);
        blame_rank(rank, &other.error, error);
        if (other.identity != own.identity)
            throng_error_set(error, THRONG_BAD_MODEL,
                             "throng: rank %d has another model, other data or other options than "
                             "rank 0\n  give all ranks the same program and files",
                             rank);
    }
    for (int rank = 1; rank < mpi_size(link); rank++)
        answer(link, (envelope){.rank = rank}, !error->status);
    return !error->status;
}

/* ---- The first rank ---- */

static void take_entry(cluster *ranks, envelope from, letter kind)
{
    const run_dispatcher *dispatcher = ranks->dispatcher;
    sweep_entry *entry = malloc(from.size + sizeof *entry);
    if (!entry)
        mpi_abandon(ranks->link, THRONG_SYSTEM_FAILURE);
    mpi_receive(ranks->link, from, entry);
    if (!entry || from.size < sizeof *entry || entry->size != from.size ||
        !entry_fits(entry, ranks->design)) {
        free(entry);
        entry = NULL;
    }
    if (kind == LETTER_RUN) {
        dispatcher->deliver(dispatcher->context, 0, entry);
        return;
    }
    answer(ranks->link, from, entry ? dispatcher->store_rows(dispatcher->context, 0, entry) : -1);
    free(entry);
}

/* A rank leaves early only if it was interrupted or has failed, and its runs will never come. */
static void take_letter(cluster *ranks, envelope from)
{
    const letter kind = (letter)(from.tag / THRONG_MAX_WORKERS);
    if (kind == LETTER_ASK) {
        mpi_receive(ranks->link, from, NULL);
        if (!ARRAY_PUSH(ranks->askers, from))
            mpi_abandon(ranks->link, THRONG_SYSTEM_FAILURE);
    } else if (kind == LETTER_STOP) {
        mpi_receive(ranks->link, from, NULL);
        ledger_close(ranks->ledger);
    } else if (kind == LETTER_FAREWELL) {
        throng_error parting = {0};
        mpi_receive(ranks->link, (envelope){from.rank, from.tag, sizeof parting}, &parting);
        blame_rank(from.rank, &parting, &ranks->trouble);
        ranks->present--;
        ledger_close(ranks->ledger);
    } else {
        take_entry(ranks, from, kind);
    }
}

static void answer_askers(cluster *ranks)
{
    sweep_run run = {0};
    for (run_offer offer = OFFER_LATER;
         ranks->askers.count && (offer = ledger_take(ranks->ledger, false, &run)) != OFFER_LATER;)
        answer(ranks->link, ranks->askers.items[--ranks->askers.count],
               offer == OFFER_RUN ? (int64_t)run_number(run) : -1);
}

static void *serve(void *argument)
{
    cluster *ranks = argument;
    for (long idle = 0; ranks->present > 0 || !ranks->halted;) {
        envelope from = {ANY_RANK, ANY_TAG, 0};
        const bool busy = mpi_peek(ranks->link, &from);
        if (busy) {
            take_letter(ranks, from);
            idle = 0;
        }
        answer_askers(ranks);
        if (busy)
            continue;
        if (!ranks->halted && ledger_state_of(ranks->ledger).closed) {
            ranks->halted = true;
            for (int rank = 1; rank < mpi_size(ranks->link); rank++)
                mpi_send(ranks->link, (envelope){rank, tag_of(LETTER_HALT, 0), 0}, NULL);
        }
        nap(&idle);
    }
    return NULL;
}

void cluster_serve(cluster *ranks, const sweep_design *design, sweep_ledger *ledger,
                   const run_dispatcher *dispatcher)
{
    *ranks = (cluster){.link = ranks->link,
                       .design = design,
                       .ledger = ledger,
                       .dispatcher = dispatcher,
                       .present = mpi_size(ranks->link) - 1};
    if (pthread_create(&ranks->server, NULL, serve, ranks) != 0)
        mpi_abandon(ranks->link, THRONG_SYSTEM_FAILURE);
}

bool cluster_await(cluster *ranks, throng_error *error)
{
    pthread_join(ranks->server, NULL);
    free(ranks->askers.items);
    *error = ranks->trouble;
    return !error->status;
}

/* ---- The others ---- */

static bool take(void *context, int runner, sweep_run *run)
{
    const int64_t given = consult(((cluster *)context)->link, LETTER_ASK, runner, NULL, 0);
    *run = run_of_number((size_t)given);
    return given >= 0;
}

static int64_t store_rows(void *context, int runner, sweep_entry *rows)
{
    return consult(((cluster *)context)->link, LETTER_ROWS, runner, rows, rows->size);
}

static void deliver(void *context, int runner, sweep_entry *entry)
{
    const envelope to = {FIRST_RANK, tag_of(LETTER_RUN, runner), entry ? entry->size : 0};
    mpi_send(((cluster *)context)->link, to, entry);
    free(entry);
}

static bool beat(void *context, double under_way)
{
    (void)under_way;
    cluster *ranks = context;
    if (ranks->stop && atomic_load(ranks->stop) && !ranks->halted) {
        mpi_send(ranks->link, (envelope){FIRST_RANK, tag_of(LETTER_STOP, 0), 0}, NULL);
        ranks->halted = true;
    }
    return !mpi_peek(ranks->link, &(envelope){FIRST_RANK, tag_of(LETTER_HALT, 0), 0});
}

void cluster_work(cluster *ranks, const sweep_design *design, const atomic_bool *stop)
{
    throng_error error = {0};
    ranks->stop = stop;
    sweep_work(design, &(run_dispatcher){take, store_rows, deliver, beat, ranks}, stop, &error);
    mpi_send(ranks->link, (envelope){FIRST_RANK, tag_of(LETTER_FAREWELL, 0), sizeof error}, &error);
    await(ranks->link, (envelope){FIRST_RANK, tag_of(LETTER_HALT, 0), 0}, NULL);
}
