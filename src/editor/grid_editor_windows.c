/* RTS3's parameter windows: a tab for each section of the grid, with its keys folded by topic. */
#include "editor/grid_editor.h"
#include "editor/grid_editor_lines.h"

#include <math.h>
#include <string.h>

enum { MOST_OFFERS = 32 };
static const char other_topic[] = "More";

static const char *topic_of(const throng_key_def *key)
{
    return key->topic ? key->topic : other_topic;
}

/* Painted lines are under none: they have their brush. */
static bool is_under(const throng_key_def *key, const char *topic)
{
    return key->family != THRONG_BY_ROW && strcmp(topic_of(key), topic) == 0;
}

void window_open(grid_editor *editor, const grid_section *who)
{
    if (!grid_section_is(who, &editor->window)) {
        const throng_key_def *key = who->kind->keys;
        while (key && key->name && !key->topic)
            key++;
        editor->topic = key && key->name ? key->topic : other_topic;
        editor->sheet.offset = 0;
        editor->pending.key[0] = '\0';
    }
    editor->window = *who;
}

/* The tree and the list of findings lead here. */
static void follow_selection(const ui *face, const workbench *bench, grid_editor *editor)
{
    const text_section *current = workbench_current(bench);
    const bool is_revealed = editor->revelations != bench->revelations;
    if (!current || (editor->selections == bench->selections && !is_revealed))
        return;
    for (size_t i = 0; i < editor->sections.count; i++) {
        const grid_section *who = &editor->sections.items[i];
        if (who->id != current->id)
            continue;
        window_open(editor, who);
        for (const throng_key_def *key = who->kind->keys; is_revealed && key && key->name; key++)
            if (key->family != THRONG_BY_ROW &&
                span_is(span_head(span_of(bench->revealed_key)), key->name))
                editor->topic = topic_of(key);
        editor->selections = bench->selections;
        if (is_revealed && !face->drawing) {
            snprintf(bench->sheets->sought, KEY_NAME_SIZE, "%s", bench->revealed_key);
            editor->revelations = bench->revelations;
        }
    }
}

/* ---- Tabs ---- */

/* The next place in rows that wrap, which are cut from `area`. `row` starts zeroed. */
static box flow_next(box *area, box *row, double width)
{
    width = fmin(width, area->width);
    if (row->width < width)
        *row = box_cut_top(area, 26, 4);
    return box_cut_left(row, width, 4);
}

static void mark_finding(ui *face, point at, const finding *found)
{
    if (found)
        finding_mark(face, at, found->severity);
}

static const finding *finding_about(const workbench *bench, section_id id, const char *key)
{
    return bench->found && id != NO_SECTION ? verdict_about(bench->found, id, key) : NULL;
}

static bool is_listed(const grid_editor *editor, const throng_section_kind *kind)
{
    for (size_t i = 0; i < editor->sections.count; i++)
        if (editor->sections.items[i].kind == kind)
            return true;
    return false;
}

static void offer_newcomers(ui *face, box place, workbench *bench, const grid_editor *editor)
{
    const button def = {"+ Add", "grid editor add", .hint = "Add creatures, a field or a current"};
    const throng_section_kind *const *kinds = model_text_kinds(bench->ini);
    const menu_entry *chosen = ui_menu_choice(face, widget_of(def));
    if (chosen)
        grid_editor_add(bench, kinds[chosen->tag]);
    if (!ui_button(face, place, def))
        return;
    menu_entry entries[MOST_OFFERS];
    size_t count = 0;
    for (int64_t i = 0; kinds[i] && count < MOST_OFFERS; i++)
        if (kind_is_on_grid(kinds[i]) && !(kinds[i]->single && is_listed(editor, kinds[i])))
            entries[count++] = (menu_entry){kinds[i]->name, .hint = kinds[i]->help, .tag = i};
    ui_menu_open(face, (menu_def){widget_of(def), .anchor = place}, entries, count);
}

static void offer_tabs(ui *face, box *area, workbench *bench, grid_editor *editor)
{
    box row = {0};
    for (size_t i = 0; i < editor->sections.count; i++) {
        const grid_section *who = &editor->sections.items[i];
        char label[2 * GRID_SECTION_NAME_SIZE], name[sizeof label + 8];
        grid_section_label(who, label, sizeof label);
        snprintf(name, sizeof name, "window %s", label);
        const box tab = flow_next(area, &row, text_width(face->with, FONT_BODY, label) + 14);
        if (ui_button(face, tab,
                      (button){label, name, .lit = grid_section_is(who, &editor->window)})) {
            window_open(editor, who);
            workbench_select(bench, &who->id, who->id != NO_SECTION);
        }
        mark_finding(face, (point){tab.x + tab.width - 4, tab.y + 4},
                     finding_about(bench, who->id, NULL));
    }
    offer_newcomers(face, flow_next(area, &row, 54), bench, editor);
}

/* ---- Topics ---- */

