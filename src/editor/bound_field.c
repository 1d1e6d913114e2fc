/* Fills bound fields from the model text, and writes them back. */
#include "editor/bound_field.h"

#include "base/append.h"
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

static void bound_field_destroy(bound_field *bound)
{
    editor_release(&bound->field.line);
    free(bound->filled);
    free(bound->targets.items);
    free(bound);
}

void bound_fields_release(field_pool *pool)
{
    for (size_t i = 0; i < pool->all.count; i++)
        bound_field_destroy(pool->all.items[i]);
    free(pool->all.items);
}

/* ---- Reading ---- */

const text_section *bound_field_section(const model_text *ini, const field_place *place)
{
    if (place->id || !place->kind)
        return model_text_section(ini, place->id);
    const text_section *named = model_text_find(ini, span_of(place->kind->name));
    if (named && named->kind == place->kind)
        return named;
    /* [run] can have no other name. */
    return place->kind == &throng_run_kind ? NULL : text_section_of_kind(ini, place->kind);
}

static span value_in(const text_section *section, const char *key)
{
    const text_entry *entry = text_entry_named(section, key);
    return entry ? entry->value : span_of("");
}

static span read_value(const workbench *bench, const text_section *section, bound_field *bound)
{
    const span value = value_in(section, bound->place.key);
    bound->is_mixed = false;
    for (size_t i = 0; bound->place.for_selection && i < bench->selection.count; i++) {
        const span other =
            value_in(model_text_section(bench->ini, bench->selection.items[i]), bound->place.key);
        bound->is_mixed = !spans_equal(value, other);
        if (bound->is_mixed)
            break;
    }
    bound->is_given = bound->is_mixed || value.length > 0;
    return bound->is_mixed ? span_of("") : span_unquote(value);
}

static void fill(const workbench *bench, bound_field *bound)
{
    const field_place *place = &bound->place;
    const text_section *section = bound_field_section(bench->ini, place);
    share_text share;
    span text = span_of("");
    if (place->purpose == BOUND_VALUE)
        text = read_value(bench, section, bound);
    else if (place->purpose == BOUND_LINE)
        text = model_text_line(bench->ini, place->line);
    else if (place->purpose == BOUND_NAME && section)
        text = text_section_own_name(section);
    else if (place->purpose == BOUND_SHARE && section)
        text = stops_share(stops_of(section, place->key), span_of(place->stop), &share);

    bound->revision = model_text_revision(bench->ini);
    char *filled = strndup(text.length ? text.start : "", text.length);
    const bool is_same = filled && bound->filled && strcmp(filled, bound->filled) == 0;
    free(bound->filled);
    bound->filled = filled;
    if (is_same && bound->refusal[0])
        return;
    bound->refusal[0] = '\0';
    bound->field.edited = false;
    if (bound->filled && strcmp(bound->filled, editor_text(&bound->field.line)) != 0) {
        editor_set(&bound->field.line, bound->filled);
        editor_select_all(&bound->field.line);
    }
}

static uint64_t hash_of(const workbench *bench, const field_place *place)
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

static bound_field *make_field(field_pool *pool, const field_place *place, uint64_t hash)
{
    bound_field *bound = calloc(1, sizeof *bound);
    if (!bound || !ARRAY_PUSH(pool->all, bound)) {
        free(bound);
        return NULL;
    }
    bound->place = *place;
    bound->hash = hash;
    bound->field = (text_field){.line.grows = true, .reverts = true};
    snprintf(bound->name, sizeof bound->name, "%" PRIx64, hash);
    return bound;
}

bound_field *bound_field_at(field_pool *pool, const workbench *bench, const field_place *place)
{
    const uint64_t hash = hash_of(bench, place);
    bound_field *bound = NULL;
    for (size_t i = 0; !bound && i < pool->all.count; i++)
        if (pool->all.items[i]->hash == hash)
            bound = pool->all.items[i];
    bound = bound ? bound : make_field(pool, place, hash);
    if (!bound)
        return NULL;
    bound->seen = pool->pass;
    if (!bound->filled || (!bound->is_dirty && bound->revision != model_text_revision(bench->ini)))
        fill(bench, bound);
    return bound->filled ? bound : NULL;
}

