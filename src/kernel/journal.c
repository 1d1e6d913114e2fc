/* Recording a schedule. */
#include "kernel/journal.h"

#include "kernel/sim.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

enum {
    PIECE_BYTES = 256 << 10,
    PIECE_WALL = WALL_SECOND / 4,
    LONGEST_NOTE = 2 + 3 + 1, /* a lane, repeats and a code */
    LONGEST_TURN = 9 + 8      /* besides that: a time and a key */
};

typedef struct {
    uint32_t position;
    uint8_t code, repeats, sum;
} note;

typedef struct {
    throng_key agent;
    throng_time time;
} turn;

typedef struct {
    _Alignas(CACHE_LINE) ARRAY_OF(note) notes;
    ARRAY_OF(turn) turns;
    size_t next_note, next_turn; /* while they are merged */
    char apart[SHARD_SPACING];
} lane_notes;

struct journal {
    _Alignas(CACHE_LINE) _Atomic uint32_t positions; /* taken since the last safepoint */
    char apart[SHARD_SPACING];
    lane_notes *lanes;
    size_t lane_count;

    /* Changed only at safepoints. */
    throng_schedule_writer writer;
    bool open;
    ARRAY_OF(uint8_t) order, bytes;
    size_t lane;
    throng_time time;
    wall_time written_at;
};

bool throng_record(throng_sim *sim, throng_schedule_writer writer)
{
    if (sim->def.engine == THRONG_FIBERS) {
        throng_fail(sim, THRONG_BAD_MODEL,
                    "a run on fibers has no race to record\n"
                    "  its seed repeats it; to record one, use --engine threads or realtime");
        return false;
    }
    journal *log = throng_alloc(sim, 1, sizeof *log);
    lane_notes *lanes = throng_alloc(sim, (size_t)sim->def.workers, sizeof *lanes);
    if (!log || !lanes)
        return false;
    *log = (journal){.lanes = lanes, .lane_count = (size_t)sim->def.workers, .writer = writer};
    sim->journal = log;
    return true;
}

void journal_begin(throng_sim *sim)
{
    journal *log = sim->journal;
    for (size_t i = 0; log && i < log->lane_count; i++)
        sim->lanes[i].journal = log;
    if (log)
        log->open = true;
}

void journal_free(journal *log)
{
    if (!log)
        return;
    for (size_t i = 0; i < log->lane_count; i++) {
        free(log->lanes[i].notes.items);
        free(log->lanes[i].turns.items);
    }
    free(log->order.items);
    free(log->bytes.items);
}

/* ---- Lanes ---- */

/* Relaxed is enough: whatever happens before a note takes its position first. */
HOT void journal_note(throng_agent *lane, uint8_t code)
{
    journal *log = lane->journal;
    const note made = {atomic_fetch_add_explicit(&log->positions, 1, memory_order_relaxed), code, 0,
                       0};
    if (UNLIKELY(!ARRAY_PUSH(log->lanes[lane->index].notes, made)))
        throng_out_of_memory(lane->sim);
}

void journal_note_turn(throng_agent *lane, journal_code code, const record *agent)
{
    if (ARRAY_PUSH(lane->journal->lanes[lane->index].turns, ((turn){agent->key, lane->now}))) {
        journal_note(lane, (uint8_t)code);
        return;
    }
    atomic_fetch_add(&lane->journal->positions, 1);
    throng_out_of_memory(lane->sim);
}

HOT uint8_t journal_check_of(throng_protected *guard, throng_key otherwise)
{
    return (uint8_t)((guard ? guard->wins++ : otherwise) % JOURNAL_LANE);
}

OUT_OF_LINE void journal_note_lock(throng_agent *lane, const lock_request *won)
{
    const uint8_t check = journal_check_of(won->guard, won->key);
    const lane_notes *own = &lane->journal->lanes[lane->index];
    note *latest = own->notes.count ? &own->notes.items[own->notes.count - 1] : NULL;
    if (won->guard && won->guard->winner == lane->index && latest && latest->repeats < UINT8_MAX) {
        latest->repeats++;
        latest->sum += check;
        return;
    }
    if (won->guard)
        won->guard->winner = (uint8_t)lane->index;
    journal_note(lane, check);
}

/* ---- Safepoints ---- */

static uint8_t *put_word(uint8_t *out, uint8_t code, uint64_t word)
{
    const uint64_t little = htole64(word);
    *out = code;
    memcpy(out + 1, &little, sizeof little);
    return out + 1 + sizeof little;
}