/* Counts up from 0 until it returns false. An edit may come between two calls. */
static bool name_member(const workbench *bench, section_id id, const throng_key_def *family,
                        size_t index, char key[KEY_NAME_SIZE])
{
    const text_section *section = model_text_section(bench->ini, id);
    for (size_t i = 0; section && i < section->entry_count; i++) {
        const span name = section->entries[i].key;
        if (span_tail(name).length && span_is(span_head(name), family->name) && index-- == 0)
            return snprintf(key, KEY_NAME_SIZE, "%.*s", (int)name.length, name.start) > 0;
    }
    return false;
}

static void edit_family(ui *face, box *column, workbench *bench, const grid_editor *editor,
                        const throng_key_def *family)
{
    const grid_section *who = &editor->window;
    const char *pending = editor->pending.key;
    bool awaits_value = span_is(span_head(span_of(pending)), family->name);
    char key[KEY_NAME_SIZE], label[KEY_NAME_SIZE];
    for (size_t i = 0; name_member(bench, who->id, family, i, key); i++) {
        awaits_value &= !span_is(span_of(key), pending);
        key_row_run(face, column, bench, (key_row){who->id, who->kind, .key = key});
    }
    if (awaits_value)
        key_row_run(face, column, bench, (key_row){who->id, who->kind, .key = pending});
    snprintf(key, sizeof key, "%s.", family->name);
    snprintf(label, sizeof label, "+ %s.NAME", family->name);
    new_key_row_run(face, column, bench, (key_row){who->id, who->kind, key, .label = label},
                    family);
}

static void edit_key(ui *face, box *column, workbench *bench, grid_editor *editor,
                     const throng_key_def *key)
{
    const grid_section *who = &editor->window;
    if (key->family) {
        edit_family(face, column, bench, editor, key);
        return;
    }
    key_row_run(face, column, bench, (key_row){who->id, who->kind, .key = key->name});
    grid_editor_slider(face, column, bench, editor, key);
}

static void run_topic(ui *face, box *column, workbench *bench, grid_editor *editor,
                      const char *topic)
{
    const grid_section *who = &editor->window;
    const bool is_open = editor->topic && strcmp(editor->topic, topic) == 0;
    const finding *gravest = NULL;
    char name[KEY_NAME_SIZE];
    snprintf(name, sizeof name, "topic %s", topic);
    box heading = box_cut_top(column, 26, is_open ? 8 : 3);
    if (ui_button(face, heading, (button){"", .name = name}))
        editor->topic = is_open ? NULL : topic;
    ui_arrow(face, box_centre(box_cut_left(&heading, 22, 0)), is_open, COLOUR_MUTED);
    for (const throng_key_def *key = who->kind->keys; key->name; key++) {
        if (!is_under(key, topic))
            continue;
        const finding *found = finding_about(bench, who->id, key->name);
        gravest = found && (!gravest || found->severity == FINDING_ERROR) ? found : gravest;
        if (is_open)
            edit_key(face, column, bench, editor, key);
    }
    mark_finding(face, box_centre(box_cut_right(&heading, 22, 0)), gravest);
    ui_text(face, heading, (text_style){FONT_STRONG, COLOUR_TEXT, ALIGN_LEFT}, topic);
}

static const throng_key_def *first_under(const throng_section_kind *kind, const char *topic)
{
    const throng_key_def *key = kind->keys;
    while (key && key->name && !is_under(key, topic))
        key++;
    return key && key->name ? key : NULL;
}

static void introduce(ui *face, box *column, workbench *bench, const grid_section *who)
{
    const text_section *section = model_text_section(bench->ini, who->id);
    if (section && !who->kind->single && bench->selection.count <= 1)
        input_head_run(face, column, bench, section, who->kind);
    else
        ui_paragraph(face, column, COLOUR_MUTED, who->kind->help ? who->kind->help : "");
    box_cut_top(column, 3, 0);
}

static void offer_removal(ui *face, box *column, workbench *bench, const grid_section *who)
{
    if (who->id == NO_SECTION || who->kind == &throng_grid_kind || who->kind == &throng_run_kind)
        return;
    box_cut_top(column, 8, 0);
    box line = box_cut_top(column, 26, 4);
    if (ui_button(face, box_cut_left(&line, 90, 0),
                  (button){"Remove", .hint = "Take it out of the model, with its paint"}))
        workbench_report(bench, sections_delete(bench->ini, &who->id, 1));
}

void grid_editor_windows(ui *face, box area, workbench *bench, grid_editor *editor)
{
    follow_selection(face, bench, editor);
    if (!face->drawing)
        forms_take_named_key(bench->sheets, editor->window.id, &editor->pending);
    box column = ui_scroll_begin(face, &editor->sheet, area);
    box_cut_top(&column, 4, 0);
    offer_tabs(face, &column, bench, editor);
    box_cut_top(&column, 6, 0);
    const throng_section_kind *kind = editor->window.kind;
    introduce(face, &column, bench, &editor->window);
    for (const throng_key_def *key = kind->keys; key && key->name; key++)
        if (key->topic && first_under(kind, key->topic) == key)
            run_topic(face, &column, bench, editor, key->topic);
    if (first_under(kind, other_topic))
        run_topic(face, &column, bench, editor, other_topic);
    offer_removal(face, &column, bench, &editor->window);
    ui_scroll_end(face, &editor->sheet, column);
    if (!face->drawing)
        bench->sheets->sought[0] = '\0';
}
