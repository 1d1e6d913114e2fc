/* Entries follow one another, each with its size and a checksum. */
#include "experiment/sweep_journal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum { SMALLEST_ENTRY = sizeof(sweep_entry) + 1, UNQUESTIONED_SIZE = 1 << 20 };

static uint32_t check_of(const sweep_entry *entry)
{
    const size_t skipped = sizeof entry->check;
    return (uint32_t)crc32_z(0, (const uint8_t *)entry + skipped, entry->size - skipped);
}

int sweep_journal_open(sweep_journal *journal, const char *path, const sweep_design *design)
{
    *journal = (sweep_journal){.design = design, .lock = PTHREAD_MUTEX_INITIALIZER};
    journal->file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    return journal->file < 0 ? errno : 0;
}

void sweep_journal_close(sweep_journal *journal)
{
    if (journal->design && journal->file >= 0)
        close(journal->file);
    journal->file = -1;
}

static int64_t size_of(const sweep_journal *journal)
{
    struct stat about;
    return fstat(journal->file, &about) == 0 ? about.st_size : 0;
}

sweep_entry *sweep_journal_read(const sweep_journal *journal, int64_t place)
{
    sweep_entry head;
    errno = 0;
    if (pread(journal->file, &head, sizeof head, place) != sizeof head ||
        head.size < SMALLEST_ENTRY ||
        (head.size > UNQUESTIONED_SIZE && head.size > size_of(journal) - place))
        return NULL;
    sweep_entry *entry = malloc(head.size);
    if (!entry)
        return NULL;
    errno = 0;
    if (pread(journal->file, entry, head.size, place) == head.size && entry->size == head.size &&
        entry->check == check_of(entry) && entry_fits(entry, journal->design))
        return entry;
    free(entry);
    return NULL;
}

bool sweep_journal_has_ended(const sweep_journal *journal)
{
    sweep_entry *last = sweep_journal_read(journal, size_of(journal) - SMALLEST_ENTRY);
    const bool ended = last && last->kind == ENTRY_OF_END;
    free(last);
    return ended;
}

int sweep_journal_cut(sweep_journal *journal, int64_t end)
{
    journal->end = end;
    return ftruncate(journal->file, end) == 0 ? 0 : errno;
}

int sweep_journal_append(sweep_journal *journal, sweep_entry *entry, int64_t *place)
{
    entry->check = check_of(entry);
    int reason = 0;
    pthread_mutex_lock(&journal->lock);
    *place = journal->end;
    for (size_t done = 0; done < entry->size && !reason;) {
        const ssize_t written = pwrite(journal->file, (const char *)entry + done,
                                       entry->size - done, *place + (int64_t)done);
        if (written < 0)
            reason = errno;
        else
            done += (size_t)written;
    }
    if (!reason)
        journal->end += entry->size;
    pthread_mutex_unlock(&journal->lock);
    return reason;
}

void sweep_journal_put(FILE *copy, const sweep_entry *entry)
{
    const uint32_t check = check_of(entry);
    fwrite_unlocked(&check, sizeof check, 1, copy);
    fwrite_unlocked((const char *)entry + sizeof check, entry->size - sizeof check, 1, copy);
}
