/* The grid's pane: brushes, the map, and parameter windows. */
#include "editor/grid_editor.h"

#include "editor/grid_editor_lines.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double margin = 10, tools_width = 156;

grid_editor *grid_editor_create(void)
{
    grid_editor *editor = malloc(sizeof *editor);
    if (editor)
        *editor = (grid_editor){.layer = THRONG_NO_LAYER,
                                .amount = 1,
                                .sizes = {[THRONG_LAND_PIGMENT] = 5,
                                          [THRONG_GROUND_PIGMENT] = 15,
                                          [THRONG_CREATURE_PIGMENT] = 1}};
    return editor;
}

void grid_editor_destroy(grid_editor *editor)
{
    if (!editor)
        return;
    picture_release(editor);
    stroke_release(&editor->drawn);
    free(editor->sections.items);
    free(editor);
}

/* ---- The grid's sections ---- */

bool grid_section_is(const grid_section *one, const grid_section *other)
{
    return one->kind == other->kind &&
           (one->id == other->id || one->id == NO_SECTION || other->id == NO_SECTION);
}

void grid_section_label(const grid_section *who, char *label, size_t size)
{
    const bool is_cryptic = strlen(who->name) < 3;
    snprintf(label, size, "%s%s%s", is_cryptic ? who->kind->name : "", is_cryptic ? " " : "",
             who->name);
}

static bool enlist(grid_editor *editor, const throng_section_kind *kind,
                   const text_section *section)
{
    const span name = section ? section->name : span_of(kind->name);
    grid_section who = {section ? section->id : NO_SECTION, kind, .paint = painting_key_of(kind)};
    snprintf(who.name, sizeof who.name, "%.*s", (int)name.length, name.start);
    return ARRAY_PUSH(editor->sections, who);
}

/* Returns how many the file has. With `is_implied`, one that it lacks is listed all the same. */
static size_t enlist_kind(grid_editor *editor, const model_text *ini,
                          const throng_section_kind *kind, bool is_implied)
{
    size_t count = 0;
    for (size_t i = 0; i < model_text_count(ini); i++) {
        const text_section *section = model_text_at(ini, i);
        if (section->kind == kind && section->container == NO_SECTION)
            count += enlist(editor, kind, section);
    }
    if (!count && is_implied)
        enlist(editor, kind, NULL);
    return count;
}

static const grid_section *successor_of(const grid_editor *editor, const grid_section *who)
{
    for (size_t i = 0; i < editor->sections.count; i++)
        if (grid_section_is(&editor->sections.items[i], who))
            return &editor->sections.items[i];
    return NULL;
}

/* The grid comes first, the others in the order of their kinds, and the run last. */
static void list_sections(grid_editor *editor, const model_text *ini)
{
    const throng_section_kind *salps = model_text_kind(ini, span_of("salps"));
    const throng_section_kind *sea = model_text_kind(ini, span_of("sea"));
    bool has_salps = false;
    editor->sections.count = 0;
    editor->grid = enlist_kind(editor, ini, &throng_grid_kind, false) ? editor->sections.items[0].id
                                                                      : NO_SECTION;
    if (editor->grid == NO_SECTION)
        return;
    for (const throng_section_kind *const *kind = model_text_kinds(ini); *kind; kind++)
        if (*kind != &throng_grid_kind && kind_is_on_grid(*kind) &&
            enlist_kind(editor, ini, *kind, *kind == sea && has_salps))
            has_salps |= *kind == salps;
    enlist_kind(editor, ini, &throng_run_kind, true);

    const grid_section *brush = successor_of(editor, &editor->brush);
    const grid_section *window = successor_of(editor, &editor->window);
    if (brush)
        editor->brush = *brush;
    else
        brush_choose(editor, &editor->sections.items[0]);
    if (window)
        editor->window = *window;
    else
        window_open(editor, &editor->sections.items[0]);
}

static void catch_up(grid_editor *editor, const workbench *bench)
{
    const uint64_t revision = model_text_revision(bench->ini);
    if (editor->listed != revision + 1)
        list_sections(editor, bench->ini);
    editor->listed = revision + 1;
    if (editor->grid != NO_SECTION)
        picture_refresh(editor, bench);
}

void grid_editor_pane(ui *face, box area, workbench *bench, grid_editor *editor)
{
    catch_up(editor, bench);
    if (editor->grid == NO_SECTION) {
        stroke_release(&editor->drawn);
        grid_editor_starters(face, area, bench);
        return;
    }
    box windows = box_cut_right(&area, fmin(340, 0.4 * area.width), 0);
    box tools = box_cut_left(&area, tools_width, 0);
    ui_fill(face, tools, 0, COLOUR_PANEL);
    ui_fill(face, windows, 0, COLOUR_PANEL);
    box_cut_left(&tools, margin, 0);
    box_cut_left(&windows, margin, 0);
    grid_editor_tools(face, tools, bench, editor);
    grid_editor_map(face, area, bench, editor);
    grid_editor_windows(face, box_inset(windows, 0, margin / 2), bench, editor);
}
