/* A model text's present state, and the edits that lead back and forth from it. */
#include "base/shortage.h"
#include "editor/correction.h"
#include "model/document.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* What takes an edit back, or, once it has been, what repeats it. It is one block of memory. */
typedef struct {
    const section_id *ids; /* of the sections that it brings back */
    size_t count;
    text_splice splices[];
} reversal;

typedef struct {
    reversal *other_way;
    char *deed;  /* only the first edit of a step has one */
    size_t home; /* that of the text after it */
    /* A move belongs to the step after it. Until there is one, the undone edits that follow it
     * start from the text before it, so it is dropped for an undo or a redo. */
    bool is_move;
} edit;

struct model_text {
    parsed_text present, spare;
    ARRAY_OF(const throng_section_kind *) kinds;
    ARRAY_OF(uint32_t) places; /* for each id so far: its index + 1, or 0 while it is gone */
    uint64_t revision;
    throng_error refusal;
    const char *path;
    size_t home;
    bool is_moving;

    ARRAY_OF(edit) history;
    size_t done;            /* those after these have been undone */
    size_t depth;           /* of open pairs */
    ARRAY_OF(size_t) marks; /* `done` as each began; it is short of `depth` if memory ran out */
    char *pair_deed;        /* of the outermost */
    bool pair_has_step;
    /* The undone edits that a pair's first has put aside, until it is sure to stay. */
    ARRAY_OF(edit) shelved;
    size_t shelved_at;
};

/* ---- Refusals ---- */

bool model_text_refuse(model_text *ini, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(ini->refusal.message, sizeof ini->refusal.message, format, values);
    va_end(values);
    return false;
}

bool model_text_lack_memory(model_text *ini)
{
    return model_text_refuse(ini, "out of memory\n  free some, and save your work");
}

const text_section *model_text_require(model_text *ini, section_id id)
{
    const text_section *section = model_text_section(ini, id);
    if (!section)
        model_text_refuse(ini, "that section is no longer in the model\n  choose another");
    return section;
}

const char *model_text_refusal(const model_text *ini)
{
    return ini->refusal.message;
}

/* ---- From one state to the next ---- */

static reversal *reverse(span text, const text_splice *splices, size_t count,
                         const section_ids *gone)
{
    size_t size = sizeof(reversal) + count * sizeof(text_splice) + gone->count * sizeof(section_id);
    for (size_t i = 0; i < count; i++)
        size += splices[i].removed;
    reversal *back = malloc(size);
    if (!back)
        return NULL;
    section_id *ids = (section_id *)(back->splices + count);
    char *bytes = (char *)(ids + gone->count);
    back->ids = ids;
    back->count = count;
    for (size_t i = 0; i < gone->count; i++)
        ids[i] = gone->items[i];
    size_t shift = 0;
    for (size_t i = 0; i < count; i++) {
        const text_splice *cut = &splices[i];
        back->splices[i] =
            (text_splice){cut->at + shift, cut->inserted.length, {bytes, cut->removed}};
        bytes = mempcpy(bytes, text.start + cut->at, cut->removed);
        shift += cut->inserted.length - cut->removed;
    }
    return back;
}

static void turn_page(model_text *ini, const id_changes *ids)
{
    const parsed_text last = ini->present;
    ini->present = ini->spare;
    ini->spare = last;
    ini->places.count = ids->next;
    for (size_t i = 0; i < ids->gone.count; i++)
        ini->places.items[ids->gone.items[i]] = 0;
    for (uint32_t i = 0; i < ini->present.sections.count; i++)
        ini->places.items[ini->present.sections.items[i].id] = i + 1;
    ini->revision++;
}

/* Returns the way back, or NULL with a refusal. */
static reversal *advance(model_text *ini, const text_splice *splices, size_t count,
                         const section_id *given)
{
    id_changes ids = {.given = given, .next = model_text_next_id(ini)};
    throng_error error = {0};
    reversal *back = NULL;
    if (!parsed_text_derive(&ini->spare, &ini->present, splices, count, ini->kinds.items, &ids,
                            &error))
        ini->refusal = error;
    else if (ARRAY_RESERVE(ini->places, ids.next) &&
             (back = reverse(model_text_bytes(ini), splices, count, &ids.gone)))
        turn_page(ini, &ids);
    else
        model_text_lack_memory(ini);
    free(ids.born.items);
    free(ids.gone.items);
    return back;
}

