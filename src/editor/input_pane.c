/* The input panel: the keys of what is selected, as the schema has them. */
#include "base/append.h"
#include "editor/forms.h"
#include "editor/scopes.h"
#include "editor/visible_names.h"
#include "model/loaded.h"

#include <string.h>

enum { MOST_MEMBERS = 500 };

typedef struct {
    ui *face;
    workbench *bench;
    forms *sheets;
    box column;
    const text_section *section; /* NULL for a [run] that the file leaves out */
    const throng_section_kind *kind;
    bool is_many;
} form;

static key_row row_of(const form *page, const char *key, const char *label)
{
    const bool is_run = page->kind == &throng_run_kind && !page->bench->selection.count;
    return (key_row){is_run || !page->section ? NO_SECTION : page->section->id, page->kind, key,
                     label, .for_selection = page->is_many};
}

static const throng_key_def *def_of(const form *page, span key)
{
    return page->kind ? kind_find_key(page->kind, key) : NULL;
}

static void named_row(form *page, span key)
{
    char name[KEY_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)key.length, key.start);
    key_row row = row_of(page, name, NULL);
    row.omits_help = def_of(page, key) && def_of(page, key)->family;
    key_row_run(page->face, &page->column, page->bench, row);
}

static size_t entry_count(const form *page)
{
    return page->section ? page->section->entry_count : 0;
}

/* ---- The selection ---- */

static void note_kinds(input_state *own, const workbench *bench)
{
    own->kinds.count = 0;
    for (size_t i = 0; i < bench->selection.count; i++) {
        const text_section *each = model_text_section(bench->ini, bench->selection.items[i]);
        size_t at = 0;
        while (each && at < own->kinds.count && own->kinds.items[at] != each->kind)
            at++;
        if (each && at == own->kinds.count && !ARRAY_PUSH(own->kinds, each->kind))
            return;
    }
}

static void follow_selection(const ui *face, forms *sheets, const workbench *bench)
{
    input_state *own = &sheets->inputs;
    const text_section *current = workbench_current(bench);
    const throng_section_kind *kind = current ? current->kind : NULL;
    if (own->selections != bench->selections || own->kind != kind) {
        own->kind = kind;
        own->selections = bench->selections;
        own->pane.offset = 0;
        own->ordered_for = 0;
        own->pending.key[0] = '\0';
        note_kinds(own, bench);
    }
    if (face->drawing)
        return;
    if (own->revelations != bench->revelations)
        snprintf(sheets->sought, sizeof sheets->sought, "%s", bench->revealed_key);
    own->revelations = bench->revelations;
    forms_take_named_key(sheets, current ? current->id : NO_SECTION, &own->pending);
}

static bool all_have(const form *page, const throng_key_def *key)
{
    const input_state *own = &page->sheets->inputs;
    for (size_t i = 0; page->is_many && i < own->kinds.count; i++) {
        const throng_section_kind *kind = own->kinds.items[i];
        const throng_key_def *other = kind ? kind->keys : NULL;
        while (other && other->name &&
               (strcmp(other->name, key->name) != 0 || other->family != key->family))
            other++;
        if (!other || !other->name || other->type != key->type)
            return false;
    }
    return true;
}

/* ---- Keys ---- */

static size_t members_given(const form *page, const throng_key_def *key)
{
    size_t count = 0;
    for (size_t i = 0; i < entry_count(page); i++)
        count += def_of(page, page->section->entries[i].key) == key;
    return count;
}

/* Those that the section gives, and one that is being added. NULL stands for keys outside the
 * schema, of which `plan` has some that are shown already. */
static void member_rows(form *page, const throng_key_def *family, const text_section *plan)
{
    size_t shown = 0;
    for (size_t i = 0; i < entry_count(page); i++) {
        const span key = page->section->entries[i].key;
        if (def_of(page, key) != family || text_entry_alike(plan, key))
            continue;
        if ((shown++ < MOST_MEMBERS || span_is(key, page->bench->revealed_key)) &&
            text_entry_alike(page->section, key) == &page->section->entries[i])
            named_row(page, key);
    }
    if (shown > MOST_MEMBERS)
        ui_paragraph(page->face, &page->column, COLOUR_MUTED,
                     "There are more. Name one below to go to it.");
    const char *pending = page->sheets->inputs.pending.key;
    const text_entry *given = text_entry_named(page->section, pending);
    if (*pending && def_of(page, span_of(pending)) == family && (!given || shown > MOST_MEMBERS))
        named_row(page, span_of(pending));
}