static uint8_t *put_time(journal *log, uint8_t *out, throng_time time)
{
    if (time == log->time)
        return out;
    log->time = time;
    return put_word(out, JOURNAL_TIME, (uint64_t)time);
}

static uint8_t *put_note(journal *log, uint8_t *out, size_t lane)
{
    if (lane != log->lane && lane < JOURNAL_FAR_LANE - JOURNAL_LANE) {
        *out++ = (uint8_t)(JOURNAL_LANE + lane);
    } else if (lane != log->lane) {
        *out++ = JOURNAL_FAR_LANE;
        *out++ = (uint8_t)lane;
    }
    log->lane = lane;
    lane_notes *own = &log->lanes[lane];
    const note *next = &own->notes.items[own->next_note++];
    const uint8_t code = next->code;
    if (next->repeats) {
        *out++ = JOURNAL_REPEATS;
        *out++ = next->repeats;
        *out++ = next->sum;
    }
    if (code != JOURNAL_STEP && code != JOURNAL_ANSWER) {
        *out = code;
        return out + 1;
    }
    const turn *taken = &own->turns.items[own->next_turn++];
    return put_word(put_time(log, out, taken->time), code, taken->agent);
}

/* Leaves room for the safepoint's own note. False if memory ran out, now or for a note. */
static bool merge(journal *log)
{
    const size_t count = atomic_exchange(&log->positions, 0);
    size_t noted = 0, turns = 0;
    for (size_t i = 0; i < log->lane_count; i++) {
        noted += log->lanes[i].notes.count;
        turns += log->lanes[i].turns.count;
    }
    const size_t most =
        (count + 1) * LONGEST_NOTE + (turns + 1) * LONGEST_TURN + THRONG_MESSAGE_SIZE;
    if (noted != count || !ARRAY_RESERVE(log->order, count) ||
        !ARRAY_RESERVE(log->bytes, log->bytes.count + most))
        return false;
    for (size_t i = 0; i < log->lane_count; i++)
        for (size_t k = 0; k < log->lanes[i].notes.count; k++)
            log->order.items[log->lanes[i].notes.items[k].position] = (uint8_t)i;

    uint8_t *out = log->bytes.items + log->bytes.count;
    for (size_t position = 0; position < count; position++)
        out = put_note(log, out, log->order.items[position]);
    log->bytes.count = (size_t)(out - log->bytes.items);
    for (lane_notes *own = log->lanes; own < log->lanes + log->lane_count; own++)
        own->notes.count = own->turns.count = own->next_note = own->next_turn = 0;
    return true;
}

static void write_piece(journal *log)
{
    if (log->bytes.count)
        log->writer.write(log->writer.context, log->bytes.items, log->bytes.count);
    log->bytes.count = 0;
    log->written_at = wall_now();
}

/* False if the journal is closed, or ends here for want of memory. */
static bool note_safepoint(throng_sim *sim, journal_code code, throng_time time)
{
    journal *log = sim->journal;
    if (!log || !log->open)
        return false;
    log->open = merge(log);
    if (!log->open) {
        write_piece(log);
        throng_out_of_memory(sim);
        return false;
    }
    uint8_t *out = put_time(log, log->bytes.items + log->bytes.count, time);
    *out = (uint8_t)code;
    log->bytes.count = (size_t)(out + 1 - log->bytes.items);
    return true;
}

void journal_note_safepoint(throng_sim *sim, journal_code code, throng_time time)
{
    if (note_safepoint(sim, code, time) && code == JOURNAL_ROUND &&
        (sim->journal->bytes.count >= PIECE_BYTES ||
         wall_now() - sim->journal->written_at >= PIECE_WALL))
        write_piece(sim->journal);
}

void journal_end(throng_sim *sim, throng_stop stop, throng_time time)
{
    if (!note_safepoint(sim, JOURNAL_END, time))
        return;
    journal *log = sim->journal;
    const throng_error *failure = throng_failure(sim);
    const char *message = failure ? failure->message : "";
    uint8_t *out = log->bytes.items + log->bytes.count;
    *out++ = (uint8_t)stop;
    *out++ = (uint8_t)(failure ? failure->status : THRONG_OK);
    memcpy(out, message, strlen(message) + 1);
    log->bytes.count += 2 + strlen(message) + 1;
    log->open = false;
    write_piece(log);
}
