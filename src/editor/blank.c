/* Fills blanks from the manuscript, and writes them back. */
#include "editor/blank.h"

#include "editor/correction.h"
#include "editor/dialog.h"
#include "editor/new_sections.h"
#include "editor/stop_list.h"
#include "model/items.h"
#include "model/loaded.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { PASSES_KEPT = 2 };

static void blank_destroy(blank *gap)
{
    editor_release(&gap->field.line);
    free(gap->filled);
    free(gap->targets.items);
    free(gap);
}

void blanks_release(blank_pool *pool)
{
    for (size_t i = 0; i < pool->all.count; i++)
        blank_destroy(pool->all.items[i]);
    free(pool->all.items);
}

/* ---- Reading ---- */

const passage *blank_section(const manuscript *script, const blank_place *place)
{
    if (place->id || !place->kind)
        return manuscript_passage(script, place->id);
    const passage *named = manuscript_find(script, span_of(place->kind->name));
    if (named && named->kind == place->kind)
        return named;
    /* [run] can have no other name. */
    return place->kind == &throng_run_kind ? NULL : passage_of_kind(script, place->kind);
}

static span value_in(const passage *section, const char *key)
{
    const passage_entry *entry = section ? passage_entry_named(section, key) : NULL;
    return entry ? entry->value : span_of("");
}

static span read_value(const workbench *bench, const passage *section, blank *gap)
{
    const span value = value_in(section, gap->place.key);
    gap->is_mixed = false;
    for (size_t i = 0; gap->place.for_selection && i < bench->selection.count; i++) {
        const span other =
            value_in(manuscript_passage(bench->script, bench->selection.items[i]), gap->place.key);
        gap->is_mixed =
            other.length != value.length || memcmp(other.start, value.start, value.length) != 0;
        if (gap->is_mixed)
            break;
    }
    gap->is_given = gap->is_mixed || value.length > 0;
    return gap->is_mixed ? span_of("") : span_unquote(value);
}

static void fill(const workbench *bench, blank *gap)
{
    const blank_place *place = &gap->place;
    const passage *section = blank_section(bench->script, place);
    share_text share;
    span text = span_of("");
    if (place->purpose == BLANK_VALUE)
        text = read_value(bench, section, gap);
    else if (place->purpose == BLANK_LINE)
        text = manuscript_line(bench->script, place->line);
    else if (place->purpose == BLANK_NAME && section)
        text = passage_own_name(section);
    else if (place->purpose == BLANK_SHARE && section)
        text = stops_share(stops_of(section, place->key), span_of(place->stop), &share);

    gap->revision = manuscript_revision(bench->script);
    char *filled = strndup(text.length ? text.start : "", text.length);
    const bool is_same = filled && gap->filled && strcmp(filled, gap->filled) == 0;
    free(gap->filled);
    gap->filled = filled;
    if (is_same && gap->refusal[0])
        return;
    gap->refusal[0] = '\0';
    gap->field.edited = false;
    if (gap->filled && strcmp(gap->filled, editor_text(&gap->field.line)) != 0) {
        editor_set(&gap->field.line, gap->filled);
        editor_select_all(&gap->field.line);
    }
}

static uint64_t hash_of(const workbench *bench, const blank_place *place)
{
    const uint64_t parts[] = {place->purpose,
                              place->id,
                              (uintptr_t)place->kind,
                              place->for_selection ? bench->selections + 1 : 0,
                              widget_named(place->key),
                              widget_named(place->stop),
                              place->line};
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        hash = throng_key_of_child(hash, parts[i]);
    return hash;
}

static blank *make_blank(blank_pool *pool, const blank_place *place, uint64_t hash)
{
    blank *gap = calloc(1, sizeof *gap);
    if (!gap || !ARRAY_PUSH(pool->all, gap)) {
        free(gap);
        return NULL;
    }
    gap->place = *place;
    gap->hash = hash;
    gap->field = (text_field){.line.grows = true, .reverts = true};
    snprintf(gap->name, sizeof gap->name, "%" PRIx64, hash);
    return gap;
}

