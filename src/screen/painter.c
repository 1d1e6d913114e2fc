/* Tracks what is out of date in the still picture and in each frame. */
#include "screen/painter.h"

#include "screen/status.h"

#include <stdio.h>
#include <string.h>

/* Seconds. Plots are dear to draw, and move by a pixel or so in this time. */
static const double plot_period = 0.12;
/* At full speed there is little to show, and the run should have the machine. An answer from a run
 * that is at rest wakes nobody, so it is looked for a little longer. */
static const double skipping_period = 1.0 / 20, lingering_period = 0.25, lingering_time = 2;

bool painter_make(painter *artist, console *desk)
{
    *artist = (painter){.desk = desk, .face.with.type = typesetter_create()};
    return artist->face.with.type;
}

void painter_release(painter *artist)
{
    ui_release(&artist->face);
    cairo_destroy(artist->face.with.cr);
    cairo_surface_destroy(artist->still);
    typesetter_destroy(artist->face.with.type);
}

bool painter_open(painter *artist, console *desk, throng_model *model,
                  const screen_options *options, mailbox *inbox, throng_error *error)
{
    watched_run *run =
        painter_make(artist, desk) ? watched_start(model, options, inbox, error) : NULL;
    if (!run) {
        painter_release(artist);
        return throng_error_set(error, THRONG_SYSTEM_FAILURE, SCREEN_OUT_OF_MEMORY);
    }
    console_open(desk, run, options->paused);
    return true;
}

static void lay_out(painter *artist)
{
    artist->layout = window_layout_for(cairo_image_surface_get_width(artist->still),
                                       cairo_image_surface_get_height(artist->still),
                                       artist->desk->open != PANEL_NONE);
    if (console_debugs(artist->desk))
        window_layout_add_timeline(&artist->layout);
    artist->arranged = false;
}

bool painter_resize(painter *artist, int width, int height)
{
    if (image_has_size(artist->still, width, height))
        return true;
    const bool made = image_renew(&artist->still, &artist->face.with.cr, width, height,
                                  window_layout_for(width, height, false).scale);
    lay_out(artist);
    return made;
}

/* ---- Input ---- */

static void follow_panel(painter *artist)
{
    artist->drawer_outdated |= drawer_update(&artist->side, &artist->face, artist->desk);
    if ((artist->layout.drawer.width > 0) != (artist->desk->open != PANEL_NONE))
        lay_out(artist);
}

static void run_widgets(painter *artist, const input *event)
{
    ui_begin_input(&artist->face, event);
    drawer_run(&artist->side, &artist->face, artist->desk, artist->layout.drawer);
    toolbar_run(&artist->bar, &artist->face, artist->desk, &artist->layout);
    ui_end_input(&artist->face);
}

void painter_obey(painter *artist, input event)
{
    ui *face = &artist->face;
    console *desk = artist->desk;
    event.at = (point){event.at.x / artist->layout.scale, event.at.y / artist->layout.scale};
    if (event.type == INPUT_PRESS || event.type >= INPUT_KEY) {
        desk->complaint.status = THRONG_OK;
        desk->may_quit &= event.key == KEY_ESCAPE;
    }
    const widget_id hovered = face->hovered;
    artist->stirred_at = seconds_now();
    run_widgets(artist, &event);

    const input left = face->event;
    const bool types = console_debugs(desk) && command_for_input(&left) == COMMAND_DEBUGGER;
    if (face->focused && (desk->open == PANEL_NONE || desk->open == PANEL_DEBUGGER) &&
        ui_take_key(face, KEY_ESCAPE))
        ui_focus(face, NULL);
    else if (types)
        desk->open = PANEL_DEBUGGER;
    else if (!camera_obey(desk, &artist->grip, &left) &&
             !(console_debugs(desk) && debug_bar_obey(desk, &left)))
        console_obey(desk, command_for_input(&left));
    follow_panel(artist);
    if (types)
        ui_focus(face, &artist->side.debugger.command);
    /* Once more, for a field that has lost the focus and for widgets that have moved. */
    if (event.type != INPUT_MOVE)
        run_widgets(artist, &(input){.type = INPUT_NONE});

    const bool changed = event.type != INPUT_MOVE || face->pressed || face->hovered != hovered;
    artist->toolbar_outdated |= changed;
    artist->drawer_outdated |= changed;
}