static void edit_free(edit *dropped)
{
    free(dropped->other_way);
    free(dropped->deed);
}

static void forget_undone(model_text *ini)
{
    while (ini->history.count > ini->done)
        edit_free(&ini->history.items[--ini->history.count]);
}

static void forget_shelved(model_text *ini)
{
    while (ini->shelved.count)
        edit_free(&ini->shelved.items[--ini->shelved.count]);
}

static void shelve_undone(model_text *ini)
{
    const size_t count = ini->history.count - ini->done;
    if (!count)
        return;
    forget_shelved(ini);
    if (ini->depth && ARRAY_RESERVE(ini->shelved, count)) {
        memcpy(ini->shelved.items, ini->history.items + ini->done, count * sizeof(edit));
        ini->shelved.count = count;
        ini->shelved_at = ini->history.count = ini->done;
    }
    forget_undone(ini);
}

static void restore_shelved(model_text *ini)
{
    if (!ini->shelved.count || ini->history.count != ini->shelved_at)
        return;
    memcpy(ini->history.items + ini->shelved_at, ini->shelved.items,
           ini->shelved.count * sizeof(edit));
    ini->history.count += ini->shelved.count;
    ini->shelved.count = 0;
}

static bool insert_move(model_text *ini, const text_splice *splices, size_t count)
{
    if (!ARRAY_RESERVE(ini->history, ini->history.count + 1))
        return model_text_lack_memory(ini);
    reversal *back = advance(ini, splices, count, NULL);
    if (!back)
        return false;
    edit *place = ini->history.items + ini->done;
    memmove(place + 1, place, (ini->history.count++ - ini->done++) * sizeof *place);
    *place = (edit){back, .home = ini->home, .is_move = true};
    return true;
}

bool model_text_splice(model_text *ini, const text_splice *splices, size_t count, const char *deed)
{
    if (ini->is_moving)
        return insert_move(ini, splices, count);
    const bool opens_step = !ini->pair_has_step || !ini->done;
    edit made = {.deed = opens_step ? strdup(ini->pair_deed ? ini->pair_deed : deed) : NULL,
                 .home = ini->home};
    if ((opens_step && !made.deed) || !ARRAY_RESERVE(ini->history, ini->done + 1))
        model_text_lack_memory(ini);
    else
        made.other_way = advance(ini, splices, count, NULL);
    if (!made.other_way) {
        free(made.deed);
        return false;
    }
    shelve_undone(ini);
    ini->history.items[ini->done++] = made;
    ini->history.count = ini->done;
    ini->pair_has_step = ini->depth > 0;
    return true;
}

static bool flip(model_text *ini, size_t index)
{
    edit *made = &ini->history.items[index];
    const reversal *way = made->other_way;
    reversal *back = advance(ini, way->splices, way->count, way->ids);
    if (!back)
        return false;
    free(made->other_way);
    made->other_way = back;
    ini->done = index < ini->done ? index : index + 1;
    return true;
}

/* ---- Moves ---- */

/* How many edits come before the moves that end at an index. */
static size_t before_moves(const model_text *ini, size_t index)
{
    while (index && ini->history.items[index - 1].is_move)
        index--;
    return index;
}

static bool drop_moves(model_text *ini, size_t kept)
{
    while (ini->done > kept) {
        if (!flip(ini, ini->done - 1))
            return false;
        edit *place = ini->history.items + ini->done;
        edit_free(place);
        memmove(place, place + 1, (--ini->history.count - ini->done) * sizeof *place);
    }
    return true;
}

size_t model_text_home(const model_text *ini)
{
    return ini->done ? ini->history.items[ini->done - 1].home : 0;
}

bool model_text_move(model_text *ini, size_t home, bool (*make)(void *context), void *context)
{
    const size_t left = ini->home, done = ini->done;
    ini->home = home;
    ini->is_moving = true;
    const bool moved = make(context);
    ini->is_moving = false;
    if (!moved) {
        drop_moves(ini, done);
        ini->home = left;
    }
    return moved;
}

/* ---- Steps ---- */

void model_text_begin(model_text *ini, const char *deed)
{
    if (ini->marks.count == ini->depth && !ARRAY_PUSH(ini->marks, ini->done))
        model_text_lack_memory(ini);
    if (ini->depth++ == 0)
        ini->pair_deed = strdup(deed);
}

