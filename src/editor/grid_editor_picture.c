/* The keyframe on show: the model's at time 0, with the paint that the model does not yet show. */
#include "base/compare.h"
#include "editor/grid_editor.h"

#include "editor/grid_editor_lines.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ALL_LAND = UINT8_MAX };

static bool is_ground(const grid_section *who)
{
    return who->paint && who->paint->pigment == THRONG_GROUND_PIGMENT;
}

/* NULL if the model on show lacks it. */
static const throng_painting *painting_of(const grid_editor *editor, const grid_section *who)
{
    const throng_section *section = editor->shown.model && who->paint
                                        ? throng_model_find(editor->shown.model, who->name)
                                        : NULL;
    if (!section || throng_section_kind_of(section) != who->kind)
        return NULL;
    return (const throng_painting *)((const char *)throng_section_object(section) +
                                     who->paint->offset);
}

throng_brushwork picture_brushwork(const grid_editor *editor, const grid_section *who)
{
    const throng_painting *painting = painting_of(editor, who);
    if (painting)
        return painting->work;
    return (throng_brushwork){.look = (throng_look)(editor->scenery.look_count - 1),
                              .full = 1,
                              .most = 1,
                              .has_undercoat = is_ground(who),
                              .undercoat = {0, INT32_MAX, 0, INT32_MAX}};
}

bool picture_is_land(const grid_editor *editor, int32_t x, int32_t y)
{
    const throng_keyframe *frame = editor->frame;
    const size_t row = (size_t)(y / frame->scale) * (size_t)frame->columns;
    return frame->land && frame->land[row + (size_t)(x / frame->scale)] == ALL_LAND;
}

void picture_daub(grid_editor *editor, throng_pigment pigment, const throng_brushwork *work,
                  int32_t y, dab paint)
{
    throng_keyframe *frame = editor->frame;
    const size_t row = (size_t)(y / frame->scale) * (size_t)frame->columns;
    const size_t first = row + (size_t)(paint.left / frame->scale);
    const size_t count = row + (size_t)(paint.right / frame->scale) + 1 - first;
    if (pigment == THRONG_GROUND_PIGMENT) {
        const double level = fmin(1, work->full > 0 ? paint.amount / work->full : 1);
        memset(frame->ground + first, paint.amount > 0 ? 1 + (int)(254 * level) : 0, count);
    } else if (pigment == THRONG_CREATURE_PIGMENT) {
        for (size_t i = first; i < first + count; i++)
            if (paint.amount > 0 || frame->looks[i] == work->look)
                frame->looks[i] = paint.amount > 0 ? work->look : THRONG_EMPTY;
    } else if (frame->land || (frame->land = calloc((size_t)frame->columns, (size_t)frame->rows))) {
        memset(frame->land + first, paint.amount > 0 ? ALL_LAND : 0, count);
        if (paint.amount > 0)
            memset(frame->looks + first, THRONG_EMPTY, count);
        shore_release(&editor->view.land);
    }
}

static void show_latecomers(grid_editor *editor, const throng_painting *founders)
{
    for (size_t k = 0; founders->work.arrives_later && k < founders->streak_count; k++) {
        const throng_streak *streak = &founders->streaks[k];
        throng_place at = streak->first;
        for (int32_t i = 0; streak->amount > 0 && i < streak->length; i++, at.x++)
            throng_paint_look(editor->frame, at, founders->work.look);
    }
}

static void show_patch(grid_editor *editor, throng_pigment pigment, const throng_brushwork *work,
                       const throng_patch *patch)
{
    const throng_scenery *scenery = &editor->scenery;
    const dab paint = {patch->area.left, (int32_t)fmin(patch->area.right, scenery->width - 1),
                       patch->amount};
    if (paint.left > paint.right ||
        (patch->layer != THRONG_NO_LAYER && editor->layer != THRONG_NO_LAYER &&
         patch->layer != editor->layer))
        return;
    for (int32_t y = patch->area.top; y <= patch->area.bottom && y < scenery->height; y++)
        picture_daub(editor, pigment, work, y, paint);
}

