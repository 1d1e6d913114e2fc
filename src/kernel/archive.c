/* Writes and reads named fields in nested groups. The reader trusts no byte. */
#include "kernel/archive.h"

#include "base/mix.h"

#include <endian.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NUMBER = 10, SHAPE_BITS = 2, LONGEST_NAME = 255 };

bool throng_is_restoring(const throng_archive *archive)
{
    return archive->restoring;
}

bool throng_is_branching(const throng_archive *archive)
{
    return archive->branching;
}

bool throng_is_reseeding(const throng_archive *archive)
{
    return archive->reseeding != 0;
}

throng_agent *throng_archive_self(const throng_archive *archive)
{
    return throng_observer(archive->sim);
}

/* ---- Errors ---- */

COLD void throng_archive_refuse(throng_archive *archive, const char *format, ...)
{
    char cause[THRONG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    throng_error_set(&archive->error, THRONG_BAD_MODEL, "%.400s: %s", archive->origin, cause);
}

bool throng_archive_check(throng_archive *archive, bool sound)
{
    if (UNLIKELY(!sound) && archive->restoring)
        throng_archive_refuse(archive,
                              "what it holds of %.100s does not fit the model\n"
                              "  use another copy of the checkpoint, or leave out the changes",
                              archive->owner);
    else if (UNLIKELY(!sound))
        throng_archive_refuse(archive,
                              "the state of %.100s is not whole\n  check the `keep` hook of that",
                              archive->owner);
    return archive_is_sound(archive);
}

bool archive_had_memory(throng_archive *archive, bool done)
{
    if (UNLIKELY(!done))
        throng_error_set(&archive->error, THRONG_SYSTEM_FAILURE, "%.400s: %s", archive->origin,
                         OUT_OF_MEMORY);
    return done;
}

/* ---- Names ---- */

/* Among a few hundred names, no two have the same. */
static uint64_t digest_of(const char *name)
{
    uint64_t digest = GOLDEN_STEP;
    for (; *name; name++)
        digest = (digest ^ (uint8_t)*name) * UINT64_C(0x100000001b3);
    return digest;
}

uint64_t archive_identity(throng_archive *archive, numbering *namesakes, const char *name)
{
    const uint64_t digest = digest_of(name);
    if (!numbering_find(namesakes, digest)) {
        archive_had_memory(archive, numbering_add(namesakes, digest, 1));
        return mix(digest) | 1;
    }
    return mix(digest + GOLDEN_STEP * numbering_count_up(namesakes, digest)) | 1;
}

/* Takes the name over. */
static COLD void add_name(throng_archive *archive, char *name)
{
    if (!archive_had_memory(archive, name && ARRAY_PUSH(archive->names, name))) {
        free(name);
        return;
    }
    throng_archive_check(archive, archive->names.count <= ARCHIVE_NAMES &&
                                      !numbering_find(&archive->name_numbers, digest_of(name)));
    archive_had_memory(
        archive, numbering_add(&archive->name_numbers, digest_of(name), archive->names.count));
}

/* ---- Saving ---- */

static uint8_t *room_for(throng_archive *archive, size_t count)
{
    return archive_had_memory(archive, ARRAY_RESERVE(archive->bytes, archive->bytes.count + count))
               ? archive->bytes.items + archive->bytes.count
               : NULL;
}

static size_t encode(uint8_t *at, uint64_t number)
{
    size_t count = 0;
    for (; number >= 0x80; number >>= 7)
        at[count++] = (uint8_t)(number | 0x80);
    at[count++] = (uint8_t)number;
    return count;
}

void archive_put(throng_archive *archive, uint64_t number)
{
    uint8_t *at = room_for(archive, LONGEST_NUMBER);
    if (at)
        archive->bytes.count += encode(at, number);
}

static void put_bytes(throng_archive *archive, const void *bytes, size_t count)
{
    uint8_t *at = room_for(archive, count);
    if (at) {
        memcpy(at, bytes, count);
        archive->bytes.count += count;
    }
}

static void put_heading(throng_archive *archive, const char *name, field_shape shape)
{
    size_t number = numbering_find(&archive->name_numbers, digest_of(name));
    if (UNLIKELY(!number)) {
        add_name(archive, strdup(name));
        number = archive->names.count;
    }
    archive_put(archive, (number - 1) << SHAPE_BITS | shape);
}

/* ---- Restoring ---- */

uint64_t archive_take(throng_archive *archive, byte_run *from)
{
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 64 && from->next < from->end; shift += 7) {
        const uint8_t byte = *from->next++;
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return number;
    }
    from->next = from->end;
    throng_archive_check(archive, false);
    return 0;
}

static byte_run take_bytes(throng_archive *archive, byte_run *from, uint64_t count)
{
    const bool there = count <= (uint64_t)(from->end - from->next);
    const byte_run taken = {from->next, there ? from->next + count : from->next};
    from->next = there ? taken.end : from->end;
    throng_archive_check(archive, there);
    return taken;
}