void model_text_end(model_text *ini)
{
    ini->depth -= ini->depth > 0;
    if (ini->marks.count > ini->depth)
        ini->marks.count = ini->depth;
    if (ini->depth)
        return;
    forget_shelved(ini);
    free(ini->pair_deed);
    ini->pair_deed = NULL;
    ini->pair_has_step = false;
}

void model_text_abandon(model_text *ini)
{
    const bool is_marked = ini->depth && ini->marks.count == ini->depth;
    const size_t mark = is_marked ? ini->marks.items[ini->depth - 1] : ini->done;
    while (ini->done > mark && flip(ini, ini->done - 1)) {
        ini->pair_has_step &= !ini->history.items[ini->done].deed;
        forget_undone(ini);
    }
    restore_shelved(ini);
    model_text_end(ini);
}

bool model_text_conclude(model_text *ini, bool done)
{
    (done ? model_text_end : model_text_abandon)(ini);
    return done;
}

/* That of the step that an edit belongs to. */
static const char *deed_of(const model_text *ini, size_t index)
{
    while (ini->history.items[index].is_move)
        index++;
    while (!ini->history.items[index].deed)
        index--;
    return ini->history.items[index].deed;
}

const char *model_text_undoable(const model_text *ini)
{
    const size_t done = before_moves(ini, ini->done);
    return done ? deed_of(ini, done - 1) : NULL;
}

const char *model_text_redoable(const model_text *ini)
{
    return ini->done < ini->history.count ? deed_of(ini, ini->done) : NULL;
}

/* Whether a step ends with the edits that are done. */
static bool is_between_steps(const model_text *ini)
{
    const edit *next = ini->history.items + ini->done;
    return before_moves(ini, ini->done) == ini->done &&
           (ini->done == ini->history.count || next->deed || next->is_move);
}

bool model_text_undo(model_text *ini)
{
    if (!model_text_undoable(ini))
        return model_text_refuse(ini, "there is nothing to undo\n  this is how it was opened");
    ini->pair_has_step = false;
    if (!drop_moves(ini, before_moves(ini, ini->done)))
        return false;
    while (flip(ini, ini->done - 1))
        if (is_between_steps(ini))
            return true;
    return false;
}

bool model_text_redo(model_text *ini)
{
    if (ini->done == ini->history.count)
        return model_text_refuse(ini, "there is nothing to redo\n  redo follows an undo");
    ini->pair_has_step = false;
    if (!drop_moves(ini, before_moves(ini, ini->done)))
        return false;
    while (flip(ini, ini->done))
        if (is_between_steps(ini))
            return true;
    return false;
}

/* ---- Life ---- */

static bool enrol(model_text *ini, const throng_section_kind *const *kinds)
{
    for (; kinds && *kinds; kinds++) {
        size_t known = 0;
        while (known < ini->kinds.count && ini->kinds.items[known] != *kinds)
            known++;
        if (known == ini->kinds.count && !ARRAY_PUSH(ini->kinds, *kinds))
            return false;
    }
    return true;
}

/* The sections get the ids that are `given`, all below `next_id`, or else new ones. */
static model_text *create(span text, const throng_section_kind *const *kinds,
                          const section_id *given, section_id next_id, throng_error *error)
{
    const throng_section_kind *const own[] = {&throng_run_kind, &throng_template_kind,
                                              &throng_subnet_kind, NULL};
    model_text *ini = calloc(1, sizeof *ini);
    if (!ini || !enrol(ini, kinds) || !enrol(ini, own) || !ARRAY_PUSH(ini->kinds, NULL) ||
        !ARRAY_RESERVE(ini->places, next_id)) {
        shortage_give_cause(error);
        model_text_destroy(ini);
        return NULL;
    }
    ini->places.count = next_id;
    memset(ini->places.items, 0, next_id * sizeof *ini->places.items);
    reversal *back = advance(ini, &(text_splice){.inserted = text}, 1, given);
    if (!back) {
        throng_error_set(error, ini->refusal.status ? ini->refusal.status : THRONG_SYSTEM_FAILURE,
                         "%s", ini->refusal.message);
        model_text_destroy(ini);
        return NULL;
    }
    free(back);
    return ini;
}

