/* Makes the forms, and settles their bound fields before any pane sees an input. */
#include "editor/forms.h"

#include "base/append.h"

#include <stdlib.h>
#include <string.h>

forms *forms_create(void)
{
    forms *sheets = calloc(1, sizeof *sheets);
    if (sheets)
        sheets->inputs.selections = UINT64_MAX;
    return sheets;
}

void forms_destroy(forms *sheets)
{
    if (!sheets)
        return;
    typing_check_release(&sheets->reader);
    bound_fields_release(&sheets->fields);
    tree_rows_release(&sheets->tree.shown);
    matrix_release(&sheets->matrices.table);
    free(sheets->inputs.kinds.items);
    free(sheets->inputs.order.items);
    free(sheets->inputs.toggled.items);
    free(sheets);
}

void forms_commit(workbench *bench, forms *sheets)
{
    bound_fields_commit(&sheets->fields, bench);
}

bool forms_have_typing(const forms *sheets)
{
    for (size_t i = 0; i < sheets->fields.all.count; i++)
        if (sheets->fields.all.items[i]->is_dirty)
            return true;
    return false;
}

void forms_write_typing(const forms *sheets, model_text *copy)
{
    for (size_t i = 0; i < sheets->fields.all.count; i++)
        if (sheets->fields.all.items[i]->is_dirty)
            bound_field_write_all(sheets->fields.all.items[i], copy);
}

bool forms_hold_refusals(const workbench *bench)
{
    const field_pool *pool = &bench->sheets->fields;
    for (size_t i = 0; i < pool->all.count; i++)
        if (bound_field_awaits_mending(pool->all.items[i], bench->ini))
            return true;
    return false;
}

void forms_seek_name(forms *sheets)
{
    sheets->seeks_name = true;
}

void forms_take_named_key(forms *sheets, section_id id, field_place *pending)
{
    field_place *named = &sheets->fields.named;
    if (named->key[0] && named->id == id) {
        *pending = *named;
        memcpy(sheets->sought, named->key, sizeof sheets->sought);
    }
    named->key[0] = '\0';
}

phrase with_quotation_marks(const char *text)
{
    phrase shown = {""};
    for (bool opens = true; *text; opens = !opens) {
        const size_t plain = strcspn(text, "`");
        APPEND_TEXT(shown.text, "%.*s%s", (int)plain, text, !text[plain] ? "" : opens ? "‘" : "’");
        text += plain + (text[plain] != '\0');
    }
    return shown;
}

void forms_begin_input(ui *face, workbench *bench, forms *sheets)
{
    const input_type type = face->event.type;
    sheets->is_held = type == INPUT_PRESS || (sheets->is_held && face->pressed);
    sheets->only_points = type == INPUT_MOVE || type == INPUT_WHEEL;
    if (type == INPUT_PRESS || type == INPUT_RIGHT_PRESS)
        sheets->tree.has_keys = false;
    bound_fields_settle(&sheets->fields, bench, face);
}