static void key_rows(form *page, const throng_key_def *key)
{
    char words[KEY_NAME_SIZE], prefix[KEY_NAME_SIZE];
    if (!key->family) {
        named_row(page, span_of(key->name));
    } else if (key->family == THRONG_BY_ROW) {
        snprintf(words, sizeof words, "%s: painted in the Grid tab (rows: %zu)", key->name,
                 members_given(page, key));
        ui_text(page->face, box_cut_top(&page->column, 22, 6),
                (text_style){FONT_BODY, COLOUR_MUTED, ALIGN_LEFT}, words);
    } else {
        member_rows(page, key, NULL);
        snprintf(prefix, sizeof prefix, "%s.", key->name);
        snprintf(words, sizeof words, "+ %.100s", schema_key_name(key).text);
        new_key_row_run(page->face, &page->column, page->bench, row_of(page, prefix, words), key);
    }
}

/* ---- Folds ---- */

static widget_id fold_of(const form *page, const char *fold)
{
    return throng_key_of_name((uintptr_t)page->kind, fold) | 1;
}

static size_t rank_among_toggled(const input_state *own, widget_id fold)
{
    size_t rank = 0;
    while (rank < own->toggled.count && own->toggled.items[rank] != fold)
        rank++;
    return rank;
}

static bool is_open(const form *page, const char *fold)
{
    const input_state *own = &page->sheets->inputs;
    return rank_among_toggled(own, fold_of(page, fold)) < own->toggled.count;
}

static bool deserves_to_lead(const form *page, const throng_key_def *key)
{
    const span sought = span_of(page->sheets->sought);
    return key_is_notable(key, page->section) ||
           (sought.length && (def_of(page, sought) == key || span_is(sought, key->name))) ||
           (page->section && page->bench->found &&
            verdict_about(page->bench->found, page->section->id, key->name));
}

static void order_keys(form *page)
{
    input_state *own = &page->sheets->inputs;
    const verdict *found = page->bench->found;
    const bool is_fresh = own->ordered_for == 0;
    uint64_t hash = throng_key_of_name(model_text_revision(page->bench->ini), page->sheets->sought);
    hash = throng_key_of_child(hash, found && found->count ? found->revision + 1 : 0) | 1;
    if (hash == own->ordered_for ||
        (page->sheets->is_held && !is_fresh && !page->sheets->sought[0]))
        return;
    own->ordered_for = hash;
    if (is_fresh)
        key_order_make(&own->order, page->kind, page->section);
    for (size_t i = 0; i < own->order.count; i++) {
        key_slot *slot = &own->order.items[i];
        if (slot->fold && (is_fresh || !is_open(page, slot->fold)) &&
            deserves_to_lead(page, slot->key))
            slot->fold = NULL;
    }
}

static phrase heading_of(const char *subject)
{
    phrase title = {""};
    APPEND_TEXT(title.text, "%s", subject);
    if (subject[0] >= 'a' && subject[0] <= 'z')
        title.text[0] += 'A' - 'a';
    return title;
}

static void leading_rows(form *page)
{
    const key_order *order = &page->sheets->inputs.order;
    const char *topic = "";
    for (size_t i = 0; i < order->count; i++) {
        const key_slot *slot = &order->items[i];
        if (slot->fold || !all_have(page, slot->key))
            continue;
        const char *next = slot->key->topic;
        if (next && !slot->is_common && strcmp(next, topic) != 0) {
            box_cut_top(&page->column, 4, 0);
            ui_text(page->face, box_cut_top(&page->column, 20, 2),
                    (text_style){FONT_STRONG, COLOUR_ACCENT, ALIGN_LEFT}, heading_of(next).text);
            topic = next;
        }
        key_rows(page, slot->key);
    }
}

static bool is_in_fold(const form *page, const key_slot *slot, const char *fold)
{
    return slot->fold && strcmp(slot->fold, fold) == 0 && all_have(page, slot->key);
}