blank *blank_at(blank_pool *pool, const workbench *bench, const blank_place *place)
{
    const uint64_t hash = hash_of(bench, place);
    blank *gap = NULL;
    for (size_t i = 0; !gap && i < pool->all.count; i++)
        if (pool->all.items[i]->hash == hash)
            gap = pool->all.items[i];
    gap = gap ? gap : make_blank(pool, place, hash);
    if (!gap)
        return NULL;
    gap->seen = pool->pass;
    if (!gap->filled || (!gap->is_dirty && gap->revision != manuscript_revision(bench->script)))
        fill(bench, gap);
    return gap->filled ? gap : NULL;
}

/* ---- Typing ---- */

void blank_note_edit(const workbench *bench, blank *gap)
{
    const passage_list *chosen = &bench->selection;
    gap->refusal[0] = '\0';
    gap->is_dirty = strcmp(editor_text(&gap->field.line), gap->filled) != 0;
    if (!gap->place.for_selection || gap->targets.count ||
        !ARRAY_RESERVE(gap->targets, chosen->count))
        return;
    gap->targets.count = chosen->count;
    memcpy(gap->targets.items, chosen->items, chosen->count * sizeof *chosen->items);
}

void blank_revert(const workbench *bench, blank *gap)
{
    editor_set(&gap->field.line, gap->filled);
    blank_note_edit(bench, gap);
}

void blank_enter(const workbench *bench, blank *gap, const char *text)
{
    editor_set(&gap->field.line, text);
    blank_note_edit(bench, gap);
    gap->is_dirty |= gap->is_mixed;
    gap->is_due = true;
}

field_news blank_run(ui *face, box area, const workbench *bench, blank *gap, button def)
{
    def.name = gap->name;
    gap->area = area;
    const field_news news = ui_field(face, area, &gap->field, def);
    if (news == FIELD_EDITED)
        blank_note_edit(bench, gap);
    if (news == FIELD_ENTERED) {
        if (gap->refusal[0])
            blank_note_edit(bench, gap);
        gap->is_due = true;
        editor_select_all(&gap->field.line);
    }
    if (face->focused == &gap->field && ui_take_key(face, KEY_ESCAPE)) {
        blank_revert(bench, gap);
        ui_focus(face, NULL);
    }
    return news;
}

/* ---- Writing ---- */

static bool write_values(const blank *gap, manuscript *script, const passage_id *ids, size_t count)
{
    const span text = span_trim(span_of(editor_text(&gap->field.line)));
    const throng_key_def *key =
        gap->place.kind ? kind_find_key(gap->place.kind, span_of(gap->place.key)) : NULL;
    if (key && key->type == THRONG_KEY_TEXT && span_unquote(text).length != text.length)
        return manuscript_refuse(script, "a model file drops the quotes at both ends of a text\n"
                                         "  leave them out, or use “ and ”");
    manuscript_change *changes = calloc(count + 1, sizeof *changes);
    for (size_t i = 0; changes && i < count; i++)
        changes[i] = (manuscript_change){ids[i], gap->place.key, editor_text(&gap->field.line)};
    const bool written = changes && manuscript_set_many(script, changes, count);
    free(changes);
    return written;
}

static bool write_first_value(const blank *gap, manuscript *script)
{
    char deed[KEY_NAME_SIZE + 8];
    snprintf(deed, sizeof deed, "change %s", gap->place.key);
    manuscript_begin(script, deed);
    const passage_id id = manuscript_add(script, gap->place.kind, NULL, NO_PASSAGE);
    if (id && write_values(gap, script, &id, 1)) {
        manuscript_end(script);
        return true;
    }
    manuscript_abandon(script);
    return false;
}