/* What follows a field's heading, without a length. */
static byte_run take_value(throng_archive *archive, byte_run *from, uint64_t shape)
{
    const uint8_t *start = from->next;
    if (shape == SHAPE_WORD)
        return take_bytes(archive, from, sizeof(uint64_t));
    const uint64_t number = archive_take(archive, from);
    return shape == SHAPE_WHOLE ? (byte_run){start, from->next} : take_bytes(archive, from, number);
}

static void index_fields(throng_archive *archive, archive_level *group)
{
    if (!group->fields)
        group->fields = calloc(archive->names.count + 1, sizeof *group->fields);
    if (!archive_had_memory(archive, group->fields))
        return;
    for (byte_run rest = group->rest; rest.next < rest.end; group->unasked++) {
        const uint8_t *start = rest.next;
        const uint64_t heading = archive_take(archive, &rest);
        const uint64_t name = heading >> SHAPE_BITS, shape = heading % (1 << SHAPE_BITS);
        if (!throng_archive_check(archive, name < archive->names.count && shape < SHAPES &&
                                               !group->fields[name]))
            return;
        group->fields[name] = start;
        take_value(archive, &rest, shape);
    }
}

/* Where the innermost group notes the field, if it has it. */
static const uint8_t **find_field(throng_archive *archive, const char *name)
{
    const archive_level *group = &archive->levels[archive->depth];
    if (!archive_is_sound(archive) || !throng_archive_check(archive, !group->is_list) ||
        !group->unasked)
        return NULL;
    const size_t number = numbering_find(&archive->name_numbers, digest_of(name));
    return number && group->fields[number - 1] ? &group->fields[number - 1] : NULL;
}

/* With SHAPES, of any shape. */
static byte_run take_field(throng_archive *archive, const char *name, field_shape shape)
{
    const uint8_t **noted = find_field(archive, name);
    if (!noted)
        return (byte_run){0};
    archive_level *group = &archive->levels[archive->depth];
    byte_run rest = {*noted, group->rest.end};
    *noted = NULL;
    group->unasked--;
    const uint64_t found = archive_take(archive, &rest) % (1 << SHAPE_BITS);
    return throng_archive_check(archive, shape == SHAPES || found == shape)
               ? take_value(archive, &rest, found)
               : (byte_run){0};
}

bool throng_has_kept(throng_archive *archive, const char *name)
{
    return archive->restoring && find_field(archive, name);
}

void throng_keep_ignore(throng_archive *archive, const char *name)
{
    if (archive->restoring)
        take_field(archive, name, SHAPES);
}

byte_run archive_bytes(throng_archive *archive, const char *name)
{
    return take_field(archive, name, SHAPE_BYTES);
}

static COLD void refuse_unasked(throng_archive *archive, const archive_level *group)
{
    size_t name = 0;
    while (!group->fields[name])
        name++;
    throng_archive_refuse(archive,
                          "it holds the \"%s\" of %.100s, which this model has no place for\n"
                          "  leave out the change that took that away",
                          archive->names.items[name], archive->owner);
}

/* ---- Both ---- */

uint64_t archive_whole(throng_archive *archive, const char *name, uint64_t value)
{
    if (archive->restoring) {
        byte_run field = take_field(archive, name, SHAPE_WHOLE);
        return field.next ? archive_take(archive, &field) : 0;
    }
    if (value) {
        put_heading(archive, name, SHAPE_WHOLE);
        archive_put(archive, value);
    }
    return value;
}

uint64_t archive_word(throng_archive *archive, const char *name, uint64_t value)
{
    uint64_t little = archive->restoring ? 0 : htole64(value);
    if (archive->restoring) {
        const byte_run field = take_field(archive, name, SHAPE_WORD);
        if (field.next)
            memcpy(&little, field.next, sizeof little);
    } else if (value) {
        put_heading(archive, name, SHAPE_WORD);
        put_bytes(archive, &little, sizeof little);
    }
    return le64toh(little);
}

/* A NULL name opens the next element of a list. */
static archive_level *descend(throng_archive *archive, const char *name)
{
    if (!throng_archive_check(archive, archive->depth + 1 < ARCHIVE_DEPTH))
        return NULL;
    archive_level *outer = &archive->levels[archive->depth], *inner = outer + 1;
    *inner = (archive_level){.is_element = !name, .fields = inner->fields};
    if (archive->restoring) {
        inner->rest =
            name ? archive_bytes(archive, name) : take_value(archive, &outer->rest, SHAPE_BYTES);
    } else {
        inner->mark = archive->bytes.count;
        if (name)
            put_heading(archive, name, SHAPE_BYTES);
        archive_put(archive, 0); /* room for a short length */
        inner->start = archive->bytes.count;
    }
    archive->depth++;
    return archive_is_sound(archive) ? inner : NULL;
}