model_text *model_text_create(span text, const throng_section_kind *const *kinds,
                              throng_error *error)
{
    return create(text, kinds, NULL, NO_SECTION + 1, error);
}

model_text *model_text_copy(const model_text *ini)
{
    section_id *ids = calloc(model_text_count(ini) + 1, sizeof *ids);
    if (!ids)
        return NULL;
    for (size_t i = 0; i < model_text_count(ini); i++)
        ids[i] = model_text_at(ini, i)->id;
    model_text *copy = create(model_text_bytes(ini), model_text_kinds(ini), ids,
                              model_text_next_id(ini), &(throng_error){0});
    free(ids);
    if (copy)
        copy->path = ini->path;
    return copy;
}

void model_text_destroy(model_text *ini)
{
    if (!ini)
        return;
    ini->done = 0;
    forget_undone(ini);
    forget_shelved(ini);
    free(ini->shelved.items);
    parsed_text_free(&ini->present);
    parsed_text_free(&ini->spare);
    free(ini->history.items);
    free(ini->marks.items);
    free(ini->pair_deed);
    free(ini->places.items);
    free(ini->kinds.items);
    free(ini);
}

void model_text_set_path(model_text *ini, const char *path)
{
    ini->path = path;
}

/* ---- Reading ---- */

const char *model_text_path(const model_text *ini)
{
    return ini->path && ini->path[0] ? ini->path : UNTITLED_PATH;
}

span model_text_bytes(const model_text *ini)
{
    return parsed_text_text(&ini->present);
}

uint64_t model_text_revision(const model_text *ini)
{
    return ini->revision;
}

const throng_section_kind *const *model_text_kinds(const model_text *ini)
{
    return ini->kinds.items;
}

const throng_section_kind *model_text_kind(const model_text *ini, span name)
{
    return kind_named(ini->kinds.items, name);
}

section_id model_text_next_id(const model_text *ini)
{
    return (section_id)ini->places.count;
}

size_t model_text_count(const model_text *ini)
{
    return ini->present.sections.count;
}

const text_section *model_text_at(const model_text *ini, size_t index)
{
    return &ini->present.sections.items[index];
}

const text_section *model_text_section(const model_text *ini, section_id id)
{
    const uint32_t place = id < ini->places.count ? ini->places.items[id] : 0;
    return place ? model_text_at(ini, place - 1) : NULL;
}

const text_section *model_text_find(const model_text *ini, span name)
{
    return parsed_text_find(&ini->present, name);
}

const text_section *model_text_holding(const model_text *ini, uint32_t line)
{
    size_t low = 0;
    for (size_t high = model_text_count(ini); low < high;) {
        const size_t middle = (low + high) / 2;
        if (model_text_at(ini, middle)->line <= line)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? model_text_at(ini, low - 1) : NULL;
}

span model_text_line(const model_text *ini, uint32_t line)
{
    const text_section *section = model_text_holding(ini, line);
    span rest = model_text_bytes(ini);
    if (section)
        rest = span_between(line_around(rest, section->header.start).start, span_end(rest));
    for (uint32_t at = section ? section->line : 1; at < line && rest.length; at++)
        document_take_line(&rest);
    return document_take_line(&rest);
}

const text_entry *text_entry_alike(const text_section *section, span key)
{
    for (size_t i = 0; section && i < section->entry_count; i++)
        if (names_alike(section->entries[i].key, key))
            return &section->entries[i];
    return NULL;
}

const text_entry *text_entry_named(const text_section *section, const char *key)
{
    return text_entry_alike(section, span_of(key));
}

const text_entry *text_entry_on(const text_section *section, uint32_t line)
{
    for (size_t i = 0; section && i < section->entry_count; i++)
        if (section->entries[i].line == line)
            return &section->entries[i];
    return NULL;
}

span text_section_value(const text_section *section, const char *key)
{
    const text_entry *entry = text_entry_named(section, key);
    return entry ? span_unquote(entry->value) : span_of("");
}

bool text_section_is_bare(const text_section *section)
{
    return section->name.start == section->kind_name.start;
}

bool text_section_is_overrides(const text_section *section)
{
    return text_section_is_bare(section) && span_is(section->kind_name, "set");
}

span text_section_own_name(const text_section *section)
{
    return section->container ? span_tail(section->name) : section->name;
}
