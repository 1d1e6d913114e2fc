/* The top of the input panel: the name, the kind's help, and the faults that are no key's. */
#include "editor/forms.h"
#include "model/loaded.h"

#include <string.h>

enum { MOST_FAULTS = 20 };

static void name_row(ui *face, box *column, workbench *bench, const text_section *section)
{
    forms *sheets = bench->sheets;
    bound_field *bound =
        bound_field_at(&sheets->fields, bench, &(field_place){BOUND_NAME, .id = section->id});
    if (!bound)
        return;
    if (sheets->seeks_name && !face->drawing)
        ui_focus(face, &bound->field);
    char kind[KEY_NAME_SIZE];
    snprintf(kind, sizeof kind, "%.*s", SHOWN(section->kind_name));
    box line = box_cut_top(column, 28, 5);
    const double width = text_width(face->with, FONT_STRONG, kind);
    ui_text(face, box_cut_left(&line, width < line.width / 2 ? width + 1 : line.width / 2, 10),
            (text_style){FONT_STRONG, COLOUR_ACCENT, ALIGN_LEFT}, kind);
    bound->field.faulty = bound->refusal[0];
    bound_field_run(face, line, bench, bound,
                    (button){"name", .hint = "Its name. All references to it follow a change."});
    ui_paragraph(face, column, COLOUR_TROUBLE, bound->refusal);
}

static void title_row(ui *face, box *column, const char *title)
{
    ui_text(face, box_cut_top(column, 28, 2), (text_style){FONT_STRONG, COLOUR_ACCENT, ALIGN_LEFT},
            title);
}

/* Whether it is shown under a key's field instead. */
static bool has_row(const finding *found, const text_section *section)
{
    if (!section || !found->key[0])
        return false;
    const throng_key_def *key =
        section->kind ? kind_find_key(section->kind, span_of(found->key)) : NULL;
    if (key && key->family == THRONG_BY_ROW)
        return false;
    return text_entry_named(section, found->key) || (key && !key->family);
}

/* Whether only the text of its line can mend it. */
static bool needs_line(const finding *found, const text_section *section)
{
    return found->severity == FINDING_ERROR && found->line > 0 &&
           (!section || !section->kind || found->line != section->line);
}

static void line_row(ui *face, box *column, workbench *bench, uint32_t line)
{
    bound_field *bound =
        bound_field_at(&bench->sheets->fields, bench, &(field_place){BOUND_LINE, .line = line});
    if (!bound)
        return;
    char label[32];
    snprintf(label, sizeof label, "Line %u", line);
    box row = box_cut_top(column, 26, 6);
    ui_text(face, box_cut_left(&row, 64, 4), (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT},
            label);
    bound_field_run(face, row, bench, bound,
                    (button){"", .hint = "The line as the file has it. Empty it to delete it."});
    ui_paragraph(face, column, COLOUR_TROUBLE, bound->refusal);
}

static void fault_rows(ui *face, box *column, workbench *bench, const text_section *section)
{
    const verdict *found = bench->found;
    const bool shows_file = bench->selection.count == 0;
    for (size_t i = 0, shown = 0; found && i < found->count && shown < MOST_FAULTS; i++) {
        const finding *each = &found->findings[i];
        const text_section *about = section && each->id == section->id ? section : NULL;
        if ((!about && !(shows_file && !each->id)) || has_row(each, about))
            continue;
        shown++;
        finding_paragraphs(face, column, each);
        if (needs_line(each, about) && found->revision == model_text_revision(bench->ini))
            line_row(face, column, bench, each->line);
    }
}

void input_head_run(ui *face, box *column, workbench *bench, const text_section *section,
                    const throng_section_kind *kind)
{
    const size_t count = bench->selection.count;
    if (count > 1) {
        char title[96];
        snprintf(title, sizeof title, "%zu sections", count);
        title_row(face, column, title);
        ui_paragraph(face, column, COLOUR_MUTED,
                     "These are the keys that they share. A change goes to all of them.");
    } else {
        if (kind == &throng_run_kind || !section || text_section_is_overrides(section))
            title_row(face, column, kind ? kind->name : "set");
        else
            name_row(face, column, bench, section);
        const char *help =
            kind ? kind->help
            : section && text_section_is_overrides(section)
                ? "Each line takes the place of one key of one section, such as a part of a subnet."
                : NULL;
        ui_paragraph(face, column, COLOUR_MUTED, with_quotation_marks(help ? help : "").text);
        fault_rows(face, column, bench, section);
    }
    ui_fill(face, box_cut_top(column, 1, 8), 0, COLOUR_RULE);
    bench->sheets->seeks_name &= face->drawing;
}
