/* Keeping what refers to something else: handles, pointers and the queues of entries. Agents and
 * landmarks go by numbers, from 1, that mean nothing outside one checkpoint. */
#include "kernel/archive.h"

#include <stdlib.h>
#include <string.h>

/* ---- Arrays, as pairs of a length and the value that is repeated so often ---- */

static uint64_t element_at(const void *elements, size_t index, size_t size)
{
    if (size == sizeof(uint8_t))
        return ((const uint8_t *)elements)[index];
    if (size == sizeof(uint16_t))
        return ((const uint16_t *)elements)[index];
    if (size == sizeof(uint32_t))
        return ((const uint32_t *)elements)[index];
    uint64_t bits = 0;
    memcpy(&bits, (const char *)elements + index * sizeof bits, sizeof bits);
    return bits;
}

static void set_element(void *elements, size_t index, size_t size, uint64_t value)
{
    if (size == sizeof(uint8_t))
        ((uint8_t *)elements)[index] = (uint8_t)value;
    else if (size == sizeof(uint16_t))
        ((uint16_t *)elements)[index] = (uint16_t)value;
    else if (size == sizeof(uint32_t))
        ((uint32_t *)elements)[index] = (uint32_t)value;
    else
        memcpy((char *)elements + index * sizeof value, &value, sizeof value);
}

static void save_runs(throng_archive *archive, const void *elements, size_t count, size_t size,
                      translation translate, const throng_kind *kind)
{
    for (size_t start = 0, end = 0; start < count; start = end) {
        const uint64_t value = element_at(elements, start, size);
        while (end < count && element_at(elements, end, size) == value)
            end++;
        if (value == 0 && end - start == count)
            return;
        archive_put(archive, end - start);
        archive_put(archive, translate ? translate(archive, kind, value) : value);
    }
}

void keep_runs(throng_archive *archive, const char *name, void *elements, size_t count, size_t size,
               translation translate, const throng_kind *kind)
{
    if (!archive->restoring) {
        archive_open_bytes(archive, name);
        save_runs(archive, elements, count, size, translate, kind);
        archive_close_bytes(archive);
        return;
    }
    byte_run rest = archive_bytes(archive, name);
    const bool all_zero = !rest.next;
    for (size_t at = 0; at < count;) {
        const uint64_t length = all_zero ? count : archive_take(archive, &rest);
        uint64_t value = all_zero ? 0 : archive_take(archive, &rest);
        if (!throng_archive_check(archive, length > 0 && length <= count - at))
            return;
        value = translate ? translate(archive, kind, value) : value;
        /* The untouched pages of a vast layer stay so. */
        for (const size_t end = at + length; at < end; at++)
            if (value || element_at(elements, at, size))
                set_element(elements, at, size, value);
    }
    throng_archive_check(archive, rest.next == rest.end);
}

/* ---- Agents ---- */

/* A handle for a number, or the other way. A stale handle may have come to mean another kind. */
static uint64_t translate_agent(throng_archive *archive, const throng_kind *kind, uint64_t value)
{
    const throng_agent *self = throng_archive_self(archive);
    if (!value || !archive_is_sound(archive))
        return 0;
    if (!archive->restoring) {
        const uint32_t number = value * HANDLE_UNIT < archive->sim->pool.used
                                    ? archive->agent_numbers[record_slot((throng_handle)value)]
                                    : 0;
        const bool valid = number && archive->agents.items[number - 1] == value &&
                           (!kind || record_of(self, (throng_handle)value)->kind == kind);
        return valid ? number : 0;
    }
    const throng_handle agent =
        value <= archive->agents.count ? archive->agents.items[value - 1] : THRONG_NOBODY;
    return throng_archive_check(archive, agent && (!kind || record_of(self, agent)->kind == kind))
               ? agent
               : THRONG_NOBODY;
}

void throng_keep_agent(throng_archive *archive, const char *name, const throng_kind *kind,
                       throng_handle *field)
{
    if (archive->restoring)
        *field = (throng_handle)translate_agent(archive, kind, archive_whole(archive, name, 0));
    else
        archive_whole(archive, name, translate_agent(archive, kind, *field));
}

void throng_keep_agents(throng_archive *archive, const char *name, const throng_kind *kind,
                        throng_handle *elements, size_t count)
{
    keep_runs(archive, name, elements, count, sizeof *elements, translate_agent, kind);
}

/* ---- Landmarks ---- */

static uint64_t type_named(const char *type)
{
    return throng_key_of_name(0, type);
}

/* When saving. One that has not been kept yet gets its number now. */
static size_t number_of(throng_archive *archive, const void *address, uint64_t type)
{
    const uint64_t word = (uintptr_t)address ^ type;
    const size_t number = numbering_find(&archive->landmark_numbers, word);
    if (number)
        return number;
    const bool added = ARRAY_PUSH(archive->landmarks, (landmark){0}) &&
                       numbering_add(&archive->landmark_numbers, word, archive->landmarks.count);
    return archive_had_memory(archive, added) ? archive->landmarks.count : 0;
}