static void fold_heading(form *page, const char *fold)
{
    ui *face = page->face;
    input_state *own = &page->sheets->inputs;
    phrase keys = {""}, title = heading_of(fold);
    for (size_t i = 0; i < own->order.count; i++)
        if (is_in_fold(page, &own->order.items[i], fold))
            APPEND_TEXT(keys.text, "%s%s", keys.text[0] ? ", " : "", own->order.items[i].key->name);

    box line = box_cut_top(&page->column, 26, 4);
    const widget_id id = fold_of(page, fold);
    if (ui_touch(face, id, line, keys.text)) {
        const size_t rank = rank_among_toggled(own, id);
        if (rank < own->toggled.count)
            own->toggled.items[rank] = own->toggled.items[--own->toggled.count];
        else if (ARRAY_PUSH(own->toggled, id))
            ui_bring_into_sight(face, (box){line.x, line.y, line.width, own->pane.area.height / 2});
    }
    ui_fill(face, line, 5, face->hovered == id ? COLOUR_RULE : COLOUR_RAISED);
    ui_arrow(face, box_centre(box_cut_left(&line, 22, 0)), is_open(page, fold), COLOUR_MUTED);
    const text_style strong = {FONT_STRONG, COLOUR_TEXT, ALIGN_LEFT};
    box_cut_left(&line, ui_text(face, line, strong, title.text), 10);
    if (!is_open(page, fold) && line.width > 30)
        ui_text(face, box_inset(line, 4, 0), (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT},
                keys.text);
}

static void folds(form *page)
{
    const key_order *order = &page->sheets->inputs.order;
    for (size_t first = 0; first < order->count; first++) {
        const char *fold = order->items[first].fold;
        size_t earlier = 0;
        while (fold && earlier <= first && !is_in_fold(page, &order->items[earlier], fold))
            earlier++;
        if (!fold || earlier != first)
            continue;
        fold_heading(page, fold);
        for (size_t i = first; i < order->count && is_open(page, fold); i++)
            if (is_in_fold(page, &order->items[i], fold))
                key_rows(page, order->items[i].key);
    }
}

/* ---- Parameters, overrides and unknown keys ---- */

static void other_rows(form *page)
{
    const bool is_template = page->kind == &throng_template_kind;
    const text_section *plan = template_of(page->bench->ini, page->section);
    if (is_template || (plan && plan->entry_count > (text_entry_named(plan, "entry") != NULL)))
        ui_heading(page->face, &page->column, "Parameters");
    if (is_template)
        ui_paragraph(page->face, &page->column, COLOUR_MUTED,
                     "Each has a default, or is ‘required’ of every subnet.");
    for (size_t i = 0; plan && i < plan->entry_count; i++)
        if (is_parameter(&plan->entries[i]))
            named_row(page, plan->entries[i].key);
    member_rows(page, NULL, plan);
    if (is_template || text_section_is_overrides(page->section))
        new_key_row_run(page->face, &page->column, page->bench,
                        row_of(page, "", is_template ? "+ parameter" : "+ NAME.KEY"), NULL);
}

void input_pane(ui *face, box area, workbench *bench, forms *sheets)
{
    follow_selection(face, sheets, bench);
    const text_section *section = workbench_current(bench);
    form page = {face,
                 bench,
                 sheets,
                 .section = section,
                 .kind = section ? section->kind : &throng_run_kind,
                 .is_many = section && bench->selection.count > 1};
    if (!section)
        page.section = bound_field_section(bench->ini, &(field_place){.kind = page.kind});
    box_cut_left(&area, 10, 0);
    page.column = ui_scroll_begin(face, &sheets->inputs.pane, area);
    box_cut_top(&page.column, 8, 0);
    input_head_run(face, &page.column, bench, page.section, page.kind);

    order_keys(&page);
    leading_rows(&page);
    if (page.section && (!page.is_many || sheets->inputs.kinds.count == 1))
        other_rows(&page);
    folds(&page);
    box_cut_top(&page.column, 8, 0);
    ui_scroll_end(face, &sheets->inputs.pane, page.column);
    if (!face->drawing)
        sheets->sought[0] = '\0';
}
