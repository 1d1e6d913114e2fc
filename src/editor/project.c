/* Makes and frees all that belongs to the open file, and keeps it in step with the text. */
#include "editor/builder_state.h"
#include "editor/grid_editor.h"
#include "editor/grid_editor_lines.h"
#include "editor/section_look.h"

#include <stdlib.h>
#include <string.h>

static void wake(void *context)
{
    builder *own = context;
    atomic_store(&own->stirred, true);
    mailbox *inbox = atomic_load(&own->inbox);
    if (inbox)
        mailbox_wake(inbox);
}

static void release(project *work, bool discard)
{
    grid_editor_destroy(work->grid);
    board_destroy(work->drawing);
    forms_destroy(work->bench.sheets);
    if (work->checker)
        verifier_stop(work->checker);
    text_view_release(&work->lines);
    run_results_free(&work->results);
    run_results_free(&work->earlier);
    free(work->bench.selection.items);
    work_file_close(work->file, discard);
    *work = (project){0};
}

void project_close(builder *own, bool discard)
{
    ui_focus(&own->face, NULL);
    ui_forget_typing(&own->face);
    ui_menu_close(&own->face);
    own->face.pressed = 0;
    release(&own->work, discard);
}

static bool has_kind(const model_text *ini, const char *kind)
{
    for (size_t i = 0; i < model_text_count(ini); i++)
        if (span_is(model_text_at(ini, i)->kind_name, kind))
            return true;
    return false;
}

/* Whether it has sections besides [run], and none that the board would draw. */
static bool is_only_text(const model_text *ini)
{
    arena memory = {0};
    bool has_matter = false, has_symbol = false;
    for (size_t i = 0; !has_symbol && i < model_text_count(ini); i++) {
        const text_section *section = model_text_at(ini, i);
        section_look shown;
        has_matter |= section->kind != &throng_run_kind;
        has_symbol =
            !section_look_make(&memory, section->kind, section, &shown) || shown.form != FORM_CHIP;
    }
    arena_free(&memory);
    return has_matter && !has_symbol;
}

static builder_tab first_tab(const model_text *ini)
{
    if (has_kind(ini, "grid") && !has_kind(ini, "source"))
        return TAB_GRID;
    return is_only_text(ini) ? TAB_TEXT : TAB_BOARD;
}

bool project_open(builder *own, work_file *file)
{
    project next = {.file = file,
                    .bench = {.ini = work_file_text(file),
                              .sheets = forms_create(),
                              .wake = wake,
                              .wake_context = own},
                    .checker = verifier_start(wake, own),
                    .drawing = board_create(),
                    .grid = grid_editor_create(),
                    .checked = UINT64_MAX,
                    .untouched = UINT64_MAX};
    if (!next.bench.sheets || !next.checker || !next.drawing || !next.grid) {
        release(&next, false);
        return false;
    }
    next.bench.found = verifier_latest(next.checker);
    next.tab = first_tab(next.bench.ini);
    builder_end_run(own);
    project_close(own, true);
    own->work = next;
    own->at_home = false;
    own->outdated = ALL_ZONES;
    return true;
}

static bool has_parameter_window(const text_section *section)
{
    return section && (section->kind == &throng_run_kind || kind_is_on_grid(section->kind));
}

void project_follow(project *work)
{
    if (!work->file)
        return;
    workbench *bench = &work->bench;
    bench->path = work_file_path(work->file);
    /* Only the input panel can show any key of any section. */
    if (work->revealed != bench->revelations && work->tab == TAB_GRID &&
        !has_parameter_window(workbench_current(bench)))
        work->tab = TAB_BOARD;
    work->revealed = bench->revelations;

    const uint64_t revision = model_text_revision(bench->ini);
    if (work->checked == revision)
        return;
    work->trouble[0] = '\0';
    workbench_tidy(bench);
    if (revision != work->untouched)
        work_file_note(work->file);
    if (verifier_ask(work->checker, bench->ini, project_path(work)))
        work->checked = revision;
}

void project_follow_typing(project *work, const text_field *focused)
{
    const workbench *bench = &work->bench;
    if (!work->file || !focused ||
        !(forms_have_typing(bench->sheets) || text_view_has_typing(&work->lines) ||
          board_has_typing(work->drawing))) {
        if (work->typed.field)
            work_file_note(work->file);
        work->typed.field = NULL;
        return;
    }
    const typing_mark now = {focused, focused->line.edits, model_text_revision(bench->ini)};
    if (now.field == work->typed.field && now.edits == work->typed.edits &&
        now.revision == work->typed.revision)
        return;
    model_text *copy = model_text_copy(bench->ini);
    if (!copy)
        return;
    if (text_view_has_typing(&work->lines))
        text_view_write_typing(&work->lines, copy);
    if (board_has_typing(work->drawing))
        board_write_typing(work->drawing, copy);
    forms_write_typing(bench->sheets, copy);
    work_file_note_typed(work->file, model_text_bytes(copy));
    model_text_destroy(copy);
    work->typed = now;
}

bool project_is_dirty(const project *work)
{
    return work->file && model_text_revision(work->bench.ini) != work->untouched &&
           work_file_is_dirty(work->file);
}

/* Whether all that is wrong is that there is nothing to simulate. */
static bool is_blank(const model_text *ini, const verdict *found)
{
    const size_t count = model_text_count(ini);
    return found->count == 1 && found->findings->line == 0 &&
           (count == 0 || (count == 1 && model_text_at(ini, 0)->kind == &throng_run_kind));
}

const verdict *project_take_verdict(project *work)
{
    const verdict *found = verifier_latest(work->checker);
    work->clean_verdict.revision = found->revision;
    work->bench.found = is_blank(work->bench.ini, found) ? &work->clean_verdict : found;
    return work->bench.found;
}

const char *project_path(const project *work)
{
    return work_file_path(work->file) ? work_file_path(work->file) : UNTITLED_PATH;
}

const char *project_name(const project *work)
{
    return basename(project_path(work));
}