/* ---- Typing ---- */

void bound_field_note_edit(const workbench *bench, bound_field *bound)
{
    const section_ids *chosen = &bench->selection;
    bound->refusal[0] = '\0';
    bound->is_dirty = strcmp(editor_text(&bound->field.line), bound->filled) != 0;
    if (!bound->place.for_selection || bound->targets.count ||
        !ARRAY_RESERVE(bound->targets, chosen->count))
        return;
    bound->targets.count = chosen->count;
    memcpy(bound->targets.items, chosen->items, chosen->count * sizeof *chosen->items);
}

void bound_field_revert(const workbench *bench, bound_field *bound)
{
    editor_set(&bound->field.line, bound->filled);
    bound_field_note_edit(bench, bound);
}

void bound_field_enter(const workbench *bench, bound_field *bound, const char *text)
{
    editor_set(&bound->field.line, text);
    bound_field_note_edit(bench, bound);
    bound->is_dirty |= bound->is_mixed;
    bound->is_due = true;
}

field_news bound_field_run(ui *face, box area, const workbench *bench, bound_field *bound,
                           button def)
{
    def.name = bound->name;
    bound->area = area;
    const field_news news = ui_field(face, area, &bound->field, def);
    if (news == FIELD_EDITED)
        bound_field_note_edit(bench, bound);
    if (news == FIELD_ENTERED) {
        if (bound->refusal[0])
            bound_field_note_edit(bench, bound);
        bound->is_due = true;
        editor_select_all(&bound->field.line);
    }
    if (face->focused == &bound->field && ui_take_key(face, KEY_ESCAPE)) {
        bound_field_revert(bench, bound);
        ui_focus(face, NULL);
    }
    return news;
}

/* ---- Writing ---- */

static bool write_values(const bound_field *bound, model_text *ini, const section_id *ids,
                         size_t count)
{
    const span text = span_trim(span_of(editor_text(&bound->field.line)));
    const throng_key_def *key =
        bound->place.kind ? kind_find_key(bound->place.kind, span_of(bound->place.key)) : NULL;
    if (key && key->type == THRONG_KEY_TEXT && span_unquote(text).length != text.length)
        return model_text_refuse(ini, "a model file drops the quotes at both ends of a text\n"
                                      "  leave them out, or use “ and ”");
    key_change *changes = calloc(count + 1, sizeof *changes);
    for (size_t i = 0; changes && i < count; i++)
        changes[i] = (key_change){ids[i], bound->place.key, editor_text(&bound->field.line)};
    const bool written = changes && model_text_set_many(ini, changes, count);
    free(changes);
    return written;
}

static bool write_first_value(const bound_field *bound, model_text *ini)
{
    char deed[KEY_NAME_SIZE + 8];
    snprintf(deed, sizeof deed, "change %s", bound->place.key);
    model_text_begin(ini, deed);
    const section_id id = model_text_add(ini, bound->place.kind, NULL, NO_SECTION);
    return model_text_conclude(ini, id && write_values(bound, ini, &id, 1));
}

static bool write_share(const bound_field *bound, model_text *ini, section_id id)
{
    const span share = span_trim(span_of(editor_text(&bound->field.line)));
    span rest = share;
    if (share.length && items_take(&rest).length != share.length)
        return model_text_refuse(ini, "a cell takes one share, without a comma\n"
                                      "  write it as 0.3, 30%% or 1/3");
    correction words = {.ini = ini};
    const span list =
        stops_set_share(&words, stops_of(model_text_section(ini, id), bound->place.key),
                        span_of(bound->place.stop), share);
    const bool written = words.lacks_memory ? model_text_lack_memory(ini)
                                            : model_text_set(ini, id, bound->place.key, list.start);
    correction_discard(&words);
    return written;
}

