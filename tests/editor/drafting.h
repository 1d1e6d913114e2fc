/* A user at the whole builder, whose window is only an image. The test's thread plays the
 * screen-control thread, and finds things by the words that it sees drawn. A wait has no limit.
 *
 *   drafting at;
 *   drafting_begin(&at, "model.ini");
 *   drag_from(&at, place_of(&at, "queue"), (point){500, 300});
 *   photograph(&at, "queue.png");
 *   drafting_end(&at);
 *
 * Use it in a PROGRAM_TEST, which keeps unsaved work out of the user's own folder. */
#ifndef EDITOR_DRAFTING_H
#define EDITOR_DRAFTING_H

#include "base/wall_clock.h"
#include "editor/builder_state.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { DRAFTING_WIDTH = 1280, DRAFTING_HEIGHT = 792 };

typedef struct {
    builder *own;
    window_content guest;
    mailbox inbox;
    showing latest;

    /* During a search for words. */
    const char *sought;
    box within;
    point seen_at;
    int likeness;
} drafting;

static inline void drafting_require(bool holds, const char *what, const char *detail)
{
    if (holds)
        return;
    fprintf(stderr, "%s: %s\n", what, detail);
    abort();
}

static inline double thread_milliseconds(void)
{
    return (double)thread_time_now() / WALL_MILLISECOND;
}

static inline void draw_frame(drafting *at)
{
    drafting_require(at->guest.refresh(at->own, (meter_reading){0}, seconds_now(), &at->latest),
                     "cannot draw", "out of memory");
}

#define AWAIT_FRAME(at, condition)                                                                 \
    for (draw_frame(at); !(condition); draw_frame(at))                                             \
    usleep(2000)

static inline void await_caption(drafting *at, const char *part)
{
    AWAIT_FRAME(at, strstr(at->latest.shown.caption, part));
}

/* Until the verdict is on the text as it is, and the examples have their pictures. */
static inline void await_verdict(drafting *at)
{
    const workbench *bench = &at->own->work.bench;
    AWAIT_FRAME(at,
                !gallery_is_busy(&at->own->examples) &&
                    (!bench->ini || (bench->found->revision == model_text_revision(bench->ini) &&
                                     (bench->found->model || bench->found->count ||
                                      bench->found == &at->own->work.clean_verdict))));
}

static inline void resize_to(drafting *at, int width, int height)
{
    drafting_require(at->guest.resize(at->own, width, height), "cannot resize", "out of memory");
    draw_frame(at);
}

/* `path` may be NULL. It must stay in place. */
static inline void drafting_begin(drafting *at, const char *path)
{
    const builder_def def = {path,
                             .load = {.kinds = throng_builtin_kinds(), .engine = THRONG_FIBERS}};
    throng_error error = {0};
    *at = (drafting){.own = builder_create(&def, &error)};
    drafting_require(at->own, "cannot begin", error.message);
    at->guest = builder_as_content(at->own, NULL);
    mailbox_init(&at->inbox, 0, 0);
    at->guest.enter(at->own, &at->inbox, &error);
    resize_to(at, DRAFTING_WIDTH, DRAFTING_HEIGHT);
}

static inline builder_ending drafting_end(drafting *at)
{
    at->guest.leave(at->own, false);
    mailbox_release(&at->inbox);
    return builder_destroy(at->own);
}

/* ---- Eyes. Places are in pixels. ---- */

static inline void photograph(drafting *at, const char *path)
{
    draw_frame(at);
    drafting_require(cairo_surface_write_to_png(at->latest.shown.image, path) ==
                         CAIRO_STATUS_SUCCESS,
                     "cannot write", path);
}

static inline void note_words(void *context, cairo_t *cr, const text_line *line)
{
    drafting *at = context;
    const int likeness = strcmp(line->text, at->sought) == 0 ? 2 : !!strstr(line->text, at->sought);
    point middle = {line->width / 2, -line->size / 3};
    cairo_user_to_device(cr, &middle.x, &middle.y);
    if (likeness && likeness >= at->likeness && cairo_get_target(cr) == at->own->still &&
        box_holds(at->within, middle)) {
        at->likeness = likeness;
        at->seen_at = (point){round(middle.x), round(middle.y)};
    }
}

static inline box pixels_of_zone(const drafting *at, zone which)
{
    const box area = at->own->layout.zones[which];
    const double scale = at->own->layout.scale;
    return (box){area.x * scale, area.y * scale, area.width * scale, area.height * scale};
}

/* A line that is just those words, or else one that has them; of several, the last drawn. It does
 * not see what a pane keeps in a layer of its own. */
static inline bool sees_in(drafting *at, zone which, const char *words)
{
    draw_frame(at);
    at->sought = words;
    at->within = pixels_of_zone(at, which);
    at->likeness = 0;
    at->own->outdated = ALL_ZONES;
    typesetter_listen(at->own->face.with.type, note_words, at);
    draw_frame(at);
    typesetter_listen(at->own->face.with.type, NULL, NULL);
    return at->likeness > 0;
}

static inline bool sees(drafting *at, const char *words)
{
    return sees_in(at, ZONE_PAGE, words);
}

static inline point place_in(drafting *at, zone which, const char *words)
{
    drafting_require(sees_in(at, which, words), "these words are not in sight", words);
    return at->seen_at;
}

static inline point place_of(drafting *at, const char *words)
{
    return place_in(at, ZONE_PAGE, words);
}

/* ---- Hands ---- */

static inline void give(drafting *at, input event)
{
    at->guest.obey(at->own, &event);
    input_release(&event);
}

static inline void point_at(drafting *at, point where)
{
    give(at, (input){.type = INPUT_MOVE, .at = where});
}

static inline void click_at(drafting *at, point where)
{
    point_at(at, where);
    give(at, (input){INPUT_PRESS, where, .clicks = 1});
    give(at, (input){INPUT_RELEASE, where, .clicks = 1});
}

static inline void click_on(drafting *at, const char *words)
{
    click_at(at, place_of(at, words));
}

static inline void drag_from(drafting *at, point from, point to)
{
    point_at(at, from);
    give(at, (input){INPUT_PRESS, from, .clicks = 1});
    for (int step = 1; step <= 4; step++)
        point_at(at, point_between(from, to, step / 4.0));
    give(at, (input){INPUT_RELEASE, to, .clicks = 1});
}

/* A letter or a digit is pressed with Ctrl. */
static inline void press(drafting *at, int32_t key)
{
    give(at, (input){INPUT_KEY, .key = key, .control = key < KEY_LEFT});
}

static inline void press_shifted(drafting *at, int32_t key)
{
    give(at, (input){INPUT_KEY, .key = key, .shift = true, .control = key < KEY_LEFT});
}

static inline void type(drafting *at, const char *text)
{
    while (*text) {
        input typed = {.type = INPUT_TEXT};
        const span character = span_character(span_of(text));
        memcpy(typed.text, text, character.length);
        text += character.length;
        give(at, typed);
    }
}

#endif
