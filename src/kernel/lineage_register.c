/* Hands the lanes' notes to a registrar, one instant at a time and in the order of their keys, so
 * that it matters neither which lane made a note nor when safepoints came. */
#include "base/mix.h"
#include "kernel/lineage.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_INSERTION = 16, NOTES_AHEAD = 8 };

/* Stands for a note or a record while they are sorted. */
typedef struct {
    throng_key key;
    void *subject;
} slip;

typedef struct {
    throng_sim *sim;
    throng_registrar registrar;
    notebook *notebooks;
    size_t *read; /* for each lane, the notes that have been handed on */
    bool begun;
    ARRAY_OF(slip) gathered, sorted;
    ARRAY_OF(size_t) buckets;
} lineage_register;

/* ---- Sorting ---- */

static int compare(uint64_t one, uint64_t other)
{
    return (one > other) - (one < other);
}

static int by_key(const void *one, const void *other)
{
    return compare(((const slip *)one)->key, ((const slip *)other)->key);
}

static void sort_few(slip *slips, size_t count)
{
    if (count > LONGEST_INSERTION) {
        qsort(slips, count, sizeof *slips, by_key);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        const slip moved = slips[i];
        size_t to = i;
        for (; to > 0 && slips[to - 1].key > moved.key; to--)
            slips[to] = slips[to - 1];
        slips[to] = moved;
    }
}

/* Moves `gathered` to `sorted`. Keys are uniform, so dealing them into buckets all but sorts them.
 */
static void sort_gathered(lineage_register *book)
{
    const size_t count = book->gathered.count, buckets = count / 4 + 1;
    book->gathered.count = book->sorted.count = 0;
    if (!ARRAY_RESERVE(book->sorted, count) || !ARRAY_RESERVE(book->buckets, buckets + 1)) {
        throng_out_of_memory(book->sim);
        return;
    }
    size_t *next = memset(book->buckets.items, 0, (buckets + 1) * sizeof *next);
    const slip *slips = book->gathered.items;
    for (size_t i = 0; i < count; i++)
        next[scale_bits(slips[i].key, buckets) + 1]++;
    for (size_t i = 1; i < buckets; i++)
        next[i] += next[i - 1];
    for (size_t i = 0; i < count; i++)
        book->sorted.items[next[scale_bits(slips[i].key, buckets)]++] = slips[i];
    for (size_t i = 0, first = 0; count > 0 && i < buckets; first = next[i++])
        sort_few(book->sorted.items + first, next[i] - first);
    book->sorted.count = count;
}

static void gather(lineage_register *book, throng_key key, void *subject)
{
    if (!ARRAY_PUSH(book->gathered, ((slip){key, subject})))
        throng_out_of_memory(book->sim);
}

static void *sorted_subject(const lineage_register *book, size_t index)
{
    if (index + NOTES_AHEAD < book->sorted.count) {
        const char *coming = book->sorted.items[index + NOTES_AHEAD].subject;
        for (size_t offset = 0; offset < sizeof(death_note) + CACHE_LINE; offset += CACHE_LINE)
            prefetch(coming + offset);
    }
    return book->sorted.items[index].subject;
}

/* ---- Notes ---- */

static int by_moment(const void *one, const void *other)
{
    const note_heading *a = one, *b = other;
    return a->time != b->time ? compare((uint64_t)a->time, (uint64_t)b->time)
                              : compare(a->wave, b->wave);
}

static note_heading *note_at(const note_list *notes, size_t index, size_t size)
{
    return (note_heading *)(notes->items + index * size);
}

/* They are in order already, unless clocks run free or newcomers give birth at once. */
static void order_by_moment(note_list *notes, size_t size)
{
    size_t i = 1;
    while (i < notes->count && by_moment(note_at(notes, i - 1, size), note_at(notes, i, size)) <= 0)
        i++;
    if (i < notes->count)
        qsort(notes->items, notes->count, size, by_moment);
}

/* Gathers the unread notes of the earliest moment, if that is before `limit`. */
static bool gather_moment(lineage_register *book, note_type type, throng_time limit)
{
    const size_t size = NOTE_SIZES[type];
    note_heading first = {.time = limit};
    for (int lane = 0; lane <= book->sim->def.workers; lane++) {
        const note_list *notes = &book->notebooks[lane].notes[type];
        if (book->read[lane] < notes->count &&
            by_moment(note_at(notes, book->read[lane], size), &first) < 0)
            first = *note_at(notes, book->read[lane], size);
    }
    for (int lane = 0; first.time < limit && lane <= book->sim->def.workers; lane++) {
        const note_list *notes = &book->notebooks[lane].notes[type];
        for (size_t *at = &book->read[lane]; *at < notes->count; ++*at) {
            note_heading *note = note_at(notes, *at, size);
            if (by_moment(note, &first) != 0)
                break;
            gather(book, note->key, note);
        }
    }
    return first.time < limit;
}