bool bound_field_write(const bound_field *bound, model_text *ini, const section_id *ids,
                       size_t count)
{
    const char *text = editor_text(&bound->field.line);
    const span trimmed = span_trim(span_of(text));
    switch (bound->place.purpose) {
    case BOUND_VALUE:
        if (count == 0 && !bound->place.id)
            return !trimmed.length || write_first_value(bound, ini);
        return write_values(bound, ini, ids, count);
    case BOUND_NAME:
        return count == 0 || text_section_rename_as_typed(ini, ids[0], text);
    case BOUND_SHARE:
        return count == 0 || write_share(bound, ini, ids[0]);
    case BOUND_LINE:
        return model_text_set_line(ini, bound->place.line, trimmed.length ? text : NULL);
    case BOUND_NEW_KEY:
        break;
    }
    return true;
}

bool bound_field_write_all(const bound_field *bound, model_text *ini)
{
    const text_section *section = bound_field_section(ini, &bound->place);
    const section_id id = section ? section->id : NO_SECTION;
    return bound->place.for_selection
               ? bound_field_write(bound, ini, bound->targets.items, bound->targets.count)
               : bound_field_write(bound, ini, &id, section != NULL);
}

static void name_new_key(field_pool *pool, bound_field *bound)
{
    const span name = span_trim(span_of(editor_text(&bound->field.line)));
    if (name.length == 0)
        return;
    field_place named = bound->place;
    const size_t used = strlen(named.key);
    if (span_path(name).length != name.length || used + name.length >= sizeof named.key) {
        snprintf(bound->refusal, sizeof bound->refusal,
                 "This cannot be a key's name.\nUse a few letters, digits and _.");
        return;
    }
    APPEND_TEXT(named.key, "%.*s", (int)name.length, name.start);
    named.purpose = BOUND_VALUE;
    pool->named = named;
    editor_set(&bound->field.line, "");
}

/* Text that is refused stays in the field, with the reason. */
static void commit(field_pool *pool, workbench *bench, bound_field *bound)
{
    const bool is_dirty = bound->is_dirty;
    bound->is_dirty = bound->is_due = bound->field.edited = false;
    if (!is_dirty)
        return;
    if (bound->place.purpose == BOUND_NEW_KEY) {
        name_new_key(pool, bound);
        return;
    }
    const bool written = bound_field_write_all(bound, bench->ini);
    bound->revision = model_text_revision(bench->ini) - written;
    if (!workbench_report(bench, written))
        message_in_prose(bound->refusal, sizeof bound->refusal, model_text_refusal(bench->ini));
}

bool bound_field_awaits_mending(const bound_field *bound, const model_text *ini)
{
    const field_place *place = &bound->place;
    return bound->refusal[0] && place->purpose != BOUND_NEW_KEY &&
           (!place->id || model_text_section(ini, place->id));
}

void bound_fields_commit(field_pool *pool, workbench *bench)
{
    for (size_t i = 0; i < pool->all.count; i++)
        commit(pool, bench, pool->all.items[i]);
}

void bound_fields_settle(field_pool *pool, workbench *bench, const ui *face)
{
    size_t kept = 0;
    for (size_t i = 0; i < pool->all.count; i++) {
        bound_field *bound = pool->all.items[i];
        const bool is_shown = bound->seen + PASSES_KEPT > pool->pass;
        const bool has_focus =
            face->focused == &bound->field ||
            (is_shown && face->event.type == INPUT_PRESS && ui_is_over(face, bound->area));
        if (bound->is_due || (bound->is_dirty && !has_focus))
            commit(pool, bench, bound);
        if (is_shown || has_focus || bound_field_awaits_mending(bound, bench->ini))
            pool->all.items[kept++] = bound;
        else
            bound_field_destroy(bound);
    }
    pool->all.count = kept;
    pool->pass++;
}
