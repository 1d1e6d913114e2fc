/* Finds a matrix's rows and columns by the schema, so that a user's own stations are among them. */
#include "editor/matrix.h"

#include "editor/coordinates.h"
#include "editor/stop_list.h"
#include "editor/visible_names.h"
#include "model/loaded.h"

#include <math.h>
#include <stdlib.h>

/* A name with a dot finds the family. */
static const char *const key_names[MATRIX_TYPES] = {"to", "destinations", "route.NAME"};

typedef struct {
    matrix *table;
    name_index known;
} heading_work;

void matrix_release(matrix *table)
{
    free(table->rows.items);
    free(table->columns.items);
    arena_free(&table->memory);
    *table = (matrix){0};
}

static void add_column(heading_work *work, span name)
{
    matrix *table = work->table;
    span folded;
    if (!name.length || !span_fold(&table->memory, name, &folded) ||
        !name_index_reserve(&work->known, &table->memory, table->columns.count + 1) ||
        name_index_find(&work->known, folded) != NAME_ABSENT)
        return;
    const char *copy = span_copy(&table->memory, name);
    if (copy && span_fold(&table->memory, span_of(copy), &folded) &&
        ARRAY_PUSH(table->columns, copy))
        *name_index_claim(&work->known, folded) = (uint32_t)table->columns.count;
}

static void add_visible_name(void *context, const visible_name *found)
{
    if (!found->is_in_subnet)
        add_column(context, found->name);
}

/* Such as a subnet's part, or a name that no section has. */
static void add_those_named(heading_work *work, const text_section *section,
                            const throng_key_def *key)
{
    for (size_t i = 0; key->family && i < section->entry_count; i++)
        if (span_is(span_head(section->entries[i].key), key->name))
            add_column(work, span_tail(section->entries[i].key));
    span list = key->family ? span_of("") : stops_of(section, key->name).text;
    for (stop_item item; stops_take(&list, &item);)
        add_column(work, item.name);
}

void matrix_update(matrix *table, const workbench *bench, matrix_type type)
{
    const model_text *ini = bench->ini;
    const uint64_t hash =
        throng_key_of_child(throng_key_of_child(model_text_revision(ini), bench->inside), type);
    if (hash == table->made_from)
        return;
    matrix_release(table);
    table->type = type;
    table->made_from = hash;
    for (size_t i = 0; i < model_text_count(ini); i++) {
        const text_section *section = model_text_at(ini, i);
        const throng_key_def *key = section->kind && section->container == bench->inside
                                        ? kind_find_key(section->kind, span_of(key_names[type]))
                                        : NULL;
        if (key && key->type == THRONG_KEY_SHARES &&
            !ARRAY_PUSH(table->rows, ((matrix_row){section->id, .key = key})))
            break;
    }
    if (table->rows.count == 0)
        return;
    heading_work work = {.table = table};
    const throng_key_def *key = table->rows.items[0].key;
    visible_names_visit(ini, bench->inside, key->family ? key->member_kinds : key->words,
                        add_visible_name, &work);
    for (size_t i = 0; i < table->rows.count; i++)
        add_those_named(&work, model_text_section(ini, table->rows.items[i].id),
                        table->rows.items[i].key);
}

double matrix_row_sum(matrix *table, const model_text *ini, size_t row)
{
    matrix_row *own = &table->rows.items[row];
    if (own->is_summed)
        return own->sum;
    span list = stops_of(model_text_section(ini, own->id), own->key->name).text;
    size_t count = 0, bare = 0;
    for (stop_item item; stops_take(&list, &item); count++) {
        bare += !item.share.length;
        own->sum += item.share.length ? share_read(item.share) : 0;
    }
    if (bare)
        own->sum = bare == count ? 1 : NAN;
    own->is_summed = true;
    return own->sum;
}