/* ---- The still picture ---- */

static void note_drawn(painter *artist, zone which, box area)
{
    zones_note(&artist->zones, which, canvas_pixels(artist->face.with.cr, area));
}

static void arrange(painter *artist)
{
    cairo_t *cr = artist->face.with.cr;
    canvas_colour(cr, COLOUR_PAGE);
    cairo_paint(cr);
    scene_arrange(artist->desk->run->picture, artist->face.with, artist->layout.scene);
    zones_note(&artist->zones, ZONE_PAGE, image_extent(artist->still));
    artist->outdated = SCENE_ALL;
    artist->arranged = artist->toolbar_outdated = artist->drawer_outdated = true;
}

static void note_changes(painter *artist)
{
    console *desk = artist->desk;
    scene_parts changes = desk->outdated;
    desk->outdated = 0;
    if (desk->keyframe && artist->keyframes != desk->keyframes) {
        const scene_digest latest =
            scene_digest_of(throng_scenery_of(desk->run->sim), desk->keyframe);
        changes |= scene_changes(artist->shown, latest);
        artist->shown = latest;
        artist->keyframes = desk->keyframes;
        artist->drawer_outdated |= desk->open == PANEL_INSPECTOR || desk->open == PANEL_LANES;
    }
    if (artist->clock != console_clock(desk))
        changes |= SCENE_CLOCK | SCENE_NETWORK;
    artist->clock = console_clock(desk);
    const uint64_t events = player_shown_state(feed_player(desk->run->source))->sequence;
    if (artist->events != events)
        changes |= SCENE_COUNTERS;
    artist->events = events;

    /* Once more after the last item has arrived, to wipe it. */
    const bool is_moving = !console_is_at_rest(desk) && desk->progress.pace > 0;
    if (is_moving || artist->was_moving)
        changes |= SCENE_NETWORK;
    artist->was_moving = is_moving;
    if (!scene_network(desk->run->picture))
        changes &= ~(scene_parts)SCENE_NETWORK;
    artist->updates += (changes & (SCENE_MAP | SCENE_NETWORK | SCENE_COUNTERS)) && !artist->dark;
    artist->outdated |= changes;
}

static void draw_darkness(painter *artist)
{
    const pen with = artist->face.with;
    const box clock = scene_box(artist->desk->run->picture, SCENE_CLOCK);
    box rest = artist->layout.scene;
    box_cut_top(&rest, clock.y + clock.height, 0);
    box lines = box_inset(rest, 20, rest.height / 2 - 30);
    text_draw(with, box_cut_top(&lines, 34, 0), (text_style){FONT_TITLE, COLOUR_TEXT, ALIGN_CENTRE},
              "Running without display");
    text_draw(with, lines, (text_style){FONT_BODY, COLOUR_MUTED, ALIGN_CENTRE},
              "The picture returns when the run pauses or ends, or with N.");
}

static bool draw_scene(painter *artist, double now)
{
    console *desk = artist->desk;
    scene *picture = desk->run->picture;
    scene_parts parts = desk->keyframe ? artist->outdated : 0;
    if (artist->dark)
        parts &= SCENE_CLOCK;
    if (!(parts & SCENE_PAGE) && now < artist->plot_due && !console_is_at_rest(desk))
        parts &= ~(scene_parts)SCENE_PLOT;
    if (parts == 0)
        return true;
    if (parts & SCENE_PAGE)
        parts = SCENE_ALL;
    if (parts & SCENE_PLOT)
        artist->plot_due = now + plot_period;
    artist->outdated &= ~parts;

    scene_play(picture, player_shown_state(feed_player(desk->run->source)), artist->clock);
    const bool drawn = scene_draw(picture, artist->face.with, desk->keyframe, parts);
    artist->zones.versions[ZONE_PAGE] += (parts & SCENE_PAGE) != 0;
    for (zone each = ZONE_CLOCK; each <= ZONE_PLOT; each++)
        if (parts & 1U << each)
            note_drawn(artist, each, scene_box(picture, (scene_part)(1U << each)));
    if (parts & SCENE_NETWORK)
        camera_follow(desk);
    return drawn;
}

