/* Tracks what is out of date in the still picture and in each frame. */
#include "screen/painter.h"

/* Seconds. The plot is the dearest part to draw, and moves by a pixel or so in this time. */
static const double plot_period = 0.09;

bool painter_make(painter *artist, const throng_sim *sim, const char *title)
{
    *artist = (painter){
        .picture = scene_create(sim, title),
        .with.type = typesetter_create(),
    };
    return artist->picture && artist->with.type;
}

void painter_release(painter *artist)
{
    scene_destroy(artist->picture);
    cairo_destroy(artist->with.cr);
    cairo_surface_destroy(artist->still);
    typesetter_destroy(artist->with.type);
    throng_keyframe_free(artist->keyframe);
}

static bool has_size(cairo_surface_t *image, int width, int height)
{
    return image && cairo_image_surface_get_width(image) == width &&
           cairo_image_surface_get_height(image) == height;
}

bool painter_resize(painter *artist, int width, int height)
{
    if (has_size(artist->still, width, height))
        return true;
    cairo_destroy(artist->with.cr);
    cairo_surface_destroy(artist->still);
    artist->still = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    artist->with.cr = cairo_create(artist->still);
    artist->layout = window_layout_for(width, height);
    cairo_scale(artist->with.cr, artist->layout.scale, artist->layout.scale);
    canvas_colour(artist->with.cr, COLOUR_PAGE);
    cairo_paint(artist->with.cr);
    scene_arrange(artist->picture, artist->with, artist->layout.scene);
    artist->outdated = SCENE_ALL;
    artist->plot_due = 0;
    artist->toolbar = (toolbar_state){0};
    return cairo_status(artist->with.cr) == CAIRO_STATUS_SUCCESS;
}

void painter_show(painter *artist, throng_keyframe *keyframe)
{
    const scene_parts changes = scene_changes(artist->picture, artist->keyframe, keyframe);
    artist->outdated |= changes;
    artist->updates += (changes & (SCENE_MAP | SCENE_NETWORK | SCENE_COUNTERS)) != 0;
    throng_keyframe_free(artist->keyframe);
    artist->keyframe = keyframe;
}

bool painter_refresh(painter *artist, const toolbar_state *toolbar, bool hurried, double now)
{
    if (!toolbar_same(toolbar, &artist->toolbar)) {
        artist->toolbar = *toolbar;
        toolbar_draw(artist->with, &artist->layout, toolbar);
        artist->version++;
    }
    scene_parts parts = artist->keyframe ? artist->outdated : 0;
    if (hurried && now < artist->plot_due)
        parts &= ~(scene_parts)SCENE_PLOT;
    if (parts == 0)
        return true;
    if (parts & SCENE_PLOT)
        artist->plot_due = now + plot_period;
    artist->outdated &= ~parts;
    artist->version += parts != SCENE_CLOCK;
    return scene_draw(artist->picture, artist->with, artist->keyframe, parts);
}

bool painter_compose(painter *artist, frame *into, const motion *moving, double now)
{
    const int width = cairo_image_surface_get_width(artist->still);
    const int height = cairo_image_surface_get_height(artist->still);
    if (!has_size(into->image, width, height)) {
        cairo_surface_destroy(into->image);
        *into = (frame){.image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height)};
    }
    /* One more version after the last item has arrived, to wipe it. */
    const bool is_moving = moving->count > 0;
    artist->version += is_moving || artist->was_moving;
    artist->updates += is_moving;
    artist->was_moving = is_moving;

    const cairo_rectangle_int_t whole = {0, 0, width, height};
    cairo_t *cr = cairo_create(into->image);
    cairo_scale(cr, artist->layout.scale, artist->layout.scale);
    into->clock = canvas_pixels(cr, scene_box(artist->picture, SCENE_CLOCK));
    if (into->version == artist->version) {
        canvas_clip(cr, scene_box(artist->picture, SCENE_CLOCK));
        canvas_paste(cr, artist->still, whole);
        cairo_reset_clip(cr);
    } else {
        canvas_paste(cr, artist->still, whole);
        scene_draw_motion(artist->picture, cr, moving, now);
    }
    toolbar_draw_heartbeat(cr, &artist->layout, artist->toolbar.state, now);
    into->heartbeat = canvas_pixels(cr, artist->layout.heartbeat);
    into->version = artist->version;
    into->updates = artist->updates;

    const bool drawn = cairo_status(cr) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(cr);
    cairo_surface_flush(into->image);
    return drawn;
}