static void put_length(throng_archive *archive, const archive_level *closed)
{
    const size_t length = archive->bytes.count - closed->start;
    uint8_t code[LONGEST_NUMBER];
    const size_t more = encode(code, length) - 1;
    if (length == 0 && !closed->is_element) {
        archive->bytes.count = closed->mark;
    } else if (room_for(archive, more)) {
        uint8_t *contents = archive->bytes.items + closed->start;
        if (more)
            memmove(contents + more, contents, length);
        memcpy(contents - 1, code, more + 1);
        archive->bytes.count += more;
    }
}

static void ascend(throng_archive *archive)
{
    if (!throng_archive_check(archive, archive->depth > 0))
        return;
    const archive_level *closed = &archive->levels[archive->depth--];
    if (!archive->restoring)
        put_length(archive, closed);
    else if (closed->is_list)
        throng_archive_check(archive, closed->rest.next == closed->rest.end);
    else if (closed->unasked)
        refuse_unasked(archive, closed);
}

void archive_open_bytes(throng_archive *archive, const char *name)
{
    descend(archive, name);
}

void archive_close_bytes(throng_archive *archive)
{
    ascend(archive);
}

void throng_keep_group(throng_archive *archive, const char *name)
{
    archive_level *group = descend(archive, name);
    if (group && archive->restoring)
        index_fields(archive, group);
}

size_t throng_keep_list(throng_archive *archive, const char *name, size_t count)
{
    archive_level *list = descend(archive, name);
    if (!list)
        return 0;
    list->is_list = true;
    if (!archive->restoring) {
        if (count)
            archive_put(archive, count);
        return count;
    }
    count = list->rest.next ? archive_take(archive, &list->rest) : 0;
    return throng_archive_check(archive, count <= (size_t)(list->rest.end - list->rest.next))
               ? count
               : 0;
}

size_t throng_keep_row(throng_archive *archive, const char *name, size_t count)
{
    return throng_archive_check(archive, throng_keep_list(archive, name, count) == count) ? count
                                                                                          : 0;
}

void throng_keep_next(throng_archive *archive)
{
    if (archive->levels[archive->depth].is_element)
        ascend(archive);
    if (throng_archive_check(archive, archive->levels[archive->depth].is_list))
        throng_keep_group(archive, NULL);
}

void throng_keep_close(throng_archive *archive)
{
    if (archive->levels[archive->depth].is_element)
        ascend(archive);
    ascend(archive);
}

/* ---- The whole: the outermost group's length and fields, then the names. ---- */

void archive_begin_saving(throng_archive *archive, throng_sim *sim)
{
    *archive = (throng_archive){.sim = sim, .origin = "cannot save the run", .owner = "the run"};
    throng_keep_group(archive, NULL);
}

static bool is_plain_name(byte_run name)
{
    for (const uint8_t *at = name.next; at < name.end; at++)
        if (*at < ' ' || *at > '~')
            return false;
    return name.end - name.next <= LONGEST_NAME;
}

void archive_begin_restoring(throng_archive *archive, throng_sim *sim, byte_run bytes,
                             const char *origin)
{
    *archive = (throng_archive){.sim = sim,
                                .restoring = true,
                                .origin = origin,
                                .owner = "the run",
                                .size = (size_t)(bytes.end - bytes.next),
                                .levels[0].rest = bytes};
    take_value(archive, &bytes, SHAPE_BYTES);
    while (bytes.next < bytes.end) {
        const byte_run name = take_value(archive, &bytes, SHAPE_BYTES);
        if (!throng_archive_check(archive, is_plain_name(name)))
            return;
        add_name(archive, strndup((const char *)name.next, (size_t)(name.end - name.next)));
    }
    throng_keep_group(archive, NULL);
}

bool archive_finish(throng_archive *archive)
{
    archive->owner = "the run";
    throng_archive_check(archive, archive->depth == 1);
    ascend(archive);
    for (size_t i = 0; !archive->restoring && i < archive->names.count; i++) {
        archive_put(archive, strlen(archive->names.items[i]));
        put_bytes(archive, archive->names.items[i], strlen(archive->names.items[i]));
    }
    return archive_is_sound(archive);
}

void archive_free(throng_archive *archive)
{
    for (size_t i = 0; i < archive->names.count; i++)
        free(archive->names.items[i]);
    for (size_t i = 0; i < ARCHIVE_DEPTH; i++)
        free((void *)archive->levels[i].fields);
    free(archive->bytes.items);
    free((void *)archive->names.items);
    free(archive->name_numbers.slots);
    free(archive->agent_numbers);
    free(archive->agents.items);
    free(archive->landmark_numbers.slots);
    free(archive->landmarks.items);
    free(archive->loose_ends.items);
    free(archive->awaited.items);
    free(archive->counters_kept);
}