static void hand_on(const throng_registrar *to, note_type type, const void *note)
{
    const birth_note *birth = note;
    if (type == NOTE_OF_DEATH)
        to->lived(&((const death_note *)note)->life, to->context);
    else
        to->born(&(throng_birth){birth->heading.key, birth->parent, birth->heading.time},
                 to->context);
}

static void hand_on_before(lineage_register *book, note_type type, throng_time limit)
{
    const size_t size = NOTE_SIZES[type];
    for (int lane = 0; lane <= book->sim->def.workers; lane++) {
        order_by_moment(&book->notebooks[lane].notes[type], size);
        book->read[lane] = 0;
    }
    while (gather_moment(book, type, limit)) {
        sort_gathered(book);
        for (size_t i = 0; i < book->sorted.count; i++)
            hand_on(&book->registrar, type, sorted_subject(book, i));
    }
    for (int lane = 0; lane <= book->sim->def.workers; lane++) {
        note_list *notes = &book->notebooks[lane].notes[type];
        notes->count -= book->read[lane];
        if (book->read[lane] > 0)
            memmove(notes->items, note_at(notes, book->read[lane], size), notes->count * size);
    }
}

/* ---- Roll calls ---- */

/* Sorts the creatures whose lives have not been noted. */
static void call_roll(throng_agent *self, lineage_register *book)
{
    for (size_t i = 0; i < book->sim->kinds.count; i++) {
        const throng_kind *kind = book->sim->kinds.items[i];
        throng_cursor cursor = {0};
        for (throng_handle each;
             kind->notebooks && (each = throng_next_agent(self, kind, &cursor));)
            if (!descent_of(record_of(self, each))->closed)
                gather(book, record_of(self, each)->key, record_of(self, each));
    }
    sort_gathered(book);
}

/* Those that a checkpoint brought arrive without parents. Its dead belong to the saved run. */
static throng_time begin(throng_agent *self, void *context)
{
    lineage_register *book = context;
    if (book->begun)
        return THRONG_NEVER;
    book->begun = true;
    call_roll(self, book);
    for (size_t i = 0; i < book->sorted.count; i++) {
        record *agent = sorted_subject(book, i);
        descent *own = descent_of(agent);
        if (!own->restored)
            continue;
        throng_life life;
        own->closed = !life_of(self, agent, &life);
        own->birth = own->birth_is_known ? own->birth : self->now;
        if (!own->closed)
            note_arrival(self, agent, 0, 0);
    }
    return THRONG_NEVER;
}

static void glance(throng_agent *self, void *book)
{
    for (note_type type = 0; type < NOTE_TYPES; type++)
        hand_on_before(book, type, self->now);
}

static void free_notes(lineage_register *book)
{
    for (int lane = 0; lane <= book->sim->def.workers; lane++)
        for (note_type type = 0; type < NOTE_TYPES; type++) {
            free(book->notebooks[lane].notes[type].items);
            book->notebooks[lane].notes[type] = (note_list){0};
        }
}

static void destroy(void *object)
{
    lineage_register *book = object;
    free_notes(book);
    free(book->gathered.items);
    free(book->sorted.items);
    free(book->buckets.items);
    *book =
        (lineage_register){book->sim, book->registrar, book->notebooks, book->read, .begun = true};
}

/* It leaves its memory to whatever the registrar does next. */
static void farewell(throng_agent *self, void *context)
{
    lineage_register *book = context;
    begin(self, book);
    for (note_type type = 0; type < NOTE_TYPES; type++)
        hand_on_before(book, type, THRONG_NEVER);
    free_notes(book);
    call_roll(self, book);
    for (size_t i = 0; i < book->sorted.count; i++) {
        throng_life life;
        life_of(self, sorted_subject(book, i), &life);
        book->registrar.lived(&life, book->registrar.context);
    }
    destroy(book);
}

/* ---- Following ---- */

bool throng_lineage_follow(throng_sim *sim, throng_registrar registrar)
{
    static const throng_entity_def entity = {.destroy = destroy};
    const size_t lanes = (size_t)sim->def.workers + 1;
    lineage_register *book = throng_alloc(sim, 1, sizeof *book);
    notebook *notebooks = throng_alloc(sim, lanes, sizeof *notebooks);
    size_t *read = throng_alloc(sim, lanes, sizeof *read);
    if (!book || !notebooks || !read)
        return false;
    *book = (lineage_register){sim, registrar, notebooks, .read = read};

    for (size_t i = 0; i < sim->kinds.count; i++) {
        throng_kind *kind = sim->kinds.items[i];
        if (!kind->lineage.examine)
            continue;
        if (kind->notebooks || kind->slabs.count > 0) {
            throng_fail(sim, THRONG_BAD_MODEL,
                        "it is too late to follow the lineage of %s\n"
                        "  ask once, before the run is restored or begun",
                        kind->def.name);
            return false;
        }
        kind->notebooks = notebooks;
        kind->descent_offset = kind->size - kind->prefix;
        kind->size += sizeof(descent);
    }
    return throng_entity_add(sim, NULL, &entity, book, NULL) &&
           throng_appoint(sim, 0, (throng_visitor){begin, glance, farewell, book});
}
