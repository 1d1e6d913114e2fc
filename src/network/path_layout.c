/* Where a path runs on the plan, and the length that follows from that. */
#include "network/path.h"

static double length_of(throng_points points)
{
    double sum = 0;
    for (size_t i = 1; i < points.count; i++)
        sum += hypot(points.items[i].x - points.items[i - 1].x,
                     points.items[i].y - points.items[i - 1].y);
    return sum;
}

/* The point at which a path's neighbours on one side meet it, or NULL unless they agree on one. */
static const throng_point *meeting_point(const station *at, bool before)
{
    const throng_point *found = NULL;
    for (size_t i = 0; i < (before ? at->feeder_count : at->links.count); i++) {
        const throng_points place = (before ? at->feeders[i] : at->links.items[i].to)->place;
        if (place.count == 0)
            return NULL;
        const throng_point *point = &place.items[before ? place.count - 1 : 0];
        if (found && (found->x != point->x || found->y != point->y))
            return NULL;
        found = point;
    }
    return found;
}

static bool refuse_unmeasured(const throng_section *section, bool before)
{
    return throng_section_error(
        section, NULL,
        "it has no length, and the plan does not show where it %s\n"
        "  give `length` or `points`, or one `position` to what comes %s it",
        before ? "starts" : "ends", before ? "before" : "after");
}

bool path_lay_out(path *way)
{
    const throng_section *section = way->at.section;
    throng_sim *sim = throng_section_sim(section);
    const bool measured = throng_section_has(section, "length");
    throng_points drawn = way->at.place;
    if (drawn.count == 1)
        return throng_section_error(section, "points",
                                    "it has only one point\n"
                                    "  give the start, any bends and the end: (0, 0), (10, 0)");
    if (drawn.count == 0) {
        const throng_point *start = meeting_point(&way->at, true);
        const throng_point *end = meeting_point(&way->at, false);
        if (start && end) {
            throng_point *ends = throng_alloc(sim, 2, sizeof *ends);
            if (!ends)
                return false;
            ends[0] = *start;
            ends[1] = *end;
            drawn = (throng_points){ends, 2};
        } else if (!measured) {
            return refuse_unmeasured(section, !start);
        }
    }
    if (!measured)
        way->metres = length_of(drawn);
    if (!(way->metres >= 1 / NANOMETRES && way->metres <= PATH_LONGEST))
        return throng_section_error(section, measured ? "length" : "points",
                                    "its length%s is %g m\n  make it above 0, and at most %g m",
                                    measured ? "" : " on the plan", way->metres, PATH_LONGEST);
    way->length = roundl((exact)way->metres * NANOMETRES);

    const double ticks = way->free_time = path_free_time(way, NAN);
    if (ticks > 9e18)
        return throng_section_error(section, way->motion == PATH_GRAVITY ? "slope" : "speed",
                                    "crossing it takes longer than the clock can count\n"
                                    "  make it faster or shorter, or give [run] a longer tick");
    throng_scenery_set_path(sim, way->at.node, drawn, way->metres, way->metres / ticks);
    return true;
}
