/* The event buffer holds one request, so each of the viewer's displaces ours. Were the viewer to
 * renew it, the run could pass the time meanwhile. So we sit for every portrait, and renew the
 * request there, at the safepoint. Only safepoints touch the state. */
#include "screen/keeper.h"

#include "throng/sim.h"

typedef struct {
    bool done;
    throng_keyframe *frame;
} keepsake;

struct keeper {
    throng_time at;
    keepsake *kept; /* by reference, as a portrait may not change its entity */
};

static void keep_or_ask_again(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const keeper *keep = object;
    if (keep->kept->done || frame->final)
        return;
    throng_sim *sim = throng_sim_of(self);
    if (frame->time < keep->at) {
        throng_keyframe_ask(sim, keep->at);
        return;
    }
    keep->kept->done = true;
    keep->kept->frame = throng_keyframe_make(sim);
    /* A viewer's request is met just before the next instant, which may lie past our time. */
    if (keep->kept->frame)
        keep->kept->frame->time = keep->at;
    else
        throng_fail(sim, THRONG_SYSTEM_FAILURE,
                    "out of memory for the snapshot\n  free some memory, or raise `ulimit -v`");
}

keeper *keeper_add(throng_sim *sim, throng_time at)
{
    static const throng_entity_def sitter = {.portray = keep_or_ask_again};
    keeper *keep = throng_alloc(sim, 1, sizeof *keep);
    keepsake *kept = throng_alloc(sim, 1, sizeof *kept);
    if (!keep || !kept)
        return NULL;
    *keep = (keeper){at, kept};
    return throng_entity_add(sim, NULL, &sitter, keep, NULL) ? keep : NULL;
}

throng_keyframe *keeper_take(keeper *keep)
{
    throng_keyframe *frame = keep->kept->frame;
    *keep->kept = (keepsake){.done = true};
    return frame;
}
