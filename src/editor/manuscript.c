/* A manuscript's present state, and the edits that lead back and forth from it. */
#include "base/shortage.h"
#include "editor/correction.h"
#include "model/document.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* What takes an edit back, or, once it has been, what repeats it. It is one block of memory. */
typedef struct {
    const passage_id *ids; /* of the sections that it brings back */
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

struct manuscript {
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

bool manuscript_refuse(manuscript *script, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(script->refusal.message, sizeof script->refusal.message, format, values);
    va_end(values);
    return false;
}

bool manuscript_starve(manuscript *script)
{
    return manuscript_refuse(script, "out of memory\n  free some, and save your work");
}

const passage *manuscript_require(manuscript *script, passage_id id)
{
    const passage *section = manuscript_passage(script, id);
    if (!section)
        manuscript_refuse(script, "that section is no longer in the model\n  choose another");
    return section;
}

const char *manuscript_refusal(const manuscript *script)
{
    return script->refusal.message;
}

/* ---- From one state to the next ---- */

static reversal *reverse(span text, const text_splice *splices, size_t count,
                         const passage_list *gone)
{
    size_t size = sizeof(reversal) + count * sizeof(text_splice) + gone->count * sizeof(passage_id);
    for (size_t i = 0; i < count; i++)
        size += splices[i].removed;
    reversal *back = malloc(size);
    if (!back)
        return NULL;
    passage_id *ids = (passage_id *)(back->splices + count);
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

static void turn_page(manuscript *script, const id_changes *ids)
{
    const parsed_text last = script->present;
    script->present = script->spare;
    script->spare = last;
    script->places.count = ids->next;
    for (size_t i = 0; i < ids->gone.count; i++)
        script->places.items[ids->gone.items[i]] = 0;
    for (uint32_t i = 0; i < script->present.passages.count; i++)
        script->places.items[script->present.passages.items[i].id] = i + 1;
    script->revision++;
}

/* Returns the way back, or NULL with a refusal. */
static reversal *advance(manuscript *script, const text_splice *splices, size_t count,
                         const passage_id *given)
{
    id_changes ids = {.given = given, .next = manuscript_next_id(script)};
    throng_error error = {0};
    reversal *back = NULL;
    if (!parsed_text_derive(&script->spare, &script->present, splices, count, script->kinds.items,
                            &ids, &error))
        script->refusal = error;
    else if (ARRAY_RESERVE(script->places, ids.next) &&
             (back = reverse(manuscript_text(script), splices, count, &ids.gone)))
        turn_page(script, &ids);
    else
        manuscript_starve(script);
    free(ids.born.items);
    free(ids.gone.items);
    return back;
}

static void edit_free(edit *dropped)
{
    free(dropped->other_way);
    free(dropped->deed);
}

static void forget_undone(manuscript *script)
{
    while (script->history.count > script->done)
        edit_free(&script->history.items[--script->history.count]);
}

static void forget_shelved(manuscript *script)
{
    while (script->shelved.count)
        edit_free(&script->shelved.items[--script->shelved.count]);
}

static void shelve_undone(manuscript *script)
{
    const size_t count = script->history.count - script->done;
    if (!count)
        return;
    forget_shelved(script);
    if (script->depth && ARRAY_RESERVE(script->shelved, count)) {
        memcpy(script->shelved.items, script->history.items + script->done, count * sizeof(edit));
        script->shelved.count = count;
        script->shelved_at = script->history.count = script->done;
    }
    forget_undone(script);
}

static void restore_shelved(manuscript *script)
{
    if (!script->shelved.count || script->history.count != script->shelved_at)
        return;
    memcpy(script->history.items + script->shelved_at, script->shelved.items,
           script->shelved.count * sizeof(edit));
    script->history.count += script->shelved.count;
    script->shelved.count = 0;
}

static bool insert_move(manuscript *script, const text_splice *splices, size_t count)
{
    if (!ARRAY_RESERVE(script->history, script->history.count + 1))
        return manuscript_starve(script);
    reversal *back = advance(script, splices, count, NULL);
    if (!back)
        return false;
    edit *place = script->history.items + script->done;
    memmove(place + 1, place, (script->history.count++ - script->done++) * sizeof *place);
    *place = (edit){back, .home = script->home, .is_move = true};
    return true;
}

bool manuscript_splice(manuscript *script, const text_splice *splices, size_t count,
                       const char *deed)
{
    if (script->is_moving)
        return insert_move(script, splices, count);
    const bool opens_step = !script->pair_has_step || !script->done;
    edit made = {.deed = opens_step ? strdup(script->pair_deed ? script->pair_deed : deed) : NULL,
                 .home = script->home};
    if ((opens_step && !made.deed) || !ARRAY_RESERVE(script->history, script->done + 1))
        manuscript_starve(script);
    else
        made.other_way = advance(script, splices, count, NULL);
    if (!made.other_way) {
        free(made.deed);
        return false;
    }
    shelve_undone(script);
    script->history.items[script->done++] = made;
    script->history.count = script->done;
    script->pair_has_step = script->depth > 0;
    return true;
}

static bool flip(manuscript *script, size_t index)
{
    edit *made = &script->history.items[index];
    const reversal *way = made->other_way;
    reversal *back = advance(script, way->splices, way->count, way->ids);
    if (!back)
        return false;
    free(made->other_way);
    made->other_way = back;
    script->done = index < script->done ? index : index + 1;
    return true;
}

/* ---- Moves ---- */

/* How many edits come before the moves that end at an index. */
static size_t before_moves(const manuscript *script, size_t index)
{
    while (index && script->history.items[index - 1].is_move)
        index--;
    return index;
}

static bool drop_moves(manuscript *script, size_t kept)
{
    while (script->done > kept) {
        if (!flip(script, script->done - 1))
            return false;
        edit *place = script->history.items + script->done;
        edit_free(place);
        memmove(place, place + 1, (--script->history.count - script->done) * sizeof *place);
    }
    return true;
}

size_t manuscript_home(const manuscript *script)
{
    return script->done ? script->history.items[script->done - 1].home : 0;
}

bool manuscript_move(manuscript *script, size_t home, bool (*make)(void *context), void *context)
{
    const size_t left = script->home, done = script->done;
    script->home = home;
    script->is_moving = true;
    const bool moved = make(context);
    script->is_moving = false;
    if (!moved) {
        drop_moves(script, done);
        script->home = left;
    }
    return moved;
}

/* ---- Steps ---- */

void manuscript_begin(manuscript *script, const char *deed)
{
    if (script->marks.count == script->depth && !ARRAY_PUSH(script->marks, script->done))
        manuscript_starve(script);
    if (script->depth++ == 0)
        script->pair_deed = strdup(deed);
}

void manuscript_end(manuscript *script)
{
    script->depth -= script->depth > 0;
    if (script->marks.count > script->depth)
        script->marks.count = script->depth;
    if (script->depth)
        return;
    forget_shelved(script);
    free(script->pair_deed);
    script->pair_deed = NULL;
    script->pair_has_step = false;
}

void manuscript_abandon(manuscript *script)
{
    const bool is_marked = script->depth && script->marks.count == script->depth;
    const size_t mark = is_marked ? script->marks.items[script->depth - 1] : script->done;
    while (script->done > mark && flip(script, script->done - 1)) {
        script->pair_has_step &= !script->history.items[script->done].deed;
        forget_undone(script);
    }
    restore_shelved(script);
    manuscript_end(script);
}

bool manuscript_conclude(manuscript *script, bool done)
{
    (done ? manuscript_end : manuscript_abandon)(script);
    return done;
}

/* That of the step that an edit belongs to. */
static const char *deed_of(const manuscript *script, size_t index)
{
    while (script->history.items[index].is_move)
        index++;
    while (!script->history.items[index].deed)
        index--;
    return script->history.items[index].deed;
}

const char *manuscript_undoable(const manuscript *script)
{
    const size_t done = before_moves(script, script->done);
    return done ? deed_of(script, done - 1) : NULL;
}

const char *manuscript_redoable(const manuscript *script)
{
    return script->done < script->history.count ? deed_of(script, script->done) : NULL;
}

/* Whether a step ends with the edits that are done. */
static bool is_between_steps(const manuscript *script)
{
    const edit *next = script->history.items + script->done;
    return before_moves(script, script->done) == script->done &&
           (script->done == script->history.count || next->deed || next->is_move);
}

bool manuscript_undo(manuscript *script)
{
    if (!manuscript_undoable(script))
        return manuscript_refuse(script, "there is nothing to undo\n  this is how it was opened");
    script->pair_has_step = false;
    if (!drop_moves(script, before_moves(script, script->done)))
        return false;
    while (flip(script, script->done - 1))
        if (is_between_steps(script))
            return true;
    return false;
}

bool manuscript_redo(manuscript *script)
{
    if (script->done == script->history.count)
        return manuscript_refuse(script, "there is nothing to redo\n  redo follows an undo");
    script->pair_has_step = false;
    if (!drop_moves(script, before_moves(script, script->done)))
        return false;
    while (flip(script, script->done))
        if (is_between_steps(script))
            return true;
    return false;
}

/* ---- Life ---- */

static bool enrol(manuscript *script, const throng_section_kind *const *kinds)
{
    for (; kinds && *kinds; kinds++) {
        size_t known = 0;
        while (known < script->kinds.count && script->kinds.items[known] != *kinds)
            known++;
        if (known == script->kinds.count && !ARRAY_PUSH(script->kinds, *kinds))
            return false;
    }
    return true;
}

/* The sections get the ids that are `given`, all below `next_id`, or else new ones. */
static manuscript *create(span text, const throng_section_kind *const *kinds,
                          const passage_id *given, passage_id next_id, throng_error *error)
{
    const throng_section_kind *const own[] = {&throng_run_kind, &throng_template_kind,
                                              &throng_subnet_kind, NULL};
    manuscript *script = calloc(1, sizeof *script);
    if (!script || !enrol(script, kinds) || !enrol(script, own) ||
        !ARRAY_PUSH(script->kinds, NULL) || !ARRAY_RESERVE(script->places, next_id)) {
        shortage_give_cause(error);
        manuscript_destroy(script);
        return NULL;
    }
    script->places.count = next_id;
    memset(script->places.items, 0, next_id * sizeof *script->places.items);
    reversal *back = advance(script, &(text_splice){.inserted = text}, 1, given);
    if (!back) {
        throng_error_set(error,
                         script->refusal.status ? script->refusal.status : THRONG_SYSTEM_FAILURE,
                         "%s", script->refusal.message);
        manuscript_destroy(script);
        return NULL;
    }
    free(back);
    return script;
}

manuscript *manuscript_create(span text, const throng_section_kind *const *kinds,
                              throng_error *error)
{
    return create(text, kinds, NULL, NO_PASSAGE + 1, error);
}

manuscript *manuscript_copy(const manuscript *script)
{
    passage_id *ids = calloc(manuscript_count(script) + 1, sizeof *ids);
    if (!ids)
        return NULL;
    for (size_t i = 0; i < manuscript_count(script); i++)
        ids[i] = manuscript_at(script, i)->id;
    manuscript *copy = create(manuscript_text(script), manuscript_kinds(script), ids,
                              manuscript_next_id(script), &(throng_error){0});
    free(ids);
    if (copy)
        copy->path = script->path;
    return copy;
}

void manuscript_destroy(manuscript *script)
{
    if (!script)
        return;
    script->done = 0;
    forget_undone(script);
    forget_shelved(script);
    free(script->shelved.items);
    parsed_text_free(&script->present);
    parsed_text_free(&script->spare);
    free(script->history.items);
    free(script->marks.items);
    free(script->pair_deed);
    free(script->places.items);
    free(script->kinds.items);
    free(script);
}

void manuscript_set_path(manuscript *script, const char *path)
{
    script->path = path;
}

/* ---- Reading ---- */

const char *manuscript_path(const manuscript *script)
{
    return script->path && script->path[0] ? script->path : UNTITLED_PATH;
}

span manuscript_text(const manuscript *script)
{
    return parsed_text_text(&script->present);
}

uint64_t manuscript_revision(const manuscript *script)
{
    return script->revision;
}

const throng_section_kind *const *manuscript_kinds(const manuscript *script)
{
    return script->kinds.items;
}

const throng_section_kind *manuscript_kind(const manuscript *script, span name)
{
    return kind_named(script->kinds.items, name);
}

passage_id manuscript_next_id(const manuscript *script)
{
    return (passage_id)script->places.count;
}

size_t manuscript_count(const manuscript *script)
{
    return script->present.passages.count;
}

const passage *manuscript_at(const manuscript *script, size_t index)
{
    return &script->present.passages.items[index];
}

const passage *manuscript_passage(const manuscript *script, passage_id id)
{
    const uint32_t place = id < script->places.count ? script->places.items[id] : 0;
    return place ? manuscript_at(script, place - 1) : NULL;
}

const passage *manuscript_find(const manuscript *script, span name)
{
    return parsed_text_find(&script->present, name);
}

const passage *manuscript_holding(const manuscript *script, uint32_t line)
{
    size_t low = 0;
    for (size_t high = manuscript_count(script); low < high;) {
        const size_t middle = (low + high) / 2;
        if (manuscript_at(script, middle)->line <= line)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? manuscript_at(script, low - 1) : NULL;
}

span manuscript_line(const manuscript *script, uint32_t line)
{
    const passage *section = manuscript_holding(script, line);
    span rest = manuscript_text(script);
    if (section)
        rest = span_between(line_around(rest, section->header.start).start, span_end(rest));
    for (uint32_t at = section ? section->line : 1; at < line && rest.length; at++)
        document_take_line(&rest);
    return document_take_line(&rest);
}

const passage_entry *passage_entry_alike(const passage *section, span key)
{
    for (size_t i = 0; section && i < section->entry_count; i++)
        if (names_alike(section->entries[i].key, key))
            return &section->entries[i];
    return NULL;
}

const passage_entry *passage_entry_named(const passage *section, const char *key)
{
    return passage_entry_alike(section, span_of(key));
}

const passage_entry *passage_entry_on(const passage *section, uint32_t line)
{
    for (size_t i = 0; section && i < section->entry_count; i++)
        if (section->entries[i].line == line)
            return &section->entries[i];
    return NULL;
}

span passage_value(const passage *section, const char *key)
{
    const passage_entry *entry = passage_entry_named(section, key);
    return entry ? span_unquote(entry->value) : span_of("");
}

bool passage_is_bare(const passage *section)
{
    return section->name.start == section->kind_name.start;
}

bool passage_is_overrides(const passage *section)
{
    return passage_is_bare(section) && span_is(section->kind_name, "set");
}

span passage_own_name(const passage *section)
{
    return section->container ? span_tail(section->name) : section->name;
}
