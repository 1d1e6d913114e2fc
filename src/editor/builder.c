/* The builder's life, and its answers to the screen-control thread. */
#include "editor/builder_state.h"

#include <stdlib.h>

builder *builder_create(const builder_def *def, throng_error *error)
{
    builder *own = calloc(1, sizeof *own);
    if (own) {
        own->load = def->load;
        own->at_home = true;
        own->face.with.type = typesetter_create();
    }
    if (!own || !own->face.with.type)
        throng_error_set(error, THRONG_SYSTEM_FAILURE, SCREEN_OUT_OF_MEMORY);
    else if (!def->path || builder_open_file(own, def->path, def->is_example, error))
        return own;
    if (own)
        builder_destroy(own);
    return NULL;
}

/* It ends all threads that might wake the mailbox. */
static void put_work_away(builder *own)
{
    builder_end_run(own);
    if (own->work.file && own->still)
        builder_commit(own);
    const bool keeps = !own->discards && project_is_dirty(&own->work);
    own->kept_work |= keeps;
    project_close(own, !keeps);
}

builder_ending builder_destroy(builder *own)
{
    put_work_away(own);
    const builder_ending ending = own->lacks_memory ? BUILDER_LACKED_MEMORY
                                  : own->kept_work  ? BUILDER_KEPT_WORK
                                                    : BUILDER_CLOSED;
    gallery_release(&own->examples);
    recents_free(&own->recents);
    rescues_free(&own->rescues);
    chooser_release(&own->files);
    ui_release(&own->face);
    cairo_destroy(own->face.with.cr);
    cairo_surface_destroy(own->still);
    typesetter_destroy(own->face.with.type);
    free(own);
    return ending;
}

static bool enter(void *self, mailbox *inbox, throng_error *error)
{
    builder *own = self;
    (void)error;
    atomic_store(&own->inbox, inbox);
    project_follow(&own->work);
    builder_offer_rescue(own);
    return true;
}

static bool resize(void *self, int width, int height)
{
    builder *own = self;
    if (image_has_size(own->still, width, height))
        return true;
    if (!image_renew(&own->still, &own->face.with.cr, width, height,
                     builder_scale_for(width, height)))
        return false;
    own->outdated = ALL_ZONES;
    own->run_shown.shown.zones = (zone_map){0};
    builder_fit(own);
    return true;
}

static void obey(void *self, const input *event)
{
    builder *own = self;
    const bool was_quitting = own->pending == ACTION_QUIT;
    builder_obey(own, event);
    if (own->urged && was_quitting && own->pending != ACTION_QUIT && !own->quits)
        atomic_store(own->urged, false);
}

static void ask_to_leave(void *self)
{
    builder *own = self;
    own->open = MODAL_NONE;
    action_run(own, ACTION_QUIT);
}

static bool refresh(void *self, meter_reading meter, double now, showing *into)
{
    return builder_refresh(self, meter, now, into);
}

static bool is_done(const void *self)
{
    return ((const builder *)self)->quits;
}

static void leave(void *self, bool lacked_memory)
{
    builder *own = self;
    own->lacks_memory |= lacked_memory;
    put_work_away(own);
    atomic_store(&own->inbox, NULL);
}

window_content builder_as_content(builder *own, atomic_bool *urged)
{
    own->urged = urged;
    return (window_content){enter,   resize, obey, ask_to_leave,      refresh,
                            is_done, leave,  own,  BUILDER_ROOMINESS, urged};
}