/* While the model has errors. Of the grounds, only the brush's is shown. */
static void show_lines(grid_editor *editor, const text_section *section, const grid_section *who)
{
    const throng_brushwork work = picture_brushwork(editor, who);
    const throng_pigment pigment = who->paint->pigment;
    patch_list patches = {0};
    throng_error fault;
    if (is_ground(who) && is_ground(&editor->brush) && !grid_section_is(who, &editor->brush))
        return;
    for (size_t i = 0; i < section->entry_count; i++)
        if (is_painted_line(who->paint, section->entries[i].key))
            patches_read(who->paint, section->entries[i].key,
                         span_unquote(section->entries[i].value), &patches, &fault);
    for (size_t i = 0; i < patches.count; i++)
        show_patch(editor, pigment, &work, &patches.items[i]);
    free(patches.items);
}

static void copy_scenery(grid_editor *editor, const throng_scenery *scenery)
{
    const size_t count = (size_t)clamp((double)scenery->look_count, 1, THRONG_MAX_LOOKS);
    editor->scenery = *scenery;
    editor->scenery.looks = editor->looks;
    editor->scenery.look_count = count + 1;
    for (size_t i = 0; i < count && i < scenery->look_count; i++)
        editor->looks[i] = scenery->looks[i];
    editor->looks[count] = (throng_look_def){"founder", COLOUR_TEXT, THRONG_SHAPE_DISC, 'o'};
}

void picture_repaint(grid_editor *editor, const workbench *bench)
{
    throng_keyframe_free(editor->frame);
    editor->frame = NULL;
    shore_release(&editor->view.land);
    sprites_release(&editor->view.sprites);
    if (!editor->shown.model)
        return;
    throng_sim *sim = throng_model_sim(editor->shown.model);
    copy_scenery(editor, throng_scenery_of(sim));
    if (editor->layer >= editor->scenery.relief.depth || editor->scenery.relief.depth < 2)
        editor->layer = THRONG_NO_LAYER;
    throng_set_focus(sim, &(throng_focus){.ground = editor->ground,
                                          .viewpoint = {THRONG_FROM_ABOVE, editor->layer + 1}});
    editor->frame = throng_keyframe_make(sim);
    for (size_t i = 0; editor->frame && i < editor->sections.count; i++) {
        const grid_section *who = &editor->sections.items[i];
        const throng_painting *painting = painting_of(editor, who);
        const text_section *section = model_text_section(bench->ini, who->id);
        if (painting)
            show_latecomers(editor, painting);
        else if (section && who->paint)
            show_lines(editor, section, who);
    }
}

/* An error that leaves the grid and its paint as they were leaves the picture too. */
static void adopt(grid_editor *editor, const workbench *bench, time_zero fresh)
{
    const bool is_worse =
        !fresh.model || (!fresh.is_whole && fresh.outline == editor->shown.outline);
    if (fresh.revision < editor->painted_at || (is_worse && editor->shown.model)) {
        editor->shown.fault = fresh.fault;
        throng_model_destroy(fresh.model);
        return;
    }
    throng_model *outdated = editor->shown.model;
    editor->shown = fresh;
    picture_repaint(editor, bench);
    throng_model_destroy(outdated);
}

static void collect(grid_editor *editor, const workbench *bench)
{
    if (!editor->job || !time_zero_is_ready(editor->job))
        return;
    adopt(editor, bench, time_zero_collect(editor->job));
    editor->job = NULL;
}

void picture_refresh(grid_editor *editor, const workbench *bench)
{
    const uint64_t revision = model_text_revision(bench->ini);
    if (editor->drawn.rows)
        return;
    collect(editor, bench);
    if (!editor->job && editor->asked != revision + 1) {
        editor->asked = revision + 1;
        editor->job = time_zero_begin(bench, model_text_section(bench->ini, editor->grid));
        collect(editor, bench);
    }
    const throng_keyframe *frame = editor->frame;
    const grid_section *lead = is_ground(&editor->brush) ? &editor->brush : &editor->window;
    if (frame && is_ground(lead))
        editor->ground = picture_brushwork(editor, lead).ground;
    if (editor->ground >= editor->scenery.ground_count)
        editor->ground = 0;
    if (frame &&
        (frame->ground_shown != editor->ground || frame->viewpoint.slice != editor->layer + 1))
        picture_repaint(editor, bench);
}

void picture_release(grid_editor *editor)
{
    if (editor->job)
        throng_model_destroy(time_zero_collect(editor->job).model);
    grid_view_release(&editor->view);
    throng_keyframe_free(editor->frame);
    throng_model_destroy(editor->shown.model);
}
