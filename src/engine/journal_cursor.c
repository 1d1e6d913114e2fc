/* The reader of journals. It trusts no byte. */
#include "engine/journal_cursor.h"

#include <endian.h>
#include <string.h>

static bool take_word(journal_cursor *played, uint64_t *word)
{
    if (played->end - played->next < (ptrdiff_t)sizeof *word)
        return false;
    memcpy(word, played->next, sizeof *word);
    *word = le64toh(*word);
    played->next += sizeof *word;
    return true;
}

static bool take_time(journal_cursor *played)
{
    uint64_t word = 0;
    if (!take_word(played, &word) || word >= (uint64_t)THRONG_NEVER)
        return false;
    played->note.time = (throng_time)word;
    return true;
}

static bool take_end(journal_cursor *played)
{
    const uint8_t *at = played->next;
    const size_t left = (size_t)(played->end - at);
    if (left < 3 || at[0] > THRONG_STOP_FAILED || at[1] > THRONG_BROKEN_INVARIANT ||
        (at[0] == THRONG_STOP_FAILED && at[1] == THRONG_OK) || !memchr(at + 2, 0, left - 2))
        return false;
    played->note.stop = (throng_stop)at[0];
    played->note.status = (throng_status)at[1];
    played->note.message = (const char *)at + 2;
    return true;
}

static bool take_rest(journal_cursor *played, uint8_t byte)
{
    decoded_note *note = &played->note;
    played->notes++;
    note->code = byte < JOURNAL_LANE ? JOURNAL_LOCK : (journal_code)byte;
    note->check = byte;
    if (byte == JOURNAL_STEP || byte == JOURNAL_ANSWER)
        return take_word(played, &note->agent);
    return byte == JOURNAL_END ? take_end(played) : byte < JOURNAL_END;
}

/* One of the codes that say more of the next note. */
static bool take_prefix(journal_cursor *played, uint8_t byte)
{
    const ptrdiff_t left = played->end - played->next;
    if (byte < JOURNAL_FAR_LANE) {
        played->note.lane = (size_t)byte - JOURNAL_LANE;
    } else if (byte == JOURNAL_FAR_LANE && left >= 1) {
        played->note.lane = *played->next++;
    } else if (byte == JOURNAL_REPEATS && left >= 2) {
        played->note.repeats = *played->next++;
        played->note.sum = *played->next++;
    } else {
        return byte == JOURNAL_TIME && take_time(played);
    }
    return true;
}

cursor_outcome journal_cursor_read(journal_cursor *played)
{
    played->note.repeats = played->note.sum = 0;
    for (;;) {
        if (played->next == played->end) {
            const size_t count = played->reader.read(played->reader.context, &played->next);
            if (count == 0) {
                played->end = played->next;
                return CURSOR_OVER;
            }
            played->end = played->next + count;
        }
        const uint8_t byte = *played->next++;
        if (byte < JOURNAL_LANE || byte > JOURNAL_TIME)
            return take_rest(played, byte) ? CURSOR_NOTE : CURSOR_GARBLED;
        if (!take_prefix(played, byte))
            return CURSOR_GARBLED;
    }
}
