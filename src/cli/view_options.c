/* Checks the two options against the model's scenery, and makes them its usual focus. */
#include "cli/view_options.h"

#include "base/append.h"
#include "cli/options.h"
#include "kernel/viewpoint.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool read_side(const char *text, size_t length, throng_side *side)
{
    static const struct {
        const char *word;
        throng_side side;
    } known[] = {{"above", THRONG_FROM_ABOVE},
                 {"top", THRONG_FROM_ABOVE},
                 {"south", THRONG_FROM_SOUTH},
                 {"side", THRONG_FROM_SOUTH},
                 {"west", THRONG_FROM_WEST}};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (strlen(known[i].word) == length && strncasecmp(text, known[i].word, length) == 0) {
            *side = known[i].side;
            return true;
        }
    return false;
}

static bool read_viewpoint(const throng_scenery *scenery, const char *text, throng_viewpoint *view,
                           throng_error *error)
{
    const size_t length = strcspn(text, ":");
    if (!read_side(text, length, &view->side))
        return REFUSE(error,
                      "--viewpoint cannot be \"%.80s\"\n"
                      "  it takes above, south or west, and for a slice a number, as in above:3",
                      text);
    if (scenery->relief.depth <= 1 && view->side != THRONG_FROM_ABOVE)
        return REFUSE(error, "--viewpoint %s needs a grid with depth\n  set [grid] depth above 1",
                      text);
    if (!text[length])
        return true;
    const int32_t planes = viewpoint_size(scenery, view->side).z;
    char *rest = NULL;
    const long long plane = strtoll(text + length + 1, &rest, 10);
    if (!isdigit((unsigned char)text[length + 1]) || *rest || plane >= planes)
        return REFUSE(error,
                      "--viewpoint %.80s names no slice of the grid\n"
                      "  after the colon, give a whole number from 0 to %d",
                      text, planes - 1);
    view->slice = (int32_t)plane + 1;
    return true;
}

static bool read_shown_field(const throng_scenery *scenery, const char *text, size_t *ground,
                             throng_error *error)
{
    char choices[256] = "";
    for (*ground = 0; *ground < scenery->ground_count; ++*ground) {
        const char *label = scenery->grounds[*ground].label;
        if (strcasecmp(text, label) == 0)
            return true;
        APPEND_TEXT(choices, "%s, ", label);
    }
    return strcasecmp(text, "none") == 0 ||
           REFUSE(error, "--show-field cannot be \"%.80s\"\n  this model has: %snone", text,
                  choices);
}

bool view_options_apply(throng_sim *sim, const char *viewpoint, const char *shown_field,
                        throng_error *error)
{
    if (!viewpoint && !shown_field)
        return true;
    const throng_scenery *scenery = throng_scenery_of(sim);
    if (scenery->width == 0)
        return REFUSE(error, "--%s is for a model with a grid\n  leave it out",
                      viewpoint ? "viewpoint" : "show-field");
    throng_focus usual = throng_usual_focus(sim);
    if ((viewpoint && !read_viewpoint(scenery, viewpoint, &usual.viewpoint, error)) ||
        (shown_field && !read_shown_field(scenery, shown_field, &usual.ground, error)))
        return false;
    viewpoint_make_usual(sim, usual.viewpoint, usual.ground);
    return true;
}