static bool write_share(const blank *gap, manuscript *script, passage_id id)
{
    const span share = span_trim(span_of(editor_text(&gap->field.line)));
    span rest = share;
    if (share.length && items_take(&rest).length != share.length)
        return manuscript_refuse(script, "a cell takes one share, without a comma\n"
                                         "  write it as 0.3, 30%% or 1/3");
    char *list = stops_with(stops_of(manuscript_passage(script, id), gap->place.key),
                            span_of(gap->place.stop), share);
    const bool written = list && manuscript_set(script, id, gap->place.key, list);
    free(list);
    return written;
}

bool blank_write(const blank *gap, manuscript *script, const passage_id *ids, size_t count)
{
    const char *text = editor_text(&gap->field.line);
    const span trimmed = span_trim(span_of(text));
    switch (gap->place.purpose) {
    case BLANK_VALUE:
        if (count == 0 && !gap->place.id)
            return !trimmed.length || write_first_value(gap, script);
        return write_values(gap, script, ids, count);
    case BLANK_NAME:
        return count == 0 || passage_rename_as_typed(script, ids[0], text);
    case BLANK_SHARE:
        return count == 0 || write_share(gap, script, ids[0]);
    case BLANK_LINE:
        return manuscript_set_line(script, gap->place.line, trimmed.length ? text : NULL);
    case BLANK_NEW_KEY:
        break;
    }
    return true;
}

static void name_new_key(blank_pool *pool, blank *gap)
{
    const span name = span_trim(span_of(editor_text(&gap->field.line)));
    if (name.length == 0)
        return;
    blank_place named = gap->place;
    const size_t used = strlen(named.key);
    if (span_path(name).length != name.length || used + name.length >= sizeof named.key) {
        snprintf(gap->refusal, sizeof gap->refusal,
                 "This cannot be a key's name.\nUse a few letters, digits and _.");
        return;
    }
    snprintf(named.key + used, sizeof named.key - used, "%.*s", (int)name.length, name.start);
    named.purpose = BLANK_VALUE;
    pool->named = named;
    editor_set(&gap->field.line, "");
}

/* Text that is refused stays in the field, with the reason. */
static void commit(blank_pool *pool, workbench *bench, blank *gap)
{
    const bool is_dirty = gap->is_dirty;
    gap->is_dirty = gap->is_due = gap->field.edited = false;
    if (!is_dirty)
        return;
    if (gap->place.purpose == BLANK_NEW_KEY) {
        name_new_key(pool, gap);
        return;
    }
    const passage *section = blank_section(bench->script, &gap->place);
    const passage_id id = section ? section->id : NO_PASSAGE;
    const bool written =
        gap->place.for_selection
            ? blank_write(gap, bench->script, gap->targets.items, gap->targets.count)
            : blank_write(gap, bench->script, &id, section != NULL);
    gap->revision = manuscript_revision(bench->script) - written;
    if (!workbench_report(bench, written))
        message_in_prose(gap->refusal, sizeof gap->refusal, manuscript_refusal(bench->script));
}

bool blank_awaits_mending(const blank *gap, const manuscript *script)
{
    const blank_place *place = &gap->place;
    return gap->refusal[0] && place->purpose != BLANK_NEW_KEY &&
           (!place->id || manuscript_passage(script, place->id));
}

void blanks_commit(blank_pool *pool, workbench *bench)
{
    for (size_t i = 0; i < pool->all.count; i++)
        commit(pool, bench, pool->all.items[i]);
}

void blanks_settle(blank_pool *pool, workbench *bench, const ui *face)
{
    size_t kept = 0;
    for (size_t i = 0; i < pool->all.count; i++) {
        blank *gap = pool->all.items[i];
        const bool is_shown = gap->seen + PASSES_KEPT > pool->pass;
        const bool has_focus =
            face->focused == &gap->field ||
            (is_shown && face->event.type == INPUT_PRESS && ui_is_over(face, gap->area));
        if (gap->is_due || (gap->is_dirty && !has_focus))
            commit(pool, bench, gap);
        if (is_shown || has_focus || blank_awaits_mending(gap, bench->script))
            pool->all.items[kept++] = gap;
        else
            blank_destroy(gap);
    }
    pool->all.count = kept;
    pool->pass++;
}
