/* Keeping a path: its riders, the bounds that its end has set, and the state of its mouth. */
#include "network/path.h"

/* As a sum of doubles, which loses nothing however wide a long double is. */
static void keep_exact(throng_archive *archive, const char *name, exact *field)
{
    double high = (double)*field;
    const exact rest = isfinite(high) ? *field - high : 0;
    double middle = (double)rest, low = (double)(rest - middle);
    throng_keep_group(archive, name);
    throng_keep(archive, "high", &high);
    throng_keep(archive, "middle", &middle);
    throng_keep(archive, "low", &low);
    throng_keep_close(archive);
    if (throng_is_restoring(archive))
        *field = (exact)high + middle + low;
}

static void keep_course(throng_archive *archive, const char *name, course *motion)
{
    throng_keep_group(archive, name);
    keep_exact(archive, "at", &motion->at);
    keep_exact(archive, "when", &motion->when);
    throng_keep(archive, "speed", &motion->speed);
    throng_keep(archive, "acceleration", &motion->acceleration);
    throng_keep_close(archive);
}

/* Opens a list for the deque. A restored one gets that many zeroed elements. */
#define KEEP_DEQUE(archive, name, deque)                                                           \
    keep_length(archive, name, &(deque).items, &(deque).first, &(deque).count, &(deque).capacity,  \
                sizeof *(deque).items)

static void keep_length(throng_archive *archive, const char *name, void *items, size_t *first,
                        size_t *count, size_t *capacity, size_t size)
{
    const size_t length = throng_keep_list(archive, name, *count - *first);
    if (!throng_is_restoring(archive))
        return;
    *first = *count = 0;
    if (length > *capacity && !array_grow(items, capacity, length, size)) {
        throng_out_of_memory(throng_sim_of(throng_archive_self(archive)));
        throng_archive_check(archive, false);
    } else if (length > 0) {
        memset(*(void **)items, 0, length * size);
        *count = length;
    }
}

/* The items of those that have left may have ended, and so may that of a leader that is sent. */
static void keep_riders(throng_archive *archive, path *way)
{
    KEEP_DEQUE(archive, "riders", way->riders);
    for (size_t i = way->riders.first; i < way->riders.count; i++) {
        rider *each = &way->riders.items[i];
        throng_keep_next(archive);
        keep_course(archive, "free", &each->free);
        throng_keep_agent(archive, "item", way->at.items, &each->item);
        throng_keep(archive, "slower", &each->slower);
        throng_archive_check(archive, each->item || way->riders.count - i + way->sent >
                                                        (size_t)path_count(way));
    }
    throng_keep_close(archive);
    throng_archive_check(archive, DEQUE_LENGTH(way->riders) >= (size_t)path_count(way));
}

/* Their hull is linked anew when it is next needed. */
static void keep_bounds(throng_archive *archive, path *way)
{
    KEEP_DEQUE(archive, "bounds", way->bounds);
    for (size_t i = way->bounds.first; i < way->bounds.count; i++) {
        bound *each = &way->bounds.items[i];
        throng_keep_next(archive);
        keep_course(archive, "tail", &each->tail);
        keep_course(archive, "overhang", &each->overhang);
        throng_keep(archive, "left", &each->left);
    }
    throng_keep_close(archive);
    throng_archive_check(archive, DEQUE_LENGTH(way->bounds) > 0);
    way->bounds_ahead =
        throng_keep_choice(archive, "bounds_ahead", way->bounds_ahead, DEQUE_LENGTH(way->bounds));
}

static void keep_pacer(throng_archive *archive, pacer *each)
{
    throng_keep_next(archive);
    keep_course(archive, "motion", &each->motion);
    throng_keep(archive, "rank", &each->rank);
}

static void keep_pacers(throng_archive *archive, pacers *set)
{
    KEEP_DEQUE(archive, "pacers", set->all);
    for (size_t i = set->all.first; i < set->all.count; i++)
        keep_pacer(archive, &set->all.items[i]);
    throng_keep_close(archive);
    KEEP_DEQUE(archive, "contenders", set->contenders);
    for (size_t i = set->contenders.first; i < set->contenders.count; i++) {
        keep_pacer(archive, &set->contenders.items[i].of);
        keep_exact(archive, "yields", &set->contenders.items[i].yields);
    }
    throng_keep_close(archive);
}

static void keep_end(throng_archive *archive, path *way)
{
    throng_keep_pointer(archive, "ahead", "path", &way->ahead);
    keep_exact(archive, "joint", &way->joint);
    keep_exact(archive, "arrives", &way->arrives);
    throng_keep(archive, "arrival_tick", &way->arrival_tick);
    throng_keep(archive, "arrival_speed", &way->arrival_speed);
    throng_keep(archive, "steady", &way->steady);
    throng_keep(archive, "planned", &way->planned);
    throng_keep(archive, "sent", &way->sent);
    throng_keep(archive, "refused", &way->refused);
    throng_keep(archive, "blocked", &way->blocked);
    throng_keep(archive, "blocked_since", &way->blocked_since);
    keep_exact(archive, "last_exit", &way->last_exit);
    throng_keep(archive, "holdup", &way->holdup);
    keep_bounds(archive, way);
}

static void keep_mouth(throng_archive *archive, path *way)
{
    way->mouth = throng_keep_choice(archive, "mouth", way->mouth, MOUTH_CLEARED + 1);
    keep_pacers(archive, &way->pacers);
    keep_course(archive, "inflow", &way->inflow);
    keep_exact(archive, "latest_place", &way->latest_place);
    keep_exact(archive, "next_place", &way->next_place);
    keep_exact(archive, "changes", &way->changes);
    throng_keep(archive, "change_tick", &way->change_tick);
    keep_exact(archive, "opens", &way->opens);
    throng_keep(archive, "only_clears", &way->only_clears);
    throng_keep(archive, "awaited", &way->awaited);
    throng_keep_pointer(archive, "behind", "path", &way->behind);
}

/* Both follow from what leads where, which a branch may change. */
static void keep_shape(throng_archive *archive, const path *way)
{
    const throng_section *section = way->at.section;
    if (!keep_is_same(archive, "length", (uint64_t)way->length))
        refuse_change(
            archive, section, "to",
            "it is measured between its neighbours, and other ones give it another length");
    const char *driver = way->driver ? throng_section_name(way->driver->at.section) : NULL;
    if (!keep_is_same(archive, "driver", driver ? throng_key_of_name(0, driver) : 0))
        refuse_change(archive, section, "to",
                      "a restored run cannot join or part rigid belts that run as one");
}

void path_keep(throng_archive *archive, void *object)
{
    path *way = object;
    station_keep(archive, &way->at);
    throng_keep_landmark(archive, "path", way);
    keep_shape(archive, way);
    throng_keep(archive, "entered", &way->entered);
    throng_keep(archive, "left", &way->left);
    throng_keep(archive, "mixed", &way->mixed);
    if (!throng_archive_check(archive, way->left >= 0 && way->left <= way->entered))
        return;
    keep_end(archive, way);
    keep_riders(archive, way);
    keep_mouth(archive, way);
    traffic_keep_booking(archive, way);
}
