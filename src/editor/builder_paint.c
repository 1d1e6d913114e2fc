/* Keeps a picture of the window, of which only the zones that are out of date are drawn again. */
#include "editor/builder_state.h"
#include "screen/page.h"
#include "screen/status.h"

static const double tooltip_delay = 0.6; /* seconds */

void builder_fit(builder *own)
{
    if (builder_lay_out(own))
        own->outdated = ALL_ZONES;
}

int builder_run_top(const builder *own)
{
    return (int)lround(own->layout.zones[ZONE_MENU].height * own->layout.scale);
}

static void draw_overlays(builder *own)
{
    ui *face = &own->face;
    project *work = &own->work;
    const box window = own->layout.zones[ZONE_PAGE];
    if (own->open) {
        builder_run_dialog(own, window);
    } else if (!own->at_home) {
        builder_run_edges(own);
        if (work->tab == TAB_BOARD)
            board_draw_carried(face, window, work->drawing);
    }
    ui_draw_menu(face, window);
    if (own->shows_tooltip)
        ui_draw_tooltip(face, window);
}

/* The zones that the overlays would mark, as a dry run tells. */
static zone_set zones_overlaid(builder *own)
{
    if (own->open)
        return ALL_ZONES;
    cairo_t *real = own->face.with.cr;
    cairo_surface_t *trace = cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, NULL);
    own->face.with.cr = cairo_create(trace);
    draw_overlays(own);
    cairo_destroy(own->face.with.cr);
    own->face.with.cr = real;
    box ink;
    cairo_recording_surface_ink_extents(trace, &ink.x, &ink.y, &ink.width, &ink.height);
    cairo_surface_destroy(trace);
    return ink.width > 0 ? builder_zones_over(own, box_inset(ink, -1, -1)) : 0;
}

static void draw_zones(builder *own)
{
    ui_begin_drawing(&own->face);
    const zone_set overlaid = own->preview ? 0 : zones_overlaid(own);
    own->outdated |= overlaid | own->overlaid;
    own->overlaid = overlaid;
    for (zone each = ZONE_MENU; each < ZONES; each++) {
        if (own->outdated & 1U << each) {
            builder_run_zone(own, each);
            zones_note(&own->zones, each,
                       canvas_pixels(own->face.with.cr, own->layout.zones[each]));
        }
    }
    if (overlaid)
        draw_overlays(own);
    if (own->outdated == ALL_ZONES)
        zones_note(&own->zones, ZONE_PAGE, image_extent(own->still));
    own->outdated = 0;
}

/* The run has a picture of its own, which goes under the menu bar. */
static bool follow_run(builder *own, meter_reading meter, double now)
{
    painter *artist = preview_run_painter(own->preview);
    const frame before = own->run_shown.shown, *latest = &own->run_shown.shown;
    const int top = builder_run_top(own);
    if (!builder_size_run(own) || !painter_refresh(artist, meter, now))
        return false;
    painter_show(artist, now, &own->run_shown);
    for (zone each = ZONE_PAGE; each < ZONE_MENU; each++) {
        cairo_rectangle_int_t area = latest->zones.pixels[each];
        area.y += top;
        if (latest->zones.versions[each] != before.zones.versions[each])
            zones_note(&own->zones, each, each == ZONE_PAGE ? image_extent(own->still) : area);
    }
    return image_copy_zones(own->still, top, &before.zones, latest) &&
           (latest->copies == before.copies || ui_copy(&own->face, span_of(latest->clipboard)));
}

bool builder_size_run(builder *own)
{
    const cairo_rectangle_int_t size = image_extent(own->still);
    return painter_resize(preview_run_painter(own->preview), size.width,
                          (int)fmax(1, size.height - builder_run_top(own)));
}

static void follow_home(builder *own, double now)
{
    if (own->at_home && !own->was_at_home) {
        gallery_list(&own->examples);
        recents_free(&own->recents);
        own->recents = recents_read();
    }
    if (!own->at_home && own->was_at_home)
        gallery_rest(&own->examples);
    own->was_at_home = own->at_home;
    if (own->at_home && gallery_develop(&own->examples, own->face.with, own->load.kinds, now))
        own->outdated |= 1U << ZONE_MIDDLE;
}

/* Returns the seconds until one is due. */
static double follow_tooltip(builder *own, double now)
{
    const bool is_wanted = own->face.hint[0] && own->hint_is_cut && !own->face.pressed &&
                           !own->preview && !own->face.focused;
    const double wait = own->pointed_at + tooltip_delay - now;
    if (own->shows_tooltip != (is_wanted && wait <= 0))
        own->outdated |= 1U << ZONE_STATUS;
    own->shows_tooltip = is_wanted && wait <= 0;
    return is_wanted && wait > 0 ? fmax(wait, FRAME_PERIOD) : AT_REST;
}

static void write_caption(const builder *own, frame *shown)
{
    const project *work = &own->work;
    const char *doing = own->open == MODAL_CHOOSER ? own->files.saves ? "Save as" : "Open"
                        : own->open > MODAL_HELP   ? own->asked.title
                        : own->at_home             ? "Start"
                                                   : "Editing";
    const status_words run =
        own->preview ? status_of_run(preview_run_painter(own->preview)->desk) : (status_words){""};
    snprintf(shown->caption, sizeof shown->caption, "%.255s%s%s%.160s - throng",
             work->file ? project_name(work) : "", project_is_dirty(work) ? "*" : "",
             work->file ? " - " : "", own->preview ? run.text : doing);
    page_make_safe(shown->caption, false);
}

bool builder_refresh(builder *own, meter_reading meter, double now, showing *into)
{
    if (own->preview && !follow_run(own, meter, now))
        return false;
    if (own->preview && preview_run_is_over(own->preview)) {
        builder_end_run(own);
        project_follow(&own->work);
        builder_obey(own, &(input){.type = INPUT_NONE});
    }
    if (atomic_exchange(&own->stirred, false) && own->work.file) {
        project_take_verdict(&own->work);
        builder_run_blank_pass(own);
        own->outdated = ALL_ZONES;
    }
    builder_fit(own);
    const bool scrolls = builder_follow_drag(own, now);
    follow_home(own, now);
    follow_tooltip(own, now);
    own->updates += own->outdated && !own->preview;
    if (own->outdated)
        draw_zones(own);

    into->period = own->preview                                 ? own->run_shown.period
                   : scrolls || gallery_is_busy(&own->examples) ? FRAME_PERIOD
                                                                : follow_tooltip(own, now);
    into->resting = !own->preview || own->run_shown.resting;
    into->shown = (frame){own->still,
                          own->zones,
                          own->updates + own->run_shown.shown.updates,
                          .clipboard = own->face.clipboard,
                          .copies = own->face.copies,
                          .pastes = own->face.pastes,
                          .caret = own->face.caret};
    if (own->preview) {
        into->shown.caret = own->run_shown.shown.caret;
        into->shown.caret.y += builder_run_top(own);
    }
    write_caption(own, &into->shown);
    return !own->lacks_memory && cairo_status(own->face.with.cr) == CAIRO_STATUS_SUCCESS;
}