void throng_keep_landmark(throng_archive *archive, const char *type, const void *address)
{
    const landmark here = {address, type_named(type)};
    const size_t number = archive_whole(
        archive, type, archive->restoring ? 0 : number_of(archive, address, here.type));
    if (!number || !throng_archive_check(archive, !archive->restoring || number <= archive->size))
        return;
    while (archive->landmarks.count < number)
        if (!archive_had_memory(archive, ARRAY_PUSH(archive->landmarks, (landmark){0})))
            return;
    archive->landmarks.items[number - 1] = here;
}

static bool tie(const throng_archive *archive, loose_end end)
{
    const landmark *found =
        end.number <= archive->landmarks.count ? &archive->landmarks.items[end.number - 1] : NULL;
    if (!found || !found->address || found->type != end.type)
        return false;
    if (archive->restoring)
        memcpy(end.field, &found->address, sizeof found->address);
    return true;
}

void throng_keep_pointer(throng_archive *archive, const char *name, const char *type, void *field)
{
    const void *address = NULL;
    if (archive->restoring)
        memcpy(field, &address, sizeof address);
    else
        memcpy(&address, field, sizeof address);
    const size_t number =
        archive_whole(archive, name, address ? number_of(archive, address, type_named(type)) : 0);
    if (!number)
        return;
    const loose_end end = {field, number, type_named(type), archive->owner};
    if (!tie(archive, end))
        archive_had_memory(archive, ARRAY_PUSH(archive->loose_ends, end));
}

/* ---- Entries ---- */

void keep_rank(throng_archive *archive, throng_entry *entry, bool listed)
{
    unsigned rank = 0;
    if (listed && !archive->restoring) {
        rank = 1;
        for (const throng_entry *each = entry->guard->awaited; each != entry;
             each = each->next_awaited)
            rank++;
    }
    rank = throng_keep_choice(archive, "rank", rank, UINT32_MAX);
    if (listed && archive->restoring)
        archive_had_memory(archive, ARRAY_PUSH(archive->awaited, ((awaited_entry){entry, rank})));
}

static void restore_callers(throng_archive *archive, throng_entry *entry)
{
    throng_agent *self = throng_archive_self(archive);
    for (byte_run rest = archive_bytes(archive, "callers"); rest.next < rest.end;) {
        const uint64_t handle = translate_agent(archive, NULL, archive_take(archive, &rest));
        record *caller = record_of(self, (throng_handle)handle);
        if (!throng_archive_check(archive, handle && entry->guard && caller->alive &&
                                               caller->kind->prefix && !waiter_of(caller)->queued))
            return;
        entry_enqueue(self, entry, caller);
    }
}

void throng_keep_entry(throng_archive *archive, const char *name, throng_entry *entry)
{
    const throng_agent *self = throng_archive_self(archive);
    throng_keep_group(archive, name);
    throng_keep_landmark(archive, "entry", entry);
    if (archive->restoring) {
        restore_callers(archive, entry);
    } else {
        archive_open_bytes(archive, "callers");
        for (throng_handle each = entry->first; each;
             each = waiter_of(record_of(self, each))->next) {
            archive_put(archive, translate_agent(archive, NULL, each));
            archive->callers++;
            if (archive->errand && archive->errand->hear)
                archive->errand->hear(archive->errand->context, archive->owner, name, entry, each);
        }
        archive_close_bytes(archive);
    }
    keep_rank(archive, entry, entry->first && entry->def->barrier != throng_by_invitation);
    throng_keep_close(archive);
}

/* ---- After all hooks ---- */

static int last_first(const void *left, const void *right)
{
    const unsigned a = ((const awaited_entry *)left)->rank;
    const unsigned b = ((const awaited_entry *)right)->rank;
    return (a < b) - (a > b);
}

void keep_links_tie(throng_archive *archive)
{
    for (size_t i = 0; i < archive->loose_ends.count && archive_is_sound(archive); i++) {
        archive->owner = archive->loose_ends.items[i].owner;
        throng_archive_check(archive, tie(archive, archive->loose_ends.items[i]));
    }
    if (!archive_is_sound(archive) || archive->awaited.count == 0)
        return;
    /* Each goes to the front of its guard's list. */
    qsort(archive->awaited.items, archive->awaited.count, sizeof(awaited_entry), last_first);
    for (size_t i = 0; i < archive->awaited.count; i++) {
        entry_delist(archive->awaited.items[i].entry);
        entry_enlist(archive->awaited.items[i].entry);
    }
}

void keep_links_serve(throng_archive *archive)
{
    throng_agent *self = throng_archive_self(archive);
    for (size_t i = 0; i < archive->awaited.count; i++) {
        throng_protected *guard = archive->awaited.items[i].entry->guard;
        throng_enter(self, guard);
        throng_leave(self, guard);
    }
}