_Static_assert(SCENE_CLOCK == 1 << ZONE_CLOCK && SCENE_PLOT == 1 << ZONE_PLOT,
               "zones follow parts");

static void draw_widgets(painter *artist, double now)
{
    ui *face = &artist->face;
    const window_layout *layout = &artist->layout;
    ui_begin_drawing(face);
    if (artist->drawer_outdated && artist->desk->open != PANEL_NONE) {
        cairo_save(face->with.cr);
        canvas_clip(face->with.cr, layout->drawer);
        drawer_run(&artist->side, face, artist->desk, layout->drawer);
        cairo_restore(face->with.cr);
        note_drawn(artist, ZONE_DRAWER, layout->drawer);
    }
    if (artist->toolbar_outdated) {
        cairo_save(face->with.cr);
        canvas_clip(face->with.cr, layout->toolbar);
        toolbar_run(&artist->bar, face, artist->desk, layout);
        cairo_restore(face->with.cr);
        note_drawn(artist, ZONE_TOOLBAR, layout->toolbar);
    }
    if (artist->toolbar_outdated || !console_is_at_rest(artist->desk)) {
        toolbar_draw_heartbeat(face->with.cr, layout->heartbeat, artist->bar.shown.state, now);
        note_drawn(artist, ZONE_HEARTBEAT, layout->heartbeat);
    }
    artist->drawer_outdated = artist->toolbar_outdated = false;
}

bool painter_refresh(painter *artist, meter_reading meter, double now)
{
    console *desk = artist->desk;
    if (!console_advance(desk, now))
        return false;
    follow_panel(artist);
    if (toolbar_update(&artist->bar, desk, meter))
        artist->toolbar_outdated = artist->drawer_outdated = true;
    /* After a reset the old picture stays until there is a new one. */
    const bool renewed = artist->runs != desk->runs && desk->keyframe;
    if (!artist->arranged || renewed || artist->dark != console_is_dark(desk)) {
        artist->runs = desk->keyframe ? desk->runs : artist->runs;
        artist->dark = console_is_dark(desk);
        arrange(artist);
        if (artist->dark)
            draw_darkness(artist);
    }
    note_changes(artist);
    const bool drawn = draw_scene(artist, now);
    draw_widgets(artist, now);
    return drawn && cairo_status(artist->face.with.cr) == CAIRO_STATUS_SUCCESS;
}

static bool painter_is_at_rest(const painter *artist)
{
    return console_is_at_rest(artist->desk) && !artist->desk->outdated &&
           !artist->bar.debugger.owed && !artist->desk->debugging.busy &&
           !(artist->desk->open == PANEL_PLOTS && artist->side.plots.searching);
}

static double period_of(const painter *artist, double now)
{
    if (painter_is_at_rest(artist))
        return now < artist->stirred_at + lingering_time ? lingering_period : AT_REST;
    return artist->desk->progress.state == THRONG_RUNNING ? skipping_period : FRAME_PERIOD;
}

void painter_show(painter *artist, double now, showing *into)
{
    frame *shown = &into->shown;
    if (!into->resting ||
        shown->zones.versions[ZONE_TOOLBAR] != artist->zones.versions[ZONE_TOOLBAR])
        artist->stirred_at = now;
    into->resting = painter_is_at_rest(artist);
    into->period = period_of(artist, now);
    shown->image = artist->still;
    shown->zones = artist->zones;
    shown->updates = artist->updates;
    snprintf(shown->caption, sizeof shown->caption, "%.300s - %s - throng",
             artist->desk->run->options->title, status_of_run(artist->desk).text);
    shown->clipboard = artist->face.clipboard;
    shown->copies = artist->face.copies;
    shown->caret = artist->face.caret;
}
